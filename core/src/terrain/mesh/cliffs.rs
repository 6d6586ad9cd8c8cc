//! The upright faces between ground cells of different heights, and at the edge of raised ground.

use glam::{Vec2, Vec4};

use super::Site;
use super::canvas::{Canvas, SQUARE, Vertex};
use super::plain::Plain;
use super::relief::Facet;
use crate::catalog::TerrainSpec;
use crate::grid::{Cell, Side};
use crate::model::Material;
use crate::terrain::resolve::cell_bits;
use crate::terrain::{CORNERS, Tiles};

/// How far, in cells, the terrain's own colour hangs over the top.
const LIP: f32 = 0.07;

pub(super) fn draw(site: &Site, plain: &Plain, tiles: &Tiles, canvas: &mut Canvas) {
    if site.relief.is_level() {
        return;
    }
    let (catalog, grid, patch) = (site.view.catalog(), site.view.grid(), &plain.layer.patch);
    let (coat, lip) = (canvas.coat(plain.layer.stratum, &Material::default()), LIP * grid.cell().min_element());
    let metres = |steps: i16| f32::from(steps) * grid.height_step;
    for (cell, side) in site.rect.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        // A cell with no ground counts as height 0.
        let (ends, beside) = ([side as usize, (side as usize + 1) % 4], cell.step(side));
        let tops = ends.map(|corner| metres(site.relief.heights(cell)[corner]));
        let feet = [3, 2].map(|step| metres(site.relief.heights(beside)[(side as usize + step) % 4]));
        let drops = [tops[0] - feet[0], tops[1] - feet[1]];
        if drops.iter().all(|&drop| drop <= 0.0) || patch.cover(cell).is_empty() {
            continue;
        }
        // Where the two edges cross, each cell draws the part in which it is the higher.
        let crossing = drops[0] / (drops[0] - drops[1]);
        let shares = [if drops[0] < 0.0 { crossing } else { 0.0 }, if drops[1] < 0.0 { crossing } else { 1.0 }];
        let spec = plain.id(plain.at(cell)).and_then(|id| catalog.terrain(id));
        let rock = Vec4::from(spec.map_or(TerrainSpec::ROCK, |spec| spec.cliff).to_linear());
        let turf = spec.map_or(rock, |spec| spec.color.to_linear().into());
        let sunk = sunk_depth(site, tiles, beside);
        // The top, the bottom of the lip and the foot, at each end.
        let [start, end] = [0, 1].map(|end| {
            let along = |pair: [f32; 2]| pair[0] + (pair[1] - pair[0]) * shares[end];
            let (top, foot) = (along(tops), along(feet) - sunk);
            let grain = 0.9 + 0.2 * (cell_bits(cell + CORNERS[ends[end]], 1) & 255) as f32 / 255.0;
            (SQUARE[ends[0]].lerp(SQUARE[ends[1]], shares[end]), [top, (top - lip).max(foot), foot], grain)
        });
        for (band, color, shades) in [(0, turf, [0.8, 0.7]), (1, rock, [1.0, 0.72])] {
            let vertex = |(within, heights, grain): (Vec2, [f32; 3], f32), row: usize| Vertex {
                above: heights[band + row],
                normal: side.direction(),
                color: (color * shades[row] * if band == 0 { 1.0 } else { grain }).min(Vec4::ONE).with_w(1.0),
                ..Vertex::new(within, Vec2::ZERO)
            };
            canvas.drape(
                coat,
                &Facet::level(cell, 0),
                &[vertex(start, 0), vertex(end, 0), vertex(end, 1), vertex(start, 1)],
            );
        }
    }
}

/// How far a cell's model lies under the ground that it replaces, as a river bed does.
fn sunk_depth(site: &Site, tiles: &Tiles, cell: Cell) -> f32 {
    let model = tiles.get(cell).and_then(|resolved| {
        let set = site.view.catalog().tile_set(resolved.tile.set).filter(|set| set.spec.replaces_ground)?;
        set.model(resolved.tile.key, cell_bits(cell, site.view.settings().seed))
    });
    model.map_or(0.0, |model| (-model.bounds.min.y).max(0.0))
}
