//! Lists such as `(%argument = %initial, ...)`, which name a region's arguments and give their first values.

use smallvec::SmallVec;
use tilir_ir::ValueIds;
use tilir_ir::parse::{Argument, Operand};
use tilir_ir::prelude::*;

/// The arguments of a region that is yet to be read.
pub type Arguments = SmallVec<[Argument; 4]>;

/// A list that has been read. Its types come later in the text.
#[derive(Debug, Default)]
pub struct Assignments {
    arguments: Arguments,
    initial: SmallVec<[Operand; 4]>,
}

impl Assignments {
    /// Reads a list.
    pub fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut list = Self::default();
        p.list("(", ")", |p| {
            let mut argument = p.argument_name(TypeId::NONE)?;
            p.argument_location(&mut argument)?;
            list.arguments.push(argument);
            p.expect("=")?;
            p.operand().map(|operand| list.initial.push(operand))
        })?;
        Ok(list)
    }

    /// Reads a list if one is there.
    pub fn parse_optional(p: &mut Parser<'_>) -> Result<Self> {
        if p.at("(") { Self::parse(p) } else { Ok(Self::default()) }
    }

    /// The arguments and their first values, which have these types.
    pub fn resolve(
        mut self,
        p: &mut Parser<'_>,
        types: &[TypeId],
    ) -> Result<(Arguments, ValueIds)> {
        let mut values = ValueIds::new();
        p.resolve_all(&self.initial, types, &mut values)?;
        self.arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
        Ok((self.arguments, values))
    }
}

/// Writes a list after `open`, which ends with its bracket, unless it is empty.
pub fn print(p: &mut Printer<'_>, open: &str, arguments: Values<'_>, initial: Values<'_>) {
    if !initial.is_empty() {
        p.list(open, ")", arguments.zip(initial), |p, (argument, initial)| {
            p.value(argument);
            p.text(" = ");
            p.value(initial);
        });
    }
}

/// Reads a loop of two regions, as scf and TOSA have: `(%a = %x) : (T) -> R { ... } do { ^bb0(%a: R): ... }`.
pub fn parse_while(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let list = Assignments::parse_optional(p)?;
    p.expect(":")?;
    let (inputs, results) = p.function_signature()?;
    let (arguments, initial) = list.resolve(p, &inputs)?;
    (state.operands, state.result_types) = (initial, results);
    state.regions.push(p.region(&arguments)?);
    p.expect_keyword("do")?;
    state.regions.push(p.region(&[])?);
    p.attr_dict_with_keyword(state).map(drop)
}

/// Writes what [`parse_while`] reads, for an op with these two regions.
pub fn print_while(p: &mut Printer<'_>, op: Op<'_>, condition: Region<'_>, body: Region<'_>) {
    print(p, " (", condition.arguments(), op.operands());
    p.text(" : ");
    p.op_signature(op);
    p.text(" ");
    p.region(condition, RegionStyle::BODY);
    p.text(" do ");
    p.region(body, RegionStyle::FULL);
    p.attr_dict_with_keyword(op, &[]);
}
