//! A refusal: what was refused, why, and where to look.

use std::fmt;

use serde::Serialize;
use smallvec::SmallVec;
use ustr::Ustr;

use super::Reason;
use crate::grid::{Cell, Slot};
use crate::level::{PieceId, Placed};

macro_rules! codes {
    ($($variant:ident $text:literal)*) => {
        /// The stable name of a kind of refusal, for programs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $($variant,)*
            /// From a rule that a program added.
            Custom(&'static str),
        }

        impl Code {
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Custom(text) => text,
                }
            }
        }
    };
}

codes! {
    Occupied "occupied"
    Crossing "crossing"
    CutsFootprint "cuts_footprint"
    Overlap "overlap"
    BlocksStairs "blocks_stairs"
    OutOfBounds "out_of_bounds"
    OverBudget "over_budget"
    NoHost "no_host"
    NoSupport "no_support"
    NoSpan "no_span"
    NoGround "no_ground"
    TooSteep "too_steep"
    Uneven "uneven"
    WrongTerrain "wrong_terrain"
    NoContact "no_contact"
    TooFar "too_far"
    TooClose "too_close"
    NotIndoors "not_indoors"
    Excluded "excluded"
    HasDependants "has_dependants"
    NotAllowed "not_allowed"
    NameTaken "name_taken"
    TerrainLocked "terrain_locked"
    LayerLocked "layer_locked"
    Unreachable "unreachable"
    MissingTile "missing_tile"
    UnknownPiece "unknown_piece"
    UnknownTerrain "unknown_terrain"
    UnknownTarget "unknown_target"
    WrongMount "wrong_mount"
    TooLarge "too_large"
    TooShort "too_short"
    BadValue "bad_value"
    NoHistory "no_history"
}

impl Code {
    /// Whether `force` overrides it.
    pub fn can_be_forced(self) -> bool {
        use Code::*;
        !matches!(
            self,
            Occupied
                | UnknownPiece
                | UnknownTerrain
                | UnknownTarget
                | WrongMount
                | TooLarge
                | TooShort
                | BadValue
                | NoHistory
                | LayerLocked
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Its `Display` is a sentence for a designer.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub reason: Reason,
    /// The name of the piece or terrain that the sentence is about.
    pub subject: Ustr,
    pub slot: Option<Slot>,
    pub storey: i16,
    /// The cells at fault. Empty when it is the slot as a whole.
    pub cells: SmallVec<Cell, 2>,
    /// The pieces in the way, or that depend on it, in order of id.
    pub blockers: SmallVec<PieceId, 2>,
    /// Mending this would do instead of mending those before it.
    pub is_alternative: bool,
}

impl Refusal {
    pub fn of(piece: Placed, reason: Reason) -> Self {
        Self { subject: piece.title(), slot: Some(piece.slot), storey: piece.storey, ..Self::because(reason) }
    }

    /// A refusal in its own words, about no place in particular.
    pub fn saying(code: Code, message: impl Into<String>) -> Self {
        Self::because(Reason::Worded(code, message.into()))
    }

    pub fn because(reason: Reason) -> Self {
        Self {
            reason,
            subject: Ustr::default(),
            slot: None,
            storey: 0,
            cells: SmallVec::new(),
            blockers: SmallVec::new(),
            is_alternative: false,
        }
    }

    pub fn at_cells(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cells.extend(cells);
        self
    }

    pub fn blaming(mut self, pieces: impl IntoIterator<Item = PieceId>) -> Self {
        self.blockers.extend(pieces);
        self.blockers.sort_unstable();
        self.blockers.dedup();
        self
    }

    pub fn code(&self) -> Code {
        self.reason.code()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.reason {
            Reason::Worded(_, message) if self.is_alternative => write!(f, "Or else: {message}"),
            reason => reason.explain(if self.is_alternative { "Or else it" } else { &self.subject }, f),
        }
    }
}

impl Serialize for Refusal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            code: &'static str,
            message: String,
            slot: Option<Slot>,
            storey: i16,
            cells: &'a [Cell],
            blockers: &'a [PieceId],
        }
        let Self { slot, storey, ref cells, ref blockers, .. } = *self;
        Written { code: self.code().as_str(), message: self.to_string(), slot, storey, cells, blockers }
            .serialize(serializer)
    }
}
