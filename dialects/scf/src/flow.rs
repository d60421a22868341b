//! Where control goes next in each op; see [`RegionBranch`].

use smallvec::smallvec;
use tilir_ir::interfaces::{Constants, Edge, Edges, RegionBranch};
use tilir_ir::prelude::*;

use crate::{CONDITION, For, If, IndexSwitch};

fn leave(terminator: Op<'_>) -> Edges {
    smallvec![Edge::exit(0..terminator.num_operands())]
}

/// One of two edges if a condition is known, and else both.
fn choose(condition: Option<bool>, if_true: Edge, if_false: Edge) -> Edges {
    match condition {
        Some(true) => smallvec![if_true],
        Some(false) => smallvec![if_false],
        None => smallvec![if_true, if_false],
    }
}

fn first_as_bool(constants: &Constants<'_>) -> Option<bool> {
    constants.first().copied()??.as_bool()
}

/// As in LLVM 22, constant propagation does not count trips; see [`counted_edges`].
pub(crate) fn for_edges(op: Op<'_>, source: Op<'_>, _: &Constants<'_>) -> Edges {
    loop_edges(op, source, None)
}

fn loop_edges(op: Op<'_>, source: Op<'_>, trips: Option<u128>) -> Edges {
    let (first, goes_on) = if source == op {
        (For::OPERANDS.init_args.position(), trips.map(|trips| trips > 0))
    } else {
        (0, (trips == Some(1)).then_some(false))
    };
    let operands = first..source.num_operands();
    choose(
        goes_on,
        Edge { region: Some(0), operands: operands.clone(), first_input: 1 },
        Edge::exit(operands),
    )
}

/// The edges of any op of this dialect that has them, less those that a known trip count rules out.
pub(crate) fn counted_edges(op: Op<'_>, source: Op<'_>, constants: &Constants<'_>) -> Edges {
    match op.cast::<For<'_>>() {
        Some(view) => loop_edges(op, source, view.trip_count()),
        None => op
            .interface::<RegionBranch>()
            .map(|edges| edges.0(op, source, constants))
            .unwrap_or_default(),
    }
}

pub(crate) fn if_edges(op: Op<'_>, source: Op<'_>, constants: &Constants<'_>) -> Edges {
    if source != op {
        return leave(source);
    }
    let otherwise = if If(op).else_region().is_empty() { Edge::exit(0..0) } else { Edge::enter(1) };
    choose(first_as_bool(constants), Edge::enter(0), otherwise)
}

pub(crate) fn while_edges(_: Op<'_>, source: Op<'_>, constants: &Constants<'_>) -> Edges {
    let count = source.num_operands();
    if source.is(&CONDITION) {
        return choose(
            first_as_bool(constants),
            Edge { operands: 1..count, ..Edge::enter(1) },
            Edge::exit(1..count),
        );
    }
    smallvec![Edge { operands: 0..count, ..Edge::enter(0) }]
}

pub(crate) fn execute_region_edges(op: Op<'_>, source: Op<'_>, _: &Constants<'_>) -> Edges {
    match source {
        _ if source == op => smallvec![Edge::enter(0)],
        _ if source.has(Trait::ReturnLike) => leave(source),
        _ if source.is_registered() => Edges::new(),
        _ => smallvec![Edge::exit(0..0)],
    }
}

pub(crate) fn index_switch_edges(op: Op<'_>, source: Op<'_>, constants: &Constants<'_>) -> Edges {
    if source != op {
        return leave(source);
    }
    match constants.first().and_then(|value| value.and_then(Attr::as_i64)) {
        Some(value) => smallvec![Edge::enter(IndexSwitch(op).region_for(value))],
        None => (0..op.num_regions()).map(Edge::enter).collect(),
    }
}
