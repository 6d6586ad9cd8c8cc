//! Terrain: painting, tiles, stamps, layers, sculpting and meshes.

mod brushes;
mod files;
mod fixture;
mod laid;
mod meshes;
mod sculpting;
mod stamps;
mod tiles;
