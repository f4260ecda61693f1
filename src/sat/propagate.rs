//! Unit propagation, to prune cubes and to shrink a formula before a solver loads it.

use super::{Cnf, Lit};

/// For each literal, the clauses that hold it.
pub(crate) struct Occurrences<'a> {
    cnf: &'a Cnf,
    clauses: Vec<&'a [Lit]>,
    by_literal: Vec<Vec<u32>>,
}

impl<'a> Occurrences<'a> {
    pub fn new(cnf: &'a Cnf) -> Self {
        let clauses: Vec<&[Lit]> = cnf.clauses().collect();
        let mut by_literal = vec![Vec::new(); 2 * cnf.variable_count() + 2];
        for (number, clause) in clauses.iter().enumerate() {
            for lit in *clause {
                by_literal[lit.index()].push(number as u32);
            }
        }
        Occurrences { cnf, clauses, by_literal }
    }

    /// What the unit clauses imply, or `None` if they conflict.
    pub fn propagator(&self) -> Option<Propagator<'_>> {
        let mut is_true = vec![false; self.by_literal.len()];
        is_true[Lit::TRUE.index()] = true;
        let mut propagator = Propagator { index: self, is_true, trail: Vec::new() };
        let mut short = self.clauses.iter().filter(|clause| clause.len() <= 1);
        short.all(|clause| clause.first().is_some_and(|&unit| propagator.assume(unit))).then_some(propagator)
    }
}

/// A partial assignment that is closed under unit propagation.
#[derive(Clone)]
pub(crate) struct Propagator<'a> {
    index: &'a Occurrences<'a>,
    is_true: Vec<bool>,
    trail: Vec<Lit>,
}

impl Propagator<'_> {
    pub fn value(&self, lit: Lit) -> Option<bool> {
        (self.is_true[lit.index()] || self.is_true[(!lit).index()]).then(|| self.is_true[lit.index()])
    }

    /// False on a conflict, after which only [`Self::undo`] makes sense.
    pub fn assume(&mut self, lit: Lit) -> bool {
        if let Some(value) = self.value(lit) {
            return value;
        }
        let mut next = self.trail.len();
        self.set(lit);
        let index = self.index;
        while let Some(&assigned) = self.trail.get(next) {
            next += 1;
            for &number in &index.by_literal[(!assigned).index()] {
                let mut alive = index.clauses[number as usize].iter().filter(|&&lit| !self.is_true[(!lit).index()]);
                match (alive.next(), alive.next()) {
                    (None, _) => return false,
                    (Some(&unit), None) if !self.is_true[unit.index()] => self.set(unit),
                    _ => {}
                }
            }
        }
        true
    }

    fn set(&mut self, lit: Lit) {
        self.is_true[lit.index()] = true;
        self.trail.push(lit);
    }

    /// A point to [`undo`](Self::undo) back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for lit in self.trail.drain(mark..) {
            self.is_true[lit.index()] = false;
        }
    }

    /// The clauses that are still open, over the open variables renumbered in their order.
    pub fn residual(&self) -> (Cnf, Renaming) {
        let mut open = 0;
        let rename = |variable| match self.value(Lit::positive(variable)) {
            Some(value) => Lit::TRUE.is(value),
            None => {
                open += 1;
                Lit::positive(open)
            }
        };
        let renaming = Renaming((0..=self.index.cnf.variable_count()).map(rename).collect());
        let mut cnf = Cnf::new(open).with_encodings(self.index.cnf.encodings());
        for clause in &self.index.clauses {
            if !clause.iter().any(|lit| self.is_true[lit.index()]) {
                cnf.add(clause.iter().map(|&lit| renaming.lit(lit)));
            }
        }
        (cnf, renaming)
    }
}

/// What each literal of a formula has become in a residual: a constant, or a literal of the smaller formula.
pub(crate) struct Renaming(Vec<Lit>);

impl Renaming {
    pub fn lit(&self, original: Lit) -> Lit {
        self.0[original.variable()].is(!original.is_negative())
    }
}
