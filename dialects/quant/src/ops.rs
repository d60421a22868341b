//! The casts.

use tilir_ir::decl::TypeConstraint;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::Fold;

use crate::types::{Quantized, Scheme, expressed_type};
use crate::{Calibrated, fold};

fn scalar_or_tensor(ty: Type<'_>, is_element: fn(Type<'_>) -> bool) -> bool {
    (ty.is_tensor() || !ty.is_shaped()) && is_element(ty.element())
}

fn is_quantized(element: Type<'_>) -> bool {
    element.downcast::<Quantized>().is_some() || element.downcast::<Calibrated>().is_some()
}

const REAL: TypeConstraint = TypeConstraint::new("a float, or a tensor of floats", |ty| {
    scalar_or_tensor(ty, |element| element.is_float())
});
const QUANTIZED: TypeConstraint =
    TypeConstraint::new("a quantized type, or a tensor of one", |ty| {
        scalar_or_tensor(ty, is_quantized)
    });
const STORED: TypeConstraint =
    TypeConstraint::new("a signless integer or a quantized type, or a tensor of one", |ty| {
        scalar_or_tensor(ty, |element| element.is_signless() || is_quantized(element))
    });
const FORMAT: &str = "$input attr-dict `:` type($input) `to` type($result)";

ops! {
    pub(crate) static OPS in "quant";

    /// A `quant.qcast`.
    QuantizeCast {
        operands { input: REAL }
        results { result: QUANTIZED }
        /// Quantizes real numbers.
        QCAST = "qcast".format(FORMAT).traits(PURE).verify(verify_cast).with(&Fold(fold::quantize));
    }
    /// A `quant.dcast`.
    DequantizeCast {
        operands { input: QUANTIZED }
        results { result: REAL }
        /// The real numbers that quantized ones stand for.
        DCAST = "dcast".format(FORMAT).traits(PURE).verify(verify_cast).with(&Fold(fold::dequantize));
    }
    /// A `quant.scast`.
    StorageCast {
        operands { input: STORED }
        results { result: STORED }
        /// The same bits, as the storage type of a quantized type or the reverse.
        SCAST = "scast".format(FORMAT).traits(PURE).verify(verify_cast).with(&Fold(fold::storage_cast));
    }
}

fn verify_cast(op: Op<'_>) -> Result {
    let (from, to) = (op.only_operand().ty(), op.only_result().ty());
    ensure!(
        op,
        from.is_tensor() == to.is_tensor() && from.shape() == to.shape(),
        "casts '{from}' to '{to}', but must keep the shape"
    );
    let (quantized, plain) =
        if is_quantized(from.element()) { (from, to.element()) } else { (to, from.element()) };
    let element = quantized.element();
    if op.is(&SCAST) {
        ensure!(
            op,
            is_quantized(element) && plain.is_signless(),
            "casts '{from}' to '{to}', but exactly one must be quantized"
        );
        let stored = element.storage_element();
        ensure!(
            op,
            stored.is_integer() && stored.width() == plain.width(),
            "has '{plain}' on one side, but '{element}' is stored as '{stored}'"
        );
    } else {
        ensure!(
            op,
            expressed_type(element) == Some(plain.id()),
            "has '{plain}' on one side, but '{element}' does not express that type"
        );
    }
    element
        .downcast::<Quantized>()
        .map_or(Ok(()), |element| scheme_fits(op, &element.scheme, quantized))
}

/// A scheme with several scales has one for each index or block of its tensor.
fn scheme_fits(op: Op<'_>, scheme: &Scheme, ty: Type<'_>) -> Result {
    let extent = |shape: &[i64], axis: u32| {
        let error = || {
            op.error(format_args!(
                "has scales along axis {axis}, but a tensor of rank {}",
                shape.len()
            ))
        };
        shape.get(axis as usize).copied().ok_or_else(error)
    };
    match scheme {
        Scheme::Any | Scheme::PerTensor(_) => {}
        Scheme::PerAxis { axis, parameters } => {
            ensure!(op, ty.is_tensor(), "has scales along an axis, but a scalar has none");
            let (size, count) =
                (ty.shape().map_or(Ok(DYNAMIC), |shape| extent(shape, *axis))?, parameters.len());
            ensure!(
                op,
                size == DYNAMIC || size == count as i64,
                "has {} for axis {axis}, but its extent is {size}",
                counted(count, "scale")
            );
        }
        Scheme::PerBlock { blocks, shape: counts, .. } => {
            let Some(shape) = ty.shape() else {
                return Err(op.error("has scales for blocks, which need a ranked tensor"));
            };
            ensure!(
                op,
                !shape.contains(&0),
                "has scales for blocks, but an empty tensor has no blocks"
            );
            let mut expected = vec![1; shape.len()];
            for &(axis, block) in blocks {
                let size = extent(shape, axis)?;
                ensure!(
                    op,
                    size == DYNAMIC || size % block == 0,
                    "has blocks of {block} along axis {axis}, but its extent is {size}"
                );
                expected[axis as usize] = if size == DYNAMIC {
                    counts.get(axis as usize).copied().unwrap_or(1)
                } else {
                    size / block
                };
            }
            ensure!(
                op,
                expected == **counts,
                "has scales of shape {counts:?}, but its blocks need {expected:?}"
            );
        }
    }
    Ok(())
}
