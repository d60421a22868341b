//! Finding the most precise type of each value, without changing the IR.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::limits::with_stack;
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;
use tilir_tosa::shapes::{self, Dims, Operands, ShapeValues, Strictness};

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
