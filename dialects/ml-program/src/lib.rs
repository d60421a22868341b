//! The globals of the ml_program dialect, which hold a model's weights and state. Its functions pass through in generic
//! form.

mod eval;

use tilir_ir::Visibility;
use tilir_ir::decl::AttrForm;
use tilir_ir::interfaces::{Access, Effects, Inlining};
use tilir_ir::prelude::*;

pub use self::eval::EVALUATION;

/// The ml_program dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    type_tables: &[TYPES],
    attr_tables: &[ATTRS],
    passes_through: |name| {
        matches!(name.strip_prefix("ml_program."), Some("func" | "return" | "subgraph" | "output"))
    },
    interfaces: &[&Inlining::ALWAYS],
    ..Dialect::new(
        "ml_program",
        "The weights and the state of a model. Its functions pass through in generic form.",
    )
};

types! {
    static TYPES in "ml_program";

    /// Orders the ops on globals in a graph.
    TokenType = "token";
}

attrs! {
    static ATTRS in "ml_program";

    /// The initial value of a global that is given when the program is loaded.
    Extern = "extern" { value_type as "type": Option<TypeId> }
        .parse(parse_extern)
        .print(|_, _| {})
        overrides {
            fn ty(&self) -> Option<TypeId> {
                self.value_type
            }

            fn has_type_suffix(&self) -> bool {
                true
            }

            fn alias(&self) -> Option<&'static str> {
                Some("#extern")
            }
        };
}

const TOKEN_TYPE: TypeConstraint = TokenType::CONSTRAINT.exactly(|ctx| ctx.dialect_type(TokenType));

tilir_ir::attr_classes! {
    /// `@name` or `@module::@name`
    SymbolRefAttr<'a>("a symbol reference", AttrForm::Full) -> Attr<'a> {
        decode: |attr| matches!(attr.kind(), AttrKind::SymbolRef { .. }).then_some(attr),
        encode: |_, reference| reference.id(),
    }
}

ops! {
    static OPS in "ml_program";

    /// An `ml_program.global`.
    Global {
        attrs { sym_name: SymbolNameAttr, ty as "type": TypeAttr, is_mutable[?]: UnitAttr, value[?]: AnyAttr, sym_visibility[?]: StringAttr }

        /// A named value. One that is not `mutable` needs an initial value.
        GLOBAL = "global"
            .format("custom<Visibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name (`(` $value^ `)`)? `:` $type attr-dict")
            .directives(&[VISIBILITY])
            .generic_if(|op, _| Global(op).sym_visibility().is_none())
            .traits(&[Trait::Symbol])
            .verify(verify_global);
    }

    /// An op that reads a global.
    Load {
        results { result: ANY }
        attrs { global: SymbolRefAttr }
        all { .format("$global `:` type($result) attr-dict").name_results(name_after_global) }

        /// The value that a global has now.
        GLOBAL_LOAD = "global_load"
            .with(&Effects::Anywhere(Access::Read))
            .verify_symbols(|op, symbols| check_access(op, symbols, op.result(0), None));
        /// The value of a global that is not mutable.
        GLOBAL_LOAD_CONST = "global_load_const"
            .traits(PURE)
            .verify_symbols(|op, symbols| check_access(op, symbols, op.result(0), Some(false)));
    }

    /// An `ml_program.global_store`.
    Store {
        operands { value: ANY }
        attrs { global: SymbolRefAttr }

        /// Gives a mutable global another value.
        GLOBAL_STORE = "global_store"
            .format("$global `=` $value `:` type($value) attr-dict")
            .with(&Effects::Anywhere(Access::Write))
            .verify_symbols(|op, symbols| check_access(op, symbols, Store(op).value(), Some(true)));
    }

    /// An `ml_program.global_load_graph`.
    LoadGraph {
        operands { consume_tokens[*] as "consumeTokens": TOKEN_TYPE }
        results { result: ANY, produce_token as "produceToken": TOKEN_TYPE }
        attrs { global: SymbolRefAttr }

        /// The value that a global has after the ops that made some tokens.
        GLOBAL_LOAD_GRAPH = "global_load_graph"
            .format("$global custom<Ordering>($consumeTokens) `:` type($result) attr-dict")
            .directives(&[ORDERING])
            .with(&Effects::Anywhere(Access::Read))
            .name_results(|op, names| {
                names.set(LoadGraph(op).result(), "result");
                names.set(LoadGraph(op).produce_token(), "produceToken");
            })
            .verify_symbols(|op, symbols| check_access(op, symbols, LoadGraph(op).result(), None));
    }

    /// An `ml_program.global_store_graph`.
    StoreGraph {
        operands { value: ANY, consume_tokens[*] as "consumeTokens": TOKEN_TYPE }
        results { produce_token as "produceToken": TOKEN_TYPE }
        attrs { global: SymbolRefAttr }

        /// Gives a mutable global another value after the ops that made some tokens.
        GLOBAL_STORE_GRAPH = "global_store_graph"
            .format("$global `=` $value custom<Ordering>($consumeTokens) `:` type($value) attr-dict")
            .directives(&[ORDERING])
            .with(&Effects::Anywhere(Access::Write))
            .verify_symbols(|op, symbols| check_access(op, symbols, StoreGraph(op).value(), Some(true)));
    }

    /// An `ml_program.token`.
    Token {
        results { token: TOKEN_TYPE }

        /// A token that orders nothing.
        TOKEN = "token".format("attr-dict").traits(PURE);
    }
}

