//! The rules beyond the declarations.

use hashbrown::HashSet;
use tilir_ir::TypeIds;
use tilir_ir::prelude::*;
use tilir_shaped::mixed;
use tilir_tensor::{PARALLEL_INSERT_SLICE, ParallelInsertSlice};

use crate::{
    CONDITION, Condition, ExecuteRegion, For, Forall, IN_PARALLEL, If, InParallel, IndexSwitch,
    Parallel, REDUCE, REDUCE_RETURN, While, YIELD,
};

/// The terminator of a region of `op`, which must have a block that ends with a `def`.
fn end_of<'a>(op: Op<'a>, region: Region<'a>, def: &OpDef) -> Result<Op<'a>> {
    let end = region.entry().and_then(Block::last_op).filter(|end| end.is(def));
    end.ok_or_else(|| {
        let index = region.index().unwrap_or_default();
        op.error(format_args!("needs a block that ends with '{}' in region {index}", def.name))
    })
}

fn check_yield(op: Op<'_>, end: Op<'_>) -> Result {
    op.check_types("yielded value", end.operands(), "its list of results", &op.results().type_ids())
        .map_err(|error| error.with_note(end.loc(), "the values are yielded here"))
}

fn check_initial(op: Op<'_>, initial: Values<'_>) -> Result {
    op.check_types("initial value", initial, "its list of results", &op.results().type_ids())
}

/// Checks that the body takes `count` induction variables of a type, and then `carried`.
fn check_body_arguments(
    op: Op<'_>,
    body: Region<'_>,
    count: usize,
    ty: TypeId,
    carried: Values<'_>,
) -> Result {
    let expected: TypeIds =
        std::iter::repeat_n(ty, count).chain(carried.map(Value::type_id)).collect();
    op.check_types("body argument", body.arguments(), "its list of operands", &expected)
}

pub(crate) fn for_loop(op: Op<'_>) -> Result {
    let (view, end) = (For(op), end_of(op, For(op).region(), &YIELD)?);
    check_initial(op, view.init_args())?;
    check_body_arguments(op, view.region(), 1, view.step().type_id(), view.init_args())?;
    check_yield(op, end)
}

pub(crate) fn conditional(op: Op<'_>) -> Result {
    check_yield(op, end_of(op, If(op).then_region(), &YIELD)?)?;
    if If(op).else_region().is_empty() {
        ensure!(op, op.num_results() == 0, "has results, so it needs an 'else' region");
        return Ok(());
    }
    check_yield(op, end_of(op, If(op).else_region(), &YIELD)?)
}

pub(crate) fn while_loop(op: Op<'_>) -> Result {
    let view = While(op);
    let (condition, end) =
        (end_of(op, view.before(), &CONDITION)?, end_of(op, view.after(), &YIELD)?);
    let (initial, results) = (op.operands().type_ids(), op.results().type_ids());
    op.check_types(
        "'before' argument",
        view.before().arguments(),
        "its list of operands",
        &initial,
    )?;
    op.check_types(
        "forwarded value",
        Condition(condition).args(),
        "its list of results",
        &results,
    )?;
    op.check_types("'after' argument", view.after().arguments(), "its list of results", &results)?;
    op.check_types("yielded value", end.operands(), "its list of operands", &initial)
}

pub(crate) fn execute_region(op: Op<'_>) -> Result {
    ensure!(op, !ExecuteRegion(op).region().is_empty(), "has an empty region, but needs a block");
    op.region_exits().filter(|end| end.is(&YIELD)).try_for_each(|end| check_yield(op, end))
}

pub(crate) fn index_switch(op: Op<'_>) -> Result {
    let (cases, regions) = (IndexSwitch(op).cases(), op.num_regions() - 1);
    ensure!(
        op,
        cases.len() == regions,
        "has {}, but {} for them",
        counted(cases.len(), "case"),
        counted(regions, "region")
    );
    let mut seen = HashSet::new();
    if let Some(repeated) = cases.iter().find(|&&case| !seen.insert(case)) {
        return Err(op.error(format_args!("has case {repeated} twice")));
    }
    op.regions().try_for_each(|region| check_yield(op, end_of(op, region, &YIELD)?))
}

