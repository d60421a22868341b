//! The attributes of the dialect other than enums, and the classes that ops declare them with.

use tilir_ir::decl::AttrForm;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, Signedness, attr_classes};

use crate::enums::*;
use crate::later;

attrs! {
    pub(crate) static ATTRS in "pto";

    /// What happens to an accumulator on its way through a queue.
    #[derive(Copy)]
    PushEpilogue = "acc_push_epilogue" {
        /// The layout in which it arrives.
        layout: FixpipeLayout,
        /// The conversion.
        quant: FixpipeQuant,
        /// The activation.
        relu: FixpipeRelu,
    }
    .format("`<` `layout` `=` $layout `,` `quant` `=` $quant `,` `relu` `=` $relu `>`");
}

attr_classes! {
    /// A kind of op, in either of its spellings.
    OpKindAttr("a #pto.pipe_event_type or a #pto.sync_op_type", AttrForm::Full) -> SyncOpType {
        decode: |attr| SyncOpType::decode(attr).or_else(|| SyncOpType::from_bits(PipeEventType::decode(attr)?.bits())),
        encode: |ctx, kind| PipeEventType::def().encode(ctx, kind.bits()),
    }
    /// A pipe, named itself or by a kind of op.
    PipeLikeAttr("a #pto.pipe, a #pto.pipe_event_type or a #pto.sync_op_type", AttrForm::Full) -> Pipe {
        decode: |attr| Pipe::decode(attr).or_else(|| OpKindAttr::decode(attr).map(SyncOpType::pipe)),
        encode: |ctx, pipe| Pipe::encode(ctx, pipe),
    }
    /// An integer of type `ui32`.
    UI32Attr("an integer of type ui32", AttrForm::Full) -> i64 {
        decode: |attr| attr.as_int()?.to_u64().filter(|_| attr.ty().is_some_and(|ty| crate::Elements::UI32.holds(ty))).map(u64::cast_signed),
        encode: |ctx, value| ctx.int_attr(ctx.integer_type(32, Signedness::Unsigned), value),
    }
}

/// Reads the attributes that are not declared.
pub(crate) fn parse(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<AttrId>> {
    match mnemonic {
        "div_precision" => Ok(former_precision(p)),
        _ => later::parse_attr(p, mnemonic),
    }
}

/// Before 0.80, a division was `default` or `high_precision`.
fn former_precision(p: &mut Parser<'_>) -> Option<AttrId> {
    let former =
        [("default", DivPrecision::Intrinsic), ("high_precision", DivPrecision::Ulp0FtzTrue)];
    former
        .into_iter()
        .find(|(name, _)| p.eat_keyword(name))
        .map(|(_, today)| DivPrecision::encode(p.ctx(), today))
}

/// Reads an attribute, which must be of the class `T`.
pub(crate) fn parse_class<'a, T: AttrClass>(p: &mut Parser<'a>) -> Result<T::Value<'a>> {
    let (loc, attr) = (p.loc(), p.ctx().attr(p.attr()?));
    T::decode(attr).ok_or_else(|| {
        Diagnostic::error(loc, format_args!("found {}, but expected {}", attr.brief(), T::SUMMARY))
    })
}

/// Reads `key =`, for one of `keys` whose bit is not yet in `seen`.
pub(crate) fn key(
    p: &mut Parser<'_>,
    keys: &[&'static str],
    seen: &mut u64,
) -> Result<&'static str> {
    p.key(keys, seen).map(|position| keys[position])
}
