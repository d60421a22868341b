//! `tosa.custom`, which becomes a call of a function that the back end supplies.

use tilir_func as func;
use tilir_ir::TypeIds;
use tilir_ir::prelude::*;
use tilir_tosa::ops::Custom;

use crate::emit::Lowering;

pub(super) fn custom(l: &mut Lowering<'_, '_>) -> Result {
    let (op, ctx) = (l.op(), l.ctx);
    let module = op.nearest_symbol_table().ok_or_else(|| op.error("is in no module"))?.id();
    let keys = Custom::ATTRS;
    let [domain, operator, options] =
        [keys.domain_name, keys.operator_name, keys.implementation_attrs]
            .map(|key| op.slot(key.slot).expect("the attribute is required").id());
    let name = format!("{}.{}", ctx.name_text(domain), ctx.name_text(operator));
    let (operands, results) = (l.rw.converted_operands(), l.rw.converted_result_types());
    let inputs: TypeIds = operands.iter().map(|&operand| l.type_of(operand)).collect();
    let callee = declaration(l, module, name, ctx.function_type(&inputs, &results));
    let mut state =
        OpState::grouped(&func::CALL, &[&operands]).attr("callee", ctx.symbol_attr(callee));
    state.set_attr(ctx, keys.implementation_attrs.name, options);
    let call = l.create(state.results(&results));
    l.finish(&l.results(call))
}

/// The name of the private function with this signature. A name that is taken gets a number.
fn declaration(l: &mut Lowering<'_, '_>, module: OpId, name: String, signature: TypeId) -> AttrId {
    let (ctx, key) = (l.ctx, (module, name, signature));
    if let Some(&declared) = l.shared.declarations.get(&key) {
        return declared;
    }
    let names =
        std::iter::once(key.1.clone()).chain((1u64..).map(|count| format!("{}_{count}", key.1)));
    let is_free = |&name: &AttrId| l.shared.symbols.get(l.rw.op(module), name).is_none();
    let name = names.map(|name| ctx.string_attr(name)).find(is_free).expect("some name is free");
    let body = l.rw.op(module).region(0).entry().expect("the op is in the module").id();
    let state = OpState::new(&func::FUNC, l.op().loc())
        .attr("sym_name", name)
        .attr("function_type", ctx.type_attr(signature))
        .attr("sym_visibility", ctx.string_attr("private"))
        .region(l.rw.ir_mut().create_region());
    let function = l.rw.ir_mut().build(Position::End(body), state);
    l.shared.symbols.insert(l.rw.op(function));
    l.shared.declarations.insert(key, name);
    name
}
