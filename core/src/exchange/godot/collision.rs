//! What a model collides with.

use glam::{Affine3A, Vec3};

use super::text::{Sections, call, transform};
use crate::catalog::{Collision, Def, Role};
use crate::grid::{MountKind, tidy};
use crate::model::{Aabb, Model, Part};

/// The shares of a shut door's width and height that are left open.
const OPENING: (f32, f32) = (0.6, 0.8);
const THINNEST: f32 = 0.01;

pub(super) enum Solid {
    Nothing,
    Mesh,
    Boxes(Vec<Aabb>),
    /// Jambs and a lintel, in place of a model that would shut its doorway.
    Frame(Vec<Aabb>),
}

impl Solid {
    pub fn of(def: &Def, model: &Model) -> Self {
        let is_door = def.has_role(Role::Door);
        match def.spec.collision {
            Collision::None => Self::Nothing,
            asked if is_door && def.kind == MountKind::Edge && (asked == Collision::Box || is_shut(model)) => {
                Self::Frame(frame(model.bounds))
            }
            Collision::Box if !is_door => Self::Boxes(vec![model.bounds]),
            _ => Self::Mesh,
        }
    }

    pub fn write(&self, model: &Model, scene: &mut Sections) {
        let shapes = match self {
            Self::Nothing => return,
            Self::Mesh => {
                let corners = model.parts.iter().flat_map(Part::triangle_corners).flat_map(|[a, b, c]| [a, c, b]);
                let data = call("PackedVector3Array", corners.flat_map(|corner| corner.to_array().map(tidy)));
                // Both sides count, because a mirrored piece turns its triangles inside out.
                let properties = format!("data = {data}\nbackface_collision = true\n");
                vec![(scene.resource("ConcavePolygonShape3D", &properties), Vec3::ZERO)]
            }
            Self::Boxes(boxes) | Self::Frame(boxes) => {
                let size = |it: &Aabb| call("Vector3", it.size().max(Vec3::splat(THINNEST)).to_array().map(tidy));
                boxes
                    .iter()
                    .map(|it| (scene.resource("BoxShape3D", &format!("size = {}\n", size(it))), it.centre()))
                    .collect()
            }
        };
        scene.node("Body", "StaticBody3D", Some("."));
        for (index, (shape, centre)) in shapes.into_iter().enumerate() {
            scene.node(&format!("Shape{index}"), "CollisionShape3D", Some("Body"));
            scene.set("transform", transform(&Affine3A::from_translation(centre)));
            scene.set("shape", shape);
        }
    }
}

/// Whether anything crosses the middle of the doorway. Many rays are cast, because bars and gates have gaps.
fn is_shut(model: &Model) -> bool {
    let Aabb { min, max } = model.bounds;
    let mut spots = (-4..=4).flat_map(|across| (4..=12).map(move |up| (across as f32 / 50.0, up as f32 / 20.0)));
    spots.any(|(across, up)| {
        model.raycast(Vec3::new(across * (max.x - min.x), up * max.y, min.z - 1.0), Vec3::Z).is_some()
    })
}

fn frame(Aabb { min, max }: Aabb) -> Vec<Aabb> {
    let jamb = (max.x - min.x) * (1.0 - OPENING.0) / 2.0;
    vec![
        Aabb::new(min, max.with_x(min.x + jamb)),
        Aabb::new(min.with_x(max.x - jamb), max),
        Aabb::new(min.with_y(max.y * OPENING.1), max),
    ]
}
