//! A lowered model as a network.

use itertools::{Itertools, iproduct};

use super::graphs::SiteGraph;
use super::meter::Meter;
use super::network::{Condition, Grading, Network};
use super::sites::{Choice, Fold, sites};
use crate::base::halt::Stoppable;
use crate::base::lists::Lists;
use crate::base::thresholds::Thresholds;
use crate::lower::{Linear, Lit, Lowered, Origin, Propagator, Row, Span, Var};
use crate::model::{Amount, Kinds};

/// What a slot costs while the sites are made, with its orbit and its option.
const SLOT_BYTES: f64 = 250.0;
const SLOT_NANOS: usize = 200;
/// The same for a term of a sum, and for a pair that clashes.
const TERM_BYTES: f64 = 48.0;
const TERM_NANOS: usize = 30;

/// The network of the solutions that `fold` keeps. They are graded by the objective if only the best count or, failing
/// that, by the number of `by` pieces.
pub(super) fn network(
    lowered: &Lowered,
    by: Option<Kinds>,
    fold: Option<&Fold>,
    thresholds: Thresholds,
    meter: &mut Meter,
) -> Stoppable<Network> {
    meter.hold(lowered.slot_count() as f64 * SLOT_BYTES + lowered.size() as f64 * TERM_BYTES)?;
    meter.spend(lowered.slot_count() * SLOT_NANOS + lowered.size() * TERM_NANOS)?;
    let (grade, rows) = Grade::choose(lowered, by);
    let (mut pairs, mut cliques, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
    for row in rows {
        let sides = lowered
            .clashing_sides(&row)
            .filter(|sides| sides.iter().map(Vec::len).sum::<usize>() <= thresholds.longest_pairwise);
        let mut span = row.span;
        match sides {
            // A site takes one option anyway.
            _ if row.origin == Origin::Square => continue,
            Some(sides) => {
                pairs.extend(
                    sides
                        .iter()
                        .array_combinations()
                        .flat_map(|[one, other]| iproduct!(one, other).map(|(&a, &b)| [a, b])),
                );
                span.most = i64::MAX;
            }
            None if row.span.most == 1 => cliques.extend(lowered.counted(&row)),
            None => {}
        }
        add_conditions(lowered, Row { span, ..row }, &mut conditions);
    }
    let propagator = Propagator::new(lowered, lowered.rows().filter(|row| row.origin != Origin::Bound));
    let known = |var: Var| propagator.as_ref().map_or(Some(false), |propagator| propagator.value(var));
    if propagator.is_none() {
        conditions.push(Condition { guard: Lit::TRUE, terms: Vec::new(), span: Span::at_least(1), is_total: true });
    }
    let folds = lowered.folds.iter().chain(fold).collect_vec();
    let (sites, choices) = sites(lowered, &folds, known, &pairs);
    let cell_images = |fold: &&Fold| {
        fold.iter().step_by(lowered.model.kinds().len()).map(|&image| lowered.slot(image).cell).collect()
    };
    let choice = |var: &Var| choices[var.index()];
    let clashes = pairs.iter().filter_map(|[a, b]| choice(a).zip(choice(b))).filter(|(a, b)| a.site != b.site);
    let clashes = clashes.map(|(a, b)| (a.min(b), a.max(b))).sorted_unstable().dedup().collect();
    let mut network = Network {
        lowered: lowered.clone(),
        cliques: Lists::default(),
        weights: Vec::new(),
        helpers: Vec::new(),
        graphs: Vec::new(),
        folds: folds.iter().map(cell_images).collect(),
        grading: Grading::Least,
        scale: (0, 1),
        sites,
        choices,
        clashes,
        conditions,
    };
    for graph in &lowered.graphs {
        meter.hold(graph.edges.size() as f64 * TERM_BYTES)?;
        meter.spend(graph.edges.size() * TERM_NANOS)?;
        let presence = graph.vertices.iter().map(|vertex| network.presence(vertex.1)).collect();
        let parts = SiteGraph::of(graph, lowered, presence, |gate| network.add_helper(gate));
        network.graphs.extend(parts);
    }
    grade.apply(&mut network);
    network.cliques = Lists::gathered(network.sites.len(), |lists| {
        for (clique, number) in cliques.iter().zip(0..) {
            let choices = clique.iter().filter_map(|var| network.choices[var.index()]);
            choices.for_each(|choice| lists.add(choice.site as usize, (choice.option, number)));
        }
    });
    Ok(network)
}

/// A row that forbids all its terms is one condition for each, since their diagram together could be far larger.
fn add_conditions(lowered: &Lowered, Row { sum, guard, span, origin }: Row, conditions: &mut Vec<Condition>) {
    let sum = lowered.sum(sum);
    let is_total = origin == Origin::Bound || guard == Lit::TRUE && lowered.by_kind(sum).is_some();
    if span == Span::at_most(0) && sum.is_positive() {
        conditions.extend(sum.terms().map(|term| Condition { guard, terms: vec![term], span, is_total }));
    } else if span != Span::ANY {
        conditions.push(Condition { guard, terms: sum.terms().collect(), span, is_total });
    }
}

/// The sum by which boards are told apart in their records, and not in their keys. That is far cheaper.
struct Grade {
    sum: Linear,
    sign: i64,
    /// `None` if only the least counts.
    span: Option<Span>,
}

impl Grade {
    /// Also gives the rows that it does not state. If the question needs no grade, the total with the most values to
    /// tell apart has it.
    fn choose(lowered: &Lowered, by: Option<Kinds>) -> (Grade, Vec<Row>) {
        let (model, mut rows) = (&lowered.model, lowered.rows().copied().collect_vec());
        if let Some(objective) = model
            .objective()
            .filter(|_| by.is_none() && (model.open_objective().is_some() || model.optimal_board().is_some()))
        {
            rows.retain(|row| row.origin != Origin::Bound);
            return (Grade { sum: lowered.cost(), sign: objective.sense.sign(), span: None }, rows);
        }
        let terms = match by {
            Some(kinds) => {
                lowered.open_slots().filter(|&var| kinds.contains(lowered.slot(var).kind)).map(|var| (var, 1)).collect()
            }
            None => {
                let totals = rows.iter().filter(|row| row.origin == Origin::Bound || lowered.total(row).is_some());
                let room = |row: &Row| row.span.most - lowered.sum(row.sum).reach().least;
                let widest = totals.filter(|row| row.span.has_cap()).max_by_key(|row| room(row));
                widest.map_or_else(Vec::new, |row| lowered.sum(row.sum).terms().collect_vec())
            }
        };
        let is_stated =
            |row: &mut Row| row.guard == Lit::TRUE && lowered.sum(row.sum).terms().eq(terms.iter().copied());
        let span = rows.extract_if(.., is_stated).map(|row| row.span).fold(Span::ANY, Span::and);
        (Grade { sum: Linear { terms, constant: 0 }, sign: 1, span: Some(span) }, rows)
    }

    /// Gives each option its weight. The lightest of each site has none.
    fn apply(self, network: &mut Network) {
        let mut weights = network.sites.iter().map(|site| vec![0; site.options.len()]).collect_vec();
        for (var, weight) in self.sum.terms {
            match network.choices.get(var.index()) {
                Some(Some(Choice { site, option })) => weights[*site as usize][usize::from(*option)] += weight,
                Some(None) => {}
                None => {
                    network.add_helper(var);
                    weights.push(vec![0, weight]);
                }
            }
        }
        let lightest = |weights: &Vec<i64>| weights.iter().copied().min().unwrap_or(0);
        let offset = self.sum.constant + weights.iter().map(lightest).sum::<i64>();
        network.weights =
            weights.iter().map(|all| all.iter().map(|weight| (weight - lightest(all)) as u32).collect()).collect();
        network.scale = (offset, self.sign);
        network.grading = match self.span.map(|span| span.shifted(-offset).amount()) {
            None => Grading::Least,
            Some(amount) if !amount.is_empty() => Grading::Within(amount),
            Some(_) => {
                network.conditions.push(Condition {
                    guard: Lit::TRUE,
                    terms: Vec::new(),
                    span: Span::at_least(1),
                    is_total: true,
                });
                Grading::Within(Amount::any())
            }
        };
    }
}
