//! Objects and their properties.

use gridwright_core::aim::Aimer;
use gridwright_core::catalog::FieldValue;
use gridwright_core::glam::Vec3;
use gridwright_core::level::{Piece, Placed};
use gridwright_core::patch::{Stack, make_mod};
use gridwright_core::ray::Ray;

use super::{Opened, TOWN, open};
use crate::fixture::named;

/// The lines that an edit adds, trimmed.
fn new_lines(commands: &str) -> Vec<String> {
    let saved = open(TOWN).edited(commands).saved();
    saved.lines().filter(|line| !TOWN.lines().any(|old| old == *line)).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn objects_are_pieces_with_their_templates_and_groups_applied() {
    let mut opened = open(TOWN);
    assert_eq!(opened.document.check(), []);
    let [door, chest] = ["door", "chest"].map(|name| named(&opened.document, name));
    assert_eq!((door.slot.point(), door.size()), (Some(Vec3::new(2.5, 0.0, 1.5)), Vec3::new(2.0, 0.0, 1.0)));
    assert_eq!(door.details().fields["key"], FieldValue::Link(chest.id.to_string()));
    assert_eq!(door.details().fields["note"], FieldValue::Text("two\nlines & more".into()));
    assert_eq!((chest.def.id.as_str(), chest.slot.point()), ("land/2,0", Some(Vec3::new(1.0, 0.0, 0.5))));
}

#[test]
fn each_edit_changes_only_its_own_attributes() {
    let cases = [
        (r#"Reshape(targets: ["door"], x: 3, size: (3, 0, 1))"#, r#"type="warp" x="8" y="8" width="24" height="8">"#),
        (r#"Reshape(targets: ["door"], size: (3, 0, 2))"#, r#"type="warp" x="8" y="8" width="24" height="16">"#),
        (r#"Reshape(targets: ["door"], yaw: 270)"#, r#"x="20" y="4" width="16" height="8" rotation="90">"#),
        (r#"Transform(targets: ["path"], by: (0, 1))"#, r#"name="path" x="1.125" y="10">"#),
        (
            r#"Transform(targets: ["tree"], by: (1, 0))"#,
            r#"gid="1073741827" x="24" y="32" width="8" height="16" rotation="30"/>"#,
        ),
        (r#"Transform(targets: ["chest"], flip_x: true)"#, r#"template="chest.tx" x="0" y="8" gid="2147483651"/>"#),
        (r#"Edit(target: "chest", name: "")"#, r#"template="chest.tx" x="0" y="8" name=""/>"#),
        (r#"EditMany(targets: ["path"], name: "door")"#, r#"<object id="3" name="door" x="1.125" y="2">"#),
        (r#"Edit(target: "door", fields: {"cost": Int(5)})"#, r#"<property name="cost" type="int" value="5"/>"#),
        (
            r#"Edit(target: "door", fields: {"@class": Text("<exit>")})"#,
            r#"type="&lt;exit&gt;" x="8" y="8" width="16" height="8">"#,
        ),
    ];
    for (command, ending) in cases {
        let lines = new_lines(command);
        assert!(lines.len() == 1 && lines[0].ends_with(ending), "{command}: {lines:?}");
    }
    assert!(new_lines(r#"Reshape(targets: ["path"], size: (2, 0, 1))"#)[1].contains("0,0 16,0 16,-8"));
    let mirrored = open(TOWN).edited(r#"Transform(targets: ["path"], flip_x: true)"#);
    assert!(mirrored.saved().contains("0,0 -8,0 -8,-4"));
    let [before, after] = [&mirrored, &open(&mirrored.saved())].map(|it| named(&it.document, "path").def.spec.clone());
    assert_eq!(before, after);
    let inherited = new_lines(r#"Edit(target: "chest", fields: {"loot": Text("ash")})"#);
    assert_eq!(inherited[1], r#"<property name="loot" type="file" value="ash"/>"#);
    assert!(!open(TOWN).edited(r#"EditMany(targets: ["door"], unset: ["note"])"#).saved().contains("note"));
}

#[test]
fn a_copy_keeps_what_is_not_understood_and_a_second_save_changes_nothing() {
    let opened = open(TOWN).edited(
        r#"Transform(targets: ["door"], by: (0, 2), copy: true), Delete(targets: ["tree"]),
           Place(piece: "ellipse", at: Free(3, 0, 3), name: "pond")"#,
    );
    let saved = opened.saved();
    assert_eq!((saved.matches(r#"name="hp""#).count(), saved.matches(r#"name="door""#).count()), (2, 2));
    assert!(saved.contains(r#"name="pond" x="16" y="20" width="8" height="8">"#) && saved.contains("<ellipse/>"));
    assert!(saved.contains(r#"nextobjectid="11""#) && !saved.contains("tree"));
    assert_eq!(Opened { text: saved.clone(), ..opened }.saved(), saved);
}

#[test]
fn an_object_that_was_deleted_and_saved_can_be_brought_back() {
    let mut opened = open(TOWN).edited(r#"Delete(targets: ["path"])"#);
    opened.text = opened.saved();
    std::fs::write(&opened.path, &opened.text).unwrap();
    opened.document.set_catalog(opened.project.reloaded().catalog().clone());
    opened.document.run(gridwright_core::plan::Command::Undo);
    assert!(opened.saved().contains(r#"<polyline points="0,0 8,0 8,-4"/>"#));
}

#[test]
fn what_a_map_cannot_hold_is_named() {
    let opened = open(TOWN).edited(
        r#"Reshape(targets: ["door"], y: 2), EditMany(targets: ["chest"], unset: ["loot"]), Configure(budget: {"gold": 1})"#,
    );
    let left_out = Vec::from_iter(opened.written_as("map.tmx").left_out);
    let expected =
        ["The heights of objects", "The level's rules and budget", "The removal of \"loot\", which a template gives"];
    assert_eq!(left_out, expected);
}

#[test]
fn replacing_all_of_a_shape_keeps_the_properties_of_its_objects() {
    let town = open(TOWN);
    let door = named(&town.document, "door");
    let replaced = open(TOWN).edited(&format!(r#"ReplaceAll(piece: "{}", with: "ellipse")"#, door.def.id));
    assert_eq!(named(&replaced.document, "door").details().fields, door.details().fields);
    let saved = replaced.saved();
    assert!(saved.contains("<ellipse/>") && saved.contains(r#"name="hp""#), "{saved}");
}

#[test]
fn a_step_of_a_cell_puts_an_object_on_whole_cells() {
    let (town, mut aimer) = (open(TOWN), Aimer::default());
    aimer.position_step = Some(1.0);
    let (view, door) = (town.document.view(), named(&town.document, "door"));
    let new = Piece::new(door.piece.def, door.slot, 0);
    let aim = aimer.aim(view, Ray::new(Vec3::new(1.4, 9.0, 3.7), Vec3::NEG_Y), Placed { piece: &new, ..door });
    assert_eq!(aim.unwrap().slot.point(), Some(Vec3::new(1.5, 0.0, 3.5)));
}

#[test]
fn a_mod_adds_nothing_to_a_map_that_has_it_already() {
    let edited = open(TOWN).edited(r#"Place(piece: "rectangle", at: Free(1.5, 0, 3.5), name: "well")"#);
    let made = make_mod(open(TOWN).document.level(), edited.document.level(), "map.tmx".into());
    let modded = open(&edited.saved());
    let mut stack = Stack::on(modded.document.level());
    stack.push("again", &made);
    assert_eq!(stack.level.view().named("well").count(), 1);
}
