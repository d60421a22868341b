//! The scf dialect: loops and conditionals whose bodies are regions.

pub mod build;
mod eval;
mod flow;
mod simplify;
mod syntax;
mod verify;
mod views;

use tilir_ir::interfaces::{
    InferType, Inlining, Loop, NormalizeSyntax, RegionBranch, SpeculatableIf,
};
use tilir_ir::patterns;
use tilir_ir::prelude::*;
use tilir_tensor::Destination;

pub use crate::eval::EVALUATION;
use crate::simplify::{
    conditionals::*, forall::*, forwarding::*, inlining::*, parallel::*, sequential::*,
};
pub use crate::views::Dimension;

/// The scf dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    interfaces: &[&Inlining::ALWAYS, &NormalizeSyntax(syntax::drop_implied_bounds)],
    ..Dialect::new("scf", "Loops and conditionals whose bodies are regions.")
};

ops! {
    static OPS in "scf";

    /// An `scf.for`.
    For {
        operands {
            lower_bound as "lowerBound": SIGNLESS_OR_INDEX,
            upper_bound as "upperBound": SIGNLESS_OR_INDEX = same(lowerBound),
            step: SIGNLESS_OR_INDEX = same(lowerBound),
            init_args[*] as "initArgs": ANY,
        }
        results { results[*]: ANY }
        attrs { unsigned_cmp[?] as "unsignedCmp": UnitAttr => Llvm22 }
        regions { region }

        /// Runs its body for each value from a lower bound up to, but without, an upper bound.
        ///
        /// The step must be positive. Each iteration yields the values that the next one gets, and
        /// those of the last are the results.
        FOR = "for"
            .syntax(syntax::parse_for, syntax::print_for)
            .implicit_terminator(&YIELD)
            .traits(&[Trait::RecursiveEffects])
            .with(&Loop)
            .with(&RegionBranch(flow::for_edges))
            .with(&InferType(|op| Ok(For(op).init_args().type_ids())))
            // With a larger step, the induction variable could wrap around for ever.
            .with(&SpeculatableIf(|op| For(op).step().constant().and_then(Attr::as_i64) == Some(1)))
            .with(&patterns![inline_only_path, carry_precise_tensor, only_source, equal_inputs, unused_inputs])
            .verify(verify::for_loop);
    }

    /// An `scf.if`.
    If {
        operands { condition: I1 }
        results { results[*]: ANY }
        regions { then_region as "thenRegion", else_region as "elseRegion" }

        /// Runs its first region if a condition holds, and else its second, which may be empty.
        IF = "if"
            .syntax(syntax::parse_if, syntax::print_if)
            .implicit_terminator(&YIELD)
            .traits(&[Trait::RecursiveEffects, Trait::Speculatable, Trait::NoRegionArguments])
            .with(&RegionBranch(flow::if_edges))
            .with(&patterns![
                negated_condition, adjacent_ifs, nested_ifs, condition_in_regions, yield_to_select,
                empty_else, yielded_condition, equal_inputs, unused_inputs, inline_only_path,
            ])
            .verify(verify::conditional);
    }

    /// An `scf.while`.
    While {
        operands { inits[*]: ANY }
        results { results[*]: ANY }
        regions { before, after }

        /// Runs its first region, and while that region's condition holds, its second and then
        /// its first again.
        WHILE = "while"
            .syntax(tilir_cf::assignments::parse_while, syntax::print_while)
            .traits(&[Trait::RecursiveEffects, Trait::SingleBlock])
            .with(&Loop)
            .with(&RegionBranch(flow::while_edges))
            .with(&patterns![
                forwarded_condition, repeated_comparison, align_forwarded, sink_guarded_code,
                only_source, equal_inputs, unused_inputs, inline_only_path,
            ])
            .verify(verify::while_loop);
    }

    /// An `scf.condition`.
    Condition {
        operands { condition: I1, args[*]: ANY }

        /// Passes values to the body of an `scf.while` if a condition holds, and else to its results.
        CONDITION = "condition"
            .format("`(` $condition `)` attr-dict ($args^ `:` type($args))?")
            .traits(PURE)
            .traits(&[Trait::Terminator])
            .parents(&["scf.while"]);
    }

    /// An `scf.yield`.
    Yield {
        operands { results[*]: ANY }

        /// Ends a region, and hands values to the op that holds it.
        YIELD = "yield"
            .format("attr-dict ($results^ `:` type($results))?")
            .traits(PURE)
            .traits(&[Trait::Terminator, Trait::ReturnLike])
            .parents(&["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"]);
    }

    /// An `scf.execute_region`.
    ExecuteRegion {
        results { results[*]: ANY }
        attrs { no_inline[?]: UnitAttr => Llvm22 }
        regions { region }

        /// Runs its region, which may have several blocks, once.
        EXECUTE_REGION = "execute_region"
            .syntax(syntax::parse_execute_region, syntax::print_execute_region)
            .traits(&[Trait::RecursiveEffects, Trait::NoRegionArguments])
            .with(&RegionBranch(flow::execute_region_edges))
            .with(&patterns![inline_only_path, inline_blocks, only_source, equal_inputs, unused_inputs])
            .verify(verify::execute_region);
    }

    /// An `scf.index_switch`.
    IndexSwitch {
        operands { arg: INDEX }
        results { results[*]: ANY }
        attrs { cases: I64ArrayAttr }
        regions { default_region as "defaultRegion", case_regions[*] as "caseRegions" }

        /// Runs the region of the case that equals an index, and else the default.
        INDEX_SWITCH = "index_switch"
            .syntax(syntax::parse_index_switch, syntax::print_index_switch)
            .implicit_terminator(&YIELD)
            .traits(&[Trait::RecursiveEffects, Trait::NoRegionArguments])
            .with(&RegionBranch(flow::index_switch_edges))
            .with(&patterns![only_source, equal_inputs, unused_inputs, inline_only_path])
            .verify(verify::index_switch);
    }

    /// An `scf.parallel`.
    Parallel {
        operands {
            lower_bound[*] as "lowerBound": INDEX,
            upper_bound[*] as "upperBound": INDEX,
            step[*]: INDEX,
            init_vals[*] as "initVals": ANY,
        }
        results { results[*]: ANY }
        attrs { unsigned_cmp[?] as "unsignedCmp": UnitAttr => Llvm24 }
        regions { region }

        /// Runs its body for each point of a grid, in any order, and reduces values across iterations.
        PARALLEL = "parallel"
            .syntax(syntax::parse_parallel, syntax::print_parallel)
            .implicit_terminator(&REDUCE)
            .traits(&[Trait::RecursiveEffects])
            .with(&Loop)
            .with(&patterns![parallel_short_dimensions, nested_parallels])
            .verify(verify::parallel);
    }

    /// An `scf.reduce`.
    Reduce {
        operands { operands[*]: ANY }
        regions { reductions[*] }

        /// Ends the body of an `scf.parallel`, with one region to combine each operand across iterations.
        REDUCE = "reduce"
            .format("(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict")
            // Without a region before it, the dictionary would be read as one.
            .generic_if(|op, _| op.num_regions() == 0 && !op.discardable().is_empty())
            .traits(&[Trait::Terminator, Trait::RecursiveEffects, Trait::SingleBlock])
            .parents(&["scf.parallel"])
            .verify(verify::reduce);
    }

    /// An `scf.reduce.return`.
    ReduceReturn {
        operands { result: ANY }

        /// Ends a region of an `scf.reduce` with the combined value.
        REDUCE_RETURN = "reduce.return"
            .format("$result attr-dict `:` type($result)")
            .traits(PURE)
            .traits(&[Trait::Terminator])
            .parents(&["scf.reduce"])
            .verify(verify::reduce_return);
    }

    /// An `scf.forall`.
    Forall {
        operands {
            dynamic_lower_bound[*] as "dynamicLowerBound": INDEX,
            dynamic_upper_bound[*] as "dynamicUpperBound": INDEX,
            dynamic_step[*] as "dynamicStep": INDEX,
            outputs[*]: RANKED_TENSOR => Destination,
        }
        results { results[*]: ANY }
        attrs {
            static_lower_bound as "staticLowerBound": I64ArrayAttr,
            static_upper_bound as "staticUpperBound": I64ArrayAttr,
            static_step as "staticStep": I64ArrayAttr,
            mapping[?]: ArrayAttr,
        }
        regions { region }

        /// Runs its body on one thread for each point of a grid. The threads fill shared tensors.
        FORALL = "forall"
            .syntax(syntax::parse_forall, syntax::print_forall)
            .implicit_terminator(&IN_PARALLEL)
            .traits(&[Trait::RecursiveEffects])
            .with(&Loop)
            .with(&patterns![share_precise_tensors, constant_bounds, idle_outputs, forall_short_dimensions])
            .verify(verify::forall);
    }

    /// An `scf.forall.in_parallel`.
    InParallel {
        regions { region }

        /// Ends the body of an `scf.forall` with the thread's insertions into the shared tensors.
        IN_PARALLEL = "forall.in_parallel"
            .format("$region attr-dict")
            .traits(PURE)
            .traits(&[Trait::Terminator, Trait::SingleBlock, Trait::NoTerminator, Trait::NoRegionArguments])
            .parents(&["scf.forall"])
            .verify(verify::in_parallel);
    }
}
