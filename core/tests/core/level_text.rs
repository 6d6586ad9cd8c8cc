//! Levels as text.

use std::sync::Arc;

use gridwright_core::catalog::Catalog;
use gridwright_core::grid::{Side, Slot};
use gridwright_core::level::PieceId;

use crate::fixture::{build, built, named, parsed, reopened, ron, saved};

const HOUSE: &str = r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (3, 3)),
    Fill(piece: "wall", shape: Outline, from: (0, 0), to: (3, 3)),
    Paint(terrain: "turf", shape: Rect, from: (-1, -1), to: (4, 4)),
    Place(piece: "bench", at: Cell(0, 0), yaw: 90, name: "bench"),"#;

fn lines_only_in<'a>(text: &'a str, other: &str) -> Vec<&'a str> {
    text.lines().filter(|line| !other.lines().any(|same| same == *line)).collect()
}

#[test]
fn ids_never_change_because_files_leave_them_out() {
    let id = |slot, storey, lift| PieceId::of("wall".into(), slot, storey, lift).to_string();
    let ids = [
        id(Slot::Cell(1, -2), 0, 0),
        id(Slot::Edge(1, -2, Side::North), 0, 0),
        id(Slot::Face(1, -2, Side::East), -1, 0),
        id(Slot::Corner(1, -2), 0, 3),
        id(Slot::Top(1, -2, Side::West), 2, -3),
        id(Slot::Ridge(1, -2), 0, 0),
        id(Slot::Free(1.5, 0.25, -2.0), 0, 0),
        PieceId(1).next().to_string(),
    ];
    assert_eq!(
        ids.join(" "),
        "6e0153e95a270318 d13f821c6ae838ad de0b3a144a231dbb 793f94183d11686e \
         1cb77de533c9d0cd 4822e1f9666ea784 594edc68d0209965 2fbc593564db792e"
    );
    assert_eq!(id(Slot::Edge(1, -3, Side::South), 0, 0), ids[1]);
}

