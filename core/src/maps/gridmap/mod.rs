//! Godot 4 scenes with GridMap nodes.
//!
//! Each node is a piece layer with a grid of its own, and each of its cells is a piece whose storey is the cell's y.

mod cells;
mod kit;
mod left_out;
mod libraries;
mod scene;
mod write;

use std::path::Path;
use std::sync::Arc;

use super::{Codec, Map, MapKit, Written};
use crate::catalog::Catalog;
use crate::file::FileError;
use crate::grid::Slot;
use crate::level::{Level, Piece, PieceId, Settings, TerrainStore, Tilt};
use libraries::Libraries;
use scene::Scene;

pub(super) struct GridMap;

impl Codec for GridMap {
    fn kit(&self, map: Map) -> Result<MapKit, FileError> {
        Ok(kit::of(&Scene::read(map)?))
    }

    fn level(&self, map: Map, catalog: Arc<Catalog>) -> Result<Level, FileError> {
        let scene = Scene::read(map)?;
        let libraries = Libraries::of(&scene, &Default::default());
        let (mut settings, mut pieces) = (Settings::default(), Vec::new());
        for (node, library) in libraries.by_node(&scene) {
            settings.piece_layers.push(node.layer_tagged(library.tag));
            // Copies of these share their details.
            let tilted = Tilt::ALL.map(|tilt| {
                let mut piece = Piece::new(Default::default(), Slot::Cell(0, 0), 0);
                piece.edit_details(|details| details.layer = Some(node.layer.id));
                piece.set_tilt(tilt);
                piece
            });
            for (position, content) in cells::in_effect(&node.cells) {
                let (turn, tilt) = content.turn_and_tilt();
                let mut piece = tilted[tilt as usize].clone();
                (piece.def, piece.slot, piece.storey) =
                    (libraries.id_of(library, content.item), position.slot(), position.y);
                (piece.id, piece.yaw) = (PieceId::on_layer(node.layer.id, piece.slot, piece.storey), turn.degrees());
                pieces.push(piece);
            }
        }
        Ok(Level::from_parts(catalog, settings, pieces, TerrainStore::default()))
    }

    fn write_back(&self, map: Map, level: &Level, _: &Path) -> Result<Written, FileError> {
        Ok(write::onto(map.text, &Scene::read(map)?, level))
    }
}
