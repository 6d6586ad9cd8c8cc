//! Laying pieces that are drawn by weight, and strewing them. Every draw is a pure function of position and seed.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashSet;
use ustr::Ustr;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::site::floor_in;
use super::work::Work;
use super::{Scatter, Spread};
use crate::catalog::Def;
use crate::grid::{Cell, MountKind, Rect, Shape, Side, Slot, Span, Turn};
use crate::level::{Draft, MAX_SCALE, Part, Piece, PieceId, Placed, View};
use crate::plan::fill::{covers_earlier, spots};
use crate::plan::place::{Template, find_def};
use crate::plan::{Context, Place, Started, Verdicts, refusal};
use crate::rules::{Code, Refusal};
use crate::terrain::ground_height;

pub(super) struct Mix {
    weights: Vec<(f32, Ustr)>,
    templates: Vec<Template>,
    spread: Option<Spread>,
    storey: i16,
}

/// The draws for one try at one slot.
#[derive(Clone, Copy)]
struct Dice(u64);

impl Dice {
    fn at(seed: u64, slot: Slot, storey: i16) -> Self {
        Self(xxh3_64_with_seed(&PieceId::of(Ustr::default(), slot, storey, 0).0.to_le_bytes(), seed))
    }

    /// From 0 up to 1.
    fn roll(&mut self) -> f32 {
        self.0 = xxh3_64_with_seed(&self.0.to_le_bytes(), 1);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn pick(&mut self, weights: &[(f32, Ustr)]) -> usize {
        let mut left = self.roll() * weights.iter().map(|(weight, _)| weight).sum::<f32>();
        let chosen = weights.iter().position(|(weight, _)| {
            left -= weight;
            left < 0.0
        });
        chosen.unwrap_or(0)
    }
}

/// Whether two pieces take the same slots, so that one brush can hold both.
pub fn are_variants(one: &Def, other: &Def) -> bool {
    let size = |def: &Def| (def.kind, def.spec.mount.span(), def.layout(Turn::NONE, false).footprint.size);
    size(one) == size(other)
}

/// The piece that a `Scatter` with no spread draws for a slot.
pub fn variant_at(view: View, pieces: &[(f32, Ustr)], slot: Slot, storey: i16) -> Option<Ustr> {
    let slot = Slot::at(slot.kind(), slot.cell(view.grid()), slot.side().unwrap_or(Side::North), view.grid());
    pieces.get(Dice::at(view.settings().seed, slot, storey).pick(pieces)).map(|&(_, id)| id)
}

pub fn scatter(context: Context, scatter: &Scatter, _: &mut Draft, verdicts: &mut Verdicts) -> Started {
    let Scatter { shape, from, to, spread, .. } = *scatter;
    let held = scatter.single(Ustr::default(), Slot::Cell(0, 0));
    let mix = Mix::new(context, &scatter.pieces, &held, spread, verdicts)?;
    let span = Span { shape, from, via: &scatter.via, to };
    context.check_size(span)?;
    let mut spots = spots(mix.def(), span, scatter.side)?;
    let is_wide = matches!(shape, Shape::Line | Shape::Points) && !mix.def().kind.has_side();
    if let Some(radius @ 1..) = spread.filter(|_| is_wide).map(|spread| i32::from(spread.radius)) {
        let limit = context.level.catalog().project.cell_limit;
        if spots.len() as u64 * (2 * radius as u64 + 1).pow(2) > limit {
            return Err(refusal(Code::TooLarge, "That line is too long for so wide a brush; do it in parts"));
        }
        let disc = Rect::of(Cell::default()).grown(radius).cells();
        let disc: Vec<Cell> = disc.filter(|at| at.x * at.x + at.z * at.z <= radius * (radius + 1)).collect();
        let mut seen = FxHashSet::default();
        let cells = spots.iter().flat_map(|&(cell, _)| disc.iter().map(move |&offset| cell + offset));
        spots = cells.filter(|&cell| seen.insert(cell)).map(|cell| (cell, Side::North)).collect();
    }
    mix.lay(spots, None).start()
}

fn check_spread(spread: Spread) -> Result<(), Box<Refusal>> {
    let ranges = [
        ("density", spread.density, 0.0, Spread::MAX_DENSITY),
        ("spacing", spread.spacing, 0.0, Spread::MAX_SPACING),
        ("radius", spread.radius.into(), 0.0, Spread::MAX_RADIUS.into()),
        ("yaw", spread.yaw, 0.0, 360.0),
        ("least scale", spread.scale.0, 1.0 / MAX_SCALE, MAX_SCALE),
        ("greatest scale", spread.scale.1, spread.scale.0, MAX_SCALE),
    ];
    let fault = ranges.into_iter().find(|&(_, value, low, high)| !(low..=high).contains(&value));
    fault.map_or(Ok(()), |(name, value, low, high)| {
        Err(refusal(Code::BadValue, format!("The spread's {name} is {value}; it must be {low} to {high}")))
    })
}

impl Mix {
    /// `held` gives all but the piece and the slot.
    pub fn new(
        context: Context,
        pieces: &[(f32, Ustr)],
        held: &Place,
        spread: Option<Spread>,
        verdicts: &mut Verdicts,
    ) -> Result<Self, Box<Refusal>> {
        (verdicts.verb, verdicts.subject) = (("Place", "placed"), "Pieces".into());
        spread.map_or(Ok(()), check_spread)?;
        let weights = || pieces.iter().map(|&(weight, _)| weight);
        if !weights().all(|weight| (0.0..=1e6).contains(&weight)) || weights().sum::<f32>() <= 0.0 {
            return Err(refusal(Code::BadValue, "Give weights from 0 to 1,000,000, and at least one above 0"));
        }
        let mut templates: Vec<Template> = Vec::new();
        for &(_, piece) in pieces {
            let def = find_def(context, piece)?;
            if let Some(first) = templates.first().filter(|first| !are_variants(&first.def, &def)) {
                let message = format!(
                    "{} and {} differ in mount or size, so one brush cannot hold both",
                    first.def.name, def.name
                );
                return Err(refusal(Code::WrongMount, message));
            }
            let at = Slot::at(def.kind, Cell::default(), Side::North, context.level.grid());
            templates.push(Template::of(context, &held.single(piece, at))?);
        }
        let others = if templates.len() > 1 { " and variants" } else { "" };
        verdicts.subject = format!("{}{others}", templates[0].def.name);
        Ok(Self { weights: pieces.to_vec(), templates, spread, storey: held.storey })
    }

