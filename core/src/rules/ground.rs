//! `Ground`: there is enough ground under a piece, flat enough and of the right kind.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Reason, Refusal};
use crate::catalog::GroundRule;
use crate::grid::{Cell, Grid, Side};
use crate::level::{Placed, TerrainCell, View};
use crate::terrain::{CORNERS, corner_heights, slope_degrees};

/// Keeps a value that equals its limit from failing on rounding.
const ROUNDING: f32 = 1e-4;

pub(super) fn check(view: View, piece: Placed, rule: &GroundRule, refusals: &mut Vec<Refusal>) {
    if piece.storey != 0 {
        return refusals.push(Refusal::of(piece, Reason::OffGroundStorey));
    }
    let (grid, covered) = (view.grid(), piece.covered());
    let ground: SmallVec<(Cell, TerrainCell), 4> =
        covered.iter().filter_map(|&cell| Some((cell, view.ground(cell)?))).collect();
    let mut refuse = |reason, at_fault: &dyn Fn(TerrainCell) -> bool| {
        refusals.push(
            Refusal::of(piece, reason).at_cells(ground.iter().filter(|(_, g)| at_fault(*g)).map(|(cell, _)| *cell)),
        );
    };

    let slope = |ground| slope_degrees(ground, grid);
    let steepest = ground.iter().map(|&(_, ground)| slope(ground)).fold(0.0, f32::max);
    if steepest > rule.max_slope + ROUNDING {
        refuse(Reason::TooSteep { degrees: steepest, limit: rule.max_slope }, &|g| {
            slope(g) > rule.max_slope + ROUNDING
        });
    }

    let mean = |ground| corner_heights(ground, grid).iter().sum::<f32>() / 4.0;
    let means = || ground.iter().map(|&(_, ground)| mean(ground));
    let highest = means().fold(f32::MIN, f32::max);
    let spread = means().map(|mean| highest - mean).fold(0.0, f32::max);
    if spread > rule.tolerance + ROUNDING {
        refuse(Reason::Uneven { metres: spread, limit: rule.tolerance }, &|g| {
            highest - mean(g) > rule.tolerance + ROUNDING
        });
    } else if let Some(limit) = rule.planarity
        && let metres = distance_from_plane(&ground, grid)
        && metres > limit + ROUNDING
    {
        refuse(Reason::Uneven { metres, limit }, &|_| true);
    }

    let canonical = |id| view.catalog().terrain(id).map_or(id, |spec| spec.id);
    let is_wrong =
        |ground: TerrainCell| !rule.on.iter().any(|&id| ground.terrain.map(canonical) == Some(canonical(id)));
    if !rule.on.is_empty() && ground.iter().any(|&(_, ground)| is_wrong(ground)) {
        refuse(Reason::WrongTerrain(rule.on.clone()), &is_wrong);
    }

    let bare = || covered.iter().copied().filter(|&cell| view.ground(cell).is_none());
    let is_central = |cell: Cell| (cell.centre() - piece.centre()).abs().max_element() <= 0.5;
    let is_outer = |cell: Cell| Side::ALL.iter().any(|&side| !covered.contains(&cell.step(side)));
    if (ground.len() as f32) < rule.coverage * covered.len() as f32 - ROUNDING
        || bare().any(|cell| (rule.centre && is_central(cell)) || (rule.rim && is_outer(cell)))
    {
        refusals.push(Refusal::of(piece, Reason::NoGround).at_cells(bare()));
    }
}

/// How far the furthest corner lies from the least-squares plane through all of them.
fn distance_from_plane(ground: &[(Cell, TerrainCell)], grid: &Grid) -> f32 {
    let Some(&(origin, _)) = ground.first() else { return 0.0 };
    let corners = ground.iter().flat_map(|&(cell, ground)| {
        CORNERS
            .iter()
            .zip(corner_heights(ground, grid))
            .map(move |(&corner, height)| grid.to_world((cell - origin + corner).corner(), height))
    });
    let middle = corners.clone().sum::<Vec3>() / (ground.len() * 4) as f32;
    let points = corners.map(|corner| corner - middle);
    let sum = |term: fn(Vec3) -> f32| points.clone().map(term).sum::<f32>();
    let (xx, xz, zz) = (sum(|p| p.x * p.x), sum(|p| p.x * p.z), sum(|p| p.z * p.z));
    let (xy, zy) = (sum(|p| p.x * p.y), sum(|p| p.z * p.y));
    let normal = Vec3::new(xz * zy - zz * xy, xx * zz - xz * xz, xz * xy - xx * zy).normalize_or(Vec3::Y);
    points.map(|point| point.dot(normal).abs()).fold(0.0, f32::max)
}
