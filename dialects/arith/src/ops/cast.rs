//! Casts.

use tilir_ir::prelude::*;

use crate::fold::folder;
use crate::patterns::rules;
use crate::semantics::{Kernel, cast};
use crate::types::{
    BITCASTABLE, FIXED_INTEGER_LIKE, FLOAT_LIKE, INDEX_CASTABLE, verify_bitcast, verify_cast,
    verify_conversion, verify_extension, verify_index_cast, verify_scale, verify_truncation,
};
use crate::{FastMathFlags, IntegerOverflowFlags, Rounding};

const PLAIN_FORMAT: &str = "$in attr-dict `:` type($in) `to` type($out)";
const NON_NEGATIVE_FORMAT: &str = "$in (`nneg` $nonNeg^)? attr-dict `:` type($in) `to` type($out)";

ops! {
    /// The casts.
    pub(crate) static CAST_OPS in "arith";

    /// A sign extension.
    ExtSiOp {
        operands { input as "in": FIXED_INTEGER_LIKE }
        results { out: FIXED_INTEGER_LIKE }

        /// Widens an integer, filling with its sign.
        EXTSI = "extsi"
            .format(PLAIN_FORMAT)
            .traits(PURE)
            .verify(verify_extension)
            .with(&cast::RESIZE_SIGNED)
            .with(folder!(cast::extend))
            .with(rules![cast::sign_extend_zero_extension]);
    }

    /// A zero extension.
    ExtUiOp {
        operands { input as "in": FIXED_INTEGER_LIKE }
        results { out: FIXED_INTEGER_LIKE }
        attrs { non_negative[?] as "nonNeg": UnitAttr => Llvm23 }

        /// Widens an integer, filling with zeros. With `nneg`, a negative one gives poison.
        EXTUI = "extui"
            .format(NON_NEGATIVE_FORMAT)
            .traits(PURE)
            .verify(verify_extension)
            .with(&cast::RESIZE_UNSIGNED)
            .with(folder!(cast::extend));
    }

    /// An integer truncation.
    TruncIOp {
        operands { input as "in": FIXED_INTEGER_LIKE }
        results { out: FIXED_INTEGER_LIKE }
        attrs {
            overflow as "overflowFlags": IntegerOverflowFlags = IntegerOverflowFlags::NONE => Llvm22,
        }
        all {
            .format("$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)")
            .traits(PURE)
        }

        /// Keeps the low bits of an integer.
        TRUNCI = "trunci"
            .verify(verify_truncation)
            .with(&cast::RESIZE_SIGNED)
            .with(folder!(cast::truncate))
            .with(rules![cast::shorten_extension, cast::truncate_signed_shift]);
    }

    /// A signed cast to or from `index`.
    IndexCastOp {
        operands { input as "in": INDEX_CASTABLE }
        results { out: INDEX_CASTABLE }

        /// Casts to or from `index`, extending with the sign or truncating.
        INDEX_CAST = "index_cast"
            .format(PLAIN_FORMAT)
            .traits(PURE)
            .verify(verify_index_cast)
            .with(&cast::RESIZE_SIGNED)
            .with(folder!(Folding::evaluated))
            .with(rules![cast::index_round_trip, cast::index_of_extension]);
    }

    /// An unsigned cast to or from `index`.
    IndexCastUiOp {
        operands { input as "in": INDEX_CASTABLE }
        results { out: INDEX_CASTABLE }
        attrs { non_negative[?] as "nonNeg": UnitAttr => Llvm23 }
        all { .format(NON_NEGATIVE_FORMAT).traits(PURE) }

        /// Casts to or from `index`, extending with zeros or truncating. With `nneg`, a negative
        /// operand gives poison.
        INDEX_CASTUI = "index_castui"
            .verify(verify_index_cast)
            .with(&cast::RESIZE_UNSIGNED)
            .with(folder!(Folding::evaluated))
            .with(rules![cast::index_round_trip, cast::index_of_extension]);
    }

    /// A cast from a signed integer to a float.
    SiToFpOp {
        operands { input as "in": FIXED_INTEGER_LIKE }
        results { out: FLOAT_LIKE }

        /// The float nearest to a signed integer.
        SITOFP = "sitofp"
            .format(PLAIN_FORMAT)
            .traits(PURE)
            .verify(verify_cast)
            .with(&Kernel::IntToFloat { signed: true })
            .with(folder!(Folding::evaluated))
            .with(rules![cast::float_of_extension]);
    }

    /// A cast from an unsigned integer to a float.
    UiToFpOp {
        operands { input as "in": FIXED_INTEGER_LIKE }
        results { out: FLOAT_LIKE }
        attrs { non_negative[?] as "nonNeg": UnitAttr => Llvm23 }
        all { .format(NON_NEGATIVE_FORMAT).traits(PURE) }

        /// The float nearest to an unsigned integer. With `nneg`, one whose top bit is set gives
        /// poison.
        UITOFP = "uitofp"
            .verify(verify_cast)
            .with(&Kernel::IntToFloat { signed: false })
            .with(folder!(Folding::evaluated))
            .with(rules![cast::float_of_extension]);
    }

    /// A cast from a float to an integer.
    FloatToIntOp {
        operands { input as "in": FLOAT_LIKE }
        results { out: FIXED_INTEGER_LIKE }
        all { .format(PLAIN_FORMAT).traits(PURE).verify(verify_cast) }

        /// Rounds a float toward zero, to a signed integer. One that does not fit gives poison.
        FPTOSI = "fptosi".with(&Kernel::FloatToInt { signed: true }).with(folder!(Folding::evaluated));
        /// Rounds a float toward zero, to an unsigned integer. One that does not fit gives poison.
        FPTOUI = "fptoui"
            .with(&Kernel::FloatToInt { signed: false })
            .with(folder!(Folding::evaluated));
    }

    /// A float extension.
    ExtFOp {
        operands { input as "in": FLOAT_LIKE }
        results { out: FLOAT_LIKE }
        attrs { fastmath[?]: FastMathFlags }
        all {
            .format("$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")
            .traits(PURE)
        }

        /// Converts a float to a wider format.
        EXTF = "extf"
            .verify(verify_extension)
            .with(&Kernel::FloatToFloat)
            .with(folder!(cast::extend_float));
    }

    /// A conversion between float formats that may round.
    RoundingCastOp {
        operands { input as "in": FLOAT_LIKE }
        results { out: FLOAT_LIKE }
        attrs { rounding[?] as "roundingmode": Rounding, fastmath[?]: FastMathFlags }
        all {
            .format(
                "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
                 `:` type($in) `to` type($out)"
            )
            .traits(PURE)
            .with(&Kernel::FloatToFloat)
        }

        /// Converts a float to a narrower format.
        TRUNCF = "truncf"
            .verify(verify_truncation)
            .with(folder!(cast::truncate_float))
            .with(rules![cast::truncate_converted_integer]);
        /// Converts a float to another format of the same width.
        CONVERTF = "convertf"
            .since(Syntax::Llvm23)
            .verify(verify_conversion)
            .with(folder!(Folding::evaluated));
    }

    /// A float extension with a scale.
    ScalingExtFOp {
        operands { input as "in": FLOAT_LIKE, scale: FLOAT_LIKE }
        results { out: FLOAT_LIKE }
        attrs { fastmath[?]: FastMathFlags }
        all {
            .format(
                "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict
                 `:` type($in) `,` type($scale) `to` type($out)"
            )
        }

        /// Converts a float to a wider format and multiplies it by a power of two.
        SCALING_EXTF = "scaling_extf"
            .traits(PURE)
            .verify(|op| verify_extension(op).and(verify_scale(op)))
            .with(&cast::SCALE_UP)
            .with(folder!(Folding::evaluated));
    }

    /// A float truncation with a scale.
    ScalingTruncFOp {
        operands { input as "in": FLOAT_LIKE, scale: FLOAT_LIKE }
        results { out: FLOAT_LIKE }
        attrs { rounding[?] as "roundingmode": Rounding, fastmath[?]: FastMathFlags }
        all {
            .format(
                "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
                 `:` type($in) `,` type($scale) `to` type($out)"
            )
        }

        /// Divides a float by a power of two and converts it to a narrower format.
        SCALING_TRUNCF = "scaling_truncf"
            .traits(PURE)
            .verify(|op| verify_truncation(op).and(verify_scale(op)))
            .with(&cast::SCALE_DOWN)
            .with(folder!(Folding::evaluated));
    }

    /// A cast that keeps the bits.
    BitcastOp {
        operands { input as "in": BITCASTABLE }
        results { out: BITCASTABLE }

        /// Reads the bits of an integer or float as another type of the same width.
        BITCAST = "bitcast"
            .format(PLAIN_FORMAT)
            .traits(PURE)
            .verify(verify_bitcast)
            .with(&Kernel::Bitcast)
            .with(folder!(cast::bitcast))
            .with(rules![cast::merge_bitcasts]);
    }
}
