//! Keys of one length, numbered in the order in which they were first seen.

use super::meter::bytes_of;

const VACANT: u32 = u32::MAX;

/// An open-addressing table. Unlike a `HashMap` it takes keys whose length is known only at run time
/// without an allocation for each.
#[derive(Default)]
pub(super) struct Table {
    keys: Vec<u64>,
    len: usize,
    /// A power of two of them, at most a quarter of them taken, since a second probe is a branch that is guessed wrong.
    places: Vec<u32>,
}

/// Both halves of a product, folded together, depend on every bit of the factor.
#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    let mut hash = 0x243f_6a88_85a3_08d3;
    for word in key {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        hash = (product >> 64) as u64 ^ product as u64;
    }
    hash
}

impl Table {
    /// Empties the table, and makes room for about this many keys.
    pub fn reset(&mut self, expected: usize) {
        self.keys.clear();
        self.len = 0;
        self.places.clear();
        self.places.resize((4 * expected + 4).next_power_of_two(), VACANT);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// All the keys, end to end.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// The key's number. It is the former `len` if the key is new.
    #[inline(always)]
    pub fn number(&mut self, key: &[u64], hash: u64) -> usize {
        let place = match self.probe(key, hash) {
            Ok(number) => return number,
            Err(place) => place,
        };
        self.places[place] = self.len as u32;
        self.append(key);
        if 4 * self.len >= self.places.len() {
            self.grow(key.len());
        }
        self.len - 1
    }

    /// Gives a key the next number, for a table in which nothing is ever looked up.
    #[inline(always)]
    pub fn append(&mut self, key: &[u64]) -> usize {
        key.iter().for_each(|&word| self.keys.push(word));
        self.len += 1;
        self.len - 1
    }

    pub fn find(&self, key: &[u64]) -> Option<usize> {
        self.probe(key, hash(key)).ok()
    }

    /// The key's number, or else the vacant place where it belongs.
    #[inline(always)]
    fn probe(&self, key: &[u64], hash: u64) -> Result<usize, usize> {
        let mask = self.places.len() - 1;
        let mut place = hash as usize & mask;
        while self.places[place] != VACANT {
            let number = self.places[place] as usize;
            if self.keys[number * key.len()..][..key.len()].iter().zip(key).all(|(a, b)| a == b) {
                return Ok(number);
            }
            place = (place + 1) & mask;
        }
        Err(place)
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        let mask = 2 * self.places.len() - 1;
        self.places.clear();
        self.places.resize(mask + 1, VACANT);
        for (number, key) in self.keys.chunks_exact(words).enumerate() {
            let mut place = hash(key) as usize & mask;
            while self.places[place] != VACANT {
                place = (place + 1) & mask;
            }
            self.places[place] = number as u32;
        }
    }

    pub fn bytes(&self) -> f64 {
        bytes_of(&self.keys) + bytes_of(&self.places)
    }
}
