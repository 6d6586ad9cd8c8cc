//! What a layout holds. The doc comments are also the descriptions in its JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ustr::Ustr;

use crate::catalog::{Axes, Collision, Role, TileKey};
use crate::grid::{Cell, Slot};
use crate::level::PieceId;

/// A level with everything worked out. Lengths and transforms are in the chosen axes and unit; cells, [x, z],
/// and slots are the level's own in every preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Gridwright layout")]
pub struct Layout {
    pub generator: String,
    pub version: u32,
    pub axes: Axes,
    pub units_per_metre: f32,
    pub cell_size: [f32; 2],
    pub storey_height: f32,
    pub height_step: f32,
    /// One cell toward +x (east), one storey up and one cell toward +z (south), as vectors in the chosen axes.
    pub grid_steps: [[f32; 3]; 3],
    /// Those that the pieces use.
    pub definitions: Vec<DefinitionEntry>,
    /// Storey by storey in reading order.
    pub pieces: Vec<PieceEntry>,
    pub links: Vec<LinkEntry>,
    pub rooms: Vec<RoomEntry>,
    pub doors: Vec<PassageEntry>,
    pub stairs: Vec<PassageEntry>,
    pub walkable: Vec<WalkEntry>,
    /// Terrain layers, lowest first.
    pub layers: Vec<LayerEntry>,
    pub terrain: Vec<TerrainEntry>,
    pub tile_sets: Vec<TileSetEntry>,
    pub tiles: Vec<TileEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DefinitionEntry {
    #[schemars(with = "String")]
    pub id: Ustr,
    #[schemars(with = "String")]
    pub name: Ustr,
    #[schemars(with = "String")]
    pub family: Ustr,
    #[schemars(with = "Vec<String>")]
    pub tags: Vec<Ustr>,
    pub role: Option<Role>,
    pub collision: Collision,
    /// A marker that a game does not draw.
    pub editor_only: bool,
    /// The lowest and highest corners of its box, around the piece's origin and before the piece's scale.
    pub bounds: [[f32; 3]; 2],
    /// The engine's own scene for it, by engine.
    pub prefab: BTreeMap<String, String>,
    /// One for each variant.
    pub models: Vec<ModelEntry>,
}

/// A model, and the transform that it takes as a child of its piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ModelEntry {
    /// From the project's folder. Built-in shapes and plain boxes have none.
    #[schemars(with = "Option<String>")]
    pub path: Option<Ustr>,
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

/// A placed piece. Its transform scales, then rotates, then translates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PieceEntry {
    pub id: PieceId,
    pub name: Option<String>,
    /// The id of its definition.
    #[schemars(with = "String")]
    pub piece: Ustr,
    pub slot: Slot,
    pub storey: i16,
    pub translation: [f32; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// A flip is a negative scale.
    pub scale: [f32; 3],
    /// Its position in its definition's models.
    pub variant: usize,
    /// The path of that model.
    #[schemars(with = "Option<String>")]
    pub model: Option<Ustr>,
    /// Defaults included. A colour is "#rrggbb" or "#rrggbbaa", and a link is a piece's id or null.
    #[schemars(extend("additionalProperties" = {"type": ["boolean", "number", "string", "array", "null"]}))]
    pub fields: BTreeMap<String, Value>,
}

/// A field of one piece that names another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LinkEntry {
    pub from: PieceId,
    pub field: String,
    pub to: PieceId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomEntry {
    pub name: Option<String>,
    pub storey: i16,
    pub cells: Vec<Cell>,
}

/// A way through one unit edge of a door, or up a flight of stairs. It is walked in both directions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PassageEntry {
    pub piece: PieceId,
    pub from: PlaceEntry,
    pub to: PlaceEntry,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlaceEntry {
    pub cell: Cell,
    pub storey: i16,
    /// A position in rooms, or null outside any room.
    pub room: Option<usize>,
}

/// A row of equal cells that can be stood in, from `at` toward +x.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WalkEntry {
    pub storey: i16,
    pub at: Cell,
    pub length: usize,
    /// At each cell's centre.
    pub height: f32,
    /// The sum of the sides that can be crossed: north (-z) 1, east 2, south 4, west 8.
    pub open: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LayerEntry {
    #[schemars(with = "String")]
    pub id: Ustr,
    pub name: String,
    pub hidden: bool,
}

/// A row of equal cells, from `at` toward +x, with what pieces lay included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TerrainEntry {
    #[schemars(with = "String")]
    pub layer: Ustr,
    #[schemars(with = "Option<String>")]
    pub terrain: Option<Ustr>,
    pub at: Cell,
    pub length: usize,
    /// In height steps: north-west, north-east, south-east, south-west.
    pub heights: [i16; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TileSetEntry {
    #[schemars(with = "String")]
    pub id: Ustr,
    /// The sheet, from the project's folder.
    #[schemars(with = "Option<String>")]
    pub image: Option<Ustr>,
    /// In pixels, as are margin and spacing.
    pub tile_size: Option<[u32; 2]>,
    pub margin: u32,
    pub spacing: u32,
    /// The image or model of each named tile that has a file, from the project's folder.
    #[schemars(with = "BTreeMap<String, String>")]
    pub files: BTreeMap<String, Ustr>,
}

/// A row of equal tiles, from `at` toward +x. A tile is mirrored in x first, and then turned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TileEntry {
    #[schemars(with = "String")]
    pub layer: Ustr,
    #[schemars(with = "String")]
    pub set: Ustr,
    /// Its column and row in the sheet, or its name.
    pub tile: TileKey,
    /// Degrees, anticlockwise from above.
    pub yaw: i32,
    pub flip_x: bool,
    /// It was stamped by hand, and not chosen by a terrain's pattern.
    pub stamped: bool,
    pub at: Cell,
    pub length: usize,
}
