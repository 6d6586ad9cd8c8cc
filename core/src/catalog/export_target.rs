//! How and where a level is to be exported.

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An engine's axes and unit. Each is the change that the engine's own glTF importer makes to a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Axes {
    /// Right-handed, Y up, metres: the level's own space.
    #[default]
    #[serde(alias = "Bevy")]
    Godot,
    /// Left-handed, Y up, metres.
    Unity,
    /// Left-handed, Z up, centimetres.
    Unreal,
}

impl Axes {
    pub const ALL: [Self; 3] = [Self::Godot, Self::Unity, Self::Unreal];

    pub fn units_per_metre(self) -> f32 {
        if self == Self::Unreal { 100.0 } else { 1.0 }
    }

    /// A position in the level, in the engine's axes and unit.
    pub fn point(self, metres: Vec3) -> Vec3 {
        self.direction(metres) * self.units_per_metre()
    }

    /// The same rotation in the engine's axes.
    pub fn rotation(self, rotation: Quat) -> Quat {
        // A change of hand reverses the sense of a turn.
        let sense = if self == Self::Godot { 1.0 } else { -1.0 };
        Quat::from_vec4((self.direction(rotation.xyz()) * sense).extend(rotation.w))
    }

    /// The same scale along the engine's axes.
    pub fn scale(self, scale: Vec3) -> Vec3 {
        self.direction(scale) * self.direction(Vec3::ONE)
    }

    fn direction(self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        match self {
            Self::Godot => Vec3::new(x, y, z),
            Self::Unity => Vec3::new(-x, y, z),
            Self::Unreal => Vec3::new(x, z, y),
        }
    }
}

/// How a glTF file holds the pieces that carry no data of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Meshes {
    /// A node for each.
    #[default]
    Nodes,
    /// A node for each model in each chunk, with `EXT_mesh_gpu_instancing`.
    Instanced,
    /// One mesh for each chunk of each storey.
    Merged,
}

/// The choices that an export has. Each belongs to some formats only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportOptions {
    /// For JSON and RON.
    pub axes: Axes,
    /// For glTF.
    pub meshes: Meshes,
    /// For Godot: terrain goes out as `TileMapLayer` nodes instead of meshes.
    pub tile_maps: bool,
}

/// One of a project's `exports`. Paths count from the project's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Export", deny_unknown_fields)]
pub struct ExportTarget {
    /// The extension chooses the format, and `{level}` stands for the level's name.
    pub to: String,
    /// Every level, if none is given.
    pub level: Option<String>,
    #[serde(default)]
    pub axes: Axes,
    #[serde(default)]
    pub meshes: Meshes,
    #[serde(default)]
    pub tile_maps: bool,
}

impl ExportTarget {
    pub fn options(&self) -> ExportOptions {
        ExportOptions { axes: self.axes, meshes: self.meshes, tile_maps: self.tile_maps }
    }
}
