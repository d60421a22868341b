//! Arithmetic on scalars and builtin vectors, which means the same on every core.

use tilir_ir::decl::TypeConstraint;
use tilir_ir::prelude::*;

use crate::check::{Check, Elements as E, require};
use crate::enums::*;
use crate::syntax::DIRECTIVES;

/// The element of a vector, or a scalar itself; other shaped types are no scalars.
fn lane(ty: Type<'_>) -> Type<'_> {
    if ty.is_vector() { ty.element() } else { ty }
}

const INTEGERS: TypeConstraint =
    TypeConstraint::new("a signless integer or a vector of them", |ty| lane(ty).is_signless());
const INTEGERS_OR_INDEX: TypeConstraint =
    TypeConstraint::new("index, a signless integer or a vector of such integers", |ty| {
        ty.is_index() || lane(ty).is_signless()
    });
const INTEGERS_OR_INDICES: TypeConstraint =
    TypeConstraint::new("index, a signless integer or a vector of either", |ty| {
        lane(ty).is_index() || lane(ty).is_signless()
    });
const FLOATS: TypeConstraint =
    TypeConstraint::new("a float or a vector of them", |ty| lane(ty).is_float());
const ANY_FLOATS: TypeConstraint =
    TypeConstraint::new("a float, a packed float or a vector of them", |ty| {
        lane(ty).is_float() || E::LOW_PRECISION.holds(lane(ty))
    });
const BOOLEANS: TypeConstraint =
    TypeConstraint::new("i1 or a vector of i1", |ty| lane(ty) == TypeId::I1);
const NUMBERS: TypeConstraint =
    TypeConstraint::new("index, a signless integer, a float or a vector of the last two", |ty| {
        ty.is_index() || lane(ty).is_signless() || lane(ty).is_float()
    });
const COMMON_FLOAT: TypeConstraint =
    TypeConstraint::new("f16, bf16 or f32", |ty| E::ALL_FLOATS.holds(ty));
const HARDWARE_FLOAT: TypeConstraint = TypeConstraint::new("f16, f32 or vector<2xf16>", |ty| {
    E::FLOATS.holds(ty) || ty.is_vector() && ty.shape() == Some(&[2]) && ty.element() == TypeId::F16
});

/// Division by zero is undefined, so a division stays behind whatever guards it.
const GUARDED: &[Trait] = &[Trait::NoMemoryEffect];
const COMMUTATIVE: &[Trait] = &[Trait::Commutative];

const WITH_OVERFLOW: &str =
    "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($lhs)";
const WITH_FASTMATH: &str = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)";
const WITH_SIGN: &str = "$lhs `,` $rhs custom<Signedness>($signedness) attr-dict `:` type($lhs)";
const FUNCTION: &str = "$value attr-dict `:` type($value) `->` type($result)";
const SIGNED_CAST: &str =
    "$src custom<Signedness>($signedness) attr-dict `:` type($src) `->` type($dst)";
const ROUNDED_CAST: &str = "$src custom<Signedness>($signedness) `` custom<Rounding>($roundingmode) `` custom<Saturation>($saturation)
    attr-dict `:` type($src) `->` type($dst)";

