//! The custom form that nearly all ops share, driven by their declarations.
//!
//! ```text
//! tosa.argmax %x {axis = 1 : i32, nan_mode = IGNORE} : (T) -> R    llvm22 and llvm23
//! tosa.argmax %x axis(1) nan_mode<IGNORE> : (T) -> R               llvm24
//! ```

pub(crate) mod control_flow;
mod legacy;
pub(crate) mod variable;

pub(crate) use legacy::{explain_unknown, upgrade};
use smallvec::SmallVec;
use tilir_ir::decl::{AttrDef, AttrForm};
use tilir_ir::prelude::*;

use crate::ops::{
    Conv2d, Conv3d, MatMul, RESHAPE_BLOCK_SCALED, ROW_GATHER_BLOCK_SCALED, TransposeConv2d,
};

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let operands = p.operands()?;
    let has_clauses = !p.peek_word().is_empty();
    if has_clauses {
        parse_clauses(p, state)?;
    }
    if p.at("{") {
        let (loc, filled) = (p.loc(), p.attr_dict(state)?);
        if has_clauses && filled != 0 {
            let name = state.def.slot_name(filled.trailing_zeros() as usize);
            return Err(Diagnostic::error(
                loc,
                format_args!("'{name}' must be a clause like the op's other attributes"),
            ));
        }
        if filled != 0 || !has_clauses && state.def.signature.attrs.iter().any(AttrDef::is_required)
        {
            p.saw_spelling_until(Syntax::Llvm23);
        }
    }
    p.expect(":")?;
    let (operand_types, result_types) = p.function_signature()?;
    state.result_types = result_types;
    p.resolve_all(&operands, &operand_types, &mut state.operands)
}

fn parse_clauses(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let attrs = state.def.signature.attrs;
    for (attr, slot) in attrs.iter().zip(&mut state.slots) {
        if p.eat_keyword(attr.name) {
            *slot = Some(match attr.form {
                AttrForm::Enum(_) => p.attr_in_form(attr.form)?,
                form => p.enclosed("(", ")", |p| p.attr_in_form(form))?,
            });
        }
    }
    if !p.peek_word().is_empty() {
        let names: Vec<_> = attrs.iter().map(|attr| attr.name).collect();
        let clauses = if names.is_empty() {
            "no clauses".into()
        } else {
            format!("the clauses {}, in that order", names.join(", "))
        };
        return Err(p.expected(format_args!("':' ('{}' has {clauses})", state.def.name)));
    }
    p.saw_spelling_since(Syntax::Llvm24);
    Ok(())
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(" ");
    p.values(op.operands());
    if p.syntax() >= Syntax::Llvm24 {
        print_clauses(p, op);
        print_discardable(p, op);
    } else {
        print_dictionary(p, op);
    }
    p.text(" : ");
    p.op_signature(op);
}

fn print_discardable(p: &mut Printer<'_>, op: Op<'_>) {
    p.optional_dictionary(Some(op.discardable_dictionary()));
}

fn print_clauses(p: &mut Printer<'_>, op: Op<'_>) {
    for (slot, def) in op.def().signature.attrs.iter().enumerate() {
        // An optional attribute keeps an explicit default, and leaves its space behind when it is absent.
        let attr = op.slot(slot).filter(|&attr| def.optional || !def.is_default(attr));
        if attr.is_some() || def.optional {
            p.text(" ");
        }
        let Some(attr) = attr else { continue };
        p.text(def.name);
        let (open, close) =
            if matches!(def.form, AttrForm::Enum(_)) { ("", "") } else { ("(", ")") };
        p.text(open);
        p.attr_in_form(attr, def.form);
        p.text(close);
    }
}

fn print_dictionary(p: &mut Printer<'_>, op: Op<'_>) {
    let def = op.def();
    let has_enum = def.signature.attrs.iter().any(|attr| matches!(attr.form, AttrForm::Enum(_)));
    if !has_enum || op.is(&RESHAPE_BLOCK_SCALED) || op.is(&ROW_GATHER_BLOCK_SCALED) {
        return p.attr_dict(op, &[]);
    }
    // These ops write their enums bare and spell out `unit`.
    let mut entries: SmallVec<[_; 8]> = SmallVec::new();
    for (slot, attr_def) in def.signature.attrs.iter().enumerate() {
        entries.extend(
            op.slot(slot)
                .filter(|&attr| !attr_def.is_default(attr))
                .map(|attr| (attr_def.name.as_bytes(), attr, attr_def.form)),
        );
    }
    entries.extend(op.discardable().iter().map(|entry| {
        (op.ctx().name_bytes(entry.name), op.ctx().attr(entry.value), AttrForm::Full)
    }));
    if entries.is_empty() {
        return;
    }
    entries.sort_unstable_by_key(|&(name, ..)| name);
    p.text(" {");
    p.comma_separated(entries, |p, (name, attr, form)| {
        p.keyword_or_string(name);
        p.text(" = ");
        match form {
            AttrForm::Enum(def) => p.enum_value(def, def.decode(attr).unwrap_or_default()),
            _ => p.attr(attr),
        }
    });
    p.text("}");
}

/// Names the results as they are declared, such as `%output_real`.
pub(crate) fn declared_result_names(op: Op<'_>, names: &mut ResultNames<'_>) {
    for (result, def) in op.results().zip(op.def().signature.results) {
        names.set(result, def.name);
    }
}

pub(crate) fn matmul_min_version(op: Op<'_>) -> Option<(Syntax, &'static str)> {
    let matmul = MatMul(op);
    let mut matrices = [matmul.a(), matmul.b(), matmul.output()].into_iter();
    matrices
        .any(|matrix| matrix.ty().rank().is_some_and(|rank| rank != 3))
        .then_some((Syntax::Llvm24, "a rank other than 3"))
}

pub(crate) fn convolution_min_version(op: Op<'_>) -> Option<(Syntax, &'static str)> {
    let (input, weight, accumulator) = match_op!(op, {
        conv @ Conv2d | Conv3d | TransposeConv2d => (conv.input(), conv.weight(), conv.acc_type()),
        _ => return None,
    });
    let (input, weight) = (input.ty().element(), weight.ty().element());
    let is_fp8 = |element: Type<'_>| element.is_float() && element.width() == Some(8);
    match accumulator.id() {
        TypeId::I64 => Some((Syntax::Llvm24, "an accumulator of i64")),
        TypeId::BF16 => Some((Syntax::Llvm23, "an accumulator of bf16")),
        _ if input != weight && (is_fp8(input) || is_fp8(weight)) => {
            Some((Syntax::Llvm23, "an 8-bit float beside another type"))
        }
        _ => None,
    }
}
