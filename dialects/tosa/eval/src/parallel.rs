//! Whether work may be shared between threads.

use std::cell::Cell;

use rayon::ThreadPool;

/// About how many cycles of work make it worth waking one more thread.
const WORK_PER_THREAD: usize = 200_000;

thread_local! {
    /// Whether the plans that this thread runs may share their work.
    static SHARES_WORK: Cell<bool> = const { Cell::new(true) };
}

/// Runs `kernels` with other threads or without, as the context of their op asks. Once off, threads stay off.
pub(crate) fn with_threads<R>(enabled: bool, kernels: impl FnOnce() -> R) -> R {
    let before = SHARES_WORK.replace(enabled && SHARES_WORK.get());
    let result = kernels();
    SHARES_WORK.set(before);
    result
}

/// The pool and the number of threads, counting this one, among which to share about `work` cycles.
pub(crate) fn team_for(work: usize) -> Option<(&'static ThreadPool, usize)> {
    let wanted = work / WORK_PER_THREAD;
    let pool = (wanted > 1 && SHARES_WORK.get()).then(tilir_ir::parallel::pool)??;
    Some((pool, wanted.min(pool.current_num_threads())))
}
