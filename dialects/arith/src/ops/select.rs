//! The choice between two values.

use tilir_ir::prelude::*;

use crate::fold::folder;
use crate::patterns::rules;
use crate::types::{BOOL_LIKE, verify_condition};

ops! {
    /// The op that chooses.
    pub(crate) static SELECT_OPS in "arith";

    /// A choice between two values.
    SelectOp {
        operands { condition: BOOL_LIKE, true_value: ANY, false_value: ANY = same(true_value) }
        results { result: ANY = same(true_value) }
        all {
            .format(
                "$condition `,` $true_value `,` $false_value attr-dict
                 `:` custom<Types>(type($condition), type($true_value))"
            )
            .directives(&[Directive { name: "Types", parse: parse_types, print: print_types }])
        }

        /// One of two values of any type, or element by element if the condition has their shape.
        /// The one that is not chosen may be poison.
        SELECT = "select"
            .traits(PURE)
            .verify(verify_condition)
            .with(folder!(compare::select))
            .with(rules![
                compare::nested_select,
                compare::select_on_negation,
                compare::select_of_bits,
                compare::select_extreme,
            ]);
    }
}

/// The condition's type is written only if it is not `i1`.
fn parse_types(p: &mut Parser<'_>, draft: &mut Draft) -> Result {
    let first = p.ty()?;
    let (condition, value) = if p.eat(",") { (first, p.ty()?) } else { (TypeId::I1, first) };
    draft.set_types("condition", &[condition]);
    draft.set_types("true_value", &[value]);
    Ok(())
}

fn print_types(p: &mut Printer<'_>, op: Op<'_>) {
    let condition = Some(SelectOp(op).condition().type_id()).filter(|&ty| ty != TypeId::I1);
    p.types(condition.into_iter().chain([SelectOp(op).result().type_id()]));
}
