//! The commands that act on many pieces as one.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ustr::Ustr;

use super::Targets;
use crate::catalog::{FieldValue, Group};
use crate::grid::Cell;

/// A large value that costs nothing to copy or to compare with its copy, as a tool does in every frame.
#[derive(Clone, Debug, Default)]
pub struct Shared<T>(Arc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}

/// Mirrors, turns and shifts pieces about their middle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    pub targets: Targets,
    pub by: Cell,
    pub storeys: i16,
    pub lift: i16,
    pub yaw: f32,
    pub flip_x: bool,
    /// In metres. Only free pieces take this, `scale`, or a yaw that is no multiple of 90.
    pub offset: Vec3,
    pub scale: Option<f32>,
    /// Leaves the pieces, and makes new ones.
    pub copy: bool,
    /// Takes the terrain of the rectangle around them too.
    pub terrain: bool,
    pub force: bool,
}

/// Places a blueprint, or a group that is spelled out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paste {
    pub blueprint: Option<Ustr>,
    /// The piece layer for the pieces of a blueprint. Those of a group keep their own.
    pub layer: Option<Ustr>,
    pub group: Option<Shared<Group>>,
    /// The lowest x and z of the turned group.
    pub at: Cell,
    pub storey: i16,
    pub yaw: f32,
    pub flip_x: bool,
    pub force: bool,
}

/// Removes all of the pieces, or none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Delete {
    pub targets: Targets,
    pub cascade: bool,
    pub terrain: bool,
    pub force: bool,
}

/// Sets the numbers of free pieces. What is not given stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reshape {
    pub targets: Targets,
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub z: Option<f32>,
    pub yaw: Option<f32>,
    pub scale: Option<f32>,
    /// In metres, along the piece's own axes.
    pub size: Option<Vec3>,
    pub force: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EditMany {
    pub targets: Targets,
    /// Several pieces are numbered. An empty name removes theirs.
    pub name: Option<String>,
    /// Each goes to the pieces that have such a field.
    #[serde(deserialize_with = "crate::catalog::distinct_keys")]
    pub fields: BTreeMap<String, FieldValue>,
    /// Fields to take away, or to put back to their defaults.
    pub unset: Vec<String>,
    pub layer: Option<Ustr>,
}
