//! What can be placed: piece, terrain and tile set definitions, and the project's settings.
//!
//! A `*Spec` is what a user writes. A [`Def`] is a piece's spec with its defaults settled and its shape worked out
//! for each turn. A [`Catalog`] never changes; a reload makes a new one that shares the definitions that stayed.
//!
//! ```
//! use gridwright_core::catalog::{Catalog, ProjectSpec};
//! use gridwright_core::file::parse_ron;
//! use gridwright_core::grid::{Cell, Turn};
//!
//! let kit = r#"[Piece(id: "long_table", mount: Cell(size: (3, 1)), aliases: ["table"])]"#;
//! let catalog = Catalog::from_definitions(ProjectSpec::default(), parse_ron(kit, "kit.ron".as_ref())?)?;
//! let table = catalog.piece("table".into()).ok_or("no table")?;
//! assert_eq!(table.name, "Long table");
//! assert_eq!(table.layout(Turn::QUARTER, false).footprint.size, Cell::new(1, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blueprint;
mod def;
mod export_target;
mod fields;
mod flat;
mod look;
mod model_file;
mod mount;
mod pattern;
mod piece_spec;
mod plain_box;
mod project_spec;
mod rule;
mod terrain_spec;
mod tile;
mod tile_set;
mod tile_set_spec;
mod tile_table;
mod tile_template;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ustr::{Ustr, UstrMap};

pub use blueprint::{BlueprintSpec, Group, GroupCell, Member};
pub use def::{Def, Layout, OBJECT_LAYER};
pub use export_target::{Axes, ExportOptions, ExportTarget, Meshes};
pub use fields::{FieldSpec, FieldValue, distinct_keys};
pub use flat::{Figure, FlatModel, PictureSpec, own_field};
pub use look::{FacePoint, Look};
pub use model_file::{Asset, AssetFile, FileStamp, ImageFile, ModelFile};
pub use mount::{
    CellMount, CornerHosts, CornerMount, Dressing, EdgeMount, FaceMount, FreeMount, Mount, RidgeMount, TopMount,
};
pub use pattern::{Matching, Pattern};
pub use piece_spec::{
    Attachment, Collision, FileModel, Forbid, ModelSpec, PieceSpec, PointSpec, Role, SocketKind, StairsSpec,
};
pub use project_spec::{ProjectSpec, TerrainUnderPieces};
pub use rule::{Families, GroundRule, Proximity, Rule, Scope};
pub use terrain_spec::{LaidTerrain, TerrainSpec};
pub use tile::{Orientation, Tile, TileKey};
use tile_set::cut_out;
pub use tile_set::{Picture, TileSet};
pub use tile_set_spec::{TileFit, TileSetSpec, TileSpec};
pub use tile_table::TileTable;
pub use tile_template::Template;

use crate::grid::MountKind;

/// One item of a kit file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Definition {
    Piece(Box<PieceSpec>),
    Terrain(Box<TerrainSpec>),
    TileSet(Box<TileSetSpec>),
    Blueprint(Box<BlueprintSpec>),
}

impl Definition {
    pub fn id(&self) -> Ustr {
        match self {
            Self::Piece(piece) => piece.id,
            Self::Terrain(terrain) => terrain.id,
            Self::TileSet(set) => set.id,
            Self::Blueprint(blueprint) => blueprint.id,
        }
    }

    /// What is wrong with its values, if anything.
    pub fn validate(&self) -> Result<(), String> {
        if self.id().trim().is_empty() {
            return Err("its id is empty".into());
        }
        match self {
            Self::Piece(piece) => piece.validate(),
            Self::Terrain(terrain) => terrain.validate(),
            Self::TileSet(set) => set.validate(),
            Self::Blueprint(blueprint) => blueprint.validate(),
        }
    }
}

/// Every definition that a level can use, with the project's settings.
pub struct Catalog {
    pub project: ProjectSpec,
    pieces: Vec<Arc<Def>>,
    piece_by_id: UstrMap<Arc<Def>>,
    terrains: Vec<Arc<TerrainSpec>>,
    terrain_by_id: UstrMap<Arc<TerrainSpec>>,
    /// In order of id.
    tile_sets: Vec<Arc<TileSet>>,
    blueprints: Vec<Arc<BlueprintSpec>>,
    /// By terrain.
    textures: UstrMap<Arc<ImageFile>>,
    /// What pieces lay, each once.
    laid: Vec<LaidTerrain>,
    placeholders: [Def; MountKind::ALL.len()],
    reach: i32,
    radius: i32,
}

/// Defines nothing, so every piece of a level is a placeholder.
impl Default for Catalog {
    fn default() -> Self {
        Self::new(ProjectSpec::default(), Vec::new(), Vec::new())
    }
}

impl Catalog {
    /// Ids must be distinct. An alias never hides an id.
    pub fn new(project: ProjectSpec, pieces: Vec<Arc<Def>>, terrains: Vec<Arc<TerrainSpec>>) -> Self {
        let piece_aliases = pieces.iter().flat_map(|def| def.spec.aliases.iter().map(move |&alias| (alias, def)));
        let piece_ids = piece_aliases.chain(pieces.iter().map(|def| (def.id, def)));
        let terrain_aliases = terrains.iter().flat_map(|spec| spec.aliases.iter().map(move |&alias| (alias, spec)));
        let terrain_ids = terrain_aliases.chain(terrains.iter().map(|spec| (spec.id, spec)));
        let laid: std::collections::BTreeSet<_> = pieces.iter().filter_map(|def| def.spec.terrain).collect();
        Self {
            tile_sets: Vec::new(),
            blueprints: Vec::new(),
            textures: UstrMap::default(),
            laid: laid.into_iter().collect(),
            piece_by_id: piece_ids.map(|(id, def)| (id, def.clone())).collect(),
            terrain_by_id: terrain_ids.map(|(id, spec)| (id, spec.clone())).collect(),
            placeholders: MountKind::ALL.map(|kind| Def::placeholder(kind, &project)),
            reach: pieces.iter().map(|def| def.reach).fold(Rule::reach_of(&project.rules), i32::max),
            radius: pieces
                .iter()
                .map(|def| Rule::radius_of(&def.spec.rules))
                .fold(Rule::radius_of(&project.rules), i32::max),
            project,
            pieces,
            terrains,
        }
    }

