//! A board's grids, from the model or from the setup, and the parameters that they fix.

use std::ops::Range;

use super::bare::{self, Cut};
use super::values;
use crate::base::error::{At, Error, Result};
use crate::base::words::counted;
use crate::model::builder::Piece;
use crate::model::{Grid, MAX_SIDE, Terrain};
use crate::text::bytes::{check_size, decode_pasted};
use crate::text::language::document::Document;
use crate::text::language::expr::Params;
use crate::text::language::setup::{GridFile, Setup};
use crate::text::node::{Node, Value};
use crate::text::paste::alphabet::{Alphabet, CHESSMEN, DrawnKind, Purpose};
use crate::text::paste::form::ReadAs;
use crate::text::paste::grid::{self, Drawing, KnownSize, Reader};
use crate::text::paste::source::Source;

/// The parameter that a header's number of stars sets.
const STARS: &str = "k";

/// What collections of puzzles write for a square in no region.
const IN_NO_REGION: [&str; 2] = ["@", "#"];

pub(super) struct Grids<'a> {
    table: &'a Node,
    setup: &'a Setup,
    pub map: Option<ReadGrid<'a>>,
    pub regions: Option<ReadGrid<'a>>,
}

pub(super) struct ReadGrid<'a> {
    pub drawing: Drawing,
    /// The name and the text of its file, unless it is the model's own.
    file: Option<(&'a str, String)>,
}

impl<'a> Grids<'a> {
    /// `table` is the document's `board`.
    pub fn read(document: &Document, table: &'a Node, setup: &'a Setup) -> Result<Self> {
        let shape = if table.get("size").is_some() { KnownSize::Square } else { KnownSize::Any };
        let has_copies = document
            .root
            .get("pieces")
            .into_iter()
            .flat_map(Node::entries)
            .any(|piece| piece.node.get("copies").is_some());
        let read = |key, file: &'a Option<GridFile>, alphabet: &Alphabet| {
            // The symbols of copies are not known yet, and the other readers go by the symbols.
            let is_bare = !is_one_rectangle(table, setup) || has_copies && !alphabet.is_regions();
            let cut = if alphabet.is_regions() { Cut::Either } else { Cut::Characters };
            let reader = Reader {
                source: document.source(),
                alphabet,
                shape,
                read_as: ReadAs::default(),
                is_in_model: true,
                board: None,
            };
            let Some(GridFile { name, bytes }) = file else {
                if !setup.keeps_own_grids() {
                    return Ok(None);
                }
                let drawing = |node| {
                    if is_bare {
                        bare::of_value(node, cut, &label).map(drawing_of)
                    } else {
                        grid::of_value(&reader, node)
                    }
                };
                return table.read(key, |node| Ok(ReadGrid { drawing: drawing(node)?, file: None }));
            };
            check_size(name, bytes.len() as u64)?;
            let text = decode_pasted(name, bytes)?;
            let source = Source { text: &text, file: Some(name) };
            let reader = Reader { source, read_as: setup.read_as, is_in_model: false, ..reader };
            let drawing = match is_bare {
                true => drawing_of(bare::of_source(source, cut, &label)?),
                false => of_file(&reader, fixed_side(table, "rows", setup).zip(fixed_side(table, "cols", setup)))?,
            };
            Ok(Some(ReadGrid { drawing, file: Some((name, text)) }))
        };
        let map = read("map", &setup.map, &map_alphabet(&document.root, table))?;
        let regions = read("regions", &setup.regions, &Alphabet::default())?;
        let grids = Grids { table, setup, map, regions };
        grids.check_sizes_agree()?;
        Ok(grids)
    }

    fn each(&self) -> impl Iterator<Item = &ReadGrid<'a>> {
        self.map.iter().chain(&self.regions)
    }

    /// The `rows` and `cols` that the grids give, or the `size` as both.
    pub fn size(&self) -> Option<(usize, usize)> {
        let (rows, cols) = self.each().next()?.drawing.grid.size();
        match self.table.get("shape").and_then(Node::as_text) {
            _ if is_one_rectangle(self.table, self.setup) => Some((rows, cols)),
            Some("hexagon") => Some((rows.div_ceil(2), rows.div_ceil(2))),
            Some(_) => Some((rows, rows)),
            None => self.table.get("size").map(|_| (cols, cols)),
        }
    }

    /// The builder checks this too, but knows nothing of the files.
    fn check_sizes_agree(&self) -> Result<()> {
        let (Some(map), Some(regions)) = (&self.map, &self.regions) else { return Ok(()) };
        let ((rows, cols), (other_rows, other_cols)) = (map.drawing.grid.size(), regions.drawing.grid.size());
        let help = match (&map.file, &regions.file) {
            _ if (rows, cols) == (other_rows, other_cols) || !is_one_rectangle(self.table, self.setup) => return Ok(()),
            (None, None) => return Ok(()),
            (Some(_), None) => "give the regions that go with this map too",
            (None, Some(_)) => "give the map that goes with these regions too",
            (Some(_), Some(_)) => "the two grids must be of one board",
        };
        let message = format!(
            "the map in {} has {rows} rows and {cols} columns, but the regions in {} have {other_rows} and {other_cols}",
            map.origin(),
            regions.origin(),
        );
        Err(self.blame_given_grid(Error::input(message).help(help)))
    }

    /// The map or else the regions, if one came from a file.
    fn given(&self) -> Option<&ReadGrid<'a>> {
        self.each().find(|grid| grid.file.is_some())
    }

    fn blame_given_grid(&self, error: Error) -> Error {
        match self.given() {
            Some(grid) => grid.blame(grid.drawing.spans[0].clone(), error),
            None => error,
        }
    }

    /// The setup's values, and those that the grids give: to the names of their sides, and to the number of stars.
    pub fn fix_params(&self, has_param: impl Fn(&str) -> bool) -> Result<Vec<(String, i64)>> {
        let mut fixed = self.setup.params.clone();
        let Some((rows, cols)) = self.size() else { return Ok(fixed) };
        let grid = self.given().map_or("the grid".to_owned(), |grid| format!("the grid in {}", grid.origin()));
        for (key, side) in [("size", rows as i64), ("rows", rows as i64), ("cols", cols as i64)] {
            let Some(name) = self.table.get(key).and_then(Node::as_text).map(str::trim) else { continue };
            if let Some(asked) = value_of(name, &self.setup.params).filter(|&asked| asked != side) {
                let message = format!("{name} = {asked} was asked for, but {grid} has {rows} rows and {cols} columns");
                let error = Error::input(message).help(format!("leave {name} to the grid, or use another grid"));
                return Err(self.blame_given_grid(error)).at(key);
            }
            fixed.push((name.to_owned(), side));
        }
        if !has_param(STARS) || value_of(STARS, &self.setup.params).is_some() {
            return Ok(fixed);
        }
        let mut stated = self.each().filter_map(|grid| Some((grid, grid.drawing.stars.clone()?)));
        if let Some((_, (stars, _))) = stated.next() {
            if let Some((regions, (other, span))) = stated.find(|(_, (other, _))| *other != stars) {
                let message = format!("the header of the regions says {STARS} = {other}, but the map's says {stars}");
                return Err(regions.blame(span, Error::input(message).help("keep one of the two")));
            }
            fixed.push((STARS.to_owned(), stars));
        }
        Ok(fixed)
    }

    /// How each grid was read, given the values that the parameters took.
    pub fn notes(&self, params: &Params) -> Vec<String> {
        let map = self.map.as_ref().and_then(|map| map.note(false, params));
        map.into_iter().chain(self.regions.as_ref().and_then(|regions| regions.note(true, params))).collect()
    }
}

