//! A piece that needs a host has one.

use super::{Findings, HostPlace, Reason, Refusal};
use crate::catalog::{CornerHosts, Mount};
use crate::fit::hosts_of;
use crate::grid::MountKind;
use crate::level::{Placed, View};

#[inline(always)]
pub(super) fn check<'a>(view: View<'a>, piece: Placed<'a>, found: &mut Findings<'a>) {
    let def = piece.def;
    let can_stand_alone = matches!(def.kind, MountKind::Cell | MountKind::Edge) || def.is_junction();
    if !(can_stand_alone && def.spec.snaps_with.is_empty()) {
        check_hosts(view, piece, found);
    }
}

fn check_hosts<'a>(view: View<'a>, piece: Placed<'a>, found: &mut Findings<'a>) {
    let def = piece.def;
    let place = match &def.spec.mount {
        Mount::Cell(mount) if mount.attach_all => HostPlace::EachCell,
        Mount::Cell(_) => HostPlace::AnyCell,
        Mount::Edge(_) => HostPlace::BesideEdge,
        Mount::Face(_) => HostPlace::OnEdge,
        Mount::Corner(_) if def.is_junction() => HostPlace::BesideEdge,
        Mount::Corner(_) if def.corner_hosts == CornerHosts::AnyOne => HostPlace::AtCorner,
        Mount::Corner(_) => HostPlace::BothAxes,
        Mount::Top(_) => HostPlace::UnderTop,
        Mount::Ridge(_) => HostPlace::BothEnds,
        Mount::Free(_) => HostPlace::Socket,
    };
    match hosts_of(view, piece) {
        Ok(hosts) => found.holders.extend(hosts),
        Err(missing) if def.needs_host => {
            let reason = match missing.wrong {
                Some(wrong) if place == HostPlace::OnEdge && def.accepts(wrong.def) => Reason::NoFaces(wrong.title()),
                wrong => Reason::NoHost {
                    wanted: def.spec.snaps_with.clone(),
                    place,
                    found: wrong.map(|wrong| wrong.title()),
                },
            };
            found
                .refusals
                .push(Refusal::of(piece, reason).at_cells(missing.cells).blaming(missing.wrong.map(|wrong| wrong.id)));
        }
        Err(_) => {}
    }
}
