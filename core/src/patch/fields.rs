//! Three-way merging of one piece, one cell or the settings, field by field.

use std::collections::{BTreeMap, BTreeSet};

use super::Side;
use crate::level::{Details, Layer, Piece, Settings, TerrainCell};

/// Base, ours and theirs.
type Three<'a, T> = [&'a T; 3];

/// Each merge gives this side's value where both changed one. So two sides conflict if their merges differ.
impl Side {
    fn pick<T: PartialEq>(self, [base, ours, theirs]: [T; 3]) -> T {
        if ours == base || (theirs != base && self == Self::Theirs) { theirs } else { ours }
    }

    fn field<'a, T, F: PartialEq + Clone + 'a>(self, three: Three<'a, T>, get: impl Fn(&'a T) -> &'a F) -> F {
        self.pick(three.map(get)).clone()
    }

    fn map<K: Ord + Clone, V: PartialEq + Clone>(self, maps: Three<BTreeMap<K, V>>) -> BTreeMap<K, V> {
        let keys: BTreeSet<&K> = maps.iter().flat_map(|map| map.keys()).collect();
        keys.into_iter()
            .filter_map(|key| Some((key.clone(), self.pick(maps.map(|map| map.get(key)))?.clone())))
            .collect()
    }

    pub(super) fn piece(self, three: Three<Piece>) -> Piece {
        let mut piece = three[1].clone();
        // A position is one field: half of each side's would be a place that neither chose.
        (piece.slot, piece.storey, piece.lift, piece.datum) =
            self.pick(three.map(|it| (it.slot, it.storey, it.lift, it.datum)));
        piece.def = self.field(three, |it| &it.def);
        piece.yaw = self.field(three, |it| &it.yaw);
        piece.flip_x = self.field(three, |it| &it.flip_x);
        piece.flip_y = self.field(three, |it| &it.flip_y);
        let three = three.map(Piece::details);
        let waived = three.map(|it| it.waived.iter().map(|&code| (code, ())).collect());
        piece.edit_details(|details| {
            *details = Details {
                name: self.field(three, |it| &it.name),
                fields: self.map(three.map(|it| &it.fields)),
                waived: self.map(waived.each_ref()).into_keys().collect(),
                scale: self.field(three, |it| &it.scale),
                stretch: self.field(three, |it| &it.stretch),
                layer: self.field(three, |it| &it.layer),
                joint: self.field(three, |it| &it.joint),
                orientation: self.field(three, |it| &it.orientation),
            }
        });
        piece
    }

    pub(super) fn cell(self, three: [TerrainCell; 3]) -> TerrainCell {
        let merged = TerrainCell {
            terrain: self.pick(three.map(|it| it.terrain)),
            heights: self.pick(three.map(|it| it.heights)),
            tile: self.pick(three.map(|it| it.tile)),
        };
        // An erased cell has no fields to merge.
        let is_erased = [three[1], three[2], merged].iter().any(|cell| cell.cover().is_empty());
        if is_erased { self.pick(three) } else { merged }
    }

    pub(super) fn settings(self, three: Three<Settings>) -> Settings {
        Settings {
            seed: self.field(three, |it| &it.seed),
            grid: self.field(three, |it| &it.grid),
            bounds: self.field(three, |it| &it.bounds),
            budget: self.map(three.map(|it| &it.budget)),
            rules: self.field(three, |it| &it.rules),
            rooms: self.map(three.map(|it| &it.rooms)),
            layers: self.layers(three.map(|it| &it.layers)),
            piece_layers: self.layers(three.map(|it| &it.piece_layers)),
            source: self.field(three, |it| &it.source),
        }
    }

    fn layers(self, lists: Three<Vec<Layer>>) -> Vec<Layer> {
        if lists[0] == lists[1] || lists[0] == lists[2] {
            return self.pick(lists).clone();
        }
        let maps = lists.map(|list| list.iter().map(|layer| (layer.id, layer.clone())).collect::<BTreeMap<_, _>>());
        let mut merged = self.map(maps.each_ref());
        for (id, layer) in &mut merged {
            if let [Some(base), Some(ours), Some(theirs)] = maps.each_ref().map(|map| map.get(id)) {
                let three = [base, ours, theirs];
                layer.name = self.field(three, |it| &it.name);
                (layer.hidden, layer.locked) = (self.field(three, |it| &it.hidden), self.field(three, |it| &it.locked));
                (layer.style, layer.grid) = (self.field(three, |it| &it.style), self.field(three, |it| &it.grid));
            }
        }
        let is_shared = |id: &_| maps.iter().all(|map| map.contains_key(id));
        let order: Vec<_> = self.pick(lists.map(|list| list.iter().map(|it| it.id).filter(is_shared).collect()));
        let mut layers: Vec<Layer> = order.iter().filter_map(|id| merged.remove(id)).collect();
        // A new layer goes above the one that it was above on its own side. Ties go by id, whichever side is ours.
        let mut sides = [lists[1], lists[2]];
        sides.sort_by_key(|list| list.iter().map(|layer| layer.id).collect::<Vec<_>>());
        for list in sides {
            let mut next = 0;
            for id in list.iter().map(|layer| layer.id) {
                layers.splice(next..next, merged.remove(&id));
                next = layers.iter().position(|layer| layer.id == id).map_or(next, |at| at + 1);
            }
        }
        layers
    }
}
