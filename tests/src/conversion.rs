//! Dialect conversion, on a small dialect of counters that lowers to arith and scf.

use driver::Registry;
use insta::assert_snapshot;
use tilir_arith::{ADDI, CONSTANT, INDEX_CAST};
use tilir_ir::conversion::{Conversion, ConversionRewriter, Target, TypeConverter};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Greedy, PatternSet};
use tilir_ir::{Source, verify};

ops! {
    static OPS in "count";

    /// An op on one counter.
    Step {
        operands { input: INDEX }
        results { result: INDEX }
        all { .format("$input attr-dict") }

        /// Doubles a counter.
        DOUBLE = "double";
        /// Doubles a counter twice.
        QUADRUPLE = "quadruple";
    }

    /// A `count.repeat`.
    Repeat {
        operands { times: INDEX, input: INDEX }
        results { result: INDEX }
        regions { body }

        /// Applies its body to a counter several times.
        REPEAT = "repeat".format("$times `,` $input $body attr-dict");
    }

    /// A `count.next`.
    Next {
        operands { value: INDEX }

        /// Ends the body of a `count.repeat`.
        NEXT = "next".format("$value attr-dict").traits(&[Trait::Terminator]);
    }
}

static DIALECT: Dialect = Dialect { op_tables: &[OPS], ..Dialect::new("count", "Counters.") };

fn index_to_i32<'a>() -> TypeConverter<'a> {
    TypeConverter::new(|ty| ty.is_index().then_some(TypeId::I32))
}

fn without_counters<'a>() -> Target<'a> {
    Target::default().illegal_dialect("count")
}

fn with_converted_control_flow(target: Target<'_>) -> Target<'_> {
    target.legal_with_converted_types(|op| matches!(op.dialect_name(), "func" | "scf" | "cf"))
}

fn lower_double(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    let input = rw.converted(Step(rw.op(op)).input());
    rw.replace_with(op, ADDI::build(input, input)).map(drop)
}

fn lower_quadruple(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    let input = Step(rw.op(op)).input().id();
    let twice = rw.builder().create_value(DOUBLE::build(input));
    rw.replace_with(op, DOUBLE::build(twice)).map(drop)
}

fn lower_repeat(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    let repeat = Repeat(rw.op(op));
    let (times, input) = (rw.converted(repeat.times()), rw.converted(repeat.input()));
    let body = repeat.body().entry().unwrap().id();
    let mut b = rw.builder();
    let [zero, one] = [0, 1].map(|n| tilir_arith::int_constant(&mut b, TypeId::I32, n));
    let region = b.region(&[TypeId::I32; 2], |_, _| {});
    let block = rw.region(region).entry().unwrap();
    let (end, carried) = (Position::End(block.id()), block.argument(1).id());
    rw.inline_block(body, end, &[carried]);
    rw.replace_with(op, tilir_scf::FOR::build(zero, times, one, &[input], region)).map(drop)
}

fn lower_next(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    rw.replace_with(op, tilir_scf::YIELD::build(&rw.converted_operands())).map(drop)
}

fn lowering<'a>(types: TypeConverter<'a>, target: Target<'a>) -> Conversion<'a> {
    let mut conversion = Conversion::new(types, target);
    conversion
        .pattern(&DOUBLE, lower_double)
        .pattern(&QUADRUPLE, lower_quadruple)
        .pattern(&REPEAT, lower_repeat)
        .pattern(&NEXT, lower_next);
    conversion
}

/// The converted module, which must be valid whether or not the conversion failed, and any error.
fn converted(conversion: &mut Conversion<'_>, text: &str) -> (String, Option<String>) {
    let ctx = Registry::standard().with_dialect(&DIALECT).context();
    ctx.set_allows_unregistered_dialects(true);
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&Source::new("in.mlir", text.as_bytes().to_vec())).unwrap().module;
    assert_eq!(verify(ir.op(module)), Ok(()));
    let error = conversion.apply(&mut ir, module).err();
    assert_eq!(verify(ir.op(module)), Ok(()), "{}", ir.op(module));
    (ir.op(module).to_string(), error.map(|error| error.render(&ctx).to_string()))
}

fn success(conversion: &mut Conversion<'_>, text: &str) -> String {
    let (output, error) = converted(conversion, text);
    assert_eq!(error, None);
    output
}

const CHAIN: &str = "
func.func @f(%x: index) -> index {
  %y = count.double %x
  %z = count.quadruple %y
  return %z : index
}";

