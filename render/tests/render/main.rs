//! Draws small scenes on whatever adapter there is, and reads the pixels.

mod detail;
mod overlays;
mod resources;
mod scenes;
mod shaders;
mod shapes;
mod studio;
mod surfaces;
