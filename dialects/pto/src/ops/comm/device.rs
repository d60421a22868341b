//! What the device does for transfers between devices. They use several pipes and wait for nothing
//! before they start, so only full barriers order them.

use super::*;
use crate::ops::{COPY_TILE_DESCRIPTOR, SET_VALIDSHAPE, ViewGeometry, valid_at};

pub(super) static STAGED: Device = NO_PIPE.and(staged_model).except(staged_defects);
pub(super) static REDUCING: Device = NO_PIPE.and(reduce_model).except(staged_defects);
pub(super) static IN_SESSION: Device = NO_PIPE.and(session_model).except(async_defects);

/// The block of vec through which a prefetch talks to its engine.
const PREFETCH_SCRATCH: Place<'_> =
    Place::Fixed { space: AddressSpace::Vec, start: 0, bytes: BLOCK_BYTES };

/// Each piece is loaded into a staging tile, and stored from it.
fn staged_model<'a>(_: Check<'a>, model: &mut Model<'a>) {
    for id in [0, 1] {
        model.flag(Pipe::Mte2, Pipe::Mte3, id);
        model.flag(Pipe::Mte3, Pipe::Mte2, id);
    }
}

fn reduce_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    (0..3).for_each(|id| model.flag(Pipe::Mte2, Pipe::V, id));
    model.flag(Pipe::V, Pipe::Mte2, 0);
    model.flag(Pipe::V, Pipe::Mte3, 0);
    staged_model(check, model);
}

/// The groups of operands that are staging tiles.
fn staging_groups(op: Op<'_>) -> Vec<usize> {
    let groups = 0..op.def().signature.operands.len();
    groups.filter(|&group| Check::new(op).tile_in(group).is_some()).collect()
}

fn replace_staging_tiles(
    edit: &mut Edit<'_>,
    mut replace: impl FnMut(&mut Edit<'_>, ValueId) -> Result<ValueId>,
) -> Result {
    for group in staging_groups(edit.op()) {
        let tile = edit.op().operand_group(group).at(0).id();
        let replacement = replace(edit, tile)?;
        edit.set_operand_group(group, &[replacement]);
    }
    Ok(())
}

/// The rows and columns that a put or a get copies, if they are constants.
fn copied_shape(op: Op<'_>) -> Option<[i64; 2]> {
    let src = match_op!(op, { copy @ TPut | TGet => copy.src(), _ => return None });
    let view = ViewGeometry::of(src)?;
    Some([view.matrices()?.saturating_mul(view.size(0)?), view.size(1)?])
}

/// The valid region of a staging tile is the piece that the library copies at a time.
fn staged_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let op = check.op;
    let mut tiles = (0..op.def().signature.operands.len()).filter_map(|group| check.tile_in(group));
    let Some(first) = tiles.clone().next() else { return };
    if let (Some([rows, cols]), [Some(piece_rows @ 1..), Some(piece_cols @ 1..)]) =
        (copied_shape(op), valid_at(first.value, op))
    {
        let is_one_piece = rows <= piece_rows && cols <= piece_cols;
        let is_ragged =
            |size: i64, piece: i64, typed| typed != DYNAMIC && size > piece && size % piece != 0;
        if is_one_piece && cols != piece_cols
            || !is_one_piece && first.ty.valid_cols != DYNAMIC && cols < piece_cols
            || is_ragged(rows, piece_rows, first.ty.valid_rows)
            || is_ragged(cols, piece_cols, first.ty.valid_cols)
        {
            return model
                .rewrite("would copy whole pieces, past the edge of its views", fit_pieces);
        }
    }
    let is_other_use = |user: Op<'_>| user != op && !user.is(&SET_VALIDSHAPE);
    let is_used_elsewhere = |tile: Tile<'_>| tile.value.users().any(is_other_use);
    if first.ty.valid().contains(&DYNAMIC) && tiles.any(is_used_elsewhere) {
        model.rewrite("would change the valid region of a staging tile", |edit| {
            replace_staging_tiles(edit, |edit, tile| {
                Ok(edit.before().create_value(COPY_TILE_DESCRIPTOR::build(tile)))
            })
        });
    }
}

/// Cuts the piece to the view, and makes it dynamic so that the library can shorten the last one.
fn fit_pieces(edit: &mut Edit<'_>) -> Result {
    let Some([_, cols]) = copied_shape(edit.op()) else { return Ok(()) };
    replace_staging_tiles(edit, |edit, tile| {
        let [piece_rows, piece_cols] = valid_at(edit.ir.value(tile), edit.op());
        let ty = edit.tile_type(tile)?;
        let sizes = [piece_rows.unwrap_or(ty.rows), piece_cols.unwrap_or(ty.cols).min(cols)];
        let [rows, cols] = sizes.map(|size| edit.integer(TypeId::INDEX, size));
        edit.with_valid_region(tile, ty, [rows, cols])
    })
}

/// A session keeps the address of its scratch tile, and each op of the session works in it.
fn session_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let op = check.op;
    let session = match_op!(op, {
        it @ BuildAsyncSession | AsyncCopy | AsyncQuery => Some(it.session()),
        _ => None,
    });
    let opener = session.and_then(Value::defining_op);
    let build = opener.and_then(Op::cast::<BuildAsyncSession<'_>>);
    let is_prefetch =
        op.is(&TPREFETCH_ASYNC) || opener.is_some_and(|it| it.is(&GET_PREFETCH_ASYNC_SESSION));
    let id = build.and_then(BuildAsyncSession::sync_id).unwrap_or(0) as u8;
    if op.is(&COMM_BUILD_ASYNC_SESSION) {
        model.retains(BuildAsyncSession::OPERANDS.scratch);
    }
    model
        .step(Pipe::All)
        .works_in(build.map(BuildAsyncSession::scratch))
        .works_in(is_prefetch.then_some(PREFETCH_SCRATCH));
    if check.is_a5() && op.is(&COMM_TPUT_ASYNC) {
        // a5 has no engine for this, and copies through the scratch tile.
        model.flag(Pipe::Mte2, Pipe::Mte3, id);
    }
    model.flag(Pipe::Mte3, Pipe::Mte2, id);
}

fn async_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let mut views = check.op.operands().filter_map(ViewGeometry::of);
    if views.any(|view| view.is_contiguous(1) == Some(false)) {
        model.refuse("has a view with gaps, but the device would copy adjacent elements");
    }
}
