//! Why something was refused, and how that is put to a designer. Words are made only when they are read, because a
//! drag can be refused a million times.

use std::fmt;

use ustr::Ustr;

use super::Code;
use crate::catalog::{Families, Forbid, Proximity, Rule};
use crate::grid::Rect;

/// The `Ustr`s are display names of other pieces.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Occupied(Ustr),
    Crossing(Ustr),
    CutsThrough(Ustr),
    CutBy(Ustr),
    Overlap(Ustr),
    ClosesStairs(Ustr),
    StairsClosedBy(Ustr),
    OutOfBounds(Rect),
    OverBudget {
        resource: Ustr,
        cost: u32,
        left: u64,
    },
    NoHost {
        wanted: Families,
        place: HostPlace,
        found: Option<Ustr>,
    },
    /// It is of an accepted family, but offers no faces.
    NoFaces(Ustr),
    NoSupport(Families),
    NothingBelow(Families),
    NoSpan(Proximity),
    NoGround,
    OffGroundStorey,
    TooSteep {
        degrees: f32,
        limit: f32,
    },
    Uneven {
        metres: f32,
        limit: f32,
    },
    WrongTerrain(Families),
    NoContact(f32),
    TooFar(Proximity),
    TooClose {
        other: Ustr,
        within: i32,
    },
    NotIndoors,
    AcrossRooms,
    Excluded(Box<Rule>),
    NotAllowed(Forbid),
    Worded(Code, String),
}

/// Where a mount looks for its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostPlace {
    AnyCell,
    EachCell,
    BesideEdge,
    OnEdge,
    BothAxes,
    AtCorner,
    UnderTop,
    BothEnds,
    Socket,
}

impl Reason {
    pub fn code(&self) -> Code {
        match self {
            Self::Occupied(_) => Code::Occupied,
            Self::Crossing(_) => Code::Crossing,
            Self::CutsThrough(_) | Self::CutBy(_) => Code::CutsFootprint,
            Self::Overlap(_) => Code::Overlap,
            Self::ClosesStairs(_) | Self::StairsClosedBy(_) => Code::BlocksStairs,
            Self::OutOfBounds(_) => Code::OutOfBounds,
            Self::OverBudget { .. } => Code::OverBudget,
            Self::NoHost { .. } | Self::NoFaces(_) => Code::NoHost,
            Self::NoSupport(_) | Self::NothingBelow(_) => Code::NoSupport,
            Self::NoSpan(_) => Code::NoSpan,
            Self::NoGround | Self::OffGroundStorey => Code::NoGround,
            Self::TooSteep { .. } => Code::TooSteep,
            Self::Uneven { .. } => Code::Uneven,
            Self::WrongTerrain(_) => Code::WrongTerrain,
            Self::NoContact(_) => Code::NoContact,
            Self::TooFar(_) => Code::TooFar,
            Self::TooClose { .. } => Code::TooClose,
            Self::NotIndoors | Self::AcrossRooms => Code::NotIndoors,
            Self::Excluded(_) => Code::Excluded,
            Self::NotAllowed(_) => Code::NotAllowed,
            Self::Worded(code, _) => *code,
        }
    }

