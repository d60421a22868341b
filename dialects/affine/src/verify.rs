//! The rules beyond the declarations.

use tilir_ir::decl::JointRules;
use tilir_ir::prelude::*;
use tilir_shaped::mixed;

use crate::scope::{MapInputs, Proven, restricted_inputs};
use crate::*;

fn check_count(op: Op<'_>, name: &str, needed: usize, operands: &Values<'_>) -> Result {
    let given = counted(operands.len(), "operand");
    ensure!(op, operands.len() == needed, "has {given} for its {name}, which takes {needed}");
    Ok(())
}

/// Each map of a loop, a condition or an access has its operands.
fn check_counts(op: Op<'_>) -> Result {
    restricted_inputs(op)
        .iter()
        .try_for_each(|it| check_count(op, it.name, it.dims + it.symbols, &it.operands))
}

/// Those operands can be its dimensions and symbols.
pub(crate) static VALID_INPUTS: JointRules = JointRules(|_, ops, report| {
    let mut proven = Proven::default();
    for &op in ops {
        let check = |inputs| check_inputs(op, inputs, &mut proven);
        if let Err(error) = restricted_inputs(op).into_iter().try_for_each(check) {
            report(op, error);
        }
    }
});

fn check_inputs<'a>(op: Op<'a>, inputs: MapInputs<'a>, proven: &mut Proven) -> Result {
    let MapInputs { name, dims, operands, .. } = inputs;
    let mut operands = operands.enumerate();
    match operands.find(|&(position, value)| !proven.is_valid((value, position < dims), op)) {
        None => Ok(()),
        Some((position, _)) if position < dims => Err(op.error(format_args!(
            "has a value for d{position} of its {name} that is not a dimension: it must follow by affine ops from \
             symbols and the variables of affine loops"
        ))),
        Some((position, _)) => Err(op.error(format_args!(
            "has a value for s{} of its {name} that is not a symbol: it must follow by pure ops from values at the \
             top level of the function",
            position - dims
        ))),
    }
}

/// These ops also serve outside affine loops, so they take any index.
pub(crate) fn mapped(op: Op<'_>) -> Result {
    let map = Mapped(op).map();
    check_count(op, "map", map.inputs(), &op.operands())?;
    let results = map.results.len();
    if !op.is(&APPLY) {
        ensure!(op, results > 0, "has a map without results");
        return Ok(());
    }
    ensure!(op, results == 1, "has a map with {}, but needs 1", counted(results, "result"));
    Ok(())
}

/// No symbol of an `affine.apply` changes in an affine loop.
pub(crate) static FIXED_SYMBOLS: JointRules = JointRules(|_, ops, report| {
    let mut proven = Proven::default();
    for &op in ops {
        let mut symbols = op.operands().skip(Mapped(op).map().dims as usize);
        if let Some(position) = symbols.position(|symbol| proven.is_only_dimension(symbol, op)) {
            let what = format_args!(
                "has a value for s{position} that changes in an affine loop; make it a dimension"
            );
            report(op, op.error(what));
        }
    }
});

fn check_step(op: Op<'_>, step: i64) -> Result {
    ensure!(op, step > 0, "has the step {step}, but needs a positive one");
    Ok(())
}

fn check_arguments(op: Op<'_>, region: Region<'_>, expected: &[TypeId]) -> Result {
    ensure!(op, !region.is_empty(), "has a region without a block");
    op.check_types("body argument", region.arguments(), "the op", expected)
}

pub(crate) fn for_loop(op: Op<'_>) -> Result {
    let view = For(op);
    check_step(op, view.step())?;
    let has_bounds = !view.lower_map().results.is_empty() && !view.upper_map().results.is_empty();
    ensure!(op, has_bounds, "has a map without results as a bound");
    check_counts(op)?;
    let mut types = op.results().type_ids();
    op.check_types("initial value", view.inits(), "its list of results", &types)?;
    types.insert(0, TypeId::INDEX);
    check_arguments(op, view.region(), &types)
}

pub(crate) fn conditional(op: Op<'_>) -> Result {
    let view = If(op);
    check_counts(op)?;
    check_arguments(op, view.then_region(), &[])?;
    let is_complete = op.num_results() == 0 || !view.else_region().is_empty();
    ensure!(op, is_complete, "has results, and so needs an else region");
    Ok(())
}

