//! The course of a search: solve the relaxation, tighten it while that pays, and then branch.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::ascent::Ascent;
use super::cliques::Clashes;
use super::program::{Program, Role};
use super::proof::Proof;
use super::relaxation::improve;
use super::simplex::{Scratch, Simplex, WHOLE};
use super::tree::{DRIFT, Mode, Tree};
use super::{Aids, Client, Inference, Rounding, cuts, parity};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::lower::{Linear, Lit, Span, Var};

/// The ascent gets a turn whenever the simplex method has done this many times the work of one.
const SIMPLEX_PER_ASCENT: u64 = 8;
/// Cutting has stalled if so many rounds together close less than a share of the gap.
const ROUNDS_JUDGED: usize = 4;
/// That share in the first attempt. Each further attempt is more patient.
const STALL: f64 = 0.3;
/// Cuts that raise the bound by less than this only slow the search, and are taken out again.
const FUTILE: f64 = 0.05;
/// A row that the relaxation could do without goes after this many rounds with a surplus.
const PATIENCE: usize = 2;

/// Offers ever better solutions and proves ever higher floors, until the client wants no more.
///
/// On a large program, cuts do more for their cost than branching, and one bad branch near the root is dear. So it
/// makes attempts: each cuts for longer, dives anew, and gives its tree a larger share of all the work so far.
pub(crate) fn minimise(program: Program, aids: &Aids, client: &mut dyn Client, halt: &Halt) -> Stoppable<()> {
    let (spent, halt) = &halt.counting();
    let mut root = Root::new(program, aids, client, halt)?;
    let ceiling = root.program.ceiling();
    for attempt in 1_usize.. {
        root.tighten(attempt, client, halt)?;
        let is_large = root.simplex.basis.len() * root.program.columns() > aids.most_dense_entries;
        if client.floor() > client.target().min(ceiling) {
            break;
        }
        let Some(mut tree) = Tree::new(&root.program, &root.simplex, &root.known, aids, client) else { break };
        let so_far = spent.get();
        if !tree.client.wants_proof() {
            halt.within(Effort(so_far.0 / 2), |halt| tree.dive(root.rng.u64(..), halt))?;
        }
        let allowance = if is_large { Effort(so_far.0 / 10).times(attempt.pow(2) as u64) } else { Effort(u64::MAX) };
        if halt.within(allowance, |halt| raise_floor(&mut tree, ceiling, so_far, halt))?.is_some() {
            break;
        }
        client.follow(Inference::Restart);
    }
    client.prove(i64::MAX);
    Ok(())
}

/// Asking for little more than the floor prunes most, and leaves a bound to show after a stop. The aim rises in strides
/// such that each search takes a few times the work of the last.
fn raise_floor(tree: &mut Tree, ceiling: i64, earlier: Effort, halt: &Halt) -> Stoppable<()> {
    let ((spent, halt), mut stride, mut last) = (&halt.counting(), 1, 0);
    loop {
        let (floor, target, before) = (tree.client.floor(), tree.client.target().min(ceiling), spent.get().0);
        if floor > target {
            return Ok(());
        }
        let aim = if target - floor < stride + stride / 2 { target } else { floor + stride - 1 };
        tree.search(Mode::Improve, aim, halt)?;
        let work = spent.get().0 - before;
        stride *= if work < 3 * last || work < earlier.0 / 16 { 2 } else { 1 };
        last = work;
    }
}

/// Offers every solution that the client wants, once. It uses no symmetry.
pub(crate) fn list(program: Program, aids: &Aids, client: &mut dyn Client, halt: &Halt) -> Stoppable<()> {
    let (mut root, aids) = (Root::new(program, aids, client, halt)?, &Aids { symmetries: &[], ..*aids });
    root.tighten(1, client, halt)?;
    root.take_in_cliques();
    if !root.relax(client, halt)? {
        return Ok(());
    }
    // As equations, the tight rows tie columns together, so that one decision settles many.
    for row in root.proof.tight_rows(client.target().min(root.program.ceiling())) {
        let sum = Linear { terms: root.program.terms(row).collect(), constant: 0 };
        root.program.require(sum, Span::at_most(root.program.rows[row].least), Role::Silent);
    }
    match Tree::new(&root.program, &root.simplex, &root.known, aids, client) {
        Some(mut tree) => tree.search(Mode::List, root.program.ceiling(), halt),
        None => Ok(()),
    }
}

struct Root {
    program: Program,
    simplex: Simplex,
    /// As it was before the first cut.
    uncut: Option<Simplex>,
    scratch: Scratch,
    proof: Proof,
    /// What every wanted solution has.
    known: Vec<Option<bool>>,
    ascent: Option<Ascent>,
    clashes: Option<Clashes>,
    makes_cuts: bool,
    /// For each row, the last round in which the relaxation's solution had no surplus there.
    last_tight: Vec<usize>,
    /// The bound of each round.
    bounds: Vec<f64>,
    seen: FxHashSet<(Vec<(Var, i64)>, i64)>,
    rng: Rng,
}

