//! Gids for a level's tiles. A tile set that the map lacks is added to it, after those that it has.

use std::collections::BTreeSet;
use std::path::Path;

use ustr::{Ustr, ustr};

use crate::catalog::{Catalog, ImageFile, Tile, TileKey, TileSet};
use crate::file::relative_path;
use crate::maps::tiled::element::Element;
use crate::maps::tiled::gids::{NUMBER, flags_of};
use crate::maps::tiled::reading::Reading;
use crate::maps::tiled::wang::{PLACES, TYPES};

pub(super) struct Numbering<'w> {
    reading: &'w Reading<'w>,
    catalog: &'w Catalog,
    added: Vec<(Ustr, u32, Added<'w>)>,
    next: u32,
    lost: BTreeSet<Ustr>,
}

#[derive(Clone, Copy)]
enum Added<'w> {
    /// One that only a template had.
    File(&'w Path),
    Sheet(&'w TileSet),
    /// The tiles that have their own image or are larger than the rest, numbered as the set lists them.
    Pictures(&'w TileSet),
}

impl<'w> Numbering<'w> {
    pub fn new(reading: &'w Reading, catalog: &'w Catalog) -> Self {
        let ends = reading.sets.0.iter().filter_map(|set| Some(set.first_gid?.saturating_add(set.length())));
        Self { reading, catalog, added: Vec::new(), next: ends.max().unwrap_or(1), lost: BTreeSet::new() }
    }

    pub fn gid(&mut self, tile: Tile) -> Option<u32> {
        let tile = Tile { set: self.catalog.tile_set(tile.set).map_or(tile.set, |set| set.spec.owner()), ..tile };
        let gid = self.find_or_add(tile);
        self.lost.extend(gid.is_none().then_some(tile.set));
        gid
    }

    fn find_or_add(&mut self, tile: Tile) -> Option<u32> {
        let (sets, set) = (&self.reading.sets, self.catalog.tile_set(tile.set));
        let is_apart =
            |key| set.and_then(|set| set.listed(key)).is_some_and(|it| it.span.is_some_and(|it| it != (1, 1)));
        if let Some(gid) = sets.gid(tile).filter(|_| !is_apart(tile.key)) {
            return Some(gid);
        }
        let (id, number, length, added) = match (sets.get(tile.set).filter(|own| own.first_gid.is_none()), tile.key) {
            (Some(own), key) => (own.id, own.number(key)?, own.length(), Added::File(own.file.as_deref()?)),
            (None, key) if set?.picture(key).is_none() => return None,
            (None, TileKey::At(column, row)) if !is_apart(tile.key) => {
                let (columns, rows) = set?.sheet_size().filter(|_| sets.get(tile.set).is_none())?;
                let [column, row, columns, rows] = [column, row, columns, rows].map(u32::from);
                (tile.set, row * columns + column, columns * rows, Added::Sheet(set?))
            }
            (None, key) => {
                let (id, tiles) = (ustr(&format!("{} pictures", tile.set)), &set?.spec.tiles);
                (id, tiles.iter().position(|it| it.tile == key)? as u32, tiles.len() as u32, Added::Pictures(set?))
            }
        };
        let earlier = self.added.iter().find(|(own, ..)| *own == id).map(|(_, first, _)| *first);
        let first = earlier.or(sets.get(id).and_then(|set| set.first_gid)).or_else(|| {
            let end = self.next.checked_add(length).filter(|&end| end <= NUMBER)?;
            self.added.push((id, self.next, added));
            Some(std::mem::replace(&mut self.next, end))
        })?;
        Some(first.checked_add(number)? | flags_of(tile.orientation))
    }

    pub fn add_sets(
        self,
        root: &mut Element,
        folder: &Path,
        name_image: &mut dyn FnMut(&ImageFile) -> String,
        left_out: &mut BTreeSet<String>,
    ) {
        left_out.extend(self.lost.iter().map(|set| format!("The tiles of \"{set}\" that have no image")));
        let cell = (self.reading.cell.x as u32, self.reading.cell.y as u32);
        let entries = self.added.iter().map(|&(id, first, added)| {
            let entry = Element::new("tileset").with("firstgid", first);
            let (set, mut entry) = match added {
                Added::File(path) => return entry.with("source", relative_path(folder, path)),
                Added::Sheet(set) => (set, self.sheet(entry.with("name", id), set, name_image)),
                Added::Pictures(set) => (set, pictures(entry.with("name", id), set, name_image)),
            };
            if set.spec.cell_pixels.or(set.spec.tile_size) != Some(cell) {
                entry.set("tilerendersize", "grid");
                let is_large = set.spec.reach() > 0;
                left_out.extend(is_large.then(|| format!("The size of the large tiles of \"{}\"", set.spec.id)));
            }
            let (x, y) = set.spec.offset;
            entry
                .children
                .splice(0..0, ((x, y) != (0, 0)).then(|| Element::new("tileoffset").with("x", x).with("y", y)));
            entry
        });
        let precedes = |child: &Element| matches!(child.name.as_ref(), "tileset" | "properties" | "editorsettings");
        let at = root.children.iter().rposition(|child| child.name == "tileset").map(|last| last + 1);
        let at = at.unwrap_or_else(|| root.children.iter().take_while(|child| precedes(child)).count());
        root.children.splice(at..at, entries);
    }

    fn sheet<'a>(&self, entry: Element<'a>, set: &TileSet, name: &mut dyn FnMut(&ImageFile) -> String) -> Element<'a> {
        let (spec, (columns, rows)) = (&set.spec, set.sheet_size().unwrap_or_default());
        let (width, height) = spec.tile_size.unwrap_or_default();
        let entry = entry.with("tilewidth", width).with("tileheight", height).with("spacing", spec.spacing);
        let count = u32::from(columns) * u32::from(rows);
        let entry = entry.with("margin", spec.margin).with("tilecount", count).with("columns", columns);
        let patterned = spec.tiles.iter().filter_map(|tile| match tile.tile {
            TileKey::At(column, row) => {
                Some((u32::from(row) * u32::from(columns) + u32::from(column), tile.pattern?, tile))
            }
            TileKey::Named(_) => None,
        });
        let weighted = patterned.clone().filter(|(.., tile)| tile.weight != 1.0);
        let weighted =
            weighted.map(|(id, _, tile)| Element::new("tile").with("id", id).with("probability", tile.weight));
        let colors = spec.terrains.iter().filter_map(|&id| self.catalog.terrain(id)).map(|terrain| {
            let color = Element::new("wangcolor").with("name", terrain.display_name());
            color.with("color", &terrain.color.to_string()[..7]).with("tile", -1).with("probability", 1)
        });
        let tiles = patterned.map(|(id, pattern, _)| {
            let numbers = PLACES.map(|place| pattern.reduced(spec.matching).0[place].to_string());
            Element::new("wangtile").with("tileid", id).with("wangid", numbers.join(","))
        });
        let kind = TYPES.iter().find(|(_, matching)| *matching == spec.matching).map_or("mixed", |(name, _)| name);
        let wang = Element::new("wangset").with("name", spec.display_name()).with("type", kind).with("tile", -1);
        let wang = Some(wang.holding(colors).holding(tiles))
            .filter(|wang| wang.all("wangcolor").count() == spec.terrains.len());
        let wang = wang.filter(|wang| wang.child("wangtile").is_some());
        let [turn, flip] = [spec.turn, spec.flip].map(u8::from);
        let ways = Element::new("transformations").with("hflip", flip).with("vflip", flip).with("rotate", turn);
        let entry = entry.holding((turn + flip > 0).then_some(ways));
        let entry = entry.holding(set.image_files().next().map(|file| image(set, file, name))).holding(weighted);
        entry.holding(wang.map(|wang| Element::new("wangsets").holding([wang])))
    }
}

