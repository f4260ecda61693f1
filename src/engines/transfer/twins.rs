//! Lines that the future cannot tell apart, such as the files that rooks have not taken yet.
//!
//! An *exchange* swaps some sites in pairs. If it takes what is left of the problem to itself, then a key and its image
//! have equally many completions of each grade, and can be merged. So after each step the key is sorted by such
//! exchanges. It then says how many lines are in each condition, and no longer which.
//!
//! The exchanges are only proposals, from `orders`. Whether one keeps the rest of the problem is worked out here, on the
//! diagram, so walls and odd rules just leave fewer of them.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bit_pool::Bit;
use super::diagram::{Diagram, Node};
use super::meter::Meter;
use super::network::Network;
use super::sites::Choice;
use crate::base::halt::Stoppable;
use crate::base::lists::Lists;

/// Pairs of sites that have options of the same weights.
pub(super) type Exchange = Vec<[usize; 2]>;

/// Where lines are alike, the images of the diagram are no more than a few times its size.
const MOST_GROWTH: usize = 30;
const NODE_NANOS: usize = 60;

/// The exchanges of one order.
pub(super) struct Twins {
    /// For each node, the exchanges that change it, each with the image.
    images: Lists<(u32, Node)>,
    /// For each number of decided sites, the exchanges that gain or lose an obstacle there.
    changes: Vec<Vec<(u32, i32)>>,
    obstacles: Vec<i32>,
}

/// The exchanges that may be made after one step.
#[derive(Default)]
pub(super) struct Sorting {
    exchanges: Vec<u32>,
    /// For each, the pairs of bits that it swaps. Within a pair, and by their first bits, they follow one order.
    pairs: Lists<[Bit; 2]>,
}

impl Twins {
    /// `roots` has all the conditions, and `bans` the nodes by which clashes are remembered.
    pub fn new(
        exchanges: &[Exchange],
        network: &Network,
        (roots, bans): (&[Node], &[Node]),
        diagram: &mut Diagram,
        meter: &mut Meter,
    ) -> Stoppable<Option<Twins>> {
        if exchanges.is_empty() {
            return Ok(None);
        }
        let levels = network.sites.len();
        let partners = Lists::gathered(levels, |lists| {
            for (exchange, number) in exchanges.iter().zip(0..) {
                for [one, other] in exchange.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                    lists.add(diagram.level_of_site(one), (number, other as u32));
                }
            }
        });
        let Some(images) = images(&partners, &[roots, bans].concat(), diagram, meter)? else { return Ok(None) };
        let mut changes = vec![Vec::new(); levels + 2];
        let mut bar = |exchange: u32, first: usize, last: usize| {
            changes[first].push((exchange, 1));
            changes[last + 1].push((exchange, -1));
        };
        // An exchange must not take what is decided to what is not.
        let mut bar_between = |exchange: u32, one: usize, other: Option<usize>| match other {
            Some(other) => bar(exchange, one.min(other) + 1, one.max(other)),
            None => bar(exchange, 0, one),
        };
        for (level, partners) in partners.iter().enumerate() {
            partners.iter().for_each(|&(by, site)| bar_between(by, level, Some(diagram.level_of_site(site as usize))));
        }
        let conditions: FxHashSet<Node> = roots.iter().copied().collect();
        for &root in roots {
            for &(exchange, image) in images.get(root as usize) {
                bar_between(exchange, diagram.level(root), conditions.contains(&image).then(|| diagram.level(image)));
            }
        }
        for &(one, other) in &network.clashes {
            let [first, second] = [one, other].map(|choice| diagram.level_of_site(choice.site as usize));
            for &(exchange, _) in partners.get(first).iter().chain(partners.get(second)) {
                let moved = |choice: Choice, level| {
                    let site = partners.get(level).iter().find(|entry| entry.0 == exchange).map(|entry| entry.1);
                    Choice { site: site.unwrap_or(choice.site), ..choice }
                };
                if !network.is_listed_clash(moved(one, first), moved(other, second)) {
                    bar_between(exchange, first.min(second), None);
                }
            }
        }
        let mut twins = Twins { images, changes, obstacles: vec![0; exchanges.len()] };
        twins.reach(0);
        Ok(Some(twins))
    }

    fn reach(&mut self, decided: usize) {
        self.changes[decided].iter().for_each(|&(exchange, change)| self.obstacles[exchange as usize] += change);
    }

    /// Must be asked after each step in turn. `bit_of` knows the nodes that are `open`.
    pub fn sorting_after(
        &mut self,
        level: usize,
        open: impl Iterator<Item = (Bit, Node)>,
        bit_of: impl Fn(Node) -> Option<Bit>,
        diagram: &Diagram,
    ) -> Sorting {
        self.reach(level + 1);
        let (rank, mut moved) = (|node: Node| (diagram.level(node), node), Vec::new());
        for (bit, node) in open {
            for &(exchange, image) in self.images.get(node as usize) {
                if self.obstacles[exchange as usize] == 0 && (rank(node) < rank(image) || bit_of(image).is_none()) {
                    moved.push((exchange, rank(node), bit_of(image).map(|other| [bit, other])));
                }
            }
        }
        moved.sort_unstable();
        let mut sorting = Sorting::default();
        for same in moved.chunk_by(|a, b| a.0 == b.0).filter(|same| same.iter().all(|entry| entry.2.is_some())) {
            sorting.exchanges.push(same[0].0);
            sorting.pairs.push(same.iter().filter_map(|entry| entry.2));
        }
        sorting
    }
}

