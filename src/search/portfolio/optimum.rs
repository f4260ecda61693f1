//! Optimisation under a race. All the entries work on one gap, so each gains from the boards and bounds of the others.

use std::sync::Arc;

use super::Portfolio;
use super::tuning::{WHOLE_PER_COMPONENT_AND_SLOT, entries};
use crate::base::halt::{Halt, Stoppable};
use crate::base::shortcut::Shortcut;
use crate::check::{Solution, accept};
use crate::engines::{Context, Engine, Gap, Ledger, Searcher, Wanted, components, questions};
use crate::model::{Amount, Model, Objective, SlotSet};

impl Portfolio {
    /// An optimal solution, proved. `None` means that there is no solution.
    pub fn optimum(
        &self,
        model: &Model,
        objective: Objective,
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<Option<Solution>> {
        let gap = Gap::new(model, objective, &context.ledger);
        if !context.is_wary() {
            gap.prove(questions::first_floor(model, |_| Amount::any()));
        }
        if let Some(((), record)) = self.try_varisat_briefly(model, &closing(&gap), context, halt)? {
            context.ledger().adopt(record);
            return Ok(gap.best());
        }
        let components = components::of(model, context, halt)?;
        if !components.is_empty() {
            let allowance = WHOLE_PER_COMPONENT_AND_SLOT.times((components.len() * model.open_slot_count()) as u64);
            if self.choice == Engine::Auto && context.allows(Shortcut::VarisatFirst) {
                halt.within(allowance, |halt| self.close(&gap, context, halt))?;
            }
            self.close_by_components(&gap, objective, &components, context, halt)?;
        }
        self.close(&gap, context, halt)?;
        Ok(gap.best())
    }

    /// The cost below which no board lies, as far as the engines can tell without a search.
    pub fn first_floor(&self, model: &Model, context: &Context) -> i64 {
        let engines =
            if self.choice == Engine::Auto { entries(Wanted::Optimum) } else { std::slice::from_ref(&self.choice) };
        let model = &model.bounded(None);
        questions::first_floor(model, |kinds| {
            engines
                .iter()
                .map(|&engine| self.searcher(engine).derive_total(model, kinds, context))
                .fold(Amount::any(), Amount::and)
        })
    }

    fn close(&self, gap: &Gap, context: &Context, halt: &Halt) -> Stoppable<()> {
        if !gap.is_open() {
            return Ok(());
        } else if self.choice != Engine::Auto {
            return self.answer(&gap.model, Wanted::Optimum, &closing(gap), context, halt);
        }
        let ((), record) = self.race(&gap.model, Wanted::Optimum, &closing(gap), context, halt)?;
        // The gap has given the credit.
        context.ledger().adopt(Ledger { engines: Vec::new(), ..record });
        Ok(())
    }

    /// Makes one component after another as good as it can be.
    fn close_by_components(
        &self,
        gap: &Gap,
        objective: Objective,
        components: &[SlotSet],
        context: &Context,
        halt: &Halt,
    ) -> Stoppable<()> {
        if gap.is_open() && gap.best().is_none() {
            let find = |engine: &dyn Searcher, own: &Context, halt: &Halt| {
                Ok((engine.find(&gap.model, own, halt)?, engine.name(own)))
            };
            match self.answer(&gap.model, Wanted::OneBoard, &find, context, halt)? {
                (Some(board), finder) => gap.held_by(finder, context).offer(board),
                (None, prover) => gap.held_by(prover, context).prove(i64::MAX),
            }
        }
        for component in components {
            let Some(known) = gap.best().filter(|_| gap.is_open()) else { return Ok(()) };
            context.note(Shortcut::Components);
            let narrowed = components::only_free_in(&gap.model, component, &known.slots);
            let own = Gap::new(&narrowed, objective, &Arc::default());
            own.offer(known);
            let result = self.close(&own, context, halt);
            let record = own.record();
            record.credited().into_iter().for_each(|engine| context.ledger().credit(engine));
            if let Some(board) = record.best {
                gap.offer(accept(&gap.model, board.into_slots(), "the search")?);
            }
            result?;
        }
        gap.prove(i64::MAX);
        Ok(())
    }
}

fn closing(gap: &Gap) -> impl Fn(&dyn Searcher, &Context, &Halt) -> Stoppable<()> + Sync {
    |engine, context, halt| engine.close(&gap.held_by(engine.name(context), context), context, halt)
}
