//! Runs each public function of `programs/interpreter.mlir`, and compares what they give with a
//! snapshot.

use std::any::Any;
use std::fmt::Write;
use std::sync::Arc;

use driver::Registry;
use tilir_ir::num::ApInt;
use tilir_ir::{Ir, Op, Source, Visibility};
use tilir_scalar_eval::{Array, Datum, Host, Interpreter, Stop};

/// Knows one op, whose result the interpreter cannot look into.
struct Counting;

impl Host for Counting {
    fn run(
        &self,
        _: &mut Interpreter<'_>,
        op: Op<'_>,
        _: &[Datum],
    ) -> Option<Result<Vec<Datum>, Stop>> {
        (op.name() == "host.count").then(|| Ok(vec![Datum::Opaque(Arc::new(0..3i64))]))
    }

    fn to_array(&self, opaque: &(dyn Any + Send + Sync)) -> Option<Array> {
        let range: &std::ops::Range<i64> = opaque.downcast_ref()?;
        let elements = range.clone().map(|value| Some(ApInt::from_i64(8, value).into())).collect();
        Some(Array { shape: vec![range.end], elements })
    }
}

#[test]
fn functions_give_their_results_or_say_why_not() {
    let ctx = Registry::standard().context();
    ctx.set_allows_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    let source = Source::new("interpreter.mlir", include_str!("../programs/interpreter.mlir"));
    let module = ir.parse(&source).unwrap().module;
    let module = ir.op(module);
    assert_eq!(tilir_ir::verify(module), Ok(()));

    let mut interpreter = Interpreter::new(module).with_host(&Counting).with_step_limit(1000);
    let mut report = String::new();
    for function in module.children().filter(|function| function.visibility() == Visibility::Public)
    {
        let outcome = match interpreter.call(function, &[ApInt::from_i64(8, 100).into()]) {
            Ok(results) => results.iter().map(Datum::to_string).collect::<Vec<_>>().join(", "),
            Err(stop) => format!("{:?}: {}", stop.kind, stop.diagnostic.message()),
        };
        writeln!(report, "{}: {outcome}", function.symbol_name().unwrap()).unwrap();
    }
    insta::assert_snapshot!(report);
}
