//! The row-by-row count, written once for any lane width.
//!
//! Each row has a stack of partial boards. A pass takes the next open square of every board in a batch: the child
//! goes to the next row's stack if it has an open square there, and the parent stays if it has another. Both are
//! compressing stores, so the loop has no branch to mispredict, which is what the classic recursion pays for.

use crate::base::halt::{Effort, Halt, Stoppable};
use crate::engines::backtrack::visitor::Visitor;

/// Boards in one pass. The busiest few stacks together then fit the first-level cache.
const BATCH: usize = 256;
pub(super) const MAX_LANES: usize = 16;
const CAPACITY: usize = 2 * BATCH + 2 * MAX_LANES;
const PASSES_BETWEEN_CHECKS: u32 = 256;

/// How a piece attacks the rows below it. Column c is bit c.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// All ones if it attacks down its column, else 0.
    pub column: u32,
    /// Whether it attacks the diagonal on which the column number rises.
    pub rising: bool,
    pub falling: bool,
    /// Whether the diagonals come back in at the other side.
    pub wraps: bool,
    pub cols: usize,
    /// One and two rows down: the squares that a piece on column `reach` leaps to.
    pub leaps: [u32; 2],
    pub reach: u32,
}

/// One row, in the order of filling.
pub(super) struct Step {
    /// The squares that may hold its piece.
    pub allowed: u32,
    /// The columns that must have been used before it.
    pub due: u32,
    /// From the row before, for the rising and the falling diagonals.
    pub rotations: [Rotation; 2],
}

/// A rotation of bits: `(bits << left | bits >> right) & keep`.
#[derive(Clone, Copy)]
pub(super) struct Rotation {
    pub left: u32,
    pub right: u32,
    pub keep: u32,
}

impl Rotation {
    pub const NONE: Rotation = Rotation { left: 0, right: 0, keep: 0 };
}

pub(super) struct Rows<'a> {
    pub pattern: Pattern,
    pub steps: Vec<Step>,
    pub visitor: &'a mut dyn Visitor,
    pub halt: &'a Halt,
}

/// Operations on a vector of 32-bit lanes. Holding a value of the type shows that the processor has them.
pub(super) trait Lanes: Copy {
    const COUNT: usize;
    type Vector: Copy;
    /// Some of the lanes.
    type Selection: Copy;

