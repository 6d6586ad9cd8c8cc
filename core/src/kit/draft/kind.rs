//! Deciding what a model is: its shape says what it can be, and its name chooses among those.

use glam::Vec3Swizzles;

use super::measure::{Specimen, spread};
use super::module::Module;
use super::words::Sense;
use crate::grid::Side;

/// What a model is taken for. With its shape, this settles its whole definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Floor,
    /// Lies on a floor and covers part of it.
    Covering,
    Foundation,
    Wall,
    Door,
    Window,
    Fence,
    Cliff,
    Post,
    Stairs,
    Roof,
    Hanging,
    /// Fills whole cells, and needs nothing.
    Structure,
    Furniture,
    Plant,
    Prop,
}

impl Kind {
    pub const ALL: [Self; 16] = {
        use Kind::*;
        [
            Floor, Covering, Foundation, Wall, Door, Window, Fence, Cliff, Post, Stairs, Roof, Hanging, Structure,
            Furniture, Plant, Prop,
        ]
    };

    /// Its name, its family and its category.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Floor => ["Floor", "floor", "Floors"],
            Self::Covering => ["Floor covering", "covering", "Floors"],
            Self::Foundation => ["Foundation", "foundation", "Foundations"],
            Self::Wall => ["Wall", "wall", "Walls"],
            Self::Door => ["Door", "door", "Doors"],
            Self::Window => ["Window", "window", "Windows"],
            Self::Fence => ["Fence", "fence", "Fences"],
            Self::Cliff => ["Cliff", "cliff", "Cliffs"],
            Self::Post => ["Post", "post", "Posts"],
            Self::Stairs => ["Stairs", "stairs", "Stairs"],
            Self::Roof => ["Roof", "roof", "Roofs"],
            Self::Hanging => ["Wall hanging", "hanging", "Wall hangings"],
            Self::Structure => ["Structure", "structure", "Structures"],
            Self::Furniture => ["Furniture", "furniture", "Furniture"],
            Self::Plant => ["Plant", "plant", "Plants"],
            Self::Prop => ["Prop", "prop", "Props"],
        }
    }

    pub fn label(self) -> &'static str {
        self.names()[0]
    }

    pub(in crate::kit) fn family(self) -> &'static str {
        self.names()[1]
    }

    pub fn category(self) -> &'static str {
        self.names()[2]
    }

    pub(in crate::kit) fn of(specimen: &Specimen, module: &Module) -> Self {
        let (size, words, cell) = (specimen.size(), &specimen.words, module.cell);
        let (long, short, head) = (size.xz().max_element(), size.xz().min_element(), words.head());
        let fills_cells = module.fills(size.x) && module.fills(size.z);
        let is_large = long >= cell * 0.6;
        if long <= 0.0 {
            return Self::Prop;
        }
        if head == Some(Sense::Roof) && short >= cell * 0.45 {
            return Self::Roof;
        }
        let climbs = || Side::ALL.into_iter().any(|side| specimen.steps_toward(side) >= 3);
        if head == Some(Sense::Stairs) && is_large || words.has(Sense::Stairs) && short >= cell * 0.8 && climbs() {
            return Self::Stairs;
        }
        if head == Some(Sense::Floor) && is_large && (fills_cells || size.y < cell * 0.3) {
            return match fills_cells {
                true if specimen.rim_height() - specimen.bounds.min.y.max(0.0) > cell * 0.3 => Self::Foundation,
                _ if words.has(Sense::Foundation) => Self::Foundation,
                true if !words.all.iter().any(|word| word == "rug" || word == "carpet") => Self::Floor,
                _ => Self::Covering,
            };
        }
        if is_wall_like(specimen, module) {
            return wall_kind(specimen);
        }
        let is_upright = size.y >= long * 1.5 && long < cell * 1.2;
        let is_storey_tall = (size.y / module.storey - 1.0).abs() < 0.05;
        let is_hung = hangs(specimen, module);
        if is_upright && head == Some(Sense::Post)
            || is_upright
                && is_storey_tall
                && !is_hung
                && (words.has(Sense::Wall) || head.is_none() && long < cell * 0.3)
        {
            return if head.is_none() && !super::pivot::is_on_lattice(specimen, module) {
                Self::Prop
            } else {
                Self::Post
            };
        }
        if is_hung && head != Some(Sense::Cliff) {
            return Self::Hanging;
        }
        let is_slab = || specimen.coverage() > 0.9 && specimen.levelness() > 0.75;
        let is_solid = |side| specimen.depth_from(side, 0.5, 0.3).is_some_and(|depth| depth < cell * 0.15);
        match head {
            Some(Sense::Furniture) => Self::Furniture,
            Some(Sense::Plant) => Self::Plant,
            Some(Sense::Prop) => Self::Prop,
            Some(Sense::Cliff | Sense::Wall | Sense::Foundation) if fills_cells && is_slab() => Self::Foundation,
            Some(Sense::Cliff) => Self::Cliff,
            Some(Sense::Wall) if module.fills(long) && is_storey_tall => Self::Wall,
            None if fills_cells && specimen.bounds.max.y.abs() < cell * 0.15 && specimen.coverage() > 0.5 => {
                Self::Floor
            }
            None if fills_cells && size.y < cell * 0.15 && specimen.coverage() > 0.9 => Self::Floor,
            None if fills_cells && is_slab() && Side::ALL.into_iter().all(is_solid) => Self::Foundation,
            None if module.fills(long) && short >= cell * 0.45 && climbs() => {
                let reaches_next_storey = size.y >= module.storey * 0.9;
                match specimen.levelness() > 0.5 {
                    true if reaches_next_storey => Self::Stairs,
                    false if fills_cells && specimen.coverage() > 0.9 => Self::Roof,
                    _ => Self::Structure,
                }
            }
            Some(Sense::Structure) if module.fills(long) => Self::Structure,
            _ if [long, short].iter().all(|&side| (side / cell - module.cells(side)).abs() < 0.03) => Self::Structure,
            _ => Self::Prop,
        }
    }
}

