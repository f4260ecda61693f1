//! The revised dual simplex method on sparse rows, with steepest edges (Forrest and Goldfarb, 1992) and long steps
//! that flip bounds, as Koberstein's thesis (2005) describes them.
//!
//! It keeps the multipliers valid and raises the bound that they give, until the solution breaks no row. A change of
//! bounds or a further row leaves them valid, so it goes on from where it was. Each row is held as `-a x + s = -b`,
//! with a *surplus* `s >= 0`. The variables are the columns, and then the surpluses.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::factor::{Entry, Factor, NOISE, gather};
use super::program::Program;
use crate::base::lists::Lists;
use crate::lower::Var;

/// A share this near to 0 or 1 is whole.
pub(super) const WHOLE: f64 = 1e-3;
/// A variable this far out of its range is still in it.
const TOLERANCE: f64 = 1e-7;
/// A reduced cost may take the wrong sign by this much for the sake of a larger pivot (Harris, 1973).
const COST_TOLERANCE: f64 = 1e-9;
const LEAST_PIVOT: f64 = 1e-6;
/// Each cost is moved by another amount, since ties make the method stall. These are the most for one and for all.
const PERTURBATION: (f64, f64) = (1e-4, 0.05);

/// The rows of the relaxation, each scaled so that its largest entry is 1.
#[derive(Default)]
pub(super) struct Matrix {
    /// Their numbers in the program.
    pub rows: Vec<u32>,
    pub scales: Vec<f64>,
    limits: Vec<f64>,
    by_row: Lists<Entry>,
    by_column: Lists<Entry>,
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub low: f64,
    pub high: f64,
    /// While it is not basic: its value, and 1 if it may rise, -1 if it may fall, or else 0.
    pub value: f64,
    pub direction: f64,
    pub reduced: f64,
    cost: f64,
}

/// A basic variable.
#[derive(Clone, Copy)]
pub(super) struct Basic {
    pub variable: u32,
    low: f32,
    high: f32,
    /// The squared length of its row of the inverse.
    edge: f32,
    pub value: f64,
}

#[derive(Clone)]
pub(super) struct Simplex {
    pub matrix: Rc<Matrix>,
    pub variables: Vec<Variable>,
    pub basis: Vec<Basic>,
    factor: Factor,
    /// If no solution exists, what to add to the multipliers to show it.
    ray: Vec<Entry>,
    constant: f64,
    pub objective: f64,
    pub work: u64,
}

/// Vectors that a pivot needs.
#[derive(Default)]
pub(super) struct Scratch {
    inverse_row: Vec<f64>,
    column: Vec<f64>,
    support: Vec<u32>,
    /// The pivot's row for all variables, which is 0 between pivots, and where it is not.
    row: Vec<f64>,
    touched: Vec<u32>,
    /// Each with the step at which its reduced cost is 0, and the size of its entry.
    candidates: Vec<(f64, f64, u32)>,
}

impl Simplex {
    /// With no rows, and each column at its cheaper end.
    pub fn new(program: &Program, seed: u64) -> Simplex {
        let most = PERTURBATION.0.min(PERTURBATION.1 / program.columns() as f64);
        let mut rng = fastrand::Rng::with_seed(seed);
        let variables = program.costs.iter().map(|&cost| {
            // Costs are lowered, so that the multipliers suit the true ones too.
            let cost = cost as f64 + most * (0.1 + 0.9 * rng.f64()) * if cost == 0 { 1.0 } else { -1.0 };
            Variable { low: 0.0, high: 1.0, value: 0.0, direction: 1.0, reduced: cost, cost }
        });
        let (matrix, basis, factor, ray) = Default::default();
        let constant = program.constant as f64;
        Simplex { matrix, variables: variables.collect(), basis, factor, ray, constant, objective: 0.0, work: 0 }
    }

    pub fn columns(&self) -> usize {
        self.variables.len() - self.basis.len()
    }

