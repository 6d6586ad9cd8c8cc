//! A value as it is written, interpreted only when asked. A value of another kind than was asked for gives `None`.

use base64::Engine;
use glam::{Affine3A, Mat3, Vec3};

use super::scan::{end_of, skip_blank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value<'a>(pub &'a str);

impl<'a> Value<'a> {
    pub fn flag(self) -> Option<bool> {
        self.0.parse().ok()
    }

    pub fn whole<T: std::str::FromStr>(self) -> Option<T> {
        self.0.parse().ok()
    }

    /// Only a finite one.
    pub fn number(self) -> Option<f32> {
        self.0.parse().ok().filter(|number: &f32| number.is_finite())
    }

    pub fn string(self) -> Option<String> {
        let mut letters = self.0.trim_start_matches(['&', '^']).strip_prefix('"')?.strip_suffix('"')?.chars();
        let mut string = String::new();
        while let Some(letter) = letters.next() {
            string.push(if letter == '\\' { unescape(&mut letters)? } else { letter });
        }
        Some(string)
    }

    /// A string's content, or a bare word or number.
    pub fn word(self) -> String {
        self.string().unwrap_or_else(|| self.0.to_owned())
    }

    /// What is between the brackets of `name(...)`.
    pub fn arguments(self, name: &str) -> Option<Self> {
        Some(Self(self.0.strip_prefix(name)?.trim_start().strip_prefix('(')?.strip_suffix(')')?.trim()))
    }

    /// Its parts between commas.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let (text, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            let start = Some(skip_blank(text, at)).filter(|&start| start < text.len())?;
            let end = end_of(text, start, |byte| byte == b',').ok()?;
            at = end + 1;
            Some(Self(text[start..end].trim_end()))
        })
    }

    /// Of an array, typed or not.
    pub fn elements(self) -> Option<impl Iterator<Item = Self>> {
        let typed = self.0.strip_prefix("Array[").and_then(|rest| rest.split_once("](")?.1.strip_suffix(')'));
        Some(Self(typed.unwrap_or(self.0).strip_prefix('[')?.strip_suffix(']')?).parts())
    }

    pub fn dictionary(self) -> Option<Dictionary<'a>> {
        let entries = Self(self.0.strip_prefix('{')?.strip_suffix('}')?).parts().map(|Self(entry)| {
            let colon = end_of(entry, 0, |byte| byte == b':').ok()?;
            Some((Self(entry[..colon].trim()).word(), Self(entry.get(colon + 1..)?.trim())))
        });
        entries.collect::<Option<_>>().map(Dictionary)
    }

    pub fn numbers<const N: usize>(self, name: &str) -> Option<[f32; N]> {
        let numbers: Option<Vec<f32>> = self.arguments(name)?.parts().take(N + 1).map(Self::number).collect();
        numbers?.try_into().ok()
    }

    pub fn vector(self) -> Option<Vec3> {
        self.numbers("Vector3").map(Vec3::from)
    }

    pub fn transform(self) -> Option<Affine3A> {
        let numbers = self.numbers::<12>("Transform3D")?;
        let basis = Mat3::from_cols_slice(&numbers).transpose();
        Some(Affine3A::from_mat3_translation(basis, Vec3::from_slice(&numbers[9..])))
    }

    /// In base64 or as decimals.
    pub fn bytes(self) -> Option<Vec<u8>> {
        let inner = self.arguments("PackedByteArray")?;
        match inner.0.strip_prefix('"') {
            Some(encoded) => base64::engine::general_purpose::STANDARD.decode(encoded.strip_suffix('"')?).ok(),
            None => inner.parts().map(Self::whole).collect(),
        }
    }
}

pub(crate) struct Dictionary<'a>(Vec<(String, Value<'a>)>);

impl<'a> Dictionary<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.0.iter().rfind(|(other, _)| other == key).map(|&(_, value)| value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn unescape(letters: &mut std::str::Chars) -> Option<char> {
    let digits = match letters.next()? {
        'n' => return Some('\n'),
        't' => return Some('\t'),
        'r' => return Some('\r'),
        'u' => 4,
        'U' => 6,
        other => return Some(other),
    };
    let code = u32::from_str_radix(&letters.take(digits).collect::<String>(), 16).ok()?;
    Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}
