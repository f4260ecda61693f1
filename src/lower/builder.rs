//! Collects rows and gates. Constants are folded, and equal gates are one.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Gate, Linear, Lit, Origin, Row, Span, SumId, System, Var};
use crate::base::error::Error;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::model::{Cell, Geometry, Kinds, Model, Slot, Step};

/// No engine that reads a lowered model would get anywhere with one that has more terms.
const MOST_TERMS: usize = 64_000_000;
const PER_TERM: Effort = Effort(8);
/// A gate's entries in the maps of the builder.
const BYTES_PER_GATE: usize = 160;

/// How much of a count of attackers has to be right.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Precision {
    Exact,
    /// Only whether it is 0. A piece in the way that attacks the square as well is then no obstacle.
    AnyOrNone,
}

pub(super) struct Builder<'a> {
    pub model: &'a Model,
    pub geometry: Geometry,
    pub system: System,
    /// For `sight`: that the first piece along a ride is one of some kinds.
    pub first_pieces: FxHashMap<(Step, Kinds), Vec<Option<Lit>>>,
    /// For `conditions`: the attackers of each cell.
    pub known_attackers: FxHashMap<(Kinds, Precision), Vec<Linear>>,
    sum_of: FxHashMap<Box<[(Var, i64)]>, SumId>,
    var_of: FxHashMap<Gate, Var>,
    budget: Bytes,
    halt: &'a Halt,
    terms_paid_for: usize,
}

impl<'a> Builder<'a> {
    pub fn new(model: &'a Model, open: FixedBitSet, geometry: Geometry, budget: Bytes, halt: &'a Halt) -> Self {
        let mut open_of_kind = vec![0; model.kinds().len()];
        match &mut open_of_kind[..] {
            [only] => *only = open.count_ones(..),
            several => open.ones().for_each(|slot| several[slot % several.len()] += 1),
        }
        let (system, (first_pieces, known_attackers, sum_of, var_of)) =
            (System { open, open_of_kind, is_turned: geometry.is_turned, ..System::default() }, Default::default());
        Builder {
            model,
            geometry,
            system,
            first_pieces,
            known_attackers,
            sum_of,
            var_of,
            budget,
            halt,
            terms_paid_for: 0,
        }
    }

    /// Pays for the work so far, and for so many terms that are held elsewhere. Every loop over the board calls it.
    pub fn checkpoint(&mut self, held_terms: usize) -> Stoppable<()> {
        let System { sums, rows, gates, .. } = &self.system;
        let terms = sums.size() + held_terms + 8 * gates.len();
        if terms < self.terms_paid_for + 4096 {
            return Ok(());
        }
        if terms > MOST_TERMS {
            let message = format!("the rules come to more than {MOST_TERMS} terms, which only a SAT solver takes");
            return Err(Error::limit(message).help("use a smaller board, or the engine `varisat`").into());
        }
        let bytes = sums.bytes() + size_of_val(&rows[..]) + BYTES_PER_GATE * gates.len() + 16 * held_terms;
        self.budget.admit("the rules as sums", Bytes(bytes as f64))?;
        self.halt.spend(PER_TERM.times((terms - std::mem::replace(&mut self.terms_paid_for, terms)) as u64))
    }

