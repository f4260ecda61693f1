//! A network in one order, as steps on keys.
//!
//! A key says what a partial board still asks of the future: it has a bit for each node of the diagram that
//! is open. A node has its bit from the step that first leads to it until the step that decides its site. After those
//! bits come the `labels` of any graphs.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::bit_pool::BitPool;
use super::diagram::{BROKEN, Diagram, MET, Node};
use super::fields::Fields;
use super::meter::Meter;
use super::network::{Grading, Network, Ties};
use super::orders::Order;
use super::pairing;
use super::sites::{Choice, Pick};
use super::step::{Move, Step};
use super::twins::{Exchange, Twins};
use crate::base::halt::Stoppable;
use crate::lower::Property;

const STEP_BYTES: f64 = 120.0;
const STEP_NANOS: usize = 400;
const LINK_BYTES: f64 = 12.0;
const LINK_NANOS: usize = 15;

pub(super) struct Schedule {
    pub steps: Vec<Step>,
    /// The length of a key.
    pub words: usize,
    pub fields: Fields,
    pub exchanges: Vec<Exchange>,
    pub level_of_site: Vec<usize>,
    pub grading: Grading,
    pub bytes: f64,
}

impl Schedule {
    pub fn new(network: &Network, ties: &Ties, order: Order, meter: &mut Meter) -> Stoppable<Schedule> {
        let (Order { sites, exchanges }, mut labelled) = (order, Vec::new());
        let (mut diagram, mut conditions) = (Diagram::new(network, &sites), Vec::new());
        for condition in &network.conditions {
            conditions.push(diagram.condition(network, condition, meter)?);
        }
        let mut definitions = FxHashMap::default();
        for &helper in &network.helpers {
            let definition = diagram.helper(network, helper, meter)?;
            conditions.push(definition);
            definitions.insert(helper.0, definition);
        }
        let caps = LazyCell::new(|| network.caps());
        for graph in &network.graphs {
            let timetable = graph.timetable(|site| diagram.level_of_site(site), meter)?;
            match graph.property {
                Property::Matched(_) => {
                    let mut own: Vec<Node> = graph.helpers().map(|site| definitions[&site]).collect();
                    if !own.is_empty() {
                        for cap in caps.iter() {
                            own.push(diagram.condition(network, cap, meter)?);
                        }
                    }
                    conditions.push(pairing::node(&timetable, graph.most_present, &own, &mut diagram, meter)?);
                }
                property => labelled.push((property, timetable)),
            }
        }
        let is_impossible = conditions.contains(&BROKEN);
        conditions.retain(|condition| ![BROKEN, MET].contains(condition));
        let mut roots = vec![Vec::new(); sites.len()];
        conditions.iter().for_each(|&root| roots[diagram.level(root)].push(root));
        let bans = bans(network, &mut diagram, meter)?;
        let banned: Vec<Node> = bans.iter().flatten().map(|ban| ban.1).collect();
        let mut twins = Twins::new(&exchanges, network, (&conditions, &banned), &mut diagram, meter)?;

        let (mut bits, mut steps, mut bytes) = (BitPool::new(&diagram, sites.len()), Vec::new(), 0.0);
        for (level, &site) in sites.iter().enumerate() {
            let mut step = Step { site, open_bits: bits.in_use(), ..Step::default() };
            let tested = bits.release(level);
            for (option, &weight) in network.weights[site].iter().enumerate() {
                let begun = roots[level].iter().map(|&root| diagram.child(root, level, option));
                let opened = begun.chain(bans[level].iter().filter(|ban| ban.0 == option).map(|ban| ban.1));
                let followed = tested.iter().map(|&(bit, node)| (bit, diagram.child(node, level, option)));
                let play = Move::new(weight, followed, opened, &mut bits);
                step.moves.push(Move { is_barred: play.is_barred || is_impossible, ..play });
            }
            if let Some(twins) = &mut twins {
                step.sorting = twins.sorting_after(level, bits.open(), |node| bits.held_by(node), &diagram);
            }
            let opened: usize = step.moves.iter().map(|play| play.opens.len() + tested.len()).sum();
            bytes += step.moves.len() as f64 * STEP_BYTES + (opened + step.sorting.size()) as f64 * LINK_BYTES;
            meter.spend(step.moves.len() * STEP_NANOS + (opened + 4 * step.sorting.size()) * LINK_NANOS)?;
            meter.admit(bytes + diagram.bytes())?;
            steps.push(Step { tested: tested.iter().map(|entry| entry.0).collect(), ..step });
        }
        let mut fields = Fields::after(bits.count());
        for (property, timetable) in labelled {
            bytes += timetable.bytes();
            fields.add(property, &timetable, &mut steps);
        }
        let mut sorted = 0;
        for (step, frontier) in steps.iter_mut().zip(frontiers(&diagram, ties, sites.len(), meter)?) {
            // Sorted lines have about as many conditions as a number has values.
            let merged = step.open_bits.saturating_sub(sorted) + sorted.checked_ilog2().unwrap_or(0) as usize;
            (step.width, sorted) = (merged.min(frontier), step.sorting.size());
        }
        let level_of_site = (0..sites.len()).map(|site| diagram.level_of_site(site)).collect();
        let mut schedule = Schedule {
            steps,
            words: fields.words(),
            fields,
            exchanges,
            level_of_site,
            grading: network.grading,
            bytes,
        };
        schedule.bound_weights(network);
        Ok(schedule)
    }

