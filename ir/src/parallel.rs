//! The threads that large jobs share, and read-only work on many ops with results in a fixed order.

use std::process;
use std::sync::OnceLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Context;

/// From this many ops on, a second thread saves more time than starting the pool takes.
pub const MIN_OPS: usize = 8192;
const CHUNK: usize = 1024;

/// Tilir's own threads, which the first call starts. `rayon`'s global pool is the embedder's to set up.
///
/// There are none, and the caller does the job alone, if the system refuses them, on one core, and in a forked child,
/// as under Python's `multiprocessing`, which would wait for its parent's for ever.
pub fn pool() -> Option<&'static ThreadPool> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    if *OWNER.get_or_init(process::id) != process::id() {
        return None;
    }
    let start = || ThreadPoolBuilder::new().thread_name(|index| format!("tilir-{index}")).build();
    POOL.get_or_init(|| start().ok().filter(|pool| pool.current_num_threads() > 1)).as_ref()
}

/// The [`pool`], if the context allows threads and work on `ops` operations is worth them.
pub fn pool_for(ctx: &Context, ops: usize) -> Option<&'static ThreadPool> {
    (ops >= MIN_OPS && ctx.uses_threads()).then(pool).flatten()
}

/// Calls `work` on chunks of `items`, where an item costs about as much as one op. Returns what it
/// pushed, in the order of the items.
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
    match pool_for(ctx, items.len()) {
        Some(pool) => pool.install(|| items.par_chunks(CHUNK).flat_map_iter(run).collect()),
        None => run(items),
    }
}
