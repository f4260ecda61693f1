//! Model to formula. `base` states every rule by its definition. `shortcuts` run first, and may take a part
//! of a rule over with fewer or stronger clauses, or add what follows from the rules.
//!
//! Whatever the shortcuts, the formula's assignments, cut down to the placement variables, are exactly the
//! model's solutions. Only the clauses that callers add afterwards (lex-leader, frames) narrow them.

mod base;
mod estimate;
mod geometry;
pub(crate) mod shortcuts;
mod variables;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use variables::Variables;

use crate::base::error::Result;
use crate::base::memory::Bytes;
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::model::{Amount, Cell, Kind, Kinds, Model, Slot, Step};
use crate::sat::{Cnf, Encodings, Lit};

/// A model's formula, and what a search needs to know about it.
#[derive(Clone, Debug)]
pub(crate) struct Encoding {
    pub cnf: Cnf,
    pub variables: Variables,
    pub used: Shortcuts,
    /// Small sets of slots of which every solution has one: good places to split.
    pub choices: Vec<Vec<Slot>>,
    /// Variables that are true exactly when a line holds a piece, in the order that lex-leader compares them.
    pub lines: Vec<LineVariable>,
    /// Whether all solutions have equally many pieces, so that none is a subset of another.
    pub has_fixed_size: bool,
    pub most_pieces: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct LineVariable {
    /// In order.
    pub slots: Vec<Slot>,
    pub lit: Lit,
}

/// Refuses a model whose formula would plainly pass the budget.
pub(crate) fn admit(model: &Model, allowed: Shortcuts, budget: Bytes) -> Result<()> {
    estimate::size(model, allowed).admit(budget)
}

/// The formula of a model and its bound. An objective without a bound adds nothing.
pub(crate) fn encode(model: &Model, allowed: Shortcuts, budget: Bytes) -> Result<Encoding> {
    encode_with(model, allowed, Encodings::default(), budget)
}

/// As [`encode`], with a choice of how counts are stated.
pub(crate) fn encode_with(model: &Model, allowed: Shortcuts, encodings: Encodings, budget: Bytes) -> Result<Encoding> {
    let mut encoder = Encoder::new(model, allowed, budget)?;
    encoder.cnf = encoder.cnf.with_encodings(encodings);
    shortcuts::apply(&mut encoder);
    base::apply(&mut encoder);
    encoder.cnf.finish()?;
    let most_pieces = encoder.most(model.all_kinds());
    let Encoder { cnf, variables, used, choices, lines, counts, .. } = encoder;
    let has_fixed_size = counts.iter().all(|count| count.exact().is_some())
        || model.stated_totals().iter().any(|(kinds, total)| *kinds == model.all_kinds() && total.exact().is_some());
    Ok(Encoding { cnf, variables, used, choices, lines, has_fixed_size, most_pieces })
}

/// A range that holds the total of these kinds in every solution, from the counting facts alone.
pub(crate) fn derived_total(model: &Model, kinds: Kinds, budget: Bytes) -> Result<Amount> {
    Ok(Encoder::new(model, Shortcuts::ALL, budget)?.derived_total(kinds))
}

struct Encoder<'a> {
    model: &'a Model,
    allowed: Shortcuts,
    cnf: Cnf,
    variables: Variables,
    used: Shortcuts,
    choices: Vec<Vec<Slot>>,
    lines: Vec<LineVariable>,
    /// For each kind, a range that holds its number in every solution.
    counts: Vec<Amount>,
    taken: Taken,
}

/// The parts of the model that a shortcut has stated in full, so that the base need not.
#[derive(Default)]
struct Taken {
    /// For a kind and one of its rides: the kinds that it is already kept from attacking that way.
    rides: BTreeMap<(Kind, Step), Kinds>,
    /// Totals over the whole board.
    totals: Vec<(Kinds, Amount)>,
    /// Positions in the model's constraints.
    constraints: Vec<usize>,
    /// For each cell, a literal that is true exactly when it is occupied or attacked.
    covered: Option<Vec<Lit>>,
}

impl<'a> Encoder<'a> {
    fn new(model: &'a Model, allowed: Shortcuts, budget: Bytes) -> Result<Self> {
        admit(model, allowed, budget)?;
        let variables = Variables::new(model);
        Ok(Encoder {
            model,
            allowed,
            cnf: Cnf::with_budget(variables.len(), budget),
            variables,
            used: Shortcuts::NONE,
            choices: Vec::new(),
            lines: Vec::new(),
            counts: model.implied_counts(&[]),
            taken: Taken::default(),
        })
    }

    fn lit(&self, cell: Cell, kind: Kind) -> Lit {
        self.variables.lit(Slot::new(cell, kind))
    }

    /// The slots of these kinds on these cells that have a variable.
    fn slots(&self, cells: impl IntoIterator<Item = Cell>, kinds: Kinds) -> Vec<Slot> {
        let all = cells.into_iter().flat_map(|cell| kinds.iter().map(move |kind| Slot::new(cell, kind)));
        all.filter(|&slot| self.variables.lit(slot) != Lit::FALSE).collect()
    }

    fn lits(&self, slots: &[Slot]) -> Vec<Lit> {
        slots.iter().map(|&slot| self.variables.lit(slot)).collect()
    }

    fn lits_on(&self, cells: impl IntoIterator<Item = Cell>, kinds: Kinds) -> Vec<Lit> {
        self.lits(&self.slots(cells, kinds))
    }

    /// True exactly when one of these kinds stands on the cell.
    fn holds(&mut self, cell: Cell, kinds: Kinds) -> Lit {
        let variables = &self.variables;
        self.cnf.any(kinds.iter().map(|kind| variables.lit(Slot::new(cell, kind))))
    }

    /// The most pieces of these kinds in any solution.
    fn most(&self, kinds: Kinds) -> usize {
        let stated = self.model.stated_totals().into_iter().filter(|total| total.0.includes(kinds));
        let by_kind: Amount = kinds.iter().map(|kind| self.counts[kind.index()]).sum();
        stated.map(|total| total.1.most()).fold(by_kind.most().min(self.model.layout().area()), usize::min)
    }

    /// The kinds among `kinds` that have this ride.
    fn riders(&self, kinds: Kinds, step: Step) -> Kinds {
        kinds.iter().filter(|&kind| self.model.piece(kind).moves.has_ride(step)).collect()
    }

    /// Each ride of any of these kinds, once, in order.
    fn rides(&self, kinds: Kinds) -> BTreeSet<Step> {
        kinds.iter().flat_map(|kind| self.model.piece(kind).moves.rides()).collect()
    }

    fn note(&mut self, shortcut: Shortcut) {
        self.used = self.used.with(shortcut);
    }
}
