//! The records of a level file. They are apart from the level's own types, so that those are free to change.
//!
//! A file is a RON list with one record a line. Each record stands alone, which lets git merge them by line and lets
//! stretches of the file be parsed on several cores. What every piece has goes by position, which parses three times
//! as fast as by name.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use ustr::Ustr;

use crate::catalog::{FieldValue, Rule, Tile, is_default};
use crate::grid::{Cell, Grid, Rect, Side};
use crate::level::{Joint, LayerGrid, LayerStyle, Piece, PieceId, Settings};

/// The version of the level format that is written, and the only one that is read.
pub const LEVEL_VERSION: u32 = 1;

/// A piece's record is its definition, its slot, its storey and then, if it has any, its extras.
#[derive(Deserialize)]
pub(super) enum Record<'a> {
    Version(u32),
    Settings(Box<SettingsRecord>),
    Room(Box<RoomRecord>),
    /// The order of these records is the order of the layers, lowest first.
    Layer(Box<LayerRecord>),
    PieceLayer(Box<LayerRecord>),
    Conflict(#[serde(borrow)] Box<ConflictRecord<'a>>),
    /// Layer, terrain, x, z, how many cells toward +X, and their heights unless all are 0.
    Terrain(#[serde(borrow)] Cow<'a, str>, #[serde(borrow)] Cow<'a, str>, i32, i32, u16, #[serde(default)] [i16; 4]),
    /// The same for a stamped tile. It has heights only where no terrain is under it.
    Stamp(#[serde(borrow)] Cow<'a, str>, Box<Tile>, i32, i32, u16, #[serde(default)] [i16; 4]),
    Cell(#[serde(borrow)] Cow<'a, str>, i32, i32, i16, #[serde(default)] Option<Box<Extras>>),
    Edge(#[serde(borrow)] Cow<'a, str>, i32, i32, Side, i16, #[serde(default)] Option<Box<Extras>>),
    Face(#[serde(borrow)] Cow<'a, str>, i32, i32, Side, i16, #[serde(default)] Option<Box<Extras>>),
    Corner(#[serde(borrow)] Cow<'a, str>, i32, i32, i16, #[serde(default)] Option<Box<Extras>>),
    Top(#[serde(borrow)] Cow<'a, str>, i32, i32, Side, i16, #[serde(default)] Option<Box<Extras>>),
    Ridge(#[serde(borrow)] Cow<'a, str>, i32, i32, i16, #[serde(default)] Option<Box<Extras>>),
    Free(#[serde(borrow)] Cow<'a, str>, f32, f32, f32, i16, #[serde(default)] Option<Box<Extras>>),
}

/// Each side's version of what a merge could not settle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ConflictRecord<'a> {
    pub message: String,
    pub sides: [String; 2],
    #[serde(borrow)]
    pub ours: Vec<Record<'a>>,
    #[serde(borrow)]
    pub theirs: Vec<Record<'a>>,
}

/// A record whose fields are left out when they have their default.
macro_rules! sparse_record {
    ($name:ident { $($(#[$extra:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $name {
            $(#[serde(skip_serializing_if = "is_default")] $(#[$extra])* pub $field: $kind,)*
        }
    };
}

sparse_record!(SettingsRecord {
    seed: u64,
    grid: Option<Grid>,
    bounds: Option<Rect>,
    #[serde(deserialize_with = "crate::catalog::distinct_keys")]
    budget: BTreeMap<Ustr, u64>,
    rules: Vec<Rule>,
    source: Option<String>,
});

sparse_record!(RoomRecord { at: Cell, storey: i16, name: String, sealed: bool });

sparse_record!(LayerRecord { id: Ustr, name: Option<String>, hidden: bool, locked: bool, style: LayerStyle, grid: Option<LayerGrid> });

sparse_record!(Extras {
    yaw: f32,
    lift: i16,
    datum: f32,
    flip_x: bool,
    flip_y: bool,
    scale: Option<f32>,
    stretch: Option<Vec3>,
    layer: Option<Ustr>,
    orientation: Option<Quat>,
    id: Option<PieceId>,
    name: Option<String>,
    joint: Option<Joint>,
    #[serde(deserialize_with = "crate::catalog::distinct_keys")]
    fields: BTreeMap<String, FieldValue>,
    waived: Vec<Ustr>,
});

impl SettingsRecord {
    pub fn of(settings: &Settings) -> Self {
        let Settings { seed, grid, bounds, budget, rules, source, rooms: _, layers: _, piece_layers: _ } =
            settings.clone();
        Self { seed, grid, bounds, budget, rules, source }
    }

    pub fn put_into(self, settings: &mut Settings) {
        let Self { seed, grid, bounds, budget, rules, source } = self;
        *settings = Settings { seed, grid, bounds, budget, rules, source, ..std::mem::take(settings) };
    }
}

impl Extras {
    pub fn of(piece: &Piece) -> Option<Self> {
        let Piece { yaw, lift, datum, flip_x, flip_y, .. } = *piece;
        let id = Some(piece.id).filter(|&id| id != piece.natural_id());
        if (yaw, lift, datum, flip_x, flip_y, id, piece.has_details()) == (0.0, 0, 0.0, false, false, None, false) {
            return None;
        }
        let crate::level::Details { name, fields, waived, scale, stretch, layer, joint, orientation } =
            piece.details().clone();
        Some(Self {
            yaw,
            lift,
            datum,
            flip_x,
            flip_y,
            scale,
            stretch,
            layer,
            orientation,
            id,
            name,
            joint,
            fields,
            waived,
        })
    }

    pub fn put_into(self, piece: &mut Piece) {
        let Self {
            yaw,
            lift,
            datum,
            flip_x,
            flip_y,
            scale,
            stretch,
            layer,
            orientation,
            id,
            name,
            joint,
            fields,
            waived,
        } = self;
        (piece.yaw, piece.lift, piece.datum, piece.flip_x, piece.flip_y) = (yaw, lift, datum, flip_x, flip_y);
        piece.id = id.unwrap_or_else(|| piece.natural_id());
        piece.edit_details(|details| {
            *details = crate::level::Details { name, fields, waived, scale, stretch, layer, joint, orientation }
        });
    }
}
