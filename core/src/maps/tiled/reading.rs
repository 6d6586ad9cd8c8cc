//! A map with the tile sets and templates that it names. No layer's cells are decoded here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glam::DVec2;

use super::element::Element;
use super::gids::Sets;
use super::limits;
use super::syntax::Parsed;
use crate::catalog::Tile;
use crate::file::{FileError, read_text, relative_path, resolved};
use crate::grid::{Cell, CellSize, Grid, Rect};
use crate::maps::Map;
use crate::model::MAX_IMAGE_SIDE;

pub(super) struct Reading<'a> {
    pub parsed: Parsed<'a>,
    /// A cell's size in pixels.
    pub cell: DVec2,
    /// `None` for an infinite map.
    pub bounds: Option<Rect>,
    pub sets: Sets,
    /// By their paths as the map writes them.
    pub templates: BTreeMap<String, Template>,
    pub files: Files,
}

pub(super) struct Template {
    pub object: Element<'static>,
    pub tile: Option<Tile>,
}

/// The other files that were looked for, and what was wrong with them.
#[derive(Clone)]
pub(super) struct Files {
    /// The map's.
    pub folder: PathBuf,
    pub needed: BTreeSet<PathBuf>,
    pub notes: BTreeSet<String>,
}

/// An image, without its pixels.
#[derive(Clone)]
pub(super) struct Sheet {
    /// From the map's folder.
    pub path: String,
    /// Its real size or, if it cannot be read, the declared one.
    pub size: Option<(u32, u32)>,
}

pub(super) fn folder_of(file: &Path) -> PathBuf {
    resolved(file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")))
}

/// The file that one in `folder` means by `written`.
pub(super) fn located(folder: &Path, written: &str) -> PathBuf {
    resolved(&folder.join(written.replace('\\', "/")))
}

impl Files {
    /// A tile set or template. One that cannot be read is noted.
    pub fn read(&mut self, path: &Path, kind: &str) -> Option<Element<'static>> {
        self.needed.insert(path.to_owned());
        // Reading a pipe or a device might never end.
        let text = match path.metadata() {
            Ok(found) if !found.is_file() => Err(FileError::new(path, "it is not a file")),
            Ok(found) if found.len() > limits::SIDE_FILE_BYTES => {
                Err(FileError::new(path, limits::past("bytes", limits::SIDE_FILE_BYTES)))
            }
            _ => read_text(path),
        };
        let root = text.and_then(|text| Ok(Parsed::new(&text, path, kind)?.root.detached()));
        root.map_err(|error| {
            let name = relative_path(&self.folder, path);
            self.notes.insert(format!("The {kind} {name} cannot be read ({}). What uses it is kept", error.cause))
        })
        .ok()
    }

    /// The `<image>` of `owner`, which is written in a file in `folder`.
    pub fn image(&mut self, folder: &Path, owner: &Element) -> Option<Sheet> {
        let image = owner.child("image")?;
        let Some(source) = image.word("source") else {
            self.notes.extend(image.child("data").map(|_| "An image inside the file is kept, but not shown".into()));
            return None;
        };
        let file = located(folder, source);
        let path = relative_path(&self.folder, &file);
        let measure = || image::ImageReader::open(&file).ok()?.with_guessed_format().ok()?.into_dimensions().ok();
        let real = file.is_file().then(measure).flatten();
        if real.is_none() {
            let cause = if file.exists() { "is not a PNG or JPEG" } else { "is missing" };
            self.notes.insert(format!("The image {path} {cause}. What uses it is kept"));
        }
        self.needed.insert(file);
        Some(Sheet { path, size: real.or(image.whole("width").zip(image.whole("height"))) })
    }
}

impl<'a> Reading<'a> {
    pub fn of(map: Map<'a>) -> Result<Self, FileError> {
        let parsed = Parsed::new(map.text, map.path, "map")?;
        let (root, refused) = (&parsed.root, |cause: String| FileError::new(map.path, cause));
        if let Some(other) = root.get("orientation").filter(|&orientation| orientation != "orthogonal") {
            return Err(refused(format!("its orientation is {other}, and only orthogonal Tiled maps can be opened")));
        }
        let side = |key: &str, most: u32| {
            let side = root.whole::<u32>(key).filter(|side| (1..=most).contains(side));
            side.ok_or_else(|| refused(format!("its {key} must be a number from 1 to {most}")))
        };
        let cell = DVec2::new(side("tilewidth", MAX_IMAGE_SIDE)?.into(), side("tileheight", MAX_IMAGE_SIDE)?.into());
        let bounds = match root.flag("infinite") {
            Some(true) => None,
            _ => {
                let [x, z] = [side("width", 1_000_000)?, side("height", 1_000_000)?].map(|side| side as i32 - 1);
                Some(Rect::between(Cell::default(), Cell::new(x, z)))
            }
        };
        let mut named = BTreeSet::new();
        root.visit(&mut |element| named.extend(element.word("template")));
        if named.len() + root.all("tileset").count() > limits::FILES {
            return Err(refused(limits::past("tile sets and templates", limits::FILES)));
        }
        let mut files = Files { folder: folder_of(map.path), needed: BTreeSet::new(), notes: BTreeSet::new() };
        let mut sets = Sets::read(root, &mut files);
        let template = |written: &str| {
            let path = located(&files.folder, written);
            let root = files.read(&path, "template")?;
            let object = root.child("object")?.clone();
            let tile = root.child("tileset").zip(object.whole("gid"));
            let tile = tile.and_then(|(set, gid)| sets.of_template(set, gid, &folder_of(&path), &mut files));
            Some((written.to_owned(), Template { object, tile }))
        };
        let templates = named.into_iter().filter_map(template).collect();
        let reading = Self { cell, bounds, sets, templates, files, parsed };
        reading.grid().validate().map_err(refused)?;
        Ok(reading)
    }

    pub fn grid(&self) -> Grid {
        let depth = (self.cell.y / self.cell.x) as f32;
        Grid {
            cell_size: if depth == 1.0 { CellSize::Square(1.0) } else { CellSize::Oblong(1.0, depth) },
            ..Grid::default()
        }
    }

    pub fn pixels_per_metre(&self) -> f64 {
        self.cell.x
    }
}
