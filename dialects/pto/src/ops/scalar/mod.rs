//! Arithmetic on scalars and builtin vectors, which means the same on every core.

mod casts;
mod fold;

pub use casts::*;
use tilir_ir::TypeIds;
use tilir_ir::decl::TypeConstraint;
use tilir_ir::interfaces::InferType;
use tilir_ir::prelude::*;

use crate::check::{Check, Elements as E, require};
use crate::enums::*;
use crate::syntax::DIRECTIVES;

/// The element of a vector, or a scalar itself; other shaped types are no scalars.
fn lane(ty: Type<'_>) -> Type<'_> {
    if ty.is_vector() { ty.element() } else { ty }
}

const INTEGERS_OR_INDEX: TypeConstraint =
    TypeConstraint::new("index, a signless integer or a vector of such integers", |ty| {
        ty.is_index() || lane(ty).is_signless()
    });
const FLOATS: TypeConstraint =
    TypeConstraint::new("a float or a vector of them", |ty| lane(ty).is_float());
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

ops! {
    pub(crate) static SCALARS in "pto";

    /// `pto.constant`
    Constant {
        results { result: NUMBERS = same(value) }
        attrs { value: TypedAttr }

        /// A number, or a vector of them.
        CONSTANT = "constant".format("attr-dict $value").traits(PURE).with(&fold::VALUE).verify(constant);
    }

    /// Integer arithmetic that may promise not to overflow.
    IntArithmetic {
        operands { lhs: INTEGERS_OR_INDEX, rhs: INTEGERS_OR_INDEX = same(lhs) }
        results { result: INTEGERS_OR_INDEX = same(lhs) }
        attrs { overflow as "overflowFlags": Overflow = Overflow::NONE }
        all { .format(WITH_OVERFLOW).traits(PURE).with(&fold::BINARY).verify(no_undeclared_flags) }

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
        all { .format(WITH_SIGN).directives(DIRECTIVES).traits(GUARDED).with(&fold::BINARY).verify(no_undeclared_flags) }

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
        all { .format("$lhs `,` $rhs attr-dict `:` type($lhs)").traits(PURE).traits(COMMUTATIVE).with(&fold::BINARY).verify(no_undeclared_flags) }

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
            .with(&InferType(infer_sum_and_carry))
            .traits(PURE).traits(COMMUTATIVE).verify(no_undeclared_flags).name_results(super::name_as_declared);
    }

    /// `pto.mul_extended`
    MulExtended {
        operands { lhs: INTEGERS_OR_INDEX, rhs: INTEGERS_OR_INDEX = same(lhs) }
        results { low: INTEGERS_OR_INDEX = same(lhs), high: INTEGERS_OR_INDEX = same(lhs) }
        attrs { signedness: IntSignedness }

        /// Both halves of a product.
        MUL_EXTENDED = "mul_extended".format(WITH_SIGN).directives(DIRECTIVES)
            .traits(PURE).traits(COMMUTATIVE).verify(no_undeclared_flags).name_results(super::name_as_declared);
    }

    /// `pto.negi`
    NegI {
        operands { value: INTEGERS_OR_INDEX }
        results { result: INTEGERS_OR_INDEX = same(value) }
        attrs { overflow as "overflowFlags": Overflow = Overflow::NONE }

        /// An integer negated.
        NEGI = "negi".with(&fold::NEGATION).format("$value (`overflow` `` $overflowFlags^)? attr-dict `:` type($value)").traits(PURE).verify(no_undeclared_flags);
    }

    /// `pto.absi`
    AbsI {
        operands { value: INTEGERS_OR_INDEX }
        results { result: INTEGERS_OR_INDEX = same(value) }
        attrs { signedness: IntSignedness }

        /// The absolute value of an integer.
        ABSI = "absi".format("$value custom<Signedness>($signedness) attr-dict `:` type($value)").directives(DIRECTIVES)
            .traits(PURE).verify(no_undeclared_flags);
    }

    /// Float arithmetic.
    FloatArithmetic {
        operands { lhs: FLOATS, rhs: FLOATS = same(lhs) }
        results { result: FLOATS = same(lhs) }
        attrs { fastmath: FastMath = FastMath::NONE }
        all { .format(WITH_FASTMATH).traits(PURE).verify(no_undeclared_flags) }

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
        NEGF = "negf".format("$value (`fastmath` `` $fastmath^)? attr-dict `:` type($value)").traits(PURE).verify(no_undeclared_flags);
    }

    /// `pto.absf`
    AbsF {
        operands { value: FLOATS }
        results { result: FLOATS = same(value) }

        /// The absolute value of a float.
        ABSF = "absf".format("$value attr-dict `:` type($value)").traits(PURE).verify(no_undeclared_flags);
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
        CMPF = "cmpf".directives(DIRECTIVES).traits(PURE).verify(no_undeclared_flags)
            .format("custom<Predicate>($predicate) $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)");
    }

    /// `pto.select`
    Select {
        operands { condition: BOOLEANS, true_value: NUMBERS = same(result), false_value: NUMBERS = same(result) }
        results { result: NUMBERS }

        /// One of two values.
        SELECT = "select".with(&fold::CHOICE).directives(DIRECTIVES).traits(PURE).verify(select)
            .with(&InferType(|op| Ok(TypeIds::from_slice(&[Select(op).true_value().type_id()]))))
            .format("$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>(type($condition), type($result))");
    }
}

fn infer_sum_and_carry(op: Op<'_>) -> Result<TypeIds> {
    let sum = AddUiExtended(op).lhs().ty();
    Ok([sum.id()].into_iter().chain(i1_like(sum)).collect())
}

/// A flag that the op does not declare would be ignored in silence.
fn no_undeclared_flags(op: Op<'_>) -> Result {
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
    no_undeclared_flags(op)
}

fn shift(op: Op<'_>) -> Result {
    ensure!(op, !op.only_result().ty().is_index(), "shifts an index, but takes only integers");
    no_undeclared_flags(op)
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
    no_undeclared_flags(op)
}

fn compare_integers(op: Op<'_>) -> Result {
    let predicate = CmpI(op).predicate();
    ensure!(
        op,
        predicate <= ScalarCmpPredicate::Ge,
        "compares by {predicate}, but integers take eq, ne, lt, le, gt or ge"
    );
    no_undeclared_flags(op)
}

fn select(op: Op<'_>) -> Result {
    let (condition, result) = (Select(op).condition().ty(), Select(op).result().ty());
    ensure!(
        op,
        !condition.is_vector() || condition.shape() == result.shape(),
        "has a condition of type '{condition}', but needs one in the shape of '{result}'"
    );
    no_undeclared_flags(op)
}
