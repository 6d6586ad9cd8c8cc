//! Meshes and images in memory.
