//! Finds values of the shared variables that one formula allows and another does not, without listing either's.
//! Each formula may have helper variables of its own, so the question is "for some helpers of the first, and for no
//! helpers of the second". It is decided by refinement, after Janota and Marques-Silva, "Abstraction-Based Algorithm
//! for 2QBF" (2011).
//!
//! The second formula falls into *parts* that share no helper, and it fails exactly when one part does. A failing part
//! has a false clause whatever its helpers are. So it has one under any *guess* that makes them functions of the shared
//! variables, and a solver can be asked for values that defeat all guesses so far. If the second formula allows those
//! values after all, its helpers there are the next guess.
//!
//! The first guesses take each helper to be true only if a clause over earlier helpers forces it, or the reverse.
//! One of them is right for most encodings, and then one call of the solver decides the part.
//!
//! The solver is asked about one part at a time. Asked whether any fails, it tends to try whole boards one by one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Assignment, Cnf, Lit, Occurrences, Propagator, Tuning, Varisat};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::union_find::UnionFind;

const EFFORT_PER_PROPAGATED_CLAUSE: Effort = Effort(500);

/// Each helper takes the value `unforced`, unless a clause in which it is the last helper needs the other.
#[derive(Clone, Copy)]
struct Definition {
    is_ascending: bool,
    unforced: bool,
}

const DEFINITIONS: [Definition; 4] = [
    Definition { is_ascending: true, unforced: false },
    Definition { is_ascending: false, unforced: false },
    Definition { is_ascending: true, unforced: true },
    Definition { is_ascending: false, unforced: true },
];

/// The shared variables are 1 to `shared`. The formulas in `forbidding` must all allow the same values of them.
/// Several wordings of one thing help, since any one that `allowing` plainly implies settles the question.
pub(crate) fn difference(
    allowing: &Cnf,
    forbidding: &[Cnf],
    shared: usize,
    halt: &Halt,
) -> Stoppable<Option<Assignment>> {
    let occurrences = Occurrences::new(allowing);
    let Some(mut propagator) = occurrences.propagator() else { return Ok(None) };
    let mut query = allowing.clone();
    let (mut wordings, mut first_failures) = (Vec::new(), None);
    for cnf in forbidding {
        let (plain, groups) = split(cnf, shared);
        let mut unimplied = not_implied(&mut propagator, plain, halt)?;
        if unimplied.is_empty() && groups.is_empty() {
            return Ok(None);
        }
        let mut parts = groups.into_iter().map(|clauses| Part::new(clauses, shared, &mut query)).collect_vec();
        for part in &mut parts {
            halt.check()?;
            part.guess(None, &mut query);
        }
        // Short clauses and small parts come first, so that a plain fault does not wait for a hard proof.
        unimplied.sort_by_key(|clause| clause.len());
        let mut failures = unimplied.iter().map(|clause| !query.any(clause.iter().copied())).collect_vec();
        failures.extend(parts.iter().sorted_by_key(|part| part.clauses.len()).map(|part| part.fails));
        query.add(failures.iter().copied());
        first_failures.get_or_insert(failures);
        wordings.push((Varisat::new(cnf, Tuning::default(), halt)?, parts));
    }

    let mut solver = Varisat::new(&query, Tuning::default(), halt)?;
    let mut variables = query.variable_count();
    for failure in first_failures.unwrap_or_default() {
        while let Some(candidate) = solver.solve(&[failure])? {
            let values = (1..=shared).map(Lit::positive).map(|lit| lit.is(candidate.holds(lit))).collect_vec();
            let mut more = Cnf::new(variables);
            for (checker, parts) in &mut wordings {
                let Some(helpers) = checker.solve(&values)? else { return Ok(Some(candidate)) };
                for part in parts.iter_mut().filter(|part| candidate.holds(part.fails)) {
                    part.guess(Some(&helpers), &mut more);
                }
            }
            variables = more.variable_count();
            solver.add_all(&more)?;
        }
        solver.add(&[!failure]);
    }
    Ok(None)
}

/// The clauses without helpers, and the others in groups that share no helper.
fn split(cnf: &Cnf, shared: usize) -> (Vec<&[Lit]>, Vec<Vec<&[Lit]>>) {
    // Clauses are sorted, so any helper is at the end.
    let last = |clause: &[Lit]| clause.last().map_or(0, |lit| lit.variable());
    let (plain, mut helped): (Vec<_>, Vec<_>) = cnf.clauses().partition(|clause| last(clause) <= shared);
    let mut groups = UnionFind::new(cnf.variable_count() + 1);
    for clause in &helped {
        for lit in clause.iter().filter(|lit| lit.variable() > shared) {
            groups.unite(lit.variable(), last(clause));
        }
    }
    let roots = (0..=cnf.variable_count()).map(|variable| groups.first(variable)).collect_vec();
    helped.sort_by_key(|clause| roots[last(clause)]);
    (plain, helped.chunk_by(|a, b| roots[last(a)] == roots[last(b)]).map(<[_]>::to_vec).collect())
}

