//! Colours and spacing, by name.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, Stroke, TextStyle, Theme, Ui, Visuals, vec2};

use crate::preferences::{Preferences, ThemeChoice};

pub const RADIUS: u8 = 5;
pub const GAP: f32 = 8.0;
pub const SCROLL_BAR_OVERHANG: f32 = 6.0;

// The kinds of difference in a comparison, in either theme.
pub const ADDED: [u8; 3] = [70, 215, 115];
pub const REMOVED: [u8; 3] = [255, 72, 64];
pub const MOVED: [u8; 3] = [70, 155, 255];
pub const CHANGED: [u8; 3] = [255, 205, 50];

#[derive(Clone, Copy)]
pub struct Palette {
    pub bar: Color32,
    pub panel: Color32,
    /// Behind fields and lists.
    pub well: Color32,
    /// A button or tile at rest.
    pub raised: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub faint: Color32,
    pub accent: Color32,
    /// Behind what is selected.
    pub accent_wash: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// The viewport's background, top and bottom.
    pub sky: [[u8; 3]; 2],
    pub grid: [u8; 4],
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Palette = Palette {
    bar: hex(0x1a1c21),
    panel: hex(0x212429),
    well: hex(0x17191d),
    raised: hex(0x2d3138),
    hovered: hex(0x3a3f48),
    border: hex(0x32363e),
    text: hex(0xd3d7de),
    strong: hex(0xf4f6f9),
    faint: hex(0x9098a5),
    accent: hex(0x4f9cf9),
    accent_wash: hex(0x27456d),
    good: hex(0x6fcf97),
    warning: hex(0xf2b84b),
    error: hex(0xff7a70),
    sky: [[66, 76, 92], [36, 40, 48]],
    grid: [255, 255, 255, 46],
};

const LIGHT: Palette = Palette {
    bar: hex(0xe9ebef),
    panel: hex(0xf5f6f8),
    well: hex(0xffffff),
    raised: hex(0xe1e4e9),
    hovered: hex(0xd2d7de),
    border: hex(0xcfd4db),
    text: hex(0x262b33),
    strong: hex(0x0c0f14),
    faint: hex(0x5d6673),
    accent: hex(0x1667cf),
    accent_wash: hex(0xc9defa),
    good: hex(0x1c7f4a),
    warning: hex(0x9a6300),
    error: hex(0xc4302a),
    sky: [[196, 210, 228], [160, 168, 180]],
    grid: [20, 28, 40, 60],
};

impl Palette {
    pub fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { DARK } else { LIGHT }
    }

    pub fn bar_frame(self) -> Frame {
        Frame::new().fill(self.bar).inner_margin(Margin::symmetric(8, 3))
    }

    pub fn panel_frame(self) -> Frame {
        Frame::new().fill(self.panel).inner_margin(Margin::symmetric(10, 8))
    }

    /// For notes that float over the level.
    pub fn bubble_frame(self) -> Frame {
        Frame::new().fill(self.bar.gamma_multiply(0.94)).corner_radius(RADIUS).inner_margin(Margin::symmetric(8, 5))
    }

    fn dress(self, visuals: &mut Visuals) {
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (self.panel, self.panel, self.well);
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
            (self.warning, self.error, self.accent);
        visuals.weak_text_color = Some(self.faint);
        visuals.faint_bg_color = self.raised.gamma_multiply(0.4);
        visuals.window_stroke = Stroke::new(1.0, self.border);
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(8), CornerRadius::same(6));
        (visuals.selection.bg_fill, visuals.selection.stroke) = (self.accent_wash, Stroke::new(1.0, self.strong));
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, self.panel, self.text),
            (&mut widgets.inactive, self.raised, self.text),
            (&mut widgets.hovered, self.hovered, self.strong),
            (&mut widgets.active, self.accent_wash, self.strong),
            (&mut widgets.open, self.hovered, self.strong),
        ];
        for (state, fill, text) in states {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
            (state.bg_stroke, state.corner_radius, state.expansion) = (Stroke::NONE, CornerRadius::same(RADIUS), 0.0);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, self.border);
    }
}

pub fn install(egui: &egui::Context) {
    egui.all_styles_mut(|style| {
        if style.visuals.dark_mode { DARK } else { LIGHT }.dress(&mut style.visuals);
        let sizes =
            [(TextStyle::Small, 11.5), (TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Heading, 17.0)];
        style.text_styles.extend(sizes.map(|(name, size)| (name, FontId::proportional(size))));
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
        (style.spacing.interact_size.y, style.spacing.window_margin) = (22.0, Margin::same(14));
        // Always drawn, since nothing else says that a list goes on, and in the margin, so that it covers no text.
        let scroll = &mut style.spacing.scroll;
        (scroll.dormant_handle_opacity, scroll.floating_width) = (0.35, 3.0);
        (scroll.bar_width, scroll.bar_outer_margin) = (8.0, -SCROLL_BAR_OVERHANG);
        style.interaction.selectable_labels = false;
        // A blinking cursor would keep an idle window drawing.
        style.visuals.text_cursor.blink = false;
    });
    egui.options_mut(|options| options.zoom_with_keyboard = false);
}

pub fn apply(egui: &egui::Context, preferences: &Preferences) {
    egui.set_theme(if preferences.theme == ThemeChoice::Light { Theme::Light } else { Theme::Dark });
    // Rescaling under a held slider would move it from under the pointer.
    if !egui.input(|input| input.pointer.any_down()) {
        egui.set_zoom_factor(preferences.ui_scale.clamp(0.5, 3.0));
    }
}
