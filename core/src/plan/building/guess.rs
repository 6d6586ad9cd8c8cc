//! Guessing a style's parts from mounts, roles, rules and measured shape. Among those that suit, kinship decides.

use std::cmp::Reverse;
use std::sync::Arc;

use super::profile::{Profile, is_about};
use super::style::Parts;
use super::style::StylePart::{self, *};
use crate::catalog::{Def, Role, Rule};
use crate::grid::Turn;
use crate::level::View;
use crate::rules::has_rule;

pub(super) fn best(view: View, parts: &Parts, part: StylePart) -> Option<Arc<Def>> {
    let pieces = || view.catalog().pieces().iter().filter(|def| part.admits(def));
    if part == Wall {
        let mut walls: Vec<_> = pieces().filter(|def| def.has_role(Role::Wall)).collect();
        walls.sort_by_cached_key(|def| words(def).len());
        let solid = walls.iter().find(|def| Profile { def, grid: view.grid() }.is_solid());
        return solid.or(walls.first()).map(|&def| def.clone());
    }
    let (wall, floor) = (parts.get(Wall)?, parts.get(Floor));
    let needs_walls_below = |def: &Def| has_rule(view, def, |rule| matches!(rule, Rule::Spanning(_)));
    let among = |like: &Def, suits: &dyn Fn(&Def) -> bool| nearest(like, pieces().filter(|def| suits(def)));
    match part {
        Floor => among(wall, &|def| wall.accepts(def) && !needs_walls_below(def)),
        ShortWall => filler(view, wall, 1).filter(|_| wall.spec.mount.span() > 1),
        Corner | Tee | Crossing => among(wall, &|def| continues(wall, def)),
        Post => among(wall, &|def| def.spec.snaps_with.contains(&wall.family)),
        SmallFloor => {
            let floor = floor.filter(|floor| floor.layout(Turn::NONE, false).footprint.cells.len() > 1)?;
            among(floor, &|def| def.family == floor.family && def.spec.surface == floor.spec.surface)
        }
        UpperFloor => among(floor?, &|def| needs_walls_below(def) && rests_on(view, def, wall) == Some(true)),
        Slope => among(wall, &|def| {
            rests_on(view, def, wall).unwrap_or(true)
                && Profile { def, grid: view.grid() }.high_corners() == [true, true, false, false]
        }),
        Flat => {
            let is_level = |def: &Def| {
                let profile = Profile { def, grid: view.grid() };
                profile.falls() == [false; 4] && def.spec.role.is_none()
            };
            let floors = [UpperFloor, SmallFloor, Floor].into_iter().filter_map(|part| parts.get(part));
            among(wall, &|def| rests_on(view, def, wall) == Some(true) && is_level(def))
                .or_else(|| floors.into_iter().find(|def| Flat.admits(def)).cloned())
        }
        Gable | GableRake | GablePanel => {
            let slope = Profile { def: parts.get(Slope)?, grid: view.grid() };
            among(wall, &|def| def.spec.snaps_with.contains(&wall.family) && closes_gable(part, def, slope))
        }
        _ => {
            let slope = Profile { def: parts.get(Slope)?, grid: view.grid() };
            among(slope.def, &|def| goes_with_slope(part, def, slope, parts))
        }
    }
}

/// A length of the same wall.
pub(super) fn filler(view: View, wall: &Def, span: i32) -> Option<Arc<Def>> {
    let fits = |def: &&Arc<Def>| Wall.admits(def) && def.spec.mount.span() == span && continues(wall, def);
    nearest(wall, view.catalog().pieces().iter().filter(fits))
}

/// The plainest wall, one cell long, that a junction continues.
pub(super) fn straight(view: View, junction: &Def) -> Option<Arc<Def>> {
    let fits = |def: &&Arc<Def>| ShortWall.admits(def) && continues(def, junction);
    nearest(junction, view.catalog().pieces().iter().filter(fits))
}

