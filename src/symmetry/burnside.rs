//! Burnside's lemma: the number of classes is the mean, over the group, of the solutions that a member keeps. So an
//! engine that can count the symmetric boards of one map need not look at any board to count the classes.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Group, Symmetry};
use crate::base::count::Count;
use crate::base::error::{Error, Result};
use crate::base::halt::{Effort, Halt, Stoppable};
use crate::base::memory::Bytes;

const PER_IMAGE: Effort = Effort(12);
/// How many members are used to carry one map to the others of its class.
const CARRIERS: usize = 16;

/// For each slot, the first slot of its orbit.
type Orbits = Vec<u32>;

/// The maps that the lemma needs a count for.
pub(crate) struct Burnside {
    /// Each with the number of members that it stands for. The rest of the group keeps every board.
    maps: Vec<(Symmetry, usize)>,
    order: usize,
}

impl Burnside {
    pub fn maps(&self) -> impl Iterator<Item = &Symmetry> {
        self.maps.iter().map(|map| &map.0)
    }

    /// `kept` has the solutions that each of the maps keeps. The division leaves nothing over, unless a count is wrong.
    pub fn classes(&self, solutions: &BigUint, kept: impl IntoIterator<Item = BigUint>) -> Result<Count> {
        let still = self.order - self.maps.iter().map(|map| map.1).sum::<usize>();
        let sum =
            solutions * still + kept.into_iter().zip_eq(&self.maps).map(|(kept, map)| kept * map.1).sum::<BigUint>();
        if &sum % self.order != BigUint::ZERO {
            return Err(Error::rejected("the counts of symmetric boards do not fit Burnside's lemma")
                .help("this is a bug: please report it"));
        }
        Ok(Count::of(sum / self.order))
    }
}

impl Group {
    /// With every listed map, but one exchange of copies for each cycle type.
    pub fn burnside(&self) -> Burnside {
        let identity = Symmetry::identity(&self.model);
        let exchanges = self.alike.by_cycle_type(&identity).into_iter().filter(|map| map.0.kinds != identity.kinds);
        let maps = exchanges.chain(self.others.iter().flat_map(|symmetry| self.alike.by_cycle_type(symmetry)));
        Burnside { maps: maps.collect(), order: self.order() }
    }

    /// With as few maps as can be, for counts that cost far more than a pass over the slots.
    ///
    /// The boards that a map keeps depend only on its orbits of slots. And if a member of the group takes the orbits of one
    /// map to those of another, it takes the one's boards to the other's.
    pub fn short_burnside(&self, budget: Bytes, halt: &Halt) -> Stoppable<Burnside> {
        let (model, slots) = (self.model(), self.model().slot_count());
        let images = |symmetry: &Symmetry| -> Vec<u32> {
            model.slots().map(|slot| model.slot_index(self.image(symmetry, slot)) as u32).collect()
        };
        let mut sizes = FxHashMap::<Orbits, usize>::default();
        let mut firsts = Vec::new();
        for (symmetry, members) in self.burnside().maps {
            halt.spend(PER_IMAGE.times(slots as u64))?;
            budget.admit("sorting the symmetries", Bytes(4.0 * slots as f64 * (sizes.len() + 4) as f64))?;
            let size = sizes.entry(orbits(&images(&symmetry))).or_default();
            if *size == 0 {
                firsts.push(symmetry);
            }
            *size += members;
        }

        sizes.remove(&Orbits::from_iter(0..slots as u32));
        let mut maps = Vec::new();
        // So many random members nearly always generate the group. If not, a class just gets more than one sweep.
        let carriers = fastrand::Rng::with_seed(0).choose_multiple(self.others(), CARRIERS);
        let carriers: Vec<Vec<u32>> = carriers.into_iter().map(images).collect();
        for symmetry in firsts {
            let map = images(&symmetry);
            let Some(mut size) = sizes.remove(&orbits(&map)) else { continue };
            let mut pending = vec![map];
            while let Some(map) = pending.pop() {
                for carried in &carriers {
                    halt.spend(PER_IMAGE.times(slots as u64))?;
                    let mut conjugate = vec![0; slots];
                    for (slot, &image) in map.iter().enumerate() {
                        conjugate[carried[slot] as usize] = carried[image as usize];
                    }
                    if let Some(more) = sizes.remove(&orbits(&conjugate)) {
                        size += more;
                        pending.push(conjugate);
                    }
                }
            }
            maps.push((symmetry, size));
        }
        Ok(Burnside { maps, order: self.order() })
    }
}

fn orbits(images: &[u32]) -> Orbits {
    let mut firsts = vec![u32::MAX; images.len()];
    for first in 0..images.len() {
        let mut slot = first;
        while firsts[slot] == u32::MAX {
            firsts[slot] = first as u32;
            slot = images[slot] as usize;
        }
    }
    firsts
}
