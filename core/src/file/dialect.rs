//! The dialect of RON that the project's files are in.

use std::path::Path;

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::FileError;
use crate::catalog::nearest_word;

pub(crate) fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Reads RON as kits, scripts and levels are written: without `Some` or doubled brackets. `path` is only for the error.
pub fn parse_ron<'a, T: Deserialize<'a>>(text: &'a str, path: &Path) -> Result<T, FileError> {
    dialect().from_str(text).map_err(|error| {
        let start = error.span.start;
        let conflict = text.lines().position(|line| line.starts_with("<<<<<<< "));
        let (position, cause) = match conflict {
            Some(line) => {
                ((line + 1, 1), "it has git conflict markers; keep one side or both, and remove the markers".into())
            }
            None if text.trim().is_empty() => ((1, 1), "the file is empty".into()),
            // The first comment then runs to the end of the file.
            None if text.contains('\r') && !text.contains('\n') && text.contains("//") => {
                ((1, 1), "its lines end in CR alone; save it again with LF or CRLF line ends".into())
            }
            None if ends_early(text, &error) => ((start.line, start.col), explain(&ron::Error::Eof)),
            None => ((start.line, start.col), explain(&error.code)),
        };
        FileError { position: Some(position), ..FileError::new(path, cause) }
    })
}

/// The parser names whatever it expected next, which hides that a file was cut short.
fn ends_early(text: &str, error: &ron::error::SpannedError) -> bool {
    let is_at_the_end = error.span.end.line >= text.trim_end().lines().count();
    is_at_the_end && text.matches('[').count() > text.matches(']').count()
}

fn explain(error: &ron::Error) -> String {
    let unknown = |kind: &str, found: &str, expected: &[&str]| match nearest_word(found, expected.iter().copied()) {
        Some(meant) => format!("unknown {kind} `{found}`; did you mean `{meant}`?"),
        None if expected.is_empty() => format!("unknown {kind} `{found}`"),
        None => format!("unknown {kind} `{found}`; it can be {}", expected.join(", ")),
    };
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
        ron::Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        ron::Error::Eof => "the file ends too early; a bracket or quote is not closed".into(),
        ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
        other => other.to_string(),
    }
}

/// One line of RON that [`parse_ron`] reads back.
pub fn ron_text(value: &impl Serialize) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    dialect().without_recursion_limit().to_string_pretty(value, one_line).expect("plain data always has a RON form")
}
