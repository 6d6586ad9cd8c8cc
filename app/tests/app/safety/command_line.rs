//! `diff`, `merge` and `mod`, and merging under real git.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{FLOOR, MAIN, level};
use crate::program::{finish, gridwright, in_repository, project, run};

#[test]
fn diff_lists_each_kind_of_change() {
    let folder = project("");
    let write = |name, records: &str| fs::write(folder.path().join(name), level(records)).unwrap();
    write("a", &format!(r#"{FLOOR} Cell("crate", 1, 0, 0, (id: "0000000000000001")), Cell("chair", 5, 5, 0)"#));
    write(
        "b",
        r#"Cell("floor", 0, 0, 0, (yaw: 90)), Cell("crate", 2, 0, 0, (id: "0000000000000001")), Cell("floor", 1, 0, 0), Terrain("ground", "grass", 0, 0, 3)"#,
    );
    let ran = run(&folder, "diff a b");
    assert!(
        ran.code == 0 && ran.out.ends_with("1 added, 1 removed, 1 moved, 1 changed, 3 terrain cells\n"),
        "{}",
        ran.out
    );
    assert!(ran.out.contains("slot Cell(1, 0) -> Cell(2, 0)"), "{}", ran.out);
    let json: Value = serde_json::from_str(&run(&folder, "diff a b --json").out).unwrap();
    assert_eq!((&json["changed"][0]["fields"][0]["field"], &json["terrain"][0]["length"]), (&"yaw".into(), &3.into()));
    assert_eq!(
        ["a a --exit-code", "a b --exit-code", "a none"].map(|it| run(&folder, &format!("diff {it}")).code),
        [0, 1, 2]
    );
}

#[test]
fn mods_are_made_and_stacked_and_never_written_over_their_base() {
    let folder = project("");
    let path = |name: &str| folder.path().join(name);
    fs::write(path(MAIN), level(FLOOR)).unwrap();
    for piece in ["crate", "totem"] {
        fs::write(path("edited"), level(&format!(r#"{FLOOR} Cell("{piece}", 0, 0, 0)"#))).unwrap();
        assert_eq!(run(&folder, &format!("mod make {MAIN} edited -o {piece}/it.mod.ron")).code, 0);
    }
    fs::create_dir(path("totem/kits")).unwrap();
    fs::write(path("totem/kits/totem.ron"), r#"[Piece(id: "totem", mount: Cell())]"#).unwrap();
    assert_eq!(run(&folder, &format!("mod apply {MAIN} totem/it.mod.ron -o out")).code, 0);
    assert_eq!(run(&folder, "export totem/it.mod.ron -o modded.json").code, 0);
    assert!(fs::read_to_string(path("modded.json")).unwrap().contains("totem"));
    assert_eq!(run(&folder, "merge out out out -o totem/it.mod.ron").code, 2);
    assert_eq!(run(&folder, "diff edited out --exit-code").code, 0);
    let ran = run(&folder, &format!("mod apply {MAIN} crate/it.mod.ron totem/it.mod.ron -o out"));
    assert!(ran.code == 1 && ran.out.starts_with("totem/it collides with crate/it"), "{}{}", ran.out, ran.err);
    assert_eq!(run(&folder, &format!("mod apply {MAIN} crate/it.mod.ron -o ./{MAIN}")).code, 2);
    assert_eq!(fs::read_to_string(path(MAIN)).unwrap(), level(FLOOR));
}

#[test]
fn commands_but_render_need_no_display_and_no_adapter() {
    let folder = project("--sample village");
    for command in ["check .", "kit list .", "export L -o a.json", "diff L L", "merge L L L -o b", "mod make L L -o c"]
    {
        let ran = finish(gridwright(folder.path(), &command.replace('L', MAIN)).env("WGPU_BACKEND", "none"));
        assert_eq!(ran.code, 0, "{command}: {}", ran.err);
    }
}

/// A limit on the size of files stands in for a full disk: both fail a write part of the way through.
#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_whole() {
    let folder = project("--sample village");
    let before = fs::read(folder.path().join(MAIN)).unwrap();
    let script = format!(r#"trap '' XFSZ; ulimit -f 4; exec "$0" merge {MAIN} {MAIN} {MAIN} -o {MAIN}"#);
    let ran = finish(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_gridwright")]).current_dir(&folder));
    assert!(ran.code == 2 && ran.err.contains("main.level.ron: it cannot be written"), "{}", ran.err);
    assert_eq!(fs::read(folder.path().join(MAIN)).unwrap(), before);
    assert_eq!(folder.path().join("levels").read_dir().unwrap().count(), 1);
}

#[test]
fn git_merges_levels_with_the_driver_whatever_the_paths_hold() {
    let folder = tempfile::tempdir().unwrap();
    let (repository, program) = (folder.path().join("repository"), folder.path().join("it's 100%A $(touch ran)"));
    // Another process writes the copy, so that no test's child can inherit it open and make it busy.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_gridwright")).arg(&program).status().unwrap().success());
    gridwright::starter::create_project(&repository.join("my game")).unwrap();
    let file = repository.join("my game/levels/a 'b' $(touch ran).level.ron");
    let git = |arguments: &str| {
        in_repository("git", &repository, &format!("-c user.name=A -c user.email=a@example.com {arguments}"))
    };
    let commit = |branch: &str, records: &str| {
        assert_eq!(git(&format!("checkout -B {branch}")).code, 0);
        fs::write(&file, level(records)).unwrap();
        assert_eq!([git("add -A").code, git("commit -m edit").code], [0, 0]);
    };
    git("init");
    for _ in 0..2 {
        let ran = in_repository(&program, &repository.join("my game"), "merge --install");
        assert_eq!(ran.code, 0, "{}", ran.err);
    }
    assert_eq!(fs::read_to_string(repository.join(".gitattributes")).unwrap().lines().count(), 1);
    commit("base", FLOOR);
    for (branch, piece) in [("a", r#""crate", 1"#), ("b", r#""crate", 2"#), ("c", r#""chair", 1"#)] {
        git("checkout base");
        commit(branch, &format!("{FLOOR}\nCell({piece}, 0, 0),"));
    }
    git("checkout a");
    let ran = git("merge b -m merged");
    assert_eq!((ran.code, fs::read_to_string(&file).unwrap().matches("crate").count()), (0, 2), "{}", ran.err);
    assert_eq!(git("merge c -m merged").code, 1);
    assert!(git("status --porcelain").out.starts_with("UU "));
    let open = gridwright::open_level::OpenLevel::open(&file).unwrap();
    assert_eq!((open.document.level().conflicts().len(), open.document.level().piece_count()), (1, 4));
    assert!(!repository.join("ran").exists());
}
