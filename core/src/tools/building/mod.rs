//! The room tool.

use super::{Event, Intent, Situation, Tool};
use crate::level::View;

#[derive(Default)]
pub struct RoomTool {}

impl Tool for RoomTool {
    fn handle(&mut self, _: Event, _: Situation) -> Intent {
        Intent::Nothing
    }

    fn cancel(&mut self) -> bool {
        false
    }

    fn hint(&self, _: View) -> &'static str {
        ""
    }
}
