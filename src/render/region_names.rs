//! Short names on the regions, for where colours and borders do not tell them apart.

use itertools::Itertools;

use super::ground::{Ground, Side};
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
    // Each cell leads to an earlier one of its part, or to itself if it is the first.
    let mut leads_to = (0..layout.area()).collect_vec();
    for (cell, side) in layout.cells().cartesian_product([Side::Right, Side::Below, Side::BelowLeft]) {
        if let Some(other) = ground.neighbour(cell, side).filter(|_| !ground.has_border(cell, side)) {
            let [one, other] = [cell, other].map(|cell| first(&mut leads_to, cell.index()));
            leads_to[one.max(other)] = one.min(other);
        }
    }
    layout.cells().filter(|cell| leads_to[cell.index()] == cell.index()).collect()
}

fn first(leads_to: &mut [usize], mut index: usize) -> usize {
    while leads_to[index] != index {
        leads_to[index] = leads_to[leads_to[index]];
        index = leads_to[index];
    }
    index
}
