//! Man pages and shell completions, made from the definition of the command line.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::{Command, ValueEnum};
use clap_complete::Shell;

/// Writes a page for each command into `folder/man`, and a script for each shell into `folder/completions`.
pub(super) fn write(command: Command, folder: &Path) -> Result<()> {
    let (pages, completions) = (folder.join("man"), folder.join("completions"));
    let write = || {
        [&pages, &completions].into_iter().try_for_each(fs::create_dir_all)?;
        clap_mangen::generate_to(command.clone(), &pages)?;
        Shell::value_variants().iter().try_for_each(|&shell| {
            clap_complete::generate_to(shell, &mut command.clone(), command.get_name(), &completions).map(drop)
        })
    };
    write().with_context(|| format!("the manual cannot be written in {}", folder.display()))
}
