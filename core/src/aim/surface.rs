//! The point that the cursor means on the storey being built.

use glam::Vec3;

use crate::grid::{Cell, MountKind, Rect};
use crate::level::{Placed, View};
use crate::ray::{Hit, Ray};

#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub point: Vec3,
    pub normal: Vec3,
    /// `None` on the ground, or in the air at the storey's height.
    pub piece: Option<Placed<'a>>,
}

impl<'a> Surface<'a> {
    /// What is under the cursor for placing `piece`.
    pub(super) fn under(view: View<'a>, ray: Ray, piece: Placed) -> Option<Self> {
        // Furniture is in the way of aiming at the floor's edges and corners, and so is what hangs on a wall.
        let matters = |other: Placed| match piece.def.kind {
            MountKind::Free => !other.def.spec.allow_overlap,
            MountKind::Cell => other.def.kind != MountKind::Free,
            MountKind::Face => {
                other.def.kind != MountKind::Free
                    && (other.def.kind != MountKind::Face || other.def.swaps_with(piece.def))
            }
            _ => {
                !matches!(other.def.kind, MountKind::Free | MountKind::Face)
                    && (!other.def.is_object || other.def.is_junction())
            }
        };
        let hit = ray.cast_where(view, piece.storey, |other| {
            other.id != piece.id && matters(other) && (piece.def.kind == MountKind::Free || view.is_on_grid(&other))
        });
        let grid = view.grid();
        match (piece.def.kind, hit) {
            (MountKind::Free, Some(hit)) => Some(hit.into()),
            (MountKind::Top | MountKind::Ridge, _) => {
                let is_on_wall = |hit: &Hit| {
                    hit.piece.is_some_and(|on| {
                        on.storey == piece.storey && (on.def.kind != MountKind::Cell || on.def.is_junction())
                    })
                };
                hit.filter(is_on_wall)
                    .map(Self::from)
                    .or_else(|| Self::on_plane(view, ray, hit, piece.storey, grid.storey_height))
            }
            _ => Self::on_storey(view, ray, hit, piece.storey, f32::from(piece.lift) * grid.height_step),
        }
    }

    /// What `hit` met if that is part of the storey; otherwise the point on the storey's floor, `raised` metres up.
    pub fn on_storey(view: View<'a>, ray: Ray, hit: Option<Hit<'a>>, storey: i16, raised: f32) -> Option<Self> {
        let is_here = |hit: &Hit| {
            raised == 0.0
                && hit.piece.map_or(storey == 0 && view.frame().is_none(), |piece| {
                    piece.storey == storey && view.is_on_grid(&piece)
                })
        };
        hit.filter(is_here).map(Self::from).or_else(|| Self::on_plane(view, ray, hit, storey, raised))
    }

    fn on_plane(view: View<'a>, ray: Ray, hit: Option<Hit>, storey: i16, raised: f32) -> Option<Self> {
        let above_datum = f32::from(storey) * view.grid().storey_height + raised;
        if view.frame().is_some() {
            return Some(Self { point: ray.at_height(above_datum)?, normal: Vec3::Y, piece: None });
        }
        let guess = hit.map_or(0.0, |hit| {
            hit.piece.filter(|piece| piece.slot.point().is_none()).map_or(hit.point.y, |piece| piece.datum)
        });
        let near = ray.at_height(guess + above_datum)?;
        let point = building_datum(view, view.grid().cell_at(near), storey)
            .and_then(|datum| ray.at_height(datum + above_datum));
        Some(Self { point: point.unwrap_or(near), normal: Vec3::Y, piece: None })
    }
}

impl<'a> From<Hit<'a>> for Surface<'a> {
    fn from(hit: Hit<'a>) -> Self {
        Self { point: hit.point, normal: hit.normal, piece: hit.piece }
    }
}

/// The datum of whatever is built around a cell, on this storey or the next one toward the ground.
pub fn building_datum(view: View, cell: Cell, storey: i16) -> Option<f32> {
    let around = Rect::of(cell).grown(1).cells();
    let pieces =
        around.flat_map(|cell| [storey, storey - storey.signum()].map(|storey| view.claims_on(cell, storey))).flatten();
    pieces.filter(|(_, piece)| piece.slot.point().is_none()).map(|(_, piece)| piece.datum).reduce(f32::max)
}
