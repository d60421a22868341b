//! Fixes the architecture, and checks that a kernel suits its level.

use tilir_ir::{Context, Op, Result, Type, TypeId, builtin, ensure};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS, ReserveBuffer};
use tilir_pto::{Arch, MultiTileType, TARGET_ARCH, TileConfig, TileType, int_constant};

use super::{Level, ops_where, retype};
use crate::memory::{address, is_allocation};

pass! {
    /// Writes the architecture into the module and its `left` tiles, and checks the level's rules.
    ///
    /// At level3 each tile and reserved buffer needs an address; `pto.tassign` needs level3.
    pub struct ApplyTarget: "pto-apply-target" {
        /// Whether the kernel gives its addresses (level3) or has them planned.
        level: Level = Level::Two,
    }
}

impl Pass for ApplyTarget {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let root = cx.op();
        let faults: Vec<_> = root.walk().filter_map(|op| self.check(op, root).err()).collect();
        cx.emit_all(faults);
        for module in ops_where(cx.op(), |op| op.is(&builtin::MODULE)) {
            let arch = Arch::of(cx.ir.op(module));
            cx.ir.set_attr(module, TARGET_ARCH, cx.ir.ctx().string_attr(arch.name()));
            retype(cx.ir, module, |value| laid_out(value.ty(), arch));
            for function in ops_where(cx.ir.op(module), |op| op.is(&tilir_func::FUNC)) {
                let signature = tilir_func::Func(cx.ir.op(function)).function_type();
                if let Some(signature) = laid_out(signature, arch) {
                    cx.ir.set_attr(function, "function_type", cx.ir.ctx().type_attr(signature));
                }
            }
        }
        Ok(())
    }
}

impl ApplyTarget {
    fn check(&self, op: Op<'_>, root: Op<'_>) -> Result {
        let is_planned = self.level != Level::Three;
        if is_allocation(op) {
            ensure!(
                op,
                is_planned || address(op).is_some() || op.attr(MULTI_BUFFER_ADDRS).is_some(),
                "has no 'addr', which level3 needs; at level2 addresses are planned"
            );
        } else if let Some(buffer) = op.cast::<ReserveBuffer<'_>>() {
            let (space, arch) = (buffer.location(), Arch::of(op));
            let Some(base) = buffer.base() else {
                ensure!(
                    op,
                    is_planned,
                    "has no 'base', which level3 needs; at level2 it is planned"
                );
                return Ok(());
            };
            let (end, alignment) = (base + buffer.size(), space.alignment());
            ensure!(
                op,
                base % alignment == 0,
                "starts at {base}, but needs a multiple of {alignment}"
            );
            let capacity = arch.capacity(space).unwrap_or(i64::MAX);
            ensure!(
                op,
                end <= capacity,
                "ends at byte {end} of {space}, which has {capacity} on {arch}"
            );
        } else if op.is(&ops::TASSIGN) {
            ensure!(op, !is_planned, "chooses an address, which needs level3");
        } else if let Some(repeat) = op.cast::<tilir_scf::For<'_>>() {
            let step = int_constant(repeat.step()).unwrap_or(1);
            let advances = step > 0 || step != 0 && op.attr("unsignedCmp").is_some();
            ensure!(op, advances, "has step {step}, but needs a positive one");
        } else if op.is(&builtin::MODULE) {
            ensure!(
                op,
                op == root || op.parent() == Some(root),
                "is nested too deeply; kernels must be in the top module or in one right inside it"
            );
        }
        Ok(())
    }
}

/// The type with each `left` tile in the layout of `arch`, if that is another.
fn laid_out(ty: Type<'_>, arch: Arch) -> Option<TypeId> {
    let ctx = ty.ctx();
    if let Some(tile) = ty.downcast::<TileType>() {
        let config = TileConfig { blayout: tile.blayout_on(arch), ..tile.config };
        (config != tile.config).then(|| ctx.dialect_type(TileType { config, ..*tile }))
    } else if let Some(multi) = ty.downcast::<MultiTileType>() {
        Some(
            ctx.dialect_type(MultiTileType { slot: laid_out(ctx.ty(multi.slot), arch)?, ..*multi }),
        )
    } else {
        let (inputs, results) = ty.as_function()?;
        let changed = ctx.function_type(&each(ctx, inputs, arch), &each(ctx, results, arch));
        (changed != ty.id()).then_some(changed)
    }
}

fn each(ctx: &Context, types: &[TypeId], arch: Arch) -> Vec<TypeId> {
    types.iter().map(|&ty| laid_out(ctx.ty(ty), arch).unwrap_or(ty)).collect()
}
