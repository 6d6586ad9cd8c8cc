//! The cells that a terrain brush covers.

use ustr::Ustr;

use super::{Context, refusal};
use crate::grid::{CHUNK_SIDE, Rect, Shape, Span};
use crate::rules::{Code, Refusal};
use crate::terrain::{Area, FloodError, Likeness, Tip, flood};

#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub span: Span<'a>,
    pub size: u16,
    pub tip: Tip,
    pub flood: bool,
}

impl Sweep<'_> {
    pub fn cells(self, context: Context, layer: Ustr, likeness: Likeness) -> Result<Area, Box<Refusal>> {
        let (span, mut area) = (self.span, Area::default());
        context.check_size(span)?;
        if !(1..=Tip::MAX_SIZE).contains(&self.size) {
            let message = format!("A brush of size {} is not possible; give 1 to {}", self.size, Tip::MAX_SIZE);
            return Err(refusal(Code::BadValue, message));
        }
        if self.flood {
            return self.flooded(context, layer, likeness);
        }
        match span.shape {
            Shape::Rect => area.add_rect(Rect::between(span.from, span.to)),
            Shape::Points if self.size == 1 => {
                [&[span.from, span.to], span.via].into_iter().for_each(|it| area.add_cells(it))
            }
            _ => {
                let (tip, path) = (self.tip.rects(self.size), span.cells());
                add_rects(
                    context,
                    &mut area,
                    path.iter().flat_map(|&at| tip.iter().map(move |it| (it.min + at, it.max + at).into())),
                )?;
            }
        }
        Ok(area)
    }

    fn flooded(self, context: Context, layer: Ustr, likeness: Likeness) -> Result<Area, Box<Refusal>> {
        let limit = context.level.catalog().project.cell_limit;
        match flood(context.level.view(), layer, self.span.from, likeness, limit) {
            Ok(area) if area.chunk_count() == 0 => {
                Err(refusal(Code::OutOfBounds, "That is outside the level's bounds"))
            }
            Ok(area) => Ok(area),
            Err(FloodError::TooLarge) => Err(too_large(limit)),
            Err(FloodError::Open) => {
                Err(refusal(Code::TooLarge, "This area is open; close it in with terrain, or give the level bounds"))
            }
        }
    }
}

/// Adds rectangles until they pass the project's limit.
pub(super) fn add_rects(
    context: Context,
    area: &mut Area,
    rects: impl Iterator<Item = Rect>,
) -> Result<(), Box<Refusal>> {
    let limit = context.level.catalog().project.cell_limit;
    for rect in rects {
        area.add_rect(rect);
        // Counting cells each time would be slow; this many chunks are past the limit even at a row each.
        if area.chunk_count() as u64 > limit / CHUNK_SIDE as u64 + 64 {
            return Err(too_large(limit));
        }
    }
    if area.count() > limit { Err(too_large(limit)) } else { Ok(()) }
}

fn too_large(limit: u64) -> Box<Refusal> {
    refusal(Code::TooLarge, format!("That is more than the {limit} cells that one edit may cover; do it in parts"))
}