    /// Adds those rows of the program that it lacks, and drops those of its own that have no multiplier and are not to be kept.
    pub fn change_rows(&mut self, program: &Program, added: &[u32], keep: impl Fn(u32) -> bool) {
        let (columns, old) = (self.columns(), Rc::clone(&self.matrix));
        let mut is_kept = vec![true; old.rows.len()];
        for row in self.basis.iter().filter_map(|basic| (basic.variable as usize).checked_sub(columns)) {
            is_kept[row] = keep(old.rows[row]);
        }
        let (mut matrix, mut renamed) = (Matrix::default(), Vec::from_iter((0..columns as u32).map(Some)));
        for (row, &is_kept) in is_kept.iter().enumerate() {
            renamed.push(is_kept.then_some((columns + matrix.rows.len()) as u32));
            matrix.rows.extend(is_kept.then_some(old.rows[row]));
        }
        let mut numbers = renamed.iter();
        self.variables.retain(|_| numbers.next().is_some_and(Option::is_some));
        self.basis.retain_mut(|basic| renamed[basic.variable as usize].map(|new| basic.variable = new).is_some());
        let present: FxHashSet<u32> = matrix.rows.iter().copied().collect();
        for &row in added.iter().filter(|row| !present.contains(row)) {
            let variable = self.variables.len() as u32;
            self.basis.push(Basic { variable, low: 0.0, high: f32::INFINITY, edge: 1.0, value: 0.0 });
            self.variables.push(Variable {
                low: 0.0,
                high: f64::INFINITY,
                value: 0.0,
                direction: 0.0,
                reduced: 0.0,
                cost: 0.0,
            });
            matrix.rows.push(row);
        }
        for row in matrix.rows.iter().map(|&row| row as usize) {
            let scale = 1.0 / program.heaviest(row) as f64;
            matrix
                .by_row
                .push(program.terms(row).map(|(column, weight)| (column.index() as u32, -weight as f64 * scale)));
            matrix.limits.push(-program.rows[row].least as f64 * scale);
            matrix.scales.push(scale);
        }
        matrix.by_column = Lists::gathered(columns, |lists| {
            for (entries, row) in matrix.by_row.iter().zip(0..) {
                entries.iter().for_each(|&(column, entry)| lists.add(column as usize, (row, entry)));
            }
        });
        self.work += 8 * matrix.by_row.size() as u64;
        self.matrix = matrix.into();
        self.refresh();
    }

    /// Factors the basis, and works everything out afresh.
    fn refresh(&mut self) {
        let (columns, matrix) = (self.columns(), Rc::clone(&self.matrix));
        let (mut own, surpluses): (Vec<Basic>, Vec<Basic>) =
            self.basis.iter().partition(|basic| (basic.variable as usize) < columns);
        let mut is_tight = vec![true; self.basis.len()];
        for basic in surpluses {
            is_tight[basic.variable as usize - columns] = false;
            self.basis[basic.variable as usize - columns] = basic;
        }
        loop {
            let entries: Vec<&[Entry]> =
                own.iter().map(|basic| matrix.by_column.get(basic.variable as usize)).collect();
            let (factor, places) = Factor::new(&entries, &is_tight);
            self.work += factor.work() + 3 * matrix.by_row.size() as u64 + 10 * self.variables.len() as u64;
            if places.iter().all(Option::is_some) {
                places.into_iter().flatten().zip(own).for_each(|(place, basic)| self.basis[place as usize] = basic);
                self.factor = factor;
                break;
            }
            // Surpluses take the places of the columns that depend on others.
            let mut is_pivot = vec![false; is_tight.len()];
            places.iter().flatten().for_each(|&place| is_pivot[place as usize] = true);
            for row in (0..is_tight.len()).filter(|&row| is_tight[row] && !is_pivot[row]) {
                self.basis[row] =
                    Basic { variable: (columns + row) as u32, low: 0.0, high: f32::INFINITY, edge: 1.0, value: 0.0 };
                self.variables[columns + row].direction = 0.0;
            }
            let mut places = places.iter();
            own.retain(|basic| {
                let (stays, variable) =
                    (places.next().is_some_and(Option::is_some), &mut self.variables[basic.variable as usize]);
                if !stays {
                    (variable.value, variable.direction) = (variable.low, variable.high - variable.low);
                }
                stays
            });
            is_tight = is_pivot;
        }
        self.price(&matrix);
    }

