//! Recovery, comparing, merging and mods.

mod command_line;
mod kills;
mod recovering;
mod teams;

/// A level's text.
fn level(records: &str) -> String {
    format!("[\nVersion(1),\n{records}\n]\n")
}

const MAIN: &str = "levels/main.level.ron";
const FLOOR: &str = r#"Cell("floor", 0, 0, 0),"#;
