//! The rules of functions, and of what must agree with their types.

use tilir_ir::interfaces::{AttrPlace, FunctionAttrs};
use tilir_ir::prelude::*;
use tilir_ir::{NamedAttr, Visibility};

use crate::{Call, CallIndirect, Constant, Func};

pub(crate) fn func(op: Op<'_>) -> Result {
    let func = Func(op);
    op.discardable().iter().try_for_each(|entry| ask_dialect(op, AttrPlace::Function, entry))?;
    check_dictionaries(op, AttrPlace::Argument, func.arg_attrs(), func.input_types().len())?;
    check_dictionaries(op, AttrPlace::Result, func.res_attrs(), func.result_types().len())?;
    if func.is_declaration() {
        ensure!(
            op,
            op.visibility() != Visibility::Public,
            "has no body, so it must be 'private' or 'nested'"
        );
        return Ok(());
    }
    op.check_types("block argument", func.body().arguments(), "its signature", func.input_types())
}

/// Lets the dialect whose prefix an attribute has check it.
fn ask_dialect(op: Op<'_>, place: AttrPlace, entry: &NamedAttr) -> Result {
    let (ctx, name) = (op.ctx(), op.ctx().name_text(entry.name));
    let rules = name.split_once('.').and_then(|(dialect, _)| ctx.dialect_interface(dialect));
    rules.map_or(Ok(()), |FunctionAttrs(check)| check(op, place, &name, ctx.attr(entry.value)))
}

fn check_dictionaries(
    op: Op<'_>,
    place: AttrPlace,
    dictionaries: Option<&[AttrId]>,
    count: usize,
) -> Result {
    let Some(dictionaries) = dictionaries else { return Ok(()) };
    let noun = if place == AttrPlace::Argument { "argument" } else { "result" };
    ensure!(
        op,
        dictionaries.len() == count,
        "has {}, but attributes for {}",
        counted(count, noun),
        dictionaries.len()
    );
    let ctx = op.ctx();
    for entry in
        dictionaries.iter().flat_map(|&attrs| ctx.attr(attrs).as_dictionary().unwrap_or_default())
    {
        let name = ctx.name_text(entry.name);
        ensure!(
            op,
            name.contains('.'),
            "has {noun} attribute '{name}', but such attributes need a dialect prefix"
        );
        ask_dialect(op, place, entry)?;
    }
    Ok(())
}

pub(crate) fn returned_values(op: Op<'_>) -> Result {
    let results = op.parent().map(|func| Func(func).result_types()).unwrap_or_default();
    op.check_types("operand", op.operands(), "the function's signature", results)
}

fn check_call(op: Op<'_>, arguments: Values<'_>, callee_type: Type<'_>) -> Result {
    let (inputs, results) = callee_type.as_function().unwrap_or_default();
    op.check_types("argument", arguments, "the callee", inputs)?;
    op.check_types("result", op.results(), "the callee", results)
}

fn function_named<'a>(user: Op<'a>, name: Attr<'_>, symbols: &SymbolTables) -> Result<Func<'a>> {
    let found = symbols.resolve(user, name).and_then(Op::cast);
    found.ok_or_else(|| {
        user.error(format_args!(
            "refers to '@{}', which is no function of its module",
            user.ctx().name_text(name.id())
        ))
    })
}

pub(crate) fn call(op: Op<'_>, symbols: &SymbolTables) -> Result {
    let callee = function_named(op, Call(op).callee(), symbols)?;
    check_call(op, op.operands(), callee.function_type())
        .map_err(|error| error.with_note(callee.0.loc(), "the callee is here"))
}

pub(crate) fn call_indirect(op: Op<'_>) -> Result {
    let call = CallIndirect(op);
    check_call(op, call.callee_operands(), call.callee().ty())
}

pub(crate) fn constant(op: Op<'_>, symbols: &SymbolTables) -> Result {
    let (ty, expected) = (
        Constant(op).result().ty(),
        function_named(op, Constant(op).value(), symbols)?.function_type(),
    );
    ensure!(op, ty == expected, "has type '{ty}', but the function has type '{expected}'");
    Ok(())
}
