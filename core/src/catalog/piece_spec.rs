//! A piece as a kit file defines it.

use std::collections::BTreeMap;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::fields::distinct_keys;
use super::mount::check_cells;
use super::{Families, FieldSpec, FlatModel, LaidTerrain, Mount, Rule, check_lengths, check_range};
use crate::grid::{Cell, MountKind};
use crate::model::Shape;

/// A piece as it is written in a kit file. docs/definitions.md describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceSpec {
    pub id: Ustr,
    pub mount: Mount,
    pub name: Option<String>,
    #[serde(default)]
    pub category: String,
    #[serde(default)]
    pub tags: Vec<Ustr>,
    #[serde(default)]
    pub description: String,
    pub model: Option<ModelSpec>,
    pub family: Option<Ustr>,
    #[serde(default)]
    pub snaps_with: Families,
    #[serde(default)]
    pub attachment: Attachment,
    pub replace_group: Option<Ustr>,
    #[serde(default)]
    pub rules: Vec<Rule>,
    /// Codes of project and level rules that do not apply to it.
    #[serde(default)]
    pub exempt: Vec<Ustr>,
    #[serde(default)]
    pub faces: bool,
    /// Stand-ins for a model's `FaceSocket` nodes.
    #[serde(default)]
    pub face_sockets: Vec<PointSpec>,
    /// A stand-in for a model's `MountAnchor` node.
    pub mount_anchor: Option<PointSpec>,
    /// Lets a face socket serve the model's other sides.
    #[serde(default)]
    pub symmetric: bool,
    #[serde(default)]
    pub sockets: Vec<SocketKind>,
    /// The box whose sides carry `sockets`, if it is not the piece's own.
    pub socket_extent: Option<Vec3>,
    /// Free pieces may pass through it, and it through anything.
    #[serde(default)]
    pub allow_overlap: bool,
    /// Its model is a marker for the designer, which exports leave out.
    #[serde(default)]
    pub editor_only: bool,
    pub role: Option<Role>,
    pub stairs: Option<StairsSpec>,
    pub terrain: Option<LaidTerrain>,
    #[serde(default, deserialize_with = "distinct_keys")]
    pub cost: BTreeMap<Ustr, u32>,
    #[serde(default)]
    pub forbid: Vec<Forbid>,
    #[serde(default)]
    pub surface: f32,
    #[serde(default)]
    pub collision: Collision,
    #[serde(default, deserialize_with = "distinct_keys")]
    pub fields: BTreeMap<String, FieldSpec>,
    /// Its pieces may also have fields that are not listed, of any name and type.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub open_fields: bool,
    /// The engine's own scene for it, by engine.
    #[serde(default, deserialize_with = "distinct_keys")]
    pub prefab: BTreeMap<String, String>,
    #[serde(default)]
    pub aliases: Vec<Ustr>,
}

/// Where a piece's model comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ModelSpec {
    File(FileModel),
    Shapes(Vec<Shape>),
    Flat(FlatModel),
    /// Weights and models. A piece's id picks among them; rules measure the first.
    Variants(Vec<(f32, ModelSpec)>),
}

/// A model file, which is scaled, then turned, then moved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileModel {
    /// From the kit file's folder.
    pub path: String,
    #[serde(default)]
    pub offset: Vec3,
    #[serde(default)]
    pub yaw: f32,
    #[serde(default = "unscaled")]
    pub scale: f32,
}

fn unscaled() -> f32 {
    1.0
}

/// A point on a piece. At `yaw` 0 its outward direction is -Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PointSpec {
    pub at: Vec3,
    pub yaw: f32,
}

/// Whether a piece is refused without a host. `Inherit` leaves that to the project.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attachment {
    Required,
    Optional,
    #[default]
    Inherit,
}

/// Where on a piece free pieces can snap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SocketKind {
    Ends,
    Perimeter,
    Face,
    Up,
}

