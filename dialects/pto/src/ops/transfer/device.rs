//! What the device does for loads, stores, gathers and scatters.

use super::*;
use crate::Access;
use crate::ops::moves::sets_scale_registers;
use crate::ops::{ViewGeometry, valid_at};

pub(super) static LOAD: Device = LOADS.except(load_defects);
pub(super) static PREFETCH: Device = LOADS.and(prefetch_model).except(prefetch_defects);
pub(super) static STORE: Device = NO_PIPE.and(store_model).except(store_defects);
pub(super) static GATHER: Device = NO_PIPE.and(gather_model).except(gather_defects);
pub(super) static SCATTER: Device = NO_PIPE.and(scatter_model).except(scatter_defects);

/// The bytes of vec that a kernel has beside the thread code of a5, unless its launch asks for more.
pub const VEC_BYTES_BESIDE_THREADS: i64 = 128 * 1024;
/// The most that its launch can ask for.
pub const MAX_VEC_BYTES_BESIDE_THREADS: i64 = 216 * 1024;

/// Whether a5 runs an op as thread code, which takes the end of vec for the whole kernel.
pub fn runs_as_threads(op: Op<'_>) -> bool {
    match_op!(op, {
        gather @ MGather => space_of(gather.dst()) == Some(AddressSpace::Vec),
        _scatter @ MScatter => true,
        _ => false,
    }) && crate::Arch::of(op).is_a5()
}

fn fits_view<'a>(view: Value<'a>, model: &mut Model<'a>) {
    if let Err(error) = ViewFit::of(model.op(), view_layout(view).unwrap_or(Layout::Nd)) {
        model.refuse_with(&error);
    }
}

fn load_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let load = TLoad(check.op);
    fits_view(load.src(), model);
    let mut paddings = [load.left_padding_num(), load.right_padding_num()].into_iter().flatten();
    if paddings.any(|count| crate::folded_int(count) != Some(0))
        || load.pad_mode().is_some_and(|mode| mode != PadMode::PadNull)
        || load.init_out_buffer() == Some(true)
    {
        model.refuse("asks for padding, which the device would leave out; use pto.tfillpad");
    }
    // Each line is written in whole blocks; a5 does so only to pad it.
    let dst = check.tile("dst", load.dst());
    if let Some(dst) = dst.filter(|dst| !check.is_a5() || dst.ty.config.pad != PadValue::Null) {
        model.writes_whole_blocks(dst, valid_at(dst.value, check.op));
    }
}

/// The library packs as many lines as would fit without gaps, but a3 rounds each up to blocks.
fn prefetch_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TPrefetch { dst });
    let view = ViewGeometry::of(TPrefetch(check.op).src()).filter(|_| !check.is_a5());
    let Some((view, length)) = view.and_then(|view| view.size(1).map(|size| (view, size))) else {
        return;
    };
    let room = dst.bytes().value.unwrap_or(0);
    let line_bytes = length.saturating_mul(dst.element().bytes()).max(1);
    let lines = view.size(0).unwrap_or(i64::MAX).min(room / line_bytes);
    let reach = lines.saturating_mul(round_up(line_bytes, BLOCK_BYTES));
    if reach > room {
        model.overruns(dst, reach);
    }
}

fn prefetch_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if space_of(TPrefetch(check.op).dst()) == Some(AddressSpace::Mat) {
        model.refuse("has 'dst' in mat, but the device would write to that address of vec");
    }
}

fn store_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let store = TStore(check.op);
    let is_from_acc = space_of(store.src()) == Some(AddressSpace::Acc);
    model.runs_on(if is_from_acc { Pipe::Fix } else { Pipe::Mte3 });
    if store.atomic_type() == AtomicType::AtomicAdd {
        model.set_access(TStore::OPERANDS.dst, Access::Update);
    }
    sets_scale_registers(model, store.fp(), store.pre_quant_scalar());
}

