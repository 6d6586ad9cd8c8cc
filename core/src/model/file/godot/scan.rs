//! Finding where a value ends, without interpreting it and without recursion.

use smallvec::SmallVec;

const MAX_NESTING: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    /// In bytes.
    pub offset: usize,
    pub cause: &'static str,
}

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The first byte from `start` on that passes `test`, or the end of the text.
pub(super) fn find(text: &str, start: usize, test: impl Fn(u8) -> bool) -> usize {
    text.as_bytes().iter().skip(start).position(|&byte| test(byte)).map_or(text.len(), |found| start + found)
}

/// The first byte from `start` on that is neither white space nor comment.
pub(super) fn skip_blank(text: &str, mut start: usize) -> usize {
    loop {
        start = find(text, start, |byte| !byte.is_ascii_whitespace());
        if text.as_bytes().get(start) != Some(&b';') {
            return start;
        }
        start = find(text, start, is_line_end);
    }
}

/// The first byte outside strings and brackets that passes `stops`, or the end of the text.
pub(super) fn end_of(text: &str, start: usize, stops: impl Fn(u8) -> bool) -> Result<usize, SyntaxError> {
    let fault = |offset, cause| Err(SyntaxError { offset, cause });
    let (mut at, mut open) = (start, SmallVec::<(u8, usize), 8>::new());
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            _ if open.is_empty() && stops(byte) => return Ok(at),
            b'"' => at = closing_quote(text, at)?,
            b';' => at = find(text, at, is_line_end) - 1,
            b'(' | b'[' | b'{' if open.len() == MAX_NESTING => {
                return fault(at, "values are nested deeper than the limit of 256");
            }
            b'(' => open.push((b')', at)),
            b'[' => open.push((b']', at)),
            b'{' => open.push((b'}', at)),
            b')' | b']' | b'}' if open.pop().is_none_or(|(closer, _)| closer != byte) => {
                return fault(at, "this bracket closes nothing that is open");
            }
            _ => {}
        }
        at += 1;
    }
    open.last().map_or(Ok(text.len()), |&(_, opened)| fault(opened, "this bracket is never closed"))
}

fn closing_quote(text: &str, opening: usize) -> Result<usize, SyntaxError> {
    let mut at = opening + 1;
    loop {
        at = find(text, at, |byte| matches!(byte, b'"' | b'\\'));
        match text.as_bytes().get(at) {
            Some(b'"') => return Ok(at),
            Some(_) => at += 2,
            None => return Err(SyntaxError { offset: opening, cause: "this string is never closed" }),
        }
    }
}
