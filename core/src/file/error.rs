//! A fault in a file, put so that its owner can find and mend it.

use std::fmt;
use std::path::{Path, PathBuf};

/// What is wrong with a file, and where. It prints as `path:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    /// Line and column, from 1.
    pub position: Option<(usize, usize)>,
    pub cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), position: None, cause: cause.to_string() }
    }

    /// Points at a byte of the file's text.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Self { position: Some((before.matches('\n').count() + 1, column)), ..self }
    }

    /// The same fault, with its path counted from a folder.
    pub fn relative_to(&self, folder: &Path) -> Self {
        Self { path: self.path.strip_prefix(folder).unwrap_or(&self.path).to_owned(), ..self.clone() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}
