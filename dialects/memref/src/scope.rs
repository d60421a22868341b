//! A region at whose end the buffers of `memref.alloca` are freed.

use smallvec::smallvec;
use tilir_ir::interfaces::{Callable, Edge, Loop, RegionBranch};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::patterns;

use crate::simplify::*;

ops! {
    pub(crate) static SCOPES in "memref";

    /// A `memref.alloca_scope`.
    AllocaScope {
        results { results[*]: ANY }
        regions { body_region as "bodyRegion" }

        /// Runs a region, and then frees what `memref.alloca` made in it.
        ALLOCA_SCOPE = "alloca_scope"
            .syntax(parse, print)
            .implicit_terminator(&ALLOCA_SCOPE_RETURN)
            .traits(&[Trait::RecursiveEffects, Trait::NoRegionArguments])
            .with(&RegionBranch(|op, source, _| {
                smallvec![if source == op { Edge::enter(0) } else { Edge::exit(0..source.num_operands()) }]
            }))
            .with(&patterns![inline_scope])
            .verify(verify);
    }

    /// A `memref.alloca_scope.return`.
    AllocaScopeReturn {
        operands { results[*]: ANY }

        /// Leaves a `memref.alloca_scope` with its results.
        ALLOCA_SCOPE_RETURN = "alloca_scope.return"
            .format("attr-dict ($results^ `:` type($results))?")
            .traits(PURE)
            .traits(&[Trait::Terminator, Trait::ReturnLike])
            .parents(&["memref.alloca_scope"]);
    }
}

/// Whether the end of the op's regions frees what `memref.alloca` made in them.
pub(crate) fn ends_allocas(op: Op<'_>) -> bool {
    op.is(&ALLOCA_SCOPE) || op.interface::<Callable>().is_some() || op.interface::<Loop>().is_some()
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    state.result_types = p.optional_arrow_types()?;
    let region = p.region(&[])?;
    p.ir_mut().ensure_terminator(region, &ALLOCA_SCOPE_RETURN, state.loc);
    state.regions.push(region);
    p.attr_dict(state).map(drop)
}

fn print(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(" ");
    if op.num_results() > 0 {
        p.list(" -> (", ")", op.results().types(), Printer::ty);
    }
    p.text(" ");
    let has_attrs = op.region_exits().any(|end| !end.discardable().is_empty());
    p.region(op.region(0), RegionStyle::BODY.with_terminator(op.num_results() > 0 || has_attrs));
    p.attr_dict(op, &[]);
}

fn verify(op: Op<'_>) -> Result {
    ensure!(op, !op.region(0).is_empty(), "has an empty region, but needs a block");
    let types = op.results().type_ids();
    op.region_exits().try_for_each(|end| {
        op.check_types("returned value", end.operands(), "its list of results", &types)
    })
}
