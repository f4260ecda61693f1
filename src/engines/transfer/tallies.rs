//! The counts of a sweep, with their classes. For those, the board is folded by each of a few maps and swept again.

use num_bigint::BigUint;

use super::sweep::{Sweep, Totals};
use crate::base::count::Count;
use crate::base::error::Result;
use crate::base::halt::{Halt, Stoppable};
use crate::engines::{Context, Table, Tally};
use crate::lower::Var;
use crate::symmetry::{Burnside, Group, Symmetry};

/// A finished sweep's solutions by their values.
struct Tallies {
    totals: Totals,
    /// The same for the solutions that each map keeps, if there is a group.
    kept: Option<(Burnside, Vec<Totals>)>,
}

/// Finishes the sweep, and counts its solutions, and their classes if there is a group.
pub(super) fn tally(sweep: &mut Sweep, group: Option<&Group>, context: &Context, halt: &Halt) -> Stoppable<Tally> {
    let tallies = Tallies::of(sweep, group, context, halt)?;
    // The best symmetric boards may be worse than the best of all.
    Ok(tallies.having(|value| tallies.totals.contains_key(&value))?)
}

/// As [`tally`], and for each number of pieces up to the most that a solution has. The second group is the part of
/// the first that keeps that number, and gives the classes of the rows.
pub(super) fn tally_by(
    sweep: &mut Sweep,
    groups: Option<(&Group, &Group)>,
    context: &Context,
    halt: &Halt,
) -> Stoppable<Table> {
    let (group, within_rows) = groups.unzip();
    let tallies = Tallies::of(sweep, within_rows, context, halt)?;
    let numbers = 0..tallies.totals.keys().next_back().map_or(0, |most| most + 1);
    let rows = numbers.map(|number| tallies.having(|value| value == number)).collect::<Result<_>>()?;
    let all = match group.map(Group::order) == within_rows.map(Group::order) {
        true => tallies.having(|_| true)?,
        false => tally(sweep, group, context, halt)?,
    };
    Ok(Table { all, rows })
}

impl Tallies {
    fn of(sweep: &mut Sweep, group: Option<&Group>, context: &Context, halt: &Halt) -> Stoppable<Tallies> {
        let totals = sweep.finish(context, halt)?;
        let Some(group) = group else { return Ok(Tallies { totals, kept: None }) };
        let (model, trivial) = (sweep.model(), Group::trivial(sweep.model()));
        let group = if totals.is_empty() { &trivial } else { group };
        let burnside = context.timed("symmetries", || group.short_burnside(context.settings.budget, halt))?;
        let kept = |map: &Symmetry| {
            let images = model.slots().map(|slot| Var::new(model.slot_index(group.image(map, slot))));
            sweep.folded(&images.collect(), context, halt)?.finish(context, halt)
        };
        let kept = burnside.maps().map(kept).collect::<Stoppable<_>>()?;
        Ok(Tallies { totals, kept: Some((burnside, kept)) })
    }

    /// Of the solutions with these values.
    fn having(&self, is_wanted: impl Fn(usize) -> bool) -> Result<Tally> {
        let sum = |totals: &Totals| totals.iter().filter(|it| is_wanted(*it.0)).map(|it| it.1).sum::<BigUint>();
        let solutions = sum(&self.totals);
        let classes = self.kept.as_ref().map(|(burnside, kept)| burnside.classes(&solutions, kept.iter().map(sum)));
        Ok(Tally { classes: classes.transpose()?, solutions: Count::of(solutions) })
    }
}
