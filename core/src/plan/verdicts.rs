//! What a plan accepts and refuses.

use super::grouped;
use crate::level::Piece;
use crate::rules::Refusal;

/// One piece or cell that was refused, or that only `force` let through.
#[derive(Clone, Debug, PartialEq)]
pub struct Refused {
    /// As it would have stood.
    pub piece: Option<Piece>,
    pub refusals: Vec<Refusal>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdicts {
    /// What is being done: "Place" and "placed".
    pub verb: (&'static str, &'static str),
    /// What it is done to.
    pub subject: String,
    pub accepted: usize,
    pub refused: Vec<Refused>,
    /// These count as accepted too.
    pub forced: Vec<Refused>,
}

impl Verdicts {
    /// "Place Wall".
    pub fn label(&self) -> String {
        format!("{} {}", self.verb.0, self.subject).trim_end().to_owned()
    }

    /// "Wall: placed 14 of 16".
    pub fn summary(&self) -> String {
        let (done, subject, accepted) = (self.verb.1, &self.subject, self.accepted);
        let count = match (accepted, self.refused.len()) {
            (1, 0) => String::new(),
            (_, 0) => format!(" {}", grouped(accepted)),
            (_, refused) => format!(" {} of {}", grouped(accepted), grouped(accepted + refused)),
        };
        format!("{subject}: {done}{count}{}", if self.forced.is_empty() { "" } else { ", by force" })
    }

    pub fn refusals(&self) -> impl Iterator<Item = &Refusal> {
        self.refused.iter().flat_map(|refused| &refused.refusals)
    }

    /// Records one verdict, and says whether the edit may go ahead.
    #[inline(always)]
    pub(super) fn admit(&mut self, piece: Option<&Piece>, refusals: Vec<Refusal>, force: bool) -> bool {
        let passes = lets_through(&refusals, force);
        self.accepted += usize::from(passes);
        if !refusals.is_empty() {
            if passes { &mut self.forced } else { &mut self.refused }.push(Refused { piece: piece.cloned(), refusals });
        }
        passes
    }
}

pub(super) fn lets_through(refusals: &[Refusal], force: bool) -> bool {
    refusals.iter().all(|refusal| force && refusal.code().can_be_forced())
}
