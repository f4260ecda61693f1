//! The kinds that the stated pieces make, with each one's copies spelt out.

use super::Piece;
use crate::base::error::{At, Error, PathPart, Result, quoted};
use crate::model::{Kind, Layout, MAX_KINDS, PieceKind};

/// Each kind, in the model's order.
pub(super) struct Roster<'a> {
    pieces: &'a [Piece],
    entries: Vec<Entry>,
}

struct Entry {
    /// A position among the stated pieces.
    piece: usize,
    copy: Option<usize>,
    name: String,
    symbol: char,
}

/// The symbols that copies may get, in order.
fn symbols_for_copies() -> impl Iterator<Item = char> {
    ('A'..='Z').chain('a'..='z').chain('α'..='ω')
}

impl<'a> Roster<'a> {
    pub fn new(pieces: &'a [Piece]) -> Result<Self> {
        check_number(pieces)?;
        for (i, piece) in pieces.iter().enumerate() {
            piece.check_identity(&pieces[..i]).and_then(|()| check_copies(piece)).at(piece.name.as_str())?;
        }
        let is_taken =
            |symbol| pieces.iter().any(|piece| piece.copies.is_none() && piece.name_and_symbol().1 == symbol);
        let mut spare_symbols = symbols_for_copies().filter(|&symbol| !is_taken(symbol));
        let mut entries: Vec<Entry> = Vec::new();
        for (piece, stated) in pieces.iter().enumerate() {
            let Some(copies) = stated.copies else {
                entries.push(Entry {
                    piece,
                    copy: None,
                    name: stated.name.clone(),
                    symbol: stated.name_and_symbol().1,
                });
                continue;
            };
            for (copy, symbol) in (1..=copies).zip(&mut spare_symbols) {
                let name = format!("{}{copy}", stated.name);
                if pieces.iter().any(|other| other.name == name) || entries.iter().any(|other| other.name == name) {
                    let error =
                        Error::input(format!("a copy would be named {}, and so is another kind", quoted(&name)));
                    return Err(error.help("choose another name").at(PathPart::Name).at(stated.name.as_str()));
                }
                entries.push(Entry { piece, copy: Some(copy), name, symbol });
            }
        }
        Ok(Roster { pieces, entries })
    }

    pub fn names_and_symbols(&self) -> Vec<(&str, char)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), entry.symbol)).collect()
    }

    /// Still without their givens.
    pub fn kinds(&self, layout: &Layout) -> Result<Vec<PieceKind>> {
        let built = self.pieces.iter().map(|piece| piece.build(layout).at(piece.name.as_str()));
        let built = built.collect::<Result<Vec<_>>>()?;
        let kind = |entry: &Entry| {
            let original = built[entry.piece].clone();
            let copy_of = entry.copy.map(|_| original.name.clone());
            PieceKind { name: entry.name.clone(), symbol: entry.symbol, copy_of, ..original }
        };
        Ok(self.entries.iter().map(kind).collect())
    }

    /// The kind that is the stated piece at this position, or this copy of it.
    pub fn kind(&self, piece: usize, copy: Option<usize>) -> Result<Kind> {
        let found = self.entries.iter().position(|entry| (entry.piece, entry.copy) == (piece, copy));
        found.map(Kind::new).ok_or_else(|| match (self.pieces[piece].copies, copy) {
            (Some(copies), Some(copy)) => {
                Error::input(format!("there is no copy {copy}")).help(format!("the copies run from 1 to {copies}"))
            }
            (Some(_), None) => Error::input("`at` does not say which copy")
                .help("name each by its number, as in `at = { 1 = \"a1\", 2 = [\"b3\", \"c5\"] }`"),
            (None, _) => Error::input("`at` names a copy, but the piece has none").help("write just the squares"),
        })
    }
}

fn check_number(pieces: &[Piece]) -> Result<()> {
    let kinds: u128 = pieces.iter().map(|piece| piece.copies.unwrap_or(1) as u128).sum();
    if pieces.is_empty() {
        return Err(Error::input("the model has no pieces").help("add some, as in `pieces = { queen = 8 }`"));
    }
    if kinds <= MAX_KINDS as u128 {
        return Ok(());
    }
    let error = Error::limit(format!("{kinds} kinds of piece are past the limit of {MAX_KINDS}"));
    Err(match pieces.iter().filter(|piece| piece.copies.is_some()).max_by_key(|piece| piece.copies) {
        Some(piece) => error.help("each copy is a kind, so use fewer").at("copies").at(piece.name.as_str()),
        None => error,
    })
}

fn check_copies(piece: &Piece) -> Result<()> {
    match piece.copies {
        Some(0) => {
            Err(Error::input("there must be at least 1 copy").help("use 1 or more, or remove the piece").at("copies"))
        }
        Some(_) if piece.symbol.is_some() => Err(Error::input("copies cannot share one symbol")
            .help("remove `symbol`: they get the letters from A")
            .at("symbol")),
        _ => Ok(()),
    }
}