/// What a piece is to rooms, walkable cells and exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Role {
    Floor,
    Wall,
    Door,
    Fence,
    Stairs,
    Spawn,
}

/// Cells counted from the unturned footprint's lowest x and z. By default stairs climb north and open all of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StairsSpec {
    /// On the stairs' own storey.
    pub enter: Option<Cell>,
    /// On the storey above.
    pub exit: Option<Cell>,
    pub opens: Option<Vec<Cell>>,
}

/// An edit that a piece does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Forbid {
    Move,
    Demolish,
    Rotate,
    FlipX,
    FlipY,
}

/// What a piece collides with in an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Collision {
    #[default]
    Mesh,
    Box,
    None,
}

impl PieceSpec {
    /// A definition with only what is required.
    pub fn new(id: Ustr, mount: Mount) -> Self {
        Self {
            id,
            mount,
            name: None,
            category: String::new(),
            tags: Vec::new(),
            description: String::new(),
            model: None,
            family: None,
            snaps_with: Families::default(),
            attachment: Attachment::Inherit,
            replace_group: None,
            rules: Vec::new(),
            exempt: Vec::new(),
            faces: false,
            face_sockets: Vec::new(),
            mount_anchor: None,
            symmetric: false,
            sockets: Vec::new(),
            socket_extent: None,
            allow_overlap: false,
            editor_only: false,
            role: None,
            stairs: None,
            terrain: None,
            cost: BTreeMap::new(),
            forbid: Vec::new(),
            surface: 0.0,
            collision: Collision::Mesh,
            fields: BTreeMap::new(),
            open_fields: false,
            prefab: BTreeMap::new(),
            aliases: Vec::new(),
        }
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        self.mount.validate()?;
        Rule::validate_all(&self.rules)?;
        self.model.iter().try_for_each(ModelSpec::validate)?;
        check_lengths("surface", [self.surface], -10_000.0)?;
        check_lengths("socket_extent", self.socket_extent.iter().flat_map(Vec3::to_array), 0.0)?;
        let points = self.face_sockets.iter().chain(&self.mount_anchor);
        check_lengths("a socket or anchor", points.flat_map(|p| p.at.extend(p.yaw).to_array()), -10_000.0)?;
        if let Some((name, _)) = self.fields.iter().find(|(_, field)| !field.accepts(&field.default_value())) {
            return Err(format!("field \"{name}\" has no usable default"));
        }
        if self.role == Some(Role::Stairs) && self.mount.kind() != MountKind::Cell {
            return Err("role Stairs needs a Cell mount".into());
        }
        match &self.stairs {
            Some(_) if self.role != Some(Role::Stairs) => Err("stairs is set, so role must be Stairs".into()),
            Some(StairsSpec { enter, exit, opens }) => {
                let cells: Vec<Cell> = opens.iter().flatten().chain(enter).chain(exit).copied().collect();
                check_cells("stairs", &cells)
            }
            None => Ok(()),
        }
    }
}

impl ModelSpec {
    fn validate(&self) -> Result<(), String> {
        match self {
            Self::File(file) => {
                check_lengths("the model's offset or yaw", file.offset.extend(file.yaw).to_array(), -10_000.0)?;
                check_lengths("the model's scale", [file.scale], 0.0001)
            }
            Self::Flat(flat) => flat.validate(),
            Self::Shapes(shapes) if shapes.is_empty() => Err("Shapes needs at least one shape".into()),
            Self::Shapes(shapes) => shapes.iter().try_for_each(Shape::validate),
            Self::Variants(variants) if variants.is_empty() => Err("Variants needs at least one model".into()),
            Self::Variants(variants) => variants.iter().try_for_each(|(weight, model)| {
                check_range("a variant's weight", *weight, 0.0001, 1e6)?;
                if matches!(model, Self::Variants(_)) {
                    Err("Variants cannot be nested".into())
                } else {
                    model.validate()
                }
            }),
        }
    }
}
