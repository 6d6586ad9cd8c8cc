//! Putting a level's pieces into the cell data of its scene.

use std::ops::Range;

use glam::Quat;
use ustr::UstrMap;

use super::cells::{self, Content, Contents, Packed, Position, content_at};
use super::left_out::{Loss, Losses, besides_pieces};
use super::libraries::{Libraries, Library};
use super::scene::{Node, Scene, Site};
use crate::grid::Slot;
use crate::level::{Level, Piece, PieceId};
use crate::maps::Written;

pub(super) fn onto(text: &str, scene: &Scene, level: &Level) -> Written {
    let libraries = Libraries::of(scene, &Default::default());
    let mut by_layer = UstrMap::<Vec<&Piece>>::default();
    level.pieces().for_each(|piece| by_layer.entry(piece.layer()).or_default().push(piece));
    let (mut written, mut losses, mut copied) = (Written::default(), Losses::default(), 0);
    let line_break =
        if text.lines().next().is_some_and(|line| text[line.len()..].starts_with('\r')) { "\r\n" } else { "\n" };
    for (node, library) in libraries.by_node(scene) {
        let pieces = by_layer.remove(&node.layer.id).unwrap_or_default();
        let cells = merged(&node.cells, &contents(pieces, &libraries, library, &mut losses));
        if cells == node.cells {
            continue;
        }
        let (span, replacement) = edit(node, &cells, line_break);
        written.text.extend([&text[copied..span.start], &replacement]);
        copied = span.end;
        if node.has_baked_meshes {
            let name = node.layer.display_name();
            written.left_out.insert(format!("The baked meshes of {name} show its old cells; bake it again in Godot"));
        }
    }
    written.text.push_str(&text[copied..]);
    for (layer, pieces) in by_layer {
        pieces.into_iter().for_each(|piece| losses.add(Loss::OtherLayer(layer), piece));
    }
    written.left_out.extend(losses.sentences(level).chain(besides_pieces(level, scene)));
    written
}

/// What one node's cells are to hold.
fn contents<'a>(pieces: Vec<&'a Piece>, libraries: &Libraries, library: &Library, losses: &mut Losses<'a>) -> Contents {
    let cell = |piece: &'a Piece| {
        let Slot::Cell(x, z) = piece.slot else { return Err(Loss::OtherMount) };
        let item = libraries.number_of(library, piece.def).ok_or(Loss::NotInLibrary(piece.layer()))?;
        Ok((Position::of(x, piece.storey, z).ok_or(Loss::OutOfRange)?, item, piece))
    };
    let mut cells: Vec<_> =
        pieces.into_iter().filter_map(|piece| cell(piece).map_err(|loss| losses.add(loss, piece)).ok()).collect();
    // Of two in a cell, one that was brought there wins over the one that it found.
    let rank = |it: &Piece| (it.id == PieceId::on_layer(it.layer(), it.slot, it.storey), it.id);
    cells.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| rank(a.2).cmp(&rank(b.2))));
    let mut contents = Contents::with_capacity(cells.len());
    for (position, item, piece) in cells {
        if contents.last().is_some_and(|(taken, _)| *taken == position) {
            losses.add(Loss::SharedCell, piece);
            continue;
        }
        let rotation = Quat::from_rotation_y(piece.yaw.to_radians()) * piece.details().orientation.unwrap_or_default();
        let content = Content::nearest(item, rotation);
        if content.rotation().dot(rotation).abs() < 0.999_999 {
            losses.add(Loss::OddTurn, piece);
        }
        losses.add_details_of(piece);
        contents.push((position, content));
    }
    contents
}

/// Cells keep their order, and their very numbers if they are unchanged. New ones come last.
fn merged(old: &[Packed], wanted: &Contents) -> Vec<Packed> {
    let before = cells::in_effect(old);
    let kept = old.iter().filter_map(|&cell| match content_at(wanted, cell.position()) {
        content if content == content_at(&before, cell.position()) => Some(cell),
        content => Some(Packed::new(cell.position(), content?)),
    });
    let new = wanted.iter().filter(|(position, _)| content_at(&before, *position).is_none());
    kept.chain(new.map(|&(position, content)| Packed::new(position, content))).collect()
}

/// The stretch of text to replace, and what with.
fn edit(node: &Node, cells: &[Packed], line_break: &str) -> (Range<usize>, String) {
    let mut numbers = String::new();
    for number in cells.iter().flat_map(|cell| cell.0) {
        numbers.extend([if numbers.is_empty() { "" } else { ", " }, itoa::Buffer::new().format(number)]);
    }
    let entry = || format!("{line_break}\"cells\": PackedInt32Array({numbers})");
    match node.site {
        Site::Numbers(ref span) => (span.clone(), numbers),
        Site::InData { offset, is_empty } => (offset..offset, entry() + if is_empty { line_break } else { "," }),
        Site::AfterLine(offset) => (offset..offset, format!("{line_break}data = {{{}{line_break}}}", entry())),
    }
}
