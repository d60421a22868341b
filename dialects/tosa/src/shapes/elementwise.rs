//! Shape rules of elementwise ops and reductions.

use tilir_ir::prelude::*;

use super::extent::{broadcast, unify};
use super::{Dims, Rule, Strictness, shown};
use crate::ops::Rescale;

impl Rule<'_> {
    pub(super) fn same_shape(&mut self) -> Result {
        self.dims(0).map_or(Ok(()), |dims| self.result(0, dims))
    }

    /// The first `count` operands broadcast to the result.
    pub(super) fn broadcast(&mut self, count: usize) -> Result {
        let operands = self.operands;
        let mut ranked = (0..count).filter_map(|index| operands.dims(index));
        let Some(first) = ranked.next() else { return Ok(()) };
        let (mut joint, mut ranked_count) = (Dims::from_slice(first), 1);
        for dims in ranked {
            let (rank, other) = (joint.len(), dims.len());
            ensure!(
                self.op,
                rank == other,
                "has operands of ranks {rank} and {other}, but they must be equal; broadcasting across ranks predates TOSA 1.0"
            );
            for (axis, &size) in dims.iter().enumerate() {
                let Some(size) = broadcast(joint[axis], size) else {
                    let (a, b) = (shown(first), shown(dims));
                    return Err(self.op.error(format_args!("cannot broadcast {a} with {b}: the extents of axis {axis} must be equal or 1")));
                };
                joint[axis] = size;
            }
            ranked_count += 1;
        }
        if ranked_count < count {
            if self.strictness == Strictness::Inference && self.declared(0).is_none() {
                // A rank here would be wrong if the unranked operand has yet to be made broadcastable.
                return Ok(());
            }
            joint.iter_mut().filter(|size| **size == 1).for_each(|size| *size = DYNAMIC);
        }
        self.result(0, &joint)
    }

    pub(super) fn rescale(&mut self) -> Result {
        self.same_shape()?;
        let channels = match self.dims(0) {
            _ if !Rescale(self.op).per_channel() => 1,
            Some([]) => {
                return Err(self
                    .op
                    .error("is per channel, but an input of rank 0 has no channels"));
            }
            Some([.., last]) => *last,
            None => DYNAMIC,
        };
        for (index, name) in [(1, "multiplier"), (2, "shift")] {
            let [length] = self.fixed(index)?;
            ensure!(
                self.op,
                unify(length, channels).is_some(),
                "has a '{name}' of length {length}, but needs length {channels}"
            );
        }
        Ok(())
    }

    pub(super) fn arg_extreme(&mut self) -> Result {
        let Some(mut dims) = self.dims(0).map(Dims::from_slice) else { return Ok(()) };
        dims.remove(self.axis(dims.len())?);
        self.result(0, &dims)
    }

    pub(super) fn reduce(&mut self) -> Result {
        let Some(mut dims) = self.input_along_axis()? else { return Ok(()) };
        let axis = self.axis(dims.len())?;
        dims[axis] = 1;
        self.result(0, &dims)
    }

    pub(super) fn reverse(&mut self) -> Result {
        let Some(dims) = self.input_along_axis()? else { return Ok(()) };
        self.axis(dims.len())?;
        self.result(0, &dims)
    }

    /// The input of an op whose axis must not be negative, even where no rank is known.
    fn input_along_axis(&self) -> Result<Option<Dims>> {
        let axis = crate::axis(self.op).unwrap_or_default();
        ensure!(self.op, axis >= 0, "has axis {axis}, but axes count from 0");
        Ok(self.input_of_result_rank(None))
    }
}
