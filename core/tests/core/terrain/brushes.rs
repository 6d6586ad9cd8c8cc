use gridwright_core::document::Document;
use gridwright_core::tools::{Mode, Purpose};

use crate::hands::{Hands, at};
use crate::terrain::fixture::*;

#[test]
fn brushes_have_a_size_and_a_tip() {
    let painted = |brush: &str| count(&built(&format!(r#"Paint(terrain: "sand", from: (0, 0), {brush})"#)), "sand");
    assert_eq!([1, 2, 3, 4, 5].map(|size| painted(&format!("to: (0, 0), size: {size}"))), [1, 4, 5, 12, 21]);
    assert_eq!(painted("to: (40, 0), size: 3, tip: Square"), 43 * 3);
    assert_eq!(painted("to: (4, 4), shape: Outline"), 16);
    let mut document = built("");
    assert_eq!(run(&mut document, "Erase(from: (0, 0), to: (0, 0), size: 0)"), "bad_value");
    assert_eq!(run(&mut document, "Erase(from: (0, 0), to: (900000, 0), size: 128, tip: Square)"), "too_large");
}

#[test]
fn a_flood_stops_at_other_terrain_and_at_the_bounds_and_is_refused_in_the_open() {
    let flood = |x: i32| format!(r#"Paint(terrain: "sand", flood: true, from: ({x}, 0), to: ({x}, 0))"#);
    let mut document = built(r#"Paint(terrain: "grass", shape: Outline, from: (-50, -50), to: (50, 50))"#);
    assert_eq!((run(&mut document, &flood(0)), count(&document, "sand")), ("".into(), 99 * 99));
    assert_eq!(run(&mut document, &flood(60)), "too_large");
    assert_eq!(run(&mut document, &format!("Configure(bounds: ((51, 0), (70, 4))), {}", flood(60))), "");
    assert_eq!(count(&document, "sand"), 99 * 99 + 100);
    assert_eq!(run(&mut document, &flood(80)), "out_of_bounds");

    let mut document = empty("(cell_limit: 500)", definitions());
    run(&mut document, r#"Paint(terrain: "grass", shape: Outline, from: (-20, -20), to: (20, 20))"#);
    assert_eq!(run(&mut document, &flood(0)), "too_large");
}

#[test]
fn locks_on_terrains_tiles_and_layers_hold_unless_forced() {
    let mut document = built(
        r#"Paint(terrain: "bedrock", from: (1, 0), to: (1, 0)), Stamp(block: [(tile: (set: "props", tile: (9, 9)))], from: (3, 0), to: (3, 0))"#,
    );
    assert_eq!(run(&mut document, r#"Paint(terrain: "sand", from: (0, 0), to: (4, 0))"#), "terrain_locked");
    assert_eq!((count(&document, "sand"), tile(&document, 3, 0)), (3, "(9, 9)".into()));
    assert_eq!(
        run(&mut document, r#"Layer(id: "ground", locked: true), Erase(from: (0, 0), to: (0, 0))"#),
        "terrain_locked"
    );
    assert_eq!(run(&mut document, "Sculpt(op: Raise(1), from: (0, 0), to: (0, 0))"), "terrain_locked");
    assert_eq!(run(&mut document, "Erase(from: (0, 0), to: (4, 0), force: true)"), "");
    assert_eq!(document.level().terrain().chunks().count(), 0);
}

#[test]
fn layers_are_added_renamed_reordered_hidden_and_removed_in_one_step_each() {
    let mut document = built(FIELD);
    let start = saved(&document);
    let top = |document: &Document| document.cell_info((0, 0).into(), 0).terrain.unwrap();
    run(
        &mut document,
        r#"Layer(id: "a", name: "Paths"), Paint(terrain: "sand", layer: "Paths", from: (0, 0), to: (0, 0))"#,
    );
    assert_eq!(top(&document), "sand");
    run(&mut document, r#"Layer(id: "a", hidden: true)"#);
    assert_eq!(top(&document), "grass");
    run(&mut document, r#"Layer(id: "a", hidden: false, position: 0)"#);
    assert_eq!((top(&document), reopened(&document).view().layers()), ("grass".into(), document.view().layers()));
    assert_eq!(
        run(&mut document, r#"Layer(id: "b", name: "Paths"), Layer(id: "ground", remove: true)"#),
        "name_taken not_allowed"
    );
    run(&mut document, r#"Layer(id: "a", remove: true)"#);
    assert_eq!(count(&document, "sand"), 0);
    run(&mut document, "Undo, Undo, Undo, Undo, Undo");
    assert_eq!(saved(&document), start);
}

#[test]
fn a_fast_stroke_makes_an_unbroken_road_and_the_eyedropper_takes_it() {
    let mut hands = Hands::on(built(FIELD)).in_mode(Mode::Terrain);
    hands.bench.terrain.choose_terrain("road".into());
    hands.drag(at(0.5, 0.5), at(7.5, -4.5));
    let ends = tiles(&hands.document).into_iter().filter(|(_, it)| it.tile.key.to_string() == "\"end\"").count();
    assert_eq!((count(&hands.document, "road"), ends), (13, 2));

    hands.bench.terrain.purpose = Purpose::Pick;
    hands.click(at(-3.5, 0.5));
    assert_eq!((hands.bench.terrain.terrain, hands.bench.terrain.purpose), (Some("grass".into()), Purpose::Paint));
    hands.bench.terrain.purpose = Purpose::Pick;
    hands.drag(at(0.5, 0.5), at(7.5, -4.5));
    hands.click(at(20.5, 0.5));
    assert_eq!(count(&hands.document, "road"), 26);
}
