//! The graphs of a lowered model as a sweep meets them. A vertex enters with its site, is linked to the earlier ones, and
//! leaves once its last edge is decided. Meanwhile it has a *seat*, which a later vertex takes over.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::meter::Meter;
use super::sites::Pick;
use crate::base::halt::Stoppable;
use crate::base::union_find::UnionFind;
use crate::lower::{Graph, Lit, Lowered, Property, Var};
use crate::model::Kinds;

pub(super) type Seat = usize;

/// What a level of a timetable takes with its moves, and what each seat adds to that.
const LEVEL_BYTES: usize = 800;
const SEAT_BYTES: usize = 16;

pub(super) struct SiteGraph {
    pub property: Property,
    /// No solution has more of its vertices.
    pub most_present: usize,
    /// When each is present.
    vertices: Vec<Pick>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    ends: [usize; 2],
    /// The helper that says whether it is open, unless it always is. Every order has that after both ends.
    is_open: Option<Pick>,
}

/// What happens to a graph at one level, in this order.
#[derive(Default)]
pub(super) struct Events {
    entering: Vec<(Seat, Pick)>,
    links: Vec<([Seat; 2], Option<Pick>)>,
    pub leaving: Vec<Seat>,
    /// For each seat, a number that is higher the later its vertex leaves.
    pub ranks: Vec<u32>,
}

/// A graph in one order.
pub(super) struct Timetable {
    pub seats: usize,
    /// By level.
    pub events: BTreeMap<usize, Events>,
}

impl SiteGraph {
    /// `presence` has each vertex that can be present, and `add_helper` makes the site for a gate that opens an edge. A
    /// matching comes apart into one graph for each component.
    pub fn of(
        graph: &Graph,
        lowered: &Lowered,
        presence: Vec<Option<Pick>>,
        mut add_helper: impl FnMut(Var) -> usize,
    ) -> Vec<SiteGraph> {
        let (mut edges, mut components) = (Vec::new(), UnionFind::new(presence.len()));
        for (from, neighbours) in graph.edges.iter().enumerate().filter(|entry| presence[entry.0].is_some()) {
            for (to, is_open) in neighbours.iter().map(|&(to, is_open)| (to as usize, is_open)) {
                if from < to && presence[to].is_some() && is_open != Lit::FALSE {
                    let is_open = is_open
                        .parts()
                        .map(|(gate, value)| Pick { site: add_helper(gate), options: 1 << u8::from(value) });
                    edges.push(Edge { ends: [from, to], is_open });
                    components.unite(from, to);
                }
            }
        }
        let is_matching = matches!(graph.property, Property::Matched(_));
        let most_present = most_present(graph, lowered);
        let mut parts = BTreeMap::<usize, SiteGraph>::new();
        let mut places = vec![(0, 0); presence.len()];
        for (vertex, pick) in presence.into_iter().enumerate().filter_map(|(vertex, pick)| Some((vertex, pick?))) {
            let name = if is_matching { components.first(vertex) } else { 0 };
            let empty = SiteGraph { property: graph.property, most_present, vertices: Vec::new(), edges: Vec::new() };
            let part = parts.entry(name).or_insert(empty);
            places[vertex] = (name, part.vertices.len());
            part.vertices.push(pick);
        }
        for edge in edges {
            let part = parts.get_mut(&places[edge.ends[0]].0).expect("both ends are vertices");
            part.edges.push(Edge { ends: edge.ends.map(|end| places[end].1), ..edge });
        }
        parts.into_values().collect()
    }

    /// The sites that say whether its edges are open.
    pub fn helpers(&self) -> impl Iterator<Item = usize> {
        self.edges.iter().filter_map(|edge| Some(edge.is_open?.site))
    }

    /// The sites of each edge.
    pub fn ties(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let picks = |edge: &Edge| edge.ends.map(|end| self.vertices[end]).into_iter().chain(edge.is_open);
        self.edges.iter().map(move |edge| picks(edge).map(|pick| pick.site))
    }

