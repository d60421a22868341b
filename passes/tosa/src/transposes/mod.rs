//! `tosa-reduce-transposes`.

mod layout;
mod plan;

use hashbrown::{HashMap, HashSet};
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{Opcode, build, ops, shape_values};

use self::layout::{Layout, data_operands, shape_operands};
use self::plan::{Move, plan};
use crate::edit::{after_definition, erase_leftovers, is_relayout};
use crate::growth::is_replaceable;

/// Each round lowers the cost, and real models need two or three.
const MOST_ROUNDS: usize = 16;

pass! {
    /// Moves transposes to where they cancel, through elementwise ops, reductions, pads, slices, tiles, reversals,
    /// concats and reshapes.
    ///
    /// Constants on the way are transposed. Ops move only where fewer transposes remain, and no result changes.
    pub struct ReduceTransposes: "tosa-reduce-transposes" {}
}

impl Pass for ReduceTransposes {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for _ in 0..MOST_ROUNDS {
            merge_neighbours(cx.ir, cx.root);
            let plans = plan(cx.op());
            if plans.is_empty() {
                return Ok(());
            }
            cx.count("moved ops", plans.iter().map(Vec::len).sum());
            plans.iter().for_each(|moves| apply(cx.ir, moves));
        }
        merge_neighbours(cx.ir, cx.root);
        Ok(())
    }
}

fn transpose(ir: &mut Ir, input: ValueId, layout: &Layout) -> ValueId {
    let (ty, perms) = (layout.apply_to(ir.value(input).ty()), layout.to_attr(ir.ctx()));
    after_definition(ir, input)
        .value(&ops::TRANSPOSE, |op| op.operands(&[input]).attr("perms", perms).results(&[ty]))
}

/// Gives the ops their new layouts, with a transpose wherever they meet other ops.
fn apply(ir: &mut Ir, moves: &[Move]) {
    let moved: HashSet<OpId> = moves.iter().map(|step| step.op).collect();
    let mut transposed = HashMap::new();
    for Move { op, input, .. } in moves {
        for index in 0..data_operands(ir.op(*op)).expect("only such ops move") {
            let operand = ir.op(*op).operand(index);
            if !operand.defining_op().is_some_and(|producer| moved.contains(&producer.id())) {
                let operand = operand.id();
                let new = *transposed
                    .entry((operand, input))
                    .or_insert_with(|| transpose(ir, operand, input));
                ir.set_operand(*op, index, new);
            }
        }
    }
    for Move { op, output, .. } in moves {
        let result = ir.op(*op).result(0);
        let outside: Vec<_> = result
            .uses()
            .filter(|each| !moved.contains(&each.user().id()))
            .map(|each| each.id())
            .collect();
        let (result, ty) = (result.id(), output.apply_to(result.ty()));
        ir.set_type(result, ty);
        reorder_parameters(ir, *op, output);
        if !outside.is_empty() {
            let restored = transpose(ir, result, &output.inverse());
            outside.into_iter().for_each(|each| ir.set_use(each, restored));
        }
    }
}

/// Brings the axis and the shape operands of an op, whose result has its new type, in line with that.
fn reorder_parameters(ir: &mut Ir, id: OpId, layout: &Layout) {
    let op = ir.op(id);
    let (loc, is_reshape) = (op.loc(), Opcode::of(op) == Some(Opcode::Reshape));
    let reordered = |operand| match is_reshape {
        true => op.result(0).ty().shape().map(build::written_extents),
        false => shape_values(operand).map(|values| layout.apply(&values)),
    };
    let lists: Vec<_> = shape_operands(op).filter_map(reordered).collect();
    if let Some(axis) = tilir_tosa::axis(op) {
        ir.set_attr(
            id,
            "axis",
            ir.ctx().int_attr(TypeId::I32, layout.position(axis as usize) as i64),
        );
    }
    for (index, values) in lists.iter().enumerate() {
        let list = build::const_shape(&mut ir.builder(Position::Before(id), loc), values);
        ir.set_operand(id, index + 1, list);
    }
}

/// Joins each transpose and reshape with the one or the constant before it, and drops those that do nothing.
fn merge_neighbours(ir: &mut Ir, root: OpId) {
    erase_leftovers(ir, root);
    for op in ir.op(root).walk().filter(|&op| is_relayout(op)).map(Op::id).collect::<Vec<_>>() {
        match Opcode::of(ir.op(op)) {
            Some(Opcode::Transpose) => merge_transpose(ir, op),
            _ => merge_reshape(ir, op),
        }
    }
    erase_leftovers(ir, root);
}

/// The op of the given kind that defines the first operand of `op`.
fn producer(op: Op<'_>, opcode: Opcode) -> Option<Op<'_>> {
    op.operand(0).defining_op().filter(|&producer| Opcode::of(producer) == Some(opcode))
}

fn merge_transpose(ir: &mut Ir, id: OpId) {
    if let Some(first) = producer(ir.op(id), Opcode::Transpose) {
        let (input, merged) =
            (first.operand(0).id(), Layout::of(first).then(&Layout::of(ir.op(id))));
        ir.set_operand(id, 0, input);
        ir.set_attr(id, "perms", merged.to_attr(ir.ctx()));
    }
    let op = ir.op(id);
    let (layout, input, result, loc) = (Layout::of(op), op.operand(0), op.result(0).ty(), op.loc());
    let folded = input
        .constant()
        .filter(|_| is_replaceable(input))
        .and_then(|values| tilir_tosa_eval::fold(op, &[values.id()]));
    let shape =
        result.static_shape().filter(|_| layout.is_reshape_of(input.ty())).map(<[i64]>::to_vec);
    let (is_needless, input, ty) =
        (layout.is_identity() && input.ty() == result.id(), input.id(), result.id());
    let mut b = ir.builder(Position::Before(id), loc);
    if is_needless {
        ir.replace_op(id, &[input]);
    } else if let Some(values) = folded {
        let constant = build::constant(&mut b, ty, values);
        ir.replace_op(id, &[constant]);
    } else if let Some(shape) = shape {
        let shape = build::const_shape(&mut b, &build::written_extents(&shape));
        let reshape = b.op(&ops::RESHAPE, |op| op.operands(&[input, shape]).results(&[ty]));
        ir.replace_op(id, &[ir.op(reshape).result(0).id()]);
        merge_reshape(ir, reshape);
    }
}

fn merge_reshape(ir: &mut Ir, id: OpId) {
    if let Some(first) = producer(ir.op(id), Opcode::Reshape) {
        ir.set_operand(id, 0, first.operand(0).id());
    }
    let (input, result) = (ir.op(id).operand(0), ir.op(id).result(0).ty());
    if input.ty() == result.id() && result.static_shape().is_some() {
        ir.replace_op(id, &[input.id()]);
    }
}
