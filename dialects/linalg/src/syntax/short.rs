//! `linalg.map`, `reduce`, `transpose` and `broadcast`, whose text has no result types.
//!
//! A body of the first two that is one op on all arguments is written as `{ arith.addf }`.

use tilir_arith::FastMathFlags;
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, NamedAttr, ValueIds};

use super::{parse_int_list, parse_operands, print_int_list, print_operands};
use crate::body::{Body, add_implied_body, element_types};
use crate::structured::tensor_types;
use crate::{REDUCE, Structured, YIELD};

pub fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let is_implied = state.def.interface::<Body>().is_some();
    let payload = if !is_implied && p.eat("{") { Some(parse_payload(p)?) } else { None };
    p.attr_dict(state)?;
    let inputs = parse_operands(p, state)?;
    let outputs = &state.operands[inputs..];
    let is_balanced =
        if *state.def == REDUCE { outputs.len() == inputs } else { outputs.len() == 1 };
    if !is_balanced {
        let (inputs, outputs) = (counted(inputs, "input"), counted(outputs.len(), "output"));
        return Err(state.error(format_args!("cannot have {inputs} and {outputs}")));
    }
    state.result_types = tensor_types(outputs.iter().map(|&output| p.ir().value(output)));
    if let Some(list) = state.def.signature.attrs.first() {
        parse_int_list(p, state, list.name)?;
    }
    p.attr_dict(state)?;
    if is_implied {
        return add_implied_body(p.ir_mut(), state);
    }
    let region = match payload {
        Some(payload) => payload_region(p.ir_mut(), state, payload),
        None => {
            let arguments: Vec<_> = p.list_of("(", ")", Parser::argument)?;
            p.region(&arguments)?
        }
    };
    state.regions.push(region);
    Ok(())
}

/// Reads `arith.addf {attributes} }`.
fn parse_payload(p: &mut Parser<'_>) -> Result<OpState> {
    let (loc, name) = (p.loc(), p.keyword("the name of an op")?);
    if p.ctx().op_def(name).is_none() && !p.ctx().allows_unregistered_dialects() {
        return Err(Diagnostic::error(loc, format_args!("there is no op '{name}'")));
    }
    let mut payload = OpState::named(p.ctx(), name, loc);
    p.attr_dict(&mut payload)?;
    p.expect("}")?;
    Ok(payload)
}

/// What the short form applies its op to: in a reduction the running value and then the others, and in a map the inputs.
fn payload_operands(def: &OpDef, arguments: &[ValueId]) -> ValueIds {
    let Some((last, others)) = arguments.split_last() else { return ValueIds::new() };
    (*def == REDUCE).then_some(last).into_iter().chain(others).copied().collect()
}

fn payload_region(ir: &mut Ir, state: &OpState, mut payload: OpState) -> RegionId {
    let types = element_types(ir, state.operands.iter().copied());
    let region = ir.create_region();
    let block = ir.add_block(region, &types, state.loc);
    payload.operands = payload_operands(state.def, &ir.block(block).arguments().ids());
    payload.result_types.extend(types.last().copied());
    let op = ir.create_op(&payload);
    ir.insert(op, Position::End(block));
    let results = ir.op(op).results().ids();
    ir.build(Position::End(block), YIELD::build(&results).or_at(state.loc));
    region
}

/// The op that the short form can stand for.
fn payload(op: Structured<'_>) -> Option<Op<'_>> {
    let (payload, end) = (op.body().first_op()?, op.body().last_op()?);
    let is_whole_body = payload.next() == Some(end)
        && end.discardable().is_empty()
        && payload.num_operands() > 0
        && payload.num_results() == 1
        && end.operands().eq(payload.results());
    let is_plain = payload.num_regions() == 0
        && (payload.is_registered() || payload.slot(1).is_none())
        && payload.name().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte))
        && payload.name().starts_with(|first: char| first.is_ascii_alphabetic());
    let operands = payload_operands(op.0.def(), &op.body().arguments().ids());
    (is_whole_body && is_plain && payload.operands().ids() == operands).then_some(payload)
}

pub fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let is_implied = op.def().interface::<Body>().is_some();
    let payload = payload(Structured(op)).filter(|_| !is_implied);
    if let Some(payload) = payload {
        print_payload(p, payload);
    }
    print_operands(p, Structured(op));
    let list = op.def().signature.attrs.first().map(|list| list.name);
    if let Some((name, numbers)) = list.and_then(|name| Some((name, op.slot(0)?.as_ints()?))) {
        print_int_list(p, name, numbers);
        p.text(" ");
    }
    p.attr_dict(op, &[list.unwrap_or(SEGMENT_SIZES)]);
    if !is_implied && payload.is_none() {
        p.indented(|p| {
            p.newline();
            p.list("(", ") ", op.region(0).arguments(), |p, argument| p.argument(argument, None));
            p.region(op.region(0), RegionStyle::BODY);
        });
    }
}

/// MLIR leaves out `fastmath<none>` here, but no other default.
fn print_payload(p: &mut Printer<'_>, payload: Op<'_>) {
    p.text(" { ");
    p.text(payload.name());
    let no_flags = Some(FastMathFlags::NONE);
    let mut attrs = payload.attrs();
    attrs.retain(|&(_, attr)| FastMathFlags::decode(attr) != no_flags);
    let entries: Vec<_> = attrs
        .into_iter()
        .map(|(name, attr)| NamedAttr { name: payload.ctx().string_attr(name), value: attr.id() })
        .collect();
    p.optional_dictionary(Some(payload.ctx().dictionary_attr(&entries)));
    p.text(" }");
}
