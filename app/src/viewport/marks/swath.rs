//! The cells that very many pieces stand on, as a few rectangles.

use glam::{Affine3A, Vec3};
use gridwright_core::grid::{CHUNK_SIDE, ChunkPos, Slot};
use gridwright_core::level::{Placed, View};
use gridwright_core::ustr::Ustr;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Swath {
    /// By chunk, storey and the layer, if that has a grid of its own.
    patches: FxHashMap<(ChunkPos, i16, Option<Ustr>), Patch>,
}

struct Patch {
    /// A bit for each cell.
    rows: [u32; CHUNK_SIDE as usize],
    /// The highest base of its pieces.
    height: f32,
    /// From cells across and metres up.
    world_from_cells: Affine3A,
}

impl Swath {
    pub fn add<'a>(&mut self, view: View<'a>, piece: Placed<'a>) {
        let own = view.own_grid(&piece);
        let grid = own.map_or(view.grid(), |layer| &layer.cells);
        let (height, layer) = (piece.base(grid), own.map(|_| piece.layer()));
        let mut fill = |cell| {
            let patch = self.patches.entry((ChunkPos::of(cell), piece.storey, layer)).or_insert_with(|| {
                let corner = grid.to_world(ChunkPos::of(cell).rect().min.corner(), 0.0);
                let world_from_cells = own.map_or(Affine3A::IDENTITY, |layer| layer.world_from_layer)
                    * Affine3A::from_translation(corner)
                    * Affine3A::from_scale(grid.to_world(glam::Vec2::ONE, 1.0));
                Patch { rows: Default::default(), height, world_from_cells }
            });
            patch.rows[cell.z.rem_euclid(CHUNK_SIDE) as usize] |= 1 << cell.x.rem_euclid(CHUNK_SIDE);
            patch.height = patch.height.max(height);
        };
        match piece.slot {
            Slot::Cell(..) => piece.layout().footprint.cells.iter().for_each(|&cell| fill(cell + piece.anchor())),
            _ => fill(piece.anchor()),
        }
    }

    pub fn quads(self) -> impl Iterator<Item = [Vec3; 4]> {
        self.patches.into_values().flat_map(Patch::quads)
    }
}

impl Patch {
    /// Each is as wide and then as deep as it can be.
    fn quads(mut self) -> Vec<[Vec3; 4]> {
        let mut quads = Vec::new();
        for north in 0..self.rows.len() {
            while self.rows[north] != 0 {
                let west = self.rows[north].trailing_zeros();
                let width = (self.rows[north] >> west).trailing_ones();
                let run = u32::MAX >> (u32::BITS - width) << west;
                let depth = self.rows[north..].iter().take_while(|&row| row & run == run).count();
                self.rows[north..][..depth].iter_mut().for_each(|row| *row &= !run);
                let (east, south) = (west + width, north + depth);
                let corner =
                    |(x, z)| self.world_from_cells.transform_point3(Vec3::new(x as f32, self.height, z as f32));
                quads.push([(west, north), (east, north), (east, south), (west, south)].map(corner));
            }
        }
        quads
    }
}
