//! Branch and bound: whether there is a solution that costs at most a target. Open branches wait on the heap.

use super::gains::Gains;
use super::node::{Node, Refuted};
use super::program::{Choice, Column, Program};
use super::proof::Proof;
use super::tableau::{TOLERANCE, Tableau};
use crate::base::halt::{Effort, Halt, Stoppable};

/// Pivots between two reports of effort.
const BURST: usize = 32;
/// A relaxation that takes more pivots than this for each row and column is going round in circles.
const PIVOTS_PER_VARIABLE: usize = 4;
/// The tableau's objective may be this far above what its weights prove before it is made anew.
const DRIFT: f32 = 0.05;
const EFFORT_PER_BLOCK: u64 = 2;
const EFFORT_PER_PIVOT: u64 = 400;
const EFFORT_PER_IMAGE: Effort = Effort(15);

pub(super) struct Tree<'a> {
    pub program: &'a Program,
    /// The symmetries of the solutions, as the image of each column.
    images: &'a [Vec<Column>],
    halt: &'a Halt,
    pub target: usize,
    pub gains: Gains,
    pub proof: Proof,
    /// Decisions that follow at the current node, and are not made yet.
    pending: Vec<(Column, Choice)>,
    /// Tableaus to use again.
    pub unused: Vec<Tableau>,
    pub nodes: u64,
}

/// A node whose last branch is still to be made.
struct Task {
    node: Node,
    tableau: Tableau,
    /// The share of that branch's column in the parent's relaxation, if it was a fraction.
    share: Option<f32>,
}

pub(super) enum Verdict {
    Refuted,
    /// The relaxation has no fractions.
    Whole,
    /// The other choice for this column is refuted.
    Forced(Column, Choice),
    /// On this column, which has this share.
    Branch(Column, f32),
}

impl<'a> Tree<'a> {
    pub fn new(program: &'a Program, images: &'a [Vec<Column>], halt: &'a Halt) -> Self {
        let (gains, proof) = (Gains::new(program.columns()), Proof::default());
        Tree { program, images, halt, target: 0, gains, proof, pending: Vec::new(), unused: Vec::new(), nodes: 0 }
    }

    /// The first choice with at most `target` counted columns that `accept` takes. `None` proves that there is none.
    pub fn search<T>(&mut self, target: usize, accept: impl Fn(&[Column]) -> Option<T>) -> Stoppable<Option<T>> {
        self.target = target;
        let Ok(node) = Node::root(self.program) else { return Ok(None) };
        let mut tasks = vec![Task { node, tableau: Tableau::new(self.program), share: None }];
        while let Some(mut task) = tasks.pop() {
            self.nodes += 1;
            self.pending.clear();
            self.pending.extend(task.node.path.last());
            let branch = loop {
                match self.examine(&mut task)? {
                    Verdict::Refuted => break None,
                    Verdict::Forced(column, choice) => self.pending.push((column, choice)),
                    Verdict::Branch(column, share) => break Some((column, Some(share))),
                    Verdict::Whole => {
                        let chosen = task.rounded();
                        let cost = chosen.iter().filter(|&&column| self.program.is_counted[column]).count();
                        if cost <= target
                            && let Some(found) = accept(&chosen)
                        {
                            return Ok(Some(found));
                        }
                        // It breaks a clash, or a rule that is left out. The search goes on until nothing is open.
                        let mut columns = chosen.into_iter().chain(0..self.program.columns());
                        break columns.find(|&column| task.node.is_open(column)).map(|column| (column, None));
                    }
                }
            };
            let Some((column, share)) = branch else {
                self.unused.push(task.tableau);
                continue;
            };
            // Placing comes first, which `Node::ban_images` relies on.
            let mut first = Task { node: task.node.clone(), tableau: self.copy(&task.tableau), share };
            first.node.path.push((column, Choice::Placed));
            task.node.path.push((column, Choice::Banned));
            tasks.extend([Task { share, ..task }, first]);
        }
        Ok(None)
    }

    pub fn copy(&mut self, tableau: &Tableau) -> Tableau {
        let mut copy = self.unused.pop().unwrap_or_default();
        copy.copy_from(tableau);
        copy
    }

    /// An objective past this should prove that the target is missed.
    pub fn limit(&self) -> f32 {
        self.target as f32 + TOLERANCE
    }

    /// Makes the pending decisions, and those that follow by counting, by symmetry and by reduced costs.
    fn examine(&mut self, Task { node, tableau, share }: &mut Task) -> Stoppable<Verdict> {
        loop {
            self.halt.spend(EFFORT_PER_IMAGE.times(self.images.len() as u64))?;
            if self.propagate(node).is_err() {
                return Ok(Verdict::Refuted);
            }
            let before = tableau.objective;
            self.relax(node, tableau)?;
            if let (Some(share), Some(&(column, choice))) = (share.take(), node.path.last()) {
                self.gains.record(column, choice, share, tableau.objective.min(self.limit()) - before);
            }
            if self.proof.bound() > self.target {
                return Ok(Verdict::Refuted);
            }
            for column in 0..self.program.columns() {
                let forced = self.proof.forced(column, self.target);
                if forced != Choice::Open && node.is_open(column) {
                    self.pending.push((column, forced));
                }
            }
            if self.pending.is_empty() {
                return self.choose(node, tableau);
            }
        }
    }

    fn propagate(&mut self, node: &mut Node) -> Result<(), Refuted> {
        loop {
            node.decide(self.program, &mut self.pending)?;
            for image in self.images {
                node.ban_images(image, &mut self.pending);
            }
            if self.pending.is_empty() {
                return Ok(());
            }
        }
    }

    /// Solves the node's relaxation, and leaves what it proves in `self.proof`. If rounding errors keep the proof
    /// from following the objective, it aims a little higher, and then starts afresh.
    fn relax(&mut self, node: &Node, tableau: &mut Tableau) -> Stoppable<()> {
        let most = PIVOTS_PER_VARIABLE * (self.program.columns() + self.program.rows.len());
        for is_fresh in [false, true] {
            if is_fresh {
                *tableau = Tableau::new(self.program);
            }
            tableau.restrict(|column| node.decision(column), |row| node.is_met(row));
            for limit in [self.limit(), self.limit() + DRIFT] {
                self.improve(tableau, limit, most)?;
                self.proof.weigh(self.program, &node.choices, tableau.weights());
                let is_solved = tableau.objective <= limit && tableau.objective < self.proof.total() + DRIFT;
                if is_solved || self.proof.bound() > self.target {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    pub fn improve(&self, tableau: &mut Tableau, limit: f32, mut most: usize) -> Stoppable<()> {
        loop {
            let pivot_effort = Effort(EFFORT_PER_PIVOT + EFFORT_PER_BLOCK * tableau.size() as u64);
            let pivots = tableau.improve(limit, most.min(BURST));
            // The copy before and the proof after cost about as much as two pivots.
            self.halt.spend(pivot_effort.times(pivots as u64 + 2))?;
            most -= pivots;
            if pivots < BURST {
                return Ok(());
            }
        }
    }
}

impl Task {
    fn rounded(&self) -> Vec<Column> {
        let open = self.tableau.shares().filter(|&(column, share)| self.node.is_open(column) && share > 0.5);
        let placed = (0..self.node.choices.len()).filter(|&column| self.node.decision(column) == Some(true));
        placed.chain(open.map(|(column, _)| column)).collect()
    }
}
