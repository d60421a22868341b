//! Buffers that have names, and last as long as the program.

use tilir_ir::prelude::*;

use crate::AlignmentAttr;

const STATIC_MEMREF: TypeConstraint = TypeConstraint::new("a memref of static shape", |ty| {
    ty.is_memref() && ty.static_shape().is_some()
});

ops! {
    pub(crate) static GLOBALS in "memref";

    /// A `memref.global`.
    Global {
        attrs {
            sym_name: SymbolNameAttr,
            sym_visibility[?]: StringAttr,
            ty as "type": TypeAttr,
            initial_value[?]: AnyAttr,
            constant[?]: UnitAttr,
            alignment[?]: AlignmentAttr,
        }

        /// A named buffer. Its initial value is a constant or `uninitialized`; without one, it is defined elsewhere.
        GLOBAL = "global"
            .format(
                "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($type, $initial_value)
                 newest((`alignment` `=` $alignment^)?) attr-dict"
            )
            .directives(&[CONTENTS])
            .traits(&[Trait::Symbol])
            .verify(verify_global);
    }

    /// A `memref.get_global`.
    GetGlobal {
        results { result: STATIC_MEMREF }
        attrs { name: FlatSymbolRefAttr }

        /// The buffer of a `memref.global`.
        GET_GLOBAL = "get_global"
            .format("$name `:` type($result) attr-dict")
            .traits(PURE)
            .verify_symbols(verify_get_global);
    }
}

/// `memref<2xi32> = dense<[1, 2]>`
const CONTENTS: Directive = Directive {
    name: "Contents",
    parse: |p, draft| {
        let ty = p.ctx().ty(p.ty()?);
        draft.state.set_inherent("type", p.ctx().type_attr(ty.id()));
        if p.eat("=") {
            let tensor = value_type(ty).ok_or_else(|| draft.state.error(wrong_type(ty)))?;
            let value = if p.eat_keyword("uninitialized") {
                AttrId::UNIT
            } else {
                p.attr_of_type(Some(tensor))?
            };
            draft.state.set_inherent("initial_value", value);
        }
        Ok(())
    },
    print: |p, op| {
        p.ty(Global(op).ty());
        if let Some(value) = Global(op).initial_value() {
            p.text(" = ");
            if value == AttrId::UNIT { p.text("uninitialized") } else { p.attr_without_type(value) }
        }
    },
};

/// The type of the initial value of a global of this type, if a global can have it.
fn value_type(ty: Type<'_>) -> Option<TypeId> {
    Some(ty.ctx().tensor_type(ty.static_shape().filter(|_| ty.is_memref())?, ty.element().id()))
}

fn wrong_type(ty: Type<'_>) -> String {
    format!("has type '{ty}', but needs {}", STATIC_MEMREF.summary)
}

fn verify_global(op: Op<'_>) -> Result {
    let ty = Global(op).ty();
    let wanted = op.ctx().ty(value_type(ty).ok_or_else(|| op.error(wrong_type(ty)))?);
    let fits = |value: Attr<'_>| {
        value == AttrId::UNIT
            || value.is_elements() && value.ty().is_some_and(|own| own == wanted.id())
    };
    ensure!(
        op,
        Global(op).initial_value().is_none_or(fits),
        "needs an initial value that is 'uninitialized' or a constant of type '{wanted}'"
    );
    Ok(())
}

fn verify_get_global(op: Op<'_>, symbols: &SymbolTables) -> Result {
    let (name, ty) = (GetGlobal(op).name(), GetGlobal(op).result().ty());
    let Some(global) = symbols.resolve(op, name).and_then(Op::cast::<Global<'_>>) else {
        return Err(op.error(format_args!(
            "names {}, which is no 'memref.global'",
            op.ctx().attr(op.ctx().symbol_attr(name.id()))
        )));
    };
    ensure!(op, global.ty() == ty, "has type '{ty}', but the global has '{}'", global.ty());
    Ok(())
}
