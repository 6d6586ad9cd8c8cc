//! Owns what scenes share, and runs the passes of a frame in order.

use crate::passes::{self, Attachment, Cascades, FrameBinding, Pass, Pipelines, ShadowMaps, Uniforms};
use crate::resources::{Mesh, Resources, TextureBinder};
use crate::scene::DrawList;
use crate::stand_in::Bakery;
use crate::target::Attachments;
use crate::view::View;
use crate::{
    Bounds, Frame, FrameStats, Gpu, MeshId, MeshPart, Overlay, Progress, ResourceError, Scene, Simplification, Target,
    TextureData, TextureId,
};

pub struct Renderer {
    gpu: Gpu,
    pub(crate) resources: Resources,
    bakery: Bakery,
    pipelines: Pipelines,
    frame_binding: FrameBinding,
    /// Made for the first frame of high quality.
    shadow_maps: Option<ShadowMaps>,
}

impl Renderer {
    /// Cheap: each pipeline is compiled when a frame first needs it.
    pub fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(gpu);
        Self {
            gpu: gpu.clone(),
            resources: Resources::new(TextureBinder::new(gpu, &pipelines.layouts.texture)),
            frame_binding: FrameBinding::new(gpu, &pipelines.layouts),
            bakery: Bakery::default(),
            pipelines,
            shadow_maps: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// A texture beyond the device's limit is scaled down.
    pub fn add_texture(&mut self, data: &TextureData) -> Result<TextureId, ResourceError> {
        let texture = self.resources.binder.texture(data)?;
        Ok(self.resources.insert_texture(texture))
    }

    /// Meshes that still name it are drawn without a texture.
    pub fn remove_texture(&mut self, texture: TextureId) {
        self.resources.textures.remove(&texture);
    }

    pub fn add_mesh(&mut self, parts: &[MeshPart], simplification: Simplification) -> Result<MeshId, ResourceError> {
        let mesh = Mesh::new(&self.gpu, &self.resources, parts, simplification)?;
        Ok(self.resources.insert_mesh(mesh))
    }

    /// Its instances are no longer drawn, except in stand-ins, which last until their chunk is set again.
    pub fn remove_mesh(&mut self, mesh: MeshId) {
        self.resources.meshes.remove(&mesh);
    }

    /// Submits one frame and returns without waiting for it. The scene is mutable because it keeps its stand-ins.
    pub fn render(&mut self, target: &mut Target, scene: &mut Scene, overlay: &Overlay, frame: &Frame) -> FrameStats {
        let Self { gpu, resources, bakery, pipelines, frame_binding, shadow_maps } = self;
        let view = View::new(frame, target.size());
        let cascades = Cascades::fit(scene, &view);
        let is_needed =
            |bounds: &Bounds| view.touches(bounds) || cascades.0.iter().any(|it| it.is_shaded_by(bounds, &view));
        let progress = scene.supply_stand_ins(gpu, resources, bakery, &view, is_needed);
        if progress == Progress::Postponed {
            return FrameStats { progress, ..FrameStats::default() };
        }
        let draws = DrawList::of_scene(gpu, resources, scene, &view, &|bounds| view.touches(bounds));
        let uniforms = Uniforms::new(&view, &cascades);
        frame_binding.write(gpu, &uniforms);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let attachments = target.attachments(frame.quality);
        let mut pass = match &attachments {
            Attachments::Low { depth } => {
                let (color, depth) = (Attachment::Clear(target.color_view()), Attachment::Clear(depth));
                let mut pass = Pass::begin(&mut encoder, pipelines, frame_binding, Some(color), Some(depth));
                passes::draw_solids(&mut pass, &draws, frame, None);
                pass
            }
            Attachments::High { color, depth, occlusion } => {
                let maps = shadow_maps.get_or_insert_with(|| ShadowMaps::new(gpu, &pipelines.layouts));
                maps.draw(gpu, &mut encoder, pipelines, &cascades, &uniforms, |cascade| {
                    DrawList::of_scene(gpu, resources, scene, &view, &|bounds| cascade.is_shaded_by(bounds, &view))
                });
                let cleared = [color, depth].map(|view| Some(Attachment::Clear(view)));
                let mut pass = Pass::begin(&mut encoder, pipelines, frame_binding, cleared[0], cleared[1]);
                passes::draw_solids(&mut pass, &draws, frame, Some(maps));
                drop(pass);

                passes::occlusion::estimate(gpu, &mut encoder, pipelines, frame_binding, depth, occlusion);
                let (color, depth) = (Attachment::Resolve(color, target.color_view()), Attachment::Keep(depth));
                let mut pass = Pass::begin(&mut encoder, pipelines, frame_binding, Some(color), Some(depth));
                passes::occlusion::apply(gpu, &mut pass, occlusion);
                pass
            }
        };
        let shadows = shadow_maps.as_ref().filter(|_| matches!(attachments, Attachments::High { .. }));
        let flats = scene.flat_draws(resources, &view);
        passes::surface::draw_flats(&mut pass, &flats);
        passes::surface::draw(&mut pass, &draws.blended, shadows);
        if frame.grid.is_some() {
            passes::grid::draw(&mut pass, &draws.ground);
        }
        passes::draw_editor_aids(gpu, resources, &mut pass, overlay, &view);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        let triangles = draws.stats.triangles + flats.iter().map(|draw| draw.triangles()).sum::<usize>();
        FrameStats { progress, triangles, draw_calls: draws.stats.draw_calls + flats.len(), ..draws.stats }
    }
}
