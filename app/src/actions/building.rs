//! Rooms, storeys, roofs and the brushes that place many pieces.

use super::Action;

pub(super) const ACTIONS: &[Action] = &[];
