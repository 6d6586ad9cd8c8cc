//! The differences from another version of the level, coloured in place.

use super::marks::Marks;
use crate::editor::Editor;

/// Changes whenever what [`mark`] draws does.
pub(super) fn version(_editor: &Editor) -> u64 {
    0
}

pub(super) fn mark(_editor: &Editor, _marks: &mut Marks) {}
