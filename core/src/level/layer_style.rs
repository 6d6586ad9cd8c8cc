//! How a layer is drawn.

use glam::{Vec2, Vec4};
use serde::{Deserialize, Serialize};
use ustr::Ustr;

use crate::catalog::is_default;
use crate::model::Color;

/// All but `flat` itself count only on a flat layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LayerStyle {
    /// Drawn as in a 2D game: unlit, at height 0, each picture over those before it.
    #[serde(skip_serializing_if = "is_default")]
    pub flat: bool,
    /// Shifts a terrain layer's tiles, in cells.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    pub opacity: Option<f32>,
    /// Multiplies its pictures.
    #[serde(skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// That of a piece layer's outlines.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Fills the level's bounds, under every layer.
    #[serde(skip_serializing_if = "is_default")]
    pub backdrop: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    pub order: DrawOrder,
    /// The terrain layer that a piece layer lies just under. Without one it lies over them all.
    #[serde(skip_serializing_if = "is_default")]
    pub beneath: Option<Ustr>,
}

/// Which of two overlapping things is drawn first: along each row, and then row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DrawOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
    /// Pieces go by their own order.
    Listed,
}

impl LayerStyle {
    /// Its tint and opacity as one: sRGB with straight alpha, from 0 to 1.
    pub fn wash(&self) -> Vec4 {
        let tint = self.tint.map_or(Vec4::ONE, |tint| Vec4::from(tint.0.map(f32::from)) / 255.0);
        tint * Vec4::ONE.with_w(self.opacity.unwrap_or(1.0))
    }
}
