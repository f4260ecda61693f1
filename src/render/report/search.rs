//! Solving, counting and listing, and what the reports of all searches share.

use std::time::Duration;

use super::content::Report;
use crate::base::memory::Bytes;
use crate::model::Sense;
use crate::render::format::Format;
use crate::render::schema;
use crate::render::words::{counted, timed};
use crate::{Count, Model, Outcome, Placement, Stats, Status, Symmetries};

pub const STOPPED: &str = "Stopped before the search was complete";
/// What [`Outcome::engine`] says when the answer took no search.
const NO_ENGINE: &str = "none";

impl Report {
    /// The report of [`Model::solve`], with its board.
    pub fn solve(model: &Model, outcome: &Outcome) -> Self {
        let mut report = Report::of_search(Format::FOR_BOARDS, has_solution(outcome), model, outcome);
        report.solutions.extend(outcome.solution().map(|solution| Placement::clone(solution)));
        report.summarise(model, outcome);
        report
    }

    /// The report of [`Model::count`], [`Model::count_by`] or [`Model::count_per_square`].
    pub fn count(model: &Model, outcome: &Outcome) -> Self {
        let formats = if outcome.square_counts().is_some() { Format::FOR_FIGURES } else { Format::FOR_TOTALS };
        let mut report = Report::of_search(formats, has_ended(outcome), model, outcome);
        report.tabulate(outcome);
        report.map_squares(model, outcome);
        report.summarise(model, outcome);
        report
    }

    /// What ends a list, after a [`Printer`](crate::Printer) has shown this many of [`Model::solutions`].
    pub fn list(model: &Model, outcome: &Outcome, shown: usize) -> Self {
        Report::of_list(model, outcome, shown, outcome.count())
    }

    /// As [`list`](Self::list), for [`Model::distinct_solutions`].
    pub fn distinct_list(model: &Model, outcome: &Outcome, shown: usize) -> Self {
        Report::of_list(model, outcome, shown, outcome.distinct())
    }

    /// The report of any question that was stopped while its input was read, with the parameters that were set.
    pub fn unread<'a>(params: impl IntoIterator<Item = (&'a str, i64)>, elapsed: Duration) -> Self {
        let mut report = Report::new(Format::FOR_FACTS, None);
        report.set(schema::STATUS, Status::Stopped.to_string());
        report.set(schema::PARAMS, schema::values_by_name(params));
        report.set(schema::SECONDS, schema::seconds(elapsed));
        report.warning = Some("Stopped while the input was read.".to_owned());
        report.say(format!("Stopped while the input was read ({}).", timed(elapsed)));
        report
    }

    /// Adds the field `stats`, with the search's conflicts, nodes and stages.
    pub fn with_stats(mut self, stats: &Stats) -> Self {
        self.set(schema::STATS, schema::stats(stats));
        self
    }

    fn of_list(model: &Model, outcome: &Outcome, shown: usize, total: Option<&Count>) -> Self {
        let mut report = Report::of_search(Format::FOR_BOARDS, has_ended(outcome), model, outcome);
        if total.is_some_and(|total| *total != shown as u64) {
            report.say(format!("Showing the first {shown}."));
        }
        report.summarise(model, outcome);
        report
    }

    /// The fields that every search has.
    pub(super) fn of_search(
        formats: &'static [Format],
        answer: Option<bool>,
        model: &Model,
        outcome: &Outcome,
    ) -> Self {
        let mut report = Report::new(formats, answer);
        report.set(schema::STATUS, outcome.status().to_string());
        report.set(schema::ENGINE, outcome.engine());
        report.set(schema::PARAMS, schema::params(model));
        report.set(schema::SECONDS, schema::seconds(outcome.elapsed()));
        report.set(schema::COUNT, outcome.count());
        report.set(schema::DISTINCT, outcome.distinct());
        report.set(schema::AT_LEAST, outcome.at_least());
        report.set(schema::SYMMETRIES, outcome.symmetries().map(Symmetries::order));
        report.set(schema::GROUP, outcome.symmetries().map(ToString::to_string));
        report.set(schema::OBJECTIVE, outcome.objective());
        report.set(schema::BOUND, outcome.bound());
        report.set(schema::OPTIMAL, outcome.objective().map(|_| outcome.is_optimal()));
        if outcome.status() == Status::Stopped {
            report.warning = Some(format!("{STOPPED}."));
        }
        report.set(schema::SEED, outcome.seed());
        report.mind_outside_solver(outcome);
        report.set(schema::CONFIRMED, outcome.is_confirmed());
        report.set(schema::CONFIRMED_BY, outcome.confirmed_by());
        if outcome.is_confirmed() == Some(false) && outcome.status() != Status::Stopped {
            report.answer = None;
            report.warn("The second route was stopped, so this answer is not confirmed.".to_owned());
        }
        report.outcome = Some(outcome.clone());
        if let Some(limit) = outcome.exceeded_memory() {
            report.set(schema::MEMORY_LIMIT, limit);
            report.say(format!("The search outgrew the memory limit of {}.", Bytes(limit as f64)));
        }
        report
    }

    /// Boards pass the checker, but that there are no others is an outside solver's word alone.
    fn mind_outside_solver(&mut self, outcome: &Outcome) {
        let Some(solver) = outcome.outside_solver() else { return };
        self.set(schema::CHECKED, outcome.is_checked());
        let claim = match (outcome.status(), outcome.count(), outcome.bound()) {
            _ if outcome.is_checked() => return,
            (Status::Unsolvable, ..) => "there is no solution",
            (_, Some(_), Some(_)) => "nothing is better and the count is complete",
            (_, Some(_), None) => "the count is complete",
            (_, None, Some(_)) => "nothing is better",
            (_, None, None) => "no other solution changes this answer",
        };
        self.warn(format!("That {claim} is {solver}'s claim, which has not been checked."));
    }

    pub(super) fn say_objective(&mut self, model: &Model, outcome: &Outcome) {
        if let Some(sentence) = objective_in_words(model, outcome) {
            self.say(sentence);
        }
    }

    /// Says how the search ended: the objective, the count, the engine and the time.
    pub(super) fn summarise(&mut self, model: &Model, outcome: &Outcome) {
        self.say_objective(model, outcome);
        let is_stopped = outcome.status() == Status::Stopped;
        let verdict = if outcome.status() == Status::Unsolvable {
            "No solution".to_owned()
        } else if let Some(count) = outcome.count() {
            self.say(count_in_words(count, outcome));
            "Counted".to_owned()
        } else {
            match outcome.at_least().map(|found| counted(found, "solution")) {
                // An engine that visits no boards has found none, however far it came.
                Some(_) if is_stopped && outcome.at_least().is_some_and(Count::is_zero) => STOPPED.to_owned(),
                Some(found) if is_stopped => format!("Stopped with at least {found}, which is not the count"),
                Some(found) => format!("Listed {found}; there may be more"),
                None if is_stopped => STOPPED.to_owned(),
                None => "Solved".to_owned(),
            }
        };
        if let Some(by) = outcome.confirmed_by() {
            self.say(format!("Confirmed by {by}."));
        }
        self.say(signed(&verdict, outcome));
    }
}

