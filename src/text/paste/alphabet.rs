//! What the labels of a grid mean.

use itertools::Itertools;

use crate::base::error::{Error, quoted};
use crate::model::{Square, Terrain};

/// Other ways to draw a square with nothing on it.
pub(super) const BLANKS: &str = "_-0·□☐⬜–⋅";
/// Ways to draw a piece without saying its kind.
pub(super) const MARKS: &str = "xX1*qQ★☆⭐●👑";
pub(super) const STARS: &str = "★☆⭐";
const CROSSES: &str = "xX×✗❌";

/// The white glyph, the black one, the name and the letter.
pub(crate) const CHESSMEN: [(char, char, &str, char); 6] = [
    ('♔', '♚', "king", 'K'),
    ('♕', '♛', "queen", 'Q'),
    ('♖', '♜', "rook", 'R'),
    ('♗', '♝', "bishop", 'B'),
    ('♘', '♞', "knight", 'N'),
    ('♙', '♟', "pawn", 'P'),
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Any label names a region.
    #[default]
    Regions,
    Map,
    Board,
}

#[derive(Default)]
pub(crate) struct Alphabet {
    pub purpose: Purpose,
    pub kinds: Vec<DrawnKind>,
    /// The characters of the terrain and the legend.
    pub others: Vec<char>,
}

pub(crate) struct DrawnKind {
    pub name: String,
    pub symbol: char,
    /// The letter of the chess piece that it moves as.
    pub letter: Option<char>,
}

impl Alphabet {
    pub fn is_regions(&self) -> bool {
        self.purpose == Purpose::Regions
    }

    fn all(&self) -> impl Iterator<Item = char> {
        self.others.iter().copied().chain(self.kinds.iter().map(|kind| kind.symbol))
    }

    /// Whether the model gives this character a meaning, so that it is no separator or frame.
    pub fn has(&self, character: char) -> bool {
        self.all().any(|known| known == character)
    }

    /// Whether some grid could have this label on a square.
    pub fn admits(&self, label: &str) -> bool {
        if self.is_regions() {
            return !label.is_empty();
        }
        let is_small_symbol = matches!(&self.kinds[..], [only] if label.chars().eq([only.symbol.to_ascii_lowercase()]));
        self.meaning(label).is_some() || is_small_symbol || [BLANKS, MARKS, CROSSES].iter().any(|all| is_in(all, label))
    }

    /// The model's own character for a label that can mean only one thing.
    fn meaning(&self, label: &str) -> Option<char> {
        if label.trim().is_empty() {
            return Some(Terrain::Free.symbol());
        }
        let character = label.chars().exactly_one().ok()?;
        if self.has(character) { Some(character) } else { self.chessman(character) }
    }

    fn chessman(&self, glyph: char) -> Option<char> {
        let glyph = if glyph == '👑' { '♕' } else { glyph };
        let &(white, black, name, letter) = CHESSMEN.iter().find(|man| glyph == man.0 || glyph == man.1)?;
        let named = |name: &str| self.kinds.iter().find(|kind| kind.name == name);
        let drawn = |symbol: char| self.kinds.iter().find(|kind| kind.symbol == symbol);
        let small = letter.to_ascii_lowercase();
        let (colour, own, other) = if glyph == white { ("white", letter, small) } else { ("black", small, letter) };
        let in_colour = drawn(other).and(drawn(own)).or(named(colour).filter(|_| name == "queen"));
        let kind = in_colour.or(named(name)).or(drawn(own)).or(drawn(other)).or(drawn(white)).or(drawn(black));
        kind.map(|kind| kind.symbol)
    }

    /// The model's own character for each of a grid's different labels. A stand-in counts only if nothing else in the
    /// grid plays its part: beside `Q`, an `x` is no queen.
    pub fn meanings(&self, labels: &[String]) -> Vec<Option<char>> {
        let (free, is_board) = (Terrain::Free.symbol(), self.purpose == Purpose::Board);
        let mut parts = vec![(BLANKS.to_owned(), free)];
        if let [only] = &self.kinds[..] {
            parts.push((format!("{STARS}{}", only.symbol.to_ascii_lowercase()), only.symbol));
            parts.extend(is_board.then(|| (MARKS.to_owned(), only.symbol)));
        }
        let mut meanings = labels.iter().map(|label| self.meaning(label)).collect_vec();
        for (stand_ins, part) in parts {
            let first = (0..labels.len()).find(|&i| meanings[i].is_none() && is_in(&stand_ins, &labels[i]));
            if let (Some(first), false) = (first, meanings.contains(&Some(part))) {
                meanings[first] = Some(part);
            }
        }
        // A cross is an empty square only beside pieces that can be nothing else: `1` or another cross will not do.
        let has_pieces = labels.iter().zip(&meanings).any(|(label, meaning)| {
            let is_sure = self.meaning(label).is_some() || !is_in("xX1*", label);
            is_sure && self.kinds.iter().any(|kind| Some(kind.symbol) == *meaning)
        });
        for (label, meaning) in labels.iter().zip(&mut meanings) {
            let is_cross = is_in(CROSSES, label) && !label.starts_with(|c: char| self.has(c.to_ascii_uppercase()));
            if is_board && has_pieces && is_cross {
                meaning.get_or_insert(free);
            }
        }
        meanings
    }

    pub fn unknown(&self, label: &str, square: Square) -> Error {
        if self.purpose == Purpose::Board {
            let pieces = self.kinds.iter().map(|kind| format!("`{}` for {}", kind.symbol, kind.name)).join(", ");
            return Error::input(format!("{} on {square} means nothing on this board", quoted(label)))
                .help(format!("write `.` for a square with no piece, and {pieces}"));
        }
        let error = Error::input(format!("{} on {square} means nothing in a map", quoted(label)))
            .help(format!("use one of {}, or add it to `legend`", self.all().join(" ")));
        let crossing =
            "write `*` for a crossed-out square: `.` is free, `*` is reserved, `~` is a hole and `#` is a wall";
        if is_in(CROSSES, label) || label == "-" {
            error.more_help(crossing.to_owned())
        } else if label.parse::<usize>().is_ok() {
            error.more_help("for a clue, write `.`: a map leaves the model's numbers as they are".to_owned())
        } else {
            error
        }
    }
}

/// Whether the label is one of these characters.
pub(super) fn is_in(characters: &str, label: &str) -> bool {
    label.chars().exactly_one().is_ok_and(|character| characters.contains(character))
}
