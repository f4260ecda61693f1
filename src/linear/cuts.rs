//! Rows that follow from others by rounding. Whatever the multiples are, all whole solutions keep the result.
//!
//! Take whole multiples of the equations `a x - s = b`, where each surplus `s` is a whole number too. Write their sum
//! as `w z = t` in variables `z >= 0`, each a surplus, a column, or one minus a column. For a divisor `d`, and
//! `r = t mod d`, let `f(w) = r floor(w / d) + min(w mod d, r)`. That function is subadditive, so `f(w) z >= f(t)`:
//! the mixed-integer rounding of Nemhauser and Wolsey (1990). With the divisor 2 it says, for one, that a ring of five
//! clashing pieces holds two, and not two and a half.

use itertools::Itertools;

use super::program::Program;
use super::simplex::WHOLE;
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::lower::{Linear, Var};
use crate::model::gcd;

/// Cuts with larger weights spoil the precision of the relaxation.
const HEAVIEST: i64 = 200;
/// A cut's depth is how far the relaxation's solution is from it. This is the least share of the deepest one's.
const LEAST_DEPTH: f64 = 0.1;
/// As the cosine of the angle between two cuts.
const NEARLY_PARALLEL: f64 = 0.8;

/// What a cut is made from.
pub(crate) struct Rounding {
    /// By row.
    pub multiples: Vec<(u32, i64)>,
    pub divisor: i64,
}

impl Rounding {
    /// The cut that a solution of the relaxation is most likely to break, with its reason.
    pub(super) fn cut(self, program: &Program, shares: &[f64]) -> Option<(Linear, Rounding)> {
        Some((rounded(program, &self.multiples, self.divisor, |column| is_high(shares, column))?, self))
    }

    /// The columns that this cut takes from 1.
    pub(super) fn highs(&self, program: &Program, shares: &[f64]) -> Vec<Var> {
        let columns = self.multiples.iter().flat_map(|&(row, _)| program.terms(row as usize)).map(|term| term.0);
        columns.filter(|&column| is_high(shares, column)).sorted_unstable().dedup().collect()
    }
}

fn is_high(shares: &[f64], column: Var) -> bool {
    shares[column.index()] > 0.5
}

/// A sum that is at least 0. `is_high` says which columns to take from 1, and `None` that nothing is gained.
pub(super) fn rounded(
    program: &Program,
    multiples: &[(u32, i64)],
    divisor: i64,
    is_high: impl Fn(Var) -> bool,
) -> Option<Linear> {
    let (mut sum, mut total) = (Linear::default(), 0);
    for &(row, multiple) in multiples {
        // With these limits nothing overflows.
        if multiple.abs() > 1 << 12 || divisor > 1 << 12 || program.heaviest(row as usize) > 1 << 16 {
            return None;
        }
        sum.terms.extend(program.terms(row as usize).map(|(column, weight)| (column, multiple * weight)));
        total += multiple * program.rows[row as usize].least;
    }
    sum.collect_terms();
    total -= sum.terms.iter().filter(|term| is_high(term.0)).map(|term| term.1).sum::<i64>();
    let rest = Some(total.rem_euclid(divisor)).filter(|&rest| rest > 0)?;
    let round = |weight: i64| rest * weight.div_euclid(divisor) + weight.rem_euclid(divisor).min(rest);
    let mut cut = Linear { terms: Vec::new(), constant: -round(total) };
    for (column, weight) in sum.terms {
        cut.add(column.is(!is_high(column)), round(if is_high(column) { -weight } else { weight }));
    }
    for (row, weight) in
        multiples.iter().map(|&(row, multiple)| (row as usize, round(-multiple))).filter(|it| it.1 != 0)
    {
        cut.terms.extend(program.terms(row).map(|(column, own)| (column, weight * own)));
        cut.constant -= weight * program.rows[row].least;
    }
    cut.collect_terms();
    tighten(&mut cut);
    cut.terms.iter().all(|term| term.1.abs() <= HEAVIEST).then_some(cut)
}

/// No term needs to be heavier than what the sum lacks at its least, and a common factor can go.
fn tighten(cut: &mut Linear) {
    let lack = -(cut.constant + cut.reach().least);
    for (_, weight) in cut.terms.iter_mut().filter(|term| lack > 0 && term.1.abs() > lack) {
        cut.constant -= (-*weight - lack).max(0);
        *weight = lack * weight.signum();
    }
    let factor = cut.terms.iter().fold(0, |factor, term| gcd(factor, term.1.abs())).max(1);
    cut.terms.iter_mut().for_each(|term| term.1 /= factor);
    cut.constant = cut.constant.div_euclid(factor);
}

/// The deepest of some sums that should be at least 0, without those that are nearly parallel to a deeper one.
pub(super) fn select<T>(
    candidates: Vec<(Linear, T)>,
    shares: &[f64],
    most: usize,
    halt: &Halt,
) -> Stoppable<Vec<(Linear, T)>> {
    let measured = candidates.into_iter().filter_map(|(cut, tag)| {
        let value =
            cut.terms.iter().fold(cut.constant as f64, |sum, term| sum + term.1 as f64 * shares[term.0.index()]);
        let length = cut.terms.iter().map(|term| term.1 as f64 * term.1 as f64).sum::<f64>().sqrt().max(1.0);
        (value < -10.0 * WHOLE).then_some((-value / length, length, cut, tag))
    });
    let measured = measured.sorted_by(|a, b| b.0.total_cmp(&a.0)).collect_vec();
    let least_depth = measured.first().map_or(0.0, |deepest| LEAST_DEPTH * deepest.0);
    let (mut chosen, mut holders) = (Vec::new(), vec![Vec::<(usize, f64)>::new(); shares.len()]);
    for (_, length, cut, tag) in measured.into_iter().take_while(|it| it.0 >= least_depth) {
        let (mut cosines, mut work) = (vec![0.0; chosen.len()], 200 + chosen.len());
        for &(column, weight) in &cut.terms {
            holders[column.index()].iter().for_each(|&(other, entry)| cosines[other] += entry * weight as f64 / length);
            work += 40 + holders[column.index()].len();
        }
        halt.spend(Effort(work as u64))?;
        if cosines.iter().all(|&cosine| cosine < NEARLY_PARALLEL) {
            cut.terms
                .iter()
                .for_each(|&(column, weight)| holders[column.index()].push((chosen.len(), weight as f64 / length)));
            chosen.push((cut, tag));
        }
        if chosen.len() == most {
            break;
        }
    }
    Ok(chosen)
}
