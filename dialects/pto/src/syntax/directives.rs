//! The `custom<...>` parts of the dialect's assembly formats.

use tilir_ir::parse::Operand;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, Shape};

use super::{parse_settings, print_settings, print_typed};
use crate::enums::*;
use crate::ops::{
    AddPtr, BufferLock, CacheInvalid, DynamicBufferLock, FToF, FToI, IToF, MakeTensorView,
    PartitionView, Select, Subview, TImg2col, TMov, window_type,
};
use crate::types::enum_word;
use crate::{PointerType, TileType, ViewKind, ViewType, int_constant};

const fn directive(
    name: &'static str,
    parse: fn(&mut Parser<'_>, &mut Draft) -> Result,
    print: fn(&mut Printer<'_>, Op<'_>),
) -> Directive {
    Directive { name, parse, print }
}

pub(crate) static DIRECTIVES: &[Directive] = &[
    directive("OffsetType", parse_offset_type, print_offset_type),
    directive("ViewTypes", parse_view_types, |p, op| p.ty(MakeTensorView(op).result().type_id())),
    directive("PartitionTypes", parse_partition_types, print_partition_types),
    directive("SubviewTypes", parse_subview_types, |p, op| {
        print_conversion(p, Subview(op).source(), Subview(op).result())
    }),
    directive("MoveExtras", parse_move_extras, |p, op| {
        [TMov(op).fp(), TMov(op).pre_quant_scalar()]
            .into_iter()
            .flatten()
            .for_each(|extra| print_typed(p, ", ", extra))
    }),
    directive("Positions", parse_positions, print_positions),
    directive(
        "Signedness",
        |p, draft| parse_word::<IntSignedness>(p, draft, "signedness"),
        |p, op| print_word::<IntSignedness>(p, op, "signedness"),
    ),
    directive(
        "Predicate",
        |p, draft| parse_word::<ScalarCmpPredicate>(p, draft, "predicate"),
        |p, op| print_word::<ScalarCmpPredicate>(p, op, "predicate"),
    ),
    directive("Rounding", parse_rounding, print_rounding),
    directive("Saturation", parse_saturation, print_saturation),
    directive("SelectTypes", parse_select_types, print_select_types),
    directive("Flag", parse_flag, print_flag),
    directive("BufferLock", parse_lock, print_lock),
    directive("Workspace", parse_workspace, print_workspace),
    directive("CacheLines", parse_cache_lines, print_cache_lines),
    directive(
        "PipeShape",
        |p, draft| parse_settings(p, &mut draft.state, &PIPE_SHAPE),
        |p, op| print_settings(p, op, &PIPE_SHAPE),
    ),
    directive("TypedOperands", parse_typed_operands, print_typed_operands),
];

const PIPE_SHAPE: [&str; 6] =
    ["dir_mask", "slot_size", "slot_num", "local_slot_num", "flag_base", "nosplit"];

/// Reads `%value : type` into a group.
fn parse_typed(p: &mut Parser<'_>, draft: &mut Draft, group: &str) -> Result {
    let (operand, ty) = (p.operand()?, p.colon_type()?);
    set_typed(draft, group, operand, ty);
    Ok(())
}

fn set_typed(draft: &mut Draft, group: &str, operand: Operand, ty: TypeId) {
    draft.set_operands(group, &[operand]);
    draft.set_types(group, &[ty]);
}

/// Before 0.80 an offset was always an index, and its type was not written.
fn parse_offset_type(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let ty = if p.eat(",") { p.ty()? } else { TypeId::INDEX };
    draft.set_types("offset", &[ty]);
    Ok(())
}

fn print_offset_type(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(", ");
    p.ty(AddPtr(op).offset().type_id());
}

/// Reads a type that must be a `T`, which `what` describes.
fn parse_type_as<'a, T: tilir_ir::DialectType>(
    p: &mut Parser<'a>,
    what: &str,
) -> Result<(TypeId, &'a T)> {
    let (loc, ty) = (p.loc(), p.ctx().ty(p.ty()?));
    let own = ty.downcast().ok_or_else(|| {
        Diagnostic::error(loc, format_args!("found type '{ty}', but expected {what}"))
    })?;
    Ok((ty.id(), own))
}