impl ReadGrid<'_> {
    fn origin(&self) -> &str {
        self.file.as_ref().map_or("the model", |file| file.0)
    }

    /// Points into the grid's file, if it has one.
    fn blame(&self, span: Range<usize>, error: Error) -> Error {
        match &self.file {
            Some((name, text)) => error.located(name, text, span),
            None => error,
        }
    }

    /// A bare grid needs no note, and nor does the model's own, unless its stars are overridden.
    fn note(&self, is_regions: bool, params: &Params) -> Option<String> {
        let Drawing { grid, stars, notes, .. } = &self.drawing;
        let taken = value_of(STARS, params);
        let Some((name, text)) = &self.file else {
            let (stated, taken) = stars.as_ref().map(|stars| stars.0).zip(taken)?;
            return (stated != taken)
                .then(|| format!("{STARS} = {taken} as asked, in place of the {stated} in the model's grid."));
        };
        if stars.is_none() && notes.is_empty() {
            return None;
        }
        let (source, (rows, cols)) = (Source { text, file: Some(name) }, grid.size());
        let mut parts = vec![format!("{rows} x {cols}")];
        if is_regions {
            let regions = grid.labels.iter().filter(|label| *label != ".").count();
            parts.push(counted(regions, "region"));
        }
        parts.extend(match (stars.as_ref().map(|(stated, span)| (*stated, source.line_of(span.start))), taken) {
            (Some((stated, line)), Some(taken)) if stated == taken => {
                Some(format!("{STARS} = {taken} from line {line}"))
            }
            (Some((stated, line)), Some(taken)) => {
                Some(format!("{STARS} = {taken} as asked, in place of the {stated} on line {line}"))
            }
            (Some((_, line)), None) => {
                Some(format!("the stars on line {line} set nothing, as the model has no {STARS}"))
            }
            (None, Some(taken)) if is_regions => Some(format!("{STARS} = {taken} (the file gives none)")),
            (None, _) => None,
        });
        Some(notes.sentence(source, parts.join(", ")))
    }
}

