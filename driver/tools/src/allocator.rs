//! An allocator for tools that fill much fresh memory once. It is for Linux only.

use std::alloc::{GlobalAlloc, Layout, System};

/// The system's allocator, except that large blocks lie in huge pages.
///
/// A module's tables are written once, so faulting their pages in is a sixth of the time of a large job. A huge page
/// saves 511 of every 512 faults. A tool opts in with
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: tilir_tools::HugePages = tilir_tools::HugePages;
/// # fn main() {
/// # let mut numbers = vec![0u32; 300_000];
/// # assert!(numbers.iter().all(|&number| number == 0));
/// # numbers.clear();
/// # numbers.shrink_to_fit();
/// # (0..3_000_000).for_each(|number| numbers.push(number));
/// # for len in [2_900_000, 700_000, 1000] {
/// #     numbers.truncate(len);
/// #     numbers.shrink_to_fit();
/// #     assert!(numbers.iter().copied().eq(0..len as u32));
/// # }
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct HugePages;

#[allow(unsafe_code, reason = "an allocator hands out raw memory")]
// SAFETY: Whether a block is a mapping or the system's follows from its layout alone, so it goes back to where it came
// from. A mapping is zeroed, and is aligned to a page, which is more than such a layout asks for.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the contract, which is the same.
        mapping::len_for(layout).map_or_else(|| unsafe { System.alloc(layout) }, mapping::map)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: As above.
        let from_system = || unsafe { System.alloc_zeroed(layout) };
        mapping::len_for(layout).map_or_else(from_system, mapping::map)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: The block was allocated with this layout, and is not used again.
        unsafe {
            match mapping::len_for(layout) {
                Some(len) => mapping::unmap(block, len),
                None => System.dealloc(block, layout),
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: The block was allocated with `old`, the caller promises that `size` makes a valid layout, and a new
        // block overlaps no other.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, old.align());
            match (mapping::len_for(old), mapping::len_for(new)) {
                (None, None) => System.realloc(block, old, size),
                (Some(old_len), Some(new_len)) => mapping::remap(block, old_len, new_len),
                _ => {
                    let moved = self.alloc(new);
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(old.size()));
                        self.dealloc(block, old);
                    }
                    moved
                }
            }
        }
    }
}

#[allow(unsafe_code, reason = "an allocator hands out raw memory")]
mod mapping {
    use std::alloc::Layout;
    use std::ptr::null_mut;

    use rustix::mm::{self, Advice, MapFlags, MremapFlags, ProtFlags};

    const PAGE: usize = 4 << 10;
    const HUGE_PAGE: usize = 2 << 20;

    /// The length of the mapping for a large block. Linux aligns one of whole huge pages to them.
    #[inline]
    pub fn len_for(layout: Layout) -> Option<usize> {
        // A block of exactly a quarter is a vector that is likely to double. Hash tables of that order come in
        // groups, and would waste too much.
        let is_large = layout.size() >= HUGE_PAGE / 2 || layout.size() == HUGE_PAGE / 4;
        (is_large && layout.align() <= PAGE).then(|| layout.size().next_multiple_of(HUGE_PAGE))
    }

    #[cold]
    pub fn map(len: usize) -> *mut u8 {
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: The kernel chooses a place that nothing uses, and the advice changes no content.
        unsafe {
            mm::mmap_anonymous(null_mut(), len, access, MapFlags::PRIVATE)
                // Only a hint: a kernel without huge pages refuses it.
                .inspect(|&block| _ = mm::madvise(block, len, Advice::LinuxHugepage))
                .map_or(null_mut(), |block| block.cast())
        }
    }

    /// # Safety
    /// `block` is a whole mapping of `old_len` bytes, and is not used again unless this fails.
    #[cold]
    pub unsafe fn remap(block: *mut u8, old_len: usize, new_len: usize) -> *mut u8 {
        // SAFETY: See above.
        unsafe { mm::mremap(block.cast(), old_len, new_len, MremapFlags::MAYMOVE) }
            .map_or(null_mut(), |block| block.cast())
    }

    /// # Safety
    /// `block` is a whole mapping of `len` bytes, and is not used again.
    #[cold]
    pub unsafe fn unmap(block: *mut u8, len: usize) {
        // SAFETY: See above.
        _ = unsafe { mm::munmap(block.cast(), len) };
    }
}
