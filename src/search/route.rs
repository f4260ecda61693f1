//! Sends a question to one engine, by the shortcut that fits it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::by_frame::least_cases;
use super::enumerate::{Emit, Enumeration};
use super::split::Part;
use super::{Engine, Search};
use crate::base::error::Error;
use crate::base::halt::{Abort, Halt, Run};
use crate::check::{Solution, accept};
use crate::encode::shortcuts::frame::{Case, Frame};
use crate::model::{Model, SlotSet};
use crate::symmetry::Group;

impl Search {
    /// Any solution of the model and its bound.
    pub(crate) fn decide(&self, model: &Model, halt: &Halt) -> Run<Option<Solution>> {
        if self.is_automatic() {
            return self.decide_automatically(model, halt);
        }
        if self.options.engine != Engine::Backtrack && self.frame_for(model).is_none() {
            return self.sat_one(model, halt);
        }
        let group = self.speed_group(model);
        first_board(model, halt, |emit, halt| self.enumerate(model, &group, Some(emit), halt))
    }

    /// Counts the classes of the model and its bound into the ledger, and gives `emit` a board of each.
    pub(super) fn enumerate(&self, model: &Model, group: &Group, emit: Option<Emit>, halt: &Halt) -> Run<()> {
        let (enumeration, whole) = (Enumeration { search: self, group, emit, sieve: None }, vec![Part::whole(group)]);
        match (self.options.engine, self.frame_for(model)) {
            _ if self.is_automatic() => self.enumerate_automatically(model, group, emit, halt),
            (Engine::Backtrack, _) => self.backtrack_all(model, enumeration, whole, halt),
            (_, Some(frame)) => self.frame_all(model, frame, least_cases(frame, group), enumeration, halt),
            (_, None) => self.sat_all(model, enumeration, whole, halt),
        }
    }

    /// As [`Self::enumerate`], for the classes in some parts and some cases of the frame split.
    pub(crate) fn enumerate_portion(
        &self,
        model: &Model,
        group: &Group,
        parts: &[Part],
        cases: &[Case],
        emit: Option<Emit>,
        halt: &Halt,
    ) -> Run<()> {
        let (enumeration, backtracks) =
            (Enumeration { search: self, group, emit, sieve: None }, self.options.engine == Engine::Backtrack);
        if !cases.is_empty() {
            let frame = Frame::of(model).ok_or_else(|| Error::input("the frame split does not apply to this model"))?;
            // A tighter bound than the cases were made for leaves some of them out.
            let planned = BTreeSet::from_iter(cases);
            let cases = frame.cases().filter(|case| planned.contains(case)).collect();
            if backtracks {
                self.backtrack_cases(model, frame, cases, enumeration, halt)
            } else {
                self.frame_all(model, frame, cases, enumeration, halt)
            }?;
        }
        match parts {
            [] => Ok(()),
            _ if backtracks => self.backtrack_all(model, enumeration, parts.to_vec(), halt),
            _ => self.sat_all(model, enumeration, parts.to_vec(), halt),
        }
    }
}

/// The first board that `explore` emits.
pub(crate) fn first_board(
    model: &Model,
    halt: &Halt,
    explore: impl FnOnce(Emit, &Halt) -> Run<()>,
) -> Run<Option<Solution>> {
    let found = OnceLock::new();
    let keep = |board: &SlotSet| {
        found.get_or_init(|| board.clone());
        Err(Abort::Stopped)
    };
    let result = explore(&keep, &halt.child(false));
    match found.into_inner() {
        Some(board) => Ok(Some(accept(model, board, "the search")?)),
        None => result.map(|()| None),
    }
}
