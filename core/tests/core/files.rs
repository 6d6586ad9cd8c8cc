//! Projects, kits, models and scripts on disk.

use std::path::Path;

use gridwright_core::document::Document;
use gridwright_core::store::{Project, level_name, load_level, read_script, save_level};
use tempfile::TempDir;

use crate::fixture::{built_on, saved, write};

const BARREL: &str = "[\n    Piece(id: \"barrel\", mount: Cell()),\n]\n";

fn project_with(kit: &str) -> (TempDir, Project) {
    let folder = TempDir::new().unwrap();
    Project::create_empty(folder.path()).unwrap();
    write(folder.path(), "kits/main.ron", kit);
    let project = Project::open(folder.path()).unwrap();
    (folder, project)
}

fn faults(project: &Project) -> String {
    project.all_faults().iter().map(|fault| fault.error.relative_to(project.root()).to_string()).collect()
}

#[test]
fn files_as_windows_saves_them_under_awkward_paths() {
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("Mon jeu é 城");
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    write(&root, "gridwright.ron", windows("Project(\n    cell_size: 2,\n)\n"));
    write(&root, "kits/Vieille ville/PIÈCES.RON", windows(BARREL));
    let path = write(&root, "levels/Côte Est.LEVEL.RON", windows("[\nVersion(1),\nCell(\"barrel\", 0, 0, 0),\n]\n"));
    let project = Project::open(&path).unwrap();
    assert_eq!((faults(&project), project.levels().len(), level_name(&path)), (String::new(), 1, "Côte Est".into()));

    let mut document = Document::new(load_level(&path, project.catalog().clone()).unwrap());
    let ron = write(&root, "a.RON", windows("[\nPlace(piece: \"barrel\", at: Cell(1, 0)),\n]"));
    let json = write(&root, "b.JSON", windows(r#"[{"Place": {"piece": "barrel", "at": {"Cell": [2, 0]}}}]"#));
    for command in [ron, json].iter().flat_map(|script| read_script(script).unwrap()) {
        document.run(command);
    }
    assert_eq!((document.check().len(), document.level().piece_count()), (0, 3));
    save_level(&path, document.level()).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), saved(&document));
}

#[test]
fn line_ends_of_cr_alone_are_named() {
    let (folder, project) = project_with(BARREL);
    let path = write(folder.path(), "levels/old.level.ron", "// A level\r[\rVersion(1),\r]\r");
    let error = load_level(&path, project.catalog().clone()).err().unwrap();
    assert!(error.cause.contains("CR alone"), "{error}");
}

#[test]
fn a_broken_kit_keeps_its_last_good_version_and_names_the_place() {
    let (folder, project) = project_with(BARREL);
    let broken: [(&[u8], &str); 8] = [
        (&BARREL.as_bytes()[..30], "ends too early"),
        (b"", "the file is empty"),
        (b"\xff\xfe[\0]\0", "save it again as UTF-8"),
        (
            b"[\nPiece(id: \"a\", mount: Cell(), famly: \"b\")]",
            "main.ron:2:31: unknown field `famly`; did you mean `family`?",
        ),
        (b"[\nPiece(id: \"a\", mount: Edge(span: 0))]", "main.ron:2:11: in \"a\": span is 0; it must be 1 to 64"),
        (b"[Piece(id: \"a\", mount: Cell(), surface: NaN)]", "surface is NaN"),
        (b"[Piece(id: \"a\", mount: Cell(), cost: {\"oak\": 1, \"oak\": 2})]", "the key \"oak\" is given twice"),
        (b"[Piece(id: \"a\", mount: Cell(), fields: {\"f\": Link, \"f\": Link})]", "the key \"f\" is given twice"),
    ];
    for (text, expected) in broken {
        write(folder.path(), "kits/main.ron", text);
        let reloaded = project.reloaded();
        assert!(faults(&reloaded).contains(expected), "{}", faults(&reloaded));
        assert!(reloaded.catalog().piece("barrel".into()).is_some());
        write(folder.path(), "kits/main.ron", BARREL);
        assert_eq!(faults(&reloaded.reloaded()), "");
    }
}

