//! How many solutions there are with each number of pieces.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::halt::{Halt, Stoppable};
use crate::engines::Tally;
use crate::engines::transfer::{self, Purpose};
use crate::model::{Amount, CellSet, Constraint, Kinds, Model, Place};
use crate::search::{self, Answer, Options, Outcome, Search};
use crate::symmetry::Group;

impl Model {
    /// Counts as [`count`](Self::count) does, and also for each number of pieces of these kinds:
    /// see [`Outcome::counts`]. A kind is given by its name or symbol, and `"pieces"` stands for all.
    ///
    /// ```
    /// let kings: queens::Model = "board.size = 3\npieces.king = 'any'\nrules = ['no-attack']".parse()?;
    /// let outcome = kings.count_by(["king"], &queens::Options::new())?;
    /// assert_eq!(outcome.counts().unwrap(), [1, 9, 16, 8, 1]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no kind is named, a kind is unknown, or the work would pass a limit.
    pub fn count_by(&self, kinds: impl IntoIterator<Item = impl AsRef<str>>, options: &Options) -> Result<Outcome> {
        let mut by = Kinds::default();
        for name in kinds {
            let name = name.as_ref();
            by = by.union(if name == "pieces" { self.all_kinds() } else { self.kinds_named(name)? });
        }
        if by.is_empty() {
            return Err(Error::input("no pieces are named to count by").help("name a kind, or `pieces` for all"));
        }
        let model = self.clone();
        search::answer(options, move |search, halt| {
            let group = if search.options.wants_distinct { Some(search.group(&model)?) } else { None };
            let symmetries = search.begin_count(group.as_ref());
            let (settled, answer) = search.settle_objective(&model, halt)?;
            let (mut tally, table) = match settled {
                Some(settled) => tabulate(search, &settled, by, group.as_ref(), halt)?,
                None => (Tally::zero(), Vec::new()),
            };
            if group.is_none() {
                tally.classes = None;
            }
            Ok(Answer { tally: Some(tally), table: Some(table), symmetries, ..answer })
        })
    }
}

/// The tally of all solutions, and of those with each number of pieces up to the most that any has.
fn tabulate(
    search: &Search,
    model: &Model,
    by: Kinds,
    group: Option<&Group>,
    halt: &Halt,
) -> Stoppable<(Tally, Vec<Tally>)> {
    let within_rows = group.map(|group| group.keeping_number(by));
    let groups = group.zip(within_rows.as_ref());
    let (table, _) = search.portfolio.sweep_or(
        (model, Purpose { by: Some(by), boards: false }),
        &|sweep, context, halt| transfer::tally_by(sweep, groups, context, halt),
        &|halt| row_by_row(search, model, by, groups, halt),
        &search.context,
        halt,
    )?;
    Ok(table)
}

/// The count of all tells when the rows are complete. To prove that no more pieces fit can be far harder.
fn row_by_row(
    search: &Search,
    model: &Model,
    by: Kinds,
    groups: Option<(&Group, &Group)>,
    halt: &Halt,
) -> Stoppable<(Tally, Vec<Tally>)> {
    let (engine, context, (group, within_rows)) = (search.portfolio.engine(), &search.context, groups.unzip());
    context.ledger().visited = Some(0);
    let all = engine.count(model, group, context, halt)?;
    // The rows visit the same solutions again.
    context.ledger().visited = None;
    let counts = model.implied_counts(&[]);
    let possible: Amount = by.iter().map(|kind| counts[kind.index()]).sum();
    let (mut rows, mut sum) = (Vec::new(), Tally::zero());
    while sum.solutions < all.solutions && rows.len() <= possible.most() {
        let row = match possible.contains(rows.len()) {
            true => engine.count(&with_exactly(model, rows.len(), by), within_rows, context, halt)?,
            false => Tally::zero(),
        };
        sum.add(&row);
        rows.push(row);
    }
    if sum.solutions != all.solutions {
        let message = format!("the rows add up to {}, but there are {} solutions", sum.solutions, all.solutions);
        return Err(Error::new(ErrorKind::Rejected, message).into());
    }
    Ok((all, rows))
}

fn with_exactly(model: &Model, number: usize, kinds: Kinds) -> Model {
    let count = Amount::exactly(number);
    model.edited(|parts| match kinds.iter().next() {
        // The engines make more of a kind's own count than of a rule.
        Some(kind) if kinds.len() == 1 => parts.pieces[kind.index()].count = count,
        _ => {
            let squares = CellSet::all(parts.layout.area());
            parts.constraints.push(Constraint::Place(Place { kinds, count, squares, per: None }));
        }
    })
}
