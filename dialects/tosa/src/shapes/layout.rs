//! Shape rules of ops that only move elements.

use tilir_ir::decl::OperandKey;
use tilir_ir::prelude::*;
use tilir_ir::types::element_count;

use super::extent::Extent;
use super::{Dims, Rule, ShapeValues, Strictness, shown, shown_values};
use crate::Role;
use crate::ops::{Pad, Slice, Tile, Transpose};
use crate::types::BlockScaled;

/// In a shape operand, a value that is left to follow from the others.
const IMPLIED: i64 = -1;

impl Rule<'_> {
    /// The input of an op that keeps its rank, and a shape operand that has `per_axis`
    /// values for each axis.
    fn input_and_list(&self, operand: OperandKey, per_axis: usize) -> Result<(Dims, ShapeValues)> {
        let list = self.integers(operand);
        let dims = self.input_of_result_rank(Some(list.len() / per_axis)).unwrap_or_default();
        let (name, length, rank) =
            (self.op.def().signature.operands[operand.group()].name, list.len(), dims.len());
        ensure!(
            self.op,
            length == rank * per_axis,
            "has a '{name}' of length {length}, but rank {rank} needs length {}",
            rank * per_axis
        );
        Ok((dims, list))
    }

    /// The elements in a block of the input, if it is block-scaled.
    fn input_block(&self) -> Option<i64> {
        let input = self.op.operand(self.position(Role::Input));
        Some(input.ty().element().downcast::<BlockScaled>()?.block_shape.size())
    }

    pub(super) fn concat(&mut self) -> Result {
        let count = self.op.num_operands();
        ensure!(self.op, count > 0, "has no operand, but needs at least one");
        let Some(mut joint) = (0..count).find_map(|index| self.dims(index)).map(Dims::from_slice)
        else {
            return Ok(());
        };
        let (rank, axis) = (joint.len(), self.axis(joint.len())?);
        let mut total = Extent::of(0);
        for index in 0..count {
            let dims = self.dims(index);
            total = total
                + dims
                    .and_then(|dims| dims.get(axis))
                    .map_or(Extent::UNKNOWN, |&size| Extent::of(size));
            let Some(dims) = dims else { continue };
            ensure!(
                self.op,
                dims.len() == rank,
                "has operands of ranks {rank} and {}, but they must be equal",
                dims.len()
            );
            for other in (0..rank).filter(|&other| other != axis) {
                joint[other] =
                    self.agree("an axis that is not joined", joint[other], dims[other])?;
            }
        }
        joint[axis] = self.size(total)?;
        self.result(&joint)
    }

    pub(super) fn pad(&mut self) -> Result {
        let (mut dims, padding) = self.input_and_list(Pad::OPERANDS.padding, 2)?;
        for (size, sides) in dims.iter_mut().zip(padding.chunks(2)) {
            let is_non_negative = sides.iter().flatten().all(|&side| side >= 0);
            if !is_non_negative && self.is_strict() {
                return Err(self.op.error(format_args!(
                    "has 'padding' {}, but no value may be negative",
                    shown_values(&padding)
                )));
            }
            *size = if is_non_negative {
                self.unverified(self.size(Extent::of(*size) + sides[0] + sides[1])?)
            } else {
                DYNAMIC
            };
        }
        self.result(&dims)
    }

    pub(super) fn slice(&mut self) -> Result {
        let (mut dims, starts) = self.input_and_list(Slice::OPERANDS.start, 1)?;
        let (_, sizes) = self.input_and_list(Slice::OPERANDS.size, 1)?;
        ensure!(
            self.op,
            starts.len() == sizes.len(),
            "has {} starts and {} sizes, but needs as many",
            starts.len(),
            sizes.len()
        );
        for (axis, extent) in dims.iter_mut().enumerate() {
            let (start, whole) = (Extent::from(starts[axis]), Extent::of(*extent));
            let size =
                if sizes[axis] == Some(IMPLIED) { whole - start } else { sizes[axis].into() };
            let is_outside = start.is(|start| start < 0)
                || size.is(|size| size < 1)
                || (whole - start - size).is(|rest| rest < 0);
            self.strictly(!is_outside, format_args!("takes {size} elements from index {start} of axis {axis}, but needs a range that is not empty and within its {whole}"))?;
            *extent = if is_outside { DYNAMIC } else { self.unverified(self.size(size)?) };
        }
        if let (Some(block), Some(&Some(start))) = (self.input_block(), starts.last()) {
            let is_aligned = Extent::from(start).divide(block).1;
            self.strictly(
                is_aligned,
                format_args!(
                    "starts the last axis at {start}, but must start at a block of {block}"
                ),
            )?;
        }
        self.result(&dims)
    }

    pub(super) fn tile(&mut self) -> Result {
        let (mut dims, multiples) = self.input_and_list(Tile::OPERANDS.multiples, 1)?;
        for (size, &multiple) in dims.iter_mut().zip(&multiples) {
            *size = match multiple {
                Some(IMPLIED) | None => DYNAMIC,
                Some(1..) => self.unverified(self.size(Extent::of(*size) * multiple)?),
                _ => {
                    return Err(self.op.error(format_args!(
                        "has 'multiples' {}, but each must be positive or -1",
                        shown_values(&multiples)
                    )));
                }
            };
        }
        self.result(&dims)
    }

    pub(super) fn transpose(&mut self) -> Result {
        let perms = Transpose(self.op).perms();
        let mut sorted = Dims::from_slice(perms);
        sorted.sort_unstable();
        let last = perms.len() as i64 - 1;
        ensure!(
            self.op,
            sorted.into_iter().eq(0..=last),
            "has 'perms' {}, but needs each axis from 0 to {last} once",
            shown_values(perms)
        );
        let keeps_blocks = self.input_block().is_none() || perms.last() == Some(&last);
        ensure!(
            self.op,
            keeps_blocks,
            "moves the last axis, but the blocks of a block-scaled tensor must stay there"
        );
        let Some(input) = self.input_of_result_rank(None) else { return Ok(()) };
        ensure!(
            self.op,
            input.len() == perms.len(),
            "has 'perms' of length {}, but the rank is {}",
            perms.len(),
            input.len()
        );
        self.result(&perms.iter().map(|&axis| input[axis as usize]).collect::<Dims>())
    }

    pub(super) fn reshape(&mut self) -> Result {
        let dims = self.reshaped()?;
        self.result(&dims)
    }

    /// The new shape, which must hold as many elements as the input.
    pub(super) fn reshaped(&self) -> Result<Dims> {
        let (input, index) = (self.input_dims(), self.position(Role::ImpliedExtent));
        // Nearly every reshape of a real model spells out its static result.
        let count = input.and_then(element_count);
        if let Some(requested) = self.operands.integers(index)
            && count.is_some()
            && count == element_count(&requested)
            && self.declared() == Some(&requested)
        {
            return Ok(requested);
        }
        let requested = self.integers(index);
        let least = i64::from(self.is_strict());
        let is_allowed = requested.iter().flatten().all(|&size| size >= least || size == IMPLIED);
        let implied = requested.iter().filter(|&&size| size == Some(IMPLIED)).count();
        ensure!(
            self.op,
            is_allowed && implied <= 1,
            "has the new shape {}, but extents must be positive, except for one -1",
            shown_values(&requested)
        );

        let mut dims: Dims = requested
            .iter()
            .map(|size| size.filter(|&size| size != IMPLIED).unwrap_or(DYNAMIC))
            .collect();
        let Extent(Some(count)) =
            input.map_or(Extent::UNKNOWN, |input| Extent::product(input.iter().copied()))
        else {
            return Ok(dims);
        };
        ensure!(self.op, count < i128::MAX, "has an input with too many elements to count");
        let mismatch = |shape: String| {
            self.op.error(format_args!("cannot give the shape {shape} to {count} elements"))
        };
        if let Some(declared) = self
            .declared()
            .filter(|declared| Extent::product(declared.iter().copied()).is(|total| total != count))
        {
            return Err(mismatch(shown(declared)));
        }
        let known = Extent::product(dims.iter().copied().filter(|&size| size > 0));
        let (rest, is_exact) = Extent(Some(count)).divide(known);
        let mut open = dims.iter_mut().filter(|size| **size <= 0);
        match (open.next(), open.next()) {
            (None, _) if known.is(|known| known != count) => {
                return Err(mismatch(shown_values(&requested)));
            }
            _ if rest.is(|rest| rest == 0) || !is_exact && self.is_strict() => {
                return Err(mismatch(shown_values(&requested)));
            }
            (Some(size @ &mut DYNAMIC), None)
                if self.strictness != Strictness::Verifier && is_exact =>
            {
                *size = self.size(rest)?
            }
            _ => {}
        }
        Ok(dims)
    }
}
