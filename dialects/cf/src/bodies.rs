//! What the loops and conditionals of several dialects have in common: regions of one block, and their syntax.

use tilir_ir::ValueIds;
use tilir_ir::parse::Argument;
use tilir_ir::prelude::*;

use crate::assignments::{Arguments, Assignments};

/// The block of a region that must have one.
pub fn body(region: Region<'_>) -> Block<'_> {
    region.entry().expect("the op is verified")
}

/// The terminator of a region that must have one block.
pub fn end(region: Region<'_>) -> Op<'_> {
    body(region).last_op().expect("the op is verified")
}

/// Gives the view of a `for` loop, whose only region is called `region`, the accessors of its block.
#[macro_export]
macro_rules! loop_accessors {
    ($view:ident) => {
        impl<'a> $view<'a> {
            /// The block that is repeated.
            pub fn body(self) -> Block<'a> {
                $crate::bodies::body(self.region())
            }

            /// The argument that counts.
            pub fn induction_variable(self) -> Value<'a> {
                self.body().argument(0)
            }

            /// The arguments that carry values from one iteration to the next.
            pub fn iter_args(self) -> Values<'a> {
                self.body().arguments().slice(1..usize::MAX)
            }

            /// The values that an iteration yields.
            pub fn yielded(self) -> Values<'a> {
                $crate::bodies::end(self.region()).operands()
            }
        }
    };
}

/// Reads the name of an induction variable of type `index`.
pub fn index_argument(p: &mut Parser<'_>) -> Result<Argument> {
    let mut argument = p.argument_name(TypeId::INDEX)?;
    p.argument_location(&mut argument).map(|()| argument)
}

/// Reads `keyword(...) -> types` if it is there, and makes those the result types.
pub fn parse_carried(
    p: &mut Parser<'_>,
    keyword: &str,
    state: &mut OpState,
) -> Result<(Arguments, ValueIds)> {
    if !p.eat_keyword(keyword) {
        return Ok(Default::default());
    }
    let list = Assignments::parse(p)?;
    state.result_types = p.optional_arrow_types()?;
    list.resolve(p, &state.result_types)
}

/// Writes ` -> (types)` if the op has results.
pub fn print_result_list(p: &mut Printer<'_>, op: Op<'_>) {
    if op.num_results() > 0 {
        p.list(" -> (", ")", op.results(), |p, result| p.ty(result.type_id()));
    }
}

/// Reads a region, and adds the op's implicit terminator if it is left out.
pub fn parse_body(p: &mut Parser<'_>, state: &mut OpState, arguments: &[Argument]) -> Result {
    let region = p.region(arguments)?;
    if let Some(terminator) = state.def.implicit_terminator {
        p.ir_mut().ensure_terminator(region, terminator, state.loc);
    }
    state.regions.push(region);
    Ok(())
}

/// Writes a space and a region, leaving out its terminator if that is implicit.
pub fn print_body(p: &mut Printer<'_>, region: Region<'_>) {
    let says_something = |end: Op<'_>| {
        end.num_operands() > 0 || !end.discardable().is_empty() || end.children().next().is_some()
    };
    let has_results = region.parent().is_some_and(|op| op.num_results() > 0);
    p.text(" ");
    p.region(region, RegionStyle::BODY.with_terminator(has_results || says_something(end(region))));
}

/// Reads what follows the condition of an `if`: `-> types { ... } else { ... } {attributes}`.
pub fn parse_branches(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    state.result_types = p.optional_arrow_types()?;
    parse_body(p, state, &[])?;
    if p.eat_keyword("else") {
        parse_body(p, state, &[])?;
    } else {
        state.regions.push(p.ir_mut().create_region());
    }
    p.attr_dict(state).map(drop)
}

/// Writes the regions of an `if`.
pub fn print_branches(p: &mut Printer<'_>, then: Region<'_>, otherwise: Region<'_>) {
    print_body(p, then);
    if !otherwise.is_empty() {
        p.text(" else");
        print_body(p, otherwise);
    }
}
