//! A page that steps through boards, and shows what a piece attacks.

use itertools::Itertools;
use serde_json::Value;

use super::shell::whole_page;
use crate::model::PlacedPiece;
use crate::render::escape::markup;
use crate::render::figure::Figure;
use crate::render::gallery::Gallery;
use crate::render::ground::row_col;
use crate::render::report::Report;
use crate::render::schema;
use crate::render::style::Style;
use crate::render::svg::{self, Extent, GAP, MOST_ELEMENTS, SQUARE, Stock};

const SCRIPT: &str = include_str!("page.js");
/// How many attacked squares one page lists. The script says so when a piece has no list.
const MOST_ATTACKS: usize = 3_000_000;

const CONTROLS: &str = r#"<nav aria-label="Solutions">
<button id="first" title="Home">First</button>
<button id="previous" title="Left arrow">Previous</button>
<output id="position"></output>
<button id="next" title="Right arrow">Next</button>
<button id="last" title="End">Last</button>
</nav>
"#;

pub fn page(gallery: &Gallery, report: &Report, style: &Style) -> String {
    let mut body = String::new();
    let params = report.get(&schema::PARAMS).and_then(Value::as_object);
    let params = params.into_iter().flatten().map(|(name, value)| format!("{name} = {value}")).join(", ");
    if !params.is_empty() {
        body += &format!("<p class=\"quiet\">{}</p>\n", markup(&params));
    }
    if let Some(cut) = &gallery.cut {
        body += &format!("<p class=\"warning\">{cut}</p>\n");
    }
    if gallery.pictures().next().is_some() {
        body += &boards(gallery);
    }
    body += &format!("<p id=\"report\">{}</p>\n", markup(&report.sentences(style).join("\n")));
    whole_page(&gallery.title(), &format!("{body}<script>\n{SCRIPT}</script>\n"))
}

fn boards(gallery: &Gallery) -> String {
    let stock = Stock::of(gallery);
    let mut attacks_left = MOST_ATTACKS;
    let mut html = format!("<svg class=\"stock\" aria-hidden=\"true\">{}</svg>\n", stock.definitions());
    if gallery.solutions.len() > 1 {
        html += CONTROLS;
    }
    html += "<main>\n";
    for (index, picture) in gallery.solutions.iter().enumerate() {
        let hidden = if index == 0 { "" } else { " hidden" };
        html += &format!("<figure class=\"solution\"{hidden}>{}</figure>\n", board(&stock, picture, &mut attacks_left));
    }
    for picture in &gallery.figures {
        let (caption, board) = (markup(&picture.caption), board(&stock, picture, &mut attacks_left));
        html += &format!("<figure><figcaption>{caption}</figcaption>{board}</figure>\n");
    }
    html += "</main>\n";
    for mark in gallery.marks() {
        let (sample, meaning) = (svg::mark(mark), mark.meaning());
        html += &format!("<p class=\"legend\"><svg viewBox=\"-50 -50 100 100\">{sample}</svg> {meaning}</p>\n");
    }
    let is_crowded = gallery.pictures().any(|picture| picture.board.pieces().len() > MOST_ELEMENTS);
    let hint =
        if is_crowded { "There are too many pieces to select one." } else { "Select a piece to see what it attacks." };
    html + &format!("<p id=\"selection\" aria-live=\"polite\">{hint}</p>\n")
}

fn board(stock: &Stock, picture: &Figure, attacks_left: &mut usize) -> String {
    let model = picture.board.model();
    let selectable = |piece: PlacedPiece, drawing: String| {
        let mut attacks = String::new();
        if *attacks_left > 0 {
            let squares = picture.board.attacks(piece.square());
            *attacks_left = attacks_left.saturating_sub(squares.len());
            let numbers =
                squares.iter().map(|&square| row_col(model, square)).map(|(row, col)| row * model.cols() + col);
            attacks = format!(" data-attacks=\"{}\"", numbers.format(" "));
        }
        format!(
            "<g class=\"piece\" role=\"button\" tabindex=\"0\" aria-label=\"{}{} on {}\"{attacks}>\
             <rect x=\"{}\" y=\"{}\" width=\"{SQUARE}\" height=\"{SQUARE}\"/>{drawing}</g>",
            if piece.is_given() { "given " } else { "" },
            markup(piece.name()),
            piece.square(),
            piece.col() * SQUARE,
            piece.row() * SQUARE,
        )
    };
    let Extent { width, height, left, foot, zoom } = Extent::of(model);
    let edge = GAP * zoom;
    format!(
        "<svg viewBox=\"-{left} -{edge} {} {}\" data-cols=\"{}\" data-square=\"{SQUARE}\">\n{}<path class=\"attacked\"/></svg>",
        left + width + edge,
        edge + height + foot,
        model.cols(),
        stock.draw(picture, selectable)
    )
}
