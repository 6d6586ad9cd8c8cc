use super::assert_normals_follow_winding;
use super::fixture::{Folder, png};
use crate::model::{Alpha, Fault, MAX_FILE_BYTES, load};

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\n";

#[test]
fn reads_files_as_windows_tools_save_them() {
    let mut folder = Folder::new();
    folder
        .write("mats/old wood.mtl", "\u{feff}newmtl dark oak\r\nKd 1 0 0\r\nd 0.5\r\nmap_Kd -s 1 1 1 tex\\é 1.png\r\n");
    folder.write("mats/tex/é 1.png", png());
    let text = format!("\u{feff}mtllib mats\\old wood.mtl\n{CORNERS}usemtl dark oak\nf 1/1 2/1 -1/1\n");
    let loaded = folder.load("My Wall.OBJ", text.replace('\n', "\r\n")).unwrap();
    let part = &loaded.model.parts[0];
    assert_eq!((part.material.color, part.material.alpha), ([1.0, 0.0, 0.0, 0.5], Alpha::Blend));
    assert!(part.material.texture.is_some() && loaded.warnings.is_empty());
    assert_eq!(part.uvs[0], [0.0, 1.0]);
    assert_eq!(folder.sources.len(), 3);
}

#[test]
fn a_concave_polygon_is_not_filled_across_its_notch() {
    let text = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 4 0\nf 1 2 3 4";
    let model = Folder::new().load("dart.obj", text).unwrap().model;
    assert_eq!(model.parts[0].normals, [[0.0, 0.0, 1.0]; 6]);
}

#[test]
fn faces_may_differ_in_their_attributes() {
    let model = Folder::new().load("a.obj", format!("{CORNERS}f 3 2 1\nf 1//1 2//1 3//1")).unwrap().model;
    assert_eq!(model.triangles(), 2);
    assert_normals_follow_winding(&model);
}

#[test]
fn a_missing_library_and_lines_are_warnings() {
    let mut folder = Folder::new();
    let loaded = folder.load("a.obj", format!("mtllib gone.mtl\n{CORNERS}usemtl x\nf 1 2 3\nl 1 2 3")).unwrap();
    assert_eq!(loaded.model.triangles(), 1);
    assert!(loaded.warnings[0].contains("gone.mtl") && loaded.warnings[1].contains("lines"));
    assert!(folder.sources.contains(&folder.path("gone.mtl")));
}

#[test]
fn broken_files_are_errors_that_name_the_file() {
    let mut folder = Folder::new();
    for ending in ["f 1 2", "f 1 2 9", "f 1 2 -9", "f 1/1 2/1 3", "f 1/7 2/7 3/7", "v 1", "v nan 0 0\nf 1 2 4"] {
        let error = folder.load("bad.obj", format!("{CORNERS}{ending}")).unwrap_err();
        assert!(matches!(error.fault, Fault::Damaged(_)) && error.to_string().contains("bad.obj"), "{ending}");
    }
    assert!(folder.load("empty.obj", "").is_err());
    assert_eq!(folder.load("a.fbx", "").unwrap_err().fault, Fault::UnknownFormat);
}

#[test]
fn an_oversized_file_is_refused() {
    let folder = Folder::new();
    let path = folder.path("huge.obj");
    std::fs::File::create(&path).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    assert_eq!(load(&path, &folder.images, &mut Vec::new()).unwrap_err().fault, Fault::TooManyBytes);
}
