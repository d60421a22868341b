//! The types of the results of an op that is being built.

use crate::{Builder, Ir, Op, OpId, OpState, Result, TypeIds, verify};

/// The interface of an op whose result types follow from its other parts, where the type rules of
/// its declaration cannot say how. Builders use it in Rust, Python and C.
///
/// The function gets the op without results. Its operands, attributes and number of regions match
/// the declaration, but nothing else has been verified.
#[derive(Clone, Copy, Debug)]
pub struct InferType(pub fn(Op<'_>) -> Result<TypeIds>);

impl Ir {
    /// Makes an op that no block holds. Without result types, it gets those that follow from its
    /// declaration or its [`InferType`]. If they do not follow, it has no results, and the second
    /// value says why.
    #[inline]
    pub fn create_with_inferred_types(&mut self, mut state: OpState) -> (OpId, Result) {
        if state.result_types.is_empty() {
            let Some(types) = state.infer_result_types(self) else {
                let op = self.create_op(&state);
                return (op, infer(self.op(op)).map(|types| self.add_results(op, &types)));
            };
            state.result_types = types;
        }
        (self.create_op(&state), Ok(()))
    }
}

impl Builder<'_> {
    /// Makes an op whose result types come from `infer` instead of its own [`InferType`], for a
    /// caller that chooses a part of them.
    pub fn try_create_with(
        &mut self,
        state: OpState,
        infer: impl FnOnce(Op<'_>) -> Result<TypeIds>,
    ) -> Result<OpId> {
        let id = self.ir.insert_if_valid(self.position, |ir| {
            let id = ir.create_op(&state.or_at(self.loc));
            let types = verify::declared::check_inputs(ir.op(id)).and_then(|()| infer(ir.op(id)));
            (id, types.map(|types| ir.add_results(id, &types)))
        })?;
        self.position = self.position.past(id);
        Ok(id)
    }
}

fn infer(op: Op<'_>) -> Result<TypeIds> {
    let Some(InferType(infer)) = op.interface() else {
        return Err(op.error("has result types that cannot be inferred from these arguments"));
    };
    verify::declared::check_inputs(op)?;
    infer(op)
}
