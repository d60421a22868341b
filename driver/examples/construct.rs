//! Builds a function op by op, verifies it and prints it.
//!
//! `cargo run --example construct`

use tilir_arith::{ADDI, int_constant};
use tilir_func::build::function;
use tilir_ir::builtin::Module;
use tilir_ir::{Context, Ir, Loc, Position, TypeId, verify};

fn main() {
    // A context knows only the dialects that it is given.
    let ctx = Context::new(&[&tilir_func::DIALECT, &tilir_arith::DIALECT]);
    let mut ir = Ir::new(&ctx);
    let loc = Loc::from_attr(ctx.file_location("kernel.py", 1, 1));
    let module = ir.create_module(loc);

    let top = Position::End(Module(ir.op(module)).body().id());
    function(&mut ir.builder(top, loc), "increment", &[TypeId::I32], |b, arguments| {
        // Result types that follow from the declaration need not be given.
        let one = int_constant(b, TypeId::I32, 1);
        [b.create_value(ADDI::build(arguments[0], one))]
    });

    assert_eq!(verify(ir.op(module)), Ok(()));
    println!("{}", ir.op(module));
}
