//! Paints 1024 × 1024 cells with blobs of two terrains, resolves a 16-tile corner set over them, and meshes them.
//!
//! Painting goes through the same commands, rules and history
//! as any edit.

use std::sync::Arc;

use gridwright_core::catalog::{Catalog, Definition, Pattern, ProjectSpec, Template, TerrainSpec, TileSetSpec};
use gridwright_core::document::Document;
use gridwright_core::grid::{Cell, ChunkPos, Rect, Shape};
use gridwright_core::level::{Level, ground_layer};
use gridwright_core::plan::{Command, Paint};
use gridwright_core::terrain::{Origin, Site, Tiles, resolve};
use rayon::prelude::*;

use crate::{peers, percentile, row, timed};

const AREA: Rect = Rect { min: Cell::new(0, 0), max: Cell::new(1023, 1023) };
const RUNS: usize = 9;

fn is_in_blob(cell: Cell) -> bool {
    let (x, z) = (f64::from(cell.x), f64::from(cell.z));
    AREA.contains(cell) && (x * 0.21).sin() + (z * 0.17).sin() + ((x + z) * 0.05).sin() > 0.1
}

fn catalog(set: Option<&TileSetSpec>) -> Arc<Catalog> {
    let terrains = ["a", "b"].map(|id| Definition::Terrain(TerrainSpec::new(id.into()).into()));
    let definitions = terrains.into_iter().chain(set.map(|set| Definition::TileSet(set.clone().into())));
    Catalog::from_definitions(ProjectSpec::default(), definitions.collect()).expect("the kit is sound").into()
}

fn record<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let (milliseconds, made) = timed(work);
    times.push(milliseconds);
    made
}

/// Checks each tile against the blobs themselves.
fn assert_right(set: &TileSetSpec, tiles: &[Tiles]) {
    assert_eq!(tiles.iter().flat_map(Tiles::iter).count(), 1024 * 1024);
    tiles.par_iter().flat_map_iter(Tiles::iter).for_each(|(cell, resolved)| {
        let corner = |x, z| 1 + u8::from((cell + Cell::new(x, z)).around_corner().cells().any(is_in_blob));
        let expected = Pattern([corner(0, 0), 0, corner(1, 0), 0, 0, 0, corner(0, 1), 0, corner(1, 1)]);
        assert_eq!(
            (set.tile(resolved.tile.key).and_then(|it| it.pattern), resolved.origin),
            (Some(expected), Origin::Matched)
        );
    });
}

pub fn run() {
    let (image, terrains) = (Some("tiles.png".into()), vec!["a".into(), "b".into()]);
    let mut set =
        TileSetSpec { id: "blobs".into(), image, tile_size: Some((16, 16)), terrains, ..TileSetSpec::default() };
    Template::Corners16.apply(&mut set, (0, 0), 2, 1);
    let blobs: Vec<Cell> = AREA.cells().filter(|&cell| is_in_blob(cell)).collect();
    let paint = |terrain: &str, shape, from, to, via| {
        Command::Paint(Paint { terrain: terrain.into(), shape, from, to, via, ..Paint::default() })
    };
    let chunks: Vec<ChunkPos> = ChunkPos::split(AREA).map(|(chunk, _)| chunk).collect();

    let [mut painting, mut resolving, mut both, mut dabbing, mut meshing] = [const { Vec::new() }; 5];
    for run in 0..RUNS {
        let mut document = Document::new(Level::new(catalog(Some(&set))));
        let strokes = [
            paint("a", Shape::Rect, AREA.min, AREA.max, Vec::new()),
            paint("b", Shape::Points, blobs[0], blobs[0], blobs.clone()),
        ];
        let tiles: Vec<Tiles> = record(&mut both, || {
            record(&mut painting, || strokes.map(|stroke| document.run(stroke)));
            let view = document.view();
            record(&mut resolving, || {
                chunks.par_iter().map(|chunk| resolve(view, ground_layer(), chunk.rect())).collect()
            })
        });
        if run == 0 {
            assert_right(&set, &tiles);
        }
        record(&mut dabbing, || {
            assert!(document.run(paint("a", Shape::Line, blobs[9000], blobs[9000], Vec::new())).changed);
            resolve(document.view(), ground_layer(), Rect::of(blobs[9000]).grown(1))
        });
        document.set_catalog(catalog(None));
        let view = document.view();
        let meshes = chunks.par_iter().flat_map_iter(|&chunk| Site::read(view, chunk).meshes());
        assert!(record(&mut meshing, || meshes.map(|mesh| mesh.model.triangles()).sum::<usize>()) > 0);
    }
    let solver =
        peers::run("tiled_wang.py", "tiled", &["1024", "3"]).and_then(|peer| Some(peer["apply_s"].as_f64()? * 1000.0));
    let rows = [
        ("Paint terrain", painting, None),
        ("Resolve its tiles", resolving, None),
        ("Paint and resolve", both, solver),
        ("Paint and resolve one cell", dabbing, None),
        ("Mesh it as colours", meshing, None),
    ];
    rows.into_iter().for_each(|(work, times, peer)| row(work, 1024 * 1024, percentile(times, 0.5), "ms", peer));
}
