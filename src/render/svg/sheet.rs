//! Lays out the boards, the legend and the report.

use super::chart::Chart;
use super::stock::Stock;
use super::units::{GAP, INK};
use crate::render::escape::markup;
use crate::render::gallery::Gallery;
use crate::render::report::Report;
use crate::render::style::Style;
use crate::render::words::wrapped;

const PIXELS_PER_UNIT: f64 = 0.44;
const MOST_PIXELS_ACROSS: f64 = 1200.0;
const FONT_SIZE: f64 = 30.0;
const LINE_HEIGHT: f64 = 44.0;
/// A generous guess, since the font is the reader's.
const LETTER_WIDTH: f64 = 17.0;
/// The least width of a picture that has words below it.
const TEXT_WIDTH: f64 = 900.0;
/// The least width of a board that has a caption.
const CAPTION_WIDTH: f64 = 400.0;
/// Where words begin on a sheet without boards.
const TEXT_LEFT: f64 = 30.0;
/// A mark in the legend is as high as a line: its scale, its middle, and where its words begin.
const SAMPLE_SCALE: f64 = 0.38;
const SAMPLE_MIDDLE: f64 = 18.0;
const SAMPLE_INDENT: f64 = 50.0;
/// A longer report would dwarf its board.
const MOST_SENTENCES: usize = 30;
/// So many boards stand in one row. More make about a square, of at most `MOST_ACROSS` in each row.
const MOST_IN_ONE_ROW: usize = 4;
const MOST_ACROSS: usize = 6;
/// Boards of several layers stand further apart than their layers do.
const BETWEEN_SOLIDS: f64 = 120.0;

/// A drawing that grows downwards.
struct Sheet {
    body: String,
    width: f64,
    height: f64,
    zoom: f64,
    left: f64,
}

pub fn document(gallery: &Gallery, report: &Report, style: &Style) -> String {
    let stock = Stock::of(gallery);
    let mut sheet = Sheet::of_boards(gallery, &stock);
    let (marks, notes) = (gallery.marks(), notes(gallery, report, style));
    if !marks.is_empty() || !notes.is_empty() {
        sheet.width = sheet.width.max(TEXT_WIDTH * sheet.zoom);
        for mark in marks {
            let (x, y) = (sheet.left + SAMPLE_MIDDLE * sheet.zoom, sheet.height + GAP * sheet.zoom);
            let scale = SAMPLE_SCALE * sheet.zoom;
            sheet.body += &format!("<g transform=\"translate({x} {y}) scale({scale:.2})\">{}</g>\n", stock.mark(mark));
            sheet.write(mark.meaning(), SAMPLE_INDENT);
        }
        for note in &notes {
            sheet.write(note, 0.0);
        }
        sheet.height += GAP * sheet.zoom;
    }

    let Sheet { body, width, height, .. } = sheet;
    let scale = PIXELS_PER_UNIT.min(MOST_PIXELS_ACROSS / width);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         data-queens-format=\"{}\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"sans-serif\">\n<title>{}</title>\n{}\
         <path d=\"M0 0h{width}v{height}H0z\" fill=\"#fff\"/>\n{body}</svg>\n",
        gallery.version(),
        (width * scale).ceil(),
        (height * scale).ceil(),
        markup(&gallery.title()),
        stock.definitions(),
    )
}

/// Solutions speak for themselves, unless something is missing. Figures need their report.
fn notes(gallery: &Gallery, report: &Report, style: &Style) -> Vec<String> {
    let mut notes = Vec::from_iter(gallery.cut.clone());
    if gallery.solutions.is_empty() || !gallery.figures.is_empty() || report.warning.is_some() {
        let sentences = report.sentences(style);
        notes.extend(sentences.iter().take(MOST_SENTENCES).map(|&sentence| sentence.to_owned()));
        if sentences.len() > MOST_SENTENCES {
            let text = if style.has_tips { "--format text" } else { "the text format" };
            notes.push(format!("Cut short: {text} has all {} lines.", sentences.len()));
        }
    }
    notes
}

impl Sheet {
    fn of_boards(gallery: &Gallery, stock: &Stock) -> Self {
        let pictures: Vec<_> = gallery.pictures().collect();
        let Some(chart) = gallery.model().map(Chart::of) else {
            return Sheet { body: String::new(), width: TEXT_WIDTH, height: GAP, zoom: 1.0, left: TEXT_LEFT };
        };
        let Chart { zoom, left, right, head, foot, .. } = chart;
        let has_layers = chart.layout.layers() > 1;
        let has_captions = pictures.iter().any(|picture| !picture.caption.is_empty());
        let inner_width = chart.width.max(if has_captions { CAPTION_WIDTH * zoom } else { 0.0 });
        let captions: Vec<_> = pictures.iter().map(|picture| lines(&picture.caption, inner_width / zoom)).collect();
        let top = (GAP + LINE_HEIGHT * captions.iter().map(Vec::len).max().unwrap_or(0) as f64) * zoom + head;
        let apart = if has_layers && pictures.len() > 1 { BETWEEN_SOLIDS * zoom } else { 0.0 };
        let (across, down) = (left + inner_width + right + GAP * zoom + apart, top + chart.height + foot + apart);
        let columns = match pictures.len() {
            solids if has_layers => ((solids as f64 * down / across).sqrt() as usize).clamp(1, MOST_ACROSS.min(solids)),
            few @ ..=MOST_IN_ONE_ROW => few,
            many => ((many - 1).isqrt() + 1).min(MOST_ACROSS),
        };

        let mut body = String::new();
        for (index, (picture, caption)) in pictures.iter().zip(captions).enumerate() {
            let (x, y) = ((index % columns) as f64 * across + left, (index / columns) as f64 * down + top);
            body += &format!("<g class=\"board\" transform=\"translate({x} {y})\">\n");
            for (line, above) in caption.iter().zip((0..caption.len()).rev()) {
                body += &text(line, 0.0, -(GAP + LINE_HEIGHT * above as f64) * zoom - head, zoom);
            }
            body += &stock.draw(picture, |_, drawing| drawing);
            body += "</g>\n";
        }
        Sheet {
            body,
            width: columns as f64 * across - apart,
            height: pictures.len().div_ceil(columns) as f64 * down - apart,
            zoom,
            left,
        }
    }

    fn write(&mut self, sentence: &str, indent: f64) {
        let x = self.left + indent * self.zoom;
        for line in lines(sentence, (self.width - x) / self.zoom) {
            self.body += &text(&line, x, self.height + FONT_SIZE * self.zoom, self.zoom);
            self.height += LINE_HEIGHT * self.zoom;
        }
    }
}

fn lines(sentence: &str, width: f64) -> Vec<String> {
    wrapped(sentence.split_whitespace(), (width / LETTER_WIDTH) as usize)
}

fn text(line: &str, x: f64, y: f64, zoom: f64) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{}\" fill=\"{INK}\">{}</text>\n", FONT_SIZE * zoom, markup(line))
}
