use glam::Vec3;
use gridwright_core::document::Document;
use gridwright_core::grid::{Cell, ChunkPos};
use gridwright_core::model::Model;
use gridwright_core::terrain::{Site, ground_height, terrain_chunks};

use crate::terrain::fixture::*;

fn whole(document: &Document) -> Model {
    let meshes =
        terrain_chunks(document.level()).into_iter().flat_map(|chunk| Site::read(document.view(), chunk).meshes());
    Model::new(meshes.flat_map(|mesh| mesh.model.transformed(&mesh.world_from_model).parts), Vec::new())
}

#[test]
fn flat_ground_is_two_triangles_a_chunk() {
    assert_eq!(whole(&built(r#"Paint(terrain: "grass", shape: Rect, from: (0, 0), to: (63, 63))"#)).triangles(), 8);
}

#[test]
fn rough_ground_with_rounded_borders_has_no_cracks_and_lies_where_picking_finds_it() {
    let (mut document, mut random) = (built(FIELD), fastrand::Rng::with_seed(3));
    for _ in 0..25 {
        let [a, b] = [(); 2].map(|()| Cell::new(random.i32(-7..7), random.i32(-7..7)));
        let op = random.choice(["Raise(3), rim: Slope", "Level(5)", "Corners(0, 4, 1, 6)", "Smooth"]).unwrap();
        run(
            &mut document,
            &format!(
                r#"Paint(terrain: "sand", from: {a}, to: {a}, size: 2), Sculpt(op: {op}, from: {b}, to: {b}, size: 3)"#
            ),
        );
    }
    let model = whole(&document);
    let fronts: Vec<_> = model.parts.iter().flat_map(|part| part.triangle_corners()).collect();
    let area: f32 = fronts.iter().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert!((400.0..402.0).contains(&area), "the surface covers {area} cells, once and facing up");
    for _ in 0..1500 {
        let point = glam::Vec2::new(random.f32(), random.f32()) * 19.0 - 9.5;
        if (point - point.round()).abs().min_element() < 0.01 {
            continue;
        }
        let ground = Vec3::new(point.x, ground_height(document.view(), point).unwrap(), point.y);
        assert!((model.raycast(ground + Vec3::Y * 20.0, Vec3::NEG_Y).unwrap().0 - 20.0).abs() < 0.01);
        // From the side, a ray to just under the surface must meet the surface or a cliff.
        let toward = Vec3::new(random.f32() - 0.5, -0.3, random.f32() - 0.5);
        assert!(model.raycast(ground - Vec3::Y * 0.005 - toward * 60.0, toward).unwrap().0 <= 60.001);
    }
}

#[test]
fn a_lone_cell_is_round() {
    let model = whole(&built(r#"Paint(terrain: "sand", layer: "top", from: (0, 0), to: (0, 0))"#));
    let hits = |x, z| model.raycast(Vec3::new(x, 1.0, z), Vec3::NEG_Y).is_some();
    assert_eq!([hits(0.5, 0.5), hits(0.5, 0.03), hits(0.18, 0.18), hits(0.1, 0.1)], [true, true, true, false]);
}

#[test]
fn a_model_tile_points_at_its_neighbour_and_bends_with_the_ground() {
    for (sculpt, height) in [("", 0.1), ("Sculpt(op: Corners(0, 4, 4, 0), from: (0, 0), to: (0, 0))", 0.9)] {
        let model = whole(&built(&format!(r#"Paint(terrain: "road", from: (0, 0), to: (1, 0)), {sculpt}"#)));
        assert!((5.0 - model.raycast(Vec3::new(0.8, 5.0, 0.5), Vec3::NEG_Y).unwrap().0 - height).abs() < 1e-3);
    }
}

#[test]
fn a_fingerprint_changes_only_with_what_the_chunk_shows() {
    let mut document = built(FIELD);
    let print = |document: &Document| Site::read(document.view(), ChunkPos::of(Cell::new(0, 0))).fingerprint();
    let first = print(&document);
    run(&mut document, r#"Paint(terrain: "sand", from: (-9, 0), to: (-9, 0))"#);
    assert_eq!(print(&document), first);
    run(&mut document, "Sculpt(op: Raise(1), from: (-1, 0), to: (-1, 0))");
    assert_ne!(print(&document), first);
}
