//! A level file's records, sorted by kind.

use rustc_hash::FxHashMap;
use ustr::{Ustr, ustr};

use super::level_records::{ConflictRecord, Extras, LayerRecord, Record, RoomRecord, SettingsRecord};
use crate::grid::{Cell, Slot};
use crate::level::{Piece, TerrainCell};

/// What a stretch of the file holds.
#[derive(Default)]
pub(super) struct Contents {
    pub versions: Vec<u32>,
    pub settings: Vec<SettingsRecord>,
    pub rooms: Vec<RoomRecord>,
    pub layers: Vec<LayerRecord>,
    pub piece_layers: Vec<LayerRecord>,
    pub terrain: Vec<(Ustr, Cell, u16, TerrainCell)>,
    pub pieces: Vec<Piece>,
    /// Each with its message, the names of its sides, and their versions.
    pub conflicts: Vec<(String, [String; 2], [Contents; 2])>,
    /// The global table of names takes a lock, which cores would fight over.
    names: FxHashMap<&'static str, Ustr>,
}

impl Contents {
    pub fn of(records: Vec<Record>) -> Self {
        let mut contents = Self::default();
        records.into_iter().for_each(|record| _ = contents.take(record));
        contents
    }

    /// Returns the record's piece, if it is one.
    pub fn take(&mut self, record: Record) -> Option<&Piece> {
        match record {
            Record::Cell(def, x, z, storey, extras) => return self.piece(&def, Slot::Cell(x, z), storey, extras),
            Record::Edge(def, x, z, side, storey, extras) => {
                return self.piece(&def, Slot::Edge(x, z, side), storey, extras);
            }
            Record::Face(def, x, z, side, storey, extras) => {
                return self.piece(&def, Slot::Face(x, z, side), storey, extras);
            }
            Record::Corner(def, x, z, storey, extras) => return self.piece(&def, Slot::Corner(x, z), storey, extras),
            Record::Top(def, x, z, side, storey, extras) => {
                return self.piece(&def, Slot::Top(x, z, side), storey, extras);
            }
            Record::Ridge(def, x, z, storey, extras) => return self.piece(&def, Slot::Ridge(x, z), storey, extras),
            Record::Free(def, x, y, z, storey, extras) => return self.piece(&def, Slot::Free(x, y, z), storey, extras),
            Record::Version(version) => self.versions.push(version),
            Record::Settings(settings) => self.settings.push(*settings),
            Record::Room(room) => self.rooms.push(*room),
            Record::Terrain(layer, terrain, x, z, length, heights) => {
                let (layer, terrain) = (self.intern(&layer), Some(self.intern(&terrain)));
                self.terrain.push((layer, Cell::new(x, z), length, TerrainCell { terrain, heights, tile: None }));
            }
            Record::Stamp(layer, tile, x, z, length, heights) => {
                let (layer, tile) = (self.intern(&layer), Some(*tile));
                self.terrain.push((layer, Cell::new(x, z), length, TerrainCell { terrain: None, heights, tile }));
            }
            Record::Conflict(conflict) => {
                let ConflictRecord { message, sides, ours, theirs } = *conflict;
                self.conflicts.push((message, sides, [ours, theirs].map(Self::of)));
            }
            Record::PieceLayer(layer) => self.piece_layers.push(*layer),
            Record::Layer(layer) => self.layers.push(*layer),
        }
        None
    }

    fn piece(&mut self, def: &str, slot: Slot, storey: i16, extras: Option<Box<Extras>>) -> Option<&Piece> {
        let mut piece = Piece::new(self.intern(def), slot, storey);
        match extras {
            Some(extras) => extras.put_into(&mut piece),
            None => piece.id = piece.natural_id(),
        }
        self.pieces.push(piece);
        self.pieces.last()
    }

    fn intern(&mut self, name: &str) -> Ustr {
        self.names.get(name).copied().unwrap_or_else(|| *self.names.entry(ustr(name).as_str()).or_insert(ustr(name)))
    }
}
