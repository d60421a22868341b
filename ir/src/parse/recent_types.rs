//! The types that were read a moment ago, by their text. Nearly every type stands several times within a few lines.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::TypeId;

/// The table starts again at this size, so that it stays in the processor's cache however many types a file has.
const MOST_TYPES: usize = 1792;
/// At most this many words of a text are hashed.
const HASHED_WORDS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct RecentType<'a> {
    /// It ends with the type's closing `>`.
    pub text: &'a [u8],
    pub key: u64,
    pub ty: TypeId,
    /// How deep it nests.
    pub levels: u32,
}

#[derive(Default)]
pub(super) struct RecentTypes<'a> {
    /// Of texts with one key, it has the latest.
    by_key: HashTable<RecentType<'a>>,
}

impl<'a> RecentTypes<'a> {
    /// A hash of `text` up to its first `>`, which needs no knowledge of where the type ends. The table is
    /// too small for collisions to matter, so the hash is a plain one.
    #[inline]
    pub fn key(text: &[u8]) -> u64 {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let mut hash = 0u64;
        for &word in text.as_chunks().0.iter().take(HASHED_WORDS) {
            let word = u64::from_le_bytes(word);
            let others = word ^ (ONES * u64::from(b'>'));
            // Its lowest set bit is the top one of the first byte that is `>`.
            let closing = others.wrapping_sub(ONES) & !others & (ONES << 7);
            let before_closing = word & (closing ^ closing.wrapping_sub(1));
            hash = (hash.rotate_left(26) ^ before_closing).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            if closing != 0 {
                break;
            }
        }
        hash ^ hash >> 32
    }

    /// The type that `text` starts with, if it is known.
    #[inline]
    pub fn get(&self, key: u64, text: &[u8]) -> Option<&RecentType<'a>> {
        self.by_key.find(key, |it| it.key == key).filter(|it| text.starts_with(it.text))
    }

    pub fn insert(&mut self, recent: RecentType<'a>) {
        if self.by_key.len() == MOST_TYPES {
            self.clear();
        }
        match self.by_key.entry(recent.key, |it| it.key == recent.key, |it| it.key) {
            Entry::Occupied(mut older) => *older.get_mut() = recent,
            Entry::Vacant(place) => drop(place.insert(recent)),
        }
    }

    pub fn clear(&mut self) {
        self.by_key.clear();
    }
}

#[cfg(test)]
mod tests {
    use crate::parse::{parse_attr, parse_type};
    use crate::{AttrKind, Context};

    #[test]
    fn types_in_one_text_are_what_each_is_alone() {
        let (ctx, mut random) = (Context::new(&[]), fastrand::Rng::with_seed(1));
        ctx.set_allows_unregistered_dialects(true);
        let text = |_| {
            let (a, b) = (random.u32(1..40), random.u32(1..40));
            match random.u32(..7) {
                0 => format!("tensor<{a}x{b}xf32>"),
                1 => format!("tuple<tensor<1xi{a}>, i{b}>"),
                2 => format!("tensor<{a}xf32, \">{b}\">"),
                3 => format!("tuple<(i{a}) -> i{b}>"),
                4 => format!("tensor<{}{a}xi{b}>", "1x".repeat(140)),
                5 => format!("!other.type<<{a}> {b}>"),
                _ => format!("memref<{a}xf32 // >\n, {b}>"),
            }
        };
        let texts: Vec<_> = (0..12_000).map(text).collect();
        let list = ctx.attr(parse_attr(&ctx, &format!("[{}]", texts.join(", "))).unwrap());
        assert_eq!(list.as_array().unwrap().len(), texts.len());
        for (text, &item) in texts.iter().zip(list.as_array().unwrap()) {
            let alone = AttrKind::Type(parse_type(&ctx, text).unwrap());
            assert_eq!(*ctx.attr(item).kind(), alone, "{text}");
        }
    }
}
