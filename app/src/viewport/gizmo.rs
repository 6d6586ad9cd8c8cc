//! The axis gizmo: which way is which, and a click to look along it.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Ui, pos2, vec2};
use glam::Vec3;

use crate::camera::{OrbitCamera, Viewpoint};
use crate::widgets::labelled;

const ARM: f32 = 27.0;
const KNOB: f32 = 8.5;
const RED: Color32 = Color32::from_rgb(236, 104, 104);
const GREEN: Color32 = Color32::from_rgb(132, 204, 100);
const BLUE: Color32 = Color32::from_rgb(92, 160, 250);

pub(super) fn area(viewport: Rect) -> Rect {
    Rect::from_center_size(pos2(viewport.right() - 48.0, viewport.top() + 48.0), vec2(2.0, 2.0) * (ARM + KNOB))
}

pub(super) fn show(camera: &mut OrbitCamera, ui: &Ui, viewport: Rect) {
    let mut knobs = [
        (Vec3::X, RED, "X", "View from the east", Viewpoint::East),
        (Vec3::Y, GREEN, "Y", "View from above", Viewpoint::Top),
        (Vec3::Z, BLUE, "Z", "View from the south", Viewpoint::South),
        (Vec3::NEG_X, RED, "", "View from the west", Viewpoint::West),
        (Vec3::NEG_Z, BLUE, "", "View from the north", Viewpoint::North),
    ];
    knobs.sort_by(|a, b| a.0.dot(camera.toward_eye()).total_cmp(&b.0.dot(camera.toward_eye())));
    let (centre, right, up) = (area(viewport).center(), camera.right(), camera.up());
    for (axis, color, letter, label, viewpoint) in knobs {
        let at = centre + vec2(axis.dot(right), -axis.dot(up)) * ARM;
        let response =
            ui.interact(Rect::from_center_size(at, vec2(2.0, 2.0) * KNOB), ui.scope_id().with(label), Sense::CLICK);
        let response = labelled(response, Role::Button, label).on_hover_text(label);
        let color = if response.hovered() { Color32::WHITE } else { color };
        if letter.is_empty() {
            ui.painter().circle(at, KNOB - 2.5, color.gamma_multiply(0.25), (1.2, color));
        } else {
            ui.painter().line_segment([centre, at], (2.0, color));
            ui.painter().circle_filled(at, KNOB, color);
            ui.painter().text(at, Align2::CENTER_CENTER, letter, FontId::proportional(11.5), Color32::BLACK);
        }
        if response.clicked() {
            camera.look_from(viewpoint);
            ui.ctx().request_repaint();
        }
    }
}
