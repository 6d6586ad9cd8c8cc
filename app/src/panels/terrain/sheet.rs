//! A tile set laid out as in its sheet, with its named tiles after it.

use egui::{Pos2, Rect, Role, Sense, Ui, vec2};
use gridwright_core::catalog::{Orientation, TileKey, TileSet};

use super::art::Art;
use crate::theme::Palette;
use crate::widgets::labelled;

#[derive(Default)]
pub(super) struct Sheet {
    /// The tiles in view.
    pub tiles: Vec<(TileKey, Rect)>,
    /// The tile on which a button went down, for as long as it is held.
    pub pressed: Option<TileKey>,
    pub pointer: Option<Pos2>,
}

impl Sheet {
    /// `cell` is the project's cell size, to which models are drawn.
    pub fn show(ui: &mut Ui, art: &mut Art, set: &TileSet, side: f32, cell: glam::Vec2) -> Self {
        let (columns, rows) =
            set.sheet_size().map_or((0, 0), |(columns, rows)| (usize::from(columns), usize::from(rows)));
        let named: Vec<_> =
            set.spec.tiles.iter().map(|it| it.tile).filter(|key| matches!(key, TileKey::Named(_))).collect();
        let across = if columns > 0 { columns } else { ((ui.available_width() / side) as usize).max(1) };
        let down = rows + named.len().div_ceil(across);
        let (whole, _) = ui.allocate_exact_size(vec2(across as f32, down as f32) * side, Sense::hover());
        let visible = whole.intersect(ui.clip_rect()).translate(-whole.min.to_vec2());
        let range =
            |low: f32, high: f32, count: usize| (low / side) as usize..((high / side).ceil() as usize).min(count);
        let mut sheet = Self { pointer: ui.input(|input| input.pointer.interact_pos()), ..Self::default() };
        for row in range(visible.top(), visible.bottom(), down) {
            for column in range(visible.left(), visible.right(), across) {
                let key = match row.checked_sub(rows) {
                    None => Some(TileKey::At(column as u16, row as u16)),
                    Some(row) => named.get(row * across + column).copied(),
                };
                let Some(key) = key else { continue };
                let rect = Rect::from_min_size(whole.min + vec2(column as f32, row as f32) * side, vec2(side, side))
                    .shrink(0.5);
                ui.painter().rect_filled(rect, 0.0, Palette::of(ui).hovered);
                art.tile(ui, rect, set, key, Orientation::UPRIGHT, cell);
                let response = ui.interact(rect, ui.scope_id().with(key), Sense::click_and_drag());
                let mut response = labelled(response, Role::Button, &format!("Tile {key}"));
                if let TileKey::Named(name) = key {
                    response = response.on_hover_text(name.as_str());
                }
                if response.is_pointer_button_down_on() || response.clicked() || response.secondary_clicked() {
                    sheet.pressed = Some(key);
                }
                sheet.tiles.push((key, rect));
            }
        }
        sheet
    }

    /// The tile under the pointer, while a button that went down on one is held.
    pub fn dragged_over(&self) -> Option<(TileKey, Rect)> {
        let pointer = self.pressed.and(self.pointer)?;
        self.tiles.iter().copied().find(|(_, rect)| rect.expand(0.5).contains(pointer))
    }
}
