//! Taking in what changed on disk, and telling the designer what it did to the level.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridwright_core::catalog::Catalog;
use gridwright_core::document::Document;
use gridwright_core::rules::Code;

use crate::build_log::BuildLog;
use crate::editor::Editor;
use crate::job::Task;
use crate::open_level::watch::{Update, Watch};
use crate::phrases::counted;

/// A reload whose effect on the level is still being judged.
pub(super) struct PendingNotice {
    what: String,
    problems_before: BTreeMap<Code, usize>,
}

pub(super) fn poll(editor: &mut Editor) {
    if let Some(update) = editor.level.watch.as_ref().and_then(Watch::latest) {
        editor.files.is_level_file_unchecked = true;
        take_update(editor, update);
    }
    // Apart from the definitions, whose reload may be cancelled.
    if !editor.is_working() && std::mem::take(&mut editor.files.is_level_file_unchecked) {
        follow_level_file(editor);
    }
    if editor.level.document.problems().is_current()
        && let Some(PendingNotice { what, problems_before }) = editor.files.notice.take()
    {
        let effect = effect(&problems_before, &editor.level.document.problems().counts());
        let tell = if effect.is_empty() { BuildLog::mention } else { BuildLog::announce };
        tell(&mut editor.log, format!("Reloaded {what}{effect}"));
    }
}

fn take_update(editor: &mut Editor, update: Update) {
    let (old, new) = (editor.level.project.catalog(), update.project.catalog().clone());
    if Arc::ptr_eq(old, &new) {
        return take_project(editor, update);
    }
    let (what, document) = (difference(old, &new), &editor.level.document);
    let problems_before =
        editor.files.notice.take().map_or_else(|| document.problems().counts(), |notice| notice.problems_before);
    let weight = document.level().weight_of_catalog(&new);
    let swap = |document: &mut Document| document.set_catalog(new);
    editor.edit(Task::Reloading, weight, swap, |editor, ()| {
        editor.files.notice = Some(PendingNotice { what, problems_before });
        take_project(editor, update);
    });
}

fn take_project(editor: &mut Editor, Update { project, faults }: Update) {
    let level = &mut editor.level;
    for fault in faults.iter().filter(|fault| !level.faults.contains(fault)) {
        editor.log.note(fault.error.relative_to(project.root()).to_string());
    }
    (level.project, level.faults) = (project, faults);
}

fn follow_level_file(editor: &mut Editor) {
    editor.look_for_kit_edits();
    editor.level.overlook_touch();
    if editor.level.changed_on_disk() && !editor.level.document.is_modified() {
        super::outside::reload(editor);
    }
}

fn difference(old: &Catalog, new: &Catalog) -> String {
    if old.project != new.project {
        return "the project file".into();
    }
    let changed = new
        .pieces()
        .iter()
        .filter(|def| old.piece(def.id).is_none_or(|old| !Arc::ptr_eq(old, def)))
        .map(|def| def.name);
    let removed = old.pieces().iter().filter(|def| new.piece(def.id).is_none()).map(|def| def.name);
    match changed.chain(removed).collect::<Vec<_>>().as_slice() {
        [] if old.blueprints() != new.blueprints() => "blueprints".into(),
        [] => "terrain".into(),
        [only] => only.to_string(),
        several => counted(several.len(), "definition"),
    }
}

/// ": 3 pieces now overlap".
fn effect(before: &BTreeMap<Code, usize>, after: &BTreeMap<Code, usize>) -> String {
    let gain = |from: &BTreeMap<Code, usize>, code: &Code, count: usize| {
        count.saturating_sub(from.get(code).copied().unwrap_or(0))
    };
    let describe = |(code, count): (Code, usize)| {
        let (one, many) = match code {
            Code::Occupied | Code::Overlap | Code::Crossing | Code::CutsFootprint => ("overlaps", "overlap"),
            Code::NoHost | Code::NoSupport | Code::NoSpan | Code::NoGround | Code::NoContact => {
                ("lacks support", "lack support")
            }
            Code::UnknownPiece | Code::WrongMount => ("has no definition", "have no definition"),
            Code::NotIndoors => ("is not indoors", "are not indoors"),
            _ => return format!("{} ({code})", counted(count, "new problem")),
        };
        format!("{} now {}", counted(count, "piece"), if count == 1 { one } else { many })
    };
    let arisen = after.iter().map(|(code, &count)| (*code, gain(before, code, count))).filter(|(_, count)| *count > 0);
    let mut parts: Vec<String> = arisen.map(describe).collect();
    if let cleared @ 1.. = before.iter().map(|(code, &count)| gain(after, code, count)).sum() {
        parts.push(format!("{} cleared", counted(cleared, "problem")));
    }
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) }
}
