//! What deciding one site does to a key.

use super::bit_pool::{Bit, BitPool};
use super::diagram::{BROKEN, MET, Node};
use super::labels::Relabelling;
use super::twins::Sorting;

#[derive(Default)]
pub(super) struct Step {
    pub site: usize,
    /// The bits of the nodes that look at this site.
    pub tested: Vec<Bit>,
    /// One for each option.
    pub moves: Vec<Move>,
    /// The highest bit of each field that it fills or empties, and the other bits of graphs that it may change.
    pub seats: Vec<Bit>,
    pub graph_bits: Vec<Bit>,
    /// What follows each move.
    pub sorting: Sorting,
    /// How many bits are in use before this step. A field counts as one.
    pub open_bits: usize,
    /// The lesser of that and the number of decided sites that still matter, less what sorting saves. The number of
    /// states is roughly exponential in it.
    pub width: usize,
    /// The most weight that this step and the later ones can add.
    pub weight_left: usize,
    /// The same for the steps after this one's clique.
    pub weight_beyond: usize,
}

#[derive(Default)]
pub(super) struct Move {
    pub weight: u32,
    /// Whether it breaks a condition by itself.
    pub is_barred: bool,
    /// The tested bits that it breaks.
    pub breaks: Vec<Bit>,
    /// The bits that it sets, whatever the key.
    pub opens: Vec<Bit>,
    pub opens_fields: Vec<Bit>,
    /// The tested bits that it neither breaks nor meets: those that go on to stand for what is left, and the others,
    /// in order, each with the bit of that.
    pub keeps: Vec<Bit>,
    pub carries: Vec<(Bit, Bit)>,
    pub relabellings: Vec<Relabelling>,
}

impl Move {
    /// `followed` has each tested bit with what is left of its node, and `opened` the nodes that begin here.
    pub fn new(
        weight: u32,
        followed: impl Iterator<Item = (Bit, Node)>,
        opened: impl Iterator<Item = Node>,
        bits: &mut BitPool,
    ) -> Move {
        let mut play = Move { weight, ..Move::default() };
        for (bit, node) in followed {
            match node {
                MET => {}
                BROKEN => play.breaks.push(bit),
                node => match bits.of(node, Some(bit)) {
                    same if same == bit => play.keeps.push(bit),
                    other => play.carries.push((bit, other)),
                },
            }
        }
        for node in opened {
            match node {
                MET => {}
                BROKEN => play.is_barred = true,
                node => play.opens.push(bits.of(node, None)),
            }
        }
        play
    }
}

impl Step {
    pub fn heaviest(&self) -> usize {
        self.moves.iter().map(|play| play.weight as usize).max().unwrap_or(0)
    }

    /// The bits that it reads or writes, apart from those of labels and of sorting.
    pub fn bits(&self) -> impl Iterator<Item = Bit> + '_ {
        let carried = self.moves.iter().flat_map(|play| play.carries.iter().map(|carry| &carry.1));
        let opened = self.moves.iter().flat_map(|play| &play.opens);
        self.tested.iter().chain(carried).chain(opened).chain(&self.seats).copied()
    }
}
