//! A tile set as a kit file defines it.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::{Matching, ModelSpec, Mount, Pattern, PieceSpec, TileKey, check_range, is_default, name_from_id};
use crate::grid::MountKind;
use crate::model::{Color, MAX_IMAGE_SIDE};

/// A tile set as it is written in a kit file. docs/terrain.md describes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileSetSpec {
    pub id: Ustr,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The sheet, from the kit file's folder.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// In pixels, as are the next three.
    #[serde(skip_serializing_if = "is_default")]
    pub tile_size: Option<(u32, u32)>,
    /// What fills one cell, if tiles are larger than that.
    #[serde(skip_serializing_if = "is_default")]
    pub cell_pixels: Option<(u32, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
    /// Shifts its tiles east and south on a flat layer, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (i32, i32),
    /// Pixels of this colour are not drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub transparent: Option<Color>,
    /// On a flat layer, each tile is scaled to one cell.
    #[serde(skip_serializing_if = "is_default")]
    pub fit: Option<TileFit>,
    /// Its patterns choose among the tiles of this other set, which has the same images.
    #[serde(skip_serializing_if = "is_default")]
    pub tiles_of: Option<Ustr>,
    /// Blends between pixels, for art that is not pixel art.
    #[serde(default, skip_serializing_if = "is_default")]
    pub smooth: bool,
    #[serde(default)]
    pub matching: Matching,
    /// The terrains that patterns number from 1, the background first.
    #[serde(default)]
    pub terrains: Vec<Ustr>,
    /// Tiles may be turned, or mirrored, to fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: bool,
    /// Its models bring their own ground, so none is drawn under them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces_ground: bool,
    /// The terrain drawn under its tiles where no plain terrain is beside them.
    #[serde(skip_serializing_if = "is_default")]
    pub under: Option<Ustr>,
    /// Where its tiles are stamped and laid, unless a command says otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub layer: Option<Ustr>,
    /// A tile of the sheet can be stamped without being listed.
    #[serde(default)]
    pub tiles: Vec<TileSpec>,
}

/// How a tile is scaled to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TileFit {
    Stretch,
    /// As large as fits without changing its shape.
    Within,
}

/// One listed tile of a set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Tile", deny_unknown_fields)]
pub struct TileSpec {
    pub tile: TileKey,
    /// Without one it is only ever stamped.
    #[serde(skip_serializing_if = "is_default")]
    pub pattern: Option<Pattern>,
    /// Among the tiles of one pattern; 0 is never chosen.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub weight: f32,
    /// Columns and rows of the sheet that it takes, from its own toward the right and down.
    #[serde(skip_serializing_if = "is_default")]
    pub span: Option<(u16, u16)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The part of its image or of the sheet that it shows: left, top, width and height in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub region: Option<[u32; 4]>,
    /// For a named tile, as is `model`. With neither, it draws nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub model: Option<ModelSpec>,
}

fn one() -> f32 {
    1.0
}

fn is_one(weight: &f32) -> bool {
    *weight == 1.0
}

impl TileSpec {
    pub fn new(tile: TileKey) -> Self {
        Self { tile, pattern: None, weight: 1.0, span: None, locked: false, region: None, image: None, model: None }
    }

    /// A tile's model is read, placed and varied exactly as a one-cell piece's is.
    pub(super) fn as_piece(&self, set: Ustr) -> Option<PieceSpec> {
        Some(PieceSpec { model: Some(self.model.clone()?), ..PieceSpec::new(set, Mount::plain(MountKind::Cell)) })
    }

    fn validate(&self, set: &TileSetSpec) -> Result<(), String> {
        check_range("weight", self.weight, 0.0, 1e6)?;
        self.span.iter().flat_map(|&(x, y)| [x, y]).try_for_each(|side| check_range("span", side, 1, 64))?;
        let highest = self.pattern.and_then(|pattern| pattern.0.into_iter().max()).unwrap_or(0);
        if usize::from(highest) > set.terrains.len() {
            return Err(format!("its pattern has a {highest}, but `terrains` lists only {}", set.terrains.len()));
        }
        match (self.tile, &self.image, &self.model) {
            (TileKey::At(..), ..) if set.image.is_none() => Err("the set has no image; give it one".into()),
            (TileKey::At(..), Some(_), _) | (TileKey::At(..), _, Some(_)) => {
                Err("a tile with its own image or model needs a name, not a position".into())
            }
            (_, Some(_), Some(_)) => Err("it has both an image and a model; keep one".into()),
            _ => self.as_piece(set.id).map_or(Ok(()), |piece| piece.validate()),
        }
    }
}

