//! What the pointer does in Select mode.

use glam::Vec3;

use super::{Combine, Gizmo, Handle, LINK_TO_PICK, Marquee, SelectTool};
use crate::aim::Surface;
use crate::catalog::{FieldValue, Orientation, Role};
use crate::fit::body_of;
use crate::grid::{Cell, Rect};
use crate::level::{PieceId, View};
use crate::plan::{Command, EditMany, Paste, Transform, turned_size};
use crate::ray::{Hit, Ray};
use crate::tools::{Adjustment, Event, Intent, Keys, Situation, Tool};

/// A press becomes a drag once the pointer has gone this many cells.
const SLIP: f32 = 0.25;

/// Where a drag began.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    pub point: Vec3,
    storey: i16,
}

#[derive(Clone, Default)]
pub(super) enum Gesture {
    #[default]
    None,
    /// With the piece under the pointer, and where a box from here would start.
    Pressed(Grip, Option<PieceId>, Vec3),
    Boxing(Grip, Rect),
    Moving(Grip),
    Handling(Gizmo, Handle, Ray),
    Pasting(Paste),
    Linking(String, FieldValue),
}

fn combine_for(keys: Keys) -> Combine {
    match keys {
        Keys { ctrl: true, .. } => Combine::Subtract,
        Keys { shift: true, .. } => Combine::Add,
        _ => Combine::Replace,
    }
}

/// Passes through every piece, floors too.
fn point_on_storey(Situation { view, ray, storey, .. }: Situation) -> Option<Vec3> {
    Surface::on_storey(view, ray, ray.cast_where(view, storey, |_| false), storey, 0.0).map(|surface| surface.point)
}

impl SelectTool {
    fn cast<'a>(&self, Situation { view, ray, storey, .. }: Situation<'a>) -> Option<Hit<'a>> {
        let top = if self.sees_all_storeys { i16::MAX } else { storey };
        let Some(hit) = ray
            .cast_where(view, top, |piece| piece.def.flat().is_none())
            .filter(|hit| hit.piece.is_some() || !view.is_flat())
        else {
            return super::flat::cast(view, ray);
        };
        let Some(region) = hit.piece.filter(|piece| piece.def.is_region()) else { return Some(hit) };
        // What stands inside a region would otherwise be out of reach; its floor is left for picking the region.
        let bounds = body_of(view, region).bounds();
        let is_inside = |inner: &Hit| {
            inner.piece.is_some_and(|piece| !piece.def.has_role(Role::Floor))
                && inner.point.clamp(bounds.min, bounds.max) == inner.point
        };
        ray.cast_where(view, top, |piece| !piece.def.is_region()).filter(is_inside).or(Some(hit))
    }

    fn hover(&mut self, event: Event, situation: Situation) -> Intent {
        let Situation { view, ray, storey, .. } = situation;
        if let Some((handle, gizmo)) = self.handle.zip(self.gizmo(view)) {
            if event == Event::Press {
                self.gesture = Gesture::Handling(gizmo, handle, ray);
            }
            return Intent::Nothing;
        }
        let hit = self.cast(situation);
        let piece = hit.and_then(|hit| hit.piece).filter(|piece| view.is_within_reach(piece)).map(|piece| piece.id);
        if event == Event::Press {
            let floor = point_on_storey(situation);
            match hit.filter(|_| piece.is_some()).map(|hit| hit.point).or(floor) {
                Some(point) => self.gesture = Gesture::Pressed(Grip { point, storey }, piece, floor.unwrap_or(point)),
                None => self.select(view, None, combine_for(situation.keys)),
            }
        }
        piece.map_or(Intent::Nothing, Intent::Hover)
    }

    fn paste(&self, paste: &Paste, situation: Situation) -> Option<Command> {
        let Situation { view, keys, storey, .. } = situation;
        let blueprint = || view.catalog().blueprints().iter().find(|it| Some(it.id) == paste.blueprint);
        let size = paste.group.as_ref().map(|group| group.size).or_else(|| Some(blueprint()?.group.size))?;
        let (yaw, middle) = (self.turn.yaw() as f32, view.grid().to_cells(point_on_storey(situation)?));
        let at = Cell::containing(middle - turned_size(size, yaw).corner() / 2.0 + 0.5);
        Some(Command::Paste(Paste { at, storey, yaw, flip_x: self.turn.flip_x(), force: keys.force, ..paste.clone() }))
    }

    fn link(&self, field: &str, value: &FieldValue, target: PieceId) -> Command {
        let mut value = value.clone();
        value.edit_links(&mut |link| {
            if link == LINK_TO_PICK {
                *link = target.to_string();
            }
        });
        let fields = [(field.to_owned(), value)].into();
        Command::EditMany(EditMany { targets: self.selection.targets(), fields, ..EditMany::default() })
    }
}

