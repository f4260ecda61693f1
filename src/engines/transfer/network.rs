//! A problem as the sweep sees it: sites that each take one option, and conditions on them. It has no geometry.

use rustc_hash::FxHashSet;

use super::graphs::SiteGraph;
use super::sites::{Choice, Pick, Site};
use crate::base::lists::Lists;
use crate::lower::{Lit, Lowered, Span, Var};
use crate::model::{Amount, Cell, Kind};

/// Unless the guard is false, the weights of the true variables add up to within the span.
pub(super) struct Condition {
    pub guard: Lit,
    pub terms: Vec<(Var, i64)>,
    pub span: Span,
    /// Whether it is about the whole board, and so says nothing about which sites should be swept together.
    pub is_total: bool,
}

/// What becomes of a board's grade, which is the sum of its options' weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grading {
    /// Boards are counted grade by grade, and other grades are no solutions.
    Within(Amount),
    /// Only boards of the least grade are counted.
    Least,
}

pub(super) struct Network {
    pub lowered: Lowered,
    pub sites: Vec<Site>,
    /// For each slot, the option that has it, if any board can.
    pub choices: Vec<Option<Choice>>,
    /// Pairs that no solution has both of, each once, in order.
    pub clashes: Vec<(Choice, Choice)>,
    /// For each site, its options that are in a longer set of which only one is taken, with the number of that set.
    pub cliques: Lists<(u8, u32)>,
    pub conditions: Vec<Condition>,
    pub graphs: Vec<SiteGraph>,
    /// The image of each cell, under each map by which the sites are folded.
    pub folds: Vec<Vec<Cell>>,
    /// The sites whose second option is taken just if a gate is true.
    pub helpers: Vec<(usize, Var)>,
    /// For each site, the weight of each option.
    pub weights: Vec<Vec<u32>>,
    pub grading: Grading,
    /// A grade, plus the first and times the second, is what it measures.
    pub scale: (i64, i64),
}

/// Sets of sites.
pub(super) type Ties = Lists<u32>;

impl Network {
    /// What is measured on a board of this grade.
    pub fn value_of(&self, grade: usize) -> usize {
        ((grade as i64 + self.scale.0) * self.scale.1) as usize
    }

    /// A new site, whose second option is taken just if the variable is true.
    pub fn add_helper(&mut self, var: Var) -> usize {
        self.helpers.push((self.sites.len(), var));
        self.sites.push(Site { cells: Vec::new(), options: vec![Vec::new(); 2] });
        self.sites.len() - 1
    }

    /// The options of a square's site that make the literal true, if any does.
    pub fn presence(&self, lit: Lit) -> Option<Pick> {
        let (var, _) = lit.parts()?;
        let slots = self.lowered.any_of(&var).expect("a vertex is present if its square holds one of some kinds");
        let picks = slots.iter().filter_map(|slot| self.choices[slot.index()]).map(Pick::from);
        picks.reduce(|one, other| Pick { options: one.options | other.options, ..one })
    }

    pub fn is_listed_clash(&self, first: Choice, second: Choice) -> bool {
        self.clashes.binary_search(&(first.min(second), first.max(second))).is_ok()
    }

    pub fn clash(&self, first: Choice, second: Choice) -> bool {
        let cliques = |choice: Choice| {
            self.cliques.get(choice.site as usize).iter().filter(move |entry| entry.0 == choice.option)
        };
        self.is_listed_clash(first, second) || cliques(first).any(|own| cliques(second).any(|other| own.1 == other.1))
    }

    /// The sets of sites that a condition ties together, without those that have no choice.
    pub fn ties(&self) -> Ties {
        let mut ties: Ties = self.clashes.iter().map(|(first, second)| [first.site, second.site]).collect();
        for Condition { guard, terms, .. } in self.conditions.iter().filter(|condition| !condition.is_total) {
            ties.push(
                self.sites_behind(terms.iter().map(|term| term.0).chain(guard.parts().map(|part| part.0)).collect()),
            );
        }
        for &(site, gate) in &self.helpers {
            ties.push(self.sites_behind(vec![gate]).into_iter().chain([site as u32]));
        }
        for sites in self.graphs.iter().flat_map(SiteGraph::ties) {
            ties.push(sites.map(|site| site as u32));
        }
        ties
    }

    /// For each kind, that the board has no more of it than any solution has.
    pub fn caps(&self) -> Vec<Condition> {
        let (model, counts) = (&self.lowered.model, self.lowered.counts([]));
        let cap = |kind: Kind| {
            let vars = (0..model.slot_count()).map(Var::new).filter(|&var| self.lowered.slot(var).kind == kind);
            let span = Span::at_most(counts[kind.index()].most() as i64);
            Condition { guard: Lit::TRUE, terms: vars.map(|var| (var, 1)).collect(), span, is_total: true }
        };
        model.kinds().map(cap).collect()
    }

    fn sites_behind(&self, mut pending: Vec<Var>) -> Vec<u32> {
        let (mut sites, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(var) = pending.pop() {
            match self.lowered.gate(var) {
                None => sites.extend(self.choices[var.index()].map(|choice| choice.site)),
                Some(gate) if seen.insert(gate.sum) => pending.extend(self.lowered.sum(gate.sum).vars),
                Some(_) => {}
            }
        }
        sites.retain(|&site| self.sites[site as usize].options.len() > 1);
        sites.sort_unstable();
        sites.dedup();
        sites
    }
}
