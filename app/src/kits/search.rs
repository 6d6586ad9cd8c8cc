//! Fuzzy search among definitions.

use std::cmp::Reverse;
use std::sync::Arc;

use gridwright_core::catalog::Def;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// The pieces that match every word, best first. With nothing typed they keep their order.
pub fn ranked<'a>(pieces: impl IntoIterator<Item = &'a Arc<Def>>, typed: &str) -> Vec<Arc<Def>> {
    let pattern = Pattern::parse(typed, CaseMatching::Ignore, Normalization::Smart);
    if pattern.atoms.is_empty() {
        return pieces.into_iter().cloned().collect();
    }
    // Letters strewn over a name are a last resort, or "bed" would bring up every "Banner red".
    let (pieces, mut unbroken): (Vec<_>, _) = (pieces.into_iter().collect(), pattern.clone());
    let fuzzy = unbroken.atoms.iter_mut().filter(|atom| atom.kind == AtomKind::Fuzzy);
    fuzzy.for_each(|atom| atom.kind = AtomKind::Substring);
    let found = matching(&pieces, &unbroken);
    if found.is_empty() { matching(&pieces, &pattern) } else { found }
}

fn matching(pieces: &[&Arc<Def>], pattern: &Pattern) -> Vec<Arc<Def>> {
    let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
    let mut score = |def: &Def| {
        // Each text on its own, or a word's letters would be found strewn across all of them.
        let others =
            def.spec.tags.iter().map(|tag| tag.as_str()).chain([def.family.as_str(), leaf(&def.spec.category)]);
        let texts: Vec<_> =
            [(def.name.as_str(), 2), (def.id.as_str(), 2)].into_iter().chain(others.map(|text| (text, 1))).collect();
        let scores = pattern.atoms.iter().map(|atom| {
            let mut scores = texts.iter().map(|(text, weight)| {
                Some(u32::from(atom.score(Utf32Str::new(text, &mut buffer), &mut matcher)?) * weight)
            });
            if atom.negative { scores.try_fold(0, |_, score| score) } else { scores.flatten().max() }
        });
        scores.sum::<Option<u32>>()
    };
    let mut scored: Vec<_> = pieces.iter().filter_map(|&def| Some((score(def)?, def))).collect();
    scored.sort_by_key(|(score, def)| (Reverse(*score), def.name.len()));
    scored.into_iter().map(|(_, def)| def.clone()).collect()
}

/// "Walls" of "House/Walls".
pub fn leaf(category: &str) -> &str {
    category.rsplit('/').next().unwrap_or_default()
}
