//! The custom forms that no format can state.

use smallvec::{SmallVec, smallvec};
use tilir_cf::assignments::{self, Arguments};
use tilir_cf::bodies::*;
use tilir_ir::parse::Operand;
use tilir_ir::prelude::*;
use tilir_ir::{Shape, TypeIds, ValueIds};
use tilir_shaped::mixed::{self, Mixed};

use crate::{ExecuteRegion, For, Forall, If, IndexSwitch, Parallel, While};

/// The attributes of an `scf.forall` that hold its bounds, in the order of their operands.
pub(crate) const FORALL_BOUNDS: [&str; 3] = [
    Forall::ATTRS.static_lower_bound.name,
    Forall::ATTRS.static_upper_bound.name,
    Forall::ATTRS.static_step.name,
];

fn resolve_indices(p: &mut Parser<'_>, operands: &[Operand]) -> Result<ValueIds> {
    operands.iter().map(|&operand| p.resolve(operand, TypeId::INDEX)).collect()
}

/// Reads a keyword that stands for a unit attribute, if it is there.
fn parse_flag(p: &mut Parser<'_>, keyword: &str, state: &mut OpState, name: &str) {
    if p.eat_keyword(keyword) {
        state.set_inherent(name, AttrId::UNIT);
    }
}

fn print_values(p: &mut Printer<'_>, open: &str, values: Values<'_>) {
    p.list(open, ")", values, |p, value| p.value(value));
}

pub(crate) fn parse_for(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    parse_flag(p, "unsigned", state, For::ATTRS.unsigned_cmp.name);
    let mut counter = p.argument_name(TypeId::INDEX)?;
    p.expect("=")?;
    let lower = p.operand()?;
    p.expect_keyword("to")?;
    let upper = p.operand()?;
    p.expect_keyword("step")?;
    let step = p.operand()?;
    let (mut arguments, initial) = parse_carried(p, "iter_args", state)?;
    if p.at(":") {
        counter.ty = p.colon_type()?;
    }
    p.resolve_all(&[lower, upper, step], &[counter.ty; 3], &mut state.operands)?;
    state.operands.extend(initial);
    arguments.insert(0, counter);
    parse_body(p, state, &arguments)?;
    p.attr_dict(state).map(drop)
}

pub(crate) fn print_for(p: &mut Printer<'_>, op: Op<'_>) {
    let view = For(op);
    p.text(if view.unsigned_cmp().is_some() { " unsigned " } else { " " });
    p.value(view.induction_variable());
    for (word, bound) in [" = ", " to ", " step "].into_iter().zip(op.operands()) {
        p.text(word);
        p.value(bound);
    }
    assignments::print(p, " iter_args(", view.iter_args(), view.init_args());
    print_result_list(p, op);
    if view.step().type_id() != TypeId::INDEX {
        p.text("  : ");
        p.ty(view.step().type_id());
    }
    print_body(p, view.region());
    p.attr_dict(op, &[For::ATTRS.unsigned_cmp.name]);
}

pub(crate) fn parse_if(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let condition = p.operand()?;
    state.operands.push(p.resolve(condition, TypeId::I1)?);
    parse_branches(p, state)
}

pub(crate) fn print_if(p: &mut Printer<'_>, op: Op<'_>) {
    let view = If(op);
    p.text(" ");
    p.value(view.condition());
    print_result_list(p, op);
    print_branches(p, view.then_region(), view.else_region());
    p.attr_dict(op, &[]);
}

pub(crate) fn print_while(p: &mut Printer<'_>, op: Op<'_>) {
    assignments::print_while(p, op, While(op).before(), While(op).after());
}

pub(crate) fn parse_execute_region(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    state.result_types = p.optional_arrow_types()?;
    parse_flag(p, "no_inline", state, ExecuteRegion::ATTRS.no_inline.name);
    parse_body(p, state, &[])?;
    p.attr_dict(state).map(drop)
}

pub(crate) fn print_execute_region(p: &mut Printer<'_>, op: Op<'_>) {
    p.optional_arrow_types(op.results().types());
    p.text(if ExecuteRegion(op).no_inline().is_some() { " no_inline " } else { " " });
    p.region(ExecuteRegion(op).region(), RegionStyle::BODY);
    p.attr_dict(op, &[ExecuteRegion::ATTRS.no_inline.name]);
}

pub(crate) fn parse_index_switch(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let index = p.operand()?;
    state.operands.push(p.resolve(index, TypeId::INDEX)?);
    p.attr_dict(state)?;
    if p.eat("->") {
        state.result_types = p.types()?;
    }
    let mut cases = Vec::new();
    while p.eat_keyword("case") {
        cases.push(p.integer()?);
        parse_body(p, state, &[])?;
    }
    state.set_inherent(IndexSwitch::ATTRS.cases.name, p.ctx().int_array_attr(TypeId::I64, &cases));
    p.expect_keyword("default")?;
    parse_body(p, state, &[])?;
    state.regions.rotate_right(1);
    Ok(())
}

pub(crate) fn print_index_switch(p: &mut Printer<'_>, op: Op<'_>) {
    let view = IndexSwitch(op);
    p.text(" ");
    p.value(view.arg());
    p.attr_dict(op, &[IndexSwitch::ATTRS.cases.name]);
    if op.num_results() > 0 {
        p.text(" -> ");
        p.types(op.results().types());
    }
    p.text(" ");
    for (case, region) in view.cases().iter().zip(view.case_regions()) {
        p.newline();
        p.display(format_args!("case {case} "));
        p.region(region, RegionStyle::BODY);
    }
    p.newline();
    p.text("default");
    print_body(p, view.default_region());
}