    /// Adds tile sets, and the terrains' textures by their ids.
    pub fn with_art(self, mut tile_sets: Vec<Arc<TileSet>>, textures: UstrMap<Arc<ImageFile>>) -> Self {
        tile_sets.sort_by_key(|set| set.spec.id);
        Self { tile_sets, textures, ..self }
    }

    pub fn with_blueprints(self, blueprints: Vec<Arc<BlueprintSpec>>) -> Self {
        Self { blueprints, ..self }
    }

    /// In the order of the kit files.
    pub fn blueprints(&self) -> &[Arc<BlueprintSpec>] {
        &self.blueprints
    }

    /// A catalog with no files behind it, for programs that write their definitions in code. File models are boxes.
    pub fn from_definitions(project: ProjectSpec, definitions: Vec<Definition>) -> Result<Self, String> {
        project.validate()?;
        let (mut pieces, mut terrains, mut sets, mut blueprints) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for definition in definitions {
            definition.validate().map_err(|fault| format!("\"{}\": {fault}", definition.id()))?;
            match definition {
                Definition::Piece(spec) => pieces.push(Arc::new(Def::new(*spec, &project, |_| None))),
                Definition::Terrain(spec) => terrains.push(Arc::from(spec)),
                Definition::Blueprint(spec) => blueprints.push(Arc::from(spec)),
                Definition::TileSet(spec) => sets.push(Arc::new(TileSet::new(*spec, &project, |_| None, |_| None))),
            }
        }
        Ok(Self::new(project, pieces, terrains).with_art(sets, UstrMap::default()).with_blueprints(blueprints))
    }

    /// By id or alias.
    pub fn piece(&self, id: Ustr) -> Option<&Arc<Def>> {
        self.piece_by_id.get(&id)
    }

    /// The definition of a placed piece: a placeholder if it is missing, or is now of another mount.
    pub fn piece_or_placeholder(&self, id: Ustr, kind: MountKind) -> &Def {
        self.piece(id).filter(|def| def.kind == kind).map_or(&self.placeholders[kind as usize], Arc::as_ref)
    }

    /// In the order of the kit files.
    pub fn pieces(&self) -> &[Arc<Def>] {
        &self.pieces
    }

    /// By id or alias.
    pub fn terrain(&self, id: Ustr) -> Option<&Arc<TerrainSpec>> {
        self.terrain_by_id.get(&id)
    }

    /// In the order of the kit files.
    pub fn terrains(&self) -> &[Arc<TerrainSpec>] {
        &self.terrains
    }

    /// The image that repeats over a terrain, if it has one.
    pub fn texture(&self, terrain: Ustr) -> Option<&Arc<ImageFile>> {
        self.textures.get(&terrain)
    }

    pub fn tile_set(&self, id: Ustr) -> Option<&Arc<TileSet>> {
        self.tile_sets.iter().find(|set| set.spec.id == id)
    }

    /// In order of id.
    pub fn tile_sets(&self) -> &[Arc<TileSet>] {
        &self.tile_sets
    }

    /// The id that an alias stands for. Any other id is itself.
    pub fn terrain_id(&self, id: Ustr) -> Ustr {
        self.terrain(id).map_or(id, |spec| spec.id)
    }

    /// Whether any piece lays terrain.
    pub fn has_laid_terrain(&self) -> bool {
        !self.laid.is_empty()
    }

    /// The layer that the laid terrain or tile set names, if it names one.
    pub fn layer_of(&self, laid: LaidTerrain) -> Option<Ustr> {
        match laid {
            LaidTerrain::Tile(tile) => self.tile_set(tile.set)?.spec.layer,
            LaidTerrain::Fixed(terrain) | LaidTerrain::Auto(terrain) => self.terrain(terrain)?.layer,
        }
    }

    /// The named layers that pieces can lay terrain on. One may come twice.
    pub fn laid_layers(&self) -> impl Iterator<Item = Ustr> + '_ {
        self.laid.iter().filter_map(|&laid| self.layer_of(laid))
    }

    /// The furthest, in cells, that any piece or project rule looks.
    pub fn reach(&self) -> i32 {
        self.reach
    }

    pub(crate) fn radius(&self) -> i32 {
        self.radius
    }
}

/// The candidate most like `word`, if one is close enough to be what was meant.
pub fn nearest_word<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates.into_iter().map(|other| (strsim::jaro_winkler(&word, &other.to_lowercase()), other));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}

/// "stone_wall" as "Stone wall".
pub fn name_from_id(id: &str) -> String {
    let words = id.replace(['_', '-'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn check_range<T: PartialOrd + std::fmt::Display>(name: &str, value: T, low: T, high: T) -> Result<(), String> {
    if value >= low && value <= high { Ok(()) } else { Err(format!("{name} is {value}; it must be {low} to {high}")) }
}

/// Lengths in metres: finite, and not absurd.
fn check_lengths(name: &str, values: impl IntoIterator<Item = f32>, low: f32) -> Result<(), String> {
    values.into_iter().try_for_each(|value| check_range(name, value, low, 10_000.0))
}
