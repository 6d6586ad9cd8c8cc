//! The levels that are timed, built through the same commands as any other.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_core::catalog::Catalog;
use gridwright_core::document::Document;
use gridwright_core::grid::{Cell, Shape, Side, Slot};
use gridwright_core::level::Level;
use gridwright_core::plan::{Command, Place};
use gridwright_core::store::Project;

/// Cells between the corners of two plots.
pub const PLOT: i32 = 14;

pub const KIT_FILE: &str = "kits/bench.ron";
const KIT: &str = r##"[
    Piece(id: "floor", mount: Cell(layer: "floor"), role: Floor, model: Shapes([Box(size: (1, 0.04, 1), color: "#b08a5a")])),
    Piece(id: "wall", mount: Edge(), snaps_with: ["floor"], faces: true, role: Wall, cost: {"stone": 2}),
    Piece(id: "door", mount: Edge(), family: "wall", snaps_with: ["floor"], role: Door, model: Shapes([Arch(size: (1, 1, 0.1), opening: (0.5, 0.8))])),
    Piece(id: "post", mount: Corner(), snaps_with: ["wall"], model: Shapes([Cylinder(size: (0.2, 1, 0.2), color: "#6a4a30")])),
    Piece(id: "lamp", mount: Face(band: 1), snaps_with: ["wall"], model: Shapes([Sphere(size: (0.2, 0.2, 0.2), color: "#ffd070")])),
    Piece(id: "bed", mount: Cell(size: (1, 2)), rules: [Support(["floor"]), Indoors], model: Shapes([Box(size: (0.8, 0.3, 1.8), bevel: 0.05, color: "#b05050")])),
    Piece(id: "crate", mount: Cell(), model: Shapes([Box(size: (0.6, 0.6, 0.6), bevel: 0.04, color: "#8a6038")])),
    Piece(id: "rock", mount: Free(), model: Shapes([Sphere(size: (0.5, 0.4, 0.5), faceted: true)])),
    Piece(id: "ball", mount: Cell(), model: Shapes([Sphere(size: (1, 1, 1), sides: 10, rings: 11, color: "#ffffff")])),
]"##;

/// Makes a project with the benchmark's kit, and returns its catalog and its level's path.
pub fn project(folder: &Path) -> (Arc<Catalog>, PathBuf) {
    let level = Project::create_empty(folder).unwrap();
    std::fs::write(folder.join(KIT_FILE), KIT).unwrap();
    let project = Project::open(folder).unwrap();
    assert_eq!(project.all_faults(), []);
    (project.catalog().clone(), level)
}

pub fn fill(piece: &str, shape: Shape, from: Cell, to: Cell) -> Command {
    Command::Fill(Place::new(piece, Slot::Cell(0, 0)).over(shape, from, to))
}

/// A square of one piece, as the peers are timed on.
pub fn square(piece: &str, pieces: usize) -> Command {
    fill(piece, Shape::Rect, Cell::new(0, 0), Cell::new(1, 1).times(pieces.isqrt() as i32 - 1))
}

/// Houses of random sizes with doors, posts, lamps, furniture and rocks. Returns it with its width in plots.
pub fn town(catalog: &Arc<Catalog>, pieces: usize) -> (Document, i32) {
    let (mut document, mut random) = (Document::new(Level::new(catalog.clone())), fastrand::Rng::with_seed(7));
    let width = ((pieces / 100).isqrt() as i32).max(1);
    for plot in 0.. {
        if document.level().piece_count() >= pieces {
            break;
        }
        let from = Cell::new(plot % width, plot / width).times(PLOT) + Cell::new(random.i32(0..3), random.i32(0..3));
        let to = from + Cell::new(random.i32(4..10), random.i32(4..10));
        document.run(fill("floor", Shape::Rect, from, to));
        document.run(fill("wall", Shape::Outline, from, to));
        let mut inside = || Cell::new(random.i32(from.x..=to.x), random.i32(from.z..=to.z));
        let mut places = vec![Place::new("door", Slot::Edge(inside().x, to.z, Side::South))];
        places.extend(
            [(from.x, from.z), (to.x + 1, from.z), (from.x, to.z + 1), (to.x + 1, to.z + 1)]
                .map(|(x, z)| Place::new("post", Slot::Corner(x, z))),
        );
        for turn in 0..3 {
            let (bed, chest) = (inside(), inside());
            places.push(Place::new("lamp", Slot::Face(inside().x, from.z, Side::North)));
            places.push(Place { yaw: turn as f32 * 90.0, ..Place::new("bed", Slot::Cell(bed.x, bed.z)) });
            places.push(Place::new("crate", Slot::Cell(chest.x, chest.z)));
            places.push(Place {
                yaw: turn as f32 * 47.0,
                ..Place::new("rock", Slot::Free(inside().x as f32 + 0.3, 0.0, to.z as f32 + 1.7))
            });
        }
        places.into_iter().for_each(|place| drop(document.run(Command::Place(place))));
    }
    (document, width)
}
