//! The libraries of a scene, and the ids that their items have as definitions.
//!
//! An id is the item's name, so it outlasts a renumbering. An item with no name, or that is missing, is `item_7`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use ustr::{Ustr, UstrMap, UstrSet, ustr};

use super::scene::{Node, Scene};
use crate::file::relative_path;
use crate::model::godot::{Item, ResourceCache, Target, Value, items_of};

pub(super) struct Libraries {
    pub all: Vec<Library>,
    /// An index into `all` for each node.
    of_nodes: Vec<usize>,
    ids: UstrSet,
}

#[derive(Default)]
pub(super) struct Library {
    /// Unique in the scene. Its definitions have it, and its layers ask for it.
    pub tag: Ustr,
    /// Unless it is embedded.
    pub file: Option<PathBuf>,
    /// A model's path from the scene's folder, all but the item's number.
    pub model_path: String,
    pub items: BTreeMap<u16, (Ustr, Item)>,
    /// Why it cannot be read. Its items are then the numbers that cells use.
    pub fault: Option<String>,
    numbers: UstrMap<u16>,
}

impl Libraries {
    pub fn of(scene: &Scene, cache: &ResourceCache) -> Self {
        let (mut references, mut of_nodes) = (Vec::new(), Vec::new());
        for node in &scene.nodes {
            let known = references.iter().position(|&other| other == &node.library);
            of_nodes.push(known.unwrap_or(references.len()));
            references.extend(known.is_none().then_some(&node.library));
        }
        let (mut ids, mut tags, mut all) = (Names::default(), Names::default(), Vec::new());
        for reference in references {
            let (mut library, users) = (Library::default(), scene.nodes.iter().filter(|it| it.library == *reference));
            let items = library.read(scene, reference.as_deref(), cache).unwrap_or_else(|fault| {
                library.fault = Some(fault);
                let used: BTreeSet<u16> = users.clone().flat_map(|it| &it.cells).map(|it| it.content().item).collect();
                used.into_iter().map(|number| Item { number, name: String::new(), mesh: None }).collect()
            });
            let stem = library.file.as_ref().and_then(|file| Some(file.file_stem()?.to_string_lossy().into_owned()));
            library.tag = tags.unique(&stem.or_else(|| users.clone().next()?.layer.name.clone()).unwrap_or_default());
            for item in items {
                let name = Some(item.name.trim()).filter(|name| !name.is_empty());
                let mut id = name.map_or_else(|| numbered(item.number), str::to_owned);
                if ids.given.contains(&ustr(&id)) && !library.numbers.contains_key(&ustr(&id)) {
                    id = format!("{id}@{}", library.tag);
                }
                let id = ids.unique(&id);
                library.numbers.insert(id, item.number);
                library.items.insert(item.number, (id, item));
            }
            all.push(library);
        }
        Self { all, of_nodes, ids: ids.given }
    }

    pub fn by_node<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = (&'a Node, &'a Library)> {
        scene.nodes.iter().zip(self.of_nodes.iter().map(|&index| &self.all[index]))
    }

    /// A missing item gets one that no definition has.
    pub fn id_of(&self, library: &Library, number: u16) -> Ustr {
        library.items.get(&number).map(|(id, _)| *id).unwrap_or_else(|| {
            let mut id = ustr(&numbered(number));
            while self.ids.contains(&id) {
                id = ustr(&format!("{id}@{}", library.tag));
            }
            id
        })
    }

    pub fn number_of(&self, library: &Library, id: Ustr) -> Option<u16> {
        library.numbers.get(&id).copied().or_else(|| {
            let number = id.strip_prefix("item_")?.split('@').next()?.parse().ok()?;
            Some(number).filter(|&number| self.id_of(library, number) == id)
        })
    }
}

fn numbered(number: u16) -> String {
    format!("item_{number}")
}

impl Library {
    fn read(&mut self, scene: &Scene, reference: Option<&str>, cache: &ResourceCache) -> Result<Vec<Item>, String> {
        let reference = Value(reference.ok_or("none is set")?);
        let (library, file, embedded_id) = match scene.file.follow(reference).map_err(|fault| fault.to_string())? {
            Target::Embedded(library) => {
                let id = library.section().attribute("id").map(Value::word).unwrap_or_default();
                (Ok(library), &scene.file.path, format!("{id}#"))
            }
            Target::File(path) => {
                (cache.open(&path).and_then(|file| file.main()), &*self.file.insert(path), String::new())
            }
        };
        let name = relative_path(scene.file.folder(), file);
        self.model_path = format!("{name}#{embedded_id}");
        library.and_then(|library| items_of(&library)).map_err(|fault| format!("{name}: {fault}"))
    }
}

/// Hands out each name once: "wall", "wall_2", "wall_3".
#[derive(Default)]
struct Names {
    given: UstrSet,
    last_numbers: FxHashMap<String, usize>,
}

impl Names {
    fn unique(&mut self, wanted: &str) -> Ustr {
        let mut name = ustr(wanted);
        while !self.given.insert(name) {
            let number = self.last_numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = ustr(&format!("{wanted}_{number}"));
        }
        name
    }
}
