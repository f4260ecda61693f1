//! Cover through line variables: `L` is true exactly when a rider of its step stands on the line.
//!
//! A covered square has a piece on it, a leaper in range, or a rider on one of its lines, so that clause is always
//! sound. It says all that the rule says when one attacker is enough, a piece covers its own square, every ride
//! goes both ways, and a blocker always has the ride that it stops. Then it replaces the base clauses.
//!
//! k riders stand on at most k lines of each direction, which is stated as well.

use std::collections::BTreeSet;

use crate::base::shortcut::Shortcut;
use crate::encode::Encoder;
use crate::encode::geometry::{axis, leap, lines, ray};
use crate::model::{Amount, Constraint, Cover, Kinds, Measure, Step};
use crate::sat::Lit;

const LARGEST_WITH_CHOICES: usize = 400;

impl Encoder<'_> {
    pub(super) fn cover_lines(&mut self) {
        let (model, all) = (self.model, self.model.all_kinds());
        for (position, constraint) in model.constraints().iter().enumerate() {
            let Constraint::Cover(cover) = constraint else { continue };
            if cover.times.least() == 0 || self.rides(cover.by).is_empty() {
                continue;
            }
            let clauses = self.ways_to_cover(cover.by);
            self.cnf.tag("cover");
            cover.squares.iter().for_each(|cell| self.cnf.add(clauses[cell.index()].iter().copied()));
            self.offer_choices(cover);
            if cover.own && cover.times == Amount::at_least(1) && self.lines_are_exact(cover.by) {
                self.taken.constraints.push(position);
            }
        }
        if matches!(model.goal(), Some((Measure::Covered | Measure::Uncovered, _)))
            && !self.rides(all).is_empty()
            && self.lines_are_exact(all)
        {
            let clauses = self.ways_to_cover(all);
            self.cnf.tag("bound");
            self.taken.covered = Some(clauses.into_iter().map(|clause| self.cnf.any(clause)).collect());
        }
    }

    /// With few pieces, the ways to cover one square are a good place to split.
    fn offer_choices(&mut self, cover: &Cover) {
        let layout = self.model.layout();
        if layout.area() > LARGEST_WITH_CHOICES {
            return;
        }
        let mut coverers = vec![BTreeSet::new(); layout.area()];
        for slot in self.slots(layout.cells(), cover.by) {
            let moves = &self.model.piece(slot.kind).moves;
            let ridden = moves.rides().flat_map(|step| ray(layout, slot.cell, step));
            for cell in moves.leaps().filter_map(|step| leap(layout, slot.cell, step)).chain(ridden).chain([slot.cell])
            {
                coverers[cell.index()].insert(slot);
            }
        }
        self.choices.extend(cover.squares.iter().map(|cell| coverers[cell.index()].iter().copied().collect()));
    }

    fn lines_are_exact(&self, by: Kinds) -> bool {
        self.rides(by).into_iter().all(|step| {
            let riders = self.riders(by, step);
            riders == self.riders(by, step.reversed())
                && (!self.model.layout().blocking || riders == self.model.all_kinds())
        })
    }

    /// For each cell: its lines, the leapers in range, and the pieces on it that no line stands for.
    fn ways_to_cover(&mut self, by: Kinds) -> Vec<Vec<Lit>> {
        let layout = self.model.layout();
        self.note(Shortcut::CoverLines);
        let mut ways = vec![Vec::new(); layout.area()];
        for slot in self.slots(layout.cells(), by) {
            let moves = &self.model.piece(slot.kind).moves;
            let own = moves.rides().next().is_none().then_some(slot.cell);
            for cell in moves.leaps().filter_map(|step| leap(layout, slot.cell, step)).chain(own) {
                ways[cell.index()].push(self.variables.lit(slot));
            }
        }
        for step in self.rides(by).into_iter().map(axis).collect::<BTreeSet<Step>>() {
            let riders = self.riders(by, step).union(self.riders(by, step.reversed()));
            let mut lines = lines(layout, step);
            // Neighbouring lines should be neighbours in the counter.
            lines.sort_by_key(|line| {
                let (row, col) = layout.row_col(line.cells[0]);
                row as i64 * step.right + col as i64 * step.up
            });
            self.cnf.tag("line variables");
            let mut is_taken = Vec::new();
            for line in lines {
                let lit = self.line_variable(&line.cells, riders, step);
                line.cells.iter().for_each(|cell| ways[cell.index()].push(lit));
                is_taken.push(lit);
            }
            self.cnf.tag("bounds per direction");
            self.cnf.require(&is_taken, Amount::at_most(self.most(riders)));
        }
        ways
    }
}
