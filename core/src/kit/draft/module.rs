//! The grid that a kit was modelled on, found by letting its tiles and walls vote.

use glam::Vec3Swizzles;
use rayon::prelude::*;

use super::measure::{Specimen, median};
use super::words::Sense;

/// In the kit's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Module {
    pub cell: f32,
    pub storey: f32,
    /// Tiles pivot on a corner, not on their centre.
    pub(super) corner_pivots: bool,
    /// Walls pivot on the centre of the cell whose side they line.
    pub(super) lined_cells: bool,
    /// The usual height of a floor's top.
    pub(super) floor_top: f32,
}

/// A value and its weight.
type Vote = (f32, f32);

/// A length needs this share of the commonest length's votes to be one of the kit's sizes.
const QUORUM: f32 = 0.12;

#[derive(Default)]
struct Ballot {
    lengths: Vec<Vote>,
    arm: Option<Vote>,
    height: Option<Vote>,
    /// The height of its top, and whether it pivots on a corner.
    tile: Option<(f32, bool)>,
    /// How far its middle is from its pivot, across it.
    wall_offset: Option<f32>,
}

impl Module {
    /// For models that show no grid of their own.
    pub fn assumed(cell: f32, storey: f32) -> Self {
        Self { cell, storey, corner_pivots: false, lined_cells: false, floor_top: 0.0 }
    }

    /// `None` if nothing among them is shaped like a tile or a wall.
    pub fn of(specimens: &[&Specimen]) -> Option<Self> {
        let ballots: Vec<Ballot> = specimens.par_iter().map(|specimen| Ballot::of(specimen)).collect();
        let lengths = tally(ballots.iter().flat_map(|ballot| ballot.lengths.iter().copied()));
        let &(commonest, most) = lengths.first().filter(|(_, votes)| *votes >= 2.0)?;
        // Walls often overlap at their ends, but tiles meet exactly.
        let tile_sides =
            tally(ballots.iter().filter(|ballot| ballot.tile.is_some()).flat_map(|ballot| ballot.lengths.clone()));
        let exact = tile_sides.first().map(|&(side, _)| {
            if side > commonest { side / (side / commonest).round() } else { side * (commonest / side).round() }
        });
        let commonest = exact.filter(|exact| (0.97..1.16).contains(&(commonest / exact))).unwrap_or(commonest);
        let sizes = lengths.iter().filter(|(_, votes)| *votes >= (most * QUORUM).max(2.0)).map(|vote| vote.0);
        // A junction's arms are one cell long, however few junctions there are.
        let arms = tally(ballots.iter().filter_map(|ballot| ballot.arm));
        let sizes: Vec<f32> = sizes.chain(arms.first().map(|vote| vote.0)).collect();
        let explained = |cell: &f32| sizes.iter().filter(|&&size| is_multiple(size, *cell)).count();
        // A finer grid explains stray sizes by chance, so past halves it must itself be a size, or be the only way.
        let is_plausible = |&(parts, cell): &(i32, f32)| {
            parts <= 2 || sizes.iter().any(|&size| is_near(size, cell) || (parts == 3 && is_near(size, cell * 2.0)))
        };
        let cells = (1..=6).rev().map(|parts| (parts, commonest / parts as f32)).filter(is_plausible);
        let cell = tidy(cells.map(|(_, cell)| cell).max_by_key(explained)?);

        let heights = tally(ballots.iter().filter_map(|ballot| ballot.height).filter(|vote| vote.0 >= cell * 0.55));
        let tiles = || ballots.iter().filter_map(|ballot| ballot.tile);
        let offset = median(ballots.iter().filter_map(|ballot| ballot.wall_offset));
        let corner_pivots = tiles().filter(|tile| tile.1).count() * 2 > tiles().count();
        Some(Self {
            cell,
            storey: heights.first().map_or(cell, |vote| tidy(vote.0)),
            corner_pivots,
            lined_cells: offset.is_some_and(|offset| offset > cell * 0.3),
            floor_top: median(tiles().map(|tile| tile.0)).unwrap_or(0.0),
        })
        .filter(|module| [module.cell, module.storey].iter().all(|size| (0.01..=1000.0).contains(size)))
    }

