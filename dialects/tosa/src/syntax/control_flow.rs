//! The custom forms of control flow, which all generations share.

use tilir_ir::parse::{Argument, Operand};
use tilir_ir::prelude::*;

/// Takes `(%argument = %value, ...)` if it is there. The arguments have no types yet.
fn parse_assignments(p: &mut Parser<'_>) -> Result<(Vec<Argument>, Vec<Operand>)> {
    if !p.at("(") {
        return Ok(Default::default());
    }
    p.list_of("(", ")", |p| {
        let argument = p.argument_name(TypeId::NONE)?;
        p.expect("=")?;
        Ok((argument, p.operand()?))
    })
}

fn print_assignments(p: &mut Printer<'_>, graph: Region<'_>, values: Values<'_>) {
    if values.is_empty() {
        return;
    }
    p.text(" (");
    p.comma_separated(graph.arguments().zip(values), |p, (argument, value)| {
        p.value(argument);
        p.text(" = ");
        p.value(value);
    });
    p.text(")");
}

/// `%c (%a = %x) : tensor<i1> (T) -> R { ^bb0(%a: T): ... } else { ... }`, where the two parts in
/// parentheses are only there for inputs. The graphs name their arguments again.
pub(crate) fn parse_if(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let condition = p.operand()?;
    let has_inputs = p.at("(");
    let (_, inputs) = parse_assignments(p)?;
    if p.at("->") || p.at("{") {
        return Err(state.error("has no type after its condition, so the file predates TOSA 1.0"));
    }
    let condition_type = p.colon_type()?;
    state.operands.push(p.resolve(condition, condition_type)?);
    if has_inputs {
        let (input_types, result_types) = p.function_signature()?;
        state.result_types = result_types;
        p.resolve_all(&inputs, &input_types, &mut state.operands)?;
    } else {
        state.result_types = p.optional_arrow_types()?;
    }
    state.regions.push(p.region(&[])?);
    p.expect_keyword("else")?;
    state.regions.push(p.region(&[])?);
    p.attr_dict(state).map(drop)
}

pub(crate) fn print_if(p: &mut Printer<'_>, op: Op<'_>) {
    let (condition, inputs) = (op.operand(0), op.operand_group(1));
    p.text(" ");
    p.value(condition);
    print_assignments(p, op.region(0), inputs.clone());
    p.text(" : ");
    p.ty(condition.ty());
    if !inputs.is_empty() {
        p.text(" (");
        p.types(inputs.types());
        p.text(")");
    }
    p.text(" -> ");
    p.result_types(op.results().types());
    p.text(" ");
    p.region(op.region(0), RegionStyle::FULL);
    p.text(" else ");
    p.region(op.region(1), RegionStyle::FULL);
    p.attr_dict(op, &[]);
}

/// `(%a = %x) : (T) -> T { ... } do { ^bb0(%a: T): ... }`
pub(crate) fn parse_while(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let (mut arguments, inputs) = parse_assignments(p)?;
    p.expect(":")?;
    let (input_types, result_types) = p.function_signature()?;
    state.result_types = result_types;
    p.resolve_all(&inputs, &input_types, &mut state.operands)?;
    arguments.iter_mut().zip(input_types).for_each(|(argument, ty)| argument.ty = ty);
    state.regions.push(p.region(&arguments)?);
    p.expect_keyword("do")?;
    state.regions.push(p.region(&[])?);
    p.attr_dict_with_keyword(state).map(drop)
}

pub(crate) fn print_while(p: &mut Printer<'_>, op: Op<'_>) {
    print_assignments(p, op.region(0), op.operands());
    p.text(" : ");
    p.op_signature(op);
    p.text(" ");
    p.region(op.region(0), RegionStyle::BODY);
    p.text(" do ");
    p.region(op.region(1), RegionStyle::FULL);
    p.attr_dict_with_keyword(op, &[]);
}

/// The custom form gives the first graph's arguments the types of the inputs, so it would lose others.
pub(crate) fn while_needs_generic_form(op: Op<'_>, _: Syntax) -> bool {
    !op.region(0).arguments().types().eq(op.operands().types())
}

/// `%a, %b : T, U`. Without values, the colon may be left out.
pub(crate) fn parse_yield(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let values = p.operands()?;
    p.attr_dict(state)?;
    if values.is_empty() {
        p.eat(":");
        return Ok(());
    }
    p.expect(":")?;
    let types = p.types()?;
    p.resolve_all(&values, &types, &mut state.operands)
}

pub(crate) fn print_yield(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(" ");
    p.values(op.operands());
    p.attr_dict(op, &[]);
    p.text(" : ");
    p.types(op.operands().types());
}
