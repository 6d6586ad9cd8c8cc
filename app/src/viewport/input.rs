//! The mouse in the viewport: it steers the camera, or else it is the tools' pointer.
//!
//! Events are taken one by one, so a click or stroke that falls within one slow frame is not lost.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Response};
use glam::Vec3;
use gridwright_core::document::Report;
use gridwright_core::tools::{self, Heavy, Keys, Pointer};

use super::change_storey;
use crate::editor::Editor;
use crate::job::Size;
use crate::keys;
use crate::selecting;

/// One notch of a wheel, where it is reported in points.
const POINTS_PER_NOTCH: f32 = 40.0;
const ZOOM_PER_NOTCH: f32 = 0.87;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Steering {
    Orbit,
    Pan,
    Fly,
}

#[derive(Default)]
pub(super) struct Input {
    /// With the button that holds it.
    steering: Option<(Steering, PointerButton)>,
    is_using_tool: bool,
    position: Option<Pos2>,
    /// Part of a notch toward the next storey.
    storey_scroll: f32,
}

impl Input {
    pub fn is_flying(&self) -> bool {
        matches!(self.steering, Some((Steering::Fly, _)))
    }
}

pub(super) fn handle(editor: &mut Editor, response: &Response) {
    editor.workbench.leaves_heavy = true;
    let egui = editor.egui.clone();
    // The click that closes a menu, or that takes hold of a panel's border, is not for the level.
    let is_free = !egui.any_popup_open() && egui.dragged_id().is_none_or(|id| id == response.id);
    let is_over = |position: Pos2| {
        let is_covered = egui.layer_id_at(position).is_some_and(|layer| layer != response.layer_id);
        is_free
            && !is_covered
            && response.rect.shrink(4.0).contains(position)
            && !super::gizmo::area(response.rect).contains(position)
    };
    let (events, held, space) = egui.input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space)));
    for event in events {
        let input = &mut editor.viewport.input;
        match event {
            Event::PointerMoved(position) => {
                let drag = position - input.position.replace(position).unwrap_or(position);
                match input.steering {
                    Some((Steering::Orbit, _)) => editor.viewport.camera.orbit(drag),
                    Some((Steering::Pan, _)) => editor.viewport.camera.pan(drag, response.rect),
                    Some((Steering::Fly, _)) => editor.viewport.camera.look(drag),
                    None => {}
                }
            }
            Event::PointerButton { pos, button, pressed: true, modifiers } if is_over(pos) => {
                input.position = Some(pos);
                egui.memory_mut(|memory| memory.stop_text_input());
                match steering_for(button, modifiers, space) {
                    Some(steering) => start_steering(editor, steering, button),
                    None if button == PointerButton::Primary && input.steering.is_none() => {
                        input.is_using_tool = true;
                        use_tool(editor, tools::Event::Press, pos, modifiers);
                    }
                    None => {}
                }
            }
            Event::PointerButton { pos, button, pressed: false, modifiers } => {
                input.steering.take_if(|(_, held_by)| *held_by == button);
                if button == PointerButton::Primary && std::mem::take(&mut input.is_using_tool) {
                    use_tool(editor, tools::Event::Release, pos, modifiers);
                }
            }
            Event::MouseWheel { unit, delta, modifiers, .. } if input.position.is_some_and(is_over) => {
                scroll(
                    editor,
                    if unit == MouseWheelUnit::Point { delta.y / POINTS_PER_NOTCH } else { delta.y },
                    modifiers,
                );
            }
            Event::Zoom(pinch) if input.position.is_some_and(is_over) => zoom(editor, 1.0 / pinch),
            Event::PointerGone if !input.is_using_tool && input.steering.is_none() => input.position = None,
            Event::WindowFocused(false) => {
                *input = Input::default();
                editor.workbench.end_drag();
            }
            _ => {}
        }
    }

    let input = &editor.viewport.input;
    match input.position.filter(|&position| input.is_using_tool || (input.steering.is_none() && is_over(position))) {
        Some(position) => use_tool(editor, tools::Event::Move, position, held),
        None if editor.is_working() => {}
        None => {
            (editor.viewport.cursor, editor.viewport.see_through) = Default::default();
            editor.workbench.leave();
            let report = editor.workbench.resume(&mut editor.level.document);
            conclude(editor, report);
        }
    }
    let select = &editor.workbench.select;
    let is_on_selection = editor.workbench.hovered().is_some_and(|id| select.selection().contains(id));
    if response.double_clicked() && is_on_selection && selecting::has_selection(editor) {
        selecting::expand(editor, tools::Query::Connected);
    }
    if editor.viewport.input.is_flying() {
        fly(editor);
    }
}

