use gridwright_core::grid::Cell;
use gridwright_core::terrain::{shown_terrain, topmost_terrain};

use crate::terrain::fixture::*;

#[test]
fn removing_a_piece_that_lays_terrain_restores_what_was_there() {
    let mut document = built(&format!(
        r#"{FIELD} Paint(terrain: "road", from: (-4, 0), to: (-1, 0)), Paint(terrain: "wall", from: (0, -1), to: (1, 1), size: 2),
        Stamp(block: [(tile: (set: "props", tile: (4, 4)))], from: (0, 0), to: (0, 0)),"#
    ));
    let before = (saved(&document), tiles(&document));
    for piece in ["paving", "mound", "hatch"] {
        assert_eq!(run(&mut document, &format!(r#"Place(piece: "{piece}", at: Cell(0, 0), name: "it")"#)), "");
        assert_ne!(tiles(&document), before.1, "{piece}");
        assert_eq!(run(&mut document, r#"Move(target: "it", to: Cell(-2, 1)), Remove(target: "it")"#), "");
        assert_eq!((saved(&document), tiles(&document)), before, "{piece}");
    }
}

#[test]
fn a_tile_lies_over_fixed_terrain_and_that_over_auto() {
    let mut document = built(&format!(
        r#"{FIELD} Paint(terrain: "road", from: (-1, 0), to: (-1, 0)), Place(piece: "mound", at: Cell(0, 0))"#
    ));
    assert_eq!(topmost_terrain(document.view(), Cell::new(0, 0)).unwrap(), "grass");
    run(&mut document, r#"Place(piece: "paving", at: Cell(0, 0))"#);
    assert_eq!([tile(&document, -1, 0), tile(&document, 0, 0)], ["end 270", "end 90"]);
    run(&mut document, r#"Place(piece: "hatch", at: Cell(0, 0))"#);
    assert_eq!([tile(&document, -1, 0), tile(&document, 0, 0)], ["end 270", "(1, 1)"]);
}

#[test]
fn terrain_is_laid_on_the_layer_that_its_definition_names() {
    let document = built(&format!(r#"{FIELD} Place(piece: "mossy", at: Cell(0, 0))"#));
    assert_eq!(topmost_terrain(document.view(), Cell::new(0, 0)).unwrap(), "moss");
    assert_eq!(shown_terrain(document.view(), "ground".into(), Cell::new(0, 0)).unwrap(), "grass");
}

#[test]
fn the_ground_under_pieces_is_kept_by_their_rules_or_by_the_project() {
    let pieces = format!(r#"{FIELD} Place(piece: "tent", at: Cell(0, 0)), Place(piece: "crate", at: Cell(1, 0)),"#);
    let mut document = built(&pieces);
    assert_eq!(run(&mut document, "Erase(shape: Rect, from: (-10, -10), to: (9, 9))"), "has_dependants");
    assert_eq!(count(&document, "grass"), 1);

    let mut document = empty("(terrain_under_pieces: Refuse)", definitions());
    run(&mut document, &pieces);
    assert_eq!(run(&mut document, r#"Paint(terrain: "sand", from: (-1, 0), to: (2, 0))"#), "occupied");
    assert_eq!(count(&document, "sand"), 2);
}
