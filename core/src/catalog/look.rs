//! A definition's model, moved so that the piece's origin is its origin.

use std::sync::Arc;

use glam::{Affine3A, IVec3, Quat, Vec3};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Def, ModelFile, ModelSpec, PointSpec, plain_box};
use crate::grid::MountKind;
use crate::model::Model;

/// One variant of a piece's model, in the piece's own space.
pub struct Look {
    pub model: Arc<Model>,
    /// What was applied to the model as authored.
    pub piece_from_source: Affine3A,
    /// A box made for the project's grid, which stretches with a level's own grid.
    pub is_plain: bool,
    pub face_sockets: Vec<FacePoint>,
    probes: Mutex<FxHashMap<[IVec3; 2], Option<f32>>>,
}

/// A socket or anchor, whose -Z axis points outward.
#[derive(Clone, Copy, Debug)]
pub struct FacePoint {
    pub position: Vec3,
    pub outward: Vec3,
}

impl FacePoint {
    pub fn transformed(self, transform: &Affine3A) -> Self {
        let outward = transform.transform_vector3(self.outward).normalize_or(Vec3::NEG_Z);
        Self { position: transform.transform_point3(self.position), outward }
    }

    /// Takes a piece's origin to this point, with its +Z pointing outward and its X level.
    pub fn frame(self) -> Affine3A {
        let right = Vec3::Y.cross(self.outward).normalize_or(Vec3::X);
        let up = self.outward.cross(right);
        Affine3A::from_cols(right.into(), up.into(), self.outward.into(), self.position.into())
    }

    /// The points written in a definition or, if there are none, the model's nodes of that name.
    fn find(written: &[PointSpec], model: &Model, name: &str, piece_from_source: &Affine3A) -> Vec<Self> {
        if !written.is_empty() {
            let outward = |point: &PointSpec| Quat::from_rotation_y(point.yaw.to_radians()) * Vec3::NEG_Z;
            return written.iter().map(|point| Self { position: point.at, outward: outward(point) }).collect();
        }
        let origin = Self { position: Vec3::ZERO, outward: Vec3::NEG_Z };
        let nodes = model.nodes.iter().filter(|node| node.name.starts_with(name));
        nodes.map(|node| origin.transformed(&(*piece_from_source * node.model_from_node))).collect()
    }
}

impl Look {
    pub(super) fn new(def: &Def, spec: Option<&ModelSpec>, file: Option<&ModelFile>) -> Self {
        let authored = match spec {
            Some(ModelSpec::Shapes(shapes)) => Some((Arc::new(Model::from_shapes(shapes)), Affine3A::IDENTITY)),
            Some(ModelSpec::File(spec)) => file.and_then(ModelFile::model).map(|model| {
                let turn = Quat::from_rotation_y(spec.yaw.to_radians());
                (model, Affine3A::from_scale_rotation_translation(Vec3::splat(spec.scale), turn, spec.offset))
            }),
            Some(ModelSpec::Flat(flat)) => {
                let whole = file.and_then(ModelFile::model);
                let texture = whole.as_ref().and_then(|whole| whole.parts.first()?.material.texture.as_ref());
                Some((Arc::new(flat.model(texture.map(|texture| &texture.image))), Affine3A::IDENTITY))
            }
            Some(ModelSpec::Variants(_)) | None => None,
        };
        let authored = authored.filter(|(model, _)| !model.bounds.is_empty());
        let is_plain = authored.is_none();
        let (model, mut piece_from_source) =
            authored.unwrap_or_else(|| (Arc::new(plain_box::model(def)), Affine3A::IDENTITY));
        if def.kind == MountKind::Face {
            let anchors = FacePoint::find(def.spec.mount_anchor.as_slice(), &model, "MountAnchor", &piece_from_source);
            let mounted = match anchors.first() {
                Some(anchor) => anchor.frame().inverse(),
                None => Affine3A::from_translation(Vec3::NEG_Z * model.bounds.transformed(&piece_from_source).min.z),
            };
            piece_from_source = mounted * piece_from_source;
        }
        let face_sockets = FacePoint::find(&def.spec.face_sockets, &model, "FaceSocket", &piece_from_source);
        let moved = piece_from_source != Affine3A::IDENTITY;
        let model = if moved { Arc::new(model.transformed(&piece_from_source)) } else { model };
        Self { model, piece_from_source, is_plain, face_sockets, probes: Mutex::default() }
    }

    /// How far a ray goes before it meets the model, to the millimetre. Remembered, because every lamp on every
    /// wall asks about the same few rays.
    pub fn probe(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let ray = [origin, direction].map(|vector| (vector * 1000.0).round().as_ivec3());
        let [origin, direction] = ray.map(|vector| vector.as_vec3() / 1000.0);
        *self.probes.lock().entry(ray).or_insert_with(|| Some(self.model.raycast(origin, direction)?.0))
    }
}
