//! Values as a person would write them.
//!
//! A field is at its default if the value reads back the same without it, so this needs to know no type.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::syntax::{self, Node};
use crate::file::{parse_ron, ron_text};

const WIDTH: usize = 120;
pub const INDENT: &str = "    ";

pub trait Value: Serialize + DeserializeOwned + PartialEq {}
impl<T: Serialize + DeserializeOwned + PartialEq> Value for T {}

#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// A whole word or string; or a name, if there is one, and an opening bracket.
    pub head: String,
    pub items: Vec<(Option<String>, Tree)>,
}

pub fn reads_as<T: Value>(text: &str, value: &T) -> bool {
    parse_ron::<T>(text, Path::new("")).is_ok_and(|read| read == *value)
}

impl Tree {
    /// With every field that is at its default left out.
    pub fn of<T: Value>(value: &T) -> Self {
        let text = ron_text(value);
        let Some(node) = syntax::parse(&text) else { return Self { head: text, items: Vec::new() } };
        let mut tree = Self::from_syntax(&text, &node);
        // Most defaults are plainly empty, and one trial settles all of those.
        let mut bare = tree.clone();
        bare.drop_empty_fields();
        if reads_as(&bare.line(), value) {
            tree = bare;
        }
        tree.prune(&mut Vec::new(), value);
        tree
    }

    fn from_syntax(text: &str, node: &Node) -> Self {
        let head = &text[node.span.start..node.open.map_or(node.span.end, |open| open + 1)];
        let whole_number = head.strip_suffix(".0").filter(|digits| digits.parse::<i32>().is_ok());
        let items = node
            .items
            .iter()
            .map(|item| (item.key.clone().map(|key| text[key].to_owned()), Self::from_syntax(text, &item.value)));
        Self { head: whole_number.map_or(head, |n| if n == "-0" { "0" } else { n }).into(), items: items.collect() }
    }

    fn drop_empty_fields(&mut self) {
        let is_empty =
            |tree: &Self| tree.items.is_empty() && ["None", "[", "{", "\"\"", "false"].contains(&&*tree.head);
        if self.close() == Some(')') {
            self.items.retain(|(key, tree)| key.is_none() || !is_empty(tree));
        }
        self.items.iter_mut().for_each(|(_, tree)| tree.drop_empty_fields());
    }

    fn at(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |tree, &index| &mut tree.items[index].1)
    }

    fn prune<T: Value>(&mut self, path: &mut Vec<usize>, value: &T) {
        for index in (0..self.at(path).items.len()).rev() {
            let parent = self.at(path);
            if parent.close() == Some(')') && parent.items[index].0.is_some() {
                let field = parent.items.remove(index);
                if reads_as(&self.line(), value) {
                    continue;
                }
                self.at(path).items.insert(index, field);
            }
            path.push(index);
            self.prune(path, value);
            path.pop();
        }
    }

    pub fn close(&self) -> Option<char> {
        [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find(|pair| self.head.ends_with(pair.0)).map(|pair| pair.1)
    }

    pub fn field(&self, key: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.0.as_deref() == Some(key)).map(|item| &item.1)
    }

    pub fn line(&self) -> String {
        let items: Vec<String> = self.items.iter().map(|(key, tree)| keyed(key.as_deref(), &tree.line())).collect();
        let mut line = self.head.clone() + &items.join(", ");
        line.extend(self.close());
        line
    }

    /// On one line if it fits. `indent` is that of the line on which it starts.
    pub fn text(&self, indent: &str, newline: &str) -> String {
        const ROOM_FOR_A_KEY: usize = 8;
        let line = self.line();
        if indent.len() + ROOM_FOR_A_KEY + line.chars().count() <= WIDTH { line } else { self.block(indent, newline) }
    }

    /// One item to a line.
    pub fn block(&self, indent: &str, newline: &str) -> String {
        let mut text = self.head.clone();
        match &self.items[..] {
            [] => {}
            [(None, only)] if self.close() == Some(')') => text += &only.block(indent, newline),
            items => {
                let inner = format!("{indent}{INDENT}");
                for (key, tree) in items {
                    text += &format!("{newline}{inner}{},", keyed(key.as_deref(), &tree.text(&inner, newline)));
                }
                text += &format!("{newline}{indent}");
            }
        }
        text.extend(self.close());
        text
    }
}

pub fn keyed(key: Option<&str>, value: &str) -> String {
    key.map_or_else(|| value.to_owned(), |key| format!("{key}: {value}"))
}
