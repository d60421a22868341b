//! The attributes of `affine.parallel`.

use tilir_arith::AtomicRMWKind as Reduction;
use tilir_ir::decl::AttrForm;
use tilir_ir::num::{ApFloat, ApInt, Number};
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, Shape, attr_classes};

/// The result of a loop without iterations, from which any other starts. As upstream, a sum of floats starts
/// from 0.0.
pub fn reduction_start(kind: Reduction, ty: Type<'_>) -> Option<Number> {
    let (width, format) = (ty.width()?, ty.as_float());
    let extreme = |is_negative| {
        let largest = ApFloat::largest(format?);
        let finite = if is_negative { largest.neg() } else { largest };
        Some(ApFloat::infinity(format?, is_negative).representable().unwrap_or(finite))
    };
    Some(match kind {
        Reduction::Assign => return None,
        Reduction::Addf => ApFloat::zero(format?).into(),
        Reduction::Mulf => ApFloat::from_f64(format?, 1.0).into(),
        Reduction::Maxnumf | Reduction::Minnumf if format?.has_nan() => {
            ApFloat::nan(format?).value.into()
        }
        Reduction::Maximumf | Reduction::Maxnumf => extreme(true)?.into(),
        Reduction::Minimumf | Reduction::Minnumf => extreme(false)?.into(),
        Reduction::Addi | Reduction::Ori | Reduction::Xori | Reduction::Maxu => {
            ApInt::zero(width).into()
        }
        Reduction::Andi | Reduction::Minu => ApInt::all_ones(width).into(),
        Reduction::Muli => ApInt::one(width).into(),
        Reduction::Maxs => ApInt::signed_min(width).into(),
        Reduction::Mins => ApInt::signed_max(width).into(),
    })
}

fn decode_items<C, T>(attr: Attr<'_>) -> Option<Vec<T>>
where
    for<'a> C: AttrClass<Value<'a> = T>,
{
    attr.as_array()?.iter().map(|&item| C::decode(attr.ctx().attr(item))).collect()
}

fn group_sizes(attr: Attr<'_>) -> Option<Shape> {
    let most = tilir_ir::limits::MAX_AFFINE_INPUTS.into();
    let dense =
        attr.as_dense().filter(|it| it.ty().element() == TypeId::I32 && it.len() <= most)?;
    Some(dense.i64s()?.collect())
}

attr_classes! {
    /// One reduction for each result.
    ReductionsAttr("an array of reduction kinds", AttrForm::Full) -> Vec<Reduction> {
        decode: |attr| decode_items::<Reduction, _>(attr),
        encode: |ctx, kinds| {
            ctx.array_attr(&kinds.iter().map(|&kind| Reduction::encode(ctx, kind)).collect::<Vec<_>>())
        },
    }
    /// One step for each dimension.
    StepsAttr("an array of integers of type i64", AttrForm::Full) -> Vec<i64> {
        decode: |attr| decode_items::<I64Attr, _>(attr),
        encode: |ctx, steps| {
            ctx.array_attr(&steps.iter().map(|&step| I64Attr::encode(ctx, step)).collect::<Vec<_>>())
        },
    }
    /// How many results of a map bound each dimension.
    GroupSizesAttr("a dense list of integers of type i32", AttrForm::Full) -> Shape {
        decode: |attr| group_sizes(attr),
        encode: |ctx, sizes| {
            let ty = ctx.tensor_type(&[sizes.len() as i64], TypeId::I32);
            ctx.dense_from_i64s(ty, &sizes).expect("there is a value for each element")
        },
    }
}
