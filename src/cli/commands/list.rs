//! `list`.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::{Format, Outcome, Printer, Report, Solutions, Status, TraceEvent};

use crate::cli::args::ListArgs;
use crate::cli::exit::{Exit, Result};
use crate::cli::models::Models;
use crate::cli::output::Output;
use crate::cli::terminal;

/// How long a solution waits on a terminal for the next, to be drawn beside it.
const PATIENCE: Duration = Duration::from_millis(250);

const REPORTS_THE_COUNT: [Format; 4] = [Format::Text, Format::Json, Format::Svg, Format::Html];

type Out<'a> = Printer<&'a mut Output>;

pub fn run(args: &ListArgs) -> Result<Exit> {
    if args.trace {
        return trace(args);
    }
    let format = args.output.format(Format::FOR_BOARDS, "a list of solutions")?;
    let loaded = Models::new(&args.model, args.search.limits.timeout)?.load()?;
    let model = &loaded.model;
    format.admit(model)?;
    let capacity = format.capacity(model).unwrap_or(usize::MAX);
    // One more than a document holds shows that it has to be cut.
    let limit = args.limit.unwrap_or(usize::MAX).min(capacity.saturating_add(1));
    Output::drawing(&args.output, |out| {
        let options = args.search.options(loaded.elapsed)?;
        let solutions = match (args.sorted, args.distinct) {
            (false, false) => model.solutions(&options),
            (false, true) => model.distinct_solutions(&options),
            (true, false) => model.sorted_solutions(&options),
            (true, true) => model.sorted_distinct_solutions(&options),
        }?;
        out.expect_many_lines();
        let is_terminal = out.is_terminal();
        let mut printer = Printer::new(model, format, &out.style(), out)?;
        let (shown, mut outcome) = if format == Format::Leetcode && !args.sorted {
            show_sorted(solutions, args.limit, &mut printer)?
        } else if is_terminal {
            stream_with_pauses(solutions, limit, &mut printer)?
        } else {
            stream(solutions, limit, &mut printer)?
        };
        let is_cut_short = outcome.count().is_none() && outcome.status() != Status::Stopped;
        if args.sorted && is_cut_short && REPORTS_THE_COUNT.contains(&format) {
            printer.pause()?;
            outcome = model.count(&args.search.options(loaded.elapsed + outcome.elapsed())?)?;
        }

        let report = if args.distinct { Report::distinct_list } else { Report::list };
        let report = args.search.conclude(&loaded, report(model, &outcome, shown.min(capacity)), &outcome);
        for warning in printer.finish(&report)? {
            terminal::note(warning);
        }
        Ok(Exit::of_answer(report.answer()))
    })
}

fn trace(args: &ListArgs) -> Result<Exit> {
    let format = args.output.format(Format::FOR_TRACES, "a trace")?;
    let loaded = Models::new(&args.model, args.search.limits.timeout)?.load()?;
    let model = &loaded.model;
    Output::drawing(&args.output, |out| {
        let (mut trace, style, mut solutions) = (model.trace(&args.search.options(loaded.elapsed)?)?, out.style(), 0);
        for step in &mut trace {
            Report::trace_step(&step).write(format, &style, &mut *out)?;
            if let TraceEvent::Solved(_) = step.event() {
                solutions += 1;
                if Some(solutions) == args.limit {
                    return Ok(Exit::Answered);
                }
            }
        }
        out.report(&Report::trace(model, &trace, solutions).with_notes(&loaded.notes), format)
    })
}

/// Shows the solutions as they come. Gives their number and the outcome.
fn stream(mut solutions: Solutions, limit: usize, printer: &mut Out) -> Result<(usize, Outcome)> {
    let mut shown = 0;
    for solution in solutions.by_ref().take(limit) {
        printer.solution(&*solution?)?;
        shown += 1;
    }
    Ok((shown, solutions.outcome()))
}

/// As `stream`, but sorts what was found before it shows any.
fn show_sorted(mut solutions: Solutions, limit: Option<usize>, printer: &mut Out) -> Result<(usize, Outcome)> {
    let mut boards = match limit {
        Some(limit) => solutions.by_ref().take(limit).collect::<crate::Result<_>>()?,
        None => solutions.collect_sorted()?,
    };
    boards.sort_unstable();
    for board in &boards {
        printer.solution(board)?;
    }
    Ok((boards.len(), solutions.outcome()))
}

/// As `stream`, and tells the printer when they are slow to come.
fn stream_with_pauses(mut solutions: Solutions, limit: usize, printer: &mut Out) -> Result<(usize, Outcome)> {
    let (sender, receiver) = mpsc::sync_channel(0);
    // Waiting for a solution cannot time out, so another thread does it.
    let reader = std::thread::Builder::new().spawn(move || {
        for solution in solutions.by_ref().take(limit) {
            if sender.send(solution).is_err() {
                break;
            }
        }
        solutions.outcome()
    })?;
    let mut shown = 0;
    loop {
        let next = match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => {
                printer.pause()?;
                receiver.recv().ok()
            }
            next => next.ok(),
        };
        let Some(solution) = next else { break };
        if solution.is_err() {
            printer.pause()?;
        }
        printer.solution(&*solution?)?;
        shown += 1;
    }
    Ok((shown, reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
}
