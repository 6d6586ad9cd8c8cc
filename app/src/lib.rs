//! Gridwright's window and command line.
//!
//! A module imports only those before it in this list: `phrases`, `starter`, `build_log`, `scene`, `thumbnails`,
//! `camera`, `preferences`, `theme`, `widgets`, `arrangement`, `job`, `open_level`, `prompts`, `keys`, `edits`,
//! `selecting`, `viewport`, `flat_map`, `room_storey`, `tabs`, `export`, `kits`, `files`, `team`, `actions`, `panels`,
//! `startup`, `shell`, `window`, `cli`.
//!
//! Any of them may import `editor`, which is the state that they share and has no behaviour of theirs.

pub mod actions;
mod arrangement;
pub mod build_log;
pub mod camera;
pub mod cli;
pub mod editor;
mod edits;
pub mod export;
pub mod files;
mod flat_map;
pub mod job;
mod keys;
mod kits;
pub mod open_level;
mod panels;
mod phrases;
pub mod preferences;
pub mod prompts;
mod room_storey;
pub mod scene;
pub mod selecting;
mod shell;
pub mod starter;
mod startup;
mod tabs;
mod team;
mod theme;
mod thumbnails;
pub mod viewport;
mod widgets;
mod window;
