use std::ops::Range;
use std::time::Duration;

use glam::Vec3;
use gridwright_render::*;

use crate::shapes::Shape;
use crate::studio::*;

/// Patchy ground with rows of walls and scattered bushes.
fn town(studio: &mut Studio, side: i32) {
    let grounds = [lit(0.1, 0.4, 0.1), lit(0.5, 0.4, 0.2)].map(|material| studio.mesh(&Shape::tile(), material));
    let wall = studio.mesh(&Shape::cube(), lit(0.7, 0.3, 0.2));
    let bush = studio.mesh(&Shape::sphere(), lit(0.05, 0.2, 0.05));
    studio.fill(side, |x, z| {
        let center = [x as f32 + 0.5, 0.0, z as f32 + 0.5];
        let mut instances = vec![place(grounds[((x / 13 + z / 19) % 2) as usize], center, [1.0; 3])];
        if z % 11 == 0 && x % 17 < 12 {
            instances.push(place(wall, center, [1.0, 3.0, 0.2]));
        } else if (x * x + z * 7) % 23 == 0 {
            instances.push(place(bush, center, [1.0; 3]));
        }
        instances
    });
}

/// A point of the ground that the background shows through.
fn first_hole(shot: &Shot, across: Range<i32>, along: Range<i32>) -> Option<Vec3> {
    let mut ground = along.flat_map(|z| across.clone().map(move |x| Vec3::new(x as f32, 0.0, z as f32)));
    ground.find(|&point| shot.at(point)[3] < 250)
}

#[test]
fn stand_ins_look_like_the_full_picture() {
    let mut studio = Studio::new();
    studio.target.resize([256, 256]);
    town(&mut studio, 128);
    let center = Vec3::new(64.0, 0.0, 64.0);
    for (quality, direction) in
        [(Quality::Low, Vec3::new(0.0, 1.0, 0.01)), (Quality::Low, Vec3::ONE), (Quality::High, Vec3::ONE)]
    {
        studio.look(center + direction.normalize() * 240.0, center);
        studio.frame = Frame { quality, detail: Detail::Full, background: Background::Transparent, ..studio.frame };
        let full = studio.shoot();
        studio.frame.detail = Detail::Adaptive;
        let cheap = studio.shoot();

        assert_eq!((full.stats.stand_ins, cheap.stats.stand_ins), (0, 16));
        assert!(cheap.stats.triangles * 10 < full.stats.triangles);
        assert!(cheap.difference(&full) < 3.0, "{quality:?} differs by {}", cheap.difference(&full));
        assert_eq!(first_hole(&cheap, 4..124, 4..124), None, "a hole");
    }
}

#[test]
fn a_stand_in_follows_its_chunk_and_gives_way_up_close() {
    let mut studio = Studio::new();
    let center = Vec3::new(16.0, 0.0, 16.0);
    studio.look(center + Vec3::splat(60.0), center);
    for (material, channel) in [(lit(1.0, 0.0, 0.0), 0), (lit(0.0, 1.0, 0.0), 1)] {
        let cube = studio.mesh(&Shape::cube(), material);
        studio.fill(32, |x, z| vec![place(cube, [x as f32 + 0.5, 0.0, z as f32 + 0.5], [1.0; 3])]);
        let shot = studio.shoot();
        assert_eq!((shot.stats.stand_ins, shot.stats.triangles), (1, 10));
        assert_eq!(shot.at(center)[channel], 255);
        assert!(
            shot.at(Vec3::new(32.0, 0.5, 16.0))[channel] > 100 || shot.at(Vec3::new(16.0, 0.5, 32.0))[channel] > 100
        );
    }
    studio.look(center + Vec3::splat(5.0), center);
    assert_eq!(studio.shoot().stats.stand_ins, 0);
}

#[test]
fn small_meshes_are_simplified_whether_smooth_or_flat_shaded() {
    for shape in [Shape::sphere(), Shape::sphere().flat_shaded()] {
        let mut studio = Studio::new();
        let sphere = studio.mesh(&shape, lit(0.8, 0.8, 0.8));
        studio.show(&[place(sphere, [0.0; 3], [0.24; 3])]);
        let simplified = studio.shoot();
        studio.frame.detail = Detail::Full;
        let full = studio.shoot();
        assert_eq!(full.stats.triangles, 200);
        assert!(simplified.stats.triangles <= 60, "{} triangles", simplified.stats.triangles);
        assert!(simplified.count(BLACK).abs_diff(full.count(BLACK)) < 10);
    }
}

