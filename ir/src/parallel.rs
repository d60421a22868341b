//! The threads that large jobs share, and read-only work on many ops with results in a fixed order.

use std::process;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Context;

/// From this many ops on, a second thread saves more time than starting the pool takes.
pub const MIN_OPS: usize = 8192;
const CHUNK: usize = 512;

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
    let mut found = Vec::new();
    let Some(pool) = pool_for(ctx, items.len()) else {
        work(items, &mut found);
        return found;
    };
    let mut parts: Vec<Vec<R>> = items.chunks(CHUNK).map(|_| Vec::new()).collect();
    share(pool, items.chunks(CHUNK).zip(&mut parts), |(chunk, part)| work(chunk, part), || {});
    found.extend(parts.into_iter().flatten());
    found
}

/// Has the pool call `work` on each of `jobs`. The calling thread runs `meanwhile`, and then takes jobs too, so a
/// thread that is slow to wake delays nothing but the end.
pub(crate) fn share<J>(
    pool: &ThreadPool,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J) + Sync,
    meanwhile: impl FnOnce(),
) {
    let (helpers, jobs) = (jobs.len().min(pool.current_num_threads() - 1), Mutex::new(jobs));
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next).for_each(&work);
    pool.in_place_scope(|scope| {
        (0..helpers).for_each(|_| scope.spawn(|_| drain()));
        meanwhile();
        drain();
    });
}
