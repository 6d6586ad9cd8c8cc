//! The inspector in Select mode: one piece or many.

use egui::{Button, ComboBox, Role, Ui};
use glam::Vec3;
use gridwright_core::catalog::FieldValue;
use gridwright_core::level::{MAX_SCALE, Placed, View};
use gridwright_core::plan::{Command, EditMany, Reshape};
use gridwright_core::tools::{LINK_TO_PICK, Selection};
use gridwright_core::ustr::Ustr;

use super::fields;
use super::inspector::heading;
use crate::actions;
use crate::actions::shortcuts;
use crate::editor::Editor;
use crate::phrases::{counted, grouped};
use crate::theme::Palette;
use crate::widgets::{committed_number, committed_text, icon, labelled, named, property, shown_number};

const BUTTONS: [(&str, &str); 5] = [
    ("piece.rotate", "rotate"),
    ("piece.flip_x", "flip"),
    ("edit.duplicate", "duplicate"),
    ("selection.blueprint", "blueprint"),
    ("edit.delete", "demolish"),
];
const QUERIES: [(&str, &str); 4] =
    [("select.room", "Room"), ("select.storey", "Storey"), ("select.same", "Same"), ("select.connected", "Connected")];

/// What the selected pieces have in common.
struct Common {
    layer: Option<Ustr>,
    /// x, y, z, yaw and scale.
    numbers: [Option<f32>; 5],
    has_open_fields: bool,
    /// They lie on the ground and have no height.
    is_flat: bool,
}

impl Common {
    fn of(selection: &Selection, view: View) -> Self {
        let summary = selection.summary(view);
        let defs = || summary.counts.keys().map(|&id| view.catalog().piece(id));
        Self {
            layer: summary.layers.first().copied().filter(|_| summary.layers.len() == 1),
            numbers: summary.numbers,
            has_open_fields: defs().flatten().any(|def| def.spec.open_fields),
            is_flat: defs().all(|def| def.is_some_and(|def| def.flat().is_some())),
        }
    }
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (selection, view) = (editor.workbench.select.selection().clone(), editor.level.document.view());
    if selection.is_empty() {
        heading(ui, "Nothing selected", "Click a piece, or drag a box around several.");
        return options(editor, ui);
    }
    let counts = &selection.summary(view).counts;
    let mut commonest: Vec<_> = counts.iter().collect();
    commonest.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let listed =
        commonest.iter().take(3).map(|&(&def, &count)| format!("{} ({})", super::name_of(view, def), grouped(count)));
    let more = (counts.len() > 3).then(|| counted(counts.len() - 3, "more kind"));
    match selection.only(view) {
        Some(piece) => heading(ui, &piece.title(), &format!("{}, storey {}", piece.slot, piece.storey)),
        None => heading(ui, &counted(selection.len(), "piece"), &listed.chain(more).collect::<Vec<_>>().join(", ")),
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (id, image) in BUTTONS {
            action_button(editor, ui, id, Button::image(icon(image, 16.0)).image_tint_follows_text_color(true));
        }
    });
    // Many pieces have many fields between them, which would push the options out of view.
    if selection.len() > 1 {
        options(editor, ui);
        ui.separator();
    }
    // A field that is being typed in belongs to these pieces, and not to the next ones.
    let salt = (selection.len(), selection.ids().next());
    let command = ui.push_id(salt, |ui| properties(editor, ui, &selection)).inner;
    match command {
        Some(Command::EditMany(edit)) if edit.fields.values().any(asks_for_link) => {
            edit.fields.into_iter().for_each(|(name, value)| editor.workbench.select.pick_link(name, value))
        }
        Some(command) => editor.run(command),
        None => {}
    }
    if selection.len() == 1 {
        ui.separator();
        options(editor, ui);
    }
}

pub(super) fn asks_for_link(value: &FieldValue) -> bool {
    value.links().contains(&LINK_TO_PICK)
}

fn action_button(editor: &mut Editor, ui: &mut Ui, id: &str, button: Button) {
    let Some(action) = actions::by_id(id) else { return };
    let tooltip = shortcuts::tooltip_of(action, &editor.preferences);
    let response = labelled(ui.add_enabled((action.enabled)(editor), button), Role::Button, action.label);
    if response.on_hover_text(tooltip).clicked() {
        action.run_if_enabled(editor);
    }
}

