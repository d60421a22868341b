//! Whether work may be shared between threads.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, Yield};

/// About how many cycles of work make it worth waking one more thread.
const WORK_PER_THREAD: usize = 200_000;

/// How long a thread looks for the next run of a model before it may sleep.
const STAYS_AWAKE: Duration = Duration::from_millis(2);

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

/// Keeps `count` of the pool's threads looking for work for a moment. Waking one can take as long as a small model
/// runs, and the system often wakes it on the caller's core.
pub(crate) fn keep_awake(pool: &ThreadPool, count: usize) {
    static AWAKE: AtomicUsize = AtomicUsize::new(0);
    for _ in AWAKE.fetch_max(count, Ordering::Relaxed)..count {
        pool.spawn(|| {
            let mut last_work = Instant::now();
            while last_work.elapsed() < STAYS_AWAKE {
                match rayon::yield_now() {
                    Some(Yield::Executed) => last_work = Instant::now(),
                    _ => std::thread::yield_now(),
                }
            }
            AWAKE.fetch_sub(1, Ordering::Relaxed);
        });
    }
}
