//! The grid that is drawn: that of the layer which the tool works on, at the current storey.
//!
//! The renderer's endless grid is level and runs through the world's origin. A layer that is turned or shifted off it
//! gets a patch of lines around the middle of the view instead.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use gridwright_core::grid::{Cell, Rect};
use gridwright_core::level::LayerGrid;
use gridwright_render::Grid;

use super::marks::Marks;
use crate::editor::Editor;

/// In cells.
const PATCH_RADIUS: i32 = 16;

fn frame(editor: &Editor) -> Option<&LayerGrid> {
    editor.workbench.framed(editor.level.document.view()).frame()
}

/// From cells to the world, with the current storey's floor at height 0.
fn world_from_cells(editor: &Editor, layer: &LayerGrid) -> Affine3A {
    let raised = Affine3A::from_translation(Vec3::Y * f32::from(editor.workbench.storey()));
    layer.world_from_layer * Affine3A::from_scale(layer.cells.block()) * raised
}

/// The cell size and height of the endless grid that has these cells, if one has.
fn as_endless(world_from_cells: Affine3A) -> Option<(Vec2, f32)> {
    let [x, _, z, origin] = world_from_cells.to_cols_array_2d().map(Vec3::from);
    let size = Vec2::new(x.x, z.z).abs();
    let in_cells = origin.xz() / size;
    let is_square = x.yz().length() < size.x * 1e-4 && z.xy().length() < size.y * 1e-4;
    (is_square && in_cells.abs_diff_eq(in_cells.round(), 1e-3)).then_some((size, origin.y))
}

pub(super) fn endless(editor: &Editor, color: [u8; 4]) -> Option<Grid> {
    let (grid, storey) = (editor.level.document.level().grid(), editor.workbench.storey());
    let (cell_size, height) = match frame(editor) {
        Some(layer) => as_endless(world_from_cells(editor, layer))?,
        None if storey == 0 => (grid.cell(), 0.0),
        None => (grid.cell(), editor.viewport.grid_datum + f32::from(storey) * grid.storey_height),
    };
    editor.preferences.show_grid.then_some(Grid { height, cell_size, color })
}

#[derive(PartialEq)]
pub(super) struct Patch {
    world_from_cells: Affine3A,
    middle: Cell,
}

impl Patch {
    pub fn of(editor: &Editor) -> Option<Self> {
        let world_from_cells = world_from_cells(editor, frame(editor).filter(|_| editor.preferences.show_grid)?);
        let middle = Cell::containing(world_from_cells.inverse().transform_point3(editor.viewport.camera.target).xz());
        as_endless(world_from_cells).is_none().then_some(Self { world_from_cells, middle })
    }

    /// It fades toward its rim.
    pub fn mark(&self, marks: &mut Marks) {
        let point = |cell: Cell| self.world_from_cells.transform_point3(Vec3::new(cell.x as f32, 0.0, cell.z as f32));
        for cell in Rect::of(self.middle).grown(PATCH_RADIUS).cells() {
            let strength = 1.0 - (cell - self.middle).corner().length() / PATCH_RADIUS as f32;
            for step in [Cell::new(1, 0), Cell::new(0, 1)].into_iter().filter(|_| strength > 0.0) {
                marks.tinted_line(point(cell), point(cell + step), [150, 160, 175, (strength * 170.0) as u8], 1.0);
            }
        }
    }
}