    pub fn merges_twins(&self) -> bool {
        self.steps.iter().any(|step| step.sorting.size() > 0)
    }

    /// Cuts the order into cliques: runs of sites of which only one can have any weight.
    fn bound_weights(&mut self, network: &Network) {
        let (mut clique, mut heaviest, mut beyond) = (Vec::new(), 0, 0);
        for step in self.steps.iter_mut().rev() {
            let weighty = (0..step.moves.len()).filter(|&option| step.moves[option].weight > 0);
            let choices: Vec<_> =
                weighty.map(|option| Choice { site: step.site as u32, option: option as u8 }).collect();
            if !choices.iter().all(|&choice| clique.iter().all(|&member| network.clash(choice, member))) {
                (beyond, heaviest) = (beyond + heaviest, 0);
                clique.clear();
            }
            clique.extend(choices);
            heaviest = heaviest.max(step.heaviest());
            (step.weight_left, step.weight_beyond) = (beyond + heaviest, beyond);
        }
    }
}

/// For each level, the options there that clash with a later one, each with the node that forbids it.
fn bans(network: &Network, diagram: &mut Diagram, meter: &mut Meter) -> Stoppable<Vec<Vec<(usize, Node)>>> {
    let mut bans = vec![Vec::new(); network.sites.len()];
    let mut ban_of = network.weights.iter().map(|options| vec![None; options.len()]).collect::<Vec<_>>();
    for &(a, b) in &network.clashes {
        let [level_a, level_b] = [a, b].map(|choice| diagram.level_of_site(choice.site as usize));
        let (early, late) = if level_a < level_b { (a, b) } else { (b, a) };
        let ban = ban_of[late.site as usize][late.option as usize]
            .get_or_insert_with(|| diagram.pick(Pick::from(late).negated()));
        bans[level_a.min(level_b)].push((early.option as usize, *ban));
        meter.spend(LINK_NANOS)?;
    }
    Ok(bans)
}

/// Before each level, the number of decided sites that are tied to an undecided one.
fn frontiers(diagram: &Diagram, ties: &Ties, levels: usize, meter: &mut Meter) -> Stoppable<Vec<usize>> {
    meter.spend(3 * ties.size())?;
    let mut last_tied: Vec<usize> = (0..levels).collect();
    for tie in ties.iter() {
        let tied = tie.iter().map(|&site| diagram.level_of_site(site as usize));
        let last = tied.clone().max().unwrap_or(0);
        for level in tied {
            last_tied[level] = last_tied[level].max(last);
        }
    }
    let (mut leaving, mut frontiers, mut frontier) = (vec![0; levels], Vec::new(), 0);
    for level in 0..levels {
        frontiers.push(frontier);
        leaving[last_tied[level]] += 1;
        frontier = frontier + 1 - leaving[level];
    }
    Ok(frontiers)
}
