//! The gizmo's handles and the measuring tape, drawn flat over the level at a steady size.

use egui::{Align2, Color32, Id, Pos2, Rect, Shape, Stroke, Ui, vec2};
use glam::{Vec3, Vec3Swizzles};
use gridwright_core::plan::Command;
use gridwright_core::tools::{Handle, Mode};

use super::captions::bubble;
use crate::editor::Editor;

/// In points.
const ARM: f32 = 74.0;
const REACH: f32 = 8.0;
const AXES: [(Vec3, Color32); 3] = [
    (Vec3::X, Color32::from_rgb(240, 90, 90)),
    (Vec3::Y, Color32::from_rgb(120, 215, 100)),
    (Vec3::Z, Color32::from_rgb(90, 150, 255)),
];
const GOLD: Color32 = Color32::from_rgb(255, 205, 80);
const SHADE: Color32 = Color32::from_black_alpha(150);

/// Each handle with its line in the window; a knob is a line of no length. Knobs come first, and win.
fn layout(editor: &Editor) -> Option<Vec<(Handle, Vec<Pos2>, Color32)>> {
    let (viewport, workbench) = (&editor.viewport, &editor.workbench);
    let gizmo = (workbench.mode() == Mode::Select).then(|| workbench.select.gizmo(editor.level.document.view()))??;
    let (origin, right) = (viewport.project(gizmo.origin)?, viewport.camera.right());
    let arm = ARM * 0.1 / viewport.project(gizmo.origin + right * 0.1)?.distance(origin).max(1e-3);
    let at = |way: Vec3| viewport.project(gizmo.origin + way * arm);
    let mut handles = Vec::new();
    // The knobs of a small piece stand off, so that it can still be dragged by its middle.
    let apart = |at: Pos2| origin + (at - origin).normalized() * at.distance(origin).max(2.2 * REACH);
    for &(handle, point) in &gizmo.sides {
        handles.extend(viewport.project(point).map(|at| (handle, vec![apart(at); 2], GOLD)));
    }
    let diagonal = (viewport.camera.up() - right).normalize();
    if gizmo.sides.is_empty() {
        handles.push((Handle::Scale(diagonal), vec![at(diagonal * 0.85)?; 2], Color32::WHITE));
    }
    // A flat object is moved by dragging it, and arrows would cover the knobs of a small one.
    let has_arrows = gizmo.sides.is_empty() || !editor.level.document.view().is_flat();
    for (way, color) in AXES.into_iter().filter(|_| has_arrows) {
        let line = vec![at(way * 0.15)?, at(way)?];
        // An arm that points at the eye cannot be pulled.
        handles.extend((line[0].distance(line[1]) > 14.0).then_some((Handle::Move(way), line, color)));
    }
    let around = (0..=40).map(|step| glam::Quat::from_rotation_y((step as f32 * 9.0).to_radians()) * Vec3::X);
    handles.push((Handle::Turn, around.map(|way| at(way * 0.62)).collect::<Option<_>>()?, GOLD));
    Some(handles)
}

pub(super) fn under(editor: &Editor, position: Pos2) -> Option<Handle> {
    let is_near = |ends: &[Pos2]| {
        let (line, to_cursor) = (ends[1] - ends[0], position - ends[0]);
        let share = (to_cursor.dot(line) / line.length_sq().max(1e-6)).clamp(0.0, 1.0);
        (to_cursor - line * share).length() <= REACH
    };
    layout(editor)?.into_iter().find(|(_, line, _)| line.windows(2).any(is_near)).map(|(handle, ..)| handle)
}

pub(super) fn show(editor: &Editor, ui: &Ui) {
    let (painter, plan) = (ui.painter(), editor.workbench.plan());
    for (handle, line, color) in layout(editor).into_iter().flatten().rev() {
        let is_hot = editor.workbench.select.handle == Some(handle);
        let (width, tip) = (if is_hot { 4.5 } else { 2.5 }, line[1]);
        if plan.is_some() && !is_hot {
            continue;
        } else if let Handle::Side(_) | Handle::Scale(_) = handle {
            let knob = Rect::from_center_size(tip, egui::Vec2::splat(6.0 + 2.0 * width));
            painter.rect(knob, 2.0, color, (1.5, SHADE), egui::StrokeKind::Outside);
            continue;
        }
        let way = (tip - line[0]).normalized();
        painter.line(line.clone(), Stroke::new(width + 2.0, SHADE));
        painter.line(line, Stroke::new(width, color));
        if handle != Handle::Turn {
            let head = vec![tip + way * 11.0, tip - way * 3.0 + way.rot90() * 6.0, tip - way * 3.0 - way.rot90() * 6.0];
            painter.add(Shape::convex_polygon(head, color, (1.0, SHADE)));
        }
    }
    if let Some((text, (cursor, _))) = reading(editor).zip(editor.viewport.cursor) {
        bubble(editor, Id::unique("reading"), Align2::LEFT_BOTTOM, cursor + vec2(18.0, -26.0), 240.0, |ui| {
            ui.strong(text);
        });
    }
    tape(editor, ui);
}

/// The numbers of the drag in progress.
fn reading(editor: &Editor) -> Option<String> {
    if let Some((rect, _)) = editor.workbench.select.marquee() {
        return Some(format!("{} × {}", rect.size().x, rect.size().z));
    }
    Some(match editor.workbench.plan()?.command() {
        Command::Reshape(reshape) => match reshape.size? {
            Vec3 { x, y: 0.0, z } => format!("{x:.2} × {z:.2} m"),
            Vec3 { x, y, z } => format!("{x:.2} × {y:.2} × {z:.2} m"),
        },
        Command::Transform(it) if it.scale.is_some() => format!("× {:.2}", it.scale?),
        Command::Transform(it) if it.offset != Vec3::ZERO => format!("{:.2} m", it.offset.length()),
        Command::Transform(it) if it.by != Default::default() => format!("x {:+}   z {:+}", it.by.x, it.by.z),
        Command::Transform(it) if it.yaw != 0.0 => format!("{:.0}°", it.yaw),
        _ => return None,
    })
}

fn tape(editor: &Editor, ui: &Ui) -> Option<()> {
    let [from, to] = editor.workbench.measure.tape()?;
    let ends = [editor.viewport.project(from)?, editor.viewport.project(to)?];
    ui.painter().line_segment(ends, Stroke::new(4.5, SHADE));
    ui.painter().line_segment(ends, Stroke::new(2.0, GOLD));
    ends.iter().for_each(|&end| _ = ui.painter().circle(end, 4.0, GOLD, (1.5, SHADE)));
    let cells = ((to - from).xz() / editor.level.document.level().grid().cell()).abs();
    bubble(
        editor,
        Id::unique("tape"),
        Align2::CENTER_BOTTOM,
        ends[0].lerp(ends[1], 0.5) - vec2(0.0, 12.0),
        260.0,
        |ui| {
            ui.strong(format!("{:.2} m", from.distance(to)));
            ui.small(format!("{:.1} × {:.1} cells · {:.2} m high", cells.x, cells.y, (to.y - from.y).abs()));
        },
    );
    Some(())
}
