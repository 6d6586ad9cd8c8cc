//! Damaged files give an error or something that can be used, and never a panic. `GRIDWRIGHT_SEEDS` tries more.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use fastrand::Rng;
use gridwright_core::catalog::Definition;
use gridwright_core::document::Document;
use gridwright_core::kit::source::KitSource;
use gridwright_core::level::{Changes, Level};
use gridwright_core::patch::{Diff, Side, Sides, Stack, make_mod, merge, settle};
use gridwright_core::store::{Mod, level_text, parse_level};

use super::properties::played;
use super::yard;
use crate::damage::damaged;
use crate::fixture::{KIT, parsed, reopened, ron};
use crate::random::seed_count;

const SPLINTERS: &str = "( ) [ ] { } , \" r#\" ' /* */ // \n \r\n \\ é \u{feff} None : #![enable(implicit_some)]";

/// `exercise` says whether the text was accepted.
fn fuzz(sample: impl Fn(&mut Rng) -> String, exercise: impl Fn(&str) -> bool) {
    let mut accepted = 0;
    for seed in 0..seed_count(20) {
        let mut rng = Rng::with_seed(seed);
        let whole = sample(&mut rng);
        for text in (0..30).map(|_| damaged(&mut rng, &whole, SPLINTERS)) {
            let outcome = catch_unwind(AssertUnwindSafe(|| exercise(&text)));
            accepted += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
        }
    }
    assert!(accepted > 0);
}

fn use_level(base: &Level, level: &Level) {
    Diff::of(&Changes::between(base, level), level.grid());
    let mut document = Document::new(merge(base, base, level, Sides::PLAIN));
    document.apply("Settle".into(), settle(document.level(), 0..usize::MAX, Side::Theirs));
    reopened(&document).check();
}

#[test]
fn levels() {
    let base = yard();
    let sample =
        |rng: &mut Rng| level_text(&merge(&base, &played(rng, &base, 12), &played(rng, &base, 12), Sides::PLAIN));
    fuzz(sample, |text| {
        parse_level(text, Path::new("a"), base.catalog().clone()).map(|level| use_level(&base, &level)).is_ok()
    });
}

#[test]
fn mods() {
    let base = yard();
    let apply = |read: Mod| {
        let mut stack = Stack::on(&base);
        stack.push("a", &read);
        use_level(&base, &stack.level);
    };
    let sample = |rng: &mut Rng| make_mod(&base, &played(rng, &base, 15), "base".into()).text(base.catalog());
    fuzz(sample, |text| Mod::parse(text, Path::new("a"), base.catalog()).map(apply).is_ok());
}

#[test]
fn kit_sources() {
    let lines: Vec<&str> = KIT.lines().filter(|line| line.contains("(id:")).collect();
    let sample =
        |rng: &mut Rng| format!("// A kit\n[\n{}\n]\n", rng.choose_multiple(lines.iter().copied(), 3).join("\n"));
    fuzz(sample, |text| {
        let Ok(mut source) = KitSource::from_text(Path::new("a"), text.into()) else { return false };
        let ids = source.definitions().iter().map(Definition::id).chain(["new".into()]).collect::<Vec<_>>();
        for id in ids.iter().filter(|id| id.chars().all(char::is_alphanumeric)) {
            let (before, new) = (source.text().to_owned(), ron(&format!(r#"Piece(id: "{id}", mount: Edge(span: 3))"#)));
            match source.put(&new) {
                Ok(()) => assert!(ron::<Vec<Definition>>(source.text()).contains(&new)),
                Err(_) => assert_eq!(source.text(), before),
            }
        }
        true
    });
}

#[test]
fn inputs_past_a_limit_are_refused_with_their_cause() {
    let nested = r#"Conflict(message: "", sides: ("", ""), theirs: [], ours: ["#.repeat(5000);
    for (records, cause) in [
        (r#"Terrain("ground", "turf", 1000000, 0, 32)"#, "out of range"),
        (r#"Conflict(message: "", sides: ("", ""), ours: [], theirs: [Free("fern", inf, 0, 0, 0)])"#, "position"),
        (&nested, "nested too deeply"),
    ] {
        let error = parsed(&format!("[Version(1), {records}]\n\n//{}", "]".repeat(5000))).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