ops! {
    pub(crate) static SCALARS in "pto";

    /// `pto.constant`
    Constant {
        results { result: NUMBERS = same(value) }
        attrs { value: TypedAttr }

        /// A number, or a vector of them.
        CONSTANT = "constant".format("attr-dict $value").traits(PURE).verify(constant);
    }

    /// Integer arithmetic that may promise not to overflow.
    IntArithmetic {
        operands { lhs: INTEGERS_OR_INDEX, rhs: INTEGERS_OR_INDEX = same(lhs) }
        results { result: INTEGERS_OR_INDEX = same(lhs) }
        attrs { overflow as "overflowFlags": Overflow = Overflow::NONE }
        all { .format(WITH_OVERFLOW).traits(PURE).verify(no_stray_flags) }

        /// `lhs + rhs`
        ADDI = "addi".traits(COMMUTATIVE);
        /// `lhs - rhs`
        SUBI = "subi";
        /// `lhs * rhs`
        MULI = "muli".traits(COMMUTATIVE);
        /// `lhs << rhs`
        SHL = "shl".verify(shift);
    }

    /// Integer arithmetic that depends on the sign.
    SignedArithmetic {
        operands { lhs: INTEGERS_OR_INDEX, rhs: INTEGERS_OR_INDEX = same(lhs) }
        results { result: INTEGERS_OR_INDEX = same(lhs) }
        attrs { signedness: IntSignedness }
        all { .format(WITH_SIGN).directives(DIRECTIVES).traits(GUARDED).verify(no_stray_flags) }

        /// `lhs / rhs`, rounded toward zero.
        DIVI = "divi";
        /// `lhs / rhs`, rounded down.
        FLOORDIV = "floordiv";
        /// `lhs / rhs`, rounded up.
        CEILDIV = "ceildiv";
        /// The remainder of `pto.divi`.
        REMI = "remi";
        /// The larger integer.
        MAXI = "maxi".traits(PURE).traits(COMMUTATIVE);
        /// The smaller integer.
        MINI = "mini".traits(PURE).traits(COMMUTATIVE);
        /// `lhs >> rhs`
        SHR = "shr".traits(PURE).verify(shift);
    }

    /// A function of each pair of bits.
    Bitwise {
        operands { lhs: INTEGERS_OR_INDEX, rhs: INTEGERS_OR_INDEX = same(lhs) }
        results { result: INTEGERS_OR_INDEX = same(lhs) }
        all { .format("$lhs `,` $rhs attr-dict `:` type($lhs)").traits(PURE).traits(COMMUTATIVE).verify(no_stray_flags) }

        /// `lhs & rhs`
        AND = "and";
        /// `lhs | rhs`
        OR = "or";
        /// `lhs ^ rhs`
        XOR = "xor";
    }

    /// `pto.addui_extended`
    AddUiExtended {
        operands { lhs: INTEGERS_OR_INDEX = same(sum), rhs: INTEGERS_OR_INDEX = same(sum) }
        results { sum: INTEGERS_OR_INDEX, overflow: BOOLEANS = i1_like(sum) }

        /// An unsigned sum and its carry.
        ADDUI_EXTENDED = "addui_extended".format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)")
            .traits(PURE).traits(COMMUTATIVE).verify(no_stray_flags).name_results(super::name_as_declared);
    }

    /// `pto.mul_extended`
    MulExtended {
        operands { lhs: INTEGERS_OR_INDEX, rhs: INTEGERS_OR_INDEX = same(lhs) }
        results { low: INTEGERS_OR_INDEX = same(lhs), high: INTEGERS_OR_INDEX = same(lhs) }
        attrs { signedness: IntSignedness }

        /// Both halves of a product.
        MUL_EXTENDED = "mul_extended".format(WITH_SIGN).directives(DIRECTIVES)
            .traits(PURE).traits(COMMUTATIVE).verify(no_stray_flags).name_results(super::name_as_declared);
    }

    /// `pto.negi`
    NegI {
        operands { value: INTEGERS_OR_INDEX }
        results { result: INTEGERS_OR_INDEX = same(value) }
        attrs { overflow as "overflowFlags": Overflow = Overflow::NONE }

        /// An integer negated.
        NEGI = "negi".format("$value (`overflow` `` $overflowFlags^)? attr-dict `:` type($value)").traits(PURE).verify(no_stray_flags);
    }

    /// `pto.absi`
    AbsI {
        operands { value: INTEGERS_OR_INDEX }
        results { result: INTEGERS_OR_INDEX = same(value) }
        attrs { signedness: IntSignedness }

        /// The absolute value of an integer.
        ABSI = "absi".format("$value custom<Signedness>($signedness) attr-dict `:` type($value)").directives(DIRECTIVES)
            .traits(PURE).verify(no_stray_flags);
    }

    /// Float arithmetic.
    FloatArithmetic {
        operands { lhs: FLOATS, rhs: FLOATS = same(lhs) }
        results { result: FLOATS = same(lhs) }
        attrs { fastmath: FastMath = FastMath::NONE }
        all { .format(WITH_FASTMATH).traits(PURE).verify(no_stray_flags) }

        /// `lhs + rhs`
        ADDF = "addf".traits(COMMUTATIVE);
        /// `lhs - rhs`
        SUBF = "subf";
        /// `lhs * rhs`
        MULF = "mulf".traits(COMMUTATIVE);
        /// The remainder of `lhs / rhs`.
        REMF = "remf";
        /// The larger float; a number beats NaN.
        MAXF = "maxf".traits(COMMUTATIVE);
        /// The smaller float; a number beats NaN.
        MINF = "minf".traits(COMMUTATIVE);
        /// The larger float, or NaN if either is.
        MAXIMUM = "maximum".traits(COMMUTATIVE);
        /// The smaller float, or NaN if either is.
        MINIMUM = "minimum".traits(COMMUTATIVE);
    }

    /// `pto.divf`
    DivF {
        operands { lhs: FLOATS, rhs: FLOATS = same(lhs) }
        results { result: FLOATS = same(lhs) }
        attrs { fastmath: FastMath = FastMath::NONE, precision as "precisionType": DivPrecision = DivPrecision::Intrinsic }

        /// `lhs / rhs`
        DIVF = "divf".format(WITH_FASTMATH).traits(PURE).verify(divide);
    }

    /// `pto.negf`
    NegF {
        operands { value: FLOATS }
        results { result: FLOATS = same(value) }
        attrs { fastmath: FastMath = FastMath::NONE }

        /// A float negated.
        NEGF = "negf".format("$value (`fastmath` `` $fastmath^)? attr-dict `:` type($value)").traits(PURE).verify(no_stray_flags);
    }

    /// `pto.absf`
    AbsF {
        operands { value: FLOATS }
        results { result: FLOATS = same(value) }

        /// The absolute value of a float.
        ABSF = "absf".format("$value attr-dict `:` type($value)").traits(PURE).verify(no_stray_flags);
    }

    /// A rounding of a float to an integral value.
    Integral {
        operands { value: COMMON_FLOAT }
        results { result: COMMON_FLOAT = same(value) }
        all { .format(FUNCTION).traits(PURE) }

        /// Rounds up.
        CEIL = "ceil";
        /// Rounds down.
        FLOOR = "floor";
        /// Rounds to the nearest, and ties to even.
        RINT = "rint";
        /// Rounds to the nearest, and ties away from zero.
        ROUND = "round";
    }

    /// A function that the hardware computes.
    Transcendental {
        operands { value: HARDWARE_FLOAT }
        results { result: HARDWARE_FLOAT = same(value) }
        all { .format(FUNCTION).traits(PURE) }

        /// e to the power of `value`.
        EXP = "exp";
        /// The natural logarithm.
        LOG = "log";
        /// The square root.
        SQRT = "sqrt";
    }

    /// A function of an angle.
    Trigonometric {
        operands { value: F32 }
        results { result: F32 }
        all { .format(FUNCTION).traits(PURE) }

        /// The sine.
        SIN = "sin";
        /// The cosine.
        COS = "cos";
    }

    /// `pto.pow`
    Pow {
        operands { lhs: FLOATS, rhs: FLOATS = same(lhs) }
        results { result: FLOATS = same(lhs) }

        /// `lhs` to the power of `rhs`.
        POW = "pow".format("operands attr-dict `:` type(operands) `->` type($result)").traits(PURE);
    }

    /// `pto.fma`
    Fma {
        operands { lhs: FLOATS, rhs: FLOATS = same(lhs), acc: FLOATS = same(lhs) }
        results { result: FLOATS = same(lhs) }

        /// `lhs * rhs + acc`, rounded once.
        FMA = "fma".format("operands attr-dict `:` type(operands) `->` type($result)").traits(PURE);
    }

    /// `pto.cmpi`
    CmpI {
        operands { lhs: INTEGERS_OR_INDEX, rhs: INTEGERS_OR_INDEX = same(lhs) }
        results { result: BOOLEANS = i1_like(lhs) }
        attrs { predicate: ScalarCmpPredicate, signedness: IntSignedness }

        /// Compares integers.
        CMPI = "cmpi".directives(DIRECTIVES).traits(PURE).verify(compare_integers)
            .format("custom<Predicate>($predicate) $lhs `,` $rhs custom<Signedness>($signedness) attr-dict `:` type($lhs)");
    }

    /// `pto.cmpf`
    CmpF {
        operands { lhs: FLOATS, rhs: FLOATS = same(lhs) }
        results { result: BOOLEANS = i1_like(lhs) }
        attrs { predicate: ScalarCmpPredicate, fastmath: FastMath = FastMath::NONE }

        /// Compares floats.
        CMPF = "cmpf".directives(DIRECTIVES).traits(PURE).verify(no_stray_flags)
            .format("custom<Predicate>($predicate) $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)");
    }

    /// `pto.select`
    Select {
        operands { condition: BOOLEANS, true_value: NUMBERS = same(result), false_value: NUMBERS = same(result) }
        results { result: NUMBERS }

        /// One of two values.
        SELECT = "select".directives(DIRECTIVES).traits(PURE).verify(select)
            .format("$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>(type($condition), type($result))");
    }

    /// `pto.exti`
    ExtI {
        operands { src: INTEGERS }
        results { dst: INTEGERS }
        attrs { signedness: IntSignedness }

        /// Widens an integer.
        EXTI = "exti".format(SIGNED_CAST).directives(DIRECTIVES).traits(PURE).verify(|op| resize(op, true));
    }

    /// `pto.trunci`
    TruncI {
        operands { src: INTEGERS }
        results { dst: INTEGERS }
        attrs { overflow as "overflowFlags": Overflow = Overflow::NONE }

        /// Narrows an integer.
        TRUNCI = "trunci".format("$src (`overflow` `` $overflowFlags^)? attr-dict `:` type($src) `->` type($dst)")
            .traits(PURE).verify(|op| resize(op, false));
    }

    /// `pto.index_cast`
    IndexCast {
        operands { src: INTEGERS_OR_INDICES }
        results { dst: INTEGERS_OR_INDICES }
        attrs { signedness: IntSignedness }

        /// Converts between `index` and an integer.
        INDEX_CAST = "index_cast".format(SIGNED_CAST).directives(DIRECTIVES).traits(PURE).verify(cast_index);
    }

    /// `pto.ftof`
    FToF {
        operands { src: ANY_FLOATS }
        results { dst: ANY_FLOATS }
        attrs { roundingmode[?]: FloatRoundingMode, fastmath[?]: FastMath, saturation: Saturation = Saturation::Disable }

        /// Converts between float formats.
        FTOF = "ftof".directives(DIRECTIVES).traits(PURE).verify(convert_floats).format(
            "$src `` custom<Rounding>($roundingmode) (`fastmath` `` $fastmath^)? `` custom<Saturation>($saturation)
            attr-dict `:` type($src) `->` type($dst)"
        );
    }

    /// `pto.ftoi`
    FToI {
        operands { src: ANY_FLOATS }
        results { dst: INTEGERS }
        attrs { signedness: IntSignedness, roundingmode[?]: FloatRoundingMode, saturation: Saturation = Saturation::Disable }

        /// Converts a float to an integer.
        FTOI = "ftoi".format(ROUNDED_CAST).directives(DIRECTIVES).traits(PURE)
            .verify(|op| convert(op, FToI(op).saturation(), FToI(op).roundingmode().is_some()));
    }

    /// `pto.itof`
    IToF {
        operands { src: INTEGERS }
        results { dst: ANY_FLOATS }
        attrs { signedness: IntSignedness, roundingmode[?]: FloatRoundingMode, saturation: Saturation = Saturation::Disable }

        /// Converts an integer to a float.
        ITOF = "itof".format(ROUNDED_CAST).directives(DIRECTIVES).traits(PURE)
            .verify(|op| convert(op, IToF(op).saturation(), IToF(op).roundingmode().is_some()));
    }
}

