//! Typed data that each placed piece may carry.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::Color;

/// A field's type, with its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldSpec {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// The first is the default.
    Choice(Vec<String>),
    Color(Color),
    Link,
    List(Box<FieldSpec>),
}

/// What a placed piece has in one of its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldValue {
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Also the value of a choice.
    Text(String),
    Color(Color),
    /// The id of another piece, or empty.
    Link(String),
    List(Vec<FieldValue>),
}

impl FieldSpec {
    /// The plainest field of a value's type. A list goes by its first item.
    pub fn of(value: &FieldValue) -> Self {
        match value {
            FieldValue::Bool(_) => Self::Bool(false),
            FieldValue::Int(_) => Self::Int(0),
            FieldValue::Float(_) => Self::Float(0.0),
            FieldValue::Text(_) => Self::Text(String::new()),
            FieldValue::Color(_) => Self::Color(Color::default()),
            FieldValue::Link(_) => Self::Link,
            FieldValue::List(items) => Self::List(Box::new(items.first().map_or(Self::Text(String::new()), Self::of))),
        }
    }

    pub fn default_value(&self) -> FieldValue {
        match self {
            Self::Bool(value) => FieldValue::Bool(*value),
            Self::Int(value) => FieldValue::Int(*value),
            Self::Float(value) => FieldValue::Float(*value),
            Self::Text(value) => FieldValue::Text(value.clone()),
            Self::Choice(options) => FieldValue::Text(options.first().cloned().unwrap_or_default()),
            Self::Color(value) => FieldValue::Color(*value),
            Self::Link => FieldValue::Link(String::new()),
            Self::List(_) => FieldValue::List(Vec::new()),
        }
    }

    /// Whether the value is of this type, and is one of its choices if it has any.
    pub fn accepts(&self, value: &FieldValue) -> bool {
        match (self, value) {
            (Self::Choice(options), FieldValue::Text(text)) => options.contains(text),
            (Self::List(item), FieldValue::List(values)) => values.iter().all(|value| item.accepts(value)),
            _ => value.is_finite() && std::mem::discriminant(&self.default_value()) == std::mem::discriminant(value),
        }
    }

    /// What it accepts, for a message.
    pub fn describe(&self) -> String {
        match self {
            Self::Bool(_) => "Bool(true) or Bool(false)".into(),
            Self::Int(_) => "a whole number, such as Int(3)".into(),
            Self::Float(_) => "a number, such as Float(1.5)".into(),
            Self::Text(_) => "text, such as Text(\"hello\")".into(),
            Self::Choice(options) => format!("Text with one of {}", options.join(", ")),
            Self::Color(_) => "a colour, such as Color(\"#ffaa00\")".into(),
            Self::Link => "a piece, such as Link(\"front_door\")".into(),
            Self::List(item) => format!("a List whose items are each {}", item.describe()),
        }
    }
}

impl FieldValue {
    /// The targets of its links that are set.
    pub fn links(&self) -> Vec<&str> {
        match self {
            Self::Link(target) if !target.is_empty() => vec![target],
            Self::List(values) => values.iter().flat_map(Self::links).collect(),
            _ => Vec::new(),
        }
    }

    /// Calls `edit` with the target of each link, those in lists included.
    pub fn edit_links(&mut self, edit: &mut impl FnMut(&mut String)) {
        match self {
            Self::Link(target) => edit(target),
            Self::List(values) => values.iter_mut().for_each(|value| value.edit_links(edit)),
            _ => {}
        }
    }

    pub fn is_finite(&self) -> bool {
        match self {
            Self::Float(value) => value.is_finite(),
            Self::List(values) => values.iter().all(Self::is_finite),
            _ => true,
        }
    }
}

/// Reads a map, refusing a key that is given twice where serde would silently keep the last value.
pub fn distinct_keys<'de, D, K, V>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    struct Entries<K, V>(PhantomData<(K, V)>);

    impl<'de, K: Deserialize<'de> + Ord + fmt::Display, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
        type Value = BTreeMap<K, V>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(key) = entries.next_key::<K>()? {
                if map.contains_key(&key) {
                    return Err(A::Error::custom(format!("the key \"{key}\" is given twice; keep one")));
                }
                map.insert(key, entries.next_value()?);
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(Entries(PhantomData))
}
