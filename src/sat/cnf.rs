//! A formula in conjunctive normal form, and the one sink that builds it.

use std::ops::{Add, Not};

use rustc_hash::FxHashMap;

use super::{Encodings, Notes};
use crate::base::error::{Error, Result};
use crate::base::memory::Bytes;

/// varisat misbehaves past this many variables, without a check of its own.
const MAX_VARIABLES: usize = (1 << 28) - 1;

/// In a formula and its solver together, fitted to measured runs.
const BYTES_PER_VARIABLE: f64 = 350.0;
const BYTES_PER_LITERAL: f64 = 20.0;

/// How often a growing formula is held against its budget.
const CLAUSES_BETWEEN_CHECKS: usize = 1024;

/// A variable or its negation. Variables count from 1, as in DIMACS; variable 0 is the constant true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(u32);

impl Lit {
    pub const TRUE: Lit = Lit(0);
    pub const FALSE: Lit = Lit(1);

    pub fn positive(variable: usize) -> Lit {
        Lit((variable as u32) << 1)
    }

    pub fn from_dimacs(number: i32) -> Lit {
        Lit::positive(number.unsigned_abs() as usize).is(number > 0)
    }

    pub fn dimacs(self) -> i32 {
        if self.is_negative() { -(self.variable() as i32) } else { self.variable() as i32 }
    }

    pub fn variable(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }

    /// The literal that says this one has `value`.
    pub fn is(self, value: bool) -> Lit {
        if value { self } else { !self }
    }

    /// A dense index, two for each variable.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

/// A value for each variable.
#[derive(Clone, Debug)]
pub(crate) struct Assignment(Vec<bool>);

impl Assignment {
    /// Variables that `true_lits` leaves out are false.
    pub fn new(variables: usize, true_lits: impl IntoIterator<Item = Lit>) -> Self {
        let mut values = vec![false; variables + 1];
        values[0] = true;
        for lit in true_lits {
            values[lit.variable()] = !lit.is_negative();
        }
        Assignment(values)
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.0[lit.variable()] != lit.is_negative()
    }
}

/// The size of a formula, counted or estimated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub variables: f64,
    pub literals: f64,
}

impl Size {
    /// What the formula and one varisat solver that holds it take together.
    pub fn bytes(self) -> Bytes {
        Bytes(self.variables * BYTES_PER_VARIABLE + self.literals * BYTES_PER_LITERAL)
    }

    pub fn admit(self, budget: Bytes) -> Result<()> {
        budget.admit("the formula", self.bytes())?;
        if self.variables > MAX_VARIABLES as f64 {
            return Err(Error::limit(format!("the formula would pass varisat's limit of {MAX_VARIABLES} variables")));
        }
        Ok(())
    }
}

impl Add for Size {
    type Output = Size;

    fn add(self, other: Size) -> Size {
        Size { variables: self.variables + other.variables, literals: self.literals + other.literals }
    }
}

/// Clauses, stored flat. Adding one folds constants, drops repeats and sorts its literals.
#[derive(Clone, Debug)]
pub(crate) struct Cnf {
    variables: usize,
    clauses: usize,
    /// Each clause ends with `Lit::TRUE`, which no stored clause holds.
    literals: Vec<Lit>,
    /// Runs of clauses: what they encode, and the number of the first.
    origins: Vec<(&'static str, usize)>,
    gates: FxHashMap<Vec<Lit>, Lit>,
    encodings: Encodings,
    notes: Option<Box<Notes>>,
    budget: Bytes,
    /// Set once the formula outgrows the budget. Later clauses are dropped, and `finish` fails.
    refusal: Option<Error>,
}

impl Cnf {
    pub fn new(variables: usize) -> Self {
        Self::with_budget(variables, Bytes(f64::INFINITY))
    }

    /// A formula built with a budget must go through [`Cnf::finish`] before it is used.
    pub fn with_budget(variables: usize, budget: Bytes) -> Self {
        let (literals, origins, gates, encodings) = Default::default();
        Cnf { variables, clauses: 0, literals, origins, gates, encodings, notes: None, budget, refusal: None }
    }

    /// Chooses how the counts that are added from now on are stated.
    pub fn with_encodings(self, encodings: Encodings) -> Self {
        Cnf { encodings, ..self }
    }

    pub fn encodings(&self) -> Encodings {
        self.encodings
    }

    /// Keeps notes from now on. `labels` names each variable that there is so far.
    pub fn keep_notes(&mut self, labels: Vec<String>) {
        self.notes = Some(Box::new(Notes::new(labels)));
    }

