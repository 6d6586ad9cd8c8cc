//! Selecting pieces, and the commands that act on the selection.

mod fields;
mod flat;
mod gesture;
mod gizmo;
mod marquee;
mod queries;
mod selection;

use glam::Vec3;
use ustr::Ustr;

pub use fields::{SharedField, shared_fields};
use gesture::Gesture;
pub use gizmo::{Gizmo, Handle};
pub use marquee::Marquee;
pub use queries::Query;
pub use selection::{Selection, Summary};

use super::Adjustment;
use crate::catalog::{FieldValue, Group, Orientation};
use crate::document::Document;
use crate::grid::{Cell, Rect, Side};
use crate::level::{PieceId, View};
use crate::plan::{Command, Delete, Paste, Shared, Transform};

/// Stands in a field's value for the link that the next click picks.
pub const LINK_TO_PICK: &str = "\0pick";
/// How far an arrow key moves free pieces, in metres.
const NUDGE: f32 = 0.1;

/// The step along each axis. On a flat map it is a quarter of a cell, so that objects stay on whole pixels.
fn nudge(view: View) -> Vec3 {
    if view.is_flat() { view.grid().to_world(glam::Vec2::splat(0.25), NUDGE) } else { Vec3::splat(NUDGE) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Replace,
    Add,
    Subtract,
}

#[derive(Clone, Default)]
pub struct SelectTool {
    /// Whether a box reaches through all storeys even while those above are hidden.
    pub across_storeys: bool,
    /// Whether moving, copying and deleting take the terrain too.
    pub with_terrain: bool,
    /// Whether the storeys above the current one are shown, and so can be picked.
    pub sees_all_storeys: bool,
    /// The handle of the gizmo that the pointer is on. Only the window knows how large they are drawn.
    pub handle: Option<Handle>,
    selection: Selection,
    gesture: Gesture,
    /// One whose button has just been let go.
    pub(super) released: Option<Marquee>,
    /// How what is being dragged or pasted is turned.
    turn: Orientation,
    /// What was selected before each step of the history.
    before_steps: Vec<Selection>,
    followed: Option<(u64, usize)>,
}

impl SelectTool {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Hidden and locked pieces are passed over.
    pub fn select(&mut self, view: View, ids: impl IntoIterator<Item = PieceId>, combine: Combine) {
        self.selection = self.selection.combined(view, ids, combine);
    }

    /// It must have been made for the level as it now is.
    pub fn set_selection(&mut self, selection: Selection) {
        self.selection = selection;
    }

    /// Says whether anything was selected.
    pub fn clear(&mut self) -> bool {
        !std::mem::take(&mut self.selection).is_empty()
    }

    /// Undoing brings back what was selected before the step, and new pieces are selected if `takes_new`.
    pub fn follow(&mut self, document: &Document, takes_new: bool) {
        if self.followed.is_some_and(|(revision, _)| revision == document.revision()) {
            return;
        }
        let (view, done) = (document.view(), document.steps_done());
        let before = self.followed.replace((document.revision(), done)).map_or(done, |(_, before)| before);
        if done < before {
            self.selection = self.before_steps.get(done).cloned().unwrap_or_default();
        } else if done > before {
            self.before_steps.resize(before, Selection::default());
            self.before_steps.resize(done, self.selection.clone());
            let (added, removed) = document.last_arrivals();
            if takes_new && added.len() > removed {
                self.selection = added.iter().copied().collect();
                if matches!(&self.gesture, Gesture::Pasting(paste) if paste.blueprint.is_none()) {
                    self.gesture = Gesture::None;
                }
            }
        }
        self.selection = self.selection.surviving(view);
    }

    /// Takes a group in hand, until it is put down.
    pub fn hold_group(&mut self, group: Group) {
        self.hold(Paste { group: Some(Shared::from(group)), ..Paste::default() });
    }

    /// Takes a blueprint in hand, to stamp as often as wanted.
    pub fn hold_blueprint(&mut self, id: Ustr) {
        self.hold(Paste { blueprint: Some(id), ..Paste::default() });
    }

    fn hold(&mut self, paste: Paste) {
        (self.gesture, self.turn) = (Gesture::Pasting(paste), Orientation::UPRIGHT);
    }

    pub fn held(&self) -> Option<&Paste> {
        if let Gesture::Pasting(paste) = &self.gesture { Some(paste) } else { None }
    }

    /// The next click sets a field of the selection to `value`, with the piece clicked in place of [`LINK_TO_PICK`].
    pub fn pick_link(&mut self, field: String, value: FieldValue) {
        self.gesture = Gesture::Linking(field, value);
    }

    pub fn is_picking_link(&self) -> bool {
        matches!(self.gesture, Gesture::Linking(..))
    }

    /// Whether turning and flipping apply to a ghost, and not to the selection where it stands.
    pub fn is_carrying(&self) -> bool {
        matches!(self.gesture, Gesture::Moving(_) | Gesture::Pasting(_))
    }

    /// The box that is being dragged, and its height.
    pub fn marquee(&self) -> Option<(Rect, f32)> {
        if let Gesture::Boxing(grip, rect) = self.gesture { Some((rect, grip.point.y)) } else { None }
    }

    pub fn gizmo(&self, view: View) -> Option<Gizmo> {
        let is_shown = matches!(self.gesture, Gesture::None | Gesture::Pressed(..) | Gesture::Handling(..));
        Gizmo::of(&self.selection, view).filter(|_| is_shown)
    }

    /// The transform of the selection that leaves it as it is.
    pub fn transform(&self) -> Transform {
        Transform { targets: self.selection.targets(), terrain: self.with_terrain, ..Transform::default() }
    }

    fn is_loose(&self, view: View) -> bool {
        !self.with_terrain && self.selection.summary(view).is_all_free
    }

    pub fn nudged(&self, view: View, toward: Side) -> Transform {
        match self.is_loose(view) {
            true => Transform { offset: toward.direction() * nudge(view), ..self.transform() },
            false => Transform { by: toward.offset(), ..self.transform() },
        }
    }

    pub fn adjusted(&self, view: View, adjustment: Adjustment) -> Transform {
        let step = if self.is_loose(view) { 15.0 } else { 90.0 };
        let (yaw, flip_x, lift) = match adjustment {
            Adjustment::Rotate => (step, false, 0),
            Adjustment::RotateBack => (-step, false, 0),
            Adjustment::FlipX => (0.0, true, 0),
            Adjustment::FlipY => (180.0, true, 0),
            Adjustment::Raise => (0.0, false, 1),
            Adjustment::Lower => (0.0, false, -1),
        };
        Transform { yaw, flip_x, lift, ..self.transform() }
    }

    fn dragged(&self, view: View, from: Vec3, to: Vec3) -> Transform {
        let turned = Transform { yaw: self.turn.yaw() as f32, flip_x: self.turn.flip_x(), ..self.transform() };
        match self.is_loose(view) {
            true => Transform { offset: ((to - from).with_y(0.0) / nudge(view)).round() * nudge(view), ..turned },
            false => Transform { by: Cell::containing(view.grid().to_cells(to - from) + 0.5), ..turned },
        }
    }

    pub fn deletion(&self, cascade: bool, force: bool) -> Command {
        Command::Delete(Delete { targets: self.selection.targets(), cascade, terrain: self.with_terrain, force })
    }
}
