//! A page on which a person solves the puzzle.

use serde_json::{Value, json};

use super::shell::{definitions, legend, styled_page};
use crate::model::{Cell, Model, Placement, Slot};
use crate::render::emblem::is_scenery;
use crate::render::escape::markup;
use crate::render::figure::{Figure, Mark};
use crate::render::gallery::Gallery;
use crate::render::looks::Looks;
use crate::render::play::{Answer, Referee};
use crate::render::style::Style;
use crate::render::svg::{SQUARE, Spot, Stock, clue_sort};
use crate::render::words::rules_line;

const STYLE: &str = include_str!("play.css");
/// A frame takes its height from the page, so nothing may depend on the frame's.
const EMBEDDED_STYLE: &str = "body { margin: 0; padding: .75rem; } h1 { display: none; }
#table { width: max(var(--least), min(var(--most), 34rem * var(--shape))); max-height: none; }
";
const SCRIPT: &str = concat!(include_str!("referee.js"), include_str!("play.js"));
const HINT_MARKS: [Mark; 3] = [Mark::Reason, Mark::NewPiece, Mark::NewlyEmpty];
/// The side of a square in pixels. A board scrolls before its squares get smaller.
const LEAST_SIDE: f64 = 22.0;
const MOST_SIDE: f64 = 68.0;

const CONTROLS: &str = r#"<nav aria-label="Moves">
<button id="crossing" aria-pressed="false" title="Make a click or a tap cross out">Cross out</button>
<button id="undo" title="U">Undo</button>
<button id="redo" title="R">Redo</button>
<button id="restart">Restart</button>
<button id="hint" title="N">Next step</button>
</nav>
<p id="status" role="status"></p>
<p id="cursor" class="spoken" aria-live="polite"></p>
"#;

const INSTRUCTIONS: &str = r#"<p class="quiet help">Click or tap a square to place, again to cross it out, and again to clear it.
A right click crosses out at once.</p>
<p class="quiet help keys">Keys: arrows move, Space places, X crosses out, Delete clears, U undoes, R redoes, N gives the next step.</p>
<noscript><p class="warning">Playing needs JavaScript.</p></noscript>
"#;

pub fn playable(model: &Model, style: &Style) -> String {
    let unsolved = Figure::of(&Placement::new(model, model.givens().collect()));
    let gallery = Gallery { figures: vec![unsolved], has_steps: true, ..Gallery::new(style) };
    let stock = Stock::of(&gallery).with_marks(&[&HINT_MARKS[..], &[Mark::Excluded]].concat());
    let (chart, answer) = (stock.chart(model), Answer::of(model));
    let referee = Referee::of(model, answer.best_value());
    let puzzle = json!({
        "outline": stock.outline(),
        "embedded": style.is_embedded,
        "kinds": kinds(model, style),
        "squares": model.layout().cells().map(|cell| square(model, cell, chart.spot(cell))).collect::<Value>(),
        "rules": referee.rules,
        "unchecked": referee.unchecked,
        "solutions": answer.solutions(),
        "solution": answer.solution(),
        "steps": answer.steps(model),
    });

    // "Akari: bulbs light every square" is a title and the rules.
    let line = rules_line(model);
    let named = line.split_once(": ").filter(|_| style.title.is_none() && model.about().is_some());
    let (title, rules) = named.unwrap_or((style.title.as_deref().unwrap_or("Puzzle"), &line));
    let mut body = format!("<p id=\"rules\">{}</p>\n", markup(rules));
    for caveat in answer.caveat().map(str::to_owned).into_iter().chain(referee.caveat()) {
        body += &format!("<p class=\"warning\">{}</p>\n", markup(&caveat));
    }
    let [.., width, height] = chart.view().map(|units| units / SQUARE as f64);
    body += &format!(
        "{}<main>\n<div id=\"table\" style=\"--least: {:.0}px; --most: {:.0}px; --shape: {:.3}\">\
         <svg id=\"board\" viewBox=\"{}\" tabindex=\"0\" role=\"application\" aria-label=\"The board\" \
         data-puzzle=\"{}\">\n<use xlink:href=\"#board0\"/><g id=\"squares\"></g>{}</svg></div>\n\
         <aside>\n{CONTROLS}<div id=\"legend\" hidden>{}</div>\n{INSTRUCTIONS}</aside>\n</main>\n<script>\n{SCRIPT}</script>\n",
        definitions(&stock),
        width * LEAST_SIDE,
        width * MOST_SIDE,
        width / height,
        chart.view_box(),
        markup(&puzzle.to_string()),
        stock.region_names(0),
        legend(&stock, &HINT_MARKS),
    );
    styled_page(title, &[STYLE, if style.is_embedded { EMBEDDED_STYLE } else { "" }].concat(), &body, gallery.version())
}

fn kinds(model: &Model, style: &Style) -> Value {
    let looks = Looks::of(model);
    let described = |kind| {
        let look = looks.of_kind(kind);
        let swatch = look.tint.filter(|_| !style.is_print).map(|_| "swatch");
        let drawings: Value =
            swatch.into_iter().chain(["piece"]).map(|sort| format!("{sort}0-{}", kind.index())).collect();
        json!({ "name": look.name, "drawings": drawings, "clue": clue_sort(look), "scenery": is_scenery(model, kind) })
    };
    model.kinds().map(described).collect()
}

/// Its name, its middle, the kinds that the player may put there, its given kind and its clue.
fn square(model: &Model, cell: Cell, Spot { x, y }: Spot) -> Value {
    let given = model.kinds().find(|&kind| model.piece(kind).givens.binary_search(&cell).is_ok());
    let is_choice =
        |&kind: &_| given.is_none() && !model.piece(kind).has_only_givens() && model.allows(Slot::new(cell, kind));
    let choices: Value = model.kinds().filter(is_choice).map(|kind| kind.index()).collect();
    let layout = model.layout();
    json!([layout.square(cell).to_string(), x, y, choices, given.map(|kind| kind.index()), layout.clues.get(&cell)])
}
