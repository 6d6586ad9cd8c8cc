//! Turns one mesh primitive into a part.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root};

use super::material::Look;
use super::{Buffers, Import, Materials, accessor, known};
use crate::model::file::part::checked;
use crate::model::{Fault, Part};

pub(super) struct Counts {
    pub triangles: usize,
    pub vertices: usize,
}

/// What reading the primitive would produce, from the JSON alone.
pub(super) fn counts(root: &Root, primitive: &Primitive) -> Result<Counts, Fault> {
    let vertices = attribute(primitive, Semantic::Positions).map_or(Ok(0), |index| accessor::count(root, index))?;
    let corners = primitive.indices.map_or(Ok(vertices), |index| accessor::count(root, index))?;
    let triangles = match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    };
    Ok(Counts { triangles, vertices })
}

pub(super) fn read(
    primitive: &Primitive,
    buffers: &Buffers,
    materials: &mut Materials,
    import: &mut Import,
) -> Result<Option<Part>, Fault> {
    let mode = known(primitive.mode, "primitive mode")?;
    if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
        import.warn_of_points_and_lines();
        return Ok(None);
    }
    let positions = values(primitive, Semantic::Positions, buffers)?;
    if positions.is_empty() {
        return Ok(None);
    }
    let corners = match primitive.indices {
        Some(index) => accessor::indices(buffers, index)?,
        None => (0..positions.len() as u32).collect(),
    };
    let look = primitive.material.map(|index| materials.look(index, buffers, import)).transpose()?;
    let Look { mut material, uv_set, texture_from_uv } = look.unwrap_or_default();
    let mut uvs = Vec::new();
    if material.texture.is_some() {
        uvs = values(primitive, Semantic::TexCoords(uv_set), buffers)?;
        uvs.iter_mut().for_each(|uv| *uv = texture_from_uv.transform_point2((*uv).into()).into());
        if uvs.is_empty() {
            import.warn(format!("a textured mesh lacks UV set {uv_set}; export it with its UVs"));
            material.texture = None;
        }
    }
    let normals = values(primitive, Semantic::Normals, buffers)?;
    let colors = values(primitive, Semantic::Colors(0), buffers)?;
    checked(Part { positions, normals, uvs, colors, indices: triangle_list(mode, corners), material }).map(Some)
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

/// Empty if the primitive lacks the attribute.
fn values<const N: usize>(
    primitive: &Primitive,
    semantic: Semantic,
    buffers: &Buffers,
) -> Result<Vec<[f32; N]>, Fault> {
    attribute(primitive, semantic).map_or(Ok(Vec::new()), |index| accessor::floats(buffers, index))
}

fn triangle_list(mode: Mode, mut corners: Vec<u32>) -> Vec<u32> {
    let starts = 0..corners.len().saturating_sub(2);
    match mode {
        // Every second triangle of a strip is listed backward.
        Mode::TriangleStrip => starts.flat_map(|i| [i, i + 1 + i % 2, i + 2 - i % 2]).map(|i| corners[i]).collect(),
        Mode::TriangleFan => starts.flat_map(|i| [0, i + 1, i + 2]).map(|i| corners[i]).collect(),
        _ => {
            corners.truncate(corners.len() / 3 * 3);
            corners
        }
    }
}