fn steering_for(button: PointerButton, held: Modifiers, space: bool) -> Option<Steering> {
    match button {
        PointerButton::Secondary => Some(Steering::Fly),
        PointerButton::Middle => Some(if held.shift { Steering::Pan } else { Steering::Orbit }),
        PointerButton::Primary if space || (held.alt && held.shift) => Some(Steering::Pan),
        PointerButton::Primary if held.alt => Some(Steering::Orbit),
        _ => None,
    }
}

fn start_steering(editor: &mut Editor, steering: Steering, button: PointerButton) {
    // Orbit about what is in the middle of the view, and pan at the speed of what was grabbed.
    let rect = editor.viewport.rect;
    let anchor = if steering == Steering::Pan { editor.viewport.input.position } else { Some(rect.center()) };
    if let Some(point) = anchor.and_then(|position| super::point_at(editor, position)) {
        editor.viewport.camera.focus_on(point);
    }
    (editor.viewport.input.steering, editor.viewport.wants_framing) = (Some((steering, button)), false);
}

fn use_tool(editor: &mut Editor, event: tools::Event, position: Pos2, held: Modifiers) {
    if editor.is_working() {
        if event == tools::Event::Release {
            editor.workbench.end_drag();
        }
        return;
    }
    let force = !editor.viewport.is_flying() && keys::FORCE.is_held(editor);
    let ray = super::see_through::ray_at(editor, position);
    let pointer = Pointer { ray, keys: Keys { shift: held.shift, ctrl: held.command, force } };
    editor.viewport.cursor = Some((position, ray));
    if event == tools::Event::Press || !editor.viewport.input.is_using_tool {
        editor.workbench.select.handle = super::handles::under(editor, position);
    }
    let report = editor.workbench.handle(&mut editor.level.document, event, pointer);
    conclude(editor, report);
    // The panels were drawn before this.
    if event != tools::Event::Move {
        editor.egui.request_repaint();
    }
}

/// Logs the edit that the tools have made, or makes the one that they have left.
fn conclude(editor: &mut Editor, report: Option<Report>) {
    report.iter().for_each(|report| editor.log.report(report, editor.level.document.level().grid()));
    match editor.workbench.take_heavy() {
        Some(Heavy::Edit(preview)) => editor.commit(*preview, |_| {}),
        Some(Heavy::Select(marquee)) => {
            selecting::find(editor, Size::Large, move |context| marquee.selection(context.level), |_| {});
        }
        None => {}
    }
}

fn scroll(editor: &mut Editor, notches: f32, held: Modifiers) {
    if !held.command {
        return zoom(editor, ZOOM_PER_NOTCH.powf(notches));
    }
    let scrolled = editor.viewport.input.storey_scroll + notches;
    editor.viewport.input.storey_scroll = scrolled.fract();
    change_storey(editor, scrolled.trunc() as i16);
}

fn zoom(editor: &mut Editor, factor: f32) {
    let (camera, position) = (editor.viewport.camera, editor.viewport.input.position);
    let under_cursor = position.map(|position| {
        let at_target_depth = || camera.ray(editor.viewport.rect, position).at(camera.distance);
        super::point_at(editor, position)
            .filter(|point| point.distance(camera.eye()) < camera.distance * 20.0)
            .unwrap_or_else(at_target_depth)
    });
    editor.viewport.camera.zoom(factor, under_cursor.unwrap_or(camera.target));
    editor.viewport.wants_framing = false;
}

fn fly(editor: &mut Editor) {
    let motion = editor.egui.input(|input| {
        let axis = |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        let hurry = if input.modifiers.shift { 3.0 } else { 1.0 };
        Vec3::new(axis(Key::A, Key::D), axis(Key::Q, Key::E), axis(Key::S, Key::W)) * hurry * input.stable_dt.min(0.1)
    });
    if motion != Vec3::ZERO {
        editor.viewport.camera.fly(motion);
        editor.egui.request_repaint();
    }
}
