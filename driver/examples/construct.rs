//! Builds a function op by op, verifies it and prints it.
//!
//! `cargo run --example construct`

use tilir_ir::builtin::Module;
use tilir_ir::{Context, Ir, Loc, Position, TypeId, verify};

fn main() {
    // A context knows only the dialects that it is given.
    let ctx = Context::new(&[&tilir_func::DIALECT, &tilir_arith::DIALECT]);
    let mut ir = Ir::new(&ctx);
    let loc = Loc::from_attr(ctx.file_location("kernel.py", 1, 1));
    let module = ir.create_module(loc);

    let body = ir.create_region();
    let entry = ir.add_block(body, &[TypeId::I32], loc);
    let x = ir.block(entry).argument(0).id();
    let mut b = ir.builder(Position::End(entry), loc);
    // Result types that follow from the declaration need not be given.
    let one = b.value(&tilir_arith::CONSTANT, |op| op.attr("value", ctx.int_attr(TypeId::I32, 1)));
    let sum = b.value(&tilir_arith::ADDI, |op| op.operands(&[x, one]));
    b.op(&tilir_func::RETURN, |op| op.operands(&[sum]));

    let signature = ctx.type_attr(ctx.function_type(&[TypeId::I32], &[TypeId::I32]));
    let top = Position::End(Module(ir.op(module)).body().id());
    ir.builder(top, loc).op(&tilir_func::FUNC, |op| {
        op.attr("sym_name", ctx.string_attr("increment"))
            .attr("function_type", signature)
            .region(body)
    });

    assert_eq!(verify(ir.op(module)), Ok(()));
    println!("{}", ir.op(module));
}
