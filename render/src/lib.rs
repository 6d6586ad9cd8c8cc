//! Draws chunks of instanced meshes, ghosts and guides with wgpu. Right-handed, Y up, metres.
//!
//! A [`Renderer`] owns meshes and textures. A [`Scene`] places them, chunk by chunk, and an [`Overlay`] holds what
//! the editor draws on top. [`Renderer::render`] draws both into a [`Target`] as a [`Frame`] describes.

mod batches;
mod bounds;
mod camera;
mod color;
mod draw;
mod frame;
mod gpu;
mod light;
mod overlay;
mod passes;
mod readback;
mod renderer;
mod resources;
mod scene;
mod stand_in;
mod target;
mod view;
mod workers;

pub use bounds::Bounds;
pub use camera::{Camera, Projection};
pub use frame::{Background, Detail, Frame, FrameStats, Grid, Progress, Quality};
pub use gpu::{Gpu, GpuError};
pub use overlay::{Fill, Ghost, Line, Overlay, Quad};
pub use passes::shader_sources;
pub use readback::Pixels;
pub use renderer::Renderer;
pub use resources::{
    AlphaMode, Filter, Material, MeshId, MeshPart, ResourceError, Simplification, TextureData, TextureId, Wrap,
};
pub use scene::{ChunkKey, Flat, Instance, Scene};
pub use target::Target;
pub use view::Sight;
pub use wgpu;
pub use workers::{Workers, give_way_to_frames};
