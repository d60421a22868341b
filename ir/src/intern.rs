//! A table that gives equal values one index, and that threads can share.

use std::any::Any;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

const SHARDS: usize = 8;

/// The standard lock is released by an instruction that waits for the stores of the new entry, which
/// mostly miss the cache. That was a third of the time of interning.
type Mutex<T> = spin::mutex::SpinMutex<T, spin::relax::Yield>;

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
    hasher: RandomState,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            values: boxcar::Vec::new(),
            shards: Default::default(),
            hasher: RandomState::default(),
        }
    }
}

impl<T: Hash + Eq> Interner<T> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &Interned<T> {
        &self.values[index]
    }

    /// `None` for an index that another thread is still filling.
    pub(crate) fn try_get(&self, index: usize) -> Option<&Interned<T>> {
        self.values.get(index)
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
        let full_hash = self.hasher.hash_one(&key);
        let hash = full_hash as u32;
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let shard = &self.shards[(full_hash >> 32) as usize % SHARDS];
        let mut shard = shard.lock();
        let is_match = |bucket: &Bucket| {
            bucket.hash == hash && matches(&key, &self.get(bucket.index as usize).value)
        };
        if let Some(bucket) = shard.find(widen(hash), is_match) {
            return bucket.index as usize;
        }
        let index =
            self.values.push_with(|index| Interned { value: make(key), index: index as u32 });
        shard.insert_unique(widen(hash), Bucket { hash, index: index as u32 }, |b| widen(b.hash));
        index
    }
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
