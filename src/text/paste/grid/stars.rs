//! The ways in which a title says how many stars each row has.

use itertools::Itertools;

use super::alphabet::STARS;
use super::row::{is_number, without_selectors};

const NUMBER_WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Other names of the field `stars`.
const FIELDS: [&str; 4] = ["star_rating", "star_count", "stars_per_row", "stars per row:"];

/// The number in `stars: 2`, `k = 2`, `two stars`, `2★` or `2*`, unless the line is about how hard the puzzle is.
pub(super) fn stars_in(line: &str) -> Option<i64> {
    let mut line = line.to_lowercase().replace(STARS, " star ");
    if has_starred_digit(&line) {
        line = line.replace('*', " star ");
    }
    let line = FIELDS.iter().fold(line, |line, field| line.replace(field, "stars:"));
    if ["difficult", "rating", "rated"].iter().any(|word| line.contains(word)) {
        return k_in(&line);
    }
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
    let is_field = line.contains([':', '=']);
    let after = words.windows(2).filter(|pair| pair[0] == "stars").find_map(|pair| {
        pair[1].parse().ok().or(number_word(pair[1]).filter(|_| is_field && words.last() == Some(&pair[1])))
    });
    let before = (0..words.len()).find_map(|i| match words[i..] {
        // "No two stars touch" is a rule, and "3 Star Battle" may be the third puzzle.
        _ if i > 0 && ["no", "any", "between"].contains(&words[i - 1]) => None,
        [number, "star", "battle", ..] => number_word(number),
        [digit, "star" | "stars", ..] if digit.len() == 1 => digit.parse().ok().filter(|&stars| stars > 0),
        [word, "star" | "stars", ..] => number_word(word),
        _ => None,
    });
    after.filter(|_| is_field || before.is_none()).or(before).or_else(|| k_in(&line))
}

/// Whether the line gives the stars with no word to show that it is a title: `k = 2`, `2★` or `5x5 1★`.
pub(super) fn is_terse_title(line: &str) -> bool {
    let line = line.to_lowercase();
    let unstarred = without_selectors(line.trim()).strip_suffix(|c| c == '*' || STARS.contains(&c));
    let is_count =
        unstarred.is_some_and(|rest| match rest.trim_start_matches("# ").split_whitespace().collect_vec()[..] {
            [stars] => is_number(stars),
            [size, stars] => size.contains(['x', '×']) && is_number(stars),
            _ => false,
        });
    k_in(&line).is_some() || (is_count && stars_in(&line).is_some())
}

fn number_word(word: &str) -> Option<i64> {
    NUMBER_WORDS.into_iter().zip(1..).find(|pair| pair.0 == word).map(|pair| pair.1)
}

/// Whether the line has `2*`, as opposed to `5*5` or `*Puzzle 2*`.
fn has_starred_digit(line: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let halves = line.split('*').collect_tuple();
    halves.is_some_and(|(before, after)| before.ends_with(is_digit) && !after.starts_with(is_digit))
}

/// The number in `k = 2` or `"k": 2`, but not in the head of a loop.
fn k_in(line: &str) -> Option<i64> {
    if line.trim_start().starts_with("for") && line.contains(';') {
        return None;
    }
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    line.match_indices('k').filter(|&(at, _)| !line[..at].ends_with(is_in_word)).find_map(|(at, _)| {
        let value = line[at + 1..].trim_start_matches(['"', '\'', ' ']).strip_prefix(['=', ':'])?.trim_start();
        let (number, rest) = value.split_at(value.find(|c| !is_in_word(c)).unwrap_or(value.len()));
        // More numbers make it a row that is named `k`.
        let goes_on = rest.trim_start_matches([' ', ',']).starts_with(|c: char| c.is_ascii_digit());
        number.parse().ok().filter(|_| !goes_on && number.len() <= 2)
    })
}
