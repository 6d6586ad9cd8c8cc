//! Editing many pieces as a unit: all of them are accepted, or none.

mod arrival;
mod capture;
mod commands;
mod details;
mod ground;
mod identity;
mod paste;
mod targets;
mod transform;

use glam::Vec2;

pub use capture::{capture, capture_blueprint, pieces_of};
pub use commands::{Delete, EditMany, Paste, Reshape, Shared, Transform};
pub(super) use details::edit_many;
pub(super) use paste::paste;
pub use targets::Targets;
pub(super) use transform::{delete, reshape, transform};

use crate::grid::{Cell, Rect, Turn};
use crate::level::Placed;

fn subject_of(pieces: &[Placed]) -> String {
    match pieces {
        [only] => only.caption(),
        _ => "Pieces".into(),
    }
}

/// The cells that pieces cover. It turns with them, so turning a group twice brings it back to where it was.
pub fn footprint<'a>(pieces: impl IntoIterator<Item = Placed<'a>>) -> Option<Rect> {
    let own = |piece: Placed| match piece.slot.point() {
        Some(_) => Some(Rect::of(piece.anchor())),
        None => Rect::around(piece.covered()),
    };
    pieces.into_iter().filter_map(own).reduce(Rect::union)
}

pub fn turned_size(size: Cell, yaw: f32) -> Cell {
    if Turn::from_degrees(yaw).swaps_axes() { Cell::new(size.z, size.x) } else { size }
}

/// The mean of their origins, in cells.
fn mean_centre(pieces: &[Placed]) -> Vec2 {
    (pieces.iter().map(|piece| piece.centre().as_dvec2()).sum::<glam::DVec2>() / pieces.len() as f64).as_vec2()
}
