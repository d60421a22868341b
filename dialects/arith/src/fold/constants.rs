//! Folds an op whose operands are all constants.

use smallvec::SmallVec;
use tilir_ir::attrs::Dense;
use tilir_ir::{AttrId, Type};
use tilir_ub as ub;

use super::Folding;
use crate::matching::splat;
use crate::{Evaluator, Number, Outcome, SelectOp};
use tilir_ir::rewrite::Folded;

/// A constant of integers wider than 128 bits is not made if it would take more bytes than this.
/// Extending a list of bytes to millions of bits each would otherwise exhaust the memory.
const MAX_WIDE_BYTES: usize = 1 << 26;

impl Folding<'_> {
    /// Poison if an operand is poison, and otherwise what [`computed`](Self::computed) gives.
    #[inline]
    pub fn evaluated(self) -> Option<Folded> {
        match self.constants.iter().flatten().find(|&&constant| ub::is_poison(constant)) {
            Some(poison) => self.each_result(|_| Some(poison.id())),
            None => self.computed(),
        }
    }

    /// The results, if the operands are constants for which every element is well defined.
    pub(super) fn computed(self) -> Option<Folded> {
        if self.constants.iter().any(Option::is_none) {
            return None;
        }
        let evaluator = Evaluator::of(self.op)?;
        let on_splats = |operands: &[Number]| {
            self.each_result(|result| {
                foldable(evaluator.apply(result, operands))?.into_attr(self.op.result(result).ty())
            })
        };
        match self.constants[..] {
            [only] if let Some(only) = splat(only?) => on_splats(&[only]),
            [lhs, rhs] if let (Some(lhs), Some(rhs)) = (splat(lhs?), splat(rhs?)) => {
                on_splats(&[lhs, rhs])
            }
            _ => self.each_result(|result| {
                self.elementwise(&evaluator, result, self.op.result(result).ty())
            }),
        }
    }

    fn each_result(self, constant: impl Fn(usize) -> Option<AttrId>) -> Option<Folded> {
        match self.op.num_results() {
            1 => constant(0).map(Folded::from),
            _ => Some(Folded::Many(vec![constant(0)?.into(), constant(1)?.into()])),
        }
    }

    fn elementwise(self, evaluator: &Evaluator<'_>, result: usize, ty: Type<'_>) -> Option<AttrId> {
        let operands: SmallVec<[Dense<'_>; 2]> =
            self.constants.iter().map(|&constant| constant?.as_dense()).collect::<Option<_>>()?;
        let (count, size) =
            (usize::try_from(ty.element_count()?).ok()?, ty.element().element_bytes()?);
        let total =
            count.checked_mul(size).filter(|&total| size <= 16 || total <= MAX_WIDE_BYTES)?;
        let mut columns: SmallVec<[_; 2]> =
            operands.iter().map(|&dense| (dense.ty().element(), elements(dense))).collect();
        let (mut bytes, mut row) = (Vec::with_capacity(total), SmallVec::<[Number; 2]>::new());
        for _ in 0..count {
            row.clear();
            for (element, column) in &mut columns {
                row.push(Number::from_le_bytes(*element, column.next()?)?);
            }
            foldable(evaluator.apply(result, &row))?.write_le_bytes(&mut bytes);
        }
        ty.ctx().dense_attr(ty.id(), bytes)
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
