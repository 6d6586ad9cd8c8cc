//! The least change that makes one value's text say another value.
//!
//! Each step reads the text afresh, so no offset goes stale.

use super::syntax::{self, Node, end_of_remark};
use super::tidy::{INDENT, Tree, keyed};

/// How the lines around a value are laid out.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    /// Of the line on which the value starts.
    pub indent: &'a str,
    pub newline: &'a str,
}

impl<'a> Layout<'a> {
    pub fn of(text: &str) -> Self {
        Self { indent: "", newline: if text.contains("\r\n") { "\r\n" } else { "\n" } }
    }

    /// The layout for a value that starts at `offset`.
    pub fn at(self, text: &'a str, offset: usize) -> Self {
        let line = text[..offset].rfind('\n').map(|newline| &text[newline + 1..offset]);
        Self { indent: line.map_or(self.indent, |line| &line[..line.len() - line.trim_start().len()]), ..self }
    }
}

/// `text` is one value, which reads as `old`.
pub fn patched(text: &str, old: &Tree, new: &Tree, layout: Layout) -> String {
    if old == new {
        return text.to_owned();
    }
    in_place(text, old, new, layout).unwrap_or_else(|| new.text(layout.indent, layout.newline))
}

fn in_place(text: &str, old: &Tree, new: &Tree, layout: Layout) -> Option<String> {
    let node = syntax::parse(text)?;
    let name = text[..node.open?].trim_end();
    if name == "Some" {
        return patch_item(text, 0, old, new, layout);
    }
    if old.head != new.head {
        return None;
    }
    let mut text = text.to_owned();
    if old.items.iter().chain(&new.items).all(|item| item.0.is_some()) && new.head != "[" {
        let position = |text: &str, key: &str| {
            syntax::parse(text)?.items.iter().position(|item| item.key.clone().is_some_and(|at| text[at] == *key))
        };
        for (key, tree) in new.items.iter().filter_map(|(key, tree)| Some((key.as_deref()?, tree))) {
            let unset = Tree { head: String::new(), items: Vec::new() };
            text = match (position(&text, key), old.field(key)) {
                (Some(index), before) => patch_item(&text, index, before.unwrap_or(&unset), tree, layout)?,
                (None, _) => {
                    inserted(&text, usize::MAX, layout, |at| keyed(Some(key), &tree.text(at, layout.newline)))?
                }
            };
        }
        for key in old.items.iter().filter_map(|item| item.0.as_deref()).filter(|key| new.field(key).is_none()) {
            text = removed(&text, position(&text, key)?)?;
        }
        return Some(text);
    }
    if node.items.len() != old.items.len() {
        return None;
    }
    let same_tail = old.items.iter().rev().zip(new.items.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old.items[..old.items.len() - same_tail], &new.items[..new.items.len() - same_tail]);
    for (index, (_, tree)) in new.iter().enumerate() {
        text = match old.get(index) {
            Some((_, before)) => patch_item(&text, index, before, tree, layout)?,
            None => inserted(&text, index, layout, |at| tree.text(at, layout.newline))?,
        };
    }
    (new.len()..old.len()).try_fold(text, |text, _| removed(&text, new.len()))
}

fn patch_item(text: &str, index: usize, old: &Tree, new: &Tree, layout: Layout) -> Option<String> {
    let span = syntax::parse(text)?.items.get(index)?.value.span.clone();
    let value = patched(&text[span.clone()], old, new, layout.at(text, span.start));
    Some([&text[..span.start], &value, &text[span.end..]].concat())
}

fn ends_line(text: &str, at: usize) -> bool {
    text[at..].starts_with(['\r', '\n'])
}

/// Adds an item before the one at `index`, or last. `item` is given the indent of its line.
pub fn inserted(text: &str, index: usize, layout: Layout, item: impl Fn(&str) -> String) -> Option<String> {
    let Node { open, items, .. } = syntax::parse(text)?;
    let previous = items[..index.min(items.len())].last();
    let after = previous.map_or(open? + 1, |previous| previous.end());
    let line_end = end_of_remark(text, after);
    if ends_line(text, line_end) {
        let own_line = items.iter().rev().find(|item| text[open.unwrap_or(0)..item.start()].contains('\n'));
        let deeper = format!("{}{INDENT}", layout.indent);
        let indent = own_line.map_or(&*deeper, |item| layout.at(text, item.start()).indent);
        let comma = if previous.is_some_and(|previous| previous.comma.is_none()) { "," } else { "" };
        let line = format!("{}{indent}{},", layout.newline, item(indent));
        return Some([&text[..after], comma, &text[after..line_end], &line, &text[line_end..]].concat());
    }
    let item = item(layout.at(text, after).indent);
    let (at, added) = match previous {
        Some(previous) => (previous.value.span.end, format!(", {item}")),
        None if items.is_empty() => (after, item),
        None => (after, format!("{item}, ")),
    };
    Some([&text[..at], &added, &text[at..]].concat())
}

/// Takes an item out, with its line if nothing else is on it. Comments stay.
fn removed(text: &str, index: usize) -> Option<String> {
    let items = syntax::parse(text)?.items;
    let item = items.get(index)?;
    let (before, after) = (&text[..item.start()], text[item.end()..].trim_start_matches([' ', '\t']));
    let trimmed = before.trim_end_matches([' ', '\t']);
    Some(if trimmed.ends_with('\n') && ends_line(after, 0) {
        [trimmed, after.split_once('\n')?.1].concat()
    } else if ends_line(after, 0) {
        [trimmed, after].concat()
    } else if index > 0 && index + 1 == items.len() && items[index - 1].end() == trimmed.len() {
        [&trimmed[..trimmed.len() - 1], after].concat()
    } else {
        [before, after].concat()
    })
}
