//! The kinds of row that the definition form is made of.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{ComboBox, DragValue, TextEdit, TextStyle, Ui};
use gridwright_core::file::{parse_ron, ron_text};
use gridwright_core::kit::source::value_text;
use gridwright_core::ustr::{Ustr, ustr};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::theme::Palette;
use crate::widgets::{named, property};

/// What is typed in each field, by label. It stays as typed for as long as it means the field's value, or nothing.
#[derive(Default)]
pub struct Typed(BTreeMap<&'static str, Entry>);

struct Entry {
    text: String,
    /// The value when the text last changed, as RON.
    value: String,
    error: Option<String>,
    /// Since the form was last finished.
    is_shown: bool,
}

struct Field<'a> {
    label: &'static str,
    hint: &'a str,
    is_code: bool,
}

impl Typed {
    pub fn fault(&self) -> Option<String> {
        self.0.iter().find_map(|(label, entry)| Some(format!("{label}: {}", entry.error.as_ref()?)))
    }

    /// Forgets unreadable text whose field has gone out of sight, where it would block saving with no way to mend it.
    pub fn finish_form(&mut self) {
        self.0.retain(|_, entry| std::mem::take(&mut entry.is_shown) || entry.error.is_none());
    }

    fn field<T: Serialize>(
        &mut self,
        ui: &mut Ui,
        Field { label, hint, is_code }: Field,
        value: &mut T,
        write: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Result<T, String>,
    ) {
        let fresh = || Entry { text: write(value), value: ron_text(value), error: None, is_shown: true };
        let entry = self.0.entry(label).or_insert_with(fresh);
        if entry.value != ron_text(value) {
            *entry = fresh();
        }
        entry.is_shown = true;
        let response = property(ui, label, |ui| {
            let edit = if is_code {
                TextEdit::multiline(&mut entry.text).desired_rows(1).font(TextStyle::Monospace)
            } else {
                TextEdit::singleline(&mut entry.text)
            };
            named(ui.add(edit.id_salt(label).hint_text(hint).desired_width(f32::INFINITY)), label)
        });
        if response.changed() {
            entry.error = read(entry.text.trim()).map(|read| *value = read).err();
            entry.value = ron_text(value);
        }
        if let Some(error) = &entry.error {
            property(ui, "", |ui| ui.colored_label(Palette::of(ui).error, error));
        }
    }

    pub fn text<T>(&mut self, ui: &mut Ui, label: &'static str, hint: &str, value: &mut T)
    where
        T: Serialize + ToString + for<'a> From<&'a str>,
    {
        self.field(ui, Field { label, hint, is_code: false }, value, T::to_string, |text| Ok(text.into()));
    }

    /// Empty is `None`.
    pub fn optional<T>(&mut self, ui: &mut Ui, label: &'static str, hint: &str, value: &mut Option<T>)
    where
        T: Serialize + ToString + for<'a> From<&'a str>,
    {
        let write = |value: &Option<T>| value.as_ref().map(T::to_string).unwrap_or_default();
        self.field(ui, Field { label, hint, is_code: false }, value, write, |text| {
            Ok((!text.is_empty()).then(|| text.into()))
        });
    }

    /// Names with commas between them.
    pub fn names<T>(&mut self, ui: &mut Ui, label: &'static str, hint: &str, value: &mut T)
    where
        T: Serialize + AsRef<[Ustr]> + FromIterator<Ustr>,
    {
        let write = |names: &T| names.as_ref().iter().map(Ustr::as_str).collect::<Vec<_>>().join(", ");
        let read = |text: &str| Ok(text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(ustr).collect());
        self.field(ui, Field { label, hint, is_code: false }, value, write, read);
    }

    /// Written as in a kit file. Empty is the default.
    pub fn code<T>(&mut self, ui: &mut Ui, label: &'static str, hint: &str, value: &mut T)
    where
        T: Serialize + DeserializeOwned + PartialEq + Default,
    {
        let write = |value: &T| if *value == T::default() { String::new() } else { value_text(value) };
        let read = |text: &str| match text {
            "" => Ok(T::default()),
            _ => parse_ron(text, "".as_ref()).map_err(|error| error.cause.replace("the file ends", "it ends")),
        };
        self.field(ui, Field { label, hint, is_code: true }, value, write, read);
    }
}

/// A value outside the range is left as its author wrote it until it is edited.
pub fn drag<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>, suffix: &str) {
    let speed = match suffix {
        _ if T::INTEGRAL => 0.05,
        "°" => 1.0,
        _ => 0.01,
    };
    let field = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .max_decimals(if T::INTEGRAL { 0 } else { 4 });
    named(ui.add(field.suffix(suffix)), label);
}

pub fn number<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>, suffix: &str) {
    property(ui, label, |ui| drag(ui, label, value, range, suffix));
}

pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, options: &[T], name: impl Fn(T) -> String) {
    property(ui, label, |ui| {
        let list =
            ComboBox::from_id_salt(label).width(140.0).height(320.0).selected_text(name(*value)).show_ui(ui, |ui| {
                options.iter().for_each(|&option| _ = ui.selectable_value(value, option, name(option)));
            });
        named(list.response, label);
    });
}

/// A variant's name, as a kit file spells it.
pub fn spelled(value: impl Debug) -> String {
    format!("{value:?}")
}

/// Any number of the options.
pub fn set_of<T: Copy + PartialEq + Debug>(ui: &mut Ui, label: &str, chosen: &mut Vec<T>, options: &[T]) {
    property(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        for &option in options {
            let mut is_on = chosen.contains(&option);
            if named(ui.checkbox(&mut is_on, spelled(option)), &format!("{label}: {option:?}")).changed() {
                chosen.retain(|&other| other != option);
                chosen.extend(is_on.then_some(option));
            }
        }
    });
}

pub fn flag(ui: &mut Ui, label: &str, value: &mut bool) {
    property(ui, "", |ui| ui.checkbox(value, label));
}
