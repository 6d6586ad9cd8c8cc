//! Looking at pieces. It changes nothing.

use super::{Event, Intent, Situation, Tool};
use crate::level::{PieceId, View};

#[derive(Default)]
pub struct InfoTool {
    /// The piece last clicked, which stays in the inspector when the cursor leaves.
    pub pinned: Option<PieceId>,
}

impl Tool for InfoTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        let hovered = situation.piece_under_cursor().map(|piece| piece.id);
        if event == Event::Press {
            self.pinned = hovered;
        }
        hovered.map_or(Intent::Nothing, Intent::Hover)
    }

    fn cancel(&mut self) -> bool {
        false
    }

    fn hint(&self, _: View) -> &'static str {
        "Point at a piece to see how it fits · click to keep it in the inspector"
    }
}
