//! Independent sets and cliques, taken as they come. In reading order they tile a board from its corner, which is
//! often best: kings get their blocks of four.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Vertex};

pub(super) fn in_order(graph: &Graph) -> Vec<Vertex> {
    let (mut set, mut is_closed) = (Vec::new(), vec![false; graph.len()]);
    for vertex in graph.vertices() {
        if !is_closed[vertex as usize] {
            set.push(vertex);
            for &near in graph.neighbours(vertex) {
                is_closed[near as usize] = true;
            }
        }
    }
    set
}

/// Always takes a vertex with the fewest open neighbours.
pub(super) fn by_fewest_conflicts(graph: &Graph) -> Vec<Vertex> {
    let mut degrees: Vec<usize> = graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect();
    let mut queue: BinaryHeap<_> = degrees.iter().copied().zip(0..).map(Reverse).collect();
    let (mut set, mut is_closed) = (Vec::new(), vec![false; graph.len()]);
    while let Some(Reverse((_, vertex))) = queue.pop() {
        if std::mem::replace(&mut is_closed[vertex as usize], true) {
            continue;
        }
        set.push(vertex);
        let mut touched = Vec::new();
        for &near in graph.neighbours(vertex) {
            if !std::mem::replace(&mut is_closed[near as usize], true) {
                for &next in graph.neighbours(near) {
                    degrees[next as usize] -= 1;
                    touched.push(next);
                }
            }
        }
        touched.retain(|&next| !is_closed[next as usize]);
        touched.sort_unstable();
        touched.dedup();
        queue.extend(touched.into_iter().map(|next| Reverse((degrees[next as usize], next))));
    }
    set
}

/// The number of cliques in a partition of the vertices.
pub(super) fn cliques(graph: &Graph) -> usize {
    let (mut cliques, mut is_used) = (0, vec![false; graph.len()]);
    for first in graph.vertices() {
        if std::mem::replace(&mut is_used[first as usize], true) {
            continue;
        }
        cliques += 1;
        let mut candidates: Vec<Vertex> =
            graph.neighbours(first).iter().copied().filter(|&near| !is_used[near as usize]).collect();
        while let Some(&next) = candidates.first() {
            is_used[next as usize] = true;
            candidates.retain(|candidate| graph.neighbours(next).binary_search(candidate).is_ok());
        }
    }
    cliques
}
