use glam::{Affine3A, Vec3, vec3};

use super::{assert_near, assert_normals_follow_winding, volume};
use crate::model::{Aabb, Color, Model, Node};

const UNIT: Aabb = Aabb::new(Vec3::ZERO, Vec3::ONE);

#[test]
fn empty_bounds_hold_nothing() {
    assert_eq!(Aabb::EMPTY.union(UNIT), UNIT);
    assert_eq!(Aabb::EMPTY.size(), Vec3::ZERO);
    assert!(Aabb::EMPTY.transformed(&Affine3A::from_rotation_y(1.0)).is_empty());
    assert_eq!(Aabb::EMPTY.ray_entry(Vec3::ZERO, Vec3::ONE), None);
}

#[test]
fn rays_enter_bounds_ahead_of_them() {
    assert_eq!(UNIT.ray_entry(vec3(-2.0, 0.0, 1.0), Vec3::X * 2.0), Some(1.0));
    assert_eq!(UNIT.ray_entry(UNIT.centre(), Vec3::X), Some(0.0));
    assert_eq!(UNIT.ray_entry(vec3(2.0, 0.5, 0.5), Vec3::X), None);
    assert_eq!(UNIT.ray_entry(vec3(-2.0, 1.5, 0.5), Vec3::X), None);
}

#[test]
fn raycast_finds_the_nearest_face_from_either_side() {
    let cube = Model::cuboid(UNIT, Color::default());
    assert_eq!(cube.raycast(vec3(0.5, 3.0, 0.5), Vec3::NEG_Y * 4.0), Some((0.5, Vec3::Y)));
    assert_eq!(cube.raycast(UNIT.centre(), Vec3::X), Some((0.5, Vec3::NEG_X)));
    assert_eq!(cube.raycast(vec3(0.5, 3.0, 0.5), Vec3::Y), None);
}

#[test]
fn a_mirror_moves_nodes_and_keeps_faces_outward() {
    let mut cube = Model::cuboid(UNIT, Color::default());
    cube.nodes.push(Node { name: "FaceSocket".into(), model_from_node: Affine3A::from_translation(Vec3::X) });
    let mirrored = cube.transformed(&Affine3A::from_scale(vec3(-2.0, 1.0, 1.0)));
    assert!((volume(&mirrored) - 2.0).abs() < 1e-5);
    assert_normals_follow_winding(&mirrored);
    assert_near(mirrored.bounds.min, [-2.0, 0.0, 0.0]);
    assert_near(mirrored.nodes[0].model_from_node.translation.into(), [-2.0, 0.0, 0.0]);
}

#[test]
fn colours_read_and_write_as_hex() {
    assert_eq!("#f80".parse(), Ok(Color::rgb(255, 136, 0)));
    assert_eq!("#6A9A4B80".parse::<Color>().unwrap().to_string(), "#6a9a4b80");
    assert_eq!(ron::to_string(&Color::rgb(1, 2, 3)).unwrap(), "\"#010203\"");
    assert!((Color::rgb(128, 0, 0).to_linear()[0] - 0.2158).abs() < 1e-3);
    for text in ["red", "#12345", "#ééé", "ffffff"] {
        assert!(text.parse::<Color>().unwrap_err().contains("#rrggbb"));
    }
}
