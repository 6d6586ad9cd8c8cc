//! What a layout holds.

use std::collections::BTreeMap;

use serde_json::Value;
use ustr::Ustr;

use super::schema::{Described, described, object, records};
use crate::catalog::{Axes, Collision, Role, TileKey};
use crate::grid::{Cell, Slot};
use crate::level::PieceId;

records! {
    /// A level with everything worked out. Lengths and transforms are in the chosen axes and unit; cells, [x, z],
    /// and slots are the level's own in every preset.
    struct Layout {
        generator: String,
        version: u32,
        axes: Axes,
        units_per_metre: f32,
        cell_size: [f32; 2],
        storey_height: f32,
        height_step: f32,
        /// One cell toward +x (east), one storey up and one cell toward +z (south), as vectors in the chosen axes.
        grid_steps: [[f32; 3]; 3],
        /// Those that the pieces use.
        definitions: Vec<DefinitionEntry>,
        /// Storey by storey in reading order.
        pieces: Vec<PieceEntry>,
        links: Vec<LinkEntry>,
        rooms: Vec<RoomEntry>,
        doors: Vec<PassageEntry>,
        stairs: Vec<PassageEntry>,
        walkable: Vec<WalkEntry>,
        /// Terrain layers, lowest first.
        layers: Vec<LayerEntry>,
        terrain: Vec<TerrainEntry>,
        tile_sets: Vec<TileSetEntry>,
        tiles: Vec<TileEntry>,
    }

    struct DefinitionEntry {
        id: Ustr,
        name: Ustr,
        family: Ustr,
        tags: Vec<Ustr>,
        role: Option<Role>,
        collision: Collision,
        /// A marker that a game does not draw.
        editor_only: bool,
        /// The lowest and highest corners of its box, around the piece's origin and before the piece's scale.
        bounds: [[f32; 3]; 2],
        /// The engine's own scene for it, by engine.
        prefab: BTreeMap<String, String>,
        /// One for each variant.
        models: Vec<ModelEntry>,
    }

    /// A model, and the transform that it takes as a child of its piece.
    struct ModelEntry {
        /// From the project's folder. Built-in shapes and plain boxes have none.
        path: Option<Ustr>,
        translation: [f32; 3],
        rotation: [f32; 4],
        scale: [f32; 3],
    }

    /// A placed piece. Its transform scales, then rotates, then translates.
    struct PieceEntry {
        id: PieceId,
        name: Option<String>,
        /// The id of its definition.
        piece: Ustr,
        slot: Slot,
        storey: i16,
        translation: [f32; 3],
        /// A quaternion: x, y, z, w.
        rotation: [f32; 4],
        /// A flip is a negative scale.
        scale: [f32; 3],
        /// Its position in its definition's models.
        variant: usize,
        /// The path of that model.
        model: Option<Ustr>,
        /// Defaults included. A colour is "#rrggbb" or "#rrggbbaa", and a link is a piece's id or null.
        fields: BTreeMap<String, Value>,
    }

    /// A field of one piece that names another.
    struct LinkEntry {
        from: PieceId,
        field: String,
        to: PieceId,
    }

    struct RoomEntry {
        name: Option<String>,
        storey: i16,
        cells: Vec<Cell>,
    }

    /// A way through one unit edge of a door, or up a flight of stairs. It is walked in both directions.
    struct PassageEntry {
        piece: PieceId,
        from: PlaceEntry,
        to: PlaceEntry,
    }

    struct PlaceEntry {
        cell: Cell,
        storey: i16,
        /// A position in rooms, or null outside any room.
        room: Option<usize>,
    }

    /// A row of equal cells that can be stood in, from `at` toward +x.
    struct WalkEntry {
        storey: i16,
        at: Cell,
        length: usize,
        /// At each cell's centre.
        height: f32,
        /// The sum of the sides that can be crossed: north (-z) 1, east 2, south 4, west 8.
        open: u8,
    }

    struct LayerEntry {
        id: Ustr,
        name: String,
        hidden: bool,
    }

    /// A row of equal cells, from `at` toward +x, with what pieces lay included.
    struct TerrainEntry {
        layer: Ustr,
        terrain: Option<Ustr>,
        at: Cell,
        length: usize,
        /// In height steps: north-west, north-east, south-east, south-west.
        heights: [i16; 4],
    }

    struct TileSetEntry {
        id: Ustr,
        /// The sheet, from the project's folder.
        image: Option<Ustr>,
        /// In pixels, as are margin and spacing.
        tile_size: Option<[u32; 2]>,
        margin: u32,
        spacing: u32,
        /// The image or model of each named tile that has a file, from the project's folder.
        files: BTreeMap<String, Ustr>,
    }

    /// A row of equal tiles, from `at` toward +x. A tile is mirrored in x first, and then turned.
    struct TileEntry {
        layer: Ustr,
        set: Ustr,
        /// Its column and row in the sheet, or its name.
        tile: TileKey,
        /// Degrees, anticlockwise from above.
        yaw: i32,
        flip_x: bool,
        stamped: bool,
        at: Cell,
        length: usize,
    }
}
