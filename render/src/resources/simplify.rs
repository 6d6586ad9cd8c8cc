//! Coarser versions of a mesh, by meshoptimizer's edge collapse.
//!
//! In a flat-shaded model every edge is a seam, which an ordinary simplifier will not touch. The permissive mode
//! collapses across seams and is charged for the colours and normals that it changes. Triangles that end up with
//! corners from unrelated faces or texture islands are then repaired.

use glam::Vec3;
use meshopt::{SimplifyOptions, VertexDataAdapter};
use rustc_hash::FxHashMap;

use super::{Geometry, MeshSource, Vertex};

/// The error allowed to each level, as a share of the mesh's size.
pub(super) const RELATIVE_ERRORS: [f32; 7] = [0.005, 0.01, 0.02, 0.04, 0.08, 0.14, 0.25];
/// A box or less is left alone: it would gain little and stop meeting its neighbours.
const FEWEST_INDICES: usize = 12 * 3;
/// Normal, albedo, then texture coordinates.
const ATTRIBUTE_WEIGHTS: [f32; 8] = [0.08, 0.08, 0.08, 0.8, 0.8, 0.8, 0.1, 0.1];

pub(super) struct Level<G> {
    pub error: f32,
    pub geometry: G,
}

pub(super) fn levels(mesh: &MeshSource) -> Vec<Level<Geometry>> {
    let (source, size) = (&mesh.geometry, mesh.bounds.size().max_element());
    let Ok(positions) = VertexDataAdapter::new(bytemuck::cast_slice(&source.vertices), size_of::<Vertex>(), 0) else {
        return Vec::new();
    };
    let attributes = attributes(mesh);
    let islands = texture_islands(source);
    let unlocked = vec![false; source.vertices.len()];
    let mut groups: Vec<Vec<u32>> = source.groups.iter().map(|group| source.indices_of(group).to_vec()).collect();
    let original_areas: Vec<f32> = groups.iter().map(|indices| area(source, indices)).collect();
    let mut kept_count = source.indices.len();
    let mut levels = Vec::new();

    for error in RELATIVE_ERRORS.map(|share| share * size) {
        for (indices, original_area) in groups.iter_mut().zip(&original_areas) {
            if indices.len() <= FEWEST_INDICES {
                continue;
            }
            let coarser = meshopt::simplify_with_attributes_and_locks(
                indices,
                &positions,
                attributes.as_flattened(),
                &ATTRIBUTE_WEIGHTS,
                size_of_val(&ATTRIBUTE_WEIGHTS),
                &unlocked,
                FEWEST_INDICES,
                error,
                SimplifyOptions::Permissive | SimplifyOptions::ErrorAbsolute,
                None,
            );
            // Thin parts collapse to nothing within a small error, and a field of them would then have holes.
            if area(source, &coarser) >= 0.6 * original_area {
                *indices = coarser;
            }
        }
        let count = groups.iter().map(Vec::len).sum::<usize>();
        if count * 5 <= kept_count * 4 {
            kept_count = count;
            levels.push(Level { error, geometry: rebuild(source, &groups, &islands) });
        }
    }
    levels
}

fn attributes(mesh: &MeshSource) -> Vec<[f32; 8]> {
    let source = &mesh.geometry;
    let mut attributes = vec![[0.0; 8]; source.vertices.len()];
    for (group, texture) in mesh.groups() {
        for &index in source.indices_of(group) {
            let vertex = &source.vertices[index as usize];
            let (normal, albedo) = (vertex.unit_normal(), vertex.albedo(texture));
            let uv = if texture.is_some() && vertex.uv.is_finite() { vertex.uv } else { glam::Vec2::ZERO };
            attributes[index as usize] = [normal.x, normal.y, normal.z, albedo.x, albedo.y, albedo.z, uv.x, uv.y];
        }
    }
    attributes
}

/// For each vertex, a number shared by all those that its texture coordinates continue into.
fn texture_islands(source: &Geometry) -> Vec<u32> {
    fn root(parents: &mut [u32], mut index: u32) -> u32 {
        while parents[index as usize] != index {
            parents[index as usize] = parents[parents[index as usize] as usize];
            index = parents[index as usize];
        }
        index
    }
    let mut first_alike = FxHashMap::default();
    let key = |vertex: &Vertex| (vertex.position.to_array().map(f32::to_bits), vertex.uv.to_array().map(f32::to_bits));
    let mut parents: Vec<u32> =
        (0..).zip(&source.vertices).map(|(index, vertex)| *first_alike.entry(key(vertex)).or_insert(index)).collect();
    for &[first, second, third] in source.indices.as_chunks().0 {
        for other in [second, third] {
            let joined = root(&mut parents, other);
            parents[joined as usize] = root(&mut parents, first);
        }
    }
    (0..parents.len() as u32).map(|index| root(&mut parents, index)).collect()
}

fn rebuild(source: &Geometry, groups: &[Vec<u32>], islands: &[u32]) -> Geometry {
    let mut geometry = Geometry::default();
    let mut index_of = FxHashMap::<[u32; 8], u32>::default();
    for (group, indices) in source.groups.iter().zip(groups) {
        for &triangle in meshopt::optimize_vertex_cache(indices, source.vertices.len()).as_chunks::<3>().0 {
            let mut corners = triangle.map(|index| source.vertices[index as usize]);
            let island = triangle.map(|index| islands[index as usize]);
            let majority = usize::from(island[1] == island[2]);
            let (majority_uv, facing) = (corners[majority].uv, area_vector(&corners).normalize_or_zero());
            // A bevel's normal stretched over a large face shows as a blotch. Those of a curve balance out.
            let normals = corners.map(|corner| corner.unit_normal());
            let is_curved = normals.iter().sum::<Vec3>().normalize_or_zero().dot(facing) > 0.985
                && normals.iter().all(|normal| normal.dot(facing) > 0.8);
            for (corner, own_island) in corners.iter_mut().zip(island) {
                if own_island != island[majority] {
                    corner.uv = majority_uv;
                }
                if !is_curved {
                    corner.normal = Vertex::pack_normal(facing);
                }
                geometry.indices.push(*index_of.entry(bytemuck::cast(*corner)).or_insert_with(|| {
                    geometry.vertices.push(*corner);
                    geometry.vertices.len() as u32 - 1
                }));
            }
        }
        geometry.close_group(group.surface);
    }
    geometry
}

fn area_vector([a, b, c]: &[Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position) * 0.5
}

fn area(source: &Geometry, indices: &[u32]) -> f32 {
    source.triangles(indices).map(|corners| area_vector(&corners).length()).sum()
}
