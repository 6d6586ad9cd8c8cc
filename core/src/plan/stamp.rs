//! Stamping a block of tiles and terrain.

use std::collections::BTreeMap;

use ustr::Ustr;

use super::cover_job::{CoverJob, Ink};
use super::layers::writable_layer;
use super::paint::{known_terrain, on_the_map};
use super::sweep::add_rects;
use super::{Context, Stamp, Started, Verdicts, refusal, unknown};
use crate::catalog::{Catalog, Orientation, Tile, TileSet};
use crate::grid::{Cell, Rect, Shape};
use crate::level::Cover;
use crate::rules::{Code, Refusal};
use crate::terrain::{Area, Block, Likeness};

pub(super) fn start(context: Context, stamp: &Stamp, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Stamp", "stamped"), "Tiles".into());
    let (catalog, block) = (context.level.catalog(), oriented_block(stamp)?);
    let size = block.bounds().map(Rect::size).ok_or_else(|| refusal(Code::BadValue, "The block to stamp is empty"))?;
    let (mut layers, mut checked) = (BTreeMap::<Ustr, Vec<Cover>>::new(), BTreeMap::new());
    for cell in &block.0 {
        let set = cell.tile.map(|tile| set_with(catalog, tile)).transpose()?;
        let terrain = cell.terrain.map(|id| known_terrain(catalog, id)).transpose()?;
        let named = cell.layer.or(stamp.layer).or(set.and_then(|it| it.spec.layer)).or(terrain.and_then(|it| it.layer));
        let layer = match checked.get(&named) {
            Some(&layer) => layer,
            None => *checked.entry(named).or_insert(writable_layer(context, named, stamp.force)?),
        };
        let covers = layers.entry(layer).or_insert_with(|| vec![Cover::default(); (size.x * size.z) as usize]);
        covers[(cell.at.z * size.x + cell.at.x) as usize] = Cover { terrain: terrain.map(|it| it.id), tile: cell.tile };
    }
    let first = match layers.keys().collect::<Vec<_>>()[..] {
        [&only] => only,
        _ => writable_layer(context, stamp.layer, true)?,
    };
    let mut area = stamp.sweep().cells(context, first, Likeness::Cover)?;
    let is_cut_off = stamp.flood || (stamp.shape == Shape::Rect && stamp.from != stamp.to);
    if !is_cut_off && size != Cell::new(1, 1) {
        area = whole_repeats(context, &area, stamp.from, size)?;
    }
    let inks = layers.into_iter().map(|(layer, covers)| (layer, Ink::Repeating { covers, size, origin: stamp.from }));
    Ok(Some(Box::new(CoverJob::new(inks.collect(), &on_the_map(context, area, stamp.force)?, stamp.force))))
}

fn oriented_block(stamp: &Stamp) -> Result<Block, Box<Refusal>> {
    let turn = Orientation::from_yaw(stamp.yaw, stamp.flip_x)
        .map_err(|fault| refusal(Code::BadValue, format!("The block cannot be turned so: {fault}")))?;
    let fits = |bounds: Rect| {
        bounds.min.is_in_range() && bounds.max.is_in_range() && bounds.size().x.max(bounds.size().z) <= Block::MAX_SIDE
    };
    if !stamp.block.bounds().is_none_or(fits) {
        return Err(refusal(Code::TooLarge, format!("A block may be at most {} cells a side", Block::MAX_SIDE)));
    }
    Ok(stamp.block.turned(if stamp.flip_y { Orientation::FLIP_Y.then(turn) } else { turn }))
}

fn set_with(catalog: &Catalog, tile: Tile) -> Result<&TileSet, Box<Refusal>> {
    let known = || catalog.tile_sets().iter().map(|set| set.spec.id.as_str());
    match catalog.tile_set(tile.set) {
        Some(set) if set.has(tile.key) => Ok(set),
        Some(_) => {
            Err(refusal(Code::UnknownTerrain, format!("The tile set \"{}\" has no tile {}", tile.set, tile.key)))
        }
        None => Err(unknown(Code::UnknownTerrain, "tile set", &tile.set, known())),
    }
}

fn whole_repeats(context: Context, touched: &Area, origin: Cell, size: Cell) -> Result<Area, Box<Refusal>> {
    let corner =
        |cell: Cell| cell - Cell::new((cell.x - origin.x).rem_euclid(size.x), (cell.z - origin.z).rem_euclid(size.z));
    let corners: rustc_hash::FxHashSet<Cell> = touched.cells().map(corner).collect();
    let mut area = Area::default();
    add_rects(context, &mut area, corners.into_iter().map(|min| Rect { min, max: min + size - Cell::new(1, 1) }))?;
    Ok(area)
}
