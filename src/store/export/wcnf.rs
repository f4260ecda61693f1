//! An objective as soft clauses.

use std::collections::BTreeMap;

use crate::encode::Encoding;
use crate::model::Sense;
use crate::sat::Lit;

/// How a MaxSAT solver's cost follows from the objective's value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cost {
    Value,
    /// For a maximum: what the value lacks of this.
    Shortfall(usize),
}

impl Cost {
    pub fn of(self, value: usize) -> Option<usize> {
        match self {
            Cost::Value => Some(value),
            Cost::Shortfall(most) => most.checked_sub(value),
        }
    }
}

/// Each thing that the objective counts is wished away, or wished for.
#[derive(Clone, Debug)]
pub(super) struct SoftClauses {
    /// Each clause is one literal.
    pub weights: BTreeMap<Lit, usize>,
    pub cost: Cost,
}

impl SoftClauses {
    pub fn new(encoding: &mut Encoding, sense: Sense) -> Self {
        let (is_wanted, cost) = match sense {
            Sense::Minimize => (false, Cost::Value),
            Sense::Maximize => {
                (true, Cost::Shortfall(encoding.measured.iter().fold(0, |most, term| term.1.saturating_add(most))))
            }
        };
        let mut weights = BTreeMap::new();
        for (lit, weight) in &encoding.measured {
            *weights.entry(lit.is(is_wanted)).or_default() += weight;
        }
        weights.remove(&Lit::TRUE);
        // Not every solver takes an empty soft clause.
        if let Some(weight) = weights.remove(&Lit::FALSE) {
            encoding.cnf.note_group(|_| "the cost that every board has".to_owned());
            let never = encoding.cnf.helper(|_| "false".to_owned());
            encoding.cnf.add([!never]);
            weights.insert(never, weight);
        }
        SoftClauses { weights, cost }
    }
}
