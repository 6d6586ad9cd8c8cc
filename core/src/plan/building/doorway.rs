//! A door or window on a junction's arm: the junction gives way to plain walls and a post.

use super::guess;
use super::style::{Scope, Style, StylePart};
use super::walls::Walling;
use super::work::Work;
use crate::catalog::Role;
use crate::grid::MountKind;
use crate::level::{Draft, Piece, Placed};
use crate::plan::place::find_def;
use crate::plan::{Context, Place, Started};

/// `None` unless this is a door or could take a plain wall's place, and all that is in its way is junctions with
/// none of the designer's details.
pub fn opening_in_junction(context: Context, place: &Place, draft: &mut Draft) -> Started {
    let (view, def) = (context.level.view(), find_def(context, place.piece)?);
    let is_door = def.has_role(Role::Door);
    if def.kind != MountKind::Edge || !(is_door || def.has_role(Role::Wall)) || place.lift.unwrap_or(0) != 0 {
        return Ok(None);
    }
    let piece = Piece::new(def.id, place.at, place.storey);
    let edges = Placed { piece: &piece, def: &def, grid: view.grid() }.walls();
    let standing: Vec<Placed> = edges.iter().flat_map(|&edge| view.on_edge(edge, place.storey)).collect();
    let gives_way =
        |it: &Placed| it.def.is_junction() && it.def.has_role(Role::Wall) && !it.has_details() && it.lift == 0;
    let junction = standing.iter().min_by_key(|it| it.id).filter(|_| standing.iter().all(gives_way));
    let Some(wall) = junction.and_then(|junction| guess::straight(view, junction.def)) else { return Ok(None) };
    if !is_door && (def.id == wall.id || !def.swaps_with(&wall)) {
        return Ok(None);
    }

    let no_junctions = [StylePart::Corner, StylePart::Tee, StylePart::Crossing].map(|part| (part, Default::default()));
    let parts = Style(no_junctions.into()).parts(context, Some(wall.id), Scope::Rooms)?;
    let mut walling = Walling::new(view, &parts, place.storey);
    edges.iter().for_each(|&edge| walling.reserve(edge));
    let ((rest, _), mut work) = (walling.cut(), Work::default());
    work.place_all([place.clone()].into_iter().chain(rest).collect(), place.force);
    work.then(Work::take(context, &walling.taken, place.force, draft)).start()
}
