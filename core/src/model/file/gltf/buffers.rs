//! The bytes behind buffer views.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::buffer::View;
use gltf::json::{Index, Root};

use super::meshopt::Compression;
use super::{Import, damaged, item};
use crate::model::file::{in_dependency, portable_path};
use crate::model::{Fault, MAX_FILE_BYTES};

pub(super) enum Uri {
    Embedded(Vec<u8>),
    File(PathBuf),
}

impl Uri {
    pub fn parse(uri: &str) -> Result<Self, Fault> {
        let Some(data) = uri.strip_prefix("data:") else {
            return Ok(Self::File(portable_path(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy())));
        };
        let (_, encoded) = data.split_once(";base64,").ok_or_else(|| damaged("a data URI is not base64"))?;
        let bytes = STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
        bytes.map(Self::Embedded).map_err(|error| damaged(format!("bad base64: {error}")))
    }
}

pub(super) struct Buffers<'a> {
    pub root: &'a Root,
    contents: Vec<Cow<'a, [u8]>>,
    /// By view. Filled on first use, so that animation data is never unpacked.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    bytes_left: Cell<usize>,
}

impl<'a> Buffers<'a> {
    pub fn read(root: &'a Root, mut binary_chunk: Option<&'a [u8]>, import: &mut Import) -> Result<Self, Fault> {
        let unpacked = vec![OnceCell::new(); root.buffer_views.len()];
        let mut buffers = Self { root, contents: Vec::new(), unpacked, bytes_left: Cell::new(MAX_FILE_BYTES) };
        for buffer in &root.buffers {
            let content: Cow<[u8]> = match buffer.uri.as_deref().map(Uri::parse).transpose()? {
                Some(Uri::Embedded(bytes)) => bytes.into(),
                Some(Uri::File(name)) => import.read(&name).map_err(|fault| in_dependency(&name, fault))?.into(),
                // Only one buffer is the GLB's chunk; the others stand in for compressed data.
                None => binary_chunk.take().unwrap_or_default().into(),
            };
            buffers.spend(content.len())?;
            buffers.contents.push(content);
        }
        Ok(buffers)
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8], Fault> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let cell = &self.unpacked[index.value()];
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let Some(compression) = Compression::of(view)? else {
            return self.range(view.buffer.value(), view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        };
        self.spend(compression.unpacked_length())?;
        let bytes =
            compression.unpack(self.range(compression.buffer, compression.byte_offset, compression.byte_length)?)?;
        Ok(cell.get_or_init(|| bytes))
    }

    fn range(&self, buffer: usize, offset: u64, length: u64) -> Result<&[u8], Fault> {
        let bytes = || self.contents.get(buffer)?.get(offset.try_into().ok()?..)?.get(..length.try_into().ok()?);
        bytes().ok_or_else(|| damaged(format!("buffer {buffer} is shorter than a view into it")))
    }

    fn spend(&self, bytes: usize) -> Result<(), Fault> {
        self.bytes_left.set(self.bytes_left.get().checked_sub(bytes).ok_or(Fault::TooManyBytes)?);
        Ok(())
    }
}
