//! The level in numbers.

use egui::{ScrollArea, Ui};

use super::name_of;
use crate::editor::Editor;
use crate::phrases::grouped;
use crate::widgets::{LEDGER_LINE, ledger_line, section_title};

pub(super) fn show(editor: &Editor, ui: &mut Ui) {
    ui.set_width(540.0);
    super::window_heading(ui, "Statistics");
    let (level, totals) = (editor.level.document.level(), editor.viewport.census().totals());
    let triangles_of = |id| {
        let def = level.catalog().piece(id).filter(|def| def.is_loaded());
        def.map_or(0, |def| def.look().model.triangles())
    };
    let mut used: Vec<_> = totals.by_definition.iter().map(|(&id, &count)| (count, id)).collect();
    used.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    ui.spacing_mut().item_spacing = egui::vec2(28.0, 3.0);
    ui.columns_const(|[left, right]| {
        ScrollArea::vertical().id_salt("totals").max_height(400.0).min_scrolled_height(400.0).show(left, |ui| {
            section_title(ui, "Level");
            ledger_line(ui, "Pieces", grouped(level.piece_count()));
            ledger_line(ui, "Kinds of piece", grouped(used.len()));
            ledger_line(
                ui,
                "Triangles in pieces",
                grouped(used.iter().map(|&(count, id)| count * triangles_of(id)).sum()),
            );
            let size = editor.viewport.census().cells().map(|cells| cells.size()).unwrap_or_default();
            ledger_line(ui, "Extent in cells", format!("{} × {}", size.x, size.z));
            ledger_line(ui, "Named pieces", grouped(totals.named.len()));
            ledger_line(ui, "Pieces with links", grouped(totals.linking.len()));
            ledger_line(ui, "Problems", grouped(editor.level.document.problems().len()));
            let costs: std::collections::BTreeMap<_, _> = level.totals().collect();
            costs
                .into_iter()
                .for_each(|(resource, total)| ledger_line(ui, &format!("Cost in {resource}"), grouped(total as usize)));
            section_title(ui, "By storey");
            totals
                .by_storey
                .iter()
                .rev()
                .for_each(|(storey, &count)| ledger_line(ui, &format!("Storey {storey}"), grouped(count)));
        });
        section_title(right, "By piece");
        let area = ScrollArea::vertical().id_salt("pieces").max_height(380.0).min_scrolled_height(380.0);
        area.show_rows(right, LEDGER_LINE, used.len(), |ui, rows| {
            ui.set_max_width(ui.available_width() - 12.0);
            used[rows].iter().for_each(|&(count, id)| ledger_line(ui, &name_of(level.view(), id), grouped(count)));
        });
    });
}
