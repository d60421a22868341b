//! What the two ends of a queue must agree on: splitting, flags and the buffer's address.

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;
use tilir_ir::{AttrId, Diagnostic, Op, OpId, Result, TypeId, Value, ensure, match_op};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};

use tilir_pto::folded_int;
use tilir_pto::ops::{
    self, CUBE_TO_VECTOR, GlobalPipe, ImportReservedBuffer, LocalPipe, QueueInit, ReserveBuffer,
    SyncAll, VECTOR_TO_CUBE,
};

use super::queue_slots::check_queue;
use super::{before, function_of, integer};

/// The flags between the cores of a block.
const FLAG_COUNT: i64 = 16;

/// A reserved buffer, as other functions name it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BufferName {
    pub function: AttrId,
    pub buffer: AttrId,
}

impl BufferName {
    /// The buffer whose address a value is.
    pub fn of(address: Value<'_>) -> Option<Self> {
        let op = address.defining_op()?;
        let (function, buffer) = match_op!(op, {
            import @ ImportReservedBuffer => (import.peer_func(), import.name()),
            reserve @ ReserveBuffer => (function_of(op).symbol_name()?, reserve.name()),
            _ => return None,
        });
        Some(Self { function: function.id(), buffer: op.ctx().string_attr(buffer) })
    }
}

/// Two ops open the same queue if they have a key in common.
#[derive(PartialEq, Eq, Hash)]
enum QueueKey {
    Buffer {
        name: BufferName,
        direction: i64,
    },
    /// For a queue that is only in global memory, and so has no buffer.
    Id {
        id: i64,
        directions: i64,
    },
}

fn queue_keys(init: &QueueInit<'_>) -> Vec<QueueKey> {
    let directions = init.dir_mask;
    let Some(local) = init.local_addr else {
        return Vec::from_iter(init.front_end_id().map(|id| QueueKey::Id { id, directions }));
    };
    let used = [CUBE_TO_VECTOR, VECTOR_TO_CUBE].into_iter().filter(|bit| directions & bit != 0);
    let buffers = [local].into_iter().chain(init.peer_local_addr).zip(used);
    buffers
        .filter_map(|(buffer, direction)| {
            Some(QueueKey::Buffer { name: BufferName::of(buffer)?, direction })
        })
        .collect()
}

/// The ops that open each queue, in the order of the input.
fn queues(module: Op<'_>) -> Vec<Vec<QueueInit<'_>>> {
    let inits: Vec<_> = module.walk().filter_map(QueueInit::of).collect();
    let (mut classes, mut first_with_key) = (UnionFind::new(inits.len()), HashMap::new());
    for (index, init) in inits.iter().enumerate() {
        for key in queue_keys(init) {
            classes.union(index, *first_with_key.entry(key).or_insert(index));
        }
    }
    let (mut queues, mut index_of_class) = (Vec::<Vec<_>>::new(), HashMap::new());
    for (init, class) in inits.into_iter().zip(classes.into_labeling()) {
        let index = *index_of_class.entry(class).or_insert(queues.len());
        queues.resize_with(queues.len().max(index + 1), Vec::new);
        queues[index].push(init);
    }
    queues
}

/// The value that all the ops have, if there are any. `describe` words the error for two that
/// differ.
fn common_value<'a, T: Copy + PartialEq>(
    mut values: impl Iterator<Item = (Op<'a>, T)>,
    describe: impl FnOnce(T, T) -> String,
) -> Result<Option<T>> {
    let Some((first, expected)) = values.next() else { return Ok(None) };
    match values.find(|&(_, value)| value != expected) {
        Some((op, found)) => {
            Err(op.error(describe(found, expected)).with_note(first.loc(), "the other is here"))
        }
        None => Ok(Some(expected)),
    }
}

pass! {
    /// Sets `nosplit` on both ends of each queue, according to whether its entries are split.
    ///
    /// It also checks that no slot is overwritten too early, fits the local slots and their buffer to
    /// each other, and on a5 converts rows that the cube core pops as boxes.
    pub struct InferQueueSplits: "pto-infer-validate-pipe-init" {}
}

impl Pass for InferQueueSplits {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (mut settings, mut repairs) = (Vec::new(), Vec::new());
        for ends in queues(cx.op()) {
            let declared = ends.iter().filter_map(|end| Some((end.op, end.nosplit?)));
            let users = ends.iter().flat_map(|end| end.pipe.users());
            let transfers = users.filter(|&user| QueueInit::used_by(user).is_some());
            let used = transfers.map(|transfer| (transfer, ops::split_of(transfer) == 0));
            let is_whole = common_value(declared.chain(used), |own, other| {
                let [own, other] = [own, other].map(|whole| if whole { "whole" } else { "split" });
                format!("takes its queue's entries {own}, but another op takes them {other}")
            })?;
            settings.extend(ends.iter().map(|end| (end.op.id(), is_whole.unwrap_or(false))));
            check_queue(&ends, &mut repairs)?;
        }
        for (end, is_whole) in settings {
            let is_local = cx.ir.op(end).is(&ops::INITIALIZE_L2L_PIPE);
            let key = if is_local { LocalPipe::ATTRS.nosplit } else { GlobalPipe::ATTRS.nosplit };
            cx.ir.set(end, key, is_whole);
        }
        repairs.into_iter().try_for_each(|repair| repair.apply(cx.ir))?;
        Ok(())
    }
}

