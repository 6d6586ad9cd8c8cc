//! The 3D view. The level is drawn offscreen, and only when something in the picture has changed.

mod camera;
mod captions;
mod comparison;
mod drawn_grid;
mod gizmo;
mod handles;
mod indicator;
mod input;
mod marks;
mod outlook;
mod room_tint;
mod see_through;
mod selection_marks;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Pos2, Rect, Role, Sense, TextureId, Ui, pos2};
use glam::Vec3;
use gridwright_core::aim::Surface;
use gridwright_core::fit::body_of;
use gridwright_core::grid::Cell;
use gridwright_core::level::{Dirty, Level, PieceId};
use gridwright_core::model::Aabb;
use gridwright_core::ray::Ray;
use gridwright_core::rules::Problem;
use gridwright_core::tools::{Mode, Workbench};
use gridwright_render::{Background, Frame, Gpu, Overlay, Quality, Target, wgpu};

pub use camera::{OrbitCamera, Viewpoint};
pub use outlook::{Outlook, go_to_bookmark, is_plan_view, jump_to_eye_height, set_bookmark, toggle_plan_view};
pub(crate) use room_tint::{nearby_areas, room_color};

use crate::editor::Editor;
use crate::preferences::{BlockedPattern, QualityChoice};
use crate::scene::{Census, LevelScene};
use crate::theme::Palette;
use crate::widgets::labelled;

/// How long a frame may spend on bringing the scene up to date.
const SCENE_SLICE: Duration = Duration::from_millis(25);

pub struct Viewport {
    pub camera: OrbitCamera,
    /// Whether the storeys above the current one are hidden.
    pub cutaway: bool,
    pub tint_rooms: bool,
    /// The problem that is picked out in the level.
    pub spotlight: Option<Problem>,
    pub bookmarks: BTreeMap<u8, outlook::Vantage>,
    /// The camera and room tint to go back to from the plan view.
    before_plan: Option<(OrbitCamera, bool)>,
    see_through: see_through::SeeThrough,
    /// Where it was last laid out.
    pub rect: Rect,
    /// While the tools have the pointer.
    cursor: Option<(Pos2, Ray)>,
    input: input::Input,
    scene: LevelScene,
    overlay: Overlay,
    target: Target,
    texture: TextureId,
    wgpu: RenderState,
    /// That of the building last aimed at, so that the grid of an upper storey lies on its floor.
    grid_datum: f32,
    wants_framing: bool,
    previewed: Option<(u64, u64)>,
    marked: Option<marks::Subject>,
    drawn: Option<(Frame, u64)>,
}

impl Viewport {
    pub fn new(gpu: &Gpu, wgpu: RenderState) -> Self {
        let target = Target::new(gpu, [1, 1]);
        let texture =
            wgpu.renderer.write().register_native_texture(&wgpu.device, target.color_view(), wgpu::FilterMode::Nearest);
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
            overlay: Overlay::new(),
            target,
            texture,
            wgpu,
            grid_datum: 0.0,
            wants_framing: true,
            previewed: None,
            marked: None,
            drawn: None,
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
        self.scene.is_current() && !self.wants_framing
    }

    /// Where a point of the level is in the window.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(self.rect, point)
    }

    pub fn census(&self) -> &Census {
        &self.scene.census
    }

    fn top_storey(&self, workbench: &Workbench) -> Option<i16> {
        self.cutaway.then(|| workbench.storey())
    }
}

pub fn change_storey(editor: &mut Editor, by: i16) {
    let before = editor.workbench.storey();
    editor.workbench.set_storey(before.saturating_add(by));
    editor.viewport.cutaway |= by != 0;
    editor.viewport.camera.target.y +=
        f32::from(editor.workbench.storey() - before) * editor.level.document.level().grid().storey_height;
}

/// Tools cannot reach the storeys above the current one, so showing them puts down all but Select.
pub fn toggle_cutaway(editor: &mut Editor) {
    editor.viewport.cutaway ^= true;
    if !editor.viewport.cutaway && editor.workbench.mode() != Mode::Select {
        editor.workbench.set_mode(Mode::Place);
        editor.workbench.escape();
    }
}

/// The selection, the piece that is being moved, pointed at or inspected, or else whatever is under the cursor.
pub fn frame_piece(editor: &mut Editor) {
    let (workbench, view) = (&editor.workbench, editor.level.document.view());
    if crate::actions::selecting::has_selection(editor) {
        let (bounds, margin) = (workbench.select.selection().summary(view).bounds, view.grid().cell().max_element());
        let aspect = editor.viewport.rect.aspect_ratio();
        return editor.viewport.camera.frame(Aabb::new(bounds.min - margin, bounds.max + margin), aspect);
    }
    let top = editor.viewport.top_storey(workbench).unwrap_or(i16::MAX);
    let under_cursor = || Some(editor.viewport.cursor?.1.cast(view, top)?.piece?.id);
    match workbench.lifted().or(workbench.info.pinned.filter(|_| workbench.mode() == Mode::Info)).or_else(under_cursor)
    {
        Some(piece) => fly_to_piece(editor, piece),
        None => editor.viewport.frame_all(),
    }
}

