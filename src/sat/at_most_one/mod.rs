//! "At most one of x(1), ..., x(n) is true", in six encodings. The sizes are without `fixes_helpers`.

mod bitwise;
mod commander;
mod ladder;
mod pairwise;
mod product;
mod sequential;

use super::{AtMostOne, Cnf, Lit};

/// Unless an encoding is named, up to this many literals are stated pair by pair, and more as a product.
const PAIRWISE_LIMIT: usize = 32;

impl Cnf {
    /// A repeated literal counts each time.
    pub fn at_most_one(&mut self, lits: &[Lit]) {
        let lits: Vec<Lit> = lits.iter().copied().filter(|&lit| lit != Lit::FALSE).collect();
        if lits.len() < 2 {
            return;
        }
        match self.encodings().at_most_one {
            None if lits.len() <= PAIRWISE_LIMIT => pairwise::encode(self, &lits),
            None => {
                for lines in product::grid(self, &lits, lits.len().isqrt()) {
                    self.at_most_one(&lines);
                }
            }
            Some(AtMostOne::Pairwise) => pairwise::encode(self, &lits),
            Some(AtMostOne::Sequential) => sequential::encode(self, &lits),
            Some(AtMostOne::Ladder) => ladder::encode(self, &lits),
            Some(AtMostOne::Bitwise) => bitwise::encode(self, &lits),
            Some(AtMostOne::Commander) => commander::encode(self, &lits),
            Some(AtMostOne::Product) => product::encode(self, &lits),
        }
    }
}
