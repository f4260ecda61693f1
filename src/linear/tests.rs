//! Random programs against brute force. Every kind of bound and cut must keep every solution.

use fastrand::Rng;
use itertools::Itertools;

use super::ascent::Ascent;
use super::cliques::Clashes;
use super::proof::Proof;
use super::simplex::{Scratch, Simplex};
use super::{Aids, Client, Permutation, Program, Role, cuts, list, minimise, parity};
use crate::base::halt::{Halt, Stoppable};
use crate::lower::{Linear, Span, Var};

const CASES: u64 = 600;

/// Half of them are the same when the columns are taken in reverse, which is then given as a symmetry.
fn draw(rng: &mut Rng) -> (Program, Vec<Permutation>) {
    let (columns, is_mirrored) = (rng.usize(6..=13), rng.bool());
    let mirror = |column: Var| Var::new(columns - 1 - column.index());
    // A model's weights add up to at most 10^9.
    let heaviest = rng.choice([1, 1, 9, 1000, 1_000_000_000 / 26]).unwrap();
    let signs = rng.choice([-1..=-1, 1..=1, -1..=1]).unwrap();
    let mut terms = (0..columns)
        .map(|it| (Var::new(it), rng.i64(signs.clone()) * rng.i64(heaviest / 2 + 1..=heaviest)))
        .collect_vec();
    terms.extend(terms.iter().filter(|_| is_mirrored).map(|term| (mirror(term.0), term.1)).collect_vec());
    let mut program = Program::new(columns, columns, &Linear { terms, constant: rng.i64(-5..5) });
    for _ in 0..rng.usize(2..2 * columns) {
        let (size, is_weighted) = (rng.usize(2..=4), rng.u8(..8) == 0);
        let members = rng.choose_multiple(0..columns, if is_weighted { size + 2 } else { size });
        let weight = |rng: &mut Rng| {
            if is_weighted { rng.i64(1..=heaviest.max(4)) * rng.choice([1, 1, -1]).unwrap() } else { 1 }
        };
        let sum = Linear { terms: members.into_iter().map(|it| (Var::new(it), weight(rng))).collect(), constant: 0 };
        let limit =
            if is_weighted { rng.i64(sum.reach().least..=sum.reach().most) } else { 1 + i64::from(rng.u8(..6) == 0) };
        let span = match rng.u8(..12) {
            0 => Span::exactly(limit),
            draw if (draw < 10) == (*signs.start() < 0) => Span::at_most(limit),
            _ => Span::at_least(limit),
        };
        let role = if rng.u8(..6) == 0 { Role::Lazy } else { Role::Core };
        let image = sum.terms.iter().map(|term| (mirror(term.0), term.1)).collect();
        program.require(Linear { terms: image, constant: 0 }, if is_mirrored { span } else { Span::ANY }, role);
        program.require(sum, span, role);
    }
    (program, Vec::from_iter(is_mirrored.then(|| (0..columns).map(Var::new).map(mirror).collect())))
}

fn total(terms: impl IntoIterator<Item = (Var, i64)>, values: &[bool]) -> i64 {
    terms.into_iter().filter(|term| values[term.0.index()]).map(|term| term.1).sum()
}

fn solutions(program: &Program) -> Vec<Vec<bool>> {
    let all =
        (0..1_u32 << program.columns()).map(|bits| (0..program.columns()).map(|it| bits >> it & 1 == 1).collect_vec());
    all.filter(|values| program.rows.iter().enumerate().all(|(row, it)| total(program.terms(row), values) >= it.least))
        .collect()
}

struct Witness {
    least: Option<i64>,
    floor: i64,
    target: i64,
    keeps_target: bool,
    offered: Vec<Vec<bool>>,
}

impl Witness {
    fn new(least: Option<i64>, target: i64, keeps_target: bool) -> Witness {
        Witness { least, floor: -1 << 40, target, keeps_target, offered: Vec::new() }
    }
}

impl Client for Witness {
    fn floor(&self) -> i64 {
        self.floor
    }

    fn target(&self) -> i64 {
        self.target
    }

    fn prove(&mut self, floor: i64) {
        self.floor = self.floor.max(floor.min(self.target + 1));
        assert!(self.least.is_none_or(|least| self.floor <= least), "the floor {floor} is false");
    }

