//! The inspector: the piece in hand and how it is held, or all that is known of a piece in the level.

use egui::{ComboBox, DragValue, RichText, Ui};
use gridwright_core::catalog::{Def, Mount};
use gridwright_core::document::Document;
use gridwright_core::grid::{Axis, MountKind};
use gridwright_core::level::{MAX_LIFT, MAX_SCALE, Placed, Tilt};
use gridwright_core::plan::{Command, Edit, Remove};
use gridwright_core::rules::name_list;
use gridwright_core::tools::{Adjustment, Combine, Handling, Mode};

use super::fields;
use crate::editor::Editor;
use crate::theme::Palette;
use crate::widgets::{committed_text, icon_button, named, property, section_title, text_property};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    if editor.workbench.mode() == Mode::Select {
        return super::selection::show(editor, ui);
    }
    let (document, workbench) = (&editor.level.document, &mut editor.workbench);
    let view = document.view();
    let demolished = workbench.plan().and_then(|plan| match plan.command() {
        Command::Remove(Remove { target, .. }) => target.parse().ok(),
        _ => None,
    });
    let can_tilt = workbench.framed(view).frame().is_some();
    let pinned = workbench.info.pinned.filter(|_| workbench.mode() == Mode::Info);
    if let Some(piece) = workbench.hovered().or(demolished).or(pinned).and_then(|id| view.piece(id)) {
        if let Some(edit) = ui.push_id(piece.id, |ui| placed_piece(document, ui, piece, pinned == Some(piece.id))).inner
        {
            match edit.fields.clone().into_iter().find(|(_, value)| super::selection::asks_for_link(value)) {
                Some((name, value)) => {
                    crate::selecting::select(editor, pinned, Combine::Replace);
                    editor.workbench.select.pick_link(name, value);
                }
                None => editor.run(Command::Edit(edit)),
            }
        }
    } else if let Some((id, handling)) = workbench.in_hand(view)
        && let Some(def) = view.catalog().piece(id)
    {
        heading(ui, &def.name, &def.spec.description);
        definition(ui, def);
        section_title(ui, "In hand");
        if can_tilt {
            tilt_list(ui, &mut handling.tilt);
        }
        handling_controls(ui, def.kind, handling);
        if workbench.mode() == Mode::Place {
            super::building::show_brush_options(editor, ui);
        }
    } else {
        section_title(ui, "Inspector");
        ui.weak(match workbench.mode() {
            Mode::Place => {
                "Choose a piece in the catalog to build with it, or press I and point at one to see how it fits."
            }
            Mode::Move | Mode::Demolish | Mode::Info => "Point at a piece.",
            Mode::Measure => "Drag between two points to measure.",
            Mode::Room => "Nothing is in hand while you draw rooms.",
            _ => "Nothing is in hand while you work on terrain.",
        });
    }
}

pub(super) fn heading(ui: &mut Ui, title: &str, description: &str) {
    ui.label(RichText::new(title).heading().strong());
    if !description.is_empty() {
        ui.weak(description);
    }
    ui.add_space(2.0);
}

fn definition(ui: &mut Ui, def: &Def) {
    let size = def.layout(Default::default(), false).footprint.size;
    let mount = match &def.spec.mount {
        Mount::Cell(cell) => format!("Cell, {} × {}, {} layer", size.x, size.z, cell.layer),
        Mount::Corner(_) if def.is_junction() => "Corner, with arms".to_owned(),
        mount if mount.span() > 1 => format!("{}, {} long", def.kind.name(), mount.span()),
        _ => def.kind.name().to_owned(),
    };
    text_property(ui, "Definition", def.id.as_str());
    text_property(ui, "Mount", mount);
    text_property(ui, "Family", def.family.as_str());
    if !def.spec.snaps_with.is_empty() {
        text_property(
            ui,
            "Attaches to",
            def.spec.snaps_with.iter().map(|family| family.as_str()).collect::<Vec<_>>().join(", "),
        );
    }
    let costs: Vec<String> = def.spec.cost.iter().map(|(resource, amount)| format!("{amount} {resource}")).collect();
    text_property(ui, "Cost", if costs.is_empty() { "free".to_owned() } else { costs.join(", ") });
}

fn tilt_list(ui: &mut Ui, tilt: &mut Tilt) {
    let text = |tilt: Tilt| format!("Top {}", format!("{tilt:?}").to_lowercase());
    property(ui, "Tilt", |ui| {
        let list = ComboBox::from_id_salt("tilt").selected_text(text(*tilt)).show_ui(ui, |ui| {
            Tilt::ALL.into_iter().for_each(|option| _ = ui.selectable_value(tilt, option, text(option)));
        });
        named(list.response, "Tilt");
    });
}

