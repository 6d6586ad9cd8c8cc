//! The boundaries between crates and between the modules of each.

use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::path::Path;
use std::process::Command;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The first name of each path from the crate's root, in the code of a module `depth` below it.
fn named_from_root(code: TokenStream, depth: usize) -> BTreeSet<String> {
    let (tokens, mut names): (Vec<_>, _) = (code.into_iter().collect(), BTreeSet::new());
    let is = |at: usize, word: &str| matches!(tokens.get(at), Some(TokenTree::Ident(found)) if found == word);
    let is_colon = |at: usize| matches!(tokens.get(at), Some(TokenTree::Punct(mark)) if mark.as_char() == ':');
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = at >= 2 && is(at - 2, "mod");
            names.extend(named_from_root(group.stream(), depth + usize::from(is_module)));
        }
        let goes_up = |word, steps| (0..steps).all(|step| is(at + 3 * step, word) && is_colon(at + 3 * step + 1));
        let steps = [("crate", 1), ("super", depth)].into_iter().find(|&(word, steps)| goes_up(word, steps));
        match steps.and_then(|(_, steps)| tokens.get(at + 3 * steps)) {
            Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
                let items: Vec<_> = list.stream().into_iter().map(|token| token.to_string()).collect();
                names.extend(items.split(|token| token == ",").filter_map(|item| item.first().cloned()));
            }
            other => names.extend(other.map(ToString::to_string)),
        }
    }
    names
}

#[test]
fn imports_are_found_however_they_are_written() {
    let code = "
        /// crate::comment::X
        use crate::{grid::{Cell, Side}, store};
        use super::super::patch as p;
        use super::sibling;
        fn f() { g!(crate::maps::Map); }
        mod inner { use super::super::sibling; use super::super::super::*; }";
    assert_eq!(Vec::from_iter(named_from_root(code.parse().unwrap(), 2)), ["*", "grid", "maps", "patch", "store"]);
}

/// `exempt` are the modules that are not listed.
fn check_order(source: &Path, exempt: &[&str]) {
    let lib = read_to_string(source.join("lib.rs")).unwrap();
    let listing = lib.split_once("A module imports only").unwrap().1.split_once(".\n").unwrap().0;
    let order: Vec<&str> = listing.split('`').skip(1).step_by(2).collect();
    let declared = lib.lines().filter(|line| line.trim_start_matches("pub ").starts_with("mod ")).count();
    assert_eq!(order.len() + exempt.len(), declared, "lib.rs lists every module in order");
    let files = walkdir::WalkDir::new(source).into_iter().map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "rs") && !file.ends_with("lib.rs")) {
        let inside = file.strip_prefix(source).unwrap().with_extension("");
        let modules: Vec<_> = inside.iter().filter(|name| *name != "mod").collect();
        let Some(own) = order.iter().position(|module| modules[0] == *module) else { continue };
        for name in named_from_root(read_to_string(&file).unwrap().parse().unwrap(), modules.len()) {
            assert!(name != "*" && !order[own + 1..].contains(&name.as_str()), "{} imports {name}", file.display());
        }
    }
}

#[test]
fn a_module_imports_only_those_listed_before_it() {
    check_order(&Path::new(ROOT).join("src"), &[]);
    check_order(&Path::new(ROOT).join("../app/src"), &["editor"]);
}

/// Which of `crates` Cargo links into a package, directly or not.
fn linked<'a>(package: &str, crates: &'a str) -> Vec<&'a str> {
    let arguments = format!("tree --offline --edges normal --prefix none --package {package}");
    let ran = Command::new(env!("CARGO")).current_dir(ROOT).args(arguments.split(' ')).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let tree = String::from_utf8(ran.stdout).unwrap();
    crates.split(' ').filter(|name| tree.lines().any(|line| line.split(' ').next() == Some(name))).collect()
}

#[test]
fn the_core_has_no_window_and_the_renderer_knows_no_level() {
    assert_eq!(linked("gridwright-core", "glam egui eframe winit wgpu rfd clap gridwright-render"), ["glam"]);
    assert_eq!(linked("gridwright-render", "wgpu egui eframe winit gridwright-core"), ["wgpu"]);
}

#[test]
fn a_game_links_only_the_features_that_it_asks_for() {
    let optional = "image gltf quick-xml tiny-skia skrifa";
    assert_eq!(linked("gridwright-core --no-default-features", optional), [""; 0]);
    assert_eq!(
        linked("gridwright-core --no-default-features --features maps", optional),
        ["image", "gltf", "quick-xml"]
    );
}
