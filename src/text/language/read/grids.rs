//! A board's grids, from the model or from the setup, and the parameters that they fix.

use std::ops::Range;

use super::values;
use crate::base::error::{At, Error, Result};
use crate::model::builder::Piece;
use crate::model::{MAX_SIDE, Terrain};
use crate::text::bytes::{check_size, decode_pasted};
use crate::text::language::document::Document;
use crate::text::language::setup::GridFile;
use crate::text::language::setup::Setup;
use crate::text::node::Node;
use crate::text::paste::grid::{Alphabet, Drawing, Reader, Shape, Symbols};
use crate::text::paste::source::Source;

/// The parameter that a header's number of stars sets.
const STARS: &str = "k";

pub(super) struct Grids<'a> {
    table: &'a Node,
    setup: &'a Setup,
    pub map: Option<Drawing>,
    pub regions: Option<Drawing>,
}

impl<'a> Grids<'a> {
    /// `table` is the document's `board`.
    pub fn read(document: &Document, table: &'a Node, setup: &'a Setup) -> Result<Self> {
        let shape = if table.get("size").is_some() { Shape::Square } else { Shape::Any };
        let read = |key, file: &Option<GridFile>, alphabet: Alphabet| {
            let reader = Reader { source: document.source(), alphabet: &alphabet, shape };
            let Some(GridFile { name, bytes }) = file else { return table.read(key, |node| reader.value(node)) };
            check_size(name, bytes.len() as u64)?;
            let source = Source { text: &decode_pasted(name, bytes)?, file: Some(name) };
            let drawing = Reader { source, ..reader }.whole();
            // Fixed sides say where to cut a run of labels.
            match fixed_side(table, "rows", setup).zip(fixed_side(table, "cols", setup)) {
                Some((rows, cols)) if !drawing.as_ref().is_ok_and(|drawing| drawing.grid.size().0 > 1) => {
                    Reader { source, shape: Shape::Exactly(rows, cols), ..reader }.whole().or(drawing).map(Some)
                }
                _ => drawing.map(Some),
            }
        };
        let map = read("map", &setup.map, Alphabet::Map(symbols(&document.root, table)))?;
        let regions = read("regions", &setup.regions, Alphabet::Regions)?;
        let grids = Grids { table, setup, map, regions };
        grids.check_sizes_agree()?;
        Ok(grids)
    }

    pub fn size(&self) -> Option<(usize, usize)> {
        self.map.as_ref().or(self.regions.as_ref()).map(|drawing| drawing.grid.size())
    }

    /// The builder checks this too, but knows nothing of the files.
    fn check_sizes_agree(&self) -> Result<()> {
        let (Some(map), Some(regions)) = (&self.map, &self.regions) else { return Ok(()) };
        let ((rows, cols), (other_rows, other_cols)) = (map.grid.size(), regions.grid.size());
        let help = match (&self.setup.map, &self.setup.regions) {
            _ if (rows, cols) == (other_rows, other_cols) => return Ok(()),
            (None, None) => return Ok(()),
            (Some(_), None) => "give the regions that go with this map too",
            (None, Some(_)) => "give the map that goes with these regions too",
            (Some(_), Some(_)) => "the two grids must be of one board",
        };
        let origin = |file: &'a Option<GridFile>| file.as_ref().map_or("the model", |file| &file.name);
        let message = format!(
            "the map in {} has {rows} rows and {cols} columns, but the regions in {} have {other_rows} and {other_cols}",
            origin(&self.setup.map),
            origin(&self.setup.regions),
        );
        Err(self.blame_given_grid(Error::input(message).help(help)))
    }

    /// Points at the first row of the map or else of the regions, if one came from a file.
    fn blame_given_grid(&self, error: Error) -> Error {
        let (file, drawing) = match self.setup.map {
            Some(_) => (&self.setup.map, &self.map),
            None => (&self.setup.regions, &self.regions),
        };
        blame(file, drawing.as_ref().and_then(|drawing| drawing.spans.first().cloned()).unwrap_or(0..0), error)
    }

    /// The setup's values, and those that the grids give: to the names of their sides, and to the number of stars.
    pub fn fix_params(&self, has_param: impl Fn(&str) -> bool) -> Result<Vec<(String, i64)>> {
        let mut fixed = self.setup.params.clone();
        let Some((rows, cols)) = self.size() else { return Ok(fixed) };
        let file = self.setup.map.as_ref().or(self.setup.regions.as_ref());
        let grid = file.map_or("the grid".to_owned(), |file| format!("the grid in {}", file.name));
        for (key, side) in [("size", rows as i64), ("rows", rows as i64), ("cols", cols as i64)] {
            let Some(name) = self.table.get(key).and_then(Node::as_text).map(str::trim) else { continue };
            let fact = format!("{grid} has {rows} rows and {cols} columns");
            self.check_not_contradicted(name, side, &fact).map_err(|error| self.blame_given_grid(error)).at(key)?;
            fixed.push((name.to_owned(), side));
        }
        let mut counts = [(&self.regions, &self.setup.regions), (&self.map, &self.setup.map)]
            .into_iter()
            .filter_map(|(drawing, file)| Some((drawing.as_ref()?.stars.clone()?, file)));
        if let Some(((stars, span), file)) = counts.next().filter(|_| has_param(STARS)) {
            if let Some(((other, _), _)) = counts.find(|((other, _), _)| *other != stars) {
                let message = format!("the header of the regions says {STARS} = {stars}, but the map's says {other}");
                return Err(blame(file, span, Error::input(message).help("keep one of the two")));
            }
            self.check_not_contradicted(STARS, stars, &format!("the grid's header says {STARS} = {stars}"))
                .map_err(|error| blame(file, span, error))?;
            fixed.push((STARS.to_owned(), stars));
        }
        Ok(fixed)
    }

    fn check_not_contradicted(&self, name: &str, value: i64, fact: &str) -> Result<()> {
        let Some((_, asked)) = self.setup.params.iter().find(|param| param.0 == name && param.1 != value) else {
            return Ok(());
        };
        Err(Error::input(format!("{name} = {asked} was asked for, but {fact}"))
            .help(format!("leave {name} to the grid, or use another grid")))
    }
}

/// Points into the grid's file, if it has one.
fn blame(file: &Option<GridFile>, span: Range<usize>, error: Error) -> Error {
    let Some(GridFile { name, bytes }) = file else { return error };
    match decode_pasted(name, bytes) {
        Ok(text) => error.located(name, &text, span),
        Err(_) => error,
    }
}

/// A side that the grid cannot change: a number, or a parameter that the setup gives.
fn fixed_side(table: &Node, key: &str, setup: &Setup) -> Option<usize> {
    let side = values::integer(table.get(key)?, &setup.params).ok()?;
    usize::try_from(side).ok().filter(|side| (1..=MAX_SIDE).contains(side))
}

/// The characters of a map. The pieces cannot be read yet, as they may use parameters; their faults are found then.
fn symbols(root: &Node, board: &Node) -> Symbols {
    let kinds = root.get("pieces").into_iter().flat_map(Node::entries).map(|entry| {
        let own = entry.node.get("symbol").and_then(Node::as_text).and_then(|text| values::character(text).ok());
        (entry.key.clone(), own.unwrap_or(Piece::new(&entry.key).name_and_symbol().1))
    });
    let legend = board.get("legend").into_iter().flat_map(Node::entries).flat_map(|entry| entry.key.chars());
    Symbols { kinds: kinds.collect(), others: legend.chain(Terrain::ALL.map(Terrain::symbol)).collect() }
}
