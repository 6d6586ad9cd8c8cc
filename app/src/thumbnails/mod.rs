//! Pictures of definitions, read from the cache or drawn when they first scroll into view, a few in each frame.

mod cache;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};
use glam::Affine3A;
use gridwright_core::catalog::{BlueprintSpec, Catalog, Def};
use gridwright_core::fit::body_of;
use gridwright_core::level::Level;
use gridwright_core::model::{Aabb, Model};
use gridwright_core::plan::pieces_of;
use gridwright_core::ustr::UstrMap;
use gridwright_render::{Background, ChunkKey, Detail, Frame, Gpu, Instance, Overlay, Quality, Scene, Target, Workers};
use image::RgbaImage;

use self::cache::{CachedPicture, fingerprint, prune};
use crate::scene::{Graphics, overview};

/// Larger than they are shown, which smooths their edges.
const SIDE: u32 = 192;
const FOV: f32 = 24.0;
const SLICE: Duration = Duration::from_millis(10);

/// Reads models and pictures for the panels, apart from the shared pool, where a frame would queue behind them.
pub(crate) static PREVIEWS: Workers = Workers::new("previews");
static LOOK_UPS: Workers = Workers::new("thumbnails");

pub struct Thumbnails {
    target: Target,
    entries: UstrMap<Entry>,
    /// With the catalog that each was drawn from.
    blueprints: UstrMap<(Weak<Catalog>, Option<TextureHandle>)>,
    folder: Option<PathBuf>,
    /// The frame that is being drawn, and when its time for thumbnails runs out.
    slice: (u64, Instant),
}

#[derive(Default)]
struct Entry {
    /// What was last asked for. After a reload the old picture stands until the new one is ready.
    def: Weak<Def>,
    news: Option<Receiver<News>>,
    texture: Option<TextureHandle>,
}

/// What a worker found out about a picture.
enum News {
    Cached(RgbaImage),
    /// The model has been read, has this fingerprint, and is not as the cache shows it.
    NeedsDrawing(u64),
}

impl Thumbnails {
    pub fn new(gpu: &Gpu) -> Self {
        let slice = (u64::MAX, Instant::now());
        Self {
            target: Target::new(gpu, [SIDE; 2]),
            entries: UstrMap::default(),
            blueprints: UstrMap::default(),
            folder: None,
            slice,
        }
    }

    /// Keeps pictures from one run to the next, under the application's cache folder.
    pub fn cache_under(&mut self, cache: Option<&Path>) {
        if let (None, Some(cache)) = (&self.folder, cache) {
            let folder = self.folder.insert(cache.join("thumbnails")).clone();
            PREVIEWS.spawn(move || prune(&folder));
        }
    }

    /// `None` until it is ready; a frame is asked for when it will be.
    pub fn get(&mut self, def: &Arc<Def>, graphics: &mut Graphics, egui: &egui::Context) -> Option<TextureId> {
        let entry = self.entries.entry(def.id).or_default();
        let cached = || self.folder.as_ref().map(|folder| CachedPicture::of(def, folder));
        if !entry.def.ptr_eq(&Arc::downgrade(def)) {
            (entry.def, entry.news) = (Arc::downgrade(def), Some(look_up(def.clone(), cached(), egui.clone())));
        }
        if self.slice.0 != egui.cumulative_frame_nr() {
            self.slice = (egui.cumulative_frame_nr(), Instant::now() + SLICE);
        }
        while let Some(news) = &entry.news {
            if Instant::now() > self.slice.1 {
                egui.request_repaint();
                break;
            }
            let picture = match news.try_recv() {
                Ok(News::Cached(picture)) => Some(picture),
                Ok(News::NeedsDrawing(fingerprint)) => {
                    draw([(&def.look().model, Affine3A::IDENTITY)], &mut self.target, graphics).inspect(|picture| {
                        let (cached, picture) = (cached(), picture.clone());
                        PREVIEWS.spawn(move || cached.iter().for_each(|cached| cached.write(fingerprint, &picture)));
                    })
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    entry.news = None;
                    break;
                }
            };
            entry.texture = picture.map(|picture| texture_of(&picture, &def.id, egui));
        }
        entry.texture.as_ref().map(TextureHandle::id)
    }

    /// One is drawn in each frame, and again whenever the catalog changes.
    pub fn of_blueprint(
        &mut self,
        blueprint: &BlueprintSpec,
        catalog: &Arc<Catalog>,
        graphics: &mut Graphics,
        egui: &egui::Context,
    ) -> Option<TextureId> {
        let (drawn_from, texture) = self.blueprints.entry(blueprint.id).or_default();
        if !drawn_from.ptr_eq(&Arc::downgrade(catalog)) {
            egui.request_repaint();
            if std::mem::replace(&mut self.slice.0, egui.cumulative_frame_nr()) != self.slice.0 {
                let grid = catalog.project.grid();
                let pieces = pieces_of(&blueprint.group).filter(|piece| piece.validate(&grid).is_ok()).collect();
                let level = Level::from_parts(catalog.clone(), Default::default(), pieces, Default::default());
                let bodies = level.pieces().map(|piece| body_of(level.view(), level.view().placed(piece)));
                let models = bodies.map(|body| (&body.look.model, body.world_from_model));
                *texture = draw(models, &mut self.target, graphics).map(|it| texture_of(&it, &blueprint.id, egui));
                *drawn_from = Arc::downgrade(catalog);
            }
        }
        texture.as_ref().map(TextureHandle::id)
    }
}

fn texture_of(picture: &RgbaImage, name: &str, egui: &egui::Context) -> TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    egui.load_texture(name, ColorImage::from_rgba_unmultiplied(size, picture), smooth)
}

fn look_up(def: Arc<Def>, cached: Option<CachedPicture>, egui: egui::Context) -> Receiver<News> {
    let (sender, receiver) = channel();
    let tell = move |news| {
        _ = sender.send(news);
        egui.request_repaint();
    };
    LOOK_UPS.spawn(move || {
        let found = cached.and_then(|cached| cached.read()).filter(|(_, picture)| picture.dimensions() == (SIDE, SIDE));
        let known = found.map(|(fingerprint, picture)| {
            tell(News::Cached(picture));
            fingerprint
        });
        // Apart from the other tiles' look-ups, which are far quicker than reading a model.
        PREVIEWS.spawn(move || {
            let actual = fingerprint(&def.look().model);
            if known != Some(actual) {
                tell(News::NeedsDrawing(actual));
            }
        });
    });
    receiver
}

fn draw<'a>(
    models: impl IntoIterator<Item = (&'a Arc<Model>, Affine3A)>,
    target: &mut Target,
    graphics: &mut Graphics,
) -> Option<RgbaImage> {
    let (mut scene, mut instances, mut bounds) = (Scene::new(), Vec::new(), Aabb::EMPTY);
    for (model, world_from_mesh) in models {
        instances.push(Instance { mesh: graphics.mesh(model)?, world_from_mesh, layer: 0 });
        bounds = bounds.union(model.bounds.transformed(&world_from_mesh));
    }
    instances.first()?;
    scene.set_chunk(&graphics.renderer, ChunkKey::default(), &instances);
    let frame = Frame {
        detail: Detail::Full,
        background: Background::Transparent,
        ..Frame::new(overview(bounds, FOV, 1.0), Quality::Low)
    };
    graphics.renderer.render(target, &mut scene, &Overlay::new(), &frame);
    RgbaImage::from_raw(SIDE, SIDE, target.read().ok()?.rgba)
}
