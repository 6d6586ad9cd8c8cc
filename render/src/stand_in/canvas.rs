//! A depth-tested picture from straight above, with several samples across each column.

use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles, Vec4};

use super::columns::{Column, Field, cells};
use super::span::Span;
use crate::color::srgb_from_linear;
use crate::light::irradiance;
use crate::resources::{Image, MeshSource, Preview, Surface, Vertex};

const SAMPLES_ACROSS: i32 = 4;
/// In columns. Rounding errors are not worth a column of their own.
const SLACK: f32 = 0.02;

#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    color: [u8; 4],
}

pub(super) struct Canvas {
    pub first_column: IVec2,
    pub columns: Field,
    /// Row by row.
    samples: Vec<Sample>,
    is_speck: bool,
}

impl Canvas {
    pub fn new(Span { first, end }: Span, column_width: f32) -> Self {
        let empty = Sample { height: f32::NEG_INFINITY, color: [0; 4] };
        let samples = vec![empty; ((end - first) * SAMPLES_ACROSS).element_product() as usize];
        Self { first_column: first, columns: Field::new(end - first, column_width), samples, is_speck: false }
    }

    pub fn of_mesh(mesh: &MeshSource, transform: &Affine3A, column_width: f32) -> Self {
        let bounds = mesh.bounds.transformed(transform);
        let mut canvas = Self::new(Span::covering(&bounds, column_width, SLACK, 1), column_width);
        let corner = canvas.first_column.as_vec2() * column_width;
        let normal_matrix = transform.matrix3.inverse().transpose();
        let mut side_color = Vec4::ZERO;
        for (group, texture) in mesh.groups() {
            for mut triangle in mesh.geometry.triangles(mesh.geometry.indices_of(group)) {
                for vertex in &mut triangle {
                    vertex.position = transform.transform_point3(vertex.position) - Vec3::new(corner.x, 0.0, corner.y);
                    vertex.normal = Vertex::pack_normal(normal_matrix * vertex.unit_normal());
                }
                let [a, b, c] = triangle.map(|vertex| vertex.position);
                let area = (b - a).cross(c - a);
                // Level faces count a little, so that a mesh with no sides still has a side colour.
                let weight = area.xz().length() + 0.01 * area.y.abs();
                side_color += Vertex::blend(&triangle, Vec3::splat(1.0 / 3.0)).albedo(texture).with_w(1.0) * weight;
                canvas.fill(&triangle, &group.surface, texture);
                if area.xz().length() > 4.0 * area.y.abs() {
                    canvas.trace_wall(&triangle);
                }
            }
        }
        let side_color = side_color / side_color.w.max(f32::MIN_POSITIVE);
        for column in canvas.columns.columns.iter_mut().filter(|column| column.is_filled()) {
            column.bottom = bounds.min.y.min(column.top);
            column.side_color = side_color * (column.top - column.bottom + 0.01);
            column.count = 1.0;
        }
        canvas.lower_outskirts(bounds.size().xz().max_element() / column_width);
        canvas
    }

    /// A tree touches far more columns than it fills. Those that it covers least keep only their picture, until it
    /// has its own bulk; but as many stay as it is long, so that a slanting wall has no gaps.
    fn lower_outskirts(&mut self, length: f32) {
        let covered = |at: IVec2| {
            let samples = cells(at * SAMPLES_ACROSS, (at + 1) * SAMPLES_ACROSS);
            samples.filter(|&sample| self.samples[self.index(sample)].height.is_finite()).count()
        };
        let filled =
            cells(IVec2::ZERO, self.columns.size).enumerate().filter(|&(_, at)| self.columns.get(at).is_filled());
        let mut columns: Vec<_> = filled.map(|(index, at)| (covered(at), index)).collect();
        columns.sort_by_key(|&(covered, _)| std::cmp::Reverse(covered));
        let footprint = columns.iter().map(|(covered, _)| covered).sum::<usize>() as f32 / SAMPLES_ACROSS.pow(2) as f32;
        for (_, index) in columns.into_iter().skip(footprint.max(length).round().max(1.0) as usize) {
            let column = &mut self.columns.columns[index];
            (column.top, column.side_color) = (column.bottom, column.side_color * 0.01);
        }
    }

    /// Takes away its height, and lets it lie on any column that is there already.
    pub fn into_speck(mut self) -> Self {
        self.columns
            .columns
            .iter_mut()
            .filter(|column| column.is_filled())
            .for_each(|column| column.top = column.bottom);
        Self { is_speck: true, ..self }
    }

