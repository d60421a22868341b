//! The custom form of most tile ops: `ins(%a, %b : A, B) outs(%c : C) {attributes}`.
//!
//! It follows from the declaration: each operand's role says which list it is in, and optional
//! operands are told apart by how many there are.

use smallvec::SmallVec;
use tilir_ir::ValueIds;
use tilir_ir::decl::{Arity, SEGMENT_SIZES, ValueDef};
use tilir_ir::prelude::*;

use super::{print_dictionary, typed_operands};
use crate::roles::MemoryRole;

/// Where and how an op writes its attributes, for ops that differ from the usual: after `outs`,
/// without those that have their default value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dictionary {
    /// After `outs`, with defaults.
    WithDefaults,
    /// After `outs`, with the inherent ones last and in the order of their declaration.
    InherentLast,
    /// Between the inputs and their types.
    AmongInputs,
    /// Among the inputs if there is a scratch tile, which is all that they are about.
    BesideScratch,
    /// Among the inputs, with defaults, and with `sat_mode` written `satmode`.
    OfConversion,
}

impl Dictionary {
    fn is_among_inputs(style: Option<Self>, inputs: usize) -> bool {
        matches!(
            (style, inputs),
            (Some(Self::AmongInputs | Self::OfConversion), _) | (Some(Self::BesideScratch), 2..)
        )
    }
}

/// The positions in the declaration of the groups in one list, in the order of the text.
fn groups(def: &OpDef, outputs: bool) -> SmallVec<[usize; 8]> {
    let role = |operand: &ValueDef| operand.role::<MemoryRole>().filter(|role| role.is_output);
    let operands = def.signature.operands;
    let mut groups: SmallVec<[_; 8]> =
        (0..operands.len()).filter(|&index| role(&operands[index]).is_some() == outputs).collect();
    if outputs && groups.len() > 1 {
        groups.sort_by_key(|&index| {
            role(&operands[index]).is_some_and(|role| role.access == crate::Access::Scratch)
        });
    }
    groups
}

/// Gives one list's values to its groups: one to each that needs it, and the rest in order.
fn distribute(
    state: &OpState,
    keyword: &str,
    mut values: &[ValueId],
    outputs: bool,
    distributed: &mut [ValueIds],
) -> Result {
    let (operands, groups) = (state.def.signature.operands, groups(state.def, outputs));
    let count = |arity| groups.iter().filter(|&&index| operands[index].arity == arity).count();
    let (found, least) = (values.len(), count(Arity::One));
    let most = if count(Arity::Variadic) > 0 { usize::MAX } else { groups.len() };
    if !(least..=most).contains(&found) {
        let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
        return Err(state.error(format_args!(
            "has {} in '{keyword}', but takes {range}",
            counted(found, "operand")
        )));
    }
    let mut spare = found - least;
    for index in groups {
        let size = match operands[index].arity {
            Arity::One => 1,
            Arity::Optional => spare.min(1),
            Arity::Variadic => spare,
        };
        spare -= if operands[index].arity == Arity::One { 0 } else { size };
        let (own, rest) = values.split_at(size);
        (distributed[index], values) = (ValueIds::from_slice(own), rest);
    }
    Ok(())
}

/// Whether ptoas notes the sizes of the groups in an attribute that the op does not need. Only the
/// generic form shows it, and ours does too, so that the two print alike.
fn has_redundant_sizes(def: &OpDef) -> bool {
    let mut before_last = def.signature.operands.iter().rev().skip(1);
    !def.has_segments()
        && before_last.any(|operand| operand.arity == Arity::Optional)
        && def.interface::<Dictionary>() != Some(&Dictionary::BesideScratch)
}

fn sizes_attr(ctx: &Context, sizes: impl Iterator<Item = usize>) -> AttrId {
    let sizes: SmallVec<[_; 8]> = sizes.map(|size| size as i64).collect();
    ctx.int_array_attr(TypeId::I32, &sizes)
}

/// The discardable `operandSegmentSizes` that a verified op gets by being read in custom form, if any.
///
/// It tells nothing that the operands do not, so an op without it is the same op.
pub fn implied_sizes(op: Op<'_>) -> Option<AttrId> {
    let def = op.def();
    let sizes = (0..def.signature.operands.len()).map(|group| op.operand_group(group).len());
    let has_outs = || !groups(def, true).is_empty();
    (has_redundant_sizes(def) && has_outs()).then(|| sizes_attr(op.ctx(), sizes))
}