fn store_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (store, [src]) = (TStore(check.op), tiles!(check, TStore { src }));
    fits_view(store.dst(), model);
    let is_plain = store.fp().is_none() && store.pre_quant_scalar().is_none();
    let Ok(dst) = check.view("dst", store.dst()).map(View::element) else { return };
    if src.space() == AddressSpace::Acc
        && is_plain
        && src.element().is(E::INTEGER) != dst.is(E::INTEGER)
    {
        model.refuse(format_args!(
            "stores {} as {} without a scale, so the device would copy the bits unconverted",
            src.element().ty,
            dst.ty
        ));
    }
}

fn flags_to_scalar(model: &mut Model<'_>, pipes: &[Pipe]) {
    pipes.iter().for_each(|&pipe| model.flag(pipe, Pipe::S, 0));
}

fn flags_from(model: &mut Model<'_>, source: Pipe, pipes: &[Pipe]) {
    pipes.iter().for_each(|&pipe| model.flag(source, pipe, 0));
}

/// The pipes of a vector core, but for the scalar one.
const OTHER_PIPES: [Pipe; 3] = [Pipe::V, Pipe::Mte2, Pipe::Mte3];

/// a5 moves a single element on the scalar pipe, and all else as thread code on the vector pipe.
fn thread_steps<'a>(model: &mut Model<'a>, data: Tile<'a>, coalesce: Option<Coalesce>) {
    model.runs_on(Pipe::V);
    if coalesce == Some(Coalesce::Elem) && data.ty.valid() == [1, 1] {
        model.scalar_step_within_vector();
    }
}

fn gather_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (gather, keys) = (MGather(check.op), MGather::OPERANDS);
    let [dst] = tiles!(check, MGather { dst });
    match (dst.space(), gather.coalesce()) {
        (AddressSpace::Mat, Coalesce::Row) => {
            model.step(Pipe::S).reads(keys.idx);
            model.step(Pipe::Mte2).reads(keys.mem).writes(dst);
            model.flag(Pipe::S, Pipe::Mte2, 0);
        }
        (AddressSpace::Mat, Coalesce::Elem) => {
            model.step(Pipe::S).reads(keys.idx).reads(keys.mem).works_in(keys.scratch);
            model.flag(Pipe::S, Pipe::Mte2, 0);
            model.step(Pipe::Mte2).reads(keys.scratch).writes(dst);
        }
        (_, coalesce) if check.is_a5() => thread_steps(model, dst, Some(coalesce)),
        (_, Coalesce::Row) => {
            flags_to_scalar(model, &[Pipe::V, Pipe::Mte3]);
            let zeroed = (gather.gather_oob() == GatherOob::Zero).then_some(dst);
            model.step(Pipe::S).reads(keys.idx).writes(zeroed);
            model.step(Pipe::Mte2).reads(keys.mem).writes(dst);
            model.flag(Pipe::S, Pipe::Mte2, 0);
            flags_from(model, Pipe::Mte2, &[Pipe::V, Pipe::Mte3]);
            flags_from(model, Pipe::S, &[Pipe::V, Pipe::Mte3]);
        }
        (_, Coalesce::Elem) => {
            flags_to_scalar(model, &OTHER_PIPES);
            model.step(Pipe::S);
            flags_from(model, Pipe::S, &OTHER_PIPES);
        }
    }
}

fn scatter_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (scatter, keys) = (MScatter(check.op), MScatter::OPERANDS);
    let [src] = tiles!(check, MScatter { src });
    let is_atomic = scatter.atomic_op() != ScatterAtomicOp::None;
    model.writes_part_of(keys.mem);
    if check.is_a5() {
        thread_steps(model, src, scatter.coalesce());
    } else if scatter.coalesce() == Some(Coalesce::Elem) {
        flags_to_scalar(model, &OTHER_PIPES);
        model.step(Pipe::S);
        flags_from(model, Pipe::S, &OTHER_PIPES);
    } else {
        flags_to_scalar(model, &[Pipe::V, Pipe::Mte2]);
        model.step(Pipe::S).reads(keys.idx);
        model.flag(Pipe::S, Pipe::Mte3, 0);
        model.step(Pipe::Mte3).reads(src).writes(keys.mem);
        flags_from(model, Pipe::Mte3, &[Pipe::S, Pipe::V, Pipe::Mte2]);
        if is_atomic {
            flags_from(model, Pipe::S, &[Pipe::V, Pipe::Mte2]);
        }
    }
    if is_atomic {
        model.set_access(keys.mem, Access::Update);
    }
}

