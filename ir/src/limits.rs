//! The limits past which input is refused, and the stack that work below them needs.

use std::cell::Cell;

/// How deep regions, types and attributes may nest, all counted together.
pub const MAX_NESTING: usize = 4096;
/// How deep an affine expression may nest.
pub const MAX_AFFINE_DEPTH: u32 = 1024;
/// How many dimensions, and how many symbols, a program may give an affine map or an integer set. Each is printed.
pub const MAX_AFFINE_INPUTS: u32 = 65_535;
/// How many uses of other aliases one alias may expand to. Each level could double the text.
pub const MAX_ALIAS_EXPANSION: u64 = 1 << 20;
/// How much text the aliases in unknown dialects' types and attributes may add to a bytecode file.
pub const MAX_EXPANDED_BYTES: usize = 128 << 20;
/// The widest integer type, as in MLIR.
pub const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// Runs one level of a recursion over nested IR, on a new stack segment if this one is nearly full.
#[inline]
pub fn with_stack<R>(level: impl FnOnce() -> R) -> R {
    /// Any thread has stack for this many levels. Most inputs nest no deeper, and so avoid the slow
    /// first query of the stack's size.
    const UNCHECKED_LEVELS: u32 = 6;
    thread_local!(static LEVELS: Cell<u32> = const { Cell::new(0) });

    let outer = LEVELS.get();
    LEVELS.set(outer + 1);
    let result = if outer < UNCHECKED_LEVELS {
        level()
    } else {
        stacker::maybe_grow(512 << 10, 8 << 20, level)
    };
    LEVELS.set(outer);
    result
}
