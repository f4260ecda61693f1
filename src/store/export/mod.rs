//! A model's formula for the outside world: as values, as DIMACS, and back from a solver's answer.

mod decode;
mod dimacs;

use std::io::{self, Write};

pub use decode::Decoded;

pub use crate::sat::{AtMostOne, Cardinality};

use crate::base::error::{Error, Result, Setting};
use crate::base::halt::Halt;
use crate::base::shortcut::Shortcut;
use crate::check::{Solution, accept};
use crate::encode::shortcuts::lex_leader;
use crate::encode::{Encoding, encode};
use crate::engines::Stats;
use crate::engines::sat::divide;
use crate::model::{Cube, Model, PlacedPiece};
use crate::sat::dimacs::write_clause;
use crate::sat::{Assignment, Lit};
use crate::search::Options;
use crate::symmetry::Group;
use itertools::Itertools;

/// A model in conjunctive normal form. Literals are numbered as in DIMACS, and the placement variables come first.
///
/// Cut down to those variables, its assignments are exactly the model's solutions. The other variables and the
/// clauses may change from one release to the next.
#[derive(Clone, Debug)]
pub struct Formula {
    model: Model,
    encoding: Encoding,
}

impl Model {
    /// Encodes the model. Of the options, only `plain` and `max_memory` matter.
    ///
    /// # Errors
    /// If the model has an objective but no bound, or the formula would pass the memory budget.
    pub fn formula(&self, options: &Options) -> Result<Formula> {
        if self.open_objective().is_some() {
            return Err(Error::input("a formula cannot state an objective, so it needs a bound")
                .help("give a bound V for the placements with value V or better")
                .mended_by(Setting::Bound));
        }
        Ok(Formula { model: self.clone(), encoding: encode(self, options.shortcuts, options.budget())? })
    }
}

impl Formula {
    /// Adds clauses that remove most symmetric copies. At least one solution of each class remains,
    /// so the formula still says whether there is a solution, but no longer how many.
    ///
    /// # Errors
    /// If the model's group passes its limit.
    pub fn break_symmetry(mut self) -> Result<Formula> {
        if !self.breaks_symmetry() {
            lex_leader::keep_one(&mut self.encoding, &self.model, &Group::of(&self.model)?);
            self.encoding.used = self.encoding.used.with(Shortcut::LexLeader);
        }
        Ok(self)
    }

    fn breaks_symmetry(&self) -> bool {
        self.encoding.used.has(Shortcut::LexLeader)
    }

    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.encoding.cnf.variable_count()
    }

    /// The number of clauses.
    pub fn clause_count(&self) -> usize {
        self.encoding.cnf.clause_count()
    }

    /// The clauses.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<i32>> + '_ {
        self.encoding.cnf.clauses().map(|clause| clause.iter().map(|lit| lit.dimacs()).collect())
    }

    /// Each placement variable, from 1, with the piece that it stands for.
    pub fn placement_variables(&self) -> impl Iterator<Item = (i32, PlacedPiece<'_>)> {
        self.encoding.variables.iter().map(|(slot, lit)| (lit.dimacs(), PlacedPiece::new(&self.model, slot)))
    }

    /// The checked board of an assignment. Variables that it leaves out are false.
    ///
    /// # Errors
    /// If a literal is not of this formula, or the checker rejects the board.
    pub fn decode(&self, literals: &[i32]) -> Result<Solution> {
        let variables = self.variable_count();
        if let Some(stray) =
            literals.iter().find(|literal| !(1..=variables).contains(&(literal.unsigned_abs() as usize)))
        {
            return Err(Error::input(format!("{stray} is not a literal of a formula with {variables} variables")));
        }
        let assignment = Assignment::new(variables, literals.iter().map(|&literal| Lit::from_dimacs(literal)));
        accept(&self.model, self.encoding.variables.decode(|lit| assignment.holds(lit)), "the assignment")
    }

    /// Writes DIMACS CNF, with comments that carry the model and the placement variables.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        dimacs::write_comments(self, &mut out)?;
        crate::sat::dimacs::write(&self.encoding.cnf, &mut out)?;
        out.flush()
    }

    /// Writes the formula in the iCNF format, with about `cubes` cubes that between them hold every assignment.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_icnf(&self, cubes: usize, out: impl Write) -> io::Result<()> {
        let parts = divide(
            &self.encoding,
            &Group::trivial(&self.model),
            cubes,
            crate::base::memory::Bytes(f64::INFINITY),
            &Halt::default(),
        )
        .expect("nothing can stop it");
        // With no cube, a tool would report nothing, so a formula that propagation refutes gets the empty one.
        let cubes = parts.into_iter().map(|part| part.cube).pad_using(1, |_| Cube::default());
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        dimacs::write_comments(self, &mut out)?;
        writeln!(out, "c variables {}\np inccnf", self.variable_count())?;
        self.encoding.cnf.clauses().try_for_each(|clause| write_clause(clause, &mut out))?;
        for cube in cubes {
            let lits = cube.choices().map(|(slot, is_placed)| self.encoding.variables.lit(slot).is(is_placed));
            out.write_all(b"a ")?;
            write_clause(&lits.collect_vec(), &mut out)?;
        }
        out.flush()
    }

    /// Its size by rule, and the shortcuts that it uses.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.record_formula(&self.encoding);
        stats
    }
}