/// The clauses whose negation unit propagation does not refute.
fn not_implied<'a>(propagator: &mut Propagator, mut clauses: Vec<&'a [Lit]>, halt: &Halt) -> Stoppable<Vec<&'a [Lit]>> {
    let (start, mut kept) = (propagator.mark(), Vec::new());
    // Those that start alike share their first propagation.
    clauses.sort_unstable();
    for alike in clauses.chunk_by(|a, b| a.first() == b.first()) {
        halt.spend(EFFORT_PER_PROPAGATED_CLAUSE.times(alike.len() as u64))?;
        if alike[0].first().is_none_or(|&first| propagator.assume(!first)) {
            let after_first = propagator.mark();
            for &clause in alike {
                if clause.iter().all(|&lit| propagator.assume(!lit)) {
                    kept.push(clause);
                }
                propagator.undo(after_first);
            }
        }
        propagator.undo(start);
    }
    Ok(kept)
}

struct Part<'a> {
    clauses: Vec<&'a [Lit]>,
    shared: usize,
    /// In the query: no values of the helpers satisfy the clauses.
    fails: Lit,
    untried: &'static [Definition],
}

/// For each helper variable, the literal of the query that stands for it.
type Guess = FxHashMap<usize, Lit>;

impl<'a> Part<'a> {
    fn new(clauses: Vec<&'a [Lit]>, shared: usize, query: &mut Cnf) -> Self {
        Part { clauses, shared, fails: query.fresh(), untried: &DEFINITIONS }
    }

    /// Adds that, if the part fails, it has a false clause under the next definition, and one under `values`.
    fn guess(&mut self, values: Option<&Assignment>, query: &mut Cnf) {
        if let Some((&definition, later)) = self.untried.split_first() {
            self.untried = later;
            let guess = self.define(definition, query);
            self.defeat(&guess, query);
        }
        if let Some(values) = values {
            let constant = |helper| (helper, Lit::TRUE.is(values.holds(Lit::positive(helper))));
            self.defeat(&self.helpers().into_iter().map(constant).collect(), query);
        }
    }

    fn helpers(&self) -> Vec<usize> {
        let variables = self.clauses.iter().copied().flatten().map(|lit| lit.variable());
        variables.filter(|&variable| variable > self.shared).sorted_unstable().dedup().collect()
    }

    fn define(&self, definition: Definition, query: &mut Cnf) -> Guess {
        let (mut helpers, mut forcing) = (self.helpers(), FxHashMap::<Lit, Vec<&[Lit]>>::default());
        for &clause in &self.clauses {
            let mut own = clause.iter().filter(|lit| lit.variable() > self.shared);
            if let Some(&last) = if definition.is_ascending { own.next_back() } else { own.next() } {
                forcing.entry(last).or_default().push(clause);
            }
        }
        if !definition.is_ascending {
            helpers.reverse();
        }
        let mut guess = Guess::default();
        for helper in helpers {
            let (forced, mut causes) = (Lit::positive(helper).is(!definition.unforced), Vec::new());
            for clause in forcing.remove(&forced).unwrap_or_default() {
                let others = clause.iter().filter(|&&lit| lit != forced);
                causes.push(!query.any(others.map(|&lit| guessed(&guess, lit))));
            }
            guess.insert(helper, query.any(causes).is(!definition.unforced));
        }
        guess
    }

    fn defeat(&self, guess: &Guess, query: &mut Cnf) {
        let is_false = |clause: &&[Lit]| !query.any(clause.iter().map(|&lit| guessed(guess, lit)));
        let false_clauses = self.clauses.iter().map(is_false).collect_vec();
        query.add(false_clauses.into_iter().chain([!self.fails]));
    }
}

/// A shared variable stands for itself.
fn guessed(guess: &Guess, lit: Lit) -> Lit {
    guess.get(&lit.variable()).map_or(lit, |value| value.is(!lit.is_negative()))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const SHARED: usize = 4;
    const ALL: usize = 8;

    fn random_formula(rng: &mut Rng) -> Cnf {
        let mut cnf = Cnf::new(ALL);
        for _ in 0..rng.usize(..22) {
            let length = rng.usize(2..=3);
            cnf.add((0..length).map(|_| Lit::positive(rng.usize(1..=ALL)).is(rng.bool())));
        }
        cnf
    }

    /// Whether some helpers complete these values of the shared variables, given as bits.
    fn allows(cnf: &Cnf, shared: usize) -> bool {
        let holds = |bits: usize, lit: &Lit| (bits >> (lit.variable() - 1) & 1 == 1) != lit.is_negative();
        let satisfies = |bits| cnf.clauses().all(|clause| clause.iter().any(|lit| holds(bits, lit)));
        (0..1 << (ALL - SHARED)).any(|helpers| satisfies(helpers << SHARED | shared))
    }

    #[test]
    fn the_difference_of_random_formulas_is_that_of_brute_force() {
        let mut differing = 0;
        for seed in 0..2000 {
            let rng = &mut Rng::with_seed(seed);
            let (first, second) = (random_formula(rng), random_formula(rng));
            let expected =
                (0..1 << SHARED).filter(|&bits| allows(&first, bits) && !allows(&second, bits)).collect_vec();
            let found = difference(&first, &vec![second; rng.usize(1..=2)], SHARED, &Halt::default()).unwrap();
            let bits =
                |values: Assignment| (0..SHARED).map(|i| usize::from(values.holds(Lit::positive(i + 1))) << i).sum();
            assert!(found.map(bits).map_or(expected.is_empty(), |bits| expected.contains(&bits)), "seed {seed}");
            differing += usize::from(!expected.is_empty());
        }
        assert!((400..1600).contains(&differing), "{differing}");
    }
}
