//! `import`, `mod` and the rest on other editors' maps.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use gridwright_core::exchange::Layout;
use tempfile::{TempDir, tempdir};

use super::{tiled_map, write_map};
use crate::program::{in_repository, run, succeed};

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    entries.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap())).collect()
}

/// The map `v1/town.tmx`, and the mods `left` and `right`, which each change one of its ends.
fn town_with_mods() -> TempDir {
    let folder = tempdir().unwrap();
    write_map(&folder.path().join("v1/town.tmx"), &tiled_map(1, 5, "1,1,5,5"));
    for (name, cells) in [("left", "6,1,5,5"), ("right", "1,1,5,4")] {
        write_map(&folder.path().join("work/town.tmx"), &tiled_map(1, 5, cells));
        succeed(&folder, &format!("mod make v1/town.tmx work/town.tmx -o {name}/town.mod.ron"));
    }
    folder
}

#[test]
fn two_mods_fit_a_tiled_map_whose_sets_were_renumbered_and_reordered() {
    let folder = town_with_mods();
    let path = |name: &str| folder.path().join(name);
    write_map(&path("v2/town.tmx"), &tiled_map(21, 11, "21,23,11,11"));
    write_map(&path("out/town.tmx"), "");
    let bases = [files_in(&path("v1")), files_in(&path("v2"))];
    let ran = succeed(&folder, "mod apply v2/town.tmx left right/town.mod.ron -o out/town.tmx");
    assert_eq!(fs::read_to_string(path("out/town.tmx")).unwrap(), tiled_map(21, 11, "12,23,11,24"));
    assert_eq!(ran.err, "", "nothing extra is printed where there is no terminal");
    assert_eq!([files_in(&path("v1")), files_in(&path("v2"))], bases);
}

#[test]
fn a_mod_fits_a_gridmap_whose_library_was_renumbered() {
    let scene = |wall: u16, door: u16, cells: &str| {
        format!(
            "[gd_scene format=3]\n[sub_resource type=\"BoxMesh\" id=\"Box\"]\n\
             [sub_resource type=\"MeshLibrary\" id=\"Library\"]\n\
             item/{wall}/name = \"wall\"\nitem/{wall}/mesh = SubResource(\"Box\")\n\
             item/{door}/name = \"door\"\nitem/{door}/mesh = SubResource(\"Box\")\n\
             [node name=\"Map\" type=\"GridMap\"]\nmesh_library = SubResource(\"Library\")\n\
             data = {{\n\"cells\": PackedInt32Array({cells})\n}}\n"
        )
    };
    let (folder, newer) = (tempdir().unwrap(), scene(7, 0, "0, 0, 7, 1, 0, 7"));
    let path = |name: &str| folder.path().join(name);
    fs::write(path("v1.tscn"), scene(0, 1, "0, 0, 0, 1, 0, 0")).unwrap();
    fs::write(path("edited.tscn"), scene(0, 1, "0, 0, 0, 1, 0, 1, 2, 0, 0")).unwrap();
    fs::write(path("v2.tscn"), &newer).unwrap();
    succeed(&folder, "mod make v1.tscn edited.tscn -o doors/it.mod.ron");
    succeed(&folder, "mod apply v2.tscn doors -o out.tscn");
    assert_eq!(fs::read_to_string(path("out.tscn")).unwrap(), scene(7, 0, "0, 0, 7, 1, 0, 0, 2, 0, 7"));
    assert_eq!(fs::read_to_string(path("v2.tscn")).unwrap(), newer);
}

#[test]
fn a_mod_on_another_map_names_the_one_that_it_was_made_for() {
    let folder = town_with_mods();
    write_map(&folder.path().join("v1/cave.tmx"), &tiled_map(1, 5, "1,1,5,5"));
    let warning = succeed(&folder, "mod apply v1/cave.tmx left -o v1/out.tmx").err;
    assert!(warning.contains("town.mod.ron was made for town.tmx, but is being applied to cave.tmx"), "{warning}");
}

#[test]
fn an_export_counts_the_tiles_of_a_map() {
    let said = succeed(&town_with_mods(), "export v1/town.tmx -o town.json").out;
    assert!(said.starts_with("Exported 4 terrain cells to town.json"), "{said}");
}

#[test]
fn a_godot_export_has_one_note_for_a_shared_name_and_one_for_the_objects_own_values() {
    let (folder, objects) = (
        tempdir().unwrap(),
        r#"<objectgroup id="9" name="Animals">
           <object id="1" name="Squirrel" type="npc" x="0" y="0" width="8" height="8"/>
           <object id="2" name="Squirrel" visible="0" x="8" y="0" width="8" height="8"/>
           <object id="3" name="Squirrel" x="16" y="0" width="8" height="8"/>
           </objectgroup></map>"#,
    );
    write_map(&folder.path().join("town.tmx"), &tiled_map(1, 5, "1,1,5,5").replace("</map>", objects));
    let said = succeed(&folder, "export town.tmx -o town.tscn").out;
    assert!(said.starts_with("Exported 3 pieces and 4 terrain cells to"), "{said}");
    let notes = ["Several pieces are named \"Squirrel\"", "of a map's objects", "does not allow"];
    assert_eq!(notes.map(|note| said.matches(note).count()), [1, 1, 0], "{said}");
}

