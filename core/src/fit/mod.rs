//! How a piece fits against its neighbours: what it attaches to, and where that puts it in the world.
//!
//! All of it is derived from the level, and none of it is saved.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("../example_hut.md")]
//! use gridwright_core::fit::pose_of;
//! use gridwright_core::glam::vec3;
//! use gridwright_core::grid::{Cell, Edge, Side};
//!
//! let view = document.view();
//! let wall = view.on_edge(Edge::of(Cell::new(1, 0), Side::North), 0).next().unwrap();
//! assert_eq!(pose_of(view, wall).translation, vec3(1.5, 0.0, 0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod face;
mod hosts;
mod layered;
mod pose;
mod sockets;

pub use hosts::{Hosts, NoHost, bridging, hosts_of};
pub use pose::{Body, Pose, body_of, pose_of};
pub use sockets::{Socket, open_sockets, snap};
