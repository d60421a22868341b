//! Gives scratch tiles to the ops that need one and name none.

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::{Op, TypeId, ensure};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::roles::scratch_group;
use tilir_pto::{implied_sizes, ops};

use super::scratch::Scratch;
use super::{Level, before, function_of, integer, keys, ops_where};
use crate::memory::Footprint;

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
        let mut needs = Vec::new();
        for op in cx.op().walk() {
            let Some(group) = scratch_group(op.def()) else { continue };
            let is_missing = op.operand_group(group).is_empty();
            let (tile, address) = match is_missing.then(|| Scratch::needed_by(op)).flatten() {
                Some(Scratch::Placeholder(tile)) => (tile, (!is_planned).then_some(0)),
                Some(Scratch::Required(tile) | Scratch::Preferred(tile)) if is_planned => {
                    (tile, None)
                }
                Some(Scratch::Required(_)) => {
                    return Err(
                        op.error("needs a 'tmp' tile, which at level3 the kernel must give")
                    );
                }
                Some(Scratch::Preferred(_)) | None => continue,
            };
            ensure!(op, tile.check().is_ok(), "needs a 'tmp' tile that is too large");
            needs.push((op.id(), group, op.ctx().dialect_type(tile), address));
        }
        cx.count("scratch tiles", needs.len());
        for (op, group, ty, address) in needs {
            let mut builder = before(cx.ir, op);
            let address = address.map(|address| integer(&mut builder, TypeId::I64, address));
            let tile =
                builder.create_value(ops::ALLOC_TILE::build(address, None, None).results(&[ty]));
            cx.ir.set_operand_group(op, group, &[tile]);
            let filled = cx.ir.op(op);
            if let Some(sizes) = filled.attr(SEGMENT_SIZES).and(implied_sizes(filled)) {
                cx.ir.set_attr(op, SEGMENT_SIZES, sizes);
            }
        }
        self.spread_keys(cx)
    }
}

impl MaterializeTemporaries {
    fn spread_keys(&self, cx: &mut PassContext<'_>) -> PassResult {
        let gathers = ops_where(cx.op(), keys::has_scalar_key);
        let mut functions: Vec<_> =
            gathers.iter().map(|&op| function_of(cx.ir.op(op)).id()).collect();
        for op in gathers {
            keys::spread_key(cx.ir, op)
                .ok_or_else(|| cx.ir.op(op).error("has too many rows for a tile of keys"))?;
        }
        if self.level == Level::Three && !functions.is_empty() {
            // No later step would find room for the keys.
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
