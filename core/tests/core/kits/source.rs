use gridwright_core::catalog::{Definition, Mount, PieceSpec, Role};
use gridwright_core::kit::source::{KitSource, definition_text};

use crate::fixture::ron;

const KIT: &str = r##"// Château, by "us" ]
[
    Terrain(id: "wall", color: "#fff"), /* same id, /* other */ kind */
    Piece(
        id: "wall", // never rename
        name: r#"Wall ")"#,
        mount: Edge( span: 2 /* long */ ),
        tags: [
            "old", // why
            "stone",
        ],
        faces: true,
        surface: 0.50
    ),
    Piece(id: "crate", mount: Free(), faces: true) // last
]
"##;

fn source(text: &str) -> KitSource {
    KitSource::from_text("kit.ron".as_ref(), text.into()).unwrap()
}

fn definition(text: &str) -> Definition {
    ron(text)
}

fn edited(text: &str, index: usize, edit: impl Fn(&mut PieceSpec)) -> String {
    let mut kit = source(text);
    let mut new = kit.definitions()[index].clone();
    let id = new.id();
    let Definition::Piece(piece) = &mut new else { panic!("not a piece") };
    edit(piece);
    kit.replace(id, &new).unwrap();
    assert_eq!(source(kit.text()).definitions()[index], new);
    kit.text().into()
}

#[test]
fn only_the_fields_that_changed_are_written() {
    assert_eq!(edited(KIT, 1, |_| {}), KIT);
    let longer = |piece: &mut PieceSpec| {
        let Mount::Edge(edge) = &mut piece.mount else { panic!("not an edge") };
        edge.span = 3;
    };
    assert_eq!(edited(KIT, 1, longer), KIT.replace("span: 2", "span: 3"));
    assert_eq!(edited(KIT, 1, |piece| piece.faces = false), KIT.replace("        faces: true,\n", ""));
    assert_eq!(edited(KIT, 2, |piece| piece.faces = false), KIT.replace(", faces: true)", ")"));
    assert_eq!(edited(KIT, 2, |piece| piece.id = "box".into()), KIT.replace("crate", "box"));
    assert_eq!(edited(KIT, 2, |piece| piece.surface = 1.0), KIT.replace("true)", "true, surface: 1)"));
    let tagged = KIT.replace("\"stone\",\n", "\"stone\",\n            \"new\",\n");
    assert_eq!(edited(KIT, 1, |piece| piece.tags.push("new".into())), tagged);
}

#[test]
fn line_endings_and_the_byte_order_mark_stay() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let expected = KIT.replace("0.50\n", "0.50,\n        role: Wall,\n");
    assert_eq!(edited(&windows(KIT), 1, |piece| piece.role = Some(Role::Wall)), windows(&expected));
}

#[test]
fn appending_follows_the_last_definition_and_its_comment() {
    let (mut kit, mut empty) = (source(KIT), source("[]"));
    let sand = definition(r#"Terrain(id: "sand", locked: false)"#);
    kit.put(&sand).unwrap();
    assert_eq!(kit.text(), KIT.replace(" // last", ", // last\n    Terrain(id: \"sand\"),"));
    empty.put(&sand).unwrap();
    assert_eq!(empty.text(), "[\n    Terrain(id: \"sand\"),\n]");
    assert!(kit.append(&[sand]).unwrap_err().cause.contains("already defines"));
}

#[test]
fn defaults_are_left_out_at_every_depth() {
    let text = r#"Piece(id: "a", mount: Cell(size: (2, 1)), model: File(path: "a.glb", yaw: 90), rules: [Ground()])"#;
    assert_eq!(definition_text(&definition(text)), text);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut kit = source(KIT);
    let faults = [
        ("wall", r#"Piece(id: "wall", mount: Edge(span: 0))"#, "span is 0"),
        ("wall", r#"Piece(id: "crate", mount: Edge())"#, "already defines"),
        ("gone", r#"Piece(id: "gone", mount: Edge())"#, "no longer defines"),
    ];
    for (id, text, cause) in faults {
        assert!(kit.replace(id.into(), &definition(text)).unwrap_err().cause.contains(cause));
    }
    assert_eq!(kit.text(), KIT);
}

#[test]
fn a_change_reaches_other_pieces_without_making_them_alike() {
    let piece = |fields: &str| -> PieceSpec { ron(&format!("(id: \"a\", {fields})")) };
    let before = piece(r#"mount: Edge(), tags: ["old"], model: File(path: "a.glb")"#);
    let after = piece(
        r#"mount: Edge(span: 2), tags: ["new"], model: File(path: "a.glb", offset: (0, 1, 0)), cost: {"wood": 1}"#,
    );
    let carried = |fields| gridwright_core::kit::carry_change(&before, &after, &piece(fields)).unwrap();
    assert_eq!(
        carried(
            r#"mount: Edge(dressing: Inward), tags: ["old", "own"], model: File(path: "b.glb", offset: (3, 0, 0))"#
        ),
        piece(
            r#"mount: Edge(span: 2, dressing: Inward), tags: ["own", "new"], model: File(path: "b.glb", offset: (3, 1, 0)), cost: {"wood": 1}"#
        )
    );
    assert_eq!(
        carried(r#"mount: Free(), model: Shapes([Box(size: (1, 0.3, 1))]), cost: {"iron": 2}"#),
        piece(r#"mount: Free(), model: Shapes([Box(size: (1, 0.3, 1))]), tags: ["new"], cost: {"iron": 2, "wood": 1}"#)
    );
}

#[test]
fn a_cost_or_field_with_a_capital_is_carried_like_any_other() {
    let piece = |fields: &str| -> PieceSpec { ron(&format!("(id: \"a\", mount: Free(), {fields})")) };
    let (before, after) = (piece(r#"fields: {"Hp": Int(1)}"#), piece(r#"fields: {"Hp": Int(2)}, cost: {"Gold": 1}"#));
    assert_eq!(
        gridwright_core::kit::carry_change(&before, &after, &piece(r#"cost: {"Wood": 2}, fields: {"to": Link}"#)),
        Ok(piece(r#"cost: {"Wood": 2, "Gold": 1}, fields: {"to": Link, "Hp": Int(2)}"#))
    );
}
