use glam::Vec3;
use gridwright_render::*;

use crate::shapes::Shape;
use crate::studio::*;

#[test]
fn parts_that_differ_only_in_colour_share_a_draw() {
    let mut studio = Studio::new();
    let (cube, sphere) = (Shape::cube(), Shape::sphere());
    let parts = [cube.part(lit(1.0, 0.0, 0.0)), sphere.part(unlit(0.0, 1.0, 0.0))];
    let model = studio.renderer.add_mesh(&parts, Simplification::Off).unwrap();
    studio.show(&[place(model, [0.0; 3], [1.0; 3]), place(model, [1.0; 3], [1.0; 3])]);
    let stats = studio.shoot().stats;
    assert_eq!((stats.draw_calls, stats.triangles), (1, 2 * 212));
}

#[test]
fn removed_resources_are_left_out() {
    let mut studio = Studio::new();
    let data = TextureData { width: 1, height: 1, rgba: &RED, filter: Filter::Linear, wrap: [Wrap::Repeat; 2] };
    let texture = studio.renderer.add_texture(&data).unwrap();
    let tile = studio.mesh(&Shape::tile(), Material { texture: Some(texture), ..unlit(1.0, 1.0, 1.0) });
    studio.show(&[place(tile, [0.0; 3], [1.0; 3])]);
    assert_eq!(studio.shoot().at(Vec3::ZERO), RED);
    studio.renderer.remove_texture(texture);
    assert_eq!(studio.shoot().at(Vec3::ZERO), [255; 4]);
    studio.renderer.remove_mesh(tile);
    assert_eq!(studio.shoot().at(Vec3::ZERO), BLACK);
}

#[test]
fn malformed_data_is_refused() {
    let mut renderer = Studio::new().renderer;
    let tile = Shape::tile();
    let good = tile.part(Material::default());
    let mut add = |part| renderer.add_mesh(&[good, part], Simplification::Off).unwrap_err();
    assert_eq!(add(MeshPart { indices: &[0, 1, 4], ..good }), ResourceError::Indices { part: 1, positions: 4 });
    assert_eq!(add(MeshPart { positions: &[Vec3::NAN; 4], ..good }), ResourceError::NotFinite { part: 1 });
    assert_eq!(add(MeshPart { normals: &[], ..good }).to_string(), "mesh part 1 has 4 positions but 0 normals");

    let data = TextureData { width: 2, height: 2, rgba: &RED, filter: Filter::Linear, wrap: [Wrap::Repeat; 2] };
    assert_eq!(renderer.add_texture(&data), Err(ResourceError::TextureSize { width: 2, height: 2, bytes: 4 }));
}

#[test]
fn an_empty_mesh_on_a_target_of_no_size_draws_the_background() {
    let mut studio = Studio::new();
    let empty = studio.renderer.add_mesh(&[], Simplification::Automatic).unwrap();
    studio.show(&[place(empty, [0.0; 3], [1.0; 3])]);
    assert!(studio.target.resize([0, 0]));
    assert!(!studio.target.resize([1, 1]));
    for quality in QUALITIES {
        studio.frame.quality = quality;
        assert_eq!(studio.shoot().all(), [BLACK]);
    }
}
