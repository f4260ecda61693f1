//! How many solutions take each option of each site, from one walk back through a finished pass.
//!
//! The way forward gave each sum its number of partial boards. The way back gives it its number of completions, by running
//! each program in reverse. The product of the two is the number of solutions that pass through an addition, and so take
//! the options on its path (the forward-backward algorithm).

use num_bigint::BigUint;

use super::buckets::Contexts;
use super::crew::Worker;
use super::kernel;
use super::layer::{Layer, Shape, number};
use super::meter::{Meter, bytes_of};
use super::program::Program;
use super::stage::Stage;
use super::table::{Table, hash};
use crate::base::halt::Stoppable;

/// For the states of one layer, the ways to complete a partial board of each grade.
pub(super) struct Completions {
    keys: Table,
    shape: Shape,
    records: Vec<u32>,
}

impl Completions {
    /// After the last step, every board is complete.
    pub fn at_the_end(last: &Layer) -> Completions {
        let (mut keys, key) = (Table::default(), vec![0; last.words]);
        keys.reset(1);
        keys.number(&key, hash(&key));
        Completions { keys, shape: Shape { digits: 1, ..last.shape }, records: vec![1; last.shape.grades] }
    }

    /// Goes back over the stage. For each of its sites, it adds the solutions with each option but the first to `taken`.
    pub fn retreat(
        &mut self,
        stage: &Stage,
        taken: &mut [Vec<BigUint>],
        worker: &mut Worker,
        meter: &mut Meter,
    ) -> Stoppable<()> {
        let mut back = Retreat::new(stage, self);
        let (mut keys, mut records, mut key) = (Table::default(), Vec::new(), vec![0; stage.layer.words]);
        keys.reset(stage.layer.len());
        worker.begin(stage, Contexts::All, meter)?;
        for bucket in 0..worker.buckets.len() {
            let held = self.keys.bytes() + keys.bytes() + bytes_of(&self.records) + bytes_of(&records);
            let (program, context, sums) = worker.evaluate(stage, bucket, held + bytes_of(&back.lanes), meter)?;
            back.lanes.clear();
            back.lanes.resize((program.inputs.len() + program.additions.len()) * back.lanes_of_sum(), 0);
            for (ways, local) in program.outputs.iter().zip(program.keys.chunks_exact(key.len())) {
                key.iter_mut().zip(local.iter().zip(context)).for_each(|(word, (own, rest))| *word = own | rest);
                if let Some(state) = self.keys.find(&key) {
                    back.enter(self, state, (ways.sum, ways.raise, ways.path), sums);
                }
            }
            back.reverse(&program, sums);
            for (&state, lanes) in program.inputs.iter().zip(back.lanes.chunks_exact(back.lanes_of_sum())) {
                keys.number(stage.layer.key(state), hash(stage.layer.key(state)));
                for lanes in lanes.chunks_exact(back.digits) {
                    let start = records.len();
                    records.resize(start + back.digits + 1, 0);
                    kernel::carry(lanes, &mut records[start..]);
                }
            }
            meter.spend(back.lanes.len() * (4 + 2 * stage.sums.digits) + 40 * program.outputs.len())?;
        }
        back.share_out(taken);
        let mut digits = back.digits + 1;
        if records.chunks_exact(digits).all(|number| number[digits - 1] == 0) {
            records = records.chunks_exact(digits).flat_map(|number| &number[..digits - 1]).copied().collect();
            digits -= 1;
        }
        *self = Completions { keys, shape: Shape { digits, ..stage.sums }, records };
        Ok(())
    }
}

/// The way back through one stage.
struct Retreat<'a> {
    stage: &'a Stage<'a>,
    /// Of a number of completions.
    digits: usize,
    /// The completions of each sum of one bucket and each grade. As on the way forward, the carries wait.
    lanes: Vec<u64>,
    /// For each path, the solutions that take it. Each digit stands for 32 bits, but may be far wider.
    flows: Vec<u128>,
}

