//! From a scene to a kit and a level.

use gridwright_core::fit::pose_of;
use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::store::level_text;

use super::{FLOOR_CELLS, Game, LIBRARY, SCENE, piece_at};
use crate::fixture::{reopened, saved};

#[test]
fn each_node_is_a_layer_with_its_own_cells_and_transform() {
    let game = Game::new();
    let mut document = game.open();
    let layers: Vec<_> = document.view().layer_grids().map(|(layer, _)| layer.id.as_str()).collect();
    assert_eq!(layers, ["Floor", "Wing/Props", "Empty"]);
    let pose = |layer, cell| pose_of(document.view(), piece_at(&document, layer, cell).unwrap());
    assert_eq!(pose("Floor", [0, 0, 0]).translation, Vec3::ONE);
    assert_eq!(pose("Floor", [-1, 2, -3]).translation, vec3(-1.0, 5.0, -5.0));
    let prop = pose("Wing/Props", [0, 0, 0]);
    assert_eq!((prop.translation, prop.scale), (vec3(23.0, 1.0, -1.0), Vec3::ONE));
    assert!((prop.rotation * Vec3::X).abs_diff_eq(Vec3::NEG_Z, 1e-6));
    assert_eq!((document.check(), game.notes()), (vec![], String::new()));
    assert_eq!(saved(&reopened(&document)), saved(&document));
    let files = game.with_map(|map| map.kit()).unwrap().files;
    assert_eq!(files, ["art/library.tres", "project.godot"].map(|name| game.path(name)).into());
}

#[test]
fn the_24_orientations_are_godots() {
    // Where the model's X and Y end up; a capital is the negative axis.
    let table = "xy yX XY Yx xz yz Xz Yz xY yx Xy YX xZ yZ XZ YZ Zy ZX ZY Zx zY zx zy zX";
    let cells: Vec<String> = (0..24).map(|index| format!("{index}, 0, {}", index << 16)).collect();
    let game = Game::with(&SCENE.replace(FLOOR_CELLS, &cells.join(", ")), LIBRARY);
    let document = game.open();
    let axis = |name: char| Vec3::AXES["xyzXYZ".find(name).unwrap() % 3] * if name < 'a' { -1.0 } else { 1.0 };
    for (names, x) in table.split(' ').zip(0..) {
        let rotation = pose_of(document.view(), piece_at(&document, "Floor", [x, 0, 0]).unwrap()).rotation;
        let mut axes = names.chars().zip([Vec3::X, Vec3::Y]);
        assert!(axes.all(|(name, own)| (rotation * own).abs_diff_eq(axis(name), 1e-5)), "orientation {x}");
    }
    assert_eq!(game.written(&reopened(&document)), game.written(&document));
    assert_eq!(game.written(&document).text, game.text);
}

#[test]
fn a_plain_node_or_top_level_ends_the_chain_of_transforms() {
    let under_node = "[node name=\"Group\" type=\"Node\" parent=\"Wing\"]\n[node name=\"Props\" type=\"GridMap\" parent=\"Wing/Group\"]";
    let heading = "[node name=\"Props\" type=\"GridMap\" parent=\"Wing\"]";
    for (changed, layer) in [(under_node, "Wing/Group/Props"), (&format!("{heading}\ntop_level = true"), "Wing/Props")]
    {
        let document = Game::with(&SCENE.replace(heading, changed), LIBRARY).open();
        let pose = pose_of(document.view(), piece_at(&document, layer, [0, 0, 0]).unwrap());
        assert_eq!(pose.translation, vec3(1.0, 1.0, 2.0));
    }
}

#[test]
fn a_renumbered_library_gives_the_same_level() {
    let scene = SCENE.replace("1048579", "1048585");
    let renumbered = Game::with(&scene, &LIBRARY.replace("item/3/", "item/9/"));
    assert_eq!(level_text(renumbered.open().level()), level_text(Game::new().open().level()));
}

#[test]
fn items_that_share_a_name_or_have_none_get_distinct_ids() {
    let embedded = "[sub_resource type=\"MeshLibrary\" id=\"Own\"]\nitem/0/name = \"block\"\nitem/1/name = \"\"\n\n";
    let scene = SCENE.replace("[node name=\"World\"", &format!("{embedded}[node name=\"World\""));
    let scene = scene.replace("ExtResource(\"1_lib\")\n\n", "SubResource(\"Own\")\n\n");
    let kit = Game::with(&scene, &LIBRARY.replace("\"wedge\"", "\"block\"")).with_map(|map| map.kit()).unwrap();
    let ids: Vec<_> = kit.definitions.iter().map(|definition| definition.id().as_str()).collect();
    assert_eq!(ids, ["block", "block_2", "block@Empty", "item_1"]);
}

#[test]
fn a_library_that_cannot_be_read_gives_numbered_boxes() {
    let cases = [
        ("res://art/library.meshlib", "not a text resource"),
        ("res://gone.tres", "does not exist"),
        ("res://../library.tres", "not a path within the Godot project"),
    ];
    for (path, cause) in cases {
        let game = Game::with(&SCENE.replace("res://art/library.tres", path), LIBRARY);
        assert!(game.notes().contains(cause), "{}", game.notes());
        assert_eq!(game.open().check(), []);
        assert!(game.after(r#"Place(piece: "item_3", at: Cell(5, 0))"#).contains("1048579, 5, 0, 3)"));
        let files = game.with_map(|map| map.kit()).unwrap().files;
        assert!(files.iter().all(|file| file.starts_with(game.path(""))), "{files:?}");
    }
}

#[test]
fn what_is_no_godot_4_gridmap_scene_is_refused_by_name() {
    let scattered: Vec<_> = (0..513 * 512).map(|n| format!("{}, {}, 0", n % 512 * 32, n / 512 * 32)).collect();
    let cases = [
        (SCENE.replace("format=3", "format=2"), "Godot 3"),
        (SCENE.replace("format=3", "format=5"), "later format"),
        ("RSRC\0\0\0".into(), "binary format"),
        ("<map/>".into(), "not a Godot scene"),
        (SCENE.replace("\"GridMap\"", "\"Node3D\""), "no GridMap node"),
        (SCENE.replace("1048579", "1048579, 4"), "main.tscn:16:10: each cell must have three numbers"),
        (SCENE.replace("65533", "x"), "not a whole number"),
        (SCENE.replace("cell_scale", "<<<<<<< HEAD\ncell_scale"), "conflict markers"),
        (SCENE.replace("2.0", &"[".repeat(100_000)), "nested deeper"),
        (SCENE[..SCENE.find("65533").unwrap()].into(), "never closed"),
        (SCENE.replace(FLOOR_CELLS, &scattered.join(", ")), "262,144 chunks"),
        (SCENE.replace("\"Empty\"", "\"Floor\""), "two GridMap nodes"),
    ];
    for (scene, cause) in cases {
        let error = Game::with(&scene, LIBRARY).with_map(|map| map.kit()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
