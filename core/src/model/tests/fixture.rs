//! A temporary folder of tiny files to load.

use std::io::Cursor;
use std::path::PathBuf;

use image::{ImageFormat, RgbImage};

use crate::model::{ImageCache, Loaded, ModelError, load};

pub struct Folder {
    directory: tempfile::TempDir,
    pub images: ImageCache,
    pub sources: Vec<PathBuf>,
}

impl Folder {
    pub fn new() -> Self {
        Self { directory: tempfile::tempdir().unwrap(), images: ImageCache::default(), sources: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn load(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<Loaded, ModelError> {
        self.sources.clear();
        load(&self.write(name, content), &self.images, &mut self.sources)
    }
}

pub fn picture(width: u32, format: ImageFormat) -> Vec<u8> {
    let mut encoded = Cursor::new(Vec::new());
    RgbImage::from_fn(width, 2, |x, _| [(x * 37) as u8, 20, 30].into()).write_to(&mut encoded, format).unwrap();
    encoded.into_inner()
}

pub fn png() -> Vec<u8> {
    picture(2, ImageFormat::Png)
}
