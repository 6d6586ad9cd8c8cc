//! Every fenced block is run. One of a kind that nothing here knows fails the test.

use serde_json::Value;

use super::fixtures::{Fixture, SHIPPED};
use super::pages::{Block, Page};
use super::shell::run_line;

/// The core's own tests run every RON block of these, in `docs.rs` and `terrain/files.rs`.
const RUN_BY_THE_CORE: [&str; 4] = ["definitions", "rules", "commands", "terrain"];

#[test]
fn every_block_is_run() {
    for page in Page::all().iter().filter(|page| !page.blocks.is_empty()) {
        println!("{}", page.name);
        let fixture = Fixture::of(page);
        // The commands of the first level follow its steps, in its own test.
        page.blocks_in("sh").filter(|_| page.name != "first-level").flat_map(str::lines).for_each(|line| {
            run_line(&fixture, line);
        });
        page.blocks.iter().filter(|block| block.language != "sh").for_each(|block| run(&fixture, &page.name, block));
    }
}

#[test]
#[should_panic(expected = "nothing runs")]
fn a_block_of_a_new_kind_fails() {
    let block = Block { language: "rust".into(), text: "fn main() {}".into() };
    run(&Fixture::of(&Page::named("editor")), "editor", &block);
}

fn run(fixture: &Fixture, page: &str, Block { language, text }: &Block) {
    let (desk, opens_with) = (&fixture.desk, |start| text.starts_with(start));
    match language.as_str() {
        "ron" if RUN_BY_THE_CORE.contains(&page) => {}
        "ron" if opens_with("[") => {
            desk.write("script.ron", text);
            fixture.run("new scripted");
            fixture.run("apply scripted/levels/main.level.ron script.ron");
        }
        "ron" if opens_with("Project(") => {
            desk.write("game/gridwright.ron", text);
            fixture.run("check game");
        }
        "ron" if opens_with("model:") => {
            desk.write("game/kits/own.ron", &format!("[Piece(id: \"own\", mount: Free(), {text})]"));
            fixture.run("check game");
        }
        "ron" if opens_with("Mod(") => {
            let script = r#"Move(target: CRATE, to: Cell(1, 0), yaw: 90), Place(piece: "barrel", at: Cell(2, 0))"#;
            fixture.edit_copy("game/levels/edited.level.ron", script);
            fixture.run(&format!("mod make {SHIPPED} game/levels/edited.level.ron -o my-mod/main.mod.ron"));
            assert_eq!(desk.read("my-mod/main.mod.ron"), *text);
        }
        "json" if opens_with("{\"accepted\"") => {
            fixture.run("new refusing");
            desk.write("script.ron", r#"[Place(piece: "floor", at: Cell(0, 0)), Place(piece: "bed", at: Cell(0, 0))]"#);
            let (_, printed) = desk.run(&["apply", "refusing/levels/main.level.ron", "script.ron", "--json"]);
            let parse = |text| serde_json::from_str::<Value>(text).unwrap();
            assert_eq!(parse(printed.lines().nth(1).unwrap()), parse(text));
        }
        "text" if opens_with("added") => {
            let script = r#"Place(piece: "floor", at: Cell(1, 0)), Move(target: CRATE, to: Cell(2, 0)),
                Paint(terrain: "grass", from: (0, 0), to: (2, 0))"#;
            fixture.edit_copy("game/levels/edited.level.ron", script);
            assert_eq!(fixture.run(&format!("diff {SHIPPED} game/levels/edited.level.ron")), *text);
        }
        // A folder's contents, once the page's commands have run.
        "text" if text.lines().next().is_some_and(|line| line.ends_with('/')) => {
            let mut names = text.lines().filter_map(|line| line.split_whitespace().next());
            let folder = desk.path(names.next().unwrap());
            names.for_each(|name| assert!(folder.join(name).exists(), "{page}: there is no {name}"));
        }
        // A diagram.
        "text" if page == "architecture" && text.contains('→') => {}
        _ => panic!("nothing runs this {language} block of {page}:\n{text}"),
    }
}
