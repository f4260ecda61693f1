//! A step as a solver would say it.

use itertools::Itertools;

use super::grade::Level;
use super::instance::{Instance, Subject, only_touch};
use super::name::Name;
use crate::base::error::listed;
use crate::check::walk::visit_seen;
use crate::model::{Cell, Constraint, Kinds, Model, Slot, SlotSet};

/// How many squares a sentence names before it counts the rest.
const SQUARES_NAMED: usize = 8;

pub(super) struct Sentence<'a> {
    pub model: &'a Model,
    pub solution: &'a SlotSet,
    /// For each cell, whether it was settled before this step.
    pub is_known: &'a [bool],
    pub placed: &'a [Slot],
    pub excluded: &'a [Cell],
    pub because: &'a [Instance],
}

impl Sentence<'_> {
    pub fn of(&self, level: Level) -> String {
        let words = match self.because {
            [] => format!("the pieces on the board already show that {}", self.result()),
            [only] if level == Level::PLAIN => self.plain(only),
            _ => self.confinement().unwrap_or_else(|| self.by_contradiction()),
        };
        let words = match self.further_empties()[..] {
            [] => words,
            [only] => format!("{words}; {} is then empty", self.model.layout().square(only)),
            ref cells => format!("{words}; {} are then empty", self.squares(cells, "and")),
        };
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
    }

    /// The squares that a step with new pieces empties, beside those that plain `no-attack` does.
    fn further_empties(&self) -> Vec<Cell> {
        let mut cells = if self.placed.is_empty() { Vec::new() } else { self.excluded.to_vec() };
        if self.model.constraints().iter().any(|rule| matches!(rule, Constraint::NoAttack { .. })) {
            for piece in self.placed {
                let moves = &self.model.piece(piece.kind).moves;
                visit_seen(
                    self.model.layout(),
                    moves,
                    piece.cell,
                    |_| false,
                    |seen| cells.retain(|&cell| cell != seen),
                );
            }
        }
        cells
    }

    fn plain(&self, instance: &Instance) -> String {
        let (name, result) = (instance.name(self.model), self.result());
        let square = || self.model.layout().square(instance.cells[0]);
        match (&instance.subject, self.placed.is_empty()) {
            (Subject::Group { kinds, count, .. }, true) if count.most() == 0 => {
                format!("{name} has no {}, so {result}", self.model.counted(2, *kinds))
            }
            (Subject::Group { .. }, true) if instance.cells.is_empty() => format!("{name} is reached, so {result}"),
            (Subject::Group { kinds, count, .. }, true) => {
                let number = if count.most() == 1 { String::new() } else { format!("{} ", count.most()) };
                format!(
                    "{name} has its {number}{}, so the rest of it is empty",
                    self.model.counted(count.most(), *kinds)
                )
            }
            (Subject::Group { .. } | Subject::Clue(_), false) => format!("{name} has no room to spare, so {result}"),
            (Subject::Clue(_), true) => format!("{name} needs no more, so {result}"),
            (Subject::Cover { .. }, false) => format!("nothing else can cover {}, so {result}", square()),
            (&Subject::Partner(kinds, partners), is_exclusion) => {
                let [piece, partner] = [kinds, partners].map(|kinds| self.model.counted(1, kinds));
                match self.is_known[instance.cells[0].index()] {
                    false if is_exclusion => {
                        format!(
                            "{} on {} would have no {partner} of its own, so {result}",
                            self.model.one_in_words(kinds),
                            square()
                        )
                    }
                    _ => format!("the {piece} on {} has one choice of {partner} left, so {result}", square()),
                }
            }
            (&Subject::Attacks { by, target, count }, _) => {
                let (piece, others) = (self.model.one_in_words(by), self.model.amount_in_words(count, target));
                let need = if only_touch(self.model, by) {
                    format!("have {others} beside it")
                } else {
                    format!("attack {others}")
                };
                format!("{piece} on {} must {need}, so {result}", square())
            }
            _ => format!("{result}, because of {name}"),
        }
    }

    /// "Regions C and D lie within rows 3 and 4", if the reasons are two such sets of groups that need equally many.
    fn confinement(&self) -> Option<String> {
        let nouns: Vec<&str> =
            self.because.iter().map(|it| Some(it.noun_and_label(self.model)?.0)).collect::<Option<_>>()?;
        for (noun, is_inner) in nouns.iter().unique().cartesian_product([true, false]) {
            let side = |is_inside| {
                self.because
                    .iter()
                    .zip(&nouns)
                    .filter(move |entry| (entry.1 == noun) == is_inside)
                    .map(|entry| entry.0)
                    .collect_vec()
            };
            let (inner, outer) = (side(is_inner), side(!is_inner));
            let (Some((inside, need)), Some((around, room))) = (self.open_part(&inner), self.open_part(&outer)) else {
                continue;
            };
            let rest_is_closed = around.iter().all(|cell| inside.contains(cell) || self.excluded.contains(cell));
            if need == room
                && inside.len() < around.len()
                && rest_is_closed
                && inside.iter().all(|cell| around.contains(cell))
            {
                let rest = match outer.iter().filter_map(|it| Some(it.noun_and_label(self.model)?.0)).all_equal_value()
                {
                    Ok(noun) if outer.len() == 1 => format!("that {noun}"),
                    Ok(noun) => format!("those {noun}s"),
                    Err(_) => "those".to_owned(),
                };
                let verb = if inner.len() == 1 { "lies" } else { "lie" };
                let further = if self.placed.is_empty() { String::new() } else { format!(", and {}", self.result()) };
                let (inner, outer) = (self.names(&inner), self.names(&outer));
                return Some(format!("{inner} {verb} within {outer}, so the rest of {rest} is empty{further}"));
            }
        }
        None
    }

    /// The unsettled squares of some disjoint groups, and how many pieces those must hold.
    fn open_part(&self, groups: &[&Instance]) -> Option<(Vec<Cell>, usize)> {
        let (mut open, mut need) = (Vec::new(), 0);
        for group in groups {
            let Subject::Group { kinds, count, .. } = group.subject else { return None };
            let holds = |&&cell: &&Cell| kinds.iter().any(|kind| self.solution.contains(Slot::new(cell, kind)));
            need +=
                count.exact()? - group.cells.iter().filter(|cell| self.is_known[cell.index()]).filter(holds).count();
            open.extend(group.cells.iter().filter(|cell| !self.is_known[cell.index()]));
        }
        (!open.is_empty() && open.iter().all_unique()).then_some((open, need))
    }

    fn by_contradiction(&self) -> String {
        let names = self.names(&self.because.iter().collect_vec());
        let failure = match self.because {
            &[Instance { subject: Subject::Group { kinds, count, .. }, ref cells, .. }] => {
                let group = if cells.is_empty() { "the board" } else { &names };
                format!("{group} could not have {}", self.model.amount_in_words(count, kinds))
            }
            [Instance { subject: Subject::Clue(_) | Subject::Attacks { .. }, .. }] => format!("{names} would be wrong"),
            [Instance { subject: Subject::Cover { .. }, cells, .. }] => {
                format!("{} could not be covered", self.squares(cells, "or"))
            }
            [_] => format!("{names} would fail"),
            [_, _] => format!("{names} could not both be right"),
            _ => format!("{names} could not all be right"),
        };
        if self.placed.is_empty() {
            let free_kinds: Kinds = self.model.kinds().filter(|&kind| !self.model.piece(kind).is_only_given).collect();
            let they = if self.excluded.len() == 1 { "that square is" } else { "those squares are" };
            format!(
                "with {} on {}, {failure}, so {they} empty",
                self.model.one_in_words(free_kinds),
                self.squares(self.excluded, "or")
            )
        } else {
            format!("{}, since otherwise {failure}", self.result())
        }
    }

    /// The new pieces or, if there are none, the new empty squares.
    fn result(&self) -> String {
        if self.placed.is_empty() {
            let verb = if self.excluded.len() == 1 { "is" } else { "are" };
            return format!("{} {verb} empty", self.squares(self.excluded, "and"));
        }
        let of_kind = |kind| {
            let cells = self.placed.iter().filter(|slot| slot.kind == kind).map(|slot| slot.cell).collect_vec();
            let (kinds, squares) = (Kinds::one(kind), self.squares(&cells, "and"));
            match cells.len() {
                1 => format!("{} goes on {squares}", self.model.one_in_words(kinds)),
                count => format!("{} go on {squares}", self.model.counted(count, kinds)),
            }
        };
        listed(self.placed.iter().map(|slot| slot.kind).unique().map(of_kind).collect(), "and")
    }

    fn squares(&self, cells: &[Cell], joiner: &str) -> String {
        let mut names =
            cells.iter().take(SQUARES_NAMED).map(|&cell| self.model.layout().square(cell).to_string()).collect_vec();
        names.extend((cells.len() > SQUARES_NAMED).then(|| format!("{} more", cells.len() - SQUARES_NAMED)));
        listed(names, joiner)
    }

    /// Rows, columns and regions come first.
    fn names(&self, instances: &[&Instance]) -> String {
        let in_order = instances.iter().sorted_by_key(|instance| instance.noun_and_label(self.model).is_none());
        listed(Name::together(in_order.map(|instance| instance.name(self.model)).collect_vec().iter()), "and")
    }
}
