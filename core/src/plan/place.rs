//! Placing one piece, on a free slot or in place of another.

use std::sync::Arc;

use super::building::opening_in_junction;
use super::cover_job::lock_on;
use super::edit::checked_fields;
use super::settle::{course_lift, datum, roof_mount};
use super::{Context, Place, Started, Verdicts, piece_holds_up, refusal, unknown};
use crate::catalog::{Def, Forbid, Rule};
use crate::fit::snap;
use crate::grid::{Cell, MountKind, Region, Side, Slot};
use crate::level::{Draft, Part, Piece, PieceId, Placed, TerrainCell, Tilt, View};
use crate::rules::{Code, NEIGHBOURHOOD, Reason, Refusal, has_rule};

/// No yaw and no flips.
pub(super) const AS_MODELLED: (f32, bool, bool) = (0.0, false, false);

/// A piece that lacks only its slot.
pub(super) struct Template {
    pub def: Arc<Def>,
    pub piece: Piece,
    lift: Option<i16>,
    /// Taken in place of the ground's, where no other piece gives one.
    datum: Option<f32>,
    force: bool,
}

pub(super) fn start(context: Context, place: &Place, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    let template = Template::new(context, place, verdicts)?;
    let job = opening_in_junction(context, place, draft)?;
    if job.is_none() {
        template.place(context, place.at, draft, verdicts);
    }
    Ok(job)
}

pub(super) fn find_def(context: Context, id: ustr::Ustr) -> Result<Arc<Def>, Box<Refusal>> {
    let catalog = context.level.catalog();
    let known = || catalog.pieces().iter().map(|def| def.id.as_str());
    catalog.piece(id).cloned().ok_or_else(|| unknown(Code::UnknownPiece, "piece", &id, known()))
}

/// Refuses values that no `force` could make sense of, and puts the rest in their one saved form.
pub(super) fn normalise(view: View, def: &Def, piece: &mut Piece) -> Result<(), Box<Refusal>> {
    let (name, kind) = (def.name, piece.slot.kind());
    if kind != def.kind {
        return Err(refusal(
            Code::WrongMount,
            format!(
                "{name} mounts on {0}, not {1}; give it a slot such as {2}",
                def.kind.name(),
                kind.name(),
                Slot::at(def.kind, Cell::default(), Side::North, view.grid())
            ),
        ));
    }
    if let Err(fault) = piece.validate(view.grid()) {
        let code = if piece.slot.is_in_range(view.grid()) { Code::BadValue } else { Code::TooLarge };
        return Err(refusal(code, format!("{name} cannot be placed so: {fault}")));
    }
    piece.set_yaw(piece.yaw);
    match piece.slot.point() {
        Some(point) => (piece.slot, piece.lift) = (Slot::free(point), 0),
        None if piece.yaw % 90.0 != 0.0 => {
            return Err(refusal(Code::BadValue, format!("{name} is on the grid, so its yaw must be a multiple of 90")));
        }
        None if piece.scale() != 1.0 => {
            return Err(refusal(Code::BadValue, format!("{name} is on the grid, so it cannot be scaled")));
        }
        // The slot aims these; all that is left to choose is to turn an edge or top piece about.
        None if kind == MountKind::Face => piece.yaw = 0.0,
        None if kind.has_side() => piece.yaw -= piece.yaw % 180.0,
        None => {}
    }
    // A layer's own grid has nothing between its storeys.
    if view.own_grid(piece).is_some() {
        (piece.storey, piece.lift, piece.datum) = (piece.storey + piece.lift, 0, 0.0);
    }
    Ok(())
}

/// Elsewhere a tilted piece would leave the slots that it is judged by.
pub(super) fn set_tilt(view: View, def: &Def, piece: &mut Piece, tilt: Tilt) -> Result<(), Box<Refusal>> {
    if tilt == piece.tilt() {
        return Ok(());
    } else if tilt != Tilt::Up && view.own_grid(piece).is_none() {
        let message = format!("{} cannot be tilted here; only pieces on a GridMap layer can", def.name);
        return Err(refusal(Code::NotAllowed, message));
    }
    piece.set_tilt(tilt);
    Ok(())
}

/// A fill, a snap or a supporter can take a piece past what a level file may hold.
#[inline(always)]
pub(super) fn past_limits(piece: Placed) -> Option<Refusal> {
    let message = |fault| format!("{} cannot go there: {fault}", piece.title());
    piece.validate(piece.grid).err().map(|fault| Refusal::of(piece, Reason::Worded(Code::TooLarge, message(fault))))
}

