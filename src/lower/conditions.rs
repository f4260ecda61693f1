//! Conditions on counts, from their normal form. As much as can be is a plain row, so that a condition has the same
//! structure as the built-in rule that means the same.

use itertools::Itertools;

use super::builder::{Builder, Precision};
use super::{Instance, Linear, Lit, Origin, Span};
use crate::base::halt::Stoppable;
use crate::model::{Cell, Counter, Criterion, Limit, Require, Test, Total};

impl Builder<'_> {
    pub fn condition(
        &mut self,
        Require { criterion, times }: &Require,
        origin: impl Fn(Instance) -> Origin,
    ) -> Stoppable<()> {
        match *times {
            Some(times) => {
                let holding = self.groups_that_hold(criterion)?;
                self.require(origin(Instance::Whole), Lit::TRUE, holding, times.into())
            }
            None => criterion.groups().zip(0..).try_for_each(|((cells, test), number)| {
                let instance = if criterion.per.is_empty() { Instance::Whole } else { Instance::Group(number) };
                self.impose(origin(instance), Lit::TRUE, test, cells)
            }),
        }
    }

    pub fn groups_that_hold(&mut self, criterion: &Criterion) -> Stoppable<Linear> {
        criterion.groups().map(|(cells, test)| self.truth(test, cells)).collect()
    }

    /// If the guard holds, so does the test. Of a choice, the most intricate part becomes a row, which the failure of
    /// the others guards; so "a piece, or two attackers" counts the attackers of each empty square.
    fn impose(&mut self, origin: Origin, guard: Lit, test: &Test, group: &[Cell]) -> Stoppable<()> {
        let (limits, choices) = test.conjuncts();
        for limit in &limits {
            let span = Span { least: limit.least.unwrap_or(i64::MIN), most: limit.most.unwrap_or(i64::MAX) };
            let sum = self.limited(limit, group)?;
            self.require(origin, guard, sum, span)?;
        }
        for parts in choices {
            let mut lits: Vec<Lit> = parts.iter().map(|part| self.truth(part, group)).try_collect()?;
            let inputs = |lit: Lit| {
                let gate = self.system.gate(lit.parts()?.0).filter(|_| self.inputs_of_or(lit).is_none())?;
                Some(self.system.sum(gate.sum).vars.len())
            };
            match lits.iter().enumerate().filter_map(|(part, &lit)| Some((inputs(lit)?, part))).max() {
                Some((_, part)) => {
                    lits[part] = !guard;
                    let others_fail = !self.any(lits);
                    self.impose(origin, others_fail, &parts[part], group)?;
                }
                None => self.require_any(origin, guard, lits)?,
            }
        }
        Ok(())
    }

    fn truth(&mut self, test: &Test, group: &[Cell]) -> Stoppable<Lit> {
        let ((limits, choices), mut failures) = (test.conjuncts(), Vec::new());
        for limit in &limits {
            let sum = self.limited(limit, group)?;
            failures.extend(limit.least.map(|least| !self.at_least(sum.clone(), least)));
            failures.extend(limit.most.map(|most| self.at_least(sum, most + 1)));
        }
        for parts in choices {
            let lits = parts.iter().map(|part| self.truth(part, group)).try_collect()?;
            failures.push(!self.any(self.spelled_out(lits)));
        }
        self.checkpoint(0)?;
        Ok(!if let [only] = failures[..] { only } else { self.any(self.spelled_out(failures)) })
    }

    /// A sum that is within the limit just if the limit's own is.
    fn limited(&mut self, Limit { terms, least, most }: &Limit, group: &[Cell]) -> Stoppable<Linear> {
        let lightest = terms.iter().map(|term| term.1).min().unwrap_or(0);
        let is_yes_or_no = lightest > 0 && least.is_none_or(|it| it <= lightest) && most.is_none_or(|it| it < lightest);
        self.weighted(terms, group, if is_yes_or_no { Precision::AnyOrNone } else { Precision::Exact })
    }

    fn weighted(&mut self, terms: &[(Counter, i64)], group: &[Cell], precision: Precision) -> Stoppable<Linear> {
        let mut sum = Linear::default();
        for (counter, weight) in terms {
            let count = match *counter {
                Counter::Pieces(kinds) => self.count(group.iter().copied(), kinds),
                Counter::On(cell, kinds) => self.count([cell], kinds),
                Counter::Remainder(ref total, divisor) => self.remainder(total, divisor, group)?,
                Counter::Attackers(kinds) => {
                    if !self.known_attackers.contains_key(&(kinds, precision)) {
                        let attackers = self.attackers(kinds, false, precision)?;
                        self.known_attackers.insert((kinds, precision), attackers);
                    }
                    self.known_attackers[&(kinds, precision)][group[0].index()].clone()
                }
            };
            sum.terms.extend(count.terms.into_iter().map(|(var, own)| (var, own * weight)));
            sum.constant += count.constant * weight;
        }
        Ok(sum)
    }

    /// The total, less the divisor for each multiple of it that the total reaches. Those gates all share one sum.
    fn remainder(&mut self, total: &Total, divisor: i64, group: &[Cell]) -> Stoppable<Linear> {
        let mut sum = self.weighted(&total.terms, group, Precision::Exact)?;
        sum.collect_terms();
        sum.terms.iter_mut().for_each(|term| term.1 = term.1.rem_euclid(divisor));
        sum.constant = (sum.constant + total.constant).rem_euclid(divisor);
        let multiples = (sum.reach().most + sum.constant) / divisor;
        self.checkpoint((multiples as usize).saturating_mul(sum.terms.len()).min(usize::MAX / 64))?;
        let reached = (1..=multiples).map(|multiple| self.at_least(sum.clone(), multiple * divisor)).collect_vec();
        reached.into_iter().for_each(|lit| sum.add(lit, -divisor));
        Ok(sum)
    }
}
