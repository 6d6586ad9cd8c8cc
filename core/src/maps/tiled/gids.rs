//! A map's tile sets, and the numbers that it gives their tiles. A set's id never depends on those numbers.

use std::path::Path;

use ustr::{Ustr, ustr};

use super::element::Element;
use super::reading::Files;
use super::sets::Set;
use crate::catalog::{Orientation, Tile, TileKey};

pub(super) const FLIP_X: u32 = 1 << 31;
pub(super) const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// Means something only in a hexagonal map.
const TURN_HEXAGON: u32 = 1 << 28;
pub(super) const NUMBER: u32 = TURN_HEXAGON - 1;
/// Holds the gids below every set's.
const NO_SET: &str = "no tile set";

/// In order of first gid, with those that only templates use at the end.
pub(super) struct Sets(pub Vec<Set>);

/// Without the bits that change nothing.
#[inline]
pub(super) fn significant(gid: u32) -> u32 {
    if gid & NUMBER == 0 { 0 } else { gid & !TURN_HEXAGON }
}

/// Tiled flips along the diagonal first, then X, then Y.
fn orientation_of(gid: u32) -> Orientation {
    let steps =
        [(FLIP_DIAGONAL, Orientation::new(1, true)), (FLIP_X, Orientation::FLIP_X), (FLIP_Y, Orientation::FLIP_Y)];
    steps.into_iter().filter(|(flag, _)| gid & flag != 0).fold(Orientation::UPRIGHT, |way, (_, next)| way.then(next))
}

pub(super) fn flags_of(orientation: Orientation) -> u32 {
    (0..8).map(|bits| bits << 29).find(|&flags| orientation_of(flags) == orientation).unwrap_or(0)
}

impl Sets {
    pub fn read(map: &Element, files: &mut Files) -> Self {
        let folder = files.folder.clone();
        let mut sets: Vec<Set> = map.all("tileset").map(|entry| Set::read(entry, &folder, files)).collect();
        sets.iter_mut().for_each(|set| set.first_gid = set.first_gid.or(Some(1)));
        sets.sort_by_key(|set| set.first_gid);
        let names: Vec<Ustr> = sets.iter().map(|set| set.id).collect();
        let mut all = Self(Vec::new());
        for set in sets {
            let is_shared = names.iter().filter(|&&name| name == set.id).count() > 1;
            all.add(set, is_shared);
        }
        all
    }

    fn add(&mut self, mut set: Set, shares_name: bool) {
        if shares_name {
            set.id = ustr(&format!("{}_{:04x}", set.id, xxhash_rust::xxh3::xxh3_64(set.signature().as_bytes()) as u16));
        }
        let numbered = (2..).map(|number| ustr(&format!("{}_{number}", set.id)));
        set.id = [set.id].into_iter().chain(numbered).find(|&id| self.get(id).is_none()).unwrap_or(set.id);
        self.0.push(set);
    }

    /// A template has its own numbers.
    pub fn of_template(&mut self, entry: &Element, gid: u32, folder: &Path, files: &mut Files) -> Option<Tile> {
        let set = Set::read(entry, folder, files);
        let number = (gid & NUMBER).checked_sub(set.first_gid.unwrap_or(1))?;
        let index = self.0.iter().position(|own| own.file.is_some() && own.file == set.file).unwrap_or_else(|| {
            let shares_name = self.get(set.id).is_some();
            self.add(Set::without_gids(set), shares_name);
            self.0.len() - 1
        });
        Some(Tile::new(self.0[index].id, self.0[index].key(number)))
    }

    pub fn get(&self, id: Ustr) -> Option<&Set> {
        self.0.iter().find(|set| set.id == id)
    }

    fn owner(&self, number: u32) -> Option<(&Set, u32)> {
        let set = self.0[..self.0.partition_point(|set| set.first_gid.is_some_and(|first| first <= number))].last()?;
        Some((set, number - set.first_gid?))
    }

    /// A gid past the end of its set is still that set's, as in Tiled.
    pub fn tile(&self, gid: u32) -> Option<Tile> {
        let number = Some(gid & NUMBER).filter(|&number| number != 0)?;
        let tile = match self.owner(number) {
            Some((set, own)) => Tile::new(set.id, set.key(own)),
            None => Tile::new(NO_SET, TileKey::Named(ustr(&number.to_string()))),
        };
        Some(tile.turned(orientation_of(gid)))
    }

    /// `None` unless the map reads that gid as this tile.
    pub fn gid(&self, tile: Tile) -> Option<u32> {
        let number = match (self.get(tile.set), tile.key) {
            (Some(set), key) => set.first_gid?.checked_add(set.number(key)?)?,
            (None, TileKey::Named(number)) if tile.set == NO_SET => number.parse().ok()?,
            (None, _) => return None,
        };
        let is_its_own = self.owner(number).map_or(NO_SET, |(set, _)| set.id.as_str()) == tile.set.as_str();
        (is_its_own && number <= NUMBER).then_some(number | flags_of(tile.orientation))
    }
}
