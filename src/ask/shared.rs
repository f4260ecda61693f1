//! Finds what all solutions share, for `hint` and `steps`.
//!
//! Start from one solution. Each square that no solution so far uses, and each piece that all of them have, is one
//! question. Most are settled by a small change to that solution, and the rest go to the engines. A new solution settles
//! many questions at once, and so do its images. The engines of a race work on one list, so no answer is lost.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Mutex;

use rustc_hash::FxHashSet;

use crate::base::halt::{Halt, Stoppable, unless_too_large};
use crate::base::shortcut::Shortcut;
use crate::check::Solution;
use crate::deduce::{Fact, Survey, survey};
use crate::engines::{Context, Searcher, Wanted, lock};
use crate::model::{CellSet, Model, Slot, SlotSet};
use crate::search::Search;
use crate::symmetry::Group;

/// What some solutions have in common.
pub(super) struct Shared {
    pub forced: BTreeSet<Slot>,
    pub used: CellSet,
}

impl Shared {
    pub fn has(&self, (cell, kind): Fact) -> bool {
        kind.map_or(!self.used.contains(cell), |kind| self.forced.contains(&Slot::new(cell, kind)))
    }
}

/// Whether some solution has the slot or, with `false`, lacks it.
type Question = (Slot, bool);

struct Inquiry<'a> {
    group: &'a Group,
    /// Of the solutions seen so far.
    shared: Shared,
    /// The first is open, and so are most of the others.
    questions: VecDeque<Question>,
    /// The questions whose answer is no.
    denied: FxHashSet<Question>,
}

/// `model` has any objective as a bound, and `first` is one of its solutions.
pub(super) fn shared(search: &Search, model: &Model, first: &SlotSet, halt: &Halt) -> Stoppable<Shared> {
    let (context, group) = (&search.context, &search.context.speed_group(model));
    let mut inquiry = Inquiry::new(model, group, first);
    if context.allows(Shortcut::NearbyBoards) && inquiry.next().is_some() {
        context.note(Shortcut::NearbyBoards);
        let survey = context.timed("nearby boards", || survey(model, first, context.settings.budget, halt));
        unless_too_large(survey)?.into_iter().for_each(|survey| inquiry.adopt(model, survey));
    }
    let inquiry = Mutex::new(inquiry);
    if lock(&inquiry).next().is_some() {
        let task = |engine: &dyn Searcher, context: &Context, halt: &Halt| ask(&inquiry, model, engine, context, halt);
        search.ask(model, Wanted::Slots, &task, halt)?;
    }
    Ok(inquiry.into_inner().expect("no engine has panicked").shared)
}

/// Has one engine answer questions until none is left. The lock is not held while it works, since a race may pause it.
fn ask(
    inquiry: &Mutex<Inquiry>,
    model: &Model,
    engine: &dyn Searcher,
    context: &Context,
    halt: &Halt,
) -> Stoppable<()> {
    let group = lock(inquiry).group;
    let mut oracle = engine.slot_oracle(model, group, context, halt)?;
    let (next, mut settled) = (|| lock(inquiry).next(), 0);
    while let Some(question @ (slot, is_placed)) = next() {
        let answer = oracle.find(slot, is_placed)?;
        let mut inquiry = lock(inquiry);
        let before = inquiry.questions.len();
        inquiry.record(question, answer);
        settled += before.saturating_sub(inquiry.questions.len());
        // What the other engines have settled says nothing about this one's pace.
        context.ledger().done = settled as f64 / (settled + inquiry.questions.len()).max(1) as f64;
    }
    Ok(())
}

impl<'a> Inquiry<'a> {
    fn new(model: &Model, group: &'a Group, first: &SlotSet) -> Self {
        let givens = SlotSet::from_iter(model.givens());
        let pieces = first.slots().iter().filter(|&&slot| !givens.contains(slot)).map(|&slot| (slot, false));
        let others = model.slots().filter(|&slot| model.allows(slot)).map(|slot| (slot, true));
        let questions = pieces.chain(others).collect();
        let shared =
            Shared { forced: first.slots().iter().copied().collect(), used: CellSet::none(model.layout().area()) };
        let mut inquiry = Inquiry { group, shared, questions, denied: FxHashSet::default() };
        inquiry.see(first);
        inquiry.drop_settled_questions();
        inquiry
    }

    fn next(&self) -> Option<Question> {
        self.questions.front().copied()
    }

    fn drop_settled_questions(&mut self) {
        let Inquiry { shared, denied, .. } = self;
        self.questions.retain(|question @ &(slot, is_placed)| {
            shared.has((slot.cell, (!is_placed).then_some(slot.kind))) && !denied.contains(question)
        });
    }

    fn record(&mut self, (slot, is_placed): Question, answer: Option<Solution>) {
        match answer {
            Some(solution) => {
                self.see(&solution.slots);
                self.drop_settled_questions();
            }
            // There may be a denial for each slot, so the rest of the list is not gone through.
            None => {
                self.denied.extend(self.group.slot_orbit(slot).into_iter().map(|image| (image, is_placed)));
                while self.next().is_some_and(|question| self.denied.contains(&question)) {
                    self.questions.pop_front();
                }
            }
        }
    }

    fn see(&mut self, board: &SlotSet) {
        let (Shared { forced, used }, group) = (&mut self.shared, self.group);
        for image in group.orbit(board).into_forms() {
            // Another copy could stand in any copy's place.
            forced.retain(|&slot| image.contains(slot) && group.alike().class_of(slot.kind).len() == 1);
            for slot in image.slots() {
                used.insert(slot.cell);
            }
        }
    }

    fn adopt(&mut self, model: &Model, Survey { shared, refuted }: Survey) {
        for (cell, kind) in shared {
            match kind {
                Some(kind) => self.denied.extend([(Slot::new(cell, kind), false)]),
                None => self.denied.extend(model.kinds().map(|kind| (Slot::new(cell, kind), true))),
            }
        }
        for (cell, kind) in refuted {
            if let Some(kind) = kind {
                self.shared.forced.remove(&Slot::new(cell, kind));
            } else {
                self.shared.used.insert(cell);
            }
        }
        self.drop_settled_questions();
    }
}