/// The turns and flips of `piece`, compared with how it was, that its definition forbids.
pub(super) fn forbidden(piece: Placed, (yaw, flip_x, flip_y): (f32, bool, bool)) -> impl Iterator<Item = Refusal> {
    let edits = [
        (Forbid::Rotate, piece.yaw != yaw),
        (Forbid::FlipX, piece.flip_x != flip_x),
        (Forbid::FlipY, piece.flip_y != flip_y),
    ];
    let made = edits.into_iter().filter(move |&(edit, made)| made && piece.def.forbids(edit));
    made.map(move |(edit, _)| Refusal::of(piece, Reason::NotAllowed(edit)))
}

pub(super) fn region_of(piece: Placed) -> Region {
    let mut region = Region::default();
    region.add_rect(piece.extent());
    region
}

impl Template {
    pub fn new(context: Context, place: &Place, verdicts: &mut Verdicts) -> Result<Self, Box<Refusal>> {
        (verdicts.verb, verdicts.subject) = (("Place", "placed"), place.piece.to_string());
        verdicts.subject = find_def(context, place.piece)?.name.to_string();
        Self::of(context, place)
    }

    /// The same, for a command that names its own verb and subject.
    pub fn of(context: Context, place: &Place) -> Result<Self, Box<Refusal>> {
        let (view, def) = (context.level.view(), find_def(context, place.piece)?);
        let mut piece = Piece::new(def.id, place.at, place.storey);
        (piece.lift, piece.yaw, piece.flip_x, piece.flip_y) =
            (place.lift.unwrap_or(0), place.yaw, place.flip_x, place.flip_y);
        let fields = checked_fields(view, &def, &place.fields)?;
        piece.edit_details(|details| {
            (details.name, details.fields, details.scale) =
                (place.name.clone().filter(|name| !name.is_empty()), fields, place.scale);
            details.layer = context.layer_for(&def);
        });
        set_tilt(view, &def, &mut piece, place.tilt)?;
        normalise(view, &def, &mut piece)?;
        Ok(Self { def, piece, lift: place.lift, datum: None, force: place.force })
    }

    /// A piece that was made already. It keeps its lift and details, and its id if that is free.
    pub fn like(def: Arc<Def>, piece: Piece, force: bool) -> Self {
        Self { def, lift: Some(piece.lift), piece, datum: None, force }
    }

    pub fn standing_at(self, datum: Option<f32>) -> Self {
        Self { datum, ..self }
    }

    /// Whether a piece's id follows from its slot alone, whatever is around it.
    pub fn foresees_ids(&self, view: View) -> bool {
        let finds_lift = self.lift.is_none() && roof_mount(&self.def).is_some();
        self.def.kind != MountKind::Free && !finds_lift && view.own_grid(&self.piece).is_none()
    }

    /// The piece as it would be in a slot, before any neighbour has a say.
    #[inline]
    pub fn in_slot(&self, slot: Slot) -> Piece {
        let mut piece = self.piece.clone();
        piece.slot = slot.point().map_or(slot, Slot::free);
        piece
    }

    pub fn place(&self, context: Context, slot: Slot, draft: &mut Draft, verdicts: &mut Verdicts) {
        self.place_piece(context, self.in_slot(slot), draft, verdicts);
    }

    /// Places what [`Template::in_slot`] gave, which may have been turned or scaled since.
    #[inline(always)]
    pub fn place_piece(&self, context: Context, mut piece: Piece, draft: &mut Draft, verdicts: &mut Verdicts) {
        let (level, def, grid) = (context.level, &*self.def, context.level.grid());
        let view = draft.over(level);
        if self.lift.is_none() {
            piece.lift = course_lift(view, Placed { piece: &piece, def, grid });
        }
        let replaced =
            replaced_by(view, Placed { piece: &piece, def, grid }).and_then(|old| level.view().piece(old.id));
        if let Some(old) = replaced {
            piece.edit_details(|details| {
                details.name = details.name.take().or_else(|| old.details().name.clone());
                details.layer = old.details().layer;
                details.fields =
                    old.details().fields.clone().into_iter().chain(std::mem::take(&mut details.fields)).collect();
            });
        }
        self.place_instead(context, piece, replaced, draft, verdicts);
    }

