//! Moving, reshaping and deleting pieces that are in the level.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::identity::{Ids, rejoin, renew};
use super::{Delete, Reshape, Transform, arrival, footprint, ground, mean_centre, subject_of, turned_size};
use crate::catalog::Orientation;
use crate::grid::{Cell, Rect, Region, Slot, Turn, tidy};
use crate::level::{Draft, LOOK_AHEAD, MAX_LIFT, MAX_STOREY, Piece, Placed};
use crate::plan::motion::Motion;
use crate::plan::place::past_limits;
use crate::plan::{Context, Refused, Started, Verdicts, check_movable, holds_up, refusal, remove};
use crate::progress::Stage;
use crate::rules::{Code, Refusal};

fn verb_of(command: &Transform) -> (&'static str, &'static str) {
    match command {
        Transform { copy: true, .. } => ("Duplicate", "duplicated"),
        Transform { flip_x: true, .. } => ("Mirror", "mirrored"),
        Transform { scale: Some(_), .. } => ("Scale", "scaled"),
        _ if command.yaw != 0.0 => ("Rotate", "rotated"),
        _ => ("Move", "moved"),
    }
}

fn check(command: &Transform, is_loose: bool) -> Result<(), Box<Refusal>> {
    let is_off_grid = command.yaw % 90.0 != 0.0 || command.offset != Vec3::ZERO || command.scale.is_some();
    let fault = if !(command.yaw.is_finite() && command.offset.is_finite()) {
        "A number must be finite"
    } else if command.scale.is_some_and(|scale| !(1e-4..=1e4).contains(&scale)) {
        "That scale is out of range"
    } else if command.storeys.unsigned_abs() > 2 * MAX_STOREY as u16 || command.lift.unsigned_abs() > MAX_LIFT as u16 {
        "That is too far up or down"
    } else if is_off_grid && !is_loose {
        "Pieces on the grid, and terrain, move by whole cells, turn by multiples of 90 and cannot be scaled"
    } else {
        return Ok(());
    };
    Err(refusal(Code::BadValue, fault))
}

/// Takes the pieces out of the draft, and says where they were.
fn lift_out(context: Context, pieces: &[Placed], draft: &mut Draft) -> Result<Region, Box<Refusal>> {
    let mut vacated = Region::default();
    let stage = Stage::of_pieces("Lifting pieces", pieces.len());
    for pieces in pieces.chunks(LOOK_AHEAD) {
        stage.advance(pieces.len());
        context.level.view().bring_near(pieces.iter().map(|piece| piece.id));
        for piece in pieces {
            check_movable(*piece)?;
            draft.remove(context.level, piece.id);
            vacated.add_rect(piece.extent());
        }
    }
    Ok(vacated)
}

pub(super) fn check_limits(context: Context, pieces: &[Piece]) -> Result<(), Box<Refusal>> {
    let refusal = pieces.iter().find_map(|piece| past_limits(context.level.view().placed(piece)));
    refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
}

pub(in crate::plan) fn transform(
    context: Context,
    command: &Transform,
    draft: &mut Draft,
    verdicts: &mut Verdicts,
) -> Started {
    verdicts.verb = verb_of(command);
    let (old, grid) = (command.targets.resolve(context)?, context.level.grid());
    verdicts.subject = subject_of(&old);
    let is_loose = !command.terrain && old.iter().all(|piece| piece.slot.point().is_some());
    check(command, is_loose)?;
    let rect = footprint(old.iter().copied()).unwrap_or(Rect::of(Cell::default()));
    let (size, turned) = (rect.size().corner(), turned_size(rect.size(), command.yaw).corner());
    let from = if is_loose { mean_centre(&old) } else { rect.min.corner() + size / 2.0 };
    let to = if is_loose { from } else { rect.min.corner() + ((size - turned) / 2.0).trunc() + turned / 2.0 };
    let to = to + command.by.corner() + command.offset.xz() / grid.cell();
    let motion = Motion::rigid(from, to, command.yaw, command.flip_x).raised(command.storeys, command.lift, grid);
    let mut pieces: Vec<Piece> = old.iter().map(|&piece| motion.apply(piece)).collect();
    if let Some(factor) = command.scale {
        let lowest = pieces.iter().map(|piece| piece.base(grid)).fold(f32::MAX, f32::min);
        let middle = grid.to_world(to, lowest);
        for piece in &mut pieces {
            let point = middle + (piece.slot.point().unwrap_or(middle) - middle) * factor;
            let scale = (piece.scale() * factor * 1e3).round() / 1e3;
            piece.slot = Slot::free(point.map(tidy));
            piece.edit_details(|details| details.scale = Some(scale));
        }
    }
    ground::raise(&mut pieces, command.offset.y);
    check_limits(context, &pieces)?;

    let mut disturbed = if command.copy { Region::default() } else { lift_out(context, &old, draft)? };
    if command.copy {
        renew(context.level.view(), &mut pieces, Ids::Fresh);
    }
    if command.terrain {
        let cells = ground::cells_in(context, rect)?;
        let turn = Orientation::new(Turn::from_degrees(command.yaw).index() as i32, command.flip_x);
        let left = cells.iter().filter(|_| !command.copy).map(ground::erased);
        let laid = cells.iter().map(|cell| ground::moved(cell, &motion, turn));
        ground::write(context, left.chain(laid), command.force, draft, &mut disturbed)?;
    } else if command.offset.y == 0.0 {
        let (judge, before): (_, Vec<Piece>) =
            (context.judge_over(draft), old.iter().map(|it| it.piece.clone()).collect());
        let feet = ground::feet(&before);
        let rise = ground::footing(judge, &pieces, &feet) - ground::footing(judge, &before, &feet);
        ground::raise(&mut pieces, rise);
    }
    rejoin(draft.over(context.level), &mut pieces);
    arrival::start(context, pieces, &disturbed, command.force)
}

