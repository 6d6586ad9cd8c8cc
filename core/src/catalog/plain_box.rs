//! The box that a piece without a model gets, fitted to its mount.

use glam::{Vec2, Vec3};

use super::def::standing_box;
use super::{Def, Mount};
use crate::grid::{Axis, Turn};
use crate::model::{Aabb, Color, Model};

const MISSING: Color = Color::rgb(226, 72, 196);
const TINTS: [Color; 6] = [
    Color::rgb(190, 170, 140),
    Color::rgb(150, 170, 190),
    Color::rgb(160, 182, 150),
    Color::rgb(196, 156, 140),
    Color::rgb(174, 160, 190),
    Color::rgb(180, 180, 176),
];

pub(super) fn model(def: &Def) -> Model {
    let tint = TINTS[xxhash_rust::xxh3::xxh3_64(def.id.as_bytes()) as usize % TINTS.len()];
    let color = if def.is_placeholder || def.spec.model.is_some() { MISSING } else { tint };
    let cuboids = boxes(def).into_iter().map(|bounds| Model::cuboid(bounds, color));
    let joined = cuboids.reduce(|mut whole, part| {
        whole.bounds = whole.bounds.union(part.bounds);
        whole.parts.extend(part.parts);
        whole
    });
    joined.unwrap_or_else(|| Model::cuboid(standing_box(Vec3::ONE), color))
}

fn boxes(def: &Def) -> Vec<Aabb> {
    let (cell, storey, thickness) = (def.grid.cell(), def.grid.storey_height, def.wall_thickness());
    let layout = def.layout(Turn::NONE, false);
    let standing = |centre: Vec2, plan: Vec2, height: f32| {
        let (shape, shift) = (standing_box(Vec3::new(plan.x, height, plan.y)), def.grid.to_world(centre, 0.0));
        Aabb::new(shape.min + shift, shape.max + shift)
    };
    let centred = |plan, height| vec![standing(Vec2::ZERO, plan, height)];
    let length = cell.x * def.spec.mount.span() as f32;
    let origin = if def.cell_mount().is_some() { layout.footprint.size.corner() / 2.0 } else { Vec2::ZERO };
    if def.is_junction() {
        let plan = |axis| if axis == Axis::X { Vec2::new(cell.x, thickness) } else { Vec2::new(thickness, cell.y) };
        return layout.walls.iter().map(|wall| standing(wall.middle() - origin, plan(wall.axis), storey)).collect();
    }
    match &def.spec.mount {
        Mount::Cell(_) if def.is_placeholder => centred(cell * 0.7, storey * 0.3),
        Mount::Cell(_) => {
            let height = if def.is_object { storey } else { storey * 0.02 };
            let height = if def.spec.surface > 0.0 { def.spec.surface } else { height };
            if layout.footprint.is_rectangle() {
                return centred(layout.footprint.size.corner() * cell, height);
            }
            layout.footprint.cells.iter().map(|covered| standing(covered.centre() - origin, cell, height)).collect()
        }
        Mount::Edge(_) => centred(Vec2::new(length, thickness), storey),
        Mount::Face(_) => centred(Vec2::new(cell.x * 0.5, thickness * 0.5), storey * 0.4),
        Mount::Corner(_) => centred(Vec2::splat(thickness * 2.0), storey),
        Mount::Top(_) => centred(Vec2::new(length, cell.y * 0.5), storey * 0.1),
        Mount::Ridge(_) => centred(Vec2::new(cell.x, cell.y * 0.3), storey * 0.25),
        Mount::Free(free) => vec![standing_box(free.size.unwrap_or(Vec3::splat(cell.min_element() * 0.5)))],
    }
}
