//! A block of tiles and terrain to stamp.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use crate::catalog::{Orientation, Tile, TileKey, TileSet, is_default};
use crate::grid::{Cell, Rect};
use crate::level::View;

/// Tiles and terrain that are stamped together, counted from their lowest x and z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Block(pub Vec<BlockCell>);

/// What it leaves out stays as it is, except that a terrain alone clears a stamped tile, as painting does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BlockCell {
    pub at: Cell,
    #[serde(skip_serializing_if = "is_default")]
    pub tile: Option<Tile>,
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Option<Ustr>,
    #[serde(skip_serializing_if = "is_default")]
    pub layer: Option<Ustr>,
}

impl Block {
    pub const MAX_SIDE: i32 = 256;

    pub fn of(tile: Tile) -> Self {
        Self(vec![BlockCell { tile: Some(tile), ..BlockCell::default() }])
    }

    /// The tiles in a rectangle of columns and rows. One that spans several stands in its lowest row.
    pub fn from_sheet(set: &TileSet, rect: Rect) -> Self {
        let (mut cells, mut spanned) = (Vec::new(), Vec::<Rect>::new());
        for at in rect.cells() {
            let key = TileKey::At(at.x as u16, at.z as u16);
            if set.has(key) && !spanned.iter().any(|span| span.contains(at)) {
                let (columns, rows) = set.listed(key).and_then(|tile| tile.span).unwrap_or((1, 1));
                let last = at + Cell::new(i32::from(columns) - 1, i32::from(rows) - 1);
                spanned.extend((last != at).then(|| Rect::between(at, last)));
                let tile = Some(Tile::new(set.spec.id, key));
                cells.push(BlockCell { at: Cell::new(at.x, last.z) - rect.min, tile, ..BlockCell::default() });
            }
        }
        Self(cells)
    }

    /// What is painted and stamped in a rectangle, on every layer that is not hidden.
    pub fn capture(view: View, rect: Rect) -> Self {
        let rect = Self::largest_in(rect);
        let layers = view.layers().into_iter().filter(|layer| !layer.hidden);
        let cells =
            layers.flat_map(|layer| rect.cells().map(move |cell| (layer.id, cell))).filter_map(|(layer, cell)| {
                let cover = Some(view.painted(layer, cell).cover()).filter(|cover| !cover.is_empty())?;
                Some(BlockCell { at: cell - rect.min, tile: cover.tile, terrain: cover.terrain, layer: Some(layer) })
            });
        Self(cells.collect())
    }

    /// As much of a rectangle as one block can hold.
    pub fn largest_in(rect: Rect) -> Rect {
        Rect { max: Rect::between(rect.max, rect.min + Cell::new(1, 1).times(Self::MAX_SIDE - 1)).min, ..rect }
    }

    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.0.iter().map(|cell| cell.at))
    }

    /// Turned as a whole, tiles and all, with its lowest x and z at 0.
    pub fn turned(&self, by: Orientation) -> Self {
        let turn = |cell: &BlockCell| BlockCell {
            at: Cell::containing(by.apply(cell.at.corner())),
            tile: cell.tile.map(|tile| tile.turned(by)),
            ..*cell
        };
        let mut turned = Self(self.0.iter().map(turn).collect());
        let min = turned.bounds().map(|bounds| bounds.min).unwrap_or_default();
        turned.0.iter_mut().for_each(|cell| cell.at = cell.at - min);
        turned
    }
}
