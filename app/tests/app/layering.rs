//! The boundary between the panels and what they show.

use std::fs::read_to_string;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

fn names(code: TokenStream, name: &str) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Group(group) => names(group.stream(), name),
        TokenTree::Ident(found) => found == name,
        _ => false,
    })
}

/// Reaching their state through the editor counts as much as an import does.
#[test]
fn only_what_holds_or_lays_out_the_panels_names_them() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&source).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let naming: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|it| it == "rs") && !file.starts_with(source.join("panels")))
        .filter(|file| names(read_to_string(file).unwrap().parse().unwrap(), "panels"))
        .collect();
    assert_eq!(naming, ["editor.rs", "lib.rs", "shell.rs", "startup.rs"].map(|file| source.join(file)));
}
