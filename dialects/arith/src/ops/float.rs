//! Ops on floats.

use tilir_ir::prelude::*;

use crate::fold::folder;
use crate::patterns::rules;
use crate::semantics::float;
use crate::types::{BOOL_LIKE, FLOAT_LIKE};
use crate::{CmpFPredicate, FastMathFlags, Rounding};

const COMMUTATIVE: &[Trait] = &[Trait::Commutative];

ops! {
    /// The ops on floats.
    pub(crate) static FLOAT_OPS in "arith";

    /// A float op whose result is rounded.
    RoundingOp {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE = same(lhs) }
        results { result: FLOAT_LIKE = same(lhs) }
        attrs {
            fastmath: FastMathFlags = FastMathFlags::NONE,
            rounding[?] as "roundingmode": Rounding => Llvm23,
        }
        all {
            .format(
                "$lhs `,` $rhs ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
                 `:` type($lhs)"
            )
            .traits(PURE)
        }

        /// Adds floats.
        ADDF = "addf"
            .traits(COMMUTATIVE)
            .with(&float::ADD)
            .with(folder!(float::add))
            .with(rules![float::add_negation]);
        /// Subtracts floats.
        SUBF = "subf"
            .with(&float::SUB)
            .with(folder!(float::add))
            .with(rules![float::subtract_from_zero]);
        /// Multiplies floats.
        MULF = "mulf"
            .traits(COMMUTATIVE)
            .with(&float::MUL)
            .with(folder!(float::multiply))
            .with(rules![float::cancel_negations]);
        /// Divides floats.
        DIVF = "divf"
            .with(&float::DIV)
            .with(folder!(float::divide))
            .with(rules![float::cancel_negations]);
    }

    /// A float op with two operands whose result is exact.
    FloatBinaryOp {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE = same(lhs) }
        results { result: FLOAT_LIKE = same(lhs) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }
        all {
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)")
            .traits(PURE)
        }

        /// The remainder of a division toward zero, with the sign of the dividend.
        REMF = "remf".with(&float::REM).with(folder!(Folding::evaluated));
        /// The larger float, with -0.0 below 0.0; NaN if either is.
        MAXIMUMF = "maximumf"
            .traits(COMMUTATIVE)
            .with(&float::MAXIMUM)
            .with(folder!(float::maximum));
        /// The smaller float, with -0.0 below 0.0; NaN if either is.
        MINIMUMF = "minimumf"
            .traits(COMMUTATIVE)
            .with(&float::MINIMUM)
            .with(folder!(float::minimum));
        /// The larger float, or either of two zeros; NaN only if both are.
        MAXNUMF = "maxnumf"
            .traits(COMMUTATIVE)
            .with(&float::MAXIMUM_NUMBER)
            .with(folder!(float::extreme_number));
        /// The smaller float, or either of two zeros; NaN only if both are.
        MINNUMF = "minnumf"
            .traits(COMMUTATIVE)
            .with(&float::MINIMUM_NUMBER)
            .with(folder!(float::extreme_number));
        /// The larger float, with -0.0 below 0.0; NaN only if both are.
        MAXIMUMNUMF = "maximumnumf"
            .since(Syntax::Llvm24)
            .traits(COMMUTATIVE)
            .with(&float::MAXIMUM_NUMBER)
            .with(folder!(float::extreme_number));
        /// The smaller float, with -0.0 below 0.0; NaN only if both are.
        MINIMUMNUMF = "minimumnumf"
            .since(Syntax::Llvm24)
            .traits(COMMUTATIVE)
            .with(&float::MINIMUM_NUMBER)
            .with(folder!(float::extreme_number));
    }

    /// A float op with one operand.
    FloatUnaryOp {
        operands { operand: FLOAT_LIKE }
        results { result: FLOAT_LIKE = same(operand) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }
        all {
            .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)")
            .traits(PURE)
        }

        /// Flips the sign of a float.
        NEGF = "negf".with(&float::NEGATE).with(folder!(float::negate));
        /// Replaces a subnormal number with the zero of its sign.
        FLUSH_DENORMALS = "flush_denormals"
            .since(Syntax::Llvm23)
            .with(&float::FLUSH_SUBNORMAL)
            .with(folder!(float::flush));
    }

    /// A comparison of floats.
    CmpFOp {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE = same(lhs) }
        results { result: BOOL_LIKE = i1_like(lhs) }
        attrs { predicate: CmpFPredicate, fastmath: FastMathFlags = FastMathFlags::NONE }
        all {
            .format(
                "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict
                 `:` type($lhs)"
            )
            .traits(PURE)
        }

        /// Compares floats.
        CMPF = "cmpf"
            .with(&float::COMPARE)
            .with(folder!(compare::compare_floats))
            .with(rules![compare::compare_before_conversion]);
    }
}
