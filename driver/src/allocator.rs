//! An allocator for the tools that backs large blocks with huge pages.
#![allow(unsafe_code, reason = "an allocator hands out raw memory")]

use std::alloc::{GlobalAlloc, Layout, System};

/// The system's allocator, except that a large block is a map of its own that asks for huge pages.
///
/// A short run spends much of its time in page faults on the tables of the IR, and most kernels give huge pages only
/// on request. A binary opts in with `#[global_allocator]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allocator;

// SAFETY: whether a block is a map follows from its layout, so each is resized and freed as it was made. A map starts
// on a page, which is enough for the alignments that get one.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        maps::length(layout).map_or_else(|| unsafe { System.alloc(layout) }, maps::create)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        maps::length(layout).map_or_else(|| unsafe { System.alloc_zeroed(layout) }, maps::create)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller promises that `block` was made here with `layout`.
        unsafe {
            match maps::length(layout) {
                Some(length) => maps::free(block, length),
                None => System.dealloc(block, layout),
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `block` was made here with `layout`, and that `size` suits its alignment.
        unsafe {
            let new_layout = Layout::from_size_align_unchecked(size, layout.align());
            match (maps::length(layout), maps::length(new_layout)) {
                (None, None) => System.realloc(block, layout, size),
                (Some(old), Some(new)) => maps::resize(block, old, new),
                _ => {
                    let new_block = self.alloc(new_layout);
                    if !new_block.is_null() {
                        new_block.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    new_block
                }
            }
        }
    }
}

mod maps {
    use std::alloc::Layout;
    use std::ptr::null_mut;

    use rustix::mm::{
        Advice, MapFlags, MremapFlags, ProtFlags, madvise, mmap_anonymous, mremap, munmap,
    };

    const PAGE: usize = 4096;
    const HUGE_PAGE: usize = 2 << 20;

    /// The length of the map for a block, if it is to have one. Smaller blocks would waste more memory than they save time.
    #[inline]
    pub fn length(layout: Layout) -> Option<usize> {
        (layout.size() >= HUGE_PAGE && layout.align() <= PAGE)
            .then(|| layout.size().next_multiple_of(HUGE_PAGE))
    }

    /// Zeroed memory, or null.
    #[cold]
    pub fn create(length: usize) -> *mut u8 {
        // SAFETY: the kernel picks an unused address, and the advice changes no content.
        unsafe {
            let map = mmap_anonymous(
                null_mut(),
                length,
                ProtFlags::READ | ProtFlags::WRITE,
                MapFlags::PRIVATE,
            );
            map.inspect(|&map| _ = madvise(map, length, Advice::LinuxHugepage))
                .map_or(null_mut(), |map| map.cast())
        }
    }

    /// Moves pages and not bytes. Returns null, and keeps the map, on failure.
    ///
    /// # Safety
    /// `map` is a live map of `old` bytes.
    pub unsafe fn resize(map: *mut u8, old: usize, new: usize) -> *mut u8 {
        // SAFETY: as the caller promises.
        unsafe { mremap(map.cast(), old, new, MremapFlags::MAYMOVE) }
            .map_or(null_mut(), |map| map.cast())
    }

    /// # Safety
    /// `map` is a live map of `length` bytes that is not used again.
    pub unsafe fn free(map: *mut u8, length: usize) {
        // SAFETY: as the caller promises.
        _ = unsafe { munmap(map.cast(), length) };
    }
}
