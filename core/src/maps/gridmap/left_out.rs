//! What a level holds that a GridMap cannot, put into sentences.

use std::collections::{BTreeMap, BTreeSet};

use ustr::Ustr;

use super::scene::Scene;
use crate::level::{Level, Piece, default_layer};

/// Why a piece is not written, or not as it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    OtherLayer(Ustr),
    OtherMount,
    NotInLibrary(Ustr),
    OutOfRange,
    SharedCell,
    Mirrored,
    OddTurn,
    Displaced,
    Named,
    Fields,
}

/// How many pieces have each loss, and the one that is named as an example.
#[derive(Default)]
pub(super) struct Losses<'a>(BTreeMap<Loss, (usize, &'a Piece)>);

impl<'a> Losses<'a> {
    pub fn add(&mut self, loss: Loss, piece: &'a Piece) {
        let (count, example) = self.0.entry(loss).or_insert((0, piece));
        *count += 1;
        if piece.id < example.id {
            *example = piece;
        }
    }

    /// Notes what is lost of a piece that is written.
    pub fn add_details_of(&mut self, piece: &'a Piece) {
        let losses = [
            (Loss::Mirrored, piece.flip_x || piece.flip_y),
            (Loss::Displaced, piece.lift != 0 || piece.datum != 0.0 || piece.scales() != glam::Vec3::ONE),
            (Loss::Named, piece.name().is_some()),
            (Loss::Fields, !piece.details().fields.is_empty()),
        ];
        losses.into_iter().filter(|&(_, is_lost)| is_lost).for_each(|(loss, _)| self.add(loss, piece));
    }

    pub fn sentences(&self, level: &Level) -> impl Iterator<Item = String> {
        let layer = |id: Ustr| level.view().piece_layer(&id).map_or_else(|| id.to_string(), |it| it.display_name());
        self.0.iter().map(move |(&loss, &(count, example))| {
            let cause = match loss {
                Loss::OtherLayer(id) => format!("Pieces on the layer {}, which is no GridMap, are left out", layer(id)),
                Loss::OtherMount => "Pieces that do not mount on a cell are left out".into(),
                Loss::NotInLibrary(id) => format!("Pieces that the MeshLibrary of {} lacks are left out", layer(id)),
                Loss::OutOfRange => "Pieces outside a GridMap's cells -32768 to 32767 are left out".into(),
                Loss::SharedCell => "A GridMap holds one piece in a cell, so any others there are left out".into(),
                Loss::Mirrored => "A GridMap cannot mirror, so flipped pieces are written unflipped".into(),
                Loss::OddTurn => "A GridMap turns by quarters, so other angles are rounded".into(),
                Loss::Displaced => "A GridMap cannot lift or scale one piece, so lifts and scales are left out".into(),
                Loss::Named => "A GridMap's cells have no names, so names are left out".into(),
                Loss::Fields => "A GridMap's cells have no fields, so fields are left out".into(),
            };
            let which = if count == 1 { String::new() } else { format!("{count}, such as ") };
            format!("{cause}: {which}\"{}\" at {}", example.def, example.slot)
        })
    }
}

/// The same for all but the pieces.
pub(super) fn besides_pieces(level: &Level, scene: &Scene) -> BTreeSet<String> {
    let (settings, mut sentences) = (level.settings(), BTreeSet::new());
    if level.terrain().runs().into_iter().next().is_some() {
        sentences.insert("A GridMap has no terrain, so the terrain is left out".to_owned());
    }
    if settings.bounds.is_some() || !settings.budget.is_empty() || !settings.rules.is_empty() || settings.grid.is_some()
    {
        sentences.insert("The level's bounds, budget, rules and grid are left out".to_owned());
    }
    if !settings.rooms.is_empty() {
        sentences.insert("The names of rooms are left out".to_owned());
    }
    for layer in settings.piece_layers.iter().filter(|layer| layer.id != default_layer()) {
        let name = layer.display_name();
        sentences.extend(match scene.nodes.iter().find(|node| node.layer.id == layer.id) {
            None => Some(format!("The layer {name} is left out; add a GridMap node for it in Godot")),
            Some(node) if node.layer.name != layer.name => {
                Some(format!("The layer {name} keeps its old name, {}; rename it in Godot", node.layer.display_name()))
            }
            Some(_) => None,
        });
    }
    sentences
}
