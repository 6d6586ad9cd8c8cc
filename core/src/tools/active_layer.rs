//! Which piece layer the tools build on, and whose grid they work in.

use ustr::Ustr;

use super::{Mode, Workbench};
use crate::catalog::Def;
use crate::grid::MountKind;
use crate::level::{View, default_layer};
use crate::plan::Command;

impl Workbench {
    pub fn choose_layer(&mut self, id: Ustr) {
        self.cancel();
        self.layer = Some(id);
    }

    fn placing<'a>(&self, view: View<'a>) -> Option<&'a Def> {
        Some(view.catalog().piece(self.place.piece().filter(|_| self.mode() == Mode::Place)?)?)
    }

    /// The layer that new pieces go on: the chosen one, unless that is hidden or is meant for other pieces.
    pub fn active_layer(&self, view: View) -> Ustr {
        let def = self.placing(view);
        let suits = |id: &Ustr| match view.settings().piece_layers.iter().find(|layer| layer.id == *id) {
            Some(layer) => !layer.hidden && layer.grid.as_ref().zip(def).is_none_or(|(grid, def)| grid.takes(def)),
            None => *id == default_layer(),
        };
        self.layer.filter(suits).unwrap_or_else(|| view.home_layer(def))
    }

    /// The view in the space that the current tool works in.
    pub fn framed<'a>(&self, view: View<'a>) -> View<'a> {
        if view.layer_grids().next().is_none() {
            return view;
        }
        let grid_of = |id| view.piece(id).map(|piece| view.own_grid(&piece));
        let active = || view.layer_grid(self.active_layer(view));
        view.framed(match self.mode() {
            Mode::Place if self.placing(view).is_some_and(|def| def.kind != MountKind::Cell) => None,
            Mode::Place | Mode::Demolish => active(),
            Mode::Move => self.lifted().and_then(grid_of).unwrap_or_else(active),
            Mode::Select => match self.select.held() {
                Some(paste) if paste.blueprint.is_some() => active(),
                Some(paste) => paste.group.as_ref().and_then(|group| view.layer_grid(group.pieces.first()?.layer?)),
                None => self.select.selection().ids().next().and_then(grid_of).unwrap_or_else(active),
            },
            Mode::Terrain | Mode::Sculpt | Mode::Room | Mode::Info | Mode::Measure => None,
        })
    }

    /// Sends a tool's command to the active layer.
    pub(super) fn addressed(&self, view: View, mut command: Command) -> Command {
        if let Some(layer) = command.layer_mut() {
            let active = Some(self.active_layer(view)).filter(|&id| id != default_layer() || self.layer.is_some());
            // Rooms are drawn on the level's own grid.
            *layer = active.filter(|&id| self.mode() != Mode::Room || view.layer_grid(id).is_none());
        }
        command
    }
}
