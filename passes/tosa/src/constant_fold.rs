//! `tosa-layerwise-constant-fold`.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::types::{BlockScaled, is_quantized, shape_length};
use tilir_tosa::{Opcode, build, constant_elements, ops};
use tilir_tosa_eval::{
    Element, MAX_TENSOR_BYTES, Settings, Tensor, constant_for, evaluate, is_computation,
};

use crate::edit::erase_unused_ops;
use crate::greedy;
use crate::growth::MAX_GROWTH;
use crate::integers::forms::{is_on_widened, is_widened};

pass! {
    /// Replaces every op whose operands are constant with its value, and applies the ops' own folds.
    ///
    /// Weights in resources count as constants, and a splat stays a splat however large it is. An op stays if its
    /// value would take over 16 KiB more than the constants that it frees, or if it breaks a REQUIRE.
    pub struct LayerwiseConstantFold: "tosa-layerwise-constant-fold" {
        /// Also fold a reduction whose input has other uses, whatever the size of its result.
        aggressive_reduce_constant: bool = false,
        /// Fold every op on constants, whatever the size of its result.
        any_size: bool = false,
        /// Apply the ops' own folds, such as that of `x + 0`, remove dead ops and merge equal constants.
        op_folds: bool = true,
        /// Also fold the rescale that widens an 8-bit or 16-bit constant for an op whose other operand is widened.
        /// An NPU then has to run that op in 32 bits.
        fold_widening: bool = true,
    }
}

/// A fold can make a constant that more ops are computed from, and so on. Like canonicalization, that stops after
/// this many rounds, so that the time stays linear.
const MAX_ROUNDS: usize = 10;

impl Pass for LayerwiseConstantFold {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        self.evaluate(cx);
        for _ in 0..MAX_ROUNDS {
            if !(self.op_folds && greedy::fold(cx)? && self.evaluate(cx)) {
                break;
            }
        }
        Ok(())
    }
}

impl LayerwiseConstantFold {
    /// Replaces the ops on constants, and says whether there were any.
    fn evaluate(&self, cx: &mut PassContext<'_>) -> bool {
        let mut constants = Constants::default();
        let folded: Vec<OpId> =
            cx.op().walk().filter(|&op| constants.fold(op, self).is_some()).map(Op::id).collect();
        let mut kept = HashSet::new();
        // Users go first, so that only the last value of a chain ever becomes an attribute.
        for &op in folded.iter().rev() {
            let is_fused = |user: Op<'_>| kept.contains(&user.id()) || is_on_widened(user);
            if self.may_keep(cx.ir.op(op)) && cx.ir.op(op).only_result().users().any(is_fused) {
                kept.insert(op);
                continue;
            }
            for result in cx.ir.op(op).results().ids() {
                let tensor = constants.0.remove(&result).and_then(|constant| constant.tensor);
                if let Some(tensor) = tensor.filter(|_| !cx.ir.value(result).is_unused()) {
                    materialize(cx.ir, op, result, tensor);
                }
            }
            cx.ir.erase(op);
        }
        erase_unused_ops(cx.ir, cx.root);
        cx.count("folded ops", folded.len() - kept.len());
        folded.len() > kept.len()
    }

    /// Whether an op on constants stays if its users can fuse it.
    fn may_keep(&self, op: Op<'_>) -> bool {
        !self.fold_widening && op.results().any(is_widened)
    }
}

fn materialize(ir: &mut Ir, op: OpId, result: ValueId, tensor: Tensor) {
    let (ty, loc) = (ir.value(result).ty(), ir.op(op).loc());
    let (is_shape, ty) = (shape_length(ty).is_some(), ty.id());
    let values = constant_for(ir.value(result), tensor)
        .expect("the result's type was checked before folding");
    let mut b = ir.builder(Position::Before(op), loc);
    let constant = match is_shape {
        true => {
            b.create_value(ops::CONST_SHAPE::build(b.ctx(), b.ctx().attr(values)).results(&[ty]))
        }
        false => build::constant(&mut b, ty, values),
    };
    ir.replace_all_uses(result, constant);
}

