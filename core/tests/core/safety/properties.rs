//! What must hold of any two levels. `GRIDWRIGHT_SEEDS=5000` tries more.

use fastrand::Rng;
use gridwright_core::document::Document;
use gridwright_core::level::{Changes, Level, Patch};
use gridwright_core::patch::{Side, Sides, Stack, make_mod, merge, replay, settle};
use gridwright_core::plan::Command;
use gridwright_core::store::{Mod, level_text};

use crate::fixture::{catalog, reopened, saved};
use crate::random::{command, seed_count};

pub(super) fn played(rng: &mut Rng, level: &Level, steps: usize) -> Level {
    let mut document = Document::new(level.clone());
    for _ in 0..steps {
        document.run(command(rng, document.level()));
    }
    document.level().clone()
}

fn for_each_base(mut test: impl FnMut(&mut Rng, Level, u64)) {
    let empty = Level::new(catalog());
    for seed in 0..seed_count(150) {
        let mut rng = Rng::with_seed(seed);
        let base = played(&mut rng, &empty, 20);
        test(&mut rng, base, seed);
    }
}

#[test]
fn applying_a_diff_gives_the_other_level_also_through_a_mod_file() {
    for_each_base(|rng, a, seed| {
        let b = played(rng, &a, 20);
        for (from, to) in [(&a, &b), (&b, &a)] {
            let mut document = Document::new(from.clone());
            document.apply("Patch".into(), Patch::between(from, to));
            assert_eq!(saved(&document), level_text(to), "seed {seed}");
            let text = make_mod(from, to, "base".into()).text(from.catalog());
            let mut stack = Stack::on(from);
            stack.push("it", &Mod::parse(&text, "it.mod.ron".as_ref(), from.catalog()).unwrap());
            assert_eq!((level_text(&stack.level), stack.misfits), (level_text(to), vec![]), "seed {seed}");
        }
    });
}

#[test]
fn the_sum_of_edits_undos_and_redos_replays_to_the_same_level() {
    for_each_base(|rng, base, seed| {
        let mut document = Document::new(base.clone());
        document.take_applied();
        for _ in 0..30 {
            let commands =
                [command(rng, document.level()), command(rng, document.level()), Command::Undo, Command::Redo];
            document.run(rng.choice(commands).unwrap());
        }
        let changes = Changes::sum(document.take_applied().iter().map(|patch| &patch.changes));
        let replayed = replay(&base, &Patch { changes, conflicts: None }, None, Sides::PLAIN);
        assert_eq!(level_text(&replayed), saved(&document), "seed {seed}");
    });
}

#[test]
fn disjoint_edits_merge_alike_in_either_order_and_any_merge_can_be_saved_and_settled() {
    let mut clean = 0;
    for_each_base(|rng, base, seed| {
        let [a, b] = [(); 2].map(|()| played(rng, &base, 4));
        let [ab, ba] = [(&a, &b), (&b, &a)].map(|(ours, theirs)| merge(&base, ours, theirs, Sides::PLAIN));
        assert_eq!(ab.conflicts().is_empty(), ba.conflicts().is_empty(), "seed {seed}");
        if ab.conflicts().is_empty() {
            assert_eq!(level_text(&ab), level_text(&ba), "seed {seed}");
            clean += 1;
        }
        let [ours, theirs] = [&a, &b].map(|side| Changes::between(&base, side));
        for (side, other) in [(&ours, theirs.by_id()), (&theirs, ours.by_id())] {
            for (id, [_, after]) in side.by_id().into_iter().filter(|(id, _)| !other.contains_key(id)) {
                assert_eq!(ab.view().piece(id).map(|it| it.piece), after, "seed {seed}");
            }
        }
        let mut document = reopened(&Document::new(ab.clone()));
        assert_eq!(saved(&document), level_text(&ab), "seed {seed}");
        document.apply("Settle".into(), settle(document.level(), 0..usize::MAX, Side::Theirs));
        assert_eq!(reopened(&document).level().conflicts(), [], "seed {seed}");
    });
    assert!(clean > 10);
}
