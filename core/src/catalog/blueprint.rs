//! A group of pieces that is placed as one: a blueprint, or what the clipboard holds.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::{FieldValue, SocketKind, Tile, is_default, name_from_id};
use crate::grid::{Cell, ChunkPos, Side, Slot};

/// Each chunk of terrain takes memory, however few of its cells are set.
const MOST_CHUNKS: usize = 16_384;

/// A group with a name, as a kit file holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlueprintSpec {
    pub id: Ustr,
    pub name: Option<String>,
    pub group: Group,
}

/// Places are counted from the group's lowest x and z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    /// In cells. It turns and mirrors within this rectangle.
    pub size: Cell,
    /// The height in metres that it stood at.
    pub base: f32,
    pub pieces: Vec<Member>,
    pub terrain: Vec<GroupCell>,
}

macro_rules! sparse {
    ($name:ident { $($required:ident: $required_type:ty),* ; $($(#[$more:meta])* $field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(pub $required: $required_type,)*
            $($(#[$more])* #[serde(default, skip_serializing_if = "is_default")] pub $field: $type,)*
        }
    };
}

sparse!(Member {
    piece: Ustr, at: Slot;
    storey: i16,
    lift: i16,
    datum: f32,
    yaw: f32,
    flip_x: bool,
    flip_y: bool,
    scale: Option<f32>,
    stretch: Option<Vec3>,
    orientation: Option<Quat>,
    /// What links and joints know it by.
    id: Option<String>,
    name: Option<String>,
    layer: Option<Ustr>,
    joint: Option<(String, SocketKind, Side)>,
    #[serde(deserialize_with = "super::distinct_keys")]
    fields: BTreeMap<String, FieldValue>,
    waived: Vec<Ustr>,
});

sparse!(GroupCell { at: Cell, layer: Ustr; terrain: Option<Ustr>, tile: Option<Tile>, heights: [i16; 4] });

impl Group {
    fn terrain_chunks(&self) -> usize {
        self.terrain.iter().map(|cell| (cell.layer, ChunkPos::of(cell.at))).collect::<rustc_hash::FxHashSet<_>>().len()
    }

    pub fn validate(&self) -> Result<(), String> {
        let is_sane = |cell: Cell| cell.is_in_range() && cell.x >= 0 && cell.z >= 0;
        if self.pieces.is_empty() {
            Err("it has no pieces".into())
        } else if !is_sane(self.size) || !self.terrain.iter().all(|cell| is_sane(cell.at)) {
            Err("its size and its terrain's cells must be 0 to 1,000,000".into())
        } else if self.terrain_chunks() > MOST_CHUNKS {
            Err("its terrain is spread over more than 16,384 chunks".into())
        } else if self.terrain.iter().any(|cell| cell.layer.trim().is_empty()) {
            Err("a terrain layer's id is empty".into())
        } else {
            super::check_range("its base", self.base, -1e6, 1e6)
        }
    }
}

impl BlueprintSpec {
    pub fn display_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| name_from_id(&self.id))
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        self.group.validate()
    }
}