/// For each node that the roots lead to, the exchanges that change it. `None` if the lines are too unlike.
fn images(
    partners: &Lists<(u32, u32)>,
    roots: &[Node],
    diagram: &mut Diagram,
    meter: &mut Meter,
) -> Stoppable<Option<Lists<(u32, Node)>>> {
    let mut is_needed = vec![false; diagram.len()];
    roots.iter().for_each(|&root| is_needed[root as usize] = true);
    // A node is younger than its children.
    for node in (0..diagram.len()).rev() {
        if is_needed[node] {
            diagram.children(node as Node).iter().for_each(|&child| is_needed[child as usize] = true);
        }
    }
    let mut images = Lists::<(u32, Node)>::default();
    for (node, &is_needed) in (0..).zip(&is_needed) {
        let children = if is_needed { diagram.children(node).to_vec() } else { Vec::new() };
        let own = if children.is_empty() { &[] } else { partners.get(diagram.level(node)) };
        let inherited = children.iter().flat_map(|&child| images.get(child as usize));
        let mut changed = Vec::new();
        for exchange in own.iter().chain(inherited).map(|entry| entry.0).sorted_unstable().dedup() {
            let under = |list: &[(u32, u32)]| list.iter().find(|entry| entry.0 == exchange).map(|entry| entry.1);
            let level = under(own).map_or(diagram.level(node), |site| diagram.level_of_site(site as usize));
            let moved = children.iter().map(|&child| under(images.get(child as usize)).unwrap_or(child));
            let image = diagram.select(level, &moved.collect_vec(), meter)?;
            changed.extend((image != node).then_some((exchange, image)));
            meter.spend(NODE_NANOS)?;
        }
        images.push(changed);
        if diagram.len().max(images.size()) > MOST_GROWTH * (images.len() + partners.size()) {
            return Ok(None);
        }
    }
    Ok(Some(images))
}

impl Sorting {
    /// The pairs of bits of all its exchanges together.
    pub fn size(&self) -> usize {
        self.pairs.size()
    }

    pub fn bits(&self) -> impl Iterator<Item = Bit> + '_ {
        self.pairs.iter().flatten().flatten().copied()
    }

    /// Makes each exchange that moves the key's bits forward in their order, until none does. `made` hears of each.
    pub fn apply(&self, key: &mut [u64], mut made: impl FnMut(usize)) {
        let has = |key: &[u64], bit: Bit| key[bit as usize / 64] >> (bit % 64) & 1 == 1;
        let mut next = 0;
        while next < self.pairs.len() {
            let pairs = self.pairs.get(next);
            let differs = |key: &[u64], &[one, other]: &[Bit; 2]| has(key, one) != has(key, other);
            if pairs.iter().find(|pair| differs(key, pair)).is_none_or(|pair| has(key, pair[0])) {
                next += 1;
                continue;
            }
            for pair in pairs {
                if differs(key, pair) {
                    pair.iter().for_each(|&bit| key[bit as usize / 64] ^= 1 << (bit % 64));
                }
            }
            made(self.exchanges[next] as usize);
            next = next.saturating_sub(1);
        }
    }
}
