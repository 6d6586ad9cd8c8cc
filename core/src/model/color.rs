//! Colours as people write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An sRGB colour with straight alpha, written `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self([r, g, b, u8::MAX])
    }

    pub const fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }

    pub fn to_linear(self) -> [f32; 4] {
        let [r, g, b, a] = self.0.map(|channel| f32::from(channel) / 255.0);
        [linear_from_srgb(r), linear_from_srgb(g), linear_from_srgb(b), a]
    }
}

pub(super) fn linear_from_srgb(channel: f32) -> f32 {
    if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
}

/// A neutral light grey.
impl Default for Color {
    fn default() -> Self {
        Self::rgb(0xcc, 0xcc, 0xcc)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b, a] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")?;
        if self.is_opaque() { Ok(()) } else { write!(f, "{a:02x}") }
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits: Option<Vec<u8>> =
            text.strip_prefix('#').and_then(|hex| hex.chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::rgb(r * 17, g * 17, b * 17)),
            Some(digits) if matches!(digits.len(), 6 | 8) => {
                let mut channels = [u8::MAX; 4];
                for (channel, pair) in channels.iter_mut().zip(digits.chunks(2)) {
                    *channel = pair[0] * 16 + pair[1];
                }
                Ok(Self(channels))
            }
            _ => Err(format!(
                "{text:?} is not a colour; write \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\" in hex, such as \"#6a9a4b\""
            )),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}
