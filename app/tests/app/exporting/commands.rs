//! `gridwright export`.

use std::fs;

use super::list_targets;
use crate::program::{project, run};

#[test]
fn a_projects_targets_are_written_and_checked() {
    let folder = project("--sample station");
    let targets = r#"Export(to: "out/{level}.json", axes: Unreal), Export(to: "out/{level}.glb", meshes: Instanced),
        Export(level: "levels/main.level.ron", to: "game/world.tscn"), Export(to: "out/{level}.png")"#;
    list_targets(folder.path(), targets);
    assert_eq!(run(&folder, "export . --check").code, 1);
    assert!(!folder.path().join("out").exists());
    let written = run(&folder, "export .");
    assert!(written.code == 0 && written.out.contains("Note: "), "{}{}", written.out, written.err);
    assert!(fs::read_to_string(folder.path().join("out/main.json")).unwrap().contains("\"units_per_metre\": 100"));
    assert_eq!(run(&folder, "export . --check").code, 0);
    fs::remove_file(folder.path().join("game/world_models/piece_deck.tscn")).unwrap();
    let checked = run(&folder, "export levels/main.level.ron --check");
    assert!(checked.code == 1 && checked.out.matches("Stale").count() == 1, "{}", checked.out);
}

#[test]
fn a_faulty_target_is_named() {
    let cases = [
        ("", "no exports are listed"),
        (r#"Export(to: "a.fbx")"#, "\"a.fbx\": a level cannot be exported"),
        (r#"Export(to: "a.json"), Export(to: "b/../a.json")"#, "written twice"),
        (r#"Export(to: "a.json", level: "nowhere")"#, "there is no level nowhere"),
        (r#"Export(to: "a.json", tile_maps: true)"#, "only into .tscn"),
        (r#"Export(to: "gridwright.ron")"#, "left as it is"),
    ];
    for (targets, cause) in cases {
        let folder = project("--empty");
        list_targets(folder.path(), targets);
        let ran = run(&folder, "export .");
        assert!(ran.code == 2 && ran.err.contains(cause), "{targets}: {}", ran.err);
    }
}

#[test]
fn image_terrain_becomes_a_tile_map_with_terrain_bits() {
    let folder = project("");
    let script =
        r#"[Paint(terrain: "grass", from: (9, 9), to: (9, 9)), Paint(terrain: "field", from: (0, 0), to: (2, 1))]"#;
    fs::write(folder.path().join("paint.ron"), script).unwrap();
    assert_eq!(run(&folder, "apply levels/main.level.ron paint.ron").code, 0);
    let ran = run(&folder, "export levels/main.level.ron -o a.tscn --tile-maps");
    assert!(ran.out.contains("\"grass\" is left out"), "{}{}", ran.out, ran.err);
    let read = |path: &str| fs::read_to_string(folder.path().join(path)).unwrap();
    assert_eq!(read("a.tscn").matches("type=\"TileMapLayer\"").count(), 1);
    let tile_set = read("a_models/tiles_field.tres");
    let bits: Vec<_> = tile_set.lines().filter_map(|line| line.strip_prefix("1:0/0/terrains_peering_bit/")).collect();
    assert_eq!(bits, ["top_right_corner = 0", "bottom_right_corner = 0"]);
    assert!(tile_set.contains("terrain_set_0/mode = 1"));
}