pub(in crate::plan) fn reshape(
    context: Context,
    command: &Reshape,
    draft: &mut Draft,
    verdicts: &mut Verdicts,
) -> Started {
    verdicts.verb = if command.size.is_some() { ("Resize", "resized") } else { ("Adjust", "adjusted") };
    let old = command.targets.resolve(context)?;
    verdicts.subject = subject_of(&old);
    let reshaped = |old: &Placed| {
        let on_grid = || refusal(Code::WrongMount, format!("{} is on the grid; use Transform to move it", old.title()));
        let (at, mut piece) = (old.slot.point().ok_or_else(on_grid)?, old.piece.clone());
        piece.slot = Slot::Free(command.x.unwrap_or(at.x), command.y.unwrap_or(at.y), command.z.unwrap_or(at.z));
        piece.yaw = command.yaw.unwrap_or(old.yaw);
        if let Some(size) = command.size.filter(|_| old.def.flat().is_some() && command.x.or(command.z).is_none()) {
            // As in Tiled, its first corner stays.
            let shift = Quat::from_rotation_y(old.yaw.to_radians()) * (size - old.size()).with_y(0.0) / 2.0;
            piece.slot = Slot::free((at.with_y(command.y.unwrap_or(at.y)) + shift).map(tidy));
        }
        piece.edit_details(|details| {
            details.scale = command.scale.or(details.scale);
            let unstretched = old.def.solid().size() * details.scale.unwrap_or(1.0);
            // A flat model has no depth to stretch.
            let ratio = |size: Vec3| Vec3::select(unstretched.cmpgt(Vec3::ZERO), size / unstretched, Vec3::ONE);
            details.stretch = command.size.map(|size| ratio(size).map(tidy)).or(details.stretch);
        });
        Ok(piece)
    };
    let mut pieces = old.iter().map(reshaped).collect::<Result<Vec<_>, Box<Refusal>>>()?;
    check_limits(context, &pieces)?;
    let vacated = lift_out(context, &old, draft)?;
    rejoin(draft.over(context.level), &mut pieces);
    arrival::start(context, pieces, &vacated, command.force)
}

pub(in crate::plan) fn delete(
    context: Context,
    command: &Delete,
    draft: &mut Draft,
    verdicts: &mut Verdicts,
) -> Started {
    verdicts.verb = ("Delete", "deleted");
    let pieces = command.targets.resolve(context)?;
    verdicts.subject = subject_of(&pieces);
    let policy = remove::Policy { cascade: command.cascade, force: command.force };
    remove::remove_all(context, &pieces, policy, draft, verdicts);
    if let Some(rect) = footprint(pieces).filter(|_| command.terrain && verdicts.refused.is_empty()) {
        let (cells, mut cleared) = (ground::cells_in(context, rect)?, Region::default());
        ground::write(context, cells.iter().map(ground::erased), command.force, draft, &mut cleared)?;
        let stranded = context.judge_over(draft).stranded(&cleared);
        if !stranded.is_empty() && !command.force {
            let refusals = vec![holds_up("This ground", &stranded, "select that too")];
            verdicts.refused.push(Refused { piece: None, refusals });
        }
    }
    if !verdicts.refused.is_empty() {
        (*draft, verdicts.accepted) = (Draft::default(), 0);
    }
    Ok(None)
}