fn options(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 6.0);
        QUERIES.into_iter().for_each(|(id, text)| action_button(editor, ui, id, Button::new(text)));
    });
    ui.checkbox(&mut editor.workbench.select.across_storeys, "Box across storeys");
    ui.checkbox(&mut editor.workbench.select.with_terrain, "Take the terrain too");
}

fn properties(editor: &Editor, ui: &mut Ui, selection: &Selection) -> Option<Command> {
    let view = editor.level.document.view();
    let common = &Common::of(selection, view);
    let (only, mut edit) = (selection.only(view), EditMany::default());
    let (label, name) = only.map_or(("Name, numbered", ""), |it| ("Piece name", it.piece.name().unwrap_or_default()));
    edit.name = property(ui, "Name", |ui| committed_text(ui, (), label, name));
    property(ui, "Layer", |ui| {
        let current = common.layer.and_then(|id| view.piece_layer(&id));
        let list = ComboBox::from_id_salt("layer").width(ui.available_width()).truncate();
        let list = list.selected_text(current.map_or("Mixed".into(), |it| it.display_name())).show_ui(ui, |ui| {
            for layer in view.piece_layers() {
                if ui.selectable_label(common.layer == Some(layer.id), layer.display_name()).clicked() {
                    edit.layer = Some(layer.id);
                }
            }
        });
        named(list.response, "Layer");
    });
    let reshape = selection.summary(view).is_all_free.then(|| numbers(ui, common, only)).flatten();
    match fields::show(ui, view, &selection.summary(view).fields, common.has_open_fields) {
        Some((name, Some(value))) => _ = edit.fields.insert(name, value),
        Some((name, None)) => edit.unset.push(name),
        None => {}
    }
    if editor.workbench.select.is_picking_link() {
        ui.colored_label(Palette::of(ui).accent, "Now click the piece to link to.");
    }
    for problem in only.iter().flat_map(|piece| editor.level.document.problems().of_piece(piece.id)) {
        ui.colored_label(Palette::of(ui).error, problem.to_string());
    }
    let reshape = reshape.map(|reshape| Command::Reshape(Reshape { targets: selection.targets(), ..reshape }));
    let is_edited = edit != EditMany::default();
    reshape.or_else(|| is_edited.then(|| Command::EditMany(EditMany { targets: selection.targets(), ..edit })))
}

fn numbers(ui: &mut Ui, common: &Common, only: Option<Placed>) -> Option<Reshape> {
    let mut reshape = Reshape::default();
    let triple = |ui: &mut Ui, name: &str, values: [Option<f32>; 3]| {
        property(ui, name, |ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 2.0);
            [0, 1, 2].map(|axis| {
                let label = format!("{name} {}", ["X", "Y", "Z"][axis]);
                (axis != 1 || !common.is_flat).then(|| shown_number(ui, &label, values[axis], 0.02))?
            })
        })
    };
    let [x, y, z, yaw, scale] = common.numbers;
    [reshape.x, reshape.y, reshape.z] = triple(ui, "Position", [x, y, z]);
    reshape.yaw = property(ui, "Yaw", |ui| shown_number(ui, "Yaw", yaw, 1.0));
    if let Some(size) = only.filter(|piece| piece.def.is_resizable()).map(|piece| piece.size()) {
        let typed = triple(ui, "Size", size.to_array().map(Some));
        let size = Vec3::from([0, 1, 2].map(|axis| typed[axis].unwrap_or(size[axis])));
        reshape.size = typed.iter().any(Option::is_some).then_some(size);
    } else {
        reshape.scale = property(ui, "Scale", |ui| match scale {
            Some(scale) => committed_number(ui, "Scale", scale, |it| it.range(1.0 / MAX_SCALE..=MAX_SCALE).speed(0.01)),
            None => shown_number(ui, "Scale", None, 0.01),
        });
    }
    (reshape != Reshape::default()).then_some(reshape)
}
