//! Makes formulas and solvers as the settings say, and keeps account of them.

use crate::base::halt::{Effort, Halt, Stoppable};
use crate::encode::{Encoding, encode_with};
use crate::engines::{Context, Engine, EngineName};
use crate::model::Model;
use crate::sat::{Cnf, Outside, Solver, Tuning, Varisat};

const ENCODING_PER_LITERAL: Effort = Effort(20);

pub(super) fn name(context: &Context) -> EngineName {
    match &context.settings.solver {
        Some(program) => EngineName::Outside(program.name()),
        None => Engine::Varisat.into(),
    }
}

pub(crate) fn encode(model: &Model, context: &Context, halt: &Halt) -> Stoppable<Encoding> {
    let settings = &context.settings;
    let encoding =
        context.timed("encoding", || encode_with(model, settings.shortcuts, settings.encodings, settings.budget))?;
    #[cfg(test)]
    let encoding = settings.tamper.iter().fold(encoding, |mut encoding, tamper| {
        tamper(&mut encoding);
        encoding
    });
    context.ledger().stats.record_formula(&encoding);
    halt.spend(ENCODING_PER_LITERAL.times(encoding.cnf.size().literals as u64))?;
    Ok(encoding)
}

pub(crate) fn load(cnf: &Cnf, tuning: Tuning, context: &Context, halt: &Halt) -> Stoppable<Solver> {
    Ok(match &context.settings.solver {
        Some(program) => Solver::Outside(Outside::new(program, cnf, halt)?.into()),
        None => Solver::Varisat(load_varisat(cnf, tuning, context, halt)?.into()),
    })
}

pub(super) fn load_varisat(cnf: &Cnf, tuning: Tuning, context: &Context, halt: &Halt) -> Stoppable<Varisat> {
    if !context.settings.wants_stats {
        return Varisat::new(cnf, tuning, halt);
    }
    let conflicts = context.ledger().conflicts.get_or_insert_default().clone();
    Varisat::counting(cnf, tuning, halt, Some(&conflicts))
}
