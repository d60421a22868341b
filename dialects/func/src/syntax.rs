//! The custom forms that a format cannot describe.

use tilir_ir::parse::Argument;
use tilir_ir::prelude::*;
use tilir_ir::{TypeIds, Visibility};

use crate::{CallIndirect, Func};

/// The attributes that the signature shows.
const IN_SIGNATURE: [&str; 5] = {
    let attrs = Func::ATTRS;
    [
        attrs.sym_name.name,
        attrs.function_type.name,
        attrs.sym_visibility.name,
        attrs.arg_attrs.name,
        attrs.res_attrs.name,
    ]
};
/// The slots of the attributes that only the signature may give.
const ONLY_IN_SIGNATURE: u64 = 1 << Func::ATTRS.sym_name.slot
    | 1 << Func::ATTRS.function_type.slot
    | 1 << Func::ATTRS.sym_visibility.slot;

/// The arguments or the results of a function.
#[derive(Default)]
struct Parameters {
    types: TypeIds,
    /// The dictionary of each, up to the last that has one.
    attrs: Vec<AttrId>,
}

impl Parameters {
    fn parse_one(&mut self, p: &mut Parser<'_>) -> Result<TypeId> {
        let ty = p.ty()?;
        let attrs = if p.at("{") { p.dictionary()? } else { AttrId::EMPTY_DICTIONARY };
        if attrs != AttrId::EMPTY_DICTIONARY {
            self.attrs.resize(self.types.len(), AttrId::EMPTY_DICTIONARY);
            self.attrs.push(attrs);
        }
        self.types.push(ty);
        Ok(ty)
    }

    fn store_attrs(mut self, ctx: &Context, state: &mut OpState, name: &str) {
        if !self.attrs.is_empty() {
            self.attrs.resize(self.types.len(), AttrId::EMPTY_DICTIONARY);
            state.set_inherent(name, ctx.array_attr(&self.attrs));
        }
    }
}

/// Makes a function what its custom form reads back as, which has no list of attributes where all are empty.
pub(crate) fn drop_empty_attrs(ir: &mut Ir, id: OpId) {
    let Some(func) = ir.op(id).cast::<Func<'_>>() else { return };
    let is_empty = |list: &[AttrId]| list.iter().all(|&attrs| attrs == AttrId::EMPTY_DICTIONARY);
    let (arguments, results) =
        (func.arg_attrs().is_some_and(is_empty), func.res_attrs().is_some_and(is_empty));
    if arguments {
        ir.set_slot(id, Func::ATTRS.arg_attrs.slot, None);
    }
    if results {
        ir.set_slot(id, Func::ATTRS.res_attrs.slot, None);
    }
}

pub(crate) fn parse_func(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let ctx = p.ctx();
    if let Some(visibility) = Visibility::from_keyword(p.peek_word()) {
        p.expect_keyword(visibility.keyword())?;
        state.set_inherent(Func::ATTRS.sym_visibility.name, ctx.string_attr(visibility.keyword()));
    }
    state.set_inherent(Func::ATTRS.sym_name.name, p.symbol_name()?);
    let (inputs, arguments) = parse_inputs(p)?;
    let results = parse_results(p)?;
    state.set_inherent(
        Func::ATTRS.function_type.name,
        ctx.type_attr(ctx.function_type(&inputs.types, &results.types)),
    );
    let dictionary = p.loc();
    if p.attr_dict_with_keyword(state)? & ONLY_IN_SIGNATURE != 0 {
        return Err(Diagnostic::error(
            dictionary,
            "a function's name, type and visibility belong in its signature, not among its attributes",
        ));
    }
    inputs.store_attrs(ctx, state, Func::ATTRS.arg_attrs.name);
    results.store_attrs(ctx, state, Func::ATTRS.res_attrs.name);
    let (brace, has_body) = (p.loc(), p.at("{"));
    let body = if has_body { p.region(&arguments)? } else { p.ir_mut().create_region() };
    if has_body && p.ir().region(body).is_empty() {
        return Err(Diagnostic::error(
            brace,
            "a function's body cannot be empty; a declaration has no braces",
        ));
    }
    state.regions.push(body);
    Ok(())
}

/// Either every argument has a name or none has.
fn parse_inputs(p: &mut Parser<'_>) -> Result<(Parameters, Vec<Argument>)> {
    let (mut inputs, mut arguments) = (Parameters::default(), Vec::new());
    p.list("(", ")", |p| {
        let is_named = p.at("%");
        if !inputs.types.is_empty() && is_named == arguments.is_empty() && (is_named || p.at_type())
        {
            return Err(p.error("either every argument of a function has a name, or none has"));
        }
        if !is_named {
            inputs.parse_one(p)?;
            return p.skip_location();
        }
        let mut argument = p.argument_name(TypeId::NONE)?;
        p.expect(":")?;
        argument.ty = inputs.parse_one(p)?;
        p.argument_location(&mut argument)?;
        arguments.push(argument);
        Ok(())
    })?;
    Ok((inputs, arguments))
}

fn parse_results(p: &mut Parser<'_>) -> Result<Parameters> {
    let mut results = Parameters::default();
    if p.eat("->") {
        if p.at("(") {
            p.list("(", ")", |p| results.parse_one(p).map(drop))?
        } else {
            results.types.push(p.ty()?)
        }
    }
    Ok(results)
}

pub(crate) fn print_func(p: &mut Printer<'_>, op: Op<'_>) {
    let func = Func(op);
    p.text(" ");
    if func.sym_visibility().is_some() {
        p.text(op.visibility().keyword());
        p.text(" ");
    }
    p.symbol_name(func.sym_name());
    let (arg_attrs, res_attrs) =
        (func.arg_attrs().unwrap_or_default(), func.res_attrs().unwrap_or_default());
    if func.is_declaration() {
        print_parameters(p, func.input_types(), arg_attrs);
    } else {
        p.list("(", ")", func.body().arguments().enumerate(), |p, (index, argument)| {
            p.argument(argument, arg_attrs.get(index).copied())
        });
    }
    if res_attrs.iter().any(|&attrs| attrs != AttrId::EMPTY_DICTIONARY) {
        p.text(" -> ");
        print_parameters(p, func.result_types(), res_attrs);
    } else {
        p.optional_arrow_types(func.result_types().iter().copied());
    }
    p.attr_dict_with_keyword(op, &IN_SIGNATURE);
    if !func.is_declaration() {
        p.text(" ");
        p.region(func.body(), RegionStyle::BODY);
    }
}

fn print_parameters(p: &mut Printer<'_>, types: &[TypeId], attrs: &[AttrId]) {
    p.list("(", ")", types.iter().enumerate(), |p, (index, &ty)| {
        p.ty(ty);
        p.optional_dictionary(attrs.get(index).copied());
    });
}

/// The type of an indirect call's callee, which gives those of its operands and results.
pub(crate) const CALLEE_TYPE: Directive = Directive {
    name: "CalleeType",
    parse: |p, draft| {
        let (inputs, results) = p.function_signature()?;
        draft.set_types("callee", &[p.ctx().function_type(&inputs, &results)]);
        draft.set_types("callee_operands", &inputs);
        draft.set_types("results", &results);
        Ok(())
    },
    print: |p, op| p.ty(CallIndirect(op).callee().type_id()),
};
