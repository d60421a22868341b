//! The interpreter: what ops give, when values are freed, and how cores take turns.

mod dialect;
mod liveness;

use std::fmt::Write;

use driver::{Module, Registry, Run, Tool, read_module};
use tilir_ir::interpret::{Datum, MAX_CALL_DEPTH, Machine, TrapKind};
use tilir_ir::num::ApInt;
use tilir_ir::{Op, Source, Visibility, joined};

use self::dialect::{Device, Tokens};

fn registry() -> Registry {
    Registry::standard().with_dialect(&dialect::DIALECT)
}

fn parse(text: &str) -> Module {
    let ctx = registry().context();
    ctx.set_allows_unregistered_dialects(true);
    read_module(&ctx, &Source::new("in.mlir", text.to_owned()))
        .unwrap_or_else(|errors| panic!("{}", errors[0].render(&ctx)))
}

fn function<'a>(module: &'a Module, name: &str) -> Op<'a> {
    module.op().children().find(|op| op.symbol_name().unwrap().as_str() == Some(name)).unwrap()
}

fn int(width: u32, value: i64) -> Datum {
    ApInt::from_i64(width, value).into()
}

/// What each public function gives when one machine calls them in order.
fn outcomes(text: &str, arguments: &[Datum]) -> String {
    let module = parse(text);
    let mut machine = Machine::new(module.op()).with_step_limit(1000);
    let mut report = String::new();
    for function in module.op().children().filter(|op| op.visibility() == Visibility::Public) {
        let outcome = match machine.call(function, arguments.to_vec()) {
            Ok(results) => joined(&results, ", ").to_string(),
            Err(trap) => format!("{:?}: {}", trap.kind, trap.diagnostic.message()),
        };
        writeln!(report, "{}: {outcome}", function.symbol_name().unwrap()).unwrap();
    }
    report
}

#[test]
fn functions_give_their_results_or_say_why_not() {
    let report = outcomes(include_str!("../../programs/interpreter.mlir"), &[int(8, 100)]);
    insta::assert_snapshot!(report);
}

#[test]
fn tensors_buffers_and_globals_hold_their_elements() {
    let report = outcomes(include_str!("../../programs/shaped.mlir"), &[]);
    insta::assert_snapshot!(report);
}

#[test]
fn calls_nest_to_the_limit_on_a_small_stack() {
    let module = parse(
        "func.func @nest(%calls: index) {
           %one = arith.constant 1 : index
           %more = arith.cmpi ugt, %calls, %one : index
           scf.if %more {
             %rest = arith.subi %calls, %one : index
             func.call @nest(%rest) : (index) -> ()
           }
           return
         }",
    );
    let nest = |calls: usize| {
        Machine::new(module.op()).call(function(&module, "nest"), vec![Datum::index(calls as i64)])
    };
    std::thread::scope(|scope| {
        let check = || {
            assert!(nest(MAX_CALL_DEPTH).is_ok());
            assert_eq!(
                nest(MAX_CALL_DEPTH + 1).unwrap_err().diagnostic.message(),
                "'func.func' op is called inside 65536 calls, the most that can be run"
            );
        };
        std::thread::Builder::new().stack_size(256 << 10).spawn_scoped(scope, check).unwrap();
    });
}

/// What each `test.use` sees, in a function with the tokens `%a` and `%b`, of which `%c` is true.
fn token_uses(body: &str) -> String {
    let module = parse(&format!(
        "!t = tensor<i8>
         func.func @f(%c: i1) {{
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %two = arith.constant 2 : index
           %a = test.token : !t
           %b = test.token : !t
           {body}
           return
         }}
         func.func @use(%t: !t) {{ test.use %t : !t  return }}"
    ));
    let mut machine = Machine::new(module.op());
    machine.call(function(&module, "f"), vec![true.into()]).unwrap();
    machine.state::<Tokens>().uses.join(", ")
}

#[test]
fn values_are_moved_to_their_last_use_and_freed() {
    let cases = [
        // %b is never used.
        ("test.use %a : !t  test.use %a : !t", "shared of 1, moved of 1"),
        ("func.call @use(%a) : (!t) -> ()  test.use %b : !t", "moved of 2, moved of 1"),
        ("scf.if %c { test.use %a : !t } else { test.use %b : !t }", "moved of 1"),
        ("scf.if %c { test.use %a : !t }  test.use %a : !t", "shared of 1, moved of 1"),
        (
            "scf.for %i = %zero to %two step %one { scf.if %c { test.use %a : !t } }  test.use %b : !t",
            "shared of 2, shared of 2, moved of 1",
        ),
        (
            "%r = scf.for %i = %zero to %two step %one iter_args(%t = %a) -> !t {
               test.use %t : !t
               %next = test.token : !t
               scf.yield %next : !t
             }
             test.use %b : !t",
            "moved of 2, moved of 2, moved of 1",
        ),
        (
            "cf.cond_br %c, ^left, ^right
             ^right:  test.use %b : !t  return
             ^left:  test.use %a : !t",
            "moved of 1",
        ),
        (
            "cf.cond_br %c, ^next(%a : !t), ^next(%b : !t)
             ^next(%t: !t):  test.use %t : !t",
            "moved of 1",
        ),
        (
            "cf.br ^loop(%c : i1)
             ^loop(%again: i1):
               test.use %a : !t
               %false = arith.constant false
               cf.cond_br %again, ^loop(%false : i1), ^end
             ^end:  test.use %b : !t",
            "shared of 2, shared of 2, moved of 1",
        ),
    ];
    for (body, expected) in cases {
        assert_eq!(token_uses(body), expected, "{body}");
    }
}