fn parse_view_types(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let (ty, view) = parse_type_as::<ViewType>(p, "a tensor_view")?;
    draft.set_types(
        "ptr",
        &[p.ctx().dialect_type(PointerType { element: view.element, space: AddressSpace::Gm })],
    );
    draft.set_types("result", &[ty]);
    Ok(())
}

/// The value of an index operand that has been read, if it is a constant.
fn constant_operand(p: &mut Parser<'_>, operand: Operand) -> Result<Option<i64>> {
    p.resolve(operand, TypeId::INDEX).map(|value| int_constant(p.ir().value(value)))
}

fn partition_size(constant: Option<i64>) -> i64 {
    constant.filter(|&size| size >= 0).unwrap_or(DYNAMIC)
}

/// The result type may be left out where it follows from the source and the sizes.
fn parse_partition_types(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let (source, view) = parse_type_as::<ViewType>(p, "a view")?;
    let result = if p.eat("->") {
        p.ty()?
    } else {
        let shape = draft
            .operands("sizes")
            .iter()
            .map(|&size| constant_operand(p, size).map(partition_size));
        let shape = shape.collect::<Result<Shape>>()?;
        p.ctx().dialect_type(ViewType { kind: ViewKind::Partition, shape, ..*view })
    };
    draft.set_types("source", &[source]);
    draft.set_types("result", &[result]);
    Ok(())
}

fn print_partition_types(p: &mut Printer<'_>, op: Op<'_>) {
    let part = PartitionView(op);
    let views =
        part.source().ty().downcast::<ViewType>().zip(part.result().ty().downcast::<ViewType>());
    let follows = views.is_some_and(|(source, result)| {
        source.layout == result.layout
            && part
                .sizes()
                .map(|size| partition_size(int_constant(size)))
                .eq(result.shape.iter().copied())
    });
    if follows {
        p.ty(part.source().type_id())
    } else {
        print_conversion(p, part.source(), part.result())
    }
}

fn print_conversion(p: &mut Printer<'_>, source: Value<'_>, result: Value<'_>) {
    p.ty(source.type_id());
    p.text(" -> ");
    p.ty(result.type_id());
}

/// The result type may be left out: it is the source's, with the window's sizes.
fn parse_subview_types(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let (source, _) = parse_type_as::<TileType>(p, "a tile_buf")?;
    draft.set_types("source", &[source]);
    if p.eat("->") {
        return p.ty().map(|result| draft.set_types("result", &[result]));
    }
    let ctx = p.ctx();
    let sizes =
        draft.state.slots[Subview::ATTRS.sizes.slot].and_then(|sizes| ctx.attr(sizes).as_array());
    let mut resolve = |group| {
        draft.operands(group).first().map(|&size| p.resolve(size, TypeId::INDEX)).transpose()
    };
    let valid = [resolve("valid_row")?, resolve("valid_col")?];
    let valid = valid.map(|size| Some(p.ir().value(size?)));
    let result = window_type(ctx.ty(source), sizes.unwrap_or_default(), valid);
    let result = result.map_err(|message| draft.state.error(message))?;
    draft.set_types("result", &[result]);
    Ok(())
}

/// The scales of a move are a tile, or one i64.
fn parse_move_extras(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    while p.eat(",") {
        let (operand, ty) = (p.operand()?, p.colon_type()?);
        let group = if p.ctx().ty(ty).is_integer() { "preQuantScalar" } else { "fp" };
        ensure!(draft.state, draft.operands(group).is_empty(), "has '{group}' twice");
        set_typed(draft, group, operand, ty);
    }
    Ok(())
}

const POSITIONS: [&str; 2] = ["pos_m", "pos_k"];

fn parse_positions(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let mut seen = 0;
    while p.eat(",") {
        let group = if crate::attrs::key(p, &POSITIONS, &mut seen)? == POSITIONS[0] {
            "posM"
        } else {
            "posK"
        };
        draft.set_operands(group, &[p.operand()?]);
    }
    Ok(())
}

