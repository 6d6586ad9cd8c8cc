use glam::{Affine3A, Vec2, Vec3};
use gridwright_render::*;

use crate::shapes::Shape;
use crate::studio::*;

/// Black ground on the highest layer, with a black lid two metres above the point (1, 0, 0).
fn ground_and_lid() -> Studio {
    let mut studio = Studio::new();
    let tile = studio.mesh(&Shape::tile(), unlit(0.0, 0.0, 0.0));
    let ground = Instance { layer: Instance::MAX_LAYER, ..place(tile, [0.0; 3], [4.0; 3]) };
    studio.show(&[ground, place(tile, [1.0, 2.0, 0.0], [1.0; 3])]);
    studio
}

fn quad(fill: Fill) -> Quad {
    let corners = [(-2.0, -2.0), (2.0, -2.0), (2.0, 2.0), (-2.0, 2.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
    Quad { corners, color: GREEN, fill }
}

fn ghost(mesh: MeshId, fill: Fill) -> Ghost {
    Ghost { mesh, world_from_mesh: Affine3A::from_scale(Vec3::splat(4.0)), tint: [0, 255, 0, 200], fill }
}

#[track_caller]
fn assert_shown_and_faint_under_the_lid(studio: &mut Studio) {
    for quality in QUALITIES {
        studio.frame.quality = quality;
        let shot = studio.shoot();
        let (open, covered) = (shot.at(Vec3::NEG_X)[1], shot.at(Vec3::X)[1]);
        assert!(open > 120 && (20..open / 2).contains(&covered), "{quality:?}: {open} open, {covered} covered");
    }
}

#[test]
fn overlays_win_over_coplanar_ground_and_show_faintly_through_things() {
    let mut studio = ground_and_lid();
    studio.overlay.set_quads(&studio.renderer, &[quad(Fill::Flat)]);
    assert_shown_and_faint_under_the_lid(&mut studio);

    studio.overlay.clear();
    let line = Line { from: Vec3::X * -2.0, to: Vec3::X * 2.0, color: GREEN, width: 3.0 };
    studio.overlay.set_lines(&studio.renderer, &[line]);
    assert_shown_and_faint_under_the_lid(&mut studio);

    studio.overlay.clear();
    let tile = studio.mesh(&Shape::tile(), lit(0.0, 0.0, 0.0));
    studio.overlay.set_ghosts(&studio.renderer, &[ghost(tile, Fill::Flat)]);
    assert_shown_and_faint_under_the_lid(&mut studio);
}

#[test]
fn stripes_alternate_and_flat_fills_do_not() {
    let mut studio = Studio::new();
    let tile = studio.mesh(&Shape::tile(), Material::default());
    let changes = |studio: &mut Studio| {
        let bright: Vec<_> = studio.shoot().all()[5000..5100].iter().map(|pixel| pixel[1] > 160).collect();
        studio.overlay.clear();
        bright.windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    for (fill, expected) in [(Fill::Flat, 0..1), (Fill::Striped, 14..19)] {
        studio.overlay.set_quads(&studio.renderer, &[quad(fill)]);
        assert!(expected.contains(&changes(&mut studio)), "{fill:?} quad");
        studio.overlay.set_ghosts(&studio.renderer, &[ghost(tile, fill)]);
        assert!(expected.contains(&changes(&mut studio)), "{fill:?} ghost");
    }
}

#[test]
fn a_line_keeps_its_width_when_it_starts_behind_the_eye() {
    let mut studio = Studio::new();
    studio.look(Vec3::Y, Vec3::new(0.0, 0.0, -4.0));
    let line = Line { from: Vec3::Z * 20.0, to: Vec3::Z * -50.0, color: GREEN, width: 4.0 };
    studio.overlay.set_lines(&studio.renderer, &[line]);
    let shot = studio.shoot();
    for row in [40, 95] {
        let ink: u32 = shot.all()[row * 100..][..100].iter().map(|pixel| u32::from(pixel[1])).sum();
        assert!(ink.abs_diff(4 * 255) < 40, "row {row} has {ink}");
    }
}

#[test]
fn the_grid_lies_on_the_ground_and_under_what_stands_on_it() {
    let mut studio = ground_and_lid();
    studio.frame.grid = Some(Grid { height: 0.0, cell_size: Vec2::new(1.0, 2.0), color: [255; 4] });
    let shot = studio.shoot();
    assert_ne!(shot.at(Vec3::new(-1.0, 0.0, 0.3)), BLACK);
    assert_eq!(shot.at(Vec3::new(1.0, 0.0, 0.3)), BLACK);
    assert_eq!(shot.at(Vec3::new(-0.5, 0.0, 1.0)), BLACK);
}

#[test]
fn the_grid_follows_a_ground_chunk_up_and_down() {
    for height in [-1.5, 1.5] {
        let mut studio = Studio::new();
        let tile = studio.mesh(&Shape::tile(), unlit(0.0, 1.0, 0.0));
        let ground = [place(tile, [0.0, height, 0.0], [4.0; 3])];
        studio.scene.set_ground_chunk(&studio.renderer, ChunkKey::default(), &ground);
        studio.frame.grid = Some(Grid { height: 0.0, cell_size: Vec2::new(1.0, 2.0), color: [255; 4] });
        let shot = studio.shoot();
        let [red, green, ..] = shot.at(Vec3::new(-1.0, height, 0.3));
        assert!(red == 0 && green < 250, "the ground's dark line shows, and not the plane's white one");
        assert_eq!(shot.at(Vec3::new(-0.5, height, 1.0)), GREEN);
    }
}

#[test]
fn ghosts_of_two_tints_in_one_plane_do_not_speckle() {
    let mut studio = Studio::new();
    let tile = studio.mesh(&Shape::tile(), Material::default());
    let turned = Affine3A::from_rotation_y(0.3) * Affine3A::from_scale(Vec3::splat(7.0));
    let red = Ghost { tint: [255, 72, 64, 255], ..ghost(tile, Fill::Flat) };
    let blue = Ghost { tint: [96, 190, 255, 255], world_from_mesh: turned, ..ghost(tile, Fill::Flat) };
    studio.look(Vec3::new(2.0, 4.0, 3.0), Vec3::ZERO);
    studio.overlay.set_ghosts(&studio.renderer, &[red, blue]);
    let shot = studio.shoot();
    for step in 0..100 {
        let [red, _, blue, _] =
            shot.at(Vec3::new((step % 10) as f32, 0.0, (step / 10) as f32) / 5.0 - Vec3::new(1.0, 0.0, 1.0));
        assert!(red > blue, "at {step}");
    }
}
