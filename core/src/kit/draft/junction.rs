//! Walls that turn a corner inside a cell: square, bevelled, curved or diagonal.

use glam::{Vec2, Vec3Swizzles};

use super::measure::{Specimen, spread};
use super::module::Module;
use crate::grid::Side;

/// The sides of its footprint on which a hollow piece is a wall, clockwise.
pub fn lined_sides(specimen: &Specimen, module: &Module) -> Option<Vec<Side>> {
    let size = specimen.size().xz();
    if !(module.fills(size.x) && module.fills(size.y)) || specimen.coverage() > 0.7 {
        return None;
    }
    let next = |side: Side| Side::ALL[(side as usize + 1) % 4];
    let is_lined = |side: Side| {
        let rays = spread(6).flat_map(|along| [0.3, 0.6, 0.9].map(|up| specimen.depth_from(side, along, up)));
        let rays: Vec<bool> = rays.map(|depth| depth.is_some_and(|depth| depth < module.cell * 0.25)).collect();
        rays.chunks(3).all(|column| column.contains(&true))
    };
    let lined = Side::ALL.map(is_lined);
    let count = lined.iter().filter(|&&is_lined| is_lined).count();
    if count >= 2 {
        let starts_run = |&side: &Side| lined[side as usize] && !lined[(side as usize + 3) % 4];
        let first = Side::ALL.into_iter().find(starts_run).unwrap_or(Side::North);
        let around = std::iter::successors(Some(first), |&side| Some(next(side))).take(4);
        return Some(around.filter(|&side| lined[side as usize]).collect());
    }
    // Otherwise it runs between opposite corners, and stands for the two sides that it leans toward.
    let centre = specimen.bounds.centre().xz();
    let toward_corner = |side: Side| (side.direction() + next(side).direction()).xz();
    let reaches = |side: Side| specimen.touches(centre + toward_corner(side) * size / 2.0, module.cell * 0.15);
    let lean: Vec2 = specimen.masses().map(|(point, area)| (point - centre) * area).sum();
    let spanned = Side::ALL.into_iter().filter(|&side| reaches(next(side)) && reaches(next(side).opposite()));
    let side = spanned.max_by(|&a, &b| lean.dot(toward_corner(a)).total_cmp(&lean.dot(toward_corner(b))))?;
    Some(vec![side, next(side)])
}