    fn price(&mut self, matrix: &Matrix) {
        let columns = self.columns();
        let mut prices: Vec<f64> =
            self.basis.iter().map(|basic| self.variables[basic.variable as usize].cost).collect();
        self.factor.solve_transposed(&mut prices);
        self.basis.iter().for_each(|basic| self.variables[basic.variable as usize].value = 0.0);
        let (mut values, mut objective) = (matrix.limits.clone(), self.constant);
        for (number, variable) in self.variables.iter_mut().enumerate() {
            let entries =
                if number < columns { matrix.by_column.get(number) } else { &[((number - columns) as u32, 1.0)][..] };
            variable.reduced = variable.cost - gather(entries, &prices);
            if variable.reduced * variable.direction < -COST_TOLERANCE {
                if number < columns {
                    (variable.value, variable.direction) = (1.0 - variable.value, -variable.direction);
                } else {
                    variable.cost -= std::mem::take(&mut variable.reduced);
                }
            }
            if variable.value != 0.0 {
                objective += variable.cost;
                entries.iter().for_each(|&(row, entry)| values[row as usize] -= entry);
            }
        }
        self.factor.solve(&mut values);
        for (basic, value) in self.basis.iter_mut().zip(values) {
            basic.value = value;
            objective += value * self.variables[basic.variable as usize].cost;
        }
        self.objective = objective;
    }

    /// Gives each column the value that is known for it.
    pub fn restrict(&mut self, known: impl Fn(Var) -> Option<bool>) {
        let (columns, mut moves) = (self.columns(), vec![0.0; self.basis.len()]);
        for (column, variable) in self.variables[..columns].iter_mut().enumerate() {
            let Some(value) = known(Var::new(column)).map(f64::from).filter(|_| variable.low != variable.high) else {
                continue;
            };
            if variable.direction != 0.0 && variable.value != value {
                let step = value - std::mem::replace(&mut variable.value, value);
                self.objective += step * variable.reduced;
                self.matrix.by_column.get(column).iter().for_each(|&(row, entry)| moves[row as usize] += step * entry);
            }
            (variable.low, variable.high, variable.direction) = (value, value, 0.0);
        }
        self.work += self.factor.solve(&mut moves) + 3 * self.variables.len() as u64;
        for (basic, change) in self.basis.iter_mut().zip(moves) {
            let Variable { low, high, .. } = self.variables[basic.variable as usize];
            (basic.value, basic.low, basic.high) = (basic.value - change, low as f32, high as f32);
        }
    }

    /// The multiplier of each row that has one.
    pub fn multipliers(&self) -> Vec<(u32, f64)> {
        let surpluses = self.variables[self.columns()..].iter().zip(0..).filter(|entry| entry.0.direction != 0.0);
        let mut all: Vec<Entry> = surpluses.map(|(surplus, row)| (row, surplus.reduced)).collect();
        for &(row, more) in &self.ray {
            match all.binary_search_by_key(&row, |entry| entry.0) {
                Ok(place) => all[place].1 += more,
                Err(place) => all.insert(place, (row, more)),
            }
        }
        all.into_iter().map(|(row, y)| (self.matrix.rows[row as usize], y * self.matrix.scales[row as usize])).collect()
    }

    /// The value of each column.
    pub fn shares(&self) -> Vec<f64> {
        let mut shares: Vec<f64> = self.variables.iter().map(|variable| variable.value).collect();
        self.basis.iter().for_each(|basic| shares[basic.variable as usize] = basic.value);
        shares.truncate(self.columns());
        shares
    }

    /// How much each basic variable falls as this one rises.
    pub fn column(&self, variable: usize, column: &mut Vec<f64>) -> u64 {
        column.clear();
        column.resize(self.basis.len(), 0.0);
        match variable.checked_sub(self.columns()) {
            Some(row) => column[row] = 1.0,
            None => self.matrix.by_column.get(variable).iter().for_each(|&(row, entry)| column[row as usize] = entry),
        }
        self.factor.solve(column)
    }

