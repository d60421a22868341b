//! Running passes and patterns that are written in the caller's language.
//!
//! Their code uses the workspace as any other code does, so the workspace must be whole and unlocked meanwhile. But
//! the driver that calls them borrows its arena. So the driver works on an arena that is taken out of the locked
//! workspace, and is put back for each callback.

use std::cell::Cell;
use std::mem::swap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tilir_ir::{Diagnostic, Ir, Loc, Op, OpId};

use super::{CallError, Result, Workspace, guarded};

/// How deep callbacks may start other runs. Each level takes some of the thread's stack.
const MOST_NESTED_RUNS: usize = 32;

thread_local! {
    static NESTED_RUNS: Cell<usize> = const { Cell::new(0) };
}

/// Holds a workspace whose arena has been taken out.
pub(super) struct Host<'w> {
    shared: &'w Mutex<Workspace>,
    /// `None` during a callback.
    locked: Option<MutexGuard<'w, Workspace>>,
    /// The top-level op of the file that is worked on.
    file: OpId,
}

fn lock(shared: &Mutex<Workspace>) -> MutexGuard<'_, Workspace> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'w> Host<'w> {
    /// Verifies `root`, and runs `job` on its arena.
    pub fn run<T>(
        shared: &'w Mutex<Workspace>,
        root: OpId,
        job: impl FnOnce(&mut Ir, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let depth = NESTED_RUNS.get();
        if depth == MOST_NESTED_RUNS {
            return Err(CallError::misuse(format_args!(
                "passes and patterns may run others at most {MOST_NESTED_RUNS} deep"
            )));
        }
        let mut work = lock(shared);
        work.verify(root)?;
        let (mut ir, file) = (Ir::new(work.ir.ctx()), work.file_of(root)?);
        let mut host = Self { shared, locked: None, file };
        host.take(work, &mut ir);
        NESTED_RUNS.set(depth + 1);
        let outcome = guarded(|| job(&mut ir, &mut host));
        NESTED_RUNS.set(depth);
        host.give_back(&mut ir);
        outcome
    }

    /// Takes the arena out, with the syntax and the external resources of the file in it.
    fn take(&mut self, mut work: MutexGuard<'w, Workspace>, ir: &mut Ir) {
        work.swap_file(self.file);
        swap(&mut work.ir, ir);
        self.locked = Some(work);
    }

    /// Puts the arena back and unlocks the workspace, unless a panic in a callback has left it so.
    fn give_back(&mut self, ir: &mut Ir) {
        if let Some(mut work) = self.locked.take() {
            swap(&mut work.ir, ir);
            work.swap_file(self.file);
        }
    }

    /// Calls `callback` while the workspace is whole and unlocked.
    pub fn call<T>(&mut self, ir: &mut Ir, callback: impl FnOnce() -> T) -> T {
        self.give_back(ir);
        let answer = callback();
        self.take(lock(self.shared), ir);
        answer
    }

    /// The workspace, without its arena.
    pub fn workspace(&mut self) -> &mut Workspace {
        self.locked.as_mut().expect("no callback is running")
    }
}

/// Says who made the IR invalid.
pub(super) fn blame(mut errors: Vec<Diagnostic>, culprit: &str) -> Vec<Diagnostic> {
    if !errors.is_empty() {
        let first = errors.remove(0);
        let note = format_args!("the IR was valid before {culprit} ran");
        errors.insert(0, first.with_note(Loc::UNKNOWN, note));
    }
    errors
}

/// Refuses to go on if a callback has erased the op that a run is on.
pub(super) fn check_root(root: Op<'_>, culprit: &str) -> Result<(), Diagnostic> {
    match root.is_erased() {
        true => Err(Diagnostic::error(
            root.loc(),
            format_args!("{culprit} erased the op that it runs on"),
        )),
        false => Ok(()),
    }
}
