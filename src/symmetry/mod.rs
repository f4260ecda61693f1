//! The group of a model, read from the model and never from its solutions; least boards and orbits.

mod alike;
mod burnside;
mod colourings;
mod criteria;
mod invariance;
mod map;
mod orbit;
mod promising;
mod words;

use std::sync::Arc;

pub(crate) use alike::Alike;
pub(crate) use burnside::Burnside;
use itertools::{Itertools, iproduct};
pub(crate) use map::Symmetry;
pub(crate) use orbit::Orbit;
pub(crate) use promising::promising_maps;
pub use words::Symmetries;

use crate::base::error::{Error, Result, Setting};
use crate::base::memory::Bytes;
use crate::model::{Kind, Kinds, MAX_DIMENSIONS, Model, Slot, SlotSet, UpTo};
use colourings::colourings;
use invariance::Invariance;

/// The most maps that are tried as members of one group.
const MAX_CANDIDATES: usize = 1 << 21;

/// A group that only speeds a search up is not worth more candidates than this, nor more axes.
const MAX_SPEED_CANDIDATES: usize = 4096;
const MAX_SPEED_AXES: usize = 4;

/// Off a plain board an image takes long to work out, so up to this many are kept.
const MOST_LISTED_CELLS: usize = 1 << 21;
/// On a plain board an image is quickly worked out, so a list pays only while it stays in the cache.
const MOST_LISTED_PLAIN_CELLS: usize = 1 << 14;

/// A member takes its place in the list and in a subgroup's, and a board's image under it takes some more.
const BYTES_PER_MEMBER: f64 = (2 * size_of::<Symmetry>() + 64) as f64;
const WITHOUT_CLASSES: &str = "only distinct solutions need them all, so you can also count without those";

/// Maps that take a model onto itself, closed under composition. Two may act alike, as on a 1x1 board.
///
/// Each member is a listed map, which moves no kind of `alike`, followed by any exchange within those classes.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    model: Model,
    /// Every listed member but the identity.
    others: Arc<[Symmetry]>,
    alike: Alike,
    /// Whether it stands in for the model's group, which is too large.
    is_stand_in: bool,
}

/// How far to look for a group.
#[derive(Clone, Copy)]
struct Scope<'a> {
    up_to: &'a [UpTo],
    alike: &'a Alike,
    axes: usize,
    candidates: usize,
}

impl Group {
    /// The group under which solutions are `distinct`.
    pub fn of(model: &Model, budget: Bytes) -> Result<Group> {
        Self::whole(model, budget)?
    }

    /// The outer error is that of the budget, and the inner one that of the limits, which are the same on every machine.
    fn whole(model: &Model, budget: Bytes) -> Result<Result<Group>> {
        let (invariance, up_to) = (Invariance::new(model), model.up_to());
        let alike = &if up_to.contains(&UpTo::Colour) { Alike::of(model, &invariance) } else { Alike::default() };
        let scope = Scope { up_to, alike, axes: MAX_DIMENSIONS, candidates: MAX_CANDIDATES };
        let mut found = None;
        if let Some(members) = Self::members(model, &invariance, scope) {
            let members = members.take((budget.0 / BYTES_PER_MEMBER + 1.0) as usize).collect_vec();
            let needed = Bytes(BYTES_PER_MEMBER * members.len() as f64);
            budget
                .admit("listing the model's symmetries", needed)
                .map_err(|error| error.more_help(WITHOUT_CLASSES.to_owned()))?;
            found = Some(Self::listing(model, members, alike));
        }
        let error = match found {
            Some(group) if group.exact_order().is_some() => return Ok(Ok(group)),
            Some(_) => Error::limit(format!("the copies give more maps than the limit of 2^{}", usize::BITS))
                .help("use fewer copies"),
            None if up_to.is_empty() => {
                Error::limit(format!("the board has more maps than the limit of {MAX_CANDIDATES}"))
                    .help("use fewer dimensions")
            }
            None => Error::limit(format!("`up-to` gives more maps than the limit of {MAX_CANDIDATES}"))
                .help("remove `up-to`, or use a smaller board or fewer interchangeable kinds"),
        };
        Ok(Err(error.more_help(WITHOUT_CLASSES.to_owned()).mended_by(Setting::Distinct)))
    }

