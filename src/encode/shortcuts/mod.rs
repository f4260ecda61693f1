//! Optional encodings over the base. Each is recognised from the model's structure and says when it is sound.

mod counting_facts;
mod cover_lines;
pub(crate) mod frame;
mod leap_cliques;
pub(crate) mod lex_leader;
mod line_cliques;
mod owned_lines;

use super::{Encoder, LineVariable, words};
use crate::base::shortcut::Shortcut;
use crate::model::{Cell, Kinds, Step};
use crate::sat::Lit;

pub(super) fn apply(encoder: &mut Encoder) {
    let allowed = encoder.allowed;
    encoder.begin("no-attack", words::bans_on_attack);
    let cliques = encoder.find_line_cliques();
    if allowed.has(Shortcut::LineCliques) {
        encoder.line_cliques(&cliques);
    }
    if allowed.has(Shortcut::OwnedLines) {
        encoder.owned_lines();
    }
    if allowed.has(Shortcut::CountingFacts) {
        encoder.cnf.tag("counting facts");
        encoder.counting_facts(&cliques);
    }
    if allowed.has(Shortcut::CoverLines) {
        encoder.cover_lines();
    }
}

impl Encoder<'_> {
    /// A variable that is true exactly when one of these kinds stands on the line.
    /// Those of rows and columns are kept for lex-leader.
    fn line_variable(&mut self, cells: &[Cell], kinds: Kinds, step: Step) -> Lit {
        let mut slots = self.slots(cells.iter().copied(), kinds);
        let lit = self.cnf.any(self.lits(&slots));
        self.describe(lit, |model| {
            format!("some {} stands on {}", model.kinds_in_words(kinds), words::line(model, cells))
        });
        if step.is_straight() && !slots.is_empty() {
            slots.sort_unstable();
            self.lines.push(LineVariable { slots, lit });
        }
        lit
    }
}
