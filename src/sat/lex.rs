//! Lexicographic order between two vectors of literals.

use super::{Cnf, Lit};

impl Cnf {
    /// At the first pair that differs, the left literal is the true one.
    ///
    /// With `same` for "equal so far", each pair (x, y) gives `same -> (x or not y)`,
    /// `same and not x -> same'` and `same and y -> same'` (after Aloul, Sakallah and Markov, 2006).
    pub fn lex_at_least(&mut self, pairs: impl IntoIterator<Item = (Lit, Lit)>) {
        let mut same = Lit::TRUE;
        let mut seen = rustc_hash::FxHashSet::default();
        for (x, y) in pairs {
            // A pair that was met before, in either order, is equal whenever it matters.
            if x == y || !seen.insert((x.min(y), x.max(y))) {
                continue;
            }
            let next = self.helper(|notes| format!("all pairs are equal up to {}", notes.list(&[x, y])));
            self.add([!same, x, !y]);
            self.add([!same, x, next]);
            self.add([!same, !y, next]);
            self.only_if_any(next, [same]);
            self.only_if_any(next, [!x, y]);
            same = next;
        }
    }
}
