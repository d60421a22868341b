//! Folds an op whose operands are all constants.

use smallvec::SmallVec;
use tilir_ir::attrs::Dense;
use tilir_ir::{AttrId, Op, Type};
use tilir_ub as ub;

use super::Folding;
use crate::matching::splat;
use crate::{Evaluator, Number, Outcome, SelectOp};
use tilir_ir::rewrite::{Constants, Folded, require};

/// A constant of integers wider than 128 bits is not made if it would take more bytes than this.
/// Extending a list of bytes to millions of bits each would otherwise exhaust the memory.
const MAX_WIDE_BYTES: usize = 1 << 26;

impl Folding<'_> {
    /// Poison if an operand is poison, and otherwise what [`computed`](Self::computed) gives.
    #[inline]
    pub fn evaluated(self) -> Option<Folded> {
        match self.constants.iter().flatten().find(|&&constant| ub::is_poison(constant)) {
            Some(poison) => each_result(self.op, |_| Some(poison.id())),
            None => self.computed(),
        }
    }

    /// The results, if the operands are constants for which every element is well defined.
    pub(super) fn computed(self) -> Option<Folded> {
        require(self.constants.iter().all(Option::is_some))?;
        let evaluator = Evaluator::of(self.op)?;
        fold_elements(self.op, self.constants, &|result, row| {
            foldable(evaluator.apply(result, row))
        })
    }

    /// A selection among the elements of two constants.
    pub(super) fn selected(self) -> Option<AttrId> {
        let keys = SelectOp::OPERANDS;
        let [condition, if_true, if_false] = [keys.condition, keys.true_value, keys.false_value]
            .map(|operand| self.constants[operand]?.as_dense());
        let (if_true, if_false) = (if_true?, if_false?);
        let choices = elements(if_true).zip(elements(if_false));
        let mut bytes = Vec::new();
        for (&bit, (if_true, if_false)) in condition?.data().bytes().iter().zip(choices) {
            bytes.extend_from_slice(if bit == 0 { if_false } else { if_true });
        }
        self.op.ctx().dense_attr(if_true.ty().id(), bytes)
    }
}

/// Folds an op with one or two results that works element by element, if all its operands are constants.
///
/// `compute` gets the index of a result and an element of each operand. Where it gives nothing, the op stays.
pub fn fold_elements(
    op: Op<'_>,
    constants: &Constants<'_>,
    compute: &dyn Fn(usize, &[Number]) -> Option<Number>,
) -> Option<Folded> {
    let on_splats = |operands: &[Number]| {
        each_result(op, |result| compute(result, operands)?.into_attr(op.result(result).ty()))
    };
    match *constants {
        [only] if let Some(only) = splat(only?) => on_splats(&[only]),
        [lhs, rhs] if let (Some(lhs), Some(rhs)) = (splat(lhs?), splat(rhs?)) => {
            on_splats(&[lhs, rhs])
        }
        [a, b, c] if let (Some(a), Some(b), Some(c)) = (splat(a?), splat(b?), splat(c?)) => {
            on_splats(&[a, b, c])
        }
        _ => each_result(op, |result| {
            elementwise(constants, op.result(result).ty(), &|row| compute(result, row))
        }),
    }
}

fn each_result(op: Op<'_>, constant: impl Fn(usize) -> Option<AttrId>) -> Option<Folded> {
    match op.num_results() {
        1 => constant(0).map(Folded::from),
        _ => Some(Folded::Many(vec![constant(0)?.into(), constant(1)?.into()])),
    }
}

fn elementwise(
    constants: &Constants<'_>,
    ty: Type<'_>,
    compute: &dyn Fn(&[Number]) -> Option<Number>,
) -> Option<AttrId> {
    let operands: SmallVec<[Dense<'_>; 2]> =
        constants.iter().map(|&constant| constant?.as_dense()).collect::<Option<_>>()?;
    let (count, size) = (usize::try_from(ty.element_count()?).ok()?, ty.element().element_bytes()?);
    let total = count.checked_mul(size).filter(|&total| size <= 16 || total <= MAX_WIDE_BYTES)?;
    let mut columns: SmallVec<[_; 2]> =
        operands.iter().map(|&dense| (dense.ty().element(), elements(dense))).collect();
    let (mut bytes, mut row) = (Vec::with_capacity(total), SmallVec::<[Number; 2]>::new());
    for _ in 0..count {
        row.clear();
        for (element, column) in &mut columns {
            row.push(Number::from_le_bytes(*element, column.next()?)?);
        }
        compute(&row)?.write_le_bytes(&mut bytes);
    }
    ty.ctx().dense_attr(ty.id(), bytes)
}

/// The bytes of each element, with a splat's repeated for ever.
fn elements(dense: Dense<'_>) -> impl Iterator<Item = &[u8]> {
    dense.data().bytes().chunks_exact(dense.element_bytes().max(1)).cycle()
}

fn foldable(outcome: Outcome) -> Option<Number> {
    match outcome {
        Outcome::Value(number) | Outcome::Violates(number) => Some(number),
        Outcome::Lossy(_) | Outcome::Poison | Outcome::Undefined => None,
    }
}
