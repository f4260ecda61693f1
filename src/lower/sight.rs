//! Who attacks what, where other pieces may stand in the way.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::builder::{Builder, Precision};
use super::{Linear, Lit};
use crate::base::halt::Stoppable;
use crate::model::blocking::blockers_take_over;
use crate::model::{Cell, Hops, Kinds, Manner, Moves, Step, Wrap};

impl Builder<'_> {
    /// The cells that these moves reach on an empty board, in order, each with "some route to it is open".
    pub fn sight(&mut self, moves: &Moves, from: Cell, may_be_blocked: bool) -> Vec<(Cell, Lit)> {
        let (layout, geometry) = (self.model.layout(), self.geometry);
        let mut routes = moves
            .leaps()
            .filter_map(|step| (geometry.leap)(layout, from, step))
            .map(|cell| (cell, Lit::TRUE))
            .collect_vec();
        for (step, range) in moves.blockable_rides() {
            let mut is_open = Lit::TRUE;
            for cell in (geometry.ride)(layout, from, step).into_iter().take(range) {
                routes.push((cell, is_open));
                if may_be_blocked && layout.blocking {
                    let mut obstacles = self.count([cell], self.model.all_kinds());
                    obstacles.add(!is_open, 1);
                    is_open = !self.at_least(obstacles, 1);
                }
            }
        }
        for (step, manner) in moves.special() {
            match manner {
                Manner::Short(_) => {}
                Manner::Lame => {
                    let ends = (geometry.leap)(layout, from, step).zip((geometry.leap)(layout, from, step.first_leg()));
                    routes.extend(ends.map(|(cell, first)| (cell, !self.holds(first, self.model.all_kinds()))));
                }
                Manner::Hop(hops, range) => {
                    self.hop(hops, (geometry.ride)(layout, from, step).into_iter().take(range), &mut routes)
                }
            }
        }
        routes.sort_unstable();
        let merged = |same: &[(Cell, Lit)]| match same {
            [only] => *only,
            _ => (same[0].0, self.any(same.iter().map(|route| route.1))),
        };
        routes.chunk_by(|a, b| a.0 == b.0).map(merged).collect()
    }

    /// Follows whether a ride has met no piece yet, and whether it has met one and may land.
    fn hop(&mut self, hops: Hops, cells: impl Iterator<Item = Cell>, routes: &mut Vec<(Cell, Lit)>) {
        let (mut has_met_none, mut may_land) = (Lit::TRUE, Lit::FALSE);
        for cell in cells {
            routes.extend((may_land != Lit::FALSE).then_some((cell, may_land)));
            let is_taken = self.holds(cell, self.model.all_kinds());
            let goes_on = if hops == Hops::Far { self.all([may_land, !is_taken]) } else { Lit::FALSE };
            let is_hurdle = self.all([has_met_none, is_taken]);
            (has_met_none, may_land) = (self.all([has_met_none, !is_taken]), self.any([is_hurdle, goes_on]));
        }
    }

    /// The number of `target` pieces that these moves attack from the cell.
    pub fn victims(&mut self, moves: &Moves, from: Cell, target: Kinds) -> Linear {
        if self.follows_chains(moves) {
            let (layout, leap) = (self.model.layout(), self.geometry.leap);
            let mut victims = self.count(moves.leaps().filter_map(|step| leap(layout, from, step)), target);
            moves.rides().for_each(|step| victims.add(self.first_piece(from, step, target), 1));
            return victims;
        }
        let mut victims = Linear::default();
        for (cell, is_open) in self.sight(moves, from, true) {
            if is_open == Lit::TRUE {
                victims.terms.extend(self.count([cell], target).terms);
            } else {
                let holds = self.holds(cell, target);
                victims.add(self.all([holds, is_open]), 1);
            }
        }
        victims
    }

    /// For each cell, the number of `by` pieces that attack it or, with `own`, stand on it.
    pub fn attackers(&mut self, by: Kinds, own: bool, precision: Precision) -> Stoppable<Vec<Linear>> {
        let (model, layout) = (self.model, self.model.layout());
        let may_be_blocked = precision == Precision::Exact || !blockers_take_over(model, by);
        let (mut attackers, mut held) = (vec![Linear::default(); layout.area()], 0);
        let chained: Kinds =
            by.iter().filter(|&kind| may_be_blocked && self.follows_chains(&model.piece(kind).moves)).collect();
        for (piece, is_placed) in self.pieces(by) {
            let (moves, leap) = (&model.piece(piece.kind).moves, self.geometry.leap);
            let mut sight = match chained.contains(piece.kind) {
                true => moves.leaps().filter_map(|step| Some((leap(layout, piece.cell, step)?, Lit::TRUE))).collect(),
                false => self.sight(moves, piece.cell, may_be_blocked),
            };
            sight.extend(own.then_some((piece.cell, Lit::TRUE)));
            held += sight.len();
            for (cell, is_open) in sight {
                let attacks = if is_open == Lit::TRUE { is_placed } else { self.all([is_placed, is_open]) };
                attackers[cell.index()].add(attacks, 1);
            }
            self.checkpoint(held)?;
        }
        let mut riders = BTreeMap::<Step, Kinds>::new();
        for (kind, step) in
            chained.iter().flat_map(|kind| model.piece(kind).moves.rides().map(move |step| (kind, step)))
        {
            riders.entry(step).and_modify(|kinds| *kinds = kinds.union(Kinds::one(kind))).or_insert(Kinds::one(kind));
        }
        for (step, kinds) in riders {
            for cell in layout.cells().filter(|&cell| !layout.is_wall(cell)) {
                attackers[cell.index()].add(self.first_piece(cell, step.reversed(), kinds), 1);
                self.checkpoint(held)?;
            }
        }
        Ok(attackers)
    }

    /// Whether rides can be blocked, end at an edge, and never reach a square that another of the moves does. All the
    /// squares of a line can then share one chain of gates, where otherwise each pair of them needs a gate.
    fn follows_chains(&self, moves: &Moves) -> bool {
        let layout = self.model.layout();
        let directions = || moves.rides().map(Step::direction);
        layout.blocking
            && moves.are_plain()
            && layout.wrap == Wrap::None
            && directions().next().is_some()
            && directions().all_unique()
            && !moves.leaps().any(|leap| directions().contains(&leap.direction()))
    }

    /// That the first piece on the ride from this cell is one of these kinds: either the next square has one, or it is
    /// empty and the same holds from there.
    fn first_piece(&mut self, from: Cell, step: Step, kinds: Kinds) -> Lit {
        let (model, layout) = (self.model, self.model.layout());
        let mut known = self.first_pieces.remove(&(step, kinds)).unwrap_or_else(|| vec![None; layout.area()]);
        if known[from.index()].is_none() {
            let line = [vec![from], (self.geometry.ride)(layout, from, step)].concat();
            known[line[line.len() - 1].index()] = Some(Lit::FALSE);
            for (&next, &cell) in line.iter().rev().tuple_windows() {
                if known[cell.index()].is_none() {
                    let mut votes: Linear = known[next.index()].into_iter().collect();
                    for kind in model.kinds() {
                        let vote = if kinds.contains(kind) { 1 } else { -1 };
                        votes.terms.extend(self.slots(next, Kinds::one(kind)).map(|var| (var, vote)));
                    }
                    known[cell.index()] = Some(self.at_least(votes, 1));
                }
            }
        }
        let answer = known[from.index()].unwrap_or(Lit::FALSE);
        self.first_pieces.insert((step, kinds), known);
        answer
    }
}
