//! Rules for constants, control flow and variables.

use tilir_ir::clip;
use tilir_ir::prelude::*;

use crate::ops::{CondIf, Const, VARIABLE, Variable, WhileLoop, YIELD};
use crate::shapes::shown_values;
use crate::types::{BlockScaled, MAX_SHAPE_LENGTH, is_quantized};

pub(super) fn constant(op: Op<'_>) -> Result {
    let (output, Some(held)) = (Const(op).output().ty(), Const(op).values().ty()) else {
        return Ok(());
    };
    ensure!(
        op,
        held.is_tensor() && held.shape() == output.shape(),
        "holds a '{held}', but needs a tensor of the shape of its result, '{output}'"
    );
    let (found, element) = (held.element(), output.element());
    let fits = match (found.downcast::<BlockScaled>(), element.downcast::<BlockScaled>()) {
        (Some(found), Some(element)) => {
            let (scales, blocks) = (
                found.scales.len(),
                held.element_count().unwrap_or(u64::MAX) / element.block_shape.size() as u64,
            );
            ensure!(
                op,
                scales as u64 == blocks,
                "holds {}, but needs one for each of its {blocks} blocks",
                counted(scales, "scale")
            );
            found.has_format_of(element)
        }
        _ => found == element || is_quantized(element) && found == element.storage_element(),
    };
    ensure!(
        op,
        fits,
        "holds elements of type '{}', but its result has '{element}'",
        clip(found, 100)
    );
    Ok(())
}

fn is_compatible(a: Type<'_>, b: Type<'_>) -> bool {
    a.is_tensor() && b.is_tensor() && a.element() == b.element() && a.has_compatible_shape(b)
}

/// Two lists carry the same tensors, of which either may know the shapes better.
fn lists_match(
    op: Op<'_>,
    (name, values): (&str, Values<'_>),
    (other_name, others): (&str, Values<'_>),
) -> Result {
    let (count, expected) = (values.len(), others.len());
    ensure!(
        op,
        count == expected,
        "has {} in {name}, but {expected} in {other_name}",
        counted(count, "value")
    );
    for (index, (ty, other)) in values.types().zip(others.types()).enumerate() {
        ensure!(
            op,
            is_compatible(ty, other),
            "has '{ty}' at index {index} of {name}, which does not match '{other}' in {other_name}"
        );
    }
    Ok(())
}

/// What a graph yields. Its arguments must match `inputs`.
fn graph_results<'a>(
    op: Op<'a>,
    name: &str,
    graph: Region<'a>,
    inputs: Values<'a>,
) -> Result<Values<'a>> {
    let Some(last) = graph.entry().and_then(Block::last_op).filter(|last| last.is(&YIELD)) else {
        return Err(op.error(format_args!("needs a '{name}' that ends with 'tosa.yield'")));
    };
    let is_first = op.regions().next() == Some(graph);
    let arguments =
        if is_first { "the first graph's arguments" } else { "the second graph's arguments" };
    lists_match(op, (arguments, graph.arguments()), ("'input_list'", inputs))?;
    Ok(last.operands())
}

fn is_condition(ty: Type<'_>) -> bool {
    ty.element() == TypeId::I1
        && ty.shape().is_none_or(|shape| shape.iter().all(|&size| size == 1 || size == DYNAMIC))
}

pub(super) fn cond_if(op: Op<'_>) -> Result {
    let branch = CondIf(op);
    let graphs = [
        ("then_graph", "the results of 'then_graph'", branch.then_graph()),
        ("else_graph", "the results of 'else_graph'", branch.else_graph()),
    ];
    for (name, description, graph) in graphs {
        let results = graph_results(op, name, graph, branch.input_list())?;
        lists_match(op, (description, results), ("'output_list'", op.results()))?;
    }
    let condition = branch.condition().ty();
    ensure!(
        op,
        is_condition(condition),
        "has a condition of type '{condition}', but needs one element"
    );
    Ok(())
}

pub(super) fn while_loop(op: Op<'_>) -> Result {
    let inputs = WhileLoop(op).input_list();
    let condition = graph_results(op, "cond_graph", WhileLoop(op).cond_graph(), inputs.clone())?;
    let next = graph_results(op, "body_graph", WhileLoop(op).body_graph(), inputs.clone())?;
    lists_match(op, ("'output_list'", op.results()), ("'input_list'", inputs.clone()))?;
    lists_match(op, ("the results of 'body_graph'", next), ("'input_list'", inputs))?;
    ensure!(
        op,
        condition.len() == 1,
        "has {} from 'cond_graph', but needs one",
        counted(condition.len(), "result")
    );
    let condition = condition.at(0).ty();
    ensure!(
        op,
        is_condition(condition),
        "has a condition of type '{condition}', but needs a tensor of one i1"
    );
    Ok(())
}

pub(super) fn variable(op: Op<'_>) -> Result {
    let variable = Variable(op);
    let rank = variable.var_shape().as_dense().map_or(0, |extents| extents.len());
    ensure!(
        op,
        rank <= MAX_SHAPE_LENGTH as u64,
        "has rank {rank}, but the limit is {MAX_SHAPE_LENGTH}"
    );
    let (dims, element) = (variable.written_dims(), variable.element_type());
    let is_shape = dims.iter().all(|&size| size >= -1);
    ensure!(
        op,
        is_shape,
        "has the shape {}, but the only negative extent is -1, for an unknown one",
        shown_values(&dims)
    );
    ensure!(
        op,
        element.is_tensor_element(),
        "has 'type' '{element}', but needs the type of a tensor's elements"
    );
    if let Some(initial) = variable.initial_value().and_then(Attr::ty) {
        let ty = variable.ty();
        let fits =
            initial.has_compatible_shape(ty) && initial.storage_element() == ty.storage_element();
        ensure!(op, fits, "has an initial value of type '{initial}', but is declared as '{ty}'");
    }
    Ok(())
}

pub(crate) fn variable_access(op: Op<'_>, symbols: &SymbolTables) -> Result {
    let Some((name, value)) = crate::variable_access(op) else { return Ok(()) };
    let Some(variable) = symbols.resolve(op, name).filter(|found| found.is(&VARIABLE)) else {
        return Err(op.error(format_args!(
            "refers to {}, but no 'tosa.variable' declares it",
            name.brief()
        )));
    };
    // An invalid declaration gets an error of its own.
    if self::variable(variable).is_err() {
        return Ok(());
    }
    let (ty, declared) = (value.ty(), Variable(variable).ty());
    ensure!(
        op,
        is_compatible(ty, declared),
        "has type '{ty}', but {} is declared as '{declared}'",
        name.brief()
    );
    Ok(())
}
