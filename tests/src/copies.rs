//! Copies between arenas, on which running passes in parallel rests.

use driver::{Registry, read_module};
use tilir_ir::{Ir, Mapping, Op, Source, Use};

/// For each argument and each block of a function, the positions of its users in the order of its list.
fn orders(function: Op<'_>) -> Vec<Vec<usize>> {
    let position = |user| function.walk().position(|op| op == user).unwrap();
    let body = function.region(0);
    let uses = body.arguments().map(|value| value.users().map(Op::id).map(position).collect());
    uses.chain(body.blocks().map(|block| block.branches().map(Op::id).map(position).collect()))
        .collect()
}

#[test]
fn an_import_keeps_the_order_of_uses_and_branches() {
    let text = "func.func @f(%c: i1) {
      %0 = arith.xori %c, %c : i1
      cf.cond_br %c, ^next, ^end
    ^next:
      cf.br ^end
    ^end:
      return
    }";
    let ctx = Registry::standard().context();
    let mut module = read_module(&ctx, &Source::new("test", text)).unwrap();
    let function = module.op().children().next().unwrap();
    let (id, before) = (function.id(), orders(function));

    let mut uses: Vec<_> = function.region(0).arguments().at(0).uses().map(Use::id).collect();
    uses.reverse();
    let branch = function.region(0).entry().unwrap().last_op().unwrap();
    let (branch, end) = (branch.id(), branch.successor(1).id());
    module.ir.reorder_uses(&uses);
    module.ir.set_successor(branch, 1, end);
    let shuffled = orders(module.ir.op(id));
    assert!(shuffled[0] != before[0] && shuffled[3] != before[3]);

    let mut other = Ir::new(&ctx);
    let copy = other.import_op(module.ir.op(id), &mut Mapping::default());
    assert_eq!(orders(other.op(copy)), shuffled);
}
