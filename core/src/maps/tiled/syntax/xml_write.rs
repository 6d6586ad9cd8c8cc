//! A tree as TMX text.

use quick_xml::escape::{escape, partial_escape};
use rustc_hash::FxHashMap;

use super::Source;
use super::xml_read::tag;
use crate::maps::tiled::element::{Element, Origin};

pub(super) fn write(source: &Source, element: &Element, indent: &str, out: &mut String) {
    let (text, before) = (source.text, source.before(element));
    if let Some((_, origin)) = before.filter(|(old, _)| *old == element) {
        return out.push_str(&text[origin.whole.clone()]);
    }
    opening(source, element, out);
    if element.children.is_empty() && element.text.is_empty() {
        return out.push_str("/>");
    }
    out.push('>');
    match before {
        _ if !element.children.is_empty() => children(source, element, indent, out),
        Some((old, Origin { inner, .. })) if old.text == element.text => out.push_str(&text[inner.clone()]),
        _ if element.name == "data" || element.name == "chunk" => out.push_str(&lines(source, &element.text)),
        _ => out.push_str(&lines(source, &partial_escape(element.text.as_ref()))),
    }
    out.extend(["</", &element.name, ">"]);
}

/// With the file's own line ends.
fn lines<'t>(source: &Source, text: &'t str) -> std::borrow::Cow<'t, str> {
    if source.newline == "\n" || text.contains('\r') { text.into() } else { text.replace('\n', source.newline).into() }
}

/// Up to the closing bracket.
fn opening(source: &Source, element: &Element, out: &mut String) {
    let quoted = |value: &str| escape(value).replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;");
    let (text, before) = (source.text, source.before(element));
    out.extend(["<", &element.name]);
    if let Some((old, origin)) = before {
        let mut copied = origin.whole.start + 1 + old.name.len();
        for written in tag(text, origin.whole.start..origin.inner.start).into_iter().flat_map(|(_, all)| all) {
            let end = written.raw.end + 1;
            match element.get(&text[written.key]) {
                Some(value) if value == written.value => out.push_str(&text[copied..end]),
                Some(value) => out.extend([&text[copied..written.raw.start], &quoted(value), &text[end - 1..end]]),
                None => {}
            }
            copied = end;
        }
    }
    for (key, value) in element.attributes.iter().filter(|(key, _)| before.is_none_or(|it| it.0.get(key).is_none())) {
        out.extend([" ", key, "=\"", &quoted(value), "\""]);
    }
}

fn children(source: &Source, element: &Element, indent: &str, out: &mut String) {
    // What lies before each old child, comments included, and after the last.
    let (mut leads, mut tail, mut deeper) = (FxHashMap::default(), None, format!("{indent} "));
    if let Some((old, origin)) = source.before(element) {
        let mut from = origin.inner.start;
        for Origin { whole, .. } in old.children.iter().filter_map(|child| child.origin.as_ref()) {
            leads.insert(whole.start, &source.text[from..whole.start]);
            (from, tail) = (whole.end, Some(&source.text[whole.end..origin.inner.end]));
            source.indent_at(whole.start).clone_into(&mut deeper);
        }
    }
    for child in &element.children {
        match child.origin.as_ref().and_then(|origin| leads.remove(&origin.whole.start)) {
            Some(lead) => out.push_str(lead),
            None => out.extend([source.newline, &deeper]),
        }
        write(source, child, &deeper, out);
    }
    out.extend(tail.map_or([source.newline, indent], |tail| [tail, ""]));
}
