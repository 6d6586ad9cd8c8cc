//! The File and Help menus.

use super::{Action, Menu};
use crate::arrangement::Window;
use crate::files;

pub(super) const ACTIONS: &[Action] = &[
    Action::new("file.new", "New level", files::new_level)
        .keys(&["Ctrl+N"])
        .enabled(|editor| editor.level.project.map().is_none())
        .menu(Menu::File, 0)
        .even_while_typing(),
    Action::new("file.new_project", "New project…", files::new_project).keys(&["Ctrl+Shift+N"]).menu(Menu::File, 0),
    Action::new("file.new_empty_project", "New empty project…", files::new_empty_project).menu(Menu::File, 0),
    Action::new("file.open", "Open…", files::open).keys(&["Ctrl+O"]).menu(Menu::File, 0).even_while_typing(),
    Action::new("file.import", "Import a map as a project…", files::import_map).menu(Menu::File, 0),
    Action::new("file.save", "Save", files::save).keys(&["Ctrl+S"]).menu(Menu::File, 1).ending_typing(),
    Action::new("file.save_as", "Save as…", files::save_as).keys(&["Ctrl+Shift+S"]).menu(Menu::File, 1).ending_typing(),
    Action::new("file.close", "Close level", files::close).keys(&["Ctrl+W"]).menu(Menu::File, 9),
    Action::new("tab.next", "Next level", |editor| {
        editor.switch_tab((editor.current_tab() + 1) % editor.levels().count())
    })
    .keys(&["Ctrl+Tab", "Ctrl+PageDown"])
    .menu(Menu::View, 9)
    .enabled(|editor| editor.levels().count() > 1),
    Action::new("file.quit", "Quit", files::quit).keys(&["Ctrl+Q"]).menu(Menu::File, 9).ending_typing(),
    Action::new("window.settings", "Settings…", |editor| editor.arrangement.open(Window::Settings))
        .keys(&["Ctrl+Comma"])
        .menu(Menu::Edit, 9),
    Action::new("window.welcome", "Welcome", |editor| editor.arrangement.open(Window::Welcome)).menu(Menu::Help, 0),
    Action::new("window.keys", "Keys and mouse", |editor| editor.arrangement.open(Window::Keys))
        .keys(&["F1"])
        .menu(Menu::Help, 0),
    Action::new("window.palette", "Command palette", |editor| editor.arrangement.open(Window::Palette))
        .keys(&["Ctrl+Shift+P"])
        .menu(Menu::Help, 0)
        .even_while_typing(),
];
