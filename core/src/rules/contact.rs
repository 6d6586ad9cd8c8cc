//! `Contact`: rays down from a piece's base meet real geometry.

use glam::Vec3;

use super::{Findings, Reason, Refusal};
use crate::fit::{Body, body_of, pose_of};
use crate::level::{Placed, View};
use crate::terrain::ground_height;

/// The centre of the base and a point toward each corner, as shares of the piece's size.
const PROBES: [(f32, f32); 5] = [(0.0, 0.0), (-0.35, -0.35), (0.35, -0.35), (0.35, 0.35), (-0.35, 0.35)];

pub(super) fn check<'a>(view: View<'a>, piece: Placed<'a>, distance: f32, found: &mut Findings<'a>) {
    let (grid, solid, world_from_piece) = (view.grid(), piece.def.solid(), pose_of(view, piece).world_from_piece());
    let base = solid.transformed(&world_from_piece).min.y;
    let reach = distance + 0.001;
    let others = view.within_where(piece.extent().grown(1), |_, other| other.id != piece.id);
    let bodies: Vec<_> = others
        .into_iter()
        .filter(|other| !other.def.spec.allow_overlap)
        .map(|other| (other, body_of(view, other)))
        .collect();
    let mut floating = Vec::new();
    for (x, z) in PROBES {
        let probe =
            world_from_piece.transform_point3(solid.centre() + solid.size() * Vec3::new(x, 0.0, z)).with_y(base);
        // Rays start as far above the base as they may end below it, so a piece that is sunk a little counts.
        let start = probe + Vec3::Y * reach;
        let met = bodies.iter().filter(|(_, body)| is_met(body, start, 2.0 * reach));
        let earlier = found.holders.len();
        found.holders.extend(met.map(|(other, _)| *other));
        let on_ground =
            ground_height(view, grid.to_cells(probe)).is_some_and(|height| base - height <= reach && piece.storey >= 0);
        if !on_ground && found.holders.len() == earlier && !floating.contains(&grid.cell_at(probe)) {
            floating.push(grid.cell_at(probe));
        }
    }
    if !floating.is_empty() {
        found.refusals.push(Refusal::of(piece, Reason::NoContact(distance)).at_cells(floating));
    }
}

/// A ray that starts inside a model and leaves by its underside has met something that stands there, not a support.
fn is_met(body: &Body, start: Vec3, length: f32) -> bool {
    body.raycast(start, Vec3::NEG_Y).is_some_and(|(gap, _)| {
        let bounds = body.bounds();
        gap <= length && (bounds.max.y <= start.y || start.y - gap > bounds.min.y + 0.0005)
    })
}
