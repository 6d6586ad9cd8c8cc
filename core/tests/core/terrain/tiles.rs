use gridwright_core::catalog::{Definition, Matching, Pattern, Template, TileKey, TileSetSpec, TileTable};
use gridwright_core::document::Document;
use gridwright_core::grid::{Cell, Rect, Shape};
use gridwright_core::level::ground_layer;
use gridwright_core::plan::{Command, Paint};
use gridwright_core::terrain::{Origin, tile_at};

use crate::terrain::fixture::*;

#[test]
fn shuffled_strokes_give_the_same_bytes_and_tiles() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut strokes = Vec::new();
    for z in -12..12 {
        for x in (-12..12).step_by(3) {
            let terrain = random.choice(["grass", "road", "pond", "wall"]).unwrap();
            strokes.push(format!(r#"Paint(terrain: "{terrain}", from: ({x}, {z}), to: ({}, {z})),"#, x + 2));
        }
    }
    strokes.extend(
        ["b", "a"].map(|layer| format!(r#"Paint(terrain: "sand", layer: "{layer}", from: (0, 0), to: (3, 3)),"#)),
    );
    let first = built(&strokes.concat());
    assert!(tiles(&first).len() > 400);
    for _ in 0..8 {
        random.shuffle(&mut strokes);
        let detour = r#"Paint(terrain: "pond", from: (0, 0), to: (40, 9), size: 9), Erase(shape: Rect, from: (-9, -9), to: (50, 20)),"#;
        let other = built(&format!("{detour}{}", strokes.concat()));
        assert_eq!(
            (saved(&other), tiles(&other), other.view().layers()),
            (saved(&first), tiles(&first), first.view().layers())
        );
    }
    assert_eq!(tiles(&reopened(&first)), tiles(&first));
}

/// Runs `check` with each of the 256 choices of a cell's neighbours, both with terrain in that cell and without.
fn each_neighbourhood(set: TileSetSpec, mut check: impl FnMut(&mut Document, [bool; 9])) {
    let terrain = ron(r#"Terrain(id: "a")"#);
    let mut document = empty("()", vec![terrain, Definition::TileSet(set.into())]);
    for bits in 1..512 {
        let has: [bool; 9] = std::array::from_fn(|place| bits >> place & 1 == 1);
        let cells = Rect::of(Cell::default()).grown(1).cells().zip(has).filter(|(_, has)| *has);
        let cells: Vec<Cell> = cells.map(|(cell, _)| cell).collect();
        let (from, to) = (cells[0], cells[0]);
        document.run(Command::Paint(Paint {
            terrain: "a".into(),
            shape: Shape::Points,
            from,
            to,
            via: cells,
            ..Paint::default()
        }));
        check(&mut document, has);
        run(&mut document, "Undo");
    }
}

#[test]
fn a_full_set_of_each_kind_resolves_all_256_neighbourhoods() {
    for (template, distinct) in Template::ALL.into_iter().zip([16, 15, 47, 47]) {
        let (set, mut seen) = (sheet("a", template), std::collections::BTreeSet::new());
        assert_eq!(TileTable::new(&set).missing(), []);
        each_neighbourhood(set.clone(), |document, has| {
            assert_eq!(document.check(), []);
            seen.extend(tiles(document).into_iter().map(|(_, resolved)| resolved.tile.key));
            if !has[Pattern::CENTRE] {
                return;
            }
            let middle = tile_at(document.view(), ground_layer(), Cell::default()).unwrap();
            let Pattern(shown) = set.tile(middle.tile.key).unwrap().pattern.unwrap();
            let corners = [(0, 1, 3), (2, 1, 5), (6, 7, 3), (8, 7, 5)];
            for (corner, side, other_side) in corners {
                let is_enclosed = has[corner] && has[side] && has[other_side];
                let expected = match set.matching {
                    Matching::Sides => (false, has[side], has[other_side]),
                    Matching::Corners => (true, false, false),
                    Matching::Both => (is_enclosed, has[side], has[other_side]),
                };
                assert_eq!(
                    (shown[corner] == 1, shown[side] == 1, shown[other_side] == 1),
                    expected,
                    "{template:?} {has:?}"
                );
            }
        });
        assert_eq!(seen.len(), distinct, "{template:?}");
    }
}

#[test]
fn a_set_with_gaps_gives_the_nearest_tile_and_reports_each_neighbourhood_that_it_lacks() {
    for template in Template::ALL {
        let (mut set, mut reported) = (sheet("a", template), 0);
        let lost: Vec<_> = set.tiles.extract_if(.., |tile| matches!(tile.tile, TileKey::At(2, _))).collect();
        let missing = TileTable::new(&set).missing();
        assert_eq!(missing.len(), lost.len());
        each_neighbourhood(set.clone(), |document, has| {
            let problems: Vec<_> =
                document.check().iter().map(|it| (it.refusal.to_string(), it.refusal.cells.clone())).collect();
            assert!(!has[Pattern::CENTRE] || tile(document, 0, 0) != "none");
            for (cell, resolved) in tiles(document) {
                let problem = problems.iter().find(|(_, cells)| cells.contains(&cell));
                match resolved.origin {
                    Origin::Nearest(wanted) => {
                        assert!(missing.contains(&wanted) && problem.unwrap().0.contains(&set.describe(wanted)));
                        reported += 1;
                    }
                    _ => assert_eq!(problem, None),
                }
            }
        });
        assert!(reported > 0);
    }
}

#[test]
fn tiles_that_meet_agree_between_any_number_of_terrains() {
    let ids = r#"["grass", "sand", "road"]"#;
    let mut set: TileSetSpec =
        ron(&format!(r#"(id: "all", image: "a.png", tile_size: (8, 8), matching: Corners, terrains: {ids})"#));
    for index in 0..81 {
        let [nw, ne, sw, se] = [1, 3, 9, 27].map(|place| 1 + (index / place % 3) as u8);
        set.tile_mut(TileKey::At(index, 0)).pattern = Some(Pattern([nw, 0, ne, 0, 0, 0, sw, 0, se]));
    }
    let mut document =
        empty("()", definitions()[..3].iter().cloned().chain([Definition::TileSet(set.clone().into())]).collect());
    let mut random = fastrand::Rng::with_seed(2);
    for cell in Rect::of(Cell::default()).grown(6).cells() {
        run(
            &mut document,
            &format!(r#"Paint(terrain: "{}", from: {cell}, to: {cell})"#, set.terrains[random.usize(..3)]),
        );
    }
    let pattern =
        |cell| set.tile(tile_at(document.view(), ground_layer(), cell).unwrap().tile.key).unwrap().pattern.unwrap().0;
    for cell in Rect::of(Cell::default()).grown(5).cells() {
        let [own, east, south] = [(0, 0), (1, 0), (0, 1)].map(|step| pattern(cell + step.into()));
        assert_eq!([own[2], own[8], own[6], own[8]], [east[0], east[6], south[0], south[2]]);
    }
    assert_eq!(document.check(), []);
}

#[test]
fn six_models_turn_to_make_a_road() {
    let document = built(r#"Paint(terrain: "road", from: (0, 0), via: [(1, 0)], to: (1, 1))"#);
    assert_eq!([(0, 0), (1, 0), (1, 1)].map(|(x, z)| tile(&document, x, z)), ["end 270", "bend 180", "end"]);
    assert_eq!(document.level().catalog().tile_set("road".into()).unwrap().table.missing(), []);
}

#[test]
fn variants_follow_their_weights_and_the_seed_but_not_the_order_of_definitions() {
    let road = r#"Paint(terrain: "road", from: (0, -1), to: (0, 2000))"#;
    let names = |document: &Document| (0..2000).map(|z| tile(document, 0, z)).collect::<Vec<_>>();
    let first = names(&built(road));
    assert!((420..580).contains(&first.iter().filter(|name| name.starts_with("cracked")).count()));
    assert_ne!(names(&built(&format!("Configure(seed: 7), {road}"))), first);

    let mut reversed = definitions();
    reversed.reverse();
    for definition in &mut reversed {
        if let Definition::TileSet(set) = definition {
            set.tiles.reverse();
        }
    }
    let mut document = empty("()", reversed);
    run(&mut document, road);
    assert_eq!(names(&document), first);
}

#[test]
fn an_edit_changes_tiles_only_in_its_cells_and_their_ring_and_the_preview_shows_them() {
    let mut document = built(r#"Paint(terrain: "wall", shape: Rect, from: (-9, -9), to: (9, 9))"#);
    let before = tiles(&document);
    document.take_dirty();
    let preview = document.preview(ron(r#"Paint(terrain: "grass", from: (3, 3), to: (3, 3))"#), None);
    let previewed = tile_at(preview.plan().view(document.level()), ground_layer(), Cell::new(2, 2));
    document.commit(preview);
    assert_eq!(document.take_dirty().terrain.rects().collect::<Vec<_>>(), [Rect::of(Cell::new(3, 3))]);
    let after = tiles(&document);
    let changed = before.iter().filter(|tile| !after.contains(tile)).map(|(cell, _)| *cell);
    assert!(changed.eq(Rect::of(Cell::new(3, 3)).grown(1).cells()));
    assert_eq!(previewed, tile_at(document.view(), ground_layer(), Cell::new(2, 2)));
}
