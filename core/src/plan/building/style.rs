//! A style: which piece serves for each part of a building.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::guess;
use crate::catalog::{Def, Role};
use crate::grid::{Cell, MountKind, Turn};
use crate::level::View;
use crate::plan::place::find_def;
use crate::plan::{Context, refusal};
use crate::rules::{Code, Refusal};

/// Each is guessed from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum StylePart {
    Wall,
    Floor,
    ShortWall,
    Corner,
    Tee,
    Crossing,
    Post,
    SmallFloor,
    UpperFloor,
    Slope,
    Hip,
    Valley,
    Cap,
    CapEnd,
    HipCap,
    Peak,
    Crest,
    LeftVerge,
    RightVerge,
    Gable,
    GableRake,
    GablePanel,
    Flat,
}

use StylePart::*;

impl StylePart {
    pub const OF_ROOMS: [Self; 9] = [Wall, Floor, ShortWall, Corner, Tee, Crossing, Post, SmallFloor, UpperFloor];
    const OF_ROOFS: [Self; 14] = [
        Slope, Hip, Valley, Cap, CapEnd, HipCap, Peak, Crest, LeftVerge, RightVerge, Gable, GableRake, GablePanel, Flat,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Wall => "Wall",
            Floor => "Floor",
            ShortWall => "Short wall",
            Corner => "Corner",
            Tee => "T-junction",
            Crossing => "Crossing",
            Post => "Post",
            SmallFloor => "Small floor",
            UpperFloor => "Upper floor",
            Slope => "Slope",
            Hip => "Hip",
            Valley => "Valley",
            Cap => "Cap",
            CapEnd => "Cap end",
            HipCap => "Hip cap",
            Peak => "Peak",
            Crest => "Crest",
            LeftVerge => "Left verge",
            RightVerge => "Right verge",
            Gable => "Gable",
            GableRake => "Gable rake",
            GablePanel => "Gable panel",
            Flat => "Flat roof",
        }
    }

    /// Whether a piece has the mount that the part needs, whatever it looks like.
    pub fn admits(self, def: &Def) -> bool {
        let layout = def.layout(Turn::NONE, false);
        let is_unit = layout.footprint.size == Cell::new(1, 1) && def.spec.mount.span() == 1;
        let is_tile = def.kind == MountKind::Cell && is_unit && !def.is_object && !def.is_junction();
        let rise = def.cell_mount().map_or(0, |mount| mount.rise);
        let is_floor = def.kind == MountKind::Cell && def.has_role(Role::Floor);
        match self {
            Wall => def.kind == MountKind::Edge && def.spec.role.is_some(),
            ShortWall | Crest | GableRake | GablePanel => def.kind == MountKind::Edge && is_unit,
            Gable => def.kind == MountKind::Edge,
            Corner => is_unit && matches!(layout.walls[..], [one, two] if one.axis != two.axis),
            Tee => def.kind == MountKind::Corner && layout.walls.len() == 3,
            Crossing => def.kind == MountKind::Corner && layout.walls.len() == 4,
            Post => def.kind == MountKind::Corner && !def.is_junction(),
            Floor | UpperFloor => is_floor && layout.footprint.contains(Cell::default()),
            SmallFloor => is_floor && is_unit,
            Slope | Hip | Valley | LeftVerge | RightVerge => is_tile && rise > 0,
            Cap | CapEnd | HipCap | Peak => is_tile && rise == 0 && !is_floor,
            Flat => is_tile && rise == 0,
        }
    }
}

/// As a script spells it.
impl fmt::Display for StylePart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// The parts that the designer chose; an empty id leaves a part out. The rest are guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Style(#[serde(deserialize_with = "crate::catalog::distinct_keys")] pub BTreeMap<StylePart, Ustr>);

/// Which parts to settle. Guessing a roof reads models, so it is left out where it is not needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Rooms,
    RoomsAndRoof,
}

/// A style with its guesses made.
#[derive(Clone, Default)]
pub struct Parts(BTreeMap<StylePart, Arc<Def>>);

impl Style {
    /// Makes the guesses. `wall` is the one to take if none was chosen.
    pub fn parts(&self, context: Context, wall: Option<Ustr>, scope: Scope) -> Result<Parts, Box<Refusal>> {
        let (view, mut parts) = (context.level.view(), Parts::default());
        let of_roofs = StylePart::OF_ROOFS.into_iter().filter(|_| scope == Scope::RoomsAndRoof);
        for part in StylePart::OF_ROOMS.into_iter().chain(of_roofs) {
            let def = match self.0.get(&part).copied().or(wall.filter(|_| part == Wall)) {
                Some(id) if id.is_empty() => None,
                Some(id) => Some(find_def(context, id)?),
                None => guess::best(view, &parts, part),
            };
            if let Some(def) = def.as_ref().filter(|def| !part.admits(def)) {
                let message = format!("{} does not have the mount of a style's {part}; choose another", def.name);
                return Err(refusal(Code::WrongMount, message));
            }
            parts.0.extend(def.map(|def| (part, def)));
        }
        Ok(parts)
    }
}

impl Parts {
    pub fn get(&self, part: StylePart) -> Option<&Arc<Def>> {
        self.0.get(&part)
    }

    pub(super) fn require(&self, part: StylePart) -> Result<&Arc<Def>, Box<Refusal>> {
        let message = || format!("The style has no {}; choose a piece for it", part.label().to_lowercase());
        self.get(part).ok_or_else(|| refusal(Code::UnknownPiece, message()))
    }

    /// The wall and its fillers, longest first.
    pub(super) fn walls(&self, view: View) -> Vec<Arc<Def>> {
        let Some(wall) = self.get(Wall) else { return Vec::new() };
        let between = (2..wall.spec.mount.span()).rev().filter_map(|span| guess::filler(view, wall, span));
        [wall.clone()].into_iter().chain(between).chain(self.get(ShortWall).cloned()).collect()
    }
}
