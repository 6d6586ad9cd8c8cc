//! Maps that are not what they should be.

use fastrand::Rng;
use gridwright_core::catalog::Catalog;
use gridwright_core::maps::Map;

use super::{TOWN, open, try_open};
use crate::damage::damaged;
use crate::random::seed_count;

#[test]
fn what_cannot_be_opened_is_refused_with_its_cause() {
    let json = r#"{"orientation":"orthogonal","tilewidth":8,"layers":["#;
    let cases = [
        (TOWN.replace("orthogonal", "isometric"), "its orientation is isometric"),
        (r#"{"name": "a package"}"#.to_owned(), "not a Tiled map"),
        ("<tileset/>".to_owned(), "not a Tiled map"),
        (TOWN[..400].to_owned(), "XML"),
        (TOWN.replace(r#"width="4" height="4""#, r#"width="900000" height="900000""#), "limit of 134217728 cells"),
        (TOWN.replace(r#""Roofs" width="4""#, r#""Roofs" width="1""#), "more than the 4 cells"),
        (TOWN.replace("1,1,1,1\n", "1,1,1\n"), "\"Ground\": its data has 15 cells"),
        (TOWN.replace("1,1,1,1\n", "1,1,1,99999999999\n"), "cell 16"),
        (TOWN.replace("zlib", "lzma"), "\"lzma\" is not"),
        (TOWN.replace("<map", "<!DOCTYPE map [<!ENTITY a \"b\">]><map").replace("&amp;", "&a;"), "not expanded"),
        (TOWN.replace("<group", &"<group>".repeat(100_000)), "nesting"),
        (format!("{json}{}{}]}}", r#"{"type":"group","layers":["#.repeat(2000), "]}".repeat(2000)), "nesting"),
        (TOWN.replace(r#"x="8" y="8""#, r#"x="1e30" y="8""#), "object 1 cannot be placed"),
    ];
    for (text, cause) in cases {
        let error = try_open("map.tmx", &text).err().unwrap_or_else(|| panic!("it opened: {cause}"));
        assert!(error.cause.contains(cause), "{error}: {cause}");
    }
}

/// `GRIDWRIGHT_SEEDS` tries more.
#[test]
fn a_damaged_map_is_refused_or_goes_back_as_it_was() {
    const SPLINTERS: &str = "\" < > /> & , : { } [ ] null é \r -1 0";
    let town = open(TOWN);
    let texts = [TOWN.to_owned(), town.written_as("map.tmj").text];
    let (seeds, mut opened) = (seed_count(20), 0);
    for seed in 0..seeds * 60 {
        let mut rng = Rng::with_seed(seed);
        let whole = rng.choice(&texts).unwrap();
        let text = damaged(&mut rng, whole, SPLINTERS);
        let map = Map { path: &town.path, text: &text };
        let Ok(kit) = map.kit() else { continue };
        let Ok(level) = map.level(Catalog::from_definitions(kit.project, kit.definitions).unwrap().into()) else {
            continue;
        };
        assert_eq!(map.write_back(&level, &town.path).unwrap().text, text, "seed {seed}");
        map.write_back(&level, &town.path.with_extension("tmj")).unwrap();
        _ = map.write_back(town.document.level(), &town.path);
        opened += 1;
    }
    assert!(opened > seeds * 10);
}
