//! Every edit, as a value. Scripts are lists of these, and the window's tools make the same ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::building::{AddStorey, Flood, ReplaceAll, Roof, Room, Scatter};
use super::group::{Delete, EditMany, Paste, Reshape, Transform};
use super::piece_layers::PieceLayer;
use super::terrain_commands::{EditLayer, Erase, Paint, Sculpt, Stamp};
use super::tilt::TiltPieces;
use crate::catalog::{FieldValue, Rule};
use crate::grid::{Cell, Grid, Rect, Shape, Side, Slot};
use crate::level::Tilt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Place(Place),
    Fill(Fill),
    Move(Move),
    Remove(Remove),
    Clear(Clear),
    Edit(Edit),
    Transform(Transform),
    Reshape(Reshape),
    Tilt(TiltPieces),
    Paste(Paste),
    Delete(Delete),
    EditMany(EditMany),
    PieceLayer(PieceLayer),
    Room(Room),
    AddStorey(AddStorey),
    Roof(Roof),
    Flood(Flood),
    Scatter(Scatter),
    ReplaceAll(ReplaceAll),
    Paint(Paint),
    Erase(Erase),
    Sculpt(Sculpt),
    Stamp(Stamp),
    Layer(EditLayer),
    NameRoom(NameRoom),
    Configure(Configure),
    Info(Info),
    Undo,
    Redo,
}

impl Command {
    /// The `layer` option of a command that works on one piece layer.
    pub fn layer_mut(&mut self) -> Option<&mut Option<Ustr>> {
        match self {
            Self::Place(Place { layer, .. })
            | Self::Fill(Fill { layer, .. })
            | Self::Clear(Clear { layer, .. })
            | Self::Room(Room { layer, .. })
            | Self::AddStorey(AddStorey { layer, .. })
            | Self::Roof(Roof { layer, .. })
            | Self::Flood(Flood { layer, .. })
            | Self::Paste(Paste { layer, .. })
            | Self::Scatter(Scatter { layer, .. }) => Some(layer),
            _ => None,
        }
    }
}

/// Repeats how pieces are held in each command that places them, because RON cannot read `#[serde(flatten)]`.
macro_rules! placing_commands {
    ($($(#[$attribute:meta])* $name:ident { $($own_fields:tt)* })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($own_fields)*
            #[serde(default)]
            pub storey: i16,
            /// If not given: that of its roof course, or 0.
            pub lift: Option<i16>,
            #[serde(default)]
            pub yaw: f32,
            #[serde(default)]
            pub flip_x: bool,
            #[serde(default)]
            pub flip_y: bool,
            /// For free pieces.
            pub scale: Option<f32>,
            /// Only on a layer with its own grid.
            #[serde(default)]
            pub tilt: $crate::level::Tilt,
            /// The id or name of a piece layer.
            pub layer: Option<Ustr>,
            #[serde(default)]
            pub force: bool,
        }

        impl $name {
            /// One piece, held as this command holds its own.
            pub fn single(&self, piece: Ustr, at: $crate::grid::Slot) -> Place {
                let Self { storey, lift, yaw, flip_x, flip_y, scale, tilt, layer, force, .. } = *self;
                Place { storey, lift, yaw, flip_x, flip_y, scale, tilt, layer, force, ..Place::new(piece, at) }
            }

            /// This command, with its pieces held as `place` holds its own.
            pub fn held_as(self, place: &Place) -> Self {
                let Place { storey, lift, yaw, flip_x, flip_y, scale, tilt, layer, force, .. } = *place;
                Self { storey, lift, yaw, flip_x, flip_y, scale, tilt, layer, force, ..self }
            }
        }
    )*};
}
pub(super) use placing_commands;