/// `#ml_program.extern : type`, which is also written `#ml_program.extern<type>`.
fn parse_extern(p: &mut Parser<'_>) -> Result<Extern> {
    let enclosed = p.at("<").then(|| p.enclosed("<", ">", Parser::ty)).transpose()?;
    Ok(Extern { value_type: p.eat(":").then(|| p.ty()).transpose()?.or(enclosed) })
}

/// `private`
const VISIBILITY: Directive = Directive {
    name: "Visibility",
    parse: |p, draft| {
        let keyword = Visibility::from_keyword(p.peek_word()).map(Visibility::keyword);
        let keyword = keyword.ok_or_else(|| p.expected("'public', 'private' or 'nested'"))?;
        draft.state.set_inherent("sym_visibility", p.ctx().string_attr(keyword));
        p.expect_keyword(keyword)
    },
    print: |p, op| p.text(op.visibility().keyword()),
};

/// `ordering(%a, %b -> !ml_program.token)`, with `()` for no tokens.
const ORDERING: Directive = Directive {
    name: "Ordering",
    parse: |p, draft| {
        p.expect_keyword("ordering")?;
        p.expect("(")?;
        if p.eat("(") {
            p.expect(")")?
        } else {
            draft.set_operands("consumeTokens", &p.operands()?)
        }
        p.expect("->")?;
        draft.set_types("produceToken", &[p.ty()?]);
        p.expect(")")
    },
    print: |p, op| {
        let tokens = op.cast().map_or(op.operands(), StoreGraph::consume_tokens);
        p.text(if tokens.is_empty() { "ordering(()" } else { "ordering(" });
        p.values(tokens);
        p.text(" -> !ml_program.token)");
    },
};

/// The symbol that a load or a store names.
fn reference(access: Op<'_>) -> Attr<'_> {
    access.attr("global").expect("the op matches its declaration")
}

fn name_after_global(op: Op<'_>, names: &mut ResultNames<'_>) {
    if let AttrKind::SymbolRef { root, nested } = reference(op).kind() {
        names.set(op.only_result(), op.ctx().name_text(*nested.last().unwrap_or(root)));
    }
}

fn verify_global(op: Op<'_>) -> Result {
    ensure!(
        op,
        Global(op).is_mutable().is_some() || Global(op).value().is_some(),
        "is not mutable, and so needs an initial value"
    );
    Ok(())
}

/// Checks that an op names a global of the type of `value`, which may have to be mutable or not.
fn check_access(
    op: Op<'_>,
    symbols: &SymbolTables,
    value: Value<'_>,
    mutable: Option<bool>,
) -> Result {
    let name = reference(op);
    let Some(global) = symbols.resolve(op, name).and_then(Op::cast::<Global<'_>>) else {
        return Err(op.error(format_args!("names {name}, which is no 'ml_program.global'")));
    };
    let is_mutable = global.is_mutable().is_some();
    ensure!(
        op,
        mutable != Some(!is_mutable),
        "names {name}, which is {}mutable",
        if is_mutable { "" } else { "not " }
    );
    ensure!(
        op,
        global.ty() == value.ty(),
        "has type '{}', but {name} has '{}'",
        value.ty(),
        global.ty()
    );
    Ok(())
}
