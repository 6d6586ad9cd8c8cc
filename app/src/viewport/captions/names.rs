//! The names of rooms and of a map's objects.

use egui::{Align2, Id, Ui, vec2};
use glam::Vec3;
use gridwright_core::catalog::{FieldValue, own_field};
use gridwright_core::fit::body_of;
use gridwright_core::grid::{ChunkPos, Rect};

use super::bubble;
use crate::editor::Editor;
use crate::viewport::room_tint::{floor_height, nearby_areas};

const ROOM_NAMES_SHOWN: usize = 60;
const OBJECT_NAMES_SHOWN: usize = 150;
/// In points. Over smaller cells, names would hide the map.
const NAMED_FROM_CELL: f32 = 9.0;

pub(super) fn of_rooms(editor: &Editor) {
    let (view, rooms) = (editor.level.document.view(), editor.level.document.rooms());
    let areas = nearby_areas(editor);
    let named = areas.iter().filter_map(|area| Some((area, rooms.name(area)?)));
    for (area, name) in named.take(ROOM_NAMES_SHOWN) {
        let middle = (area.bounds.min.centre() + area.bounds.max.centre()) / 2.0;
        let point = view.grid().to_world(middle, floor_height(view, area.first, area.storey));
        if let Some(at) = editor.viewport.project(point).filter(|&at| editor.viewport.rect.contains(at)) {
            bubble(editor, Id::unique(("room", area.key())), Align2::CENTER_CENTER, at, 160.0, |ui| {
                drop(ui.small(name))
            });
        }
    }
}

/// Each flat object's text, name or class, unless that would cover another's.
pub(super) fn of_objects(editor: &Editor, ui: &Ui) -> Option<()> {
    let (viewport, view) = (&editor.viewport, editor.level.document.view());
    let cell_at = |at| Some(view.grid().cell_at(viewport.camera.ray(viewport.rect, at).at_height(0.0)?));
    let (rect, target) = (viewport.rect, viewport.camera.target);
    let step = viewport.project(target + viewport.camera.right() * view.grid().cell().x)? - viewport.project(target)?;
    let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let seen = Rect::around(corners.into_iter().filter_map(cell_at))?;
    let seen = seen.grown(32).intersection(Rect::of(view.grid().cell_at(target)).grown(256))?;
    let chunks = ChunkPos::split(seen).filter(|_| step.length() >= NAMED_FROM_CELL);
    let pieces = chunks.flat_map(|(chunk, _)| view.level().pieces_of_chunk(chunk, 0));
    let mut pieces: Vec<_> = pieces.filter(|piece| piece.def.flat().is_some() && !view.is_hidden(piece)).collect();
    pieces.sort_unstable_by_key(|piece| piece.id);
    let mut taken = Vec::<egui::Rect>::new();
    for piece in pieces {
        let text = |field| match piece.piece.details().fields.get(field) {
            Some(FieldValue::Text(text)) if !text.is_empty() => Some(text.as_str()),
            _ => None,
        };
        let class = || text(own_field::CLASS).filter(|_| piece.def.spec.editor_only);
        let Some(name) = text(own_field::TEXT).or(piece.piece.name()).or_else(class) else { continue };
        let bounds = body_of(view, piece).bounds();
        let is_text = text(own_field::TEXT).is_some();
        let point = if is_text { bounds.centre() } else { Vec3::new(bounds.centre().x, 0.0, bounds.min.z) };
        let Some(at) = viewport.project(point).filter(|&at| rect.contains(at)) else { continue };
        let words = ui.painter().layout(name.to_owned(), egui::FontId::proportional(11.0), egui::Color32::WHITE, 180.0);
        let pivot = if is_text { Align2::CENTER_CENTER } else { Align2::CENTER_BOTTOM };
        let plate = pivot.anchor_size(at - vec2(0.0, if is_text { 0.0 } else { 9.0 }), words.size() + vec2(8.0, 2.0));
        let plate =
            plate.translate(vec2((rect.left() - plate.left()).max(0.0) - (plate.right() - rect.right()).max(0.0), 0.0));
        if taken.len() < OBJECT_NAMES_SHOWN && !taken.iter().any(|other| other.intersects(plate)) {
            ui.painter().rect_filled(plate, 3.0, egui::Color32::from_black_alpha(170));
            ui.painter().galley(plate.min + vec2(4.0, 1.0), words, egui::Color32::WHITE);
            taken.push(plate);
        }
    }
    Some(())
}
