//! Running the scripts that time other editors, where they are at hand.

use std::path::Path;
use std::process::Command;

/// The figures that a script prints for a program, or `None` without the peers.
pub fn run(script: &str, program: &str, arguments: &[&str]) -> Option<serde_json::Value> {
    run_script(script, &[], program, arguments)
}

/// The same for a script that takes its program last.
pub fn run_on(script: &str, arguments: &[&str], program: &str) -> Option<serde_json::Value> {
    run_script(script, arguments, program, &[])
}

fn run_script(script: &str, before: &[&str], program: &str, arguments: &[&str]) -> Option<serde_json::Value> {
    let (scripts, programs) = (std::env::var_os("PEER_SCRIPTS")?, std::env::var_os("PEER_BIN")?);
    let mut command = Command::new(Path::new(&scripts).join(script));
    let output = command
        .args(before)
        .arg(Path::new(&programs).join(program))
        .args(arguments)
        .output()
        .expect("the peer script runs");
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    Some(serde_json::from_slice(&output.stdout).expect("the peer script prints JSON"))
}