#[test]
fn an_id_defined_twice_is_a_fault() {
    let (folder, project) = project_with(BARREL);
    write(folder.path(), "kits/other/more.ron", BARREL);
    assert!(faults(&project.reloaded()).contains("more.ron:2:15: in \"barrel\": this id is already defined in"));
}

#[test]
fn reordering_a_kit_leaves_a_level_as_it_was() {
    let pieces = ["Piece(id: \"a\", mount: Cell())", "Piece(id: \"b\", mount: Edge())"];
    let (folder, project) = project_with(&format!("[{}, {}]", pieces[0], pieces[1]));
    let mut document = built_on(
        project.catalog().clone(),
        r#"Place(piece: "a", at: Cell(0, 0)), Place(piece: "b", at: Edge(0, 0, West))"#,
    );
    let before = saved(&document);
    write(folder.path(), "kits/main.ron", format!("[Piece(id: \"new\", mount: Top()), {}, {}]", pieces[1], pieces[0]));
    document.set_catalog(project.reloaded().catalog().clone());
    assert_eq!((saved(&document), document.check()), (before, Vec::new()));
}

#[cfg(feature = "model-files")]
mod models {
    use gridwright_core::fit::body_of;
    use gridwright_core::glam::{Vec3, vec3};

    use super::*;
    use crate::fixture::named;

    /// One triangle, from the origin to 1 m along X and Y, and an empty node that looks toward +Z.
    fn gltf(root: &Path, name: &str, node: &str, at: [f32; 3]) {
        let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
        write(root, "kits/triangle.bin", corners.map(f32::to_le_bytes).concat());
        let json = serde_json::json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0, 1]}],
            "nodes": [{"mesh": 0}, {"name": node, "translation": at, "rotation": [0, 1, 0, 0]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "triangle.bin", "byteLength": 36}],
        });
        write(root, &format!("kits/{name}.gltf"), json.to_string());
    }

    const KIT: &str = r#"[
        Piece(id: "wall", mount: Edge(), faces: true, model: File(path: "wall.gltf", offset: (-0.5, 0, 0))),
        Piece(id: "lamp", mount: Face(), model: File(path: "lamp.gltf", scale: 0.5)),
    ]"#;

    #[test]
    fn a_models_anchor_node_lands_on_its_providers_socket_node() {
        let (folder, project) = project_with(KIT);
        gltf(folder.path(), "wall", "FaceSocket.001", [0.7, 0.6, 0.1]);
        gltf(folder.path(), "lamp", "MountAnchor", [0.2, 0.4, -0.2]);
        let document = built_on(
            project.catalog().clone(),
            r#"Place(piece: "wall", at: Edge(3, 0, West)), Place(piece: "lamp", at: Face(3, 0, West), name: "l")"#,
        );
        let body = body_of(document.view(), named(&document, "l"));
        let world_from_source = body.world_from_model * body.look.piece_from_source;
        assert!(world_from_source.transform_point3(vec3(0.2, 0.4, -0.2)).abs_diff_eq(vec3(3.1, 0.6, 0.3), 1e-5));
        assert!(world_from_source.transform_vector3(Vec3::Z).abs_diff_eq(Vec3::X * 0.5, 1e-5));
    }

    #[test]
    fn a_half_written_model_keeps_its_last_good_version() {
        let (folder, project) = project_with(KIT);
        ["wall", "lamp"].into_iter().for_each(|name| gltf(folder.path(), name, "Empty", [0.0; 3]));
        assert_eq!(faults(&project), "");
        write(folder.path(), "kits/wall.gltf", "{\"asset\":");
        let reloaded = project.reloaded();
        assert!(faults(&reloaded).contains("wall.gltf"));
        assert_eq!(reloaded.catalog().piece("wall".into()).unwrap().look().model.triangles(), 1);
    }
}
