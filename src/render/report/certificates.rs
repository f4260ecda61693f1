//! Writing and checking a certificate.

use std::path::Path;
use std::time::Duration;

use super::content::Report;
use super::search::has_solution;
use crate::render::figure::Figure;
use crate::render::format::Format;
use crate::render::schema;
use crate::render::value::Value;
use crate::render::words::{counted, timed};
use crate::{Model, Outcome, Status, Verdict};

impl Report {
    /// The report of [`Model::prove`]. Its answer is yes if a certificate was written to `folder`.
    pub fn prove(model: &Model, outcome: &Outcome, folder: &Path) -> Self {
        let has_optimum = model.open_objective().is_some();
        let is_certified = has_solution(outcome).map(|is_solved| has_optimum || !is_solved);
        let mut report = Report::of_search(Format::FOR_FACTS, is_certified, model, outcome);
        if let Some(board) = outcome.solution() {
            report.set(schema::SOLUTIONS, vec![schema::board(board)]);
            report.figures.push(vec![Figure::of(board)]);
        }
        report.describe_certificate(model, outcome, folder);
        report
    }

    /// As [`prove`](Self::prove), for [`Model::prove_count`].
    pub fn prove_count(model: &Model, outcome: &Outcome, folder: &Path) -> Self {
        let mut report = Report::of_search(Format::FOR_FACTS, has_solution(outcome).map(|_| true), model, outcome);
        report.describe_certificate(model, outcome, folder);
        report
    }

    fn describe_certificate(&mut self, model: &Model, outcome: &Outcome, folder: &Path) {
        self.summarise(model, outcome);
        match self.answer {
            Some(true) => {
                let (name, bytes) = (folder.display().to_string(), size_of(folder));
                let place = format!("The certificate is in {name} ({}).", size_in_words(bytes));
                self.say_with_tip(&place, format!("{place} `queens verify` checks it."));
                self.set(schema::CERTIFICATE, name);
                self.set(schema::BYTES, bytes);
            }
            Some(false) => {
                let reason = "There is a solution, so no certificate was written.";
                self.say_with_tip(reason, format!("{reason} `prove --count` certifies the list of solutions."));
            }
            None => {
                self.say("No certificate was written, since the proof was not finished.");
            }
        }
    }

    /// The report of [`Verdict::of`], which took this long.
    pub fn verify(verdict: &Verdict, elapsed: Duration) -> Self {
        let mut report = Report::new(Format::FOR_FACTS, verdict.is_valid());
        report.set(schema::PARAMS, verdict.model().map(schema::params));
        report.set(schema::VALID, verdict.is_valid());
        report.set(schema::SECONDS, schema::seconds(elapsed));
        if let Some(claim) = verdict.claim() {
            let has_none = verdict.count().is_some_and(|count| count.is_zero());
            report.set(schema::STATUS, if has_none { Status::Unsolvable } else { Status::Solved }.to_string());
            report.set(schema::COUNT, verdict.count().as_ref());
            report.set(schema::DISTINCT, verdict.distinct().as_ref());
            if let Some(objective) = verdict.objective() {
                report.set(schema::OBJECTIVE, objective);
                report.set(schema::BOUND, objective);
                report.set(schema::OPTIMAL, true);
            }
            report.set(schema::CLAIM, claim.as_str());
            report.set(schema::TRUSTED, verdict.trusted().collect::<Value>());
            report.say(claim);
            report.say("Taken on trust:");
            for assumption in verdict.trusted() {
                report.say(format!("  {assumption}"));
            }
            report.say(format!("Verified ({}, {}).", counted(verdict.proofs(), "proof"), timed(elapsed)));
        } else if let Some(fault) = verdict.fault() {
            report.set(schema::FAULT, fault);
            report.say(format!("Rejected: {fault}"));
        } else {
            report.set(schema::STATUS, Status::Stopped.to_string());
            report.say("Stopped before the check was complete.");
        }
        report
    }
}

fn size_of(folder: &Path) -> u64 {
    let Ok(entries) = std::fs::read_dir(folder) else { return 0 };
    entries.flatten().filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
}

fn size_in_words(bytes: u64) -> String {
    if bytes < 1_000_000 { format!("{:.1} kB", bytes as f64 / 1e3) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
