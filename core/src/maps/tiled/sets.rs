//! One tile set of a map.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::DVec2;
use ustr::{Ustr, ustr};

use super::element::Element;
use super::reading::{Files, Sheet, folder_of, located};
use crate::catalog::{PictureSpec, Tile, TileFit, TileKey, TileSetSpec, TileSpec};
use crate::model::MAX_IMAGE_SIDE;

pub(super) struct Set {
    pub id: Ustr,
    /// `None` for one that only a template uses.
    pub first_gid: Option<u32>,
    pub file: Option<PathBuf>,
    /// Empty if its file cannot be read.
    pub element: Element<'static>,
    sheet: Option<Sheet>,
    /// By the image's real size, whatever the file declares, as in Tiled. 0 where tiles go by number.
    columns: u32,
    /// The tiles that have an image of their own, with the part of it that they show.
    pictures: BTreeMap<u32, (Sheet, Option<[u32; 4]>)>,
    /// What each animated tile shows first.
    first_frames: BTreeMap<u32, u32>,
}

impl Set {
    /// `entry` is a `<tileset>` of a map or template in `folder`.
    pub fn read(entry: &Element, folder: &Path, files: &mut Files) -> Self {
        let file = entry.word("source").map(|source| located(folder, source));
        let (element, folder) = match &file {
            Some(file) => (files.read(file, "tileset").unwrap_or_default(), folder_of(file)),
            None => (entry.detached(), folder.to_owned()),
        };
        let stem = file.as_ref().and_then(|file| Some(file.file_stem()?.to_string_lossy()));
        let id = ustr(stem.as_deref().or(element.get("name")).filter(|id| !id.trim().is_empty()).unwrap_or("tiles"));
        let (mut pictures, mut first_frames) = (BTreeMap::new(), BTreeMap::new());
        for (tile, number) in element.all("tile").filter_map(|tile| Some((tile, tile.whole("id")?))) {
            let size = tile.whole("width").zip(tile.whole("height"));
            let region = size.map(|(x, y)| [tile.whole("x").unwrap_or(0), tile.whole("y").unwrap_or(0), x, y]);
            pictures.extend(files.image(&folder, tile).map(|image| (number, (image, region))));
            first_frames.extend(tile.inside("animation").next().and_then(|it| Some((number, it.whole("tileid")?))));
        }
        let (sheet, first_gid) = (files.image(&folder, &element), entry.whole("firstgid"));
        let mut set = Self { id, first_gid, file, element, sheet, columns: 0, pictures, first_frames };
        if set.sheet.is_some() {
            set.columns = set.grid().map(|(columns, _)| columns).or(set.element.whole("columns")).unwrap_or(0);
        }
        set
    }

    pub fn without_gids(self) -> Self {
        Self { first_gid: None, ..self }
    }

    fn pixels(&self, key: &str) -> u32 {
        self.element.whole(key).unwrap_or(0).min(MAX_IMAGE_SIDE)
    }

    fn tile_size(&self) -> (u32, u32) {
        (self.pixels("tilewidth").max(1), self.pixels("tileheight").max(1))
    }

    /// Columns and rows.
    fn grid(&self) -> Option<(u32, u32)> {
        let (image, tile, spacing) = (self.sheet.as_ref()?.size?, self.tile_size(), self.pixels("spacing"));
        let count =
            |image: u32, tile| image.saturating_add(spacing).saturating_sub(self.pixels("margin")) / (tile + spacing);
        Some((count(image.0, tile.0), count(image.1, tile.1)))
    }

    /// How many gids it takes. That of a missing set is unknown, and taken to be large.
    pub fn length(&self) -> u32 {
        let listed = self.element.all("tile").filter_map(|tile| tile.whole::<u32>("id")).map(|id| id.saturating_add(1));
        let counts = listed.chain(self.grid().map(|(x, y)| x.saturating_mul(y))).chain(self.element.whole("tilecount"));
        counts.max().unwrap_or(1 << 16)
    }

    /// What tells it from another set of the same name.
    pub fn signature(&self) -> String {
        let image = self.sheet.as_ref().or(self.pictures.values().next().map(|(image, _)| image));
        let image = image.and_then(|image| image.path.rsplit('/').next());
        format!("{:?} {image:?} {:?}", self.element.get("name"), self.tile_size())
    }

