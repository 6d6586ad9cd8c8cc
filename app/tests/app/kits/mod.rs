//! Kits as a designer meets them: on the command line, and in the window.

mod catalog;
mod command_line;
pub mod desk;
mod windows;
