//! Words for people who read a formula: headings over its clauses, and what each helper variable says.

use itertools::Itertools;

use super::{Cnf, Lit};

/// A longer list is shown by its ends.
const LONGEST_LIST: usize = 8;

#[derive(Clone, Debug)]
pub(crate) enum Note {
    /// What the clauses up to the next `Rule` state together.
    Rule(String),
    /// What the clauses up to the next heading state.
    Group(String),
    /// This variable was made here.
    Helper(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Notes {
    /// A short name for each of the first variables. The rest are helpers.
    labels: Vec<String>,
    /// For each helper.
    meanings: Vec<String>,
    /// In order, each with the number of clauses before it.
    placed: Vec<(usize, Note)>,
}

impl Notes {
    pub fn new(labels: Vec<String>) -> Self {
        Notes { labels, meanings: Vec::new(), placed: Vec::new() }
    }

    /// A literal by its label, or by its number if it is a helper.
    pub fn label(&self, lit: Lit) -> String {
        let not = if lit.is_negative() { "not " } else { "" };
        match lit.variable().checked_sub(1).and_then(|index| self.labels.get(index)) {
            Some(label) => format!("{not}{label}"),
            None => format!("{not}#{}", lit.variable()),
        }
    }

    pub fn list(&self, lits: &[Lit]) -> String {
        let labels = |lits: &[Lit]| lits.iter().map(|&lit| self.label(lit)).join(", ");
        if lits.len() <= LONGEST_LIST {
            return labels(lits);
        }
        format!("{}, ..., {} ({} in all)", labels(&lits[..2]), labels(&lits[lits.len() - 1..]), lits.len())
    }

    pub fn meaning(&self, helper: usize) -> &str {
        &self.meanings[helper - self.labels.len() - 1]
    }

    /// The notes of a formula with this many clauses, each with the number of clauses before it.
    /// A heading over nothing is left out.
    pub fn placed(&self, clauses: usize) -> Vec<(usize, &Note)> {
        let mut kept = Vec::new();
        // Going backwards: whether anything stands between this note and the next group, or the next rule.
        let (mut end, mut fills_group, mut fills_rule) = (clauses, false, false);
        for (start, note) in self.placed.iter().rev() {
            if *start < end || matches!(note, Note::Helper(_)) {
                (end, fills_group, fills_rule) = (*start, true, true);
            }
            let is_kept = match note {
                Note::Helper(_) => true,
                Note::Group(_) => std::mem::take(&mut fills_group),
                Note::Rule(_) => {
                    fills_group = false;
                    std::mem::take(&mut fills_rule)
                }
            };
            if is_kept {
                kept.push((*start, note));
            }
        }
        kept.reverse();
        kept
    }

    pub(super) fn add_helper(&mut self, clauses: usize) {
        self.meanings.push(String::new());
        self.placed.push((clauses, Note::Helper(self.labels.len() + self.meanings.len())));
    }
}

/// The words are made only for a formula that keeps notes.
impl Cnf {
    pub fn note_rule(&mut self, words: impl FnOnce() -> String) {
        let clauses = self.clause_count();
        if let Some(notes) = self.notes_mut() {
            notes.placed.push((clauses, Note::Rule(words())));
        }
    }

    pub fn note_group(&mut self, words: impl FnOnce(&Notes) -> String) {
        let clauses = self.clause_count();
        if let Some(notes) = self.notes_mut() {
            notes.placed.push((clauses, Note::Group(words(notes))));
        }
    }

    /// Says what `lit` stands for, in place of what was said before. Only a helper variable, not negated, takes it.
    pub fn describe(&mut self, lit: Lit, words: impl FnOnce(&Notes) -> String) {
        if let Some(notes) = self.notes_mut()
            && !lit.is_negative()
            && let Some(index) = lit.variable().checked_sub(notes.labels.len() + 1)
        {
            notes.meanings[index] = words(notes);
        }
    }

    /// A new variable that stands for `words`.
    pub fn helper(&mut self, words: impl FnOnce(&Notes) -> String) -> Lit {
        let lit = self.fresh();
        self.describe(lit, words);
        lit
    }
}
