//! The rooms around the camera, for naming them and finding their gaps.

use egui::{Align, Color32, Layout, ScrollArea, Ui, vec2};
use gridwright_core::plan::{Command, NameRoom};

use crate::editor::Editor;
use crate::phrases::counted;
use crate::theme::Palette;
use crate::viewport::{fly_to_cell, nearby_areas, room_color};
use crate::widgets::{committed_text, icon, icon_button};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    ui.checkbox(&mut editor.viewport.tint_rooms, "Tint rooms and show gaps");
    let areas = nearby_areas(editor);
    if areas.is_empty() {
        ui.weak("There is no room nearby on this storey. A room is floor with walls or doors all round.");
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ui.spacing().interact_size.y, areas.len(), |ui, rows| {
        for area in &areas[rows] {
            ui.horizontal(|ui| {
                let [red, green, blue] = room_color(area);
                if area.is_room() {
                    egui::color_picker::show_color(ui, Color32::from_rgb(red, green, blue), vec2(14.0, 14.0));
                } else {
                    ui.add(icon("warning", 14.0).tint(Palette::of(ui).warning));
                    ui.label(format!("Almost a room: {}", counted(area.gaps.len(), "gap")));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let place = area.gaps.first().map_or(area.first, |(cell, _)| *cell);
                    if icon_button(ui, "frame", &format!("Go to {place}")).clicked() {
                        editor.viewport.tint_rooms = true;
                        fly_to_cell(editor, place, area.storey);
                    }
                    let name = editor.level.document.rooms().name(area).unwrap_or_default();
                    if area.is_room()
                        && let Some(name) =
                            committed_text(ui, area.key(), &format!("Name the room at {}", area.first), name)
                    {
                        editor.run(Command::NameRoom(NameRoom {
                            at: area.first,
                            storey: area.storey,
                            name: Some(name),
                            sealed: None,
                        }));
                    }
                });
            });
        }
    });
}