impl Root {
    fn new(mut program: Program, aids: &Aids, client: &mut dyn Client, halt: &Halt) -> Stoppable<Root> {
        let mut clashes = None;
        if aids.cuts && (0..program.rows.len()).filter_map(|row| program.clique(row)).count() > program.columns() {
            let stated = program.rows.len();
            clashes.insert(Clashes::of(&program, halt)?).merge_rows(&mut program, halt)?;
            (stated..program.rows.len()).for_each(|row| tell_of_clique(&program, row, client));
        }
        let mut simplex = Simplex::new(&program, aids.seed);
        let core = program.rows.iter().positions(|row| row.role == Role::Core).map(|row| row as u32);
        simplex.change_rows(&program, &core.collect_vec(), |_| true);
        let (scratch, proof, bounds, last_tight, seen) = Default::default();
        let (known, ascent) = (vec![None; program.columns()], Some(Ascent::new(&program)));
        let (makes_cuts, rng) = (aids.cuts, Rng::with_seed(aids.seed));
        Ok(Root {
            program,
            simplex,
            uncut: None,
            scratch,
            proof,
            known,
            ascent,
            clashes,
            makes_cuts,
            last_tight,
            bounds,
            seen,
            rng,
        })
    }

    /// Solves the relaxation, and tells the client of its bound as that rises. False if no more is wanted.
    fn relax(&mut self, client: &mut dyn Client, halt: &Halt) -> Stoppable<bool> {
        let ((spent, halt), mut ascent) = (&halt.counting(), self.ascent.take());
        let (burst, mut left) = (200 + self.simplex.basis.len() / 10, 100 + 10 * self.simplex.variables.len());
        self.simplex.restrict(|column| self.known[column.index()]);
        loop {
            let is_due = |next: Effort| next.times(SIMPLEX_PER_ASCENT) <= spent.get();
            while let Some(ascent) = ascent.as_mut().filter(|it| it.effort(&self.program).is_some_and(is_due)) {
                ascent.climb(&self.program, client, halt)?;
            }
            let target = client.target().min(self.program.ceiling());
            let pivots = improve(&mut self.simplex, target as f64 + DRIFT, burst.min(left), &mut self.scratch, halt)?;
            self.proof.weigh(&self.program, |column| self.known[column.index()], &self.simplex.multipliers());
            halt.spend(Effort(2 * self.proof.work))?;
            client.prove(self.proof.bound());
            left -= pivots;
            if self.proof.bound() > target || pivots < burst {
                client.follow(self.proof.inference());
            }
            if self.proof.bound().max(client.floor()) > target {
                return Ok(false);
            } else if pivots < burst {
                let forced = self.proof.forced(target).filter_map(Lit::parts);
                forced.for_each(|(column, value)| self.known[column.index()] = Some(value));
                return Ok(true);
            }
        }
    }

    /// Adds rows that the relaxation's solution breaks, round by round.
    fn tighten(&mut self, attempt: usize, client: &mut dyn Client, halt: &Halt) -> Stoppable<()> {
        let (first, judged) = (self.bounds.len(), ROUNDS_JUDGED * attempt);
        let stall = STALL / (attempt * attempt) as f64;
        while self.relax(client, halt)? {
            let (shares, round, bound) = (self.simplex.shares(), self.bounds.len(), self.proof.total());
            self.bounds.push(bound);
            // Until there is a good solution, what the cuts have gained so far stands in for the gap.
            let gap = (client.target() as f64 - bound).min(bound - self.bounds[0]).max(1.0);
            let gain = |rounds: usize| (round >= first + rounds).then(|| bound - self.bounds[round - rounds]);
            let is_futile = bound - self.bounds[0] < FUTILE && gain(judged / 2).is_some();
            let has_stalled = is_futile || gain(judged).is_some_and(|gain| gain < stall * gap);
            let added = if has_stalled { Vec::new() } else { self.broken_rows(&shares, client, halt)? };
            let Root { program, simplex, uncut, last_tight, .. } = self;
            let uncut = uncut.get_or_insert_with(|| simplex.clone());
            if is_futile && !program.rows.iter().any(|row| row.role == Role::Lazy) {
                *simplex = uncut.clone();
                break;
            }
            last_tight.resize(program.rows.len(), round);
            for row in simplex.matrix.rows.iter().chain(&added).map(|&row| row as usize) {
                last_tight[row] = if program.surplus(row, &shares) < WHOLE { round } else { last_tight[row] };
            }
            if added.is_empty() {
                // The tree adds no rows, so it gets back those that went for their surplus.
                simplex.change_rows(program, &uncut.matrix.rows, |row| {
                    program.rows[row as usize].role == Role::Core || last_tight[row as usize] == round
                });
                break;
            }
            simplex.change_rows(program, &added, |row| last_tight[row as usize] + PATIENCE >= round);
        }
        Ok(())
    }

