//! What the packages take from the program, and what they promise of it.

use std::fs::read_to_string;

use gridwright_core::store::{LEVEL_SUFFIX, MOD_SUFFIX, PROJECT_FILE};

use crate::program::run;

#[test]
fn every_command_in_the_help_has_a_man_page_and_completes() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&folder, "manual out").code, 0);
    let read = |path: &str| read_to_string(folder.path().join("out").join(path)).expect(path);
    let help = run(&folder, "--help").out;
    let listing = help.split_once("Commands:\n").unwrap().1.split_once("\n  help").unwrap().0;
    let names = listing.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    assert!(names.contains(&"export"), "{names:?}");
    for name in names {
        assert!(read(&format!("man/gridwright-{name}.1")).contains(".SH SYNOPSIS"), "{name}");
        for script in ["gridwright.bash", "gridwright.fish", "_gridwright", "_gridwright.ps1"] {
            assert!(read(&format!("completions/{script}")).contains(name), "{name} in {script}");
        }
    }
    assert!(read("man/gridwright-kit-add.1").contains("dry\\-run"));
    assert!(!folder.path().join("out/man/gridwright-manual.1").exists());
}

#[test]
fn the_desktop_entry_opens_each_of_the_programs_own_files() {
    let entry = include_str!("../../../packaging/linux/gridwright.desktop");
    let types = include_str!("../../../packaging/linux/mime.xml").split("<mime-type type=\"");
    for name in [format!("*{LEVEL_SUFFIX}"), format!("*{MOD_SUFFIX}"), PROJECT_FILE.into()] {
        let declared = types.clone().find(|declared| declared.contains(&format!("pattern=\"{name}\""))).expect(&name);
        assert!(entry.contains(&format!("{};", declared.split('"').next().unwrap())), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_broken_level_stops_a_command_but_not_a_double_click() {
    use crate::program::{finish, gridwright, project};

    let folder = project("--empty");
    std::fs::write(folder.path().join("broken.level.ron"), "[Version(").unwrap();
    assert!(run(&folder, "broken.level.ron").err.contains("broken.level.ron"));
    // It gets as far as the window. With no PATH there is no zenity to wait for.
    let ran = finish(gridwright(folder.path(), "broken.level.ron").env("GRIDWRIGHT_FROM_DESKTOP", "1").env("PATH", ""));
    assert!(ran.err.contains("no display"), "{}", ran.err);
}
