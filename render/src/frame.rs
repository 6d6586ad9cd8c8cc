//! What a caller says about one picture, and what it learns from drawing it.

use std::time::Duration;

use glam::Vec2;

use crate::Camera;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    /// Sun and sky light only.
    Low,
    /// Adds multisampling, soft shadows and ambient occlusion.
    High,
}

/// How much may be left out of what is small on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Simplified meshes, and stand-ins for far chunks.
    Adaptive,
    /// Simplified meshes only.
    NoStandIns,
    /// Every triangle. Best for thumbnails, as no simplified mesh has to be built.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    /// sRGB colours.
    Gradient {
        top: [u8; 3],
        bottom: [u8; 3],
    },
    Transparent,
}

/// Lines through the world's origin on a level plane, stronger every eight cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub height: f32,
    /// Along X and Z.
    pub cell_size: Vec2,
    /// sRGB. The alpha is that of the stronger lines.
    pub color: [u8; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub camera: Camera,
    pub quality: Quality,
    pub detail: Detail,
    pub background: Background,
    /// Chunks above this storey are hidden and cast no shadow. `None` shows all.
    pub highest_storey: Option<i32>,
    pub grid: Option<Grid>,
    /// A tile of eight rows of eight bits, the lowest on the left, that takes the place of the overlay's stripes.
    pub pattern: Option<[u8; 8]>,
    /// How long to wait for stand-ins and simplified meshes. `None` always draws the finished picture.
    pub patience: Option<Duration>,
}

impl Frame {
    /// Every storey on a dark gradient, with no grid.
    pub fn new(camera: Camera, quality: Quality) -> Self {
        let background = Background::Gradient { top: [58, 66, 80], bottom: [30, 33, 40] };
        Self {
            camera,
            quality,
            detail: Detail::Adaptive,
            background,
            highest_storey: None,
            grid: None,
            pattern: None,
            patience: None,
        }
    }
}

/// How far a frame got within its patience. Unless it is finished, draw it again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Finished,
    /// Some far chunks were drawn from their instances, or as the stand-ins that they had before.
    Provisional,
    /// Too many far chunks have no stand-in yet, so the target keeps its last picture.
    Postponed,
}

/// What the camera saw of the scene. Shadows and the overlay are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    pub progress: Progress,
    /// Chunks drawn from their instances.
    pub chunks_drawn: usize,
    /// Chunks drawn as stand-ins.
    pub stand_ins: usize,
    /// Chunks out of view or on a hidden storey.
    pub chunks_culled: usize,
    pub instances: usize,
    pub triangles: usize,
    pub draw_calls: usize,
}
