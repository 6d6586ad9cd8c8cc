//! Godot's text format for scenes and resources.

use std::fmt::{Display, Write};

use glam::Affine3A;
use rustc_hash::FxHashMap;

use crate::exchange::bundle::MARK;
use crate::exchange::source::tidy_ratio;
use crate::grid::tidy;
use crate::model::{Aabb, Color};

/// The sections of one file, which Godot wants in this order.
#[derive(Default)]
pub(super) struct Sections {
    externals: String,
    known: FxHashMap<String, String>,
    resources: String,
    resource_count: usize,
    pub body: String,
}

impl Sections {
    /// Returns the reference to a file. A relative path counts from this file's folder.
    pub fn external(&mut self, kind: &str, path: &str) -> String {
        if let Some(known) = self.known.get(path) {
            return known.clone();
        }
        // An id made from the path leaves other lines as they were when a model is added.
        let id = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(path.as_bytes()));
        _ = writeln!(self.externals, "[ext_resource type=\"{kind}\" path={} id=\"{id}\"]", quoted(path));
        self.known.entry(path.into()).or_insert(format!("ExtResource(\"{id}\")")).clone()
    }

    /// Returns the reference to a new embedded resource.
    pub fn resource(&mut self, kind: &str, properties: &str) -> String {
        self.resource_count += 1;
        let id = format!("{kind}_{}", self.resource_count);
        _ = write!(self.resources, "\n[sub_resource type=\"{kind}\" id=\"{id}\"]\n{properties}");
        format!("SubResource(\"{id}\")")
    }

    /// `kind` is a class, or the reference to a scene. The root has no parent.
    pub fn node(&mut self, name: &str, kind: &str, parent: Option<&str>) {
        let parent = parent.map_or(String::new(), |parent| format!(" parent={}", quoted(parent)));
        _ = match kind.starts_with("ExtResource") {
            true => writeln!(self.body, "\n[node name={}{parent} instance={kind}]", quoted(name)),
            false => writeln!(self.body, "\n[node name={} type=\"{kind}\"{parent}]", quoted(name)),
        };
    }

    pub fn set(&mut self, property: &str, value: impl Display) {
        set(&mut self.body, property, value);
    }

    /// A file that the next export replaces. Format 4 has bytes in base64, and needs Godot 4.3.
    pub fn generated(self, heading: &str) -> Vec<u8> {
        self.finish(&format!("[{heading} format=4]\n; {MARK}. Do not edit or save it: the next export replaces it.\n"))
    }

    pub fn finish(self, start: &str) -> Vec<u8> {
        [start, "\n", &self.externals, &self.resources, &self.body].concat().into_bytes()
    }
}

pub(super) fn set(properties: &mut String, property: &str, value: impl Display) {
    _ = writeln!(properties, "{property} = {value}");
}

pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            // Godot's strings cannot hold it.
            '\0' => quoted.push(char::REPLACEMENT_CHARACTER),
            _ if letter.is_control() => _ = write!(quoted, "\\u{:04x}", u32::from(letter)),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// Such as `Vector3(1, 2, 3)`.
pub(super) fn call(kind: &str, numbers: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = format!("{kind}(");
    for (index, number) in numbers.into_iter().enumerate() {
        _ = write!(text, "{}{number}", if index == 0 { "" } else { ", " });
    }
    text + ")"
}

pub(super) fn bytes(bytes: &[u8]) -> String {
    format!("PackedByteArray(\"{}\")", base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes))
}

/// The matrix goes row by row.
pub(super) fn transform(transform: &Affine3A) -> String {
    let basis = transform.matrix3.transpose().to_cols_array().map(tidy_ratio);
    call("Transform3D", basis.into_iter().chain(transform.translation.to_array().map(tidy)))
}

pub(super) fn aabb(bounds: Aabb) -> String {
    call("AABB", [bounds.min, bounds.size()].into_iter().flat_map(|it| it.to_array()))
}

pub(super) fn color(color: Color) -> String {
    call("Color", color.0.map(|channel| f32::from(channel) / 255.0))
}

/// With `_` for what a node's name cannot hold.
pub(super) fn node_name(name: &str) -> String {
    name.replace(|letter: char| letter.is_control() || ".:@/\"%".contains(letter), "_")
}

/// A file name that is safe on every system, and differs for different ids even where case is ignored.
pub(super) fn file_stem(id: &str) -> String {
    let is_safe = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    let safe: String = id.to_ascii_lowercase().replace(|letter| !is_safe(letter), "_").chars().take(64).collect();
    if safe == id { safe } else { format!("{safe}-{:08x}", xxhash_rust::xxh3::xxh3_64(id.as_bytes()) as u32) }
}
