//! A small kit with one tile set of each kind.

use gridwright_core::catalog::{Catalog, Definition, Template, TileSetSpec};
use gridwright_core::document::Document;
use gridwright_core::grid::{Cell, Rect};
use gridwright_core::level::{Level, ground_layer};
use gridwright_core::plan::Command;
use gridwright_core::terrain::{Resolved, resolve, tile_at};

pub use crate::fixture::{reopened, ron, saved};

const KIT: &str = r#"[
    Terrain(id: "grass"), Terrain(id: "sand"), Terrain(id: "road"), Terrain(id: "pond"), Terrain(id: "wall"),
    Terrain(id: "bedrock", locked: true), Terrain(id: "moss", layer: "decor"),
    TileSet(id: "props", image: "props.png", tile_size: (8, 8), tiles: [(tile: (9, 9), locked: true)]),
    TileSet(id: "road", matching: Sides, terrains: ["road"], turn: true, tiles: [
        (tile: "lone", pattern: (0, 0, 0, 0, 1, 0, 0, 0, 0)),
        (tile: "end", pattern: (0, 1, 0, 0, 1, 0, 0, 0, 0), model: Shapes([Box(size: (0.2, 0.1, 0.4), at: (0, 0, -0.3))])),
        (tile: "straight", pattern: (0, 1, 0, 0, 1, 0, 0, 1, 0), weight: 3),
        (tile: "cracked", pattern: (0, 1, 0, 0, 1, 0, 0, 1, 0)),
        (tile: "bend", pattern: (0, 1, 0, 0, 1, 1, 0, 0, 0)),
        (tile: "tee", pattern: (0, 1, 0, 1, 1, 1, 0, 0, 0)),
        (tile: "cross", pattern: (0, 1, 0, 1, 1, 1, 0, 1, 0)),
    ]),
    Piece(id: "paving", mount: Cell(layer: "floor"), terrain: Fixed("road")),
    Piece(id: "mound", mount: Cell(), terrain: Auto("sand")),
    Piece(id: "hatch", mount: Cell(layer: "rug"), terrain: Tile(set: "props", tile: (1, 1))),
    Piece(id: "mossy", mount: Cell(), terrain: Fixed("moss")),
    Piece(id: "crate", mount: Cell()),
    Piece(id: "tent", mount: Cell(), rules: [Ground()]),
]"#;

/// Around the origin, where four chunks meet.
pub const AREA: Rect = Rect { min: Cell::new(-20, -20), max: Cell::new(20, 20) };

pub fn sheet(terrain: &str, template: Template) -> TileSetSpec {
    let mut set: TileSetSpec =
        ron(&format!(r#"(id: "{terrain}", image: "a.png", tile_size: (8, 8), terrains: ["{terrain}"])"#));
    template.apply(&mut set, (0, 0), 1, 0);
    set
}

pub fn definitions() -> Vec<Definition> {
    let sheets = [sheet("pond", Template::Corners16), sheet("wall", Template::Blob47)];
    ron::<Vec<Definition>>(KIT).into_iter().chain(sheets.map(|set| Definition::TileSet(set.into()))).collect()
}

pub fn empty(project: &str, definitions: Vec<Definition>) -> Document {
    Document::new(Level::new(Catalog::from_definitions(ron(project), definitions).unwrap().into()))
}

/// Every command must be accepted.
pub fn built(commands: &str) -> Document {
    let mut document = empty("()", definitions());
    assert_eq!(run(&mut document, commands), "");
    document
}

/// The distinct codes of the refusals.
pub fn run(document: &mut Document, commands: &str) -> String {
    let reports = ron::<Vec<Command>>(&format!("[{commands}]")).into_iter().map(|command| document.run(command));
    let mut codes: Vec<_> =
        reports.flat_map(|it| it.verdicts.refusals().map(|it| it.code().as_str()).collect::<Vec<_>>()).collect();
    codes.dedup();
    codes.join(" ")
}

pub fn tiles(document: &Document) -> Vec<(Cell, Resolved)> {
    resolve(document.view(), ground_layer(), AREA).iter().map(|(cell, resolved)| (cell, *resolved)).collect()
}

/// Its key, then its yaw and flip if it has any.
pub fn tile(document: &Document, x: i32, z: i32) -> String {
    tile_at(document.view(), ground_layer(), Cell::new(x, z)).map_or("none".into(), |Resolved { tile, .. }| {
        let yaw = Some(tile.orientation.yaw()).filter(|&yaw| yaw != 0).map(|yaw| format!(" {yaw}")).unwrap_or_default();
        format!("{}{yaw}{}", tile.key, if tile.orientation.flip_x() { " flipped" } else { "" }).replace('"', "")
    })
}

pub fn count(document: &Document, terrain: &str) -> usize {
    let runs = document.level().terrain().runs();
    runs.iter().filter(|run| run.3.terrain == Some(terrain.into())).map(|run| run.2).sum()
}

pub const FIELD: &str = r#"Paint(terrain: "grass", shape: Rect, from: (-10, -10), to: (9, 9)),"#;
