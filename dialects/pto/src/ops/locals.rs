//! Arrays and structs on the scalar unit's stack.

use tilir_ir::interfaces::Effects;
use tilir_ir::prelude::*;

use crate::check::{Check, Extent};
use crate::constraints::*;
use crate::effects::EFFECTS;
use crate::roles::*;
use crate::{LocalArrayType, StructType};

ops! {
    pub(crate) static LOCALS in "pto";

    /// `pto.declare_local_array`
    DeclareLocalArray {
        results { array: LOCAL_ARRAY => ALLOCATED }

        /// A new array of scalars.
        DECLARE_LOCAL_ARRAY = "declare_local_array".format("attr-dict `->` type($array)").with(&Effects::OfRoles);
    }

    /// `pto.local_array_get`
    LocalArrayGet {
        operands { array: LOCAL_ARRAY => INPUT, indices[*]: INDEX }
        results { result: NUMBER = element_of(array) }

        /// Reads an element of an array.
        LOCAL_ARRAY_GET = "local_array_get".with(&EFFECTS)
            .verify(|op| index_array(op, LocalArrayGet(op).array(), LocalArrayGet(op).indices()))
            .format("$array `[` $indices `]` attr-dict `:` type($array) `->` type($result)");
    }

    /// `pto.local_array_set`
    LocalArraySet {
        operands { array: LOCAL_ARRAY => OUTPUT, indices[*]: INDEX, value: NUMBER = element_of(array) }

        /// Writes an element of an array.
        LOCAL_ARRAY_SET = "local_array_set".with(&EFFECTS)
            .verify(|op| index_array(op, LocalArraySet(op).array(), LocalArraySet(op).indices()))
            .format("$array `[` $indices `]` `,` $value attr-dict `:` type($array) `,` type($value)");
    }

    /// `pto.declare_eventid_array`
    DeclareEventIdArray {
        results { array: EVENT_ID_ARRAY => ALLOCATED }

        /// A new array of event ids, for flags that are chosen as the kernel runs.
        DECLARE_EVENTID_ARRAY = "declare_eventid_array".format("attr-dict `->` type($array)").with(&Effects::OfRoles);
    }

    /// `pto.eventid_array_get`
    EventIdArrayGet {
        operands { array: EVENT_ID_ARRAY, index: INDEX }
        results { result: INDEX }

        /// Reads an event id.
        EVENTID_ARRAY_GET = "eventid_array_get".format("$array `[` $index `]` attr-dict `:` type($array)");
    }

    /// `pto.eventid_array_set`
    EventIdArraySet {
        operands { array: EVENT_ID_ARRAY, index: INDEX, value: INDEX }

        /// Writes an event id.
        EVENTID_ARRAY_SET = "eventid_array_set".format("$array `[` $index `]` `,` $value attr-dict `:` type($array)");
    }

    /// `pto.declare_struct`
    DeclareStruct {
        results { s: STRUCT => ALLOCATED }

        /// A new struct, which lives until its block ends.
        DECLARE_STRUCT = "declare_struct".format("attr-dict `->` type($s)").with(&Effects::OfRoles).verify(stays_in_scope);
    }

    /// `pto.struct_get`
    StructGet {
        operands { s: STRUCT => INPUT }
        results { value: ANY }
        attrs { path: I64ArrayAttr }

        /// Reads the scalar at a path of field numbers.
        STRUCT_GET = "struct_get".format("$s $path attr-dict `:` type($s) `->` type($value)").with(&EFFECTS)
            .verify(|op| field(op, StructGet(op).s(), StructGet(op).path(), StructGet(op).value()));
    }

    /// `pto.struct_set`
    StructSet {
        operands { s: STRUCT => OUTPUT, value: ANY }
        attrs { path: I64ArrayAttr }

        /// Writes the scalar at a path of field numbers.
        STRUCT_SET = "struct_set".format("$s $path `,` $value attr-dict `:` type($s) `,` type($value)").with(&EFFECTS)
            .verify(|op| field(op, StructSet(op).s(), StructSet(op).path(), StructSet(op).value()));
    }
}

fn element_of(array: Type<'_>) -> Option<TypeId> {
    array.downcast::<LocalArrayType>().map(|array| array.element)
}

fn index_array(op: Op<'_>, array: Value<'_>, indices: Values<'_>) -> Result {
    let rank = array.ty().downcast::<LocalArrayType>().map(|array| array.shape.len() as i64);
    Extent { unit: "entries", ..Check::new(op).number("indices", indices.len() as i64) }
        .equals(rank)
        .map(drop)
}

fn stays_in_scope(op: Op<'_>) -> Result {
    match DeclareStruct(op).s().users().find(|user| user.has(Trait::Terminator)) {
        Some(exit) => Err(op.error(format_args!(
            "is passed to '{}', but a struct cannot leave its block",
            exit.name()
        ))),
        None => Ok(()),
    }
}

fn field(op: Op<'_>, outermost: Value<'_>, path: &[i64], value: Value<'_>) -> Result {
    let mut ty = outermost.ty();
    for &step in path {
        let fields = ty.downcast::<StructType>().map_or(&[][..], |outer| &outer.fields);
        let field = usize::try_from(step).ok().and_then(|step| fields.get(step));
        let missing = || {
            op.error(format_args!(
                "names field {step} of '{ty}', which has {} fields",
                fields.len()
            ))
        };
        ty = op.ctx().ty(*field.ok_or_else(missing)?);
    }
    ensure!(
        op,
        ty.downcast::<StructType>().is_none(),
        "has a path that ends at '{ty}', but it must end at a scalar"
    );
    ensure!(
        op,
        value.ty() == ty,
        "has a value of type '{}', but the field has type '{ty}'",
        value.ty()
    );
    Ok(())
}
