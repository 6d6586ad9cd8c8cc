//! What is drawn over the level: ghosts, indicators, highlights and guides.

mod comparison;
mod indicator;
mod plan;
mod selection;
mod sheet;
mod swath;

use gridwright_core::grid::{ChunkPos, Rect};
use gridwright_core::level::PieceId;
use gridwright_core::model::Color;
use gridwright_core::rules::Problem;
use gridwright_core::tools::{Brush, Mode};

pub(super) use indicator::rect_corners;
pub(super) use sheet::{Ink, Marks};

use super::{drawn_grid, room_tint};
use crate::editor::Editor;
use crate::preferences::BlockedPattern;

/// All that the marks depend on; they are collected again when it changes.
#[derive(PartialEq)]
pub(super) struct Subject {
    versions: (u64, u64),
    storey: i16,
    mode: Mode,
    pinned: Option<PieceId>,
    spotlight: Option<Problem>,
    rooms_around: Option<ChunkPos>,
    stroke: Option<Rect>,
    faded: Vec<PieceId>,
    cutaway: bool,
    compared: Option<u64>,
    grid: Option<drawn_grid::Patch>,
    /// The selection's version, the box being dragged, and whether something is in hand.
    selecting: (u64, Option<Rect>, bool),
    /// Whether they are shown, and the version of the census if it lists any.
    links: (bool, Option<u64>),
    colors: (Color, Color, BlockedPattern),
}

impl Subject {
    pub fn of(editor: &Editor) -> Self {
        let (workbench, preferences, census) = (&editor.workbench, &editor.preferences, editor.viewport.census());
        Self {
            versions: (workbench.version(), editor.level.document.revision()),
            storey: workbench.storey(),
            mode: workbench.mode(),
            pinned: workbench.info.pinned,
            spotlight: editor.viewport.spotlight.clone(),
            rooms_around: editor.viewport.tint_rooms.then(|| room_tint::centre_chunk(editor)),
            stroke: workbench.stroke().map(|stroke| stroke.rect()),
            faded: editor.viewport.see_through.faded.clone(),
            selecting: (
                workbench.select.selection().version(),
                workbench.select.marquee().map(|(rect, _)| rect),
                workbench.select.is_carrying(),
            ),
            links: (preferences.show_links, (!census.totals().linking.is_empty()).then(|| census.version())),
            grid: drawn_grid::Patch::of(editor),
            cutaway: editor.viewport.cutaway,
            compared: editor.level.comparison.as_ref().map(|comparison| comparison.version),
            colors: (preferences.allowed_color, preferences.blocked_color, preferences.blocked_pattern),
        }
    }
}

pub(super) fn collect(editor: &Editor, pixels_per_point: f32) -> Marks {
    let (workbench, document) = (&editor.workbench, &editor.level.document);
    let mut marks = Marks::new(&editor.preferences, editor.graphics.renderer.gpu(), pixels_per_point);
    let (view, blocked) = (document.view(), marks.blocked);
    let floor = f32::from(workbench.storey()) * view.grid().storey_height;
    if let Some(bounds) = view.settings().bounds {
        marks.outline(&indicator::rect_corners(view.grid(), bounds, floor), Ink::WARNING, 2.0);
    }
    drawn_grid::Patch::of(editor).iter().for_each(|patch| patch.mark(&mut marks));
    comparison::mark(editor, &mut marks);
    marks.begin_topic();
    if editor.viewport.tint_rooms {
        room_tint::mark(editor, &mut marks);
    }
    selection::mark(editor, &mut marks);
    marks.begin_topic();
    if let Some(plan) = workbench.plan() {
        plan::mark(editor, plan, &mut marks);
    }
    marks.begin_topic();
    if let Some(stroke) =
        workbench.stroke().filter(|stroke| workbench.mode() == Mode::Demolish && stroke.brush != Brush::Line)
    {
        let framed = workbench.framed(view);
        let height = editor.viewport.grid_datum + f32::from(workbench.storey()) * framed.grid().storey_height;
        marks.outline(&indicator::framed_corners(framed, stroke.rect(), height), blocked, 2.0);
    }
    marks.highlight(view, editor.viewport.see_through.faded.iter().copied(), Ink::NEUTRAL, 45);
    marks.highlight(view, workbench.lifted(), Ink::NEUTRAL, 70);
    marks.highlight(view, workbench.hovered().filter(|_| workbench.mode() != Mode::Select), marks.allowed, 130);
    if workbench.mode() == Mode::Info
        && let Some(piece) = workbench.hovered().or(workbench.info.pinned).and_then(|id| view.piece(id))
    {
        let relations = document.relations(piece);
        marks.highlight(view, workbench.info.pinned.filter(|_| workbench.hovered().is_none()), marks.allowed, 130);
        marks.highlight(view, relations.held_up_by.iter().map(|other| other.id), Ink::HOLDER, 110);
        marks.highlight(view, relations.holds_up.iter().map(|other| other.id), Ink::WARNING, 110);
    }
    if let Some(Problem { piece, refusal }) = &editor.viewport.spotlight {
        plan::mark_refused(
            &mut marks,
            editor,
            view,
            piece.and_then(|id| view.piece(id)),
            std::slice::from_ref(refusal),
            blocked,
        );
    }
    marks
}