fn print_positions(p: &mut Printer<'_>, op: Op<'_>) {
    for (key, position) in POSITIONS.iter().zip([TImg2col(op).pos_m(), TImg2col(op).pos_k()]) {
        if let Some(position) = position {
            p.display(format_args!(", {key} = "));
            p.value(position);
        }
    }
}

/// Reads an enum as a bare word.
fn parse_word<T: for<'a> AttrClass<Value<'a> = T>>(
    p: &mut Parser<'_>,
    draft: &mut Draft,
    name: &str,
) -> Result {
    enum_word::<T>(p).map(|case| draft.state.set_inherent(name, T::encode(p.ctx(), case)))
}

fn print_word<T: for<'a> AttrClass<Value<'a> = T> + std::fmt::Display>(
    p: &mut Printer<'_>,
    op: Op<'_>,
    name: &str,
) {
    op.attr(name).and_then(T::decode).into_iter().for_each(|case| p.display(case));
}

/// The letters of the cases of [`FloatRoundingMode`].
const ROUNDINGS: [&str; 7] = ["r", "f", "c", "z", "a", "o", "h"];

fn parse_rounding(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    if p.eat_keyword("round") {
        let letter = |p: &mut Parser<'_>| {
            ROUNDINGS
                .iter()
                .position(|letter| p.eat_keyword(letter))
                .ok_or_else(|| p.unexpected("r, a, f, c, z, o or h"))
        };
        let mode = FloatRoundingMode::ALL[p.enclosed("(", ")", letter)?];
        draft.state.set_inherent("roundingmode", FloatRoundingMode::encode(p.ctx(), mode));
    }
    Ok(())
}

fn print_rounding(p: &mut Printer<'_>, op: Op<'_>) {
    if let Some(mode) = match_op!(op, { it @ FToF | FToI | IToF => it.roundingmode(), _ => None }) {
        p.display(format_args!(" round({})", ROUNDINGS[mode as usize]));
    }
}

fn parse_saturation(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    if p.peek_word().is_empty() { Ok(()) } else { parse_word::<Saturation>(p, draft, "saturation") }
}

fn print_saturation(p: &mut Printer<'_>, op: Op<'_>) {
    if match_op!(op, { it @ FToF | FToI | IToF => it.saturation() == Saturation::Enable, _ => false })
    {
        p.text(" sat");
    }
}

/// The condition has the shape of the result, so its type need not be written.
fn print_select_types(p: &mut Printer<'_>, op: Op<'_>) {
    let (condition, result) = (Select(op).condition().ty(), Select(op).result().ty());
    if condition.is_vector() != result.is_vector() {
        p.ty(condition.id());
        p.text(", ");
    }
    p.ty(result.id());
}

fn parse_select_types(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let first = p.ty()?;
    let (condition, result) =
        if p.eat(",") { (Some(first), p.ty()?) } else { (i1_like(p.ctx().ty(first)), first) };
    draft.set_types("condition", condition.as_slice());
    draft.set_types("result", &[result]);
    Ok(())
}

/// Reads an enum as `<CASE>`, as `"CASE"` or in full.
fn parse_case<T: for<'a> AttrClass<Value<'a> = T>>(
    p: &mut Parser<'_>,
    draft: &mut Draft,
    name: &str,
) -> Result {
    if p.at("\"") {
        parse_word::<T>(p, draft, name)
    } else {
        p.attr_in_form(T::FORM).map(|case| draft.state.set_inherent(name, case))
    }
}

fn parse_flag(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    for pipe in ["src_pipe", "dst_pipe"] {
        parse_case::<Pipe>(p, draft, pipe)?;
        p.expect(",")?;
    }
    parse_case::<Event>(p, draft, "event_id")
}

fn print_flag(p: &mut Printer<'_>, op: Op<'_>) {
    let declared = op.def().signature.attrs.iter().zip(op.slots().iter().flatten());
    p.comma_separated(declared, |p, (def, &case)| p.attr_in_form(case, def.form));
}

