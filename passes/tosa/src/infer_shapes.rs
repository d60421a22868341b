//! `tosa-infer-shapes`: finds the most precise type of each value, then changes the IR to match.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::limits::with_stack;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::constant_home;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::shapes::{self, Dims, Operands, Strictness};
use tilir_tosa::{Opcode, build};

use crate::input_shape::Calls;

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
        let refined = self.refine(cx.ir, cx.root);
        cx.count("refined types", refined);
        Ok(())
    }
}

impl InferShapes {
    /// Refines the types in a function, and tells how many changed.
    pub(crate) fn refine(&self, ir: &mut Ir, function: OpId) -> usize {
        let mut facts = Facts::default();
        ir.op(function).regions().for_each(|region| facts.visit_region(region));
        let new_types = facts.new_types(ir.op(function));
        let only_return = only_return(ir.op(function)).filter(|_| self.convert_function_boundaries);
        for &(value, ty) in &new_types {
            retype(ir, value, ty, &|user| Some(user.id()) == only_return);
        }
        if only_return.is_some() {
            update_signature(ir, function, only_return);
        }
        if self.fold_shape_expressions {
            fold_expressions(ir, function, &facts);
        }
        new_types.len()
    }
}

/// What is known about values beyond their types.
#[derive(Default)]
pub(crate) struct Facts {
    /// The types that are more precise than the values' own.
    types: HashMap<ValueId, TypeId>,
    /// The values of shape expressions.
    shapes: HashMap<ValueId, Dims>,
    /// The types that each loop's values have had so far. They only ever widen.
    carried: HashMap<OpId, SmallVec<[TypeId; 4]>>,
    /// Present inside a loop: the round of the outermost one.
    pub(crate) round: Option<Round>,
    /// Present where inference also follows calls and casts.
    pub(crate) calls: Option<Calls>,
}

/// After this many rounds over a loop or a program, the types that still change are left as they are declared.
/// A loop that shifts its values along would need a round for each.
pub(crate) const MOST_ROUNDS: usize = 32;

/// One visit of a nest of loops.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    is_last: bool,
    /// Whether a type widened after its loop's body had used the narrower one.
    is_stale: bool,
}

/// The operands of one op, in the light of the facts.
struct KnownOperands<'a> {
    op: Op<'a>,
    facts: &'a Facts,
}

impl Operands for KnownOperands<'_> {
    fn dims(&self, index: usize) -> Option<&[i64]> {
        self.facts.type_of(self.op.operand(index)).shape()
    }

    fn integers(&self, index: usize) -> Option<Dims> {
        self.facts
            .shapes
            .get(&self.op.operand(index).id())
            .cloned()
            .or_else(|| self.op.integers(index))
    }
}

