//! Built-in shapes, as written in kit files.

mod angular;
mod round;
mod surface;
mod validate;

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Aabb, Alpha, Color, Material, Model, Part};
use surface::Surface;

const MAX_DIVISIONS: u32 = 64;

/// The fields that every shape has.
struct Common {
    size: Vec3,
    at: Vec3,
    yaw: f32,
    pitch: f32,
    roll: f32,
    color: Color,
    glow: bool,
}

/// Repeats the common fields in each variant, because RON cannot read `#[serde(flatten)]`.
macro_rules! shapes {
    ($($(#[$doc:meta])* $variant:ident { $($own_fields:tt)* })*) => {
        /// A closed solid of the given `size`, with the centre of its base at `at`.
        ///
        /// It turns about that point by `roll` (Z), then `pitch` (X), then `yaw` (Y), in degrees.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub enum Shape {
            $($(#[$doc])* $variant {
                size: Vec3,
                #[serde(default, skip_serializing_if = "is_default")]
                at: Vec3,
                #[serde(default, skip_serializing_if = "is_default")]
                yaw: f32,
                #[serde(default, skip_serializing_if = "is_default")]
                pitch: f32,
                #[serde(default, skip_serializing_if = "is_default")]
                roll: f32,
                #[serde(default, skip_serializing_if = "is_default")]
                color: Color,
                #[serde(default, skip_serializing_if = "is_default")]
                glow: bool,
                $($own_fields)*
            },)*
        }

        impl Shape {
            fn common(&self) -> Common {
                let ($(Self::$variant { size, at, yaw, pitch, roll, color, glow, .. })|*) = *self;
                Common { size, at, yaw, pitch, roll, color, glow }
            }

            /// The name it has in a kit file.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($variant),)*
                }
            }
        }
    };
}

shapes! {
    Box {
        /// How far each edge is cut back, in metres.
        #[serde(default, skip_serializing_if = "is_default")]
        bevel: f32,
    }
    /// Rises toward -Z.
    Wedge {}
    /// A triangular prism with its ridge along X.
    Gable {}
    /// What a wedge rising toward -Z and one rising toward -X have in common: the hip at a roof's outer corner.
    HipOuter {}
    /// Those two wedges together: the valley at a roof's inner corner.
    HipInner {}
    Pyramid {}
    /// Climbs toward -Z.
    Stairs {
        #[serde(default = "count::<4>")]
        steps: u32,
    }
    /// Stands along Y.
    Cylinder {
        #[serde(default = "count::<12>")]
        sides: u32,
        /// The top radius over the base radius; 0 makes a cone.
        #[serde(default = "one")]
        top: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        faceted: bool,
    }
    Sphere {
        #[serde(default = "count::<12>")]
        sides: u32,
        #[serde(default = "count::<6>")]
        rings: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        faceted: bool,
    }
    /// A slab with a round-topped opening through it along Z.
    Arch {
        /// Width and height.
        opening: Vec2,
        #[serde(default = "count::<8>")]
        segments: u32,
    }
    /// An outline in XY, stretched to fill `size` and extruded along Z.
    Prism {
        outline: Vec<Vec2>,
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn count<const N: u32>() -> u32 {
    N
}

fn one() -> f32 {
    1.0
}

impl Shape {
    fn surface(&self, size: Vec3) -> Surface {
        let divisions = |count: u32, least: u32| count.clamp(least, MAX_DIVISIONS);
        let shade = |surface: Surface, faceted: bool| if faceted { surface.faceted() } else { surface };
        match *self {
            Self::Box { bevel, .. } if bevel > 0.0 => angular::bevelled_box(size, bevel),
            Self::Box { .. } => angular::plain_box(size),
            Self::Wedge { .. } => angular::wedge(size),
            Self::Gable { .. } => angular::gable(size),
            Self::HipOuter { .. } => angular::pyramid(size, Vec2::splat(-0.5)),
            Self::HipInner { .. } => angular::valley(size),
            Self::Pyramid { .. } => angular::pyramid(size, Vec2::ZERO),
            Self::Stairs { steps, .. } => angular::stairs(size, divisions(steps, 1)),
            Self::Cylinder { sides, top, faceted, .. } => {
                shade(round::cylinder(size, divisions(sides, 3), top), faceted)
            }
            Self::Sphere { sides, rings, faceted, .. } => {
                shade(round::sphere(size, divisions(sides, 3), divisions(rings, 2)), faceted)
            }
            Self::Arch { opening, segments, .. } => round::arch(size, opening, divisions(segments, 2)),
            Self::Prism { ref outline, .. } => angular::prism(size, outline),
        }
    }

    fn to_part(&self) -> Part {
        let Common { size, at, yaw, pitch, roll, color, glow } = self.common();
        let mut part = painted(self.surface(size), color);
        part.material.unlit = glow;
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), roll.to_radians());
        part.transform(&Affine3A::from_rotation_translation(rotation, at));
        part
    }
}

/// The colour goes on the vertices, so that shapes of different colours share a part.
fn painted(surface: Surface, color: Color) -> Part {
    let part = surface.into_part();
    let alpha = if color.is_opaque() { Alpha::Opaque } else { Alpha::Blend };
    let colors = vec![color.to_linear(); part.positions.len()];
    Part { colors, material: Material { alpha, ..Material::default() }, ..part }
}

impl Model {
    /// At most four parts: lit or glowing, opaque or blended. Shapes that fail [`Shape::validate`] are left out.
    pub fn from_shapes(shapes: &[Shape]) -> Self {
        Self::new(shapes.iter().filter(|shape| shape.validate().is_ok()).map(Shape::to_part), Vec::new())
    }

    /// A plain box that fills `bounds`.
    pub fn cuboid(bounds: Aabb, color: Color) -> Self {
        if bounds.is_empty() {
            return Self::default();
        }
        let mut part = painted(angular::plain_box(bounds.size()), color);
        part.transform(&Affine3A::from_translation(bounds.centre().with_y(bounds.min.y)));
        Self { bounds, ..Self::new([part], Vec::new()) }
    }
}
