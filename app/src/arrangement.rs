//! Which lists and windows are to be shown. Actions say so here, and the panels read it.

use gridwright_core::ustr::Ustr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SidebarTab {
    #[default]
    Layers,
    Outline,
    Rooms,
    Limits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReportTab {
    Problems,
    #[default]
    Log,
    History,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Window {
    Welcome,
    Settings,
    Keys,
    Palette,
    Blueprint,
    Statistics,
}

/// Something that the panels do once, before they are next drawn.
pub enum Request {
    /// Forget what belonged to the last level.
    Reset,
    Open(Window),
    /// With the piece to replace, if one is known.
    OpenReplaceAll(Option<Ustr>),
    OpenSetEditor,
    ShowCategory(String),
    ShowTileSet(Ustr),
}

#[derive(Default)]
pub struct Arrangement {
    pub sidebar: SidebarTab,
    pub reports: ReportTab,
    pub requests: Vec<Request>,
}

impl Arrangement {
    pub fn open(&mut self, window: Window) {
        self.requests.push(Request::Open(window));
    }
}