const CORES: &str = "
func.func @produce(%count: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %count step %one {
    test.push %i : index
  }
  test.barrier
  return
}
func.func @next() -> index {
  %value = test.pop : index
  return %value : index
}
func.func @consume(%count: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  %digits = scf.for %i = %zero to %count step %one iter_args(%so_far = %one) -> index {
    %digit = func.call @next() : () -> index
    %shifted = arith.muli %so_far, %ten : index
    %sum = arith.addi %shifted, %digit : index
    scf.yield %sum : index
  }
  test.barrier
  return %digits : index
}";

fn cores(module: &Module, consumed: i64, produced: i64) -> [(Op<'_>, Vec<Datum>); 2] {
    [("consume", consumed), ("produce", produced)]
        .map(|(name, count)| (function(module, name), vec![Datum::index(count)]))
}

#[test]
fn cores_take_turns_in_a_fixed_order() {
    let module = parse(CORES);
    let orders = [(1000, [1, 1, 0, 0, 1, 1, 0, 0, 1, 0]), (1, [1, 0, 1, 1, 0, 1, 0, 1, 0, 0])];
    for (time_slice, order) in orders {
        let mut machine = Machine::new(module.op()).with_time_slice(time_slice);
        let results = machine.run_cores(cores(&module, 5, 5)).unwrap();
        assert_eq!(results, [vec![Datum::index(101234)], vec![]]);
        assert_eq!(machine.state::<Device>().order, order);
    }
}

#[test]
fn a_retry_is_not_another_step() {
    let module = parse(CORES);
    let mut steps = 0;
    Machine::new(module.op())
        .with_observer(|_| steps += 1)
        .run_cores(cores(&module, 5, 5))
        .unwrap();
    assert_eq!(steps, (3 + 5 * 6) + (3 + 5 * 2));
    let run =
        |limit| Machine::new(module.op()).with_step_limit(limit).run_cores(cores(&module, 5, 5));
    assert!(run(steps).is_ok());
    assert_eq!(run(steps - 1).unwrap_err().kind, TrapKind::Limit);
}

#[test]
fn a_deadlock_names_each_waiting_op() {
    let module = parse(CORES);
    let trap = Machine::new(module.op()).run_cores(cores(&module, 3, 2)).unwrap_err();
    assert_eq!(trap.kind, TrapKind::Deadlock);
    insta::assert_snapshot!(trap.diagnostic.render(module.op().ctx()), @"
    in.mlir:12:12: error: 'test.pop' op on core 0 waits for a value, and no core can go on: this is a deadlock
      %value = test.pop : index
               ^
    in.mlir:8:3: note: 'test.barrier' op on core 1 waits for the other core
      test.barrier
      ^
    ");

    let alone = Machine::new(module.op()).call(function(&module, "produce"), vec![Datum::index(3)]);
    assert!(
        alone
            .unwrap_err()
            .diagnostic
            .message()
            .starts_with("'test.push' op on core 0 waits for room")
    );
}

#[test]
fn the_tool_passes_a_dialects_types_as_they_are_stored() {
    let model = "
      func.func @f(%byte: !test.byte, %list: tensor<2x!test.byte>, %pair: !test.pair)
          -> (!test.byte, tensor<2x!test.byte>, !test.pair) {
        %0 = test.swap_halves %byte : !test.byte
        %1 = test.swap_halves %list : tensor<2x!test.byte>
        %2 = test.swap_halves %pair : !test.pair
        return %0, %1, %2 : !test.byte, tensor<2x!test.byte>, !test.pair
      }";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, crate::run::npy("|i1", "False", "2,", &[0x10, 0x02])).unwrap();
    let file = file.path().to_str().unwrap();
    let run = Run::with_registry("test-run", registry())
        .capture(&["-", "--input", "1", file, file], model.as_bytes());
    insta::assert_snapshot!(String::from_utf8(run.stdout).unwrap() + &run.stderr, @r"
    result0: !test.byte = 16
    result1: tensor<2xi8> = [1, 32]
    result2: !test.pair = [1, 32]
    ");
}
