//! Unpacks buffer views compressed with meshopt.
//!
//! The `meshopt` crate has safe wrappers for the vertex and triangle codecs only, so the index sequence codec and the
//! filters are written out here.

use glam::Vec3;
use gltf::json::buffer::View;
use serde::Deserialize;

use super::damaged;
use crate::model::Fault;

pub(super) const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Compression {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    filter: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

impl Compression {
    pub fn of(view: &View) -> Result<Option<Self>, Fault> {
        let json = EXTENSIONS.iter().find_map(|&name| view.extensions.as_ref()?.others.get(name));
        json.map(Self::deserialize).transpose().map_err(damaged)
    }

    pub fn unpacked_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    pub fn unpack(&self, packed: &[u8]) -> Result<Vec<u8>, Fault> {
        let (count, stride) = (self.count, self.byte_stride);
        let narrow =
            |indices: Vec<u32>| indices.iter().flat_map(|i| i.to_le_bytes().into_iter().take(stride)).collect();
        // The C decoders abort on a stride or count that the format forbids.
        let bytes = match (self.mode, stride) {
            (Mode::Attributes, _) => vertices(packed, count, stride),
            (Mode::Triangles, 2 | 4) if count.is_multiple_of(3) => {
                meshopt::decode_index_buffer::<u32>(packed, count).ok().map(narrow)
            }
            (Mode::Indices, 2 | 4) => index_sequence(packed, count).map(narrow),
            _ => None,
        };
        let mut bytes = bytes.ok_or_else(|| damaged("its meshopt data does not unpack"))?;
        match (self.filter.as_deref().unwrap_or("NONE"), stride) {
            ("NONE", _) => {}
            ("OCTAHEDRAL", 4 | 8) => bytes.chunks_exact_mut(stride).for_each(unfold_octahedral),
            ("EXPONENTIAL", _) => bytes.as_chunks_mut().0.iter_mut().for_each(expand_exponential),
            (filter, _) => return Err(Fault::Unsupported(format!("the meshopt filter {filter} on a mesh"))),
        }
        Ok(bytes)
    }
}

/// The wrapper takes its stride from a type, so each stride needs its own call.
fn vertices(packed: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    macro_rules! decode_words {
        ($($words:literal)*) => {
            match (stride / 4, stride % 4) {
                $(($words, 0) => meshopt::decode_vertex_buffer::<[u32; $words]>(packed, count).ok()?.into_flattened(),)*
                _ => return None,
            }
        };
    }
    let words = decode_words!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);
    Some(words.into_iter().flat_map(u32::to_ne_bytes).collect())
}

/// Each index is a varint: its low bit picks one of two baselines, and the rest is a zigzag step from it.
fn index_sequence(packed: &[u8], count: usize) -> Option<Vec<u32>> {
    let [0xd0 | 0xd1, body @ .., _, _, _, _] = packed else { return None };
    let mut varints = body.split_inclusive(|byte| byte & 0x80 == 0);
    let mut baselines = [0_u32; 2];
    let mut next_index = || {
        let code = varints.next()?.iter().rev().fold(0_u32, |code, byte| code << 7 | u32::from(byte & 0x7f));
        let (baseline, zigzag) = (&mut baselines[code as usize & 1], code >> 1);
        *baseline = baseline.wrapping_add((zigzag >> 1) ^ (zigzag & 1).wrapping_neg());
        Some(*baseline)
    };
    (0..count).map(|_| next_index()).collect()
}

/// Four signed components, of which the third holds the value that stands for 1 and the fourth is left alone.
fn unfold_octahedral(element: &mut [u8]) {
    let width = element.len() / 4;
    let [x, y, one] = [0, 1, 2].map(|i| match width {
        1 => f32::from(element[i] as i8),
        _ => f32::from(i16::from_le_bytes([element[2 * i], element[2 * i + 1]])),
    });
    let z = one - x.abs() - y.abs();
    let fold = z.min(0.0);
    let normal = Vec3::new(x + fold * x.signum(), y + fold * y.signum(), z).normalize_or_zero();
    let full_scale = if width == 1 { f32::from(i8::MAX) } else { f32::from(i16::MAX) };
    for (bytes, value) in element.chunks_exact_mut(width).zip(normal.to_array()) {
        bytes.copy_from_slice(&((value * full_scale).round() as i16).to_le_bytes()[..width]);
    }
}

/// A signed 8-bit exponent above a signed 24-bit mantissa.
fn expand_exponential(word: &mut [u8; 4]) {
    let bits = i32::from_le_bytes(*word);
    *word = ((bits << 8 >> 8) as f32 * 2.0_f32.powi(bits >> 24)).to_le_bytes();
}
