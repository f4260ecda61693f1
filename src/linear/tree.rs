//! Branch and bound, depth first: finds the solutions that cost at most an aim, or shows that there is none.

use fastrand::Rng;

use super::gains::Gains;
use super::program::{Program, Role};
use super::proof::Proof;
use super::relaxation::{Decisions, Relaxation, Workspace};
use super::simplex::{Simplex, WHOLE};
use super::symmetry::{Step, exclude_images};
use super::{Aids, Client, Inference};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::lower::{Lit, Var};

/// A relaxation that takes more pivots than this for each row and column is going round in circles.
const PIVOTS_PER_VARIABLE: usize = 4;
/// A relaxation's objective may be this far above what its multipliers prove before it is made anew.
pub(super) const DRIFT: f64 = 0.1;
/// Single precision cannot tell larger costs apart well enough.
const HEAVIEST_IN_A_TABLEAU: i64 = 1000;
const DEAD_ENDS_IN_A_DIVE: usize = 20;
const EFFORT_PER_IMAGE: u64 = 12;
/// The relaxations that wait for their branches take at most this much room. Others start from the root's.
const MOST_WAITING_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Ever better solutions.
    Improve,
    /// The same, by rounding up the largest shares. It soon comes to a solution, or gives up.
    Dive,
    /// Every solution.
    List,
}

pub(super) struct Tree<'a> {
    pub program: &'a Program,
    root: &'a Simplex,
    aids: &'a Aids<'a>,
    pub client: &'a mut dyn Client,
    pub decisions: Decisions<'a>,
    pub mode: Mode,
    aim: i64,
    path: Vec<Step>,
    /// The symmetries. Those that can still matter at a node come first.
    symmetries: Vec<u32>,
    pub rng: Rng,
    pub gains: Gains,
    pub proof: Proof,
    pub workspace: Workspace,
    /// Literals that follow at the current node, and are not made true yet.
    pending: Vec<Lit>,
    most_dense_entries: usize,
}

/// A node that is still to be examined.
struct Task {
    /// Of the decisions and the path, how much its parent had.
    marks: (usize, usize),
    step: Option<Step>,
    /// How far that step moves its column in the parent's relaxation.
    distance: f64,
    relaxation: Option<Relaxation>,
    symmetries: usize,
    share: f64,
}

pub(super) enum Verdict {
    Refuted,
    Forced(Lit),
    /// Try this first. It is so far from true.
    Branch(Lit, f64),
}

impl<'a> Tree<'a> {
    /// `None` if the rows conflict with what is known.
    pub fn new(
        program: &'a Program,
        root: &'a Simplex,
        known: &[Option<bool>],
        aids: &'a Aids,
        client: &'a mut dyn Client,
    ) -> Option<Self> {
        let mut decisions = program.propagator(&root.matrix.rows)?;
        let weights = program.costs.iter().map(|cost| cost.abs());
        let is_light = weights
            .chain(root.matrix.rows.iter().map(|&row| program.heaviest(row as usize)))
            .all(|weight| weight <= HEAVIEST_IN_A_TABLEAU);
        let known = known.iter().enumerate().filter_map(|(column, value)| Some(Var::new(column).is((*value)?)));
        decisions.decide(known).then(|| Tree {
            program,
            root,
            aids,
            client,
            decisions,
            mode: Mode::Improve,
            aim: 0,
            path: Vec::new(),
            symmetries: (0..aids.symmetries.len() as u32).collect(),
            rng: Rng::with_seed(aids.seed),
            gains: Gains::new(program.columns()),
            proof: Proof::default(),
            workspace: Workspace::default(),
            pending: Vec::new(),
            most_dense_entries: if is_light { aids.most_dense_entries } else { 0 },
        })
    }

    /// Unless a dive gives up, the client then wants no solution that costs at most `aim`, or has heard of them all.
    pub fn search(&mut self, mode: Mode, aim: i64, halt: &Halt) -> Stoppable<()> {
        let mark = self.decisions.trail().len();
        (self.mode, self.aim) = (mode, aim);
        self.client.restart();
        let result = self.descend(halt);
        self.decisions.undo(mark);
        result
    }