pass! {
    /// Gives each queue its flags between cores, and turns reserved buffers into their addresses.
    pub struct ResolveReservedBuffers: "pto-resolve-reserved-buffers" {}
}

impl Pass for ResolveReservedBuffers {
    const ANCHOR: Option<&str> = Some("builtin.module");
    const PREREQUISITES: &[Prerequisite] =
        &[Prerequisite::after("pto-plan-memory", "that gives reserved buffers their addresses")];

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (addresses, flags) = (addresses(cx.op())?, first_flags(cx.op())?);
        for (end, flag) in flags {
            let is_local = cx.ir.op(end).is(&ops::INITIALIZE_L2L_PIPE);
            let key =
                if is_local { LocalPipe::ATTRS.flag_base } else { GlobalPipe::ATTRS.flag_base };
            cx.ir.set(end, key, flag);
        }
        for (op, address) in addresses {
            let address = integer(&mut before(cx.ir, op), TypeId::I32, address);
            cx.ir.replace_op(op, &[address]);
        }
        Ok(())
    }
}

/// The address that each op that reserves or imports a buffer stands for.
fn addresses(module: Op<'_>) -> Result<Vec<(OpId, i64)>> {
    let names = |op: &Op<'_>| op.is(&ops::RESERVE_BUFFER) || op.is(&ops::IMPORT_RESERVED_BUFFER);
    let named =
        module.walk().filter(names).filter_map(|op| Some((op, BufferName::of(op.only_result())?)));
    let named: Vec<_> = named.collect();
    let mut bases = HashMap::new();
    for &(op, name) in named.iter().filter(|(op, _)| op.is(&ops::RESERVE_BUFFER)) {
        let base = ReserveBuffer(op).base();
        let base = base.ok_or_else(|| op.error("has no 'base'; run pto-plan-memory first"))?;
        let is_new = bases.insert(name, base).is_none();
        ensure!(
            op,
            is_new,
            "has the name of a buffer in another module's function of the same name"
        );
    }
    let address = |(op, name): (Op<'_>, BufferName)| {
        let [function, buffer] =
            [name.function, name.buffer].map(|name| op.ctx().attr(name).brief());
        let missing =
            || op.error(format_args!("imports {buffer}, which no function {function} reserves"));
        Ok((op.id(), *bases.get(&name).ok_or_else(missing)?))
    };
    named.into_iter().map(address).collect()
}