/// A value that is known at compile time.
struct Constant {
    /// `None` until a constant of the IR is first read, and again once all uses are folded.
    tensor: Option<Tensor>,
    unfolded_uses: usize,
    is_splat: bool,
    /// The bytes that folding one use frees. Uses by ops of one kind tend to fold together, so they share the size.
    freed_per_use: u64,
}

impl Constant {
    fn new(value: Value<'_>, tensor: Option<Tensor>, bytes: usize, is_splat: bool) -> Self {
        let (uses, kind) = (value.uses().count(), value.users().next().and_then(Opcode::of));
        let is_freed = value.users().all(|user| Opcode::of(user) == kind);
        Self {
            tensor,
            unfolded_uses: uses,
            is_splat,
            freed_per_use: if is_freed { (bytes / uses.max(1)) as u64 } else { 0 },
        }
    }
}

#[derive(Default)]
struct Constants(HashMap<ValueId, Constant>);

impl Constants {
    fn get(&mut self, value: Value<'_>) -> Option<&mut Constant> {
        if !self.0.contains_key(&value.id()) {
            let elements = constant_elements(value)?;
            self.0.insert(
                value.id(),
                Constant::new(value, None, elements.data().len(), elements.is_splat()),
            );
        }
        self.0.get_mut(&value.id())
    }

    /// Computes the results of `op`, if it can and should be folded.
    fn fold(&mut self, op: Op<'_>, options: &LayerwiseConstantFold) -> Option<()> {
        let opcode = Opcode::of(op).filter(|&opcode| is_computation(opcode))?;
        let mut most_bytes = MAX_GROWTH;
        for operand in op.operands() {
            most_bytes += self.get(operand)?.freed_per_use;
        }
        if options.any_size || (opcode.is_reduction() && options.aggressive_reduce_constant) {
            most_bytes = MAX_TENSOR_BYTES;
        }
        let bytes = op
            .results()
            .types()
            .try_fold(0u64, |total, ty| Some(total.saturating_add(constant_bytes(ty)?)))?;
        // Only an op on a splat gives a splat, so weights are not even read for a result that is too large.
        if bytes > most_bytes && !self.get(op.operands().next()?)?.is_splat {
            return None;
        }
        // Some producers mean such a cast to apply the scale, so its value is left to the backend.
        if opcode == Opcode::Cast
            && op.operands().chain(op.results()).any(|value| is_quantized(value.ty()))
        {
            return None;
        }

        let operands: SmallVec<[Tensor; 3]> =
            op.operands().map(|operand| self.tensor(operand)).collect::<Option<_>>()?;
        let results =
            evaluate(op, &operands, Settings { most_bytes, ..Settings::default() }).ok()?;
        for operand in op.operands().filter(|_| !options.may_keep(op)) {
            let constant = self.get(operand)?;
            constant.unfolded_uses -= 1;
            constant.tensor.take_if(|_| constant.unfolded_uses == 0);
        }
        for (result, tensor) in op.results().zip(results) {
            let (bytes, is_splat) = (tensor.bytes().len(), tensor.is_splat());
            self.0.insert(result.id(), Constant::new(result, Some(tensor), bytes, is_splat));
        }
        Some(())
    }

    fn tensor(&mut self, value: Value<'_>) -> Option<Tensor> {
        let tensor = &mut self.get(value)?.tensor;
        if tensor.is_none() {
            *tensor = Tensor::from_constant(value.constant()?, value.ty()).ok();
        }
        tensor.clone()
    }
}

/// The size of a constant of this type that is no splat; `None` if no constant can have the type.
fn constant_bytes(ty: Type<'_>) -> Option<u64> {
    if shape_length(ty).is_some() {
        return Some(0);
    }
    // The type of a block-scaled constant lists its scales, so it is not that of the result.
    let count = ty
        .element_count()
        .filter(|_| ty.is_tensor() && ty.element().downcast::<BlockScaled>().is_none())?;
    Some(count.saturating_mul(Element::of(ty).ok()?.width() as u64))
}
