//! Counting varisat's conflicts. Version 0.2.2 shows no statistics, but its proof has a step for each.
//!
//! The proof is a stream of numbers: a step's code, and then its fields. A step that derives a clause lists the clauses
//! that it follows from. varisat derives one in two places. Striking false literals from a clause cites that clause
//! alone, and leaves two literals or more. A conflict cites the false clause and at least one reason, or else, before
//! any decision, derives the empty clause.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The conflicts of any number of solvers. Clones share one total.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conflicts(Arc<AtomicU64>);

impl Conflicts {
    pub fn total(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

#[derive(Clone, Copy)]
enum Field {
    Number,
    /// A length, and then so many entries of this many numbers.
    List(u64),
    /// The literals of a derived clause, as a list.
    Derived,
    /// The clauses that it follows from, as a list.
    Cited,
}

/// After `binary_format.rs` of `varisat-internal-proof`.
fn fields_of(code: u64) -> &'static [Field] {
    match code {
        0 | 2 => &[Field::Number, Field::Number],
        1 | 3..=6 | 13 => &[Field::Number],
        7 | 8 => &[Field::Derived, Field::Cited],
        9 => &[Field::List(2)],
        10..=12 | 14..=16 => &[Field::List(1)],
        17 => &[Field::List(1), Field::List(1)],
        _ => &[],
    }
}

/// Reads a proof that arrives in pieces.
pub(super) struct ProofReader {
    conflicts: Conflicts,
    /// The start of a number whose end has not arrived.
    unread: Vec<u8>,
    /// What is left of the current step.
    fields: &'static [Field],
    entries_to_skip: u64,
    derives_empty_clause: bool,
}

impl ProofReader {
    pub fn new(conflicts: Conflicts) -> Self {
        ProofReader { conflicts, unread: Vec::new(), fields: &[], entries_to_skip: 0, derives_empty_clause: false }
    }

    pub fn read(&mut self, bytes: &[u8]) {
        let mut unread = std::mem::take(&mut self.unread);
        unread.extend_from_slice(bytes);
        let mut rest = &unread[..];
        while let Some((number, after)) = split_number(rest) {
            if self.entries_to_skip > 0 {
                self.entries_to_skip -= 1;
            } else {
                self.take(value(number));
            }
            rest = after;
        }
        unread.drain(..unread.len() - rest.len());
        self.unread = unread;
    }

    fn take(&mut self, number: u64) {
        let Some((&field, later)) = self.fields.split_first() else {
            self.fields = fields_of(number);
            return;
        };
        self.fields = later;
        self.entries_to_skip = match field {
            Field::Number => 0,
            Field::List(width) => number * width,
            Field::Derived => {
                self.derives_empty_clause = number == 0;
                number
            }
            Field::Cited => {
                if number > 1 || self.derives_empty_clause {
                    self.conflicts.0.fetch_add(1, Relaxed);
                }
                number
            }
        };
    }
}

/// A number of k bytes is little-endian, and starts with k - 1 zero bits and a one.
fn split_number(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let zeros = match *bytes.first()? {
        0 => u8::BITS + bytes.get(1)?.trailing_zeros(),
        first => first.trailing_zeros(),
    };
    bytes.split_at_checked(zeros as usize + 1)
}

fn value(number: &[u8]) -> u64 {
    let bits = number.iter().rfold(0u128, |bits, &byte| bits << u8::BITS | u128::from(byte));
    (bits >> number.len()) as u64
}