pub(crate) fn parallel(op: Op<'_>) -> Result {
    let (view, steps) = (Parallel(op), Parallel(op).steps());
    steps.iter().try_for_each(|&step| check_step(op, step))?;
    check_arguments(op, view.region(), &vec![TypeId::INDEX; steps.len()])?;
    check_counts(op)?;
    for (name, map, sizes) in [
        ("lower bounds", view.lower_map(), view.lower_groups()),
        ("upper bounds", view.upper_map(), view.upper_groups()),
    ] {
        let rank = counted(steps.len(), "dimension");
        ensure!(op, sizes.len() == steps.len(), "has {rank}, but {name} for {}", sizes.len());
        ensure!(op, sizes.iter().all(|&size| size > 0), "has a dimension without {name}");
        let (grouped, results) = (sizes.iter().sum::<i64>(), map.results.len());
        ensure!(
            op,
            grouped == results as i64,
            "groups {grouped} {name}, but their map has {results}"
        );
    }
    let (kinds, results) = (view.reductions(), counted(op.num_results(), "result"));
    ensure!(
        op,
        kinds.len() == op.num_results(),
        "has {results}, but {}",
        counted(kinds.len(), "reduction")
    );
    for (kind, ty) in kinds.into_iter().zip(op.results().types()) {
        // Upstream's older reductions ask for a signed or an unsigned type.
        let signless =
            ty.as_integer().map_or(ty, |(width, _)| op.ctx().ty(op.ctx().int_type(width)));
        ensure!(
            op,
            kind.op().is_none() || !ty.is_shaped() && kind.accepts(signless),
            "cannot reduce '{ty}' with \"{}\"",
            kind.keyword()
        );
    }
    Ok(())
}

pub(crate) fn yielded(op: Op<'_>) -> Result {
    let expected = op.parent().map(|parent| parent.results().type_ids()).unwrap_or_default();
    op.check_types("operand", op.operands(), "the op around it", &expected)
}

/// Checks an op that has one access, whose operands are its last.
fn only_access(op: Op<'_>) -> Result {
    let access = accesses(op)[0];
    let (ty, count) = (access.memref().ty(), access.map.results.len());
    let rank = ty.rank().unwrap_or_default();
    ensure!(op, count == rank, "has {}, but '{ty}' needs {rank}", counted(count, "subscript"));
    check_counts(op)
}

fn transfer(op: Op<'_>, memref: Type<'_>, value: Type<'_>) -> Result {
    let element = memref.element();
    if syntax::moves_vector(op.def()) {
        let fits = value.is_vector() && value.element() == element;
        ensure!(op, fits, "has a value of type '{value}', but needs a vector of '{element}'");
    } else {
        ensure!(
            op,
            value == element,
            "has a value of type '{value}', but '{memref}' holds '{element}'"
        );
    }
    only_access(op)
}

pub(crate) fn load(op: Op<'_>) -> Result {
    transfer(op, Load(op).memref().ty(), Load(op).result().ty())
}

pub(crate) fn store(op: Op<'_>) -> Result {
    transfer(op, Store(op).memref().ty(), Store(op).value().ty())
}

pub(crate) fn prefetch(op: Op<'_>) -> Result {
    tilir_memref::check_locality(op, Prefetch(op).locality())?;
    only_access(op)
}

pub(crate) fn dma(op: Op<'_>) -> Result {
    let (count, may_stride) = (counts(op).len(), op.is(&DMA_START));
    ensure!(
        op,
        count == 1 || count == 3 && may_stride,
        "needs the number of elements{} after its memrefs and their indices",
        if may_stride { ", and perhaps a stride and the elements per stride," } else { "" }
    );
    for access in accesses(op) {
        let ty = access.memref().ty();
        ensure!(
            op,
            ty.is_memref() && ty.rank().is_some(),
            "operand {} must be a ranked memref, but has type '{ty}'",
            access.position
        );
    }
    op.check_types("count", counts(op), "a DMA op", &vec![TypeId::INDEX; count])
}

fn check_basis(
    op: Op<'_>,
    sizes: &[i64],
    dynamic: Values<'_>,
    indices: Values<'_>,
    linear: Value<'_>,
) -> Result {
    let (rank, given) = (indices.len(), counted(sizes.len(), "size"));
    ensure!(op, rank > 0, "needs at least one index");
    ensure!(
        op,
        rank == sizes.len() || rank == sizes.len() + 1,
        "has {given}, but needs {rank} or {}",
        rank - 1
    );
    mixed::check(op, "size", sizes, dynamic, sizes.len())?;
    op.check_types("index", indices, "its linear index", &vec![linear.type_id(); rank])
}

pub(crate) fn delinearize(op: Op<'_>) -> Result {
    let view = Delinearize(op);
    let is_positive = view.static_basis().iter().all(|&size| size > 0 || size == DYNAMIC);
    ensure!(op, is_positive, "has a size that is not positive");
    check_basis(
        op,
        view.static_basis(),
        view.dynamic_basis(),
        view.multi_index(),
        view.linear_index(),
    )
}

pub(crate) fn linearize(op: Op<'_>) -> Result {
    let view = Linearize(op);
    check_basis(
        op,
        view.static_basis(),
        view.dynamic_basis(),
        view.multi_index(),
        view.linear_index(),
    )
}
