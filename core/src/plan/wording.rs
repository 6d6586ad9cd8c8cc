//! Refusals and phrases that several commands share.

use crate::catalog::nearest_word;
use crate::level::Placed;
use crate::rules::{Code, Reason, Refusal, name_list};

pub(super) fn refusal(code: Code, message: impl Into<String>) -> Box<Refusal> {
    Box::new(Refusal::saying(code, message))
}

pub(super) fn unknown<'a>(code: Code, kind: &str, id: &str, known: impl IntoIterator<Item = &'a str>) -> Box<Refusal> {
    let hint = nearest_word(id, known).map(|meant| format!("; did you mean \"{meant}\"?")).unwrap_or_default();
    refusal(code, format!("No kit defines a {kind} \"{id}\"{hint}"))
}

/// The reason for refusing an edit to `subject` that strands pieces.
pub(super) fn holds_up(subject: &str, stranded: &[Placed], advice: &str) -> Refusal {
    let message = format!("{subject} holds up {}; {advice}", name_list(stranded.iter().copied()));
    Refusal::because(Reason::Worded(Code::HasDependants, message)).blaming(stranded.iter().map(|piece| piece.id))
}

/// The same, pointing at the piece.
pub(super) fn piece_holds_up(piece: Placed, stranded: &[Placed], advice: &str) -> Refusal {
    Refusal { slot: Some(piece.slot), storey: piece.storey, ..holds_up(&piece.title(), stranded, advice) }
}

/// Without its definition, nothing is known of where a piece would fit.
pub(super) fn check_movable(piece: Placed) -> Result<(), Box<Refusal>> {
    let message = || format!("\"{}\" cannot be moved until a kit defines it again", piece.piece.def);
    if piece.def.is_placeholder { Err(refusal(Code::UnknownPiece, message())) } else { Ok(()) }
}

/// 1204 as "1,204".
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