#[test]
fn check_and_diff_read_a_mod() {
    let folder = town_with_mods();
    assert!(succeed(&folder, "diff v1/town.tmx left/town.mod.ron").out.ends_with("1 terrain cell\n"));
    succeed(&folder, "check left/town.mod.ron");
    write_map(&folder.path().join("v1/town.tmx"), &tiled_map(1, 5, "2,1,5,5"));
    let ran = run(&folder, "check left");
    assert!(ran.code == 1 && ran.out.contains("[conflict]"), "{}{}", ran.out, ran.err);
}

#[test]
fn mods_applied_to_a_level_say_what_it_needs_and_give_no_other_format() {
    let folder = town_with_mods();
    fs::create_dir(folder.path().join("left/kits")).unwrap();
    fs::write(folder.path().join("left/kits/own.ron"), r#"[Piece(id: "totem", mount: Cell())]"#).unwrap();
    let notes = succeed(&folder, "mod apply v1/town.tmx left right -o out.level.ron").err;
    assert!(notes.contains("gridwright import") && notes.matches("definitions in").count() == 1, "{notes}");
    assert_eq!(run(&folder, "mod apply v1/town.tmx left -o out.glb").code, 2);
    assert!(!folder.path().join("out.glb").exists());
}

#[test]
fn a_map_keeps_its_byte_order_mark() {
    let (folder, marked) = (tempdir().unwrap(), |cells| format!("\u{feff}{}", tiled_map(1, 5, cells)));
    let path = |name: &str| folder.path().join(name);
    write_map(&path("town.tmx"), &marked("1,1,5,5"));
    succeed(&folder, "import town.tmx project");
    succeed(&folder, "export project/levels/town.level.ron -o back.tmx");
    assert_eq!(fs::read_to_string(path("back.tmx")).unwrap(), marked("1,1,5,5"));
    fs::write(path("edit.ron"), r#"[Erase(layer: "tiled_1", from: (0, 0), to: (0, 0))]"#).unwrap();
    succeed(&folder, "apply town.tmx edit.ron");
    assert_eq!(fs::read_to_string(path("town.tmx")).unwrap(), marked("0,1,5,5"));
    assert_eq!(Layout::open(path("town.tmx")).unwrap().tiles.iter().map(|run| run.length).sum::<usize>(), 3);
}

#[test]
fn git_ignores_the_backups_beside_a_map_but_not_its_kits() {
    let folder = town_with_mods();
    succeed(&folder, "export v1/town.tmx -o work/town.tmx");
    fs::create_dir(folder.path().join("work/.gridwright/kits")).unwrap();
    fs::write(folder.path().join("work/.gridwright/kits/own.ron"), "[]").unwrap();
    let git = |arguments| in_repository("git", folder.path(), arguments).out;
    git("init");
    assert_eq!(git("ls-files --others --exclude-standard work/.gridwright"), "work/.gridwright/kits/own.ron\n");
}

#[test]
fn an_import_stays_in_its_folder_and_copies_only_map_material() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let layers = r#"<imagelayer id="2"><image source="../../notes.txt"/></imagelayer>
        <imagelayer id="3"><image source="../../sheet.png"/></imagelayer>
        <imagelayer id="4"><image source="link.png"/></imagelayer></map>"#;
    write_map(&path("notes.txt"), "private");
    write_map(&path("game/maps/...tmx"), &tiled_map(1, 5, "1,1,5,5").replace("</map>", layers));
    fs::create_dir_all(path("game/maps/.gridwright/kits")).unwrap();
    fs::write(path("game/maps/.gridwright/kits/own.ron"), r#"[Piece(id: "totem", mount: Cell())]"#).unwrap();
    fs::write(path("game/maps/.gridwright/kits/notes.txt"), "private").unwrap();
    #[cfg(unix)]
    for link in ["link.png", ".gridwright/kits/link.png"] {
        std::os::unix::fs::symlink(path("notes.txt"), path("game/maps").join(link)).unwrap();
    }
    let before = files_in(folder.path());
    assert!(succeed(&folder, "import game/maps/...tmx deep/project").out.contains("notes.txt was not copied"));

    let (made, others): (BTreeMap<_, _>, _) =
        files_in(folder.path()).into_iter().partition(|(file, _)| file.starts_with(path("deep/project")));
    assert_eq!(others, before);
    assert!(made.values().all(|bytes| bytes != b"private"));
    assert_eq!(
        made.keys().filter(|file| file.starts_with(path("deep/project/kits/map"))).count(),
        5,
        "{:?}",
        made.keys()
    );
    assert!(succeed(&folder, "kit list deep/project").out.contains("totem"));
}