impl TileSetSpec {
    pub fn display_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| name_from_id(&self.id))
    }

    /// The set that the tiles it chooses belong to.
    pub fn owner(&self) -> Ustr {
        self.tiles_of.unwrap_or(self.id)
    }

    /// How many cells beyond its own a tile can show on a flat layer.
    pub fn reach(&self) -> u32 {
        let Some((tile, cell)) = self.tile_size.zip(self.cell_pixels.or(self.tile_size)) else { return 0 };
        let span = self.tiles.iter().filter_map(|tile| tile.span).map(|(x, y)| x.max(y)).max().unwrap_or(1);
        let shift = self.offset.0.unsigned_abs().max(self.offset.1.unsigned_abs());
        let longest = (tile.0.max(tile.1) + self.spacing) * u32::from(span) - self.spacing;
        longest.saturating_add(shift).div_ceil(cell.0.min(cell.1)) - 1
    }

    /// A pattern in words: "road at N, centre, S; other at W, E".
    pub fn describe(&self, pattern: Pattern) -> String {
        let terrain = |number: u8| self.terrains.get(usize::from(number).checked_sub(1)?);
        pattern.describe(self.matching, |number| terrain(number).map_or("other".into(), Ustr::to_string))
    }

    pub fn tile(&self, key: TileKey) -> Option<&TileSpec> {
        self.tiles.iter().find(|tile| tile.tile == key)
    }

    /// Lists the tile if it is not listed yet.
    pub fn tile_mut(&mut self, key: TileKey) -> &mut TileSpec {
        let index = self.tiles.iter().position(|tile| tile.tile == key).unwrap_or_else(|| {
            self.tiles.push(TileSpec::new(key));
            self.tiles.len() - 1
        });
        &mut self.tiles[index]
    }

    /// Takes the terrain with this number out of the list and out of every pattern.
    pub fn remove_terrain(&mut self, number: u8) {
        if (1..=self.terrains.len()).contains(&number.into()) {
            self.terrains.remove(usize::from(number) - 1);
            for value in self.tiles.iter_mut().filter_map(|tile| tile.pattern.as_mut()).flat_map(|p| &mut p.0) {
                *value = if *value == number { 0 } else { *value - u8::from(*value > number) };
            }
        }
    }

    pub fn validate(&self) -> Result<(), String> {
        if self.tile_size.is_none() && (self.image.is_some() || self.tiles.iter().any(|tile| tile.image.is_some())) {
            return Err("a set of images needs a tile_size, such as (32, 32)".into());
        }
        for (name, size) in [("tile_size", self.tile_size), ("cell_pixels", self.cell_pixels)] {
            size.iter().flat_map(|&(x, y)| [x, y]).try_for_each(|side| check_range(name, side, 1, MAX_IMAGE_SIDE))?;
        }
        check_range("margin", self.margin, 0, MAX_IMAGE_SIDE)?;
        check_range("spacing", self.spacing, 0, MAX_IMAGE_SIDE)?;
        check_range("the number of terrains", self.terrains.len(), 0, 254)?;
        let (mut terrains, mut keys) = (FxHashSet::default(), FxHashSet::default());
        if let Some(twice) = self.terrains.iter().find(|&&terrain| !terrains.insert(terrain)) {
            return Err(format!("`terrains` lists \"{twice}\" twice"));
        }
        self.tiles.iter().try_for_each(|tile| {
            let checked = if keys.insert(tile.tile) { tile.validate(self) } else { Err("it is listed twice".into()) };
            checked.map_err(|fault| format!("tile {}: {fault}", tile.tile))
        })
    }
}
