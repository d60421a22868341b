//! Building functions, whose bodies closures fill.

use tilir_ir::prelude::*;
use tilir_ir::{TypeIds, ValueIds};

use crate::{CALL, FUNC, Func, RETURN};

/// A public `func.func`. `body` gets the arguments and returns the results, whose types complete
/// the signature.
///
/// ```
/// use tilir_ir::builtin::Module;
/// use tilir_ir::{Context, Ir, Loc, Position, TypeId};
/// use tilir_func::build::{call, function};
///
/// let mut ir = Ir::new(&Context::new(&[&tilir_func::DIALECT]));
/// let module = ir.create_module(Loc::UNKNOWN);
/// let mut b = ir.builder(Position::End(Module(ir.op(module)).body().id()), Loc::UNKNOWN);
/// let second = function(&mut b, "second", &[TypeId::I8, TypeId::F32], |_, args| [args[1]]);
/// let main = function(&mut b, "main", &[TypeId::I8, TypeId::F32], |b, args| call(b, second, args));
/// assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()));
/// assert_eq!(tilir_func::Func(ir.op(main)).result_types(), [TypeId::F32]);
/// ```
pub fn function<Results: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    name: &str,
    inputs: &[TypeId],
    body: impl FnOnce(&mut Builder<'_>, &[ValueId]) -> Results,
) -> OpId {
    let mut result_types = TypeIds::new();
    let body = b.region(inputs, |b, arguments| {
        let results: ValueIds = body(b, arguments).into_iter().collect();
        result_types.extend(results.iter().map(|&result| b.ir.value(result).type_id()));
        b.create(RETURN::build(&results));
    });
    let ctx = b.ctx();
    let (name, signature) = (ctx.string_attr(name), ctx.function_type(inputs, &result_types));
    b.create(FUNC::build(ctx, ctx.attr(name), ctx.ty(signature), body))
}

/// A `func.call` of a `func.func`. Returns its results.
pub fn call(b: &mut Builder<'_>, function: OpId, arguments: &[ValueId]) -> ValueIds {
    let function = Func(b.ir.op(function));
    let state = CALL::build(b.ctx(), arguments, function.sym_name());
    let call = b.create(state.results(function.result_types()));
    b.ir.op(call).results().ids()
}
