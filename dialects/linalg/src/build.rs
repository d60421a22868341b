//! Building structured ops with their bodies. Each has one result for each of its `outs` that is a tensor.
//!
//! The other ops have the usual builders, such as `INDEX::build(ctx, 0)` and `YIELD::build(&values)`.
//!
//! ```
//! use tilir_ir::affine::AffineMap;
//! use tilir_ir::{Context, Ir, Loc, Position, TypeId};
//! use tilir_linalg::{IteratorType, MATMUL, build};
//!
//! let ctx = Context::new(&[&tilir_linalg::DIALECT, &tilir_arith::DIALECT]);
//! let mut ir = Ir::new(&ctx);
//! # let region = ir.create_region();
//! # let block = ir.add_block(region, &[ctx.tensor_type(&[2, 2], TypeId::F32)], Loc::UNKNOWN);
//! # let x = ir.block(block).argument(0).id();
//! let mut b = ir.builder(Position::End(block), Loc::UNKNOWN);
//! let product = build::named(&mut b, &MATMUL, &[x, x], x);
//! let maps = [AffineMap::identity(2), AffineMap::identity(2)];
//! let negated = build::generic(&mut b, &[product], &[x], &maps, &[IteratorType::Parallel; 2], |b, elements| {
//!     [b.create_value(tilir_arith::NEGF::build(elements[0]))]
//! });
//! assert_eq!(tilir_ir::verify(ir.op(negated)), Ok(()));
//! ```

use tilir_ir::ValueIds;
use tilir_ir::affine::AffineMap;
use tilir_ir::prelude::*;
use tilir_shaped::Mixed;

use crate::attrs::{affine_maps, iterator_types};
use crate::body::{add_implied_body, element_types};
use crate::structured::tensor_types;
use crate::syntax::named::spell_out_maps;
use crate::{BROADCAST, FILL, GENERIC, INDEX, IteratorType, MAP, REDUCE, TRANSPOSE, YIELD};

/// A `linalg.generic`, with one map for each operand. `body` gets one element of each operand, and returns one for
/// each of `outs`.
///
/// # Panics
/// If a map uses a dimension that it does not have.
pub fn generic<Yielded: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    ins: &[ValueId],
    outs: &[ValueId],
    maps: &[AffineMap],
    iterators: &[IteratorType],
    body: impl FnOnce(&mut Builder<'_>, &[ValueId]) -> Yielded,
) -> OpId {
    let region = body_region(b, ins, outs, body);
    let ctx = b.ctx();
    let (maps, iterators) = (affine_maps(ctx, maps), iterator_types(ctx, iterators));
    let state = GENERIC::build(ctx, ins, outs, &maps, &iterators, region);
    create(b, state, outs)
}

/// A `linalg.reduce` over `dimensions`, which ascend. `body` gets one element of each input and then each running
/// value, and returns the next running values.
pub fn reduce<Yielded: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    ins: &[ValueId],
    inits: &[ValueId],
    dimensions: &[i64],
    body: impl FnOnce(&mut Builder<'_>, &[ValueId]) -> Yielded,
) -> OpId {
    let region = body_region(b, ins, inits, body);
    let state = REDUCE::build(b.ctx(), ins, inits, dimensions, region);
    create(b, state, inits)
}