fn pictures<'a>(entry: Element<'a>, set: &TileSet, name: &mut dyn FnMut(&ImageFile) -> String) -> Element<'a> {
    let (mut tiles, mut largest) = (Vec::new(), (1, 1));
    for (id, tile) in set.spec.tiles.iter().enumerate().filter(|(_, it)| it.span.is_some() || it.image.is_some()) {
        let Some((file, picture)) = set.file_of(tile.tile).zip(set.picture(tile.tile)) else { continue };
        largest = (largest.0.max(picture.image.width), largest.1.max(picture.image.height));
        let mut element = Element::new("tile").with("id", id).holding([image(set, file, name)]);
        let region = tile.region.or(set.region(tile.tile)).into_iter().flatten();
        ["x", "y", "width", "height"].into_iter().zip(region).for_each(|(key, pixels)| element.set(key, pixels));
        tiles.push(element);
    }
    let entry = entry.with("tilewidth", largest.0).with("tileheight", largest.1);
    entry.with("tilecount", tiles.len()).with("columns", 0).holding(tiles)
}

fn image<'a>(set: &TileSet, file: &ImageFile, name: &mut dyn FnMut(&ImageFile) -> String) -> Element<'a> {
    let mut image = Element::new("image").with("source", name(file));
    set.spec.transparent.iter().for_each(|color| image.set("trans", &color.to_string()[1..7]));
    let (width, height) = file.asset().map_or((0, 0), |pixels| (pixels.width, pixels.height));
    image.with("width", width).with("height", height)
}
