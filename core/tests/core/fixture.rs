//! Documents and files made from text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_core::catalog::{Catalog, Definition};
use gridwright_core::document::{Document, Report};
use gridwright_core::file::{FileError, parse_ron};
use gridwright_core::level::{Level, Placed};
use gridwright_core::plan::Command;
use gridwright_core::store::{level_text, parse_level};

pub const KIT: &str = include_str!("kit.ron");

pub fn ron<T: serde::de::DeserializeOwned>(text: &str) -> T {
    parse_ron(text, "test.ron".as_ref()).unwrap_or_else(|error| panic!("{error}\nin {text}"))
}

/// The shared kit, with more definitions, under a project's settings.
pub fn catalog_with(project: &str, more: &str) -> Arc<Catalog> {
    let definitions = [KIT, &format!("[{more}]")].into_iter().flat_map(ron::<Vec<Definition>>).collect();
    Arc::new(Catalog::from_definitions(ron(project), definitions).unwrap())
}

pub fn catalog() -> Arc<Catalog> {
    catalog_with("()", "")
}

/// A level on the shared kit after commands, separated by commas, that must all be accepted.
pub fn built(commands: &str) -> Document {
    built_on(catalog(), commands)
}

pub fn built_on(catalog: Arc<Catalog>, commands: &str) -> Document {
    let mut document = Document::new(Level::new(catalog));
    build(&mut document, commands);
    document
}

pub fn build(document: &mut Document, commands: &str) {
    for command in ron::<Vec<Command>>(&format!("[{commands}]")) {
        let report = document.run(command.clone());
        assert_eq!(codes(&report), "", "{command:?}");
    }
}

/// The distinct codes of its refusals, in order.
pub fn codes(report: &Report) -> String {
    let mut codes: Vec<_> = report.verdicts.refusals().map(|refusal| refusal.code().as_str()).collect();
    codes.sort_unstable();
    codes.dedup();
    codes.join(" ")
}

/// The codes of a command that must change nothing.
pub fn refused(document: &mut Document, command: &str) -> String {
    let (before, report) = (saved(document), document.run(ron(command)));
    assert_eq!((saved(document), report.changed, report.verdicts.accepted), (before, false, 0), "{command}");
    codes(&report)
}

pub fn named<'a>(document: &'a Document, name: &str) -> Placed<'a> {
    document.view().target(name).unwrap_or_else(|| panic!("no piece is called {name}"))
}

pub fn saved(document: &Document) -> String {
    level_text(document.level())
}

pub fn parsed(text: &str) -> Result<Document, FileError> {
    parse_level(text, "test.level.ron".as_ref(), catalog()).map(Document::new)
}

pub fn reopened(document: &Document) -> Document {
    let text = saved(document);
    let level = parse_level(&text, "test.level.ron".as_ref(), document.level().catalog().clone());
    Document::new(level.unwrap_or_else(|error| panic!("{error}\nin {text}")))
}

/// Makes its folders too.
pub fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = root.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}

/// The RON blocks of a page of the manual.
pub fn examples(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(page)).unwrap();
    text.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap().trim().to_owned()).collect()
}
