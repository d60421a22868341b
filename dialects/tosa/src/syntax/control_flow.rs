//! The custom forms of control flow.

use tilir_cf::assignments::{self, Assignments};
use tilir_ir::parse::Operand;
use tilir_ir::prelude::*;

use crate::ops::{CondIf, WhileLoop, YIELD};

/// `%c (%a = %x) : tensor<i1> (T) -> R { ^bb0(%a: T): ... } else { ... }`, where the two parts in
/// parentheses are only there for inputs. The graphs name their arguments again.
pub(crate) fn parse_if(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let condition = p.operand()?;
    let has_inputs = p.at("(");
    let inputs = Assignments::parse_optional(p)?;
    if !has_inputs && (p.at("->") || p.at("{")) {
        return parse_llvm21_if(p, state, condition);
    }
    let condition_type = p.colon_type()?;
    state.operands.push(p.resolve(condition, condition_type)?);
    if has_inputs {
        let (input_types, result_types) = p.function_signature()?;
        state.result_types = result_types;
        state.operands.extend(inputs.resolve(p, &input_types)?.1);
    } else {
        state.result_types = p.optional_arrow_types()?;
    }
    state.regions.push(p.region(&[])?);
    p.expect_keyword("else")?;
    state.regions.push(p.region(&[])?);
    p.attr_dict(state).map(drop)
}

/// `%c -> (R) { ... } else { ... }`, which has no inputs, no type for the condition and no empty `tosa.yield`.
fn parse_llvm21_if(p: &mut Parser<'_>, state: &mut OpState, condition: Operand) -> Result {
    p.saw_spelling_until(Syntax::Llvm22);
    let ty = p.defined_type(condition).unwrap_or_else(|| p.ctx().tensor_type(&[], TypeId::I1));
    state.operands.push(p.resolve(condition, ty)?);
    state.result_types = p.optional_arrow_types()?;
    state.regions.push(p.region(&[])?);
    p.expect_keyword("else")?;
    state.regions.push(p.region(&[])?);
    for &graph in &state.regions {
        p.ir_mut().ensure_terminator(graph, &YIELD, state.loc);
    }
    p.attr_dict(state).map(drop)
}

pub(crate) fn print_if(p: &mut Printer<'_>, op: Op<'_>) {
    let branch = CondIf(op);
    let (condition, inputs) = (branch.condition(), branch.input_list());
    p.text(" ");
    p.value(condition);
    assignments::print(p, " (", branch.then_graph().arguments(), inputs.clone());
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
    p.region(branch.then_graph(), RegionStyle::FULL);
    p.text(" else ");
    p.region(branch.else_graph(), RegionStyle::FULL);
    p.attr_dict(op, &[]);
}

pub(crate) fn print_while(p: &mut Printer<'_>, op: Op<'_>) {
    assignments::print_while(p, op, WhileLoop(op).cond_graph(), WhileLoop(op).body_graph());
}

/// The custom form gives the first graph's arguments the types of the inputs, so it would lose others.
pub(crate) fn while_needs_generic_form(op: Op<'_>, _: Syntax) -> bool {
    !WhileLoop(op).cond_graph().arguments().types().eq(op.operands().types())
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