fn parse_i32(p: &mut Parser<'_>, draft: &mut Draft, name: &str) -> Result {
    p.integer::<i32>()
        .map(|number| draft.state.set_inherent(name, p.ctx().int_attr(TypeId::I32, number.into())))
}

/// `"PIPE_V", id, mode` or `[#pto.sync_op_type<TVEC>, id, mode]`; the mode may be left out.
fn parse_lock(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let is_bracketed = p.eat("[");
    if is_bracketed {
        draft.state.set_inherent("op_type", p.attr()?);
    } else if p.rest().starts_with(b"\"T") {
        parse_word::<PipeEventType>(p, draft, "op_type")?;
    } else {
        parse_word::<Pipe>(p, draft, "op_type")?;
    }
    p.expect(",")?;
    if draft.state.def.signature.operands.is_empty() {
        parse_i32(p, draft, "buf_id")?;
    } else {
        draft.set_operands("buf_id", &[p.operand()?]);
    }
    if p.eat(",") {
        parse_i32(p, draft, "mode")?;
    }
    if is_bracketed { p.expect("]") } else { Ok(()) }
}

fn print_lock(p: &mut Printer<'_>, op: Op<'_>) {
    // The accessor gives only the pipe, but the text keeps the attribute's own spelling.
    let Some(kind) = op.attr(BufferLock::ATTRS.op_type.name) else { return };
    let pipe = Pipe::decode(kind);
    match pipe {
        Some(pipe) => p.display(format_args!(" \"{pipe}\", ")),
        None => p.display(format_args!("[{kind}, ")),
    }
    let mode = if let Some(lock) = op.cast::<BufferLock<'_>>() {
        p.int(lock.buf_id());
        lock.mode()
    } else {
        p.value(DynamicBufferLock(op).buf_id());
        DynamicBufferLock(op).mode()
    };
    p.display(format_args!(", {mode}{}", if pipe.is_some() { "" } else { "]" }));
}

fn parse_workspace(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let operands = p.operands()?;
    let types = if operands.is_empty() {
        Default::default()
    } else {
        p.expect(":").and_then(|()| p.types())?
    };
    ensure!(
        draft.state,
        operands.len() == types.len() && types.len() <= 2,
        "takes a workspace and a number of cores, each with its type"
    );
    for ((group, operand), ty) in
        ["gm_workspace", "used_cores"].into_iter().zip(operands).zip(types)
    {
        set_typed(draft, group, operand, ty);
    }
    Ok(())
}

fn print_workspace(p: &mut Printer<'_>, op: Op<'_>) {
    if op.num_operands() > 0 {
        p.values(op.operands());
        p.text(" : ");
        p.types(op.operands().map(Value::type_id));
    }
}

/// `all #pto.address_space<gm>` or `%address single_cache_line : type`.
fn parse_cache_lines(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    if p.eat_keyword("all") {
        return parse_case::<AddressSpace>(p, draft, "space");
    }
    let addr = p.operand()?;
    p.expect_keyword("single_cache_line")?;
    set_typed(draft, "addr", addr, p.colon_type()?);
    draft.state.set_inherent("space", AddressSpace::encode(p.ctx(), AddressSpace::Gm));
    Ok(())
}

fn print_cache_lines(p: &mut Printer<'_>, op: Op<'_>) {
    let Some(addr) = CacheInvalid(op).addr() else {
        return p.display(format_args!("all #pto.address_space<{}>", CacheInvalid(op).space()));
    };
    p.value(addr);
    p.text(" single_cache_line : ");
    p.ty(addr.type_id());
}

/// `%a : A, %b : B`, one for each group in turn.
fn parse_typed_operands(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let mut groups = draft.state.def.signature.operands.iter();
    p.comma_separated(|p| {
        parse_typed(p, draft, groups.next().ok_or_else(|| p.unexpected("')'"))?.name)
    })
}

fn print_typed_operands(p: &mut Printer<'_>, op: Op<'_>) {
    p.comma_separated(op.operands(), |p, value| print_typed(p, "", value));
}
