//! The lines of `sh` blocks. Ours are run; those that build or install are only checked to name what exists.

use gridwright::open_level::OpenLevel;

use super::fixtures::Fixture;
use super::pages::repository;
use crate::program::{Ran, finish, gridwright, in_repository};

pub fn run_line(fixture: &Fixture, line: &str) {
    for command in line.split(" #").next().unwrap().split("&&") {
        let words: Vec<_> = command.split_whitespace().skip_while(|word| word.contains('=')).collect();
        run_command(fixture, &words);
    }
}

fn run_command(fixture: &Fixture, words: &[&str]) {
    let folder = fixture.desk.path(fixture.folder);
    let succeeds = |ran: Ran| {
        assert_eq!(ran.code, 0, "{words:?}: {}{}", ran.out, ran.err);
    };
    let exists = |path: &str| assert!(repository().join(path).exists(), "{words:?}: there is no {path}");
    match *words {
        [] => {}
        // The window would open on it.
        ["gridwright", path] => _ = OpenLevel::open(&folder.join(path)).unwrap(),
        ["gridwright", ref arguments @ ..] => {
            let expand = |word: &&str| word.strip_prefix("~/").map_or(word.into(), |rest| fixture.desk.path(rest));
            succeeds(finish(gridwright(&folder, "").args(arguments.iter().map(expand))));
        }
        ["git", "add", path] => succeeds(in_repository("git", &folder, &format!("add {path}"))),
        ["cargo", "bench", "--bench", name, ..] => exists(&format!("app/benches/{name}")),
        ["cargo", "test", "--test", name, ..] => exists(&format!("{name}/tests/{name}")),
        ["cargo", "install", .., package] => assert_eq!(package, env!("CARGO_PKG_NAME")),
        [script, ..] if ["scripts/", "packaging/", ".ci/"].iter().any(|it| script.starts_with(it)) => exists(script),
        // These use what `packaging/build` makes.
        ["sudo", "apt", "install", _] | ["tar", "xf", _] | ["cd", "gridwright-*/"] | ["bin/gridwright"] => {
            exists("packaging/linux/build");
        }
        ["./add-to-desktop"] => exists("packaging/linux/add-to-desktop"),
        _ => panic!("nothing runs or checks {words:?}"),
    }
}
