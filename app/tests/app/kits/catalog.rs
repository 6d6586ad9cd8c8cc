use std::fs;

use crate::desk::Desk;
use crate::driver::Driver;

const KIT: &str = r#"[
    Piece(id: "oak_door", mount: Edge(), tags: ["wood"]),
    Piece(id: "iron_door", mount: Edge(), tags: ["metal"]),
    Piece(id: "stool", mount: Free(), tags: ["wood"]),
]"#;

fn tiles(window: &Driver) -> Vec<&'static str> {
    use egui_kittest::kittest::Queryable;
    let is_tile = |name: &&str| window.harness.query_by_role_and_label(egui::Role::Button, name).is_some();
    ["Oak door", "Iron door", "Stool"].into_iter().filter(is_tile).collect()
}

#[test]
fn search_is_fuzzy_and_narrows_with_tags() {
    let desk = Desk::new();
    desk.write("game/kits/own.ron", KIT);
    let mut window = desk.window();
    window.fill_in("Search pieces", "dor wod");
    assert_eq!(tiles(&window), ["Oak door"]);
    window.keys("Enter");
    assert_eq!(window.editor().workbench.place.piece(), Some("oak_door".into()));
    window.fill_in("Search pieces", "");
    window.press_last("Tags");
    window.press_last("wood (2)");
    assert_eq!(tiles(&window), ["Oak door", "Stool"]);
}

#[test]
fn favourites_and_recent_pieces_last_from_one_run_to_the_next() {
    let desk = Desk::new();
    desk.write("game/kits/own.ron", KIT);
    let mut window = desk.window();
    ["Iron door", "Stool", "Add to favourites: Stool"].iter().for_each(|label| window.press_last(label));
    let mut window = desk.window();
    window.press_last("Favourites");
    assert_eq!(tiles(&window), ["Stool"]);
    window.press_last("Remove from favourites: Stool");
    assert!(window.shows("Click the star on a piece to keep it here."));
    window.press_last("Recent");
    assert_eq!(tiles(&window), ["Iron door", "Stool"]);
}

#[test]
fn a_cached_thumbnail_is_drawn_again_only_when_its_model_changes() {
    let desk = Desk::new();
    desk.write("game/kits/own.ron", r#"[Piece(id: "flag", mount: Free(), model: File(path: "flag.obj"))]"#);
    desk.write("game/kits/flag.obj", "mtllib flag.mtl\nusemtl cloth\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    desk.write("game/kits/flag.mtl", "newmtl cloth\nKd 1 0 0\n");
    let cached = || {
        let path = fs::read_dir(desk.path("cache/thumbnails")).ok()?.next()?.ok()?.path();
        let bytes = fs::read(&path).ok()?;
        let picture = image::load_from_memory(bytes.get(8..)?).ok()?.into_rgba8();
        Some((path.metadata().ok()?.modified().ok()?, picture.pixels().any(|pixel| pixel[2] > 128 && pixel[0] < 64)))
    };
    desk.window().wait_for("a picture", |_| cached().is_some());
    let red = cached();
    let mut window = desk.window();
    window.wait_for("the model", |window| window.editor().level.project.catalog().pieces()[0].is_loaded());
    window.harness.run_steps(20);
    assert_eq!(cached(), red.filter(|(_, is_blue)| !is_blue));
    desk.write("game/kits/flag.mtl", "newmtl cloth\nKd 0 0 1.0\n");
    window.wait_for("a blue picture", |_| cached().is_some_and(|(_, is_blue)| is_blue));
}
