//! The record by which columns are chosen to branch on.

use super::simplex::WHOLE;
use crate::lower::{Lit, Var};

const RELIABLE_SAMPLES: u32 = 4;

#[derive(Clone, Copy)]
struct Mean {
    value: f64,
    samples: u32,
}

/// For each column and value, what the bound has gained for each unit by which the column's share moved there
/// (pseudo-costs: Bénichou and others, 1971).
pub(super) struct Gains(Vec<[Mean; 2]>);

impl Gains {
    pub fn new(columns: usize) -> Gains {
        Gains(vec![[Mean { value: 1.0, samples: 0 }; 2]; columns])
    }

    pub fn record(&mut self, lit: Lit, distance: f64, gain: f64) {
        let Some((column, value)) = lit.parts() else { return };
        let mean = &mut self.0[column.index()][usize::from(value)];
        mean.samples = mean.samples.saturating_add(1);
        mean.value += (gain.max(0.0) / distance - mean.value) / f64::from(mean.samples);
    }

    pub fn are_reliable(&self, column: Var) -> bool {
        self.0[column.index()].iter().all(|mean| mean.samples >= RELIABLE_SAMPLES)
    }

    /// Of the column as 1 and as 0.
    pub fn expected(&self, column: Var, share: f64) -> [f64; 2] {
        let [zero, one] = self.0[column.index()];
        [one.value * (1.0 - share), zero.value * share]
    }

    /// A guess at the share of a node's tree that lies under this branch.
    pub fn weight_of_branch(&self, lit: Lit, distance: f64) -> f64 {
        let Some((column, _)) = lit.parts() else { return 0.5 };
        let [own, other] = self.expected(column, 1.0 - distance);
        ((other + WHOLE) / (own + other + 2.0 * WHOLE)).clamp(0.2, 0.5)
    }
}
