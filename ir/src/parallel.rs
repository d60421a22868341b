//! Read-only work on many ops at once, with results in a fixed order.

use std::process;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::Context;

/// Starting the pool takes about as long as checking this many ops.
pub(crate) const MIN_OPS: usize = 16_384;
const CHUNK: usize = 2048;

/// Whether work on `ops` operations is worth threads.
pub fn is_worthwhile(ctx: &Context, ops: usize) -> bool {
    ops >= MIN_OPS && ctx.uses_threads() && has_threads()
}

/// Whether `rayon` has other threads to share work with. This starts them. A forked child, as under
/// Python's `multiprocessing`, has none of its parent's, and would wait for them for ever.
pub fn has_threads() -> bool {
    static OWNER: OnceLock<u32> = OnceLock::new();
    *OWNER.get_or_init(process::id) == process::id() && rayon::current_num_threads() > 1
}

/// Calls `work` on runs of `items`, each about as costly as one op, and returns what it pushed,
/// in the order of the items.
pub fn collect<T: Sync, R: Send>(
    ctx: &Context,
    items: &[T],
    work: impl Fn(&[T], &mut Vec<R>) + Sync,
) -> Vec<R> {
    let run = |chunk: &[T]| {
        let mut found = Vec::new();
        work(chunk, &mut found);
        found
    };
    if is_worthwhile(ctx, items.len()) {
        items.par_chunks(CHUNK).flat_map_iter(run).collect()
    } else {
        run(items)
    }
}
