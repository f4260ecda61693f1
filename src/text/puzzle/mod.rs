//! Puzzle files: the plain form, puzz.link's links and pzprv3. Each is exact, so nothing here guesses.

mod body;
mod borders;
mod link;
mod plain;
mod pzprv3;
mod sheet;
mod write;

pub(super) use sheet::{Content, Sheet};

use super::paste::source::Source;
use super::reading::Reading;
use crate::base::error::{Error, Result, quoted};
use crate::model::{LinkGenre, PuzzleForm};

/// Reads a puzzle in any of the forms, for a model that describes its files as `form`.
pub(super) fn read(name: &str, text: &str, form: &PuzzleForm) -> Result<Reading<Sheet>> {
    let source = Source { text, file: Some(name) };
    let is_pzprv3 = text.lines().any(pzprv3::is_start);
    // A link above the plain form only says where the puzzle is from.
    if !is_pzprv3 && (plain::has_header(text) || link::find(text).next().is_none()) {
        return plain::read(source, form);
    }
    let (genre, reading) = if is_pzprv3 { pzprv3::read(source)? } else { link::read(name, text)? };
    if form.link != Some(genre) {
        let own = form.link.map_or("only the plain form".to_owned(), |own| format!("`{}`", own.name()));
        let error = Error::input(format!("the puzzle's genre is `{}`, but the model takes {own}", genre.name()));
        return Err(error.help("give the puzzle in place of the model, since it names its genre").context(name));
    }
    Ok(reading)
}

/// The genre, if the text is nothing but a link or a pzprv3 file. A model file may mention either, and is neither.
pub(super) fn genre_of(name: &str, text: &str) -> Result<Option<LinkGenre>> {
    let word = text.trim();
    let is_link = !word.contains(char::is_whitespace) && link::find(word).next().is_some();
    Ok(if pzprv3::is_start(word) {
        Some(pzprv3::read(Source { text, file: Some(name) })?.0)
    } else if is_link && !word.starts_with('#') {
        Some(link::read(name, text)?.0)
    } else {
        None
    })
}

fn genre_named(name: &str) -> Result<LinkGenre> {
    let found = LinkGenre::NAMES.iter().find(|entry| entry.0.eq_ignore_ascii_case(name));
    found.map(|entry| entry.1).ok_or_else(|| {
        let known = LinkGenre::NAMES.map(|entry| entry.0).join(", ");
        Error::input(format!("the genre {} is not one that can be read", quoted(name)))
            .help(format!("links and pzprv3 files are read for: {known}"))
    })
}
