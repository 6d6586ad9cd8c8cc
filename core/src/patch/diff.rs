//! Changes, sorted and named for a reader.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use ustr::Ustr;

use crate::file::ron_text;
use crate::grid::{Cell, Grid, Slot};
use crate::level::{Changes, Details, Layer, Piece, PieceId, Settings, TerrainCell};
use crate::progress::Stage;

/// Pieces are in the order of the level's file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Diff {
    pub added: Vec<PieceChange>,
    pub removed: Vec<PieceChange>,
    /// In another slot, storey or lift, whatever else changed.
    pub moved: Vec<PieceChange>,
    pub changed: Vec<PieceChange>,
    pub terrain: Vec<TerrainRun>,
    pub settings: Vec<FieldChange>,
}

/// A piece as it is now, or as it last was.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PieceChange {
    pub id: PieceId,
    pub piece: Ustr,
    pub name: Option<String>,
    pub slot: Slot,
    pub storey: i16,
    pub fields: Vec<FieldChange>,
}

/// Values are written as in a level file; `None` is one that is not set.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldChange {
    pub field: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// Cells toward +X that changed alike.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TerrainRun {
    pub layer: Ustr,
    pub cell: Cell,
    pub length: i32,
    pub fields: Vec<FieldChange>,
}

impl Diff {
    pub fn of(changes: &Changes, grid: &Grid) -> Self {
        let mut diff = Self::default();
        let stage = Stage::of_pieces("Listing differences", changes.weight());
        let mut pairs: Vec<_> = changes.by_id().into_values().collect();
        pairs.sort_by_cached_key(|[before, after]| after.or(*before).map(|piece| piece.sort_key(grid)));
        let place = |piece: &Piece| (piece.slot, piece.storey, piece.lift);
        for (index, pair) in pairs.into_iter().enumerate() {
            stage.count(index);
            let (list, piece, fields) = match pair {
                [Some(old), Some(new)] if place(old) != place(new) => (&mut diff.moved, new, of_pieces(old, new)),
                [Some(old), Some(new)] => (&mut diff.changed, new, of_pieces(old, new)),
                [Some(old), None] => (&mut diff.removed, old, Vec::new()),
                [None, Some(new)] => (&mut diff.added, new, Vec::new()),
                [None, None] => continue,
            };
            list.push(PieceChange { fields, ..PieceChange::of(piece) });
        }
        let mut cells: Vec<_> = changes.terrain.iter().collect();
        cells.sort_unstable_by_key(|change| (change.layer, change.cell));
        let runs = cells.chunk_by(|a, b| {
            (a.layer, a.cell + Cell::new(1, 0), a.before, a.after) == (b.layer, b.cell, b.before, b.after)
        });
        diff.terrain.extend(runs.map(|run| TerrainRun {
            layer: run[0].layer,
            cell: run[0].cell,
            length: run.len() as i32,
            fields: differing([run[0].before, run[0].after].map(cell_fields)),
        }));
        diff.settings = changes.settings.as_deref().map(|(old, new)| of_settings(old, new)).unwrap_or_default();
        diff
    }

    /// How many cells changed, over all layers.
    pub fn terrain_cells(&self) -> usize {
        self.terrain.iter().map(|run| run.length as usize).sum()
    }
}

impl PieceChange {
    pub(super) fn of(piece: &Piece) -> Self {
        let Piece { id, def, slot, storey, .. } = *piece;
        Self { id, piece: def, name: piece.name().map(str::to_owned), slot, storey, fields: Vec::new() }
    }
}

impl fmt::Display for PieceChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
        write!(f, "{}{name} at {}, storey {}", self.piece, self.slot, self.storey)?;
        write_fields(f, &self.fields)
    }
}

impl fmt::Display for TerrainRun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {}", self.layer, self.cell)?;
        if self.length > 1 {
            write!(f, " to {}", self.cell + Cell::new(self.length - 1, 0))?;
        }
        write_fields(f, &self.fields)
    }
}

impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|value| value.as_deref().unwrap_or("none"));
        write!(f, "{} {before} -> {after}", self.field)
    }
}

fn write_fields(f: &mut fmt::Formatter, fields: &[FieldChange]) -> fmt::Result {
    fields.iter().enumerate().try_for_each(|(index, field)| write!(f, "{} {field}", if index == 0 { ":" } else { ";" }))
}

#[derive(Default)]
struct Fields(BTreeMap<String, String>);

impl Fields {
    fn with(mut self, name: impl Into<String>, value: Option<impl Serialize>) -> Self {
        self.0.extend(value.map(|value| (name.into(), ron_text(&value))));
        self
    }

    fn with_layers(self, kind: &str, layers: &[Layer]) -> Self {
        let order = (!layers.is_empty()).then(|| layers.iter().map(|layer| layer.id).collect::<Vec<_>>());
        layers.iter().fold(self.with(kind, order), |all, Layer { id, name, hidden, locked, style, grid }| {
            all.with(format!("{kind}.{id}.name"), name.as_ref())
                .with(format!("{kind}.{id}.hidden"), hidden.then_some(true))
                .with(format!("{kind}.{id}.locked"), locked.then_some(true))
                .with(format!("{kind}.{id}.style"), Some(style).filter(|it| **it != Default::default()))
                .with(format!("{kind}.{id}.grid"), grid.as_ref())
        })
    }
}

fn differing([Fields(old), Fields(new)]: [Fields; 2]) -> Vec<FieldChange> {
    let names: BTreeSet<&String> =
        old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name)).collect();
    let change = |name: &String| FieldChange {
        field: name.clone(),
        before: old.get(name).cloned(),
        after: new.get(name).cloned(),
    };
    names.into_iter().map(change).collect()
}

pub(super) fn of_pieces(old: &Piece, new: &Piece) -> Vec<FieldChange> {
    differing([old, new].map(|piece| {
        let Details { name, fields, waived, scale, stretch, layer, joint, orientation } = piece.details();
        let own =
            fields.iter().fold(Fields::default(), |all, (key, value)| all.with(format!("fields.{key}"), Some(value)));
        own.with("piece", Some(piece.def))
            .with("slot", Some(piece.slot))
            .with("storey", Some(piece.storey))
            .with("lift", Some(piece.lift))
            .with("datum", Some(piece.datum))
            .with("yaw", Some(piece.yaw))
            .with("flip_x", Some(piece.flip_x))
            .with("flip_y", Some(piece.flip_y))
            .with("name", name.as_ref())
            .with("waived", Some(waived))
            .with("scale", *scale)
            .with("stretch", *stretch)
            .with("layer", *layer)
            .with("joint", *joint)
            .with("orientation", *orientation)
    }))
}

pub(super) fn of_settings(old: &Settings, new: &Settings) -> Vec<FieldChange> {
    differing([old, new].map(|Settings { seed, grid, bounds, budget, rules, rooms, layers, piece_layers, source }| {
        let all =
            budget.iter().fold(Fields::default(), |all, (key, most)| all.with(format!("budget.{key}"), Some(most)));
        let all = rooms.iter().fold(all, |all, ((storey, cell), label)| {
            let room = format!("room at {cell}, storey {storey}");
            all.with(format!("{room}, sealed"), label.sealed.then_some(true)).with(room, Some(&label.name))
        });
        all.with("seed", Some(seed))
            .with("grid", *grid)
            .with("bounds", *bounds)
            .with("rules", Some(rules))
            .with("source", source.as_ref())
            .with_layers("layers", layers)
            .with_layers("piece_layers", piece_layers)
    }))
}

fn cell_fields(cell: TerrainCell) -> Fields {
    Fields::default().with("terrain", cell.terrain).with("heights", Some(cell.heights)).with("tile", cell.tile)
}
