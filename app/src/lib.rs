//! Gridwright's window and command line.

pub mod cli;
pub mod scene;
mod starter;
