//! `tosa-infer-shapes`: finds the most precise type of each value, then changes the IR to match.

pub(crate) mod facts;

use hashbrown::HashMap;
use tilir_ir::conversion::TypeConverter;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::constant_home;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tensor as tensor;
use tilir_tosa::{Opcode, build};

use self::facts::Facts;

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
        let only_return = only_return(ir.op(function)).filter(|_| self.convert_function_boundaries);
        let mut refined = 0;
        if facts.refines_any_type() {
            let ops: Vec<_> = ir.op(function).walk().map(Op::id).collect();
            refined = refine_shapes(
                ir,
                &ops,
                |value| facts.refined_type(value),
                |user| Some(user.id()) == only_return,
            );
        }
        if self.fold_shape_expressions {
            fold_expressions(ir, function, &facts);
        }
        cx.count("refined types", refined);
        Ok(())
    }
}

/// The `func.return` of a function that has exactly one.
pub(crate) fn only_return(function: Op<'_>) -> Option<OpId> {
    let mut returns = tilir_func::Func(function)
        .body()
        .blocks()
        .filter_map(Block::last_op)
        .filter(|op| op.is(&tilir_func::RETURN));
    returns.next().filter(|_| returns.next().is_none()).map(Op::id)
}

/// Gives the values that `ops` define their `new_type`, and returns how many changed. TOSA's ops take
/// any shape, and so do those that pass `accepts`; other users get a cast back to the old type.
pub(crate) fn refine_shapes(
    ir: &mut Ir,
    ops: &[OpId],
    new_type: impl Fn(Value<'_>) -> Option<TypeId>,
    accepts: impl Fn(Op<'_>) -> bool,
) -> usize {
    let takes_any_shape = |user: Op<'_>| {
        Opcode::of(user).is_some()
            || accepts(user)
            || user.is(&tensor::DIM)
            || user.is(&tensor::EXTRACT)
            || user.is(&tensor::RANK)
    };
    TypeConverter::default()
        .value_rule(new_type)
        .materialization(|b, value, ty| {
            Some(b.create_value(tensor::CAST::build(value).results(&[ty])))
        })
        .convert_in_place(ir, ops, takes_any_shape)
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
        } else if let Some((values, block)) = facts.known_shape(op.only_result()).zip(op.block()) {
            let (home, loc) = (constant_home(block).id(), op.loc());
            let constant = *constants.entry((home, values)).or_insert_with_key(|(_, values)| {
                build::const_shape(&mut ir.builder(Position::Start(home), loc), values)
            });
            ir.replace_op(id, &[constant]);
        }
    }
}
