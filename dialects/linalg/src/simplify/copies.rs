//! Ops that only move elements.

use tilir_ir::interfaces::Constants;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, Rewriter, require};
use tilir_ir::{Definition, Shape, ValueIds};
use tilir_shaped::Mixed;
use tilir_tensor::{EMPTY, cast_to};

use super::{moved_splat, on_tensors, replace_by};
use crate::build::size_of;
use crate::indexing::{inverse, projected_loops};
use crate::structured::shape_of;
use crate::{BROADCAST, Broadcast, Structured, TRANSPOSE, Transpose, build};

/// An op that visits each element once, and yields it as it is.
pub fn identity(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let structured = Structured(rw.op(op));
    require(structured.body().first_op() == structured.body().last_op())?;
    let maps = structured.maps();
    require(maps.iter().all(|map| *map == maps[0]))?;
    require(projected_loops(maps.first()?)?.len() == maps[0].dims as usize)?;
    let mut sources = ValueIds::new();
    for (yielded, output) in structured.yielded().zip(structured.outputs()) {
        let Definition::Argument(block, index) = yielded.definition()? else { return None };
        require(block == structured.body())?;
        let (source, ty) = (structured.0.operand(index), output.ty());
        require(match structured.is_on_memrefs() {
            true => source == output,
            false => {
                source.ty().has_compatible_shape(ty)
                    && source.ty() == ty.with_shape(shape_of(source))
            }
        })?;
        sources.push(source.id());
    }
    drop(maps);
    let (types, loc) = (structured.0.results().type_ids(), structured.0.loc());
    let cast = |(&source, ty)| cast_to(rw, Position::Before(op), source, ty, loc);
    let results: ValueIds = sources.iter().zip(types).map(cast).collect();
    rw.replace(op, &results);
    Some(())
}

/// A `linalg.copy` between different tensors stays, since it tells bufferization where the result goes.
pub fn copy_to_itself(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    require(rw.op(op).operand(0) == rw.op(op).operand(1))?;
    identity(rw, op)
}

pub fn fold_transpose(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    Transpose(on_tensors(op)?).permutation().is_sorted().then(|| Transpose(op).input().into())
}

pub fn transpose_of_splat(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let splat = moved_splat(rw.op(op), Transpose(rw.op(op)).input().constant())?;
    let constant = rw.constant(splat, rw.op(op).only_result().type_id())?;
    rw.replace(op, &[constant]);
    Some(())
}

pub fn transpose_of_transpose(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = Transpose(on_tensors(rw.op(op))?);
    let inner = Transpose(on_tensors(outer.input().defined_by(&TRANSPOSE)?)?);
    let permutation: Shape =
        outer.permutation().iter().map(|&at| inner.permutation()[at as usize]).collect();
    let (input, init) = (inner.input().id(), outer.init().id());
    replace_by(rw, op, |b| build::transpose(b, input, init, &permutation))
}

/// The dimensions of a broadcast's result that come from its input.
fn kept_dimensions(broadcast: Broadcast<'_>) -> Shape {
    (0..shape_of(broadcast.init()).len() as i64)
        .filter(|at| !broadcast.dimensions().contains(at))
        .collect()
}

/// Transposes the smaller tensor.
pub fn transpose_of_broadcast(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = Transpose(on_tensors(rw.op(op))?);
    require(transpose.input().has_one_use())?;
    let broadcast = Broadcast(on_tensors(transpose.input().defined_by(&BROADCAST)?)?);
    let (kept, inverse) = (kept_dimensions(broadcast), inverse(transpose.permutation()));
    let added: Shape = broadcast.dimensions().iter().map(|&at| inverse[at as usize]).collect();
    let in_input = |from: &i64| kept.iter().position(|at| at == from).map(|at| at as i64);
    let permutation: Shape = transpose.permutation().iter().filter_map(in_input).collect();
    let sizes = Shape::from(shape_of(broadcast.input()));
    let shape: Shape = permutation.iter().map(|&from| sizes[from as usize]).collect();
    let ty = rw.ctx().tensor_type(&shape, broadcast.input().ty().element().id());
    let (input, init) = (broadcast.input().id(), transpose.init().id());
    replace_by(rw, op, |b| {
        let sizes: Vec<_> =
            (0..sizes.len()).map(|dimension| size_of(b, input, dimension)).collect();
        let dynamic = |&from: &i64| {
            if let Mixed::Dynamic(size) = sizes[from as usize] { Some(size) } else { None }
        };
        let dynamic: ValueIds = permutation.iter().filter_map(dynamic).collect();
        let empty = b.create_value(EMPTY::build(&dynamic).results(&[ty]));
        let transposed = build::transpose(b, input, empty, &permutation);
        build::broadcast(b, transposed, init, &added)
    })
}

pub fn broadcast_of_broadcast(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = Broadcast(on_tensors(rw.op(op))?);
    let inner = Broadcast(on_tensors(outer.input().defined_by(&BROADCAST)?)?);
    let kept = kept_dimensions(outer);
    let mut added: Shape = inner.dimensions().iter().map(|&at| kept[at as usize]).collect();
    added.extend_from_slice(outer.dimensions());
    added.sort_unstable();
    let (input, init) = (inner.input().id(), outer.init().id());
    replace_by(rw, op, |b| build::broadcast(b, input, init, &added))
}
