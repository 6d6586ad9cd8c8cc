//! How a piece fits against its neighbours: what it attaches to, and where that puts it in the world.
//!
//! All of it is derived from the level, and none of it is saved.

mod face;
mod hosts;
mod layered;
mod pose;
mod sockets;

pub use hosts::{Hosts, NoHost, bridging, hosts_of};
pub use pose::{Body, Pose, body_of, pose_of};
pub use sockets::{Socket, open_sockets, snap};
