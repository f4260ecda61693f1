//! Groups of squares that hold at most one leaper: blocks of four for kings, matched pairs for knights.
//! In more dimensions a queen counts too, by the first steps of her rides: there the blocks are fewer than the lines.

use crate::encode::Encoder;
use crate::encode::geometry::leap;
use crate::model::{Cell, Family, Kind, Kinds, Step};

/// Augmenting paths are searched in full only on boards up to this area.
const MATCHING_AREA: usize = 10_000;

impl Encoder<'_> {
    /// A partition of the kind's squares into groups in which any two are a leap apart.
    /// `None` unless the kind leaps and may not attack itself.
    pub(super) fn leap_cliques(&self, kind: Kind) -> Option<Family> {
        let (layout, moves) = (self.model.layout(), &self.model.piece(kind).moves);
        let leaps: Vec<Step> = moves.leaps().chain(moves.rides().filter(|_| layout.dimensions() > 2)).collect();
        if !self.model.protected_from(kind).contains(kind) || leaps.is_empty() {
            return None;
        }
        let cells: Vec<Cell> = self.slots(layout.cells(), Kinds::one(kind)).iter().map(|slot| slot.cell).collect();
        let neighbours = |cell: Cell| {
            let steps = leaps.iter().flat_map(|&step| [step, if layout.bends(step) { step } else { step.reversed() }]);
            let mut near: Vec<Cell> = steps.filter_map(|step| leap(layout, cell, step)).collect();
            near.retain(|other| cells.binary_search(other).is_ok());
            near.sort_unstable();
            near.dedup();
            near
        };

        let mut is_used = vec![false; layout.area()];
        let mut cliques = Family::new();
        for &first in &cells {
            if is_used[first.index()] {
                continue;
            }
            let (mut clique, mut candidates) = (vec![first], neighbours(first));
            while let Some(&next) = candidates.iter().find(|cell| !is_used[cell.index()]) {
                clique.push(next);
                let near = neighbours(next);
                candidates.retain(|cell| near.binary_search(cell).is_ok());
            }
            for cell in &clique {
                is_used[cell.index()] = true;
            }
            cliques.push(clique);
        }
        if layout.area() <= MATCHING_AREA && cliques.iter().all(|clique| clique.len() <= 2) {
            return Some(enlarged_matching(layout.area(), &cliques, &neighbours));
        }
        Some(cliques)
    }
}

/// Grows a matching by augmenting paths. That is maximum when the graph is bipartite, and a matching regardless.
fn enlarged_matching(area: usize, pairs: &Family, neighbours: &dyn Fn(Cell) -> Vec<Cell>) -> Family {
    let mut partner: Vec<Option<Cell>> = vec![None; area];
    for pair in pairs.iter().filter(|pair| pair.len() == 2) {
        (partner[pair[0].index()], partner[pair[1].index()]) = (Some(pair[1]), Some(pair[0]));
    }
    for &start in pairs.iter().flatten() {
        if partner[start.index()].is_some() {
            continue;
        }
        // Breadth first. Each cell joins the tree once, so a path never meets itself.
        let mut came_from: Vec<Option<Cell>> = vec![None; area];
        came_from[start.index()] = Some(start);
        let mut queue = std::collections::VecDeque::from([start]);
        'search: while let Some(outer) = queue.pop_front() {
            for inner in neighbours(outer) {
                if came_from[inner.index()].is_some() {
                    continue;
                }
                came_from[inner.index()] = Some(outer);
                if let Some(mate) = partner[inner.index()] {
                    came_from[mate.index()] = Some(inner);
                    queue.push_back(mate);
                    continue;
                }
                let mut free = Some(inner);
                while let Some((inner, outer)) = free.and_then(|inner| Some((inner, came_from[inner.index()]?))) {
                    partner[inner.index()] = Some(outer);
                    free = partner[outer.index()].replace(inner);
                }
                break 'search;
            }
        }
    }
    let group = |&cell: &Cell| match partner[cell.index()] {
        None => Some(vec![cell]),
        Some(other) => (cell < other).then(|| vec![cell, other]),
    };
    let mut groups: Family = pairs.iter().flatten().filter_map(group).collect();
    groups.sort_unstable();
    groups
}
