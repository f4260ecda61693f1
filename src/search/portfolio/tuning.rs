//! The portfolio's table: which engines enter for each question, and every number by which effort is shared out.
//! `cargo bench --bench portfolio` measures the result.

use crate::base::halt::Effort;
use crate::engines::Engine::{self, *};
use crate::engines::{EngineName, Outlook, Reach, Wanted};

/// If all of them refuse a model, the message is the first one's.
pub(super) fn entries(wanted: Wanted) -> &'static [Engine] {
    match wanted {
        Wanted::OneBoard => &[Varisat, Backtrack, Transfer, Lines, Linear, Local, Symmetric],
        Wanted::Optimum => &[Varisat, Backtrack, Transfer, Lines, Linear, Cores, Local, Symmetric],
        Wanted::AllBoards | Wanted::Count => &[Varisat, Backtrack, Transfer, Lines, Linear],
        Wanted::Slots => &[Varisat, Backtrack, Transfer, Lines, Linear, Local],
    }
}

/// varisat is first left alone for this long, so that a small model costs no thread and no lowering. It also gives
/// the same board every time then, where a race on several threads may have any winner.
pub(super) const INSTANT: Effort = Effort::millis(3);
/// Past this many slots, encoding alone takes longer than an instant.
pub(super) const LARGEST_INSTANT: usize = 400;

/// An entry that shows no progress is expected to need this many times what it has spent. Those that are expected to
/// need least run, so the efforts come out in the inverse ratio.
///
/// `idle` is what it has spent since it last bettered a board or a bound. A strong entry, and one that only looks for
/// boards, soon lose their lead that way, but never all their share.
pub(super) fn patience(outlook: Outlook, reach: Reach, idle: Effort) -> f64 {
    let (seconds, only_looks) = (idle.0 as f64 / 1e9, reach == Reach::Some);
    match outlook {
        Outlook::Decisive => 0.08,
        Outlook::Strong => (0.08 + seconds / 2.0).min(1.0),
        Outlook::Good if only_looks => (1.0 + 100.0 * seconds).min(12.0),
        Outlook::Good => 1.0,
        Outlook::Fair if only_looks => 8.0,
        Outlook::Fair => 4.0,
        Outlook::Poor if only_looks => 48.0,
        Outlook::Poor => 16.0,
    }
}

/// The multiple is never higher than this. Learnt clauses and cuts can end a search all at once, long before its progress
/// foretells that. And to win a race to list, the backtracker need not go through more than a corner of its tree.
pub(super) fn most_patience(engine: Engine, wanted: Wanted) -> f64 {
    match engine {
        Backtrack if wanted == Wanted::AllBoards => 8.0,
        Varisat => 10.0,
        Linear => 32.0,
        _ => f64::INFINITY,
    }
}

/// A question may take several races, such as an optimum and then its count. The multiple of the engine that won the
/// last one is multiplied by this.
pub(super) const AFTER_A_WIN: f64 = 0.3;
/// While that engine has visited no more boards than this, a high forecast does not count against it, since its bound
/// may prune the rest at once. With more it has no lead, since others may visit them far faster.
pub(super) const FEW_BOARDS: u128 = 1000;

/// The same multiple for an entry whose progress forecasts this one. An entry that is "nearly done" for ever must not
/// starve the others. And early forecasts can be a hundred times too high, so a high one counts by its fourth root.
pub(super) fn trusted(forecast: f64) -> f64 {
    forecast.min(12.0 * forecast.sqrt().sqrt()).max(0.06)
}

/// A sweep with a poor outlook has its patience multiplied by its forecast, up to this. The further it has to go, the
/// more often its states will multiply, and they cost memory as well as time.
pub(super) const LONG_WAY: f64 = 4.0;

/// An entry that visits each board, and has not finished any share of them after this much, is taken to have done this.
pub(super) const SILENCE: (Effort, f64) = (Effort::millis(2), 0.001);

/// In an optimisation, this share of what an entry has spent is forgiven whenever it betters the board or the bound. So
/// one that keeps doing that gets four times its usual share.
pub(super) const FORGIVEN: f64 = 0.75;

/// What every entry is taken to have spent at the start. Less would go on starting threads.
pub(super) const FIRST_TURN: Effort = Effort(500_000);
/// The entries are ranked again after this much work.
pub(super) const QUANTUM: Effort = Effort(200_000);
/// A running entry keeps its turn until it is this many times behind, so that turns grow and caches stay warm.
pub(super) const STAYING_POWER: f64 = 1.25;
/// The same where a turn ends by starting afresh.
pub(super) const STAYING_POWER_INLINE: f64 = 3.0;

/// Once no engine is left that could prove anything, the others get this much, and this many times their set-up.
pub(super) const LAST_CHANCE: (Effort, u64) = (Effort::millis(1000), 30);

/// In a race to list, an engine has won once it has found this many classes, and then goes on alone. The dearer each
/// further class is to it, the more it must show.
pub(super) fn classes_to_win(engine: &EngineName) -> usize {
    match engine {
        EngineName::Own(Lines) => 16,
        EngineName::Own(Backtrack | Transfer) => 128,
        _ => 4096,
    }
}

/// Before the components of a model are optimised one by one, the whole gets this much for each component and slot.
/// That settles the easy ones together, and gives a stopped search a good board everywhere.
pub(super) const WHOLE_PER_COMPONENT_AND_SLOT: Effort = Effort(20_000);