impl Tool for SelectTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        let Situation { view, ray, keys, storey, .. } = situation;
        let (grid, on_release) = (view.grid(), |command| Intent::of(command, event, Event::Release));
        let (next, intent) = match std::mem::take(&mut self.gesture) {
            Gesture::Pasting(paste) => {
                let intent = self.paste(&paste, situation).map(|command| Intent::of(command, event, Event::Press));
                self.gesture = Gesture::Pasting(paste);
                return intent.unwrap_or(Intent::Nothing);
            }
            Gesture::Linking(field, value) => {
                let target = self.cast(situation).and_then(|hit| hit.piece).map(|piece| piece.id);
                if let Some(target) = target.filter(|_| event == Event::Press) {
                    return Intent::Commit(self.link(&field, &value, target));
                }
                self.gesture = Gesture::Linking(field, value);
                return target.map_or(Intent::Nothing, Intent::Hover);
            }
            Gesture::None => return self.hover(event, situation),
            // A press during a drag means that its release was lost.
            _ if event == Event::Press => return self.hover(event, situation),
            Gesture::Pressed(grip, piece, floor) => {
                let gone = ray.at_height(grip.point.y).map(|point| grid.to_cells(point - grip.point).length());
                if gone.is_some_and(|gone| gone > SLIP) {
                    let moves = piece.is_some_and(|id| self.selection.contains(id)) && !keys.shift && !keys.ctrl;
                    let boxing = Gesture::Boxing(Grip { point: floor, ..grip }, Rect::of(grid.cell_at(floor)));
                    (self.gesture, self.turn) =
                        (if moves { Gesture::Moving(grip) } else { boxing }, Orientation::UPRIGHT);
                    return self.handle(event, situation);
                } else if event == Event::Release {
                    self.select(view, piece, combine_for(keys));
                }
                (Gesture::Pressed(grip, piece, floor), piece.map(Intent::Hover))
            }
            Gesture::Boxing(grip, last) => {
                let corner = ray.at_height(grip.point.y).map(|point| grid.cell_at(point));
                let rect = corner.map_or(last, |corner| Rect::between(grid.cell_at(grip.point), corner));
                if event == Event::Release {
                    let only_storey = (!self.across_storeys && !self.sees_all_storeys).then_some(storey);
                    let (frame, before) = (view.frame().cloned(), self.selection.clone());
                    self.released = Some(Marquee { rect, frame, only_storey, before, combine: combine_for(keys) });
                }
                (Gesture::Boxing(grip, rect), None)
            }
            Gesture::Moving(grip) => {
                let storeys = storey - grip.storey;
                let to = ray.at_height(grip.point.y + f32::from(storeys) * grid.storey_height);
                let moved = to.map(|to| Transform { storeys, force: keys.force, ..self.dragged(view, grip.point, to) });
                (Gesture::Moving(grip), moved.map(Command::Transform).map(on_release))
            }
            Gesture::Handling(gizmo, handle, from) => {
                let command = gizmo.drag(handle, [from, ray], keys, &self.selection, view);
                (Gesture::Handling(gizmo, handle, from), command.map(on_release))
            }
        };
        if event != Event::Release {
            self.gesture = next;
        }
        intent.unwrap_or(Intent::Nothing)
    }

    fn cancel(&mut self) -> bool {
        !matches!(std::mem::take(&mut self.gesture), Gesture::None)
    }

    fn hint(&self, _: View) -> &'static str {
        match self.gesture {
            Gesture::Pasting(_) => {
                "Click to put it down · R rotate · V mirror · PageUp and PageDown storey · Esc cancels"
            }
            Gesture::Moving(_) => {
                "Release to put it down · R rotate · V mirror · PageUp and PageDown storey · Esc cancels"
            }
            Gesture::Handling(..) => "Shift for fine steps · Esc cancels",
            Gesture::Linking(..) => "Click the piece to link to · Esc cancels",
            _ if self.selection.is_empty() => "Click a piece or drag a box · double-click takes what is connected",
            _ => {
                "Drag it or use the arrows to move · R rotate · V mirror · Shift adds · Ctrl subtracts · Esc deselects"
            }
        }
    }

    fn adjust(&mut self, adjustment: Adjustment, _: View) {
        self.turn = self.turn.then(match adjustment {
            Adjustment::Rotate => Orientation::new(1, false),
            Adjustment::RotateBack => Orientation::new(3, false),
            Adjustment::FlipX => Orientation::FLIP_X,
            Adjustment::FlipY => Orientation::FLIP_Y,
            Adjustment::Raise | Adjustment::Lower => Orientation::UPRIGHT,
        });
    }
}