#[test]
fn a_frame_without_patience_leaves_no_hole_and_ends_in_the_finished_picture() {
    let [mut patient, mut hasty] = [None, Some(Duration::ZERO)].map(|patience| {
        let mut studio = Studio::new();
        town(&mut studio, 128);
        studio.look(Vec3::new(100.0, 150.0, 150.0), Vec3::new(64.0, 0.0, 64.0));
        studio.frame = Frame { patience, background: Background::Transparent, ..studio.frame };
        studio
    });
    let finished = patient.shoot();
    assert_eq!((finished.stats.progress, finished.stats.stand_ins), (Progress::Finished, 16));
    assert_ne!(hasty.shoot().stats.progress, Progress::Finished);
    let last = loop {
        let shot = hasty.shoot();
        match shot.stats.progress {
            Progress::Postponed => assert_eq!(shot.stats.draw_calls, 0),
            Progress::Provisional => assert_eq!(shot.stats.stand_ins + shot.stats.chunks_drawn, 16),
            Progress::Finished => break shot,
        }
    };
    assert!(last.pixels == finished.pixels);

    town(&mut hasty, 128);
    let edited = hasty.shoot().stats;
    assert_eq!((edited.progress, edited.stand_ins), (Progress::Provisional, 16), "the old ones serve meanwhile");
}

#[test]
fn a_frame_without_patience_draws_the_full_mesh_until_a_simpler_one_is_ready() {
    let mut studio = Studio::new();
    let sphere = studio.mesh(&Shape::sphere(), lit(0.8, 0.8, 0.8));
    studio.show(&[place(sphere, [0.0; 3], [0.24; 3])]);
    studio.frame.patience = Some(Duration::ZERO);
    assert_eq!(studio.shoot().stats.triangles, 200);
    studio.frame.patience = None;
    assert!(studio.shoot().stats.triangles <= 60);
}

/// Floors of several sizes with thin walls around them, and nothing between.
fn houses(studio: &mut Studio, side: i32) {
    let [floor, wall, chest] =
        [lit(0.45, 0.25, 0.1), lit(0.5, 0.5, 0.5), lit(0.4, 0.08, 0.08)].map(|it| studio.mesh(&Shape::cube(), it));
    studio.fill(side, |x, z| {
        let plot = (x / 14 * 31 + z / 14 * 17) * 7 % 23;
        let (within, last) = ([x % 14 - plot % 3, z % 14 - plot % 2], [4 + plot % 6, 4 + plot / 4]);
        if (0..2).any(|axis| !(0..=last[axis]).contains(&within[axis])) {
            return Vec::new();
        }
        let [x, z] = [x, z].map(|cell| cell as f32 + 0.5);
        let parts = [
            (true, place(floor, [x, 0.0, z], [1.0, 0.04, 1.0])),
            (within[0] == 0, place(wall, [x - 0.5, 0.0, z], [0.1, 1.0, 1.0])),
            (within[0] == last[0], place(wall, [x + 0.5, 0.0, z], [0.1, 1.0, 1.0])),
            (within[1] == 0, place(wall, [x, 0.0, z - 0.5], [1.0, 1.0, 0.1])),
            (within[1] == last[1], place(wall, [x, 0.0, z + 0.5], [1.0, 1.0, 0.1])),
            ((within[0] * 3 + within[1] * 5 + plot) % 11 == 0, place(chest, [x, 0.04, z], [0.6; 3])),
        ];
        parts.into_iter().filter_map(|(is_there, part)| is_there.then_some(part)).collect()
    });
}

#[test]
fn every_level_of_stand_in_keeps_the_tone_of_thin_walls() {
    let mut studio = Studio::new();
    houses(&mut studio, 192);
    let center = Vec3::new(96.0, 0.0, 96.0);
    for rise in [0.3, 0.7, 3.0] {
        for metres_per_pixel in [0.3, 0.6, 1.2, 2.4, 4.8] {
            studio.look(center + Vec3::new(0.5, rise, 0.85), center);
            studio.frame.camera.projection = Projection::Orthographic { height: 288.0 };
            studio.target.resize([(288.0 / metres_per_pixel) as u32; 2]);
            let [(cheap, stats), (full, _)] = [Detail::Adaptive, Detail::Full].map(|detail| {
                studio.frame.detail = detail;
                let shot = studio.shoot();
                let colors = shot.all().iter().map(|&[r, g, b, _]| Vec3::from([r, g, b].map(f32::from)));
                (colors.sum::<Vec3>(), shot.stats)
            });
            assert_eq!(stats.stand_ins, 36);
            let (tone, allowed) = (cheap / full, if metres_per_pixel > 2.0 { 0.11 } else { 0.09 });
            assert!(tone.abs_diff_eq(Vec3::ONE, allowed), "{tone} at a rise of {rise}, {metres_per_pixel} m a pixel");
        }
    }
}

