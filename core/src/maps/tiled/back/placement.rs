//! Where a piece is, in Tiled's terms.

use glam::{DVec2, Vec3Swizzles};

use crate::catalog::{Figure, FlatModel};
use crate::level::Piece;
use crate::maps::tiled::element::{Element, pixels_text};
use crate::maps::tiled::gids::{FLIP_X, FLIP_Y};

/// Compared to a hundredth of a pixel, so that what did not change stays as it is written.
#[derive(Default, PartialEq)]
pub(super) struct Placement {
    position: Option<DVec2>,
    rotation: String,
    size: Option<[String; 2]>,
    points: Option<(&'static str, String)>,
    /// Those of a tile object's gid.
    pub flags: u32,
}

impl Placement {
    /// `flags` are those that the object had. It keeps its flip in Y, which a piece holds as a half turn.
    pub fn of(piece: &Piece, model: &FlatModel, pixels_per_metre: f64, layer_offset: DVec2, flags: u32) -> Self {
        let size = (model.size * piece.scales().xz()).as_dvec2() * pixels_per_metre;
        let flips_y = flags & FLIP_Y != 0;
        let mut rotation = (if flips_y { 180.0 } else { 0.0 } - f64::from(piece.yaw)).rem_euclid(360.0);
        rotation -= if rotation > 180.0 { 360.0 } else { 0.0 };
        let points = match &model.figure {
            Figure::Polygon(points) => Some(("polygon", points)),
            Figure::Polyline(points) => Some(("polyline", points)),
            _ => None,
        };
        let scale = size * DVec2::new(if piece.flip_x && points.is_some() { -1.0 } else { 1.0 }, 1.0);
        let centre = piece.slot.point().unwrap_or_default().xz().as_dvec2() * pixels_per_metre - layer_offset;
        let at = centre + DVec2::from_angle(rotation.to_radians()).rotate(model.anchor.as_dvec2() * scale);
        let pair =
            |point: &glam::Vec2| ((point - model.anchor).as_dvec2() * scale).to_array().map(pixels_text).join(",");
        Self {
            position: Some(at),
            rotation: pixels_text(rotation),
            size: (points.is_none() && model.figure != Figure::Point).then(|| size.to_array().map(pixels_text)),
            points: points.map(|(name, points)| (name, points.iter().map(pair).collect::<Vec<_>>().join(" "))),
            flags: flags & !FLIP_X | if piece.flip_x != flips_y { FLIP_X } else { 0 },
        }
    }

    pub fn write_over(self, old: &Self, object: &mut Element) {
        let at = self.position.unwrap_or_default();
        for (axis, key) in ["x", "y"].into_iter().enumerate() {
            if old.position.is_none_or(|old| (old[axis] - at[axis]).abs() >= 0.008) {
                object.set(key, pixels_text(at[axis]));
            }
        }
        if let Some([width, height]) = self.size.filter(|size| Some(size) != old.size.as_ref()) {
            object.set("width", width);
            object.set("height", height);
        }
        if self.rotation != old.rotation {
            set_own(object, "rotation", self.rotation, "0");
        }
        if let Some((name, points)) = self.points.filter(|points| Some(points) != old.points.as_ref()) {
            object.child_mut(name).set("points", points);
        }
    }
}

/// An instance of a template must spell out even a usual value, or it would get the template's.
pub(super) fn set_own(object: &mut Element, key: &'static str, value: impl ToString, usual: &str) {
    if object.word("template").is_some() { object.set(key, value) } else { object.set_unless(key, value, usual) }
}
