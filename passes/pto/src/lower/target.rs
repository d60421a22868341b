//! Fixes the architecture, and checks that a kernel suits its level.

use tilir_ir::conversion::TypeConverter;
use tilir_ir::{Op, Result, Type, TypeId, builtin, ensure};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::location::is_allocation;
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS, ReserveBuffer, address_of};
use tilir_pto::{Arch, MultiTileType, TARGET_ARCH, TileConfig, TileType, int_constant};

use super::capacity::{check_placement, check_room_for_threads};
use super::{Level, convert_types, modules};

pass! {
    /// Writes the architecture into the module and its `left` tiles, and checks the level's rules.
    ///
    /// At level3 each tile and reserved buffer needs an address; `pto.tassign` needs level3.
    /// A constant address must be aligned, and inside its buffer.
    pub struct ApplyTarget: "pto-apply-target" {
        /// Whether the kernel gives its addresses (level3) or has them planned.
        level: Level = Level::Two,
    }
}

impl Pass for ApplyTarget {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let root = cx.op();
        let errors: Vec<_> = root.walk().filter_map(|op| self.check(op, root).err()).collect();
        cx.emit_all(errors);
        for module in modules(cx.op()) {
            let arch = Arch::of(cx.ir.op(module));
            cx.ir.set_attr(module, TARGET_ARCH, cx.ir.ctx().string_attr(arch.name()));
            convert_types(cx.ir, module, TypeConverter::new(|ty| with_left_layout(ty, arch)))?;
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
                is_planned || address_of(op).is_some() || op.attr(MULTI_BUFFER_ADDRS).is_some(),
                "has no 'addr', which level3 needs; at level2 addresses are planned"
            );
        } else if let Some(buffer) = op.cast::<ReserveBuffer<'_>>() {
            ensure!(
                op,
                is_planned || buffer.base().is_some(),
                "has no 'base', which level3 needs; at level2 it is planned"
            );
        } else if op.is(&ops::TASSIGN) {
            ensure!(op, !is_planned, "chooses an address, which needs level3");
        } else if let Some(for_op) = op.cast::<tilir_scf::For<'_>>() {
            let step = int_constant(for_op.step()).unwrap_or(1);
            let advances = step > 0 || step != 0 && for_op.unsigned_cmp().is_some();
            ensure!(op, advances, "has step {step}, but needs a positive one");
        } else if op.is(&builtin::MODULE) {
            ensure!(
                op,
                op == root || op.parent() == Some(root),
                "is nested too deeply; kernels must be in the top module or in one right inside it"
            );
        } else if op.is(&tilir_func::FUNC) && Arch::of(op).is_a5() {
            check_room_for_threads(op)?;
        }
        check_placement(op)
    }
}

/// A `left` tile or its slots in the layout of `arch`, if that differs from the layout of `ty`.
fn with_left_layout(ty: Type<'_>, arch: Arch) -> Option<TypeId> {
    let ctx = ty.ctx();
    if let Some(tile) = ty.downcast::<TileType>() {
        let config = TileConfig { blayout: tile.blayout_on(arch), ..tile.config };
        return (config != tile.config).then(|| ctx.dialect_type(TileType { config, ..*tile }));
    }
    let multi = ty.downcast::<MultiTileType>()?;
    let slot = with_left_layout(ctx.ty(multi.slot), arch)?;
    Some(ctx.dialect_type(MultiTileType { slot, ..*multi }))
}