/// Reads `keyword(%a, %b : A, B)`; `middle` reads what may come before the colon.
pub(super) fn parse_list(
    p: &mut Parser<'_>,
    keyword: &str,
    middle: impl FnOnce(&mut Parser<'_>, usize) -> Result,
) -> Result<ValueIds> {
    p.expect_keyword(keyword)?;
    p.enclosed("(", ")", |p| typed_operands(p, middle))
}

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let (def, style) = (state.def, state.def.interface::<Dictionary>().copied());
    let inputs = parse_list(p, "ins", |p, count| {
        if Dictionary::is_among_inputs(style, count) {
            p.attr_dict(state).map(drop)
        } else {
            Ok(())
        }
    })?;
    let mut distributed: SmallVec<[ValueIds; 8]> =
        def.signature.operands.iter().map(|_| ValueIds::new()).collect();
    distribute(state, "ins", &inputs, false, &mut distributed)?;
    if p.at_keyword("outs") || !groups(def, true).is_empty() {
        distribute(state, "outs", &parse_list(p, "outs", |_, _| Ok(()))?, true, &mut distributed)?;
    }
    distributed.iter().for_each(|group| state.push_operand_group(group));
    if !Dictionary::is_among_inputs(style, inputs.len()) {
        p.attr_dict(state)?;
    }
    if style == Some(Dictionary::OfConversion)
        && let Some(mode) = state.take_attr(p.ctx(), "satmode")
    {
        ensure!(
            state,
            state.take_attr(p.ctx(), "sat_mode").is_none(),
            "has both 'satmode' and 'sat_mode', but takes one"
        );
        state.set_inherent("sat_mode", mode);
    }
    if has_redundant_sizes(def) {
        let given = state.take_attr(p.ctx(), SEGMENT_SIZES);
        let implied = || sizes_attr(p.ctx(), distributed.iter().map(|group| group.len()));
        state.set_attr(p.ctx(), SEGMENT_SIZES, given.unwrap_or_else(implied));
    }
    if !def.signature.results.is_empty() && p.eat("->") {
        state.result_types.push(p.ty()?);
    }
    Ok(())
}

/// Writes ` keyword(%a, %b : A, B)`; `middle` writes what comes before the colon.
pub(super) fn print_list<'a>(
    p: &mut Printer<'_>,
    keyword: &str,
    values: impl Iterator<Item = Value<'a>> + Clone,
    middle: impl FnOnce(&mut Printer<'_>),
) {
    p.text(keyword);
    p.values(values.clone());
    middle(p);
    p.text(" : ");
    p.types(values.map(Value::type_id));
    p.text(")");
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let style = op.interface::<Dictionary>().copied();
    let [inputs, outputs] = [false, true].map(|outputs| groups(op.def(), outputs));
    let values = |groups| {
        <&SmallVec<_>>::into_iter(groups).flat_map(move |&index: &usize| op.operand_group(index))
    };
    let is_among_inputs =
        style.is_some() && Dictionary::is_among_inputs(style, values(&inputs).count());
    print_list(p, " ins(", values(&inputs), |p| {
        if is_among_inputs {
            print_attributes(p, op, style);
        }
    });
    if !outputs.is_empty() {
        print_list(p, " outs(", values(&outputs), |_| {});
    }
    if !is_among_inputs {
        print_attributes(p, op, style);
    }
    p.optional_arrow_types(op.results().map(Value::type_id));
}

fn print_attributes(p: &mut Printer<'_>, op: Op<'_>, style: Option<Dictionary>) {
    match style {
        None | Some(Dictionary::AmongInputs | Dictionary::BesideScratch) => {
            print_dictionary(p, op, true, |name, slot| op.has_explicit(slot).then_some(name));
        }
        Some(Dictionary::WithDefaults) => print_dictionary(p, op, true, |name, _| Some(name)),
        Some(Dictionary::InherentLast) => {
            print_dictionary(p, op, false, |name, slot| op.has_explicit(slot).then_some(name));
        }
        Some(Dictionary::OfConversion) => print_dictionary(p, op, true, |name, _| {
            Some(if name == "sat_mode" { "satmode" } else { name })
        }),
    }
}
