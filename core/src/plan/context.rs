//! What planning reads.

use super::refusal;
use crate::catalog::Def;
use crate::grid::{Cell, Span};
use crate::level::{Draft, Level, Placed, default_layer};
use crate::rooms::{RoomCache, Rooms};
use crate::rules::{Code, CustomRules, Judge, Refusal};

/// A level, with its rooms and custom rules. [`Document::context`](crate::document::Document::context) gives one.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub level: &'a Level,
    pub rooms: &'a RoomCache,
    pub custom: &'a CustomRules,
    /// The piece layer that the command being planned names.
    pub(crate) layer: Option<ustr::Ustr>,
}

impl<'a> Context<'a> {
    /// Judges the level as it is.
    pub fn judge(self) -> Judge<'a> {
        Judge { view: self.level.view(), rooms: Rooms::new(self.level.view(), self.rooms), custom: self.custom }
    }

    /// Judges the level with a draft over it. Rooms stay those of the level.
    pub(super) fn judge_over(self, draft: &'a Draft) -> Judge<'a> {
        Judge { view: draft.over(self.level), ..self.judge() }
    }

    /// The layer that a new piece names: the command's or else the one meant for it, unless that is the default.
    pub(super) fn layer_for(self, def: &Def) -> Option<ustr::Ustr> {
        Some(self.layer.unwrap_or_else(|| self.level.view().home_layer(Some(def)))).filter(|&id| id != default_layer())
    }

    pub(super) fn target(self, target: &str) -> Result<Placed<'a>, Box<Refusal>> {
        let missing = || refusal(Code::UnknownTarget, format!("No piece has the name or id \"{target}\""));
        self.level.view().target(target).ok_or_else(missing)
    }

    /// Refuses a span that is past the limits, before anything walks it.
    pub(super) fn check_size(self, span: Span) -> Result<(), Box<Refusal>> {
        let limit = self.level.catalog().project.cell_limit;
        match span.cell_count() {
            Some(count) if count <= limit => Ok(()),
            Some(count) => Err(refusal(
                Code::TooLarge,
                format!("That is {count} cells, and one edit may cover {limit}; do it in parts"),
            )),
            None => Err(too_far()),
        }
    }

    pub(super) fn cells(self, span: Span) -> Result<Vec<Cell>, Box<Refusal>> {
        self.check_size(span).map(|()| span.cells())
    }
}

pub(super) fn too_far() -> Box<Refusal> {
    refusal(Code::TooLarge, "That is more than 1,000,000 cells from the origin")
}