    /// Dives again and again, each time another way, until the client wants no more or the search is stopped.
    pub fn dive(&mut self, seed: u64, halt: &Halt) -> Stoppable<()> {
        self.rng.seed(seed);
        while self.client.floor() <= self.client.target().min(self.program.ceiling()) {
            self.search(Mode::Dive, self.program.ceiling(), halt)?;
        }
        Ok(())
    }

    fn descend(&mut self, halt: &Halt) -> Stoppable<()> {
        let (marks, symmetries) = ((self.decisions.trail().len(), 0), self.symmetries.len());
        let mut tasks = vec![Task { marks, step: None, distance: 0.0, relaxation: None, symmetries, share: 1.0 }];
        let (mut waiting_bytes, mut dead_ends) = (0, 0);
        while let Some(mut task) = tasks.pop().filter(|_| self.client.floor() <= self.aim()) {
            self.decisions.undo(task.marks.0);
            self.path.truncate(task.marks.1);
            self.path.extend(task.step);
            self.pending.clear();
            if let Some(step) = task.step {
                let (lit, inference) = match step {
                    Step::Tried(lit) => (lit, Inference::Try(lit)),
                    Step::Done(lit) => (!lit, Inference::Back),
                };
                self.pending.push(lit);
                self.client.follow(inference);
            }
            waiting_bytes -= task.relaxation.as_ref().map_or(0, Relaxation::bytes);
            let mut relaxation = task.relaxation.take().unwrap_or_else(|| Relaxation::Sparse(self.root.clone()));
            let Some((lit, distance)) = self.examine(&mut task, &mut relaxation, halt)? else {
                self.client.advance(task.share);
                self.workspace.recycle(relaxation);
                dead_ends += 1;
                if self.mode == Mode::Dive && dead_ends > DEAD_ENDS_IN_A_DIVE && !tasks.is_empty() {
                    return Ok(());
                }
                continue;
            };
            self.client.advance(0.0);
            let (marks, symmetries) = ((self.decisions.trail().len(), self.path.len()), task.symmetries);
            let copy = (waiting_bytes < MOST_WAITING_BYTES).then(|| self.workspace.copy(&relaxation));
            // The side that moves the relaxation further has the smaller tree.
            let first = self.gains.weight_of_branch(lit, distance);
            let sides = [
                (Step::Done(lit), 1.0 - distance, copy, 1.0 - first),
                (Step::Tried(lit), distance, Some(relaxation), first),
            ];
            for (step, distance, relaxation, weight) in sides {
                waiting_bytes += relaxation.as_ref().map_or(0, Relaxation::bytes);
                tasks.push(Task {
                    marks,
                    step: Some(step),
                    distance,
                    relaxation,
                    symmetries,
                    share: task.share * weight,
                });
            }
        }
        if self.mode != Mode::List {
            self.client.prove(self.aim() + 1);
        }
        Ok(())
    }

    pub fn aim(&self) -> i64 {
        self.aim.min(self.client.target())
    }

    /// An objective past this should prove that the aim is missed.
    pub fn limit(&self) -> f64 {
        self.aim() as f64 + WHOLE
    }

    /// Draws all that follows at the node, and gives its branch unless it is done with.
    fn examine(&mut self, task: &mut Task, relaxation: &mut Relaxation, halt: &Halt) -> Stoppable<Option<(Lit, f64)>> {
        let mut branch = self.pending.first().copied().filter(|_| (WHOLE..1.0 - WHOLE).contains(&task.distance));
        loop {
            if !self.propagate(&mut task.symmetries, halt)? {
                return Ok(None);
            }
            let before = relaxation.objective();
            self.relax(relaxation, halt)?;
            if let Some(lit) = branch.take() {
                self.gains.record(lit, task.distance, relaxation.objective().min(self.limit()) - before);
            }
            if self.proof.bound() > self.aim() {
                self.client.follow(self.proof.inference());
                return Ok(None);
            }
            self.pending.extend(self.proof.forced(self.aim()));
            if !self.pending.is_empty() {
                self.client.follow(self.proof.inference());
                continue;
            }
            relaxation.condense(self.most_dense_entries, self.program, &self.decisions, halt)?;
            let shares = relaxation.shares(self.program, &self.decisions);
            let verdict = match self.choose(relaxation, &shares, halt)? {
                Some(verdict) => verdict,
                None => self.judge(&shares, halt)?,
            };
            match verdict {
                Verdict::Refuted => return Ok(None),
                Verdict::Forced(lit) => self.pending.push(lit),
                Verdict::Branch(lit, distance) => return Ok(Some((lit, distance))),
            }
        }
    }

