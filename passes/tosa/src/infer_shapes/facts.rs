//! Finding the most precise type of each value, without changing the IR.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::limits::with_stack;
use tilir_ir::prelude::*;
use tilir_tosa::shapes::{self, Dims, Operands, ShapeValues, Strictness};
use tilir_tosa::{Opcode, ops};

use crate::input_shape::Calls;

/// What is known about values beyond their types.
#[derive(Default)]
pub(crate) struct Facts {
    /// The types that are more precise than the values' own.
    types: HashMap<ValueId, TypeId>,
    /// The values of shape expressions.
    shapes: HashMap<ValueId, ShapeValues>,
    /// The types that each loop's values have had so far. They only ever widen.
    carried: HashMap<OpId, SmallVec<[TypeId; 4]>>,
    /// Inside a loop, the current iteration of the analysis over the outermost one.
    pub(crate) iteration: Option<Iteration>,
    /// Present where inference also follows calls and casts.
    pub(crate) calls: Option<Calls>,
}

/// After this many iterations over a loop or a program, the types that still change are left as they are declared.
/// A loop that shifts its values along would need an iteration for each.
pub(crate) const MAX_ITERATIONS: usize = 32;

/// One iteration of the analysis over a nest of loops.
#[derive(Clone, Copy)]
pub(crate) struct Iteration {
    is_last: bool,
    /// Whether a type widened after its loop's body had used the narrower one.
    is_stale: bool,
}

/// The operands of one op, with their refined types and known values.
struct KnownOperands<'a> {
    op: Op<'a>,
    facts: &'a Facts,
}

impl Operands for KnownOperands<'_> {
    fn dims(&self, index: usize) -> Option<&[i64]> {
        self.facts.type_of(self.op.operand(index)).shape()
    }

    fn integers(&self, index: usize) -> Option<Dims> {
        self.facts.known_shape(self.op.operand(index)).or_else(|| self.op.integers(index))
    }

    fn partial_integers(&self, index: usize) -> Option<ShapeValues> {
        self.facts.shapes.get(&self.op.operand(index).id()).cloned()
    }
}

impl Facts {
    fn type_of<'a>(&self, value: Value<'a>) -> Type<'a> {
        value.ir().ctx().ty(self.types.get(&value.id()).copied().unwrap_or(value.type_id()))
    }

    /// The values of a shape expression, if all are known.
    pub(crate) fn known_shape(&self, shape: Value<'_>) -> Option<Dims> {
        shapes::all_known(self.shapes.get(&shape.id())?)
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
                let branch = ops::CondIf(op);
                let inputs = self.types_of(branch.input_list());
                let mut results = self.visit_graph(branch.then_graph(), &inputs);
                widen(op.ctx(), &mut results, &self.visit_graph(branch.else_graph(), &inputs));
                self.learn_each(op.results(), &results);
            }
            Some(Opcode::WhileLoop) if self.iteration.is_some() => self.visit_loop(op),
            Some(Opcode::WhileLoop) => {
                for number in 0.. {
                    self.iteration =
                        Some(Iteration { is_last: number >= MAX_ITERATIONS, is_stale: false });
                    self.visit_loop(op);
                    if self.iteration.take().is_none_or(|iteration| !iteration.is_stale) {
                        break;
                    }
                }
            }
            Some(Opcode::Const | Opcode::ConstShape) => {}
            // An op that breaks its rule gives no facts. The verifier and validation report it.
            Some(opcode) if opcode.makes_shape() => {
                match shapes::expression(op, &KnownOperands { op, facts: self }) {
                    Ok(values) => self.shapes.insert(op.only_result().id(), values),
                    Err(_) => self.shapes.remove(&op.only_result().id()),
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

    /// Visits a loop once. Only the outermost is repeated, so that nesting does not multiply the iterations.
    fn visit_loop(&mut self, op: Op<'_>) {
        let inputs = self.types_of(op.operands());
        let mut carried = self.carried.remove(&op.id()).unwrap_or_else(|| inputs.clone());
        widen(op.ctx(), &mut carried, &inputs);
        if self.iteration.is_some_and(|iteration| iteration.is_last) {
            forget_shapes(op.ctx(), &mut carried);
        }
        let next = self.visit_graph(ops::WhileLoop(op).body_graph(), &carried);
        if widen(op.ctx(), &mut carried, &next) {
            self.iteration =
                self.iteration.map(|iteration| Iteration { is_stale: true, ..iteration });
        }
        self.visit_graph(ops::WhileLoop(op).cond_graph(), &carried);
        self.learn_each(op.results(), &carried);
        self.carried.insert(op.id(), carried);
    }

    /// The type of a value, if it is more precise than its own.
    pub(crate) fn refined_type(&self, value: Value<'_>) -> Option<TypeId> {
        self.types.get(&value.id()).copied()
    }

    pub(crate) fn refines_any_type(&self) -> bool {
        !self.types.is_empty()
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
