//! The ground's heights around a chunk, and slopes that are smooth wherever cells are joined.

use std::hash::{Hash, Hasher};

use glam::{Vec2, Vec3};

use crate::grid::{Cell, ChunkPos, Grid, Rect};
use crate::level::{TerrainCell, View, ground_layer};
use crate::terrain::{CORNERS, height_in_cell};

/// Slopes are shaded as this much steeper than they are, or gentle hills of one colour would not be seen.
const EMPHASIS: f32 = 2.0;

#[derive(Default)]
pub(super) struct Relief {
    min: Cell,
    width: usize,
    /// Empty if all are 0.
    heights: Vec<[i16; 4]>,
}

/// The ground of one cell.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub cell: Cell,
    pub heights: [i16; 4],
    /// At each corner, in steps a cell.
    gradients: [Vec2; 4],
}

impl Hash for Relief {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.heights.as_flattened().hash(hasher);
    }
}

impl Relief {
    pub fn read(view: View, rect: Rect) -> Self {
        let mut relief = Self { min: rect.min, width: rect.size().x as usize, heights: Vec::new() };
        for (at, share) in ChunkPos::split(rect) {
            let Some(chunk) = view.terrain_chunk(ground_layer(), at) else { continue };
            let heights = share.cells().map(|cell| (cell, chunk.heights(ChunkPos::index_of(cell))));
            for (cell, heights) in heights.filter(|(_, heights)| *heights != [0; 4]) {
                relief.heights.resize(relief.width * rect.size().z as usize, [0; 4]);
                let index = relief.index(cell);
                relief.heights[index] = heights;
            }
        }
        relief
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.z - self.min.z) as usize * self.width + (cell.x - self.min.x) as usize
    }

    pub fn is_level(&self) -> bool {
        self.heights.is_empty()
    }

    pub fn heights(&self, cell: Cell) -> [i16; 4] {
        self.heights.get(self.index(cell)).copied().unwrap_or_default()
    }

    /// Whether the four cells at an intersection have one height there.
    pub fn is_joined(&self, intersection: Cell) -> bool {
        let height = |corner: usize| self.heights(intersection - CORNERS[corner])[corner];
        (1..4).all(|corner| height(corner) == height(0))
    }

    pub fn facet(&self, cell: Cell) -> Facet {
        let heights = self.heights(cell);
        let gradient = |own: usize| {
            let around = (0..4).map(|corner| (corner, self.heights(cell + CORNERS[own] - CORNERS[corner])));
            let joined = around.filter(|(corner, theirs)| theirs[*corner] == heights[own]);
            let (sum, count) = joined.fold((Vec2::ZERO, 0.0), |(sum, count), (_, theirs)| {
                let [nw, ne, se, sw] = theirs.map(f32::from);
                (sum + Vec2::new(ne + se - nw - sw, sw + se - nw - ne) / 2.0, count + 1.0)
            });
            sum / count
        };
        Facet { cell, heights, gradients: if self.is_level() { [Vec2::ZERO; 4] } else { [0, 1, 2, 3].map(gradient) } }
    }
}

impl Facet {
    pub fn level(cell: Cell, height: i16) -> Self {
        Self { cell, heights: [height; 4], gradients: [Vec2::ZERO; 4] }
    }

    /// Level, and shaded as such.
    pub fn is_flat(&self) -> bool {
        self.heights == [self.heights[0]; 4] && self.gradients == [Vec2::ZERO; 4]
    }

    /// Whether its two triangles lie in different planes.
    pub fn is_folded(&self) -> bool {
        let [nw, ne, se, sw] = self.heights.map(i32::from);
        nw + se != ne + sw
    }

    pub fn height(&self, within: Vec2, grid: &Grid) -> f32 {
        height_in_cell(TerrainCell { heights: self.heights, ..TerrainCell::default() }, within, grid)
    }

    /// A normal of something that lies on level ground, as it is on this.
    pub fn tilted(&self, normal: Vec3, within: Vec2, grid: &Grid) -> Vec3 {
        let ([nw, ne, se, sw], within) = (self.gradients, within.clamp(Vec2::ZERO, Vec2::ONE));
        let slope = nw.lerp(ne, within.x).lerp(sw.lerp(se, within.x), within.y) * grid.height_step / grid.cell();
        (normal - Vec3::new(slope.x, 0.0, slope.y) * (EMPHASIS * normal.y)).normalize_or(Vec3::Y)
    }
}