pub(crate) fn parallel(op: Op<'_>) -> Result {
    let (view, reduce) = (Parallel(op), end_of(op, Parallel(op).region(), &REDUCE)?);
    let [lowers, uppers, rank] =
        [view.lower_bound().len(), view.upper_bound().len(), view.step().len()];
    ensure!(op, rank > 0, "has no step, but needs at least one dimension");
    ensure!(
        op,
        lowers == rank && uppers == rank,
        "has {}, so it needs as many lower and upper bounds, not {lowers} and {uppers}",
        counted(rank, "step")
    );
    let mut steps = view.step().filter_map(|step| step.constant()?.as_i64());
    if let Some(step) = steps.find(|&step| step == 0 || step < 0 && view.unsigned_cmp().is_none()) {
        return Err(op.error(format_args!("has the step {step}, but needs a positive one")));
    }
    check_body_arguments(op, view.region(), rank, TypeId::INDEX, op.operands().slice(0..0))?;
    let (results, reduced) = (op.num_results(), reduce.num_operands());
    ensure!(
        op,
        results == reduced,
        "has {}, but reduces {}",
        counted(results, "result"),
        counted(reduced, "value")
    );
    reduce.check_types(
        "operand",
        reduce.operands(),
        "the loop's list of results",
        &op.results().type_ids(),
    )?;
    check_initial(op, view.init_vals())
}

pub(crate) fn reduce(op: Op<'_>) -> Result {
    let (operands, regions) = (op.num_operands(), op.num_regions());
    ensure!(
        op,
        operands == regions,
        "has {}, but {} for them",
        counted(operands, "operand"),
        counted(regions, "region")
    );
    op.regions().zip(op.operands()).try_for_each(|(region, operand)| {
        end_of(op, region, &REDUCE_RETURN)?;
        op.check_types(
            "region argument",
            region.arguments(),
            "the reduced value",
            &[operand.type_id(); 2],
        )
    })
}

pub(crate) fn reduce_return(op: Op<'_>) -> Result {
    let Some(combined) = op.block().and_then(|block| block.arguments().next()) else {
        return Ok(());
    };
    op.check_types("operand", op.operands(), "the reduced value", &[combined.type_id()])
}

pub(crate) fn forall(op: Op<'_>) -> Result {
    let view = Forall(op);
    let rank = view.static_upper_bound().len();
    end_of(op, view.region(), &IN_PARALLEL)?;
    mixed::check(op, "lower bound", view.static_lower_bound(), view.dynamic_lower_bound(), rank)?;
    mixed::check(op, "upper bound", view.static_upper_bound(), view.dynamic_upper_bound(), rank)?;
    mixed::check(op, "step", view.static_step(), view.dynamic_step(), rank)?;
    check_initial(op, view.outputs())?;
    check_body_arguments(op, view.region(), rank, TypeId::INDEX, view.outputs())?;
    let mapping = view.mapping().unwrap_or_default();
    let is_of_dialect = |&entry: &AttrId| {
        matches!(op.ctx().attr(entry).kind(), AttrKind::Opaque { .. } | AttrKind::Dialect(_))
    };
    ensure!(
        op,
        mapping.is_empty() || mapping.len() >= rank && mapping.iter().all(is_of_dialect),
        "needs a device's attribute in 'mapping' for each dimension, of which it has {rank}"
    );
    Ok(())
}

pub(crate) fn in_parallel(op: Op<'_>) -> Result {
    ensure!(op, !InParallel(op).region().is_empty(), "has an empty region, but needs one block");
    let rank = op.parent().map_or(0, |forall| Forall(forall).static_step().len());
    for child in op.children().filter(|child| child.is_registered()) {
        ensure!(
            op,
            child.is(&PARALLEL_INSERT_SLICE),
            "holds '{}', but may hold only 'tensor.parallel_insert_slice'",
            child.name()
        );
        let is_shared = matches!(
            ParallelInsertSlice(child).dest().definition(),
            Some(tilir_ir::Definition::Argument(block, index)) if Some(block) == op.block() && index >= rank
        );
        ensure!(child, is_shared, "must insert into one of the 'shared_outs' of its 'scf.forall'");
    }
    Ok(())
}
