//! The RON examples in the reference pages are read, and their scripts run.

use gridwright_core::catalog::{Catalog, Definition, ProjectSpec, Rule};
use gridwright_core::document::Document;
use gridwright_core::level::Level;
use gridwright_core::plan::Command;
use gridwright_core::store::level_text;

use crate::fixture::{codes, examples, ron};

#[test]
fn the_examples_make_one_project_whose_script_is_accepted() {
    let (mut project, mut definitions, mut script, mut levels) =
        (None::<ProjectSpec>, Vec::new(), Vec::new(), Vec::new());
    for example in ["definitions.md", "rules.md", "commands.md"].into_iter().flat_map(examples) {
        match example.trim_start_matches(['[', ' ', '\n']).split(['(', ':']).next().unwrap() {
            "Project" => project = Some(ron(&example)),
            "Piece" | "Terrain" => definitions.extend(ron::<Vec<Definition>>(&example)),
            "rules" => Rule::validate_all(&ron::<Vec<Rule>>(&example["rules:".len()..])).unwrap(),
            "Version" => levels.push(example),
            _ => script.extend(ron::<Vec<Command>>(&example)),
        }
    }
    let mut document =
        Document::new(Level::new(Catalog::from_definitions(project.unwrap(), definitions).unwrap().into()));
    for command in script {
        assert_eq!(codes(&document.run(command.clone())), "", "{command:?}");
    }
    assert_eq!(document.check(), []);
    let saved = level_text(document.level());
    for line in levels[0].lines() {
        assert!(saved.lines().any(|saved| saved == line), "{line} is not in\n{saved}");
    }
}
