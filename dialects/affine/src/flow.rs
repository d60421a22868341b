//! Where control goes next in each op; see [`RegionBranch`](tilir_ir::interfaces::RegionBranch).

use smallvec::smallvec;
use tilir_ir::Op;
use tilir_ir::interfaces::{Constants, Edge, Edges};

use crate::{For, If};

pub(crate) fn for_edges(op: Op<'_>, source: Op<'_>, _: &Constants<'_>) -> Edges {
    let operands = match source == op {
        true => op.operand_range(For::OPERANDS.inits.group()),
        false => 0..source.num_operands(),
    };
    smallvec![
        Edge { region: Some(0), operands: operands.clone(), first_input: 1 },
        Edge::exit(operands)
    ]
}

pub(crate) fn if_edges(op: Op<'_>, source: Op<'_>, _: &Constants<'_>) -> Edges {
    if source != op {
        return smallvec![Edge::exit(0..source.num_operands())];
    }
    let otherwise = if If(op).else_region().is_empty() { Edge::exit(0..0) } else { Edge::enter(1) };
    smallvec![Edge::enter(0), otherwise]
}