pub fn has_solution(outcome: &Outcome) -> Option<bool> {
    (outcome.status() != Status::Stopped).then_some(outcome.status() == Status::Solved)
}

fn has_ended(outcome: &Outcome) -> Option<bool> {
    (outcome.status() != Status::Stopped).then_some(true)
}

/// The last sentence of a report: the verdict, with the engine and the time.
pub fn signed(verdict: &str, outcome: &Outcome) -> String {
    match outcome.engine() {
        NO_ENGINE => format!("{verdict} ({}).", timed(outcome.elapsed())),
        engine => format!("{verdict} ({engine}, {}).", timed(outcome.elapsed())),
    }
}

fn objective_in_words(model: &Model, outcome: &Outcome) -> Option<String> {
    let value = |value| model.describe_objective(value).unwrap_or_default();
    let (proved, is_proved) = if outcome.is_checked() { ("proved", "Proved") } else { ("as claimed", "Claimed") };
    Some(match (outcome.objective(), outcome.bound()) {
        (Some(best), _) if outcome.is_optimal() => format!("Optimal, {proved}: {}.", value(best)),
        (Some(best), Some(bound)) => {
            format!("Best found: {}. {is_proved}: nothing is better than {bound}.", value(best))
        }
        (Some(best), None) => format!("Best found: {}.", value(best)),
        (None, Some(0)) if model.objective().is_some_and(|it| it.sense == Sense::Minimize) => return None,
        (None, Some(bound)) => format!("{is_proved}: nothing is better than {}.", value(bound)),
        (None, None) => return None,
    })
}

fn count_in_words(count: &Count, outcome: &Outcome) -> String {
    let solutions = counted(count, "solution");
    let Some((distinct, group)) = outcome.distinct().zip(outcome.symmetries()) else { return format!("{solutions}.") };
    let symmetries = if group.order() == 1 { "symmetry" } else { "symmetries" };
    format!("{solutions}, {distinct} distinct under {} {symmetries} ({group}).", group.order())
}