    /// The multiples of the rows that add up to the equation of the basic variable in this place.
    fn inverse_row(&self, place: usize, row: &mut Vec<f64>) -> u64 {
        row.clear();
        row.resize(self.basis.len(), 0.0);
        row[place] = 1.0;
        self.factor.solve_transposed(row)
    }

    /// Pivots until the solution is optimal, the objective passes `limit`, or `most` pivots are made.
    /// Returns their number.
    pub fn improve(&mut self, limit: f64, most: usize, scratch: &mut Scratch) -> usize {
        scratch.row.resize(self.variables.len(), 0.0);
        if !std::mem::take(&mut self.ray).is_empty() {
            self.refresh();
        }
        for pivots in 0..most {
            let Some(place) = self.leaving().filter(|_| self.objective <= limit) else { return pivots };
            self.pivot(place, limit, scratch);
            scratch.touched.drain(..).for_each(|variable| scratch.row[variable as usize] = 0.0);
            if self.factor.is_worn() && self.ray.is_empty() {
                self.refresh();
            }
        }
        most
    }

    /// The basic variable that is furthest out of its range, for the length of its edge.
    fn leaving(&self) -> Option<usize> {
        let (mut best, mut steepest) = (None, 0.0);
        for (place, basic) in self.basis.iter().enumerate() {
            let excess = basic.excess();
            if excess * excess > steepest * f64::from(basic.edge) && excess.abs() > TOLERANCE {
                (best, steepest) = (Some(place), excess * excess / f64::from(basic.edge));
            }
        }
        best
    }

    /// Works out the row of the basic variable in this place, and returns the squared length of its edge.
    fn spread_row(&mut self, place: usize, scratch: &mut Scratch) -> f64 {
        let (columns, mut edge) = (self.columns(), 0.0);
        self.work += self.inverse_row(place, &mut scratch.inverse_row);
        let Scratch { inverse_row, row, touched, .. } = scratch;
        for (number, &multiple) in inverse_row.iter().enumerate().filter(|entry| entry.1.abs() > NOISE) {
            edge += multiple * multiple;
            row[columns + number] = multiple;
            touched.push((columns + number) as u32);
            let entries = self.matrix.by_row.get(number);
            // This lists each column once, without a branch.
            let mut end = touched.len();
            touched.resize(end + entries.len(), 0);
            for &(column, entry) in entries {
                let own = &mut row[column as usize];
                touched[end] = column;
                end += usize::from(own.to_bits() == 0);
                *own = f64::from_bits((*own + multiple * entry).to_bits() | 1 << 8);
            }
            touched.truncate(end);
            self.work += 10 + 2 * entries.len() as u64;
        }
        self.work += 5 * (touched.len() + self.basis.len()) as u64;
        edge
    }

    /// The number of candidates that change ends, which come first, and the variable that enters. If there is none,
    /// what is left of the excess.
    fn entering(&self, excess: f64, scratch: &mut Scratch) -> Result<(usize, usize), f64> {
        let Scratch { row, touched, candidates, .. } = scratch;
        candidates.clear();
        for &number in touched.iter() {
            let Variable { direction, reduced, .. } = self.variables[number as usize];
            let size = row[number as usize] * direction * excess.signum();
            if size > LEAST_PIVOT {
                candidates.push(((reduced * direction).max(0.0) / size, size, number));
            }
        }
        let (mut left, mut flipped) = (excess.abs(), 0);
        loop {
            let rest = &mut candidates[flipped..];
            let step = rest.iter().fold(f64::INFINITY, |step, it| step.min(it.0 + COST_TOLERANCE / it.1));
            let tied = itertools::partition(&mut *rest, |it| it.0 <= step);
            let largest = rest[..tied].iter().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(left)?.2;
            let range = |it: &(f64, f64, u32)| it.1 * self.variables[it.2 as usize].high;
            left -= rest[..tied].iter().map(range).sum::<f64>();
            if left <= TOLERANCE {
                return Ok((flipped, largest as usize));
            }
            flipped += tied;
            if left > 4.0 {
                // Many more will change ends, and are not worth a pass each.
                candidates[flipped..].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                while let Some(next) = candidates.get(flipped).map(range).filter(|&next| left - next > 1.0) {
                    (left, flipped) = (left - next, flipped + 1);
                }
            }
        }
    }

