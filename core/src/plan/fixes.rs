//! Quick fixes for a problem. One that adds something is offered only after a trial plan shows that it works.

use super::{Command, Configure, Context, Edit, Fill, NameRoom, Paint, Place, Plan, Remove};
use crate::catalog::{Def, Families};
use crate::grid::{Cell, Edge, MountKind, Rect, Shape, Side, Slot};
use crate::level::Placed;
use crate::rules::{Code, Problem, Reason, Refusal};

/// How many definitions of a wanted family are tried.
const TRIALS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    pub command: Command,
}

pub fn fixes_for(context: Context, problem: &Problem) -> Vec<Fix> {
    let (view, refusal) = (context.level.view(), &problem.refusal);
    let fix = |label: &str, command| Fix { label: label.to_owned(), command };
    let Some(piece) = problem.piece.and_then(|id| view.piece(id)) else {
        return match (refusal.code(), refusal.cells.first()) {
            (Code::Unreachable, Some(&at)) => {
                vec![fix(
                    "Waive",
                    Command::NameRoom(NameRoom { at, storey: refusal.storey, name: None, sealed: Some(true) }),
                )]
            }
            (Code::OverBudget, _) => {
                let mut budget = view.settings().budget.clone();
                budget.insert(refusal.subject, view.total(refusal.subject));
                vec![fix(
                    "Raise budget",
                    Command::Configure(Configure { budget: Some(budget), ..Configure::default() }),
                )]
            }
            _ => Vec::new(),
        };
    };
    let tried = |fix: Fix| {
        let plan = Plan::complete(context, fix.command.clone());
        let replaces_nothing = plan.draft.removed().next().is_none();
        let mends = context.judge_over(&plan.draft).refusals(piece).iter().all(|left| left.code() != refusal.code());
        (replaces_nothing && mends).then_some((plan.verdicts.refused.len(), fix))
    };
    let target = piece.id.to_string();
    let waived = piece.details().waived.iter().copied().chain([refusal.code().as_str().into()]).collect();
    let cleanest = additions(context, piece, refusal).into_iter().filter_map(tried).min_by_key(|(refused, _)| *refused);
    let mut fixes: Vec<Fix> = cleanest.map(|(_, fix)| fix).into_iter().collect();
    fixes.push(fix("Remove", Command::Remove(Remove { target: target.clone(), cascade: true, force: true })));
    fixes.push(fix("Waive", Command::Edit(Edit { target, waived: Some(waived), ..Edit::default() })));
    fixes
}

fn additions(context: Context, piece: Placed, refusal: &Refusal) -> Vec<Fix> {
    let catalog = context.level.catalog();
    let cells = if refusal.cells.is_empty() { piece.covered().to_vec() } else { refusal.cells.to_vec() };
    let (from, to, via) = (cells[0], cells[cells.len() - 1], cells.clone());
    let paint = |terrain: &std::sync::Arc<crate::catalog::TerrainSpec>| Fix {
        label: format!("Paint {}", terrain.display_name()),
        command: Command::Paint(Paint {
            terrain: terrain.id,
            shape: Shape::Points,
            from,
            to,
            via: via.clone(),
            ..Paint::default()
        }),
    };
    let (families, storey): (&Families, i16) = match &refusal.reason {
        Reason::NoGround => {
            return catalog.terrains().iter().filter(|spec| !spec.locked).take(TRIALS).map(paint).collect();
        }
        Reason::WrongTerrain(wanted) => {
            return wanted.iter().filter_map(|&id| catalog.terrain(id)).map(paint).collect();
        }
        Reason::NoSupport(wanted) | Reason::NoHost { wanted, .. } => (wanted, piece.storey),
        Reason::NothingBelow(wanted) => (wanted, piece.storey - 1),
        Reason::NoSpan(span) => (&span.families, piece.storey - 1),
        _ => return Vec::new(),
    };
    let mut defs: Vec<&Def> = catalog
        .pieces()
        .iter()
        .map(|def| &**def)
        .filter(|def| families.is_empty() || families.contains(&def.family))
        .collect();
    // The smallest and plainest first: "floor" before "floor_grate".
    defs.sort_by_key(|def| {
        (def.layout(Default::default(), false).footprint.cells.len(), def.spec.mount.span(), def.id != def.family)
    });
    let proposals = |def: &Def| {
        let place = |at| Place { storey, ..Place::new(def.id, at) };
        let at = |cell, side| Slot::at(def.kind, cell, side, piece.grid);
        let around = Rect::around(cells.iter().copied()).unwrap_or(Rect::of(from));
        let outline = |rect: Rect| Command::Fill(place(at(from, Side::North)).over(Shape::Outline, rect.min, rect.max));
        let commands = match (def.kind, piece.slot) {
            (MountKind::Cell, _) => vec![Command::Fill(Fill {
                via: via.clone(),
                ..place(at(from, Side::North)).over(Shape::Points, from, to)
            })],
            (MountKind::Edge, Slot::Face(x, z, side) | Slot::Top(x, z, side)) => {
                vec![Command::Place(place(at(Cell::new(x, z), side)))]
            }
            (MountKind::Edge, Slot::Corner(..)) => {
                // One more wall is enough where there is one already.
                let sides = Side::ALL.into_iter().flat_map(|way| Edge::leaving(piece.anchor(), way).sides());
                let single = sides.map(|(cell, side)| Command::Place(place(at(cell, side))));
                single.chain(around.cells().map(|cell| outline(Rect::of(cell)))).collect()
            }
            (MountKind::Edge | MountKind::Top, _) => vec![outline(around)],
            _ => Vec::new(),
        };
        commands.into_iter().map(|command| Fix { label: format!("Add {}", def.name), command }).collect::<Vec<_>>()
    };
    defs.into_iter().take(TRIALS).flat_map(proposals).collect()
}
