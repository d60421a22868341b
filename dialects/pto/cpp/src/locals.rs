//! Arrays and structs on the scalar unit's stack.

use tilir_ir::{Op, Result, Value, Values};
use tilir_pto::ops::*;
use tilir_pto::{EventIdArrayType, LocalArrayType};

use crate::types::scalar_name;
use crate::writer::Rule::{Custom, Expression, Statements};
use crate::writer::{Rules, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&DECLARE_LOCAL_ARRAY, &DECLARE_EVENTID_ARRAY], Custom(declare_array)),
    (&[&LOCAL_ARRAY_GET], Custom(|w, op| w.define(op.only_result(), element(w, LocalArrayGet(op).array(), LocalArrayGet(op).indices())))),
    (&[&LOCAL_ARRAY_SET], Custom(set_element)),
    (&[&EVENTID_ARRAY_GET], Expression("$array[$index]")),
    (&[&EVENTID_ARRAY_SET], Statements("$array[$index] = $value")),
    (&[&DECLARE_STRUCT], Custom(declare_struct)),
    (&[&STRUCT_GET], Custom(|w, op| w.define(op.only_result(), field(w, StructGet(op).s(), StructGet(op).path())))),
    (&[&STRUCT_SET], Custom(set_field)),
];

fn declare_array<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (ty, name) = (op.only_result().ty(), w.name(op.only_result()));
    if let Some(array) = ty.downcast::<LocalArrayType>() {
        let element = scalar_name(w.ctx.ty(array.element), op.loc())?;
        put!(w, "{element} {name}[{}];", tilir_ir::joined(array.shape.iter(), "]["));
    } else if let Some(events) = ty.downcast::<EventIdArrayType>() {
        put!(w, "int32_t {name}[{}] = {{}};", events.size);
    }
    Ok(())
}

fn element(w: &Writer<'_>, array: Value<'_>, indices: Values<'_>) -> String {
    indices.fold(w.text(array).to_string(), |place, index| place + "[" + &w.text(index) + "]")
}

fn set_element<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let set = LocalArraySet(op);
    put!(w, "{} = {};", element(w, set.array(), set.indices()), w.text(set.value()));
    Ok(())
}

/// The value of a struct is a pointer to it, so that calls and branches share its fields.
fn declare_struct<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (ty, name) = (w.struct_name(op.only_result().ty(), op.loc())?, w.name(op.only_result()));
    put!(w, "{ty} {name}[1];");
    Ok(())
}

fn field(w: &Writer<'_>, outermost: Value<'_>, path: &[i64]) -> String {
    format!("{}->f{}", w.text(outermost), tilir_ir::joined(path, ".f"))
}

fn set_field<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let set = StructSet(op);
    put!(w, "{} = {};", field(w, set.s(), set.path()), w.text(set.value()));
    Ok(())
}