    pub fn def(&self) -> &Def {
        &self.templates[0].def
    }

    /// The level, on the grid that the pieces go on.
    pub fn view<'a>(&self, context: Context<'a>) -> View<'a> {
        let view = context.level.view();
        view.framed(view.own_grid(&self.templates[0].piece))
    }

    /// With `within`, no cell piece reaches out of those cells.
    pub fn lay(self, spots: Vec<(Cell, Side)>, within: Option<BTreeSet<Cell>>) -> Work {
        let mut work = Work::default();
        work.each(spots, move |(cell, side), context, draft, verdicts| {
            let (view, grid) = (context.level.view(), context.level.grid());
            let seed = view.settings().seed ^ (u64::from(self.spread.map_or(0, |spread| spread.seed)) << 32);
            let slot = Slot::at(self.def().kind, cell, side, grid);
            let (mut dice, density) = (Dice::at(seed, slot, self.storey), self.spread.map_or(1.0, |it| it.density));
            let tries = if self.def().kind == MountKind::Free { density.ceil() } else { 1.0 };
            for _ in 0..tries as usize {
                let template = &self.templates[dice.pick(&self.weights)];
                let (chance, piece) = (dice.roll(), self.drawn(view, template, slot, &mut dice));
                let placed = Placed { piece: &piece, def: &template.def, grid };
                let strays = |cells: &BTreeSet<Cell>| placed.covered().iter().any(|cell| !cells.contains(cell));
                let is_inside = placed.def.kind != MountKind::Cell || !within.as_ref().is_some_and(strays);
                if chance * tries < density
                    && !covers_earlier(placed, draft)
                    && is_inside
                    && !self.is_crowded(draft.over(context.level), slot.cell(grid), &piece)
                {
                    template.place_piece(context, piece, draft, verdicts);
                }
            }
        });
        // A brush that chooses its own slots passes over the taken ones.
        work.once(|_, _, verdicts| {
            let is_taken =
                |refusal: &Refusal| matches!(refusal.code(), Code::Occupied | Code::Overlap | Code::BlocksStairs);
            if verdicts.accepted > 0 {
                verdicts.refused.retain(|refused| !refused.refusals.iter().any(is_taken));
            }
        });
        work
    }

    fn drawn(&self, view: View, template: &Template, slot: Slot, dice: &mut Dice) -> Piece {
        let (grid, [x, z, turn, size]) = (view.grid(), [(); 4].map(|()| dice.roll()));
        let (cell, mut piece) = (slot.cell(grid), template.in_slot(slot));
        if template.def.kind == MountKind::Free {
            let at = cell.corner() + if self.spread.is_some() { Vec2::new(x, z) } else { Vec2::splat(0.5) };
            let floor = floor_in(view, cell, self.storey).map(|floor| floor.base(grid) + floor.def.spec.surface);
            let ground = || ground_height(view, at).unwrap_or(0.0) + f32::from(self.storey) * grid.storey_height;
            piece.slot = Slot::free((grid.to_world(at, floor.unwrap_or_else(ground)) * 1e3).round() / 1e3);
        }
        match (self.spread, template.def.kind) {
            (Some(Spread { yaw, scale: (least, most), .. }), MountKind::Free) => {
                let scale = (piece.scale() * (least + (most - least) * size) * 100.0).round() / 100.0;
                piece.set_yaw(piece.yaw + (turn * yaw).round());
                piece.edit_details(|details| details.scale = Some(scale.clamp(1.0 / MAX_SCALE, MAX_SCALE)));
            }
            (Some(spread), MountKind::Cell) => piece.set_yaw(piece.yaw + (turn * spread.yaw / 90.0).floor() * 90.0),
            _ => {}
        }
        piece
    }

    /// Whether a piece of the brush is within the spacing, or on the very spot from an earlier stroke.
    fn is_crowded(&self, view: View, cell: Cell, piece: &Piece) -> bool {
        let Some(point) = piece.slot.point() else { return false };
        let spacing = self.spread.map_or(0.0, |spread| spread.spacing).max(0.001);
        let reach = (spacing / view.grid().cell().min_element()).ceil().min(64.0) as i32;
        let mut near = Rect::of(cell).grown(reach).cells().flat_map(|cell| view.claims_on(cell, self.storey));
        near.any(|(part, other)| {
            part == Part::Free
                && self.weights.iter().any(|&(_, id)| id == other.def)
                && other.slot.point().is_some_and(|other| other.xz().distance(point.xz()) < spacing)
        })
    }
}
