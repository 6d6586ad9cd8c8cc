//! What a piece takes up: its cells, its unit edges, and the keys under which the index holds it.

use std::ops::Deref;

use glam::{Affine3A, Quat, Vec2, Vec3};
use smallvec::SmallVec;

use super::Piece;
use crate::catalog::{Def, Dressing, Layout, Mount};
use crate::grid::{Axis, Cell, Edge, Grid, MountKind, Rect, Side, Slot};

/// A free piece is indexed no further than this many cells from its origin, however large it is.
const MAX_FREE_RADIUS: i32 = 128;

/// The part of a cell that a claim is on. Edges, tops and corners are those at the cell's low x and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Cell,
    Edge(Axis),
    Face(Side),
    Corner,
    Top(Axis),
    Ridge,
    /// A free piece's box lies over the cell.
    Free,
    /// Stairs come up through the cell.
    Opening,
}

impl Part {
    /// Whether a piece on this part of `cell` is in, or on the border of, any cell of `area`.
    pub fn touches(self, cell: Cell, area: Rect) -> bool {
        match self {
            Self::Edge(axis) | Self::Top(axis) => {
                Edge { start: cell, axis }.sides().iter().any(|(side, _)| area.contains(*side))
            }
            Self::Corner => cell.around_corner().intersection(area).is_some(),
            Self::Opening => false,
            Self::Cell | Self::Face(_) | Self::Ridge | Self::Free => area.contains(cell),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    pub cell: Cell,
    pub storey: i16,
    pub part: Part,
}

/// A piece with its definition, on its level's grid. It need not be in the level.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub piece: &'a Piece,
    pub def: &'a Def,
    pub grid: &'a Grid,
}

impl Deref for Placed<'_> {
    type Target = Piece;
    fn deref(&self) -> &Piece {
        self.piece
    }
}

impl<'a> Placed<'a> {
    /// The cell that its slot names.
    pub fn anchor(&self) -> Cell {
        self.slot.cell(self.grid)
    }

