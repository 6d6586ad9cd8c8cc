//! An empty project, and a download folder to fill with OBJ models.

use std::fmt::Write;
use std::path::PathBuf;

use gridwright_core::document::Document;
use gridwright_core::kit::import::KitImport;
use gridwright_core::level::Level;
use gridwright_core::model::{Model, Shape};
use gridwright_core::plan::Command;
use gridwright_core::store::Project;

use crate::fixture::{ron, write};

pub struct Workshop {
    _scratch: tempfile::TempDir,
    pub root: PathBuf,
    pub download: PathBuf,
}

/// A box between two corners, as a shape.
pub fn block(min: [f32; 3], max: [f32; 3]) -> String {
    let size = (max[0] - min[0], max[1] - min[1], max[2] - min[2]);
    format!("Box(size: {size:?}, at: {:?}),", (min[0].midpoint(max[0]), min[1], min[2].midpoint(max[2])))
}

pub fn obj(shapes: &str) -> String {
    let shapes: Vec<Shape> = ron(&format!("[{shapes}]"));
    let mut text = String::new();
    for triangle in Model::from_shapes(&shapes).parts.iter().flat_map(|part| part.triangle_corners()) {
        triangle.iter().for_each(|corner| writeln!(text, "v {} {} {}", corner.x, corner.y, corner.z).unwrap());
        text += "f -3 -2 -1\n";
    }
    text
}

impl Workshop {
    pub fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let top = scratch.path().canonicalize().unwrap();
        let (root, download) = (top.join("my game"), top.join("a/b/c/Château"));
        Project::create_empty(&root).unwrap();
        Self { _scratch: scratch, root, download }
    }

    pub fn write(&self, path: &str, text: &str) {
        write(&self.download, path, text);
    }

    pub fn model(&self, name: &str, shapes: &str) {
        self.write(&format!("{name}.obj"), &obj(shapes));
    }

    pub fn project(&self) -> Project {
        Project::open(&self.root).unwrap()
    }

    pub fn survey(&self) -> KitImport {
        KitImport::survey(&self.project(), &self.download, None).unwrap()
    }

    pub fn import(&self) -> Project {
        self.survey().commit().unwrap();
        self.project()
    }

    pub fn kit(&self, path: &str) -> PathBuf {
        self.root.join("kits/Château").join(path)
    }
}

/// The mount as written, and the bounds around the piece's origin.
#[track_caller]
pub fn assert_piece(project: &Project, id: &str, mount: &str, min: [f32; 3], max: [f32; 3]) {
    let def = project.catalog().piece(id.into()).unwrap();
    assert_eq!(def.spec.mount, ron(mount), "{id}");
    let bounds = def.look().model.bounds;
    assert!(bounds.min.abs_diff_eq(min.into(), 0.002) && bounds.max.abs_diff_eq(max.into(), 0.002), "{id}: {bounds:?}");
}

/// Runs a script on an empty level, and gives the codes of its refusals.
pub fn run_script(project: &Project, script: &str) -> (Document, Vec<String>) {
    let (mut document, mut codes) = (Document::new(Level::new(project.catalog().clone())), Vec::new());
    for command in ron::<Vec<Command>>(script) {
        codes.extend(document.run(command).verdicts.refusals().map(|refusal| refusal.code().to_string()));
    }
    (document, codes)
}
