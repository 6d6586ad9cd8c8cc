//! Commands that choose their own pieces and slots.

use serde::{Deserialize, Serialize};

use super::{Context, Started, Verdicts};
use crate::level::Draft;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {}

pub(super) fn room(_: Context, _: &Room, _: &mut Draft, _: &mut Verdicts) -> Started {
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AddStorey {}

pub(super) fn add_storey(_: Context, _: &AddStorey, _: &mut Draft, _: &mut Verdicts) -> Started {
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roof {}

pub(super) fn roof(_: Context, _: &Roof, _: &mut Draft, _: &mut Verdicts) -> Started {
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flood {}

pub(super) fn flood(_: Context, _: &Flood, _: &mut Draft, _: &mut Verdicts) -> Started {
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scatter {}

pub(super) fn scatter(_: Context, _: &Scatter, _: &mut Draft, _: &mut Verdicts) -> Started {
    Ok(None)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplaceAll {}

pub(super) fn replace_all(_: Context, _: &ReplaceAll, _: &mut Draft, _: &mut Verdicts) -> Started {
    Ok(None)
}
