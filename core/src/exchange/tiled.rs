//! A level of our own as a Tiled map.

use super::{Bundle, Progress, Source};

pub(super) fn export(_: Source, _: &mut Bundle, _: &Progress) -> Result<(), String> {
    Err("only a level that came from Tiled can be written as a Tiled map".into())
}
