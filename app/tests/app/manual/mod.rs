//! The README and the pages under `docs/`, held to what the program does.

mod examples;
mod first_level;
pub mod fixtures;
mod keys;
mod links;
mod pages;
mod pictures;
mod shell;
