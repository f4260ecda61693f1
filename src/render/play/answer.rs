//! What can be found out about a puzzle in a few seconds.

use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::{Deduction, Model, Options, Placement, Reason, Solution, Square, Status, Steps};

const TIME_FOR_SOLUTIONS: Duration = Duration::from_millis(1500);
const TIME_FOR_STEPS: Duration = Duration::from_millis(2500);

pub struct Answer {
    /// Up to two.
    found: Vec<Solution>,
    /// Whether the search for them ended.
    is_certain: bool,
    path: Option<Steps>,
}

impl Answer {
    /// A search that passes a limit costs the page some help, and is no error.
    pub fn of(model: &Model) -> Self {
        let uniqueness = model.unique(&Options::new().timeout(TIME_FOR_SOLUTIONS)).ok();
        let certain = uniqueness.filter(|uniqueness| uniqueness.is_unique().is_some());
        let found = certain.as_ref().map_or_else(Vec::new, |uniqueness| uniqueness.solutions().to_vec());
        let path = found.first().and_then(|_| model.steps(&Options::new().timeout(TIME_FOR_STEPS)).ok());
        let path = path.filter(|path| path.outcome().status() == Status::Solved);
        Answer { found, is_certain: certain.is_some(), path }
    }

    pub fn solutions(&self) -> &'static str {
        match self.found.len() {
            _ if !self.is_certain => "unknown",
            0 => "none",
            1 => "one",
            _ => "several",
        }
    }

    /// What the player should know before starting.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.found.len() {
            _ if !self.is_certain => {
                Some("It is not known whether this puzzle has one solution: the search was cut short.")
            }
            0 => Some("This puzzle has no solution."),
            1 => self
                .path
                .is_none()
                .then_some("The steps took too long to find, so a hint gives a piece without a reason."),
            _ => Some("This puzzle has several solutions, so logic alone does not settle every square."),
        }
    }

    /// The objective's value in a solution.
    pub fn best_value(&self) -> Option<usize> {
        self.found.first()?.objective()
    }

    pub fn solution(&self) -> Option<Value> {
        self.found.first().map(|solution| pieces(solution))
    }

    pub fn steps(&self, model: &Model) -> Option<Value> {
        let number = |&square: &Square| model.layout().locate(square).ok().map(|cell| cell.index());
        let step = |step: &Deduction| {
            let reasons = step.because().iter().flat_map(Reason::squares).filter_map(number).unique().collect_vec();
            let excluded = step.excluded().iter().filter_map(number).collect_vec();
            let board = step.placed();
            let keeps_off = board.pieces().filter(|piece| !model.protected_from(piece.kind()).is_empty());
            let attacked: FxHashSet<Square> = keeps_off.flat_map(|piece| board.attacks(piece.square())).collect();
            let unattacked =
                step.excluded().iter().filter(|square| !attacked.contains(square)).filter_map(number).collect_vec();
            json!({ "unattacked": unattacked, "sentence": step.to_string(), "placed": pieces(step.placed()), "excluded": excluded, "reasons": reasons })
        };
        Some(self.path.as_ref()?.steps().iter().map(step).collect())
    }
}

/// Each is a square and a kind.
fn pieces(board: &Placement) -> Value {
    board.slots.slots().iter().map(|slot| json!([slot.cell.index(), slot.kind.index()])).collect()
}