placing_commands! {
    Place {
        pub piece: Ustr,
        pub at: Slot,
        pub name: Option<String>,
        #[serde(default, deserialize_with = "crate::catalog::distinct_keys")]
        pub fields: BTreeMap<String, FieldValue>,
    }
    Fill {
        pub piece: Ustr,
        pub shape: Shape,
        pub from: Cell,
        pub to: Cell,
        #[serde(default)]
        pub via: Vec<Cell>,
        /// For a line of edge, face or top pieces.
        pub side: Option<Side>,
    }
}

impl Place {
    pub fn new(piece: impl Into<Ustr>, at: Slot) -> Self {
        Self {
            piece: piece.into(),
            at,
            storey: 0,
            lift: None,
            yaw: 0.0,
            flip_x: false,
            flip_y: false,
            scale: None,
            name: None,
            fields: BTreeMap::new(),
            tilt: Tilt::Up,
            layer: None,
            force: false,
        }
    }

    /// The same piece in each slot of a shape.
    pub fn over(&self, shape: Shape, from: Cell, to: Cell) -> Fill {
        let Self { piece, storey, lift, yaw, flip_x, flip_y, scale, tilt, layer, force, .. } = *self;
        let (via, side) = (Vec::new(), self.at.side());
        Fill { piece, shape, from, to, via, side, storey, lift, yaw, flip_x, flip_y, scale, tilt, layer, force }
    }
}

/// What is not given stays as the piece has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub target: String,
    pub to: Slot,
    pub storey: Option<i16>,
    pub lift: Option<i16>,
    pub yaw: Option<f32>,
    pub flip_x: Option<bool>,
    pub flip_y: Option<bool>,
    pub scale: Option<f32>,
    /// Takes along the pieces that would otherwise lose their hold.
    #[serde(default)]
    pub carry: bool,
    pub tilt: Option<Tilt>,
    #[serde(default)]
    pub force: bool,
}

impl Move {
    pub fn new(target: impl ToString, to: Slot) -> Self {
        let target = target.to_string();
        Self {
            target,
            to,
            storey: None,
            lift: None,
            yaw: None,
            flip_x: None,
            flip_y: None,
            scale: None,
            tilt: None,
            carry: false,
            force: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remove {
    pub target: String,
    /// Also removes the pieces that would otherwise lose their hold.
    #[serde(default)]
    pub cascade: bool,
    #[serde(default)]
    pub force: bool,
}

/// Removes every piece of one storey that touches a shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clear {
    pub shape: Shape,
    pub from: Cell,
    pub to: Cell,
    #[serde(default)]
    pub via: Vec<Cell>,
    #[serde(default)]
    pub storey: i16,
    /// Only pieces of this definition.
    pub piece: Option<Ustr>,
    #[serde(default)]
    pub cascade: bool,
    /// A layer with its own grid, to clear only that one, by its own cells.
    pub layer: Option<Ustr>,
    #[serde(default)]
    pub force: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub target: String,
    /// An empty name removes it.
    pub name: Option<String>,
    #[serde(default, deserialize_with = "crate::catalog::distinct_keys")]
    pub fields: BTreeMap<String, FieldValue>,
    /// The whole list of problem codes that are accepted for this piece.
    pub waived: Option<Vec<Ustr>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NameRoom {
    /// Any cell of the room.
    pub at: Cell,
    #[serde(default)]
    pub storey: i16,
    pub name: Option<String>,
    /// Whether it is meant to be out of reach.
    pub sealed: Option<bool>,
}

/// What is not given stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Configure {
    pub bounds: Option<Rect>,
    /// Removes the bounds.
    pub unbounded: bool,
    #[serde(deserialize_with = "some_budget")]
    pub budget: Option<BTreeMap<Ustr, u64>>,
    pub rules: Option<Vec<Rule>>,
    pub grid: Option<Grid>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Info {
    pub at: Cell,
    #[serde(default)]
    pub storey: i16,
}

fn some_budget<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<BTreeMap<Ustr, u64>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Budget(#[serde(deserialize_with = "crate::catalog::distinct_keys")] BTreeMap<Ustr, u64>);
    Ok(Option::<Budget>::deserialize(deserializer)?.map(|budget| budget.0))
}
