//! JSON, other folders, and levels that never were maps.

use std::sync::Arc;

use gridwright_core::exchange::{export, import};
use gridwright_core::maps::Map;
use gridwright_core::store::{Project, level_text, load_level, write_back};

use super::{TOWN, open};
use crate::fixture::built_on;

#[test]
fn json_holds_the_same_level_and_is_edited_in_place() {
    let (town, json) = (open(TOWN), open(&open(TOWN).written_as("map.tmj").text));
    let back = open(&json.written_as("map.tmx").text);
    for other in [&json, &back] {
        assert_eq!(level_text(other.document.level()), level_text(town.document.level()));
    }
    assert!(json.text.contains(r#""hp":3"#) && back.text.contains(r#"name="hp" type="int" value="3""#));

    let packed = serde_json::from_str::<serde_json::Value>(&json.text).unwrap().to_string();
    let packed = packed.replacen('{', r#"{"mine":[1,{"a":2}],"#, 1);
    assert_eq!(open(&packed).saved(), packed);
    let edited = open(&packed).edited(r#"Edit(target: "door", name: "gate"), Erase(from: (0, 0), to: (0, 0))"#);
    assert_eq!(edited.saved(), packed.replace("door", "gate").replace("[1,1,1", "[0,1,1"));
    assert_eq!(
        Vec::from_iter(edited.written_as("map.tmx").left_out),
        [r#"The member "mine", which TMX has no place for"#]
    );

    let loose = open(&packed.replace("[1,1,1", r#"[1.0,"1",1"#));
    assert!(loose.saved() == loose.text && loose.written_as("map.tmx").text.contains("\n1,1,1,1,\n1,1,1,1,\n1,"));

    let more = json.edited(r#"Place(piece: "text", at: Free(1, 0, 1), fields: {"on": Bool(true)}), Layer(id: "top")"#);
    let saved: serde_json::Value = serde_json::from_str(&more.saved()).unwrap();
    let added = &saved["layers"][1]["layers"][0]["objects"][4];
    assert_eq!((&added["text"]["text"], &added["properties"][0]["value"]), (&"Text".into(), &true.into()));
    assert_eq!((&saved["layers"][3]["name"], &saved["layers"][3]["visible"]), (&"Top".into(), &true.into()));
}

#[test]
fn an_imported_map_goes_back_with_its_paths_leading_to_the_same_files() {
    let town = open(TOWN);
    assert_eq!(
        town.written_as("sub/map.tmx").text,
        TOWN.replace("\"land.", "\"../land.").replace("\"chest.", "\"../chest.")
    );
    let made = import(&town.project, town.document.level(), &town.folder.path().join("project")).unwrap();
    let project = Project::open(&made.level).unwrap().sound().unwrap();
    let level = load_level(&made.level, project.catalog().clone()).unwrap();
    assert_eq!(write_back(&project, &level, &town.path.with_file_name("again.tmx")).unwrap().text, TOWN);
}

#[test]
fn a_level_of_our_own_exports_with_its_images_and_terrains() {
    let town = open(TOWN);
    for (name, from) in [("own.tmx", "(1, 1)"), ("own.tmj", "(1, 1)"), ("west.tmx", "(-2, 1)"), ("west.tmj", "(-2, 1)")]
    {
        let own = built_on(
            town.project.catalog().clone(),
            &format!(r#"Paint(terrain: "land/Sand", shape: Rect, from: {from}, to: (2, 2))"#),
        );
        let path = town.path.with_file_name(name);
        export(&own, &path).unwrap();
        export(&own, &path).unwrap();
        let project = Project::open(&path).unwrap().sound().unwrap();
        assert_eq!(project.catalog().terrains().len(), 2);
        let map = Map { path: &path, text: &std::fs::read_to_string(&path).unwrap() };
        let runs = map.level(Arc::clone(project.catalog())).unwrap().terrain().runs();
        let cells: usize = runs.iter().map(|run| run.2).sum();
        assert_eq!(cells, if name.starts_with("own") { 4 } else { 10 }, "{name}");
        assert!(runs.iter().all(|run| run.3.tile.unwrap().key.to_string() == "(3, 3)"));
    }
    assert!(export(&town.document, &town.path).is_err_and(|_| std::fs::read_to_string(&town.path).unwrap() == TOWN));
    let empty = built_on(town.project.catalog().clone(), "");
    assert!(export(&empty, &town.path.with_file_name("none.tmx")).unwrap_err().cause.contains("image tiles"));
}

#[test]
fn a_map_says_whether_its_paths_were_rewritten() {
    let town = open(TOWN);
    assert_eq!(["beside.tmx", "far/away.tmx"].map(|name| town.written_as(name).is_repointed), [false, true]);
}

#[test]
fn a_hidden_layer_goes_to_godot_as_an_invisible_tile_map() {
    let town = open(&TOWN.replace("mystery='kept'", r#"visible="0""#));
    let scene = town.path.with_file_name("town.tscn");
    export(&town.document, &scene).unwrap();
    let text = std::fs::read_to_string(scene).unwrap();
    let nodes: Vec<_> = text.split("[node ").filter(|node| node.contains(r#"parent="TileMaps"#)).collect();
    let [layer, map] = nodes[..] else { panic!("{text}") };
    assert!(layer.starts_with(r#"name="Ground""#) && layer.contains("visible = false"), "{layer}");
    assert!(map.starts_with(r#"name="land" type="TileMapLayer" parent="TileMaps/Ground""#), "{map}");
}