    pub fn layout(&self) -> &'a Layout {
        self.def.layout(self.turn(), self.flip_x)
    }

    /// What to call it in a sentence: its definition's name, or the id of one that is missing.
    pub fn title(&self) -> ustr::Ustr {
        if self.def.is_placeholder { self.piece.def } else { self.def.name }
    }

    /// Its title, with its own name if it has one: `Door "front"`.
    pub fn caption(&self) -> String {
        self.name().map_or_else(|| self.title().to_string(), |name| format!("{} \"{name}\"", self.title()))
    }

    /// The unit edges of an edge or top piece, from its low end.
    pub fn span_edges(&self) -> impl Iterator<Item = Edge> + use<> {
        let (first, span) = (self.slot.edge(), self.def.spec.mount.span());
        first.into_iter().flat_map(move |first| (0..span).map(move |along| first.shifted(along)))
    }

    /// The unit edges on which it counts as an edge piece.
    pub fn walls(&self) -> SmallVec<Edge, 4> {
        if self.def.kind == MountKind::Edge {
            return self.span_edges().collect();
        }
        let anchor = self.anchor();
        self.layout().walls.iter().map(|wall| Edge { start: wall.start + anchor, ..*wall }).collect()
    }

    /// The cells that rules judge it by.
    #[inline(always)]
    pub fn covered(&self) -> SmallVec<Cell, 4> {
        match (self.slot, self.layout().footprint.cells.as_slice()) {
            (Slot::Cell(x, z), &[only]) => SmallVec::from([only + Cell::new(x, z)]),
            _ => self.collect_covered(),
        }
    }

    fn collect_covered(&self) -> SmallVec<Cell, 4> {
        let anchor = self.anchor();
        match self.slot {
            Slot::Cell(..) => self.layout().footprint.cells.iter().map(|&cell| cell + anchor).collect(),
            Slot::Edge(.., side) => self.span_edges().map(|edge| edge.host(side)).collect(),
            Slot::Face(..) | Slot::Top(..) | Slot::Ridge(..) => SmallVec::from([anchor]),
            Slot::Corner(..) => anchor.around_corner().cells().collect(),
            Slot::Free(..) => self.free_rect().cells().collect(),
        }
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.def.kind == MountKind::Cell && self.layout().footprint.contains(cell - self.anchor())
    }

    /// Each claim once. The first is on its own storey, and decides which chunk the piece belongs to.
    #[inline(always)]
    pub fn each_claim(&self, mut visit: impl FnMut(Claim)) {
        let (anchor, storey, layout) = (self.anchor(), self.storey, self.layout());
        let mut claim = |cell, part| visit(Claim { cell, storey, part });
        match self.slot {
            Slot::Cell(..) => layout.footprint.cells.iter().for_each(|&cell| claim(cell + anchor, Part::Cell)),
            Slot::Edge(..) => self.span_edges().for_each(|edge| claim(edge.start, Part::Edge(edge.axis))),
            Slot::Face(.., side) => claim(anchor, Part::Face(side)),
            Slot::Corner(..) => claim(anchor, Part::Corner),
            Slot::Top(..) => self.span_edges().for_each(|edge| claim(edge.start, Part::Top(edge.axis))),
            Slot::Ridge(..) => claim(anchor, Part::Ridge),
            Slot::Free(..) => self.free_rect().cells().for_each(|cell| claim(cell, Part::Free)),
        }
        layout.walls.iter().for_each(|wall| claim(wall.start + anchor, Part::Edge(wall.axis)));
        for &cell in &layout.openings {
            visit(Claim { cell: cell + anchor, storey: storey + 1, part: Part::Opening });
        }
    }

    /// Most pieces have one claim, and a search need not remember having met them.
    #[inline]
    pub(super) fn may_claim_twice(&self) -> bool {
        let layout = self.layout();
        let is_wide = match self.slot {
            Slot::Cell(..) => layout.footprint.cells.len() > 1,
            Slot::Edge(..) | Slot::Top(..) => self.def.spec.mount.span() > 1,
            Slot::Face(..) | Slot::Corner(..) | Slot::Ridge(..) => false,
            Slot::Free(..) => true,
        };
        is_wide || !layout.walls.is_empty() || !layout.openings.is_empty()
    }

    /// The rectangle around its claims.
    pub fn extent(&self) -> Rect {
        let mut extent: Option<Rect> = None;
        self.each_claim(|claim| {
            extent = Some(extent.map_or(Rect::of(claim.cell), |so_far| so_far.union(Rect::of(claim.cell))))
        });
        extent.unwrap_or(Rect::of(self.anchor()))
    }

    /// Its origin in the ground plane, in cells, before any neighbour shifts it.
    pub fn centre(&self) -> Vec2 {
        let anchor = self.anchor();
        match self.slot {
            Slot::Cell(..) => anchor.corner() + self.layout().footprint.size.corner() / 2.0,
            Slot::Edge(.., side) | Slot::Face(.., side) | Slot::Top(.., side) => {
                let extra = side.axis().step().corner() * (self.def.spec.mount.span() - 1) as f32;
                Edge::of(anchor, side).middle() + extra / 2.0
            }
            Slot::Corner(..) => anchor.corner(),
            Slot::Ridge(..) => anchor.centre(),
            Slot::Free(x, y, z) => self.grid.to_cells(Vec3::new(x, y, z)),
        }
    }

    /// The yaw in degrees that its slot gives it, before its own.
    pub fn slot_yaw(&self) -> f32 {
        let Some(side) = self.slot.side() else { return 0.0 };
        let front = match &self.def.spec.mount {
            Mount::Edge(edge) if edge.dressing == Dressing::Along => side.axis().low_side().opposite(),
            Mount::Edge(edge) if edge.dressing == Dressing::Inward => side.opposite(),
            Mount::Face(_) => side.opposite(),
            _ => side,
        };
        front.facing().degrees()
    }

    /// That of its box in metres, along its own axes.
    pub fn size(&self) -> Vec3 {
        self.def.solid().size() * self.scales()
    }

    fn free_rect(&self) -> Rect {
        let scale = Vec3::new(if self.flip_x { -1.0 } else { 1.0 }, 1.0, 1.0) * self.scales();
        let turn = Quat::from_rotation_y(self.yaw.to_radians());
        let world_from_piece =
            Affine3A::from_scale_rotation_translation(scale, turn, self.slot.point().unwrap_or_default());
        let bounds = self.def.solid().transformed(&world_from_piece);
        // A box that only touches a grid line does not cover the next cell.
        let margin = (bounds.size() / 2.0).min(Vec3::splat(0.001));
        let rect = Rect::between(self.grid.cell_at(bounds.min + margin), self.grid.cell_at(bounds.max - margin));
        let origin = Rect::of(self.anchor());
        rect.intersection(origin.grown(MAX_FREE_RADIUS)).unwrap_or(origin)
    }
}
