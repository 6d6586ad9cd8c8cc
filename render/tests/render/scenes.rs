use glam::{Vec2, Vec3};
use gridwright_render::*;

use crate::shapes::Shape;
use crate::studio::*;

#[test]
fn a_hidden_storey_is_not_drawn_and_casts_no_shadow() {
    let mut studio = Studio::new();
    studio.frame.quality = Quality::High;
    let tile = studio.mesh(&Shape::tile(), lit(0.5, 0.5, 0.5));
    studio.show(&[place(tile, [0.0; 3], [4.0; 3])]);
    let bare = studio.shoot();

    let roof = studio.mesh(&Shape::tile(), unlit(1.0, 0.0, 0.0));
    let upstairs = ChunkKey { storey: 1, ..ChunkKey::default() };
    studio.scene.set_chunk(&studio.renderer, upstairs, &[place(roof, [0.0, 2.0, 0.0], [1.0; 3])]);
    let (roofed, shadow) = (studio.shoot(), Vec3::new(0.94, 0.0, -1.38));
    assert_eq!(roofed.at(Vec3::ZERO), RED);
    assert!(roofed.at(shadow)[0] + 40 < bare.at(shadow)[0]);

    studio.frame.highest_storey = Some(0);
    assert!(studio.shoot().pixels == bare.pixels);
}

#[test]
fn chunks_and_runs_out_of_view_are_culled() {
    let mut studio = Studio::new();
    let tile = studio.mesh(&Shape::tile(), unlit(0.0, 1.0, 0.0));
    studio.fill(96, |x, z| vec![place(tile, [x as f32 - 47.5, 0.0, z as f32 - 47.5], [1.0; 3])]);
    let shot = studio.shoot();
    assert_eq!((shot.stats.chunks_drawn, shot.stats.chunks_culled), (1, 8));
    assert_eq!(shot.stats.instances, 64);
    assert_eq!(shot.count(GREEN), shot.all().len());
}

#[test]
fn setting_a_chunk_replaces_it() {
    let mut studio = Studio::new();
    let cube = studio.mesh(&Shape::cube(), unlit(1.0, 0.0, 0.0));
    studio.show(&[place(cube, [-1.0, 0.0, 0.0], [1.0; 3])]);
    assert_eq!(studio.shoot().at(Vec3::NEG_X), RED);

    studio.show(&[place(cube, [1.0, 0.0, 0.0], [1.0; 3]), place(cube, [f32::NAN; 3], [1.0; 3])]);
    let shot = studio.shoot();
    assert_eq!((shot.at(Vec3::NEG_X), shot.at(Vec3::X)), (BLACK, RED));
    assert_eq!(studio.scene.bounds(), Some(Bounds { min: Vec3::new(0.5, 0.0, -0.5), max: Vec3::new(1.5, 1.0, 0.5) }));

    studio.show(&[]);
    assert_eq!(studio.scene.bounds(), None);
}

#[test]
fn a_ray_passes_through_what_is_projected_to_its_pixel() {
    let ndc = Vec2::new(0.3, -0.7);
    for projection in [Projection::Perspective { fov_y: 1.0 }, Projection::Orthographic { height: 9.0 }] {
        let camera = Camera { eye: Vec3::new(3.0, 4.0, 5.0), target: Vec3::X, up: Vec3::Y, projection };
        let (origin, direction) = camera.ray(ndc, 1.5);
        let project = |distance: f32| camera.clip_from_world(1.5).project_point3(origin + direction * distance);
        assert!(project(7.0).truncate().abs_diff_eq(ndc, 1e-4));
        assert!(project(7.0).z > project(2000.0).z && project(2000.0).z > 0.0);
    }
}
