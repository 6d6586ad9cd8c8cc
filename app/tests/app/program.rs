//! Runs the program and git, away from the display and the settings of whoever runs the tests.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn gridwright(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
    command.current_dir(folder).args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.envs(
        ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"]
            .map(|name| (name, folder.join(".home"))),
    );
    command
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(folder: &TempDir, arguments: &str) -> Ran {
    finish(&mut gridwright(folder.path(), arguments))
}

pub fn project(options: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&folder, &format!("new . {options}")).code, 0);
    folder
}

pub fn succeed(folder: &TempDir, arguments: &str) -> Ran {
    let ran = run(folder, arguments);
    assert_eq!(ran.code, 0, "{arguments}: {}{}", ran.out, ran.err);
    ran
}

/// Git, or a program that calls it.
pub fn in_repository(program: impl AsRef<OsStr>, folder: &Path, arguments: &str) -> Ran {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
        command.env_remove(name);
    }
    command.current_dir(folder).args(arguments.split(' '));
    finish(command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", folder.join("no config")))
}
