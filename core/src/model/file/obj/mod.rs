//! Wavefront OBJ.

mod material;

use std::cell::Cell;

use glam::Vec3;

use super::part::checked;
use super::{Import, damaged, without_bom};
use crate::model::color::linear_from_srgb;
use crate::model::{Fault, MAX_TRIANGLES, Material, Model, Part, polygon};
use material::Library;

pub(super) fn read(bytes: &[u8], import: &mut Import) -> Result<Model, Fault> {
    let text = String::from_utf8_lossy(without_bom(bytes));
    let mut library = Library::default();
    let statements = screen(&text, &mut library, import)?;
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let names = Cell::new(library.names());
    let (objects, _) =
        tobj::load_obj_buf(&mut statements.as_bytes(), &options, |_| Ok(names.take())).map_err(damaged)?;
    let parts = objects.into_iter().map(|object| {
        let material = library.material(object.mesh.material_id, import)?;
        part(&object.mesh, material)
    });
    Ok(Model::new(parts.collect::<Result<Vec<_>, _>>()?, Vec::new()))
}

/// Reads the material libraries, enforces the limits and returns the statements for `tobj`, which would take a
/// polyline for a face and misalign the attributes of an object whose faces differ in which ones they have.
fn screen(text: &str, library: &mut Library, import: &mut Import) -> Result<String, Fault> {
    let mut kept = String::from("mtllib all\n");
    let (mut triangles, mut vertices) = (0, 0);
    let mut attributes = None;
    for line in text.lines().map(str::trim) {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let numbers = rest.split_once('#').map_or(rest, |(before_comment, _)| before_comment);
        match keyword {
            "mtllib" => library.read(rest.trim(), import)?,
            "l" | "p" => import.warn_of_points_and_lines(),
            "usemtl" if !rest.is_empty() => kept.extend(["usemtl ", rest.trim(), "\n"]),
            "v" | "vt" | "vn" => {
                vertices += usize::from(keyword == "v");
                kept.extend([keyword, " ", numbers, "\n"]);
            }
            "f" => {
                let mut corners = numbers.split_whitespace().map(corner_attributes);
                let count = corners.clone().count();
                let first = corners.next();
                if count < 3 || corners.any(|corner| Some(corner) != first) {
                    return Err(damaged(format!("the face {line:.60} is incomplete")));
                }
                if attributes.is_some() && attributes != first {
                    kept.push_str("o next\n");
                }
                attributes = first;
                triangles += count - 2;
                kept.extend(["f ", numbers, "\n"]);
            }
            _ => {}
        }
        if triangles > MAX_TRIANGLES || vertices > 3 * MAX_TRIANGLES {
            return Err(Fault::TooManyTriangles);
        }
    }
    if vertices == 0 { Err(damaged("it has no vertices")) } else { Ok(kept) }
}

/// Whether a corner such as `1//2` has a UV, and whether it has a normal.
fn corner_attributes(corner: &str) -> [bool; 2] {
    [1, 2].map(|field| corner.split('/').nth(field).is_some_and(|index| !index.is_empty()))
}

fn part(mesh: &tobj::Mesh, mut material: Material) -> Result<Part, Fault> {
    let positions = mesh.positions.as_chunks().0.to_vec();
    let mut uvs: Vec<[f32; 2]> = mesh.texcoords.as_chunks().0.iter().map(|&[u, v]| [u, 1.0 - v]).collect();
    if uvs.is_empty() || material.texture.is_none() {
        uvs.clear();
        material.texture = None;
    }
    let mut colors: Vec<[f32; 4]> =
        mesh.vertex_color.as_chunks().0.iter().map(|&rgb| linear_with_alpha(rgb, 1.0)).collect();
    if colors.len() != positions.len() {
        colors.clear();
    }
    let normals = mesh.normals.as_chunks().0.to_vec();
    checked(Part { indices: triangle_list(mesh, &positions), positions, normals, uvs, colors, material })
}

fn triangle_list(mesh: &tobj::Mesh, positions: &[[f32; 3]]) -> Vec<u32> {
    // `tobj` lists no arities when every face is a triangle.
    if mesh.face_arities.is_empty() {
        return mesh.indices.clone();
    }
    let mut remaining = mesh.indices.iter().copied();
    let mut indices = Vec::new();
    for &arity in &mesh.face_arities {
        let face: Vec<u32> = remaining.by_ref().take(arity as usize).collect();
        let corners: Vec<Vec3> = face.iter().map(|&index| positions[index as usize].into()).collect();
        indices.extend(polygon::triangulate(&corners).into_iter().flatten().map(|corner| face[corner]));
    }
    indices
}

fn linear_with_alpha(srgb: [f32; 3], alpha: f32) -> [f32; 4] {
    let [r, g, b] = srgb.map(linear_from_srgb);
    [r, g, b, alpha]
}
