//! Tabs, and ways of looking at a level.

use std::path::Path;

use gridwright::open_level::OpenLevel;
use gridwright::scene::{Graphics, LevelScene};
use gridwright_core::grid::Slot;
use gridwright_core::level::Level;
use gridwright_render::{Camera, Frame, Gpu, Overlay, Projection, Quality, Sight, Target};

use crate::driver::{Driver, HUT};

#[test]
fn each_tab_keeps_its_level_history_and_camera() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.keys("7 PageUp");
    let camera = editor.editor().viewport.camera;
    editor.keys("Ctrl+N");
    editor.script(r#"Place(piece: "crate", at: Cell(0, 0))"#);
    assert_eq!((editor.count("floor"), editor.editor().workbench.storey()), (0, 0));
    editor.press("main");
    assert_eq!(
        (editor.count("floor"), editor.editor().viewport.camera, editor.editor().workbench.storey()),
        (6, camera, 1)
    );
    editor.keys("Ctrl+Z Ctrl+Tab");
    assert_eq!(editor.count("crate"), 1);
    editor.keys("Ctrl+O");
    editor.enter("Path", "main.level.ron");
    assert_eq!(
        (editor.editor().levels().count(), editor.count("floor"), editor.count("door")),
        (2, 6, 0),
        "it is not opened twice"
    );

    editor.keys("Ctrl+Q");
    assert!(editor.shows("Save changes to main?"));
    editor.press("Save");
    assert!(editor.shows("Save changes to untitled?"));
}

#[test]
fn a_level_reopens_as_it_was_seen_with_its_bookmarks() {
    let mut editor = Driver::new();
    editor.keys("3 Ctrl+2");
    let marked = editor.editor().viewport.camera;
    editor.keys("7");
    let last = editor.editor().viewport.camera;
    editor.keys("Ctrl+W Ctrl+O");
    editor.enter("Path", "main.level.ron");
    assert_eq!(editor.editor().viewport.camera, last);
    editor.keys("Alt+2");
    assert_eq!(editor.editor().viewport.camera, marked);
}

#[test]
fn the_plan_view_comes_and_goes_and_eye_height_stands_on_the_floor() {
    let mut editor = Driver::new();
    editor.script(HUT);
    let before = editor.editor().viewport.camera;
    editor.keys("9");
    assert!(editor.editor().viewport.camera.orthographic && editor.editor().viewport.tint_rooms);
    editor.keys("9");
    assert_eq!((editor.editor().viewport.camera, editor.editor().viewport.tint_rooms), (before, false));
    editor.keys("9");
    editor.hover((1.5, 0.5, 0.1));
    editor.keys("0");
    assert!(editor.editor().viewport.camera.eye().abs_diff_eq(glam::vec3(3.0, 1.75, 1.0), 0.01));
}

#[test]
fn a_tool_reaches_through_a_front_wall_that_is_seen_through() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.choose("crate");
    editor.keys("Z");
    editor.click((0.5, 1.5, 0.1));
    let placed =
        editor.editor().level.document.level().pieces().find(|piece| piece.def == "crate").map(|piece| piece.slot);
    assert_eq!(placed, Some(Slot::Cell(0, 1)));
}

