//! Arrays and structs on the scalar unit's stack.

use tilir_ir::{Op, Result};
use tilir_pto::ops::*;
use tilir_pto::{EventIdArrayType, LocalArrayType};

use crate::types::scalar_name;
use crate::writer::Rule::{Do, Give, Write};
use crate::writer::{Rules, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&DECLARE_LOCAL_ARRAY, &DECLARE_EVENTID_ARRAY], Write(declare_array)),
    (&[&LOCAL_ARRAY_GET, &LOCAL_ARRAY_SET], Write(array_element)),
    (&[&EVENTID_ARRAY_GET], Give("$array[$index]")),
    (&[&EVENTID_ARRAY_SET], Do("$array[$index] = $value")),
    (&[&DECLARE_STRUCT], Write(declare_struct)),
    (&[&STRUCT_GET, &STRUCT_SET], Write(struct_field)),
];

fn declare_array<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (ty, name) = (op.result(0).ty(), w.name(op.result(0)));
    if let Some(array) = ty.downcast::<LocalArrayType>() {
        let element = scalar_name(w.ctx.ty(array.element), op.loc())?;
        put!(w, "{element} {name}[{}];", tilir_ir::joined(array.shape.iter(), "]["));
    } else if let Some(events) = ty.downcast::<EventIdArrayType>() {
        put!(w, "int32_t {name}[{}] = {{}};", events.size);
    }
    Ok(())
}

/// Reads `place` into the result of `op`, or if it has none, writes its last operand there.
fn access<'a>(w: &mut Writer<'a>, op: Op<'a>, place: &str) -> Result {
    match op.results().next() {
        Some(result) => w.define(result, place),
        None => {
            put!(w, "{place} = {};", w.text(op.operand(op.num_operands() - 1)));
            Ok(())
        }
    }
}

fn array_element<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let indices = op.operand_group(1).map(|index| format!("[{}]", w.text(index)));
    let place = indices.fold(w.text(op.operand(0)).to_string(), |place, index| place + &index);
    access(w, op, &place)
}

/// The value of a struct is a pointer to it, so that calls and branches share its fields.
fn declare_struct<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (ty, name) = (w.struct_name(op.result(0).ty(), op.loc())?, w.name(op.result(0)));
    put!(w, "{ty} {name}[1];");
    Ok(())
}

fn struct_field<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let path = op.attr("path").and_then(|path| path.as_ints()).unwrap_or_default();
    let place = format!("{}->f{}", w.text(op.operand(0)), tilir_ir::joined(path, ".f"));
    access(w, op, &place)
}
