//! A graph's variables have one namespace, and each is declared before it is used, with exactly its type.

use hashbrown::HashMap;

use tilir_ir::prelude::*;
use tilir_tosa::Opcode;
use tilir_tosa::ops::Variable;

use super::{Violation, ViolationKind};

pub(super) fn check(ir: &Ir, ops: &[(OpId, Option<Opcode>)], found: &mut Vec<Violation>) {
    let mut declared = HashMap::new();
    for &(id, opcode) in ops {
        let outcome = match opcode {
            Some(Opcode::Variable) => declare(ir.op(id), &mut declared),
            Some(Opcode::VariableRead | Opcode::VariableWrite) => access(ir.op(id), &declared),
            _ => continue,
        };
        found.extend(
            outcome.err().map(|error| Violation { op: id, fault: ViolationKind::Condition(error) }),
        );
    }
}

fn declare<'a>(op: Op<'a>, declared: &mut HashMap<Attr<'a>, Type<'a>>) -> Result {
    let Some(name) = op.symbol_name() else { return Ok(()) };
    let is_new = declared.insert(name, Variable(op).ty()).is_none();
    ensure!(
        op,
        is_new,
        "declares {} again, but each variable of a graph needs a name of its own",
        name.brief()
    );
    Ok(())
}

fn access<'a>(op: Op<'a>, declared: &HashMap<Attr<'a>, Type<'a>>) -> Result {
    let Some((name, value)) = tilir_tosa::variable_access(op) else { return Ok(()) };
    let Some(&expected) = declared.get(&name) else {
        return Err(op.error(format_args!(
            "uses {} before its declaration, which must come first",
            name.brief()
        )));
    };
    let ty = value.ty();
    ensure!(
        op,
        ty == expected,
        "has type '{ty}', but needs exactly the type of {}, '{expected}'",
        name.brief()
    );
    Ok(())
}
