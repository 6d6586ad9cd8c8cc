//! Meshes and images in memory, from glTF, OBJ, Godot mesh libraries and built-in shapes.
//!
//! Every source ends as the same thing: indexed triangles in model space, one [`Part`] for each material. Space is
//! right-handed with Y up, in metres, and front faces wind anticlockwise.
//!
//! ```
//! use gridwright_core::file::parse_ron;
//! use gridwright_core::glam::{Vec3, vec3};
//! use gridwright_core::model::{Model, Shape};
//!
//! let shapes: Vec<Shape> = parse_ron("[Box(size: (1, 2, 1))]", "post.ron".as_ref())?;
//! let post = Model::from_shapes(&shapes);
//! assert_eq!(post.bounds.size(), vec3(1.0, 2.0, 1.0));
//! assert_eq!(post.raycast(vec3(0.1, 5.0, 0.2), Vec3::NEG_Y), Some((3.0, Vec3::Y)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aabb;
mod color;
mod error;
#[cfg(feature = "model-files")]
mod file;
mod image_cache;
mod load;
mod material;
mod mesh;
mod paths;
mod polygon;
mod shape;
#[cfg(test)]
mod tests;

pub use aabb::Aabb;
pub use color::Color;
pub use error::{Fault, MAX_FILE_BYTES, MAX_IMAGE_SIDE, MAX_TRIANGLES, ModelError};
#[cfg(feature = "maps")]
pub(crate) use file::godot;
pub use image_cache::ImageCache;
pub use load::{Loaded, is_model_file, load, load_image};
pub use material::{Alpha, Filter, Image, Material, Texture, Wrap};
pub use mesh::{Model, Node, Part};
pub use paths::without_dots;
pub use shape::Shape;
