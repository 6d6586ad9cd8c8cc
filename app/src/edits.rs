//! Editing the open level without holding the window.
//!
//! A small edit is made at once. One of many pieces is planned on another thread, and then made there on a fork of the
//! document, which takes the document's place when it is done. Until then, Cancel leaves everything as it was.

use anyhow::{Result, ensure};
use gridwright_core::document::{Document, HEAVY, Preview, Report};
use gridwright_core::plan::Command;
use gridwright_core::tools::Mode;

use crate::editor::Editor;
use crate::job::{self, Size, Task, drop_elsewhere};

impl Editor {
    /// Runs a command that no tool previewed.
    pub fn run(&mut self, command: Command) {
        self.run_then(command, |_| {});
    }

    /// `accepted` is called if none of it is refused.
    pub(crate) fn run_then(&mut self, command: Command, accepted: impl FnOnce(&mut Editor) + 'static) {
        if !self.finish_job_on_this_level() {
            return;
        }
        self.workbench.end_drag();
        let (planner, size) = (self.level.document.planner(), Size::of_edit(self.level.document.weight_of(&command)));
        let plan = move || Ok(planner.preview(command));
        let ran = job::run(self, Task::Working, size, plan, |editor, preview| {
            editor.commit(preview, accepted);
            Ok(())
        });
        self.report_error(ran);
    }

    pub(crate) fn commit(&mut self, preview: Preview, accepted: impl FnOnce(&mut Editor) + 'static) {
        let weight = self.level.document.weight_of_commit(&preview);
        let commit = move |document: &mut Document| document.commit(preview);
        self.edit(Task::Working, weight, commit, move |editor, report: Report| {
            editor.log.report(&report, editor.level.document.level().grid());
            let (refused, forced) = (report.verdicts.refused.len(), report.verdicts.forced.len());
            if refused + forced >= HEAVY {
                drop_elsewhere(report);
            }
            if refused == 0 {
                accepted(editor);
            }
        });
    }

    /// Does `work`, which touches about `weight` pieces, with the selection following it.
    pub(crate) fn edit<T: Send + 'static>(
        &mut self,
        task: Task,
        weight: usize,
        work: impl FnOnce(&mut Document) -> T + Send + 'static,
        then: impl FnOnce(&mut Editor, T) + 'static,
    ) {
        if !self.finish_job_on_this_level() {
            return;
        }
        self.workbench.follow(&self.level.document);
        // A selection is summed up again after any edit.
        let is_selecting = self.workbench.mode() == Mode::Select;
        let selected = if is_selecting { self.workbench.select.selection().len() } else { 0 };
        if weight + selected < HEAVY {
            let made = work(&mut self.level.document);
            self.workbench.follow(&self.level.document);
            return then(self, made);
        }
        self.level.record_edits_or_tell(&mut self.log);
        self.workbench.end_drag();
        let (mut fork, mut select) = (self.level.document.fork(), self.workbench.select.clone());
        let revision = fork.revision();
        let work = move || {
            let made = work(&mut fork);
            select.follow(&fork, is_selecting);
            if is_selecting {
                select.selection().summary(fork.view());
            }
            Ok((fork, select, made))
        };
        let edited = job::run(self, task, Size::Large, work, move |editor, (fork, select, made)| -> Result<()> {
            ensure!(editor.level.document.revision() == revision, "The level was edited meanwhile; do that again");
            let old_select = std::mem::replace(&mut editor.workbench.select, select);
            drop_elsewhere((std::mem::replace(&mut editor.level.document, fork), old_select));
            then(editor, made);
            Ok(())
        });
        self.report_error(edited);
    }

    /// Waits for the job, if there is one, and says whether the level that an edit was meant for is still shown.
    fn finish_job_on_this_level(&mut self) -> bool {
        let before = self.levels_shown;
        job::finish(self);
        if self.levels_shown != before {
            self.log.announce("The last edit was not made, because another level was being opened".into());
        }
        self.levels_shown == before
    }
}
