//! Having the pages of a growing arena mapped on another thread, a little before they are needed.
//!
//! The first write to a page costs more than making the few dozen ops that fill it.

use super::Ir;

/// How many ops are made between two requests.
const STEP: usize = 8192;

impl Ir {
    /// To be called after each new op.
    #[inline]
    pub(super) fn prefault_if_due(&self) {
        if cfg!(target_os = "linux") && self.ops.len() % STEP == 1 {
            self.prefault();
        }
    }

    #[cold]
    fn prefault(&self) {
        let ops = self.ops.len();
        if !crate::parallel::is_worthwhile(&self.ctx, ops) {
            return;
        }
        let Self { values, uses, blocks, links, .. } = self;
        let ranges = [
            ahead(&self.ops, ops),
            ahead(values, ops),
            ahead(uses, ops),
            ahead(blocks, ops),
            ahead(links, ops),
        ];
        rayon::spawn(move || ranges.into_iter().for_each(populate));
    }
}

/// The addresses that the next two steps will fill, if the table goes on growing as it did for `ops` ops.
fn ahead<T>(table: &Vec<T>, ops: usize) -> std::ops::Range<usize> {
    let address =
        |index: usize| table.as_ptr().addr() + index.min(table.capacity()) * size_of::<T>();
    address(table.len())..address(table.len() + table.len() / (ops / STEP) * 2)
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "madvise has no safe interface")]
fn populate(addresses: std::ops::Range<usize>) {
    /// A multiple of every page size.
    const ALIGNMENT: usize = 64 << 10;
    let start = addresses.start.next_multiple_of(ALIGNMENT);
    if let Some(len) = addresses.end.checked_sub(start) {
        // SAFETY: this advice changes no byte, so it is harmless at any address, even if the table has moved meanwhile.
        // It is only a hint, and its failure does not matter.
        unsafe {
            libc::madvise(std::ptr::without_provenance_mut(start), len, libc::MADV_POPULATE_WRITE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn populate(_: std::ops::Range<usize>) {}
