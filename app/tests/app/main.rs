//! The window and the command line, used as a designer would.

mod building;
mod command_line;
mod constructing;
mod desk;
mod driver;
mod exporting;
mod files;
mod gestures;
mod gridmap;
mod kits;
mod large_edits;
mod layering;
mod manual;
mod newcomer;
mod packaging;
mod panels;
mod program;
mod real_window;
mod reloading;
mod safety;
mod selecting;
mod terrain;
mod tiled;
mod views;