    /// As [`Self::of`], or a smaller group if that passes the limits. For work that can do without the classes.
    pub fn of_or_smaller(model: &Model, budget: Bytes) -> Result<Group> {
        Ok(Self::whole(model, budget)?.unwrap_or_else(|_| Group { is_stand_in: true, ..Self::for_counting(model) }))
    }

    /// The widest group that is cheap to find, for a search that wants just one solution.
    pub fn for_speed(model: &Model) -> Group {
        Self::cheap(model, &[&[UpTo::Shift, UpTo::Colour], &[UpTo::Shift], &[UpTo::Colour], &[]])
    }

    /// Rotations, reflections and exchanges of copies, for a count that reports no classes.
    pub fn for_counting(model: &Model) -> Group {
        let group = Self::cheap(model, &[&[]]);
        if group.exact_order().is_some() { group } else { Group { alike: Alike::default(), ..group } }
    }

    fn cheap(model: &Model, widest_first: &[&[UpTo]]) -> Group {
        let invariance = Invariance::new(model);
        let alike = &Alike::of(model, &invariance);
        let scope = |up_to| Scope { up_to, alike, axes: MAX_SPEED_AXES, candidates: MAX_SPEED_CANDIDATES };
        let found = widest_first.iter().find_map(|up_to| Self::members(model, &invariance, scope(up_to)));
        found.map_or_else(|| Self::trivial(model), |members| Self::listing(model, members.collect(), alike))
    }

    pub fn trivial(model: &Model) -> Group {
        Group { model: model.clone(), others: Arc::new([]), alike: Alike::default(), is_stand_in: false }
    }

