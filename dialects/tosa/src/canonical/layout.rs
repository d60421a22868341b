//! Folds and patterns of ops that only move elements.

use smallvec::smallvec;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, Rewriter, require};
use tilir_ir::types::{count_dynamic, flat_index};

use super::{Folding, with_result_type};
use crate::build::{const_shape, written_extents};
use crate::ops::{
    Concat, GATHER, Opcode, Pad, RESHAPE, Reshape, RowGather, SLICE, Slice, TRANSPOSE, Tile,
    Transpose,
};
use crate::shapes::{self, Dims};
use crate::target::{Level, Limit, Target};
use crate::{Role, scalar_integer, shape_values, signatures};

impl Folding<'_, '_> {
    /// The result as a splat, if the input is one.
    fn moved_splat(&self) -> Option<Folded> {
        let input = self.input_position();
        self.splat(input)?;
        self.filled_from(self.constants[input]?.as_dense()?, 0).map(Folded::from)
    }

    /// Concatenations along one axis are one, as long as the target's level allows its list.
    pub(super) fn concat(&self) -> Option<Folded> {
        let outer = Concat(self.op);
        let inner = |operand| {
            Value::defined_as::<Concat>(operand)
                .filter(|inner| inner.axis() == outer.axis() && inner.0 != outer.0)
        };
        if outer.input1().all(|operand| inner(operand).is_none()) {
            require(outer.input1().len() == 1)?;
            return with_result_type(self.op, self.op.only_operand()).map(Folded::from);
        }
        let parts = |operand| inner(operand).map_or(1, |inner| inner.0.num_operands());
        require(
            outer.input1().map(parts).sum::<usize>() as u64
                <= Limit::ListLength.at(Target::of(self.op).level()),
        )?;
        let parts = |operand| {
            inner(operand).map_or_else(|| [operand.id()][..].into(), |inner| inner.input1().ids())
        };
        Some(Folded::update(OpState {
            operands: outer.input1().flat_map(parts).collect(),
            ..OpState::like(self.op)
        }))
    }

    pub(super) fn reshape(&self) -> Option<Folded> {
        let input = Reshape(self.op).input1();
        // The number of elements fixes one unknown extent, but not two.
        if let Some(same) =
            self.unchanged_if(input.ty().shape().is_some_and(|dims| count_dynamic(dims) < 2))
        {
            return Some(same);
        }
        if let Some(inner) = input.defined_as::<Reshape>() {
            return Some(Folded::with_operand(self.op, Reshape::OPERANDS.input1, inner.input1()));
        }
        let (constant, ty, ctx) =
            (self.constants[Reshape::OPERANDS.input1]?, self.constant_type()?.id(), self.op.ctx());
        match constant.kind() {
            AttrKind::DenseResource { resource, .. } => {
                Some(ctx.resource_attr(ty, *resource).into())
            }
            // With another user, the data would be in the file twice.
            AttrKind::Dense { data, .. } if input.has_one_use() => {
                ctx.dense_attr(ty, data.clone()).map(Folded::from)
            }
            _ => self.moved_splat(),
        }
    }

    pub(super) fn slice(&self) -> Option<Folded> {
        let (dims, keys) = (Slice(self.op).input1().ty().shape()?, Slice::OPERANDS);
        let (start, size) = (self.shape_values(keys.start), self.shape_values(keys.size));
        let is_whole = |(start, size): (&Dims, &Dims)| {
            let extents = written_extents(dims);
            (0..dims.len())
                .all(|axis| start[axis] == 0 && [-1, extents[axis]].contains(&size[axis]))
        };
        let same = self.unchanged_if(
            !dims.contains(&DYNAMIC) || start.as_ref().zip(size.as_ref()).is_some_and(is_whole),
        );
        same.or_else(|| self.moved_splat()).or_else(|| {
            let elements = self.constants[keys.input1]?
                .as_dense()
                .filter(|_| self.result_type().element_count() == Some(1))?;
            self.filled_from(elements, flat_index(dims, &start?)?).map(Folded::from)
        })
    }

    pub(super) fn transpose(&self) -> Option<Folded> {
        self.moved_splat().or_else(|| self.unchanged_if(Transpose(self.op).perms().is_sorted()))
    }
}

/// A concatenation of one tensor only changes what is known of its shape.
pub(crate) fn concat_of_one(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    require(op.num_operands() == 1)?;
    rw.replace_with(id, tilir_tensor::CAST::build(op.only_operand()));
    Some(())
}

/// Two transposes are one.
pub(crate) fn transpose_of_transpose(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Transpose(rw.op(id));
    let inner = outer
        .input1()
        .defined_as::<Transpose>()
        .filter(|inner| inner.perms().len() == outer.perms().len())?;
    let perms: Dims = outer.perms().iter().map(|&axis| inner.perms()[axis as usize]).collect();
    rw.replace_with(id, TRANSPOSE::build(rw.ctx(), inner.input1(), &perms));
    Some(())
}

/// A transpose that moves only axes of extent 1 is a reshape, unless it can still merge with another.
pub(crate) fn transpose_as_reshape(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let transpose = Transpose(rw.op(id));
    let (input, perms) = (transpose.input1(), transpose.perms());
    let dims = input.ty().shape()?;
    require(perms.iter().filter(|&&axis| dims[axis as usize] != 1).is_sorted())?;
    require(
        input.defined_by(&TRANSPOSE).is_none()
            && !transpose.output().users().any(|user| user.is(&TRANSPOSE)),
    )?;
    // An unknown extent becomes a -1, which no target allows.
    require(
        count_dynamic(dims) == 0
            || count_dynamic(dims) == 1 && Target::attached(transpose.0).is_none(),
    )?;
    let (input, moved) =
        (input.id(), perms.iter().map(|&axis| dims[axis as usize]).collect::<Dims>());
    let shape = const_shape(&mut rw.builder(), &written_extents(&moved));
    rw.replace_with(id, RESHAPE::build(input, shape));
    Some(())
}