    /// The slots of these kinds on the cell.
    #[inline]
    pub fn slots(&self, cell: Cell, kinds: Kinds) -> impl Iterator<Item = Var> + Clone + '_ {
        let vars = kinds.iter().map(move |kind| Var::new(self.model.slot_index(Slot::new(cell, kind))));
        vars.filter(|&var| self.system.is_open(var))
    }

    /// The open slots of these kinds, each with the literal that says it is placed.
    pub fn pieces(&self, kinds: Kinds) -> Vec<(Slot, Lit)> {
        let all = self.system.open_slots().map(|var| (self.model.slot_at(var.index()), var.is(true)));
        all.filter(|(slot, _)| kinds.contains(slot.kind)).collect()
    }

    /// The number of these pieces on the cells.
    pub fn count(&self, cells: impl IntoIterator<Item = Cell>, kinds: Kinds) -> Linear {
        let terms = cells.into_iter().flat_map(|cell| self.slots(cell, kinds)).map(|var| (var, 1));
        Linear { terms: terms.collect(), constant: 0 }
    }

    /// That one of these kinds stands on the cell.
    pub fn holds(&mut self, cell: Cell, kinds: Kinds) -> Lit {
        self.at_least(self.count([cell], kinds), 1)
    }

    pub fn any(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let mut lits = Vec::from_iter(lits);
        lits.sort_unstable();
        lits.dedup();
        self.at_least(lits.into_iter().collect(), 1)
    }

    pub fn all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.any(lits.into_iter().map(|lit| !lit))
    }

    pub fn at_least(&mut self, mut linear: Linear, least: i64) -> Lit {
        linear.collect_terms();
        let (least, reach) = (least.saturating_sub(linear.constant), linear.reach());
        match linear.terms[..] {
            _ if least <= reach.least => Lit::TRUE,
            _ if least > reach.most => Lit::FALSE,
            [(var, weight)] => var.is(weight > 0),
            // Of a gate and its negation, the one with more positive weights is kept.
            _ if -reach.least > reach.most => {
                linear.negate();
                !self.gate(linear.terms, 1 - least)
            }
            _ => self.gate(linear.terms, least),
        }
    }

    fn gate(&mut self, terms: Vec<(Var, i64)>, least: i64) -> Lit {
        let sum = *self.sum_of.entry(terms.into()).or_insert_with_key(|terms| self.system.sums.push(terms));
        let var = self.var_of.entry(Gate { sum, least }).or_insert_with_key(|&gate| {
            self.system.gates.push(gate);
            Var::new(self.system.var_count() - 1)
        });
        var.is(true)
    }

    /// If the guard holds, the sum is within the span.
    pub fn require(&mut self, origin: Origin, guard: Lit, mut linear: Linear, span: Span) -> Stoppable<()> {
        linear.collect_terms();
        let (mut span, reach) = (span.shifted(-linear.constant), linear.reach());
        if guard == Lit::FALSE || span.within(reach) == Span::ANY {
            return Ok(());
        }
        if span.and(reach).is_empty() && guard != Lit::TRUE {
            return self.require(origin, Lit::TRUE, [guard].into_iter().collect(), Span::at_most(0));
        }
        if -reach.least > reach.most {
            linear.negate();
            span = span.negated();
        }
        let sum = self.system.sums.push(&linear.terms);
        self.system.rows.push(Row { sum, guard, span: span.within(linear.reach()), origin });
        self.checkpoint(0)
    }

    /// As [`Self::require`] without a guard, for variables in rising order. It keeps no copy of a long list.
    pub fn require_count(&mut self, origin: Origin, vars: impl IntoIterator<Item = Var>, span: Span) -> Stoppable<()> {
        let sum = self.system.sums.push_count(vars);
        let span = span.within(self.system.sum(sum).reach());
        if span != Span::ANY {
            self.system.rows.push(Row { sum, guard: Lit::TRUE, span, origin });
        }
        self.checkpoint(0)
    }

    /// If the guard holds, so does one of the literals.
    pub fn require_any(&mut self, origin: Origin, guard: Lit, lits: Vec<Lit>) -> Stoppable<()> {
        self.require(origin, guard, self.spelled_out(lits).into_iter().collect(), Span::at_least(1))
    }

    /// The same choice, with each "or" replaced by its inputs, so that a sum that could be over slots alone is.
    pub fn spelled_out(&self, mut pending: Vec<Lit>) -> Vec<Lit> {
        let mut lits = Vec::new();
        while let Some(lit) = pending.pop() {
            match self.inputs_of_or(lit) {
                Some(inputs) => pending.extend(inputs.iter().map(|var| var.is(true))),
                None => lits.push(lit),
            }
        }
        lits.sort_unstable();
        lits.dedup();
        lits
    }

    /// If the literal is a gate which says that one of some variables is true, those.
    pub fn inputs_of_or(&self, lit: Lit) -> Option<&[Var]> {
        let gate = self.system.gate(lit.parts().filter(|part| part.1)?.0)?;
        Some(self.system.sum(gate.sum)).filter(|sum| gate.least == 1 && sum.is_count()).map(|sum| sum.vars)
    }

    /// The system with only these slots open, and without the gates that nothing reads.
    pub fn finish(self, open: FixedBitSet) -> Stoppable<System> {
        let Builder { model, geometry, system: old, budget, halt, .. } = self;
        if old.gates.is_empty() && open == old.open {
            return Ok(old);
        }
        let mut new = Builder::new(model, open, geometry, budget, halt);
        let as_slot = |var: Var| if new.system.is_open(var) { var.is(true) } else { Lit::FALSE };
        let mut renamed: Vec<Lit> = (0..old.slot_count()).map(Var::new).map(as_slot).collect();
        let copy = |sum: SumId, renamed: &[Lit]| {
            let mut linear = Linear::default();
            old.sum(sum).terms().for_each(|(var, weight)| linear.add(renamed[var.index()], weight));
            linear
        };
        let is_read = read_vars(&old);
        for (var, gate) in old.gates() {
            let is_read = is_read.contains(var.index());
            renamed.push(if is_read { new.at_least(copy(gate.sum, &renamed), gate.least) } else { Lit::FALSE });
        }
        let rename = |lit: Lit| lit.parts().map_or(lit, |(var, value)| renamed[var.index()].is(value));
        for row in &old.rows {
            new.require(row.origin, rename(row.guard), copy(row.sum, &renamed), row.span)?;
        }
        if let Some((sum, constant)) = old.measure {
            let linear = copy(sum, &renamed);
            new.measure(Linear { constant: linear.constant + constant, ..linear });
        }
        new.system.graphs = old.graphs.iter().map(|graph| graph.renamed(rename)).collect();
        Ok(System { folds: old.folds, ..new.system })
    }

    pub fn measure(&mut self, mut linear: Linear) {
        linear.collect_terms();
        self.system.measure = Some((self.system.sums.push(&linear.terms), linear.constant));
    }
}

/// The variables that a row, a graph or the objective depends on.
fn read_vars(system: &System) -> FixedBitSet {
    let mut is_read = FixedBitSet::with_capacity(system.var_count());
    let sums = system.rows.iter().map(|row| row.sum).chain(system.measure.map(|measure| measure.0));
    is_read.extend(sums.flat_map(|sum| system.sum(sum).vars).map(|var| var.index()));
    let lits = system.rows.iter().map(|row| row.guard).chain(system.graphs.iter().flat_map(|graph| graph.lits()));
    is_read.extend(lits.filter_map(Lit::parts).map(|(var, _)| var.index()));
    for (var, gate) in system.gates().rev() {
        if is_read.contains(var.index()) {
            is_read.extend(system.sum(gate.sum).vars.iter().map(|var| var.index()));
        }
    }
    is_read
}
