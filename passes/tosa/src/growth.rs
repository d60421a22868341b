//! How much the passes that compute new constants may grow the file.

use tilir_ir::Value;
use tilir_tosa::constant_elements;

/// How many bytes of constants one rewrite may add beyond those that it frees.
pub(crate) const MAX_GROWTH: u64 = 16 << 10;

/// Whether `value` is a constant that may be replaced by a changed copy of its size: the original then goes, or is small.
pub(crate) fn is_replaceable(value: Value<'_>) -> bool {
    constant_elements(value)
        .is_some_and(|elements| value.has_one_use() || elements.data().len() as u64 <= MAX_GROWTH)
}
