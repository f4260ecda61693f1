//! What branching on each column has added to the bound so far: pseudo-costs (Bénichou and others, 1971).

use super::program::{Choice, Column};

#[derive(Clone, Copy, Default)]
struct Mean {
    value: f32,
    samples: u32,
}

/// For each column, the gain for each unit by which its share moves, when it is placed and when it is banned.
pub(super) struct Gains(Vec<[Mean; 2]>);

fn side_and_distance(choice: Choice, share: f32) -> (usize, f32) {
    if choice == Choice::Placed { (0, 1.0 - share) } else { (1, share) }
}

impl Gains {
    pub fn new(columns: usize) -> Gains {
        Gains(vec![[Mean { value: 1.0, samples: 0 }; 2]; columns])
    }

    pub fn record(&mut self, column: Column, choice: Choice, share: f32, gain: f32) {
        let (side, distance) = side_and_distance(choice, share);
        let mean = &mut self.0[column][side];
        mean.samples = mean.samples.saturating_add(1);
        mean.value += (gain.max(0.0) / distance - mean.value) / mean.samples as f32;
    }

    pub fn expected(&self, column: Column, choice: Choice, share: f32) -> f32 {
        let (side, distance) = side_and_distance(choice, share);
        self.0[column][side].value * distance
    }

    pub fn samples(&self, column: Column) -> u32 {
        self.0[column][0].samples.min(self.0[column][1].samples)
    }
}
