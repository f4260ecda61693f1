//! A model that is two armies and nothing else, in the terms of the search.

use itertools::{Itertools, iproduct};

use super::geometry;
use super::lines::{BLACK, Lines, Post, WHITE};
use crate::model::{Amount, Constraint, Kind, Kinds, Measure, Model, Sense, SlotSet};

/// The sieve's sums fit in 16 bits for this many.
const MOST_SQUARES: usize = 4096;
/// No search over more lines would end.
const MOST_LINES: usize = 1024;

/// The solutions are the sets of posts with no two hostile on a line, the givens, and armies of these sizes.
pub(super) struct Field {
    pub lines: Lines,
    /// In order. None is hostile to a given.
    pub posts: Vec<Post>,
    pub givens: Vec<Post>,
    pub sizes: [Amount; 2],
    /// Whether the armies must be equally large. Their `sizes` are then the same.
    pub is_even: bool,
}

impl Field {
    /// `None` if the model says anything more, or anything else.
    pub fn of(model: &Model) -> Option<Field> {
        if model.kinds().len() != 2 || model.layout().area() > MOST_SQUARES {
            return None;
        }
        let is_even = model.tied_to(Kind::new(WHITE)).len() == 2;
        let is_one_size = |kinds: Kinds| kinds.len() == 1 || (kinds.len() == 2 && is_even);
        let is_understood = |constraint: &Constraint| match constraint {
            Constraint::NoAttack { .. } | Constraint::NoAttackBetween(_) | Constraint::Equal(_) => true,
            Constraint::Attacks { count, .. } => count.exact() == Some(0),
            Constraint::Place(place) => {
                let is_total = place.squares.is_all() && is_one_size(place.kinds);
                place.per.is_none() && (is_total || place.count.exact() == Some(0))
            }
            Constraint::Cover(_)
            | Constraint::Connected(_)
            | Constraint::Symmetric(_)
            | Constraint::Irredundant(_)
            | Constraint::Pair { .. }
            | Constraint::Clue(_)
            | Constraint::Minimal(_)
            | Constraint::Maximal(_) => false,
        };
        let wants_most = model.objective().is_none_or(|objective| match objective.measure {
            Measure::Pieces(kinds) => objective.sense == Sense::Maximize && is_one_size(kinds),
            Measure::Weight(_) | Measure::Covered | Measure::Uncovered => false,
        });
        if !wants_most || !model.constraints().iter().all(is_understood) {
            return None;
        }
        let lines = geometry::lines(model).filter(|lines| lines.count() <= MOST_LINES)?;
        let givens = model.givens().map(|slot| Post::new(slot.cell.index(), slot.kind.index())).sorted().collect_vec();
        let posts = open_posts(model, &lines, &givens);

        let given = |kind: Kind| (Kinds::one(kind), Amount::at_least(model.piece(kind).givens.len()));
        let counts = model.implied_counts(&model.kinds().map(given).collect_vec());
        let has_givens = givens.iter().all(|given| posts.binary_search(given).is_ok());
        let sizes = if has_givens { [counts[WHITE], counts[BLACK]] } else { [Amount::between(1, 0); 2] };
        Some(Field { lines, posts, givens, sizes, is_even })
    }

    /// The least size of each army.
    pub fn needs(&self) -> [usize; 2] {
        self.sizes.map(Amount::least)
    }

    /// The army's givens among these posts, and its other posts.
    pub fn muster(&self, posts: &[Post], army: usize) -> (Vec<Post>, Vec<Post>) {
        posts.iter().filter(|post| post.army() == army).partition(|post| self.givens.binary_search(post).is_ok())
    }

    /// The board with the largest armies allowed, on posts that are at peace and are enough for both.
    pub fn fullest_board(&self, posts: &[Post]) -> SlotSet {
        let armies = [WHITE, BLACK].map(|army| self.muster(posts, army));
        let mut sizes =
            [WHITE, BLACK].map(|army| self.sizes[army].most().min(armies[army].0.len() + armies[army].1.len()));
        if self.is_even {
            sizes = [sizes[WHITE].min(sizes[BLACK]); 2];
        }
        let taken =
            armies.iter().zip(sizes).flat_map(|((givens, others), size)| givens.iter().chain(others).take(size));
        taken.map(|post| post.slot()).collect()
    }

    /// A size that the army passes in no solution. `None` if there is no solution.
    ///
    /// Take two families, of `A` and `B` lines, that meet in at most `k` squares. If the army holds `a` and `b` of them,
    /// it has at most `k a b` pieces, and its enemy `k (A - a) (B - b)`. For even armies of queens that is `n^2 / 4`.
    pub fn ceiling(&self, army: usize) -> Option<usize> {
        if self.sizes.iter().any(|size| size.is_empty()) {
            return None;
        }
        let squares = self.posts.iter().map(|post| post.square()).dedup().collect_vec();
        let crossings = squares.iter().filter_map(|&square| self.lines.through(square).next_tuple::<(_, _)>());
        let crossings = crossings.counts();
        let meeting = crossings.values().copied().max().unwrap_or(0);
        let firsts = crossings.keys().map(|lines| lines.0).unique().count();
        let seconds = crossings.keys().map(|lines| lines.1).unique().count();
        let by_lines = iproduct!(0..=firsts, 0..=seconds).filter_map(|(a, b)| {
            let (own, enemy) = (meeting * a * b, meeting * (firsts - a) * (seconds - b));
            (enemy >= self.needs()[1 - army]).then_some(if self.is_even { own.min(enemy) } else { own })
        });
        let by_squares = if self.is_even { squares.len() / 2 } else { squares.len() };
        Some(by_lines.max()?.min(by_squares).min(self.sizes[army].most())).filter(|&most| most >= self.needs()[army])
    }
}

/// The posts that the terrain, the rules and the givens leave.
fn open_posts(model: &Model, lines: &Lines, givens: &[Post]) -> Vec<Post> {
    let mut has_given = vec![[false; 2]; lines.count()];
    for given in givens {
        for line in lines.through(given.square()) {
            has_given[line][given.army()] = true;
        }
    }
    let mut posts = iproduct!(0..lines.area(), [WHITE, BLACK]).map(|(at, army)| Post::new(at, army)).collect_vec();
    posts.retain(|post| model.allows(post.slot()));
    posts.retain(|post| lines.through(post.square()).all(|line| !has_given[line][1 - post.army()]));
    for constraint in model.constraints() {
        if let Constraint::Place(place) = constraint
            && place.count.most() == 0
        {
            posts.retain(|post| !(place.kinds.contains(post.slot().kind) && place.squares.contains(post.slot().cell)));
        }
    }
    posts
}