#[test]
fn what_stands_between_columns_does_not_swell_to_fill_them() {
    let things = [
        ("a thick wall", Shape::cube(), [2.0, 2.0, 0.5], 1.1),
        ("a corner", Shape::corner(), [1.0, 2.0, 1.0], 1.1),
        // It is still a box.
        ("a tree", Shape::sphere(), [1.3, 2.0, 1.3], 1.7),
    ];
    for (name, shape, size, most) in things {
        let mut studio = Studio::new();
        let mesh = studio.mesh(&shape, lit(0.8, 0.8, 0.8));
        let thing = |x, z| (x % 5 == 1 && z % 5 == 1).then(|| place(mesh, [x as f32, 0.0, z as f32], size));
        studio.fill(64, |x, z| thing(x, z).into_iter().collect());
        studio.look(Vec3::new(62.0, 80.0, 127.0), Vec3::new(32.0, 0.0, 32.0));
        studio.frame.camera.projection = Projection::Orthographic { height: 80.0 };
        studio.frame.background = Background::Transparent;
        studio.target.resize([256; 2]);
        let [(cheap, stand_ins), (full, _)] = [Detail::Adaptive, Detail::Full].map(|detail| {
            studio.frame.detail = detail;
            let shot = studio.shoot();
            (shot.all().iter().map(|pixel| f32::from(pixel[3])).sum::<f32>(), shot.stats.stand_ins)
        });
        assert!(
            stand_ins == 4 && (0.8..most).contains(&(cheap / full)),
            "{name} covers {} times as much",
            cheap / full
        );
    }
}

#[test]
fn ground_with_cliffs_that_meet_is_not_taken_for_a_corner_of_walls() {
    let mut studio = Studio::new();
    let [ground, bush] = [Shape::plateau(), Shape::sphere()].map(|shape| studio.mesh(&shape, lit(0.8, 0.8, 0.8)));
    studio.show(&[place(ground, [16.0, 0.0, 16.0], [16.0, 3.0, 16.0]), place(bush, [24.0, 0.0, 24.0], [1.0; 3])]);
    studio.look(Vec3::new(16.0, 300.0, 17.0), Vec3::new(16.0, 0.0, 16.0));
    studio.frame.camera.projection = Projection::Orthographic { height: 80.0 };
    studio.frame.background = Background::Transparent;
    studio.target.resize([256; 2]);
    let shot = studio.shoot();
    assert_eq!((shot.stats.stand_ins, first_hole(&shot, 2..30, 2..30)), (1, None));
}

#[test]
fn far_chunks_share_a_stand_in_that_follows_them_and_fills_in_on_the_way_back() {
    let mut studio = Studio::new();
    let center = Vec3::new(128.0, 0.0, 128.0);
    let look_from = |studio: &mut Studio, height| {
        studio.look(center + Vec3::new(0.0, 300.0, 1.0), center);
        studio.frame.camera.projection = Projection::Orthographic { height };
        studio.target.resize([256; 2]);
    };
    for (material, channel) in [(lit(1.0, 0.0, 0.0), 0), (lit(0.0, 1.0, 0.0), 1)] {
        let cube = studio.mesh(&Shape::cube(), material);
        studio.fill(256, |x, z| vec![place(cube, [x as f32 + 0.5, 0.0, z as f32 + 0.5], [1.0; 3])]);
        look_from(&mut studio, 1024.0);
        let shot = studio.shoot();
        assert_eq!((shot.stats.stand_ins, shot.stats.draw_calls, shot.at(center)[channel]), (64, 4, 255));
    }
    look_from(&mut studio, 200.0);
    studio.frame.patience = Some(Duration::ZERO);
    let meanwhile = studio.shoot();
    assert_eq!((meanwhile.stats.progress, meanwhile.at(center)[1]), (Progress::Provisional, 255));
    studio.frame.patience = None;
    assert_eq!(studio.shoot().stats.draw_calls, 64);
}

#[test]
fn a_floor_that_starts_partway_through_its_chunks_has_no_seams() {
    let mut studio = Studio::new();
    let tile = studio.mesh(&Shape::tile(), lit(0.8, 0.8, 0.8));
    let floor = |x, z| (x >= 27 && z >= 61).then(|| place(tile, [x as f32 + 0.5, 0.0, z as f32 + 0.5], [1.0; 3]));
    studio.fill(256, |x, z| floor(x, z).into_iter().collect());
    studio.look(Vec3::new(128.3, 300.0, 129.0), Vec3::new(128.3, 0.0, 128.0));
    studio.frame.background = Background::Transparent;
    studio.target.resize([256; 2]);
    for height in [270.0, 600.0, 1300.0] {
        studio.frame.camera.projection = Projection::Orthographic { height };
        assert_eq!(first_hole(&studio.shoot(), 48..240, 80..240), None, "a seam, {height} m in view");
    }
}