/// A flag that the op does not declare would be ignored in silence.
fn no_stray_flags(op: Op<'_>) -> Result {
    for entry in op.discardable() {
        let name = op.ctx().name_text(entry.name);
        ensure!(
            op,
            !matches!(&*name, "fastmath" | "roundingmode" | "overflowFlags" | "signedness"),
            "has '{name}', but takes no such flag"
        );
    }
    Ok(())
}

fn constant(op: Op<'_>) -> Result {
    let value = Constant(op).value();
    let is_number = value.as_int().is_some() || value.as_float().is_some() || value.is_elements();
    ensure!(op, is_number, "has value {}, but takes a number or a dense vector", value.brief());
    no_stray_flags(op)
}

fn shift(op: Op<'_>) -> Result {
    ensure!(op, !op.operand(0).ty().is_index(), "shifts an index, but takes only integers");
    no_stray_flags(op)
}

fn divide(op: Op<'_>) -> Result {
    let (check, divide) = (Check::new(op), DivF(op));
    let precision = divide.precision();
    if precision != DivPrecision::Intrinsic {
        require!(
            check,
            precision == DivPrecision::Ulp0FtzTrue,
            "has {precision}, but takes intrinsic or precision_0ulp_ftz_true"
        );
        check.element("lhs", divide.lhs().ty()).among(E::F32)?;
        check.given_only(
            "fastmath",
            divide.fastmath() != FastMath::NONE,
            false,
            "with precision intrinsic",
        )?;
    }
    no_stray_flags(op)
}

