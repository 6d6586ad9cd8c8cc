//! Shapes and text on a sheet of pixels.

use glam::Vec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::exchange::picture::png;
use crate::model::Color;

pub(super) const PAPER: Color = Color::rgb(252, 251, 247);

pub(super) struct Canvas {
    pixels: Pixmap,
    font: FontRef<'static>,
}

impl Canvas {
    pub fn new(size: Vec2) -> Result<Self, String> {
        let pixels = Pixmap::new(size.x as u32, size.y as u32).ok_or("the plan is too large to draw")?;
        let font = FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).map_err(|error| error.to_string())?;
        let mut canvas = Self { pixels, font };
        canvas.block(Vec2::ZERO, size, PAPER);
        Ok(canvas)
    }

    /// On whole pixels, so that neighbours meet without a seam.
    pub fn block(&mut self, min: Vec2, max: Vec2, color: Color) {
        let (min, max) = (min.round(), max.round().max(min.round() + 1.0));
        if let Some(rect) = Rect::from_ltrb(min.x, min.y, max.x, max.y) {
            self.pixels.fill_rect(rect, &Paint { anti_alias: false, ..paint(color) }, Transform::identity(), None);
        }
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, color: Color) {
        path(points).inspect(|path| self.stroke(path, width, LineCap::Square, color));
    }

    pub fn shape(&mut self, corners: &[Vec2], fill: Color, outline: Color) {
        if let Some(path) = path(&[corners, &corners[..1]].concat()) {
            self.fill(&path, fill);
            self.stroke(&path, 1.0, LineCap::Butt, outline);
        }
    }

    pub fn can_write(&self, text: &str) -> bool {
        text.chars().all(|letter| letter.is_whitespace() || self.font.charmap().map(letter).is_some())
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.outline(text, size, Vec2::ZERO).at.x
    }

    /// `at` is the left end of the baseline.
    pub fn text(&mut self, text: &str, size: f32, at: Vec2, color: Color) {
        if let Some(path) = self.outline(text, size, at).path.finish() {
            self.stroke(&path, size / 4.0, LineCap::Round, PAPER);
            self.fill(&path, color);
            self.stroke(&path, size / 30.0, LineCap::Round, color);
        }
    }

    pub fn into_png(self) -> Result<Vec<u8>, String> {
        png(self.pixels.width(), self.pixels.height(), self.pixels.data())
    }

    fn outline(&self, text: &str, size: f32, at: Vec2) -> Pen {
        let (size, mut pen) = (Size::new(size), Pen { path: PathBuilder::new(), at });
        let (letters, metrics) = (self.font.charmap(), self.font.glyph_metrics(size, LocationRef::default()));
        for letter in text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter }) {
            let Some(glyph) = letters.map(letter).or(letters.map('?')) else { continue };
            if let Some(outline) = self.font.outline_glyphs().get(glyph) {
                _ = outline.draw(DrawSettings::unhinted(size, LocationRef::default()), &mut pen);
            }
            pen.at.x += metrics.advance_width(glyph).unwrap_or(0.0);
        }
        pen
    }

    fn fill(&mut self, path: &Path, color: Color) {
        self.pixels.fill_path(path, &paint(color), FillRule::Winding, Transform::identity(), None);
    }

    fn stroke(&mut self, path: &Path, width: f32, line_cap: LineCap, color: Color) {
        let stroke = Stroke { width, line_cap, miter_limit: 1.5, ..Stroke::default() };
        self.pixels.stroke_path(path, &paint(color), &stroke, Transform::identity(), None);
    }
}

fn paint(Color([red, green, blue, alpha]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn path(points: &[Vec2]) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

/// Takes a glyph, whose y points up, onto the sheet.
struct Pen {
    path: PathBuilder,
    at: Vec2,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at.x + x, self.at.y - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at.x + x, self.at.y - y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        let at = self.at;
        self.path.quad_to(at.x + x0, at.y - y0, at.x + x, at.y - y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let at = self.at;
        self.path.cubic_to(at.x + x0, at.y - y0, at.x + x1, at.y - y1, at.x + x, at.y - y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
