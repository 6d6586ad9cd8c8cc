//! The real program on a real X server. These run only on the private display that `scripts/test` starts, because
//! they move the mouse.

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::program::{finish, gridwright, project};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn private_display() -> Option<String> {
    std::env::var("GRIDWRIGHT_TEST_DISPLAY").and(std::env::var("DISPLAY")).ok()
}

fn xdotool(arguments: &str) -> String {
    finish(Command::new("xdotool").args(arguments.split(' '))).out.trim().to_owned()
}

fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(90), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(300));
    }
}

#[test]
fn a_drag_in_the_real_window_demolishes_a_piece_and_ctrl_s_saves_it() {
    let Some(display) = private_display() else { return };
    let folder = project("");
    let level = folder.path().join("levels/main.level.ron");
    std::fs::write(&level, "[Version(1), Cell(\"crate\", 0, 0, 0)]").unwrap();
    let _editor = Running(gridwright(folder.path(), ".").env("DISPLAY", display).spawn().unwrap());
    let window = || xdotool("search --onlyvisible --name ^main");
    eventually("the window", || !window().is_empty());
    let window = window();
    // The crate is framed in the middle, so a rectangle dragged down the viewport holds it.
    xdotool(&format!("windowmove {window} 0 0 windowsize {window} 1280 720"));
    eventually("the crate to go", || {
        xdotool(&format!("windowfocus {window} mousemove 650 180 key b x u"));
        xdotool("sleep 0.2 mousedown 1 sleep 0.2 mousemove 650 480 sleep 0.2 mouseup 1 sleep 0.2 key ctrl+s");
        !std::fs::read_to_string(&level).unwrap().contains("crate")
    });
}

#[test]
fn a_window_with_no_adapter_says_what_to_install() {
    let Some(display) = private_display() else { return };
    let folder = project("--empty");
    let ran = finish(gridwright(folder.path(), ".").env("DISPLAY", display).env("WGPU_BACKEND", "metal"));
    assert!(ran.code == 2 && ran.err.contains("mesa-vulkan-drivers"), "{}", ran.err);
}
