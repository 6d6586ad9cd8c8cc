//! Turning and moving a model so that its origin is where its mount expects.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::measure::{Specimen, turn_between};
use super::module::Module;
use crate::grid::{Side, Turn};

/// A turned model, and the point of it that becomes the piece's origin.
pub struct Posed {
    pub specimen: Specimen,
    pub origin: Vec3,
}

/// The height that it stands at: its origin's, unless that is up in the model or far below it.
fn base(specimen: &Specimen) -> f32 {
    let (low, height) = (specimen.bounds.min.y, specimen.size().y);
    if low < -height * 0.3 || low > height * 4.0 { low } else { 0.0 }
}

pub fn in_cells(specimen: Specimen, module: &Module) -> Posed {
    let (min, max) = (specimen.bounds.min, specimen.bounds.max);
    let origin = Vec3::new(module.middle(min.x, max.x), base(&specimen), module.middle(min.z, max.z));
    Posed { specimen, origin }
}

/// A floor keeps its height if its top is near its origin, since the kit's walls are made to meet it there.
pub fn as_floor(specimen: Specimen, module: &Module) -> Posed {
    let top = specimen.rim_height();
    let Posed { specimen, origin } = in_cells(specimen, module);
    Posed { specimen, origin: origin.with_y(if (-0.15..0.35).contains(&(top / module.cell)) { 0.0 } else { top }) }
}

pub fn loose(specimen: Specimen) -> Posed {
    let (centre, size, low) = (specimen.bounds.centre(), specimen.size(), specimen.bounds.min.y);
    // A trunk or a leg near the middle is a better pivot than the middle of the box, and roots belong underground.
    let origin = Vec3::select(centre.abs().cmplt(size * 0.15), Vec3::ZERO, centre);
    Posed { origin: origin.with_y(if (-size.y * 0.08..0.0).contains(&low) { 0.0 } else { low }), specimen }
}

/// Along X on its grid line. A wall that was modelled beside its line stays so, on the host side.
pub fn on_edge(specimen: &Specimen, module: &Module) -> Posed {
    let mut along = specimen.lengthwise();
    let (low, high, cell) = (along.bounds.min.z, along.bounds.max.z, module.cell);
    let (middle, step, slack) = (low.midpoint(high), cell / 2.0, cell * 0.06);
    let is_beside = |line: &f32| (low - slack..=high + slack).contains(line);
    let half_length = module.cells(along.size().x) * step;
    let lines = [0.0, step.copysign(middle), half_length.copysign(middle), (middle / step).round() * step];
    let mut line = lines.into_iter().find(is_beside).unwrap_or(middle);
    let is_off_centre = module.lined_cells && line != 0.0 && !module.corner_pivots;
    // Trim on one face does not make a wall inset: its line must be near a face.
    let lies_in_front = line - low < (high - low) * if module.corner_pivots { 0.4 } else { 0.1 };
    if if is_off_centre { line < 0.0 } else { lies_in_front } {
        (along, line) = (along.turned(Turn::HALF), -line);
    }
    let origin = Vec3::new(module.middle(along.bounds.min.x, along.bounds.max.x), base(&along), line);
    Posed { specimen: along, origin }
}

/// The pivot that is nearest to it among a cell's centre, sides and corners.
fn lattice_point(specimen: &Specimen, module: &Module) -> Vec2 {
    let (centre, step) = (specimen.bounds.centre().xz(), module.cell / 2.0);
    let holds_origin = Side::ALL.into_iter().all(|side| specimen.reach(side) > -module.cell * 0.01);
    if holds_origin { Vec2::ZERO } else { (centre / step).round() * step }
}

/// Whether it stands on its origin or on a corner of its cell.
pub fn is_on_lattice(specimen: &Specimen, module: &Module) -> bool {
    let point = lattice_point(specimen, module).abs();
    point.x == point.y && point.distance(specimen.bounds.centre().xz().abs()) < module.cell * 0.15
}

/// On an intersection, for walls that leave it to the east and south. A piece that lies to one side of its pivot
/// alone caps a wall's end, so it points west.
pub fn on_corner(specimen: &Specimen, module: &Module) -> Posed {
    let lean = |specimen: &Specimen| (specimen.bounds.centre().xz() - lattice_point(specimen, module)) / module.cell;
    let authored = lean(specimen);
    let wanted = if authored.abs().min_element() > 0.02 { Vec2::ONE } else { Vec2::NEG_X };
    let is_one_sided = Side::ALL.into_iter().any(|side| specimen.reach(side) < module.cell * 0.02);
    let turns = Turn::ALL.map(|turn| specimen.turned(turn));
    let best = turns.into_iter().max_by(|a, b| lean(a).dot(wanted).total_cmp(&lean(b).dot(wanted)));
    let is_square = specimen.arms().is_some();
    let specimen = best.filter(|_| is_one_sided || is_square).unwrap_or_else(|| specimen.clone());
    let point = if authored.length() < 0.4 { lattice_point(&specimen, module) } else { specimen.bounds.centre().xz() };
    Posed { origin: Vec3::new(point.x, base(&specimen), point.y), specimen }
}

/// The side that looks away from the wall, if the model lies to one side of its pivot as hung things do.
pub fn front(specimen: &Specimen, module: &Module) -> Option<Side> {
    let away = Side::ALL.into_iter().find(|&side| {
        let [left, right] = [1, 3].map(|turn| specimen.reach(side.turned(Turn::new(turn))));
        let (back, ahead) = (specimen.reach(side.opposite()), specimen.reach(side));
        back < ahead * 0.35
            && back + ahead < (left + right).max(specimen.size().y) * 1.5
            && (left - right).abs() < (left + right) * 0.2
    })?;
    let is_by_the_cell_wall = module.lined_cells && specimen.reach(away) > module.cell * 0.35;
    let is_clear_of_pivot = specimen.reach(away.opposite()) < -module.cell * 0.02;
    Some(if is_by_the_cell_wall && is_clear_of_pivot { away.opposite() } else { away })
}

pub fn on_face(specimen: &Specimen, module: &Module) -> Posed {
    let specimen = match front(specimen, module) {
        Some(side) => specimen.turned(turn_between(side, Side::South)),
        None => specimen.lengthwise(),
    };
    Posed { origin: Vec3::new(specimen.bounds.centre().x, 0.0, specimen.bounds.min.z), specimen }
}

/// Turned to be left at its north side.
pub fn climbing_north(specimen: &Specimen) -> Specimen {
    let rank = |side: Side| {
        let steps = specimen.steps_toward(side);
        (steps.min(3), specimen.top_by(side).map_or(i32::MIN, |top| (top / specimen.size().y * 10.0) as i32), steps)
    };
    let exit = Side::ALL.into_iter().rev().max_by_key(|&side| rank(side)).unwrap_or(Side::North);
    specimen.turned(turn_between(exit, Side::North))
}
