//! Turns geometry as a file gives it into a part that is safe to draw.

use glam::Vec3;

use super::damaged;
use crate::model::{Fault, Part, polygon};

/// Checks the part's lengths, indices and numbers, and shades it flat if it has no usable normals.
pub(super) fn checked(mut part: Part) -> Result<Part, Fault> {
    let count = part.positions.len();
    if [part.normals.len(), part.uvs.len(), part.colors.len()].iter().any(|&length| length != 0 && length != count) {
        return Err(damaged("a mesh's attributes differ in length"));
    }
    if let Some(index) = part.indices.iter().find(|&&index| index as usize >= count) {
        return Err(damaged(format!("a face uses vertex {index} of {count}")));
    }
    if !part.positions.as_flattened().iter().all(|number| number.is_finite()) {
        return Err(damaged("a vertex position is not a finite number"));
    }
    // Exporters leave NaN in the UVs of faces that were never unwrapped, and the shape is still good.
    let numbers = part.uvs.as_flattened_mut().iter_mut().chain(part.colors.as_flattened_mut());
    numbers.chain(&mut part.material.color).filter(|number| !number.is_finite()).for_each(|number| *number = 0.0);
    if part.normals.is_empty() {
        return Ok(shaded_flat(part));
    }
    mend_normals(&mut part);
    Ok(part)
}

fn face_normal(corners: [Vec3; 3]) -> Vec3 {
    polygon::area_normal(&corners).normalize_or(Vec3::Y)
}

/// Makes each normal unit length; one with no direction takes that of a face it is on.
fn mend_normals(part: &mut Part) {
    for triangle in part.indices.as_chunks::<3>().0 {
        for &index in triangle {
            let normal = &mut part.normals[index as usize];
            let of_face = || face_normal(triangle.map(|corner| part.positions[corner as usize].into()));
            *normal = Vec3::from(*normal).try_normalize().unwrap_or_else(of_face).into();
        }
    }
}

fn shaded_flat(part: Part) -> Part {
    fn per_corner<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
        indices.iter().filter_map(|&index| values.get(index as usize).copied()).collect()
    }
    Part {
        positions: per_corner(&part.positions, &part.indices),
        normals: part.triangle_corners().flat_map(|corners| [face_normal(corners).to_array(); 3]).collect(),
        uvs: per_corner(&part.uvs, &part.indices),
        colors: per_corner(&part.colors, &part.indices),
        indices: (0..part.indices.len() as u32).collect(),
        material: part.material,
    }
}
