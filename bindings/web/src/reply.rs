//! What the page is told.

use queens::{Error, Format, Puzzle, Report, Result, Style};
use serde_json::{Map, Value, json};

use crate::request::Source;

pub fn failure(error: &Error) -> Value {
    let place = error.line().map(|line| json!({ "line": line, "column": error.column() }));
    json!({ "fault": { "text": error.to_string(), "message": error.message(), "place": place } })
}

/// Counts are only in the sentences, since JavaScript would round them.
pub fn report(report: &Report) -> Result<Value> {
    let mut reply = json!({ "answer": report.answer(), "sentences": report.sentences(&Style::new()) });
    if report.has_boards() && report.formats().contains(&Format::Svg) {
        reply["picture"] = pictures(|style| report.render(Format::Svg, style))?;
    }
    Ok(reply)
}

pub fn reading(source: &Source) -> Result<Value> {
    let (model, notes) = source.read()?;
    Ok(json!({
        "about": model.about(),
        "params": Map::from_iter(model.params().map(|(name, value)| (name.to_owned(), value.to_string().into()))),
        "kinds": model.piece_names().collect::<Value>(),
        "notes": notes,
        "genre": source.genre()?,
        "plain": model.to_plain_puzzle().ok(),
        "link": model.to_link().ok(),
        "picture": pictures(|style| model.show(Format::Svg, style))?,
    }))
}

pub fn puzzle(puzzle: Option<Puzzle>) -> Result<Value> {
    let puzzle = puzzle.expect("nothing stops a search but the end of its worker");
    let changed = puzzle.changed().unwrap_or_default().iter().map(ToString::to_string).collect::<Value>();
    Ok(json!({ "text": puzzle.model().to_plain_puzzle()?, "changed": changed }))
}

/// One for the page, and one to download.
fn pictures(draw: impl Fn(&Style) -> Result<String>) -> Result<Value> {
    Ok(json!({ "embedded": draw(&Style::new().embedded(true))?, "file": draw(&Style::new())? }))
}
