//! Shape rules of elementwise ops and reductions.

use tilir_ir::prelude::*;

use super::extent::{broadcast, unify};
use super::{Dims, Rule, Strictness, shown};
use crate::Role;
use crate::ops::Rescale;

impl Rule<'_> {
    pub(super) fn same_shape(&mut self) -> Result {
        self.input_dims().map_or(Ok(()), |dims| self.result(dims))
    }

    pub(super) fn broadcast(&mut self) -> Result {
        let mut has_unranked = false;
        let mut ranked = self.opcode.positions(self.op, Role::Broadcast).filter_map(|position| {
            let dims = self.dims(position);
            has_unranked |= dims.is_none();
            dims
        });
        let Some(first) = ranked.next() else { return Ok(()) };
        let mut joint = Dims::from_slice(first);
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
        }
        if has_unranked {
            if self.strictness == Strictness::Inference && self.declared().is_none() {
                // A rank here would be wrong if the unranked operand has yet to be made broadcastable.
                return Ok(());
            }
            joint.iter_mut().filter(|size| **size == 1).for_each(|size| *size = DYNAMIC);
        }
        self.result(&joint)
    }

    pub(super) fn rescale(&mut self) -> Result {
        self.same_shape()?;
        let channels = match self.input_dims() {
            _ if !Rescale(self.op).per_channel() => 1,
            Some([]) => {
                return Err(self
                    .op
                    .error("is per channel, but an input of rank 0 has no channels"));
            }
            Some([.., last]) => *last,
            None => DYNAMIC,
        };
        let keys = Rescale::OPERANDS;
        for (operand, name) in [(keys.multiplier, "multiplier"), (keys.shift, "shift")] {
            let [length] = self.dims_of_rank(operand)?;
            ensure!(
                self.op,
                unify(length, channels).is_some(),
                "has a '{name}' of length {length}, but needs length {channels}"
            );
        }
        Ok(())
    }

    pub(super) fn arg_extreme(&mut self) -> Result {
        let Some(mut dims) = self.input_dims().map(Dims::from_slice) else { return Ok(()) };
        dims.remove(self.axis(dims.len())?);
        self.result(&dims)
    }

    pub(super) fn reduce(&mut self) -> Result {
        let Some(mut dims) = self.input_along_axis()? else { return Ok(()) };
        let axis = self.axis(dims.len())?;
        dims[axis] = 1;
        self.result(&dims)
    }

    pub(super) fn reverse(&mut self) -> Result {
        let Some(dims) = self.input_along_axis()? else { return Ok(()) };
        self.axis(dims.len())?;
        self.result(&dims)
    }

    /// The input of an op whose axis must not be negative, even where no rank is known.
    fn input_along_axis(&self) -> Result<Option<Dims>> {
        let axis = crate::axis(self.op).unwrap_or_default();
        ensure!(self.op, axis >= 0, "has axis {axis}, but axes count from 0");
        Ok(self.input_of_result_rank(None))
    }
}
