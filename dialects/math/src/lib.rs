//! The math dialect: elementary functions on scalars, vectors and tensors.
//!
//! Each op is a static, such as [`EXP`](static@EXP), and each family of ops has a view, such as
//! [`FloatUnaryOp`]. The folders and the interpreter compute the same values, on every processor.

mod eval;
mod kernels;

use tilir_arith::{BOOL_LIKE, FLOAT_LIKE, FastMathFlags, MakesPoisonIf, Rounding};
use tilir_ir::interfaces::Inlining;
use tilir_ir::num::RoundingMode;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Materialize};

pub use crate::eval::{EVALUATION, Function};
use crate::kernels::Kernel;

/// The math dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    interfaces: &[&Materialize(tilir_arith::materialize), &Inlining::ALWAYS],
    ..Dialect::new("math", "Elementary functions on scalars, vectors and tensors.")
};

const INTEGER_LIKE: TypeConstraint =
    TypeConstraint::new("a signless integer or an index, or a vector or tensor of them", |ty| {
        !ty.is_memref() && (ty.element().is_signless() || ty.element().is_index())
    });

const FOLD: Fold = Fold(eval::fold);
const POISON: MakesPoisonIf = MakesPoisonIf(eval::makes_poison);
const UNARY_FORMAT: &str = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)";

