//! What the device does for moves between its buffers.

use super::defects::*;
use super::*;

pub(super) static MOVE: Device = VECTOR.and(move_model).except(move_defects);
pub(super) static EXTRACT: Device = VECTOR.and(extract_model).except(extract_defects);
pub(super) static INSERT: Device = VECTOR.and(insert_model).except(insert_defects);
pub(super) static FILL_PAD: Device = VECTOR.and(fill_model).except(fill_defects);

/// The pipe that copies from a buffer into `dst`.
fn pipe(from: Option<AddressSpace>, dst: Tile<'_>) -> Pipe {
    match (from, dst.space()) {
        (Some(Acc), _) => Pipe::Fix,
        (Some(Vec), Vec) => Pipe::V,
        (Some(Vec), _) => Pipe::Mte3,
        (_, Scaling) if !dst.element().is(E::E8M0) => Pipe::Fix,
        _ => Pipe::Mte1,
    }
}

/// An op that quantizes an accumulator overwrites the register that queues take their scales from.
pub(crate) fn sets_scale_registers<'a>(
    model: &mut Model<'a>,
    scales: Option<Value<'a>>,
    scalar: Option<Value<'a>>,
) {
    let register = scales.map(|_| Register::QuantVector).or(scalar.map(|_| Register::QuantScalar));
    if register.is_some() {
        model.step(Pipe::Fix).works_in(register);
    }
}

/// The register of `pto.timg2col` that a3 overwrites to move a factor from mat.
fn image_register_used(src: Tile<'_>, dst: Tile<'_>) -> Option<Register> {
    let transposes = src.ty.config.slayout != dst.ty.config.slayout;
    let has_bytes = src.element().bytes() == 1;
    match dst.space() {
        _ if src.check.is_a5() || src.space() != Mat => None,
        Left if src.ty.rows > 1 && !(transposes && has_bytes) => Some(Register::ImageSizeA),
        Right if transposes && !has_bytes => Some(Register::ImageSizeB),
        _ => None,
    }
}

fn copy_steps<'a>(model: &mut Model<'a>, src: Tile<'a>, dst: Tile<'a>) {
    model.runs_on(pipe(Some(src.space()), dst));
    if let Some(register) = image_register_used(src, dst) {
        model.step(Pipe::Mte1).works_in(register);
    }
}

fn move_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (mov, keys) = (TMov(check.op), TMov::OPERANDS);
    let [src, dst] = tiles!(check, TMov { src, dst });
    if mov.fp().is_some_and(|fp| space_of(fp) != Some(Scaling)) {
        // Rearranging exponents along axis 1 uses the scratch tile, and pads the source in place.
        if mov.grp_axis() == Some(MxGroupAxis::Axis0) {
            model.ignores(keys.fp);
        } else {
            model.set_access(keys.fp, Access::Scratch);
            model.set_access(keys.src, Access::Update);
        }
        return;
    }
    copy_steps(model, src, dst);
    sets_scale_registers(model, mov.fp(), mov.pre_quant_scalar());
    if src.layout() == dst.layout() {
        model.share_by_default(Sharing::InPlace);
    }
}

fn extract_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (extract, [dst]) = (TExtract(check.op), tiles!(check, TExtract { dst }));
    // Producers put the result on the very window that it is taken from.
    model.share_by_default(Sharing::Allowed);
    let Some(src) = check.tile("src", extract.src()) else { return model.runs_on(Pipe::Mte1) };
    copy_steps(model, src, dst);
    sets_scale_registers(model, extract.fp(), extract.pre_quant_scalar());
    if (src.space(), dst.space()) == (Vec, Vec) && dst.ty.valid() == [1, 1] {
        model.scalar_step_within_vector();
    }
}

fn insert_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (insert, [src, dst]) = (TInsert(check.op), tiles!(check, TInsert { src, dst }));
    copy_steps(model, src, dst);
    model.writes_part_of(dst);
    sets_scale_registers(model, insert.fp(), insert.pre_quant_scalar());
    if (src.space(), dst.space()) == (Vec, Vec) && src.ty.valid() == [1, 1] {
        model.scalar_step_within_vector();
    }
}

fn fill_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, dst] = tiles!(check, TFillPad { src, dst });
    if dst.space() == Mat {
        // The library only clears the padding of `dst`, and copies nothing.
        model.runs_on(Pipe::Mte2);
        return model.share(dst, src, Sharing::Same);
    }
    model.share(dst, src, Sharing::InPlace);
    if !check.is_a5() && src.element().bytes() == 1 {
        // The scalar pipe pads the rest of each row's last block, and no flag follows.
        model.step(Pipe::V).reads(src).writes(dst);
        model.flag(Pipe::V, Pipe::S, 0);
        model.step(Pipe::S).writes(dst);
        model.step(Pipe::V).writes(dst);
    }
}
