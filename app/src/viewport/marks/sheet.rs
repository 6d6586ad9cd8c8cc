//! The ghosts, lines and quads of one overlay, and the limits that keep a huge plan or difference cheap.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use gridwright_core::fit::body_of;
use gridwright_core::level::{PieceId, Placed, View};
use gridwright_core::model::{Color, Model};
use gridwright_render::{Fill, Ghost, Gpu, Line, Overlay, Quad};

use super::swath::Swath;
use crate::preferences::{BlockedPattern, Preferences};
use crate::scene::Graphics;

/// For each topic. Further pieces are shown by the cells that they stand on.
const MOST_GHOSTS: usize = 20_000;
const MOST_GHOSTS_IN_SOFTWARE: usize = 2_000;
/// How many of a list are looked up one by one.
pub(super) const MOST_MARKS: usize = 70_000;

/// How something is marked.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::viewport) struct Ink {
    pub rgb: [u8; 3],
    pub fill: Fill,
}

impl Ink {
    pub const WARNING: Self = Self::flat([255, 184, 48]);
    pub const NEUTRAL: Self = Self::flat([255, 255, 255]);
    pub const HOLDER: Self = Self::flat([96, 220, 140]);

    pub const fn flat(rgb: [u8; 3]) -> Self {
        Self { rgb, fill: Fill::Flat }
    }

    fn with_alpha(self, alpha: u8) -> [u8; 4] {
        [self.rgb[0], self.rgb[1], self.rgb[2], alpha]
    }
}

pub(in crate::viewport) struct Marks {
    pub allowed: Ink,
    pub blocked: Ink,
    ghosts: Vec<(Arc<Model>, Affine3A, [u8; 4], Fill)>,
    lines: Vec<Line>,
    quads: Vec<Quad>,
    swaths: Vec<(Ink, Swath)>,
    most_ghosts: usize,
    /// How many ghosts and lines there were when the topic began.
    earlier: (usize, usize),
    pixels_per_point: f32,
}

impl Marks {
    pub fn new(preferences: &Preferences, gpu: &Gpu, pixels_per_point: f32) -> Self {
        let rgb = |Color([r, g, b, _])| [r, g, b];
        let fill = if preferences.blocked_pattern == BlockedPattern::Flat { Fill::Flat } else { Fill::Striped };
        Self {
            allowed: Ink::flat(rgb(preferences.allowed_color)),
            blocked: Ink { rgb: rgb(preferences.blocked_color), fill },
            ghosts: Vec::new(),
            lines: Vec::new(),
            quads: Vec::new(),
            swaths: Vec::new(),
            most_ghosts: if gpu.is_software() { MOST_GHOSTS_IN_SOFTWARE } else { MOST_GHOSTS },
            earlier: (0, 0),
            pixels_per_point,
        }
    }

    /// Renews the limits, so that a large difference cannot crowd out the piece in hand.
    pub fn begin_topic(&mut self) {
        self.earlier = (self.ghosts.len(), self.lines.len());
    }

    /// In this topic.
    pub fn ghost_count(&self) -> usize {
        self.ghosts.len() - self.earlier.0
    }

    pub fn is_full(&self) -> bool {
        self.ghost_count() >= self.most_ghosts
    }

    pub fn has_room_for_lines(&self) -> bool {
        self.lines.len() - self.earlier.1 < self.most_ghosts * 2
    }

    pub fn ghost<'a>(&mut self, view: View<'a>, piece: Placed<'a>, ink: Ink, alpha: u8) {
        if self.is_full() {
            let known = self.swaths.iter().position(|(own, _)| *own == ink).unwrap_or_else(|| {
                self.swaths.push((ink, Swath::default()));
                self.swaths.len() - 1
            });
            self.swaths[known].1.add(view, piece);
        } else {
            let body = body_of(view, piece);
            self.ghosts.push((body.look.model.clone(), body.world_from_model, ink.with_alpha(alpha), ink.fill));
        }
    }

    pub fn highlight(&mut self, view: View, pieces: impl IntoIterator<Item = PieceId>, ink: Ink, alpha: u8) {
        let pieces = pieces.into_iter().take(MOST_MARKS).filter_map(|id| view.piece(id));
        pieces.for_each(|piece| self.ghost(view, piece, ink, alpha));
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, ink: Ink, width: f32) {
        self.tinted_line(from, to, ink.with_alpha(235), width);
    }

    pub fn tinted_line(&mut self, from: Vec3, to: Vec3, color: [u8; 4], width: f32) {
        if self.has_room_for_lines() {
            self.lines.push(Line { from, to, color, width: width * self.pixels_per_point });
        }
    }

    pub fn outline(&mut self, corners: &[Vec3; 4], ink: Ink, width: f32) {
        (0..4).for_each(|index| self.line(corners[index], corners[(index + 1) % 4], ink, width));
    }

    pub fn wash(&mut self, corners: [Vec3; 4], ink: Ink, alpha: u8) {
        self.quads.push(Quad { corners, color: ink.with_alpha(alpha), fill: ink.fill });
    }

    /// A filled and outlined quad.
    pub fn patch(&mut self, corners: [Vec3; 4], ink: Ink) {
        self.wash(corners, ink, if ink.fill == Fill::Striped { 150 } else { 80 });
        self.outline(&corners, ink, 1.5);
    }

    pub fn beacon(&mut self, at: Vec3, radius: f32, ink: Ink) {
        for (a, b) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            self.patch([a, b, -a, -b].map(|way| at + way * radius), ink);
        }
    }

    pub fn upload(mut self, overlay: &mut Overlay, graphics: &mut Graphics) {
        for (ink, swath) in std::mem::take(&mut self.swaths) {
            swath.quads().for_each(|corners| self.wash(corners, ink, 150));
        }
        let ghosts = self.ghosts.into_iter().filter_map(|(model, world_from_mesh, tint, fill)| {
            Some(Ghost { mesh: graphics.mesh(&model)?, world_from_mesh, tint, fill })
        });
        let ghosts: Vec<Ghost> = ghosts.collect();
        overlay.set_ghosts(&graphics.renderer, &ghosts);
        overlay.set_lines(&graphics.renderer, &self.lines);
        overlay.set_quads(&graphics.renderer, &self.quads);
    }
}
