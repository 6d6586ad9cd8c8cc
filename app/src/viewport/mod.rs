//! The 3D view. The level is drawn offscreen, and only when something in the picture has changed.

mod captions;
mod drawn_grid;
mod gizmo;
mod handles;
mod input;
mod marks;
mod navigation;
mod outlook;
mod picture;
mod room_tint;
mod see_through;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Pos2, Rect, Role, Sense, Ui, pos2};
use glam::Vec3;
use gridwright_core::level::{Dirty, Level};
use gridwright_core::model::Aabb;
use gridwright_core::ray::Ray;
use gridwright_core::rules::Problem;
use gridwright_core::tools::{Mode, Workbench};
use gridwright_render::{Background, Frame, Gpu, Progress, Quality, Sight};

use navigation::point_at;
pub use navigation::{change_storey, cursor_cell, fly_to_cell, fly_to_piece, frame_piece, toggle_cutaway};
pub use outlook::{go_to_bookmark, is_plan_view, jump_to_eye_height, set_bookmark, toggle_plan_view};
use picture::Picture;
pub(crate) use room_tint::{nearby_areas, room_color};

use crate::camera::OrbitCamera;
use crate::editor::Editor;
use crate::preferences::{BlockedPattern, QualityChoice, Vantage};
use crate::scene::{Census, LevelScene};
use crate::theme::Palette;
use crate::widgets::labelled;

/// The least and most seconds that a frame may spend on bringing the scene up to date.
const SCENE_SLICE: [f32; 2] = [0.02, 0.03];
/// How long that and the wait for stand-ins and simplified meshes may take together.
const WORK_PER_FRAME: Duration = Duration::from_millis(36);

pub struct Viewport {
    pub camera: OrbitCamera,
    /// Whether the storeys above the current one are hidden.
    pub cutaway: bool,
    pub tint_rooms: bool,
    /// The problem that is picked out in the level.
    pub spotlight: Option<Problem>,
    pub bookmarks: BTreeMap<u8, Vantage>,
    /// The camera and room tint to go back to from the plan view.
    before_plan: Option<(OrbitCamera, bool)>,
    see_through: see_through::SeeThrough,
    /// Where it was last laid out.
    pub rect: Rect,
    /// While the tools have the pointer.
    cursor: Option<(Pos2, Ray)>,
    input: input::Input,
    scene: LevelScene,
    picture: Picture,
    /// That of the building last aimed at, so that the grid of an upper storey lies on its floor.
    grid_datum: f32,
    /// The camera follows the level as it is built, until that is done or the user steers.
    wants_framing: bool,
    previewed: Option<(u64, u64)>,
    marked: Option<marks::Subject>,
}

impl Viewport {
    pub fn new(gpu: &Gpu, wgpu: RenderState) -> Self {
        Self {
            camera: OrbitCamera::default(),
            cutaway: false,
            tint_rooms: false,
            spotlight: None,
            bookmarks: BTreeMap::new(),
            before_plan: None,
            see_through: Default::default(),
            rect: Rect::from_min_max(Pos2::ZERO, pos2(800.0, 600.0)),
            cursor: None,
            input: input::Input::default(),
            scene: LevelScene::default(),
            picture: Picture::new(gpu, wgpu),
            grid_datum: 0.0,
            wants_framing: true,
            previewed: None,
            marked: None,
        }
    }

    /// Starts afresh for another level.
    pub fn reset(&mut self, level: &Level) {
        self.scene.note(level, &Dirty::everything());
        (self.bookmarks, self.before_plan, self.see_through) = Default::default();
        (self.camera, self.cutaway, self.spotlight, self.grid_datum) = (OrbitCamera::default(), false, None, 0.0);
        self.wants_framing = true;
    }

    pub fn frame_all(&mut self) {
        self.wants_framing = true;
    }

    pub fn is_flying(&self) -> bool {
        self.input.is_flying()
    }

    pub fn is_current(&self) -> bool {
        self.scene.is_current() && !self.wants_framing && self.picture.progress == Progress::Finished
    }

    /// Whether the scene is still being built, and has yet to read some models.
    pub fn awaits_models(&self, level: &Level) -> bool {
        !self.scene.is_current() && level.has_unread_models()
    }

