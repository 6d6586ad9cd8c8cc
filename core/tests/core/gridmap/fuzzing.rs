//! Damaged scenes and libraries are refused or read, and what is read comes back as it was.

use gridwright_core::model::{self, ImageCache};

use super::meshes::compressed;
use super::{Game, LIBRARY, SCENE};
use crate::fixture::catalog;

const SPLINTERS: [&str; 18] = [
    "\"",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    "=",
    ";",
    "\n",
    "é",
    "-1",
    "0",
    "1e39",
    "99999999999999999999",
    "null",
];

fn damaged(text: &str, rng: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let from = text.floor_char_boundary(rng.usize(..=text.len()));
        let longest = if rng.u8(..10) == 0 { 400 } else { 4 };
        let to = text.floor_char_boundary(from + rng.usize(..longest));
        text.replace_range(from..to, if rng.bool() { SPLINTERS[rng.usize(..SPLINTERS.len())] } else { "" });
    }
    text
}

#[test]
fn a_damaged_scene_is_refused_or_comes_back_as_it_was() {
    let (mut game, mut rng, catalog, mut read) = (Game::new(), fastrand::Rng::with_seed(1), catalog(), 0);
    for _ in 0..3000 {
        game.text = damaged(SCENE, &mut rng);
        game.with_map(|map| {
            let Ok(level) = map.level(catalog.clone()) else { return };
            level.settings().validate().unwrap();
            assert!(map.kit().unwrap().definitions.iter().all(|definition| definition.validate().is_ok()));
            assert_eq!(map.write_back(&level, map.path).unwrap().text, map.text);
            read += 1;
        });
    }
    assert!((300..2700).contains(&read), "{read} were read");
}

#[test]
fn a_damaged_library_gives_a_fault_or_a_sound_model() {
    let (game, mut rng, mut read) = (Game::new(), fastrand::Rng::with_seed(2), 0);
    for library in [LIBRARY, &compressed()].repeat(1500) {
        game.write("art/library.tres", damaged(library, &mut rng));
        if let Ok(loaded) = model::load(&game.path("art/library.tres#0"), &ImageCache::default(), &mut Vec::new()) {
            assert!(loaded.model.parts.iter().flat_map(|it| it.triangle_corners()).flatten().all(|it| it.is_finite()));
            read += 1;
        }
    }
    assert!((300..2700).contains(&read), "{read} were read");
}