    pub fn key(&self, number: u32) -> TileKey {
        let place = number.checked_rem(self.columns).zip(number.checked_div(self.columns));
        let at = place.and_then(|(column, row)| Some(TileKey::At(column.try_into().ok()?, row.try_into().ok()?)));
        at.unwrap_or_else(|| TileKey::Named(ustr(&number.to_string())))
    }

    pub fn number(&self, key: TileKey) -> Option<u32> {
        match key {
            TileKey::At(column, row) => {
                let number = u32::from(row).checked_mul(self.columns)?.checked_add(column.into());
                number.filter(|_| u32::from(column) < self.columns)
            }
            TileKey::Named(name) => name.parse().ok(),
        }
    }

    pub fn collected(&self) -> impl Iterator<Item = Tile> {
        self.pictures.keys().map(|&number| Tile::new(self.id, self.key(number)))
    }

    /// What a tile shows, and its size in pixels.
    pub fn picture(&self, key: TileKey) -> (PictureSpec, Option<(u32, u32)>) {
        let number = self.number(key).unwrap_or(0);
        let shown = self.first_frames.get(&number).copied().unwrap_or(number);
        let (image, region) = match (self.pictures.get(&shown), self.key(shown)) {
            (Some((image, region)), TileKey::Named(_)) => (Some(image), *region),
            (_, TileKey::At(column, row)) => {
                let ((width, height), margin) = (self.tile_size(), self.pixels("margin"));
                let from = |index: u16, side: u32| margin + u32::from(index) * (side + self.pixels("spacing"));
                (self.sheet.as_ref(), Some([from(column, width), from(row, height), width, height]))
            }
            (None, TileKey::Named(_)) => (None, None),
        };
        let size = region.map(|[.., width, height]| (width, height)).or(image.and_then(|image| image.size));
        let transparent = self.element.child("image").and_then(|image| image.color("trans"));
        let (image, tile) = (image.map(|image| image.path.clone()), Some(Tile::new(self.id, key)));
        let size = size.map(|(x, y)| (x.clamp(1, MAX_IMAGE_SIDE), y.clamp(1, MAX_IMAGE_SIDE)));
        (PictureSpec { image, region, transparent, repeats: None, tile }, size)
    }

    pub fn offset(&self) -> (i32, i32) {
        let along = |axis| self.element.child("tileoffset").and_then(|it| it.whole::<i16>(axis)).unwrap_or(0).into();
        (along("x"), along("y"))
    }

    /// The point of a tile object that its position means, from its centre and as a share of its size.
    pub fn alignment(&self) -> DVec2 {
        let name = self.element.word("objectalignment").filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let toward = |low, high| 0.5 * (f64::from(name.contains(high)) - f64::from(name.contains(low)));
        DVec2::new(toward("left", "right"), toward("top", "bottom"))
    }

    /// Without its Wang sets.
    pub fn spec(&self, cell: DVec2) -> TileSetSpec {
        let numbers = self.pictures.keys().chain(self.first_frames.keys().filter(|it| !self.pictures.contains_key(it)));
        let mut largest = self.tile_size();
        let tiles = numbers.map(|&number| {
            let (key, (picture, size)) = (self.key(number), self.picture(self.key(number)));
            largest = size.map_or(largest, |(x, y)| (largest.0.max(x), largest.1.max(y)));
            let image = picture.image.filter(|_| matches!(key, TileKey::Named(_)));
            TileSpec { image, region: picture.region, ..TileSpec::new(key) }
        });
        let keeps_shape = self.element.get("fillmode") == Some("preserve-aspect-fit");
        TileSetSpec {
            id: self.id,
            name: self.element.word("name").map(str::to_owned),
            image: self.sheet.as_ref().map(|sheet| sheet.path.clone()),
            tiles: tiles.collect(),
            tile_size: Some(if self.sheet.is_some() { self.tile_size() } else { largest }),
            cell_pixels: Some((cell.x as u32, cell.y as u32)),
            margin: self.pixels("margin"),
            spacing: self.pixels("spacing"),
            offset: self.offset(),
            transparent: self.element.child("image").and_then(|image| image.color("trans")),
            fit: (self.element.get("tilerendersize") == Some("grid")).then_some(if keeps_shape {
                TileFit::Within
            } else {
                TileFit::Stretch
            }),
            ..TileSetSpec::default()
        }
    }
}
