//! A building mode inside a game: each frame aims, previews and, on a click, commits, under one rule of the game's own.
//!
//! `cargo run -p gridwright-core --example build_in_game`

use std::error::Error;
use std::sync::Arc;

use gridwright_core::aim::Aimer;
use gridwright_core::catalog::{Catalog, ProjectSpec};
use gridwright_core::document::{Document, Preview};
use gridwright_core::file::parse_ron;
use gridwright_core::fit::pose_of;
use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::grid::{Cell, Side, Slot};
use gridwright_core::level::{Level, Piece, Placed, View};
use gridwright_core::plan::{Command, Place};
use gridwright_core::ray::Ray;
use gridwright_core::rules::{Code, PieceRule, Reason, Refusal};

const KIT: &str = r#"[
    Piece(id: "floor", mount: Cell(layer: "floor"), role: Floor),
    Piece(id: "wall", mount: Edge(), snaps_with: ["floor"], role: Wall),
]"#;

/// Nothing may be built east of the river.
struct Territory {
    river: i32,
}

impl PieceRule for Territory {
    fn check(&self, _: View, piece: Placed) -> Option<Refusal> {
        let beyond: Vec<Cell> = piece.covered().into_iter().filter(|cell| cell.x >= self.river).collect();
        let reason = || Reason::Worded(Code::Custom("not_your_land"), "The land beyond the river is not yours".into());
        (!beyond.is_empty()).then(|| Refusal::of(piece, reason()).at_cells(beyond))
    }
}

/// What the player does in one frame.
struct Input {
    piece: &'static str,
    looks_at: Vec3,
    clicks: bool,
}

struct Builder {
    document: Document,
    aimer: Aimer,
    preview: Option<Preview>,
}

impl Builder {
    /// Returns what a game would show for this frame.
    fn frame(&mut self, input: &Input) -> Option<String> {
        let (view, eye) = (self.document.view(), vec3(0.0, 8.0, 6.0));
        let def = view.catalog().piece(input.piece.into())?;
        let in_hand = Piece::new(def.id, Slot::at(def.kind, Cell::default(), Side::North, view.grid()), 0);
        let aim = self.aimer.aim(view, Ray::new(eye, input.looks_at - eye), view.placed(&in_hand))?;
        let command = Command::Place(Place { lift: aim.lift, ..Place::new(def.id, aim.slot) });

        // Planning again is needed only when the aim or the level has changed.
        let kept =
            self.preview.take().filter(|old| *old.plan().command() == command && old.is_final_for(&self.document));
        let preview = kept.unwrap_or_else(|| self.document.preview(command, None));
        if let Some(refusal) = preview.plan().verdicts().refusals().next() {
            return Some(format!("red ghost: {refusal}"));
        }
        if input.clicks {
            return Some(self.document.commit(preview).verdicts.summary());
        }
        let planned = preview.plan().view(self.document.level());
        let ghost = pose_of(planned, planned.placed(preview.plan().draft().added().next()?));
        self.preview = Some(preview);
        Some(format!("ghost at {}", ghost.translation))
    }
}

pub fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let catalog = Catalog::from_definitions(ProjectSpec::default(), parse_ron(KIT, "kit.ron".as_ref())?)?;
    let mut document = Document::new(Level::new(Arc::new(catalog)));
    document.add_piece_rule(Territory { river: 4 });
    let mut builder = Builder { document, aimer: Aimer::default(), preview: None };
    let frames = [
        Input { piece: "wall", looks_at: vec3(0.5, 0.0, 0.1), clicks: true },
        Input { piece: "floor", looks_at: vec3(0.4, 0.0, 0.4), clicks: false },
        Input { piece: "floor", looks_at: vec3(0.6, 0.0, 0.5), clicks: true },
        Input { piece: "wall", looks_at: vec3(0.5, 0.0, 0.1), clicks: true },
        Input { piece: "floor", looks_at: vec3(4.5, 0.0, 0.5), clicks: true },
    ];
    Ok(frames.iter().filter_map(|input| builder.frame(input)).collect())
}

pub fn main() -> Result<(), Box<dyn Error>> {
    play()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}
