//! Judging a piece where it stands. Placing, moving and the problem list all ask the same [`Judge`].
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("../example_hut.md")]
//! use gridwright_core::grid::{Side, Slot};
//! use gridwright_core::plan::{Command, Place};
//! use gridwright_core::rules::Code;
//!
//! document.run(Command::Place(Place { force: true, ..Place::new("wall", Slot::Edge(9, 9, Side::North)) }));
//! let problems = document.check();
//! assert_eq!(problems.len(), 1);
//! assert_eq!(problems[0].refusal.code(), Code::NoHost);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attachment;
mod burial;
mod conflicts;
mod contact;
mod custom;
mod dependants;
mod ground;
mod limits;
mod overlap;
mod piece_problems;
mod problems;
mod proximity;
mod reason;
mod refusal;
mod support;

pub use custom::{CustomRules, PieceRule, TerrainRule};
pub use dependants::{NEIGHBOURHOOD, name_list};
pub use problems::{Problem, Problems};
pub use reason::{HostPlace, Reason};
pub use refusal::{Code, Refusal};

use crate::catalog::{Def, Rule};
use crate::fit::Hosts;
use crate::level::{Placed, View};
use crate::rooms::Rooms;

/// A piece is judged the same whether or not it is in the view yet.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub view: View<'a>,
    pub rooms: Rooms<'a>,
    pub custom: &'a CustomRules,
}

/// What one or more rules found.
#[derive(Default)]
struct Findings<'a> {
    refusals: Vec<Refusal>,
    /// The pieces thanks to which they hold.
    holders: Hosts<'a>,
}

/// Whose rule it is. A piece can be exempt only from those that are not its own.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Piece,
    ProjectOrLevel,
}

impl<'a> Judge<'a> {
    /// Every conflict and broken rule. The budget is judged apart, because it belongs to the level.
    pub fn refusals(self, piece: Placed<'a>) -> Vec<Refusal> {
        let mut found = Findings::default();
        conflicts::check(self.view, piece, &mut found.refusals);
        overlap::check(self.view, piece, &mut found.refusals);
        burial::check(self.view, piece, &mut found.refusals);
        limits::check_bounds(self.view, piece, &mut found.refusals);
        limits::check_name(self.view, piece, &mut found.refusals);
        attachment::check(self.view, piece, &mut found);
        each_rule(self.view, piece.def, &mut |rule, source| self.check_from(rule, source, piece, &mut found));
        for rule in &self.custom.pieces {
            found.refusals.extend(rule.check(self.view, piece).into_iter().filter(|r| !is_exempt(piece.def, r.code())));
        }
        found.refusals
    }

    /// Whether the level can afford the piece on top of what is in view.
    #[inline]
    pub fn check_budget(self, piece: Placed<'a>, refusals: &mut Vec<Refusal>) {
        limits::check_budget(self.view, piece, refusals);
    }

    /// The pieces that hold this one up: its supporters first, then its hosts.
    pub fn holders(self, piece: Placed<'a>) -> Hosts<'a> {
        self.holders_by(piece, |_| true)
    }

    /// The same, without the rules that depend on the piece's height, for working that height out.
    #[inline(always)]
    pub fn footing(self, piece: Placed<'a>) -> Hosts<'a> {
        self.holders_by(piece, |rule| !rule.mentions(&|rule| matches!(rule, Rule::Contact(_))))
    }

    #[inline(always)]
    fn holders_by(self, piece: Placed<'a>, counts: impl Fn(&Rule) -> bool) -> Hosts<'a> {
        let mut found = Findings::default();
        each_rule(self.view, piece.def, &mut |rule, _| {
            if rule.holds_up() && counts(rule) {
                self.check(rule, piece, &mut found);
            }
        });
        attachment::check(self.view, piece, &mut found);
        found.holders
    }

    fn check_from(self, rule: &Rule, source: Source, piece: Placed<'a>, found: &mut Findings<'a>) {
        let earlier = found.refusals.len();
        self.check(rule, piece, found);
        if source == Source::ProjectOrLevel {
            found.refusals.extract_if(earlier.., |refusal| is_exempt(piece.def, refusal.code())).for_each(drop);
        }
    }

    fn check(self, rule: &Rule, piece: Placed<'a>, found: &mut Findings<'a>) {
        let view = self.view;
        let alone = |rule| {
            let mut findings = Findings::default();
            self.check(rule, piece, &mut findings);
            findings
        };
        match rule {
            Rule::Support(families) => support::check_support(view, piece, families, piece.storey, found),
            Rule::Below(families) => support::check_support(view, piece, families, piece.storey - 1, found),
            Rule::Spanning(span) => support::check_spanning(view, piece, span, found),
            Rule::Ground(rule) => ground::check(view, piece, rule, &mut found.refusals),
            Rule::Contact(distance) => contact::check(view, piece, *distance, found),
            Rule::Near(near) => proximity::check_near(view, piece, near, &mut found.refusals),
            Rule::Apart(apart) => proximity::check_apart(view, piece, apart, &mut found.refusals),
            Rule::Indoors => proximity::check_indoors(self.rooms, piece, &mut found.refusals),
            Rule::AnyOf(branches) => {
                let mut lacking = Vec::new();
                for mut branch in branches.iter().map(alone) {
                    if branch.refusals.is_empty() {
                        return found.holders.extend(branch.holders);
                    }
                    branch.refusals[0].is_alternative |= !lacking.is_empty();
                    lacking.extend(branch.refusals);
                }
                found.refusals.extend(lacking);
            }
            Rule::Not(inner) => {
                let inner_found = alone(inner);
                if inner_found.refusals.is_empty() {
                    let refusal = Refusal::of(piece, Reason::Excluded(inner.clone()));
                    found.refusals.push(refusal.blaming(inner_found.holders.iter().map(|holder| holder.id)));
                }
            }
            Rule::For(scope) if scope.covers(piece.def) => {
                scope.rules.iter().for_each(|rule| self.check(rule, piece, found))
            }
            Rule::For(_) => {}
        }
    }
}

fn is_exempt(def: &Def, code: Code) -> bool {
    def.spec.exempt.iter().any(|exempt| *exempt == code.as_str())
}

/// The project's rules, the level's and the piece's own, with each `For` that covers the piece opened up.
#[inline(always)]
fn each_rule<'a>(view: View<'a>, def: &'a Def, visit: &mut impl FnMut(&'a Rule, Source)) {
    fn each<'a>(rules: &'a [Rule], def: &Def, source: Source, visit: &mut impl FnMut(&'a Rule, Source)) {
        for rule in rules {
            match rule {
                Rule::For(scope) if scope.covers(def) => each(&scope.rules, def, source, visit),
                Rule::For(_) => {}
                _ => visit(rule, source),
            }
        }
    }
    let (shared, own) = (Source::ProjectOrLevel, Source::Piece);
    let lists = [(&view.catalog().project.rules, shared), (&view.settings().rules, shared), (&def.spec.rules, own)];
    for (rules, source) in lists {
        if !rules.is_empty() {
            each(rules, def, source, visit);
        }
    }
}

/// Whether any rule that applies to a definition, or any rule inside one, passes `test`.
pub fn has_rule<'a>(view: View<'a>, def: &'a Def, test: impl Fn(&Rule) -> bool) -> bool {
    let mut any = false;
    each_rule(view, def, &mut |rule, _| any |= rule.mentions(&test));
    any
}
