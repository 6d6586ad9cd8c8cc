//! The sockets that are shown to a free piece in hand.

use gridwright_core::fit::open_sockets;
use gridwright_core::glam::{Quat, Vec3};
use gridwright_core::grid::Slot;
use gridwright_core::level::Piece;

use crate::fixture::{built, named};

#[test]
fn both_halves_of_a_joint_are_taken_however_far_from_the_origin() {
    for (x, yaw) in [0.0, 1e3, 1e5, 2e5, 5e5].into_iter().flat_map(|x| (0..90).step_by(7).map(move |yaw| (x, yaw))) {
        let first = Vec3::new(x, 0.0, x);
        let second = first + Quat::from_rotation_y((yaw as f32).to_radians()) * Vec3::X * 2.1;
        let pipe = |at: Vec3, name| {
            format!(
                r#"Place(piece: "pipe", at: Free({}, 0, {}), yaw: {yaw}, name: "{name}", force: true),"#,
                at.x, at.z
            )
        };
        let document = built(&(pipe(first, "first") + &pipe(second, "second")));
        assert!(named(&document, "second").details().joint.is_some(), "at {x}, yaw {yaw}");
        let held = Piece::new("pipe".into(), Slot::free(first.midpoint(second)), 0);
        assert_eq!(open_sockets(document.view(), document.view().placed(&held)).len(), 2, "at {x}, yaw {yaw}");
    }
}
