//! The keys that the manual names are the actions' defaults. `keys.txt` says which action each one stands for.

use gridwright::actions;

use super::pages::{Page, repository};

/// "{mode.place} places" as "B places", written as the window writes keys.
fn with_keys(passage: &str) -> String {
    let key_of = |id| match actions::by_id(id).unwrap_or_else(|| panic!("there is no action {id}")).keys[0] {
        "Escape" => "Esc",
        "OpenBracket" => "[",
        "CloseBracket" => "]",
        key => key,
    };
    let parts = passage.split(['{', '}']).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { key_of(part) } else { part }).collect()
}

/// A lone letter or digit cannot be told from an axis or a number, but a chord or a function key can.
fn is_key(word: &str) -> bool {
    let key = word.rsplit('+').next().unwrap();
    let is_function_key = key.len() > 1 && key.starts_with('F') || key.starts_with("Page");
    let is_chord = ["Ctrl+", "Shift+", "Alt+"].iter().any(|modifier| word.starts_with(modifier));
    (is_chord || is_function_key) && egui::Key::from_name(key).is_some()
}

#[test]
fn every_key_is_its_actions_default() {
    let listed = std::fs::read_to_string(repository().join("app/tests/app/manual/keys.txt")).unwrap();
    let mut faults = Vec::new();
    let pages = listed.lines().filter(|line| !line.starts_with('#')).filter_map(|line| Some(line.split_once(": ")?.0));
    let unknown = pages.filter(|page| !repository().join(format!("docs/{page}.md")).exists());
    faults.extend(unknown.map(|page| format!("keys.txt names {page}, which is no page")));
    // The keys of the first level are pressed by its own test.
    for page in Page::all().iter().filter(|page| page.name != "first-level") {
        let mut rest = page.prose.split_whitespace().collect::<Vec<_>>().join(" ");
        for passage in listed.lines().filter_map(|line| line.strip_prefix(&format!("{}: ", page.name))).map(with_keys) {
            if !rest.contains(&passage) {
                faults.push(format!("{} should say \"{passage}\"", page.name));
            }
            rest = rest.replacen(&passage, " ", 1);
        }
        let unlisted = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '+').filter(|it| is_key(it));
        faults.extend(unlisted.map(|key| format!("{} names {key} in a passage that keys.txt lacks", page.name)));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