    /// Whether a length fills a whole number of cells, allowing for a small gap or trim.
    pub(super) fn fills(&self, length: f32) -> bool {
        (-0.04..=0.16).contains(&(length / self.cell - self.cells(length)))
    }

    /// The cells that a length takes. Up to half a cell in all is overhang.
    pub(super) fn cells(&self, length: f32) -> f32 {
        (length / self.cell - 0.05).round().max(1.0)
    }

    /// Where the middle of the footprint is, on an axis along which the model runs from `low` to `high`.
    pub(super) fn middle(&self, low: f32, high: f32) -> f32 {
        let (half, centre) = (self.cells(high - low) * self.cell / 2.0, low.midpoint(high));
        let slack = self.cell * 0.3;
        let authored = if self.corner_pivots { [half.copysign(centre), 0.0] } else { [0.0, half.copysign(centre)] };
        let is_centred = centre.abs() < self.cell * 0.02;
        let holds = |middle: &f32| low >= middle - half - slack && high <= middle + half + slack;
        let (lattice, step) = ((centre * 2.0 / self.cell).round(), self.cell / 2.0);
        let elsewhere = if (lattice * step - centre).abs() < self.cell * 0.1 { lattice * step } else { centre };
        if is_centred { 0.0 } else { authored.into_iter().find(holds).unwrap_or(elsewhere) }
    }
}

impl Ballot {
    fn of(specimen: &Specimen) -> Self {
        let (along, words) = (specimen.lengthwise(), &specimen.words);
        let (size, mut ballot) = (along.size(), Self::default());
        let is_floor = words.head() == Some(Sense::Floor);
        let is_flat = size.y < size.z * if is_floor { 0.3 } else { 0.15 };
        let is_slab = size.y > size.z && size.x > size.z * 2.5 && size.x > size.y * 0.2;
        let is_aloft = along.bounds.min.y > size.y * 0.1 && !words.names_wall();
        let weight = |is_named| if is_named { 3.0 } else { 1.0 };
        if size.x <= 0.0 {
            return ballot;
        }
        if is_flat && (is_floor || words.head().is_none()) && along.coverage() > 0.9 {
            ballot.lengths = vec![(size.x, weight(is_floor) * 0.6), (size.z, weight(is_floor) * 0.6)];
            let off_centre = along.bounds.centre().xz().abs() / size.xz();
            ballot.tile = Some((along.rim_height(), off_centre.cmpgt(glam::Vec2::splat(0.4)).all()));
        } else if words.may_be_wall() && is_slab && !is_aloft {
            let is_wall = words.has(Sense::Wall);
            // A door leaf or a window frame is as wide as its hole, which says nothing of the grid.
            let is_fitting = !is_wall && matches!(words.head(), Some(Sense::Door | Sense::Window));
            let weight = if is_fitting { 0.2 } else { weight(words.names_wall()) };
            ballot.lengths = vec![(size.x, weight)];
            ballot.height = (!words.has(Sense::Fence)).then_some((size.y, weight));
            ballot.wall_offset = Some(along.bounds.centre().z.abs());
        } else if words.may_be_wall() && !words.has(Sense::Fence) {
            let arms = specimen.arms().filter(|(_, length)| size.y >= *length * 0.9);
            ballot.arm = arms.map(|(_, length)| (length, 1.0));
        }
        ballot
    }
}

/// Like values counted together, most votes first.
fn tally(votes: impl Iterator<Item = Vote>) -> Vec<Vote> {
    let mut votes: Vec<Vote> = votes.collect();
    votes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut groups: Vec<Vec<Vote>> = Vec::new();
    for vote in votes {
        match groups.last_mut() {
            Some(group) if vote.0 <= group[0].0 * 1.03 => group.push(vote),
            _ => groups.push(vec![vote]),
        }
    }
    let count = |group: &Vec<Vote>| (group[group.len() / 2].0, group.iter().map(|vote| vote.1).sum());
    let mut counted: Vec<Vote> = groups.iter().map(count).collect();
    counted.sort_by(|a, b| b.1.total_cmp(&a.1));
    counted
}

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= b * 0.03
}

fn is_multiple(size: f32, cell: f32) -> bool {
    (size / cell - (size / cell).round().max(1.0)).abs() <= 0.03
}

/// To three significant digits.
fn tidy(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