    /// Judges the piece with `replaced` gone, and drafts it if it passes. Returns its id if so.
    pub fn place_instead(
        &self,
        context: Context,
        mut piece: Piece,
        replaced: Option<Placed>,
        draft: &mut Draft,
        verdicts: &mut Verdicts,
    ) -> Option<PieceId> {
        let (level, def, grid) = (context.level, &*self.def, context.level.grid());
        if let Some(old) = replaced {
            piece.id = old.id;
            draft.remove(level, old.id);
        }
        let judge = context.judge_over(draft);
        if def.kind == MountKind::Free {
            snap(judge.view, &mut piece);
        }
        if replaced.is_none() {
            if piece.id == PieceId(0) {
                piece.id = match judge.view.own_grid(&piece) {
                    Some(_) => PieceId::on_layer(piece.layer(), piece.slot, piece.storey),
                    None => piece.natural_id(),
                };
            }
            while judge.view.piece(piece.id).is_some() {
                piece.id = piece.id.next();
            }
        }
        piece.datum = datum(judge, Placed { piece: &piece, def, grid }, replaced.map(|old| old.datum).or(self.datum));

        let placed = Placed { piece: &piece, def, grid };
        let mut refusals = judge.refusals(placed);
        if let Some(refusal) = past_limits(placed) {
            refusals.push(refusal);
        }
        judge.check_budget(placed, &mut refusals);
        if (placed.yaw, placed.flip_x, placed.flip_y) != AS_MODELLED {
            refusals.extend(forbidden(placed, AS_MODELLED));
        }
        let Some(old) = replaced else {
            let id = verdicts.admit(Some(&piece), refusals, self.force).then_some(piece.id)?;
            uncover_stairs(context, placed, draft);
            draft.add(level, piece);
            return Some(id);
        };
        if old.def.forbids(Forbid::Demolish) {
            refusals.push(Refusal::of(old, Reason::NotAllowed(Forbid::Demolish)));
        }
        draft.add(level, piece.clone());
        let judge = context.judge_over(draft);
        let is_safe = holds_the_same(judge.view, old, Placed { piece: &piece, def, grid });
        let mut stranded = if is_safe { Vec::new() } else { judge.stranded(&region_of(old)) };
        stranded.retain(|other| other.id != piece.id);
        if !stranded.is_empty() {
            refusals.push(piece_holds_up(old, &stranded, &format!("{} would not, so demolish that first", def.name)));
        }
        if !verdicts.admit(Some(&piece), refusals, self.force) {
            draft.restore(level, old.id);
            return None;
        }
        Some(piece.id)
    }
}

/// Ground would be a lid on the stairs from a cellar. Locked terrain stays.
fn uncover_stairs(context: Context, piece: Placed, draft: &mut Draft) {
    let level = context.level;
    if piece.storey != -1 {
        return;
    }
    for cell in piece.layout().openings.iter().map(|&cell| cell + piece.anchor()) {
        for layer in level.view().layers().into_iter().filter(|layer| !layer.locked) {
            let painted = level.view().painted(layer.id, cell);
            if !painted.cover().is_empty() && lock_on(level.catalog(), painted.cover()).is_none() {
                draft.set_terrain(level, layer.id, cell, TerrainCell { terrain: None, tile: None, ..painted });
            }
        }
    }
}

/// Whether nothing can lose its hold by the swap. That spares a search as wide as the longest span, for each piece of
/// a flood.
fn holds_the_same(view: View, old: Placed, new: Placed) -> bool {
    let offer = |piece: Placed| (piece.def.family, piece.def.spec.faces, piece.lift, piece.covered(), piece.walls());
    let needs_contact = |piece: &Piece| has_rule(view, view.placed(piece).def, |rule| matches!(rule, Rule::Contact(_)));
    offer(old) == offer(new)
        && old.extent() == new.extent()
        && old.def.spec.sockets.is_empty()
        && view.within_where(old.extent().grown(NEIGHBOURHOOD), |_, piece| needs_contact(piece)).is_empty()
}

/// The piece of another definition in the same group whose first slot this is. On a layer's own grid, any piece in
/// the cell that differs from this one.
fn replaced_by<'a>(view: View<'a>, piece: Placed) -> Option<Placed<'a>> {
    if view.own_grid(&piece).is_some() {
        let looks = |it: &Piece| (it.def, it.yaw, it.details().orientation, it.flip_x, it.flip_y);
        let in_cell = view.in_cell(piece.anchor(), piece.storey).filter(|other| view.share_cells(&piece, other));
        return in_cell.filter(|other| looks(other) != looks(&piece)).min_by_key(|other| other.id);
    }
    if piece.def.kind == MountKind::Cell && piece.def.spec.replace_group.is_none() {
        return None;
    }
    let mut claims = smallvec::SmallVec::<_, 4>::new();
    piece.each_claim(|claim| claims.push(claim));
    let others = claims
        .into_iter()
        .filter(|claim| claim.part != Part::Opening)
        .flat_map(|claim| view.at(claim.cell, claim.storey, claim.part));
    let is_replaced = |other: &Placed| {
        other.slot.canonical() == piece.slot.canonical()
            && other.lift == piece.lift
            && other.def.id != piece.def.id
            && piece.def.swaps_with(other.def)
            && view.share_cells(&piece, other)
    };
    others.filter(is_replaced).min_by_key(|other| other.id)
}
