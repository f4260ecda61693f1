//! Lays the `labels` of the graphs out in a key, and tells each step what it does to them.

use super::bit_pool::Bit;
use super::graphs::{Events, Seat, Timetable};
use super::labels::{Field, Relabelling};
use super::step::Step;
use crate::lower::Property;

/// Where the graphs are in a key.
#[derive(Default)]
pub(super) struct Fields {
    /// For each word, the highest bit of each field, and its other bits.
    pub highs: Vec<u64>,
    pub lows: Vec<u64>,
    /// The first bit after them.
    pub end: Bit,
}

impl Fields {
    /// No field so far, and so many bits in use.
    pub fn after(end: Bit) -> Fields {
        Fields { end, ..Fields::default() }
    }

    pub fn words(&self) -> usize {
        (self.end as usize).div_ceil(64).max(1)
    }

    /// Makes room for a graph, and teaches it to the steps.
    pub fn add(&mut self, property: Property, timetable: &Timetable, steps: &mut [Step]) {
        let complete = (property == Property::Connected).then(|| self.take(1));
        let width = timetable.seats.ilog2() + 1;
        let starts: Vec<Bit> = (0..timetable.seats).map(|_| self.take(width)).collect();
        let field = |seat: Seat| Field { word: starts[seat] as usize / 64, shift: starts[seat] % 64 };
        let mut ones = vec![0; self.words()];
        self.highs.resize(ones.len(), 0);
        self.lows.resize(ones.len(), 0);
        for Field { word, shift } in (0..timetable.seats).map(field) {
            ones[word] |= 1 << shift;
            self.highs[word] |= 1 << (shift + width - 1);
            self.lows[word] |= ((1 << (width - 1)) - 1) << shift;
        }
        let (mut seated, mut levels) = (0, timetable.events.iter().peekable());
        while let Some((&level, events)) = levels.next() {
            let changed = events.given_out().chain(events.leaving.iter().copied());
            steps[level].seats.extend(changed.map(|seat| starts[seat] + width - 1));
            for (option, play) in steps[level].moves.iter_mut().enumerate() {
                for seat in events.filled(option) {
                    let ones_of_label = (0..width).filter(|bit| label(seat) >> bit & 1 == 1);
                    play.opens_fields.extend(ones_of_label.map(|bit| starts[seat] + bit));
                }
                play.breaks.extend(complete.filter(|_| events.filled(option).next().is_some()));
                play.relabellings.push(Relabelling {
                    width,
                    ones: ones.clone(),
                    links: events.links(option).map(|ends| ends.map(field)).collect(),
                    leaving: events.leaving.iter().map(|&seat| (field(seat), label(seat))).collect(),
                    ranks: ranks_of_labels(events),
                    complete,
                    is_last: levels.peek().is_none(),
                });
            }
            steps[level].graph_bits.extend(complete);
            seated = seated + events.given_out().count() - events.leaving.len();
            let next = levels.peek().map_or(level, |next| *next.0);
            steps[level + 1..=next].iter_mut().for_each(|step| step.open_bits += seated);
        }
    }

    /// The first of so many bits, which are all in one word.
    fn take(&mut self, bits: u32) -> Bit {
        let start = if self.end % 64 + bits > 64 { self.end.next_multiple_of(64) } else { self.end };
        self.end = start + bits;
        start
    }
}

fn label(seat: Seat) -> u64 {
    seat as u64 + 1
}

fn ranks_of_labels(events: &Events) -> Vec<u32> {
    [0].into_iter().chain(events.ranks.iter().copied()).collect()
}
