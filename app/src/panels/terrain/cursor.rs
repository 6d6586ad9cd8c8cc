//! The outline of the brush, or of the block being captured. A preview shows only what would change, which may be nothing.

use egui::{Color32, LayerId};
use gridwright_core::grid::{Rect, Side};
use gridwright_core::terrain::{Area, Block, CORNERS, corner_heights};
use gridwright_core::tools::{Brush, Mode, Purpose};

use crate::editor::Editor;

/// The rectangles under the brush, while the terrain tool has the pointer.
fn footprint(editor: &Editor) -> Option<Vec<Rect>> {
    let (workbench, tool) = (&editor.workbench, &editor.workbench.terrain);
    let cursor =
        tool.cursor().filter(|_| workbench.mode().is_terrain() && crate::viewport::cursor_cell(editor).is_some())?;
    if workbench.mode() == Mode::Terrain && tool.purpose == Purpose::Pick {
        return Some(vec![workbench.stroke().map_or(Rect::of(cursor), |stroke| Block::largest_in(stroke.rect()))]);
    }
    let brush = workbench.stroke().map_or(workbench.brush, |stroke| stroke.brush);
    let size = if tool.uses_size() && brush != Brush::Rectangle { tool.size } else { 1 };
    Some(tool.tip.rects(size).into_iter().map(|rect| Rect { min: rect.min + cursor, max: rect.max + cursor }).collect())
}

pub(super) fn show(editor: &Editor) {
    let (Some(rects), view, mut area) = (footprint(editor), editor.level.document.view(), Area::default()) else {
        return;
    };
    rects.into_iter().for_each(|rect| area.add_rect(rect));
    let painter = editor.egui.layer_painter(LayerId::background()).with_clip_rect(editor.viewport.rect);
    for (cell, side) in area.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        if !area.contains(cell.step(side)) {
            let heights = corner_heights(view.ground(cell).unwrap_or_default(), view.grid());
            let project = |corner: usize| {
                editor.viewport.project(view.grid().to_world((cell + CORNERS[corner]).corner(), heights[corner]))
            };
            if let Some((from, to)) = project(side as usize).zip(project((side as usize + 1) % 4)) {
                painter.line_segment([from, to], (1.5, Color32::from_white_alpha(200)));
            }
        }
    }
}
