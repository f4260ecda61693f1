//! Searching a cover by queens case by case. `encode::shortcuts::frame` has the mathematics.

use super::Search;
use super::enumerate::Enumeration;
use super::split::Part;
use crate::base::halt::{Halt, Run};
use crate::base::shortcut::Shortcut;
use crate::check::accept;
use crate::encode::shortcuts::frame::{Case, Frame, Lines};
use crate::model::{Amount, Measure, Model, SlotSet};
use crate::sat::{Cnf, Lit, Tuning};
use crate::symmetry::Group;

/// A slack of 2 gives many cases, so boards below this side keep the unsplit formula.
const SMALLEST_LOOSE_SIDE: usize = 13;

impl Search {
    /// The split, if it applies to the model and is known to pay.
    pub(crate) fn frame_for(&self, model: &Model) -> Option<Frame> {
        let pays = |frame: &Frame| frame.slack() <= 0 || (frame.slack() <= 2 && frame.side() >= SMALLEST_LOOSE_SIDE);
        // Without cases no solver would run, and whoever names an outside one wants its answer.
        let is_wanted = |frame: &Frame| self.options.solver.is_none() || frame.cases().next().is_some();
        Frame::of(model).filter(|frame| self.allows(Shortcut::FrameSplit) && pays(frame) && is_wanted(frame))
    }

    /// Counts the classes that have a board in one of `cases`.
    pub(crate) fn frame_all(
        &self,
        model: &Model,
        frame: Frame,
        cases: Vec<Case>,
        enumeration: Enumeration,
        halt: &Halt,
    ) -> Run<()> {
        self.begin_stage(self.worker());
        self.note(Shortcut::FrameSplit);
        // Each case fixes the number of queens through its lines, which is much stronger than a counter over squares.
        let uncounted = model.edited(|parts| parts.pieces[0].count = Amount::any());
        let counts_pieces = matches!(model.goal(), Some((Measure::Pieces(_), _)));
        let mut encoding = self.encode(&if counts_pieces { uncounted.bounded(None) } else { uncounted }, halt)?;
        let lines = frame.lines_of(model, &mut encoding);
        let (relaxation, share) = (frame.relaxation(), 1.0 / cases.len() as f64);
        let solver_for = |case: &Case, cnf: &Cnf, lines: &Lines| {
            let mut cnf = cnf.clone();
            frame.restrict(case, &mut cnf, lines);
            self.solver(&cnf, Tuning::default(), halt)
        };
        let solve = |case: Case| {
            if solver_for(&case, &relaxation.0, &relaxation.1)?.solve(&[])?.is_some() {
                let stabiliser = stabiliser(case, enumeration.group);
                let (mut solver, mut classes) =
                    (solver_for(&case, &encoding.cnf, &lines)?, enumeration.classes(&stabiliser));
                while let Some(assignment) = solver.solve(&[])? {
                    let board = encoding.variables.decode(|lit| assignment.holds(lit));
                    let class = stabiliser.orbit(&accept(model, board, "the SAT solver")?.into_slots());
                    classes.add(&class[0])?;
                    for image in class {
                        solver.add(
                            &image.slots().iter().map(|&slot| !encoding.variables.lit(slot)).collect::<Vec<Lit>>(),
                        );
                    }
                }
            }
            self.finish_cube(share);
            Ok(())
        };
        self.timed("solving", || self.for_each(cases, halt, solve))
    }

    /// As [`Self::frame_all`], on the backtracker. It knows only the case's empty lines, and sifts what it finds.
    pub(super) fn backtrack_cases(
        &self,
        model: &Model,
        frame: Frame,
        cases: Vec<Case>,
        enumeration: Enumeration,
        halt: &Halt,
    ) -> Run<()> {
        cases.into_iter().try_for_each(|case| {
            let is_of_case = |board: &SlotSet| frame.case_of(model, board) == Some(case);
            let stabiliser = stabiliser(case, enumeration.group);
            let part = Part { cube: frame.cube(model, &case), share: 0.0, ..Part::whole(&stabiliser) };
            self.backtrack_all(model, Enumeration { sieve: Some(&is_of_case), ..enumeration }, vec![part], halt)
        })
    }
}

/// The members that map the case's boards onto themselves.
fn stabiliser(case: Case, group: &Group) -> Group {
    group.subgroup(|symmetry| case.turned(symmetry.turn) == case)
}

/// One case of each class under the group.
pub(crate) fn least_cases(frame: Frame, group: &Group) -> Vec<Case> {
    frame.cases().filter(|&case| group.others().iter().all(|symmetry| case <= case.turned(symmetry.turn))).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Mutex;

    use super::*;
    use crate::base::shortcut::Shortcuts;
    use crate::search::{Engine, Job, Options};

    fn by_cases(model: &Model) -> BTreeSet<SlotSet> {
        let model = model.clone();
        let work = move |search: &Search, halt: &Halt| {
            let (frame, group) = (Frame::of(&model).expect("the conditions hold"), Group::of(&model)?);
            let boards = Mutex::new(BTreeSet::new());
            let keep = |board: &SlotSet| {
                assert!(
                    group.orbit(board).into_iter().all(|image| boards.lock().unwrap().insert(image)),
                    "a class came twice"
                );
                Ok(())
            };
            search.frame_all(
                &model,
                frame,
                least_cases(frame, &group),
                Enumeration { search, group: &group, emit: Some(&keep), sieve: None },
                halt,
            )?;
            Ok(boards.into_inner().unwrap())
        };
        Job::run(&Options::new(), work).unwrap().0.unwrap()
    }

    fn assert_same(text: &str, engine: Engine) -> usize {
        let model: Model = text.parse().unwrap();
        let mut options = Options::new().engine(engine);
        options.shortcuts = Shortcuts::ALL.without(Shortcut::FrameSplit);
        let unsplit: BTreeSet<SlotSet> =
            model.solutions(&options).unwrap().map(|board| board.unwrap().into_slots()).collect();
        assert!(by_cases(&model) == unsplit, "{text}");
        unsplit.len()
    }

    fn domination(n: usize, k: usize) -> String {
        format!("board = {{ size = {n} }}\npieces = {{ queen = {k} }}\nrules = [\"cover\"]")
    }

    #[test]
    fn the_cases_hold_exactly_the_solutions_of_the_unsplit_formula() {
        let greatest_quick = |n: usize| if n == 7 { 4 } else { (n - 2).min(5) };
        let sizes = (2..=11).flat_map(|n| (0..=greatest_quick(n)).map(move |k| (n, k)));
        assert!(sizes.map(|(n, k)| assert_same(&domination(n, k), Engine::Varisat)).sum::<usize>() > 7000);
    }

    #[test]
    fn the_cases_agree_with_the_backtracker_on_larger_boards() {
        assert_eq!(
            [(11, 6), (12, 6)].map(|(n, k)| assert_same(&domination(n, k), Engine::Backtrack) > 0),
            [true, true]
        );
    }

    #[test]
    fn further_rules_and_ranges_of_counts_lose_nothing() {
        for text in [
            "board = { size = 7 }\npieces = { queen = { max = 4 } }\nrules = [\"cover\", \"no-attack\"]",
            "board = { size = 6 }\npieces = { queen = { count = { max = 4 }, at = \"a1\" } }\nrules = [\"cover\"]",
            "board = { size = 7, reserved = [\"d4\", \"a2\"] }\npieces = { queen = 4 }\nrules = [{ rule = \"cover\", own = false }]",
        ] {
            assert!(assert_same(text, Engine::Backtrack) > 0, "{text}");
        }
    }
}
