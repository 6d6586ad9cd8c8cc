//! Painting, erasing, stamping and sculpting terrain. They share one brush.

use ustr::Ustr;

use super::sculpt::mean_height;
use super::{Adjustment, Brush, Chisel, Event, Intent, SculptSettings, Situation, Stroke, Tool};
use crate::catalog::Orientation;
use crate::grid::Cell;
use crate::level::{View, ground_layer};
use crate::plan::{Command, Erase, Paint, Sculpt, Stamp};
use crate::terrain::{Block, Tip, shown_cover};

/// What a stroke does in terrain mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Purpose {
    #[default]
    Paint,
    Erase,
    Stamp,
    /// The eyedropper. A click takes a terrain or stamped tile; a drag captures a block across the layers.
    Pick,
}

pub struct TerrainTool {
    /// `None` erases.
    pub terrain: Option<Ustr>,
    pub purpose: Purpose,
    pub layer: Ustr,
    /// Cells across.
    pub size: u16,
    pub tip: Tip,
    pub flood: bool,
    pub block: Block,
    /// How the block is held.
    pub orientation: Orientation,
    pub sculpt: SculptSettings,
    pub(super) sculpting: bool,
    drag: Option<Stroke>,
    cursor: Option<Cell>,
}

impl Default for TerrainTool {
    fn default() -> Self {
        Self {
            terrain: None,
            purpose: Purpose::Paint,
            layer: ground_layer(),
            size: 1,
            tip: Tip::Round,
            flood: false,
            block: Block::default(),
            orientation: Orientation::UPRIGHT,
            sculpt: SculptSettings::default(),
            sculpting: false,
            drag: None,
            cursor: None,
        }
    }
}

impl TerrainTool {
    pub fn choose_terrain(&mut self, terrain: Ustr) {
        (self.terrain, self.purpose) = (Some(terrain), Purpose::Paint);
    }

    pub fn choose_block(&mut self, block: Block) {
        if !block.0.is_empty() {
            (self.block, self.orientation, self.purpose) = (block, Orientation::UPRIGHT, Purpose::Stamp);
        }
    }

    /// The cell under the pointer when it was last seen.
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor
    }

    /// Whether the brush's size and tip count. A block of several cells is its own brush.
    pub fn uses_size(&self) -> bool {
        let is_block = || self.purpose == Purpose::Stamp && self.block.0.windows(2).any(|two| two[0].at != two[1].at);
        !self.flood && (self.sculpting || !(self.is_picking() || is_block()))
    }

    fn is_picking(&self) -> bool {
        self.purpose == Purpose::Pick && !self.sculpting
    }

    /// Takes the height, or the topmost terrain or stamped tile with its layer, from under the cursor.
    pub(super) fn pick(&mut self, situation: Situation) {
        let (view, Some(point)) = (situation.view, aimed_point(situation)) else { return };
        let cell = view.grid().cell_at(point);
        if self.sculpting {
            (self.sculpt.chisel, self.sculpt.height) = (Chisel::Level, Some(mean_height(view, cell)));
            return;
        }
        let shown = view.layers().into_iter().rev().filter(|layer| !layer.hidden);
        let mut covers = shown.map(|layer| (layer.id, shown_cover(view, layer.id, cell)));
        if let Some((layer, cover)) = covers.find(|(_, cover)| !cover.is_empty()) {
            self.layer = layer;
            cover.terrain.into_iter().for_each(|terrain| self.choose_terrain(terrain));
            cover.tile.into_iter().for_each(|tile| self.choose_block(Block::of(tile)));
        }
    }

    fn command(&self, situation: Situation, stroke: &Stroke) -> Option<Command> {
        let (flood, tip, force, layer) = (self.flood, self.tip, situation.keys.force, Some(self.layer));
        let (shape, to, size) = (stroke.shape(), stroke.to, self.uses_size().then_some(self.size));
        let (from, via) = if flood { (to, Vec::new()) } else { (stroke.from, stroke.via.clone()) };
        if self.sculpting {
            let (op, rim) = (self.sculpt.op(situation.view, stroke), self.sculpt.rim);
            return Some(Command::Sculpt(Sculpt { op, rim, shape, from, to, via, size, tip, flood, force }));
        }
        Some(match (self.purpose, self.terrain) {
            (Purpose::Pick, _) => return None,
            (Purpose::Stamp, _) if self.block.0.is_empty() => return None,
            (Purpose::Stamp, _) => {
                let (block, yaw, flip_x) = (self.block.clone(), self.orientation.yaw(), self.orientation.flip_x());
                let flip_y = false;
                Command::Stamp(Stamp {
                    block,
                    layer,
                    yaw,
                    flip_x,
                    flip_y,
                    shape,
                    from,
                    to,
                    via,
                    size,
                    tip,
                    flood,
                    force,
                })
            }
            (Purpose::Paint, Some(terrain)) => {
                Command::Paint(Paint { terrain, layer, shape, from, to, via, size, tip, flood, force })
            }
            (Purpose::Erase | Purpose::Paint, _) => {
                Command::Erase(Erase { layer, shape, from, to, via, size, tip, flood, force })
            }
        })
    }

    fn begin(&self, situation: Situation, cell: Cell, point: glam::Vec3) -> Stroke {
        let mut stroke = Stroke::begin(situation, cell, point);
        if self.is_picking() {
            stroke.brush = Brush::Rectangle;
        } else if self.sculpting && self.sculpt.chisel == Chisel::Ramp && stroke.brush == Brush::Single {
            stroke.brush = Brush::Line;
        }
        stroke
    }
}

