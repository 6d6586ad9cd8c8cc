//! Small controls that several panels share.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Button, Id, Image, ImageSource, Response, RichText, Role, TextEdit, Ui, WidgetInfo, vec2};
use gridwright_core::progress::{Progress, Reached};
use include_dir::{Dir, include_dir};

use crate::theme::{Palette, SCROLL_BAR_OVERHANG};

static ICONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../icons/tools");

/// One of `icons/tools`, in white; tint it.
pub fn icon(name: &str, size: f32) -> Image<'static> {
    let bytes = ICONS.get_file(format!("{name}.svg")).map_or(&[][..], |file| file.contents());
    let source = ImageSource::Bytes { uri: format!("bytes://{name}.svg").into(), bytes: bytes.into() };
    Image::new(source).fit_to_exact_size(vec2(size, size))
}

/// Gives a control that shows no text the name by which screen readers and tests know it.
pub fn labelled(response: Response, role: Role, label: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), label));
    response
}

/// Names a field, and leaves its value as it reports it.
pub fn named(response: Response, label: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}

pub fn icon_button(ui: &mut Ui, name: &str, label: &str) -> Response {
    let button = Button::image(icon(name, 15.0)).image_tint_follows_text_color(true).frame_when_inactive(false);
    labelled(ui.add(button), Role::Button, label).on_hover_text(label)
}

pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let text = RichText::new(label).color(Palette::of(ui).well);
    ui.add(Button::new(text).fill(Palette::of(ui).accent).min_size(vec2(72.0, 0.0)))
}

/// A field whose hint is also its label.
pub fn search_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    named(ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(width).margin(vec2(7.0, 3.0))), hint)
}

/// Whether the designer left a field by pressing Enter.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Gives a text field the keyboard, with these letters selected.
pub fn select_text(egui: &egui::Context, field: Id, letters: Range<usize>) {
    let mut state = TextEditState::load(egui, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(letters.start), CCursor::new(letters.end))));
    state.store(egui, field);
    if !egui.memory(|memory| memory.has_focus(field)) {
        egui.memory_mut(|memory| memory.request_focus(field));
    }
}

/// The keyboard goes to the field with this label that calls [`take_focus_if_asked`] in the next frame, if one does.
pub fn focus_next_frame(egui: &egui::Context, label: &str) {
    let frame = egui.cumulative_frame_nr() + 1;
    egui.data_mut(|data| data.insert_temp(Id::unique(("focus", label)), frame));
    egui.request_repaint();
}

pub fn take_focus_if_asked(field: &Response, label: &str) {
    let frame = field.ctx.data(|data| data.get_temp(Id::unique(("focus", label))));
    if frame == Some(field.ctx.cumulative_frame_nr()) {
        field.request_focus();
    }
}

/// A field that shows `value`, and gives the new text once the designer leaves it changed.
pub fn committed_text(
    ui: &mut Ui,
    salt: impl std::hash::Hash + std::fmt::Debug,
    label: &str,
    value: &str,
) -> Option<String> {
    let id = ui.scope_id().with((label, salt));
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| value.to_owned());
    let response =
        named(ui.add(TextEdit::singleline(&mut text).id(id).hint_text(label).desired_width(f32::INFINITY)), label);
    take_focus_if_asked(&response, label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (!is_cancelled && text.trim() != value).then(|| text.trim().to_owned())
}

/// A number that gives its new value once the drag or typing ends, so that one gesture is one undo step.
pub fn committed_number<T>(
    ui: &mut Ui,
    label: &str,
    value: T,
    dress: impl FnOnce(egui::DragValue) -> egui::DragValue,
) -> Option<T>
where
    T: egui::emath::Numeric + Send + Sync,
{
    let id = ui.scope_id().with(label);
    let mut number = ui.data(|data| data.get_temp::<T>(id)).unwrap_or(value);
    let response = named(ui.add(dress(egui::DragValue::new(&mut number))), label);
    take_focus_if_asked(&response, label);
    if response.has_focus() || response.dragged() {
        ui.data_mut(|data| data.insert_temp(id, number));
        return None;
    }
    ui.data_mut(|data| data.remove::<T>(id));
    (number != value).then_some(number)
}

/// The same for a value that several pieces may not agree on.
pub fn shown_number(ui: &mut Ui, label: &str, value: Option<f32>, speed: f32) -> Option<f32> {
    // No piece has this value, so that typing 0 over a mixed one counts as a change.
    const MIXED: f32 = 1e-30;
    let text = |number: f64, _| match number as f32 {
        MIXED => "mixed".to_owned(),
        _ => format!("{}", (number * 1000.0).round() / 1000.0 + 0.0),
    };
    committed_number(ui, label, value.unwrap_or(MIXED), |drag| drag.speed(speed).custom_formatter(text))
}

/// A window that stops the editor. Says whether it closes: by Esc, a click outside or [`Ui::close`].
pub fn modal(egui: &egui::Context, id: &'static str, contents: impl FnOnce(&mut Ui)) -> bool {
    let modal = egui::Modal::new(Id::unique(id)).frame(egui::Frame::window(&egui.global_style()));
    closes(&modal.show(egui, contents))
}

/// Whether a modal window closes now. If so the frame is laid out again without it, since egui would count it as open
/// for one frame more, and drop the next key or click.
pub fn closes<T>(modal: &egui::ModalResponse<T>) -> bool {
    let closes = modal.should_close();
    if closes {
        modal.response.ctx.request_discard("a modal window closed");
    }
    closes
}

/// For a panel inside another, which has no margin of its own for a scroll bar to lie in.
pub fn unclip_scroll_bar(ui: &mut Ui) {
    let clip = ui.clip_rect();
    ui.set_clip_rect(clip.with_max_x(clip.max.x + SCROLL_BAR_OVERHANG));
}

pub fn section_title(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(section_text(title));
}

pub fn section_text(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.6)
}

pub const LEDGER_LINE: f32 = 17.0;

/// A name at the left, and its value at the right.
pub fn ledger_line(ui: &mut Ui, name: &str, value: String) {
    egui::Sides::new().height(LEDGER_LINE).shrink_left().truncate().show(ui, |ui| ui.weak(name), |ui| ui.strong(value));
}

/// A tab with an underline when it is the current one.
pub fn tab<T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, label: &str) {
    let (palette, is_current) = (Palette::of(ui), *current == value);
    let text = RichText::new(label).color(if is_current { palette.strong } else { palette.faint });
    let response = ui.add(Button::new(text).frame_when_inactive(false));
    if is_current {
        ui.painter().hline(response.rect.shrink(6.0).x_range(), response.rect.bottom(), (2.0, palette.accent));
    }
    if response.clicked() {
        *current = value;
    }
}

/// A name and its value, the names lined up in a column.
pub fn property<R>(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal_top(|ui| {
        let (layout, size) =
            (egui::Layout::left_to_right(egui::Align::Center), vec2(78.0, ui.spacing().interact_size.y));
        ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.set_min_size(size);
            ui.add(egui::Label::new(RichText::new(name).weak()).truncate());
        });
        ui.horizontal_wrapped(value).inner
    })
    .inner
}

pub fn text_property(ui: &mut Ui, name: &str, value: impl Into<RichText>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        property(ui, name, |ui| ui.label(value.into()));
    });
}

/// The stage that slow work is at, under a bar.
pub fn progress_bar(ui: &mut Ui, progress: &Progress) {
    let reached = progress.reached();
    named(ui.add(egui::ProgressBar::new(reached.map_or(0.0, Reached::share)).desired_height(6.0)), "Progress");
    ui.weak(reached.map_or("Starting", |reached| reached.stage));
}