ops! {
    static OPS in "math";

    /// A function of one float.
    FloatUnaryOp {
        operands { operand: FLOAT_LIKE }
        results { result: FLOAT_LIKE = same(operand) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }
        all { .format(UNARY_FORMAT).traits(PURE).with(&FOLD).with(&POISON) }

        /// The float without its sign.
        ABSF = "absf".with(&kernels::ABSOLUTE);
        /// The arc cosine.
        ACOS = "acos".with(&Kernel::Real(libm::acos));
        /// The inverse hyperbolic cosine.
        ACOSH = "acosh".with(&Kernel::Real(libm::acosh));
        /// The arc sine.
        ASIN = "asin".with(&Kernel::Real(libm::asin));
        /// The inverse hyperbolic sine.
        ASINH = "asinh".with(&Kernel::Real(libm::asinh));
        /// The arc tangent.
        ATAN = "atan".with(&Kernel::Real(libm::atan));
        /// The inverse hyperbolic tangent.
        ATANH = "atanh".with(&Kernel::Real(libm::atanh));
        /// The cube root.
        CBRT = "cbrt".with(&Kernel::Real(libm::cbrt));
        /// Rounds up to an integer.
        CEIL = "ceil".with(&Kernel::Round(RoundingMode::Upward));
        /// The cosine.
        COS = "cos".with(&Kernel::Real(libm::cos));
        /// The hyperbolic cosine.
        COSH = "cosh".with(&Kernel::Real(libm::cosh));
        /// The error function.
        ERF = "erf".with(&Kernel::Real(libm::erf));
        /// One minus the error function.
        ERFC = "erfc".since(Syntax::Llvm22).with(&Kernel::Real(libm::erfc));
        /// e to the power of the operand.
        EXP = "exp".with(&Kernel::Real(libm::exp));
        /// 2 to the power of the operand.
        EXP2 = "exp2".with(&Kernel::Real(libm::exp2));
        /// `exp(x) - 1`, which is also accurate near zero.
        EXPM1 = "expm1".with(&Kernel::Real(libm::expm1));
        /// Rounds down to an integer.
        FLOOR = "floor".with(&Kernel::Round(RoundingMode::Downward));
        /// The natural logarithm.
        LOG = "log".with(&Kernel::Real(libm::log));
        /// The logarithm to base 10.
        LOG10 = "log10".with(&Kernel::Real(libm::log10));
        /// `log(1 + x)`, which is also accurate near zero.
        LOG1P = "log1p".with(&Kernel::Real(libm::log1p));
        /// The logarithm to base 2.
        LOG2 = "log2".with(&Kernel::Real(libm::log2));
        /// Rounds to the nearest integer, ties away from zero.
        ROUND = "round".with(&Kernel::Round(RoundingMode::NearestAway));
        /// Rounds to the nearest integer, ties to even.
        ROUNDEVEN = "roundeven".with(&Kernel::Round(RoundingMode::NearestEven));
        /// One over the square root.
        RSQRT = "rsqrt".with(&kernels::RECIPROCAL_ROOT);
        /// The sine.
        SIN = "sin".with(&Kernel::Real(libm::sin));
        /// The hyperbolic sine.
        SINH = "sinh".with(&Kernel::Real(libm::sinh));
        /// The square root.
        SQRT = "sqrt".with(&Kernel::Real(libm::sqrt));
        /// The tangent.
        TAN = "tan".with(&Kernel::Real(libm::tan));
        /// The hyperbolic tangent.
        TANH = "tanh".with(&Kernel::Real(libm::tanh));
        /// Rounds toward zero to an integer.
        TRUNC = "trunc".with(&Kernel::Round(RoundingMode::TowardZero));
    }

    /// A function of two floats.
    FloatBinaryOp {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE = same(lhs) }
        results { result: FLOAT_LIKE = same(lhs) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }
        all {
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)")
            .traits(PURE).with(&FOLD).with(&POISON)
        }

        /// The angle of the point whose y is `lhs` and whose x is `rhs`.
        ATAN2 = "atan2".with(&Kernel::RealBinary(libm::atan2));
        /// The magnitude of `lhs` with the sign of `rhs`.
        COPYSIGN = "copysign".with(&kernels::COPY_SIGN);
        /// `lhs` to the power of `rhs`.
        POWF = "powf".with(&Kernel::RealBinary(libm::pow));
    }

    /// A test of the class of a float.
    FloatTestOp {
        operands { operand: FLOAT_LIKE }
        results { result: BOOL_LIKE = i1_like(operand) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }
        all {
            .format("$operand newest((`fastmath` `` $fastmath^)?) attr-dict `:` type($operand)")
            .since(Syntax::Llvm22)
            .traits(PURE).with(&FOLD).with(&POISON)
        }

        /// Whether a float is neither an infinity nor a NaN.
        ISFINITE = "isfinite".with(&Kernel::Test(|value| value.is_finite()));
        /// Whether a float is an infinity.
        ISINF = "isinf".with(&Kernel::Test(|value| value.is_infinite()));
        /// Whether a float is a NaN.
        ISNAN = "isnan".with(&Kernel::Test(|value| value.is_nan()));
        /// Whether a float is finite, and neither zero nor subnormal.
        ISNORMAL = "isnormal".with(&kernels::IS_NORMAL);
    }

    /// A `math.clampf`.
    ClampFOp {
        operands { value: FLOAT_LIKE, min: FLOAT_LIKE = same(value), max: FLOAT_LIKE = same(value) }
        results { result: FLOAT_LIKE = same(value) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }

        /// The float nearest to a value between two bounds.
        ///
        /// A NaN among the three gives NaN, and a lower bound above the upper one gives poison.
        CLAMPF = "clampf"
            .format(
                "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict
                 `:` type($value)"
            )
            .since(Syntax::Llvm22)
            .traits(PURE).with(&FOLD).with(&MakesPoisonIf(|_| true))
            .with(&kernels::CLAMP);
    }

    /// A `math.fma`.
    FmaOp {
        operands { a: FLOAT_LIKE, b: FLOAT_LIKE = same(a), c: FLOAT_LIKE = same(a) }
        results { result: FLOAT_LIKE = same(a) }
        attrs {
            fastmath: FastMathFlags = FastMathFlags::NONE,
            rounding[?] as "roundingmode": Rounding => Llvm23,
        }

        /// `a * b + c`, rounded once.
        FMA = "fma"
            .format(
                "$a `,` $b `,` $c ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
                 `:` type($a)"
            )
            .traits(PURE).with(&FOLD).with(&POISON)
            .with(&Kernel::MultiplyAdd);
    }

    /// A `math.fpowi`.
    FPowIOp {
        operands { lhs: FLOAT_LIKE, rhs: INTEGER_LIKE }
        results { result: FLOAT_LIKE = same(lhs) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }

        /// A float to the power of a signed integer.
        FPOWI = "fpowi"
            .format(
                "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"
            )
            .traits(PURE).with(&FOLD).with(&POISON)
            .with(&Kernel::IntegerPower)
            .verify(verify_exponent);
    }

    /// A `math.sincos`.
    SincosOp {
        operands { operand: FLOAT_LIKE }
        results { sin: FLOAT_LIKE = same(operand), cos: FLOAT_LIKE = same(operand) }
        attrs { fastmath: FastMathFlags = FastMathFlags::NONE }

        /// The sine and the cosine.
        SINCOS = "sincos"
            .format(UNARY_FORMAT)
            .since(Syntax::Llvm22)
            .name_results(name_sine_and_cosine)
            .traits(PURE).with(&FOLD).with(&POISON)
            .with(&Kernel::RealPair([libm::sin, libm::cos]));
    }

    /// A function of one integer.
    IntegerUnaryOp {
        operands { operand: INTEGER_LIKE }
        results { result: INTEGER_LIKE = same(operand) }
        all { .format("$operand attr-dict `:` type($operand)").traits(PURE).with(&FOLD) }

        /// The magnitude of a signed integer. The smallest integer stays as it is.
        ABSI = "absi".with(&kernels::MAGNITUDE);
        /// The number of clear bits above the highest set one.
        CTLZ = "ctlz".with(&Kernel::Count(|value| value.width() - value.unsigned_bits()));
        /// The number of set bits.
        CTPOP = "ctpop".with(&Kernel::Count(kernels::count_ones));
        /// The number of clear bits below the lowest set one.
        CTTZ = "cttz".with(&Kernel::Count(|value| value.trailing_zeros()));
    }

    /// A `math.ipowi`.
    IPowIOp {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE = same(lhs) }
        results { result: INTEGER_LIKE = same(lhs) }

        /// A signed integer to the power of another, toward zero. Zero to a negative power gives poison.
        IPOWI = "ipowi"
            .format("$lhs `,` $rhs attr-dict `:` type($lhs)")
            .traits(PURE).with(&FOLD).with(&MakesPoisonIf(|_| true))
            .with(&kernels::POWER);
    }
}

fn verify_exponent(op: Op<'_>) -> Result {
    let (base, exponent) = (FPowIOp(op).lhs().ty(), FPowIOp(op).rhs().ty());
    let fits = match base.is_tensor() && exponent.is_tensor() {
        true => base.has_compatible_shape(exponent),
        false => base.with_element(exponent.element().id()) == exponent.id(),
    };
    ensure!(
        op,
        fits,
        "has an exponent of type '{exponent}', but it must have the shape of '{base}'"
    );
    Ok(())
}

fn name_sine_and_cosine(op: Op<'_>, names: &mut ResultNames<'_>) {
    names.set(SincosOp(op).sin(), "sin");
    names.set(SincosOp(op).cos(), "cos");
}