/// Aims at the level's ground and not the preview's, so a stroke does not chase the hill that it raises.
fn aimed_point(Situation { view, ray, .. }: Situation) -> Option<glam::Vec3> {
    // A hit on a cliff lies on the line between two cells, and means the one behind it.
    let inside = |hit: crate::ray::Hit| hit.point - hit.normal.with_y(0.0) * view.grid().cell().min_element() * 0.01;
    ray.cast_ground(view).map(inside).or_else(|| ray.at_height(0.0))
}

/// Moves a freehand stroke on by sides alone: a diagonal step would break a road or a river.
fn walk(stroke: &mut Stroke, to: Cell) {
    const LONGEST: i32 = 512;
    let (start, span) = (stroke.to, to - stroke.to);
    if stroke.brush == Brush::Single && span.x.abs() + span.z.abs() <= LONGEST {
        while stroke.to != to {
            let done = stroke.to - start;
            let goes_east_or_west = (2 * done.x.abs() + 1) * span.z.abs() < (2 * done.z.abs() + 1) * span.x.abs();
            let step = if goes_east_or_west { Cell::new(span.x.signum(), 0) } else { Cell::new(0, span.z.signum()) };
            stroke.extend_to(stroke.to + step);
        }
    }
    stroke.extend_to(to);
}

impl Tool for TerrainTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        self.drag.take_if(|_| event == Event::Press);
        let (was_dragging, point) = (self.drag.is_some(), aimed_point(situation));
        self.cursor = point.map(|point| situation.view.grid().cell_at(point));
        let drag = self.drag.take().or_else(|| Some(self.begin(situation, self.cursor?, point?)));
        let Some(mut stroke) = drag else { return Intent::Nothing };
        if let Some(cell) = self.cursor {
            walk(&mut stroke, cell);
        }
        let command = self.command(situation, &stroke);
        if self.is_picking() && was_dragging && event == Event::Release {
            if stroke.is_dot() {
                self.pick(situation);
            } else {
                self.choose_block(Block::capture(situation.view, stroke.rect()));
            }
        }
        self.drag = (event == Event::Press || (was_dragging && event == Event::Move)).then_some(stroke);
        match command {
            Some(command) if was_dragging => Intent::of(command, event, Event::Release),
            command => command.map_or(Intent::Nothing, Intent::Preview),
        }
    }

    fn cancel(&mut self) -> bool {
        self.drag.take().is_some()
    }

    fn hint(&self, view: View) -> &'static str {
        match (self.purpose, self.terrain) {
            _ if self.is_picking() => "Click to take a terrain or tile · Drag to capture a block from all layers",
            _ if !self.sculpting && view.layer(self.layer).hidden => {
                "This layer is hidden; show it to see what you paint"
            }
            _ if self.flood => "Click to flood the like cells around the cursor",
            _ if self.sculpting => self.sculpt.hint(),
            (Purpose::Stamp, _) if self.block.0.is_empty() => {
                "Choose tiles from a sheet, or capture a block with the eyedropper"
            }
            (Purpose::Stamp, _) => "Click or drag to stamp · R rotate · V flip · Ctrl+Shift+drag rectangle",
            (Purpose::Paint, Some(_)) => {
                "Drag to paint · Shift+drag line · Ctrl+Shift+drag rectangle · Ctrl+click picks"
            }
            (Purpose::Paint, None) => "Choose a terrain to paint with",
            _ => "Drag to erase · Shift+drag line · Ctrl+Shift+drag rectangle",
        }
    }

    fn stroke(&self) -> Option<&Stroke> {
        self.drag.as_ref()
    }

    fn adjust(&mut self, adjustment: Adjustment, _: View) {
        self.orientation = self.orientation.then(match adjustment {
            Adjustment::Rotate => Orientation::new(1, false),
            Adjustment::RotateBack => Orientation::new(-1, false),
            Adjustment::FlipX => Orientation::FLIP_X,
            Adjustment::FlipY => Orientation::FLIP_Y,
            Adjustment::Raise | Adjustment::Lower => Orientation::UPRIGHT,
        });
    }
}
