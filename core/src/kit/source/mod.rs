//! Editing a kit file's text, so that what its author wrote stays byte for byte wherever it still holds.
//!
//! It works through serde and the file's syntax alone, so it serves every kind of [`Definition`].

mod patch;
mod syntax;
mod tidy;

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use ustr::Ustr;

use self::patch::{Layout, inserted, patched};
use self::tidy::{INDENT, Tree, Value, reads_as};
use crate::catalog::{Definition, ProjectSpec};
use crate::file::{FileError, parse_ron, read_verbatim, write_atomically};
use crate::store::PROJECT_FILE;

/// The text of a kit file, and the definitions that it holds. An edit that fails changes neither.
#[derive(Clone, Debug)]
pub struct KitSource {
    path: PathBuf,
    text: String,
    definitions: Vec<Definition>,
}

impl KitSource {
    /// A file that is not there yet is an empty list.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::from_text(path, if path.exists() { read_verbatim(path)? } else { "[\n]\n".into() })
    }

    pub fn from_text(path: &Path, text: String) -> Result<Self, FileError> {
        Ok(Self { definitions: parse_ron(without_mark(&text), path)?, path: path.to_owned(), text })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// Makes the definition that is of `new`'s kind and has the id `id` say what `new` says, which may be another id.
    /// Only the fields that differ are written.
    pub fn replace(&mut self, id: Ustr, new: &Definition) -> Result<(), FileError> {
        self.check(new)?;
        let index = self.position(new, id).ok_or_else(|| self.fault(format!("it no longer defines \"{id}\"")))?;
        if new.id() != id && self.position(new, new.id()).is_some() {
            return Err(self.taken(new));
        }
        let span = syntax::parse(&self.text).and_then(|list| Some(list.items.get(index)?.value.span.clone()));
        let text = span.and_then(|span| rewritten(&self.text, span, &self.definitions[index], new));
        self.text = text.ok_or_else(|| self.fault(NOT_EDITABLE))?;
        self.definitions[index] = new.clone();
        Ok(())
    }

    /// Adds definitions after the last one.
    pub fn append(&mut self, added: &[Definition]) -> Result<(), FileError> {
        for (index, new) in added.iter().enumerate() {
            self.check(new)?;
            if self.definitions.iter().chain(&added[..index]).any(|other| is_like(other, new, new.id())) {
                return Err(self.taken(new));
            }
        }
        if added.is_empty() {
            return Ok(());
        }
        let (layout, trees) = (Layout::of(&self.text), added.par_iter().map(Tree::of).collect::<Vec<_>>());
        let write = |indent: &str| {
            let texts: Vec<String> = trees.iter().map(|tree| tree.text(indent, layout.newline)).collect();
            texts.join(&format!(",{}{indent}", layout.newline))
        };
        let mut text = self.text.clone();
        if let Some(list) = syntax::parse(&text).filter(|list| &text[list.span.clone()] == "[]") {
            text.insert_str(list.span.start + 1, layout.newline);
        }
        let all = [&self.definitions, added].concat();
        let text = inserted(&text, usize::MAX, layout, write).filter(|text| reads_as(without_mark(text), &all));
        self.text = text.ok_or_else(|| self.fault(NOT_EDITABLE))?;
        self.definitions = all;
        Ok(())
    }

    /// Replaces the definition of this kind and id, or appends it if there is none.
    pub fn put(&mut self, new: &Definition) -> Result<(), FileError> {
        match self.position(new, new.id()) {
            Some(_) => self.replace(new.id(), new),
            None => self.append(std::slice::from_ref(new)),
        }
    }

    /// Writes the file whole or not at all, making its folder if need be.
    pub fn save(&self) -> Result<(), FileError> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder).map_err(|error| self.fault(format!("its folder cannot be made: {error}")))?;
        write_atomically(&self.path, self.text.as_bytes())
    }

    fn position(&self, kind: &Definition, id: Ustr) -> Option<usize> {
        self.definitions.iter().position(|other| is_like(other, kind, id))
    }

    fn check(&self, new: &Definition) -> Result<(), FileError> {
        new.validate().map_err(|cause| self.fault(format!("in \"{}\": {cause}", new.id())))
    }

    fn taken(&self, new: &Definition) -> FileError {
        self.fault(format!("it already defines \"{}\"; choose another id", new.id()))
    }

    fn fault(&self, cause: impl ToString) -> FileError {
        FileError::new(&self.path, cause)
    }
}

const NOT_EDITABLE: &str = "it is written in a way that cannot be edited safely; make the change in a text editor";

/// A definition as an item of a kit file, with its defaults left out.
pub fn definition_text(definition: &Definition) -> String {
    Tree::of(definition).text(INDENT, "\n")
}

/// Any value on one line, with its defaults left out.
pub fn value_text<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq>(value: &T) -> String {
    Tree::of(value).line()
}

/// Changes the project file in the folder `root`, in the same careful way.
pub fn edit_project(root: &Path, edit: impl FnOnce(&mut ProjectSpec)) -> Result<(), FileError> {
    let path = root.join(PROJECT_FILE);
    let text = read_verbatim(&path)?;
    let old: ProjectSpec = parse_ron(without_mark(&text), &path)?;
    let mut new = old.clone();
    edit(&mut new);
    new.validate().map_err(|cause| FileError::new(&path, cause))?;
    let text = syntax::parse(&text).and_then(|node| rewritten(&text, node.span, &old, &new));
    write_atomically(&path, text.ok_or_else(|| FileError::new(&path, NOT_EDITABLE))?.as_bytes())
}

/// `text` with the value at `span` changed, if the result reads back as `new`.
fn rewritten<T: Value>(text: &str, span: std::ops::Range<usize>, old: &T, new: &T) -> Option<String> {
    let (layout, tree) = (Layout::of(text).at(text, span.start), Tree::of(new));
    let careful = patched(&text[span.clone()], &Tree::of(old), &tree, layout);
    let value = [careful, tree.text(layout.indent, layout.newline)].into_iter().find(|value| reads_as(value, new))?;
    Some([&text[..span.start], &value, &text[span.end..]].concat())
}

fn is_like(other: &Definition, kind: &Definition, id: Ustr) -> bool {
    discriminant(other) == discriminant(kind) && other.id() == id
}

fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
