//! A tile set, ready to match and draw. No file is read until a tile's art is asked for.

use std::sync::Arc;

use glam::{U64Vec4, Vec2};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Def, ImageFile, ModelFile, ProjectSpec, TileKey, TileSetSpec, TileSpec, TileTable};
use crate::model::{Alpha, Color, Image, Model};

/// A tile set with its patterns indexed. Its images and models are read when they are first asked for.
pub struct TileSet {
    pub spec: TileSetSpec,
    pub table: TileTable,
    /// That of its definition.
    pub reach: u32,
    sheet: Option<Arc<ImageFile>>,
    listed: FxHashMap<TileKey, Listed>,
    pictures: Mutex<FxHashMap<TileKey, Option<Picture>>>,
}

struct Listed {
    index: usize,
    image: Option<Arc<ImageFile>>,
    model: Option<Def>,
}

/// One tile's pixels, cut out of the sheet so that no filtering can reach its neighbours there.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub image: Arc<Image>,
    /// Its size in cells.
    pub cells: Vec2,
    pub alpha: Alpha,
    /// Its colour from far away.
    pub average: [u8; 4],
}

impl TileSet {
    pub fn new(
        spec: TileSetSpec,
        project: &ProjectSpec,
        mut open_model: impl FnMut(&str) -> Option<Arc<ModelFile>>,
        mut open_image: impl FnMut(&str) -> Option<Arc<ImageFile>>,
    ) -> Self {
        let sheet = spec.image.as_deref().and_then(&mut open_image);
        let listed = spec.tiles.iter().enumerate().map(|(index, tile)| {
            let model = tile.as_piece(spec.id).map(|piece| Def::new(piece, project, &mut open_model));
            (tile.tile, Listed { index, image: tile.image.as_deref().and_then(&mut open_image), model })
        });
        Self {
            table: TileTable::new(&spec),
            reach: spec.reach(),
            sheet,
            listed: listed.collect(),
            pictures: Mutex::default(),
            spec,
        }
    }

    /// The same files under a changed definition, as while it is being edited.
    pub fn with_spec(&self, spec: TileSetSpec, project: &ProjectSpec) -> Self {
        let is_at =
            |file: &std::path::Path, path: &str| file.ends_with(path.replace('\\', "/").trim_start_matches("./"));
        let model = |path: &str| self.model_files().find(|file| is_at(file.path(), path)).cloned();
        Self::new(spec, project, model, |path| self.image_files().find(|file| is_at(file.path(), path)).cloned())
    }

    /// The tile's own entry in the definition, if it has one.
    pub fn listed(&self, key: TileKey) -> Option<&TileSpec> {
        self.listed.get(&key).map(|listed| &self.spec.tiles[listed.index])
    }

    /// The whole image that its tiles are cut from.
    pub fn sheet(&self) -> Option<Arc<Image>> {
        self.sheet.as_ref()?.asset()
    }

    /// The columns and rows of whole tiles in the sheet, by the image's real size.
    pub fn sheet_size(&self) -> Option<(u16, u16)> {
        let (sheet, (width, height)) = (self.sheet()?, self.spec.tile_size?);
        let TileSetSpec { margin, spacing, .. } = self.spec;
        let count = |pixels: u32, tile: u32| ((pixels + spacing).saturating_sub(margin) / (tile + spacing)) as u16;
        Some((count(sheet.width, width), count(sheet.height, height)))
    }

    /// While the sheet cannot be read, any position in it counts: that fault is the kit's.
    pub fn has(&self, key: TileKey) -> bool {
        match key {
            TileKey::At(column, row) => {
                self.spec.image.is_some() && self.sheet_size().is_none_or(|size| column < size.0 && row < size.1)
            }
            TileKey::Named(_) => self.listed.contains_key(&key),
        }
    }

