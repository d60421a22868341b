//! The builtin dialect, which every context knows.

use crate::interfaces::Inlining;
use crate::prelude::*;
use crate::rewrite::{Constants, Fold, FoldResult, Folded, require};

/// The builtin dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    interfaces: &[&Inlining::ALWAYS],
    ..Dialect::new("builtin", "Modules, and casts between types that no dialect relates.")
};

ops! {
    static OPS in "builtin";

    /// A `builtin.module`.
    Module {
        attrs { sym_name[?]: SymbolNameAttr, sym_visibility[?]: StringAttr }
        regions { body_region as "bodyRegion" }

        /// A top-level container of ops, in one block with no terminator.
        MODULE = "module"
            .syntax(parse_module, print_module)
            .traits(&[Trait::IsolatedFromAbove, Trait::Symbol, Trait::SymbolTable, Trait::GraphRegions])
            .traits(&[Trait::SingleBlock, Trait::NoTerminator, Trait::NoRegionArguments])
            .default_dialect("builtin")
            .verify(verify_module);
    }

    /// A `builtin.unrealized_conversion_cast`.
    UnrealizedConversionCast {
        operands { inputs[*]: ANY }
        results { outputs[*]: ANY }

        /// Stands for a conversion between any types, to be resolved later.
        UNREALIZED_CONVERSION_CAST = "unrealized_conversion_cast"
            .format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
            .traits(PURE)
            .with(&Fold(fold_cast))
            .verify(verify_cast);
    }
}

ops! {
    #[allow(dead_code, reason = "no dialect lists this op")]
    static UNLISTED in "builtin";

    /// An op without a declaration.
    Unregistered {
        operands { operands[*]: ANY }
        results { results[*]: ANY }
        attrs { name: StringAttr, properties[?]: AnyAttr }
        regions { regions[*] }
        successors { successors[*] }

        /// Stands for the declaration of every op that has none. Its slots hold the op's real name
        /// and its properties, and are not among the op's attributes.
        UNREGISTERED = "unregistered";
    }
}

impl<'a> Module<'a> {
    /// The block of ops.
    pub fn body(self) -> Block<'a> {
        self.body_region().entry().expect("a module has a block")
    }
}

impl Ir {
    /// Makes an empty module that no block holds.
    pub fn create_module(&mut self, loc: Loc) -> OpId {
        let body = self.create_region();
        self.add_block(body, &[], loc);
        self.create_op(&OpState::new(&MODULE, loc).region(body))
    }
}

fn parse_module(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    if p.at("@") {
        state.set_inherent("sym_name", p.symbol_name()?);
    }
    p.property_dict(state)?;
    if p.attr_dict_with_keyword(state)? != 0 {
        p.saw_spelling_until(Syntax::Llvm23);
    }
    let body = p.region(&[])?;
    if p.ir().region(body).is_empty() {
        p.ir_mut().add_block(body, &[], state.loc);
    }
    state.regions.push(body);
    Ok(())
}

fn print_module(p: &mut Printer<'_>, op: Op<'_>) {
    let module = Module(op);
    if let Some(name) = module.sym_name() {
        p.text(" ");
        p.symbol_name(name);
    }
    if p.syntax() >= Syntax::Llvm24 {
        p.property_dict(op, &["sym_name"]);
        p.attr_dict_with_keyword(op, &["sym_name", "sym_visibility"]);
    } else {
        p.attr_dict_with_keyword(op, &["sym_name"]);
    }
    p.text(" ");
    p.region(module.body_region(), RegionStyle::FULL);
}

fn verify_module(op: Op<'_>) -> Result {
    ensure!(op, !op.region(0).is_empty(), "has an empty region, but needs one block");
    let mut names = op.discardable().iter().map(|entry| op.ctx().name_text(entry.name));
    match names.find(|name| !name.contains('.')) {
        Some(name) => Err(op.error(format_args!(
            "has attribute '{name}', but a module's attributes need a dialect prefix"
        ))),
        None => Ok(()),
    }
}

fn verify_cast(op: Op<'_>) -> Result {
    ensure!(op, op.num_results() > 0, "has no result, but needs at least one");
    Ok(())
}

/// A cast to the same types does nothing, and nor does a cast back.
fn fold_cast(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    let has_result_types = |values: Values<'_>| values.types().eq(op.results().types());
    let mut sources = op.operands();
    if !has_result_types(sources.clone()) {
        let earlier = sources.get(0)?.defined_by(&UNREALIZED_CONVERSION_CAST)?;
        require(earlier.results().eq(sources) && has_result_types(earlier.operands()))?;
        sources = earlier.operands();
    }
    Some(Folded::Many(sources.map(FoldResult::from).collect()))
}
