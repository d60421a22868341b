//! Memory that vector instructions read and write at full speed.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// The size of a cache line, and of the widest vector.
const ALIGNMENT: usize = 64;
const HUGE_PAGE: usize = 2 << 20;
/// From this size on, one huge page is quicker to get than the small ones.
const SMALLEST_MAPPED: usize = 512 << 10;

/// Zeroed bytes that start a cache line.
pub(crate) enum AlignedBytes {
    Heap { bytes: Vec<u8>, start: usize },
    Mapped(MmapMut),
}

impl AlignedBytes {
    /// At least `size` bytes.
    pub fn new(size: usize) -> Self {
        if size >= SMALLEST_MAPPED
            && let Ok(map) = MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE))
        {
            // Only a hint: a kernel without huge pages refuses it.
            #[cfg(target_os = "linux")]
            map.advise(memmap2::Advice::HugePage).ok();
            return Self::Mapped(map);
        }
        if size == 0 {
            return Self::default();
        }
        let bytes = vec![0; size + ALIGNMENT];
        Self::Heap { start: bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT, bytes }
    }

    /// The first `size` bytes. They keep their values unless there were fewer.
    #[inline]
    pub fn sized(&mut self, size: usize) -> &mut [u8] {
        if self.len() < size {
            *self = Self::new(size.max(2 * self.len()));
        }
        &mut self[..size]
    }
}

impl Default for AlignedBytes {
    fn default() -> Self {
        Self::Heap { bytes: Vec::new(), start: 0 }
    }
}

impl Deref for AlignedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap { bytes, start } => &bytes[*start..],
            Self::Mapped(map) => map,
        }
    }
}

impl DerefMut for AlignedBytes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap { bytes, start } => &mut bytes[*start..],
            Self::Mapped(map) => map,
        }
    }
}