pub(crate) fn parse_parallel(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    parse_flag(p, "unsigned", state, Parallel::ATTRS.unsigned_cmp.name);
    let counters: Arguments = p.list_of("(", ")", index_argument)?;
    for word in ["=", "to", "step"] {
        expect_before_bounds(p, word)?;
        let bounds = p.enclosed("(", ")", Parser::operands)?;
        state.push_operand_group(&resolve_indices(p, &bounds)?);
    }
    let initial = if p.eat_keyword("init") {
        p.enclosed("(", ")", Parser::operands)?
    } else {
        SmallVec::new()
    };
    let (types, mut values): (TypeIds, _) = (p.optional_arrow_types()?, ValueIds::new());
    p.resolve_all(&initial, &types, &mut values)?;
    state.push_operand_group(&values);
    state.result_types = types;
    parse_body(p, state, &counters)?;
    p.attr_dict(state).map(drop)
}

fn expect_before_bounds(p: &mut Parser<'_>, word: &str) -> Result {
    if word == "=" { p.expect(word) } else { p.expect_keyword(word) }
}

pub(crate) fn print_parallel(p: &mut Printer<'_>, op: Op<'_>) {
    let view = Parallel(op);
    print_values(
        p,
        if view.unsigned_cmp().is_some() { " unsigned (" } else { " (" },
        view.body().arguments(),
    );
    print_values(p, " = (", view.lower_bound());
    print_values(p, " to (", view.upper_bound());
    print_values(p, " step (", view.step());
    if !view.init_vals().is_empty() {
        print_values(p, " init (", view.init_vals());
    }
    p.optional_arrow_types(op.results().types());
    p.text(" ");
    p.region(view.region(), RegionStyle::BODY);
    p.attr_dict(op, &["operandSegmentSizes", Parallel::ATTRS.unsigned_cmp.name]);
}

pub(crate) fn parse_forall(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let mut arguments: Arguments = p.list_of("(", ")", index_argument)?;
    let is_short = p.eat_keyword("in");
    for (name, (word, implied)) in
        FORALL_BOUNDS.into_iter().zip([("=", Some(0)), ("to", None), ("step", Some(1))])
    {
        if !is_short {
            expect_before_bounds(p, word)?;
        }
        let (numbers, operands): (Shape, _) = match implied.filter(|_| is_short) {
            Some(number) => (smallvec![number; arguments.len()], SmallVec::new()),
            None => mixed::parse(p, "(", ")")?,
        };
        state.push_operand_group(&resolve_indices(p, &operands)?);
        state.set_inherent(name, p.ctx().int_array_attr(TypeId::I64, &numbers));
    }
    let (shared, outputs) = parse_carried(p, "shared_outs", state)?;
    state.push_operand_group(&outputs);
    arguments.extend(shared);
    parse_body(p, state, &arguments)?;
    let end = p.ir().region(state.regions[0]).last_block().and_then(Block::last_op);
    if let Some(inner) =
        end.and_then(|end| end.regions().next()).filter(|inner| inner.is_empty()).map(Region::id)
    {
        p.ir_mut().add_block(inner, &[], state.loc);
    }
    p.attr_dict(state).map(drop)
}

/// Whether each dimension starts at 0 and has the step 1, which the custom form then leaves out.
fn has_short_form(view: Forall<'_>) -> bool {
    let [lowers, _, steps] = view.bounds();
    let all_are = |list: &[Mixed], number| {
        list.iter().all(|entry| entry.constant(view.0.ir()) == Some(number))
    };
    all_are(&lowers, 0) && all_are(&steps, 1)
}

/// Makes an `scf.forall` what its custom form reads back as: where that leaves out the lower bounds and the steps,
/// they are numbers and not operands. Any other op stays as it is.
pub(crate) fn drop_implied_bounds(ir: &mut Ir, id: OpId) {
    let Some(view) = ir.op(id).cast().filter(|&view| has_short_form(view)) else { return };
    let rank = view.static_upper_bound().len();
    for (group, number) in [(0, 0), (2, 1)] {
        ir.set_operand_group(id, group, &[]);
        let numbers = ir.ctx().int_array_attr(TypeId::I64, &vec![number; rank]);
        ir.set_attr(id, FORALL_BOUNDS[group], numbers);
    }
}

pub(crate) fn print_forall(p: &mut Printer<'_>, op: Op<'_>) {
    let (view, ir) = (Forall(op), op.ir());
    let [lowers, uppers, steps] = view.bounds();
    print_values(p, " (", view.induction_variables());
    if has_short_form(view) {
        mixed::print(p, " in (", ")", ir, &uppers);
    } else {
        for (open, list) in [(" = (", lowers), (" to (", uppers), (" step (", steps)] {
            mixed::print(p, open, ")", ir, &list);
        }
    }
    assignments::print(p, " shared_outs(", view.shared(), view.outputs());
    print_result_list(p, op);
    print_body(p, view.region());
    let [lowers, uppers, steps] = FORALL_BOUNDS;
    p.attr_dict(op, &["operandSegmentSizes", lowers, uppers, steps]);
}
