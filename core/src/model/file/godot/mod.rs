//! Godot 4 text resources, and the items of a MeshLibrary as models.
//!
//! Only data is read. Scripts, shaders and constructors stay the text that they are.

mod array_mesh;
mod files;
mod library;
mod material;
mod primitive;
mod scan;
mod text;
mod value;

pub(crate) use files::{Located, ResourceCache, ResourceFile, Target};
pub(crate) use library::{Item, items_of};
pub(super) use library::{read_item, split_item_path};
pub(crate) use text::{Resource, Section};
pub(crate) use value::Value;
