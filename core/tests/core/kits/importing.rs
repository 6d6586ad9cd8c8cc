use std::fs;
use std::path::{Path, PathBuf};

use gridwright_core::kit::import::KitImport;
use gridwright_core::progress::Progress;
use gridwright_core::store::Project;

use crate::kits::workshop::{Workshop, obj};

const CUBE: &str = "Box(size: (0.4, 0.4, 0.4))";

fn ids(project: &Project) -> Vec<&str> {
    let mut ids: Vec<&str> = project.catalog().pieces().iter().map(|def| def.id.as_str()).collect();
    ids.sort_unstable();
    ids
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    entries.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path).collect()
}

/// One triangle, whose buffer is the 36 bytes at `uri`.
fn gltf(uri: &str) -> String {
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0,0,0], "max": [0,0,0]}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"uri": "{uri}", "byteLength": 36}}]}}"#
    )
}

#[test]
fn a_second_run_adds_new_models_and_keeps_every_edit() {
    let shop = Workshop::new();
    shop.model("urn", CUBE);
    shop.model("jar", CUBE);
    shop.import();
    let drafted = fs::read_to_string(shop.kit("kit.ron")).unwrap();
    let edited = format!("\u{feff}// mine\n{}", drafted.replace("id: \"urn\"", "id: \"vase\"")).replace('\n', "\r\n");
    fs::write(shop.kit("kit.ron"), &edited).unwrap();
    assert_eq!((shop.survey().candidates.len(), shop.survey().already_defined()), (0, 2));

    shop.model("more/pot", CUBE);
    assert_eq!(ids(&shop.import()), ["jar", "pot", "vase"]);
    let text = fs::read_to_string(shop.kit("kit.ron")).unwrap();
    assert!(text.starts_with(edited.trim_end_matches("]\r\n")));
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn ids_stop_at_the_first_dot_and_never_collide() {
    let shop = Workshop::new();
    fs::write(shop.root.join("kits/own.ron"), r#"[Piece(id: "urn", mount: Free())]"#).unwrap();
    ["urn.v2", "a/jar", "b/jar"].iter().for_each(|name| shop.model(name, CUBE));
    assert_eq!(ids(&shop.import()), ["Château_urn", "jar", "jar_2", "urn"]);
    assert_eq!(ids(&shop.import()).len(), 4);
}

#[test]
fn the_best_format_that_loads_wins_and_a_bad_model_stops_nothing() {
    let shop = Workshop::new();
    shop.model("obj/urn", CUBE);
    shop.write("gltf/urn.gltf", &gltf("urn%20data.bin"));
    shop.write("gltf/urn data.bin", &"\0".repeat(36));
    shop.write("glb/urn.glb", "glTF");
    shop.write("ruin.glb", "glTF");
    let import = shop.survey();
    let found: Vec<_> = import.candidates.iter().map(|model| (model.path.as_str(), model.faults.len())).collect();
    assert_eq!(found, [("ruin.glb", 1), ("gltf/urn.gltf", 0)]);
    assert_eq!(shop.import().all_faults().len(), 1);
    assert!(shop.kit("gltf/urn data.bin").exists() && !shop.kit("obj").exists());
}

#[test]
fn files_above_the_folder_are_copied_but_nothing_is_written_outside_the_kit() {
    let shop = Workshop::new();
    shop.write("urn.obj", &format!("mtllib ../shared/paint.mtl\nusemtl red\n{}", obj(CUBE)));
    shop.write("../shared/paint.mtl", "newmtl red\nKd 1 0 0\n");
    shop.write("far.gltf", &gltf("../../../../far.bin"));
    shop.write("../../../../far.bin", &"\0".repeat(36));
    let top = shop.root.parent().unwrap();
    let before = files(top);
    assert!(shop.survey().candidates[0].faults[0].contains("far.bin is not copied"));
    let project = shop.import();
    assert!(files(top).iter().all(|file| before.contains(file) || file.starts_with(shop.kit(""))));
    fs::remove_dir_all(top.join("a")).unwrap();
    let urn = project.catalog().piece("urn".into()).unwrap();
    assert_eq!(urn.look().model.parts[0].material.color, [1.0, 0.0, 0.0, 1.0]);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_kit_is_not_written_through() {
    let shop = Workshop::new();
    shop.model("props/urn", CUBE);
    fs::create_dir_all(shop.kit("")).unwrap();
    std::os::unix::fs::symlink(shop.root.join("levels"), shop.kit("props")).unwrap();
    assert!(shop.survey().commit().unwrap_err().cause.contains("link"));
    assert_eq!(files(&shop.root.join("levels")).len(), 1);
}

#[test]
fn a_folder_that_is_already_among_the_kits_is_drafted_in_place() {
    let mut shop = Workshop::new();
    shop.download = shop.kit("models");
    shop.model("urn", CUBE);
    assert_eq!(shop.import().all_faults(), []);
    assert_eq!(files(&shop.root.join("kits")).len(), 2);
}

#[test]
fn bad_requests_say_what_to_do_and_write_nothing() {
    let shop = Workshop::new();
    let cause = |folder: &Path, name| KitImport::survey(&shop.project(), folder, name).err().unwrap().cause;
    assert!(cause(&shop.download, None).contains("no such folder"));
    shop.write("kit.zip", "");
    assert!(cause(&shop.download, None).contains("no .glb, .gltf or .obj"));
    assert!(cause(&shop.download.join("kit.zip"), None).contains("unpack"));
    assert!(cause(&shop.root, None).contains("own kits"));
    shop.model("urn", CUBE);
    assert!(cause(&shop.download, Some("../out")).contains("a folder's name"));
    let cancelled = Progress::default();
    cancelled.cancel();
    let import = shop.survey();
    assert!(cancelled.watch(|| import.commit()).unwrap_err().cause.contains("cancelled"));
    assert_eq!(files(&shop.root.join("kits")).len(), 0);
}

#[test]
fn a_new_model_is_added_though_an_old_one_has_its_name() {
    let shop = Workshop::new();
    shop.model("urn", CUBE);
    shop.import();
    shop.model("urn.001", CUBE);
    let paths: Vec<String> = shop.survey().candidates.into_iter().map(|model| model.path).collect();
    assert_eq!(paths, ["urn.001.obj"]);
    assert_eq!(ids(&shop.import()).len(), 2);
    assert_eq!(shop.survey().already_defined(), 2);
}
