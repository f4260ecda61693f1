//! The graph of the slots that no solution has together.

use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;
use crate::check::walk::{neighbour, ride};
use crate::model::blocking::always_clashes;
use crate::model::{Cell, Kind, Kinds, Model, Slot, Step};

/// Riders on a large board have more conflicts than this, and their lines give the bound anyway.
const MOST_EDGES: usize = 1 << 22;
const BYTES_PER_EDGE: f64 = 24.0;
const EFFORT_PER_EDGE: Effort = Effort(20);

pub(super) type Vertex = u32;

pub(super) struct Graph {
    /// In reading order.
    slots: Vec<Slot>,
    /// In order, each once.
    neighbours: Vec<Vec<Vertex>>,
}

impl Graph {
    /// `None` if it would be too large.
    pub fn of(model: &Model, kinds: Kinds, budget: Bytes, halt: &Halt) -> Stoppable<Option<Graph>> {
        let mut room = MOST_EDGES.min((budget.0 / BYTES_PER_EDGE) as usize);
        if model.slot_count() > room {
            return Ok(None);
        }
        let slots: Vec<Slot> = model.slots().filter(|&slot| kinds.contains(slot.kind) && model.allows(slot)).collect();
        let mut vertices = vec![None; model.slot_count()];
        for (&slot, vertex) in slots.iter().zip(0..) {
            vertices[model.slot_index(slot)] = Some(vertex);
        }
        let mut neighbours: Vec<Vec<Vertex>> = vec![Vec::new(); slots.len()];
        for attacker in kinds.iter() {
            let conflicts = Conflicts::new(model, attacker, kinds);
            for (&slot, vertex) in slots.iter().zip(0..).filter(|entry| entry.0.kind == attacker) {
                let mut edges = 0;
                conflicts.visit(slot.cell, |other| {
                    if let Some(other) = vertices[model.slot_index(other)].filter(|&other| other != vertex) {
                        neighbours[vertex as usize].push(other);
                        neighbours[other as usize].push(vertex);
                        edges += 1;
                    }
                });
                halt.spend(EFFORT_PER_EDGE.times(edges as u64))?;
                let Some(left) = room.checked_sub(edges) else { return Ok(None) };
                room = left;
            }
        }
        for near in &mut neighbours {
            near.sort_unstable();
            near.dedup();
        }
        Ok(Some(Graph { slots, neighbours }))
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    pub fn slot(&self, vertex: Vertex) -> Slot {
        self.slots[vertex as usize]
    }

    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[vertex as usize]
    }
}

/// What one kind rules out, wherever it stands.
struct Conflicts<'a> {
    model: &'a Model,
    kinds: Kinds,
    /// Each step, the kinds ruled out one step away, and those ruled out on the whole line.
    steps: Vec<(Step, Kinds, Kinds)>,
}

impl<'a> Conflicts<'a> {
    fn new(model: &'a Model, attacker: Kind, kinds: Kinds) -> Self {
        let (moves, protected) = (&model.piece(attacker).moves, model.protected_from(attacker).intersection(kinds));
        let mut steps: Vec<_> = moves.leaps().map(|step| (step, protected, Kinds::default())).collect();
        for step in moves.rides() {
            let (far, near): (Vec<_>, Vec<_>) =
                protected.iter().partition(|&victim| always_clashes(model, attacker, step, victim));
            steps.push((step, near.into_iter().collect(), far.into_iter().collect()));
        }
        Conflicts { model, kinds, steps }
    }

    fn visit(&self, from: Cell, mut visit: impl FnMut(Slot)) {
        let layout = self.model.layout();
        let mut visit_all = |cell, kinds: Kinds| {
            for kind in kinds.iter() {
                visit(Slot::new(cell, kind));
            }
        };
        visit_all(from, self.kinds);
        for &(step, near, far) in &self.steps {
            if let Some(cell) = neighbour(layout, from, step) {
                visit_all(cell, near);
            }
            if !far.is_empty() {
                for cell in ride(layout, from, step) {
                    visit_all(cell, far);
                }
            }
        }
    }
}
