//! Shape inference for all functions of a module at once, through calls and `tensor.cast`.

use hashbrown::{HashMap, HashSet};
use tilir_func::{CALL, Call, Constant, FUNC, Func};
use tilir_ir::prelude::*;
use tilir_ir::{TypeIds, Visibility};
use tilir_tensor as tensor;
use tilir_tosa::shapes::Dims;

use crate::edit::replace;
use crate::infer_shapes::facts::{Facts, MAX_ITERATIONS, forget_shapes, widen};
use crate::infer_shapes::{only_return, refine_shapes};

/// The functions of a module, as far as their signatures can change.
pub(super) struct Program {
    /// The public functions that nothing calls.
    pub(super) entries: Vec<OpId>,
    /// Every function with a body, and whether a call leads to it.
    functions: Vec<(OpId, bool)>,
    /// Each call of a function whose signature can change, and that function.
    calls: Vec<(OpId, OpId)>,
}

/// What inference knows about called functions. Their arguments cover those of all their calls.
#[derive(Default)]
pub(crate) struct Calls {
    callees: HashMap<OpId, OpId>,
    arguments: HashMap<OpId, TypeIds>,
    /// The results found in this iteration; none while a function is still being visited.
    results: HashMap<OpId, TypeIds>,
    /// Whether arguments widened after a call had used the narrower ones.
    is_stale: bool,
}

impl Program {
    pub(super) fn of(module: Op<'_>) -> Self {
        let symbols = SymbolTables::under(module);
        let named = |op: Op<'_>| Some(symbols.resolve(op, op.cast::<Constant>()?.value())?.id());
        // The type of a function that is a value is fixed by wherever that value goes.
        let values: HashSet<_> = module.walk().filter_map(named).collect();
        let can_change =
            |op: Op<'_>| op.is(&FUNC) && !Func(op).is_declaration() && !values.contains(&op.id());
        let calls = module
            .walk()
            .filter_map(|op| Some((op.id(), symbols.resolve(op, op.cast::<Call>()?.callee())?)));
        let calls: Vec<_> = calls
            .filter(|&(_, callee)| can_change(callee))
            .map(|(call, callee)| (call, callee.id()))
            .collect();
        let called: HashSet<_> = calls.iter().map(|&(_, callee)| callee).collect();
        let is_entry = |op: &Op<'_>| {
            can_change(*op) && op.visibility() == Visibility::Public && !called.contains(&op.id())
        };
        let bodies = module.walk().filter(|&op| op.is(&FUNC) && !Func(op).is_declaration());
        Self {
            entries: bodies.clone().filter(is_entry).map(Op::id).collect(),
            functions: bodies
                .filter(|&op| can_change(op))
                .map(|op| (op.id(), called.contains(&op.id())))
                .collect(),
            calls,
        }
    }

    /// Gives `inputs` their shapes, and every other value the shape that follows.
    pub(super) fn propagate(&self, ir: &mut Ir, inputs: &[(ValueId, Dims)]) {
        let facts = self.infer(ir, inputs);
        let changing: HashSet<_> = self.calls.iter().map(|&(call, _)| call).collect();
        for &(function, _) in &self.functions {
            let end = only_return(ir.op(function));
            let accepts = |user: Op<'_>| {
                Some(user.id()) == end || user.is(&tensor::CAST) || changing.contains(&user.id())
            };
            let ops: Vec<_> = ir.op(function).walk().map(Op::id).collect();
            refine_shapes(ir, &ops, |value| facts.refined_type(value), accepts);
            for cast in ops {
                let Some(view) = ir.op(cast).cast::<tensor::Cast>() else { continue };
                let (source, result) = (view.source(), view.dest());
                if source.ty() == result.ty() {
                    replace(ir, cast, source.id());
                }
            }
        }
        self.calls.iter().for_each(|&(call, callee)| match_callee(ir, call, callee));
    }

    fn infer(&self, ir: &Ir, inputs: &[(ValueId, Dims)]) -> Facts {
        let mut facts = Facts::default();
        facts.calls =
            Some(Calls { callees: self.calls.iter().copied().collect(), ..Calls::default() });
        inputs.iter().for_each(|(value, dims)| facts.learn(ir.value(*value), Some(dims)));
        for iteration in 1.. {
            for &(function, _) in self.functions.iter().filter(|&&(_, is_called)| !is_called) {
                facts.visit_region(Func(ir.op(function)).body());
            }
            let Some(calls) = facts.calls.as_mut().filter(|calls| calls.is_stale) else {
                break;
            };
            calls.results.clear();
            calls.is_stale = false;
            if iteration == MAX_ITERATIONS {
                calls.arguments.values_mut().for_each(|types| forget_shapes(ir.ctx(), types));
            }
        }
        facts
    }
}

impl Facts {
    /// Learns the result of a `tensor.cast` or a call, where inference covers the whole program.
    pub(crate) fn visit_cast_or_call(&mut self, op: Op<'_>) -> Option<()> {
        self.calls.as_ref()?;
        let given = self.types_of(op.operands());
        if op.is(&tensor::CAST) {
            self.learn_each(op.results(), &given);
            return Some(());
        }
        let calls = self.calls.as_mut().filter(|_| op.is(&CALL))?;
        let callee = op.ir().op(*calls.callees.get(&op.id())?);
        let arguments = calls.arguments.entry(callee.id()).or_insert_with(|| given.clone());
        let (has_widened, arguments) = (widen(op.ctx(), arguments, &given), arguments.clone());
        calls.is_stale |= has_widened;
        if has_widened || !calls.results.contains_key(&callee.id()) {
            calls.results.insert(callee.id(), Func(callee).result_types().into());
            self.learn_each(Func(callee).body().arguments(), &arguments);
            // The callee is not visited in each iteration of a loop around the call, so its loops have their own.
            let iteration = self.iteration.take();
            self.visit_region(Func(callee).body());
            self.iteration = iteration;
            let found = self.types_of(op.ir().op(only_return(callee)?).operands());
            self.calls.as_mut()?.results.insert(callee.id(), found);
        }
        let results = self.calls.as_ref()?.results[&callee.id()].clone();
        self.learn_each(op.results(), &results);
        Some(())
    }
}

/// Casts around a call whose types are not those of its callee, as where calls differ or recur.
fn match_callee(ir: &mut Ir, call: OpId, callee: OpId) {
    let function = Func(ir.op(callee));
    let (inputs, results) =
        (TypeIds::from(function.input_types()), TypeIds::from(function.result_types()));
    for (index, (operand, ty)) in ir.op(call).operands().ids().into_iter().zip(inputs).enumerate() {
        if ir.value(operand).ty() != ty {
            let mut builder = ir.builder(Position::Before(call), ir.op(call).loc());
            let cast = builder.create_value(tensor::CAST::build(operand).results(&[ty]));
            ir.set_operand(call, index, cast);
        }
    }
    let results: HashMap<_, _> = ir.op(call).results().map(Value::id).zip(results).collect();
    refine_shapes(ir, &[call], |result| results.get(&result.id()).copied(), |_| false);
}
