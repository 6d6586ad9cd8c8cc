//! Conflicts that no field shows: problems that a merged level has and neither side had.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{PieceChange, Sides};
use crate::document::Document;
use crate::grid::Cell;
use crate::level::{Changes, Conflict, Level, Piece, PieceId, TerrainChange, ground_layer};
use crate::rules::{Code, Problem};

/// A problem's piece and code.
pub(super) type Key = (Option<PieceId>, String);

/// What is known of their side.
#[derive(Clone, Copy)]
pub(super) enum Theirs<'a> {
    Level(&'a Level),
    /// Only what they changed, and the problems that they knew of.
    Changes(&'a Changes, &'a [Key]),
}

fn key(problem: &Problem) -> Key {
    (problem.piece, problem.refusal.code().to_string())
}

pub(super) fn problem_keys(level: &Level) -> BTreeSet<Key> {
    Document::new(level.clone()).check().iter().map(key).collect()
}

/// Problems that share a piece, so that one choice settles them all.
#[derive(Default)]
struct Group {
    message: String,
    pieces: BTreeMap<PieceId, [Option<Piece>; 2]>,
    cells: BTreeSet<Cell>,
}

pub(super) fn new_problems(merged: &Level, ours: &Level, theirs: Theirs, sides: Sides) -> Vec<Conflict> {
    let mut problems = Document::new(merged.clone()).check();
    if problems.is_empty() {
        return Vec::new();
    }
    let (their_level, touched, mut known) = match theirs {
        Theirs::Level(level) => (level, None, problem_keys(level)),
        Theirs::Changes(changes, known) => (merged, Some(changes.by_id()), known.iter().cloned().collect()),
    };
    known.extend(problem_keys(ours));
    problems.retain(|problem| !known.contains(&key(problem)));

    let documents = [ours, their_level].map(|level| Document::new(level.clone()));
    let (mut groups, mut group_of) = (Vec::<Group>::new(), FxHashMap::default());
    for Problem { piece, refusal } in problems {
        let Some(placed) = piece.and_then(|id| merged.view().piece(id)) else {
            groups.push(Group { message: refusal.to_string(), ..Group::default() });
            continue;
        };
        let mut involved: BTreeSet<PieceId> = refusal.blockers.iter().copied().chain([placed.id]).collect();
        let is_unheld = matches!(refusal.code(), Code::NoHost | Code::NoSupport);
        let rivals = if is_unheld { BTreeSet::from([placed.id]) } else { involved.clone() };
        documents.iter().for_each(|document| add_holders(document, placed.id, &mut involved));
        let versions = involved.into_iter().map(|id| {
            let [ours, theirs] = [ours, their_level].map(|level| level.view().piece(id).map(|it| it.piece.clone()));
            // A rival that they did not touch is one that they did not have.
            let is_only_ours = touched.as_ref().is_some_and(|them| rivals.contains(&id) && !them.contains_key(&id));
            (id, [ours, theirs.filter(|_| !is_only_ours)])
        });
        let versions: Vec<_> = versions.filter(|(_, [ours, theirs])| ours != theirs).collect();
        let index = versions.iter().find_map(|(id, _)| group_of.get(id).copied()).unwrap_or(groups.len());
        if index == groups.len() {
            groups.push(Group { message: format!("{}: {refusal}", PieceChange::of(placed.piece)), ..Group::default() });
        }
        group_of.extend(versions.iter().map(|(id, _)| (*id, index)));
        groups[index].pieces.extend(versions);
        if matches!(
            refusal.code(),
            Code::NoGround | Code::TooSteep | Code::Uneven | Code::WrongTerrain | Code::NoContact
        ) {
            groups[index].cells.extend(placed.covered());
        }
    }
    let conflict = |Group { message, pieces, cells }| {
        let cells = cells.into_iter().map(|cell| {
            let [before, after] = [ours, their_level].map(|level| level.terrain().get(ground_layer(), cell));
            TerrainChange { layer: ground_layer(), cell, before, after }
        });
        let changes = Changes::loose(pieces.values().map(|pair| pair.each_ref().map(Option::as_ref)), cells, None);
        sides.conflict(message + &owners(&changes, sides), changes)
    };
    groups.into_iter().map(conflict).collect()
}

/// " (ours: wall; theirs: lamp)", since the problem alone does not say which side has what.
fn owners(changes: &Changes, sides: Sides) -> String {
    let list = |pieces: &[Piece]| {
        let defs: BTreeSet<&str> = pieces.iter().map(|piece| piece.def.as_str()).collect();
        if defs.is_empty() { "nothing".to_owned() } else { Vec::from_iter(defs).join(", ") }
    };
    if changes.removed.is_empty() && changes.added.is_empty() {
        return String::new();
    }
    format!(" ({}: {}; {}: {})", sides.names[0], list(&changes.removed), sides.names[1], list(&changes.added))
}

/// What holds a piece up on one side, and what holds that up.
fn add_holders(document: &Document, id: PieceId, involved: &mut BTreeSet<PieceId>) {
    let (judge, mut open, mut seen) = (document.context().judge(), vec![id], BTreeSet::from([id]));
    // A wall may hold the next one for a mile; a few steps reach the floor under a lamp.
    for _ in 0..3 {
        let holders = open.iter().filter_map(|&id| document.view().piece(id)).flat_map(|piece| judge.holders(piece));
        open = holders.map(|holder| holder.id).filter(|&id| seen.insert(id)).collect();
    }
    involved.extend(seen);
}
