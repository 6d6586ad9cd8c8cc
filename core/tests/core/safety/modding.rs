//! Mods on a base that has moved on, and on each other.

use gridwright_core::level::Level;
use gridwright_core::patch::{Stack, make_mod};
use gridwright_core::store::{Mod, level_text};

use super::{edited, yard};

const TORCH: &str = r#"Place(piece: "torch", at: Face(0, 0, North))"#;
const NO_WALL: &str = r#"Remove(target: "wall")"#;

fn stacked(base: &Level, mods: &[&str]) -> (Level, Vec<String>) {
    let mut stack = Stack::on(base);
    for (name, commands) in ["a", "b", "c"].into_iter().zip(mods) {
        stack.push(name, &make_mod(&yard(), &edited(&yard(), commands), String::new()));
    }
    (stack.level, stack.misfits.iter().map(ToString::to_string).collect())
}

#[test]
fn a_mod_applies_to_a_newer_base_or_names_what_no_longer_fits() {
    let (rename, newer) =
        (r#"Edit(target: "barrel", name: "ale")"#, edited(&yard(), r#"Move(target: "barrel", to: Cell(5, 3))"#));
    let (level, misfits) = stacked(&newer, &[TORCH, rename]);
    assert_eq!((level_text(&level), misfits), (level_text(&edited(&newer, &format!("{TORCH}, {rename}"))), vec![]));

    let (level, misfits) =
        stacked(&edited(&yard(), &format!(r#"{NO_WALL}, Remove(target: "barrel")"#)), &[TORCH, rename]);
    assert_eq!((misfits.len(), level.conflicts().len()), (2, 2), "{misfits:?}");
    assert!(misfits[0].starts_with("a no longer fits: torch at Face(0, 0, North)"), "{misfits:?}");
    assert!(
        misfits[1].starts_with("b no longer fits: barrel") && misfits[1].ends_with("removed in the base, changed in b")
    );
}

#[test]
fn mods_that_collide_are_named_and_the_later_wins() {
    let moves = [5, 6].map(|x| format!(r#"Move(target: "barrel", to: Cell({x}, 3))"#));
    let (level, misfits) = stacked(&yard(), &[&moves[0], TORCH, &moves[1]]);
    assert!(misfits.len() == 1 && misfits[0].starts_with("c collides with a: barrel"), "{misfits:?}");
    assert_eq!(level.view().target("barrel").unwrap().anchor().x, 6);
    for mods in [[NO_WALL, TORCH], [TORCH, NO_WALL]] {
        let misfits = stacked(&yard(), &mods).1;
        assert!(misfits.len() == 1 && misfits[0].starts_with("b collides with a: torch"), "{misfits:?}");
    }
}

#[test]
fn a_newer_mod_is_refused_by_name() {
    let error = Mod::parse("Mod(\nversion: 2,\nwings: 3)", "bat.mod.ron".as_ref(), yard().catalog()).unwrap_err();
    assert!(error.to_string().starts_with("bat.mod.ron: it is a version 2 mod"), "{error}");
}