    /// Draws `sprite` moved by whole columns, and up by `lift`.
    pub fn overlay(&mut self, sprite: &Self, shift: IVec2, lift: f32) {
        let offset = sprite.first_column + shift - self.first_column;
        let from = (-offset).max(IVec2::ZERO);
        let to = sprite.columns.size.min(self.columns.size - offset);
        if to.cmple(from).any() {
            return;
        }
        for z in from.y..to.y {
            for x in from.x..to.x {
                let at = IVec2::new(x, z);
                let column = sprite.columns.get(at);
                let lifted = Column { top: column.top + lift, bottom: column.bottom + lift, ..column };
                if !(sprite.is_speck && self.columns.get(at + offset).is_filled()) {
                    self.columns.merge(at + offset, &lifted);
                }
            }
        }
        let length = ((to.x - from.x) * SAMPLES_ACROSS) as usize;
        for z in from.y * SAMPLES_ACROSS..to.y * SAMPLES_ACROSS {
            let start = IVec2::new(from.x * SAMPLES_ACROSS, z);
            let (source, destination) = (sprite.index(start), self.index(start + offset * SAMPLES_ACROSS));
            for (below, above) in self.samples[destination..][..length].iter_mut().zip(&sprite.samples[source..]) {
                if above.height + lift > below.height {
                    *below = Sample { height: above.height + lift, color: above.color };
                }
            }
        }
    }

    /// Takes the columns of `span` out, with a copy of their part of the picture.
    pub fn split_off(&mut self, span: Span) -> Self {
        let mut part = Self::new(span, self.columns.width);
        part.overlay(self, IVec2::ZERO, 0.0);
        cells(span.first, span.end).for_each(|at| self.columns.clear(at - self.first_column));
        part
    }

    pub fn picture(&self) -> Image {
        let size = (self.columns.size * SAMPLES_ACROSS).as_uvec2().to_array();
        Image { size, texels: self.samples.iter().map(|sample| sample.color).collect() }
    }

    fn index(&self, sample: IVec2) -> usize {
        (sample.y * self.columns.size.x * SAMPLES_ACROSS + sample.x) as usize
    }

    fn fill(&mut self, triangle: &[Vertex; 3], surface: &Surface, texture: Option<&Preview>) {
        let samples_per_metre = SAMPLES_ACROSS as f32 / self.columns.width;
        let [a, b, c] = triangle.map(|vertex| vertex.position.xz() * samples_per_metre - 0.5);
        let area = (b - a).perp_dot(c - a);
        if area.abs() < 1e-9 {
            return;
        }
        let least_alpha = if surface.masked { Surface::MASK_CUTOFF } else { f32::from(surface.blended) * 0.25 };
        let from = a.min(b).min(c).ceil().as_ivec2().max(IVec2::ZERO);
        let to = a.max(b).max(c).floor().as_ivec2().min(self.columns.size * SAMPLES_ACROSS - 1);
        for at in (from.y..=to.y).flat_map(|z| (from.x..=to.x).map(move |x| IVec2::new(x, z))) {
            let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner - at.as_vec2());
            let weights = Vec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b)) / area;
            if weights.min_element() < -1e-4 {
                continue;
            }
            let (vertex, index) = (Vertex::blend(triangle, weights), self.index(at));
            let albedo = vertex.albedo(texture);
            if vertex.position.y <= self.samples[index].height || albedo.w < least_alpha {
                continue;
            }
            // The picture is lit as level ground when drawn, so it holds only the difference that the slope makes.
            let normal = vertex.unit_normal() * vertex.unit_normal().y.signum();
            let light = if vertex.unlit == 0 { irradiance(normal) / irradiance(Vec3::Y) } else { Vec3::ONE };
            let color = srgb_from_linear((albedo.truncate() * light).extend(1.0));
            self.samples[index] = Sample { height: vertex.position.y, color };
            self.columns.raise(at / SAMPLES_ACROSS, vertex.position.y);
        }
    }

    /// A thin wall can fall between the samples, so its edges raise the columns that they cross.
    fn trace_wall(&mut self, triangle: &[Vertex; 3]) {
        let width = self.columns.width;
        // Just inside the surface, or a face on a column's border would raise the neighbour.
        let inward = triangle[0].unit_normal().xz() * -0.02 * width;
        for (start, end) in [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (triangle[a].position, triangle[b].position)) {
            let steps = (start.xz().distance(end.xz()) / width * 2.0) as u32;
            for point in (0..steps).map(|step| start.lerp(end, (step as f32 + 0.5) / steps as f32)) {
                let column = ((point.xz() + inward) / width).floor().as_ivec2();
                self.columns.raise(column.clamp(IVec2::ZERO, self.columns.size - 1), point.y);
            }
        }
    }
}