fn compare_integers(op: Op<'_>) -> Result {
    let predicate = CmpI(op).predicate();
    ensure!(
        op,
        predicate <= ScalarCmpPredicate::Ge,
        "compares by {predicate}, but integers take eq, ne, lt, le, gt or ge"
    );
    no_stray_flags(op)
}

fn select(op: Op<'_>) -> Result {
    let (condition, result) = (Select(op).condition().ty(), Select(op).result().ty());
    ensure!(
        op,
        !condition.is_vector() || condition.shape() == result.shape(),
        "has a condition of type '{condition}', but needs one in the shape of '{result}'"
    );
    no_stray_flags(op)
}

/// The lanes of a conversion's operand and result, which must be equally many.
fn lanes(op: Op<'_>) -> Result<(Type<'_>, Type<'_>)> {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    let is_packed = E::LOW_PRECISION.holds(from) || E::LOW_PRECISION.holds(to);
    ensure!(
        op,
        from.shape() == to.shape() || is_packed,
        "converts '{from}' to '{to}', but must keep the shape"
    );
    no_stray_flags(op).map(|()| (lane(from), lane(to)))
}

fn resize(op: Op<'_>, widens: bool) -> Result {
    let (from, to) = lanes(op)?;
    let (is_right, wanted) = if widens {
        (to.width() > from.width(), "wider")
    } else {
        (to.width() < from.width(), "narrower")
    };
    ensure!(op, is_right, "converts '{from}' to '{to}', but needs a {wanted} result");
    Ok(())
}