    pub(super) fn explain(&self, it: &str, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Occupied(other) => write!(f, "{it} cannot go here; {} is in the way", a(other)),
            Self::Crossing(other) => write!(f, "{it} would cross {}; end one of them at the intersection", a(other)),
            Self::CutsThrough(other) => write!(f, "{it} would cut through {}; move that first", a(other)),
            Self::CutBy(other) => write!(f, "{it} would be cut by {}; keep it to one side", a(other)),
            Self::Overlap(other) if other == it => write!(f, "{it} overlaps another one; give it more room"),
            Self::Overlap(other) => write!(f, "{it} overlaps {}; give it more room", a(other)),
            Self::ClosesStairs(other) => {
                write!(f, "{it} would close the opening over the {other} below; leave it open")
            }
            Self::StairsClosedBy(other) => {
                write!(f, "{it} needs an opening above; remove the {other} on the next storey")
            }
            Self::OutOfBounds(Rect { min, max }) => {
                write!(f, "{it} is outside the level's bounds; keep it within {min} to {max}")
            }
            Self::OverBudget { resource, cost, left } => {
                write!(
                    f,
                    "{it} costs {cost} {resource}, and the budget has {left} left; demolish something or raise it"
                )
            }
            Self::NoHost { wanted, place, found } => {
                let (anything, position) = place.words();
                write!(
                    f,
                    "{it} needs {} {position}; ",
                    if wanted.is_empty() { anything.into() } else { any_of(wanted) }
                )?;
                match (found, place) {
                    (Some(other), HostPlace::OnEdge | HostPlace::UnderTop) => write!(f, "this is {}", a(other)),
                    (Some(other), _) => write!(f, "{} does not count", a(other)),
                    (None, HostPlace::BothAxes | HostPlace::BothEnds | HostPlace::EachCell) => {
                        f.write_str("one is missing")
                    }
                    (None, HostPlace::Socket) => f.write_str("none is in reach"),
                    (None, _) => f.write_str("there is nothing there"),
                }
            }
            Self::NoFaces(other) => write!(f, "{it} cannot hang on {}, which takes no fittings", a(other)),
            Self::NoSupport(wanted) => write!(f, "{it} needs {} under all of it", any_of(wanted)),
            Self::NothingBelow(wanted) => write!(f, "{it} needs {} under all of it, one storey down", any_of(wanted)),
            Self::NoSpan(Proximity { families, within }) => {
                write!(
                    f,
                    "{it} needs {} at both ends, at most {} apart, one storey down",
                    any_of(families),
                    cells(*within)
                )
            }
            Self::NoGround => write!(f, "{it} needs ground under it; paint some terrain first"),
            Self::OffGroundStorey => write!(f, "{it} needs to stand on the ground, on storey 0"),
            Self::TooSteep { degrees, limit } => {
                write!(f, "{it} needs ground no steeper than {limit}°, and this is {degrees:.0}°; level it first")
            }
            Self::Uneven { metres, limit } => {
                write!(f, "{it} needs ground even to {limit} m, and this is off by {metres:.2} m; level it first")
            }
            Self::WrongTerrain(wanted) => write!(f, "{it} can stand only on {}", words(wanted).join(" or ")),
            Self::NoContact(distance) => {
                write!(f, "{it} would float; it needs a surface within {distance} m of its base")
            }
            Self::TooFar(near) => write!(f, "{it} needs {} within {}", any_of(&near.families), cells(near.within)),
            Self::TooClose { other, within } => {
                write!(f, "{it} must be more than {} from {}", cells(*within), a(other))
            }
            Self::NotIndoors => write!(f, "{it} must be indoors, on floor with walls or doors all round"),
            Self::AcrossRooms => write!(f, "{it} must be wholly in one room"),
            Self::Excluded(rule) => write!(f, "{it} may not be {}", situation(rule)),
            Self::NotAllowed(edit) => {
                let done = match edit {
                    Forbid::Move => "moved",
                    Forbid::Demolish => "demolished",
                    Forbid::Rotate => "rotated",
                    Forbid::FlipX => "flipped sideways",
                    Forbid::FlipY => "flipped upside down",
                };
                write!(f, "{it} cannot be {done}; its definition or the project forbids it")
            }
            Self::Worded(_, message) => f.write_str(message),
        }
    }
}

impl HostPlace {
    /// What to ask for when any family would do, and where.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::AnyCell => ("a piece", "under or beside it"),
            Self::EachCell => ("a piece", "under or beside each of its cells"),
            Self::BesideEdge => ("a piece", "beside it"),
            Self::OnEdge => ("a surface that takes fittings", "on this edge"),
            Self::BothAxes => ("a wall or fence", "in both directions from this corner"),
            Self::AtCorner => ("a wall or fence", "at this corner"),
            Self::UnderTop => ("a wall", "under it"),
            Self::BothEnds => ("a roof", "on two opposite sides"),
            Self::Socket => ("a piece", "with a free socket to snap to"),
        }
    }
}

/// The state of affairs in which a rule holds.
fn situation(rule: &Rule) -> String {
    let each = |joint| rule.inner().iter().map(situation).collect::<Vec<_>>().join(joint);
    match rule {
        Rule::Support(families) => format!("on {}", any_of(families)),
        Rule::Below(families) => format!("over {}", any_of(families)),
        Rule::Spanning(span) => format!("carried by {} at each end", any_of(&span.families)),
        Rule::Ground(ground) if ground.on.is_empty() => "on level ground".into(),
        Rule::Ground(ground) => format!("on {}", words(&ground.on).join(" or ")),
        Rule::Contact(_) => "resting on a surface".into(),
        Rule::Near(near) => format!("within {} of {}", cells(near.within), any_of(&near.families)),
        Rule::Apart(apart) => format!("more than {} from {}", cells(apart.within), any_of(&apart.families)),
        Rule::Indoors => "indoors".into(),
        Rule::AnyOf(_) => each(" or "),
        Rule::For(_) => each(" and "),
        Rule::Not(inner) => format!("anywhere but {}", situation(inner)),
    }
}

fn words(ids: &[Ustr]) -> Vec<String> {
    ids.iter().map(|id| id.replace('_', " ")).collect()
}

fn any_of(families: &[Ustr]) -> String {
    match words(families).iter().map(|family| a(family)).collect::<Vec<_>>().as_slice() {
        [] => "a piece".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

/// The name with its article. Plurals such as "Stairs" take "the".
fn a(name: &str) -> String {
    let article = match name.chars().next() {
        _ if name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us") => "the",
        Some(first) if "aeiou".contains(first.to_ascii_lowercase()) => "an",
        _ => "a",
    };
    format!("{article} {name}")
}

fn cells(count: i32) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}
