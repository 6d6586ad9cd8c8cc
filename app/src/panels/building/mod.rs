//! The room tool's panel, and the options of the placing brushes.

use egui::Ui;

use crate::editor::Editor;

#[derive(Default)]
pub struct BuildingPanel {}

/// The left panel in room mode.
pub fn show(_editor: &mut Editor, _ui: &mut Ui) {}

/// The end of the inspector, while a piece is in hand in place mode.
pub fn show_brush_options(_editor: &mut Editor, _ui: &mut Ui) {}

pub fn show_windows(_editor: &mut Editor) {}
