//! Extreme numbers are refused with a message: never a panic, nor a level that cannot be read back.

use gridwright_core::catalog::{Catalog, Definition};
use gridwright_core::document::Document;
use gridwright_core::exchange::{Axes, Layout, Source};
use gridwright_core::file::parse_ron;
use gridwright_core::level::Level;
use gridwright_core::plan::Command;

use crate::fixture::{KIT, built, codes, parsed, reopened, ron, saved};

const EXTREMES: [&str; 16] = [
    "2147483647",
    "-2147483648",
    "32767",
    "-32768",
    "1000000",
    "-1000000",
    "1000",
    "-1000",
    "10000",
    "0",
    "-1",
    "NaN",
    "inf",
    "3e38",
    "1e-40",
    "18446744073709551615",
];

/// The text with each of its numbers in turn replaced by each extreme.
fn variants(text: &str) -> impl Iterator<Item = String> {
    let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
    let starts = text.match_indices(is_numeric).map(|(at, _)| at).filter(move |&at| text[..at].ends_with([' ', '(']));
    starts.flat_map(move |at| {
        EXTREMES.map(|extreme| [&text[..at], extreme, text[at..].trim_start_matches(is_numeric)].concat())
    })
}

/// Works out everything that is derived, and checks that the level can be read back.
fn exercise(document: &mut Document, cause: &str) {
    document.check();
    assert!(!Layout::of(Source::new(document), Axes::Godot).to_json().is_empty());
    assert_eq!(saved(&reopened(document)), saved(document), "{cause}");
}

#[test]
fn in_commands() {
    let base = r#"Place(piece: "floor", at: Cell(0, 0), name: "f"), Place(piece: "wall", at: Edge(0, 0, East)),
        Place(piece: "boulder", at: Free(5000, 0, 5), name: "b"), Place(piece: "idol", at: Free(5000, 1, 5))"#;
    let commands = [
        r#"Place(piece: "stairs", at: Cell(3, 3), storey: 0, lift: 0, yaw: 0, force: true)"#,
        r#"Place(piece: "rampart", at: Edge(3, 3, South), storey: 0, force: true)"#,
        r#"Place(piece: "ridge", at: Ridge(3, 3), force: true)"#,
        r#"Place(piece: "pipe", at: Free(3, 3, 3), yaw: 0, scale: 1, lift: 0)"#,
        r#"Fill(piece: "pot", shape: Points, from: (3, 3), via: [(4, 4)], to: (5, 5), storey: 0, force: true)"#,
        r#"Fill(piece: "fence", shape: Points, from: (3, 3), to: (5, 5), side: East, lift: 0)"#,
        r#"Move(target: "f", to: Cell(3, 3), storey: 0, lift: 0, yaw: 0, carry: true)"#,
        r#"Move(target: "b", to: Free(3, 3, 3), yaw: 0, scale: 1, carry: true, force: true)"#,
        r#"Clear(shape: Points, from: (0, 0), to: (1, 1), storey: 0, cascade: true)"#,
        r#"NameRoom(at: (0, 0), storey: 0, name: "x")"#,
        r#"Info(at: (0, 0), storey: 0)"#,
        r#"Configure(bounds: ((0, 0), (1, 1)), budget: {"oak": 1}, rules: [Near(families: [], within: 1), Contact(1)])"#,
        r#"Configure(grid: (cell_size: 1, storey_height: 1, height_step: 1))"#,
    ];
    for text in commands.into_iter().flat_map(variants) {
        if let Ok(command) = parse_ron::<Command>(&text, "script.ron".as_ref()) {
            let mut document = built(base);
            document.run(command);
            exercise(&mut document, &text);
        }
    }
}

#[test]
fn an_edit_cannot_take_a_piece_past_what_a_file_holds() {
    let mut document = built(
        r#"Place(piece: "boulder", at: Free(5000, 0, 0)),
        Configure(grid: (cell_size: 1, storey_height: 10000, height_step: 1))"#,
    );
    let tiny_cells = "Configure(grid: (cell_size: 0.001, storey_height: 1, height_step: 1))";
    assert_eq!(codes(&document.run(ron(tiny_cells))), "bad_value");
    let far_up = r#"Fill(piece: "fern", shape: Line, from: (0, 0), to: (0, 0), storey: 1000)"#;
    assert_eq!(codes(&document.run(ron(far_up))), "too_large");
}

#[test]
fn rules_nest_no_deeper_than_a_file_can_hold() {
    for (depth, expected) in [(11, ""), (12, "bad_value")] {
        let rule = "For(rules: [".repeat(depth) + "Indoors" + &"])".repeat(depth);
        let mut document = built("");
        assert_eq!(codes(&document.run(ron(&format!("Configure(rules: [{rule}])")))), expected);
        exercise(&mut document, &rule);
    }
}

#[test]
fn in_levels() {
    let level = r#"[Version(1), Settings(bounds: ((0, 0), (9, 9)), rules: [Apart(families: ["wall"], within: 1)]),
        Room(at: (0, 0), storey: 0, name: "x"), Cell("floor", 0, 0, 0, (yaw: 0, lift: 0, datum: 0)),
        Edge("rampart", 0, 0, East, 0), Top("eave", 0, 0, South, 0), Face("torch", 0, 0, East, 0), Cell("stairs", 2, 2, 0),
        Cell("start", 0, 0, 0), Free("pot", 1, 1, 1, 0, (yaw: 0, scale: 1, orientation: (0, 0, 0, 1)))]"#;
    let (mut read, mut refused) = (0, 0);
    for text in variants(level) {
        match parsed(&text) {
            Ok(mut document) => {
                document.run(ron(r#"Fill(piece: "wall", shape: Outline, from: (0, 0), to: (0, 0))"#));
                exercise(&mut document, &text);
                read += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(read > 100 && refused > 100, "{read} read, {refused} refused");
}

#[test]
fn in_kits() {
    let more = r#"Piece(id: "x", mount: Cell(), role: Stairs, stairs: (enter: (0, 1), exit: (0, 1), opens: [(0, 0)])),
        Piece(id: "x", mount: Edge(thickness: 1), face_sockets: [(at: (0, 0, 0), yaw: 0)], fields: {"f": Float(1)}),"#;
    let definitions = KIT.lines().chain(more.lines()).filter(|line| line.contains("Piece("));
    for text in definitions.flat_map(variants) {
        let Ok(definitions) = parse_ron::<Vec<Definition>>(&format!("[{text}]"), "kit.ron".as_ref()) else { continue };
        let id = definitions[0].id();
        let Ok(catalog) = Catalog::from_definitions(ron("()"), definitions) else { continue };
        let mut document = Document::new(Level::new(catalog.into()));
        document.run(ron(&format!(r#"Fill(piece: "{id}", shape: Rect, from: (0, 0), to: (1, 1), force: true)"#)));
        exercise(&mut document, &text);
    }
}
