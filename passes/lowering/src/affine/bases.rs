//! `affine.linearize_index` and `affine.delinearize_index` as arith ops.

use tilir_affine::{Delinearize, Linearize};
use tilir_arith::{ADDI, DIVSI, FLOORDIVSI, IntegerOverflowFlags, MULI, REMSI};
use tilir_ir::ValueIds;
use tilir_ir::conversion::ConversionRewriter;
use tilir_ir::interfaces::Loop;
use tilir_ir::prelude::*;
use tilir_shaped::Mixed;

use super::expressions::wrap_around;
use crate::ints::Arithmetic;

const NSW: IntegerOverflowFlags = IntegerOverflowFlags::NSW;

/// The stride of each index but the last, as values of the type of the op's results.
fn strides(
    rw: &mut ConversionRewriter<'_>,
    id: OpId,
    basis: &[Option<Mixed>],
    are_positive: bool,
) -> Result<ValueIds> {
    let (op, ty) = (rw.op(id), rw.op(id).result(0).type_id());
    let sizes: Vec<_> = basis[1..].iter().flatten().copied().collect();
    let mut numbers = sizes.iter().map(|size| size.stored()).filter(|&size| size != DYNAMIC).rev();
    ensure!(
        op,
        numbers.try_fold(1, i64::checked_mul).is_some(),
        "has sizes whose product overflows"
    );

    let flags = if are_positive { NSW | IntegerOverflowFlags::NUW } else { NSW };
    let b = &mut rw.builder();
    let (mut known, mut unknown, mut strides) = (1, None, ValueIds::new());
    for size in sizes.into_iter().rev() {
        match size {
            Mixed::Static(size) => known *= size,
            Mixed::Dynamic(size) => {
                let size = broadcast(b, size, ty);
                unknown =
                    Some(unknown.map_or(size, |product| b.flagged(&MULI, product, size, flags)));
            }
        }
        strides.push(match unknown {
            Some(product) if known == 1 => product,
            _ => {
                let known = b.splat(ty, known);
                unknown.map_or(known, |product| b.flagged(&MULI, product, known, flags))
            }
        });
    }
    strides.reverse();
    Ok(strides)
}

fn broadcast(b: &mut Builder<'_>, value: ValueId, ty: TypeId) -> ValueId {
    if ty == TypeId::INDEX {
        return value;
    }
    b.create_value(
        OpState::named(b.ctx(), "vector.broadcast", b.loc).operands(&[value]).results(&[ty]),
    )
}

pub(super) fn delinearize(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let (linear, basis) =
        (Delinearize(rw.op(id)).linear_index().id(), Delinearize(rw.op(id)).basis());
    let strides = strides(rw, id, &basis, true)?;
    let Some(&outermost) = strides.first() else { return rw.replace(id, &[linear]) };
    let b = &mut rw.builder();
    let zero = b.like(linear, 0);
    let mut indices = vec![b.binary(&FLOORDIVSI, linear, outermost)];
    for (position, &stride) in strides.iter().enumerate() {
        let remainder = b.binary(&REMSI, linear, stride);
        let rest = wrap_around(b, remainder, stride, zero, NSW);
        indices.push(strides.get(position + 1).map_or(rest, |&next| b.binary(&DIVSI, rest, next)));
    }
    rw.replace(id, &indices)
}

/// How many of the loops around an op a value is defined outside of.
fn invariant_depth(value: Value<'_>, user: Op<'_>) -> usize {
    let owner = value.block().and_then(Block::parent);
    let inside = user.ancestors().skip(1).take_while(|&outer| Some(outer) != owner);
    inside.filter(|outer| outer.interface::<Loop>().is_some()).count()
}

pub(super) fn linearize(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let view = Linearize(rw.op(id));
    let (basis, disjoint) = (view.basis(), view.disjoint());
    let mut terms: Vec<_> =
        view.multi_index().map(|it| (it.id(), invariant_depth(it, view.0))).collect();
    let strides = strides(rw, id, &basis, disjoint)?;
    let b = &mut rw.builder();
    for ((term, _), stride) in terms.iter_mut().zip(strides) {
        *term = b.flagged(&MULI, *term, stride, NSW);
    }
    // The terms that change least often are added first, so that their sum can be hoisted.
    terms.sort_by_key(|&(_, depth)| std::cmp::Reverse(depth));
    let sum = terms
        .into_iter()
        .map(|(term, _)| term)
        .reduce(|sum, term| b.flagged(&ADDI, sum, term, NSW));
    rw.replace(id, sum.as_slice())
}