impl Facts {
    fn type_of<'a>(&self, value: Value<'a>) -> Type<'a> {
        value.ir().ctx().ty(self.types.get(&value.id()).copied().unwrap_or(value.type_id()))
    }

    /// The values of a shape expression, if all are known.
    pub(crate) fn known_shape(&self, shape: Value<'_>) -> Option<&[i64]> {
        self.shapes.get(&shape.id()).map(Dims::as_slice).filter(|values| !values.contains(&DYNAMIC))
    }

    /// Replaces what is known about a value by its own type and `dims`, unless those contradict it.
    pub(crate) fn learn(&mut self, value: Value<'_>, dims: Option<&[i64]>) {
        let ty = value.ty();
        match dims
            .and_then(|dims| shapes::refine(ty.shape(), dims))
            .filter(|dims| ty.shape() != Some(dims))
        {
            Some(dims) => self.types.insert(value.id(), ty.with_shape(&dims)),
            None => self.types.remove(&value.id()),
        };
    }

    pub(crate) fn learn_each(&mut self, values: Values<'_>, types: &[TypeId]) {
        for (value, &ty) in values.zip(types) {
            self.learn(value, value.ir().ctx().ty(ty).shape());
        }
    }

    pub(crate) fn types_of(&self, values: Values<'_>) -> SmallVec<[TypeId; 4]> {
        values.map(|value| self.type_of(value).id()).collect()
    }

    pub(crate) fn visit_region(&mut self, region: Region<'_>) {
        with_stack(|| region.ops().for_each(|op| self.visit(op)));
    }

    /// Visits a graph whose arguments have the given types, and returns the types of its results.
    fn visit_graph(&mut self, graph: Region<'_>, arguments: &[TypeId]) -> SmallVec<[TypeId; 4]> {
        self.learn_each(graph.arguments(), arguments);
        self.visit_region(graph);
        graph
            .entry()
            .and_then(Block::last_op)
            .map(|end| self.types_of(end.operands()))
            .unwrap_or_default()
    }

    fn visit(&mut self, op: Op<'_>) {
        match Opcode::of(op) {
            Some(Opcode::CondIf) => {
                let inputs = self.types_of(op.operand_group(1));
                let mut results = self.visit_graph(op.region(0), &inputs);
                widen(op.ctx(), &mut results, &self.visit_graph(op.region(1), &inputs));
                self.learn_each(op.results(), &results);
            }
            Some(Opcode::WhileLoop) if self.round.is_some() => self.visit_loop(op),
            Some(Opcode::WhileLoop) => {
                for number in 0.. {
                    self.round = Some(Round { is_last: number >= MOST_ROUNDS, is_stale: false });
                    self.visit_loop(op);
                    if self.round.take().is_none_or(|round| !round.is_stale) {
                        break;
                    }
                }
            }
            Some(Opcode::Const | Opcode::ConstShape) => {}
            // A broken rule teaches nothing. Reporting it is for the verifier and validation.
            Some(opcode) if opcode.makes_shape() => {
                match shapes::expression(op, &KnownOperands { op, facts: self }) {
                    Ok(values) => self.shapes.insert(op.result(0).id(), values),
                    Err(_) => self.shapes.remove(&op.result(0).id()),
                };
            }
            Some(_)
                if op
                    .results()
                    .types()
                    .all(|ty| ty.static_shape().is_some() || !ty.is_tensor()) => {}
            Some(_) => {
                let found = shapes::result_shapes(
                    op,
                    &KnownOperands { op, facts: self },
                    Strictness::Inference,
                )
                .unwrap_or_default();
                for (index, result) in op.results().enumerate() {
                    self.learn(result, found.get(index).and_then(Option::as_deref));
                }
            }
            None if self.visit_cast_or_call(op).is_some() => {}
            None => op.regions().for_each(|region| self.visit_region(region)),
        }
    }

    /// Visits a loop once. Only the outermost is repeated, so that nesting does not multiply the rounds.
    fn visit_loop(&mut self, op: Op<'_>) {
        let inputs = self.types_of(op.operands());
        let mut carried = self.carried.remove(&op.id()).unwrap_or_else(|| inputs.clone());
        widen(op.ctx(), &mut carried, &inputs);
        if self.round.is_some_and(|round| round.is_last) {
            forget_shapes(op.ctx(), &mut carried);
        }
        let next = self.visit_graph(op.region(1), &carried);
        if widen(op.ctx(), &mut carried, &next) {
            self.round = self.round.map(|round| Round { is_stale: true, ..round });
        }
        self.visit_graph(op.region(0), &carried);
        self.learn_each(op.results(), &carried);
        self.carried.insert(op.id(), carried);
    }

    /// Each value that has a better type, in the order of the text.
    pub(crate) fn new_types(&self, function: Op<'_>) -> Vec<(ValueId, TypeId)> {
        if self.types.is_empty() {
            return Vec::new();
        }
        let values = function
            .walk()
            .flat_map(|op| op.results().chain(op.regions().flat_map(Region::arguments)));
        values.filter_map(|value| Some((value.id(), *self.types.get(&value.id())?))).collect()
    }
}

/// Makes each of `types` general enough to cover the one in `others`, and tells whether any changed.
pub(crate) fn widen(ctx: &Context, types: &mut [TypeId], others: &[TypeId]) -> bool {
    let mut has_changed = false;
    for (id, &other) in types.iter_mut().zip(others) {
        let ty = ctx.ty(*id);
        let wider = match (ty.shape(), ctx.ty(other).shape()) {
            (Some(a), Some(b)) if a.len() == b.len() => ty.with_shape(
                &a.iter().zip(b).map(|(&a, &b)| if a == b { a } else { DYNAMIC }).collect::<Dims>(),
            ),
            _ if !ty.is_tensor() => *id,
            _ => ctx.unranked_tensor_type(ty.element().id()),
        };
        has_changed |= std::mem::replace(id, wider) != wider;
    }
    has_changed
}

/// Makes the tensors among `types` unranked, so that they cannot widen any more.
pub(crate) fn forget_shapes(ctx: &Context, types: &mut [TypeId]) {
    for id in types.iter_mut().filter(|id| ctx.ty(**id).is_tensor()) {
        *id = ctx.unranked_tensor_type(ctx.ty(*id).element().id());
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

/// Changes a value's type, and gives a cast back to the users that need the old one.
pub(crate) fn retype(ir: &mut Ir, id: ValueId, ty: TypeId, adapts: &dyn Fn(Op<'_>) -> bool) {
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
    let (old_type, loc) = (value.type_id(), value.loc());
    let position = value
        .defining_op()
        .map(|op| Position::After(op.id()))
        .or(value.block().map(|block| Position::Start(block.id())));
    ir.set_type(id, ty);
    if let Some(position) = position.filter(|_| !rigid.is_empty()) {
        let cast = ir
            .builder(position, loc)
            .value(&tilir_support::tensor::CAST, |cast| cast.operands(&[id]).results(&[old_type]));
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
            let constant = *constants.entry((home, values)).or_insert_with(|| {
                build::const_shape(&mut ir.builder(Position::Start(home), loc), values)
            });
            ir.replace_op(id, &[constant]);
        }
    }
}
