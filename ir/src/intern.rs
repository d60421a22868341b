//! A table that gives equal values one index, and that threads can share.

use std::any::Any;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

const SHARDS: usize = 8;

/// An interned value and its place in the table.
pub(crate) struct Interned<T> {
    pub(crate) value: T,
    pub(crate) index: u32,
}

/// The hash is kept beside the index so that growing a shard reads no values.
struct Bucket {
    hash: u32,
    index: u32,
}

pub(crate) struct Interner<T> {
    values: boxcar::Vec<Interned<T>>,
    shards: [Mutex<HashTable<Bucket>>; SHARDS],
    /// Held while a value is added, so that the indices in use are always exactly those below [`len`](Self::len).
    adding: Mutex<()>,
    hasher: RandomState,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            values: boxcar::Vec::new(),
            shards: Default::default(),
            adding: Mutex::default(),
            hasher: RandomState::default(),
        }
    }
}

impl<T: Hash + Eq> Interner<T> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &Interned<T> {
        &self.values[index]
    }

    pub(crate) fn len(&self) -> usize {
        self.values.count()
    }

    pub(crate) fn intern(&self, value: T) -> usize {
        self.intern_by(value, |value, known| value == known, |value| value)
    }

    /// Interns by a key that stands for the value, which is made only if it is new.
    /// All values of one kind must be interned by the same kind of key.
    pub(crate) fn intern_by<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> usize {
        let (hash, mut shard) = self.lock(self.hasher.hash_one(&key));
        let is_match = |bucket: &Bucket| {
            bucket.hash == hash && matches(&key, &self.get(bucket.index as usize).value)
        };
        match shard.find(widen(hash), is_match) {
            Some(bucket) => bucket.index as usize,
            None => self.add(&mut shard, hash, make(key)),
        }
    }

    /// Interns a value that is too large to read without need, or to compare under a lock.
    ///
    /// The first value with some `samples` is filed under them, and the later ones under `digest`, which reads it all.
    /// So most values are never read in full, and many that agree in their samples are not compared pair by pair.
    pub(crate) fn intern_large(
        &self,
        value: T,
        samples: impl Hash,
        digest: impl FnOnce(&T, &mut dyn Hasher),
    ) -> usize {
        let (mut full_hash, mut digest) = (self.hasher.hash_one(samples), Some(digest));
        let mut unequal = Vec::new();
        loop {
            let (hash, mut shard) = self.lock(full_hash);
            let is_untried =
                |bucket: &Bucket| bucket.hash == hash && !unequal.contains(&bucket.index);
            if let Some(&Bucket { index, .. }) = shard.find(widen(hash), is_untried) {
                drop(shard);
                if self.get(index as usize).value == value {
                    return index as usize;
                }
                unequal.push(index);
            } else if let Some(digest) = digest.take_if(|_| !unequal.is_empty()) {
                drop(shard);
                let mut hasher = self.hasher.build_hasher();
                digest(&value, &mut hasher);
                full_hash = hasher.finish();
            } else {
                return self.add(&mut shard, hash, value);
            }
        }
    }

    /// The part of a hash that buckets keep, and its shard.
    #[inline]
    fn lock(&self, full_hash: u64) -> (u32, MutexGuard<'_, HashTable<Bucket>>) {
        let shard = &self.shards[(full_hash >> 32) as usize % SHARDS];
        (full_hash as u32, shard.lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline]
    fn add(&self, shard: &mut HashTable<Bucket>, hash: u32, value: T) -> usize {
        let adding = self.adding.lock().unwrap_or_else(PoisonError::into_inner);
        let index = self.values.push_with(|index| Interned { value, index: index as u32 });
        drop(adding);
        shard.insert_unique(widen(hash), Bucket { hash, index: index as u32 }, |b| widen(b.hash));
        index
    }
}

#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Equality and hashing behind a trait object. Every `Eq + Hash` type has it.
pub trait DynKey: Any + Send + Sync {
    /// Whether `other` has the same type and value.
    fn dyn_eq(&self, other: &dyn Any) -> bool;
    /// Hashes the value.
    fn dyn_hash(&self, state: &mut dyn Hasher);
}

impl<T: Any + Send + Sync + Eq + Hash> DynKey for T {
    fn dyn_eq(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn dyn_hash(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

/// Implements `Eq` and `Hash` for a trait object whose trait extends [`DynKey`].
macro_rules! dyn_key {
    ($object:ty) => {
        impl PartialEq for $object {
            fn eq(&self, other: &Self) -> bool {
                self.dyn_eq(other)
            }
        }

        impl Eq for $object {}

        impl std::hash::Hash for $object {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.dyn_hash(state);
            }
        }
    };
}
pub(crate) use dyn_key;

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local!(static COMPARISONS: Cell<usize> = const { Cell::new(0) });

    #[derive(Hash, Eq)]
    #[allow(clippy::derived_hash_with_manual_eq, reason = "equality only adds a count")]
    struct Counted(usize);

    impl PartialEq for Counted {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }

    #[test]
    fn the_length_covers_exactly_the_indices_in_use_while_threads_add() {
        let interner = &Interner::default();
        std::thread::scope(|scope| {
            for thread in 0..8 {
                scope.spawn(move || {
                    for number in 0..20_000 {
                        let index = interner.intern((thread, number));
                        let last = interner.len() - 1;
                        assert!(index <= last && interner.get(last).index as usize == last);
                    }
                });
            }
        });
    }

    #[test]
    fn large_values_with_equal_samples_are_not_compared_pair_by_pair() {
        let interner = Interner::default();
        let intern = |number| {
            interner.intern_large(Counted(number), (), |value, state| state.write_usize(value.0))
        };
        for _ in 0..2 {
            assert!((0..1000).map(intern).eq(0..1000));
        }
        assert!(COMPARISONS.get() < 4000, "{}", COMPARISONS.get());
    }
}
