//! Ops on integers.

use tilir_ir::interfaces::SpeculatableIf;
use tilir_ir::prelude::*;

use crate::fold::folder;
use crate::matching::{is_int, lhs_and_rhs};
use crate::patterns::rules;
use crate::semantics::Kernel;
use crate::semantics::int::{self, Division, Yield};
use crate::types::{BOOL_LIKE, INTEGER_LIKE, verify_carry};
use crate::{CmpIPredicate, IntegerOverflowFlags};

const COMMUTATIVE: &[Trait] = &[Trait::Commutative];
const BINARY_FORMAT: &str = "$lhs `,` $rhs attr-dict `:` type($lhs)";
const EXACT_FORMAT: &str = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($lhs)";

/// A division may run early if its divisor is a constant that no dividend overflows with.
const SAFE_DIVISOR: SpeculatableIf = SpeculatableIf(|op| {
    let is_signed = matches!(op.interface(), Some(Kernel::Division(Division { signed: true, .. })));
    let (_, divisor) = lhs_and_rhs(op);
    is_int(divisor.constant(), |divisor| !(divisor.is_zero() || is_signed && divisor.is_all_ones()))
});

ops! {
    /// The ops on integers.
    pub(crate) static INTEGER_OPS in "arith";

    /// An integer op that wraps, unless a flag makes that poison.
    WrappingOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { result: INTEGER_LIKE = same(lhs) }
        attrs { overflow as "overflowFlags": IntegerOverflowFlags = IntegerOverflowFlags::NONE }
        all {
            .format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($lhs)")
            .traits(PURE)
        }

        /// Adds integers.
        ADDI = "addi"
            .traits(COMMUTATIVE)
            .with(&int::ADD)
            .with(folder!(int::add))
            .with(rules![int::merge_offsets, int::add_negation]);
        /// Subtracts integers.
        SUBI = "subi"
            .with(&int::SUB)
            .with(folder!(int::subtract))
            .with(rules![int::merge_offsets, int::subtract_minuend]);
        /// Multiplies integers.
        MULI = "muli"
            .traits(COMMUTATIVE)
            .with(&int::MUL)
            .with(folder!(int::multiply))
            .with(rules![int::merge_constants]);
        /// Shifts left. A count of the width or more gives poison.
        SHLI = "shli".with(&int::SHL).with(folder!(int::shift));
    }

    /// An integer op that drops low bits or a remainder, unless `exact` makes that poison.
    ExactOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { result: INTEGER_LIKE = same(lhs) }
        attrs { exact[?] as "isExact": UnitAttr => Llvm22 }
        all { .format(EXACT_FORMAT).traits(&[Trait::NoMemoryEffect]) }

        /// Divides signed integers, toward zero. Division by zero and overflow are undefined
        /// behaviour.
        DIVSI = "divsi"
            .with(&Division::signed(Yield::Truncated))
            .with(&SAFE_DIVISOR)
            .with(folder!(int::divide));
        /// Divides unsigned integers, toward zero. Division by zero is undefined behaviour.
        DIVUI = "divui"
            .with(&Division::unsigned(Yield::Truncated))
            .with(&SAFE_DIVISOR)
            .with(folder!(int::divide));
        /// Shifts right, filling with the sign. A count of the width or more gives poison.
        SHRSI = "shrsi".traits(PURE).with(&int::SHR_SIGNED).with(folder!(int::shift));
        /// Shifts right, filling with zeros. A count of the width or more gives poison.
        SHRUI = "shrui".traits(PURE).with(&int::SHR_UNSIGNED).with(folder!(int::shift));
    }

    /// A division or remainder without flags.
    DivisionOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { result: INTEGER_LIKE = same(lhs) }
        all { .format(BINARY_FORMAT).traits(&[Trait::NoMemoryEffect]).with(&SAFE_DIVISOR) }

        /// Divides signed integers, rounding up. Division by zero and overflow are undefined
        /// behaviour.
        CEILDIVSI = "ceildivsi".with(&Division::signed(Yield::Ceiling)).with(folder!(int::divide));
        /// Divides unsigned integers, rounding up. Division by zero is undefined behaviour.
        CEILDIVUI = "ceildivui"
            .with(&Division::unsigned(Yield::Ceiling))
            .with(folder!(int::divide));
        /// Divides signed integers, rounding down. Division by zero and overflow are undefined
        /// behaviour.
        FLOORDIVSI = "floordivsi".with(&Division::signed(Yield::Floor)).with(folder!(int::divide));
        /// The signed remainder, with the sign of the dividend. Division by zero is undefined
        /// behaviour.
        REMSI = "remsi".with(&Division::signed(Yield::Remainder)).with(folder!(int::remainder));
        /// The unsigned remainder. Division by zero is undefined behaviour.
        REMUI = "remui".with(&Division::unsigned(Yield::Remainder)).with(folder!(int::remainder));
    }

    /// A bitwise op, a minimum or a maximum.
    LatticeOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { result: INTEGER_LIKE = same(lhs) }
        all { .format(BINARY_FORMAT).traits(PURE).traits(COMMUTATIVE) }

        /// The bits that are set in both operands.
        ANDI = "andi"
            .with(&int::AND)
            .with(folder!(int::and))
            .with(rules![int::merge_constants, int::bitwise_before_extension]);
        /// The bits that are set in either operand.
        ORI = "ori"
            .with(&int::OR)
            .with(folder!(int::or))
            .with(rules![int::merge_constants, int::bitwise_before_extension]);
        /// The bits that are set in exactly one operand.
        XORI = "xori"
            .with(&int::XOR)
            .with(folder!(int::xor))
            .with(rules![
                int::merge_constants,
                int::invert_comparison,
                int::bitwise_before_extension,
            ]);
        /// The larger signed integer.
        MAXSI = "maxsi".with(&int::MAX_SIGNED).with(folder!(int::max_signed));
        /// The larger unsigned integer.
        MAXUI = "maxui".with(&int::MAX_UNSIGNED).with(folder!(int::max_unsigned));
        /// The smaller signed integer.
        MINSI = "minsi".with(&int::MIN_SIGNED).with(folder!(int::min_signed));
        /// The smaller unsigned integer.
        MINUI = "minui".with(&int::MIN_UNSIGNED).with(folder!(int::min_unsigned));
    }

    /// An addition that also gives its carry.
    AddUiExtendedOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { sum: INTEGER_LIKE = same(lhs), overflow: BOOL_LIKE }
        all { .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($overflow)").traits(PURE) }

        /// Adds unsigned integers, and tells whether the sum wrapped.
        ADDUI_EXTENDED = "addui_extended"
            .traits(COMMUTATIVE)
            .verify(verify_carry)
            .name_results(name_as_declared)
            .with(&int::ADD_WITH_CARRY)
            .with(folder!(int::with_carry))
            .with(rules![int::drop_second_result]);
    }

    /// A subtraction that also gives its borrow.
    SubUiExtendedOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { diff: INTEGER_LIKE = same(lhs), borrow: BOOL_LIKE }
        all {
            .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($borrow)")
            .traits(PURE)
            .since(Syntax::Llvm23)
        }

        /// Subtracts unsigned integers, and tells whether the difference wrapped.
        SUBUI_EXTENDED = "subui_extended"
            .verify(verify_carry)
            .name_results(name_as_declared)
            .with(&int::SUB_WITH_BORROW)
            .with(folder!(int::with_carry))
            .with(rules![int::drop_second_result]);
    }

    /// A multiplication that gives both halves of its product.
    MulExtendedOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { low: INTEGER_LIKE = same(lhs), high: INTEGER_LIKE = same(lhs) }
        all {
            .format("$lhs `,` $rhs attr-dict `:` type($lhs)")
            .traits(PURE)
            .traits(COMMUTATIVE)
            .name_results(name_as_declared)
        }

        /// Multiplies signed integers at twice their width.
        MULSI_EXTENDED = "mulsi_extended"
            .with(&int::MUL_WIDE_SIGNED)
            .with(folder!(int::wide_product))
            .with(rules![int::drop_second_result, int::signed_product_with_one]);
        /// Multiplies unsigned integers at twice their width.
        MULUI_EXTENDED = "mului_extended"
            .with(&int::MUL_WIDE_UNSIGNED)
            .with(folder!(int::wide_product))
            .with(rules![int::drop_second_result]);
    }

    /// A comparison of integers.
    CmpIOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { result: BOOL_LIKE = i1_like(lhs) }
        attrs { predicate: CmpIPredicate }
        all { .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)").traits(PURE) }

        /// Compares integers.
        CMPI = "cmpi"
            .with(&int::COMPARE)
            .with(folder!(compare::compare_ints))
            .with(rules![compare::equality_before_extension]);
    }
}

fn name_as_declared(op: Op<'_>, names: &mut ResultNames<'_>) {
    for (result, declared) in op.results().zip(op.def().signature.results) {
        names.set(result, declared.name);
    }
}
