//! Gridwright's placement core: definitions, rules, plans and level files, with no window and no GPU.
//!
//! ```
//! use std::sync::Arc;
//! use gridwright_core::catalog::{Catalog, ProjectSpec};
//! use gridwright_core::document::Document;
//! use gridwright_core::grid::{Side, Slot};
//! use gridwright_core::level::Level;
//! use gridwright_core::plan::{Command, Place};
//! use gridwright_core::file::parse_ron;
//!
//! let kit = r#"[
//!     Piece(id: "floor", mount: Cell(layer: "floor")),
//!     Piece(id: "wall", mount: Edge(), snaps_with: ["floor"]),
//! ]"#;
//! let catalog = Catalog::from_definitions(ProjectSpec::default(), parse_ron(kit, "kit.ron".as_ref())?)?;
//! let mut document = Document::new(Level::new(Arc::new(catalog)));
//!
//! let wall = Command::Place(Place::new("wall", Slot::Edge(0, 0, Side::North)));
//! let refused = document.run(wall.clone());
//! let reason = refused.verdicts.refusals().next().unwrap();
//! assert_eq!(reason.to_string(), "Wall needs a floor beside it; there is nothing there");
//!
//! document.run(Command::Place(Place::new("floor", Slot::Cell(0, 0))));
//! assert_eq!(document.run(wall).verdicts.accepted, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A module imports only those before it in this order: [`progress`], [`grid`], [`model`], [`catalog`], [`level`],
//! [`fit`], [`terrain`], [`rooms`], [`ray`], [`rules`], [`plan`], [`document`], [`aim`], [`tools`],
//! [`file`](mod@file), [`maps`], [`store`], [`patch`], [`kit`], [`exchange`].

pub mod aim;
pub mod catalog;
pub mod document;
pub mod exchange;
pub mod file;
pub mod fit;
pub mod grid;
pub mod kit;
pub mod level;
pub mod maps;
pub mod model;
pub mod patch;
pub mod plan;
pub mod progress;
pub mod ray;
pub mod rooms;
pub mod rules;
pub mod store;
pub mod terrain;
pub mod tools;

pub use {glam, ustr};
