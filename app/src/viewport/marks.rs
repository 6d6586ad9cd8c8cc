//! What is drawn over the level: ghosts, indicators, highlights and guides.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use gridwright_core::fit::{body_of, open_sockets};
use gridwright_core::grid::{Cell, ChunkPos, MountKind, Rect};
use gridwright_core::level::{PieceId, Placed, View};
use gridwright_core::model::{Color, Model};
use gridwright_core::plan::{Command, Plan, Refused};
use gridwright_core::rules::{Code, Problem, Refusal};
use gridwright_core::terrain::{CORNERS, corner_heights};
use gridwright_core::tools::{Brush, Mode};
use gridwright_render::{Fill, Ghost, Line, Overlay, Quad};

use super::{comparison, drawn_grid, indicator, room_tint, selection_marks};
use crate::editor::Editor;
use crate::preferences::BlockedPattern;
use crate::scene::Graphics;

/// A drag of more pieces than this shows the rest by their indicators alone.
const GHOSTS_ON_SOFTWARE: usize = 2_000;
const MOST_MARKS: usize = 70_000;

/// How something is marked.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ink {
    pub rgb: [u8; 3],
    pub fill: Fill,
}

impl Ink {
    pub const WARNING: Self = Self::flat([255, 184, 48]);
    const NEUTRAL: Self = Self::flat([255, 255, 255]);
    const HOLDER: Self = Self::flat([96, 220, 140]);

    pub const fn flat(rgb: [u8; 3]) -> Self {
        Self { rgb, fill: Fill::Flat }
    }

    fn with_alpha(self, alpha: u8) -> [u8; 4] {
        [self.rgb[0], self.rgb[1], self.rgb[2], alpha]
    }
}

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
    compared: u64,
    grid: Option<drawn_grid::Patch>,
    /// The selection's version, the box being dragged, and whether something is in hand.
    selecting: (u64, Option<Rect>, bool),
    /// Whether they are shown, whether on all storeys, and the census that lists them.
    links: (bool, bool, u64),
    colors: (Color, Color, BlockedPattern),
}

impl Subject {
    pub fn of(editor: &Editor) -> Self {
        let (workbench, preferences) = (&editor.workbench, &editor.preferences);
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
            links: (preferences.show_links, editor.viewport.cutaway, editor.viewport.census().version()),
            grid: drawn_grid::Patch::of(editor),
            compared: comparison::version(editor),
            colors: (preferences.allowed_color, preferences.blocked_color, preferences.blocked_pattern),
        }
    }
}

pub(super) struct Marks {
    ghosts: Vec<(Arc<Model>, Affine3A, [u8; 4], Fill)>,
    lines: Vec<Line>,
    quads: Vec<Quad>,
    allowed: Ink,
    blocked: Ink,
    most_ghosts: usize,
    pixels_per_point: f32,
}

impl Marks {
    pub fn collect(editor: &Editor, pixels_per_point: f32) -> Self {
        let (workbench, document, preferences) = (&editor.workbench, &editor.level.document, &editor.preferences);
        let (view, rgb) = (document.view(), |Color([r, g, b, _])| [r, g, b]);
        let fill = if preferences.blocked_pattern == BlockedPattern::Flat { Fill::Flat } else { Fill::Striped };
        let mut marks = Self {
            ghosts: Vec::new(),
            lines: Vec::new(),
            quads: Vec::new(),
            allowed: Ink::flat(rgb(preferences.allowed_color)),
            blocked: Ink { rgb: rgb(preferences.blocked_color), fill },
            most_ghosts: if editor.graphics.renderer.gpu().is_software() { GHOSTS_ON_SOFTWARE } else { MOST_MARKS },
            pixels_per_point,
        };
        let floor = f32::from(workbench.storey()) * view.grid().storey_height;
        if let Some(bounds) = view.settings().bounds {
            marks.outline(&indicator::rect_corners(view.grid(), bounds, floor), Ink::WARNING, 2.0);
        }
        drawn_grid::Patch::of(editor).iter().for_each(|patch| patch.mark(&mut marks));
        comparison::mark(editor, &mut marks);
        if editor.viewport.tint_rooms {
            room_tint::mark(editor, &mut marks);
        }
        selection_marks::mark(editor, &mut marks);
        if let Some(plan) = workbench.plan() {
            marks.plan(editor, plan);
        }
        if let Some(stroke) =
            workbench.stroke().filter(|stroke| workbench.mode() == Mode::Demolish && stroke.brush != Brush::Line)
        {
            let framed = workbench.framed(view);
            let height = editor.viewport.grid_datum + f32::from(workbench.storey()) * framed.grid().storey_height;
            marks.outline(&indicator::framed_corners(framed, stroke.rect(), height), marks.blocked, 2.0);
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
            marks.refused(
                editor,
                view,
                piece.and_then(|id| view.piece(id)),
                std::slice::from_ref(refusal),
                marks.blocked,
            );
        }
        marks
    }

