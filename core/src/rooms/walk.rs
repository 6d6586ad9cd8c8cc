//! Where someone can stand, and which neighbouring cells they can step to.

use glam::{Vec2, Vec3};

use super::patches::{has_role_on, index_in};
use crate::catalog::{Collision, Role};
use crate::fit::{Body, body_of};
use crate::grid::{Cell, Edge, Rect, Side};
use crate::level::{Part, TerrainCell, View};
use crate::terrain::height_in_cell;

const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// At the cell's centre, in metres.
    pub height: f32,
    /// The sum of the sides that can be crossed: north 1, east 2, south 4, west 8.
    pub open: u8,
}

#[derive(Clone, Copy)]
enum Surface {
    Built(f32),
    Ground(TerrainCell),
}

impl Surface {
    fn height(self, view: View, within: Vec2) -> f32 {
        match self {
            Self::Built(height) => height,
            Self::Ground(ground) => height_in_cell(ground, within, view.grid()),
        }
    }
}

/// For each cell of `rect` in reading order, or `None` where nobody can stand.
pub fn footings(view: View, rect: Rect, storey: i16) -> Vec<Option<Footing>> {
    let around = rect.grown(1);
    let surfaces: Vec<_> = around.cells().map(|cell| surface(view, cell, storey)).collect();
    let at = |cell: Cell| surfaces[index_in(around, cell)];
    let footing = |cell: Cell| {
        let here = at(cell)?;
        let is_open = |side: Side| {
            let (has, toward) = (|role| has_role_on(view, Edge::of(cell, side), storey, role), side.offset().corner());
            let rise = |next: Surface| next.height(view, 0.5 - toward / 2.0) - here.height(view, 0.5 + toward / 2.0);
            at(cell.step(side)).is_some_and(|next| rise(next).abs() <= stride(view))
                && !has(Role::Wall)
                && !has(Role::Fence)
        };
        let open = SIDES.into_iter().enumerate().map(|(bit, side)| u8::from(is_open(side)) << bit).sum();
        Some(Footing { height: here.height(view, Vec2::splat(0.5)), open })
    };
    rect.cells().map(footing).collect()
}

/// The highest step that is taken without stairs.
fn stride(view: View) -> f32 {
    view.grid().height_step.max(view.grid().storey_height / 4.0) + 1e-4
}

fn surface(view: View, cell: Cell, storey: i16) -> Option<Surface> {
    let mut built: Option<f32> = None;
    for piece in view.in_cell(cell, storey) {
        let spec = &piece.def.spec;
        if piece.def.has_role(Role::Floor) || (spec.surface > 0.0 && !piece.def.is_object) {
            built = Some((piece.base(view.grid()) + spec.surface).max(built.unwrap_or(f32::MIN)));
        } else if piece.def.has_role(Role::Stairs)
            || (piece.def.is_object && spec.role.is_none() && spec.collision != Collision::None && !spec.editor_only)
        {
            return None;
        }
    }
    let ground = || view.ground(cell).filter(|_| storey == 0).map(Surface::Ground);
    let surface = built.map(Surface::Built).or_else(ground)?;
    let knee = view.grid().to_world(cell.centre(), surface.height(view, Vec2::splat(0.5)) + stride(view));
    let mut free = view.at(cell, storey, Part::Free);
    let is_blocked = free.any(|piece| {
        let (spec, body) = (&piece.def.spec, body_of(view, piece));
        spec.collision != Collision::None
            && !spec.editor_only
            && is_in_the_way(body, knee, view.grid().cell().min_element() / 4.0)
    });
    (!is_blocked).then_some(surface)
}

/// Whether the model is all around a point or close beside it. Its box would not do: people walk under trees.
fn is_in_the_way(body: Body, knee: Vec3, elbow_room: f32) -> bool {
    let gaps = SIDES.map(|side| body.raycast(knee, side.direction()).map(|(distance, _)| distance));
    gaps.iter().all(Option::is_some) || gaps.iter().flatten().any(|&gap| gap < elbow_room)
}
