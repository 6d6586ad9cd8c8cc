//! The surfaces of an ArrayMesh, in each of the layouts that Godot 4 has written.

use glam::{Vec2, Vec3};

use super::material::dress;
use super::value::Dictionary;
use super::{Located, Value};
use crate::model::file::{Import, damaged};
use crate::model::{Fault, MAX_TRIANGLES, Part};

/// As in Godot.
const MAX_SURFACES: usize = 256;
const TRIANGLES: u8 = 3;
const TRIANGLE_STRIP: u8 = 4;

/// The bits of a surface's `format`.
#[derive(Clone, Copy)]
enum Flag {
    Normal = 1,
    Color = 3,
    Uv = 4,
    Flat = 25,
    Compressed = 29,
    /// Since 4.2, all positions come before all normals.
    Split = 35,
}

struct Surface<'a> {
    entries: Dictionary<'a>,
    format: u64,
    count: usize,
}

pub(super) fn read(mesh: &Located, import: &mut Import) -> Result<Vec<Part>, Fault> {
    let Some(surfaces) = mesh.section().get("_surfaces") else { return Ok(Vec::new()) };
    let (mut parts, mut triangles) = (Vec::new(), 0);
    for surface in surfaces.elements().ok_or_else(|| damaged("_surfaces is not an array"))?.take(MAX_SURFACES) {
        let surface = Surface::new(surface).ok_or_else(|| damaged("a surface lacks its format or vertex count"))?;
        let primitive = surface.entries.get("primitive").and_then(Value::whole).unwrap_or(TRIANGLES);
        if surface.count > 3 * MAX_TRIANGLES {
            return Err(Fault::TooManyTriangles);
        } else if !matches!(primitive, TRIANGLES | TRIANGLE_STRIP) || surface.has(Flag::Flat) {
            import.warn_of_points_and_lines();
        } else if surface.count > 0 {
            let part = surface.part(primitive).ok_or_else(|| damaged("a surface's data does not fit its format"))?;
            triangles += part.indices.len() / 3;
            if triangles > MAX_TRIANGLES {
                return Err(Fault::TooManyTriangles);
            }
            parts.push(dress(part, &mesh.file, surface.entries.get("material"), import)?);
        }
    }
    Ok(parts)
}

impl<'a> Surface<'a> {
    fn new(value: Value<'a>) -> Option<Self> {
        let entries = value.dictionary()?;
        Some(Self { format: entries.get("format")?.whole()?, count: entries.get("vertex_count")?.whole()?, entries })
    }

    fn has(&self, flag: Flag) -> bool {
        self.format >> flag as u8 & 1 == 1
    }

    /// Each vertex's share of the bytes, if that has at least this size.
    fn records<'b>(&self, bytes: &'b [u8], least: usize) -> Option<std::slice::ChunksExact<'b, u8>> {
        let stride = bytes.len() / self.count;
        (stride >= least && bytes.len().is_multiple_of(self.count)).then(|| bytes.chunks_exact(stride))
    }

    fn part(&self, primitive: u8) -> Option<Part> {
        let mut part = Part::default();
        self.read_vertices(&mut part)?;
        self.read_attributes(&mut part)?;
        let order = self.order()?;
        // Godot's front faces are clockwise.
        part.indices = if primitive == TRIANGLES {
            order.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]).collect()
        } else {
            let corners = order.windows(3).enumerate();
            corners.flat_map(|(at, it)| [it[0], it[2 - at % 2], it[1 + at % 2]]).collect()
        };
        Some(part)
    }

    fn order(&self) -> Option<Vec<u32>> {
        let Some(data) = self.entries.get("index_data") else { return Some((0..self.count as u32).collect()) };
        let bytes = data.bytes()?;
        Some(if self.count <= 1 << 16 {
            bytes.as_chunks().0.iter().map(|&index| u16::from_le_bytes(index).into()).collect()
        } else {
            bytes.as_chunks().0.iter().map(|&index| u32::from_le_bytes(index)).collect()
        })
    }

    fn read_vertices(&self, part: &mut Part) -> Option<()> {
        let bytes = self.entries.get("vertex_data")?.bytes()?;
        if !self.has(Flag::Split) {
            // The old layout's normals changed their encoding without a flag, so its faces are shaded flat.
            part.positions = self.records(&bytes, 12)?.map(floats).collect();
            return Some(());
        }
        let size = if self.has(Flag::Compressed) { 8 } else { 12 };
        let (positions, rest) = bytes.split_at_checked(self.count * size)?;
        let positions = self.records(positions, size)?;
        if self.has(Flag::Normal) {
            part.normals = self.records(rest, 4)?.map(|record| octahedral(fractions(record))).collect();
        }
        if !self.has(Flag::Compressed) {
            part.positions = positions.map(floats).collect();
            return Some(());
        }
        let bounds = self.entries.get("aabb")?.numbers::<6>("AABB")?;
        let (low, extent) = (Vec3::from_slice(&bounds), Vec3::from_slice(&bounds[3..]));
        part.positions = positions.clone().map(|it| (low + extent * Vec3::from(fractions(it))).into()).collect();
        // What is stored is the axis of a rotation whose angle is the position's fourth number.
        for (normal, position) in part.normals.iter_mut().zip(positions) {
            let angle = (fractions::<4>(position)[3] * 2.0 - 1.0).abs() * std::f32::consts::PI;
            let ([x, y, z], (sin, cos)) = (*normal, angle.sin_cos());
            let t = 1.0 - cos;
            *normal = [x * z * t - y * sin, y * z * t + x * sin, z * z * t + cos];
        }
        Some(())
    }

    fn read_attributes(&self, part: &mut Part) -> Option<()> {
        let color_size = if self.has(Flag::Color) { 4 } else { 0 };
        let uv_size = usize::from(self.has(Flag::Uv)) * if self.has(Flag::Compressed) { 4 } else { 8 };
        if color_size + uv_size == 0 {
            return Some(());
        }
        let bytes = self.entries.get("attribute_data")?.bytes()?;
        let scale = self.entries.get("uv_scale").and_then(|scale| scale.numbers::<4>("Vector4"));
        let scale = scale.filter(|scale| *scale != [0.0; 4]).map(|[u, v, ..]| Vec2::new(u, v));
        for record in self.records(&bytes, color_size + uv_size)? {
            let (color, uv) = record.split_at(color_size);
            part.colors.extend(color.first_chunk::<4>().map(|rgba| rgba.map(|channel| f32::from(channel) / 255.0)));
            match (uv_size, scale) {
                (8, _) => part.uvs.push(floats(uv)),
                (4, Some(scale)) => part.uvs.push(((Vec2::from(fractions(uv)) - 0.5) * scale).into()),
                (4, None) => part.uvs.push(fractions(uv)),
                _ => {}
            }
        }
        Some(())
    }
}

fn floats<const N: usize>(record: &[u8]) -> [f32; N] {
    std::array::from_fn(|index| f32::from_le_bytes(record.as_chunks().0[index]))
}

/// 16-bit numbers, as 0 to 1.
fn fractions<const N: usize>(record: &[u8]) -> [f32; N] {
    std::array::from_fn(|index| f32::from(u16::from_le_bytes(record.as_chunks().0[index])) / f32::from(u16::MAX))
}

fn octahedral(stored: [f32; 2]) -> [f32; 3] {
    let plan = Vec2::from(stored) * 2.0 - 1.0;
    let z = 1.0 - plan.abs().element_sum();
    (plan + plan.signum() * z.min(0.0)).extend(z).normalize_or(Vec3::Y).into()
}
