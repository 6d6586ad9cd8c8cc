//! Damaged scenes and libraries are refused or read, and what is read comes back as it was.

use gridwright_core::model::{self, ImageCache};

use super::meshes::compressed;
use super::{Game, LIBRARY, SCENE};
use crate::damage::damaged;
use crate::fixture::catalog;

const SPLINTERS: &str = "\" \\ ( ) [ ] { } , = ; \n é -1 0 null";

#[test]
fn a_damaged_scene_is_refused_or_comes_back_as_it_was() {
    let (mut game, mut rng, catalog, mut read) = (Game::new(), fastrand::Rng::with_seed(1), catalog(), 0);
    for _ in 0..3000 {
        game.text = damaged(&mut rng, SCENE, SPLINTERS);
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
        game.write("art/library.tres", damaged(&mut rng, library, SPLINTERS));
        if let Ok(loaded) = model::load(&game.path("art/library.tres#0"), &ImageCache::default(), &mut Vec::new()) {
            assert!(loaded.model.parts.iter().flat_map(|it| it.triangle_corners()).flatten().all(|it| it.is_finite()));
            read += 1;
        }
    }
    assert!((300..2700).contains(&read), "{read} were read");
}