#[test]
fn props_that_overhang_their_chunks_leave_no_seam_in_the_floor() {
    let mut studio = Studio::new();
    let [tile, bush] = [Shape::tile(), Shape::sphere()].map(|shape| studio.mesh(&shape, lit(0.8, 0.8, 0.8)));
    studio.frame.background = Background::Transparent;
    studio.target.resize([256; 2]);
    for width in [1.4, 3.0, 6.0] {
        studio.fill(256, |x, z| {
            let at = [x as f32 + 0.5, 0.0, z as f32 + 0.5];
            let bush = ((x * x + z * 7) % 23 == 0).then(|| place(bush, at, [width, 1.0, width]));
            [place(tile, at, [1.0; 3])].into_iter().chain(bush).collect()
        });
        for (quality, height) in [(Quality::Low, 270.0), (Quality::Low, 600.0), (Quality::High, 600.0)] {
            for back in [1.0, 300.0, -300.0] {
                studio.look(Vec3::new(128.3, 300.0, 128.0 + back), Vec3::new(128.3, 0.0, 128.0));
                studio.frame.camera.projection = Projection::Orthographic { height };
                studio.frame.quality = quality;
                let hole = first_hole(&studio.shoot(), 16..240, 16..240);
                assert_eq!(hole, None, "props {width} m wide, {height} m in view at {quality:?} from {back}");
            }
        }
    }
}

#[test]
fn a_floor_of_cells_of_any_size_has_no_seams() {
    for cell in [0.35, 1.2, 3.3, 7.0] {
        let mut studio = Studio::new();
        let tile = studio.mesh(&Shape::tile(), lit(0.8, 0.8, 0.8));
        studio.scene.cell_width = Some(cell);
        studio.fill(256, |x, z| vec![place(tile, [(x as f32 + 0.5) * cell, 0.0, (z as f32 + 0.5) * cell], [cell; 3])]);
        studio.look(Vec3::new(128.3, 300.0, 129.0) * cell, Vec3::new(128.3, 0.0, 128.0) * cell);
        studio.frame.background = Background::Transparent;
        studio.target.resize([256; 2]);
        for height in [270.0, 600.0, 1300.0] {
            studio.frame.camera.projection = Projection::Orthographic { height: height * cell };
            let (shot, inside) = (studio.shoot(), (16.0 * cell) as i32..(240.0 * cell) as i32);
            assert_eq!(shot.stats.stand_ins, 64);
            assert_eq!(first_hole(&shot, inside.clone(), inside), None, "{cell} m cells, {height} in view");
        }
    }
}

#[test]
fn at_high_quality_neighbouring_chunks_share_their_draws_and_follow_an_edit() {
    let mut studio = Studio::new();
    let center = Vec3::new(64.0, 0.0, 64.0);
    studio.look(center + Vec3::new(0.0, 200.0, 1.0), center);
    studio.frame = Frame { quality: Quality::High, detail: Detail::NoStandIns, ..studio.frame };
    for (material, channel) in [(lit(1.0, 0.0, 0.0), 0), (lit(0.0, 1.0, 0.0), 1)] {
        let tile = studio.mesh(&Shape::tile(), material);
        studio.fill(128, |x, z| vec![place(tile, [x as f32 + 0.5, 0.0, z as f32 + 0.5], [1.0; 3])]);
        let shot = studio.shoot();
        assert_eq!((shot.stats.chunks_drawn, shot.stats.draw_calls, shot.stats.instances), (16, 1, 128 * 128));
        assert!(shot.at(center)[channel] > 200);
    }
}

#[test]
fn a_tower_out_of_view_casts_its_shadow_into_it() {
    let mut studio = Studio::new();
    let [tile, cube] = [Shape::tile(), Shape::cube()].map(|shape| studio.mesh(&shape, lit(0.8, 0.8, 0.8)));
    studio.look(Vec3::new(0.0, 6.0, 0.1), Vec3::ZERO);
    studio.frame.quality = Quality::High;
    let ground = place(tile, [0.0; 3], [100.0; 3]);
    let [open, shaded] = [vec![ground], vec![ground, place(cube, [-14.0, 0.0, 20.7], [3.0, 40.0, 3.0])]].map(|all| {
        studio.show(&all);
        studio.shoot().at(Vec3::ZERO)[0]
    });
    assert!(shaded + 40 < open, "{shaded} in the shadow, and {open} without");
}