fn handling_controls(ui: &mut Ui, kind: MountKind, handling: &mut Handling) {
    if kind != MountKind::Face {
        property(ui, "Yaw", |ui| {
            if kind == MountKind::Free {
                named(ui.add(DragValue::new(&mut handling.yaw).range(0.0..=360.0).suffix("°")), "Yaw");
            } else {
                ui.label(format!("{}°", handling.yaw_for(kind)));
            }
            if icon_button(ui, "rotate", "Turn the piece").clicked() {
                handling.adjust(if kind.has_side() { Adjustment::RotateBack } else { Adjustment::Rotate }, kind);
            }
        });
    }
    if matches!(kind, MountKind::Edge | MountKind::Top) {
        property(ui, "Runs along", |ui| {
            for (axis, label) in [(None, "Either"), (Some(Axis::X), "X"), (Some(Axis::Z), "Z")] {
                ui.selectable_value(&mut handling.aimer.axis_lock, axis, label);
            }
        });
    }
    property(ui, "Flip", |ui| {
        named(ui.checkbox(&mut handling.flip_x, "X"), "Flip X");
        named(ui.checkbox(&mut handling.flip_y, "Y"), "Flip Y");
    });
    if kind != MountKind::Free {
        property(ui, "Lift", |ui| {
            named(
                ui.add(DragValue::new(&mut handling.lift).range(-MAX_LIFT..=MAX_LIFT).speed(0.1).suffix(" steps")),
                "Lift",
            )
        });
        return;
    }
    property(ui, "Scale", |ui| {
        named(ui.add(DragValue::new(&mut handling.scale).range(1.0 / MAX_SCALE..=MAX_SCALE).speed(0.01)), "Scale")
    });
    optional_step(ui, "Move step", &mut handling.aimer.position_step, 0.25, " m");
    optional_step(ui, "Angle step", &mut handling.angle_step, 15.0, "°");
}

fn optional_step(ui: &mut Ui, label: &str, step: &mut Option<f32>, usual: f32, unit: &str) {
    property(ui, label, |ui| {
        let mut is_on = step.is_some();
        if named(ui.checkbox(&mut is_on, ""), &format!("Use {}", label.to_lowercase())).changed() {
            *step = is_on.then_some(usual);
        }
        if let Some(step) = step {
            named(ui.add(DragValue::new(step).range(0.01..=180.0).speed(usual / 20.0).suffix(unit)), label);
        }
    });
}

/// Returns the edit that the designer made, if any.
fn placed_piece(document: &Document, ui: &mut Ui, piece: Placed, is_editable: bool) -> Option<Edit> {
    let (mut edit, palette) = (Edit { target: piece.id.to_string(), ..Edit::default() }, Palette::of(ui));
    heading(ui, &piece.title(), if piece.def.is_placeholder { "No kit defines this piece." } else { "" });
    if is_editable {
        edit.name =
            property(ui, "Name", |ui| committed_text(ui, piece.id, "Piece name", piece.name().unwrap_or_default()));
    } else {
        text_property(ui, "Name", piece.name().unwrap_or("none"));
    }
    if !piece.def.is_placeholder {
        definition(ui, piece.def);
    }
    let lift = if piece.lift == 0 { String::new() } else { format!(", lift {}", piece.lift) };
    text_property(ui, "Slot", format!("{}, storey {}{lift}", piece.slot, piece.storey));
    let room = piece.covered().iter().find_map(|&cell| document.rooms().room_at(cell, piece.storey));
    let room = room.map(|room| {
        document.rooms().name(&room).map_or_else(|| format!("unnamed, {} cells", room.size), str::to_owned)
    });
    text_property(ui, "Room", room.unwrap_or("outdoors".into()));
    let relations = document.relations(piece);
    let lists = [
        ("Neighbours", relations.neighbours, palette.text),
        ("Held up by", relations.held_up_by, palette.good),
        ("Holds up", relations.holds_up, palette.warning),
    ];
    for (label, pieces, color) in lists {
        text_property(
            ui,
            label,
            if pieces.is_empty() { RichText::new("nothing") } else { RichText::new(name_list(pieces)).color(color) },
        );
    }
    for problem in document.problems().of_piece(piece.id) {
        ui.colored_label(palette.error, problem.to_string());
    }
    ui.add_enabled_ui(is_editable, |ui| {
        let waived = &piece.details().waived;
        for code in waived {
            if property(ui, "Waived", |ui| {
                (ui.label(code.as_str()), icon_button(ui, "close", &format!("Stop waiving {code}"))).1
            })
            .clicked()
            {
                edit.waived = Some(waived.iter().copied().filter(|other| other != code).collect());
            }
        }
        let changed = fields::show(ui, document.view(), &gridwright_core::tools::shared_fields([piece]), false);
        edit.fields.extend(changed.and_then(|(name, value)| Some((name, value?))));
    });
    (edit.name.is_some() || edit.waived.is_some() || !edit.fields.is_empty()).then_some(edit)
}