    /// Left, top, width and height in the sheet's pixels.
    pub fn region(&self, key: TileKey) -> Option<[u32; 4]> {
        let (TileKey::At(column, row), (width, height)) = (key, self.spec.tile_size?) else { return None };
        let TileSetSpec { margin, spacing, .. } = self.spec;
        let span = self.listed(key).and_then(|tile| tile.span).unwrap_or((1, 1));
        let (across, down) = (|n: u16| u32::from(n) * (width + spacing), |n: u16| u32::from(n) * (height + spacing));
        Some([margin + across(column), margin + down(row), across(span.0) - spacing, down(span.1) - spacing])
    }

    /// The image that a tile is, or is cut from.
    pub fn file_of(&self, key: TileKey) -> Option<&Arc<ImageFile>> {
        match key {
            TileKey::At(..) => self.sheet.as_ref(),
            TileKey::Named(_) => self.listed.get(&key)?.image.as_ref(),
        }
    }

    /// `None` for a tile with no image, or one that cannot be read.
    pub fn picture(&self, key: TileKey) -> Option<Picture> {
        self.pictures.lock().entry(key).or_insert_with(|| self.cut(key)).clone()
    }

    fn cut(&self, key: TileKey) -> Option<Picture> {
        let whole = self.file_of(key)?.asset()?;
        let region = self.listed(key).and_then(|tile| tile.region).or(self.region(key));
        let image = cut_out(&whole, region, self.spec.transparent)?;
        let (width, height) = self.spec.cell_pixels.or(self.spec.tile_size)?;
        let cells = Vec2::new(image.width as f32 / width as f32, image.height as f32 / height as f32);
        let alphas = || image.rgba.iter().skip(3).step_by(4);
        let alpha = match (alphas().all(|&alpha| alpha == 255), alphas().all(|&alpha| alpha == 0 || alpha == 255)) {
            (true, _) => Alpha::Opaque,
            (false, true) => Alpha::Mask(0.5),
            (false, false) => Alpha::Blend,
        };
        let weighted = |pixel: &[u8; 4]| U64Vec4::from(pixel.map(u64::from)).with_w(1) * u64::from(pixel[3]);
        let sum: U64Vec4 = image.rgba.as_chunks().0.iter().map(weighted).sum();
        let average = (sum / sum.w.max(1)).with_w(sum.w / u64::from(image.width * image.height).max(1));
        Some(Picture { image, cells, alpha, average: average.to_array().map(|channel| channel as u8) })
    }

    /// Around the centre of its cell. `bits` choose among a model's `Variants`.
    pub fn model(&self, key: TileKey, bits: u64) -> Option<&Arc<Model>> {
        Some(&self.listed.get(&key)?.model.as_ref()?.look_for(bits).model)
    }

    /// In the order of the definition, as are [`TileSet::image_files`].
    pub fn model_files(&self) -> impl Iterator<Item = &Arc<ModelFile>> {
        self.spec.tiles.iter().filter_map(|tile| self.listed[&tile.tile].model.as_ref()).flat_map(Def::files)
    }

    pub fn image_files(&self) -> impl Iterator<Item = &Arc<ImageFile>> {
        self.sheet.iter().chain(self.spec.tiles.iter().filter_map(|tile| self.listed[&tile.tile].image.as_ref()))
    }
}

/// `None` if the region is empty or is not all in the image.
pub(super) fn cut_out(whole: &Arc<Image>, region: Option<[u32; 4]>, transparent: Option<Color>) -> Option<Arc<Image>> {
    if region.is_none() && transparent.is_none() {
        return Some(whole.clone());
    }
    let [left, top, width, height] = region.unwrap_or([0, 0, whole.width, whole.height]);
    if width == 0 || height == 0 || left.checked_add(width)? > whole.width || top.checked_add(height)? > whole.height {
        return None;
    }
    let row = |y: u32| &whole.rgba[(y * whole.width + left) as usize * 4..][..width as usize * 4];
    let mut rgba = (top..top + height).map(row).collect::<Vec<_>>().concat();
    if let Some(Color(clear)) = transparent {
        rgba.as_chunks_mut().0.iter_mut().filter(|pixel| **pixel == clear).for_each(|pixel| *pixel = [0; 4]);
    }
    Some(Arc::new(Image::new(width, height, rgba)))
}
