//! `reconcile-unrealized-casts`.

use hashbrown::HashMap;
use tilir_ir::builtin::{UNREALIZED_CONVERSION_CAST, UnrealizedConversionCast as Cast};
use tilir_ir::{Ir, Op, OpId, TypeIds, Value, ValueIds};
use tilir_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Removes the `unrealized_conversion_cast` ops that cancel out or are unused.
    ///
    /// A chain of casts that leads back to the types that it started from is replaced by its inputs.
    /// Other casts stay. Run it after the last of several conversions.
    pub struct ReconcileUnrealizedCasts: "reconcile-unrealized-casts" {}
}

impl Pass for ReconcileUnrealizedCasts {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let is_cast = |op: &Op<'_>| op.is(&UNREALIZED_CONVERSION_CAST);
        let casts: Vec<OpId> = cx.op().walk().filter(is_cast).map(Op::id).collect();
        for (cast, values) in round_trips(cx.ir, &casts) {
            for (result, value) in Cast(cx.ir.op(cast)).outputs().ids().into_iter().zip(values) {
                cx.ir.replace_all_uses(result, value);
            }
        }
        let erased = erase_unused(cx.ir, casts);
        cx.count("erased casts", erased);
        Ok(())
    }
}

/// The cast whose results, all of them and in order, are the inputs of `cast`.
fn previous(cast: Cast<'_>) -> Option<Cast<'_>> {
    let previous: Cast<'_> = cast.inputs().next()?.defined_as()?;
    previous.outputs().eq(cast.inputs()).then_some(previous)
}

/// Each cast whose result types occur earlier in its chain, with the first values that have them.
///
/// Chains form trees, so one depth-first walk finds them all. Casts on a cycle, which only a graph
/// region can have, are not reached.
fn round_trips(ir: &Ir, casts: &[OpId]) -> Vec<(OpId, ValueIds)> {
    enum Step<'a> {
        Enter(Cast<'a>),
        Forget(TypeIds),
    }

    let mut followers = HashMap::<OpId, Vec<Cast<'_>>>::new();
    let mut starts = Vec::new();
    for cast in casts.iter().map(|&id| Cast(ir.op(id))) {
        match previous(cast) {
            Some(previous) => followers.entry(previous.0.id()).or_default().push(cast),
            None => starts.push(cast),
        }
    }
    let mut found = Vec::new();
    for start in starts {
        let mut earliest = HashMap::new();
        earliest.insert(start.inputs().type_ids(), start.inputs().ids());
        let mut steps = vec![Step::Enter(start)];
        while let Some(step) = steps.pop() {
            let cast = match step {
                Step::Enter(cast) => cast,
                Step::Forget(types) => {
                    earliest.remove(&types);
                    continue;
                }
            };
            let types = cast.outputs().type_ids();
            if let Some(values) = earliest.get(&types) {
                found.push((cast.0.id(), values.clone()));
            } else {
                earliest.insert(types.clone(), cast.outputs().ids());
                steps.push(Step::Forget(types));
            }
            steps.extend(followers.remove(&cast.0.id()).into_iter().flatten().map(Step::Enter));
        }
    }
    // The inputs of a chain may be some results of a cast that goes too, so those come last.
    found.reverse();
    found
}

/// Erases the unused casts and those that only they used. Returns how many.
fn erase_unused(ir: &mut Ir, mut pending: Vec<OpId>) -> usize {
    let mut erased = 0;
    while let Some(id) = pending.pop() {
        let op = ir.op(id);
        if !op.is_erased() && op.is_unused() {
            let earlier = op.operands().filter_map(Value::defined_as::<Cast<'_>>);
            pending.extend(earlier.map(|cast| cast.0.id()));
            ir.erase(id);
            erased += 1;
        }
    }
    erased
}
