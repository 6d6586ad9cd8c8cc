//! Links between pages, and to the code.

use super::pages::{Page, repository};

fn targets(page: &Page) -> impl Iterator<Item = &str> {
    page.prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|target| !target.contains("://"))
}

/// As GitHub makes them of headings.
fn anchors(page: &Page) -> Vec<String> {
    let headings = page.prose.lines().filter(|line| line.starts_with('#'));
    let words = headings.map(|line| line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-"));
    words.map(|words| words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")).collect()
}

#[test]
fn every_link_and_anchor_resolves() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for target in targets(&page) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !path.exists() || !anchor.is_empty() && !anchors(&Page::read(path)).iter().any(|it| it == anchor) {
                broken.push(format!("{}: {target}", page.name));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = Page::read(repository().join("README.md"));
    for page in Page::all().iter().filter(|page| page.path != readme.path) {
        assert!(targets(&readme).any(|target| repository().join(target) == page.path), "{} is not listed", page.name);
    }
}