    fn plan(&mut self, editor: &Editor, plan: &Plan) {
        let level = editor.level.document.level();
        let (view, draft, verdicts) = (plan.view(level), plan.draft(), plan.verdicts());
        let is_removal = matches!(plan.command(), Command::Remove(_) | Command::Clear(_));
        // A group is judged as one, so only the slots at fault are marked.
        let is_group = matches!(plan.command(), Command::Transform(_) | Command::Reshape(_) | Command::Paste(_));
        let forced: rustc_hash::FxHashSet<PieceId> =
            verdicts.forced.iter().filter_map(|forced| Some(forced.piece.as_ref()?.id)).collect();
        for (list, ink) in
            [(&verdicts.refused, self.blocked), (&verdicts.forced, Ink { fill: self.blocked.fill, ..Ink::WARNING })]
        {
            for Refused { piece, refusals } in list.iter().take(MOST_MARKS) {
                if let Some(piece) = piece.as_ref().filter(|_| is_group && refusals.is_empty()) {
                    self.ghost(view, view.placed(piece), ink, 120);
                    continue;
                }
                self.refused(
                    editor,
                    if is_removal { level.view() } else { view },
                    piece.as_ref().map(|piece| view.placed(piece)),
                    refusals,
                    ink,
                );
            }
        }
        for piece in
            draft.added().filter(|piece| !forced.contains(&piece.id)).take(MOST_MARKS).map(|piece| view.placed(piece))
        {
            self.ghost(view, piece, self.allowed, if piece.def.is_region() { 90 } else { 185 });
            if !is_group {
                indicator::mark(self, view, piece, |_| true, self.allowed);
            }
        }
        let going = draft
            .removed()
            .take_while(|_| !is_group)
            .filter(|id| !draft.holds(*id) && !forced.contains(id))
            .take(MOST_MARKS);
        self.highlight(level.view(), going, Ink::flat(self.blocked.rgb), 190);
        if verdicts.accepted + verdicts.refused.len() == 1
            && let Some(piece) =
                draft.added().next().or(verdicts.refused.first().and_then(|refused| refused.piece.as_ref()))
            && piece.slot.kind() == MountKind::Free
            && !is_removal
        {
            for socket in open_sockets(level.view(), level.view().placed(piece)) {
                self.beacon(socket.position, view.grid().cell().min_element() * 0.07, Ink::HOLDER);
            }
        }
        let painted: Vec<Cell> = draft.terrain_changes(level).map(|change| change.cell).take(MOST_MARKS).collect();
        let is_painted: rustc_hash::FxHashSet<Cell> = painted.iter().copied().collect();
        for &cell in &painted {
            let corners = ground_corners(view, cell, 0);
            let open =
                gridwright_core::grid::Side::ALL.into_iter().filter(|&side| !is_painted.contains(&cell.step(side)));
            open.for_each(|side| {
                self.line(corners[side as usize], corners[(side as usize + 1) % 4], Ink::NEUTRAL, 1.5)
            });
        }
    }

