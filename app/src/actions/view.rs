//! The camera, storeys, and what the viewport shows.

use super::{Action, Bar, Menu};
use crate::arrangement::{ReportTab, SidebarTab};
use crate::camera::Viewpoint;
use crate::viewport;

macro_rules! bookmark {
    (set $number:literal) => {
        Action::new(concat!("bookmark.set.", $number), concat!("Set bookmark ", $number), |editor| {
            viewport::set_bookmark(editor, $number)
        })
        .keys(&[concat!("Ctrl+", $number)])
        .menu(Menu::Bookmarks, 1)
    };
    (go $number:literal) => {
        Action::new(concat!("bookmark.go.", $number), concat!("Go to bookmark ", $number), |editor| {
            viewport::go_to_bookmark(editor, $number)
        })
        .keys(&[concat!("Alt+", $number)])
        .menu(Menu::Bookmarks, 0)
        .enabled(|editor| editor.viewport.bookmarks.contains_key(&$number))
    };
}

pub(super) const ACTIONS: &[Action] = &[
    Action::new("view.frame", "Frame piece", viewport::frame_piece).keys(&["F"]).menu(Menu::View, 0),
    Action::new("view.frame_all", "Frame all", |editor| editor.viewport.frame_all())
        .icon("frame")
        .keys(&["Home"])
        .menu(Menu::View, 0)
        .bar(Bar::View, 2),
    Action::new("view.top", "Top", |editor| editor.viewport.camera.look_from(Viewpoint::Top))
        .keys(&["7"])
        .menu(Menu::View, 1),
    Action::new("view.front", "Front", |editor| editor.viewport.camera.look_from(Viewpoint::South))
        .keys(&["1"])
        .menu(Menu::View, 1),
    Action::new("view.side", "Side", |editor| editor.viewport.camera.look_from(Viewpoint::East))
        .keys(&["3"])
        .menu(Menu::View, 1),
    Action::new("view.orthographic", "Orthographic", |editor| editor.viewport.camera.orthographic ^= true)
        .keys(&["5"])
        .menu(Menu::View, 1)
        .checked(|editor| editor.viewport.camera.orthographic),
    Action::new("view.plan", "Plan view", viewport::toggle_plan_view)
        .keys(&["9"])
        .menu(Menu::View, 1)
        .checked(viewport::is_plan_view),
    Action::new("view.eye", "Jump to eye height", viewport::jump_to_eye_height).keys(&["0"]).menu(Menu::View, 1),
    bookmark!(go 1),
    bookmark!(go 2),
    bookmark!(go 3),
    bookmark!(go 4),
    bookmark!(set 1),
    bookmark!(set 2),
    bookmark!(set 3),
    bookmark!(set 4),
    Action::new("view.see_through", "See through walls", |editor| editor.preferences.see_through ^= true)
        .icon("eye-off")
        .keys(&["Z"])
        .menu(Menu::View, 2)
        .bar(Bar::View, 0)
        .checked(|editor| editor.preferences.see_through),
    Action::new("view.grid", "Show grid", |editor| editor.preferences.show_grid ^= true)
        .icon("grid")
        .menu(Menu::View, 2)
        .bar(Bar::View, 1)
        .checked(|editor| editor.preferences.show_grid),
    Action::new("view.rooms", "Tint rooms", |editor| editor.viewport.tint_rooms ^= true)
        .icon("rooms")
        .keys(&["Shift+O"])
        .menu(Menu::View, 2)
        .bar(Bar::View, 0)
        .checked(|editor| editor.viewport.tint_rooms),
    Action::new("storey.down", "Storey down", |editor| viewport::change_storey(editor, -1))
        .icon("down")
        .keys(&["PageDown"])
        .menu(Menu::Level, 0)
        .bar(Bar::Storeys, 0)
        .repeating(),
    Action::new("storey.up", "Storey up", |editor| viewport::change_storey(editor, 1))
        .icon("up")
        .keys(&["PageUp"])
        .menu(Menu::Level, 0)
        .bar(Bar::Storeys, 1)
        .repeating(),
    Action::new("storey.show_all", "Show all storeys", viewport::toggle_cutaway)
        .icon("eye")
        .keys(&["End"])
        .menu(Menu::Level, 0)
        .bar(Bar::Storeys, 2)
        .checked(|editor| !editor.viewport.cutaway),
    Action::new("level.limits", "Bounds and budget", |editor| editor.arrangement.sidebar = SidebarTab::Limits)
        .menu(Menu::Level, 1),
    Action::new("level.rooms", "List rooms", |editor| editor.arrangement.sidebar = SidebarTab::Rooms)
        .menu(Menu::Level, 1),
    Action::new("level.problems", "List problems", |editor| editor.arrangement.reports = ReportTab::Problems)
        .menu(Menu::Level, 1),
];