impl<'a> Retreat<'a> {
    fn new(stage: &'a Stage<'a>, later: &Completions) -> Self {
        let mut back = Retreat { stage, digits: later.shape.digits, lanes: Vec::new(), flows: Vec::new() };
        back.flows =
            vec![0; stage.steps.iter().map(|step| step.moves.len()).product::<usize>() * back.digits_of_flow()];
        back
    }

    fn lanes_of_sum(&self) -> usize {
        self.stage.sums.grades * self.digits
    }

    fn digits_of_flow(&self) -> usize {
        self.stage.sums.digits + self.digits + 1
    }

    /// Gives an output the completions of the state that it became.
    fn enter(&mut self, later: &Completions, state: usize, (sum, raise, path): (u32, u32, u32), sums: &[u64]) {
        let (shape, mut completions) = (self.stage.sums, Vec::new());
        for grade in 0..shape.grades {
            let there = match shape.keeps_least {
                true => Some(0),
                false => (shape.base + grade + raise as usize).checked_sub(later.shape.base),
            };
            if let Some(there) = there.filter(|&there| there < later.shape.grades) {
                let digits = &later.records[(state * later.shape.grades + there) * self.digits..][..self.digits];
                completions.clear();
                completions.extend(digits.iter().map(|&digit| u64::from(digit)));
                self.pass(&completions, (sum, grade), path, sums);
            }
        }
    }

    /// Hands the completions of each sum on to its two summands, the last sum first.
    fn reverse(&mut self, program: &Program, sums: &[u64]) {
        let (shape, stride, mut completions) = (self.stage.sums, kernel::lanes(self.stage), Vec::new());
        for (index, (addition, paths)) in program.additions.iter().zip(program.paths).enumerate().rev() {
            let sum = program.inputs.len() + index;
            for (summand, raise, path) in [(addition.first, 0, paths[0]), (addition.second, addition.raise, paths[1])] {
                let is_least = || sums[summand as usize * stride] + u64::from(raise) == sums[sum * stride];
                let shift = if shape.keeps_least { usize::from(!is_least()) } else { raise as usize };
                for grade in shift..shape.grades {
                    completions.clear();
                    completions.extend(&self.lanes[sum * self.lanes_of_sum() + grade * self.digits..][..self.digits]);
                    self.pass(&completions, (summand, grade - shift), path, sums);
                }
            }
        }
    }

    /// The partial boards of this sum and grade have so many more completions, which start with the path.
    #[inline]
    fn pass(&mut self, completions: &[u64], (sum, grade): (u32, usize), path: u32, sums: &[u64]) {
        let (shape, sum, length) = (self.stage.sums, sum as usize, self.digits_of_flow());
        let start = sum * self.lanes_of_sum() + grade * self.digits;
        self.lanes[start..].iter_mut().zip(completions).for_each(|(lane, more)| *lane += more);
        let start = sum * kernel::lanes(self.stage) + usize::from(shape.keeps_least) + grade * shape.digits;
        let flow = &mut self.flows[path as usize * length..][..length];
        for (place, &ways) in sums[start..][..shape.digits].iter().enumerate().filter(|it| *it.1 != 0 && path != 0) {
            for (place, &completions) in (place..).zip(completions) {
                let product = u128::from(ways) * u128::from(completions);
                flow[place] += u128::from(product as u64);
                flow[place + 2] += product >> 64;
            }
        }
    }

    fn share_out(&self, taken: &mut [Vec<BigUint>]) {
        let flows = self.flows.chunks_exact(self.digits_of_flow()).enumerate();
        for (path, flow) in flows.filter(|entry| entry.1.iter().any(|&digit| digit != 0)) {
            let solutions = number(flow.iter().copied());
            for (step, option) in self.stage.options(path as u32).filter(|entry| entry.1 != 0) {
                taken[step.site][option] += &solutions;
            }
        }
    }
}
