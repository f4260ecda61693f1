//! The attacks that a model forbids outright, as `no-attack` does.
//!
//! Pieces that clash wherever they stand on a line give one row for the whole line, so 2000 queens need 12,000 rows and
//! not billions of pairs. Other clashes are pairs. An attack that a third piece could block needs gates.

use itertools::{Itertools, iproduct};

use super::builder::{Builder, Precision};
use super::{Linear, Lit, Origin, Span, Var};
use crate::base::halt::Stoppable;
use crate::model::blocking::{always_clashes, short_rides_always_clash};
use crate::model::{Cell, Kind, Kinds, Manner, Model, Step, Wrap};

impl Builder<'_> {
    pub fn keep_apart(&mut self) -> Stoppable<()> {
        let model = self.model;
        let rides = model.kinds().flat_map(|kind| model.piece(kind).moves.rides());
        for step in rides.map(|step| step.max(step.reversed())).sorted().dedup() {
            self.along_lines(step)?;
        }
        self.in_pairs()?;
        self.unless_shielded()
    }

    fn along_lines(&mut self, step: Step) -> Stoppable<()> {
        let model = self.model;
        let teams = teams(model, step);
        if teams.is_empty() {
            return Ok(());
        }
        let crowded: Kinds = model.kinds().filter(|&kind| !clash_on_line(model, step, kind, kind)).collect();
        self.for_each_line(step, |builder, line| {
            line.sort_unstable();
            teams.iter().try_for_each(|&team| {
                // A kind that may share the line with its own counts once, however many of it there are.
                let (sharing, lone): (Vec<Kind>, Vec<Kind>) = team.iter().partition(|&kind| crowded.contains(kind));
                let mut present = builder.count(line.iter().copied(), lone.into_iter().collect());
                for kind in sharing {
                    present.add(builder.at_least(builder.count(line.iter().copied(), Kinds::one(kind)), 1), 1);
                }
                builder.require(Origin::Apart, Lit::TRUE, present, Span::at_most(1))
            })
        })
    }

    /// Each run of two or more squares between walls and edges, and each ring.
    fn for_each_line(
        &mut self,
        step: Step,
        mut visit: impl FnMut(&mut Self, &mut Vec<Cell>) -> Stoppable<()>,
    ) -> Stoppable<()> {
        let (layout, geometry, back) = (self.model.layout(), self.geometry, step.reversed());
        let mut is_seen = vec![false; layout.area()];
        for are_rings in [false, true].into_iter().take(if layout.wrap == Wrap::None { 1 } else { 2 }) {
            for first in layout.cells().filter(|&cell| !layout.is_wall(cell)) {
                if !is_seen[first.index()] && (are_rings || (geometry.leap)(layout, first, back).is_none()) {
                    let mut line = (geometry.ride)(layout, first, step);
                    // In their order along the line, they are sorted already, one way or the other.
                    line.insert(0, first);
                    line.iter().for_each(|cell| is_seen[cell.index()] = true);
                    if line.len() > 1 {
                        visit(self, &mut line)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The clashes that no line has stated: leaps, the first step of a ride that can be blocked, one-way rides, and
    /// rides with a range.
    fn in_pairs(&mut self) -> Stoppable<()> {
        let (model, layout, geometry) = (self.model, self.model.layout(), self.geometry);
        let mut pairs: Vec<[Var; 2]> = Vec::new();
        for attacker in model.kinds() {
            let (moves, protected) = (&model.piece(attacker).moves, model.protected_from(attacker));
            let mut reaches = moves.leaps().map(|step| (step, protected, Kinds::default(), 1)).collect_vec();
            for step in moves.rides() {
                let unstated = protected.iter().filter(|&victim| !clash_on_line(model, step, attacker, victim));
                let far = unstated.clone().filter(|&victim| always_clashes(model, attacker, step, victim));
                reaches.push((step, unstated.collect(), far.collect(), usize::MAX));
            }
            for (step, manner) in moves.special().filter(|_| short_rides_always_clash(model, attacker)) {
                if let Manner::Short(range) = manner {
                    reaches.push((step, protected, protected, range));
                }
            }
            reaches.retain(|(_, near, ..)| !near.is_empty());
            for (piece, _) in if reaches.is_empty() { Vec::new() } else { self.pieces(Kinds::one(attacker)) } {
                let own = Var::new(model.slot_index(piece));
                for &(step, near, far, range) in &reaches {
                    let first = (geometry.leap)(layout, piece.cell, step).map(|cell| (cell, near));
                    let ridden = if far.is_empty() { Vec::new() } else { (geometry.ride)(layout, piece.cell, step) };
                    for (cell, victims) in
                        first.into_iter().chain(ridden.into_iter().take(range).map(|cell| (cell, far)))
                    {
                        pairs.extend(self.slots(cell, victims).map(|victim| [own.min(victim), own.max(victim)]));
                    }
                }
                self.checkpoint(pairs.len())?;
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs.into_iter().try_for_each(|pair| self.require_count(Origin::Apart, pair, Span::at_most(1)))
    }

    fn unless_shielded(&mut self) -> Stoppable<()> {
        let model = self.model;
        for victim in model.kinds() {
            let is_shieldable = |&attacker: &Kind| {
                let moves = &model.piece(attacker).moves;
                let is_unstated = |step| {
                    !always_clashes(model, attacker, step, victim) && !clash_on_line(model, step, attacker, victim)
                };
                let has_unstated_special =
                    moves.heed_pieces() || !moves.are_plain() && !short_rides_always_clash(model, attacker);
                model.protected_from(attacker).contains(victim)
                    && (has_unstated_special || moves.rides().any(is_unstated))
            };
            let threats: Kinds = model.kinds().filter(is_shieldable).collect();
            if threats.is_empty() {
                continue;
            }
            let mut attackers = self.attackers(threats, false, Precision::AnyOrNone)?;
            for (piece, is_placed) in self.pieces(Kinds::one(victim)) {
                let attackers: Linear = std::mem::take(&mut attackers[piece.cell.index()]);
                self.require(Origin::Apart, is_placed, attackers, Span::at_most(0))?;
            }
        }
        Ok(())
    }
}

/// Whether two such pieces clash anywhere on a line of this step, in either order and whatever stands between.
fn clash_on_line(model: &Model, step: Step, a: Kind, b: Kind) -> bool {
    let rides = |kind, step| model.piece(kind).moves.has_ride(step);
    let both_ways = |a, b, hits: &dyn Fn(Kind, Step, Kind) -> bool| {
        [step, step.reversed()].into_iter().all(|step| hits(a, step, b) || hits(b, step.reversed(), a))
    };
    let from_afar = |attacker, step, victim| rides(attacker, step) && always_clashes(model, attacker, step, victim);
    let if_unblocked =
        |attacker, step, victim| rides(attacker, step) && model.protected_from(attacker).contains(victim);
    // Between two different kinds there are always two that differ and have nothing between them.
    let all_differ = || model.kinds().array_combinations().all(|[a, b]| both_ways(a, b, &if_unblocked));
    !model.layout().bends(step) && (both_ways(a, b, &from_afar) || a != b && all_differ())
}

/// Sets of kinds of which any two clash on a line, such that each clash is within one set.
fn teams(model: &Model, step: Step) -> Vec<Kinds> {
    let clash = |a, b| clash_on_line(model, step, a, b);
    let mut teams: Vec<Kinds> = Vec::new();
    for (a, b) in iproduct!(model.kinds(), model.kinds()).filter(|&(a, b)| a <= b && clash(a, b)) {
        if !teams.iter().any(|team| team.contains(a) && team.contains(b)) {
            let grow = |team: Kinds, kind| {
                if team.iter().all(|member| clash(member, kind)) { team.union(Kinds::one(kind)) } else { team }
            };
            teams.push(model.kinds().fold(Kinds::one(a).union(Kinds::one(b)), grow));
        }
    }
    teams
}
