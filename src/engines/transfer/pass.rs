//! One pass over a network in one order, which knows roughly how much work it has left.

use super::crew::Crew;
use super::layer::Layer;
use super::meter::Meter;
use super::plan::Plan;
use super::stage::Stage;
use super::trail::Trail;
use crate::base::halt::Run;

const STAGE_NANOS: usize = 3000;

pub(super) struct Pass {
    pub plan: Plan,
    pub layer: Layer,
    /// The earlier layers, if boards are wanted.
    pub trail: Option<Trail>,
    crew: Crew,
    /// The most states that a layer has had, and the width there.
    peak: (usize, usize),
    /// The states of all the steps so far, together.
    pub visited: f64,
    /// The effort for a state and a step in the last stage.
    pub pace: f64,
    pub outlook: Outlook,
}

/// A guess at the steps to come.
#[derive(Default)]
pub(super) struct Outlook {
    /// Their states together. It is 0 only at the end.
    pub states: f64,
    /// The most states at one step.
    pub widest: f64,
}

impl Pass {
    pub fn new(plan: Plan, keeps_trail: bool) -> Pass {
        let (layer, trail) = (Layer::first(&plan), keeps_trail.then(Trail::default));
        let outlook = Outlook { states: plan.steps.len() as f64, widest: 1.0 };
        Pass { plan, layer, trail, crew: Crew::default(), peak: (1, 1), visited: 0.0, pace: 0.0, outlook }
    }

    pub fn is_finished(&self) -> bool {
        self.layer.level == self.plan.steps.len() || self.layer.len() == 0
    }

    pub fn peak(&self) -> usize {
        self.peak.0
    }

    pub fn bytes(&self) -> f64 {
        self.plan.bytes + self.layer.bytes() + self.trail.as_ref().map_or(0.0, Trail::bytes)
    }

    /// Takes one stage. If that is stopped, the pass stays where it was.
    pub fn advance(&mut self, threads: usize, meter: &mut Meter) -> Run<()> {
        let stage = Stage::after(&self.plan, &self.layer)?;
        let mut share = meter.share(1, self.bytes());
        let next = self.crew.advance(&stage, threads, &mut share)?;
        meter.absorb(&share)?;
        meter.spend(STAGE_NANOS)?;

        let visited = stage.steps.len() as f64 * (self.layer.len() + next.len()) as f64 / 2.0;
        (self.visited, self.pace) = (self.visited + visited, share.spent() as f64 / visited);
        if next.len() >= self.peak.0 {
            self.peak = (next.len(), self.plan.steps.get(next.level).map_or(1, |step| step.width.max(1)));
        }
        let mut done = Some(std::mem::replace(&mut self.layer, next));
        if let Some(trail) = &mut self.trail {
            done = done.and_then(|layer| trail.offer(layer, meter.budget()));
        }
        self.crew.spare = done.map_or_else(Vec::new, |layer| layer.shards);
        self.outlook = self.look_ahead();
        Ok(())
    }

    /// Frees the tables that only speed the next stage up.
    pub fn rest(&mut self) {
        self.crew = Crew::default();
    }

    /// Takes the number of states to be exponential in the width, at the rate that the largest layer has shown.
    fn look_ahead(&self) -> Outlook {
        let mut outlook = Outlook::default();
        if self.is_finished() {
            return outlook;
        }
        let steps = &self.plan.steps[self.layer.level..];
        let rate = (self.peak.0 as f64).log2() / self.peak.1 as f64;
        // A sample of the steps is enough, and keeps a long board from costing the square of its length.
        let stride = steps.len() / 128 + 1;
        for step in steps.iter().step_by(stride) {
            let states = (rate * step.width as f64).min(500.0).exp2();
            outlook.states += stride as f64 * states;
            outlook.widest = outlook.widest.max(states);
        }
        outlook
    }
}
