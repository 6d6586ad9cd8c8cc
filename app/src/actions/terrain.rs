//! The terrain tools.

use gridwright_core::level::Layer;
use gridwright_core::plan::building::Spread;
use gridwright_core::plan::{Command, EditLayer};
use gridwright_core::terrain::Tip;
use gridwright_core::tools::{Mode, Purpose};
use gridwright_core::ustr::ustr;

use super::{Action, Bar, Menu};
use crate::arrangement::Request;
use crate::editor::Editor;

fn is_in_terrain_mode(editor: &Editor) -> bool {
    editor.workbench.mode().is_terrain()
}

fn enter_terrain_mode(editor: &mut Editor) {
    let (tool, catalog) = (&mut editor.workbench.terrain, editor.level.project.catalog());
    let first = || catalog.terrain("grass".into()).or(catalog.terrains().first()).map(|spec| spec.id);
    tool.terrain = tool.terrain.or_else(first);
    editor.workbench.set_mode(Mode::Terrain);
}

fn is_placing(editor: &Editor) -> bool {
    editor.workbench.mode() == Mode::Place
}

fn has_sized_brush(editor: &Editor) -> bool {
    is_in_terrain_mode(editor) || is_placing(editor) && editor.workbench.place.scatter
}

fn floods(editor: &Editor) -> bool {
    is_in_terrain_mode(editor) && editor.workbench.terrain.flood || is_placing(editor) && editor.workbench.place.flood
}

fn toggle_flood(editor: &mut Editor) {
    editor.workbench.cancel();
    if is_placing(editor) {
        editor.workbench.place.flood ^= true;
    } else {
        editor.workbench.terrain.flood ^= true;
    }
}

/// Larger brushes change faster.
fn resize(editor: &mut Editor, direction: i16) {
    if is_placing(editor) {
        let radius = &mut editor.workbench.place.spread.radius;
        *radius = radius.saturating_add_signed(direction as i8).min(Spread::MAX_RADIUS);
        return;
    }
    let size = &mut editor.workbench.terrain.size;
    *size = size.saturating_add_signed(direction * (1 + *size as i16 / 12)).clamp(1, Tip::MAX_SIZE);
}

pub fn add_terrain_layer(editor: &mut Editor) {
    let layers = editor.level.document.view().layers();
    let is_free = |new: &Layer| !layers.iter().any(|it| it.id == new.id || it.display_name() == new.display_name());
    if let Some(Layer { id, .. }) = (2..).map(|number| Layer::new(ustr(&format!("layer_{number}")))).find(is_free) {
        editor.run(Command::Layer(EditLayer { id, ..EditLayer::default() }));
        editor.workbench.terrain.layer = id;
    }
}

macro_rules! purpose {
    ($id:literal, $label:literal, $icon:literal, $key:literal, $purpose:expr) => {
        Action::new($id, $label, |editor| {
            enter_terrain_mode(editor);
            editor.workbench.terrain.purpose = $purpose;
        })
        .icon($icon)
        .keys(&[$key])
        .checked(|editor| editor.workbench.mode() == Mode::Terrain && editor.workbench.terrain.purpose == $purpose)
    };
}

pub(super) const ACTIONS: &[Action] = &[
    Action::new("mode.terrain", "Terrain", enter_terrain_mode)
        .icon("terrain")
        .keys(&["T"])
        .menu(Menu::Edit, 2)
        .bar(Bar::Modes, 20)
        .checked(|editor| editor.workbench.mode() == Mode::Terrain),
    Action::new("mode.sculpt", "Sculpt", |editor| editor.workbench.set_mode(Mode::Sculpt))
        .icon("sculpt")
        .keys(&["H"])
        .menu(Menu::Edit, 2)
        .bar(Bar::Modes, 30)
        .checked(|editor| editor.workbench.mode() == Mode::Sculpt),
    Action::new("brush.flood", "Flood", toggle_flood)
        .icon("flood")
        .keys(&["G"])
        .bar(Bar::Brushes, 50)
        .enabled(|editor| is_in_terrain_mode(editor) || is_placing(editor))
        .checked(floods),
    purpose!("terrain.paint", "Paint terrain", "brush", "Shift+T", Purpose::Paint),
    purpose!("terrain.erase", "Erase terrain", "erase", "E", Purpose::Erase),
    purpose!("terrain.stamp", "Stamp tiles", "stamp", "N", Purpose::Stamp),
    purpose!("terrain.pick", "Eyedropper", "eyedropper", "Y", Purpose::Pick),
    Action::new("terrain.larger", "Larger brush", |editor| resize(editor, 1))
        .keys(&["CloseBracket"])
        .repeating()
        .enabled(has_sized_brush),
    Action::new("terrain.smaller", "Smaller brush", |editor| resize(editor, -1))
        .keys(&["OpenBracket"])
        .repeating()
        .enabled(has_sized_brush),
    Action::new("terrain.add_layer", "Add a terrain layer", |editor| {
        enter_terrain_mode(editor);
        add_terrain_layer(editor);
    })
    .icon("plus")
    .menu(Menu::Level, 3),
    Action::new("terrain.tile_sets", "Edit tile sets…", |editor| {
        editor.arrangement.requests.push(Request::OpenSetEditor)
    })
    .icon("edit")
    .menu(Menu::Level, 3),
];
