//! What is known of a tile's valid region when compiling.

use tilir_ir::prelude::*;

use super::tiles::*;
use crate::{TileType, folded_int};

/// The most users of a tile that are searched for a `pto.set_validshape`, so that the time for each
/// op is bounded.
const MAX_USERS: usize = 64;

/// The valid rows and columns that `tile` has when `op` runs, where its type or constants give them.
pub fn valid_at<'a>(tile: Value<'a>, op: Op<'a>) -> [Option<i64>; 2] {
    let Some(ty) = tile.ty().downcast::<TileType>() else { return [None; 2] };
    let typed = ty.valid().map(|size| (size != DYNAMIC).then_some(size));
    if !typed.contains(&None) {
        return typed;
    }
    let given = given_sizes(tile, ty, op).unwrap_or_default();
    [0, 1].map(|axis| typed[axis].or(given[axis]))
}

/// The constants with which a tile was made, or last changed before `op`.
fn given_sizes<'a>(tile: Value<'a>, ty: &TileType, op: Op<'a>) -> Option<[Option<i64>; 2]> {
    let definer = tile.defining_op()?;
    let mut last_change = definer;
    for (count, user) in tile.users().enumerate() {
        // The result of a `pto.tassign` is a second name under which the region can change.
        if count == MAX_USERS || user.is(&TASSIGN) {
            return None;
        }
        if user.cast::<SetValidShape<'_>>().is_some() {
            let is_beside_definer = |op: &Op<'_>| op.block() == definer.block();
            let (change, reader) =
                (Some(user).filter(is_beside_definer)?, op.ancestors().find(is_beside_definer)?);
            if change.is_before(reader) && last_change.is_before(change) {
                last_change = change;
            }
        }
    }
    let sizes = match_op!(last_change, {
        set @ SetValidShape => [Some(set.valid_row()), Some(set.valid_col())],
        it @ AllocTile | Subview => [it.valid_row(), it.valid_col()],
        get @ MultiTileGet => {
            let slots = get.source().defined_as::<AllocMultiTile<'_>>()?;
            [slots.valid_row(), slots.valid_col()]
        },
        _ => (definer.is(&DECLARE_TILE) || definer.is(&TRESHAPE)).then_some([None; 2])?,
    });
    Some([0, 1].map(|axis| sizes[axis].map_or(Some(ty.shape()[axis]), known_size)))
}

/// A constant, or a valid size that is asked of a tile whose type or allocation gives it.
fn known_size(size: Value<'_>) -> Option<i64> {
    let Some(query) = size.defined_as::<GetValidShape<'_>>() else { return folded_int(size) };
    let (tile, axis) = (query.source(), usize::from(size == query.valid_col()));
    let typed = tile.ty().downcast::<TileType>()?.valid()[axis];
    if typed != DYNAMIC {
        return Some(typed);
    }
    // Only one step is followed, so that the time is bounded.
    let made = tile.defined_as::<AllocTile<'_>>()?;
    let is_unchanged = tile
        .users()
        .enumerate()
        .all(|(count, user)| count < MAX_USERS && !user.is(&SET_VALIDSHAPE) && !user.is(&TASSIGN));
    folded_int([made.valid_row(), made.valid_col()][axis].filter(|_| is_unchanged)?)
}
