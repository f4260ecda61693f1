//! The depth-first search over masks.

use multiversion::multiversion;

use super::bits::Bits;
use super::compile::Masks;
use super::node::{Branch, Node};
use super::watch::Watch;
use crate::base::halt::{Effort, Halt, Run};
use crate::check::is_solution;
use crate::model::SlotSet;

const NODES_BETWEEN_CHECKS: u32 = 256;

/// Where solutions go.
pub(crate) trait Visitor {
    /// Whether a number of solutions will do in place of their boards.
    fn only_counts(&self) -> bool;

    fn board(&mut self, board: SlotSet) -> Run<()>;

    fn count(&mut self, solutions: u64);
}

struct Descent<'a, const N: usize> {
    masks: &'a Masks<N>,
    visitor: &'a mut dyn Visitor,
    halt: &'a Halt,
    counts_in_bulk: bool,
    counted: u64,
    nodes: u32,
}

impl<const N: usize> Masks<N> {
    /// Visits each solution below the node once.
    pub fn search(&self, node: Node<N>, visitor: &mut dyn Visitor, halt: &Halt) -> Run<()> {
        let counts_in_bulk = self.is_exact && visitor.only_counts();
        let mut descent = Descent { masks: self, visitor, halt, counts_in_bulk, counted: 0, nodes: 0 };
        let result = descend(&mut descent, node);
        descent.pause().and(result)
    }

    fn effort_per_node(&self) -> Effort {
        let has_walks = self.watches.iter().any(|watch| matches!(watch, Watch::Attacks { .. }));
        let walks = if has_walks { 600 } else { 200 * usize::from(!self.is_exact) };
        let groups: usize = self
            .floors
            .iter()
            .map(|&quota| 4 + self.quotas[quota].packings.iter().map(Vec::len).sum::<usize>() / 2)
            .sum();
        let gains = if self.has_cover { self.slots.len() / 4 } else { 0 };
        Effort((20 + walks + N * (self.needs.len() / 4 + groups + gains)) as u64)
    }
}

// The baseline x86-64 target has no population count, which is most of the work here.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend<const N: usize>(descent: &mut Descent<N>, mut node: Node<N>) -> Run<()> {
    let masks = descent.masks;
    descent.nodes += 1;
    if descent.nodes == NODES_BETWEEN_CHECKS {
        descent.pause()?;
    }
    if node.pieces + 1 >= masks.most_pieces && !node.unmet.is_empty() {
        let last = masks.last_pieces(&node);
        return if last.is_empty() { Ok(()) } else { descent.finish_with_one(&node, last) };
    }
    let slots = match masks.branch(&mut node) {
        Branch::Dead => return Ok(()),
        Branch::OneOf(_) if node.pieces + 1 >= masks.most_pieces => {
            return descent.finish_with_one(&node, masks.last_pieces(&node));
        }
        Branch::OneOf(slots) => slots,
        Branch::Free => {
            descent.finish(node.placed)?;
            if node.pieces + 1 >= masks.most_pieces {
                return descent.finish_with_one(&node, masks.last_pieces(&node));
            }
            node.open
        }
    };
    for slot in slots.iter() {
        descend(descent, masks.placing(&node, slot))?;
        node.open.remove(slot);
    }
    Ok(())
}

impl<const N: usize> Masks<N> {
    /// With at most one piece left: the slots that meet every need and quota at once.
    #[inline(always)]
    fn last_pieces(&self, node: &Node<N>) -> Bits<N> {
        let mut slots = if node.pieces < self.most_pieces { node.open } else { Bits::NONE };
        for need in node.unmet.iter() {
            slots = slots & self.needs[need];
            if slots.is_empty() {
                return slots;
            }
        }
        for &quota in &self.floors {
            let quota = &self.quotas[quota];
            match quota.amount.least().saturating_sub((node.placed & quota.mask).len()) {
                0 => {}
                1 => slots = slots & quota.mask,
                _ => return Bits::NONE,
            }
        }
        slots
    }
}

impl<const N: usize> Descent<'_, N> {
    fn pause(&mut self) -> Run<()> {
        self.visitor.count(std::mem::take(&mut self.counted));
        self.halt.spend(self.masks.effort_per_node().times(std::mem::take(&mut self.nodes).into()))
    }

    #[inline(always)]
    fn finish_with_one(&mut self, node: &Node<N>, slots: Bits<N>) -> Run<()> {
        if self.counts_in_bulk {
            self.counted += slots.len() as u64;
            return Ok(());
        }
        slots.iter().try_for_each(|slot| self.finish(node.placed | Bits::from_iter([slot])))
    }

    fn finish(&mut self, placed: Bits<N>) -> Run<()> {
        if self.counts_in_bulk {
            self.counted += 1;
            return Ok(());
        }
        let board = self.masks.board(placed);
        if !self.masks.is_exact {
            self.halt.spend(Effort(1000))?;
            if !is_solution(&self.masks.model, &board) {
                return Ok(());
            }
        }
        self.visitor.board(board)
    }
}
