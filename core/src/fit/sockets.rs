//! The sockets that pieces offer to free pieces, and snapping to them.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::pose_of;
use crate::catalog::{Mount, SocketKind};
use crate::grid::{Rect, Side, Slot, tidy};
use crate::level::{Joint, Piece, Placed, View};

/// Two points closer than this, in metres, are joined.
const JOINED: f32 = 0.005;

#[derive(Clone, Copy, Debug)]
pub struct Socket {
    pub joint: Joint,
    pub position: Vec3,
    pub outward: Vec3,
}

impl Socket {
    fn touches(&self, other: &Self) -> bool {
        // Far from the origin, positions themselves are coarser than the tolerance.
        let tolerance = JOINED.max(other.position.abs().max_element() * 4.0 * f32::EPSILON);
        self.position.distance(other.position) <= tolerance
    }
}

#[derive(Clone, Copy)]
enum Half {
    Offered,
    /// The piece's own point that meets another's socket.
    Meeting,
}

fn offered_sides(kind: SocketKind) -> &'static [Side] {
    match kind {
        SocketKind::Ends => &[Side::West, Side::East],
        SocketKind::Perimeter | SocketKind::Face => &Side::ALL,
        SocketKind::Up => &[Side::North],
    }
}

fn point(piece: Placed, world_from_piece: &Affine3A, socket: SocketKind, side: Side, half: Half) -> Socket {
    let bounds = piece.def.socket_box();
    let upright = bounds.centre() + side.direction() * bounds.size() / 2.0;
    let (position, outward) = match (socket, half) {
        (SocketKind::Ends | SocketKind::Perimeter, _) => (upright.with_y(bounds.min.y), side.direction()),
        (SocketKind::Face, _) => (upright, side.direction()),
        (SocketKind::Up, Half::Offered) => (bounds.centre().with_y(bounds.max.y), Vec3::Y),
        (SocketKind::Up, Half::Meeting) => (bounds.centre().with_y(bounds.min.y), Vec3::NEG_Y),
    };
    // A piece flipped upside down fills the same box, and still has its base at the bottom.
    let position =
        if piece.flip_y { position.with_y(2.0 * piece.def.solid().centre().y - position.y) } else { position };
    Socket {
        joint: Joint { owner: piece.id, socket, side },
        position: world_from_piece.transform_point3(position),
        outward: world_from_piece.transform_vector3(outward).normalize_or_zero(),
    }
}

fn own_points<'a>(view: View<'a>, piece: Placed<'a>, kind: SocketKind) -> impl Iterator<Item = Socket> {
    let world_from_piece = pose_of(view, piece).world_from_piece();
    let sides = if kind == SocketKind::Face { &[Side::North] } else { offered_sides(kind) };
    sides.iter().map(move |&side| point(piece, &world_from_piece, kind, side, Half::Meeting))
}

/// The socket that a piece's saved joint names, if it is still there and still touches the piece.
fn joined_socket<'a>(view: View<'a>, piece: Placed<'a>) -> Option<(Placed<'a>, Socket)> {
    let joint = piece.details().joint?;
    let owner = view.piece(joint.owner).filter(|owner| owner.def.spec.sockets.contains(&joint.socket))?;
    let socket = point(owner, &pose_of(view, owner).world_from_piece(), joint.socket, joint.side, Half::Offered);
    let touches = own_points(view, piece, joint.socket).any(|own| own.touches(&socket));
    touches.then_some((owner, socket))
}

pub(super) fn joined_owner<'a>(view: View<'a>, piece: Placed<'a>) -> Option<Placed<'a>> {
    Some(joined_socket(view, piece)?.0)
}

fn snap_radius(piece: Placed) -> f32 {
    if let Mount::Free(mount) = &piece.def.spec.mount { mount.snap_radius } else { 0.0 }
}

/// The unused sockets around a free piece that it would accept.
pub fn open_sockets<'a>(view: View<'a>, piece: Placed<'a>) -> Vec<Socket> {
    let radius = snap_radius(piece);
    if radius == 0.0 {
        return Vec::new();
    }
    let margin = (radius / view.grid().cell().min_element()).ceil().min(64.0) as i32 + 2;
    let mut nearby = view.within(Rect::grown(piece.extent(), margin));
    nearby.retain(|other| other.id != piece.id);
    let joins: Vec<_> = nearby.iter().filter_map(|&other| Some((other.id, joined_socket(view, other)?.1))).collect();
    let is_used = |socket: &Socket| {
        joins
            .iter()
            .any(|(joined, used)| used.joint == socket.joint || (*joined == socket.joint.owner && used.touches(socket)))
    };
    let mut sockets = Vec::new();
    for owner in nearby.into_iter().filter(|owner| !owner.def.spec.sockets.is_empty() && piece.def.accepts(owner.def)) {
        let world_from_piece = pose_of(view, owner).world_from_piece();
        for &kind in &owner.def.spec.sockets {
            let offered =
                offered_sides(kind).iter().map(|&side| point(owner, &world_from_piece, kind, side, Half::Offered));
            sockets.extend(offered.filter(|socket| !is_used(socket)));
        }
    }
    sockets
}

/// Moves and turns a free piece onto the nearest socket in reach and records the joint, or clears its joint.
pub fn snap(view: View, piece: &mut Piece) {
    let placed = view.placed(piece);
    let in_reach = open_sockets(view, placed).into_iter().filter_map(|socket| {
        let distances = own_points(view, placed, socket.joint.socket).map(|own| own.position.distance(socket.position));
        Some((distances.reduce(f32::min).filter(|&distance| distance <= snap_radius(placed))?, socket))
    });
    let nearest = in_reach.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.joint.owner.cmp(&b.1.joint.owner)));
    let turn = nearest.and_then(|(_, socket)| {
        let turns = own_points(view, placed, socket.joint.socket).enumerate().map(|(index, own)| {
            let flat = socket.joint.socket != SocketKind::Up;
            (index, if flat { -own.outward.xz().angle_to(-socket.outward.xz()).to_degrees() } else { 0.0 })
        });
        turns.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|(index, degrees)| (socket, index, degrees))
    });
    if let (Some((socket, index, degrees)), Some(origin)) = (turn, piece.slot.point()) {
        piece.set_yaw(piece.yaw + degrees);
        let own = own_points(view, view.placed(piece), socket.joint.socket).nth(index);
        let moved = origin + own.map_or(Vec3::ZERO, |own| socket.position - own.position);
        piece.slot = Slot::free(moved.map(tidy));
    }
    piece.edit_details(|details| details.joint = turn.map(|(socket, ..)| socket.joint));
}
