//! A `.tscn` or `.tres` file, split into sections and properties. Values keep their place in the text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Value;
use super::scan::{SyntaxError, end_of, find, is_line_end, skip_blank};
use crate::model::MAX_FILE_BYTES;

/// Sections, attributes and properties together.
const MAX_ENTRIES: usize = 2_000_000;

type Spans = BTreeMap<String, Range<usize>>;

#[derive(Debug)]
pub(crate) struct Resource {
    text: String,
    /// The first is the file's header.
    sections: Vec<SectionSpans>,
    /// The sections that others can refer to, by tag and id.
    by_id: BTreeMap<(String, String), usize>,
}

#[derive(Debug)]
struct SectionSpans {
    tag: String,
    attributes: Spans,
    properties: Spans,
    /// Where its last line ends.
    end: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    text: &'a str,
    spans: &'a SectionSpans,
}

fn fault<T>(offset: usize, cause: &'static str) -> Result<T, SyntaxError> {
    Err(SyntaxError { offset, cause })
}

impl Resource {
    pub fn parse(text: String) -> Result<Self, SyntaxError> {
        let mut at = skip_blank(&text, if text.starts_with('\u{feff}') { 3 } else { 0 });
        if text.len() > MAX_FILE_BYTES {
            return fault(0, "it is larger than the limit of 256 MiB");
        } else if text.starts_with("RSRC") || text.starts_with("RSCC") {
            return fault(0, "it is in Godot's binary format; save it from Godot as .tscn or .tres");
        } else if !["[gd_scene", "[gd_resource"].iter().any(|header| text[at..].starts_with(header)) {
            return fault(at, "it is not a Godot scene or resource, which starts with [gd_scene or [gd_resource");
        }
        let (mut sections, mut entries_left) = (Vec::<SectionSpans>::new(), MAX_ENTRIES);
        while at < text.len() {
            match sections.last_mut() {
                Some(section) if !text[at..].starts_with('[') => {
                    let ends = |byte| is_line_end(byte) || byte == b';';
                    let (key, value) = assignment(&text, at, ends, &mut entries_left)?;
                    (at, section.end) = (value.end, find(&text, value.end, is_line_end));
                    section.properties.insert(key, value);
                }
                _ => sections.push(heading(&text, &mut at, &mut entries_left)?),
            }
            at = skip_blank(&text, at);
        }
        let mut resource = Self { text, sections, by_id: BTreeMap::new() };
        let id = |section: Section| Some((section.tag().to_owned(), section.attribute("id")?.word()));
        resource.by_id = resource.sections().zip(0..).filter_map(|(section, at)| Some((id(section)?, at))).collect();
        match resource.section(0).attribute("format").and_then(Value::whole::<u32>) {
            Some(..=2) => fault(0, "it is from Godot 3; open the project in Godot 4 and save it there first"),
            Some(5..) => fault(0, "it is in a later format than Godot 4's formats 3 and 4; update Gridwright"),
            _ => Ok(resource),
        }
    }

    pub fn section(&self, index: usize) -> Section<'_> {
        Section { text: &self.text, spans: &self.sections[index] }
    }

    pub fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        (0..self.sections.len()).map(|index| self.section(index))
    }

    pub(super) fn index_of(&self, tag: &str, id: String) -> Option<usize> {
        self.by_id.get(&(tag.to_owned(), id)).copied()
    }

    /// Where in the text one of its own values is.
    pub fn span_of(&self, value: Value) -> Range<usize> {
        let start = value.0.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + value.0.len()
    }
}

/// Reads `[tag key=value ...]`, and moves `at` past it.
fn heading(text: &str, at: &mut usize, entries_left: &mut usize) -> Result<SectionSpans, SyntaxError> {
    let (opening, ends) = (*at, |byte: u8| byte.is_ascii_whitespace() || byte == b']');
    count_entry(opening, entries_left)?;
    *at = find(text, opening, ends);
    let (tag, mut attributes) = (text[opening + 1..*at].to_owned(), Spans::new());
    loop {
        *at = skip_blank(text, *at);
        match text.as_bytes().get(*at) {
            Some(b']') => break,
            Some(_) => {
                let (key, value) = assignment(text, *at, ends, entries_left)?;
                *at = value.end;
                attributes.insert(key, value);
            }
            None => return fault(opening, "this heading is never closed"),
        }
    }
    *at += 1;
    let line_end = find(text, *at, |byte| is_line_end(byte) || byte == b'[');
    Ok(SectionSpans { tag, attributes, properties: Spans::new(), end: line_end })
}

fn assignment(
    text: &str,
    start: usize,
    ends: impl Fn(u8) -> bool,
    entries_left: &mut usize,
) -> Result<(String, Range<usize>), SyntaxError> {
    count_entry(start, entries_left)?;
    if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| text[start..].starts_with(marker)) {
        return fault(start, "it has git conflict markers; settle the merge first");
    }
    let equals = end_of(text, start, |byte| byte == b'=' || is_line_end(byte))?;
    if !text[equals..].starts_with('=') {
        return fault(start, "a name and an = were expected here");
    }
    let from = skip_blank(text, equals + 1);
    let length = text[from..end_of(text, from, ends)?].trim_end().len();
    Ok((Value(text[start..equals].trim_end()).word(), from..from + length))
}

fn count_entry(offset: usize, entries_left: &mut usize) -> Result<(), SyntaxError> {
    let cause = "it has more sections and properties than the limit of 2,000,000";
    *entries_left = entries_left.checked_sub(1).ok_or(SyntaxError { offset, cause })?;
    Ok(())
}

impl<'a> Section<'a> {
    pub fn tag(self) -> &'a str {
        &self.spans.tag
    }

    /// From its heading.
    pub fn attribute(self, name: &str) -> Option<Value<'a>> {
        self.spans.attributes.get(name).map(|span| Value(&self.text[span.clone()]))
    }

    /// A property, unless it is null.
    pub fn get(self, name: &str) -> Option<Value<'a>> {
        self.spans.properties.get(name).map(|span| Value(&self.text[span.clone()])).filter(|value| value.0 != "null")
    }

    pub fn number(self, name: &str, default: f32) -> f32 {
        self.get(name).and_then(Value::number).unwrap_or(default)
    }

    pub fn flag(self, name: &str, default: bool) -> bool {
        self.get(name).and_then(Value::flag).unwrap_or(default)
    }

    /// The value of an enumeration.
    pub fn choice(self, name: &str, default: u32) -> u32 {
        self.get(name).and_then(Value::whole).unwrap_or(default)
    }

    pub fn property_names(self) -> impl Iterator<Item = &'a str> {
        self.spans.properties.keys().map(String::as_str)
    }

    /// Where its last line ends, before the line break.
    pub fn end(self) -> usize {
        self.spans.end
    }
}
