//! Flat layers, their objects and the backdrop, each with its place in the order of drawing.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};
use gridwright_core::catalog::{FieldValue, Figure, FlatModel, own_field};
use gridwright_core::fit::pose_of;
use gridwright_core::grid::ChunkPos;
use gridwright_core::level::{Layer, LayerKind, Placed, View};
use gridwright_core::model::{Color, Model};
use gridwright_core::ustr::Ustr;
use gridwright_render::{ChunkKey, Flat, MeshId, Scene, Simplification};
use rustc_hash::FxHashMap;

use super::Graphics;

/// In cells.
const LINE_WIDTH: f32 = 0.07;
/// For when the other would be thinner than a pixel.
const FAR_LINE_WIDTH: f32 = 0.22;
const USUAL_OUTLINE: Color = Color::rgb(226, 230, 240);
/// Shows how far a map with no background colour reaches.
const USUAL_BACKDROP: Color = Color([0, 0, 0, 56]);

#[derive(Default)]
pub(super) struct FlatScene {
    stack: Vec<(LayerKind, Layer)>,
    /// The meshes that belong to one chunk alone.
    own: FxHashMap<ChunkKey, Vec<MeshId>>,
    pending: Vec<Flat>,
    pending_meshes: Vec<MeshId>,
}

impl FlatScene {
    /// Whether any layer's look or place has changed.
    pub fn note(&mut self, view: View) -> bool {
        let mut stack = view.stack();
        stack.iter_mut().for_each(|(_, layer)| (layer.name, layer.locked) = (None, false));
        std::mem::replace(&mut self.stack, stack) != self.stack && view.is_flat()
    }

    fn find(&self, kind: LayerKind, id: Ustr) -> Option<(i64, &Layer)> {
        (0..).zip(&self.stack).find(|(_, it)| (it.0, it.1.id) == (kind, id)).map(|(place, (_, layer))| (place, layer))
    }

    fn upload(&mut self, model: &Model, graphics: &mut Graphics) -> Option<MeshId> {
        graphics.upload(model, Simplification::Off).inspect(|&mesh| self.pending_meshes.push(mesh))
    }

    /// In cells: the furthest that any layer is shifted.
    pub fn largest_offset(&self) -> f32 {
        self.stack.iter().map(|(_, layer)| layer.style.offset.abs().max_element()).fold(0.0, f32::max)
    }

    /// Takes over a mesh of a terrain layer, measured in cells from the corner of `chunk`.
    pub fn add_layer(&mut self, view: View, layer: Ustr, chunk: ChunkPos, mesh: MeshId) -> Option<()> {
        self.pending_meshes.push(mesh);
        let (grid, (place, layer)) = (view.grid(), self.find(LayerKind::Terrain, layer)?);
        let corner = grid.to_world(chunk.rect().min.corner() + layer.style.offset, 0.0);
        let world_from_mesh = Affine3A::from_translation(corner) * Affine3A::from_scale(grid.to_world(Vec2::ONE, 1.0));
        let tint = bytes(layer.style.wash());
        self.pending.push(Flat { mesh, far: None, world_from_mesh, order: [place, 0, 0], tint });
        Some(())
    }

    pub fn add_piece(&mut self, view: View, piece: Placed, graphics: &mut Graphics) -> Option<()> {
        let (flat, fields) = (piece.def.flat()?, &piece.details().fields);
        let (place, layer) = self.find(LayerKind::Pieces, piece.layer()).unzip();
        let (style, mut pose) = (layer.map(|layer| layer.style.clone()).unwrap_or_default(), pose_of(view, piece));
        let (is_hidden, mut tint) = (fields.get(own_field::HIDDEN) == Some(&FieldValue::Bool(true)), style.wash());
        if let Some(FieldValue::Float(opacity)) = fields.get(own_field::OPACITY) {
            tint.w *= *opacity as f32;
        }
        let (cell, mut far) = (view.grid().cell().min_element(), None);
        let mesh = if flat.picture().is_some() && !is_hidden {
            graphics.mesh(&piece.def.look().model)?
        } else {
            // A hidden object stays as a faint outline, or it could not be found and shown again.
            let color = Vec4::from(style.color.unwrap_or(USUAL_OUTLINE).0.map(f32::from)) / 255.0;
            (tint, pose.scale) = (color.with_w(if is_hidden { 0.2 } else { tint.w }), pose.scale.signum());
            let mut outline = |width: f32| self.upload(&flat.outline(piece.size().xz(), width * cell), graphics);
            far = outline(FAR_LINE_WIDTH).map(|mesh| (LINE_WIDTH * cell, mesh));
            outline(LINE_WIDTH)?
        };
        let [first, second] = view.draw_order(piece);
        let (world_from_mesh, order) = (pose.world_from_piece(), [place.unwrap_or(i64::MAX), first, second]);
        self.pending.push(Flat { mesh, far, world_from_mesh, order, tint: bytes(tint) });
        Some(())
    }

    pub fn add_backdrop(&mut self, view: View, graphics: &mut Graphics) -> Option<()> {
        let (bounds, grid) = (view.settings().bounds.filter(|_| view.is_flat())?, view.grid());
        let tint = self.stack.iter().find_map(|(_, layer)| layer.style.backdrop).unwrap_or(USUAL_BACKDROP).0;
        let size = bounds.size().corner();
        let mut model = FlatModel { figure: Figure::Rectangle, size, anchor: Vec2::ZERO }.outline(size, 0.0);
        model.parts.iter_mut().for_each(|part| part.colors.clear());
        let centre = grid.to_world(bounds.min.corner() + size / 2.0, 0.0);
        let scale = Vec3::new(grid.cell().x, 1.0, grid.cell().y);
        let (mesh, order) = (self.upload(&model, graphics)?, [-1, 0, 0]);
        let world_from_mesh = Affine3A::from_translation(centre) * Affine3A::from_scale(scale);
        self.pending.push(Flat { mesh, far: None, world_from_mesh, order, tint });
        Some(())
    }

    /// What was added since the last call takes the place of this chunk.
    pub fn show(&mut self, key: ChunkKey, scene: &mut Scene, graphics: &mut Graphics) {
        let (flats, meshes) = (std::mem::take(&mut self.pending), std::mem::take(&mut self.pending_meshes));
        scene.set_flats(&graphics.renderer, key, &flats);
        let old = if meshes.is_empty() { self.own.remove(&key) } else { self.own.insert(key, meshes) };
        old.into_iter().flatten().for_each(|mesh| graphics.renderer.remove_mesh(mesh));
    }
}

fn bytes(color: Vec4) -> [u8; 4] {
    (color * 255.0).round().to_array().map(|channel| channel as u8)
}
