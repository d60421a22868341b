//! Sets a register again where another op has overwritten it before its reader.

use hashbrown::HashMap;
use tilir_ir::interfaces::Loop;
use tilir_ir::{Ir, Mapping, Op, OpId, Position, Result};
use tilir_pto::device::{Model, Place, Register};
use tilir_pto::{Access, Arch};

/// The ops that change one register, each list in the order of the text and with its op's number.
#[derive(Default)]
struct Writers<'a> {
    setters: Vec<(usize, Op<'a>)>,
    /// Those that leave nothing of use in it.
    clobbers: Vec<(usize, Op<'a>)>,
}

pub(super) fn restore(ir: &mut Ir, function: OpId, arch: Arch) -> Result {
    for (setter, reader) in lost_settings(ir.op(function), arch)? {
        let copy = ir.clone_op(setter, &mut Mapping::default());
        ir.insert(copy, Position::Before(reader));
    }
    Ok(())
}

/// Each op whose setting may be overwritten before a reader, with that reader.
fn lost_settings(function: Op<'_>, arch: Arch) -> Result<Vec<(OpId, OpId)>> {
    let (mut writers, mut readers) = (HashMap::<Register, Writers<'_>>::new(), Vec::new());
    let tile_ops =
        function.walk().enumerate().filter(|(_, op)| op.dialect_name() == tilir_pto::DIALECT.name);
    for (time, op) in tile_ops {
        for access in Model::on(op, arch).accesses() {
            let Place::Register(register) = access.place else { continue };
            match access.access {
                Access::Read | Access::Update => readers.push((time, op, register)),
                Access::Write => writers.entry(register).or_default().setters.push((time, op)),
                Access::Scratch => writers.entry(register).or_default().clobbers.push((time, op)),
            }
        }
    }
    let mut lost = Vec::new();
    for (time, reader, register) in readers {
        let Some(Writers { setters, clobbers }) = writers.get(&register) else { continue };
        let earlier = setters.partition_point(|&(at, _)| at < time);
        let Some(&(set_at, setter)) = setters[..earlier].last() else { continue };
        let is_inside = |op: Op<'_>, outer: Op<'_>| op.ancestors().any(|it| it.id() == outer.id());
        let block_of = |op: Op<'_>| op.block().map(|block| block.id());
        let dominates = std::iter::once(reader)
            .chain(reader.ancestors())
            .any(|it| block_of(it) == block_of(setter));
        // In a loop that starts after the setter, the ops after the reader come before it too.
        let loops = reader.ancestors().filter(|it| it.interface::<Loop>().is_some());
        let repeated = loops.filter(|&it| !dominates || !is_inside(setter, it)).last();
        let repeats = |op| repeated.is_some_and(|it| is_inside(op, it));
        let since = if dominates { set_at } else { setters[0].0 };
        let [first, next] = [since, time].map(|it| clobbers.partition_point(|&(at, _)| at < it));
        let between = clobbers[first..next].last();
        let Some(&(_, clobber)) = between.or(clobbers.get(next).filter(|&&(_, op)| repeats(op)))
        else {
            continue;
        };
        let is_only_setter = dominates && setters.get(earlier).is_none_or(|&(_, op)| !repeats(op));
        let only_sets = Model::on(setter, arch)
            .accesses()
            .iter()
            .all(|access| matches!(access.place, Place::Register(_)) || !access.access.writes());
        if !is_only_setter || !only_sets {
            let error = reader.error(format_args!(
                "needs {register}, which another op overwrites on {arch}; set it right before this op"
            ));
            return Err(error.with_note(clobber.loc(), "this overwrites it"));
        }
        lost.push((setter.id(), reader.id()));
    }
    lost.dedup();
    Ok(lost)
}
