//! What each rule means, as rows, gates and graphs. A new rule is taught to the engines here, and nowhere else.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::builder::{Builder, Precision};
use super::{Graph, Instance, Linear, Lit, Origin, Property, Span, System, Var};
use crate::base::halt::{Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::model::blocking::blockers_take_over;
use crate::model::{
    Amount, Cell, Clue, Constraint, Cover, Different, Geometry, Kinds, Measure, Model, Per, Place, Slot, Under,
};

pub(super) fn lower(model: &Model, geometry: Geometry, budget: Bytes, halt: &Halt) -> Stoppable<System> {
    budget.admit("the rules as sums", Bytes(8.0 * model.slot_count() as f64))?;
    let open = open_slots(model);
    let is_extremal = model.constraints().iter().any(Constraint::is_extremal);
    // `minimal` and `maximal` speak of boards with pieces that a narrowed model no longer allows.
    let rulebook = if is_extremal { model.rulebook() } else { model };
    let mut builder =
        Builder::new(rulebook, if is_extremal { open_slots(rulebook) } else { open.clone() }, geometry, budget, halt);
    let mut rulebook_rows = Vec::new();
    if is_extremal {
        builder.stated_rules()?;
        rulebook_rows = std::mem::take(&mut builder.system.rows);
        builder.model = model;
    }
    builder.stated_rules()?;
    for (rule, position) in model.constraints().iter().zip(0..) {
        if let Constraint::Minimal(kinds) | Constraint::Maximal(kinds) = *rule {
            builder.every_change_breaks(&rulebook_rows, position, kinds, matches!(rule, Constraint::Maximal(_)))?;
        }
    }
    builder.pieces_and_squares(&open)?;
    if let Some(objective) = model.objective() {
        let measured = builder.measured(objective.measure)?;
        builder.measure(measured);
    }
    builder.finish(open)
}

fn open_slots(model: &Model) -> FixedBitSet {
    let mut open = FixedBitSet::with_capacity(model.slot_count());
    for kind in model.kinds() {
        let piece = model.piece(kind);
        let mut allow = |cell| open.set(model.slot_index(Slot::new(cell, kind)), model.allows(Slot::new(cell, kind)));
        match piece.has_only_givens() {
            true => piece.givens.iter().copied().for_each(&mut allow),
            false => piece.on.iter().for_each(&mut allow),
        }
    }
    open
}

impl Builder<'_> {
    fn pieces_and_squares(&mut self, open: &FixedBitSet) -> Stoppable<()> {
        let model = self.model;
        for cell in model.layout().cells().filter(|_| model.kinds().len() > 1) {
            self.require(Origin::Square, Lit::TRUE, self.count([cell], model.all_kinds()), Span::at_most(1))?;
        }
        for given in model.givens() {
            self.require(
                Origin::Given,
                Lit::TRUE,
                self.count([given.cell], Kinds::one(given.kind)),
                Span::at_least(1),
            )?;
        }
        for kind in model.kinds().filter(|&kind| model.piece(kind).count != Amount::any()) {
            let slots = (kind.index()..open.len()).step_by(model.kinds().len()).filter(|&slot| open.contains(slot));
            self.require_count(Origin::Count(kind), slots.map(Var::new), model.piece(kind).count.into())?;
        }
        Ok(())
    }

    fn stated_rules(&mut self) -> Stoppable<()> {
        self.keep_apart()?;
        for (rule, position) in self.model.constraints().iter().zip(0..) {
            let origin = |instance| Origin::Rule(position, instance);
            match *rule {
                // `keep_apart` has these, since one rule's pieces may be unable to block because of another's.
                Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) => {}
                Constraint::Attacks { count, .. } if count == Amount::exactly(0) => {}
                Constraint::Attacks { by, target, count } => self.attacks(by, target, count, origin)?,
                Constraint::Cover(ref cover) => self.cover(cover, origin)?,
                Constraint::Place(ref place) => self.place(place, origin)?,
                Constraint::Equal(kinds) => self.equal(kinds, origin(Instance::Whole))?,
                Constraint::Connected(kinds) => self.connected(kinds, origin(Instance::Whole))?,
                Constraint::Symmetric(under) => self.symmetric(under, origin(Instance::Whole))?,
                Constraint::Irredundant(by) => self.irredundant(by, origin)?,
                Constraint::Pair { by, target } => self.pair(by, target, origin)?,
                Constraint::Clue(ref clue) => self.clue(clue, origin)?,
                Constraint::Require(ref require) => self.condition(require, origin)?,
                Constraint::Different(different) => self.different(different, origin)?,
                Constraint::Acyclic(kinds) => self.graph(Property::Acyclic, kinds, true, origin(Instance::Whole))?,
                // These are made from the rows of all the others.
                Constraint::Minimal(_) | Constraint::Maximal(_) => {}
            }
        }
        Ok(())
    }

    fn attacks(
        &mut self,
        by: Kinds,
        target: Kinds,
        count: Amount,
        origin: impl Fn(Instance) -> Origin,
    ) -> Stoppable<()> {
        self.pieces(by).into_iter().try_for_each(|(piece, is_placed)| {
            let victims = self.victims(&self.model.piece(piece.kind).moves, piece.cell, target);
            self.require(origin(Instance::Square(piece.cell)), is_placed, victims, count.into())
        })
    }

    fn cover(&mut self, cover: &Cover, origin: impl Fn(Instance) -> Origin) -> Stoppable<()> {
        let is_yes_or_no = cover.times == Amount::at_least(1) || cover.times == Amount::exactly(0);
        let mut attackers =
            self.attackers(cover.by, cover.own, if is_yes_or_no { Precision::AnyOrNone } else { Precision::Exact })?;
        cover.squares.iter().try_for_each(|cell| {
            let attackers = std::mem::take(&mut attackers[cell.index()]);
            self.require(origin(Instance::Square(cell)), Lit::TRUE, attackers, cover.times.into())
        })
    }

    fn place(&mut self, place: &Place, origin: impl Fn(Instance) -> Origin) -> Stoppable<()> {
        if place.per == Some(Per::Line) {
            self.checkpoint(place.squares.len().pow(2) / 4)?;
        }
        let groups = self.model.layout().families(place.per, &place.squares).flatten();
        groups.zip(0..).try_for_each(|(group, number)| {
            self.require(origin(Instance::Group(number)), Lit::TRUE, self.count(group, place.kinds), place.count.into())
        })
    }

    /// The number of the first pieces, less the number of the second.
    fn difference(&self, first: Kinds, second: Kinds) -> Linear {
        let mut difference = self.count(self.model.layout().cells(), second);
        difference.negate();
        difference.terms.extend(self.count(self.model.layout().cells(), first).terms);
        difference
    }

    fn equal(&mut self, kinds: Kinds, origin: Origin) -> Stoppable<()> {
        let mut pairs = kinds.iter().map(Kinds::one).tuple_windows();
        pairs.try_for_each(|(first, second)| {
            self.require(origin, Lit::TRUE, self.difference(first, second), Span::exactly(0))
        })
    }

    fn symmetric(&mut self, under: Under, origin: Origin) -> Stoppable<()> {
        let (model, turn) = (self.model, under.turn(self.model.layout()));
        let image = |slot: Slot| Slot::new(turn.cell(model.layout(), slot.cell), slot.kind);
        for (piece, is_placed) in self.pieces(model.all_kinds()).into_iter().filter(|&(piece, _)| image(piece) != piece)
        {
            self.require(
                origin,
                is_placed,
                self.count([image(piece).cell], Kinds::one(piece.kind)),
                Span::at_least(1),
            )?;
        }
        self.system.folds.push(model.slots().map(|slot| Var::new(model.slot_index(image(slot)))).collect());
        Ok(())
    }

    /// Some square that a piece reaches has no second attacker.
    fn irredundant(&mut self, by: Kinds, origin: impl Fn(Instance) -> Origin) -> Stoppable<()> {
        let (model, layout) = (self.model, self.model.layout());
        let attackers = self.attackers(by, true, Precision::Exact)?;
        let is_shared = attackers.into_iter().map(|attackers| self.at_least(attackers, 2)).collect_vec();
        self.pieces(by).into_iter().try_for_each(|(piece, is_placed)| {
            let mut ways = vec![!is_shared[piece.cell.index()]];
            for (cell, is_open) in self.sight(&model.piece(piece.kind).moves, piece.cell, true) {
                if layout.is_coverable(cell) {
                    ways.push(self.all([is_open, !is_shared[cell.index()]]));
                }
            }
            self.require_any(origin(Instance::Square(piece.cell)), is_placed, ways)
        })
    }

    fn clue(&mut self, clue: &Clue, origin: impl Fn(Instance) -> Origin) -> Stoppable<()> {
        self.model.layout().clues.iter().try_for_each(|(&cell, &number)| {
            let mut seen = self.victims(&clue.moves, cell, clue.kinds);
            seen.terms.extend(self.count(clue.own.then_some(cell), clue.kinds).terms);
            self.require(origin(Instance::Square(cell)), Lit::TRUE, seen, Amount::exactly(number).into())
        })
    }

    /// Of the pairs with one gap at most one is taken: on the whole board, or around each piece.
    fn different(&mut self, rule: Different, origin: impl Fn(Instance) -> Origin) -> Stoppable<()> {
        let (layout, vertices) = (self.model.layout(), self.vertices(rule.kinds));
        self.checkpoint(vertices.len().saturating_pow(2).min(usize::MAX / 64))?;
        let mut by_gap = BTreeMap::<i64, Linear>::new();
        for &(from, is_here) in &vertices {
            for &(to, is_there) in vertices.iter().filter(|other| other.0 > from || rule.is_from_each && other.0 < from)
            {
                let is_taken = if rule.is_from_each { is_there } else { self.all([is_here, is_there]) };
                by_gap.entry(rule.of.between(layout, from, to)).or_default().add(is_taken, 1);
            }
            while rule.is_from_each
                && let Some((_, others)) = by_gap.pop_first()
            {
                self.require(origin(Instance::Square(from)), is_here, others, Span::at_most(1))?;
            }
            self.checkpoint(0)?;
        }
        by_gap
            .into_values()
            .try_for_each(|pairs| self.require(origin(Instance::Whole), Lit::TRUE, pairs, Span::at_most(1)))
    }

    fn connected(&mut self, kinds: Kinds, origin: Origin) -> Stoppable<()> {
        // A piece in the way is then linked to both, so it changes nothing.
        self.graph(Property::Connected, kinds, !blockers_take_over(self.model, kinds), origin)
    }

    /// Of the attacks among these pieces, in either direction.
    fn graph(&mut self, property: Property, kinds: Kinds, may_be_blocked: bool, origin: Origin) -> Stoppable<()> {
        let vertices = self.vertices(kinds);
        let attacks = self.attacks_among(kinds, &vertices, &vertices, may_be_blocked)?;
        let edges = self.merged(attacks.into_iter().map(|(a, b, is_open)| (a.min(b), a.max(b), is_open)).collect());
        self.system.graphs.push(Graph::new(property, vertices, &edges, origin));
        Ok(())
    }

    /// Beside the matching, rows say what follows from it: the two sides are equally large, and each piece has a partner.
    fn pair(&mut self, by: Kinds, target: Kinds, origin: impl Fn(Instance) -> Origin) -> Stoppable<()> {
        let (attackers, targets) = (self.vertices(by), self.vertices(target));
        let attacks = self.attacks_among(by, &attackers, &targets, true)?;
        let edges =
            self.merged(attacks.into_iter().map(|(a, b, is_open)| (a, attackers.len() as u32 + b, is_open)).collect());
        let (property, vertices) = (Property::Matched(attackers.len()), [attackers, targets].concat());
        let mut partners = vec![Vec::new(); vertices.len()];
        for &(a, b, is_open) in &edges {
            for (own, other) in [(a, b), (b, a)] {
                partners[own as usize].push(self.all([vertices[other as usize].1, is_open]));
            }
        }
        for (&(cell, is_present), partners) in vertices.iter().zip(partners) {
            self.require_any(origin(Instance::Square(cell)), is_present, partners)?;
        }
        self.require(origin(Instance::Whole), Lit::TRUE, self.difference(by, target), Span::exactly(0))?;
        self.system.graphs.push(Graph::new(property, vertices, &edges, origin(Instance::Whole)));
        Ok(())
    }

    /// The squares on which one of these kinds may stand.
    fn vertices(&mut self, kinds: Kinds) -> Vec<(Cell, Lit)> {
        let cells = self.model.layout().cells();
        cells.map(|cell| (cell, self.holds(cell, kinds))).filter(|vertex| vertex.1 != Lit::FALSE).collect()
    }

    /// Each attack of a `by` piece from one of `sources` on one of `targets`, with when it is made if both are there.
    fn attacks_among(
        &mut self,
        by: Kinds,
        sources: &[(Cell, Lit)],
        targets: &[(Cell, Lit)],
        may_be_blocked: bool,
    ) -> Stoppable<Vec<(u32, u32, Lit)>> {
        let position = |vertices: &[(Cell, Lit)], cell| vertices.binary_search_by_key(&cell, |vertex| vertex.0).ok();
        let mut attacks = Vec::new();
        for (piece, is_placed) in self.pieces(by) {
            let from = position(sources, piece.cell).expect("its square is a vertex");
            let is_this_kind = if sources[from].1 == is_placed { Lit::TRUE } else { is_placed };
            for (cell, is_open) in self.sight(&self.model.piece(piece.kind).moves, piece.cell, may_be_blocked) {
                if let Some(to) = position(targets, cell) {
                    attacks.push((from as u32, to as u32, self.all([is_this_kind, is_open])));
                }
            }
            self.checkpoint(attacks.len())?;
        }
        Ok(attacks)
    }

    /// One edge for each pair of vertices.
    fn merged(&mut self, mut edges: Vec<(u32, u32, Lit)>) -> Vec<(u32, u32, Lit)> {
        edges.sort_unstable();
        let parallel = edges.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1));
        parallel.map(|same| (same[0].0, same[0].1, self.any(same.iter().map(|edge| edge.2)))).collect()
    }

    fn measured(&mut self, measure: Measure) -> Stoppable<Linear> {
        let (model, layout) = (self.model, self.model.layout());
        let is_covered = match measure {
            Measure::Pieces(kinds) => return Ok(self.count(layout.cells(), kinds)),
            Measure::Weight(kinds) => {
                let mut weight = Linear::default();
                self.pieces(kinds)
                    .into_iter()
                    .for_each(|(slot, is_placed)| weight.add(is_placed, model.weight(slot) as i64));
                return Ok(weight);
            }
            Measure::Groups => {
                return self.groups_that_hold(model.measured_groups().expect("the objective has groups"));
            }
            Measure::Covered => true,
            Measure::Uncovered => false,
        };
        let attackers = layout.cells().zip(self.attackers(model.all_kinds(), true, Precision::AnyOrNone)?);
        let coverable = attackers.filter(|&(cell, _)| layout.is_coverable(cell));
        Ok(coverable.map(|(_, attackers)| self.at_least(attackers, 1).is(is_covered)).collect())
    }
}