fn cast_index(op: Op<'_>) -> Result {
    let (from, to) = lanes(op)?;
    ensure!(
        op,
        from.is_index() != to.is_index(),
        "converts '{from}' to '{to}', but exactly one must be index"
    );
    Ok(())
}

/// Whether an op runs on the threads of a SIMT kernel, whose conversions can do more.
pub(super) fn is_in_simt(op: Op<'_>) -> bool {
    op.ancestors().any(|around| {
        around.name() == "pto.section.simt" || around.attr("pto.simt_entry").is_some()
    })
}

fn convert(op: Op<'_>, saturation: Saturation, rounds_unusually: bool) -> Result {
    let (from, to) = lanes(op)?;
    let is_packed = E::LOW_PRECISION.holds(from) || E::LOW_PRECISION.holds(to);
    for (is_used, what) in [
        (saturation == Saturation::Enable, "saturation"),
        (rounds_unusually, "this rounding"),
        (is_packed, "an 8-bit or packed float"),
    ] {
        ensure!(op, !is_used || is_in_simt(op), "uses {what}, which is allowed only in SIMT code");
    }
    Ok(())
}

fn convert_floats(op: Op<'_>) -> Result {
    let (rounding, (from, to)) = (FToF(op).roundingmode(), lanes(op)?);
    convert(
        op,
        FToF(op).saturation(),
        matches!(rounding, Some(FloatRoundingMode::ToOdd | FloatRoundingMode::Hybrid)),
    )?;
    ensure!(op, from != to, "converts '{from}' to itself, but needs another format");
    let can_round = rounding.is_none() || to.width() < from.width() || is_in_simt(op);
    ensure!(op, can_round, "rounds '{from}' to '{to}', but only a narrower result can be rounded");
    Ok(())
}
