//! Shape rules of ops that take values and their scales as two tensors. The scales have the shape of
//! the values, but for the last axis, which has one scale for each block.

use tilir_ir::decl::OperandIndex;
use tilir_ir::prelude::*;

use super::extent::{Extent, compatible, unify};
use super::{Dims, Rule, Strictness, shown};
use crate::ops::{
    CastFromBlockScaled, CastToBlockScaled, Conv2dBlockScaled, MatMulTBlockScaled,
    ReshapeBlockScaled, RowGatherBlockScaled,
};
use crate::{BlockSize, Role};

/// The values that share one scale.
const BLOCK: i64 = BlockSize::ThirtyTwo as i64;

impl Rule<'_> {
    fn block_size(&self) -> BlockSize {
        match_op!(self.op, {
            op @ CastFromBlockScaled | CastToBlockScaled | Conv2dBlockScaled | MatMulTBlockScaled
                | ReshapeBlockScaled | RowGatherBlockScaled => op.block_size(),
            _ => BlockSize::One,
        })
    }

    pub(super) fn check_block_size(&self) -> Result {
        let size = self.block_size();
        ensure!(
            self.op,
            size == BlockSize::ThirtyTwo,
            "has {size}, but values with scales need {}",
            BlockSize::ThirtyTwo
        );
        Ok(())
    }

    /// The shape of the scales for `values`.
    fn scales_for(&self, values: &[i64]) -> Result<Dims> {
        let mut scales = Dims::from_slice(values);
        let Some(last) = scales.last_mut() else {
            return Err(self.op.error("has values of rank 0, but blocks need an axis"));
        };
        let (blocks, is_exact) = Extent::of(*last).divide(BLOCK);
        ensure!(
            self.op,
            is_exact,
            "has values of shape {}, but the last axis must hold whole blocks of {BLOCK}",
            shown(values)
        );
        *last = self.size(blocks)?;
        Ok(scales)
    }

    /// Adds to the extents of values what the extents of their scales tell.
    fn join_scales(&self, values: &mut [i64], scales: Option<&[i64]>) -> Result {
        let expected = self.scales_for(values)?;
        let Some(scales) = scales else { return Ok(()) };
        ensure!(
            self.op,
            compatible(scales, &expected),
            "has scales of shape {}, but its values need {}",
            shown(scales),
            shown(&expected)
        );
        let last = values.len() - 1;
        for axis in 0..last {
            values[axis] = unify(values[axis], scales[axis]).unwrap_or(values[axis]);
        }
        Ok(())
    }

    /// The extents of values of rank `N`, with what their scales tell.
    pub(super) fn scaled<const N: usize>(
        &self,
        values: impl OperandIndex,
        scales: impl OperandIndex,
    ) -> Result<[i64; N]> {
        let mut values = self.dims_of_rank::<N>(values)?;
        self.join_scales(&mut values, self.dims(scales))?;
        Ok(values)
    }

    /// The position of the scales, in an op whose input is a list of values and perhaps scales.
    fn listed_scales(&self) -> Result<Option<usize>> {
        let inputs = self.opcode.positions(self.op, Role::Input);
        let (count, results) = (inputs.clone().count(), self.op.num_results());
        let is_being_built = results == 0 && self.strictness == Strictness::Inference;
        ensure!(
            self.op,
            count == 1 || count == 2,
            "has a list of {count} tensors, but takes values, or values and scales"
        );
        ensure!(
            self.op,
            results == count || is_being_built,
            "has {}, but needs one for each of its {count} tensors",
            counted(results, "result")
        );
        let size = self.block_size();
        match count {
            1 => ensure!(
                self.op,
                size == BlockSize::One,
                "has {size}, but values without scales need {}",
                BlockSize::One
            ),
            _ => self.check_block_size()?,
        }
        Ok(inputs.last().filter(|_| count == 2))
    }

    /// States the first result, which holds values, and the second, which holds their scales.
    fn scaled_results(&mut self, values: &[i64]) -> Result {
        let declared_values = self.declared();
        self.result(values)?;
        if let Some(mut declared_values) = declared_values.map(Dims::from_slice) {
            self.join_scales(&mut declared_values, self.declared())?;
        }
        self.result(&self.scales_for(values)?)
    }

    pub(super) fn cast_from_block_scaled(&mut self) -> Result {
        self.check_block_size()?;
        let Some(mut values) = self.input_dims().map(Dims::from_slice) else { return Ok(()) };
        self.join_scales(&mut values, self.dims(CastFromBlockScaled::OPERANDS.input_scale))?;
        self.result(&values)
    }

    pub(super) fn cast_to_block_scaled(&mut self) -> Result {
        self.check_block_size()?;
        self.input_of_result_rank(None).map_or(Ok(()), |values| self.scaled_results(&values))
    }

    pub(super) fn block_scaled_reshape(&mut self) -> Result {
        let Some(scales) = self.listed_scales()? else { return self.reshape() };
        if let Some(mut values) = self.input_dims().map(Dims::from_slice) {
            self.join_scales(&mut values, self.dims(scales))?;
        }
        self.scaled_results(&self.reshaped()?)
    }

    pub(super) fn block_scaled_gather(&mut self) -> Result {
        let values = self.position(Role::Input);
        let Some(scales) = self.listed_scales()? else { return self.gather(values) };
        self.scaled::<3>(values, scales)?;
        self.gather(values)?;
        self.gather(scales)
    }
}
