//! Where the backtracker's solutions go.

use crate::base::halt::Stoppable;
use crate::model::SlotSet;

pub(super) trait Visitor {
    /// Whether a number of solutions will do in place of their boards.
    fn only_counts(&self) -> bool;

    fn board(&mut self, board: SlotSet) -> Stoppable<()>;

    /// Takes the solutions that were only counted, and the nodes that were visited, since the last report.
    fn report(&mut self, solutions: u64, nodes: u64);
}
