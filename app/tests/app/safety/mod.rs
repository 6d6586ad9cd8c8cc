//! Recovery, comparing, merging and mods.

mod command_line;
mod kills;
mod map_commands;
mod map_window;
mod recovering;
mod teams;

/// A level's text.
fn level(records: &str) -> String {
    format!("[\nVersion(1),\n{records}\n]\n")
}

/// Two tile sets whose first numbers are `a` and `b`, and a row of four cells.
fn tiled_map(a: u32, b: u32, cells: &str) -> String {
    let mut sets = [(a, "a"), (b, "b")];
    sets.sort_unstable();
    let sets = sets.map(|(first, name)| {
        format!(r#"<tileset firstgid="{first}" name="{name}" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#)
    });
    format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
 {}
 <layer id="1" name="Ground" width="4" height="1"><data encoding="csv">{cells}</data></layer>
</map>"#,
        sets.join("\n ")
    )
}

/// Writes a map with its sheet of four tiles.
fn write_map(path: &std::path::Path, text: &str) {
    std::fs::create_dir_all(path.with_file_name("")).unwrap();
    image::RgbaImage::from_pixel(16, 16, image::Rgba([255; 4])).save(path.with_file_name("sheet.png")).unwrap();
    std::fs::write(path, text).unwrap();
}

const MAIN: &str = "levels/main.level.ron";
const FLOOR: &str = r#"Cell("floor", 0, 0, 0),"#;
