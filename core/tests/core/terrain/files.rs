use std::path::Path;
use std::sync::Arc;

use gridwright_core::catalog::{Definition, Template, TileKey, TileSetSpec};
use gridwright_core::document::Document;
use gridwright_core::exchange::{Axes, Layout, Source};
use gridwright_core::kit::source::KitSource;
use gridwright_core::level::Level;
use gridwright_core::store::Project;
use gridwright_core::terrain::Site;

use crate::fixture::examples;
use crate::terrain::fixture::*;

/// Tiles of 4 by 4 pixels with a margin and gaps of 1. A pixel's red and green are its x and y.
fn write_sheet(path: &Path, columns: u32) {
    image::RgbaImage::from_fn(1 + columns * 5, 11, |x, y| [x as u8, y as u8, 0, 255].into()).save(path).unwrap();
}

fn project_with_sheet(folder: &Path) -> Project {
    Project::create_empty(folder).unwrap();
    write_sheet(&folder.join("kits/a.png"), 2);
    let kit = r#"[TileSet(id: "a", image: "a.png", tile_size: (4, 4), margin: 1, spacing: 1, tiles: [(tile: (0, 0), span: (1, 2))])]"#;
    std::fs::write(folder.join("kits/a.ron"), kit).unwrap();
    Project::open(folder).unwrap()
}

#[test]
fn a_sheet_reloads_and_may_grow_and_a_broken_one_keeps_its_last_good_version() {
    let folder = tempfile::tempdir().unwrap();
    let (project, path) = (project_with_sheet(folder.path()), folder.path().join("kits/a.png"));
    let picture = |project: &Project| project.catalog().tile_sets()[0].picture(TileKey::At(1, 1)).unwrap();
    let first = picture(&project);
    assert_eq!((&first.image.rgba[..2], &first.image.rgba[60..62]), (&[6, 6][..], &[9, 9][..]));
    assert!(Arc::ptr_eq(project.reloaded().catalog(), project.catalog()));

    write_sheet(&path, 3);
    let wider = project.reloaded();
    assert_eq!((wider.catalog().tile_sets()[0].sheet_size(), picture(&wider)), (Some((3, 2)), first.clone()));

    std::fs::write(&path, &std::fs::read(&path).unwrap()[..40]).unwrap();
    let broken = wider.reloaded();
    assert_eq!(picture(&broken), first);
    assert!(broken.all_faults()[0].error.to_string().contains("a.png"));
}

#[test]
fn a_tall_tile_reaches_north_of_its_cell() {
    let folder = tempfile::tempdir().unwrap();
    let mut document = Document::new(Level::new(project_with_sheet(folder.path()).catalog().clone()));
    run(&mut document, r#"Stamp(block: [(tile: (set: "a", tile: (0, 0)))], from: (5, 5), to: (5, 5))"#);
    let bounds = Site::read(document.view(), gridwright_core::grid::ChunkPos { x: 0, z: 0 }).meshes()[0].model.bounds;
    assert_eq!((bounds.min.x, bounds.min.z, bounds.max.x, bounds.max.z), (5.0, 3.75, 6.0, 6.0));
}

#[test]
fn an_edited_set_is_saved_without_harm_to_the_rest_of_its_file() {
    let text = "// Ours.\n[\n    Terrain(id: \"a\"), // Keep.\n    TileSet(\n        id: \"a\", // This too.\n        image: \"a.png\", tile_size: (8, 8), terrains: [\"a\"],\n    ),\n]\n";
    let mut source = KitSource::from_text("a.ron".as_ref(), text.into()).unwrap();
    for template in Template::ALL {
        let set = Definition::TileSet(sheet("a", template).into());
        source.put(&set).unwrap();
        assert_eq!(ron::<Vec<Definition>>(source.text())[1], set);
        assert!(["// Ours.", "// Keep.", "// This too."].iter().all(|comment| source.text().contains(comment)));
    }
}

#[test]
fn a_faulty_set_says_what_is_wrong() {
    for (fields, words) in [
        (r#"image: "a.png""#, "needs a tile_size"),
        (r#"image: "a.png", tile_size: (0, 8)"#, "tile_size is 0"),
        ("tiles: [(tile: (0, 0))]", "has no image"),
        (r#"tiles: [(tile: "a"), (tile: "a")]"#, "listed twice"),
        (r#"tiles: [(tile: "a", weight: NaN)]"#, "weight"),
        (r#"tiles: [(tile: "a", pattern: (0, 0, 0, 0, 2, 0, 0, 0, 0))]"#, "has a 2"),
    ] {
        let fault = ron::<TileSetSpec>(&format!(r#"(id: "a", {fields})"#)).validate().unwrap_err();
        assert!(fault.contains(words), "{fault}");
    }
}

#[test]
fn the_layout_has_the_resolved_tiles() {
    let document =
        built(r#"Paint(terrain: "road", from: (-1, 0), to: (-1, 0)), Place(piece: "paving", at: Cell(0, 0))"#);
    let json: serde_json::Value =
        serde_json::from_slice(&Layout::of(Source::new(&document), Axes::Godot).to_json()).unwrap();
    let end = |x: i32, yaw: i32| serde_json::json!({"layer": "ground", "set": "road", "tile": "end", "yaw": yaw, "flip_x": false, "stamped": false, "at": [x, 0], "length": 1});
    assert_eq!(json["tiles"], serde_json::json!([end(-1, 270), end(0, 90)]));
}

#[test]
fn the_examples_in_the_manual_run_and_save_as_it_says() {
    let examples = examples("terrain.md");
    let [kit, script, records] = &examples[..] else { panic!("the page has {} examples", examples.len()) };
    let mut document = empty("()", ron(kit));
    assert_eq!(run(&mut document, &script[1..script.len() - 1]), "");
    let saved = saved(&document);
    assert!(records.lines().all(|record| saved.lines().any(|line| line == record)), "{saved}");
}
