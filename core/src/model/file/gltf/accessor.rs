//! Reads typed arrays: interleaved, quantised or sparse.

use gltf::json::accessor::ComponentType;
use gltf::json::{Accessor, Index, Root};

use super::{Buffers, damaged, item, known};
use crate::model::{Fault, MAX_TRIANGLES};

pub(super) fn count(root: &Root, index: Index<Accessor>) -> Result<usize, Fault> {
    let count = item(&root.accessors, index, "accessor")?.count.0;
    if count > 3 * MAX_TRIANGLES as u64 { Err(Fault::TooManyTriangles) } else { Ok(count as usize) }
}

/// A component that the accessor lacks, such as the alpha of an RGB colour, is 1.
pub(super) fn floats<const N: usize>(buffers: &Buffers, index: Index<Accessor>) -> Result<Vec<[f32; N]>, Fault> {
    let accessor = item(&buffers.root.accessors, index, "accessor")?;
    let component = known(accessor.component_type, "component type")?.0;
    let width = known(accessor.type_, "accessor type")?.multiplicity();
    if width != N && (width, N) != (3, 4) {
        return Err(damaged(format!("accessor {index} has {width} components where {N} are needed")));
    }
    elements(buffers, index, component.size() * width, |bytes| {
        let mut element = [1.0; N];
        for (number, bytes) in element.iter_mut().zip(bytes.chunks_exact(component.size())) {
            *number = float(bytes, component, accessor.normalized);
        }
        element
    })
}

pub(super) fn indices(buffers: &Buffers, index: Index<Accessor>) -> Result<Vec<u32>, Fault> {
    let component = known(item(&buffers.root.accessors, index, "accessor")?.component_type, "component type")?.0;
    elements(buffers, index, component.size(), unsigned)
}

fn elements<T: Clone>(
    buffers: &Buffers,
    index: Index<Accessor>,
    size: usize,
    decode: impl Fn(&[u8]) -> T,
) -> Result<Vec<T>, Fault> {
    let accessor = item(&buffers.root.accessors, index, "accessor")?;
    let count = count(buffers.root, index)?;
    let mut values: Vec<T> = match accessor.buffer_view {
        Some(view) => {
            let stride =
                item(&buffers.root.buffer_views, view, "buffer view")?.byte_stride.map_or(0, |stride| stride.0);
            let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
            strided(buffers.view(view)?, offset, stride.max(size), size, count)?.map(&decode).collect()
        }
        None => vec![decode(&vec![0; size]); count],
    };
    if let Some(sparse) = &accessor.sparse {
        let (places, changes, count) = (&sparse.indices, &sparse.values, sparse.count.0 as usize);
        let place_size = known(places.component_type, "component type")?.0.size();
        let places = strided(buffers.view(places.buffer_view)?, places.byte_offset.0, place_size, place_size, count)?;
        let changes = strided(buffers.view(changes.buffer_view)?, changes.byte_offset.0, size, size, count)?;
        for (place, change) in places.zip(changes) {
            let value = values.get_mut(unsigned(place) as usize);
            *value.ok_or_else(|| damaged(format!("accessor {index} has a sparse index out of range")))? =
                decode(change);
        }
    }
    Ok(values)
}

fn strided(
    view: &[u8],
    offset: u64,
    stride: usize,
    size: usize,
    count: usize,
) -> Result<impl Iterator<Item = &[u8]>, Fault> {
    let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
    let bytes = usize::try_from(offset).ok().and_then(|offset| view.get(offset..)?.get(..length));
    let bytes = bytes.ok_or_else(|| damaged("an accessor runs past the end of its buffer view"))?;
    Ok(bytes.chunks(stride).map(move |element| &element[..size]))
}

fn unsigned(little_endian: &[u8]) -> u32 {
    little_endian.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn float(bytes: &[u8], component: ComponentType, normalized: bool) -> f32 {
    let bits = unsigned(bytes);
    let (value, full_scale) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
        ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (value / full_scale).max(-1.0) } else { value }
}
