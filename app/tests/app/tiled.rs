//! Tiled maps in the window.

use gridwright::open_level::OpenLevel;

use crate::driver::Driver;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Red tiles under a half-clear layer with one tall blue tile, across the border of two chunks, and one object.
const MAP: &str = r#"<map orientation="orthogonal" width="6" height="4" tilewidth="8" tileheight="8" infinite="1">
<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
<tileset firstgid="5" name="tall" tilewidth="8" tileheight="16"><image source="a.png"/></tileset>
<layer id="1" name="Low"><data encoding="csv"><chunk x="0" y="-1" width="4" height="2">1,1,1,1,1,6,1,1</chunk></data></layer>
<objectgroup id="2" name="Things"><object id="1" name="door" x="0" y="16" width="16" height="16"/>
<object id="2" gid="2" x="24" y="8"/></objectgroup>
<layer id="3" name="Veil" opacity="0.5"><data encoding="csv"><chunk x="3" y="0" width="1" height="1">1</chunk></data></layer>
</map>"#;

fn on_the_map() -> Driver {
    Driver::on(|folder| {
        let sheet = image::RgbaImage::from_fn(16, 16, |x, _| image::Rgba(if x < 8 { RED } else { BLUE }));
        sheet.save(folder.join("a.png")).unwrap();
        std::fs::write(folder.join("map.tmx"), MAP).unwrap();
        OpenLevel::open(&folder.join("map.tmx")).unwrap()
    })
}

fn saved(driver: &mut Driver) -> String {
    driver.keys("Ctrl+S");
    driver.wait_for("the save", |driver| !driver.editor().level.is_unsaved());
    std::fs::read_to_string(driver.scratch("map.tmx")).unwrap()
}

#[test]
fn a_map_opens_from_above_with_its_pictures_in_order_and_can_be_stamped() {
    let mut driver = on_the_map();
    let expected = [((0.5, -0.5), RED), ((1.5, -0.5), BLUE), ((2.5, 0.5), RED), ((3.5, 0.5), [128, 0, 127, 255])];
    for ((x, z), color) in expected {
        let shown = driver.color_at((x, z, 0.0));
        assert!(shown.iter().zip(color).all(|(shown, wanted)| shown.abs_diff(wanted) <= 2), "{shown:?} at {x}, {z}");
    }
    driver.press("Tile (1, 0)");
    driver.click((2.5, 0.5, 0.0));
    assert_eq!(saved(&mut driver), MAP.replace("1,6,1,1", "1,6,2,1"));
}

#[test]
fn an_object_is_picked_resized_and_given_a_property() {
    let mut driver = on_the_map();
    driver.press("Select");
    driver.click((0.7, 2.7, 0.0));
    driver.drag((2.0, 3.0, 0.0), (3.0, 3.0, 0.0));
    driver.enter("New property", "target");
    driver.fill_in("target", "cellar");
    driver.keys("Enter");
    let saved = saved(&mut driver);
    assert!(saved.contains(r#"x="0" y="16" width="24" height="16">"#), "{saved}");
    assert!(saved.contains(r#"<property name="target" value="cellar"/>"#), "{saved}");
    driver.press("Remove target");
    assert!(!driver.text().contains("cellar"));
}

#[test]
fn saving_takes_a_value_that_is_still_being_typed() {
    let mut driver = on_the_map();
    driver.press("Select");
    driver.click((0.7, 2.7, 0.0));
    driver.enter("New property", "target");
    driver.fill_in("target", "cellar");
    let saved = saved(&mut driver);
    assert!(saved.contains(r#"<property name="target" value="cellar"/>"#), "{saved}");
}
