//! Reading a level's list a line at a time, on every core.
//!
//! A line that parses alone holds whole records: a cut inside a record, string or comment would leave it unclosed. Most
//! lines differ from an earlier one only in their piece's x, and are not parsed again.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;

use super::level_contents::Contents;
use super::level_records::Record;
use crate::file::dialect;
use crate::grid::Slot;
use crate::level::{Piece, PieceId};
use crate::progress::Stage;

const BYTES_PER_TASK: usize = 1 << 18;

/// `None` unless each line between the list's brackets holds only whole records and comments.
pub(super) fn parse_by_line(text: &str) -> Option<Vec<Contents>> {
    let opening = text.split_inclusive('\n').take_while(|line| is_idle(line.trim_ascii())).map(str::len).sum::<usize>();
    let (mut body, closing) = text[opening..].strip_prefix('[')?.rsplit_once("\n]")?;
    dialect().from_str::<Vec<IgnoredAny>>(&format!("[]{closing}")).ok()?;
    let stage = Stage::begin("Reading the level", body.len());
    let stretches = std::iter::from_fn(|| {
        let least = body.ceil_char_boundary(BYTES_PER_TASK);
        let stretch;
        (stretch, body) = body.split_at(body[least..].find('\n').map_or(body.len(), |end| least + end));
        Some(stretch).filter(|stretch| !stretch.is_empty())
    });
    let parse = |stretch: &str| {
        stage.go_on().ok()?;
        parse_stretch(stretch).inspect(|_| stage.advance(stretch.len()))
    };
    stretches.collect::<Vec<_>>().into_par_iter().map(parse).collect()
}

fn is_idle(line: &str) -> bool {
    line.is_empty() || line.starts_with("//")
}

fn parse_stretch(text: &str) -> Option<Contents> {
    let (options, mut contents) = (dialect(), Contents::default());
    // By the text around their x, each with the seed of its id.
    let mut known = FxHashMap::<(&str, &str), (Piece, u64)>::default();
    for line in text.split('\n').map(str::trim_ascii).filter(|line| !is_idle(line)) {
        let parts = split_at_x(line);
        if let Some((around, x)) = parts
            && let Some((like, seed)) = known.get(&around)
        {
            let mut piece = like.clone();
            piece.slot = with_x(piece.slot, x)?;
            piece.id = PieceId::from_seed(*seed, piece.slot, piece.storey, piece.lift);
            contents.pieces.push(piece);
        } else if let Some(record) = line.strip_suffix(',').filter(|_| !line.contains("//"))
            && let Ok(record) = options.from_str(record)
        {
            if let Some((piece, (around, x))) = contents.take(record).zip(parts)
                && follows_from_x(piece, around, x)
            {
                known.insert(around, (piece.clone(), PieceId::seed(piece.def, piece.slot.kind())));
            }
        } else {
            // It may have a comment or several records. One more after them shows that they end in a comma.
            let list = format!("[{line}\nVersion(0)]");
            let mut records: Vec<Record> = options.from_str(&list).ok()?;
            records.pop();
            records.into_iter().for_each(|record| _ = contents.take(record));
        }
    }
    Some(contents)
}

/// The text before and after the number that follows the first comma, and that number.
fn split_at_x(line: &str) -> Option<((&str, &str), i32)> {
    let comma = |text: &str| text.bytes().position(|byte| byte == b',');
    let (before, rest) = line.split_at(comma(line)?);
    let rest = rest.strip_prefix(", ")?;
    let (x, after) = rest.split_at(comma(rest)?);
    Some(((before, after), x.parse().ok()?))
}

/// Whether that number was the piece's x, and nothing else in the line would have to change with it.
fn follows_from_x(piece: &Piece, (before, after): (&str, &str), x: i32) -> bool {
    let def = before.strip_prefix(piece.slot.kind().name()).and_then(|it| it.strip_prefix("(\"")?.strip_suffix('"'));
    def == Some(piece.def.as_str()) && with_x(piece.slot, x) == Some(piece.slot) && !after.contains("id")
}

fn with_x(mut slot: Slot, new: i32) -> Option<Slot> {
    use Slot::*;
    match &mut slot {
        Cell(x, _) | Edge(x, ..) | Face(x, ..) | Corner(x, _) | Top(x, ..) | Ridge(x, _) => *x = new,
        Free(..) => return None,
    }
    Some(slot)
}
