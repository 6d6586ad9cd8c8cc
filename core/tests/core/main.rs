//! The core's integration tests, in one binary so that it links once.

mod aiming;
mod cases;
mod constructing;
mod damage;
mod docs;
mod embedding;
mod exporting;
mod files;
mod fixture;
mod gestures;
mod gridmap;
mod hands;
mod kits;
mod large_edits;
mod layering;
mod level_text;
mod limits;
mod progress;
mod properties;
mod random;
mod safety;
mod selecting;
mod sockets;
mod terrain;
mod tiled;