    pub fn timetable(&self, level_of_site: impl Fn(usize) -> usize, meter: &mut Meter) -> Stoppable<Timetable> {
        let arrivals = self.vertices.iter().map(|vertex| level_of_site(vertex.site)).collect_vec();
        let decided = self.ties().map(|sites| sites.map(&level_of_site).max().unwrap_or(0)).collect_vec();
        let mut departures = arrivals.clone();
        for (edge, &level) in self.edges.iter().zip(&decided) {
            edge.ends.iter().for_each(|&end| departures[end] = departures[end].max(level));
        }
        let by_level = |levels: &[usize]| levels.iter().copied().zip(0..).into_group_map();
        let [entering, linked, leaving] = [&arrivals, &decided, &departures].map(|levels| by_level(levels));
        let mut ranks = vec![0; arrivals.len()];
        (0..ranks.len()).sorted_by_key(|&vertex| departures[vertex]).zip(0..).for_each(|(at, rank)| ranks[at] = rank);

        let (mut seat_of, mut seated, mut free) = (vec![0; arrivals.len()], Vec::new(), BTreeSet::new());
        let mut timetable = Timetable { seats: 0, events: BTreeMap::new() };
        for level in arrivals.iter().chain(&decided).copied().sorted_unstable().dedup() {
            let mut events = Events::default();
            for &vertex in entering.get(&level).into_iter().flatten() {
                let seat = free.pop_first().unwrap_or(seated.len());
                seated.resize(seated.len().max(seat + 1), 0);
                (seat_of[vertex], seated[seat]) = (seat, ranks[vertex]);
                events.entering.push((seat, self.vertices[vertex]));
            }
            for &edge in linked.get(&level).into_iter().flatten() {
                let Edge { ends, is_open } = self.edges[edge];
                events.links.push((ends.map(|end| seat_of[end]), is_open));
            }
            events.leaving.extend(leaving.get(&level).into_iter().flatten().map(|&vertex| seat_of[vertex]));
            free.extend(&events.leaving);
            meter.spend(LEVEL_BYTES + 50 * events.links.len() + seated.len())?;
            timetable.events.insert(level, Events { ranks: seated.clone(), ..events });
            timetable.seats = seated.len();
            meter.admit(timetable.bytes())?;
        }
        Ok(timetable)
    }
}

impl Timetable {
    pub fn bytes(&self) -> f64 {
        self.events.len() as f64 * (LEVEL_BYTES + SEAT_BYTES * self.seats) as f64
    }
}

/// Only a matching has a use for this bound: twice the most pieces on its smaller side.
fn most_present(graph: &Graph, lowered: &Lowered) -> usize {
    let Property::Matched(first_side) = graph.property else { return graph.vertices.len() };
    let counts = lowered.counts([]);
    let most = |side: &[(_, Lit)]| {
        let vars = side.iter().filter_map(|vertex| Some(vertex.1.parts()?.0)).collect_vec();
        let slots = vars.iter().filter_map(|var| lowered.any_of(var)).flatten();
        let kinds: Kinds = slots.map(|&var| lowered.slot(var).kind).collect();
        kinds.iter().map(|kind| counts[kind.index()].most().min(side.len())).sum::<usize>()
    };
    2 * most(&graph.vertices[..first_side]).min(most(&graph.vertices[first_side..]))
}

impl Events {
    /// The seats that are given out here, whether their vertices are present or not.
    pub fn given_out(&self) -> impl Iterator<Item = Seat> + '_ {
        self.entering.iter().map(|entry| entry.0)
    }

    /// Of those, the ones that this option of the level's site fills.
    pub fn filled(&self, option: usize) -> impl Iterator<Item = Seat> + '_ {
        self.entering.iter().filter(move |entry| entry.1.has(option)).map(|entry| entry.0)
    }

    /// The pairs of seats that it links, if both are filled.
    pub fn links(&self, option: usize) -> impl Iterator<Item = [Seat; 2]> + '_ {
        let stays_empty = move |seat: &Seat| self.entering.iter().any(|entry| entry.0 == *seat && !entry.1.has(option));
        let open = self.links.iter().filter(move |link| link.1.is_none_or(|is_open| is_open.has(option)));
        open.map(|link| link.0).filter(move |ends| !ends.iter().any(stays_empty))
    }
}
