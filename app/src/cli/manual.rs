//! Man pages and shell completions, made from the definition of the command line.

use std::path::Path;

use anyhow::{Result, bail};

pub(super) fn write(_: clap::Command, _: &Path) -> Result<()> {
    bail!("there is no manual yet")
}