    /// Where a point of the level is in the window.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(self.rect, point)
    }

    pub fn census(&self) -> &Census {
        self.scene.census()
    }

    /// The highest that is shown.
    fn top_storey(&self, workbench: &Workbench) -> i16 {
        if self.cutaway { workbench.storey() } else { i16::MAX }
    }

    fn size_in_pixels(&self, pixels_per_point: f32) -> [u32; 2] {
        let size = (self.rect.size() * pixels_per_point).round();
        [size.x as u32, size.y as u32]
    }

    fn sight(&self, pixels_per_point: f32) -> Sight {
        Sight::new(self.camera.lens(), self.size_in_pixels(pixels_per_point))
    }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (rect, response) =
        ui.allocate_exact_size(ui.available_size().max(egui::Vec2::splat(16.0)), Sense::CLICK | Sense::DRAG);
    let response = labelled(response, Role::Canvas, "Viewport");
    editor.viewport.rect = rect;
    editor.viewport.cutaway |= match editor.workbench.mode() {
        Mode::Select => false,
        Mode::Place => editor.workbench.place.piece().is_some(),
        _ => true,
    };
    editor.workbench.select.sees_all_storeys = !editor.viewport.cutaway;
    editor.workbench.follow(&editor.level.document);
    input::handle(editor, &response);
    let deadline = editor.frame_began + WORK_PER_FRAME;
    update_scene(editor);
    draw(editor, ui, deadline);
    ui.painter().image(
        editor.viewport.picture.texture,
        rect,
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    ui.set_clip_rect(rect);
    gizmo::show(&mut editor.viewport.camera, ui, rect);
    handles::show(editor, ui);
    captions::show(editor, ui);
    if editor.workbench.is_busy() || !editor.viewport.is_current() {
        editor.egui.request_repaint();
    }
}

fn update_scene(editor: &mut Editor) {
    let (viewport, workbench, dirty) = (&mut editor.viewport, &editor.workbench, editor.level.document.take_dirty());
    let (level, plan) = (editor.level.document.level(), workbench.plan());
    viewport.scene.note(level, &dirty);
    let previewed = Some((workbench.version(), editor.level.document.revision()));
    if std::mem::replace(&mut viewport.previewed, previewed) != previewed {
        viewport.scene.note_preview(level, plan);
        let aimed =
            plan.and_then(|plan| plan.draft().added().next().or(plan.verdicts().refused.first()?.piece.as_ref()));
        viewport.grid_datum =
            aimed.filter(|piece| piece.slot.point().is_none()).map_or(viewport.grid_datum, |piece| piece.datum);
        // The inspector was drawn before the pointer was seen.
        editor.egui.request_repaint();
    }
    viewport.scene.fade(level, &viewport.see_through.faded);
    let pixels_per_point = editor.egui.pixels_per_point();
    viewport.scene.look(level, viewport.sight(pixels_per_point));
    let was_current = viewport.scene.is_current();
    // Where frames are slow anyway, short slices would leave most of the time to drawing a half-built level.
    let slice = (editor.egui.input(|input| input.unstable_dt) / 2.0).clamp(SCENE_SLICE[0], SCENE_SLICE[1]);
    viewport.scene.update(level, plan, &mut editor.graphics, Some(editor.frame_began + Duration::from_secs_f32(slice)));
    if !was_current && viewport.scene.is_current() {
        // The panels were drawn from the old census.
        editor.egui.request_repaint();
        editor.graphics.sweep();
    }
    if viewport.wants_framing {
        let reach = level.grid().to_world(glam::Vec2::splat(5.0), 0.0);
        let bounds = viewport.scene.bounds().unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO));
        let bounds = bounds.union(Aabb::new(bounds.centre() - reach, bounds.centre() + reach));
        viewport.wants_framing = !viewport.scene.is_current();
        // Each move of the camera draws the picture again.
        if !(viewport.wants_framing && viewport.picture.is_resting()) {
            viewport.camera.frame(bounds, viewport.rect.aspect_ratio());
        }
        viewport.scene.look(level, viewport.sight(pixels_per_point));
    }
}

fn draw(editor: &mut Editor, ui: &Ui, deadline: Instant) {
    let subject = marks::Subject::of(editor);
    if editor.viewport.marked.as_ref() != Some(&subject) {
        let marks = marks::collect(editor, ui.pixels_per_point());
        marks.upload(editor.viewport.picture.change_overlay(), &mut editor.graphics);
        editor.viewport.marked = Some(subject);
    }
    let grid = drawn_grid::endless(editor, Palette::of(ui).grid);
    let (viewport, palette, renderer) = (&mut editor.viewport, Palette::of(ui), &mut editor.graphics.renderer);
    let quality = match editor.preferences.quality {
        QualityChoice::Automatic if renderer.gpu().is_software() => Quality::Low,
        QualityChoice::Low => Quality::Low,
        QualityChoice::Automatic | QualityChoice::High => Quality::High,
    };
    let frame = Frame {
        background: Background::Gradient { top: palette.sky[0], bottom: palette.sky[1] },
        highest_storey: Some(viewport.top_storey(&editor.workbench).into()),
        grid,
        pattern: (editor.preferences.blocked_pattern == BlockedPattern::Own).then_some(editor.preferences.own_pattern),
        ..Frame::new(viewport.camera.lens(), quality)
    };
    let size = viewport.size_in_pixels(ui.pixels_per_point());
    viewport.picture.draw(renderer, &mut viewport.scene, frame, size, deadline);
}
