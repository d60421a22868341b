//! The effects of taking a view, which keep rewrites from moving it across a reassignment.

use tilir_ir::interfaces::{Access, Effect, Effects};
use tilir_ir::{DYNAMIC, Value};

use crate::ops::{self, PartitionView};
use crate::roles::Reassigned;
use crate::{TileType, viewed_tile};

/// A view whose address or valid region can change has state of its own, so it is never merged with
/// another. A view of something whose address can change depends on when it is taken.
pub(crate) static VIEW_EFFECTS: Effects = Effects::Computed(|op, visit| {
    let view = op.only_result();
    let Some(source) = op.cast().map(PartitionView::source).or_else(|| viewed_tile(view)) else {
        return;
    };
    let is_resizable =
        view.ty().downcast::<TileType>().is_some_and(|tile| tile.valid().contains(&DYNAMIC));
    if is_resizable || may_be_reassigned(view) {
        visit(Effect { access: Access::Allocate, value: Some(view) });
    }
    if may_be_reassigned(source) {
        visit(Effect { access: Access::Read, value: Some(source) });
    }
});

/// Whether some op may give a descriptor a new address.
fn may_be_reassigned(descriptor: Value<'_>) -> bool {
    // Effects are asked for one op at a time, so the search is bounded; past that it assumes so.
    const MAX_USES: usize = 64;
    descriptor.defined_by(&ops::TASSIGN).is_some()
        || descriptor.users().enumerate().any(|(index, user)| {
            let mut reassigned = user.operands_with_role::<Reassigned>();
            index == MAX_USES || reassigned.any(|(operand, _)| operand.value() == descriptor)
        })
}
