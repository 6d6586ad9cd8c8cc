//! The commands that edit terrain.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::sweep::Sweep;
use crate::grid::{Cell, Shape, Span};
use crate::terrain::{Block, Tip};

/// Repeats the brush's fields in each command, because RON cannot read `#[serde(flatten)]`.
macro_rules! brush_commands {
    ($($(#[$doc:meta])* $name:ident { $($own_fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($own_fields)*
            #[serde(default)]
            pub shape: Shape,
            pub from: Cell,
            pub to: Cell,
            #[serde(default)]
            pub via: Vec<Cell>,
            /// How many cells across the brush is; 1 if not given. A `Rect` ignores it.
            pub size: Option<u16>,
            #[serde(default)]
            pub tip: Tip,
            /// In place of the shape, covers the cells that are like `from` and joined to it.
            #[serde(default)]
            pub flood: bool,
            #[serde(default)]
            pub force: bool,
        }

        impl $name {
            pub(super) fn sweep(&self) -> Sweep<'_> {
                let span = Span { shape: self.shape, from: self.from, via: &self.via, to: self.to };
                Sweep { span, size: self.size.unwrap_or(1), tip: self.tip, flood: self.flood }
            }
        }
    )*};
}

brush_commands! {
    /// Also clears the stamped tiles that it covers.
    Paint {
        pub terrain: Ustr,
        /// If not given: the terrain's own, or the ground.
        pub layer: Option<Ustr>,
    }
    Erase {
        pub layer: Option<Ustr>,
    }
    Sculpt {
        pub op: SculptOp,
        #[serde(default)]
        pub rim: Rim,
    }
    /// The block repeats from `from`. A rectangle or flood cuts it off; other shapes lay each repeat they touch whole.
    Stamp {
        pub block: Block,
        /// For the block's cells that name none. If not given: the tile set's or terrain's own, or the ground.
        pub layer: Option<Ustr>,
        #[serde(default)]
        pub yaw: i32,
        #[serde(default)]
        pub flip_x: bool,
        #[serde(default)]
        pub flip_y: bool,
    }
}

/// Heights are in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SculptOp {
    Level(i16),
    /// NW, NE, SE, SW.
    Corners(i16, i16, i16, i16),
    Raise(i16),
    Lower(i16),
    #[default]
    Smooth,
    /// The heights at the outer edges of `from` and of `to`.
    Ramp(i16, i16),
}

/// How sculpted ground meets the ground around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rim {
    /// The neighbours stay as they are.
    #[default]
    Cliff,
    /// The neighbours' corners follow, and raising or lowering eases in from the rim.
    Slope,
}

/// Adds a terrain layer, or changes one. What is not given stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
pub struct EditLayer {
    pub id: Ustr,
    pub name: Option<String>,
    /// Its place in the order, from 0 for the lowest.
    pub position: Option<usize>,
    pub hidden: Option<bool>,
    pub locked: Option<bool>,
    /// Removes it with all that is painted on it.
    #[serde(default)]
    pub remove: bool,
}