#[test]
fn ops_that_stay_meet_converted_ones_through_casts() {
    assert_snapshot!(success(&mut lowering(index_to_i32(), without_counters()), CHAIN), @"
    module {
      func.func @f(%arg0: index) -> index {
        %0 = builtin.unrealized_conversion_cast %arg0 : index to i32
        %1 = arith.addi %0, %0 : i32
        %2 = arith.addi %1, %1 : i32
        %3 = arith.addi %2, %2 : i32
        %4 = builtin.unrealized_conversion_cast %3 : i32 to index
        return %4 : index
      }
    }
    ");
}

#[test]
fn the_type_converter_chooses_the_casts() {
    let types = index_to_i32().materialization(|b, value, ty| {
        Some(b.create_value(INDEX_CAST::build(value).results(&[ty])))
    });
    let output = success(&mut lowering(types, without_counters()), CHAIN);
    assert_eq!(output.matches("arith.index_cast").count(), 2, "{output}");
    assert!(!output.contains("unrealized"), "{output}");
}

#[test]
fn signatures_calls_loops_and_branches_follow_the_types() {
    let text = "
        func.func private @declared(index) -> index
        func.func @f(%n: index, %c: i1) -> (index, i1) {
          %r = scf.for %i = %n to %n step %n iter_args(%sum = %n) -> index {
            %next = count.double %sum
            scf.yield %next : index
          }
          cf.cond_br %c, ^late(%r : index), ^exit(%n : index)
        ^exit(%e: index):
          return %e, %c : index, i1
        ^late(%l: index):
          %called = call @declared(%l) : (index) -> index
          cf.br ^exit(%called : index)
        }";
    let target = with_converted_control_flow(without_counters());
    assert_snapshot!(success(&mut lowering(index_to_i32(), target), text), @"
    module {
      func.func private @declared(i32) -> i32
      func.func @f(%arg0: i32, %arg1: i1) -> (i32, i1) {
        %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg0) -> (i32)  : i32 {
          %4 = arith.addi %arg3, %arg3 : i32
          scf.yield %4 : i32
        }
        cf.cond_br %arg1, ^bb2(%0 : i32), ^bb1(%arg0 : i32)
      ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb2
        return %1, %arg1 : i32, i1
      ^bb2(%2: i32):  // pred: ^bb0
        %3 = call @declared(%2) : (i32) -> i32
        cf.br ^bb1(%3 : i32)
      }
    }
    ");
}

#[test]
fn a_region_moves_to_the_replacement_and_its_ops_are_converted() {
    let text = "
        func.func @f(%n: index) -> index {
          %r = count.repeat %n, %n {
          ^bb0(%x: index):
            %y = count.double %x
            count.next %y
          }
          return %r : index
        }";
    let target = with_converted_control_flow(without_counters());
    assert_snapshot!(success(&mut lowering(index_to_i32(), target), text), @"
    module {
      func.func @f(%arg0: i32) -> i32 {
        %c0_i32 = arith.constant 0 : i32
        %c1_i32 = arith.constant 1 : i32
        %0 = scf.for %arg1 = %c0_i32 to %arg0 step %c1_i32 iter_args(%arg2 = %arg0) -> (i32)  : i32 {
          %1 = arith.addi %arg2, %arg2 : i32
          scf.yield %1 : i32
        }
        return %0 : i32
      }
    }
    ");
}

#[test]
fn a_use_that_comes_before_its_definition_needs_no_cast() {
    let text = "
        func.func @f(%x: index) -> index {
          cf.br ^define
        ^use:
          %z = count.double %y
          return %z : index
        ^define:
          %y = count.double %x
          cf.br ^use
        }";
    let target = with_converted_control_flow(without_counters());
    let output = success(&mut lowering(index_to_i32(), target), text);
    assert!(!output.contains("cast") && !output.contains("index"), "{output}");
}

#[test]
fn a_pattern_sees_the_original_types_and_constants() {
    let text = "
        func.func @f(%x: index) -> (index, index) {
          %c = arith.constant 21 : index
          %y = count.double %c
          %z = count.double %x
          return %y, %z : index, index
        }";
    let mut seen = Vec::new();
    let target = with_converted_control_flow(
        without_counters()
            .illegal_if(|op| op.is(&CONSTANT) && op.results().types().any(Type::is_index)),
    );
    let mut conversion = Conversion::new(index_to_i32(), target);
    conversion
        .pattern(&CONSTANT, |rw, op| {
            let value = rw.ctx().int_attr(TypeId::I32, 21);
            rw.replace_with(op, CONSTANT::build(rw.ctx(), rw.ctx().attr(value))).map(drop)
        })
        .pattern(&DOUBLE, |rw, op| {
            let input = Step(rw.op(op)).input();
            seen.push((input.type_id(), input.constant().and_then(Attr::as_i64)));
            lower_double(rw, op)
        });
    assert!(!success(&mut conversion, text).contains("index"));
    drop(conversion);
    assert_eq!(seen, [(TypeId::INDEX, Some(21)), (TypeId::INDEX, None)]);
}

#[test]
fn a_rule_for_values_changes_only_those() {
    let text = r#"
        func.func @f(%a: i8, %b: i8) -> (i8, i8) {
          "other.use"(%a, %b) : (i8, i8) -> ()
          return %a, %b : i8, i8
        }"#;
    let is_first = |value: Value<'_>| value.block().is_some_and(|block| block.argument(0) == value);
    let types = TypeConverter::default().value_rule(|value| is_first(value).then_some(TypeId::I16));
    let target = with_converted_control_flow(Target::default());
    assert_snapshot!(success(&mut Conversion::new(types, target), text), @r#"
    module {
      func.func @f(%arg0: i16, %arg1: i8) -> (i16, i8) {
        %0 = builtin.unrealized_conversion_cast %arg0 : i16 to i8
        "other.use"(%0, %arg1) : (i8, i8) -> ()
        return %arg0, %arg1 : i16, i8
      }
    }
    "#);
}

#[test]
fn a_failure_names_the_op_and_leaves_valid_ir() {
    let mut conversion = Conversion::new(index_to_i32(), without_counters());
    conversion.pattern(&DOUBLE, lower_double);
    conversion.pattern(&QUADRUPLE, |rw, op| Err(rw.op(op).error("could overflow")));
    let (output, error) = converted(&mut conversion, CHAIN);
    assert!(output.contains("arith.addi") && output.contains("count.quadruple"), "{output}");
    assert_snapshot!(error.unwrap(), @"
    in.mlir:4:8: error: 'count.quadruple' op is illegal after the conversion: no pattern converts it
      %z = count.quadruple %y
           ^
    in.mlir:4:8: note: 'count.quadruple' op could overflow
    ");
}

#[test]
fn a_full_conversion_refuses_what_is_not_listed() {
    let target = with_converted_control_flow(Target::nothing());
    let (_, error) = converted(&mut lowering(index_to_i32(), target), CHAIN);
    assert!(error.unwrap().contains("'arith.addi' op is illegal after the conversion"));
}

#[test]
fn wrong_patterns_are_diagnosed() {
    type Pattern = fn(&mut ConversionRewriter<'_>, OpId) -> Result;
    let wrong: [(Pattern, &str); 4] = [
        (|_, _| Ok(()), "neither replaced it nor made it legal"),
        (|rw, op| rw.replace(op, &[]), "has 1 result, but is replaced by 0 values"),
        (
            |rw, op| rw.replace_with(op, OpState::like(rw.op(op))).map(drop),
            "keep making illegal ops",
        ),
        (
            |rw, op| {
                let input = Step(rw.op(op)).input().id();
                rw.builder().create(DOUBLE::build(input));
                Err(rw.op(op).error("is too hard"))
            },
            "edited the IR and then failed",
        ),
    ];
    for (pattern, expected) in wrong {
        let mut conversion = Conversion::new(TypeConverter::default(), without_counters());
        let error = converted(conversion.pattern(&DOUBLE, pattern), CHAIN).1.unwrap();
        assert!(error.contains(expected), "{error}");
    }
}

/// Functions, calls and branches, whose values also pass through ops that keep their types.
fn random_program(rng: &mut fastrand::Rng) -> String {
    let mut text = String::from("func.func @f(%v0: index, %v1: index) -> index {\n");
    let count = rng.usize(3..12);
    for new in 2..count {
        let (a, b) = (rng.usize(..new), rng.usize(..new));
        text += &match rng.u8(..3) {
            0 => format!("%v{new} = call @f(%v{a}, %v{b}) : (index, index) -> index\n"),
            1 => format!("%v{new} = count.double %v{a}\n"),
            _ => format!("cf.br ^b{new}(%v{a} : index)\n^b{new}(%v{new}: index):\n"),
        };
    }
    text + &format!("return %v{} : index\n}}", rng.usize(..count))
}

/// The module after [`TypeConverter::convert_in_place`] on the ops of some dialects.
fn converted_in_place(dialects: &[&str], text: &str) -> String {
    let mut ir = Ir::new(&Registry::standard().with_dialect(&DIALECT).context());
    let module = ir.parse(&Source::new("in.mlir", text.as_bytes().to_vec())).unwrap().module;
    let accepts = |op: Op<'_>| dialects.contains(&op.dialect_name());
    let ops: Vec<_> = ir.op(module).walk().filter(|&op| accepts(op)).map(Op::id).collect();
    index_to_i32().convert_in_place(&mut ir, &ops, accepts);
    assert_eq!(verify(ir.op(module)), Ok(()), "{}", ir.op(module));
    ir.op(module).to_string()
}

#[test]
fn converting_in_place_agrees_with_a_conversion_without_patterns() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..100 {
        let text = random_program(&mut rng);
        let target = with_converted_control_flow(Target::default());
        let expected = success(&mut Conversion::new(index_to_i32(), target), &text);
        assert!(expected.contains("-> i32"), "{expected}");
        assert_eq!(converted_in_place(&["func", "cf"], &text), expected, "{text}");
    }
}

#[test]
fn a_block_keeps_its_types_if_a_branch_to_it_does() {
    let text = "func.func @f(%x: index) -> index { cf.br ^next(%x : index) ^next(%y: index): return %y : index }";
    assert_snapshot!(converted_in_place(&["func"], text), @"
    module {
      func.func @f(%arg0: i32) -> i32 {
        %0 = builtin.unrealized_conversion_cast %arg0 : i32 to index
        cf.br ^bb1(%0 : index)
      ^bb1(%1: index):  // pred: ^bb0
        %2 = builtin.unrealized_conversion_cast %1 : index to i32
        return %2 : i32
      }
    }
    ");
}

#[test]
fn a_later_rule_of_a_target_overrides_an_earlier_one() {
    let stays = |target| {
        let output = success(&mut lowering(index_to_i32(), target), CHAIN);
        ["count.double", "count.quadruple"].map(|name| output.contains(name))
    };
    assert_eq!(stays(Target::default().illegal_op(&DOUBLE)), [false, true]);
    assert_eq!(stays(without_counters().legal_op(&DOUBLE)), [true, false]);
    assert_eq!(stays(Target::default().illegal_op(&DOUBLE).legal_dialect("count")), [true, true]);
}

#[test]
fn a_pattern_for_any_op_converts_each_illegal_one() {
    let mut conversion = Conversion::new(index_to_i32(), without_counters());
    conversion.pattern_for_any_op(|rw, op| {
        let (name, types) =
            (rw.op(op).name().replace("count", "wide"), rw.converted_result_types());
        let state =
            OpState::named(rw.ctx(), &name, Loc::UNKNOWN).operands(&rw.converted_operands());
        let new = rw.replace_with(op, state.results(&types))?;
        rw.ir_mut().set_attr(new, "lowered", AttrId::UNIT);
        Ok(())
    });
    let output = success(&mut conversion, CHAIN);
    assert!(output.contains(r#""wide.double"(%0) {lowered} : (i32) -> i32"#), "{output}");
    assert!(output.contains(r#""wide.quadruple"(%1) {lowered} : (i32) -> i32"#), "{output}");
}

#[test]
fn an_op_that_could_not_be_built_is_no_edit() {
    // A cast needs its result type.
    let cast_of = |op: Op<'_>| INDEX_CAST::build(Step(op).input());
    let mut conversion = Conversion::new(index_to_i32(), Target::default().illegal_op(&DOUBLE));
    conversion.pattern(&DOUBLE, |rw, op| {
        let cast = cast_of(rw.op(op));
        rw.builder().try_create(cast).map(drop)
    });
    assert!(success(conversion.pattern(&DOUBLE, lower_double), CHAIN).contains("arith.addi"));

    let mut ir = Ir::new(&Registry::standard().with_dialect(&DIALECT).context());
    let module = ir.parse(&Source::new("in.mlir", CHAIN)).unwrap().module;
    let mut patterns = PatternSet::default();
    patterns.add(&DOUBLE, "attempt", |rw, op| {
        let cast = cast_of(rw.op(op));
        rw.builder().try_create(cast).ok().map(drop)
    });
    assert!(!patterns.apply(&mut ir, module, &Greedy::default()).check().unwrap().changed);
}