    pub fn notes(&self) -> Option<&Notes> {
        self.notes.as_deref()
    }

    /// A refused formula takes no more notes.
    pub(super) fn notes_mut(&mut self) -> Option<&mut Notes> {
        if self.refusal.is_some() { None } else { self.notes.as_deref_mut() }
    }

    /// Ends the budgeted building. What callers add afterwards is small, and is never dropped.
    pub fn finish(&mut self) -> Result<()> {
        self.has_room(Size::default());
        self.budget = Bytes(f64::INFINITY);
        self.literals.shrink_to_fit();
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// Whether `more` still fits. Once it does not, the formula is refused.
    pub fn has_room(&mut self, more: Size) -> bool {
        if self.refusal.is_none() {
            self.refusal = (self.size() + more).admit(self.budget).err();
        }
        self.refusal.is_none()
    }

    pub fn size(&self) -> Size {
        Size { variables: self.variables as f64, literals: (self.literals.len() - self.clauses) as f64 }
    }

    pub fn variable_count(&self) -> usize {
        self.variables
    }

    pub fn clause_count(&self) -> usize {
        self.clauses
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.literals.split(|&lit| lit == Lit::TRUE).take(self.clauses)
    }

    /// Names what the next clauses encode.
    pub fn tag(&mut self, origin: &'static str) {
        self.origins.push((origin, self.clauses));
    }

    /// The number of clauses of each origin, in order of first use.
    pub fn clauses_by_origin(&self) -> Vec<(&'static str, usize)> {
        let mut totals: Vec<(&'static str, usize)> = Vec::new();
        let ends = self.origins.iter().skip(1).map(|run| run.1).chain([self.clauses]);
        for (&(origin, start), end) in self.origins.iter().zip(ends) {
            if start == end {
                continue;
            }
            match totals.iter_mut().find(|total| total.0 == origin) {
                Some(total) => total.1 += end - start,
                None => totals.push((origin, end - start)),
            }
        }
        totals
    }

    pub fn fresh(&mut self) -> Lit {
        self.variables += usize::from(self.refusal.is_none());
        let clauses = self.clauses;
        if let Some(notes) = self.notes_mut() {
            notes.add_helper(clauses);
        }
        Lit::positive(self.variables)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        if self.refusal.is_some()
            || (self.clauses.is_multiple_of(CLAUSES_BETWEEN_CHECKS) && !self.has_room(Size::default()))
        {
            return;
        }
        let start = self.literals.len();
        self.literals.extend(clause);
        match normalise(&mut self.literals[start..]) {
            Some(length) => {
                self.literals.truncate(start + length);
                self.literals.push(Lit::TRUE);
                self.clauses += 1;
            }
            None => self.literals.truncate(start),
        }
    }

    /// A literal `y` with `y <-> l1 or l2 or ...`. Equal requests share one variable.
    pub fn any(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let mut lits: Vec<Lit> = lits.into_iter().collect();
        let Some(length) = normalise(&mut lits) else { return Lit::TRUE };
        lits.truncate(length);
        if length <= 1 || self.refusal.is_some() {
            return lits.first().copied().unwrap_or(Lit::FALSE);
        }
        if let Some(&gate) = self.gates.get(&lits) {
            return gate;
        }
        let gate = self.helper(|notes| format!("at least one of {}", notes.list(&lits)));
        for &lit in &lits {
            self.add([!lit, gate]);
        }
        self.add(lits.iter().copied().chain([!gate]));
        self.gates.insert(lits, gate);
        gate
    }

    /// A literal `y` with `y <-> a and b`.
    pub fn both(&mut self, a: Lit, b: Lit) -> Lit {
        !self.any([!a, !b])
    }

    /// For a helper that each of `causes` makes true: where helpers are to be fixed, nothing else does.
    pub fn only_if_any(&mut self, helper: Lit, causes: impl IntoIterator<Item = Lit>) {
        if self.encodings.fixes_helpers {
            self.add(causes.into_iter().chain([!helper]));
        }
    }
}

/// Sorts a clause and moves its distinct, non-constant literals to the front. `None` if it is always true.
fn normalise(clause: &mut [Lit]) -> Option<usize> {
    clause.sort_unstable();
    let (mut length, mut previous) = (0, Lit::FALSE);
    for i in 0..clause.len() {
        let lit = clause[i];
        if lit == !previous {
            return None;
        }
        if lit != previous {
            (clause[length], previous) = (lit, lit);
            length += 1;
        }
    }
    Some(length)
}
