//! Copying pieces as text, so that they paste into any level or window.

use anyhow::anyhow;
use gridwright_core::catalog::Group;
use gridwright_core::file::{parse_ron, ron_text};
use gridwright_core::plan::capture;
use gridwright_core::tools::Mode;

use crate::editor::Editor;
use crate::job::{self, Size, Task};
use crate::phrases::counted;

const HEADER: &str = "// Gridwright pieces";
const MOST_BYTES: usize = 256 << 20;

/// Gives `then` what `prepare` makes of the selected pieces.
fn capture_then<T: Send + 'static>(
    editor: &mut Editor,
    prepare: fn(Group) -> T,
    then: impl FnOnce(&mut Editor, T, usize) + 'static,
) {
    let (select, storey, planner) =
        (&editor.workbench.select, editor.workbench.storey(), editor.level.document.planner());
    let (selection, with_terrain) = (select.selection().clone(), select.with_terrain);
    let size = Size::of_edit(selection.len());
    let work = move || {
        let group = capture(planner.context(), &selection.targets(), storey, with_terrain);
        let group = group.map_err(|refusal| anyhow!("{refusal}"))?;
        Ok((group.pieces.len(), prepare(group)))
    };
    let captured = job::run(editor, Task::Copying, size, work, |editor, (count, made)| {
        then(editor, made, count);
        Ok(())
    });
    editor.report_error(captured);
}

fn text_of(group: Group) -> String {
    format!("{HEADER}\n{}\n", ron_text(&group))
}

pub fn copy(editor: &mut Editor) {
    capture_then(editor, text_of, |editor, text, count| {
        editor.egui.copy_text(text);
        editor.log.announce(format!("Copied {}", counted(count, "piece")));
    });
}

pub fn cut(editor: &mut Editor) {
    let deletion = editor.workbench.select.deletion(false, super::is_forcing(editor));
    capture_then(editor, text_of, |editor, text, _| {
        editor.run_then(deletion, |editor| editor.egui.copy_text(text));
    });
}

pub fn duplicate(editor: &mut Editor) {
    capture_then(editor, |group| group, |editor, group, _| editor.workbench.select.hold_group(group));
}

/// The window system hands the text over as an event: with the key, or a frame after it is asked for.
pub fn paste(editor: &mut Editor) {
    if pasted_text(editor).is_none() {
        editor.egui.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
    }
}

fn pasted_text(editor: &Editor) -> Option<String> {
    let text_of = |event: &egui::Event| if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None };
    editor.egui.input(|input| input.events.iter().find_map(text_of))
}

/// Takes in hand whatever was pasted in this frame.
pub fn receive(editor: &mut Editor) {
    let Some(text) = pasted_text(editor) else { return };
    let size = Size::of_bytes(text.len());
    let work = move || read(&text).map_err(|fault| anyhow!("The clipboard cannot be pasted: {fault}"));
    let held = job::run(editor, Task::Working, size, work, |editor, group| {
        editor.workbench.set_mode(Mode::Select);
        editor.workbench.select.hold_group(group);
        Ok(())
    });
    editor.report_error(held);
}

fn read(text: &str) -> Result<Group, String> {
    if !text.trim_start().starts_with(HEADER) {
        return Err("it holds no pieces; select some and copy them first".into());
    } else if text.len() > MOST_BYTES {
        return Err("it is larger than the limit of 256 MiB".into());
    }
    let shortened = |error: gridwright_core::file::FileError| error.to_string().chars().take(200).collect::<String>();
    let group: Group = parse_ron(text, "text".as_ref()).map_err(shortened)?;
    group.validate().map(|()| group)
}
