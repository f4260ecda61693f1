//! Sets of squares or kinds.

/// One bit for each member.
pub type Set = u128;
/// The squares of each kind.
pub type Position = Vec<Set>;

pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

pub fn set_of(members: impl IntoIterator<Item = usize>) -> Set {
    members.into_iter().fold(0, |set, member| set | 1 << member)
}

pub fn has(set: Set, member: usize) -> bool {
    set >> member & 1 == 1
}

pub fn size(set: Set) -> usize {
    set.count_ones() as usize
}

pub fn held_by(position: &Position, kinds: Set) -> Set {
    members(kinds).fold(0, |squares, kind| squares | position[kind])
}

pub fn occupied(position: &Position) -> Set {
    position.iter().fold(0, |all, squares| all | squares)
}
