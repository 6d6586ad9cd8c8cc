//! Each thing that a designer can do is one [`Action`], which feeds menus, toolbar, keys, tooltips and the palette.

mod building;
mod export;
mod file;
mod kits;
mod selection;
pub(crate) mod shortcuts;
mod team;
mod terrain;
mod tools;
mod view;

pub(crate) use terrain::add_terrain_layer;

use crate::editor::Editor;
use crate::keys::Binding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    /// Inside File.
    Export,
    Edit,
    Selection,
    View,
    /// Inside View.
    Bookmarks,
    Level,
    Help,
}

/// The toolbar's groups, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Modes,
    Brushes,
    Storeys,
    History,
    View,
}

pub struct Action {
    /// Stable, because preferences bind keys by it.
    pub id: &'static str,
    pub label: &'static str,
    /// A file of `icons/tools`, without its extension.
    pub icon: Option<&'static str>,
    pub keys: &'static [&'static str],
    /// With a section; sections are set apart by a line.
    pub menu: Option<(Menu, u8)>,
    /// With its place in the group.
    pub bar: Option<(Bar, u8)>,
    pub enabled: fn(&Editor) -> bool,
    /// For a toggle or a choice: whether it is on.
    pub checked: Option<fn(&Editor) -> bool>,
    /// `None` for one that acts while its key is held.
    pub run: Option<fn(&mut Editor)>,
    pub repeats: bool,
    pub works_while_typing: bool,
    /// Its key first enters what is typed in a field, which is not in the level until then.
    pub ends_typing: bool,
}

impl Action {
    const fn held(id: &'static str, label: &'static str) -> Self {
        Self {
            id,
            label,
            icon: None,
            keys: &[],
            menu: None,
            bar: None,
            enabled: |_| true,
            checked: None,
            run: None,
            repeats: false,
            works_while_typing: false,
            ends_typing: false,
        }
    }

    const fn new(id: &'static str, label: &'static str, run: fn(&mut Editor)) -> Self {
        Self { run: Some(run), ..Self::held(id, label) }
    }

    const fn icon(self, icon: &'static str) -> Self {
        Self { icon: Some(icon), ..self }
    }

    const fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    const fn menu(self, menu: Menu, section: u8) -> Self {
        Self { menu: Some((menu, section)), ..self }
    }

    const fn bar(self, bar: Bar, place: u8) -> Self {
        Self { bar: Some((bar, place)), ..self }
    }

    const fn enabled(self, enabled: fn(&Editor) -> bool) -> Self {
        Self { enabled, ..self }
    }

    const fn checked(self, checked: fn(&Editor) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    const fn even_while_typing(self) -> Self {
        Self { works_while_typing: true, ..self }
    }

    const fn ending_typing(self) -> Self {
        Self { ends_typing: true, ..self.even_while_typing() }
    }

    pub(crate) fn binding(&self) -> Binding {
        Binding { id: self.id, keys: self.keys }
    }

    pub fn run_if_enabled(&self, editor: &mut Editor) {
        if let Some(run) = self.run.filter(|_| (self.enabled)(editor)) {
            run(editor);
            editor.egui.request_repaint();
        }
    }
}

pub fn all() -> impl Iterator<Item = &'static Action> + Clone {
    [
        file::ACTIONS,
        export::ACTIONS,
        team::ACTIONS,
        building::ACTIONS,
        kits::ACTIONS,
        selection::ACTIONS,
        tools::ACTIONS,
        terrain::ACTIONS,
        view::ACTIONS,
    ]
    .into_iter()
    .flatten()
}

pub fn by_id(id: &str) -> Option<&'static Action> {
    all().find(|action| action.id == id)
}
