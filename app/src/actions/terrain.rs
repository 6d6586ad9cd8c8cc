//! The terrain tools.

use gridwright_core::tools::Mode;

use super::{Action, Bar, Menu};

pub(super) const ACTIONS: &[Action] = &[Action::new("mode.terrain", "Terrain", |editor| {
    let tool = &mut editor.workbench.terrain;
    tool.terrain = tool.terrain.or(editor.level.project.catalog().terrains().first().map(|spec| spec.id));
    editor.workbench.set_mode(Mode::Terrain);
})
.icon("terrain")
.keys(&["T"])
.menu(Menu::Edit, 2)
.bar(Bar::Modes, 20)
.checked(|editor| editor.workbench.mode() == Mode::Terrain)];