#[test]
fn the_order_of_edits_does_not_show_in_the_bytes() {
    let mut commands: Vec<_> =
        (-20..20).map(|x| format!(r#"Place(piece: "barrel", at: Cell({}, {x})),"#, x * 3)).collect();
    let in_order = saved(&built(&commands.concat()));
    fastrand::Rng::with_seed(1).shuffle(&mut commands);
    assert_eq!(saved(&built(&commands.concat())), in_order);
}

#[test]
fn one_edit_changes_one_line() {
    let base = saved(&built(HOUSE));
    let edits = [
        (r#"Place(piece: "rug", at: Cell(2, 2))"#, 0, 1),
        (r#"Move(target: "bench", to: Cell(2, 2))"#, 1, 1),
        (r#"Place(piece: "door", at: Edge(1, 0, North))"#, 1, 1),
        (r#"Remove(target: "bench")"#, 1, 0),
    ];
    for (edit, gone, new) in edits {
        let edited = saved(&built(&format!("{HOUSE}{edit}")));
        assert_eq!((lines_only_in(&base, &edited).len(), lines_only_in(&edited, &base).len()), (gone, new), "{edit}");
    }
}

#[test]
fn two_branches_merge_by_lines_and_a_shared_slot_is_listed() {
    let (ours, theirs) = (r#"Place(piece: "rug", at: Cell(1, 1)),"#, r#"Place(piece: "barrel", at: Cell(3, 3)),"#);
    let merged = |ours: &str, theirs: &str| {
        let [base, ours, theirs] = ["", ours, theirs].map(|edit| saved(&built(&format!("{HOUSE}{edit}"))));
        parsed(&format!("{}{}\n]", ours.strip_suffix("]\n").unwrap(), lines_only_in(&theirs, &base).join("\n")))
            .unwrap()
    };
    assert_eq!(saved(&merged(ours, theirs)), saved(&built(&format!("{HOUSE}{ours}{theirs}"))));
    let mut twice = merged(ours, ours);
    let codes: Vec<_> = twice.check().iter().map(|problem| problem.refusal.code().as_str()).collect();
    assert_eq!(codes, ["occupied", "occupied"]);
    assert_eq!(saved(&reopened(&twice)), saved(&twice));
}

#[test]
fn pieces_without_definitions_are_kept_and_come_back_whole() {
    let mut document = built(HOUSE);
    let (text, catalog) = (saved(&document), document.level().catalog().clone());
    document.set_catalog(Arc::new(Catalog::from_definitions(ron("()"), Vec::new()).unwrap()));
    let mut document = reopened(&document);
    assert_eq!(saved(&document), text);
    assert_eq!(
        document.check().iter().filter(|problem| problem.refusal.code().as_str() == "unknown_piece").count(),
        33
    );
    document.set_catalog(catalog);
    assert_eq!((document.check(), saved(&document)), (Vec::new(), text));
}

#[test]
fn an_alias_stands_for_its_definition() {
    let mut document = parsed(r#"[Version(1), Cell("boards", 0, 0, 0)]"#).unwrap();
    build(&mut document, r#"Place(piece: "rug", at: Cell(0, 0)), Place(piece: "boards", at: Cell(1, 0))"#);
    assert_eq!(document.check(), []);
    assert!(saved(&document).contains(r#"Cell("floor", 1, 0, 0)"#));
}

#[test]
fn awkward_names_survive_on_one_line() {
    for name in ["say \"hi\"", "two\nlines,\r\n", "C:\\dir\\", "<<<<<<< ours", "é 城 🏰", "// ]", "\0"] {
        let quoted = gridwright_core::file::ron_text(&name);
        let document = built(&format!(r#"Place(piece: "barrel", at: Cell(0, 0), name: {quoted})"#));
        assert_eq!(saved(&document).lines().filter(|line| line.contains("barrel") && line.ends_with("),")).count(), 1);
        assert_eq!(named(&reopened(&document), name).name(), Some(name));
    }
}

#[test]
fn a_large_level_reads_the_same_however_its_lines_are_laid_out() {
    let text = saved(&built(&format!(r#"{HOUSE} Fill(piece: "cap", shape: Rect, from: (-90, -90), to: (90, 90))"#)));
    assert!(text.len() > 600_000);
    let body = text.split_once('\n').unwrap().1;
    let layouts = [
        text.replace('\n', "\r\n"),
        body.replace('\n', " "),
        body.replace(", ", ",\n\t"),
        body.replace("),\n", "), /* one,\n two */ // note,\n"),
        body.replace("),\n]", ")]"),
        body.replace("0),\n", "0), // note\n").replace("90),\n", "90), "),
    ];
    for (index, layout) in layouts.iter().enumerate() {
        assert!(saved(&parsed(layout).unwrap()) == text, "layout {index}");
    }
    let broken = text.replace("Cell(\"cap\", 90, 90, 0)", "Cell(\"cap\", 90, ?, 0)");
    assert_eq!(parsed(&broken).err().unwrap().position.unwrap().0, text.lines().count() - 1);
}

#[test]
fn lines_that_differ_in_one_number_read_as_they_would_on_one_line() {
    let lines = [
        r#"Cell("floor", #, 0, 0),"#,
        r#"Edge("wall", #, 0, South, 1, (lift: 2, yaw: 180, name: "twin")),"#,
        r#"Cell("barrel", #, 1, 0, (id: "00000000000000ff")),"#,
        r#"Free("rock", #, 0, 0, 0),"#,
        r#"Corner("odd, #, name", 4, 4, 0),"#,
        r#"Corner("odd\", #, name", 4, 4, 0),"#,
        r#"Ridge(/* "cap", #, */ "cap", 5, 5, 0),"#,
        r#"Terrain("ground", "turf", #, 9, 1),"#,
    ];
    for line in lines {
        let copies = ["4", "5", "-6", "+7", "4"].map(|x| line.replace('#', x)).join("\n");
        let text = format!("[\nVersion(1),\n{copies}\n]\n");
        assert_eq!(saved(&parsed(&text).unwrap()), saved(&parsed(&text.replace('\n', " ")).unwrap()), "{line}");
    }
    let commented = "[\nVersion(1),\nCell(\"floor\", 1, 0, 0),\n/*\nCell(\"floor\", 2, 0, 0),\n*/\n]";
    assert_eq!(parsed(commented).unwrap().level().piece_count(), 1);
    assert!(parsed("[\nVersion(1),\nCell(\"a\", 1, 0, 0) // note,\nCell(\"a\", 2, 0, 0),\n]").is_err());
    for x in ["1000001", "99999999999", "1.5"] {
        assert!(parsed(&commented.replace("/*", "").replace("*/", "").replace('2', x)).is_err(), "{x}");
    }
}

#[test]
fn pieces_are_listed_by_storey_row_column_and_kind() {
    let lines = [
        r#"Cell("a", 5, 5, -1),"#,
        r#"Cell("a", 70000, -70000, 0),"#,
        r#"Cell("a", -70000, 0, 0),"#,
        r#"Cell("a", -1, 0, 0, (lift: -3)),"#,
        r#"Cell("a", -1, 0, 0, (lift: 2)),"#,
        r#"Edge("b", -1, 0, North, 0),"#,
        r#"Edge("b", -1, 0, West, 0, (lift: -1)),"#,
        r#"Corner("c", -1, 0, 0),"#,
        r#"Cell("a", 65535, 0, 0),"#,
        r#"Cell("a", 65536, 0, 0),"#,
        r#"Cell("a", -9, -9, 1),"#,
    ];
    let backwards: String = lines.into_iter().rev().collect();
    assert!(saved(&parsed(&format!("[Version(1), {backwards}]")).unwrap()).contains(&lines.join("\n")));
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let faults = [
        ("[\nVersion(2),\nPortal(1),\n]", "version 2 level"),
        ("[\nVersion(1),\n<<<<<<< HEAD\n=======\n>>>>>>> other\n]", ":3:1: it has git conflict markers"),
        ("[]", "no Version record"),
        ("", "the file is empty"),
        ("[Version(1), Cell(\"floor\", 0, 0, 0, (yawn: 90))]", "unknown field `yawn`; did you mean `yaw`?"),
        ("[Version(1), Cell(\"floor\", 0, 0, 0),", "ends too early"),
        ("[Version(1), Cell(\"floor\", 0,", "ends too early"),
    ];
    for (text, expected) in faults {
        let message = parsed(text).err().unwrap().to_string();
        assert!(message.starts_with("test.level.ron") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_key_given_twice_is_refused_in_levels_and_scripts() {
    use gridwright_core::{file::parse_ron, plan::Command};
    let (budget, fields) = (r#"budget: {"a": 1, "a": 2}"#, r#"fields: {"a": Int(1), "a": Int(2)}"#);
    let levels = [format!("Settings({budget})"), format!("Cell(\"wall\", 0, 0, 0, ({fields}))")];
    let scripts = [format!("Configure({budget})"), format!("Edit(target: \"w\", {fields})")];
    let errors = levels.map(|record| parsed(&format!("[Version(1), {record}]")).err());
    for error in errors.into_iter().chain(scripts.map(|text| parse_ron::<Command>(&text, "s.ron".as_ref()).err())) {
        assert!(error.unwrap().cause.contains("given twice"));
    }
}
