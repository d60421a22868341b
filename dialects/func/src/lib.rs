//! The func dialect: functions, calls and returns.

pub mod build;
mod eval;
mod interfaces;
mod syntax;
mod verify;

pub use eval::EVALUATION;
use tilir_ir::interfaces::NormalizeSyntax;
use tilir_ir::prelude::*;

/// The func dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    interfaces: &[
        &interfaces::MATERIALIZE,
        &interfaces::INLINING,
        &NormalizeSyntax(syntax::drop_empty_attrs),
    ],
    ..Dialect::new("func", "Functions, calls and returns.")
};

ops! {
    static OPS in "func";

    /// A `func.func`.
    Func {
        attrs {
            sym_name: SymbolNameAttr,
            function_type: FunctionTypeAttr,
            sym_visibility[?]: StringAttr,
            arg_attrs[?]: DictionaryArrayAttr,
            res_attrs[?]: DictionaryArrayAttr,
            no_inline[?]: UnitAttr,
        }
        regions { body }

        /// A named function, or without a body the declaration of one.
        FUNC = "func"
            .syntax(syntax::parse_func, syntax::print_func)
            .traits(&[Trait::IsolatedFromAbove, Trait::Symbol])
            .default_dialect("func")
            .with(&interfaces::CALLABLE)
            .verify(verify::func);
    }

    /// A `func.return`.
    Return {
        operands { operands[*]: ANY }

        /// Leaves the function with its results.
        RETURN = "return"
            .format("attr-dict ($operands^ `:` type($operands))?")
            .traits(PURE)
            .traits(&[Trait::Terminator, Trait::ReturnLike])
            .parents(&["func.func"])
            .verify(verify::returned_values);
    }

    /// A `func.call`.
    Call {
        operands { operands[*]: ANY }
        results { results[*]: ANY }
        attrs {
            callee: FlatSymbolRefAttr,
            arg_attrs[?]: DictionaryArrayAttr,
            res_attrs[?]: DictionaryArrayAttr,
            no_inline[?]: UnitAttr,
        }

        /// Calls a function by its name.
        CALL = "call"
            .format("$callee `(` $operands `)` prop-dict attr-dict `:` functional-type($operands, results)")
            .with(&interfaces::DIRECT_CALL)
            .verify_symbols(verify::call);
    }

    /// A `func.call_indirect`.
    CallIndirect {
        operands { callee: FUNCTION, callee_operands[*]: ANY }
        results { results[*]: ANY }
        attrs { arg_attrs[?]: DictionaryArrayAttr, res_attrs[?]: DictionaryArrayAttr }

        /// Calls a function that is a value.
        CALL_INDIRECT = "call_indirect"
            .format(
                "$callee `(` $callee_operands `)`
                 newest((`arg_attrs` `=` $arg_attrs^)? (`res_attrs` `=` $res_attrs^)?)
                 attr-dict `:` custom<CalleeType>(type($callee), type($callee_operands), type($results))"
            )
            .directives(&[syntax::CALLEE_TYPE])
            .with(&interfaces::INDIRECT_CALL)
            .with(&tilir_ir::patterns![interfaces::call_of_constant])
            .verify(verify::call_indirect);
    }

    /// A `func.constant`.
    Constant {
        results { result: ANY }
        attrs { value: FlatSymbolRefAttr }

        /// A function as a value.
        CONSTANT = "constant"
            .format("attr-dict $value `:` type(results)")
            .traits(PURE)
            .traits(&[Trait::Constant])
            .name_results(|op, names| names.set(Constant(op).result(), "f"))
            .verify_symbols(verify::constant);
    }
}

impl<'a> Func<'a> {
    /// The types of the arguments.
    pub fn input_types(self) -> &'a [TypeId] {
        self.function_type().as_function().unwrap_or_default().0
    }

    /// The types of the results.
    pub fn result_types(self) -> &'a [TypeId] {
        self.function_type().as_function().unwrap_or_default().1
    }

    /// Whether it has no body.
    pub fn is_declaration(self) -> bool {
        self.body().is_empty()
    }
}
