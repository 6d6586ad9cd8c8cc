//! Where each value lies in RON text. It knows brackets, commas, keys, strings and comments, and nothing of types.

use std::ops::Range;

const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Range<usize>,
    /// Where its opening bracket is, if it has one.
    pub open: Option<usize>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub key: Option<Range<usize>>,
    pub value: Node,
    pub comma: Option<usize>,
}

impl Item {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value.span).start
    }

    /// Just past its comma, if it has one.
    pub fn end(&self) -> usize {
        self.comma.map_or(self.value.span.end, |comma| comma + 1)
    }
}

/// The first value in `text`, after any byte-order mark and `#![enable(...)]` attributes.
pub fn parse(text: &str) -> Option<Node> {
    let mut cursor = Cursor { text, at: if text.starts_with('\u{feff}') { 3 } else { 0 } };
    cursor.skip_blanks();
    while cursor.eat('#') {
        cursor.at += cursor.rest().find('[')?;
        cursor.value(0)?;
        cursor.skip_blanks();
    }
    cursor.value(0)
}

/// Past the spaces and comments that follow `at` on its line.
pub fn end_of_remark(text: &str, at: usize) -> usize {
    let mut cursor = Cursor { text, at };
    loop {
        cursor.skip_while(|letter| letter == ' ' || letter == '\t');
        if !cursor.skip_comment() {
            return cursor.at;
        }
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, letter: char) -> bool {
        let found = self.rest().starts_with(letter);
        self.at += if found { letter.len_utf8() } else { 0 };
        found
    }

    fn skip_while(&mut self, test: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(test).len();
    }

    fn skip_blanks(&mut self) {
        self.skip_while(char::is_whitespace);
        while self.skip_comment() {
            self.skip_while(char::is_whitespace);
        }
    }

    fn skip_comment(&mut self) -> bool {
        if self.rest().starts_with("//") {
            self.at += self.rest().lines().next().map_or(0, str::len);
            return true;
        }
        let (start, mut depth) = (self.at, 0);
        while let Some(letter) = self.rest().chars().next() {
            match self.rest().get(..2) {
                Some("/*") => (depth, self.at) = (depth + 1, self.at + 2),
                Some("*/") if depth > 0 => (depth, self.at) = (depth - 1, self.at + 2),
                _ if depth > 0 => self.at += letter.len_utf8(),
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
        self.at > start
    }

    fn skip_quoted(&mut self, quote: char) -> Option<()> {
        let mut letters = self.rest().char_indices().skip(1);
        loop {
            match letters.next()? {
                (_, '\\') => drop(letters.next()),
                (offset, letter) if letter == quote => {
                    self.at += offset + 1;
                    return Some(());
                }
                _ => {}
            }
        }
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let start = self.at;
        self.skip_while(|letter| letter.is_alphanumeric() || "_.+-#".contains(letter));
        let word = &self.text[start..self.at];
        match self.rest().chars().next() {
            Some('"') if word.starts_with('r') => {
                let close = format!("\"{}", &word[1..]);
                self.at += 1 + self.rest()[1..].find(&close)? + close.len();
            }
            Some(quote @ ('"' | '\'')) => self.skip_quoted(quote)?,
            _ => {
                let word_end = self.at;
                self.skip_blanks();
                let open = self.at;
                if let Some((_, close)) = [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find(|pair| self.eat(pair.0))
                {
                    let items = self.items(close, Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?)?;
                    return Some(Node { span: start..self.at, open: Some(open), items });
                }
                self.at = word_end;
            }
        }
        (self.at > start).then_some(Node { span: start..self.at, open: None, items: Vec::new() })
    }

    fn items(&mut self, close: char, depth: usize) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            self.skip_blanks();
            if self.eat(close) {
                return Some(items);
            }
            let (mut key, mut value) = (None, self.value(depth)?);
            self.skip_blanks();
            if self.eat(':') {
                self.skip_blanks();
                (key, value) = (Some(value.span), self.value(depth)?);
                self.skip_blanks();
            }
            items.push(Item { key, value, comma: self.eat(',').then(|| self.at - 1) });
        }
    }
}