/// The first flag of each op that opens a queue. Two queues that have an end in the same function
/// get different flags, and none gets one that such a function uses otherwise.
fn first_flags(module: Op<'_>) -> Result<Vec<(OpId, i64)>> {
    let mut queues = queues(module)
        .into_iter()
        .map(|ends| Ok((given_flag(&ends)?, ends)))
        .collect::<Result<Vec<_>>>()?;
    queues.sort_by_cached_key(|(given, ends)| {
        let id = ends.iter().filter_map(QueueInit::front_end_id).min();
        (given.is_none(), id.is_none(), id, id.map(|_| ends[0].dir_mask))
    });
    let (mut taken, mut flags) = (HashMap::<OpId, u32>::new(), Vec::new());
    let others = other_flags(module)?;
    for (given, ends) in queues {
        let functions = || ends.iter().map(|end| function_of(end.op).id());
        let busy_in = |function| {
            let other = others.get(&function).copied().unwrap_or_default();
            // A kernel that names a queue's flags may also signal them on purpose.
            let own = if given.is_some() { 0 } else { other.own };
            taken.get(&function).unwrap_or(&0) | other.sync_all | own
        };
        let busy = functions().map(busy_in).fold(0, |a, b| a | b);
        let width = 2 * ends[0].dir_mask.count_ones();
        let mask = |first: i64| ((1 << width) - 1) << first;
        let choices = given.map_or(0..=FLAG_COUNT - i64::from(width), |first| first..=first);
        let first = choices.step_by(2).find(|&first| busy & mask(first) == 0);
        let first = first.ok_or_else(|| out_of_flags(ends[0].op, given, width))?;
        functions().for_each(|function| *taken.entry(function).or_default() |= mask(first));
        flags.extend(ends.iter().map(|end| (end.op.id(), first)));
    }
    Ok(flags)
}

/// The flags between cores that a function uses outside its queues, a bit for each.
#[derive(Clone, Copy, Default)]
struct OtherFlags {
    sync_all: u32,
    /// Those that it sets or awaits itself.
    own: u32,
}

fn other_flags(module: Op<'_>) -> Result<HashMap<OpId, OtherFlags>> {
    let (mut flags, mut own) = (HashMap::<_, OtherFlags>::new(), Vec::new());
    for op in module.walk() {
        if let Some(sync) = op.cast::<SyncAll<'_>>() {
            flags.entry(function_of(op).id()).or_default().sync_all |= sync.core_flags();
        } else if let Some((_, id)) = ops::core_flag_of(op) {
            // On a5, a cube core adds 16 to reach its second vector core.
            let id = id.or_else(|| op.operands().find_map(folded_int));
            own.extend(id.map(|id| (op, id.rem_euclid(FLAG_COUNT))));
        }
    }
    for (op, id) in own {
        let flags = flags.entry(function_of(op).id()).or_default();
        ensure!(
            op,
            flags.sync_all & 1 << id == 0,
            "uses flag {id} between cores, whose signals a pto.syncall of its function would take"
        );
        flags.own |= 1 << id;
    }
    Ok(flags)
}

fn out_of_flags(end: Op<'_>, given: Option<i64>, width: u32) -> Diagnostic {
    end.error(match given {
        Some(first) => {
            format!("needs {width} flags from {first} on, but another queue or a pto.syncall has one of them")
        }
        None => format!(
            "needs {width} flags between cores, but other ops leave too few of the {FLAG_COUNT}"
        ),
    })
}

/// Checks that the ends of a queue fit together, and returns the first flag if they name one.
fn given_flag(ends: &[QueueInit<'_>]) -> Result<Option<i64>> {
    let same = |name: &str, get: fn(&QueueInit<'_>) -> Option<i64>| {
        let values = ends.iter().filter_map(|end| Some((end.op, get(end)?)));
        common_value(values, |own, other| {
            format!("has {name} = {own}, but its queue's other end has {other}")
        })
    };
    same("dir_mask", |end| Some(end.dir_mask))?;
    same("slot_size", |end| Some(end.slot_size))?;
    same("slot_num", |end| Some(end.slot_num))?;
    same("local_slot_num", |end| end.local_slot_num)?;
    let (first, flag) = (ends[0].op, same("flag_base", |end| end.flag_base)?);
    if ends[0].local_addr.is_none() {
        return Ok(flag);
    }
    if queue_keys(&ends[0]).is_empty() {
        ensure!(
            first,
            flag.is_some(),
            "needs a 'flag_base', or a reserved buffer that leads to its other end"
        );
    } else {
        ensure!(
            first,
            ends.len() == 2 && function_of(first) != function_of(ends[1].op),
            "needs one other function that opens a queue on the same buffer"
        );
    }
    Ok(flag)
}