/// The start and size of a slice whose shapes are constants and which is valid.
fn slice_bounds(slice: Slice<'_>) -> Option<(Dims, Dims)> {
    let bounds = (shape_values(slice.start())?, shape_values(slice.size())?);
    shapes::check_exact(slice.0).ok().map(|()| bounds)
}

/// A slice that lies within one part of a concatenation is a slice of that part.
pub(crate) fn slice_of_concat(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let slice = Slice(rw.op(id));
    let concat = slice.input1().defined_as::<Concat>()?;
    concat.output().ty().static_shape()?;
    let ((mut start, size), axis) = (slice_bounds(slice)?, usize::try_from(concat.axis()).ok()?);
    // No level allows a longer list, and many slices of one would each search all of it.
    for part in concat.input1().take(Limit::ListLength.at(Level::None) as usize) {
        let extent = *part.ty().static_shape()?.get(axis)?;
        if start[axis] < extent {
            require((1..=extent - start[axis]).contains(&size[axis]))?;
            let part = part.id();
            let (start, size) =
                (const_shape(&mut rw.builder(), &start), const_shape(&mut rw.builder(), &size));
            rw.replace_with(id, SLICE::build(part, start, size));
            return Some(());
        }
        start[axis] -= extent;
    }
    None
}

/// Padding that the only user slices off again need not be added.
pub(crate) fn slice_of_pad(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let slice = Slice(rw.op(id));
    let pad = slice.input1().defined_as::<Pad>().filter(|pad| pad.output().has_one_use())?;
    let (dims, old_padding, (mut start, size)) =
        (pad.input1().ty().shape()?, shape_values(pad.padding())?, slice_bounds(slice)?);
    require(start.len() == dims.len() && shapes::check_exact(pad.0).is_ok())?;
    let (mut padding, mut padded) = (old_padding.clone(), Dims::from_slice(dims));
    for (axis, sides) in padding.chunks_mut(2).enumerate() {
        if dims[axis] == DYNAMIC {
            require(start[axis] == 0 && size[axis] == -1)?;
            continue;
        }
        let (before, whole) = (sides[0], sides[0] + dims[axis] + sides[1]);
        let end = if size[axis] == -1 {
            whole
        } else {
            start[axis].checked_add(size[axis]).filter(|&end| end <= whole)?
        };
        sides[0] = (before - start[axis]).max(0);
        sides[1] = (end - before - dims[axis]).max(0);
        start[axis] = (start[axis] - before).max(0);
        padded[axis] = sides[0] + dims[axis] + sides[1];
    }
    require(padding != old_padding)?;
    let (size, mut state) = (slice.size().id(), OpState::like(pad.0));
    state.result_types = smallvec![pad.output().ty().with_shape(&padded)];
    state.operands[Pad::OPERANDS.padding] = const_shape(&mut rw.builder(), &padding);
    let padded = rw.build_value(state);
    let start = const_shape(&mut rw.builder(), &start);
    rw.replace_with(id, SLICE::build(padded, start, size));
    Some(())
}

/// A size of -1 becomes the extent that the result's type has.
pub(crate) fn slice_with_implied_size(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let slice = Slice(rw.op(id));
    let (dims, size) = (slice.output().ty().shape()?, shape_values(slice.size())?);
    let known: Dims = size
        .iter()
        .zip(dims)
        .map(|(&size, &extent)| if size == -1 && extent != DYNAMIC { extent } else { size })
        .collect();
    require(known != size)?;
    let size = const_shape(&mut rw.builder(), &known);
    rw.set_operand(id, Slice::OPERANDS.size, size);
    Some(())
}

/// A tile of axes of extent 1 is not needed by an op that broadcasts them anyway.
pub(crate) fn tile_before_broadcast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let tile = Tile(rw.op(id));
    let operand = tile.output().uses().next().filter(|_| tile.output().has_one_use())?;
    let (user, index) = (operand.user(), operand.index());
    let positions = Opcode::of(user)?.positions(user, Role::Broadcast);
    require(positions.clone().count() == 2 && positions.clone().any(|position| position == index))?;
    let other = user.operand(positions.into_iter().find(|&position| position != index)?);
    let (from, to) = (tile.input1().ty().shape()?, tile.output().ty().static_shape()?);
    let (other, multiples) = (other.ty().shape()?, shape_values(tile.multiples())?);
    let is_supplied =
        |axis: usize| from[axis] == 1 && other[axis] == to[axis] && multiples[axis] == to[axis];
    require(
        (0..to.len())
            .all(|axis| multiples[axis] == 1 && from[axis] == to[axis] || is_supplied(axis)),
    )?;
    rw.replace(id, &[tile.input1().id()]);
    Some(())
}

/// Gathering one row for each index is a plain gather, where the target has that for the types.
pub(crate) fn single_row_gather(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let gather = RowGather(rw.op(id));
    require(scalar_integer(gather.row_count())? == 1)?;
    let types = [gather.values().ty(), gather.indices().ty()];
    require(
        Target::attached(gather.0)
            .is_none_or(|target| signatures::allows(target, Opcode::Gather, &types)),
    )?;
    rw.replace_with(id, GATHER::build(gather.values(), gather.indices()));
    Some(())
}
