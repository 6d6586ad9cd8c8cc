//! One placed piece.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ustr::Ustr;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::catalog::{FieldValue, SocketKind};
use crate::grid::{Cell, Grid, MountKind, Side, Slot, Turn};

pub const MAX_STOREY: i16 = 1000;
pub const MAX_LIFT: i16 = 10_000;
pub const MAX_SCALE: f32 = 100.0;
/// Above any ground, and far enough from overflow that sums of heights stay finite.
const MAX_DATUM: f32 = 1e9;
const NOT_FINITE: &str = "a number must be finite";

/// Written as 16 hexadecimal digits. It stays with a piece through moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, JsonSchema)]
pub struct PieceId(#[schemars(with = "String", pattern("^[0-9a-f]{16}$"))] pub u64);

impl PieceId {
    /// The id of a piece first placed here. Level files leave out an id that equals this, so it must never change.
    #[inline(always)]
    pub fn of(def: Ustr, slot: Slot, storey: i16, lift: i16) -> Self {
        Self::from_seed(Self::seed(def, slot.kind()), slot, storey, lift)
    }

    /// The part of an id that all pieces of a definition share.
    #[inline(always)]
    pub(crate) fn seed(def: Ustr, kind: MountKind) -> u64 {
        xxh3_64_with_seed(def.as_bytes(), kind as u64)
    }

    #[inline(always)]
    pub(crate) fn from_seed(seed: u64, slot: Slot, storey: i16, lift: i16) -> Self {
        let slot = slot.canonical();
        let words = match slot {
            Slot::Cell(x, z) | Slot::Corner(x, z) | Slot::Ridge(x, z) => [x, z, 0],
            Slot::Edge(x, z, side) | Slot::Face(x, z, side) | Slot::Top(x, z, side) => [x, z, side as i32],
            Slot::Free(x, y, z) => [x, y, z].map(|metres| metres.to_bits() as i32),
        };
        let [a, b, c] = words.map(|word| u128::from(word as u32));
        let [storey, lift] = [storey, lift].map(|half| u128::from(half as u16));
        let bytes = (a | b << 32 | c << 64 | storey << 96 | lift << 112).to_le_bytes();
        Self(xxh3_64_with_seed(&bytes, seed))
    }

    /// On a layer with its own grid a cell holds one piece, which has this id whatever it is.
    pub fn on_layer(layer: Ustr, slot: Slot, storey: i16) -> Self {
        Self::of(layer, slot, storey, i16::MIN)
    }

    /// The id to try when this one is taken.
    pub fn next(self) -> Self {
        Self(xxh3_64(&self.0.to_le_bytes()))
    }
}

impl fmt::Display for PieceId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for PieceId {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let bits = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
        bits.map(Self).ok_or_else(|| format!("\"{text}\" is not a piece id, which has 16 hexadecimal digits"))
    }
}

impl Serialize for PieceId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for PieceId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub id: PieceId,
    /// The id of its definition.
    pub def: Ustr,
    pub slot: Slot,
    pub storey: i16,
    pub lift: i16,
    /// The height in metres that its building stands at.
    pub datum: f32,
    /// Degrees, from 0 up to 360.
    pub yaw: f32,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Apart, because most pieces have none.
    details: Option<Arc<Details>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub name: Option<String>,
    /// Only the values that were set.
    pub fields: BTreeMap<String, FieldValue>,
    /// Codes of problems that the designer has accepted, sorted.
    pub waived: Vec<Ustr>,
    pub scale: Option<f32>,
    /// Multiplies a free piece's scale along each of its own axes.
    pub stretch: Option<Vec3>,
    /// The id of one of the level's piece layers, unless it is on the default one.
    pub layer: Option<Ustr>,
    pub joint: Option<Joint>,
    /// Its tilt, or an imported piece's own rotation, applied before its yaw.
    pub orientation: Option<Quat>,
}

/// See [`Piece::sort_key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey([u64; 3]);

/// The socket that a free piece snapped to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    pub owner: PieceId,
    pub socket: SocketKind,
    /// The owner's side, before it is turned; North for `Up`.
    pub side: Side,
}

static NO_DETAILS: Details = Details {
    name: None,
    fields: BTreeMap::new(),
    waived: Vec::new(),
    scale: None,
    stretch: None,
    layer: None,
    joint: None,
    orientation: None,
};

