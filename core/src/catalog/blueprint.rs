//! A group of pieces that is placed as one.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlueprintSpec {
    pub id: Ustr,
}

impl BlueprintSpec {
    pub(super) fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}