    fn refused<'a>(
        &mut self,
        editor: &Editor,
        view: View<'a>,
        piece: Option<Placed<'a>>,
        refusals: &[Refusal],
        ink: Ink,
    ) {
        // The blockers stand in the level, whatever the plan would do to them.
        let blockers = refusals.iter().flat_map(|refusal| &refusal.blockers).copied().take(MOST_MARKS);
        self.highlight(editor.level.document.view(), blockers, Ink::WARNING, 140);
        let Some(piece) = piece else {
            for refusal in refusals {
                refusal.cells.iter().for_each(|&cell| self.patch(ground_corners(view, cell, refusal.storey), ink));
            }
            return;
        };
        let own = || refusals.iter().filter(|refusal| refusal.slot.is_none_or(|slot| slot == piece.slot));
        let is_at_fault = |cell: Option<Cell>| {
            own().any(|refusal| refusal.cells.is_empty() || cell.is_none_or(|cell| refusal.cells.contains(&cell)))
        };
        self.ghost(view, piece, ink, 175);
        indicator::mark(self, view, piece, is_at_fault, ink);
        indicator::mark(self, view, piece, |cell| !is_at_fault(cell), self.allowed);
        if self.ghosts.len() < 8 && refusals.iter().any(|refusal| refusal.code() == Code::NotIndoors) {
            let area = editor.level.document.rooms().area_at(piece.anchor(), piece.storey);
            area.iter().for_each(|area| room_tint::mark_gaps(editor.level.document.view(), area, self));
        }
    }

    pub fn ghost<'a>(&mut self, view: View<'a>, piece: Placed<'a>, ink: Ink, alpha: u8) {
        if self.ghosts.len() < self.most_ghosts {
            let body = body_of(view, piece);
            self.ghosts.push((body.look.model.clone(), body.world_from_model, ink.with_alpha(alpha), ink.fill));
        }
    }

    pub fn highlight(&mut self, view: View, pieces: impl IntoIterator<Item = PieceId>, ink: Ink, alpha: u8) {
        pieces.into_iter().filter_map(|id| view.piece(id)).for_each(|piece| self.ghost(view, piece, ink, alpha));
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, ink: Ink, width: f32) {
        self.tinted_line(from, to, ink.with_alpha(235), width);
    }

    pub fn tinted_line(&mut self, from: Vec3, to: Vec3, color: [u8; 4], width: f32) {
        if self.lines.len() < self.most_ghosts * 2 {
            self.lines.push(Line { from, to, color, width: width * self.pixels_per_point });
        }
    }

    pub fn outline(&mut self, corners: &[Vec3; 4], ink: Ink, width: f32) {
        (0..4).for_each(|index| self.line(corners[index], corners[(index + 1) % 4], ink, width));
    }

    pub fn wash(&mut self, corners: [Vec3; 4], ink: Ink, alpha: u8) {
        self.quads.push(Quad { corners, color: ink.with_alpha(alpha), fill: ink.fill });
    }

    /// A filled and outlined quad.
    pub fn patch(&mut self, corners: [Vec3; 4], ink: Ink) {
        self.wash(corners, ink, if ink.fill == Fill::Striped { 150 } else { 80 });
        self.outline(&corners, ink, 1.5);
    }

    fn beacon(&mut self, at: Vec3, radius: f32, ink: Ink) {
        for (a, b) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            self.patch([a, b, -a, -b].map(|way| at + way * radius), ink);
        }
    }

    pub fn upload(self, overlay: &mut Overlay, graphics: &mut Graphics) {
        let ghosts = self.ghosts.into_iter().filter_map(|(model, world_from_mesh, tint, fill)| {
            Some(Ghost { mesh: graphics.mesh(&model)?, world_from_mesh, tint, fill })
        });
        let ghosts: Vec<Ghost> = ghosts.collect();
        overlay.set_ghosts(&graphics.renderer, &ghosts);
        overlay.set_lines(&graphics.renderer, &self.lines);
        overlay.set_quads(&graphics.renderer, &self.quads);
    }
}

/// NW, NE, SE and SW, on the ground or that many storeys over it.
pub(super) fn ground_corners(view: View, cell: Cell, storey: i16) -> [Vec3; 4] {
    let heights = corner_heights(view.ground(cell).unwrap_or_default(), view.grid());
    let raised = f32::from(storey) * view.grid().storey_height;
    let corner = |index: usize| -> Vec2 { (cell + CORNERS[index]).corner() };
    [0, 1, 2, 3].map(|index| view.grid().to_world(corner(index), heights[index] + raised))
}
