//! Tools: state machines that turn pointer events into commands, below any toolkit.
//!
//! A tool only says which command it means. The [`Workbench`] plans that command, keeps the plan as the preview, and
//! commits that same plan. Until then the level is untouched, so a gesture can be dropped at any moment.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("../example_hut.md")]
//! use gridwright_core::glam::{Vec3, vec3};
//! use gridwright_core::ray::Ray;
//! use gridwright_core::tools::{Event, Keys, Pointer, Workbench};
//!
//! let mut workbench = Workbench::default();
//! let pointer = Pointer { ray: Ray::new(vec3(5.5, 9.0, 0.5), Vec3::NEG_Y), keys: Keys::default() };
//! workbench.choose_piece("floor".into());
//! workbench.handle(&mut document, Event::Press, pointer);
//! let report = workbench.handle(&mut document, Event::Release, pointer).unwrap();
//! assert_eq!(report.verdicts.summary(), "Floor: placed");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod active_layer;
pub mod building;
mod demolish;
mod handling;
mod info;
mod measure;
mod moving;
mod place;
mod sculpt;
mod select;
mod stroke;
mod terrain;
mod workbench;

pub use handling::{Adjustment, Handling};
pub use info::InfoTool;
pub use measure::MeasureTool;
pub use place::PlaceTool;
pub use sculpt::{Chisel, SculptSettings};
pub use select::{
    Combine, Gizmo, Handle, LINK_TO_PICK, Marquee, Query, SelectTool, Selection, SharedField, Summary, shared_fields,
};
pub use stroke::{Brush, Stroke};
pub use terrain::{Purpose, TerrainTool};
pub use workbench::{Heavy, Mode, Workbench};

use crate::level::{PieceId, Placed, View};
use crate::plan::Command;
use crate::ray::Ray;

/// The keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    pub shift: bool,
    /// Cmd on macOS.
    pub ctrl: bool,
    pub force: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub ray: Ray,
    pub keys: Keys,
}

/// What the primary button did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Move,
    Press,
    Release,
}

/// All that a tool may look at.
#[derive(Clone, Copy)]
struct Situation<'a> {
    view: View<'a>,
    ray: Ray,
    keys: Keys,
    brush: Brush,
    storey: i16,
}

impl<'a> Situation<'a> {
    /// The same in the space of another view of the level. This one must be in the world's.
    fn framed(self, view: View<'a>) -> Self {
        Self { view, ray: self.ray.framed(view), ..self }
    }

    fn piece_under_cursor(self) -> Option<Placed<'a>> {
        self.ray.cast(self.view, self.storey)?.piece
    }
}

enum Intent {
    Nothing,
    Hover(PieceId),
    Preview(Command),
    Commit(Command),
}

impl Intent {
    /// Commits the command on `commits_on`, and previews it otherwise.
    fn of(command: Command, event: Event, commits_on: Event) -> Self {
        if event == commits_on { Self::Commit(command) } else { Self::Preview(command) }
    }
}

trait Tool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent;

    /// Drops the gesture in progress, and says whether there was one.
    fn cancel(&mut self) -> bool;

    /// What the next click or drag does, for the status line.
    fn hint(&self, view: View) -> &'static str;

    fn stroke(&self) -> Option<&Stroke> {
        None
    }

    fn adjust(&mut self, _adjustment: Adjustment, _view: View) {}
}
