//! Arrays and structs on the scalar unit's stack.

use hashbrown::HashMap;
use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{Datum, Result};
use tilir_pto::ops::*;
use tilir_pto::{EventIdArrayType, LocalArrayType};

use crate::execution::{Execution, descriptor};
use crate::view::Extents;

/// The scalars that have been set, by their indices or field numbers.
type Local = HashMap<Extents, Datum>;

super::evaluations! {
    DECLARE_LOCAL_ARRAY | DECLARE_EVENTID_ARRAY | DECLARE_STRUCT => |x| x.give(descriptor(Local::new())),
    LOCAL_ARRAY_GET => |x| {
        let keys = LocalArrayGet::OPERANDS;
        get(x, keys.array, indices(x, keys.array, keys.indices)?)
    },
    LOCAL_ARRAY_SET => |x| {
        let keys = LocalArraySet::OPERANDS;
        set(x, keys.array, indices(x, keys.array, keys.indices)?, keys.value)
    },
    EVENTID_ARRAY_GET => |x| {
        let keys = EventIdArrayGet::OPERANDS;
        get(x, keys.array, indices(x, keys.array, keys.index)?)
    },
    EVENTID_ARRAY_SET => |x| {
        let keys = EventIdArraySet::OPERANDS;
        set(x, keys.array, indices(x, keys.array, keys.index)?, keys.value)
    },
    STRUCT_GET => |x| get(x, StructGet::OPERANDS.s, StructGet(x.op).path().into()),
    STRUCT_SET => |x| set(x, StructSet::OPERANDS.s, StructSet(x.op).path().into(), StructSet::OPERANDS.value),
}

/// Indices that are inside an array.
fn indices(x: &Execution<'_, '_>, array: OperandKey, indices: OperandKey) -> Result<Extents> {
    let (ty, indices) = (x.type_of(array), x.ints(indices)?);
    let of_events =
        || ty.downcast::<EventIdArrayType>().map(|events| std::slice::from_ref(&events.size));
    let shape = ty
        .downcast::<LocalArrayType>()
        .map(|array| &array.shape[..])
        .or_else(of_events)
        .unwrap_or_default();
    if indices.iter().zip(shape).any(|(index, &size)| !(0..size).contains(index)) {
        return Err(x.out_of_bounds(format_args!(
            "needs element {indices:?} of an array of shape {shape:?}"
        )));
    }
    Ok(indices)
}

fn get(x: &mut Execution<'_, '_>, local: OperandKey, path: Extents) -> Result<()> {
    let value = x.descriptor::<Local>(local)?.get(&path).cloned();
    if value.is_none() {
        let what = format!("reads the uninitialized element {path:?}{}", x.when());
        x.state().last_poison = x.device.history.record_latest(x.op, 0, what);
    }
    x.give(value.unwrap_or_default())
}

fn set(
    x: &mut Execution<'_, '_>,
    local: OperandKey,
    path: Extents,
    value: OperandKey,
) -> Result<()> {
    x.descriptor::<Local>(local)?.insert(path, x.datum(value).clone());
    Ok(())
}
