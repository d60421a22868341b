//! Nothing that a program can see depends on threads.

use driver::{Module, Opt, Registry, Tool, read_module};
use tilir_ir::builtin::UNREALIZED_CONVERSION_CAST;
use tilir_ir::{BlockId, Ir, Op, OpId, OpState, PrintOptions, Source, TypeId, ValueId};
use tilir_pass::PassManager;

/// Enough functions to be shared, in which passes make, move and erase ops, blocks, arguments and branches.
fn functions(uses_threads: bool) -> Module {
    let function = |i: usize| {
        format!(
            "func.func @f{i}(%c: i1, %a: i32) -> i32 {{
               %k = arith.constant {} : i32
               %x = arith.addi %k, %a : i32
               %y = arith.addi %x, %k : i32
               %s = scf.if %c -> i32 {{ scf.yield %y : i32 }} else {{ scf.yield %x : i32 }}
               cf.cond_br %c, ^left(%k : i32), ^right
             ^right:
               %z = arith.muli %s, %x : i32
               cf.cond_br %c, ^join(%z : i32), ^left(%k : i32)
             ^left(%same: i32):
               %w = arith.addi %a, %same : i32
               cf.br ^join(%w : i32)
             ^join(%r: i32):
               return %r : i32
             }}\n",
            i % 3
        )
    };
    let ctx = Registry::standard().context();
    ctx.set_uses_threads(uses_threads);
    read_module(&ctx, &Source::new("test", (0..1_800).map(function).collect::<String>())).unwrap()
}

/// What can be asked of each id that the arena has ever given out.
fn by_id(ir: &Ir) -> Vec<String> {
    let ops = (0..ir.op_count()).map(|index| {
        let op = ir.op(OpId::from_index(index));
        let links = (op.block().map(BlockId::from), op.next().map(Op::id), op.operands().ids());
        format!("{} {} {links:?}", op.name(), op.is_erased())
    });
    let values = (0..ir.value_count()).map(|index| {
        let value = ir.value(ValueId::from_index(index));
        format!("{} {:?}", value.is_erased(), Vec::from_iter(value.uses().map(|it| it.id())))
    });
    let blocks = (0..ir.block_count()).map(|index| {
        let block = ir.block(BlockId::from_index(index));
        let links = (block.arguments().ids(), Vec::from_iter(block.branches().map(Op::id)));
        format!("{} {links:?}", block.is_erased())
    });
    ops.chain(values).chain(blocks).collect()
}

#[test]
fn a_pipeline_leaves_every_id_as_one_thread_does() {
    let after = |uses_threads| {
        let mut module = functions(uses_threads);
        // An op that no block holds uses a value, so its function cannot be worked on apart.
        let root = module.op();
        let sum = root.children().nth(900).unwrap().children().nth(1).unwrap().result(0).id();
        let mut loose = OpState::new(&UNREALIZED_CONVERSION_CAST, root.loc());
        loose.operands.push(sum);
        loose.result_types.push(TypeId::I8);
        let root = root.id();
        module.ir.create_op(&loose);

        let text = "builtin.module(func.func(sccp,canonicalize),symbol-dce,func.func(cse))";
        let manager = PassManager::parse(Registry::standard().passes(), text).unwrap();
        let made = module.ir.op_count();
        assert!(manager.run(&mut module.ir, root).diagnostics.is_empty());
        assert!(module.ir.op_count() > made + 1_000);
        (by_id(&module.ir), module.op().to_text(&PrintOptions::default()))
    };
    assert!(after(true) == after(false));
}

#[test]
fn a_resource_that_many_functions_derive_is_made_once() {
    let function = |i: usize| {
        format!(
            "func.func @f{i}() -> tensor<1xi64> {{
               %0 = \"tosa.const\"() <{{values = dense_resource<w> : tensor<1xi64>}}> : () -> tensor<1xi64>
               return %0 : tensor<1xi64>
             }}\n"
        )
    };
    // The name that narrowing would choose is taken.
    let resources = r#"{-# dialect_resources: {builtin: {
        w: "0x080000000700000000000000", w_i32: "0x0400000001000000"
    }} #-}"#;
    let text = (0..6_000).map(function).collect::<String>() + resources;
    let pipeline = "--pass-pipeline=builtin.module(func.func(tosa-narrow-i64-to-i32))";
    let output =
        String::from_utf8(Opt::default().capture(&[pipeline], text.as_bytes()).stdout).unwrap();
    assert_eq!(output.matches("dense_resource<w_i32_1>").count(), 6_000);
    assert!(output.contains(r#"w_i32_1: "0x0400000007000000""#));
}
