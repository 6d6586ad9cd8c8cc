//! The size, count and objections of the plan, beside the cursor.

use egui::{Align2, Id, Pos2, ProgressBar, RichText, vec2};
use gridwright_core::plan::{Command, Plan};
use gridwright_core::rules::{Code, Reason, Refusal};
use gridwright_core::tools::{Brush, Mode};

use super::bubble;
use crate::editor::Editor;
use crate::keys;
use crate::phrases::grouped;
use crate::theme::Palette;

const REASONS_SHOWN: usize = 3;

pub(super) fn show(editor: &Editor, plan: &Plan, cursor: Pos2) {
    let (verdicts, workbench) = (plan.verdicts(), &editor.workbench);
    let judged = verdicts.accepted + verdicts.refused.len();
    let size =
        workbench.stroke().filter(|stroke| matches!(stroke.brush, Brush::Rectangle | Brush::Outline)).map(|stroke| {
            match plan.command() {
                Command::Fill(fill) => gridwright_core::grid::Rect::between(fill.from, fill.to).size(),
                _ => stroke.rect().size(),
            }
        });
    let is_counted =
        judged > 1 && (workbench.stroke().is_some() || matches!(workbench.mode(), Mode::Move | Mode::Demolish));
    let count = is_counted.then(|| match verdicts.refused.len() {
        0 => grouped(judged),
        _ => format!("{} of {}", grouped(verdicts.accepted), grouped(judged)),
    });
    let heading: Vec<String> = size
        .map(|size| format!("{} × {}", size.x, size.z))
        .into_iter()
        .chain(count.map(|count| format!("{} {count}", verdicts.verb.0.to_lowercase())))
        .collect();
    let objections = verdicts.refused.iter().find(|refused| !refused.refusals.is_empty()).or(verdicts.forced.first());
    if heading.is_empty() && objections.is_none() && plan.is_complete() {
        return;
    }
    // Above the cursor in the lower half, so that it never has to be pushed over what it is about.
    let (pivot, offset) = if cursor.y > editor.viewport.rect.bottom() - 110.0 {
        (Align2::LEFT_BOTTOM, -22.0)
    } else {
        (Align2::LEFT_TOP, 26.0)
    };
    bubble(editor, Id::unique("verdict"), pivot, cursor + vec2(22.0, offset), 300.0, |ui| {
        let palette = Palette::of(ui);
        if !heading.is_empty() {
            ui.strong(heading.join(" · "));
        }
        if !plan.is_complete() {
            ui.add(ProgressBar::new(plan.progress()).desired_width(180.0).desired_height(6.0));
            ui.weak("Esc cancels");
        }
        let Some(objections) = objections else { return };
        // On the ground, being told to build a cellar is no help.
        let helps = |refusal: &&Refusal| {
            let is_below = matches!(refusal.reason, Reason::NothingBelow(_) | Reason::NoSpan(_));
            !(refusal.is_alternative && is_below && refusal.storey == 0)
        };
        for refusal in objections.refusals.iter().filter(helps).take(REASONS_SHOWN) {
            ui.colored_label(
                if verdicts.refused.is_empty() { palette.warning } else { palette.error },
                refusal.to_string(),
            );
        }
        let has_dependants = objections.refusals.iter().any(|refusal| refusal.code() == Code::HasDependants);
        let shift = match plan.command() {
            Command::Remove(remove) if has_dependants && !remove.cascade => {
                Some("Shift+click takes them too".to_owned())
            }
            Command::Move(moving) if has_dependants && !moving.carry => Some("Shift+click carries them".to_owned()),
            _ => None,
        };
        let force = match objections.refusals.iter().all(|refusal| refusal.code().can_be_forced()) {
            true if verdicts.refused.is_empty() => Some("Forced: it will be listed as a problem".to_owned()),
            true => Some(format!("Hold {} to force", keys::FORCE.caption(&editor.preferences))),
            false => None,
        };
        let advice: Vec<String> = shift.into_iter().chain(force).collect();
        if !advice.is_empty() {
            ui.label(RichText::new(advice.join(" · ")).small().weak());
        }
    });
}