/// A `linalg.map`. `body` gets one element of each input and of `init`, and returns the new element.
pub fn map(
    b: &mut Builder<'_>,
    ins: &[ValueId],
    init: ValueId,
    body: impl FnOnce(&mut Builder<'_>, &[ValueId]) -> ValueId,
) -> ValueId {
    let region = body_region(b, ins, &[init], |b, elements| [body(b, elements)]);
    let op = create(b, MAP::build(ins, init, region), &[init]);
    written(b, op, init)
}

/// A `linalg.index`, for the body of a structured op.
pub fn index(b: &mut Builder<'_>, dimension: usize) -> ValueId {
    let state = INDEX::build(b.ctx(), dimension as i64);
    b.create_value(state)
}

/// A `linalg.fill`; see [`named`].
pub fn fill(b: &mut Builder<'_>, value: ValueId, init: ValueId) -> ValueId {
    named(b, &FILL, &[value], init)
}

/// A `linalg.transpose`, whose dimension `i` is the input's `permutation[i]`; see [`named`].
pub fn transpose(
    b: &mut Builder<'_>,
    input: ValueId,
    init: ValueId,
    permutation: &[i64],
) -> ValueId {
    let permutation = b.ctx().int_array_attr(TypeId::I64, permutation);
    named_with(b, &TRANSPOSE, &[input], init, &[("permutation", permutation)])
}

/// A `linalg.broadcast` that adds `dimensions`; see [`named`].
pub fn broadcast(
    b: &mut Builder<'_>,
    input: ValueId,
    init: ValueId,
    dimensions: &[i64],
) -> ValueId {
    let dimensions = b.ctx().int_array_attr(TypeId::I64, dimensions);
    named_with(b, &BROADCAST, &[input], init, &[("dimensions", dimensions)])
}

/// A convolution or a pooling with strides and dilations; see [`named`].
pub fn windowed(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    ins: &[ValueId],
    init: ValueId,
    strides: &[i64],
    dilations: &[i64],
) -> ValueId {
    let ctx = b.ctx();
    let attrs = [("strides", strides), ("dilations", dilations)].map(|(name, values)| {
        let ty = ctx.tensor_type(&[values.len() as i64], TypeId::I64);
        (name, ctx.dense_from_i64s(ty, values).expect("the type fits the values"))
    });
    named_with(b, def, ins, init, &attrs)
}

/// An op whose body follows from its name, such as [`MATMUL`](static@crate::MATMUL). Returns its result, or `init` if
/// that is a memref. If the op cannot compute on these element types, it gets a body that the verifier refuses.
pub fn named(b: &mut Builder<'_>, def: &'static OpDef, ins: &[ValueId], init: ValueId) -> ValueId {
    named_with(b, def, ins, init, &[])
}

/// A [`named`] op with inherent attributes, such as `indexing_maps` or `cast`.
pub fn named_with(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    ins: &[ValueId],
    init: ValueId,
    attrs: &[(&str, AttrId)],
) -> ValueId {
    let mut state = OpState::grouped(def, &[ins, &[init]]).or_at(b.loc);
    attrs.iter().for_each(|&(name, value)| state.set_inherent(name, value));
    spell_out_maps(b.ir, &mut state);
    // On an error the block stays empty, which the verifier reports.
    let _ = add_implied_body(b.ir, &mut state);
    let op = create(b, state, &[init]);
    written(b, op, init)
}

/// Gives a named op that was made with an empty region what its text would give it: its body, and its default maps.
pub fn complete(ir: &mut Ir, op: OpId) -> Result {
    let made = ir.op(op);
    let region = made.regions().next().filter(|region| region.is_empty());
    let region = region.ok_or_else(|| made.error("has no empty region"))?.id();
    let mut state = OpState::like(made);
    spell_out_maps(ir, &mut state);
    let outcome = add_implied_body(ir, &mut state);
    let body = ir.region(state.regions[0]).entry().expect("it was just made").id();
    if outcome.is_err() {
        ir.erase_block(body);
        return outcome;
    }
    ir.move_blocks(state.regions[0], region, None);
    state.slots.iter().enumerate().for_each(|(slot, &attr)| ir.set_slot(op, slot, attr));
    Ok(())
}

fn body_region<Yielded: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    ins: &[ValueId],
    outs: &[ValueId],
    body: impl FnOnce(&mut Builder<'_>, &[ValueId]) -> Yielded,
) -> RegionId {
    let types = element_types(b.ir, ins.iter().chain(outs).copied());
    b.region(&types, |b, elements| {
        let yielded: ValueIds = body(b, elements).into_iter().collect();
        b.create(YIELD::build(&yielded));
    })
}

fn create(b: &mut Builder<'_>, state: OpState, outs: &[ValueId]) -> OpId {
    let types = tensor_types(outs.iter().map(|&out| b.ir.value(out)));
    b.create(state.results(&types))
}

fn written(b: &Builder<'_>, op: OpId, init: ValueId) -> ValueId {
    b.ir.op(op).results().next().map_or(init, Value::id)
}

/// The size of a dimension of a ranked tensor or memref. Only a dynamic one builds ops.
pub fn size_of(b: &mut Builder<'_>, source: ValueId, dimension: usize) -> Mixed {
    let ty = b.ir.value(source).ty();
    let (size, is_tensor) = (ty.shape().unwrap_or_default()[dimension], ty.is_tensor());
    if size != tilir_ir::DYNAMIC {
        return Mixed::Static(size);
    }
    let dimension = index_value(b, Mixed::Static(dimension as i64));
    Mixed::Dynamic(match is_tensor {
        true => b.create_value(tilir_tensor::DIM::build(source, dimension)),
        false => b.create_value(tilir_memref::DIM::build(source, dimension)),
    })
}

/// An index as a value, which is a new constant for a static one.
pub fn index_value(b: &mut Builder<'_>, index: Mixed) -> ValueId {
    match index {
        Mixed::Static(number) => tilir_arith::int_constant(b, TypeId::INDEX, number),
        Mixed::Dynamic(value) => value,
    }
}
