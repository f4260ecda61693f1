//! The largest independent set of a bipartite graph, from a maximum matching.
//!
//! Call a vertex reached if a path that takes the matching's edges in turn leads to it from an unmatched vertex of the
//! left side. When no such path ends at an unmatched vertex, the reached left vertices and the unreached right ones are
//! independent, and hold one end of every matched edge and every unmatched vertex. No set can hold more.

use std::collections::VecDeque;

use super::graph::{Graph, Vertex};
use crate::base::halt::{Effort, Halt, Stoppable};

const EFFORT_PER_VERTEX: Effort = Effort(30);

/// `None` if the graph is not bipartite.
pub(super) fn largest_independent_set(graph: &Graph, halt: &Halt) -> Stoppable<Option<Vec<Vertex>>> {
    let Some(is_left) = sides(graph) else { return Ok(None) };
    let mut matching = Matching { graph, is_left: &is_left, partners: vec![None; graph.len()] };
    loop {
        halt.spend(EFFORT_PER_VERTEX.times(graph.len() as u64))?;
        if let Some(is_reached) = matching.grow() {
            return Ok(Some(graph.vertices().filter(|&it| is_reached[it as usize] == is_left[it as usize]).collect()));
        }
    }
}

fn sides(graph: &Graph) -> Option<Vec<bool>> {
    let mut is_left = vec![None; graph.len()];
    for first in graph.vertices() {
        let mut pending = vec![(first, is_left[first as usize].unwrap_or(true))];
        while let Some((vertex, side)) = pending.pop() {
            match is_left[vertex as usize].replace(side) {
                Some(earlier) if earlier != side => return None,
                Some(_) => {}
                None => pending.extend(graph.neighbours(vertex).iter().map(|&near| (near, !side))),
            }
        }
    }
    is_left.into_iter().collect()
}

struct Matching<'a> {
    graph: &'a Graph,
    is_left: &'a [bool],
    partners: Vec<Option<Vertex>>,
}

impl Matching<'_> {
    /// Grows a tree from each unmatched left vertex, all at once, and takes one augmenting path from each that has one.
    /// If none has, it returns which vertices were reached.
    fn grow(&mut self) -> Option<Vec<bool>> {
        let is_root = |&vertex: &Vertex| self.is_left[vertex as usize] && self.partners[vertex as usize].is_none();
        let mut queue: VecDeque<(Vertex, Vertex)> =
            self.graph.vertices().filter(is_root).map(|root| (root, root)).collect();
        let (mut is_reached, mut is_spent) = (vec![false; self.graph.len()], vec![false; self.graph.len()]);
        let (mut came_from, mut has_grown) = (vec![0; self.graph.len()], false);
        while let Some((left, root)) = queue.pop_front() {
            is_reached[left as usize] = true;
            for &right in self.graph.neighbours(left) {
                if is_spent[root as usize] || std::mem::replace(&mut is_reached[right as usize], true) {
                    continue;
                }
                came_from[right as usize] = left;
                match self.partners[right as usize] {
                    Some(next) => queue.push_back((next, root)),
                    None => {
                        self.augment(right, &came_from);
                        (is_spent[root as usize], has_grown) = (true, true);
                    }
                }
            }
        }
        (!has_grown).then_some(is_reached)
    }

    fn augment(&mut self, end: Vertex, came_from: &[Vertex]) {
        let mut unmatched = Some(end);
        while let Some(right) = unmatched {
            let left = came_from[right as usize];
            self.partners[right as usize] = Some(left);
            unmatched = self.partners[left as usize].replace(right);
        }
    }
}
