//! What an embedder can add to our dialects from outside.

use driver::Registry;
use tilir_arith::{ADDI, MULI, WrappingOp};
use tilir_ir::interfaces::InferType;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Greedy, Rewriter, canonicalize, patterns, require};
use tilir_ir::{DialectExtension, RegistrationError, Source, verify};

ops! {
    static MORE_OPS in "arith";

    /// An `arith.square`.
    Square {
        operands { input: INTEGER }
        results { result: INTEGER }

        /// Squares an integer.
        SQUARE = "square"
            .format("$input attr-dict `:` type($input) `->` type($result)")
            .traits(PURE)
            .with(&InferType(|op| Ok([Square(op).input().type_id()].into_iter().collect())));
    }
}

fn product_with_itself(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let product = WrappingOp(rw.op(op));
    require(product.lhs() == product.rhs())?;
    let square = rw.build_value(SQUARE::build(product.lhs()));
    rw.replace(op, &[square]);
    Some(())
}

#[derive(Debug, PartialEq)]
struct Cycles(u32);

static SQUARES: DialectExtension = DialectExtension {
    op_tables: &[MORE_OPS],
    op_interfaces: &[
        (&[&MULI], &patterns![product_with_itself]),
        (&[&ADDI, &MULI], &Cycles(1)),
        (&[&MULI], &Cycles(3)),
    ],
    interfaces: &[&Cycles(7)],
    ..DialectExtension::of("arith")
};

#[test]
fn added_ops_are_read_and_attached_patterns_join_the_declared_ones() {
    let ctx = Registry::standard().context();
    ctx.extend(&SQUARES).unwrap();
    let text = "
        func.func @f(%x: i8) -> i8 {
          %three = arith.constant 3 : i8
          %a = arith.square %x : i8 -> i8
          %b = arith.muli %a, %a : i8
          %c = arith.muli %b, %three : i8
          %d = arith.muli %c, %three : i8
          return %d : i8
        }";
    let mut ir = Ir::new(&ctx.with_same_dialects());
    let module = ir.parse(&Source::new("in.mlir", text)).unwrap().module;
    canonicalize(&mut ir, module, &Greedy::default()).check().unwrap();
    assert_eq!(verify(ir.op(module)), Ok(()));
    let output = ir.op(module).to_string();
    assert_eq!(output.matches("arith.square").count(), 2, "{output}");
    assert!(output.contains("arith.constant 9 : i8"), "{output}");
}

#[test]
fn the_last_attached_interface_counts_and_only_in_its_context() {
    let (extended, plain) = (Registry::standard().context(), Registry::standard().context());
    extended.extend(&SQUARES).unwrap();
    assert_eq!(extended.op_interface(&ADDI), Some(&Cycles(1)));
    assert_eq!(extended.op_interface(&MULI), Some(&Cycles(3)));
    assert_eq!(extended.op_interface::<Cycles>(&SQUARE), None);
    assert_eq!(extended.dialect_interface("arith"), Some(&Cycles(7)));
    assert_eq!(plain.op_interface::<Cycles>(&ADDI), None);
    assert_eq!(plain.op_def("arith.square"), None);
}

#[test]
fn nothing_is_registered_twice() {
    static AGAIN: DialectExtension =
        DialectExtension { op_tables: &[MORE_OPS], ..DialectExtension::of("arith") };
    static ELSEWHERE: DialectExtension =
        DialectExtension { op_tables: &[MORE_OPS], ..DialectExtension::of("builtin") };

    let ctx = Context::new(&[]);
    assert_eq!(ctx.extend(&SQUARES), Err(RegistrationError::UnknownDialect("arith")));
    assert_eq!(ctx.register(&tilir_arith::DIALECT), Ok(()));
    let twice = ctx.register(&tilir_arith::DIALECT);
    assert_eq!(twice, Err(RegistrationError::DuplicateDialect("arith")));
    assert_eq!(ctx.extend(&SQUARES), Ok(()));
    assert_eq!(ctx.extend(&SQUARES), Err(RegistrationError::DuplicateExtension("arith")));
    assert_eq!(ctx.extend(&AGAIN), Err(RegistrationError::DuplicateMember("arith.square")));
    assert_eq!(
        ctx.extend(&ELSEWHERE),
        Err(RegistrationError::ForeignMember("arith.square", "builtin"))
    );
}

#[test]
fn inference_refuses_operands_that_break_the_declaration() {
    let mut ir = Ir::new(&Context::new(&[]));
    let region = ir.create_region();
    let block = ir.add_block(region, &[TypeId::F32], Loc::UNKNOWN);
    let float = ir.block(block).argument(0).id();
    let error = ir.try_build(Position::End(block), SQUARE::build(float)).unwrap_err();
    assert!(error.message().contains("operand 'input' has type 'f32'"), "{error}");
    assert!(ir.block(block).is_empty() && ir.value(float).is_unused());
}

#[test]
fn python_has_a_class_for_an_enum_that_only_an_added_op_uses() {
    tilir_ir::enum_attr! {
        /// Which half of a number.
        Half: Integer(TypeId::I32) { Low = 0 "low", High = 1 "high" }
    }
    ops! {
        static HALVES in "arith";

        /// An `arith.half`.
        TakeHalf {
            attrs { half: Half }
            /// Gives half of the bits.
            HALF = "half";
        }
    }
    static EXTENSION: DialectExtension =
        DialectExtension { op_tables: &[HALVES], ..DialectExtension::of("arith") };

    let ctx = Registry::standard().with_extension(&EXTENSION).context();
    assert!(driver::bindings::python::enums(&ctx, &tilir_arith::DIALECT).contains(&Half::def()));
}
