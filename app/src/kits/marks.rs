//! What a definition says about space, as lines and points around the piece's origin.

use glam::{Vec2, Vec3};
use gridwright_core::catalog::{Def, Dressing, Mount, SocketKind};
use gridwright_core::grid::{Cell, Grid, Side, Turn};
use gridwright_core::model::Aabb;

#[derive(Default)]
pub struct Marks {
    /// The outlines of the cells, face or box that it takes.
    pub footprint: Vec<[Vec3; 2]>,
    /// The unit edges on which it stands as a wall.
    pub edges: Vec<[Vec3; 2]>,
    /// The cells around, for scale.
    pub cells: Vec<[Vec3; 2]>,
    /// Each with its outward direction.
    pub sockets: Vec<(Vec3, Vec3)>,
    pub labels: Vec<(Vec3, &'static str)>,
}

fn outline(corners: [Vec3; 4]) -> [[Vec3; 2]; 4] {
    [0, 1, 2, 3].map(|index| [corners[index], corners[(index + 1) % 4]])
}

impl Marks {
    pub fn of(def: &Def, grid: &Grid) -> Self {
        let (layout, span) = (def.layout(Turn::NONE, false), def.spec.mount.span());
        // Where the origin is, in cells from the corner that the layout counts from.
        let origin = match &def.spec.mount {
            Mount::Cell(_) => layout.footprint.size.corner() / 2.0,
            Mount::Edge(_) | Mount::Top(_) | Mount::Face(_) => Vec2::new(span as f32 / 2.0, 0.0),
            Mount::Corner(_) => Vec2::ZERO,
            Mount::Ridge(_) | Mount::Free(_) => Vec2::splat(0.5),
        };
        let at = |cells: Vec2| grid.to_world(cells - origin, 0.0);
        let square =
            |cell: Cell| outline([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| at(cell.corner() + corner)));
        let mut marks = Self::default();
        marks.edges.extend(layout.walls.iter().map(|wall| [wall.start, wall.end()].map(|end| at(end.corner()))));
        match &def.spec.mount {
            Mount::Cell(_) | Mount::Ridge(_) => {
                marks.footprint.extend(layout.footprint.cells.iter().copied().flat_map(square))
            }
            Mount::Edge(_) | Mount::Top(_) => {
                marks.edges.push([at(Vec2::ZERO), at(Vec2::X * span as f32)]);
                marks.cells.extend((0..span).flat_map(|x| [-1, 0].map(|z| Cell::new(x, z))).flat_map(square));
                let host = match &def.spec.mount {
                    Mount::Edge(edge) if edge.dressing == Dressing::Along => None,
                    Mount::Edge(edge) if edge.dressing == Dressing::Inward => Some(0.5),
                    _ => Some(-0.5),
                };
                marks.labels.extend(host.map(|z| (at(Vec2::new(span as f32 - 0.3, z * 1.3)), "host side")));
            }
            Mount::Face(face) => {
                let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
                let wall = corners.map(|(x, up)| at(Vec2::X * x).with_y(up * grid.storey_height - face.height));
                marks.footprint.extend(outline(wall));
            }
            Mount::Corner(_) => marks.cells.extend(Cell::default().around_corner().cells().flat_map(square)),
            Mount::Free(_) => {
                let corners = def.solid().corners();
                let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)));
                marks
                    .footprint
                    .extend(pairs.filter(|(from, to)| from != to).map(|(from, to)| [corners[from], corners[to]]));
            }
        }
        if let Some((enter, exit)) = layout.stairs {
            marks
                .labels
                .extend([(at(enter.centre()), "enter"), (at(exit.centre()).with_y(grid.storey_height), "exit")]);
        }
        marks.sockets.extend(def.look().face_sockets.iter().map(|socket| (socket.position, socket.outward)));
        marks.sockets.extend(def.spec.sockets.iter().flat_map(|&kind| sockets(kind, def.socket_box())));
        marks
    }

    pub fn bounds(&self) -> Aabb {
        let ends = self.footprint.iter().chain(&self.edges).chain(&self.cells).flatten().copied();
        Aabb::from_points(ends.chain(self.labels.iter().map(|label| label.0)).chain([Vec3::ZERO]))
    }
}

fn sockets(kind: SocketKind, bounds: Aabb) -> Vec<(Vec3, Vec3)> {
    let on = |sides: &[Side], height: f32| {
        let socket = |outward: Vec3| ((bounds.centre() + outward * bounds.size() / 2.0).with_y(height), outward);
        sides.iter().map(|side| socket(side.direction())).collect()
    };
    match kind {
        SocketKind::Ends => on(&[Side::West, Side::East], bounds.min.y),
        SocketKind::Perimeter => on(&Side::ALL, bounds.min.y),
        SocketKind::Face => on(&Side::ALL, bounds.centre().y),
        SocketKind::Up => vec![(bounds.centre().with_y(bounds.max.y), Vec3::Y)],
    }
}
