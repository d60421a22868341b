//! Functions for a debugger to call, since it cannot call `Debug::fmt`.

#![allow(unsafe_code, reason = "the names are exported, and start with this crate's")]

use crate::{Attr, Op, Type};

type Dump<View> = extern "C" fn(&View);

#[unsafe(export_name = "tilir_dump_op")]
extern "C" fn op(op: &Op<'_>) {
    eprintln!("{op:?}");
}

#[unsafe(export_name = "tilir_dump_type")]
extern "C" fn ty(ty: &Type<'_>) {
    eprintln!("{ty:?}");
}

#[unsafe(export_name = "tilir_dump_attr")]
extern "C" fn attr(attr: &Attr<'_>) {
    eprintln!("{attr:?}");
}

/// Keeps the linker from dropping them.
#[used]
static KEPT: (Dump<Op<'static>>, Dump<Type<'static>>, Dump<Attr<'static>>) = (op, ty, attr);
