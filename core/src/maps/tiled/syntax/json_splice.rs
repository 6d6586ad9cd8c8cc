//! A tree as JSON text. Only the members whose values have changed are written anew.

use super::json_read::{items, members, plain};
use super::json_write::{Value, members_of, quoted, value_of};
use super::{Source, span_of};
use crate::maps::tiled::element::Element;

pub(super) fn text_of(source: &Source, element: &Element, indent: &str) -> String {
    let (text, deeper) = (source.text, format!("{indent}  "));
    let entry = |(key, value): (&str, Value), indent: &str| {
        format!("{}:{}", quoted(key), value_text(source, &value, None, indent))
    };
    let Some((old, origin)) = source.before(element) else {
        return fresh(source, "{}", members_of(element).into_iter().map(|it| entry(it, &deeper)).collect(), indent);
    };
    let whole = &text[origin.whole.clone()];
    if old == element {
        return whole.to_owned();
    }
    let (before, mut after) = (members_of(old), members_of(element));
    let (mut old_entries, mut entries, mut indent) = (Vec::new(), Vec::new(), deeper.as_str());
    for (raw_key, raw) in members(whole).unwrap_or_default() {
        let (start, value) = (span_of(text, raw_key).start, span_of(text, raw));
        let (key, written) = (plain(raw_key), &text[start..value.end]);
        indent = source.indent_at(start);
        old_entries.push(written);
        match after.remove(key.as_ref()) {
            new if new.as_ref() == before.get(key.as_ref()) => entries.push(written.to_owned()),
            Some(new) => {
                entries.push([&text[start..value.start], &value_text(source, &new, Some(raw), indent)].concat())
            }
            None => {}
        }
    }
    entries.extend(after.into_iter().filter(|(key, new)| before.get(key) != Some(new)).map(|it| entry(it, indent)));
    refilled(source, whole, &old_entries, &entries).unwrap_or_else(|| fresh(source, "{}", entries, indent))
}

fn value_text(source: &Source, value: &Value, old: Option<&str>, indent: &str) -> String {
    let old_items = old.filter(|_| matches!(value, Value::Many(_))).map(items).unwrap_or_default();
    let own_indent = old_items.last().map(|item| source.indent_at(span_of(source.text, item).start));
    let deeper = own_indent.map_or_else(|| format!("{indent}  "), str::to_owned);
    match value {
        Value::Written(text) => text.clone(),
        Value::One(element) => text_of(source, element, indent),
        Value::Many(elements) => {
            let entries: Vec<_> = elements.iter().map(|element| text_of(source, element, &deeper)).collect();
            let kept = old.and_then(|old| refilled(source, old, &old_items, &entries));
            kept.unwrap_or_else(|| fresh(source, "[]", entries, indent))
        }
        Value::Untyped(properties) => {
            let entry = |property: &&Element| {
                let name = quoted(property.get("name").unwrap_or_default());
                format!("{name}:{}", value_text(source, &value_of(property), None, &deeper))
            };
            fresh(source, "{}", properties.iter().map(entry).collect(), indent)
        }
    }
}

fn fresh(source: &Source, brackets: &str, entries: Vec<String>, indent: &str) -> String {
    let ((open, close), newline) = (brackets.split_at(1), source.newline);
    if entries.is_empty() {
        return brackets.to_owned();
    }
    format!("{open}{newline}{indent}  {}{newline}{indent}{close}", entries.join(&format!(",{newline}{indent}  ")))
}

/// An array or object with other entries, spaced as its old ones were. `None` if either has none.
fn refilled(source: &Source, container: &str, old: &[&str], entries: &[String]) -> Option<String> {
    let (text, span) = (source.text, |part: &str| span_of(source.text, part));
    let opening = &text[span(container).start..span(old.first()?).start];
    let gaps: Vec<&str> = old.windows(2).map(|two| &text[span(two[0]).end..span(two[1]).start]).collect();
    let (mut out, first_gap) = ([opening, entries.first()?].concat(), format!(",{}", &opening[1..]));
    for (index, entry) in entries[1..].iter().enumerate() {
        out.extend([gaps.get(index).or(gaps.last()).copied().unwrap_or(&first_gap), entry]);
    }
    Some(out + &text[span(old.last()?).end..span(container).end])
}
