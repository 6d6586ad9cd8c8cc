//! The mount and pivot for each kind of model.

use glam::{Vec3, Vec3Swizzles};
use ustr::ustr;

use super::junction::lined_sides;
use super::measure::turn_between;
use super::pivot::{self, Posed};
use super::words::Sense;
use super::{Drafter, Kind, Specimen, roof};
use crate::catalog::{
    CellMount, CornerHosts, CornerMount, Dressing, EdgeMount, FaceMount, FreeMount, Mount, OBJECT_LAYER,
};
use crate::grid::{Cell, Side};

impl Drafter {
    pub(super) fn mount(&self, specimen: &Specimen, kind: Kind) -> (Mount, Posed) {
        let module = &self.module;
        let on_layer = |posed: Posed, layer: &str| (Mount::Cell(self.footprint(&posed, layer)), posed);
        let in_cells = |layer: &str| on_layer(pivot::in_cells(specimen.clone(), module), layer);
        match kind {
            Kind::Floor => on_layer(pivot::as_floor(specimen.clone(), module), "floor"),
            Kind::Covering => in_cells("covering"),
            Kind::Foundation => in_cells("foundation"),
            Kind::Structure => in_cells(OBJECT_LAYER),
            Kind::Wall | Kind::Door | Kind::Window | Kind::Fence | Kind::Cliff => self.wall_mount(specimen, kind),
            Kind::Post => {
                let post = CornerMount { hosts: CornerHosts::AnyOne, ..CornerMount::default() };
                (Mount::Corner(post), pivot::on_corner(specimen, module))
            }
            Kind::Stairs => on_layer(pivot::in_cells(pivot::climbing_north(specimen), module), OBJECT_LAYER),
            Kind::Roof => {
                let (mut posed, rise) = roof::course(specimen, module);
                let rise = (rise * self.scale / self.grid.height_step).round().clamp(0.0, 1000.0) as i16;
                // A roof belongs to the storey of the walls that carry it, and starts at their top.
                let is_on_the_ground = posed.specimen.bounds.min.y < module.storey * 0.8;
                posed.origin.y = if is_on_the_ground { posed.origin.y - module.storey } else { 0.0 };
                (Mount::Cell(CellMount { rise, ..self.footprint(&posed, "roof") }), posed)
            }
            Kind::Hanging => {
                let posed = pivot::on_face(specimen, module);
                let (bounds, storey) = (posed.specimen.bounds, module.storey);
                let is_at_height =
                    bounds.min.y > storey * 0.05 || bounds.size().y > storey * 0.7 && bounds.min.y >= 0.0;
                let height = if is_at_height { 0.0 } else { self.metres(storey * 0.55 - bounds.centre().y) };
                (Mount::Face(FaceMount { band: 0, height }), posed)
            }
            Kind::Furniture if specimen.size().xz().min_element() >= module.cell * 0.7 => {
                let mut posed = pivot::loose(specimen.clone());
                posed.origin = specimen.bounds.centre().with_y(posed.origin.y);
                // Unlike eaves, the end of a bed may not overhang: it would go through the wall.
                let cells = (specimen.size().xz() * self.scale / self.grid.cell() - 0.15).ceil();
                let [x, z] = cells.to_array().map(|count| (count as i32).clamp(1, 64));
                (Mount::Cell(CellMount { size: Cell::new(x, z), ..CellMount::default() }), posed)
            }
            Kind::Furniture | Kind::Plant | Kind::Prop => {
                (Mount::Free(FreeMount::default()), pivot::loose(specimen.clone()))
            }
        }
    }

    fn wall_mount(&self, specimen: &Specimen, kind: Kind) -> (Mount, Posed) {
        let module = &self.module;
        if let Some((arms, _)) = specimen.arms().filter(|(_, length)| module.fills(*length)) {
            let origin = Vec3::Y * pivot::in_cells(specimen.clone(), module).origin.y;
            let corner = CornerMount { arms, ..CornerMount::default() };
            return (Mount::Corner(corner), Posed { specimen: specimen.clone(), origin });
        }
        let layer = if kind == Kind::Cliff { "cliff" } else { "wall" };
        if let Some(sides) = lined_sides(specimen, module) {
            let turn = turn_between(sides[0], Side::West);
            let posed = pivot::in_cells(specimen.turned(turn), module);
            let edges = sides.iter().map(|side| side.turned(turn)).collect();
            return (Mount::Cell(CellMount { edges, ..self.footprint(&posed, layer) }), posed);
        }
        let size = specimen.lengthwise().size();
        if size.z > size.x * 0.55 && size.x < module.cell * 1.9 || kind == Kind::Cliff && !module.fills(size.x) {
            let posed = pivot::in_cells(specimen.clone(), module);
            return (Mount::Cell(self.footprint(&posed, layer)), posed);
        }
        let posed = pivot::on_edge(specimen, module);
        let is_on_the_line = posed.specimen.bounds.max.z - posed.origin.z > size.z * 0.4;
        let faces_the_room = is_on_the_line && specimen.words.has(Sense::Furniture);
        let edge = EdgeMount {
            span: self.cells(size.x, self.grid.cell().x),
            thickness: Some(self.metres(size.z)).filter(|&metres| metres >= 0.001 && size.z < size.x * 0.55),
            dressing: if faces_the_room { Dressing::Inward } else { Dressing::Outward },
        };
        (Mount::Edge(edge), posed)
    }

    fn footprint(&self, posed: &Posed, layer: &str) -> CellMount {
        let (size, cell) = (posed.specimen.size(), self.grid.cell());
        let size = Cell::new(self.cells(size.x, cell.x), self.cells(size.z, cell.y));
        CellMount { size, layer: ustr(layer), ..CellMount::default() }
    }

    /// How many of the project's cells a length in the kit takes.
    fn cells(&self, length: f32, cell: f32) -> i32 {
        ((self.module.cells(length) * self.module.cell * self.scale / cell).round() as i32).clamp(1, 64)
    }
}