/// Whether it is of the wall's family and role, and of all that the wall's tags say.
fn continues(wall: &Def, def: &Def) -> bool {
    def.family == wall.family
        && def.spec.role == wall.spec.role
        && kit(def) == kit(wall)
        && wall.spec.tags.iter().all(|tag| def.spec.tags.contains(tag))
}

/// Whether its rules ask for this wall, if they ask for any.
fn rests_on(view: View, def: &Def, wall: &Def) -> Option<bool> {
    let asks = |test: &dyn Fn(&[ustr::Ustr]) -> bool| {
        has_rule(view, def, |rule| matches!(rule, Rule::Spanning(near) | Rule::Near(near) if test(&near.families)))
    };
    asks(&|_| true).then(|| asks(&|families| families.contains(&wall.family)))
}

fn closes_gable(part: StylePart, def: &Def, slope: Profile) -> bool {
    let (own, rise) = (Profile { def, ..slope }, slope.rise());
    match part {
        GablePanel => [-0.4, 0.0, 0.4].iter().all(|&at| is_about(own.top_along(at), rise)),
        _ if def.spec.role.is_some() || slope.has_closed_sides() => false,
        GableRake => is_about((own.top_along(0.3) - own.top_along(-0.3)).abs(), rise * 0.6),
        _ => own.is_gable_for(rise),
    }
}

fn goes_with_slope(part: StylePart, def: &Def, slope: Profile, parts: &Parts) -> bool {
    if part == Crest {
        return def.spec.snaps_with.contains(&slope.def.family);
    }
    let own = Profile { def, ..slope };
    if def.family != slope.def.family && def.spec.category != slope.def.spec.category
        || !def.competes_with(slope.def)
        || own.rise() > 0.0 && own.rise() != slope.rise()
    {
        return false;
    }
    let falls = || own.falls().iter().filter(|&&falls| falls).count();
    let is_as_high_as = |other: Profile| (own.top(0.0, 0.0) - other.top(0.0, 0.0)).abs() < slope.rise() * 0.25;
    let is_ridge = || matches!(own.falls(), [true, false, true, false] | [false, true, false, true]);
    match part {
        Hip => own.high_corners() == [true, false, false, false],
        Valley => own.high_corners() == [true, true, false, true],
        LeftVerge => own.high_corners() == slope.high_corners() && own.lean() > 0.015,
        RightVerge => own.high_corners() == slope.high_corners() && own.lean() < -0.015,
        Cap => is_ridge() && is_as_high_as(slope),
        HipCap => is_ridge() && is_as_high_as(parts.get(CapEnd).map_or(slope, |def| Profile { def, ..slope })),
        CapEnd => falls() == 3,
        _ => falls() == 4,
    }
}

/// The one most like `like`: of its kit and category, sharing the most words of its id and adding the fewest.
fn nearest<'a>(like: &Def, pieces: impl Iterator<Item = &'a Arc<Def>>) -> Option<Arc<Def>> {
    let own = words(like);
    let distance = |def: &&Arc<Def>| {
        let theirs = words(def);
        let shared = theirs.iter().filter(|word| own.contains(word)).count();
        (kit(def) != kit(like), def.spec.category != like.spec.category, Reverse(shared), theirs.len())
    };
    pieces.min_by_key(distance).cloned()
}

fn kit(def: &Def) -> &str {
    def.spec.category.split('/').next().unwrap_or_default()
}

/// Of its id, which is cut at punctuation and before capitals.
fn words(def: &Def) -> Vec<&'static str> {
    let mut words = Vec::new();
    for part in def.id.as_str().split(|letter: char| !letter.is_alphanumeric()) {
        let starts = part.char_indices().filter(|&(at, letter)| at == 0 || letter.is_uppercase()).map(|(at, _)| at);
        let cuts: Vec<usize> = starts.chain([part.len()]).collect();
        words.extend(cuts.windows(2).map(|cut| &part[cut[0]..cut[1]]));
    }
    words
}
