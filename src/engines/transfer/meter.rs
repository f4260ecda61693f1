//! Effort and memory, accounted as the work goes.

use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;

/// Effort is reported in lumps of about 0.1 ms, since each report touches memory that threads share.
const LUMP: u64 = 100_000;

/// One thread's account.
pub(super) struct Meter<'a> {
    halt: &'a Halt,
    budget: Bytes,
    /// Bytes in use, apart from those that `admit` is asked about.
    held: f64,
    /// How many threads use about as much as this one.
    shares: f64,
    unreported: u64,
    spent: u64,
}

impl<'a> Meter<'a> {
    pub fn new(halt: &'a Halt, budget: Bytes) -> Self {
        Meter { halt, budget, held: 0.0, shares: 1.0, unreported: 0, spent: 0 }
    }

    /// An account for one of `shares` threads, while this one uses `held` more bytes.
    pub fn share(&self, shares: usize, held: f64) -> Meter<'a> {
        let (held, shares) = (self.held + self.shares * held, self.shares * shares as f64);
        Meter { held, shares, ..Meter::new(self.halt, self.budget) }
    }

    /// Takes over what a share has spent.
    pub fn absorb(&mut self, share: &Meter) -> Stoppable<()> {
        self.spent += share.spent - share.unreported;
        self.spend(share.unreported as usize)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, nanos: usize) -> Stoppable<()> {
        self.spent += nanos as u64;
        self.unreported += nanos as u64;
        if self.unreported < LUMP { Ok(()) } else { self.halt.spend(Effort(std::mem::take(&mut self.unreported))) }
    }

    /// Refuses to go on if this many bytes more would pass the budget.
    #[inline]
    pub fn admit(&self, bytes: f64) -> Stoppable<()> {
        let needed = Bytes(self.held + self.shares * bytes);
        if needed > self.budget {
            self.budget.admit("the transfer engine's next table", needed)?;
        }
        Ok(())
    }

    /// Admits bytes that stay in use for as long as this account lasts.
    pub fn hold(&mut self, bytes: f64) -> Stoppable<()> {
        self.admit(bytes)?;
        self.held += self.shares * bytes;
        Ok(())
    }

    pub fn held(&self) -> f64 {
        self.held
    }

    pub fn budget(&self) -> Bytes {
        self.budget
    }
}

pub(super) fn bytes_of<T>(items: &Vec<T>) -> f64 {
    (items.capacity() * size_of::<T>()) as f64
}
