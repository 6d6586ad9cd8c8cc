//! Settings: looks, and the key for each action.

use egui::{Color32, Grid, Key, Rect, ScrollArea, Sense, Slider, Ui, vec2};
use gridwright_core::model::Color;

use crate::actions::shortcuts;
use crate::actions::{self, Action};
use crate::editor::Editor;
use crate::keys::Chord;
use crate::preferences::{BlockedPattern, Preferences, QualityChoice, ThemeChoice};
use crate::theme::Palette;
use crate::widgets::{icon_button, named, property, search_field, section_title};

#[derive(Default)]
pub(super) struct SettingsWindow {
    search: String,
    /// The id of the action that the next key press is for.
    rebinding: Option<&'static str>,
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    ui.set_width(520.0);
    super::window_heading(ui, "Settings");
    let (window, preferences) = (&mut editor.panels.settings, &mut editor.preferences);
    choice(ui, "Theme", &mut preferences.theme, [ThemeChoice::Dark, ThemeChoice::Light]);
    property(ui, "UI scale", |ui| {
        named(ui.add(Slider::new(&mut preferences.ui_scale, 0.75..=2.0).step_by(0.05)), "UI scale")
    });
    choice(
        ui,
        "Quality",
        &mut preferences.quality,
        [QualityChoice::Automatic, QualityChoice::Low, QualityChoice::High],
    );
    property(ui, "Allowed", |ui| color(ui, "Allowed colour", &mut preferences.allowed_color));
    property(ui, "Blocked", |ui| color(ui, "Blocked colour", &mut preferences.blocked_color));
    choice(
        ui,
        "Pattern",
        &mut preferences.blocked_pattern,
        [BlockedPattern::Striped, BlockedPattern::Flat, BlockedPattern::Own],
    );
    if preferences.blocked_pattern == BlockedPattern::Own {
        let ink = preferences.blocked_color.0;
        property(ui, "", |ui| pattern(ui, &mut preferences.own_pattern, Color32::from_rgb(ink[0], ink[1], ink[2])));
    }

    section_title(ui, "Keys");
    if let Some(id) = window.rebinding {
        // Taken out of the input, so that Esc does not also close the window.
        let pressed =
            ui.input_mut(|input| input.events.extract_if(.., |event| Chord::pressed_in(event).is_some()).next());
        if let Some((chord, _)) = pressed.as_ref().and_then(Chord::pressed_in) {
            preferences.keys.extend((chord.key != Key::Escape).then(|| (id.to_owned(), vec![chord.to_string()])));
            window.rebinding = None;
        }
    }
    search_field(ui, &mut window.search, "Search actions", f32::INFINITY);
    let search = window.search.to_lowercase();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(240.0).max_height(240.0).show(ui, |ui| {
        Grid::new("keys").min_col_width(40.0).show(ui, |ui| {
            actions::all()
                .filter(|action| action.label.to_lowercase().contains(&search))
                .for_each(|action| key_row(ui, window, preferences, action));
        });
    });
}

fn choice<T: Copy + PartialEq + std::fmt::Debug, const N: usize>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: [T; N],
) {
    property(ui, label, |ui| {
        options.into_iter().for_each(|option| drop(ui.selectable_value(value, option, format!("{option:?}"))))
    });
}

fn color(ui: &mut Ui, label: &str, color: &mut Color) {
    let mut rgb = [color.0[0], color.0[1], color.0[2]];
    named(ui.color_edit_button_srgb(&mut rgb), label);
    *color = Color::rgb(rgb[0], rgb[1], rgb[2]);
}

/// A tile of squares to click, and beside it how it looks repeated.
fn pattern(ui: &mut Ui, rows: &mut [u8; 8], ink: Color32) {
    const SQUARE: f32 = 13.0;
    let (area, _) = ui.allocate_exact_size(vec2(SQUARE * 8.0 + 116.0, SQUARE * 8.0), Sense::hover());
    let (painter, paper) = (ui.painter().clone(), Palette::of(ui).well);
    for (x, y) in (0..32).flat_map(|y| (0..32).map(move |x| (x, y))) {
        let (at, is_on) = (vec2(x as f32, y as f32), rows[y % 8] >> (x % 8) & 1 == 1);
        let color = if is_on { ink } else { paper };
        let repeated = area.min + vec2(SQUARE * 8.0 + 16.0, 4.0) + at * 3.0;
        painter.rect_filled(Rect::from_min_size(repeated, vec2(3.0, 3.0)), 0.0, color);
        if x < 8 && y < 8 {
            let square = Rect::from_min_size(area.min + at * SQUARE, vec2(SQUARE, SQUARE));
            let response = ui.interact(square, ui.scope_id().with(("pattern", x, y)), Sense::click());
            let label = format!("Pattern row {} column {}", y + 1, x + 1);
            response.widget_info(|| egui::WidgetInfo::selected(egui::Role::CheckBox, true, is_on, &label));
            painter.rect_filled(square.shrink(0.5), 1.0, color);
            rows[y] ^= u8::from(response.clicked()) << x;
        }
    }
    ui.weak("Click the squares.");
}

fn key_row(ui: &mut Ui, window: &mut SettingsWindow, preferences: &mut Preferences, action: &'static Action) {
    ui.label(action.label.trim_end_matches('…'));
    let chords = action.binding().chords(preferences);
    let caption = match chords.iter().map(|chord| chord.caption()).collect::<Vec<_>>().join(", ") {
        _ if window.rebinding == Some(action.id) => "Press a key…".to_owned(),
        none if none.is_empty() => "None".to_owned(),
        keys => keys,
    };
    let button = egui::Button::new(caption).selected(window.rebinding == Some(action.id));
    if named(ui.add_sized([140.0, 22.0], button), &format!("Key for {}", action.label)).clicked() {
        window.rebinding = Some(action.id);
    }
    ui.horizontal(|ui| {
        if !chords.is_empty() && icon_button(ui, "close", &format!("Remove the key for {}", action.label)).clicked() {
            preferences.keys.insert(action.id.to_owned(), Vec::new());
        }
        if preferences.keys.contains_key(action.id)
            && icon_button(ui, "undo", &format!("Reset the key for {}", action.label)).clicked()
        {
            preferences.keys.remove(action.id);
        }
        if let Some(other) =
            chords.iter().flat_map(|&chord| shortcuts::bound_to(chord, preferences)).find(|other| other.id != action.id)
        {
            ui.colored_label(Palette::of(ui).error, format!("Clashes with {}", other.label.trim_end_matches('…')));
        }
    });
    ui.end_row();
}
