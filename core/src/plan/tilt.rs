//! Laying pieces on another of their sides.

use serde::{Deserialize, Serialize};

use super::place::set_tilt;
use super::{Context, Started, Targets, Verdicts};
use crate::level::{Draft, Tilt};

/// Tilts each piece where it stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TiltPieces {
    pub targets: Targets,
    /// If not given, each piece's next tilt.
    pub to: Option<Tilt>,
}

pub(super) fn start(context: Context, command: &TiltPieces, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    verdicts.verb = ("Tilt", "tilted");
    for old in command.targets.resolve(context)? {
        verdicts.subject = if command.targets.len() == 1 { old.caption() } else { "Pieces".into() };
        let mut piece = old.piece.clone();
        set_tilt(context.level.view(), old.def, &mut piece, command.to.unwrap_or(old.tilt().next()))?;
        draft.replace(context.level, piece);
    }
    verdicts.accepted = draft.added().count();
    Ok(None)
}
