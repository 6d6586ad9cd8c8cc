//! Following references, within a resource file and between the files of a Godot project.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;

use super::{Resource, Section, Value};
use crate::model::file::{damaged, portable_path};
use crate::model::load::{has_extension, read_file};
use crate::model::{Fault, without_dots};

const PROJECT_FILE: &str = "project.godot";

#[derive(Debug)]
pub(crate) struct ResourceFile {
    /// Absolute.
    pub path: PathBuf,
    pub resource: Resource,
}

/// One resource: a file's main one, or one that is embedded.
#[derive(Clone)]
pub(crate) struct Located {
    pub file: Arc<ResourceFile>,
    section: usize,
}

/// What a reference leads to.
pub(crate) enum Target {
    Embedded(Located),
    File(PathBuf),
}

impl ResourceFile {
    pub fn new(path: &Path, resource: Resource) -> Arc<Self> {
        Arc::new(Self { path: without_dots(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned())), resource })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The nearest one above it.
    pub fn project_file(&self) -> Option<PathBuf> {
        self.folder().ancestors().map(|folder| folder.join(PROJECT_FILE)).find(|file| file.is_file())
    }

    pub fn main(self: &Arc<Self>) -> Result<Located, Fault> {
        let section = self.resource.sections().position(|section| section.tag() == "resource");
        Ok(Located { file: self.clone(), section: section.ok_or_else(|| damaged("it has no [resource] section"))? })
    }

    pub fn embedded(self: &Arc<Self>, id: String) -> Result<Located, Fault> {
        Ok(Located { file: self.clone(), section: self.index_of("sub_resource", id)? })
    }

    pub fn follow(self: &Arc<Self>, reference: Value) -> Result<Target, Fault> {
        if let Some(id) = reference.arguments("SubResource") {
            return self.embedded(id.word()).map(Target::Embedded);
        }
        let id = reference.arguments("ExtResource").ok_or_else(|| damaged("a reference names no resource"))?;
        let name = self.resource.section(self.index_of("ext_resource", id.word())?).attribute("path");
        self.locate(&name.map(Value::word).unwrap_or_default()).map(Target::File)
    }

    fn index_of(&self, tag: &str, id: String) -> Result<usize, Fault> {
        self.resource.index_of(tag, id.clone()).ok_or_else(|| damaged(format!("it has no {tag} \"{id}\"")))
    }

    /// A path never leads out of the project, so importing a stranger's scene copies nothing else.
    fn locate(&self, name: &str) -> Result<PathBuf, Fault> {
        let project = self.project_file().and_then(|file| Some(file.parent()?.to_owned()));
        let from_root = name.strip_prefix("res://").map(portable_path);
        // Without a project file, the root is the nearest folder from which the path leads somewhere.
        let guessed = || self.folder().ancestors().find(|root| from_root.iter().any(|it| root.join(it).is_file()));
        let root = project.as_deref().or_else(|| guessed().filter(|root| root.parent().is_some()));
        let root = root.unwrap_or(self.folder());
        let path = without_dots(
            &from_root.as_ref().map_or_else(|| self.folder().join(portable_path(name)), |it| root.join(it)),
        );
        if !path.starts_with(root) || path == root || (from_root.is_none() && name.contains("://")) {
            return Err(Fault::Godot(format!("\"{name}\" is not a path within the Godot project")));
        }
        Ok(path)
    }
}

impl Located {
    pub fn section(&self) -> Section<'_> {
        self.file.resource.section(self.section)
    }

    /// Its Godot class.
    pub fn class(&self) -> String {
        let header = || self.file.resource.section(0).attribute("type");
        self.section().attribute("type").or_else(header).map(Value::word).unwrap_or_default()
    }
}

/// The last few files that were parsed, so that the items of a library share one parse.
#[derive(Debug, Default)]
pub(crate) struct ResourceCache(Mutex<Vec<(Stamp, Arc<ResourceFile>)>>);

type Stamp = (PathBuf, Option<(SystemTime, u64)>);

impl ResourceCache {
    const CAPACITY: usize = 4;

    pub fn open(&self, path: &Path) -> Result<Arc<ResourceFile>, Fault> {
        if !has_extension(path, "tres") && !has_extension(path, "tscn") {
            return Err(Fault::Godot("it is not a text resource; save it from Godot as .tres".into()));
        }
        let stamp = (path.to_owned(), path.metadata().and_then(|meta| Ok((meta.modified()?, meta.len()))).ok());
        let mut recent = self.0.lock();
        let file = match recent.iter().position(|(other, _)| *other == stamp) {
            Some(index) => recent.remove(index).1,
            None => {
                let text = String::from_utf8(read_file(path)?).map_err(|_| damaged("it is not UTF-8 text"))?;
                ResourceFile::new(path, Resource::parse(text).map_err(|error| Fault::Godot(error.cause.into()))?)
            }
        };
        recent.insert(0, (stamp, file.clone()));
        recent.truncate(Self::CAPACITY);
        Ok(file)
    }
}
