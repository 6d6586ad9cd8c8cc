//! XML and JSON. An edited tree is written by copying the text of whatever has not changed.

mod json_names;
mod json_read;
mod json_splice;
mod json_write;
mod xml_read;
mod xml_write;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::element::Element;
use crate::file::{FileError, has_suffix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Xml,
    Json,
}

/// What is wrong, and at which byte.
type Fault = (usize, String);

pub(super) struct Parsed<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    pub root: Element<'a>,
    /// JSON members that the tree has no place for.
    pub foreign: BTreeSet<String>,
}

impl Syntax {
    pub fn of(path: &Path) -> Self {
        if has_suffix(path, ".tmx") { Self::Xml } else { Self::Json }
    }

    /// A whole new file.
    pub fn print(self, root: &Element) -> String {
        let source = Source { text: "", newline: "\n", old: FxHashMap::default() };
        match self {
            Self::Xml => format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", source.print(self, root)),
            Self::Json => source.print(self, root) + "\n",
        }
    }
}

impl<'a> Parsed<'a> {
    /// `kind` is the root that the file must have: a map, tileset or template.
    pub fn new(text: &'a str, path: &Path, kind: &'a str) -> Result<Self, FileError> {
        let (body, mut foreign) = (text.trim_start_matches('\u{feff}').trim(), BTreeSet::new());
        let (syntax, root) = match body.bytes().next() {
            Some(b'<') => (Syntax::Xml, xml_read::read(text, body)),
            Some(b'{') => (Syntax::Json, json_read::read(text, body, kind, &mut foreign)),
            Some(_) => return Err(FileError::new(path, format!("it is not a Tiled {kind}"))),
            None => return Err(FileError::new(path, "the file is empty")),
        };
        let root = root.map_err(|(offset, cause)| match text.find("\n<<<<<<< ") {
            Some(marker) => FileError::new(path, "it has git conflict markers; keep one side, and remove the markers")
                .at_offset(text, marker + 1),
            None => FileError::new(path, cause).at_offset(text, offset),
        })?;
        if root.name != kind {
            return Err(FileError::new(path, format!("it is not a Tiled {kind}: it holds a <{}>", root.name)));
        }
        Ok(Self { text, syntax, root, foreign })
    }

    /// The text with `edited`, a changed copy of the root, in it.
    pub fn spliced(&self, edited: &Element) -> String {
        let first_line = self.text.split_inclusive('\n').next().unwrap_or_default();
        let newline = if first_line.ends_with("\r\n") { "\r\n" } else { "\n" };
        let mut source = Source { text: self.text, newline, old: FxHashMap::default() };
        self.root.visit(&mut |old| source.old.extend(old.origin.as_ref().map(|origin| (origin.whole.start, old))));
        let whole = self.root.origin.clone().unwrap_or_default().whole;
        [&self.text[..whole.start], &source.print(self.syntax, edited), &self.text[whole.end..]].concat()
    }
}

/// The text that a tree was read from.
struct Source<'a> {
    text: &'a str,
    newline: &'static str,
    /// By their first byte.
    old: FxHashMap<usize, &'a Element<'a>>,
}

impl<'a> Source<'a> {
    fn print(&self, syntax: Syntax, root: &Element) -> String {
        match syntax {
            Syntax::Xml => {
                let mut out = String::with_capacity(self.text.len());
                xml_write::write(self, root, "", &mut out);
                out
            }
            Syntax::Json => json_splice::text_of(self, root, ""),
        }
    }

    /// An element as it was read, and where.
    fn before<'e>(&self, element: &'e Element) -> Option<(&'a Element<'a>, &'e super::element::Origin)> {
        let origin = element.origin.as_ref()?;
        Some((self.old.get(&origin.whole.start)?, origin))
    }

    /// The blanks that start the line of this byte.
    fn indent_at(&self, offset: usize) -> &'a str {
        // Far enough for any indent, and keeps a file of one long line from being searched again and again.
        let near = &self.text[self.text.floor_char_boundary(offset.saturating_sub(400))..offset];
        let line = near.rsplit_once('\n').map_or("", |(_, line)| line);
        &line[..line.len() - line.trim_start().len()]
    }
}

/// Where `part`, which is a slice of `text`, lies in it.
fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