fn is_wall_like(specimen: &Specimen, module: &Module) -> bool {
    let (along, words, cell) = (specimen.lengthwise(), &specimen.words, module.cell);
    let (size, is_named) = (along.size(), words.names_wall());
    let pivots_midway = along.bounds.centre().y.abs() < size.y * 0.02 && (size.y / module.storey - 1.0).abs() < 0.05;
    let stands = along.bounds.min.y.abs() < cell * 0.06 || pivots_midway;
    if !words.may_be_wall() || !(is_named || stands) {
        return false;
    }
    // Nothing else is so exactly a storey high.
    let is_surely_wall = is_named || (size.y / module.storey - 1.0).abs() < 0.01;
    let is_thin = if is_surely_wall { size.z < size.x * 0.55 } else { size.z < size.x * 0.3 && size.y > size.z * 1.5 };
    // A short length of wall that ends where a whole one would.
    let is_part = words.has(Sense::Wall)
        && size.z < cell * 0.2
        && size.x > size.z * 2.0
        && size.x < cell
        && size.y > module.storey * 0.9
        && stands;
    let is_tall = size.y >= if is_named { cell * 0.15 } else { module.storey * 0.9 };
    let has_arms = || specimen.arms().is_some_and(|(_, length)| module.fills(length));
    let is_long_run = || {
        let line = spread(8).map(|x| along.within(x, 0.0).with_y(0.0));
        is_surely_wall && size.x >= cell * 1.9 && line.into_iter().all(|point| along.top_at(point).is_some())
    };
    let may_overhang = words.has(Sense::Wall) || words.has(Sense::Fence);
    is_thin && (module.fills(size.x) || may_overhang && size.x > cell * 0.96)
        || is_part
        || is_tall && (has_arms() || super::junction::lined_sides(specimen, module).is_some())
        || is_long_run() && specimen.coverage() < 0.8
}

fn wall_kind(specimen: &Specimen) -> Kind {
    let (along, words) = (specimen.lengthwise(), &specimen.words);
    let is_straight = along.size().z < along.size().x * 0.55;
    let is_open = |up: f32| is_straight && [0.42, 0.58].iter().all(|&x| along.depth_from(Side::South, x, up).is_none());
    match words.head() {
        Some(Sense::Cliff) => Kind::Cliff,
        Some(Sense::Fence) => Kind::Fence,
        _ if words.has(Sense::Door) => Kind::Door,
        _ if words.has(Sense::Window) => Kind::Window,
        None if along.size().y < along.size().x * 0.45 => Kind::Fence,
        _ if is_open(0.12) && is_open(0.3) && is_open(0.5) && !is_open(0.97) => Kind::Door,
        None if is_open(0.55) && !is_open(0.12) => Kind::Window,
        _ => Kind::Wall,
    }
}

/// Off the ground, or named so, with a back to put against a wall.
fn hangs(specimen: &Specimen, module: &Module) -> bool {
    let (words, bounds) = (&specimen.words, specimen.bounds);
    let is_aloft = bounds.min.y > module.cell * 0.1 || bounds.min.y < -specimen.size().y * 0.2;
    let says_so = words.all.iter().any(|word| ["mounted", "hanging", "sconce"].contains(&word.as_str()))
        || words.has(Sense::Wall) && specimen.size().y < module.storey * 0.7 && specimen.size().x < module.cell * 0.9;
    says_so || (is_aloft || words.has(Sense::Hanging)) && super::pivot::front(specimen, module).is_some()
}
