//! Gives scratch tiles to the ops that need one and name none.

use tilir_ir::{Op, TypeId};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::device::{Edit, Model, ScratchNeed};
use tilir_pto::location::Footprint;
use tilir_pto::ops::{self, AllocTile};
use tilir_pto::roles::scratch_group;

use super::{Level, function_of, ops_where};

pass! {
    /// Gives a scratch tile to each op that needs one and has no `tmp`.
    ///
    /// At level3 there is no room for one, so such an op is an error, unless the architecture
    /// ignores the tile or the library has a place of its own. A `pto.tgather` that compares with a
    /// scalar gets a tile of keys, which at level3 takes bytes that no other tile has.
    pub struct MaterializeTemporaries: "pto-materialize-implicit-tmp" {
        /// Whether the kernel gives its addresses (level3) or has them planned.
        level: Level = Level::Two,
    }
}

impl Pass for MaterializeTemporaries {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let is_planned = self.level != Level::Three;
        let mut functions = Vec::new();
        let mut pending = ops_where(cx.op(), |op| op.dialect_name() == tilir_pto::DIALECT.name);
        pending.reverse();
        while let Some(id) = pending.pop() {
            let op = cx.ir.op(id);
            let model = Model::of(op);
            let (defect, scratch) = (model.defect().cloned(), model.scratch_rule().copied());
            drop(model);
            if let Some(defect) = defect {
                let refusal =
                    || op.error(format_args!("{} on {}", defect.message, tilir_pto::Arch::of(op)));
                let rewrite = defect.rewrite.ok_or_else(refusal)?;
                functions.push(function_of(op).id());
                let (block, first) = (op.block().map(|block| block.id()), op.prev().map(Op::id));
                let end = op.next().map(Op::id);
                rewrite(&mut Edit { ir: cx.ir, id })?;
                let start = match first {
                    Some(first) => cx.ir.op(first).next(),
                    None => block.and_then(|block| cx.ir.block(block).ops().next()),
                };
                let made = std::iter::successors(start, |op| op.next());
                let made: Vec<_> = made
                    .take_while(|op| Some(op.id()) != end)
                    .flat_map(Op::walk)
                    .map(Op::id)
                    .collect();
                pending.extend(made.into_iter().rev());
                continue;
            }
            let Some((scratch, group)) = scratch.zip(scratch_group(op.def())) else { continue };
            if !op.operand_group(group).is_empty() {
                if scratch.need == ScratchNeed::Harmful {
                    Edit { ir: cx.ir, id }.set_operand_group(group, &[]);
                }
                continue;
            }
            let Some(tile) = scratch.tile else { continue };
            match scratch.need {
                ScratchNeed::Needed if !is_planned => {
                    return Err(
                        op.error("needs a 'tmp' tile, which at level3 the kernel must give")
                    );
                }
                ScratchNeed::Preferred if !is_planned => continue,
                _ => {}
            }
            let mut edit = Edit { ir: cx.ir, id };
            let address = (!is_planned).then(|| edit.integer(TypeId::I64, 0));
            let tile = edit.new_tile(tile)?;
            edit.set_operand_group(group, &[tile]);
            if let Some((address, alloc)) = address.zip(cx.ir.value(tile).defining_op().map(Op::id))
            {
                cx.ir.set_operand_group(alloc, AllocTile::OPERANDS.addr.group(), &[address]);
            }
            cx.count("scratch tiles", 1);
        }
        if !is_planned && !functions.is_empty() {
            // No later step would find room for the new tiles.
            let planner = cx.pipeline("func.func(pto-plan-memory)")?;
            functions.dedup();
            let mut nested = functions.iter().flat_map(|&function| cx.ir.op(function).walk());
            if let Some(op) = nested.find(|&op| has_computed_address(op)) {
                return Err(op.error("has a computed address, so no bytes are sure to be free for the keys of pto.tgather; pass them in a tile"));
            }
            _ = functions.into_iter().all(|function| cx.run_pipeline(&planner, function));
        }
        Ok(())
    }
}

fn has_computed_address(op: Op<'_>) -> bool {
    Footprint::of(op).is_some_and(|footprint| footprint.start.is_none())
        && ops::address_of(op).is_some()
}
