//! The custom form of `tosa.variable`: `"private" @name : T`, or `@name = VALUE` with a typed value.

use tilir_ir::prelude::*;

use super::print_discardable;
use crate::build::shape_attr;
use crate::ops::Variable;

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let (ctx, keys) = (p.ctx(), Variable::ATTRS);
    if p.at("\"") {
        state.set_inherent(keys.sym_visibility.name, ctx.string_attr(p.string()?));
        p.saw_spelling_since(Syntax::Llvm24);
    }
    state.set_inherent(keys.sym_name.name, p.symbol_name()?);
    p.attr_dict(state)?;
    let loc = p.loc();
    let ty = if p.eat("=") {
        let value = p.attr()?;
        state.set_inherent(keys.initial_value.name, value);
        ctx.attr(value).ty()
    } else {
        Some(ctx.ty(p.colon_type()?))
    };
    let Some((ty, dims)) = ty.and_then(|ty| Some((ty, ty.shape()?))) else {
        return Err(Diagnostic::error(
            loc,
            "a variable needs a ranked tensor type, or a value of one",
        ));
    };
    state.set_inherent(keys.var_shape.name, shape_attr(ctx, dims));
    state.set_inherent(keys.element_type.name, ctx.type_attr(ty.element().id()));
    Ok(())
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let variable = Variable(op);
    if let Some(visibility) = op.slot(Variable::ATTRS.sym_visibility.slot) {
        p.text(" ");
        p.attr(visibility);
    }
    p.text(" ");
    p.symbol_name(variable.sym_name());
    print_discardable(p, op);
    match variable.initial_value() {
        Some(value) => {
            p.text(" = ");
            p.attr(value);
        }
        None => {
            p.text(" : ");
            p.ty(variable.ty());
        }
    }
}

/// The custom form takes the type from the initial value, so it would lose one that differs.
pub(crate) fn needs_generic_form(op: Op<'_>, _: Syntax) -> bool {
    let (variable, initial) = (Variable(op), Variable(op).initial_value().and_then(Attr::ty));
    initial.is_some_and(|ty| {
        ty.element() != variable.element_type() || ty.shape() != Some(&variable.dims())
    })
}
