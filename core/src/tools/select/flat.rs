//! Picking among flat objects, which all lie in one plane.

use glam::{Vec3, Vec3Swizzles};

use crate::catalog::Forbid;
use crate::fit::pose_of;
use crate::level::{LayerKind, Placed, View};
use crate::ray::{Hit, Ray};

/// In cells. It gives thin objects something to be picked by.
const MARGIN: f32 = 0.1;

/// The smallest outline under the ray, since a large one would hide those inside it, or else the topmost picture.
pub(super) fn cast<'a>(view: View<'a>, ray: Ray) -> Option<Hit<'a>> {
    let point = ray.at_height(0.0)?;
    let is_under = |piece: &Placed<'a>| {
        let pose = pose_of(view, *piece);
        let from_centre = (pose.rotation.inverse() * (point - pose.translation)).xz().abs();
        from_centre.cmple(piece.size().xz() / 2.0 + MARGIN * view.grid().cell()).all()
    };
    let near = view.within(crate::grid::Rect::of(view.grid().cell_at(point)).grown(1)).into_iter();
    let movable =
        near.filter(|it| it.def.flat().is_some() && !it.def.forbids(Forbid::Move) && view.is_within_reach(it));
    let (pictures, outlines): (Vec<_>, Vec<_>) =
        movable.filter(is_under).partition(|piece| piece.def.flat().is_some_and(|flat| flat.picture().is_some()));
    let (stack, area) = (view.stack(), |piece: &Placed| (piece.size().xz().element_product() * 1024.0) as i64);
    let place = |piece: &Placed| stack.iter().position(|it| (it.0, it.1.id) == (LayerKind::Pieces, piece.layer()));
    let topmost = pictures.into_iter().max_by_key(|piece| (place(piece), view.draw_order(*piece), piece.id));
    let piece = outlines.into_iter().chain(topmost).min_by_key(|piece| (area(piece), piece.id))?;
    Some(Hit { distance: point.distance(ray.origin), point, normal: Vec3::Y, piece: Some(piece) })
}
