//! Where a piece stands in the world.

use glam::{Affine3A, Quat, Vec2Swizzles, Vec3};

use super::{face, hosts_of, layered};
use crate::catalog::{Look, Mount};
use crate::grid::{Axis, Edge, Side, Turn};
use crate::level::{Placed, View};
use crate::model::Aabb;

/// Scales (a flip is a negative scale), then rotates, then translates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Pose {
    pub fn world_from_piece(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// A piece's model in the world.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub look: &'a Look,
    pub world_from_model: Affine3A,
}

impl Body<'_> {
    pub fn bounds(&self) -> Aabb {
        self.look.model.bounds.transformed(&self.world_from_model)
    }

    /// The distance along `direction` to the nearest surface, and that surface's normal.
    pub fn raycast(&self, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let inverse = self.world_from_model.inverse();
        let (distance, normal) =
            self.look.model.raycast(inverse.transform_point3(origin), inverse.transform_vector3(direction))?;
        Some((distance, (inverse.matrix3.transpose() * normal).normalize_or(Vec3::Y)))
    }
}

pub fn body_of<'a>(view: View<'a>, piece: Placed<'a>) -> Body<'a> {
    let look = piece.def.look_for(piece.id.0);
    if let Some(layer) = view.own_grid(&piece) {
        let world_from_model = match look.is_plain {
            true => layered::world_from_plain_box(layer, piece, &view.catalog().project.grid()),
            false => layered::world_from_piece(layer, piece),
        };
        return Body { look, world_from_model };
    }
    let mut pose = pose_of(view, piece);
    if look.is_plain && piece.slot.point().is_none() {
        let (own, project) = (piece.grid, view.catalog().project.grid());
        // The box is made unturned for the project's cells, which need be neither square nor the level's.
        let is_turned = (pose.rotation * Vec3::X).z.abs() > 0.7;
        let plan = if is_turned { own.cell().yx() } else { own.cell() } / project.cell();
        pose.scale *= Vec3::new(plan.x, own.storey_height / project.storey_height, plan.y);
    }
    Body { look, world_from_model: pose.world_from_piece() }
}

pub fn pose_of<'a>(view: View<'a>, piece: Placed<'a>) -> Pose {
    if let Some(layer) = view.own_grid(&piece) {
        let (scale, rotation, translation) = layered::world_from_piece(layer, piece).to_scale_rotation_translation();
        return Pose { translation, rotation, scale };
    }
    let grid = piece.grid;
    let mut translation = piece.slot.point().unwrap_or_else(|| grid.to_world(piece.centre(), piece.base(grid)));
    let mut rotation = turned(piece.slot_yaw() + piece.yaw);
    let scale = mirrored_scale(piece);
    match &piece.def.spec.mount {
        Mount::Cell(mount) if mount.seam => {
            translation += seam_shift(view, piece, Pose { translation, rotation, scale })
        }
        Mount::Corner(_) if !piece.def.is_junction() => rotation *= turned(post_turn(view, piece).degrees()),
        Mount::Face(mount) => (translation, rotation) = face::mount_point(view, piece, mount, translation, rotation),
        Mount::Top(_) => {
            let height = |wall: Placed<'a>| body_of(view, wall).bounds().max.y - wall.base(grid);
            translation.y += main_host(view, piece).map_or(grid.storey_height, height);
        }
        Mount::Ridge(_) => match hosts_of(view, piece) {
            Ok(roofs) => {
                let heights = roofs.iter().map(|&roof| pose_of(view, roof).translation.y - roof.base(grid));
                translation.y += heights.fold(f32::MIN, f32::max);
                if roofs[0].slot.edge().is_some_and(|edge| edge.axis == Axis::Z) {
                    rotation *= turned(90.0);
                }
            }
            Err(_) => translation.y += grid.storey_height,
        },
        _ => {}
    }
    if let Some(orientation) = piece.details().orientation {
        rotation *= orientation;
    }
    if piece.flip_y {
        // Mirrored about its own middle, it stays in its slot.
        translation += rotation * Vec3::Y * piece.def.solid().centre().y * 2.0 * piece.scales().y;
    }
    Pose { translation, rotation, scale }
}

pub(super) fn mirrored_scale(piece: Placed) -> Vec3 {
    let sign = |flipped| if flipped { -1.0 } else { 1.0 };
    Vec3::new(sign(piece.flip_x), sign(piece.flip_y), 1.0) * piece.scales()
}

/// The host that a face or top piece sits on: the one at its own lift, if there are several.
pub(super) fn main_host<'a>(view: View<'a>, piece: Placed<'a>) -> Option<Placed<'a>> {
    hosts_of(view, piece).ok()?.into_iter().min_by_key(|host| (host.lift.abs_diff(piece.lift), host.id))
}

/// Exact at quarter turns, so that neighbours meet without cracks.
pub(super) fn turned(degrees: f32) -> Quat {
    const HALF_ROOT: f32 = std::f32::consts::FRAC_1_SQRT_2;
    if degrees == 0.0 {
        return Quat::IDENTITY;
    }
    if degrees % 90.0 != 0.0 {
        return Quat::from_rotation_y(degrees.to_radians());
    }
    let quarters = [(0.0, 1.0), (HALF_ROOT, HALF_ROOT), (1.0, 0.0), (-HALF_ROOT, HALF_ROOT)];
    let (y, w) = quarters[Turn::from_degrees(degrees).index()];
    Quat::from_xyzw(0.0, y, 0.0, w)
}

/// A post is modelled for walls that leave it to the east and south.
fn post_turn<'a>(view: View<'a>, post: Placed<'a>) -> Turn {
    let has_wall = Side::ALL.map(|direction| {
        view.on_edge(Edge::leaving(post.anchor(), direction), post.storey).any(|wall| post.def.accepts(wall.def))
    });
    let fits =
        |arms: &[Side]| Turn::ALL.into_iter().find(|&turn| arms.iter().all(|arm| has_wall[arm.turned(turn) as usize]));
    fits(&[Side::East, Side::South]).or_else(|| fits(&[Side::East])).unwrap_or_default()
}

/// Moves the model's nearest face onto the line shared with a partner. One behind it wins over the others.
fn seam_shift<'a>(view: View<'a>, piece: Placed<'a>, unshifted: Pose) -> Vec3 {
    let bounds = piece.def.look().model.bounds.transformed(&unshifted.world_from_piece());
    let sides = [Side::North, Side::West, Side::East, Side::South].map(|side| side.turned(piece.turn()));
    let shared = sides.into_iter().find_map(|side| {
        let mut border = piece.layout().footprint.border(side).map(|cell| cell + piece.anchor());
        let is_partner = |other: Placed| other.id != piece.id && piece.def.accepts(other.def);
        Some((border.find(|cell| view.in_cell(cell.step(side), piece.storey).any(is_partner))?, side))
    });
    shared.map_or(Vec3::ZERO, |(cell, side)| {
        let (line, toward) = (piece.grid.to_world(Edge::of(cell, side).middle(), 0.0), side.direction());
        toward * (line.dot(toward) - bounds.min.dot(toward).max(bounds.max.dot(toward)))
    })
}
