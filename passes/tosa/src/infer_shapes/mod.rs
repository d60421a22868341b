//! `tosa-infer-shapes`: finds the most precise type of each value, then changes the IR to match.

pub(crate) mod facts;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::constant_home;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_support::tensor;
use tilir_tosa::{Opcode, build};

use self::facts::Facts;
use crate::edit::after_definition;

pass! {
    /// Gives TOSA results the most precise shapes that their operands imply.
    ///
    /// It follows control flow and shape expressions. Users from other dialects keep the type that
    /// they had, through a `tensor.cast`.
    pub struct InferShapes: "tosa-infer-shapes" {
        /// Replace each shape expression whose values are known by a constant.
        fold_shape_expressions: bool = false,
        /// Refine the function's result types too, instead of casting back to them.
        convert_function_boundaries: bool = false,
    }
}

impl Pass for InferShapes {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (ir, function) = (&mut *cx.ir, cx.root);
        let mut facts = Facts::default();
        ir.op(function).regions().for_each(|region| facts.visit_region(region));
        let new_types = facts.new_types(ir.op(function));
        let only_return = only_return(ir.op(function)).filter(|_| self.convert_function_boundaries);
        for &(value, ty) in &new_types {
            set_shape(ir, value, ty, &|user| Some(user.id()) == only_return);
        }
        if only_return.is_some() {
            update_signature(ir, function, only_return);
        }
        if self.fold_shape_expressions {
            fold_expressions(ir, function, &facts);
        }
        cx.count("refined types", new_types.len());
        Ok(())
    }
}

/// The `func.return` of a function that has exactly one.
pub(crate) fn only_return(function: Op<'_>) -> Option<OpId> {
    let mut returns = function
        .region(0)
        .blocks()
        .filter_map(Block::last_op)
        .filter(|op| op.is(&tilir_func::RETURN));
    returns.next().filter(|_| returns.next().is_none()).map(Op::id)
}

/// Makes a function's type that of its arguments and of what its only return gives, if it has one.
pub(crate) fn update_signature(ir: &mut Ir, function: OpId, only_return: Option<OpId>) {
    let inputs = ir.op(function).region(0).arguments().type_ids();
    let declared = tilir_func::Func(ir.op(function)).result_types().into();
    let results = only_return.map_or(declared, |end| ir.op(end).operands().type_ids());
    ir.set_attr(
        function,
        "function_type",
        ir.ctx().type_attr(ir.ctx().function_type(&inputs, &results)),
    );
}

/// Gives a tensor a type of another shape, and a cast back to the users that need the old one.
/// TOSA's ops take any shape, and so do those that pass `adapts`.
pub(crate) fn set_shape(ir: &mut Ir, id: ValueId, ty: TypeId, adapts: &dyn Fn(Op<'_>) -> bool) {
    let value = ir.value(id);
    let takes_any_shape = |user: Op<'_>| {
        Opcode::of(user).is_some()
            || adapts(user)
            || matches!(user.name(), "tensor.dim" | "tensor.extract" | "tensor.rank")
    };
    let rigid: SmallVec<[_; 4]> = value
        .uses()
        .filter(|operand| !takes_any_shape(operand.user()))
        .map(|operand| operand.id())
        .collect();
    let old_type = value.type_id();
    ir.set_type(id, ty);
    if !rigid.is_empty() {
        let cast = after_definition(ir, id)
            .value(&tensor::CAST, |cast| cast.operands(&[id]).results(&[old_type]));
        rigid.into_iter().for_each(|operand| ir.set_use(operand, cast));
    }
}

/// Replaces the known shape expressions by constants at the start of their function or graph.
fn fold_expressions(ir: &mut Ir, function: OpId, facts: &Facts) {
    let is_expression = |op: &Op<'_>| Opcode::of(*op).is_some_and(Opcode::makes_shape);
    let expressions: Vec<_> = ir.op(function).walk().filter(is_expression).map(Op::id).collect();
    let mut constants = HashMap::new();
    // Users come first, so that what only they needed is erased instead of folded.
    for &id in expressions.iter().rev() {
        let op = ir.op(id);
        if op.is_unused() {
            ir.erase(id);
        } else if let Some((values, block)) = facts.known_shape(op.result(0)).zip(op.block()) {
            let (home, loc) = (constant_home(block).id(), op.loc());
            let constant = *constants.entry((home, values)).or_insert_with_key(|(_, values)| {
                build::const_shape(&mut ir.builder(Position::Start(home), loc), values)
            });
            ir.replace_op(id, &[constant]);
        }
    }
}
