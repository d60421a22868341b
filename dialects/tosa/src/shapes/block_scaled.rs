//! Shape rules of ops that take values and their scales as two tensors. The scales have the shape of
//! the values, but for the last axis, which has one scale for each block.

use tilir_ir::AttrClass;
use tilir_ir::prelude::*;

use super::extent::{Extent, compatible, unify};
use super::{Dims, Rule, shown};
use crate::BlockSize;

/// The values that share one scale.
const BLOCK: i64 = BlockSize::ThirtyTwo as i64;

impl Rule<'_> {
    fn block_size(&self) -> BlockSize {
        self.op.slot(0).and_then(BlockSize::decode).unwrap_or(BlockSize::One)
    }

    pub(super) fn block_size_32(&self) -> Result {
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

    /// The extents of the values in operand `index`, whose scales are the next operand.
    pub(super) fn scaled<const N: usize>(&self, index: usize) -> Result<[i64; N]> {
        let mut values = self.fixed::<N>(index)?;
        self.join_scales(&mut values, self.dims(index + 1))?;
        Ok(values)
    }

    /// Whether an op with `others` operands after its list of values and scales has scales.
    fn has_scales(&self, others: usize) -> Result<bool> {
        let (count, results) = (self.op.num_operands() - others, self.op.num_results());
        ensure!(
            self.op,
            count == 1 || count == 2,
            "has a list of {count} tensors, but takes values, or values and scales"
        );
        ensure!(
            self.op,
            results == count,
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
            _ => self.block_size_32()?,
        }
        Ok(count == 2)
    }

    /// States the first result, which holds values, and the second, which holds their scales.
    fn scaled_results(&mut self, values: &[i64]) -> Result {
        self.result(0, values)?;
        if let Some(mut declared) = self.declared(0).map(Dims::from_slice) {
            self.join_scales(&mut declared, self.declared(1))?;
        }
        self.result(1, &self.scales_for(values)?)
    }

    pub(super) fn cast_from_block_scaled(&mut self) -> Result {
        self.block_size_32()?;
        let Some(mut values) = self.dims(0).map(Dims::from_slice) else { return Ok(()) };
        self.join_scales(&mut values, self.dims(1))?;
        self.result(0, &values)
    }

    pub(super) fn cast_to_block_scaled(&mut self) -> Result {
        self.block_size_32()?;
        self.input_of_result_rank(None).map_or(Ok(()), |values| self.scaled_results(&values))
    }

    pub(super) fn block_scaled_reshape(&mut self) -> Result {
        if !self.has_scales(1)? {
            return self.reshape();
        }
        if let Some(mut values) = self.dims(0).map(Dims::from_slice) {
            self.join_scales(&mut values, self.dims(1))?;
        }
        self.scaled_results(&self.reshaped(self.dims(0), 2)?)
    }

    pub(super) fn block_scaled_gather(&mut self) -> Result {
        if !self.has_scales(2)? {
            return self.gather(0, 1);
        }
        self.scaled::<3>(0)?;
        self.gather(0, 2)?;
        self.gather(1, 2)
    }
}
