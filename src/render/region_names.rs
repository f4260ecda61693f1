//! Short names on the regions, for where colours and borders do not tell them apart.

use itertools::Itertools;

use super::ground::{Ground, Side};
use crate::base::union_find::UnionFind;
use crate::model::{Cell, Layout, file_name};

/// A longer label does not fit the corner of a square.
const LONGEST: usize = 4;

pub struct RegionNames {
    /// The first square of each connected part of a region, with that region's name.
    pub tags: Vec<(Cell, String)>,
    /// Whether they are the model's own labels, which sentences use. Otherwise they are letters in reading order.
    pub are_labels: bool,
    /// Whether some region has several parts.
    pub has_split: bool,
}

impl RegionNames {
    pub fn of(layout: &Layout, ground: &Ground) -> Self {
        let fits = |label: &&str| label.len() <= LONGEST && label.chars().all(|sign| sign.is_ascii_alphanumeric());
        let are_labels = ground.labels().iter().all(fits);
        let name = |region: usize| match are_labels {
            true => ground.labels()[region].to_owned(),
            false => file_name(region + 1).to_uppercase(),
        };
        let firsts = if ground.has_regions() { first_of_each_part(layout, ground) } else { Vec::new() };
        let tags = firsts.into_iter().filter_map(|cell| Some((cell, name(ground.region(cell)?)))).collect_vec();
        RegionNames { has_split: tags.len() > ground.labels().len(), tags, are_labels }
    }
}

fn first_of_each_part(layout: &Layout, ground: &Ground) -> Vec<Cell> {
    let mut parts = UnionFind::new(layout.area());
    for (cell, side) in layout.cells().cartesian_product([Side::Right, Side::Below, Side::BelowLeft]) {
        if let Some(other) = ground.neighbour(cell, side).filter(|_| !ground.has_border(cell, side)) {
            parts.unite(cell.index(), other.index());
        }
    }
    layout.cells().filter(|cell| parts.first(cell.index()) == cell.index()).collect()
}
