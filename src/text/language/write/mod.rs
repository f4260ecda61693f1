//! A model as canonical TOML, with every value worked out. Reading it gives an equal model.

#[cfg(test)]
mod tests;
mod toml;

use self::toml::{Writer, column, key, list, string};
use crate::model::builder::Piece;
use crate::model::{
    Amount, Cell, Constraint, Cover, Kinds, Layout, Measure, Model, Moves, Per, PieceKind, Place, Regions, Step,
    Terrain, Under, UpTo, Wrap, name_of,
};

/// About how many characters of a map one square's name in a list is worth.
const NAME_LENGTH: usize = 8;

/// The model without its bound.
pub(crate) fn write_model(model: &Model) -> String {
    let mut writer = ModelWriter { model, layout: model.layout(), out: Writer::default() };
    writer.top_level();
    writer.board();
    for kind in model.kinds() {
        writer.piece(model.piece(kind));
    }
    for constraint in model.constraints() {
        writer.rule(constraint);
    }
    writer.out.text
}

struct ModelWriter<'a> {
    model: &'a Model,
    layout: &'a Layout,
    out: Writer,
}

impl ModelWriter<'_> {
    fn top_level(&mut self) {
        let model = self.model;
        if let Some(about) = model.about() {
            self.out.entry("about", string(about));
        }
        if let Some(objective) = model.objective() {
            let measure = match objective.measure {
                Measure::Pieces(kinds) => self.names(kinds),
                Measure::Covered => string("covered"),
                Measure::Uncovered => string("uncovered"),
            };
            self.out.entry(objective.sense.name(), measure);
        }
        if !model.up_to().is_empty() {
            self.out.entry("up-to", list(model.up_to().iter().map(|&map| string(name_of(&UpTo::NAMES, map)))));
        }
        if model.params().next().is_some() {
            self.out.line("[params]");
            for (name, value) in model.params() {
                self.out.entry(&key(name), value);
            }
        }
    }

    fn board(&mut self) {
        let layout = self.layout;
        self.out.line("[board]");
        if layout.rows == layout.cols {
            self.out.entry("size", layout.rows);
        } else {
            self.out.entry("rows", layout.rows);
            self.out.entry("cols", layout.cols);
        }
        if layout.wrap != Wrap::None {
            self.out.entry("wrap", string(name_of(&Wrap::NAMES, layout.wrap)));
        }
        if !layout.blocking {
            self.out.entry("blocking", false);
        }
        self.terrain();
        if let Some(regions) = &layout.regions {
            self.regions(regions);
        }
    }

    /// As a map or as lists of squares, whichever is shorter.
    fn terrain(&mut self) {
        let layout = self.layout;
        if layout.terrain.iter().filter(|&&terrain| terrain != Terrain::Free).count() * NAME_LENGTH > layout.area() {
            let row = |row: &[Terrain]| string(&row.iter().map(|terrain| terrain.symbol()).collect::<String>());
            return self.out.entry("map", column(layout.terrain.chunks(layout.cols).map(row)));
        }
        for (key, terrain) in [("walls", Terrain::Wall), ("holes", Terrain::Hole), ("reserved", Terrain::Reserved)] {
            if layout.terrain.contains(&terrain) {
                self.squares(key, layout.cells().filter(|&cell| layout.terrain(cell) == terrain));
            }
        }
    }

    fn regions(&mut self, Regions { labels, of_cell }: &Regions) {
        let packs = labels.iter().all(|label| matches!(label.as_bytes(), [byte] if byte.is_ascii_alphanumeric()));
        let rows = of_cell.chunks(self.layout.cols).map(|row| {
            let row = row.iter().map(|region| region.map_or(".", |region| &labels[region.0 as usize]));
            if packs { string(&row.collect::<String>()) } else { list(row.map(string)) }
        });
        self.out.entry("regions", column(rows));
    }

    fn piece(&mut self, piece: &PieceKind) {
        self.out.line(format_args!("[pieces.{}]", key(&piece.name)));
        if piece.count != Amount::any() {
            self.amount("count", piece.count);
        }
        if Moves::built_in(&piece.name).as_ref() != Some(&piece.moves) {
            self.moves(&piece.moves);
        }
        if Piece::new(&piece.name).name_and_symbol().1 != piece.symbol {
            self.out.entry("symbol", string(&piece.symbol.to_string()));
        }
        if !piece.givens.is_empty() {
            self.squares("at", piece.givens.iter().copied());
        }
        if !piece.on.is_all() {
            self.squares("on", piece.on.iter());
        }
    }

    fn moves(&mut self, moves: &Moves) {
        if let Some(name) = Moves::built_in_names().find(|name| Moves::built_in(name).as_ref() == Some(moves)) {
            return self.out.entry("like", string(name));
        }
        let mut steps: [Vec<Step>; 2] = [moves.leaps().collect(), moves.rides().collect()];
        if Moves::undirected(&steps[0], &steps[1]) == *moves {
            for steps in &mut steps {
                steps.retain(|step| 0 <= step.right && step.right <= step.up);
            }
        } else {
            self.out.entry("directed", true);
        }
        for (key, steps) in ["leaps", "rides"].into_iter().zip(steps).filter(|entry| !entry.1.is_empty()) {
            self.out.entry(key, list(steps.iter().map(|step| format!("[{}, {}]", step.right, step.up))));
        }
    }

    fn rule(&mut self, constraint: &Constraint) {
        self.out.line("[[rules]]");
        self.out.entry("rule", string(constraint.name()));
        match *constraint {
            Constraint::NoAttack { by, target } => {
                self.kinds("by", by);
                self.kinds("target", target);
            }
            Constraint::NoAttackBetween(kinds) => self.out.entry("between", self.names(kinds)),
            Constraint::Cover(Cover { by, ref squares, own, times }) => {
                self.kinds("by", by);
                if *squares != self.layout.coverable() {
                    self.squares("squares", squares.iter());
                }
                if !own {
                    self.out.entry("own", false);
                }
                if times != Amount::at_least(1) {
                    self.amount("times", times);
                }
            }
            Constraint::Attacks { by, target, count } => {
                self.kinds("by", by);
                self.kinds("target", target);
                self.amount("count", count);
            }
            Constraint::Place(Place { kinds, count, ref squares, per }) => {
                self.kinds("pieces", kinds);
                self.amount("count", count);
                if !squares.is_all() {
                    self.squares("squares", squares.iter());
                }
                if let Some(per) = per {
                    self.out.entry("per", string(name_of(&Per::NAMES, per)));
                }
            }
            Constraint::Equal(kinds) | Constraint::Connected(kinds) => self.kinds("pieces", kinds),
            Constraint::Symmetric(under) => self.out.entry("under", string(name_of(&Under::NAMES, under))),
        }
    }

    fn names(&self, kinds: Kinds) -> String {
        list(kinds.iter().map(|kind| string(&self.model.piece(kind).name)))
    }

    fn kinds(&mut self, key: &str, kinds: Kinds) {
        if kinds != self.model.all_kinds() {
            self.out.entry(key, self.names(kinds));
        }
    }

    fn squares(&mut self, key: &str, cells: impl Iterator<Item = Cell>) {
        self.out.entry(key, list(cells.map(|cell| format!("\"{}\"", self.layout.square(cell)))));
    }

    fn amount(&mut self, key: &str, amount: Amount) {
        let written = match (amount.least(), amount.is_capped().then_some(amount.most())) {
            (0, None) => string("any"),
            (min, None) => format!("{{ min = {min} }}"),
            (min, Some(max)) if min == max => min.to_string(),
            (0, Some(max)) => format!("{{ max = {max} }}"),
            (min, Some(max)) => format!("{{ min = {min}, max = {max} }}"),
        };
        self.out.entry(key, written);
    }
}
