//! The queues between the cube and the vector cores.

use hashbrown::HashMap;
use tilir_ir::{AttrId, Block, Op, Result, TypeId};
use tilir_pto::ops::*;
use tilir_pto::{FixpipeLayout, FixpipeQuant, FixpipeRelu, PushEpilogue, TileType, marks};

use crate::enums::spelled;
use crate::template::template;
use crate::types::scalar_name;
use crate::writer::Rule::{Custom, Statements};
use crate::writer::{Rules, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&INITIALIZE_L2G2L_PIPE, &INITIALIZE_L2L_PIPE], Custom(initialize)),
    (&[&TALLOC, &TPUSH, &TPOP, &TFREE], Custom(transfer)),
    (&[&SET_QUANT_SCALAR], Custom(choose_scale)),
    (&[&SET_QUANT_VECTOR], Statements("@($scaling_tile)")),
];

/// What both ends of a queue have in common, and other queues do not.
type QueueKey = (Option<PushEpilogue>, Option<i64>, [Option<AttrId>; 2]);

/// The element that each queue with an epilogue delivers.
pub(crate) type Consumers = HashMap<QueueKey, TypeId>;

fn key(init: &QueueInit<'_>) -> QueueKey {
    let peer =
        [marks::PEER_FUNCTION, marks::PEER_BUFFER].map(|mark| Some(init.op.attr(mark)?.id()));
    (init.acc_push_epilogue, init.flag_base, peer)
}

fn initialize<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let Some(init) = QueueInit::of(op) else { return Ok(()) };
    let global = init.gm_addr;
    let [own, peer] = [init.local_addr, init.peer_local_addr]
        .map(|buffer| buffer.map_or("0".into(), |buffer| w.text(buffer)));
    let through = if global.is_some() && w.arch.is_a5() { "_GM" } else { "" };
    let (direction, buffers) = match init.dir_mask {
        CUBE_TO_VECTOR => (format!("C2V{through}"), format!("{own}, 0")),
        VECTOR_TO_CUBE => (format!("V2C{through}"), format!("0, {own}")),
        _ => ("BOTH".to_owned(), format!("{own}, {peer}")),
    };
    let flags = w.expression(op, template!(GlobalPipe | LocalPipe, "$flag_base"))?;
    let slots = w.expression(op, match global {
        Some(_) => template!(GlobalPipe, "$slot_size, $slot_num, {local_slot_num?$local_slot_num|$slot_num}, {nosplit?$nosplit|false}"),
        None => template!(LocalPipe, "$slot_size, $slot_num, 2, {nosplit?$nosplit|false}"),
    })?;
    let ty = format!("TPipe<{flags}, Direction::DIR_{direction}, {slots}>");
    let memory = global.map_or("nullptr".into(), |memory| w.pointer(memory));
    let name = w.name(init.pipe);
    put!(w, "auto {name} = {ty}({memory}, {buffers});");
    w.set_type(init.pipe, ty.into());
    Ok(())
}

fn transfer<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    const SPLITS: [&str; 5] =
        ["NO_SPLIT", "UP_DOWN", "LEFT_RIGHT", "UP_DOWN_ODD", "LEFT_RIGHT_ODD"];
    let init = QueueInit::used_by(op).filter(|_| op.is(&TPUSH));
    let epilogue = init.and_then(|init| init.acc_push_epilogue);
    let mode = match epilogue {
        Some(epilogue) => {
            if let Some(init) = init.filter(|_| epilogue.quant.takes_scalar()) {
                set_scale(w, op, &init)?;
            }
            let (layout, quant) =
                (spelled!(FixpipeLayout, epilogue.layout), spelled!(FixpipeQuant, epilogue.quant));
            w.alias(
                "Epilogue",
                format!(
                    "FixpipeParams<{layout}, {quant}, {}>",
                    spelled!(FixpipeRelu, epilogue.relu)
                ),
            )
            .to_string()
        }
        None => {
            let split = usize::try_from(split_of(op)).ok().and_then(|split| SPLITS.get(split));
            format!(
                "TileSplitAxis::TILE_{}",
                split.ok_or_else(|| op.error("needs a split from 0 to 4"))?
            )
        }
    };
    let [start, end] = if op.is(&TPUSH) || op.is(&TPOP) {
        [
            template!(TPush | TPop, "@<#pipe_handle, #tile"),
            template!(
                TPush | TPop,
                "($pipe_handle, $tile{aiv_subblockid?, int32_t($aiv_subblockid)})"
            ),
        ]
    } else {
        [
            template!(TAlloc | TFree, "@<#pipe_handle{entry?, #entry}"),
            template!(TAlloc | TFree, "($pipe_handle{entry?, $entry})"),
        ]
    };
    let (start, end) = (w.expression(op, start)?, w.expression(op, end)?);
    put!(w, "{start}, {mode}>{end};");
    Ok(())
}

/// All queues share one register for a scale, so it is written before each push instead of here.
fn choose_scale<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    w.current.scales.insert((op.block().map(Block::id), pipe_id(op)), SetQuantScalar(op).scale());
    Ok(())
}

/// Sets the scale for a push onto the queue of `init`, encoded for the element that the other core
/// pops.
fn set_scale<'a>(w: &mut Writer<'a>, push: Op<'a>, init: &QueueInit<'a>) -> Result {
    let (module, id) = (w.module, init.front_end_id().unwrap_or(0));
    let scale = push
        .ancestors()
        .find_map(|around| w.current.scales.get(&(around.block().map(Block::id), id)).copied());
    let scale = scale.ok_or_else(|| push.error("needs a 'pto.set_quant_scalar' before it"))?;
    let consumers = w.consumers.get_or_insert_with(|| {
        let popped = |pop: TPop<'_>| {
            Some((
                key(&QueueInit::used_by(pop.0)?),
                pop.tile().ty().downcast::<TileType>()?.element,
            ))
        };
        module.walk().filter_map(Op::cast).filter_map(popped).collect()
    });
    let element = consumers.get(&key(init)).ok_or_else(|| {
        push.error("needs a function that pops tiles from its queue, to know what it scales to")
    })?;
    let element = scalar_name(w.ctx.ty(*element), push.loc())?;
    put!(w, "SET_QUANT_SCALAR<{element}>({});", w.text(scale));
    Ok(())
}
