use glam::{Affine3A, Vec3};
use gridwright_render::*;

use crate::shapes::Shape;
use crate::studio::*;

fn textured(studio: &mut Studio, texels: &[[u8; 4]]) -> Material {
    let (width, rgba) = (texels.len() as u32, texels.as_flattened());
    let data = TextureData { width, height: 1, rgba, filter: Filter::Nearest, wrap: [Wrap::Clamp; 2] };
    Material { texture: Some(studio.renderer.add_texture(&data).unwrap()), ..unlit(1.0, 1.0, 1.0) }
}

#[test]
fn colours_come_back_in_srgb() {
    let mut studio = Studio::new();
    let material = textured(&mut studio, &[[200, 100, 7, 255]]);
    let picture = studio.mesh(&Shape::tile(), material);
    let plain = studio.mesh(&Shape::tile(), unlit(0.5, 0.2159, 0.01));
    studio.show(&[place(picture, [-1.0, 0.0, 0.0], [1.0; 3]), place(plain, [1.0, 0.0, 0.0], [1.0; 3])]);
    for quality in QUALITIES {
        studio.frame.quality = quality;
        let shot = studio.shoot();
        assert_near(shot.at(Vec3::NEG_X), [200, 100, 7, 255]);
        assert_near(shot.at(Vec3::X), [188, 128, 25, 255]);
    }
}

#[test]
fn a_mirrored_instance_is_lit_and_culled_like_a_plain_one() {
    let mut studio = Studio::new();
    studio.look(Vec3::splat(2.0), Vec3::ZERO);
    for (quality, double_sided) in [(Quality::Low, false), (Quality::Low, true), (Quality::High, false)] {
        studio.frame.quality = quality;
        let cube = studio.mesh(&Shape::cube(), Material { double_sided, ..lit(0.8, 0.8, 0.8) });
        let [plain, mirrored] = [1.0, -1.0].map(|x| {
            studio.show(&[place(cube, [0.0; 3], [x, 1.0, 1.0])]);
            studio.shoot()
        });
        assert!(plain.at(Vec3::Y)[0] > plain.at(Vec3::new(0.5, 0.5, 0.0))[0] + 30);
        assert!(plain.difference(&mirrored) < 0.1);
    }
}

#[test]
fn the_higher_layer_wins_between_coplanar_surfaces() {
    let mut studio = Studio::new();
    let rug = studio.mesh(&Shape::tile(), unlit(0.0, 1.0, 0.0));
    let ground = studio.mesh(&Shape::tile(), unlit(1.0, 0.0, 0.0));
    let far = Vec3::new(1900.0, 3.0, -1700.0);
    for (center, distance) in [(Vec3::ZERO, 1.0), (far, 2.0), (far, 1500.0)] {
        let turned = Affine3A::from_translation(center) * Affine3A::from_rotation_y(0.3);
        let world_from_mesh = turned * Affine3A::from_scale(Vec3::splat(distance * 2.0));
        studio.show(&[Instance { mesh: rug, world_from_mesh, layer: 1 }, place(ground, center.into(), [distance; 3])]);
        studio.look(center + Vec3::new(0.8, 0.3, 0.6) * distance, center);
        for projection in [studio.frame.camera.projection, Projection::Orthographic { height: distance }] {
            studio.frame.camera.projection = projection;
            let shot = studio.shoot();
            assert_eq!((shot.count(RED), shot.at(center)), (0, GREEN), "{projection:?} at {distance} m");
        }
    }
}

#[test]
fn masked_texels_below_the_cutoff_are_dropped() {
    let mut studio = Studio::new();
    let material = textured(&mut studio, &[[255, 0, 0, 70], [0, 255, 0, 85]]);
    let leaf = studio.mesh(&Shape::tile(), Material { alpha: AlphaMode::Mask(0.3), ..material });
    studio.show(&[place(leaf, [0.0; 3], [4.0; 3])]);
    for quality in QUALITIES {
        studio.frame.quality = quality;
        let shot = studio.shoot();
        assert_eq!((shot.at(Vec3::NEG_X), shot.at(Vec3::X)), (BLACK, GREEN));
    }
}

#[test]
fn glass_blends_over_opaque_surfaces_and_a_transparent_background() {
    let mut studio = Studio::new();
    let material = Material { base_color: [0.0, 1.0, 0.0, 0.5], alpha: AlphaMode::Blend, ..unlit(0.0, 0.0, 0.0) };
    let glass = studio.mesh(&Shape::tile(), material);
    let floor = studio.mesh(&Shape::tile(), unlit(1.0, 0.0, 0.0));
    studio.show(&[place(glass, [0.0, 1.0, 0.0], [3.0; 3]), place(floor, [0.0; 3], [1.0; 3])]);
    studio.frame.background = Background::Transparent;
    for quality in QUALITIES {
        studio.frame.quality = quality;
        let shot = studio.shoot();
        assert_near(shot.at(Vec3::ZERO), [128, 128, 0, 255]);
        assert_near(shot.at(Vec3::X), [0, 255, 0, 128]);
        assert_eq!(shot.all()[0], [0; 4]);
    }
}

#[test]
fn high_quality_darkens_where_surfaces_meet() {
    let mut studio = Studio::new();
    studio.target.resize([200, 200]);
    let cube = studio.mesh(&Shape::cube(), lit(0.5, 0.5, 0.5));
    studio.show(&[place(cube, [0.0, -1.0, 0.0], [9.0, 1.0, 9.0]), place(cube, [0.0; 3], [2.0, 1.0, 1.0])]);
    studio.look(Vec3::new(0.0, 2.0, 4.0), Vec3::ZERO);
    let (open, corner) = (Vec3::new(0.0, 0.0, 1.8), Vec3::new(0.0, 0.0, 0.56));
    let low = studio.shoot();
    studio.frame.quality = Quality::High;
    let high = studio.shoot();
    assert_near(high.at(open), low.at(open));
    assert!(high.at(corner)[0] + 10 < low.at(corner)[0]);
}
