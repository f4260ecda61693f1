//! A problem as the sweep sees it: sites that each take one option, and conditions on them. It has no geometry.

use crate::logic::{Circuit, Wire};
use crate::model::{Amount, Cell, Slot};

/// A place where the sweep makes one decision: a square, or all the squares that a symmetry ties together.
pub(super) struct Site {
    /// Empty for a helper, whose option follows from those of the other sites.
    pub cells: Vec<Cell>,
    /// The pieces that each option puts on the board.
    pub options: Vec<Vec<Slot>>,
}

/// One option of one site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    pub site: u32,
    pub option: u8,
}

/// Holds if the site takes one of some options.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub site: usize,
    /// A bit for each option. There is one for each of 64 kinds, and one for no piece.
    pub options: u128,
}

impl Pick {
    pub fn has(self, option: usize) -> bool {
        self.options >> option & 1 == 1
    }

    pub fn negated(self) -> Pick {
        Pick { options: !self.options, ..self }
    }
}

/// Holds if `pick` does and, where there are routes, every pick of one of them.
#[derive(Clone)]
pub(super) struct Term {
    pub pick: Pick,
    pub routes: Vec<Vec<Pick>>,
}

impl From<Pick> for Term {
    fn from(pick: Pick) -> Term {
        Term { pick, routes: Vec::new() }
    }
}

/// Unless the guard fails, the number of terms that hold is within the amount.
pub(super) struct Quota {
    pub guard: Option<Pick>,
    pub terms: Vec<Term>,
    pub amount: Amount,
}

impl Quota {
    pub fn picks(&self) -> impl Iterator<Item = Pick> + '_ {
        let terms = self.terms.iter().flat_map(|term| term.routes.iter().flatten().chain([&term.pick]));
        terms.chain(&self.guard).copied()
    }
}

/// The weights of the picks that hold add up to within the amount.
pub(super) struct Load {
    pub terms: Vec<(Pick, usize)>,
    pub amount: Amount,
}

/// Wires of a circuit that must all be true.
pub(super) struct Logic {
    pub circuit: Circuit,
    pub wires: Vec<Wire>,
    /// For each gate that looks at a square, when it is true. `None` if never, or if it is another gate.
    pub picks: Vec<Option<Pick>>,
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
    pub sites: Vec<Site>,
    /// Pairs that no solution has both of, each once, in order.
    pub clashes: Vec<(Choice, Choice)>,
    pub quotas: Vec<Quota>,
    /// Quotas over the whole board. They say nothing about which sites should be swept together.
    pub totals: Vec<Quota>,
    pub loads: Vec<Load>,
    pub logic: Vec<Logic>,
    /// For each site, the weight of each option.
    pub weights: Vec<Vec<u32>>,
    pub grading: Grading,
    /// For a maximum, grades count down from this value.
    pub ceiling: Option<usize>,
}

impl Network {
    /// What the model measures on a board of this grade.
    pub fn value_of(&self, grade: usize) -> usize {
        self.ceiling.map_or(grade, |ceiling| ceiling - grade)
    }

    pub fn clash(&self, first: Choice, second: Choice) -> bool {
        self.clashes.binary_search(&(first.min(second), first.max(second))).is_ok()
    }

    /// The sets of sites that a condition ties together, without those that have no choice.
    pub fn ties(&self) -> Ties {
        let mut ties = Ties { sites: Vec::new(), ends: Vec::new() };
        for (first, second) in &self.clashes {
            ties.sites.extend([first.site, second.site]);
            ties.ends.push(ties.sites.len());
        }
        let mut tie = |picks: &mut dyn Iterator<Item = Pick>| {
            let open = picks.filter(|pick| self.sites[pick.site].options.len() > 1);
            let mut sites: Vec<u32> = open.map(|pick| pick.site as u32).collect();
            sites.sort_unstable();
            sites.dedup();
            ties.sites.extend(sites);
            ties.ends.push(ties.sites.len());
        };
        for quota in &self.quotas {
            tie(&mut quota.picks());
        }
        for Logic { circuit, wires, picks } in &self.logic {
            for &wire in wires {
                tie(&mut circuit.gates_behind(&[wire]).into_iter().filter_map(|gate| picks[gate]));
            }
        }
        ties
    }
}

/// Sets of sites, stored end to end.
pub(super) struct Ties {
    sites: Vec<u32>,
    ends: Vec<usize>,
}

impl Ties {
    pub fn get(&self, index: usize) -> &[u32] {
        &self.sites[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.ends.len()).map(|index| self.get(index))
    }

    /// The sizes of all the sets together.
    pub fn size(&self) -> usize {
        self.sites.len()
    }
}
