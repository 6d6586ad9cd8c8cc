//! Which way a roof piece slopes, and how far it climbs.

use glam::{Vec2, Vec3Swizzles};

use super::measure::Specimen;
use super::module::Module;
use super::pivot::{Posed, in_cells};
use crate::grid::Turn;

/// A course is turned to climb north, and a hip or valley to be highest at the north-west, as the built-in shapes
/// are. Also gives the climb across its footprint, which is 0 for a ridge, a point or a flat roof.
pub fn course(specimen: &Specimen, module: &Module) -> (Posed, f32) {
    let turns = Turn::ALL.map(|turn| in_cells(specimen.turned(turn), module));
    let corners = |posed: &Posed| {
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, z)| height(posed, module, Vec2::new(x, z) * 0.4).unwrap_or(posed.specimen.bounds.min.y))
    };
    let heights = corners(&turns[0]);
    let range = heights.into_iter().fold(f32::MIN, f32::max) - heights.into_iter().fold(f32::MAX, f32::min);
    if range < (specimen.size().y * 0.3).max(module.cell * 0.12) {
        return (in_cells(specimen.clone(), module), 0.0);
    }
    let score = |posed: &Posed| {
        let [north_west, north_east, south_west, south_east] = corners(posed);
        (north_west - south_east) * 2.0 + north_east - south_west
    };
    let best = turns.into_iter().max_by(|a, b| score(a).total_cmp(&score(b)));
    let posed = best.unwrap_or_else(|| in_cells(specimen.clone(), module));
    // Measured short of the eaves and the ridge, whose trim would add to it.
    let climb = |x: f32| {
        let [high, low] = [-0.2, 0.2].map(|z| height(&posed, module, Vec2::new(x, z)));
        Some((high? - low?) / 0.4)
    };
    let rise = [-0.42, 0.42].into_iter().filter_map(climb).fold(0.0, f32::max);
    (posed, rise)
}

/// `at` is in footprints from the middle.
fn height(posed: &Posed, module: &Module, at: Vec2) -> Option<f32> {
    let footprint = posed.specimen.size().xz().map(|length| module.cells(length) * module.cell);
    posed.specimen.top_at(posed.origin.xz() + at * footprint)
}

/// The coarsest height step, a quarter of a storey at most, in which the most courses climb a whole number.
pub fn height_step(roofs: &[&Specimen], module: &Module) -> f32 {
    let rises: Vec<f32> = roofs.iter().map(|roof| course(roof, module).1).filter(|&rise| rise > 0.0).collect();
    let fitting = |step: &f32| {
        let fits = |&&rise: &&f32| (rise - (rise / step).round() * step).abs() < module.cell * 0.02;
        // Most of them is enough: odd pieces are not worth a finer step.
        rises.iter().filter(fits).count().min((rises.len() * 2).div_ceil(3))
    };
    let steps = [20.0, 16.0, 12.0, 10.0, 8.0, 6.0, 5.0, 4.0].map(|parts| module.storey / parts);
    steps.into_iter().max_by_key(fitting).unwrap_or(module.storey / 4.0)
}
