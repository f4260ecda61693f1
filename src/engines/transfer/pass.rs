//! One pass over a network in one order, which knows roughly how much work it has left.

use super::crew::Crew;
use super::layer::Layer;
use super::meter::Meter;
use super::schedule::Schedule;
use super::stage::Stage;
use super::trail::Trail;
use crate::base::halt::Stoppable;

const STAGE_NANOS: usize = 3000;

pub(super) struct Pass {
    pub schedule: Schedule,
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
    pub remainder: Remainder,
}

/// A guess at the steps to come.
#[derive(Default)]
pub(super) struct Remainder {
    /// Their states together. It is 0 only at the end.
    pub states: f64,
    /// The most states at one step.
    pub widest: f64,
}

impl Pass {
    pub fn new(schedule: Schedule, keeps_trail: bool) -> Pass {
        let (layer, trail) = (Layer::first(&schedule), keeps_trail.then(Trail::default));
        let remainder = Remainder { states: schedule.steps.len() as f64, widest: 1.0 };
        Pass { schedule, layer, trail, crew: Crew::default(), peak: (1, 1), visited: 0.0, pace: 0.0, remainder }
    }

    pub fn is_finished(&self) -> bool {
        self.layer.level == self.schedule.steps.len() || self.layer.len() == 0
    }

    pub fn peak(&self) -> usize {
        self.peak.0
    }

    pub fn bytes(&self) -> f64 {
        self.schedule.bytes + self.layer.bytes() + self.trail.as_ref().map_or(0.0, Trail::bytes)
    }

    /// Takes one stage. If that is stopped, the pass stays where it was.
    pub fn advance(&mut self, threads: usize, meter: &mut Meter) -> Stoppable<()> {
        let stage = Stage::after(&self.schedule, &self.layer)?;
        let mut share = meter.share(1, self.bytes());
        let next = self.crew.advance(&stage, threads, &mut share)?;
        meter.absorb(&share)?;
        meter.spend(STAGE_NANOS)?;

        let visited = stage.steps.len() as f64 * (self.layer.len() + next.len()) as f64 / 2.0;
        (self.visited, self.pace) = (self.visited + visited, share.spent() as f64 / visited);
        if next.len() >= self.peak.0 {
            self.peak = (next.len(), self.schedule.steps.get(next.level).map_or(1, |step| step.width.max(1)));
        }
        let mut done = Some(std::mem::replace(&mut self.layer, next));
        if let Some(trail) = &mut self.trail {
            done = done.and_then(|layer| trail.offer(layer, meter.budget()));
        }
        self.crew.spare = done.map_or_else(Vec::new, |layer| layer.shards);
        self.remainder = self.look_ahead();
        Ok(())
    }

    /// Frees the tables that only speed the next stage up.
    pub fn rest(&mut self) {
        self.crew = Crew::default();
    }

    /// Takes the number of states to be exponential in the width, at the rate that the largest layer has shown.
    fn look_ahead(&self) -> Remainder {
        let mut remainder = Remainder::default();
        if self.is_finished() {
            return remainder;
        }
        let steps = &self.schedule.steps[self.layer.level..];
        let rate = (self.peak.0 as f64).log2() / self.peak.1 as f64;
        // A sample of the steps is enough, and keeps a long board from costing the square of its length.
        let stride = steps.len() / 128 + 1;
        for step in steps.iter().step_by(stride) {
            let states = (rate * step.width as f64).min(500.0).exp2();
            remainder.states += stride as f64 * states;
            remainder.widest = remainder.widest.max(states);
        }
        remainder
    }
}
