//! The one place where work is shared between threads.

use std::cell::Cell;

use rayon::prelude::*;
use tilir_ir::parallel::pool;

use crate::error::Result;

/// Below this many element operations, waking another thread costs more than it saves.
const LEAST_SHARED_WORK: usize = 1 << 16;

thread_local! {
    /// Whether the kernels that this thread calls may share their work.
    static SHARES_WORK: Cell<bool> = const { Cell::new(true) };
}

/// Runs `kernels` with other threads or without, as the context of their op asks.
pub(crate) fn with_threads<R>(enabled: bool, kernels: impl FnOnce() -> R) -> R {
    let before = SHARES_WORK.replace(enabled);
    let result = kernels();
    SHARES_WORK.set(before);
    result
}

/// Fills the part of a result whose index is given.
pub(crate) type Task<'t> = &'t (dyn Fn(usize, &mut [u8]) -> Result<()> + Sync);

/// Runs `task` on each part of `out` of `part_bytes` bytes; `work` estimates the element operations of all.
///
/// The parts, and so the values and the error that is reported, do not depend on the number of threads.
pub(crate) fn for_each_part(
    out: &mut [u8],
    part_bytes: usize,
    work: usize,
    task: Task<'_>,
) -> Result<()> {
    let is_shared = work >= LEAST_SHARED_WORK && out.len() > part_bytes && SHARES_WORK.get();
    let Some(pool) = is_shared.then(pool).flatten() else {
        return out
            .chunks_mut(part_bytes)
            .enumerate()
            .try_for_each(|(index, part)| task(index, part));
    };
    let outcomes =
        out.par_chunks_mut(part_bytes).enumerate().map(|(index, part)| task(index, part));
    pool.install(|| outcomes.find_first(Result::is_err)).unwrap_or(Ok(()))
}

/// How many items of `work` element operations each make a part worth handing to a thread.
pub(crate) fn items_per_part(work: usize) -> usize {
    (LEAST_SHARED_WORK / 4).div_ceil(work.max(1))
}
