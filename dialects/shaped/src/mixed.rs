//! Lists of indices in which each entry is a number or a value, such as `[%i, 0]`.
//!
//! An op holds one as an `array<i64>`, in which [`DYNAMIC`] stands for the next operand of a group.

use smallvec::SmallVec;
use tilir_ir::parse::Operand;
use tilir_ir::prelude::*;
use tilir_ir::types::count_dynamic;
use tilir_ir::{Shape, ValueIds};

/// One entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixed {
    /// A number.
    Static(i64),
    /// A value of type `index`.
    Dynamic(ValueId),
}

/// A list of entries.
pub type MixedList = SmallVec<[Mixed; 4]>;

impl Mixed {
    /// The number, or [`DYNAMIC`].
    pub fn stored(self) -> i64 {
        match self {
            Self::Static(number) => number,
            Self::Dynamic(_) => DYNAMIC,
        }
    }

    /// The number, or that of the constant that defines the value.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => {
                ir.value(value).constant()?.as_i64().filter(|&number| number != DYNAMIC)
            }
        }
    }
}

/// The entries of a list as an op holds it.
pub fn join(numbers: &[i64], mut values: Values<'_>) -> MixedList {
    let entry = |&number: &i64| match number {
        DYNAMIC => values.next().map(|value| Mixed::Dynamic(value.id())),
        _ => Some(Mixed::Static(number)),
    };
    numbers.iter().filter_map(entry).collect()
}

/// The numbers of a list as an op holds them.
pub fn numbers(list: &[Mixed]) -> Shape {
    list.iter().map(|entry| entry.stored()).collect()
}

/// Gives an op a list: the attribute of a name, and its next group of operands.
pub fn add_to(state: &mut OpState, ctx: &Context, name: &str, list: &[Mixed]) {
    let value = |entry: &Mixed| if let Mixed::Dynamic(value) = *entry { Some(value) } else { None };
    state.push_operand_group(&list.iter().filter_map(value).collect::<ValueIds>());
    state.set_inherent(name, ctx.int_array_attr(TypeId::I64, &numbers(list)));
}

/// Whether every entry is known to be a number.
pub fn are_all(ir: &Ir, list: &[Mixed], number: i64) -> bool {
    list.iter().all(|entry| entry.constant(ir) == Some(number))
}

/// Makes numbers of the values that are constants and pass a test. Returns whether there were any.
pub fn absorb_constants(ir: &Ir, list: &mut [Mixed], test: impl Fn(i64) -> bool) -> bool {
    let mut changed = false;
    for entry in list.iter_mut().filter(|entry| matches!(entry, Mixed::Dynamic(_))) {
        if let Some(number) = entry.constant(ir).filter(|&number| test(number)) {
            (*entry, changed) = (Mixed::Static(number), true);
        }
    }
    changed
}

/// Checks that a list, each entry of which is a `noun`, has `rank` entries and all its values.
pub fn check(op: Op<'_>, noun: &str, numbers: &[i64], values: Values<'_>, rank: usize) -> Result {
    ensure!(op, numbers.len() == rank, "has {}, but needs {rank}", counted(numbers.len(), noun));
    let dynamic = count_dynamic(numbers);
    ensure!(
        op,
        values.len() == dynamic,
        "has {} that are dynamic, but {} for them",
        counted(dynamic, noun),
        counted(values.len(), "operand")
    );
    Ok(())
}

/// Reads a list between two brackets, and returns its numbers and its operands.
pub fn parse(
    p: &mut Parser<'_>,
    open: &str,
    close: &str,
) -> Result<(Shape, SmallVec<[Operand; 4]>)> {
    let mut operands = SmallVec::new();
    let numbers = p.list_of(open, close, |p| {
        if p.at("%") {
            p.operand().map(|operand| operands.push(operand)).map(|()| DYNAMIC)
        } else {
            match (p.loc(), p.integer()?) {
                (loc, DYNAMIC) => Err(Diagnostic::error(
                    loc,
                    "this integer is out of range for the list; give it as a value",
                )),
                (_, number) => Ok(number),
            }
        }
    })?;
    Ok((numbers, operands))
}

/// Reads a list in square brackets into an op's `group` of operands and its attribute `attr`.
pub fn parse_into(p: &mut Parser<'_>, draft: &mut Draft, group: &str, attr: &str) -> Result {
    let (numbers, operands) = parse(p, "[", "]")?;
    draft.set_operands(group, &operands);
    draft.state.set_inherent(attr, p.ctx().int_array_attr(TypeId::I64, &numbers));
    Ok(())
}

/// Writes a list between two brackets.
pub fn print(p: &mut Printer<'_>, open: &str, close: &str, ir: &Ir, list: &[Mixed]) {
    p.list(open, close, list, |p, &entry| match entry {
        Mixed::Static(number) => p.int(number),
        Mixed::Dynamic(value) => p.value(ir.value(value)),
    });
}
