//! Makes the JSON Schema from the records themselves, so that the two cannot drift apart.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use ustr::Ustr;

use crate::catalog::{Axes, Collision, Role, TileKey};
use crate::grid::{Cell, MountKind, Side, Slot};
use crate::level::PieceId;

pub(super) trait Described {
    fn schema() -> Value;
}

/// Declares structs of public fields, whose doc comments are also the schema's descriptions.
macro_rules! records {
    ($($(#[doc = $about:literal])* struct $name:ident { $($(#[doc = $doc:literal])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $kind,)*
        }

        impl Described for $name {
            fn schema() -> serde_json::Value {
                let fields = vec![$((stringify!($field), described(<$kind>::schema(), concat!($($doc),*)))),*];
                described(object(fields), concat!($($about),*))
            }
        }
    )*};
}
pub(super) use records;

pub(super) fn described(mut schema: Value, description: &str) -> Value {
    if !description.is_empty() {
        schema["description"] = description.trim().into();
    }
    schema
}

pub(super) fn object(fields: Vec<(&str, Value)>) -> Value {
    let required: Vec<&str> = fields.iter().map(|(name, _)| *name).collect();
    json!({"type": "object", "required": required, "properties": BTreeMap::from_iter(fields)})
}

fn tuple(items: Vec<Value>) -> Value {
    json!({"type": "array", "minItems": items.len(), "maxItems": items.len(), "prefixItems": items})
}

macro_rules! schemas {
    ($($($kind:ty),+ => $schema:expr;)*) => {$($(
        impl Described for $kind {
            fn schema() -> Value {
                $schema
            }
        }
    )+)*};
}

schemas! {
    bool => json!({"type": "boolean"});
    i16, i32 => json!({"type": "integer"});
    u8, u16, u32, usize => json!({"type": "integer", "minimum": 0});
    f32 => json!({"type": "number"});
    String, Ustr => json!({"type": "string"});
    PieceId => json!({"type": "string", "pattern": "^[0-9a-f]{16}$"});
    Value => json!({"type": ["boolean", "number", "string", "array", "null"]});
    Cell => <[i32; 2]>::schema();
    Axes => json!({"enum": Axes::ALL});
    Side => json!({"enum": Side::ALL});
    Role => json!({"enum": [Role::Floor, Role::Wall, Role::Door, Role::Fence, Role::Stairs, Role::Spawn]});
    Collision => json!({"enum": [Collision::Mesh, Collision::Box, Collision::None]});
    TileKey => json!({"anyOf": [<[u16; 2]>::schema(), String::schema()]});
    Slot => json!({"oneOf": MountKind::ALL.map(|kind| {
        let place = match kind {
            MountKind::Free => <[f32; 3]>::schema(),
            _ if kind.has_side() => tuple(vec![i32::schema(), i32::schema(), Side::schema()]),
            _ => Cell::schema(),
        };
        object(vec![(kind.name(), place)])
    })});
}

impl<T: Described> Described for Option<T> {
    fn schema() -> Value {
        json!({"anyOf": [T::schema(), {"type": "null"}]})
    }
}

impl<T: Described> Described for Vec<T> {
    fn schema() -> Value {
        json!({"type": "array", "items": T::schema()})
    }
}

impl<T: Described, const N: usize> Described for [T; N] {
    fn schema() -> Value {
        json!({"type": "array", "items": T::schema(), "minItems": N, "maxItems": N})
    }
}

impl<T: Described> Described for BTreeMap<String, T> {
    fn schema() -> Value {
        json!({"type": "object", "additionalProperties": T::schema()})
    }
}
