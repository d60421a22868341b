//! `tosa-reduce-transposes`.

mod layout;
mod plan;

use hashbrown::{HashMap, HashSet};
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{Opcode, Role, build, ops, shape_values};

use self::layout::{Layout, data_operands, shape_operands};
use self::plan::{Move, plan};
use crate::edit::{erase_unused_ops, is_transpose_or_reshape};
use crate::growth::is_replaceable;

/// Each round lowers the cost, and real models need two or three.
const MAX_ROUNDS: usize = 16;

pass! {
    /// Moves transposes to where they cancel, through elementwise ops, reductions, pads, slices, tiles, reversals,
    /// concats and reshapes.
    ///
    /// Constants on the way are transposed. Ops move only where fewer transposes remain, and no result changes.
    pub struct ReduceTransposes: "tosa-reduce-transposes" {}
}

impl Pass for ReduceTransposes {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for _ in 0..MAX_ROUNDS {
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
    let state = ops::TRANSPOSE::build(ir.ctx(), input, &layout.perms());
    let ty = layout.apply_to(ir.value(input).ty());
    ir.builder_after(input).create_value(state.results(&[ty]))
}

/// Gives the ops their new layouts, with a transpose wherever they meet other ops.
fn apply(ir: &mut Ir, moves: &[Move]) {
    let moved: HashSet<OpId> = moves.iter().map(|step| step.op).collect();
    let mut transposed = HashMap::new();
    for Move { op, input, .. } in moves {
        let positions: Vec<_> = data_operands(ir.op(*op)).expect("only such ops move").collect();
        for index in positions {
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
        let result = ir.op(*op).only_result();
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
        true => op.only_result().ty().shape().map(build::written_extents),
        false => shape_values(operand).map(|values| layout.apply(&values)),
    };
    let lists: Vec<_> =
        shape_operands(op).filter_map(|it| Some((it.id(), reordered(it.value())?))).collect();
    if let Some(axis) = tilir_tosa::axis(op) {
        // Reductions, `concat` and `reverse` all have the attribute under this name.
        ir.set(id, ops::Reduce::ATTRS.axis, layout.position(axis as usize) as i64);
    }
    for (operand, values) in lists {
        let list = build::const_shape(&mut ir.builder(Position::Before(id), loc), &values);
        ir.set_use(operand, list);
    }
}

/// Joins each transpose and reshape with the one or the constant before it, and drops those that do nothing.
fn merge_neighbours(ir: &mut Ir, root: OpId) {
    erase_unused_ops(ir, root);
    for op in
        ir.op(root).walk().filter(|&op| is_transpose_or_reshape(op)).map(Op::id).collect::<Vec<_>>()
    {
        match Opcode::of(ir.op(op)) {
            Some(Opcode::Transpose) => merge_transpose(ir, op),
            _ => merge_reshape(ir, op),
        }
    }
    erase_unused_ops(ir, root);
}

fn merge_transpose(ir: &mut Ir, id: OpId) {
    if let Some(first) = ops::Transpose(ir.op(id)).input1().defined_as::<ops::Transpose>() {
        let (input, merged) =
            (first.input1().id(), Layout::of(first.0).then(&Layout::of(ir.op(id))));
        ir.set_operand(id, ops::Transpose::OPERANDS.input1, input);
        ir.set(id, ops::Transpose::ATTRS.perms, &merged.perms());
    }
    let op = ir.op(id);
    let (layout, input, result, loc) =
        (Layout::of(op), Role::Input.of(op), op.only_result().ty(), op.loc());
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
        let reshape = b.create(ops::RESHAPE::build(input, shape).results(&[ty]));
        ir.replace_op(id, &[ir.op(reshape).only_result().id()]);
        merge_reshape(ir, reshape);
    }
}

fn merge_reshape(ir: &mut Ir, id: OpId) {
    if let Some(first) = ops::Reshape(ir.op(id)).input1().defined_as::<ops::Reshape>() {
        ir.set_operand(id, ops::Reshape::OPERANDS.input1, first.input1().id());
    }
    let reshape = ops::Reshape(ir.op(id));
    let (input, result) = (reshape.input1(), reshape.output().ty());
    if input.ty() == result.id() && result.static_shape().is_some() {
        ir.replace_op(id, &[input.id()]);
    }
}