    /// All but the identity. `None` if there are too many candidates.
    fn members<'a>(
        model: &Model,
        invariance: &'a Invariance,
        scope: Scope,
    ) -> Option<impl Iterator<Item = Symmetry> + use<'a>> {
        let (layout, has_shifts) = (model.layout(), scope.up_to.contains(&UpTo::Shift));
        let slides = if has_shifts { map::slides(layout) } else { vec![vec![0]] };
        let mut allowance = scope.candidates / slides.iter().map(Vec::len).product::<usize>();
        if layout.turns(scope.axes, has_shifts).nth(scope.candidates).is_some() {
            return None;
        }
        let movable = |kind| scope.up_to.contains(&UpTo::Colour) && scope.alike.class_of(kind).len() == 1;
        let movable: Kinds = model.kinds().filter(|&kind| movable(kind)).collect();
        let mut unshifted = Vec::new();
        for turn in layout.turns(scope.axes, has_shifts) {
            unshifted.extend(colourings(model, turn, movable, &mut allowance)?.into_iter().map(|kinds| (turn, kinds)));
        }
        let shifts = map::shifts(&slides);
        let candidates = iproduct!(unshifted, shifts).map(|((turn, kinds), shift)| Symmetry::new(turn, shift, kinds));
        // The identity is the first candidate.
        Some(candidates.skip(1).filter(|symmetry| invariance.holds_under(symmetry)))
    }

    fn listing(model: &Model, mut others: Vec<Symmetry>, alike: &Alike) -> Group {
        let layout = model.layout();
        let most_listed = if layout.is_plain() { MOST_LISTED_PLAIN_CELLS } else { MOST_LISTED_CELLS };
        if others.len().saturating_mul(layout.area()) <= most_listed {
            others.iter_mut().for_each(|symmetry| symmetry.list_cells(layout));
        }
        Group { others: others.into(), alike: alike.clone(), ..Self::trivial(model) }
    }

    fn exact_order(&self) -> Option<usize> {
        self.alike.order()?.checked_mul(self.listed_order())
    }

    /// Only a group [for speed](Self::for_speed) can pass `usize::MAX`, which it then gives.
    pub fn order(&self) -> usize {
        self.exact_order().unwrap_or(usize::MAX)
    }

    pub fn listed_order(&self) -> usize {
        self.others.len() + 1
    }

    pub fn is_trivial(&self) -> bool {
        self.others.is_empty() && self.alike.is_empty()
    }

    /// Whether its classes are not the ones that users know as `distinct`.
    pub fn is_stand_in(&self) -> bool {
        self.is_stand_in
    }

    /// Every listed member but the identity. With it, they form a group.
    pub fn others(&self) -> &[Symmetry] {
        &self.others
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn alike(&self) -> &Alike {
        &self.alike
    }

    pub fn image(&self, symmetry: &Symmetry, slot: Slot) -> Slot {
        symmetry.slot(self.model.layout(), slot)
    }

    /// The listed members for which `keep` holds, which must form a group, and every exchange of copies.
    pub fn subgroup(&self, keep: impl Fn(&Symmetry) -> bool) -> Group {
        Group { others: self.others.iter().filter(|symmetry| keep(symmetry)).cloned().collect(), ..self.clone() }
    }

    /// The members that keep the number of these pieces. Kinds that `equal` ties together can stand for each other.
    pub fn keeping_number(&self, kinds: Kinds) -> Group {
        let ties = |kinds: Kinds| kinds.iter().map(|kind| self.model.tied_to(kind)).sorted_unstable();
        let image = |symmetry: &Symmetry| kinds.iter().map(|kind| symmetry.kinds[kind.index()]).collect();
        let counted = |kind: Kind| self.model.tied_to(kind).intersection(kinds).len();
        Group { alike: self.alike.split_by(counted), ..self.subgroup(|symmetry| ties(kinds).eq(ties(image(symmetry)))) }
    }

    /// The members that map the board onto itself, in a group without unlisted exchanges.
    pub fn stabiliser(&self, board: &SlotSet) -> Group {
        assert!(self.alike.is_empty());
        self.subgroup(|symmetry| board.slots().iter().all(|&slot| board.contains(self.image(symmetry, slot))))
    }

    /// If the board is the least of its orbit, the number of members that map it onto itself.
    ///
    /// The least board has a piece on the first slot where two differ. Lex-leader clauses use the same order.
    pub fn fixers_if_least(&self, board: &SlotSet) -> Option<usize> {
        let (board, mut image) = (board.slots(), board.slots().to_vec());
        self.alike.normalise(&mut image);
        if image != board {
            return None;
        }
        let mut fixers: usize = 1;
        for symmetry in self.others.iter() {
            image.clear();
            image.extend(board.iter().map(|&slot| self.image(symmetry, slot)));
            if image.iter().map(|slot| slot.cell).min() > board.first().map(|slot| slot.cell) {
                continue;
            }
            image.sort_unstable();
            self.alike.normalise(&mut image);
            if image.as_slice() < board {
                return None;
            }
            fixers += usize::from(image == board);
        }
        Some(fixers.saturating_mul(self.alike.fixers(board)))
    }

    pub fn orbit(&self, board: &SlotSet) -> Orbit {
        let images =
            self.others.iter().map(|symmetry| board.slots().iter().map(|&slot| self.image(symmetry, slot)).collect());
        let mut forms: Vec<SlotSet> = images.chain([board.clone()]).collect();
        if !self.alike.is_empty() {
            for form in &mut forms {
                let mut slots = form.slots().to_vec();
                self.alike.normalise(&mut slots);
                *form = slots.into_iter().collect();
            }
        }
        Orbit { forms: sorted_once(forms), alike: self.alike.clone() }
    }

    /// The slot's images, each once, in order.
    pub fn slot_orbit(&self, slot: Slot) -> Vec<Slot> {
        let listed = self.others.iter().map(|symmetry| self.image(symmetry, slot)).chain([slot]);
        let recoloured =
            |image: Slot| self.alike.class_of(image.kind).iter().map(move |kind| Slot::new(image.cell, kind));
        sorted_once(listed.flat_map(recoloured).collect())
    }
}

fn sorted_once<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
