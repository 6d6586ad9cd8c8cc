//! The layout: a level as plain data, for JSON, RON and Rust games.
//!
//! ```no_run
//! use gridwright_core::exchange::Layout;
//!
//! let layout = Layout::open("assets/levels/main.json")?;
//! for piece in &layout.pieces {
//!     println!("{} stands at {:?}", piece.piece, piece.translation);
//! }
//! # Ok::<(), gridwright_core::file::FileError>(())
//! ```

mod pieces;
mod records;
mod terrain;
mod text;
mod ways;

use std::path::Path;

use glam::Vec3;
#[cfg(feature = "scene-exports")]
pub(super) use pieces::{corners, plain_fields, transform_parts};
use rayon::prelude::*;
pub use records::*;
use schemars::generate::SchemaSettings;

use super::bundle::MARK;
use super::{Axes, Bundle, Format, Source};
use crate::document::Document;
use crate::file::{FileError, has_suffix, parse_ron, read_text};
use crate::grid::tidy;
use crate::maps::MapFormat;
use crate::progress::{self, Stage};
use crate::store::{LEVEL_SUFFIX, Project, load_level};

const VERSION: u32 = 1;

impl Layout {
    /// Reads an exported `.json` or `.ron`, or works one out from a `.level.ron` in its project or from a
    /// `.tmx`, `.tmj` or `.tscn` map.
    ///
    /// Without the `model-files` feature a model file counts as a plain box, so a level's pieces that rest on a
    /// measured surface may stand elsewhere than in the editor. An exported layout is always exact.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let is_map = MapFormat::of(path).is_some() && !has_suffix(path, ".json");
        if is_map || has_suffix(path, LEVEL_SUFFIX) {
            let project = Project::open(path)?.sound()?;
            let document = Document::new(load_level(path, project.catalog().clone())?);
            return Ok(Self::of(Source::in_project(&document, &project), Axes::Godot));
        }
        Self::parse(&read_text(path)?, path)
    }

    /// Reads an export that a game has loaded by its own means. `path` gives the format, and names it in errors.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let layout: Self = if has_suffix(path, ".json") {
            serde_json::from_str(text).map_err(|error| FileError::new(path, error))?
        } else {
            parse_ron(text, path)?
        };
        if layout.version > VERSION {
            return Err(FileError::new(path, format!("it is a version {} layout; update Gridwright", layout.version)));
        }
        Ok(layout)
    }

    /// Works out the layout of a level, with its lengths and transforms in those axes.
    pub fn of(source: Source, axes: Axes) -> Self {
        let (view, placed) = (source.view(), source.pieces());
        let (grid, length) = (view.grid(), |metres: f32| tidy(metres * axes.units_per_metre()));
        let steps = [Vec3::X * grid.cell().x, Vec3::Y * grid.storey_height, Vec3::Z * grid.cell().y];
        let definitions = pieces::definition_entries(source, &placed, axes);
        let (rooms, doors, stairs) = ways::rooms_and_passages(source, &placed);
        let stage = Stage::of_pieces("Placing pieces", placed.len());
        let entry = |(index, &piece): (usize, _)| {
            stage.count(index);
            pieces::piece_entry(view, piece, &definitions, axes)
        };
        Self {
            generator: MARK.into(),
            version: VERSION,
            axes,
            units_per_metre: axes.units_per_metre(),
            cell_size: grid.cell().to_array().map(length),
            storey_height: length(grid.storey_height),
            height_step: length(grid.height_step),
            grid_steps: steps.map(|step| axes.point(step).to_array().map(tidy)),
            pieces: placed.par_iter().enumerate().map(entry).collect(),
            definitions,
            links: pieces::link_entries(view, &placed),
            rooms,
            doors,
            stairs,
            walkable: ways::walk_entries(view, axes),
            layers: terrain::layer_entries(view),
            terrain: terrain::terrain_entries(view),
            tile_sets: view.catalog().tile_sets().iter().map(|set| terrain::tile_set_entry(source, set)).collect(),
            tiles: terrain::tile_entries(view),
        }
    }

    /// The piece with this name or id.
    pub fn piece(&self, name_or_id: &str) -> Option<&PieceEntry> {
        let id = name_or_id.parse().ok();
        self.pieces.iter().find(|piece| piece.name.as_deref() == Some(name_or_id) || Some(piece.id) == id)
    }

    /// `None` for a piece that no kit defines.
    pub fn definition(&self, piece: &PieceEntry) -> Option<&DefinitionEntry> {
        pieces::find(&self.definitions, piece.piece)
    }

    /// The JSON Schema of the JSON form.
    pub fn json_schema() -> String {
        let schema = SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<Self>();
        format!("{:#}\n", schema.as_value())
    }
}

pub(super) fn export(source: Source, format: Format, axes: Axes, bundle: &mut Bundle) -> Result<(), String> {
    progress::reach("Finding rooms", 0.0)?;
    let layout = Layout::of(source, axes);
    let fileless = layout.definitions.iter().filter(|it| !it.editor_only && it.prefab.is_empty());
    let fileless = fileless.filter(|it| it.models.iter().any(|model| model.path.is_none())).count();
    if fileless > 0 {
        bundle.notes.insert(format!(
            "A layout holds no meshes, and there is no model file for {fileless} of its definitions; \
             .glb and .tscn carry built-in shapes"
        ));
    }
    progress::reach("Writing the layout", 0.0)?;
    bundle.bytes = if format == Format::Json { layout.to_json() } else { layout.to_ron() };
    Ok(progress::reach("Writing files", 0.9)?)
}
