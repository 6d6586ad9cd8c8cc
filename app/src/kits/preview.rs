//! One definition in 3D, with its footprint, pivot and sockets drawn over it.

use std::sync::{Arc, Weak};

use egui::{Align2, Color32, ColorImage, FontId, Pos2, Rect, Role, Sense, TextureHandle, Ui, Vec2, pos2, vec2};
use glam::{Affine3A, Vec3};
use gridwright_core::catalog::Def;
use gridwright_core::grid::Grid;
use gridwright_core::kit::misfit;
use gridwright_render::{
    Background, Camera, ChunkKey, Detail, Frame, Instance, Line, MeshId, Overlay, Projection, Quality, Scene,
    Simplification, Target,
};

use super::layout::sentence;
use super::marks::Marks;
use crate::phrases::counted;
use crate::scene::{Graphics, distance_to_fit, view_direction};
use crate::theme::{Palette, RADIUS};
use crate::thumbnails::PREVIEWS;
use crate::widgets::labelled;

const FOV: f32 = 26.0;

pub struct Preview {
    /// Yaw and pitch, in radians.
    orbit: Vec2,
    target: Option<Target>,
    mesh: (Weak<Def>, Option<MeshId>),
    loading: Weak<Def>,
    picture: Option<(Frame, [u32; 2], TextureHandle)>,
}

impl Default for Preview {
    fn default() -> Self {
        Self { orbit: vec2(0.55, 0.5), target: None, mesh: (Weak::new(), None), loading: Weak::new(), picture: None }
    }
}

impl Preview {
    /// Fills the space that is left, with a key and any fault under the picture.
    pub fn show(&mut self, ui: &mut Ui, graphics: &mut Graphics, def: &Arc<Def>, grid: &Grid) {
        let size = vec2(ui.available_width(), (ui.available_height() - 116.0).clamp(80.0, ui.available_width() * 1.3));
        let (palette, (rect, response)) = (Palette::of(ui), ui.allocate_exact_size(size, Sense::drag()));
        let response = labelled(response, Role::Image, "Preview").on_hover_cursor(egui::CursorIcon::Grab);
        self.orbit += response.drag_delta() * vec2(-0.01, 0.01);
        self.orbit.y = self.orbit.y.clamp(-0.6, 1.5);
        if !def.is_loaded() {
            ui.painter().rect_filled(rect, RADIUS, palette.well);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, "Loading…", FontId::default(), palette.faint);
            if !std::mem::replace(&mut self.loading, Arc::downgrade(def)).ptr_eq(&Arc::downgrade(def)) {
                let (def, egui) = (def.clone(), ui.ctx().clone());
                PREVIEWS.spawn(move || {
                    def.looks().for_each(drop);
                    egui.request_repaint();
                });
            }
            return;
        }
        let (marks, model) = (Marks::of(def, grid), &def.look().model);
        let (bounds, toward_eye) = (marks.bounds().union(model.bounds), view_direction(self.orbit.x, self.orbit.y));
        let eye = bounds.centre() + toward_eye * distance_to_fit(bounds, toward_eye, FOV, rect.aspect_ratio()) * 1.12;
        let projection = Projection::Perspective { fov_y: FOV.to_radians() };
        let camera = Camera { eye, target: bounds.centre(), up: Vec3::Y, projection };
        let background = Background::Gradient { top: palette.sky[0], bottom: palette.sky[1] };
        let frame = Frame { detail: Detail::Full, background, ..Frame::new(camera, Quality::High) };
        if let Some(texture) = self.picture(ui, graphics, def, &marks, frame, rect) {
            egui::Image::new((texture, rect.size())).corner_radius(RADIUS).paint_at(ui, rect);
        }
        paint_marks(ui, rect, &camera, &marks, bounds.size().max_element() * 0.12);

