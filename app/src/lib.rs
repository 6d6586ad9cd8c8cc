//! Gridwright's window and command line.

pub mod actions;
mod arrangement;
pub mod build_log;
pub mod cli;
pub mod editor;
mod edits;
pub mod export;
pub mod files;
mod flat_map;
mod keys;
mod kits;
mod panels;
pub mod preferences;
mod room_storey;
pub mod scene;
mod shell;
pub mod starter;
mod tabs;
mod team;
mod theme;
mod thumbnails;
pub mod viewport;
mod widgets;
mod window;
