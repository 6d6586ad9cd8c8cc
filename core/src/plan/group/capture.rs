//! Between pieces in a level and a group that belongs to none.

use rustc_hash::FxHashSet;

use super::{Targets, footprint, ground};
use crate::catalog::{Group, GroupCell, Member};
use crate::grid::{Cell, Rect, Side, Slot, tidy};
use crate::level::{Details, Joint, Piece, PieceId};
use crate::plan::Context;
use crate::progress::counted;
use crate::rules::Refusal;

/// Storeys are counted from `storey`, or from the nearest one that the pieces are on.
pub fn capture(context: Context, targets: &Targets, storey: i16, terrain: bool) -> Result<Group, Box<Refusal>> {
    let (placed, grid) = (targets.resolve(context)?, context.level.grid());
    let rect = footprint(placed.iter().copied()).unwrap_or(Rect::of(Cell::default()));
    let storey = storey.clamp(placed[0].storey, placed[placed.len() - 1].storey);
    let origin = grid.to_world(rect.min.corner(), f32::from(storey) * grid.storey_height);
    let pieces: Vec<Piece> = placed.iter().map(|piece| piece.piece.clone()).collect();
    let feet = ground::feet(&pieces);
    let base = match pieces[feet[0]].slot.point() {
        Some(_) => ground::footing(context.judge(), &pieces, &feet),
        None => pieces[feet[0]].datum,
    };
    let member = |piece: &Piece| {
        let Details { name, fields, waived, scale, stretch, layer, joint, orientation } = piece.details().clone();
        let side = piece.slot.side().unwrap_or(Side::North);
        let on_grid = || Slot::at(piece.slot.kind(), piece.slot.cell(grid) - rect.min, side, grid);
        Member {
            piece: piece.def,
            at: piece.slot.point().map_or_else(on_grid, |point| Slot::free((point - origin).map(tidy))),
            storey: piece.storey - storey,
            lift: piece.lift,
            datum: piece.datum,
            yaw: piece.yaw,
            flip_x: piece.flip_x,
            flip_y: piece.flip_y,
            id: Some(piece.id.to_string()),
            joint: joint.map(|joint| (joint.owner.to_string(), joint.socket, joint.side)),
            scale,
            stretch,
            orientation,
            name,
            layer,
            fields,
            waived,
        }
    };
    let cells = if terrain { ground::cells_in(context, rect)? } else { Vec::new() };
    let terrain = cells.into_iter().map(|cell| GroupCell { at: cell.at - rect.min, ..cell }).collect();
    let pieces = counted("Copying pieces", pieces.len(), pieces.iter()).map(member).collect();
    Ok(Group { size: rect.size(), base, pieces, terrain })
}

/// The same without what belongs to this level: layers, links that lead outside, and ids that nothing refers to.
pub fn capture_blueprint(
    context: Context,
    targets: &Targets,
    storey: i16,
    terrain: bool,
) -> Result<Group, Box<Refusal>> {
    let mut group = capture(context, targets, storey, terrain)?;
    let inside: FxHashSet<String> = group.pieces.iter().filter_map(|member| member.id.clone()).collect();
    let mut wanted = FxHashSet::default();
    for member in &mut group.pieces {
        member.layer = None;
        wanted.extend(member.joint.iter().map(|(owner, ..)| owner.clone()));
        for value in member.fields.values_mut() {
            value.edit_links(&mut |link| {
                if inside.contains(link) { _ = wanted.insert(link.clone()) } else { link.clear() }
            });
        }
    }
    group.pieces.iter_mut().for_each(|member| drop(member.id.take_if(|id| !wanted.contains(id))));
    Ok(group)
}

/// The members as pieces, unchecked. One without an id has the id 0.
pub fn pieces_of(group: &Group) -> impl Iterator<Item = Piece> + '_ {
    group.pieces.iter().map(|member| {
        let Member { name, fields, waived, scale, stretch, layer, joint, orientation, .. } = member.clone();
        let joint = joint.and_then(|(owner, socket, side)| Some(Joint { owner: owner.parse().ok()?, socket, side }));
        let mut piece = Piece::new(member.piece, member.at, member.storey);
        piece.id = member.id.as_ref().and_then(|id| id.parse().ok()).unwrap_or(PieceId(0));
        (piece.lift, piece.datum, piece.yaw) = (member.lift, member.datum, member.yaw);
        (piece.flip_x, piece.flip_y) = (member.flip_x, member.flip_y);
        piece.edit_details(|details| {
            let name = name.filter(|name| !name.is_empty());
            *details = Details { name, fields, waived, scale, stretch, layer, joint, orientation }
        });
        piece
    })
}
