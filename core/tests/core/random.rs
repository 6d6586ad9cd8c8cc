//! Random commands, crowded around the corner where four chunks meet so that they collide and depend on each other.

use fastrand::Rng;
use gridwright_core::file::ron_text;
use gridwright_core::grid::{Cell, MountKind, Side, Slot};
use gridwright_core::level::Level;
use gridwright_core::plan::Command;

use crate::fixture::ron;

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn cell(rng: &mut Rng) -> Cell {
    Cell::new(rng.i32(-3..3), rng.i32(29..35))
}

fn slot(rng: &mut Rng, kind: MountKind, level: &Level) -> String {
    let slot = Slot::at(kind, cell(rng), pick(rng, &Side::ALL), level.grid());
    ron_text(&slot.point().map_or(slot, |point| Slot::free(point.with_y(pick(rng, &[0.0, 0.02, 0.2, 1.0, 1.1])))))
}

fn span(rng: &mut Rng) -> String {
    format!("shape: {}, from: {}, to: {}", pick(rng, &["Line", "Rect", "Outline"]), cell(rng), cell(rng))
}

fn turn(rng: &mut Rng, kind: MountKind) -> String {
    let yaw = if kind == MountKind::Free { rng.i32(0..360) } else { rng.i32(0..4) * 90 };
    let lift = pick(rng, &["None", "None", "None", "0", "4"]);
    format!("yaw: {yaw}, flip_x: {}, storey: {}, lift: {lift}", rng.u8(..5) == 0, pick(rng, &[0, 0, 0, 1]))
}

pub fn command(rng: &mut Rng, level: &Level) -> Command {
    let (force, flag, def) = (rng.u8(..4) == 0, rng.bool(), rng.choice(level.catalog().pieces()).unwrap());
    let mut pieces: Vec<_> = level.pieces().collect();
    pieces.sort_unstable_by_key(|piece| piece.id);
    let name = pick(rng, &["", "", "", "a", "b \\\"c\\\""]);
    let text = match (rng.u8(..32), rng.choice(pieces)) {
        (0..3, _) | (_, None) => format!("Fill(piece: \"floor\", shape: Rect, from: {}, to: {})", cell(rng), cell(rng)),
        (3..6, _) => format!("Fill(piece: \"wall\", {})", span(rng)),
        (6..12, _) => format!("Fill(piece: \"{}\", {}, {}, force: {force})", def.id, span(rng), turn(rng, def.kind)),
        (12..18, _) => {
            let (at, turn) = (slot(rng, def.kind, level), turn(rng, def.kind));
            format!("Place(piece: \"{}\", at: {at}, {turn}, name: \"{name}\", force: {force})", def.id)
        }
        (18..23, Some(piece)) => {
            let (to, turn) = (slot(rng, piece.slot.kind(), level), turn(rng, piece.slot.kind()));
            format!("Move(target: \"{}\", to: {to}, {turn}, carry: {flag}, force: {force})", piece.id)
        }
        (23..27, Some(piece)) => format!("Remove(target: \"{}\", cascade: {flag}, force: {force})", piece.id),
        (27, Some(piece)) => {
            let only = if rng.bool() { format!("\"{}\"", piece.def) } else { "None".into() };
            format!("Clear({}, piece: {only}, cascade: {flag}, force: {force})", span(rng))
        }
        (28, _) => format!("Paint(terrain: \"{}\", {}, force: {force})", pick(rng, &["turf", "clay"]), span(rng)),
        (29, _) => format!("Erase({}, force: {force})", span(rng)),
        (30, Some(piece)) => format!("Edit(target: \"{}\", name: \"{name}\")", piece.id),
        _ if flag => format!("NameRoom(at: {}, name: \"{name}\")", cell(rng)),
        _ => format!("Configure(budget: {{\"oak\": {}}}, bounds: ((-3, 29), ({}, 40)))", rng.u8(..40), rng.i32(1..9)),
    };
    ron(&text)
}

/// How many seeds a test tries, unless `GRIDWRIGHT_SEEDS` says.
pub fn seed_count(usual: u64) -> u64 {
    std::env::var("GRIDWRIGHT_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}
