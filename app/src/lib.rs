//! Gridwright's window and command line.

pub mod cli;
mod starter;