    /// Gives the relaxation the cliques that it has left out and that can still be broken. A list goes through all the
    /// solutions that are as good as the root's, and a tree adds no rows.
    fn take_in_cliques(&mut self) {
        let Root { program, simplex, known, .. } = self;
        let held: FxHashSet<u32> = simplex.matrix.rows.iter().copied().collect();
        let is_live = |clique: &[Var]| clique.iter().filter(|column| known[column.index()] != Some(false)).count() > 1;
        let lazy = program.rows.iter().positions(|row| row.role == Role::Lazy);
        let added = lazy.filter(|&row| !held.contains(&(row as u32)) && program.clique(row).is_some_and(is_live));
        simplex.change_rows(program, &added.map(|row| row as u32).collect_vec(), |_| true);
    }

    /// The best of the rows that the solution breaks: those that the relaxation leaves out, and new cuts.
    fn broken_rows(&mut self, shares: &[f64], client: &mut dyn Client, halt: &Halt) -> Stoppable<Vec<u32>> {
        let mut cuts = Vec::new();
        for least in [WHOLE, 0.5] {
            let clause = client.objection(&shares.iter().map(|&share| share > least).collect_vec());
            let cut = clause.map(Linear::from_iter).map(|sum| Linear { constant: sum.constant - 1, ..sum });
            cuts.extend(cut.map(|cut| (cut, Source::Objection)));
        }
        let is_left_out = |&row: &usize| self.program.rows[row].role != Role::Silent;
        let old =
            (0..self.program.rows.len()).filter(is_left_out).filter(|&row| self.program.surplus(row, shares) < -WHOLE);
        let old = old.collect_vec();
        halt.spend(Effort(2 * self.program.size() as u64))?;
        let is_fractional = shares.iter().any(|share| (WHOLE..1.0 - WHOLE).contains(share));
        if self.makes_cuts && is_fractional {
            let clashes = match &mut self.clashes {
                Some(clashes) => clashes,
                none => none.insert(Clashes::of(&self.program, halt)?),
            };
            cuts.extend(clashes.broken(shares, halt)?.into_iter().map(|cut| (cut, Source::Clique)));
            let rounded = |(cut, rounding)| (cut, Source::Rounding(rounding));
            // The dearer kind of cut is sought only if the others are few.
            if cuts.len() < self.program.columns() / 20 + 5 {
                let halves = parity::zero_half(&self.program, &self.simplex.matrix.rows, shares, &mut self.rng, halt)?;
                cuts.extend(halves.into_iter().map(rounded));
            }
        }
        let as_sum =
            |row: usize| Linear { terms: self.program.terms(row).collect(), constant: -self.program.rows[row].least };
        let mut candidates = old.into_iter().map(|row| (as_sum(row), Source::Row(row as u32))).collect_vec();
        candidates.extend(cuts.into_iter().update(|cut| cut.0.collect_terms()));
        let mut added = Vec::new();
        for (cut, source) in cuts::select(candidates, shares, self.program.columns() / 6 + 20, halt)? {
            match source {
                Source::Row(row) => added.push(row),
                source => added.extend(self.add_cut(cut, source, shares, client)),
            }
        }
        Ok(added)
    }

    /// Its row, unless it says nothing new.
    fn add_cut(&mut self, cut: Linear, source: Source, shares: &[f64], client: &mut dyn Client) -> Option<u32> {
        let row = self.program.rows.len();
        if self.seen.insert((cut.terms.clone(), cut.constant)) {
            self.program.require(cut, Span::at_least(0), Role::Cut);
        }
        self.program.rows.get(row)?;
        match source {
            Source::Rounding(rounding) if client.wants_proof() => {
                client.follow(Inference::Cut(&rounding, &rounding.highs(&self.program, shares)))
            }
            Source::Clique => tell_of_clique(&self.program, row, client),
            _ => {}
        }
        Some(row as u32)
    }
}

/// Where a row for the relaxation comes from.
enum Source {
    /// The program has it already.
    Row(u32),
    Objection,
    Clique,
    Rounding(Rounding),
}

fn tell_of_clique(program: &Program, row: usize, client: &mut dyn Client) {
    if client.wants_proof() {
        client
            .follow(Inference::Clique(&program.terms(row).map(|(column, weight)| column.is(weight < 0)).collect_vec()));
    }
}