    fn offer(&mut self, values: &[bool], cost: i64) -> Stoppable<()> {
        assert!(cost <= self.target);
        self.target = if self.keeps_target { self.target } else { cost - 1 };
        self.offered.push(values.to_vec());
        Ok(())
    }
}

#[test]
fn optima_and_lists_are_those_of_brute_force() {
    let mut solvable = 0;
    for seed in 0..CASES {
        let (rng, halt) = (&mut Rng::with_seed(seed), &Halt::default());
        let (program, symmetries) = draw(rng);
        let all = solutions(&program);
        let least = all.iter().map(|values| program.cost(values)).min();
        solvable += u64::from(least.is_some());
        for (cuts, most_dense_entries) in [false, true].into_iter().cartesian_product([0, 10_000]) {
            let aids = Aids { symmetries: &symmetries, cuts, most_dense_entries, seed };
            let mut witness = Witness::new(least, program.ceiling(), false);
            minimise(program.clone(), &aids, &mut witness, halt).unwrap();
            assert!(witness.offered.iter().all(|values| all.contains(values)), "seed {seed}");
            assert_eq!(witness.offered.last().map(|values| program.cost(values)), least, "seed {seed}");

            let target = least.unwrap_or(0) + rng.i64(-1..3);
            let mut witness = Witness::new(least, target, true);
            list(program.clone(), &aids, &mut witness, halt).unwrap();
            let wanted = all.iter().filter(|values| program.cost(values) <= target);
            assert!(witness.offered.iter().sorted().eq(wanted.sorted()), "seed {seed}");
        }
        let (mut ascent, mut witness) = (Ascent::new(&program), Witness::new(least, program.ceiling(), false));
        (0..5).for_each(|_| {
            ascent.effort(&program).into_iter().for_each(|_| ascent.climb(&program, &mut witness, halt).unwrap())
        });
    }
    assert!(2 * solvable > CASES && solvable < CASES, "{solvable}");
}

#[test]
fn any_multipliers_prove_only_what_is_true() {
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let ((program, _), mut proof) = (draw(rng), Proof::default());
        let scale = rng.choice([1.0, 1e3, 1e9, 1e18, 1e300, f64::INFINITY, f64::NAN]).unwrap();
        let multipliers = (0..program.rows.len() as u32).map(|row| (row, scale * (rng.f64() - 0.3))).collect_vec();
        proof.weigh(&program, |_| None, &multipliers);
        for values in solutions(&program) {
            let cost = program.cost(&values);
            assert!(
                proof.bound() <= cost && proof.forced(cost).all(|lit| lit.holds(|it| values[it.index()])),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_solution_keeps_every_cut() {
    let mut made = [0; 3];
    for seed in 0..CASES {
        let (rng, halt) = (&mut Rng::with_seed(seed), &Halt::default());
        let (program, _) = draw(rng);
        let (rows, mut simplex) = ((0..program.rows.len() as u32).collect_vec(), Simplex::new(&program, seed));
        simplex.change_rows(&program, &rows, |_| true);
        simplex.improve(program.ceiling() as f64 + 1.0, 1000, &mut Scratch::default());
        let (shares, multiples) = (simplex.shares(), rows.iter().map(|&row| (row, rng.i64(-2..=4))).collect_vec());
        let (divisor, highs) = (rng.i64(2..9), rng.u32(..));
        let kinds = [
            Clashes::of(&program, halt).unwrap().broken(&shares, halt).unwrap(),
            parity::zero_half(&program, &rows, &shares, rng, halt).unwrap().into_iter().map(|cut| cut.0).collect(),
            Vec::from_iter(cuts::rounded(&program, &multiples, divisor, |column| highs >> column.index() & 1 == 1)),
        ];
        for values in solutions(&program) {
            for (kind, cut) in kinds.iter().enumerate().flat_map(|(kind, cuts)| cuts.iter().map(move |cut| (kind, cut)))
            {
                assert!(cut.constant + total(cut.terms.iter().copied(), &values) >= 0, "kind {kind}, seed {seed}");
                made[kind] += 1;
            }
        }
    }
    assert!(made.iter().all(|&checks| checks > 500), "{made:?}");
}
