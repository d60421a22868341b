//! The cf dialect: branches between the blocks of a region.

pub mod assignments;
pub mod bodies;
mod eval;
mod patterns;
mod switch;

use smallvec::smallvec;
use tilir_ir::interfaces::{Access, Branch, Effects, Inlining};
use tilir_ir::patterns;
use tilir_ir::prelude::*;

pub use self::eval::EVALUATION;
use self::patterns::*;

/// The cf dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    interfaces: &[&Inlining::ALWAYS],
    ..Dialect::new("cf", "Branches between the blocks of a region.")
};

ops! {
    static OPS in "cf";

    /// A `cf.assert`.
    Assert {
        operands { arg: I1 }
        attrs { msg: StringAttr }

        /// Stops the program with a message unless a condition holds.
        ASSERT = "assert"
            .format("$arg `,` $msg attr-dict")
            .with(&Effects::Anywhere(Access::Write))
            .with(&patterns![assert_true]);
    }

    /// A `cf.br`.
    Br {
        operands { dest_operands[*] as "destOperands": ANY }
        successors { dest }

        /// Goes to a block.
        BR = "br"
            .format("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict")
            .traits(PURE)
            .traits(&[Trait::Terminator])
            .with(&Branch {
                operands: |op| smallvec![op.operands()],
                set_operands: |ir, op, passed| ir.set_operands(op, &passed[0]),
                taken: |_, _| Some(0),
            })
            .with(&patterns![merge_with_only_successor, skip_empty_blocks, uniform_arguments])
            .verify(check_passed_operands);
    }

    /// A `cf.cond_br`.
    CondBr {
        operands { condition: I1, true_operands[*] as "trueDestOperands": ANY, false_operands[*] as "falseDestOperands": ANY }
        attrs { branch_weights[?]: I32ArrayAttr }
        successors { true_dest as "trueDest", false_dest as "falseDest" }

        /// Goes to the first block if a condition holds, and else to the second.
        COND_BR = "cond_br"
            .format(
                "$condition (`weights` `(` $branch_weights^ `)`)? `,`
                 $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
                 $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict"
            )
            .traits(PURE)
            .traits(&[Trait::Terminator])
            .with(&Branch {
                operands: |op| smallvec![CondBr(op).true_operands(), CondBr(op).false_operands()],
                set_operands: |ir, op, passed| {
                    let groups = [CondBr::OPERANDS.true_operands, CondBr::OPERANDS.false_operands];
                    groups.iter().zip(passed).for_each(|(key, values)| ir.set_operand_group(op, key.group(), values));
                },
                taken: |_, constants| Some(usize::from(!constants[CondBr::OPERANDS.condition]?.as_bool()?)),
            })
            .with(&patterns![
                constant_condition, skip_empty_blocks, equal_successors, condition_just_tested,
                condition_in_successors, unreachable_successor, uniform_arguments,
            ])
            .verify(verify_cond_br);
    }

    /// A `cf.switch`.
    Switch {
        operands { flag: INTEGER, default_operands[*] as "defaultOperands": ANY, case_operands[*] as "caseOperands": ANY }
        attrs { case_values[?]: ElementsAttr, case_operand_segments: I32ArrayAttr }
        successors { default_destination as "defaultDestination", case_destinations[*] as "caseDestinations" }

        /// Goes to the block of the first case that equals an integer, and else to the default.
        SWITCH = "switch"
            .syntax(switch::parse, switch::print)
            .generic_if(|op, _| !switch::has_custom_form(Switch(op)))
            .traits(PURE)
            .traits(&[Trait::Terminator])
            .with(&switch::BRANCH)
            .with(&patterns![
                switch::only_default, switch::cases_like_default, constant_condition,
                skip_empty_blocks, switch::flag_just_tested, uniform_arguments,
            ])
            .verify(switch::verify);
    }
}

fn check_passed_operands(op: Op<'_>) -> Result {
    op.successors().zip(op.passed_operands().unwrap_or_default()).try_for_each(
        |(successor, passed)| {
            op.check_types(
                "passed value",
                passed,
                "its successor",
                &successor.arguments().type_ids(),
            )
        },
    )
}

fn verify_cond_br(op: Op<'_>) -> Result {
    if let Some(weights) = CondBr(op).branch_weights().filter(|weights| !weights.is_empty()) {
        ensure!(
            op,
            weights.len() == 2,
            "has {}, but needs one for each of its 2 successors",
            counted(weights.len(), "weight")
        );
        ensure!(op, weights != [0, 0], "has only weights of 0, but needs another");
    }
    check_passed_operands(op)
}