    fn splat(self, value: u32) -> Self::Vector;
    fn load(self, from: &[u32; MAX_LANES]) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A shift by 32 leaves nothing.
    fn shl(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    fn shr(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    /// The lanes where `some` is not zero and `none` is, and how many they are.
    fn select(self, some: Self::Vector, none: Self::Vector) -> (Self::Selection, usize);
    /// Writes the selected lanes side by side. It may overwrite up to `COUNT` entries.
    fn compress(self, a: Self::Vector, selection: Self::Selection, to: &mut [u32; MAX_LANES]);
}

/// One lane, in plain integer arithmetic.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    const COUNT: usize = 1;
    type Vector = u32;
    type Selection = ();

    fn splat(self, value: u32) -> u32 {
        value
    }
    fn load(self, from: &[u32; MAX_LANES]) -> u32 {
        from[0]
    }
    fn and(self, a: u32, b: u32) -> u32 {
        a & b
    }
    fn or(self, a: u32, b: u32) -> u32 {
        a | b
    }
    fn without(self, a: u32, b: u32) -> u32 {
        a & !b
    }
    fn sub(self, a: u32, b: u32) -> u32 {
        a.wrapping_sub(b)
    }
    fn mul(self, a: u32, b: u32) -> u32 {
        a.wrapping_mul(b)
    }
    fn shl(self, a: u32, by: u32) -> u32 {
        a.unbounded_shl(by)
    }
    fn shr(self, a: u32, by: u32) -> u32 {
        a.unbounded_shr(by)
    }
    fn select(self, some: u32, none: u32) -> ((), usize) {
        ((), usize::from((some != 0) & (none == 0)))
    }
    fn compress(self, a: u32, (): (), to: &mut [u32; MAX_LANES]) {
        to[0] = a;
    }
}

/// Partial boards that wait at one row, field by field: the attacked columns, the two kinds of attacked diagonal,
/// the squares of this row still to try, and the piece of the row above.
#[derive(Clone)]
struct Stack {
    fields: [[u32; CAPACITY]; 5],
    len: usize,
}

const OPEN: usize = 3;

#[inline(always)]
pub(super) fn count<L: Lanes>(lanes: L, rows: Rows) -> Stoppable<()> {
    if rows.pattern.leaps == [0, 0] { sweep::<L, false>(lanes, rows) } else { sweep::<L, true>(lanes, rows) }
}

#[inline(always)]
fn sweep<L: Lanes, const LEAPS: bool>(lanes: L, rows: Rows) -> Stoppable<()> {
    let last = rows.steps.len() - 1;
    let mut stacks = vec![Stack { fields: [[0; CAPACITY]; 5], len: 0 }; last + 1];
    // A pass takes it that every board of a stack has an open square.
    let first = rows.steps[0].allowed;
    (stacks[0].fields[OPEN][0], stacks[0].len) = (first, usize::from(first != 0));
    // Rows above `top` are finished. Below it, a stack waits until it has a full batch.
    let (mut top, mut row, mut passes, mut solutions, mut nodes) = (0, 0, 0u32, 0, 1);
    while top <= last {
        if row == last {
            let stack = &mut stacks[last];
            solutions += stack.fields[OPEN][..stack.len].iter().map(|open| u64::from(open.count_ones())).sum::<u64>();
            stack.len = 0;
        } else {
            let (above, below) = stacks.split_at_mut(row + 1);
            let waiting = below[0].len;
            pass::<L, LEAPS>(lanes, &rows, row, &mut above[row], &mut below[0]);
            nodes += (below[0].len - waiting) as u64;
            row += 1;
        }
        while row > top && stacks[row].len < BATCH {
            row -= 1;
        }
        if row == top && stacks[top].len == 0 {
            (top, row) = (top + 1, top + 1);
        }
        passes += 1;
        if passes.is_multiple_of(PASSES_BETWEEN_CHECKS) {
            rows.visitor.report(std::mem::take(&mut solutions), std::mem::take(&mut nodes));
            rows.halt.spend(Effort(BATCH as u64).times(PASSES_BETWEEN_CHECKS.into()))?;
        }
    }
    rows.visitor.report(solutions, nodes);
    Ok(())
}

#[inline(always)]
fn window(field: &mut [u32; CAPACITY], at: usize) -> &mut [u32; MAX_LANES] {
    field[at..].first_chunk_mut().expect("a stack holds at most two batches")
}

#[inline(always)]
fn rotated<L: Lanes>(l: L, bits: L::Vector, Rotation { left, right, keep }: Rotation) -> L::Vector {
    l.and(l.or(l.shl(bits, l.splat(left)), l.shr(bits, l.splat(right))), l.splat(keep))
}

/// Tries one more square for each of the top boards of `stack`.
#[inline(always)]
fn pass<L: Lanes, const LEAPS: bool>(l: L, rows: &Rows, row: usize, stack: &mut Stack, next: &mut Stack) {
    let (Pattern { column, leaps, reach, .. }, step) = (rows.pattern, &rows.steps[row + 1]);
    let (zero, one, allowed, due) = (l.splat(0), l.splat(1), l.splat(step.allowed), l.splat(step.due));
    let [rising, falling] = step.rotations;
    let fields = if LEAPS { 5 } else { 4 };
    let (first, end) = (stack.len.saturating_sub(BATCH), stack.len);
    // Lanes past the end attack every column and have nothing open, so they leave no parent and no child.
    window(&mut stack.fields[0], end).fill(u32::MAX);
    window(&mut stack.fields[OPEN], end).fill(0);

    let (mut at, mut kept, mut born) = (first, first, next.len);
    while at < end {
        let mut parent = [zero; 5];
        for (value, field) in parent.iter_mut().zip(&mut stack.fields).take(fields) {
            *value = l.load(window(field, at));
        }
        let [cols, up, down, open, above] = parent;
        let rest = l.and(open, l.sub(open, one));
        let piece = l.without(open, rest);
        let cols = l.or(cols, l.and(piece, l.splat(column)));
        let (up, down) = (rotated(l, l.or(up, piece), rising), rotated(l, l.or(down, piece), falling));
        let mut attacked = l.or(cols, l.or(up, down));
        if LEAPS {
            let leapt = l.or(l.mul(piece, l.splat(leaps[0])), l.mul(above, l.splat(leaps[1])));
            attacked = l.or(attacked, l.shr(leapt, l.splat(reach)));
        }
        let child = [cols, up, down, l.without(allowed, attacked), piece];
        parent[OPEN] = rest;

        let (stays, staying) = l.select(rest, zero);
        let (lives, living) = l.select(child[OPEN], l.without(due, child[0]));
        for field in 0..fields {
            l.compress(parent[field], stays, window(&mut stack.fields[field], kept));
            l.compress(child[field], lives, window(&mut next.fields[field], born));
        }
        (at, kept, born) = (at + L::COUNT, kept + staying, born + living);
    }
    (stack.len, next.len) = (kept, born);
}
