//! One point of the search.

use super::bits::Bits;

/// A slot that is neither placed nor open is banned.
#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub placed: Bits<N>,
    pub open: Bits<N>,
    /// The needs that no placed piece meets.
    pub unmet: Bits<N>,
    pub pieces: usize,
}
