//! Finding the pieces to build with.

use crate::desk::Desk;
use crate::driver::Driver;

fn searching_for(desk: &Desk, text: &str) -> Driver {
    desk.write("game/kits/own.ron", r#"[Piece(id: "old_bed", mount: Cell()), Piece(id: "banner_red", mount: Cell())]"#);
    let mut window = desk.window();
    window.fill_in("Search pieces", text);
    window
}

#[test]
fn strewn_letters_match_only_when_no_name_holds_the_word() {
    let desk = Desk::new();
    let mut window = searching_for(&desk, "bed");
    assert!(window.shows("Old bed") && !window.shows("Banner red"));
    window.fill_in("Search pieces", "bnr");
    assert!(!window.shows("Old bed") && window.shows("Banner red"));
}

#[test]
fn a_kit_without_slopes_is_pointed_to_the_flat_roof() {
    let desk = Desk::new();
    let mut window = desk.window();
    window.keys("Shift+A");
    assert!(window.shows("No kit here has a roof slope"));
    window.press("Flat roof");
    assert!(!window.shows("No kit here has a roof slope"));
}
