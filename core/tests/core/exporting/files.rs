//! What every format promises about the disk, and the floor plans.

use std::fs;

use gridwright_core::exchange::{Axes, ExportOptions, Format, Source, export, prepare};
use gridwright_core::model::{ImageCache, load_image};
use gridwright_core::progress::Progress;

use super::{HOUSE, level, made};
use crate::fixture::{build, reopened};

/// A Tiled map is of image tiles alone.
fn for_pieces() -> impl Iterator<Item = &'static str> {
    Format::EXTENSIONS.into_iter().filter(|extension| !["tmx", "tmj"].contains(extension))
}

#[test]
fn the_same_level_gives_the_same_bytes_and_only_an_edit_makes_them_stale() {
    let folder = tempfile::tempdir().unwrap();
    for (extension, commands) in for_pieces().flat_map(|extension| [(extension, ""), (extension, HOUSE)]) {
        let (mut document, path) = (level(commands), folder.path().join(format!("out/a.{extension}")));
        export(&document, &path).unwrap();
        assert_eq!(made(&reopened(&document), &path, ExportOptions::default()).write(), Ok(0), "{extension}");
        build(&mut document, r#"Place(piece: "barrel", at: Cell(2, 2))"#);
        assert!(made(&document, &path, ExportOptions::default()).stale().contains(&path), "{extension}");
    }
}

#[test]
fn a_file_that_is_not_an_export_stops_the_whole_export() {
    let taken = for_pieces().map(|extension| (format!("a.{extension}"), format!("a.{extension}")));
    for (theirs, ours) in taken.chain([("a.storey1.png".into(), "a.png".into())]) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(&theirs), "theirs").unwrap();
        assert_eq!(export(&level(HOUSE), &folder.path().join(ours)).unwrap_err().path, folder.path().join(&theirs));
        assert_eq!(fs::read_to_string(folder.path().join(theirs)).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_cancelled_export_or_a_misplaced_option_is_an_error() {
    let (document, progress) = (level(HOUSE), Progress::default());
    let cause = |name: &str, options| {
        progress.watch(|| prepare(Source::new(&document), name.as_ref(), options)).err().unwrap().cause
    };
    assert!(cause("a.glb", ExportOptions { axes: Axes::Unity, ..Default::default() }).contains("only for .json"));
    assert!(cause("a.level.ron", ExportOptions::default()).contains("a name for a level"));
    progress.cancel();
    for extension in Format::EXTENSIONS {
        assert!(cause(&format!("a.{extension}"), ExportOptions::default()).contains("cancelled"));
    }
}

#[test]
fn each_storey_has_a_plan_with_its_rooms_names() {
    let folder = tempfile::tempdir().unwrap();
    let (ground, upper) = (folder.path().join("a.png"), folder.path().join("a.storey1.png"));
    let drawn = |commands: &str| {
        export(&level(commands), &ground).unwrap();
        load_image(&ground, &ImageCache::default()).unwrap()
    };
    let (named, nameless) = (drawn(HOUSE), drawn(&HOUSE.replace("\"Hall\"", "\"\"")));
    let changed: Vec<_> = (0..named.rgba.len()).filter(|&at| named.rgba[at] != nameless.rgba[at]).collect();
    // The hall's two columns of cells, after the margin and one cell around the walls.
    let is_in_hall = |at: &usize| (96..288).contains(&(at / 4 % named.width as usize));
    assert!(changed.len() > 100 && changed.iter().all(is_in_hall));
    assert_eq!(load_image(&upper, &ImageCache::default()).unwrap().width, named.width);
    drawn("");
    assert!(!upper.exists(), "the plan of a storey that is gone");
}