impl Piece {
    /// A piece with no id yet: see [`Piece::natural_id`].
    pub fn new(def: Ustr, slot: Slot, storey: i16) -> Self {
        Self {
            id: PieceId(0),
            def,
            slot,
            storey,
            lift: 0,
            datum: 0.0,
            yaw: 0.0,
            flip_x: false,
            flip_y: false,
            details: None,
        }
    }

    /// The id that it would get if it were placed where it is.
    pub fn natural_id(&self) -> PieceId {
        PieceId::of(self.def, self.slot, self.storey, self.lift)
    }

    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub fn has_details(&self) -> bool {
        self.details.is_some()
    }

    pub fn edit_details(&mut self, edit: impl FnOnce(&mut Details)) {
        let mut details = self.details().clone();
        edit(&mut details);
        details.scale.take_if(|scale| *scale == 1.0);
        details.stretch.take_if(|stretch| *stretch == Vec3::ONE);
        self.details = (details != NO_DETAILS).then(|| Arc::new(details));
    }

    pub fn name(&self) -> Option<&str> {
        self.details().name.as_deref()
    }

    pub fn scale(&self) -> f32 {
        self.details().scale.unwrap_or(1.0)
    }

    /// Its scale along each of its own axes, with its stretch.
    pub fn scales(&self) -> Vec3 {
        self.details().stretch.unwrap_or(Vec3::ONE) * self.scale()
    }

    /// The pieces that its fields link to.
    pub fn links(&self) -> impl Iterator<Item = PieceId> + '_ {
        self.details().fields.values().flat_map(FieldValue::links).filter_map(|link| link.parse().ok())
    }

    pub fn turn(&self) -> Turn {
        Turn::from_degrees(self.yaw)
    }

    /// Rounds away the drift of repeated turning.
    pub fn set_yaw(&mut self, degrees: f32) {
        self.yaw = ((f64::from(degrees) * 1000.0).round().rem_euclid(360_000.0) / 1000.0) as f32 + 0.0;
    }

    /// The height of its base, in metres.
    pub fn base(&self, grid: &Grid) -> f32 {
        match self.slot {
            Slot::Free(_, y, _) => y,
            _ => self.datum + f32::from(self.storey) * grid.storey_height + f32::from(self.lift) * grid.height_step,
        }
    }

    /// Storey by storey in reading order: the order of files and lists.
    pub fn sort_key(&self, grid: &Grid) -> SortKey {
        // Storey, row, column, kind, side, lift and id, packed so that they compare in a step or two.
        let (Cell { x, z }, side) = (self.slot.cell(grid), self.slot.side().map_or(0, |side| side as u64));
        let [storey, lift] = [self.storey, self.lift].map(|half| u64::from(half.abs_diff(i16::MIN)));
        let [z, x] = [z, x].map(|word| u64::from(word.abs_diff(i32::MIN)));
        SortKey([
            storey << 48 | z << 16 | x >> 16,
            x << 48 | (self.slot.kind() as u64) << 24 | side << 16 | lift,
            self.id.0,
        ])
    }

    /// Which of its numbers is past a limit, if any.
    #[inline(always)]
    pub fn validate(&self, grid: &Grid) -> Result<(), &'static str> {
        let fault = if !self.slot.is_in_range(grid) {
            "a position must be within 1,000,000 cells of the origin"
        } else if self.storey.unsigned_abs() > MAX_STOREY.unsigned_abs() {
            "a storey must be -1000 to 1000"
        } else if self.lift.unsigned_abs() > MAX_LIFT.unsigned_abs() {
            "a lift must be -10000 to 10000"
        } else if !(-MAX_DATUM..=MAX_DATUM).contains(&self.datum) {
            "a datum must be within 1,000,000,000 m of 0"
        } else if !self.yaw.is_finite() {
            NOT_FINITE
        } else {
            return self.details.as_deref().map_or(Ok(()), Details::validate);
        };
        Err(fault)
    }
}

impl Details {
    fn validate(&self) -> Result<(), &'static str> {
        let fault = if self.scale.is_some_and(|scale| !(1.0 / MAX_SCALE..=MAX_SCALE).contains(&scale)) {
            "a scale must be 0.01 to 100"
        } else if self.stretch.is_some_and(|by| !by.to_array().iter().all(|by| (0.001..=1000.0).contains(by))) {
            "a stretch must be 0.001 to 1000"
        } else if !self.fields.values().all(FieldValue::is_finite) {
            NOT_FINITE
        } else if self.orientation.is_some_and(|turn| !(0.99..1.01).contains(&turn.length())) {
            "an orientation must be a quaternion of length 1"
        } else {
            return Ok(());
        };
        Err(fault)
    }
}