        ui.horizontal_wrapped(|ui| {
            let key = [
                ("Footprint", palette.accent),
                ("Wall line", palette.good),
                ("Pivot", palette.strong),
                ("Socket", palette.warning),
            ];
            for (name, color) in key {
                let (_, dot) = ui.allocate_space(vec2(8.0, 8.0));
                ui.painter().circle_filled(dot.center(), 4.0, color);
                ui.small(name);
            }
        });
        let (size, triangles) = (model.bounds.size(), counted(model.triangles(), "triangle"));
        ui.weak(format!("{:.2} × {:.2} × {:.2} m · {triangles}", size.x, size.y, size.z));
        let unread = def.files().find_map(|file| {
            Some(file.faults().first()?.trim_start_matches(&format!("{}: ", file.path().display())).to_owned())
        });
        if let Some(fault) = unread.or_else(|| misfit(def, grid)) {
            ui.colored_label(palette.warning, sentence(&fault));
        }
    }

    /// Draws again only when the definition, the camera or the size has changed.
    fn picture(
        &mut self,
        ui: &Ui,
        graphics: &mut Graphics,
        def: &Arc<Def>,
        marks: &Marks,
        frame: Frame,
        rect: Rect,
    ) -> Option<egui::TextureId> {
        let pixels = [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).round() as u32);
        if !self.mesh.0.ptr_eq(&Arc::downgrade(def)) {
            self.mesh.1.take().into_iter().for_each(|mesh| graphics.renderer.remove_mesh(mesh));
            self.mesh = (Arc::downgrade(def), graphics.upload(&def.look().model, Simplification::Off));
            self.picture = None;
        }
        if self.picture.as_ref().is_none_or(|(drawn, size, _)| (*drawn, *size) != (frame, pixels)) {
            let (renderer, mut scene, mut overlay) = (&mut graphics.renderer, Scene::new(), Overlay::new());
            let instance = Instance { mesh: self.mesh.1?, world_from_mesh: Affine3A::IDENTITY, layer: 0 };
            scene.set_chunk(renderer, ChunkKey::default(), &[instance]);
            let line =
                |&[from, to]: &[Vec3; 2]| Line { from, to, color: [200, 208, 220, 110], width: ui.pixels_per_point() };
            overlay.set_lines(renderer, &marks.cells.iter().map(line).collect::<Vec<_>>());
            let target = self.target.get_or_insert_with(|| Target::new(renderer.gpu(), pixels));
            target.resize(pixels);
            renderer.render(target, &mut scene, &overlay, &frame);
            let read = target.read().ok()?;
            let image = ColorImage::from_rgba_unmultiplied([read.width as usize, read.height as usize], &read.rgba);
            self.picture = Some((frame, pixels, ui.ctx().load_texture("preview", image, Default::default())));
        }
        self.picture.as_ref().map(|(.., texture)| texture.id())
    }
}

/// Painted over the picture, so that the model never hides them. `reach` is the length of an axis, in metres.
fn paint_marks(ui: &Ui, rect: Rect, camera: &Camera, marks: &Marks, reach: f32) {
    let (palette, painter, clip_from_world) =
        (Palette::of(ui), ui.painter_at(rect), camera.clip_from_world(rect.aspect_ratio()));
    let on_screen = |point: Vec3| -> Pos2 {
        let clip = clip_from_world.project_point3(point);
        rect.center() + vec2(clip.x, -clip.y) * rect.size() / 2.0
    };
    let label = |at: Pos2, text: &str, color| {
        let galley = painter.layout_no_wrap(text.into(), FontId::proportional(11.5), color);
        let place = Align2::CENTER_CENTER.anchor_size(at, galley.size());
        painter.rect_filled(place.expand2(vec2(3.0, 1.0)), 3, Color32::from_black_alpha(150));
        painter.galley(place.min, galley, color);
    };
    for (lines, stroke) in [(&marks.footprint, (1.5, palette.accent)), (&marks.edges, (3.0, palette.good))] {
        lines.iter().for_each(|line| _ = painter.line_segment(line.map(on_screen), stroke));
    }
    for &(position, outward) in &marks.sockets {
        painter.line_segment([position, position + outward * reach * 0.7].map(on_screen), (2.0, palette.warning));
        painter.circle(on_screen(position), 4.0, palette.warning, (1.0, Color32::BLACK));
    }
    let axes = [(Vec3::X, "X", [255, 130, 120]), (Vec3::Y, "Y", [150, 225, 130]), (Vec3::Z, "Z", [135, 185, 255])];
    for (axis, name, [r, g, b]) in axes {
        painter.line_segment([Vec3::ZERO, axis * reach].map(on_screen), (2.0, Color32::from_rgb(r, g, b)));
        label(on_screen(axis * reach * 1.25), name, Color32::from_rgb(r, g, b));
    }
    painter.circle(on_screen(Vec3::ZERO), 4.0, palette.strong, (1.0, palette.well));
    marks.labels.iter().for_each(|&(at, text)| label(on_screen(at), text, Color32::WHITE));
    let hint = pos2(rect.right() - 8.0, rect.bottom() - 6.0);
    painter.text(hint, Align2::RIGHT_BOTTOM, "Drag to turn", FontId::proportional(11.5), palette.faint);
}