/// Refuses a table whose strides the library would ignore.
fn table_defects<'a>(model: &mut Model<'a>, mem: Value<'a>, data: Tile<'a>, coalesce: Coalesce) {
    let Some(table) = ViewGeometry::of(mem) else { return };
    let apart = table.stride(0).filter(|_| table.size(0) != Some(1));
    let assumed = match coalesce {
        Coalesce::Elem if data.space() == AddressSpace::Vec => table.size(1),
        Coalesce::Row if data.space() == AddressSpace::Vec && data.check.is_a5() => {
            valid_at(data.value, model.op())[1]
        }
        _ => None,
    };
    if table.is_contiguous(1) == Some(false) {
        model.refuse("has gaps within the rows of 'mem', which the device would ignore");
    } else if let Some((apart, assumed)) = apart.zip(assumed).filter(|(a, b)| a != b) {
        model.refuse(format_args!(
            "has rows of 'mem' that are {apart} apart, but the device would take them to be {assumed} apart"
        ));
    }
}

/// Whether the indices of rows are a column, which a3 cannot take.
fn has_column_of_indices(idx: Option<Tile<'_>>, coalesce: Coalesce) -> bool {
    coalesce == Coalesce::Row && idx.is_some_and(|idx| idx.is(Layouts::DN) && !idx.check.is_a5())
}

fn gather_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (gather, [dst]) = (MGather(check.op), tiles!(check, MGather { dst }));
    table_defects(model, gather.mem(), dst, gather.coalesce());
    let idx = check.tile("idx", gather.idx());
    if has_column_of_indices(idx, gather.coalesce()) {
        model.rewrite("has a column of indices, but the device needs a row", |edit| {
            edit.transpose_operand(MGather::OPERANDS.idx)
        });
    } else if let Some(idx) = idx.filter(|_| !check.is_a5()) {
        model.require(idx.laid_out(Layouts::ND), "the library has no such call");
    }
}

fn scatter_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (scatter, [src, idx]) = (MScatter(check.op), tiles!(check, MScatter { src, idx }));
    let Some(coalesce) = scatter.coalesce() else {
        // With one column, an index for each row is also one for each element.
        if !idx.may_have_valid_of(src) {
            return model.refuse(
                "has a row-major column of indices, but the device would read adjacent ones",
            );
        }
        return model.rewrite("has an index for each element, but would scatter rows", |edit| {
            edit.ir.set(edit.id, MScatter::ATTRS.coalesce, Coalesce::Elem);
            Ok(())
        });
    };
    table_defects(model, scatter.mem(), src, coalesce);
    if check.is_a5() {
        return;
    }
    match (scatter.atomic_op(), coalesce) {
        (ScatterAtomicOp::None, _) | (ScatterAtomicOp::Add, Coalesce::Row) => {}
        (ScatterAtomicOp::Add, Coalesce::Elem) => model.refuse(
            "adds single elements, which the device would not do atomically; scatter whole rows",
        ),
        (atomic, _) => model.refuse(format_args!("has no atomic {atomic}")),
    }
    if has_column_of_indices(Some(idx), coalesce) {
        model.rewrite("has a column of indices, but the device needs a row", |edit| {
            edit.transpose_operand(MScatter::OPERANDS.idx)
        });
    }
    model.require(idx.laid_out(Layouts::ND), "the library has no such call");
}
