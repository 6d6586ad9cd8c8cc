//! Tile layers.

use gridwright_core::catalog::{Orientation, Tile, TileKey};
use gridwright_core::grid::Cell;
use gridwright_core::patch::{Stack, make_mod};

use super::{Opened, TOWN, open};
use crate::fixture::{codes, ron};

const STAMP: &str = r#"Stamp(block: [(tile: (set: "land", tile: (1, 1)))], from: (1, 2), to: (1, 2))"#;

fn tile_at(opened: &Opened, layer: &str, x: i32, z: i32) -> Option<Tile> {
    opened.document.view().painted(layer.into(), Cell::new(x, z)).tile
}

fn one_layer(map: &str, data: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8" {map}>
<tileset firstgid="1" source="land.tsx"/><layer id="1" name="a" width="2" height="1">{data}</layer></map>"#
    )
}

#[test]
fn an_edit_changes_only_its_own_number_whatever_the_line_ends() {
    for text in [TOWN.to_owned(), TOWN.replace('\n', "\r\n")] {
        assert_eq!(open(&text).saved(), text);
        let at = text.match_indices("1,1,1,1").nth(2).unwrap().0;
        assert_eq!(open(&text).edited(STAMP).saved(), [&text[..at], "1,6", &text[at + 3..]].concat());
    }
}

#[test]
fn every_encoding_is_read_and_kept() {
    let encodings = [
        r#"<data><tile gid="1"/><tile gid="2"></tile></data>"#,
        r#"<data encoding="csv"><![CDATA[1, 2]]></data>"#,
        r#"<data encoding="base64">AQAAAAIAAAA=</data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjZGBgYAJiAAAYAAQ=</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgAmIAfBeBAwgAAAA=</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/SAIQQAAAQAAAAIAAAA=</data>"#,
    ];
    for data in encodings {
        let opened = open(&one_layer("", data));
        assert_eq!(tile_at(&opened, "tiled_1", 1, 0).unwrap().key, TileKey::At(1, 0), "{data}");
        assert_eq!(opened.saved(), opened.text);
        let opened = opened.edited("Erase(from: (0, 0), to: (0, 0))");
        assert!(opened.saved().contains(data.split_inclusive('>').next().unwrap()));
        for again in [open(&opened.saved()), open(&opened.written_as("map.tmj").text)] {
            assert_eq!([0, 1].map(|x| tile_at(&again, "tiled_1", x, 0).is_some()), [false, true], "{data}");
        }
    }
}

#[test]
fn flags_are_orientations_and_strange_gids_go_back() {
    // Diagonal and X together are a quarter turn clockwise.
    let opened = open(&one_layer("", r#"<data encoding="csv">2684354565,268436455</data>"#));
    let turned = Tile::new("land", TileKey::At(0, 1)).turned(Orientation::new(-1, false));
    assert_eq!(tile_at(&opened, "tiled_1", 0, 0), Some(turned));
    assert!(opened.edited("Erase(from: (0, 0), to: (0, 0))").saved().contains(">0,268436455<"));

    let lost = open(&TOWN.replace("land.tsx", "gone.tsx"));
    assert!(lost.project.all_faults().iter().any(|fault| fault.error.cause.contains("gone.tsx cannot be read")));
    assert_eq!(lost.saved(), lost.text);
}

#[test]
fn an_infinite_map_gains_a_chunk_and_a_finite_one_grows_with_its_bounds() {
    let far = STAMP.replace("(1, 2)", "(-3, 5)");
    let data = r#"<data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,2</chunk></data>"#;
    let saved = open(&one_layer(r#"infinite="1""#, data)).edited(&far).saved();
    assert!(saved.contains(r#">1,2</chunk>"#) && saved.contains(r#"<chunk x="-4" y="5" width="2" height="1">"#));
    assert!(tile_at(&open(&saved), "tiled_1", -3, 5).is_some());

    let (mut town, beyond) = (open(TOWN), STAMP.replace("(1, 2)", "(5, 0)"));
    assert_eq!(codes(&town.document.run(ron(&beyond))), "out_of_bounds");
    let forced = open(TOWN).edited(&beyond.replace("from:", "force: true, from:")).saved();
    let grown = town.edited(&format!("Configure(bounds: ((0, 0), (5, 3))), {beyond}")).saved();
    assert_eq!(forced, grown);
    assert!(grown.contains("1,1,1,1,0,6,\n1,1,1,1,0,0,") && grown.matches(r#"width="6" height="4""#).count() == 3);
}

#[test]
fn wang_terrain_joins_the_tiles_around_it_and_leaves_them() {
    let saved = open(TOWN).edited(r#"Paint(terrain: "land/Sand", shape: Rect, from: (1, 1), to: (2, 2))"#).saved();
    assert!(saved.contains("1,1,1,1,\n1,3,5,1,\n1,2,9,1,\n1,1,1,1"), "{saved}");
    let dab = open(TOWN).edited(r#"Paint(terrain: "land/Sand", from: (1, 1), to: (1, 1))"#).saved();
    assert!(dab.contains("3,5"), "{dab}");
}

#[test]
fn layers_are_added_moved_renamed_hidden_and_removed() {
    let opened = open(TOWN).edited(
        r#"Layer(id: "new", name: "Snow", position: 1), Layer(id: "tiled_1", name: "Earth", hidden: true),
           Layer(id: "tiled_4", position: 0), Layer(id: "gone"), Layer(id: "gone", remove: true)"#,
    );
    let (saved, names) = (opened.saved(), |it: &Opened| -> Vec<_> {
        it.document.view().stack().iter().map(|(_, it)| (it.display_name(), it.hidden, it.style.wash())).collect()
    });
    assert_eq!(names(&open(&saved)), names(&opened));
    assert!(saved.contains(r#"nextlayerid="6""#) && saved.contains("mystery='kept'"));
    assert_eq!(Opened { text: saved.clone(), ..opened }.saved(), saved);
    assert!(!open(TOWN).edited(r#"Layer(id: "Roofs", remove: true)"#).saved().contains("zlib"));
}

#[test]
fn mods_apply_to_a_renumbered_map_and_their_objects_do_not_collide() {
    let renumbered = TOWN.replace("1,1,1,1", "21,21,21,21").replace("1073741827", "1073741847").replace(
        r#"<tileset firstgid="1" source="land.tsx"/>"#,
        r#"<tileset firstgid="1" name="new" tilewidth="8" tileheight="8"/><tileset firstgid="21" source="land.tsx"/>"#,
    );
    let (base, mut newer) = (open(TOWN), open(&renumbered));
    let level = newer.document.level().clone();
    let mut stack = Stack::on(&level);
    for (name, edit) in [("one", STAMP), ("two", r#"Edit(target: "door", name: "gate")"#)] {
        let added = format!(r#"Place(piece: "point", at: Free({}, 0, 1), name: "{name}")"#, name.as_bytes()[0] % 4);
        let edited = open(TOWN).edited(&format!("{edit}, {added}"));
        stack.push(name, &make_mod(base.document.level(), edited.document.level(), "map.tmx".into()));
    }
    assert_eq!(stack.misfits, []);
    newer.document = gridwright_core::document::Document::new(stack.level);
    let saved = newer.saved();
    for part in ["21,26,21,21", r#"name="gate""#, r#"<object id="9" "#, r#"<object id="10" "#] {
        assert!(saved.contains(part), "{part} in {saved}");
    }
}
