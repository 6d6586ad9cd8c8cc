//! The objects of a flat map: outlines and pictures that lie on the ground, centred on their origin.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Tile, check_lengths, cut_out, is_default};
use crate::model::{Alpha, Color, Filter, Image, Material, Model, Part, Texture, Wrap};

/// The fields of a flat piece that are the object's own values, and not its properties.
pub mod own_field {
    pub const PREFIX: char = '@';
    pub const CLASS: &str = "@class";
    pub const TEXT: &str = "@text";
    pub const HIDDEN: &str = "@hidden";
    pub const OPACITY: &str = "@opacity";
    /// Its place in a layer that is not drawn from north to south.
    pub const ORDER: &str = "@order";
    /// The map's object that it is, or is a copy of.
    pub const SOURCE: &str = "@source";
}

/// The look of an object from a 2D map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlatModel {
    pub figure: Figure,
    /// In metres, along X and Z.
    pub size: Vec2,
    /// The point that a map gives as its position: from its centre, as a share of its size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Vec2,
}

/// Points run from -0.5 to 0.5 across the figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Picture(Box<PictureSpec>),
}

/// An image, or a part of one, that lies on the ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PictureSpec {
    /// From the kit file's folder.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// Left, top, width and height in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub region: Option<[u32; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    pub transparent: Option<Color>,
    /// How often the image fits across and down.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: Option<Vec2>,
    /// The tile that a map calls it.
    #[serde(skip_serializing_if = "is_default")]
    pub tile: Option<Tile>,
}

const CORNERS: [Vec2; 4] = [Vec2::new(-0.5, -0.5), Vec2::new(-0.5, 0.5), Vec2::new(0.5, 0.5), Vec2::new(0.5, -0.5)];
const PLAIN: Color = Color::rgb(160, 160, 164);
const MISSING: Color = Color::rgb(226, 72, 196);

impl FlatModel {
    pub fn picture(&self) -> Option<&PictureSpec> {
        if let Figure::Picture(picture) = &self.figure { Some(picture) } else { None }
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        check_lengths("a flat model's size", self.size.to_array(), 0.0001)?;
        let repeats = self.picture().and_then(|picture| picture.repeats);
        let points = self.path(Vec2::ONE).into_iter().chain(repeats).chain([self.anchor]);
        check_lengths("a point of a flat model", points.flat_map(|point| point.to_array()), -10_000.0)
    }

    /// Its edge at this size. The last point of a closed figure is its first.
    fn path(&self, size: Vec2) -> Vec<Vec2> {
        let ring = (0..32).map(|step| Vec2::from_angle((step as f32 + 0.5) * -TAU / 32.0));
        let radius = size.min_element() / 2.0;
        let mut path: Vec<Vec2> = match &self.figure {
            Figure::Polyline(points) => return points.iter().map(|point| point * size).collect(),
            Figure::Polygon(points) => points.iter().map(|point| point * size).collect(),
            Figure::Ellipse | Figure::Point => ring.map(|way| way * size / 2.0).collect(),
            Figure::Capsule => ring.map(|way| way * radius + way.signum() * (size / 2.0 - radius)).collect(),
            Figure::Rectangle | Figure::Text | Figure::Picture(_) => CORNERS.map(|corner| corner * size).into(),
        };
        path.extend(path.first().copied());
        path
    }

    /// A white line around a faint fill. It is made for one size, because stretching would thicken the line.
    pub fn outline(&self, size: Vec2, line_width: f32) -> Model {
        let (path, mut part) = (self.path(size), part_of(Color::rgb(255, 255, 255)));
        let mut add = |corners: &[Vec2], alpha: f32| {
            add_fan(&mut part, corners);
            part.colors.resize(part.positions.len(), [1.0, 1.0, 1.0, alpha]);
        };
        if !matches!(self.figure, Figure::Polygon(_) | Figure::Polyline(_)) {
            add(&path, if self.figure == Figure::Point { 0.7 } else { 0.16 });
        }
        for ends in path.windows(2) {
            let along = (ends[1] - ends[0]).normalize_or(Vec2::X) * line_width / 2.0;
            let (from, to, across) = (ends[0] - along, ends[1] + along, along.perp());
            add(&[from - across, from + across, to + across, to - across], 1.0);
        }
        Model::new([part], Vec::new())
    }

    /// What is picked, and shown as a ghost or thumbnail.
    pub(super) fn model(&self, image: Option<&Arc<Image>>) -> Model {
        let Some(picture) = self.picture() else {
            let mut model = self.outline(self.size, self.size.max_element().min(2.0) / 10.0);
            model.parts.iter_mut().for_each(|part| part.material.color = PLAIN.to_linear());
            return model;
        };
        let image = image.and_then(|image| cut_out(image, picture.region, picture.transparent));
        picture_model(image, self.size, picture.repeats)
    }
}

/// An image as a model that lies on the ground.
pub(super) fn picture_model(image: Option<Arc<Image>>, size: Vec2, repeats: Option<Vec2>) -> Model {
    let mut part = part_of(if image.is_some() { Color::rgb(255, 255, 255) } else { MISSING });
    add_fan(&mut part, &CORNERS.map(|corner| corner * size));
    part.uvs = CORNERS.map(|corner| ((corner + 0.5) * repeats.unwrap_or(Vec2::ONE)).into()).into();
    let wrap = [if repeats.is_some() { Wrap::Repeat } else { Wrap::Clamp }; 2];
    part.material.texture = image.map(|image| Texture { image, filter: Filter::Nearest, wrap });
    Model::new([part], Vec::new())
}

fn part_of(color: Color) -> Part {
    let material =
        Material { color: color.to_linear(), texture: None, alpha: Alpha::Blend, unlit: true, double_sided: true };
    Part { material, ..Part::default() }
}

fn add_fan(part: &mut Part, corners: &[Vec2]) {
    let first = part.positions.len() as u32;
    part.positions.extend(corners.iter().map(|corner| [corner.x, 0.0, corner.y]));
    part.normals.resize(part.positions.len(), Vec3::Y.into());
    part.indices.extend((2..corners.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
}
