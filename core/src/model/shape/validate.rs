//! Finds the numbers from which no solid can be made.

use glam::{Vec2, Vec3};

use super::{Common, Shape};
use crate::model::polygon::{self, MAX_CORNERS};

/// Far beyond any piece, and far below where areas overflow.
const MAX_LENGTH: f32 = 1e6;

impl Shape {
    /// Says which field is wrong and what it must be. Counts are clamped and so never wrong.
    pub fn validate(&self) -> Result<(), String> {
        self.check_fields().map_err(|problem| format!("{}: {problem}", self.name()))
    }

    fn check_fields(&self) -> Result<(), String> {
        let Common { size, at, yaw, pitch, roll, .. } = self.common();
        check_finite("size", &size.to_array())?;
        check_finite("at", &at.to_array())?;
        check_finite("yaw", &[yaw])?;
        check_finite("pitch", &[pitch])?;
        check_finite("roll", &[roll])?;
        if size.min_element() <= 0.0 {
            return Err(format!("`size` must be above 0 on every axis, but is {:?}", (size.x, size.y, size.z)));
        }
        match *self {
            Self::Box { bevel, .. } => check_not_negative("bevel", bevel),
            Self::Cylinder { top, .. } => check_not_negative("top", top),
            Self::Arch { opening, .. } if !(opening.cmpgt(Vec2::ZERO) & opening.cmplt(size.truncate())).all() => {
                Err(format!("`opening` must be above 0 and less than the slab's {} by {}", size.x, size.y))
            }
            Self::Prism { ref outline, .. } => check_outline(outline),
            _ => Ok(()),
        }
    }
}

fn check_finite(field: &str, values: &[f32]) -> Result<(), String> {
    match values.iter().find(|value| !(-MAX_LENGTH..=MAX_LENGTH).contains(*value)) {
        Some(value) => Err(format!("`{field}` must be a finite number within ±{MAX_LENGTH}, but has {value}")),
        None => Ok(()),
    }
}

fn check_not_negative(field: &str, value: f32) -> Result<(), String> {
    check_finite(field, &[value])?;
    if value < 0.0 { Err(format!("`{field}` must be 0 or more, but is {value}")) } else { Ok(()) }
}

fn check_outline(outline: &[Vec2]) -> Result<(), String> {
    if !(3..=MAX_CORNERS).contains(&outline.len()) {
        return Err(format!("`outline` needs 3 to {MAX_CORNERS} points, but has {}", outline.len()));
    }
    outline.iter().try_for_each(|point| check_finite("outline", &point.to_array()))?;
    if polygon::crosses_itself(outline) {
        return Err("`outline` crosses itself; list its points in order around the edge".into());
    }
    let corners: Vec<Vec3> = outline.iter().map(|point| point.extend(0.0)).collect();
    if polygon::area_normal(&corners) == Vec3::ZERO {
        return Err("`outline` must enclose an area, but its points lie on a line".into());
    }
    Ok(())
}
