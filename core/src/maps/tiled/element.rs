//! A Tiled file as a tree, in the words of TMX whichever syntax it came from.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use crate::model::Color;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Element<'a> {
    pub name: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Element<'a>>,
    /// For tile data: the numbers, base64 or `<tile>` elements, as they are written.
    pub text: Cow<'a, str>,
    /// Where it is in the text that it was read from.
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Origin {
    pub whole: Range<usize>,
    /// Between an XML element's tags. It is empty and at the end if the element closes itself.
    pub inner: Range<usize>,
}

impl<'a> Element<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with(mut self, key: &'a str, value: impl ToString) -> Self {
        self.set(key, value);
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_ref())
    }

    /// The same, unless it is empty.
    pub fn word(&self, key: &str) -> Option<&str> {
        self.get(key).filter(|value| !value.is_empty())
    }

    pub fn parsed<T: FromStr>(&self, key: &str) -> Option<T> {
        self.get(key)?.trim().parse().ok()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.parsed(key).filter(|number: &f64| number.is_finite())
    }

    /// A whole number, which some programs write with a fraction.
    pub fn whole<T: TryFrom<i64>>(&self, key: &str) -> Option<T> {
        T::try_from(self.number(key)? as i64).ok()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).map(|value| !matches!(value.trim(), "0" | "false"))
    }

    /// Tiled puts alpha first, and may leave out the `#`.
    pub fn color(&self, key: &str) -> Option<Color> {
        let digits = self.get(key)?.trim_start_matches('#');
        let Color(mut channels) = format!("#{digits}").parse().ok()?;
        channels.rotate_left(usize::from(digits.len() == 8));
        Some(Color(channels))
    }

    pub fn set(&mut self, key: &'a str, value: impl ToString) {
        match self.attributes.iter_mut().find(|(own, _)| own == key) {
            Some((_, old)) => *old = value.to_string().into(),
            None => self.attributes.push((key.into(), value.to_string().into())),
        }
    }

    /// Leaves the attribute out where it has its usual value, as Tiled does.
    pub fn set_unless(&mut self, key: &'a str, value: impl ToString, usual: &str) {
        if value.to_string() == usual { self.unset(key) } else { self.set(key, value) }
    }

    pub fn unset(&mut self, key: &str) {
        self.attributes.retain(|(own, _)| own != key);
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The children of its child of this name.
    pub fn inside<'e>(&'e self, wrapper: &'e str) -> impl Iterator<Item = &'e Self> {
        self.all(wrapper).flat_map(|wrapper| &wrapper.children)
    }

    /// Adds the child, first, if it is not there.
    pub fn child_mut(&mut self, name: &'a str) -> &mut Self {
        let index = self.children.iter().position(|child| child.name == name).unwrap_or_else(|| {
            self.children.insert(0, Self::new(name));
            0
        });
        &mut self.children[index]
    }

    pub fn visit<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.visit(visit));
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.visit_mut(visit));
    }

    /// A copy that belongs to no text.
    pub fn detached(&self) -> Element<'static> {
        let own = |text: &str| Cow::Owned(text.to_owned());
        Element {
            name: own(&self.name),
            attributes: self.attributes.iter().map(|(key, value)| (own(key), own(value))).collect(),
            children: self.children.iter().map(Self::detached).collect(),
            text: own(&self.text),
            origin: None,
        }
    }
}

pub(super) fn color_text(Color([red, green, blue, alpha]): Color) -> String {
    format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
}

/// To a hundredth, which hides the rounding of metres.
pub(super) fn pixels_text(pixels: f64) -> String {
    ((pixels * 100.0).round() / 100.0 + 0.0).to_string()
}