pub fn fly_to_piece(editor: &mut Editor, piece: PieceId) {
    let view = editor.level.document.view();
    if let Some(piece) = view.piece(piece) {
        fly_to(editor, body_of(view, piece).bounds(), piece.storey);
    }
}

pub fn fly_to_cell(editor: &mut Editor, cell: Cell, storey: i16) {
    let view = editor.workbench.framed(editor.level.document.view());
    let datum = gridwright_core::aim::building_datum(view, cell, storey)
        .or(gridwright_core::terrain::ground_height(view, cell.centre()));
    let point =
        view.grid().to_world(cell.centre(), datum.unwrap_or(0.0) + f32::from(storey) * view.grid().storey_height);
    let point = view.frame().map_or(point, |layer| layer.world_from_layer.transform_point3(point));
    fly_to(editor, Aabb::new(point, point), storey);
}

fn fly_to(editor: &mut Editor, bounds: Aabb, storey: i16) {
    let margin = Vec3::new(2.0, 0.5, 2.0) * editor.level.document.level().grid().cell().max_element();
    let viewport = &mut editor.viewport;
    viewport.camera.frame(Aabb::new(bounds.min - margin, bounds.max + margin), viewport.rect.aspect_ratio());
    viewport.cutaway = true;
    editor.workbench.set_storey(storey);
    editor.egui.request_repaint();
}

/// What is seen at a position in the window, or else the current storey's plane there.
fn point_at(editor: &Editor, position: Pos2) -> Option<Vec3> {
    let (viewport, view) = (&editor.viewport, editor.level.document.view());
    let ray = viewport.camera.ray(viewport.rect, position);
    let hit = ray.cast(view, viewport.top_storey(&editor.workbench).unwrap_or(i16::MAX));
    hit.map(|hit| hit.point).or_else(|| ray.at_height(f32::from(editor.workbench.storey()) * view.grid().storey_height))
}

/// The cell under the cursor on the current storey.
pub fn cursor_cell(editor: &Editor) -> Option<Cell> {
    let (view, storey) = (editor.workbench.framed(editor.level.document.view()), editor.workbench.storey());
    let ray = editor.viewport.cursor?.1.framed(view);
    Surface::on_storey(view, ray, ray.cast(view, storey), storey, 0.0).map(|surface| view.grid().cell_at(surface.point))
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
    update_scene(editor);
    draw(editor, ui);
    ui.painter().image(editor.viewport.texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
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
    let was_current = viewport.scene.is_current();
    viewport.scene.update(level, plan, &mut editor.graphics, Some(Instant::now() + SCENE_SLICE));
    if !was_current && viewport.scene.is_current() {
        // The panels were drawn from the old census.
        editor.egui.request_repaint();
        editor.graphics.sweep();
    }
    if viewport.wants_framing {
        let reach = level.grid().to_world(glam::Vec2::splat(5.0), 0.0);
        let bounds = viewport
            .scene
            .scene
            .bounds()
            .map_or(Aabb::new(Vec3::ZERO, Vec3::ZERO), |bounds| Aabb::new(bounds.min, bounds.max));
        viewport.camera.frame(
            bounds.union(Aabb::new(bounds.centre() - reach, bounds.centre() + reach)),
            viewport.rect.aspect_ratio(),
        );
        viewport.wants_framing = !viewport.scene.is_current();
    }
}

fn draw(editor: &mut Editor, ui: &Ui) {
    let subject = marks::Subject::of(editor);
    if editor.viewport.marked.as_ref() != Some(&subject) {
        let marks = marks::Marks::collect(editor, ui.pixels_per_point());
        marks.upload(&mut editor.viewport.overlay, &mut editor.graphics);
        (editor.viewport.marked, editor.viewport.drawn) = (Some(subject), None);
    }
    let grid = drawn_grid::endless(editor, Palette::of(ui).grid);
    let (viewport, palette, renderer) = (&mut editor.viewport, Palette::of(ui), &mut editor.graphics.renderer);
    let pixels = (viewport.rect.size() * ui.pixels_per_point()).round();
    if viewport.target.resize([pixels.x as u32, pixels.y as u32]) {
        let RenderState { renderer, device, .. } = &viewport.wgpu;
        renderer.write().update_egui_texture_from_wgpu_texture(
            device,
            viewport.target.color_view(),
            wgpu::FilterMode::Nearest,
            viewport.texture,
        );
        viewport.drawn = None;
    }
    let quality = match editor.preferences.quality {
        QualityChoice::Automatic if renderer.gpu().is_software() => Quality::Low,
        QualityChoice::Low => Quality::Low,
        QualityChoice::Automatic | QualityChoice::High => Quality::High,
    };
    let frame = Frame {
        background: Background::Gradient { top: palette.sky[0], bottom: palette.sky[1] },
        highest_storey: viewport.top_storey(&editor.workbench).map(i32::from),
        grid,
        pattern: (editor.preferences.blocked_pattern == BlockedPattern::Own).then_some(editor.preferences.own_pattern),
        ..Frame::new(viewport.camera.lens(), quality)
    };
    let picture = Some((frame, viewport.scene.version()));
    if viewport.drawn != picture {
        renderer.render(&mut viewport.target, &mut viewport.scene.scene, &viewport.overlay, &frame);
        viewport.drawn = picture;
    }
}
