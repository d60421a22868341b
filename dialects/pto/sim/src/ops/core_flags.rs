//! Ops that order cores.

use tilir_ir::interpret::Result;
use tilir_ir::match_op;
use tilir_pto::ops::*;
use tilir_pto::{KernelKind, SyncCoreType};

use crate::execution::Execution;
use crate::signals::{Cores, Flag};

/// On the cube core of a5, the flags from this one on belong to the second vector core.
const SECOND_VECTOR_CORE: i64 = 16;

/// Who takes part in a flag of the device.
const ACROSS_BLOCKS: i64 = 0;
const BETWEEN_VECTOR_CORES: i64 = 1;
const BETWEEN_KINDS: i64 = 2;

super::evaluations! {
    SYNC_SET => |x| signal_device(x, CoreFlag(x.op).ffts_mode().unwrap_or(BETWEEN_KINDS)),
    SET_CROSS_BLOCK => |x| signal_device(x, SetCrossBlock(x.op).ffts_mode()),
    SET_INTRA_BLOCK => |x| if x.arch().is_a5() { signal_block(x) } else { signal_device(x, BETWEEN_KINDS) },
    SYNC_WAIT | WAIT_CROSS_BLOCK => |x| x.wait(Flag::Device(event_id(x)?)).map(drop),
    WAIT_INTRA_BLOCK => |x| x.wait(x.arch().choose(Flag::Device(event_id(x)?), Flag::Block(event_id(x)?))).map(drop),
    SYNCALL => barrier,
}

fn event_id(x: &Execution<'_, '_>) -> Result<i64> {
    let (constant, operand) = match_op!(x.op, {
        it @ CoreFlag => (it.event_id(), CoreFlag::OPERANDS.event_id_dyn),
        it @ SetCrossBlock => (it.event_id(), SetCrossBlock::OPERANDS.event_id_dyn),
        _ => (BlockFlag(x.op).event_id(), BlockFlag::OPERANDS.event_id_dyn),
    });
    constant.map_or_else(|| x.int(operand), Ok)
}

/// The cores of all blocks that are not of a kind.
fn all_except(x: &Execution<'_, '_>, kind: Option<KernelKind>) -> Cores {
    (0..x.device.cores.len())
        .filter(|&index| kind.is_none() || x.device.cores[index].kind != kind)
        .collect()
}

fn signal_device(x: &mut Execution<'_, '_>, mode: i64) -> Result<()> {
    let own = x.core();
    let peers = |is_peer: &dyn Fn(usize) -> bool| {
        let cores = x
            .device
            .cores
            .iter()
            .enumerate()
            .filter(|(_, core)| core.kind == own.kind && is_peer(core.block));
        let cores: Cores = cores.map(|(index, _)| index).collect();
        [cores.clone(), cores]
    };
    let [senders, receivers] = match mode {
        ACROSS_BLOCKS => peers(&|_| true),
        BETWEEN_VECTOR_CORES => peers(&|block| block == own.block),
        _ => x.own_and_other_cores()?,
    };
    x.signal(Flag::Device(event_id(x)?), &senders, &receivers)
}

fn signal_block(x: &mut Execution<'_, '_>) -> Result<()> {
    let (id, core, [_, others]) = (event_id(x)?, x.core(), x.own_and_other_cores()?);
    let (id, receiver) = match core.kind {
        Some(KernelKind::Cube) => {
            (id % SECOND_VECTOR_CORE, others.get((id / SECOND_VECTOR_CORE) as usize))
        }
        _ => (id.saturating_add(SECOND_VECTOR_CORE * core.subblock as i64), others.first()),
    };
    x.signal(Flag::Block(id), &[x.step.core()], receiver.copied().as_slice())
}

fn barrier(x: &mut Execution<'_, '_>) -> Result<()> {
    let left_out = match SyncAll(x.op).core_type() {
        SyncCoreType::AivOnly => Some(KernelKind::Cube),
        SyncCoreType::AicOnly => Some(KernelKind::Vector),
        SyncCoreType::Mix => None,
    };
    if left_out.is_some() && x.core().kind == left_out {
        return Ok(());
    }
    if x.device.signals.at_barrier.insert(x.step.core()) {
        let cores = all_except(x, left_out);
        x.signal(Flag::Barrier, &cores, &cores)?;
    }
    if x.wait(Flag::Barrier)? {
        x.device.signals.at_barrier.remove(&x.step.core());
    }
    Ok(())
}
