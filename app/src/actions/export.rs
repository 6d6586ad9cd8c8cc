//! Exporting.

use gridwright_core::exchange::Format;

use super::{Action, Menu};
use crate::export;

pub(super) const ACTIONS: &[Action] = &[
    Action::new("file.export", "Export…", |editor| export::ask(editor, Format::Json))
        .keys(&["Ctrl+Shift+E"])
        .menu(Menu::Export, 0),
    Action::new("file.export_gltf", "Export as glTF…", |editor| export::ask(editor, Format::Gltf))
        .menu(Menu::Export, 0),
    Action::new("file.export_godot", "Export for Godot…", |editor| export::ask(editor, Format::Godot))
        .menu(Menu::Export, 0),
    Action::new("file.export_tiled", "Export for Tiled…", |editor| export::ask(editor, Format::Tiled))
        .menu(Menu::Export, 0),
    Action::new("file.export_plans", "Export floor plans…", |editor| export::ask(editor, Format::Plan))
        .menu(Menu::Export, 0),
    Action::new("file.export_project", "Export the project's targets", export::export_project)
        .menu(Menu::Export, 1)
        .enabled(|editor| !editor.level.project.catalog().project.exports.is_empty()),
    Action::new("file.export_again", "Export again", export::export_again)
        .keys(&["Ctrl+E"])
        .menu(Menu::Export, 1)
        .ending_typing(),
    Action::new("file.export_on_save", "Export on save", export::toggle_on_save)
        .menu(Menu::Export, 1)
        .checked(export::is_on_save),
    Action::new("file.export_options", "Export options…", export::open_options).menu(Menu::Export, 1),
];
