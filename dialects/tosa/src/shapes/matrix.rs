//! Shape rules of ops on batches of matrices: products, Fourier transforms, gathers and scatter.

use smallvec::smallvec;
use tilir_ir::prelude::*;

use super::extent::{Extent, broadcast};
use super::{Dims, Rule, shown};
use crate::Role;
use crate::ops::{
    Fft2d, MatMul, MatMulTBlockScaled, Opcode, Rfft2d, RowGather, RowGatherBlockScaled, Scatter,
};

impl Rule<'_> {
    pub(super) fn matmul(&mut self) -> Result {
        let (a, b) = (self.dims(MatMul::OPERANDS.a), self.dims(MatMul::OPERANDS.b));
        let least_rank = a.map_or(2, <[i64]>::len).max(b.map_or(2, <[i64]>::len));
        let declared_rank = self.declared().map(<[i64]>::len);
        let rank = if a.is_some() && b.is_some() {
            Some(least_rank)
        } else {
            declared_rank.map(|rank| rank.max(least_rank))
        };
        let aligned = |dims: Option<&[i64]>| -> Result<Dims> {
            let mut aligned: Dims =
                smallvec![if dims.is_some() { 1 } else { DYNAMIC }; rank.unwrap_or(least_rank)];
            if let Some(dims) = dims {
                ensure!(
                    self.op,
                    dims.len() >= 2,
                    "has an operand of rank {}, but needs rank 2 or more",
                    dims.len()
                );
                let start = aligned.len() - dims.len();
                aligned[start..].copy_from_slice(dims);
            }
            Ok(aligned)
        };
        let (mut dims, mut b) = (aligned(a)?, aligned(b)?);
        let (rows, columns) = (dims.len() - 2, dims.len() - 1);
        if self.opcode == Opcode::MatMulT {
            b.swap(rows, columns);
        }
        self.agree("the extent that is summed over", dims[columns], b[rows])?;
        for axis in 0..rows {
            let error = || {
                self.op.error(format_args!(
                    "cannot broadcast the batches {} and {}",
                    shown(&dims[..rows]),
                    shown(&b[..rows])
                ))
            };
            dims[axis] = broadcast(dims[axis], b[axis]).ok_or_else(error)?;
        }
        dims[columns] = b[columns];
        if rank.is_some() { self.result(&dims) } else { Ok(()) }
    }

    pub(super) fn block_scaled_matmul(&mut self) -> Result {
        self.check_block_size()?;
        let keys = MatMulTBlockScaled::OPERANDS;
        let [batch, rows, depth] = self.scaled(keys.a_data, keys.a_scale)?;
        let [b_batch, columns, b_depth] = self.scaled(keys.b_data, keys.b_scale)?;
        self.agree("the extent that is summed over", depth, b_depth)?;
        let batch = if b_batch == 1 { batch } else { self.agree("batch size", batch, b_batch)? };
        self.result(&[batch, rows, columns])
    }

    fn powers_of_two(&self, [_, height, width]: [i64; 3]) -> Result {
        for (size, name) in [(height, "height"), (width, "width")] {
            ensure!(
                self.op,
                size == DYNAMIC || size.count_ones() == 1,
                "has a {name} of {size}, but needs a power of two"
            );
        }
        Ok(())
    }

    pub(super) fn fft(&mut self) -> Result {
        let mut dims = self.dims_of_rank::<3>(Fft2d::OPERANDS.input_real)?;
        let imaginary = self.dims_of_rank::<3>(Fft2d::OPERANDS.input_imag)?;
        for (axis, name) in ["batch size", "height", "width"].into_iter().enumerate() {
            dims[axis] = self.agree(name, dims[axis], imaginary[axis])?;
        }
        self.powers_of_two(dims)?;
        self.complex_result(dims)
    }

    pub(super) fn real_fft(&mut self) -> Result {
        let input @ [batch, height, width] = self.dims_of_rank(Rfft2d::OPERANDS.input_real)?;
        self.powers_of_two(input)?;
        self.complex_result([batch, height, self.size(Extent::of(width).divide(2).0 + 1)?])
    }

    fn complex_result(&mut self, dims: [i64; 3]) -> Result {
        let mut results = self.op.results().types();
        if let Some((real, imaginary)) = results.next().zip(results.next()) {
            ensure!(
                self.op,
                real.has_compatible_shape(imaginary),
                "has results '{real}' and '{imaginary}', but they need one shape"
            );
        }
        self.result(&dims)?;
        self.result(&dims)
    }

    /// States the result that is gathered from the operand at position `values`.
    pub(super) fn gather(&mut self, values: usize) -> Result {
        let [batch, _, channels] = self.dims_of_rank(values)?;
        let [index_batch, index_count] = self.dims_of_rank(self.position(Role::Indices))?;
        let row_count = match self.opcode {
            Opcode::RowGather => self.scalar(RowGather::OPERANDS.row_count),
            Opcode::RowGatherBlockScaled => self.scalar(RowGatherBlockScaled::OPERANDS.row_count),
            _ => Some(1),
        };
        let row_count = Extent::from(row_count);
        ensure!(
            self.op,
            !row_count.is(|count| count < 1),
            "has a row count of {row_count}, but needs at least 1"
        );
        let rows = self.size(Extent::of(index_count) * row_count)?;
        self.result(&[self.agree("batch size", batch, index_batch)?, rows, channels])
    }

    pub(super) fn scatter(&mut self) -> Result {
        let [batch, rows, channels] = self.dims_of_rank(Scatter::OPERANDS.values_in)?;
        let [index_batch, index_count] = self.dims_of_rank(Scatter::OPERANDS.indices)?;
        let [new_batch, new_rows, new_channels] = self.dims_of_rank(Scatter::OPERANDS.input)?;
        let declared = self.declared();
        let batch =
            self.agree("batch size", self.agree("batch size", batch, index_batch)?, new_batch)?;
        let written = self.agree("the number of rows to write", index_count, new_rows)?;
        self.result(&[batch, rows, self.agree("channels", channels, new_channels)?])?;
        let rows = declared.map_or(rows, |declared| declared[1].max(rows));
        ensure!(
            self.op,
            rows == DYNAMIC || written <= rows,
            "writes {written} distinct rows, but there are only {rows}"
        );
        Ok(())
    }
}
