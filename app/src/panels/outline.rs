//! The outline: named pieces, and then every definition in use with its pieces.

use std::collections::BTreeSet;

use egui::{ScrollArea, Ui};
use gridwright_core::level::PieceId;
use gridwright_core::tools::Combine;
use gridwright_core::ustr::Ustr;

use super::{list_row, name_of};
use crate::editor::Editor;
use crate::phrases::grouped;
use crate::selecting;
use crate::theme::Palette;
use crate::viewport;
use crate::widgets::{icon_button, search_field};

/// Of one definition.
const MOST_LISTED: usize = 500;

#[derive(Clone, Copy)]
enum Row {
    Named(PieceId),
    Definition(Ustr, usize),
    Piece(PieceId),
    More(usize),
}

#[derive(Default)]
pub(super) struct OutlinePanel {
    search: String,
    open: BTreeSet<Ustr>,
    rows: Vec<Row>,
    /// The census that the rows are good for.
    listed: Option<u64>,
}

fn rows(editor: &Editor) -> Vec<Row> {
    let (panel, level, census) = (&editor.panels.outline, editor.level.document.level(), editor.viewport.census());
    let (view, search) = (level.view(), panel.search.trim().to_lowercase());
    let matches = |text: &str| text.to_lowercase().contains(&search);
    let mut named: Vec<_> = census.totals().named.iter().filter_map(|&(_, id)| view.piece(id)).collect();
    named.retain(|piece| piece.name().is_some_and(matches) || matches(&piece.title()));
    named.sort_unstable_by_key(|piece| piece.piece.name());
    let mut rows: Vec<Row> = named.iter().map(|piece| Row::Named(piece.id)).collect();
    rows.extend(search.parse().ok().filter(|&id| view.piece(id).is_some()).map(Row::Named));
    let mut used: Vec<_> =
        census.totals().by_definition.iter().map(|(&id, &count)| (name_of(view, id), id, count)).collect();
    used.sort_unstable();
    for (_, id, count) in used.into_iter().filter(|(name, id, _)| matches(name) || matches(id)) {
        rows.push(Row::Definition(id, count));
        if panel.open.contains(&id) {
            let mut pieces: Vec<_> = census.pieces(level, |def, _| def == id).take(MOST_LISTED).collect();
            pieces.sort_unstable_by_key(|piece| piece.sort_key(level.grid()));
            rows.extend(pieces.iter().map(|piece| Row::Piece(piece.id)));
            rows.extend((count > MOST_LISTED).then(|| Row::More(count - MOST_LISTED)));
        }
    }
    rows
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    if search_field(ui, &mut editor.panels.outline.search, "Search the level", f32::INFINITY).changed() {
        editor.panels.outline.listed = None;
    }
    let version = Some(editor.viewport.census().version());
    if std::mem::replace(&mut editor.panels.outline.listed, version) != version {
        editor.panels.outline.rows = rows(editor);
    }
    let count = editor.panels.outline.rows.len();
    if count == 0 {
        ui.weak(if editor.panels.outline.search.is_empty() { "The level has no pieces." } else { "Nothing matches." });
    }
    (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (egui::Vec2::ZERO, 3.0);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ui.spacing().interact_size.y, count, |ui, range| {
        range.for_each(|index| _ = ui.horizontal(|ui| row(editor, ui, editor.panels.outline.rows[index])));
    });
}

fn row(editor: &mut Editor, ui: &mut Ui, row: Row) {
    let (view, palette) = (editor.level.document.view(), Palette::of(ui));
    let combine = ui.input(|input| match input.modifiers {
        held if held.command => Combine::Subtract,
        held if held.shift => Combine::Add,
        _ => Combine::Replace,
    });
    match row {
        Row::More(count) => _ = ui.weak(format!("      and {} more", grouped(count))),
        Row::Definition(id, count) => {
            let (name, panel) = (name_of(view, id), &mut editor.panels.outline);
            let (arrow, verb) = if panel.open.contains(&id) { ("down", "Fold") } else { ("right", "Unfold") };
            if icon_button(ui, arrow, &format!("{verb} {name}")).clicked() {
                panel.open = &panel.open ^ &BTreeSet::from([id]);
                panel.listed = None;
            }
            let button =
                egui::Button::selectable(false, name.as_str()).right_text(egui::RichText::new(grouped(count)).weak());
            let button = ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), 0.0)));
            if crate::widgets::named(button, &format!("Select every {name}")).clicked() {
                let pieces = editor.viewport.census().pieces(view.level(), |def, _| def == id);
                let ids: Vec<_> = pieces.map(|piece| piece.id).collect();
                selecting::select(editor, ids, combine);
            }
        }
        Row::Named(id) | Row::Piece(id) => {
            let Some(piece) = view.piece(id) else { return };
            let is_named = matches!(row, Row::Named(_));
            ui.add_space(if is_named { 0.0 } else { 18.0 });
            let text = piece.name().map_or_else(|| piece.slot.to_string(), str::to_owned);
            let place = if is_named { piece.title().to_string() } else { format!("storey {}", piece.storey) };
            let icon = match () {
                _ if view.is_hidden(&piece) => "eye-off",
                _ if view.lock_on(&piece).is_some() => "lock",
                _ => "place",
            };
            let is_selected = editor.workbench.select.selection().contains(id);
            if list_row(ui, is_selected, (icon, palette.faint), &text, &place).clicked() {
                if combine == Combine::Replace {
                    viewport::fly_to_piece(editor, id);
                }
                selecting::select(editor, [id], combine);
            }
        }
    }
}