/// A half-transparent red map of `side` by `side` cells.
fn red_map(folder: &Path, side: usize) -> OpenLevel {
    image::RgbaImage::from_pixel(8, 8, image::Rgba([255, 0, 0, 255])).save(folder.join("red.png")).unwrap();
    let (size, gids) = (format!(r#"width="{side}" height="{side}""#), vec!["1"; side * side].join(","));
    let text = format!(
        r#"<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="red.png"/></tileset>
        <layer id="1" name="l" {size} opacity="0.5"><data encoding="csv">{gids}</data></layer></map>"#
    );
    std::fs::write(folder.join("map.tmx"), text).unwrap();
    OpenLevel::open(&folder.join("map.tmx")).unwrap()
}

#[test]
fn far_flat_terrain_takes_a_few_draws_and_looks_as_it_does_up_close() {
    let (folder, gpu) = (tempfile::tempdir().unwrap(), Gpu::headless().unwrap());
    let (map, mut graphics) = (red_map(folder.path(), 300), Graphics::new(&gpu));
    let (level, mut target) = (map.document.level(), Target::new(&gpu, [64, 64]));
    let mut scene = LevelScene::complete(level, &mut graphics);
    let [far, near, far_again] = [290.0, 10.0, 290.0].map(|height| {
        let (middle, projection) = (glam::vec3(150.0, 0.0, 150.0), Projection::Orthographic { height });
        let camera = Camera { eye: middle + glam::Vec3::Y, target: middle, up: glam::Vec3::NEG_Z, projection };
        scene.look(level, Sight::new(camera, target.size()));
        scene.update(level, None, &mut graphics, None);
        graphics.sweep();
        let frame =
            Frame { background: gridwright_render::Background::Transparent, ..Frame::new(camera, Quality::Low) };
        let stats = graphics.renderer.render(&mut target, &mut scene.scene, &Overlay::new(), &frame);
        (stats.draw_calls, target.read().unwrap().rgba)
    });
    assert_eq!(far.0, 5, "four regions and the backdrop");
    assert!(far.1[0] > 150 && far.1[1] == 0, "{:?} is not red", &far.1[..4]);
    assert!(far.1 == near.1 && far == far_again);
}

#[test]
fn a_note_on_a_map_raises_no_banner() {
    let text = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="missing.tsx"/></map>"#;
    let editor = Driver::on_file("map.tmx", text);
    assert_eq!(editor.editor().level.faults.iter().map(|fault| fault.code).collect::<Vec<_>>(), ["in_map"]);
    assert!(!editor.shows("last good version"));
}

#[test]
fn a_finished_picture_has_no_markers() {
    let mut editor = Driver::new();
    let catalog = editor.editor().level.project.catalog().clone();
    let marker = catalog.pieces().iter().find(|def| def.is_region()).unwrap().id;
    let is_drawn =
        |level: &Level| LevelScene::complete(level, &mut Graphics::new(&Gpu::headless().unwrap())).bounds().is_some();
    editor.script(&format!(r#"Place(piece: "{marker}", at: Free(0, 0, 0))"#));
    assert!(!is_drawn(editor.editor().level.document.level()));
    editor.script(r#"Place(piece: "crate", at: Cell(9, 9))"#);
    assert!(is_drawn(editor.editor().level.document.level()));
}

#[test]
fn a_large_difference_is_marked_throughout_and_leaves_room_for_the_ghost() {
    let mut editor = Driver::new();
    editor.script(r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (59, 59))"#);
    editor.harness.state_mut().viewport.frame_all();
    editor.keys("7");
    let spots = [(2.5, 2.5, 0.1), (57.5, 57.5, 0.1), (30.5, 30.5, 0.1)];
    let plain = spots.map(|spot| editor.color_at(spot));
    gridwright::actions::by_id("team.compare_saved").unwrap().run_if_enabled(editor.harness.state_mut());
    editor.settle();
    let compared = spots.map(|spot| editor.color_at(spot));
    assert!(plain.iter().zip(compared).all(|(plain, compared)| compared[0] + 10 < plain[0]), "{plain:?} {compared:?}");

    editor.choose("crate");
    let camera = &mut editor.harness.state_mut().viewport.camera;
    (camera.pitch, camera.distance) = (0.3, 8.0);
    editor.settle();
    let above_the_cell = (30.5, 30.5, 0.6);
    let bare = editor.color_at(above_the_cell);
    editor.hover(spots[2]);
    assert_ne!(editor.color_at(above_the_cell), bare);
}

#[test]
fn zooming_takes_the_camera_from_a_framing_that_is_under_way() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.hover((1.0, 1.0, 0.0));
    let before = editor.editor().viewport.camera.distance;
    editor.harness.state_mut().viewport.frame_all();
    editor.send(egui::Event::Zoom(4.0));
    assert_eq!(editor.editor().viewport.camera.distance, before / 4.0);
}
