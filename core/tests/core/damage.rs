//! Damaging text at random, for the tests of every reader.

use fastrand::Rng;

const NUMBERS: &str = "NaN inf -inf -0.0 0 -1 0.5 32 1e39 1e99 1e-45 1000000 -1000000 32767 -32768 65535 \
                       2147483647 -2147483648 4294967295 99999999999999999999";

/// Changes a digit, cuts a stretch, repeats a line or inserts one of the format's `splinters`, which spaces part.
pub fn damaged(rng: &mut Rng, text: &str, splinters: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..3) {
        let at = text.floor_char_boundary(rng.usize(..=text.len()));
        match (rng.u8(..8), text[at..].find(|letter: char| letter.is_ascii_digit())) {
            (0..4, Some(digit)) => text.replace_range(at + digit..=at + digit, one_of(rng, NUMBERS)),
            (4, _) => {
                let longest = if rng.u8(..10) == 0 { 400 } else { 40 };
                text.replace_range(at..text.floor_char_boundary(at + rng.usize(..longest)), "");
            }
            (5, _) => {
                let mut lines: Vec<&str> = text.split('\n').collect();
                lines.insert(rng.usize(..lines.len()), lines[rng.usize(..lines.len())]);
                text = lines.join("\n");
            }
            _ => text.insert_str(at, one_of(rng, splinters)),
        }
    }
    text
}

fn one_of<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}
