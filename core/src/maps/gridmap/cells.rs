//! How a GridMap packs a cell into three numbers.

use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;

use glam::Quat;

use crate::grid::{Slot, Turn};
use crate::level::{MAX_STOREY, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packed(pub [i32; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub y: i16,
    pub z: i16,
    pub x: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Content {
    pub item: u16,
    /// Below 24.
    orientation: u8,
}

/// Godot's table: six first rotations, each followed by four quarter turns about Z.
static ROTATIONS: LazyLock<[Quat; 24]> = LazyLock::new(|| {
    let (x, y, z) = (Quat::from_rotation_x, Quat::from_rotation_y, Quat::from_rotation_z);
    let quarter = FRAC_PI_2;
    let firsts = [x(0.0), x(quarter), x(2.0 * quarter), x(-quarter), y(quarter), z(2.0 * quarter) * y(-quarter)];
    std::array::from_fn(|index| z((index % 4) as f32 * quarter) * firsts[index / 4])
});

static TURNS_AND_TILTS: LazyLock<[(Turn, Tilt); 24]> = LazyLock::new(|| {
    let mut table = [Default::default(); 24];
    for (turn, tilt) in Turn::ALL.into_iter().flat_map(|turn| Tilt::ALL.map(|tilt| (turn, tilt))) {
        let rotation = Quat::from_rotation_y(turn.degrees().to_radians()) * tilt.rotation();
        table[usize::from(Content::nearest(0, rotation).orientation)] = (turn, tilt);
    }
    table
});

impl Packed {
    pub fn new(Position { x, y, z }: Position, Content { item, orientation }: Content) -> Self {
        let pair = |low: u16, high: u16| (u32::from(high) << 16 | u32::from(low)) as i32;
        Self([pair(x as u16, y as u16), pair(z as u16, 0), pair(item, orientation.into())])
    }

    pub fn position(self) -> Position {
        Position { x: self.0[0] as i16, y: (self.0[0] >> 16) as i16, z: self.0[1] as i16 }
    }

    /// Godot draws an orientation that is not in its table unturned.
    pub fn content(self) -> Content {
        let orientation = (self.0[2] >> 16) as u8 & 31;
        Content { item: self.0[2] as u16, orientation: if orientation < 24 { orientation } else { 0 } }
    }
}

impl Position {
    pub fn of(x: i32, storey: i16, z: i32) -> Option<Self> {
        Some(Self { x: x.try_into().ok()?, y: storey, z: z.try_into().ok()? })
    }

    pub fn slot(self) -> Slot {
        Slot::Cell(self.x.into(), self.z.into())
    }

    pub fn fits_a_level(self) -> bool {
        (-MAX_STOREY..=MAX_STOREY).contains(&self.y)
    }
}

impl Content {
    pub fn nearest(item: u16, rotation: Quat) -> Self {
        let likeness = |index: &u8| ROTATIONS[usize::from(*index)].dot(rotation).abs();
        let closest = || (0..24).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Self { item, orientation: (0..24).find(|index| likeness(index) > 0.99).or_else(closest).unwrap_or(0) }
    }

    pub fn rotation(self) -> Quat {
        ROTATIONS[usize::from(self.orientation)]
    }

    pub fn turn_and_tilt(self) -> (Turn, Tilt) {
        TURNS_AND_TILTS[usize::from(self.orientation)]
    }
}

/// One for each position, in order.
pub(super) type Contents = Vec<(Position, Content)>;

/// The cells that a level can hold. One that is listed twice has its last content, as in Godot.
pub(super) fn in_effect(cells: &[Packed]) -> Contents {
    let listed = cells.iter().rev().map(|it| (it.position(), it.content()));
    let mut contents: Contents = listed.filter(|(at, _)| at.fits_a_level()).collect();
    contents.sort_by_key(|(at, _)| *at);
    contents.dedup_by_key(|(at, _)| *at);
    contents
}

pub(super) fn content_at(contents: &Contents, position: Position) -> Option<Content> {
    contents.binary_search_by_key(&position, |(at, _)| *at).ok().map(|index| contents[index].1)
}
