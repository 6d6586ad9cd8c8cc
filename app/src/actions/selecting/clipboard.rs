//! Copying pieces as text, so that they paste into any level or window.

use gridwright_core::catalog::Group;
use gridwright_core::file::{parse_ron, ron_text};
use gridwright_core::plan::capture;
use gridwright_core::tools::Mode;

use crate::editor::Editor;
use crate::widgets::counted;

const HEADER: &str = "// Gridwright pieces";
const MOST_BYTES: usize = 256 << 20;

fn captured(editor: &mut Editor) -> Option<Group> {
    let (select, context) = (&editor.workbench.select, editor.level.document.context());
    let group = capture(context, &select.selection().targets(), editor.workbench.storey(), select.with_terrain);
    group.map_err(|refusal| editor.log.error(refusal.to_string())).ok()
}

fn put(editor: &mut Editor, group: &Group) {
    editor.egui.copy_text(format!("{HEADER}\n{}\n", ron_text(group)));
}

pub fn copy(editor: &mut Editor) {
    if let Some(group) = captured(editor) {
        put(editor, &group);
        editor.log.announce(format!("Copied {}", counted(group.pieces.len(), "piece")));
    }
}

pub fn cut(editor: &mut Editor) {
    let deletion = editor.workbench.select.deletion(false, super::is_forcing(editor));
    if let Some(group) = captured(editor)
        && super::run(editor, deletion)
    {
        put(editor, &group);
    }
}

pub fn duplicate(editor: &mut Editor) {
    if let Some(group) = captured(editor) {
        editor.workbench.select.hold_group(group);
    }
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
    match pasted_text(editor).as_deref().map(read) {
        Some(Ok(group)) => {
            editor.workbench.set_mode(Mode::Select);
            editor.workbench.select.hold_group(group);
        }
        Some(Err(fault)) => editor.log.error(format!("The clipboard cannot be pasted: {fault}")),
        None => {}
    }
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