/// Whether the board's grid is known to be a single rectangle before the parameters have their values.
fn is_one_rectangle(table: &Node, setup: &Setup) -> bool {
    table.get("layers").is_none()
        && (table.get("dimensions").is_none() || fixed_side(table, "dimensions", setup) == Some(2))
        && table.get("shape").is_none_or(|shape| shape.as_text() == Some("rhombus"))
}

fn label(entry: &str) -> Result<String> {
    Ok(if entry.is_empty() { "." } else { entry }.to_owned())
}

fn drawing_of(rows: bare::Rows<String>) -> Drawing {
    Drawing { grid: Grid::new(rows.entries), spans: rows.spans, stars: None, notes: Default::default() }
}

/// `sides` are the rows and columns, if the model fixes both. They say where to cut a run of labels.
fn of_file(reader: &Reader<'_>, sides: Option<(usize, usize)>) -> Result<Drawing> {
    let mut drawing = grid::of_source(reader);
    if let Some((rows, cols)) = sides
        && !drawing.as_ref().is_ok_and(|drawing| drawing.grid.size().0 > 1)
    {
        drawing = grid::of_source(&Reader { shape: KnownSize::Exactly(rows, cols), ..*reader }).or(drawing);
    }
    let mut drawing = drawing?;
    if reader.alphabet.is_regions() {
        clear_squares_in_no_region(&mut drawing);
    }
    Ok(drawing)
}

/// `@` and `#` are no regions if a square puzzle has the right number without them.
fn clear_squares_in_no_region(Drawing { grid, notes, .. }: &mut Drawing) {
    let is_sign = |label: &&String| IN_NO_REGION.contains(&label.as_str());
    let signs: Vec<String> = grid.labels.iter().filter(is_sign).map(|sign| format!("`{sign}`")).collect();
    let others = grid.labels.iter().filter(|label| !is_sign(label) && *label != ".").count();
    if !signs.is_empty() && grid.size() == (others, others) {
        notes.remarks.push(format!(
            "{} in no region",
            if signs.len() == 1 { format!("{} is", signs[0]) } else { format!("{} are", signs.join(" and ")) }
        ));
        let labels: Vec<&str> = grid.labels.iter().map(|label| if is_sign(&label) { "." } else { label }).collect();
        *grid = Grid::new(grid.rows.iter().map(|row| row.iter().map(|&label| labels[label as usize])));
    }
}

fn value_of(name: &str, params: &Params) -> Option<i64> {
    params.iter().find(|param| param.0 == name).map(|param| param.1)
}

/// A side that the grid cannot change: a number, or a parameter that the setup gives.
fn fixed_side(table: &Node, key: &str, setup: &Setup) -> Option<usize> {
    let side = values::integer(table.get(key)?, &setup.params).ok()?;
    usize::try_from(side).ok().filter(|side| (1..=MAX_SIDE).contains(side))
}

/// The pieces cannot be read yet, as they may use parameters; their faults are found then.
fn map_alphabet(root: &Node, board: &Node) -> Alphabet {
    let kinds = root.get("pieces").into_iter().flat_map(Node::entries).map(|entry| {
        let own = entry.node.get("symbol").and_then(Node::as_text).and_then(|text| values::character(text).ok());
        let like = match entry.node.get("like") {
            Some(Node { value: Value::List(names), .. }) if names.len() == 1 => names[0].as_text(),
            Some(name) => name.as_text(),
            None => Some(entry.key.as_str()),
        };
        let letter = CHESSMEN.iter().find(|man| Some(man.2) == like).map(|man| man.3);
        DrawnKind { name: entry.key.clone(), symbol: own.unwrap_or(Piece::new(&entry.key).name_and_symbol().1), letter }
    });
    let legend = board.get("legend").into_iter().flat_map(Node::entries).flat_map(|entry| entry.key.chars());
    let others = legend.chain(Terrain::ALL.map(Terrain::symbol)).collect();
    Alphabet { purpose: Purpose::Map, kinds: kinds.collect(), others }
}