    /// Makes the pending literals true, with what follows by rows and by symmetry. False after a conflict.
    fn propagate(&mut self, symmetries: &mut usize, halt: &Halt) -> Stoppable<bool> {
        while !self.pending.is_empty() {
            let fits = self.decisions.decide(self.pending.drain(..));
            self.pending.clear();
            halt.spend(Effort(self.decisions.take_effort().0 + EFFORT_PER_IMAGE * *symmetries as u64))?;
            if !fits {
                return Ok(false);
            }
            *symmetries = itertools::partition(&mut self.symmetries[..*symmetries], |&number| {
                let (permutation, known) = (&self.aids.symmetries[number as usize], self.pending.len());
                let may_matter = exclude_images(&self.path, permutation, &self.decisions, &mut self.pending);
                if self.pending.len() > known {
                    self.client.follow(Inference::Images(number as usize));
                }
                may_matter
            });
        }
        Ok(true)
    }

    /// Solves the node's relaxation, and leaves what it proves in `self.proof`. If rounding errors keep the proof
    /// from following the objective, it aims a little higher, and then starts afresh.
    fn relax(&mut self, relaxation: &mut Relaxation, halt: &Halt) -> Stoppable<()> {
        let most = PIVOTS_PER_VARIABLE * self.root.variables.len();
        for is_fresh in [false, true] {
            if is_fresh {
                *relaxation = Relaxation::Sparse(self.root.clone());
            }
            relaxation.restrict(self.program, &self.decisions);
            for limit in [self.limit(), self.limit() + DRIFT] {
                relaxation.improve(limit, most, &mut self.workspace, halt)?;
                self.weigh(relaxation, halt)?;
                let is_solved = relaxation.objective() <= limit.min(self.proof.total() + DRIFT);
                if is_solved || self.proof.bound() > self.aim() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    pub fn weigh(&mut self, relaxation: &Relaxation, halt: &Halt) -> Stoppable<()> {
        self.proof.weigh(self.program, |column| self.decisions.value(column), &relaxation.multipliers());
        halt.spend(Effort(500 + 2 * self.proof.work))
    }

    /// For a relaxation without fractions. Its solution may break a row that it leaves out.
    fn judge(&mut self, shares: &[f64], halt: &Halt) -> Stoppable<Verdict> {
        let (program, values) = (self.program, Vec::from_iter(shares.iter().map(|&share| share > 0.5)));
        halt.spend(Effort(program.size() as u64))?;
        let is_broken = |&row: &usize| {
            let total = || program.terms(row).filter(|term| values[term.0.index()]).map(|term| term.1).sum::<i64>();
            matches!(program.rows[row].role, Role::Core | Role::Lazy) && total() < program.rows[row].least
        };
        let remedies = match (0..program.rows.len()).find(is_broken) {
            Some(row) => {
                let wishes = program.terms(row).map(|(column, weight)| column.is(weight > 0));
                Some(wishes.filter(|wish| !wish.holds(|column| values[column.index()])).collect())
            }
            None => self.client.objection(&values),
        };
        let is_open = |lit: &Lit| self.decisions.truth(*lit).is_none();
        if let Some(remedies) = remedies {
            let open = remedies.into_iter().filter(is_open).min_by_key(|lit| lit.parts().map(|part| !part.1));
            // Pieces come first, since they decide more than empty squares.
            let placing =
                open.and_then(Lit::parts).map(|(column, value)| Verdict::Branch(column.is(true), f64::from(value)));
            return Ok(placing.unwrap_or(Verdict::Refuted));
        }
        let columns = (0..program.columns()).map(Var::new).filter(|&column| self.decisions.value(column).is_none());
        let next = columns.min_by_key(|column| !values[column.index()]);
        if program.cost(&values) <= self.aim() && (self.mode != Mode::List || next.is_none()) {
            self.client.offer(&values, program.cost(&values))?;
        }
        Ok(match next.filter(|_| self.proof.bound() <= self.aim()) {
            Some(column) => Verdict::Branch(column.is(true), f64::from(!values[column.index()])),
            None => Verdict::Refuted,
        })
    }
}
