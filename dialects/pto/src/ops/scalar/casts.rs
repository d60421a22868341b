//! Conversions of scalars and builtin vectors.

use tilir_ir::decl::TypeConstraint;
use tilir_ir::prelude::*;

use super::{fold, lane, no_undeclared_flags};
use crate::check::Elements as E;
use crate::enums::*;
use crate::ops::kernel::is_in_simt;
use crate::syntax::DIRECTIVES;

const INTEGERS: TypeConstraint =
    TypeConstraint::new("a signless integer or a vector of them", |ty| lane(ty).is_signless());
const INTEGERS_OR_INDICES: TypeConstraint =
    TypeConstraint::new("index, a signless integer or a vector of either", |ty| {
        lane(ty).is_index() || lane(ty).is_signless()
    });
const ANY_FLOATS: TypeConstraint =
    TypeConstraint::new("a float, a packed float or a vector of them", |ty| {
        lane(ty).is_float() || E::LOW_PRECISION.holds(lane(ty))
    });

const SIGNED_CAST: &str =
    "$src custom<Signedness>($signedness) attr-dict `:` type($src) `->` type($dst)";
const ROUNDED_CAST: &str = "$src custom<Signedness>($signedness) `` custom<Rounding>($roundingmode) `` custom<Saturation>($saturation)
    attr-dict `:` type($src) `->` type($dst)";

ops! {
    pub(crate) static SCALAR_CASTS in "pto";

    /// `pto.exti`
    ExtI {
        operands { src: INTEGERS }
        results { dst: INTEGERS }
        attrs { signedness: IntSignedness }

        /// Widens an integer.
        EXTI = "exti".with(&fold::CAST).format(SIGNED_CAST).directives(DIRECTIVES).traits(PURE).verify(|op| resize(op, true));
    }

    /// `pto.trunci`
    TruncI {
        operands { src: INTEGERS }
        results { dst: INTEGERS }
        attrs { overflow as "overflowFlags": Overflow = Overflow::NONE }

        /// Narrows an integer.
        TRUNCI = "trunci".with(&fold::CAST).format("$src (`overflow` `` $overflowFlags^)? attr-dict `:` type($src) `->` type($dst)")
            .traits(PURE).verify(|op| resize(op, false));
    }

    /// `pto.index_cast`
    IndexCast {
        operands { src: INTEGERS_OR_INDICES }
        results { dst: INTEGERS_OR_INDICES }
        attrs { signedness: IntSignedness }

        /// Converts between `index` and an integer.
        INDEX_CAST = "index_cast".with(&fold::CAST).format(SIGNED_CAST).directives(DIRECTIVES).traits(PURE).verify(cast_index);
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

/// The lanes of a conversion's operand and result, which must be equally many.
fn lanes(op: Op<'_>) -> Result<(Type<'_>, Type<'_>)> {
    let (from, to) = (op.only_operand().ty(), op.only_result().ty());
    let is_packed = E::LOW_PRECISION.holds(from) || E::LOW_PRECISION.holds(to);
    ensure!(
        op,
        from.shape() == to.shape() || is_packed,
        "converts '{from}' to '{to}', but must keep the shape"
    );
    no_undeclared_flags(op).map(|()| (lane(from), lane(to)))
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
