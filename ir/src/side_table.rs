//! Tables indexed by id, whose cost does not grow with the size of the arena or the context.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;

/// A table is a vector once this fraction of it is in use. Filling a vector is that much quicker than hashing.
const DENSE_FROM_ONE_IN: usize = 128;
/// A table of no more entries than this is a vector from the start.
const ALWAYS_DENSE: usize = 1024;

/// A value for each [index](crate::OpId::index) of an id.
///
/// An arena may hold many modules, so a vector for all its ids would make a job on a small one cost as much as the
/// arena. This is a hash table until enough is in it to pay for the vector.
#[derive(Clone, Debug, Default)]
pub struct SideTable<T> {
    dense: Vec<T>,
    sparse: HashMap<usize, T>,
    bound: usize,
    absent: T,
}

impl<T: Clone> SideTable<T> {
    /// A table for the indices below `bound`, such as [`Ir::value_count`](crate::Ir::value_count), each of which has
    /// the value `absent` until it is given one.
    pub fn new(bound: usize, absent: T) -> Self {
        let dense = if bound <= ALWAYS_DENSE { vec![absent.clone(); bound] } else { Vec::new() };
        Self { dense, sparse: HashMap::new(), bound, absent }
    }

    /// The bound that it was made with.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// Raises the bound, for ids that are newer than the table.
    pub(crate) fn grow(&mut self, bound: usize) {
        self.bound = bound;
        if !self.dense.is_empty() {
            self.dense.resize(bound, self.absent.clone());
        }
    }

    #[inline(never)]
    fn sparse_entry(&mut self, index: usize) -> &mut T {
        assert!(index < self.bound, "the id is newer than the table");
        if self.sparse.len() < self.bound / DENSE_FROM_ONE_IN {
            return self.sparse.entry(index).or_insert_with(|| self.absent.clone());
        }
        self.dense = vec![self.absent.clone(); self.bound];
        for (index, value) in std::mem::take(&mut self.sparse) {
            self.dense[index] = value;
        }
        &mut self.dense[index]
    }
}

impl<T> Index<usize> for SideTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        self.dense.get(index).or_else(|| self.sparse.get(&index)).unwrap_or(&self.absent)
    }
}

impl<T: Clone> IndexMut<usize> for SideTable<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        if index < self.dense.len() { &mut self.dense[index] } else { self.sparse_entry(index) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_vector_before_and_after_it_becomes_one() {
        let (mut random, bound) = (fastrand::Rng::with_seed(1), 20_000);
        let (mut table, mut plain) = (SideTable::new(bound, 7), vec![7; bound]);
        for (edits, is_dense) in [(100, false), (1000, true)] {
            for _ in 0..edits {
                let (index, value) = (random.usize(..bound), random.u32(..));
                (table[index], plain[index]) = (value, value);
            }
            assert_eq!(!table.dense.is_empty(), is_dense);
            assert!((0..bound).all(|index| table[index] == plain[index]));
        }
    }
}