    fn pivot(&mut self, place: usize, limit: f64, scratch: &mut Scratch) {
        let (edge, excess) = (self.spread_row(place, scratch), self.basis[place].excess());
        let (flipped, entering) = match self.entering(excess, scratch) {
            Ok(choice) => choice,
            Err(left) => {
                let last = scratch.candidates.iter().fold(0.0, |last, it| it.0.max(last));
                let step = -excess.signum() * (last + (limit + 1.0 - self.objective) / left);
                let multiples = scratch.inverse_row.iter().zip(0..).filter(|entry| entry.0.abs() > NOISE);
                self.ray = multiples.map(|(multiple, row)| (row, step * multiple)).collect();
                self.objective = limit + 1.0;
                return;
            }
        };
        let Scratch { inverse_row, column, support, row, touched, candidates } = scratch;
        self.work += self.column(entering, column);
        if (column[place] - row[entering]).abs() > 1e-6 * row[entering].abs() && self.factor.changes() > 0 {
            return self.refresh();
        }
        if flipped > 0 {
            self.flip(candidates[..flipped].iter().map(|it| it.2 as usize));
        }
        let (leaving, pivot) = (self.basis[place], row[entering]);
        let end = f64::from(if excess > 0.0 { leaving.high } else { leaving.low });
        let (step, variable) = ((leaving.value - end) / pivot, &mut self.variables[entering]);
        if variable.reduced * variable.direction < 0.0 {
            variable.cost -= std::mem::take(&mut variable.reduced);
        }
        let (Variable { low, high, value, reduced, .. }, price) = (*variable, variable.reduced / pivot);
        variable.direction = 0.0;
        self.objective += reduced * step;
        touched.iter().for_each(|&number| self.variables[number as usize].reduced -= price * row[number as usize]);
        let variable = &mut self.variables[leaving.variable as usize];
        let direction = if variable.low == variable.high { 0.0 } else { -excess.signum() };
        (variable.value, variable.direction, variable.reduced) = (end, direction, -price);

        self.work += self.factor.solve(inverse_row);
        support.clear();
        support.extend((0..column.len() as u32).filter(|&at| column[at as usize].abs() > NOISE));
        for at in support.iter().map(|&at| at as usize) {
            let (basic, ratio) = (&mut self.basis[at], column[at] / pivot);
            basic.value -= step * column[at];
            basic.edge = (f64::from(basic.edge) + ratio * (ratio * edge - 2.0 * inverse_row[at])).max(1e-3) as f32;
        }
        self.work += 300 + 6 * support.len() as u64;
        let (variable, edge) = (entering as u32, (edge / (pivot * pivot)).max(1e-3) as f32);
        self.basis[place] = Basic { variable, low: low as f32, high: high as f32, edge, value: value + step };
        self.factor.replace(place, column, support);
    }

    /// Moves columns to their other ends.
    fn flip(&mut self, columns: impl Iterator<Item = usize>) {
        let mut moves = vec![0.0; self.basis.len()];
        for column in columns {
            let variable = &mut self.variables[column];
            let step = variable.direction;
            (variable.value, variable.direction) = (variable.value + step, -step);
            self.objective += step * variable.reduced;
            self.matrix.by_column.get(column).iter().for_each(|&(row, entry)| moves[row as usize] += step * entry);
        }
        self.work += self.factor.solve(&mut moves) + moves.len() as u64;
        self.basis.iter_mut().zip(moves).for_each(|(basic, change)| basic.value -= change);
    }
}

impl Basic {
    /// How far it is above its range, or minus how far below.
    #[inline(always)]
    fn excess(&self) -> f64 {
        let (low, high) = (f64::from(self.low), f64::from(self.high));
        let within = if self.value < low { low } else { self.value };
        self.value - if within > high { high } else { within }
    }
}
