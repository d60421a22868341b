//! What the two ends of a queue must agree on: splitting, flags and the buffer's address.

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;
use tilir_ir::{Attr, AttrId, Diagnostic, Op, OpId, Result, TypeId, Value, ensure};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};
use tilir_pto::marks::FRONTEND_ID;
use tilir_pto::ops::{self, CUBE_TO_VECTOR, ImportReservedBuffer, VECTOR_TO_CUBE};

use super::{before, function_of, integer, operand};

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
        let function = match op.cast::<ImportReservedBuffer<'_>>() {
            Some(import) => import.peer_func(),
            None => function_of(op).symbol_name().filter(|_| op.is(&ops::RESERVE_BUFFER))?,
        };
        Some(Self { function: function.id(), buffer: op.attr("name")?.id() })
    }
}

/// What tells that two ops open the same queue.
#[derive(PartialEq, Eq, Hash)]
enum Link {
    Buffer(BufferName, i64),
    /// A queue that is only in global memory has no buffer to go by.
    Id(i64, i64),
}

fn number(op: Op<'_>, name: &str) -> Option<i64> {
    op.attr(name).and_then(Attr::as_i64)
}

fn links(opener: Op<'_>) -> Vec<Link> {
    let directions = number(opener, "dir_mask").unwrap_or(0);
    let Some(local) = operand(opener, "local_addr") else {
        return Vec::from_iter(number(opener, FRONTEND_ID).map(|id| Link::Id(id, directions)));
    };
    let used = [CUBE_TO_VECTOR, VECTOR_TO_CUBE].into_iter().filter(|bit| directions & bit != 0);
    let buffers = [local].into_iter().chain(operand(opener, "peer_local_addr")).zip(used);
    buffers.filter_map(|(buffer, bit)| Some(Link::Buffer(BufferName::of(buffer)?, bit))).collect()
}

/// The ops that open each queue, in the order of the input.
fn queues(module: Op<'_>) -> Vec<Vec<Op<'_>>> {
    let opens =
        |op: &Op<'_>| op.is(&ops::INITIALIZE_L2L_PIPE) || op.is(&ops::INITIALIZE_L2G2L_PIPE);
    let openers: Vec<_> = module.walk().filter(opens).collect();
    let (mut same, mut first_with) = (UnionFind::new(openers.len()), HashMap::new());
    for (index, &opener) in openers.iter().enumerate() {
        for link in links(opener) {
            same.union(index, *first_with.entry(link).or_insert(index));
        }
    }
    let (mut queues, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
    for (opener, label) in openers.into_iter().zip(same.into_labeling()) {
        let place = *places.entry(label).or_insert(queues.len());
        queues.resize_with(queues.len().max(place + 1), Vec::new);
        queues[place].push(opener);
    }
    queues
}

/// The value that all `claims` have, if there are any. `differs` words the error for two that don't.
fn agreed<'a, T: Copy + PartialEq>(
    mut claims: impl Iterator<Item = (Op<'a>, T)>,
    differs: impl FnOnce(T, T) -> String,
) -> Result<Option<T>> {
    let Some((first, wanted)) = claims.next() else { return Ok(None) };
    match claims.find(|claim| claim.1 != wanted) {
        Some((op, own)) => {
            Err(op.error(differs(own, wanted)).with_note(first.loc(), "the other is here"))
        }
        None => Ok(Some(wanted)),
    }
}

pass! {
    /// Sets `nosplit` at both ends of each queue, by whether its entries are split.
    pub struct InferQueueSplits: "pto-infer-validate-pipe-init" {}
}

impl Pass for InferQueueSplits {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let mut settings = Vec::new();
        for ends in queues(cx.op()) {
            let declared =
                ends.iter().filter_map(|&end| Some((end, end.attr("nosplit")?.as_bool()?)));
            let users = ends.iter().flat_map(|end| end.result(0).users());
            let used = users.filter_map(|user| Some((user, number(user, "split")? == 0)));
            let is_whole = agreed(declared.chain(used), |own, other| {
                let [own, other] = [own, other].map(|whole| if whole { "whole" } else { "split" });
                format!("takes its queue's entries {own}, but another op takes them {other}")
            })?;
            let is_whole = AttrId::from_bool(is_whole.unwrap_or(false));
            settings.extend(ends.iter().map(|end| (end.id(), is_whole)));
        }
        settings.into_iter().for_each(|(end, value)| cx.ir.set_attr(end, "nosplit", value));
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
            cx.ir.set_attr(end, "flag_base", cx.ir.ctx().int_attr(TypeId::I32, flag));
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
        module.walk().filter(names).filter_map(|op| Some((op, BufferName::of(op.result(0))?)));
    let named: Vec<_> = named.collect();
    let mut bases = HashMap::new();
    for &(op, name) in named.iter().filter(|(op, _)| op.is(&ops::RESERVE_BUFFER)) {
        let base = number(op, "base");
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

/// The first flag of each op that opens a queue. Queues with an end in one function share none.
fn first_flags(module: Op<'_>) -> Result<Vec<(OpId, i64)>> {
    let mut queues = queues(module)
        .into_iter()
        .map(|ends| Ok((given_flag(&ends)?, ends)))
        .collect::<Result<Vec<_>>>()?;
    queues.sort_by_cached_key(|(given, ends)| {
        let id = ends.iter().filter_map(|&end| number(end, FRONTEND_ID)).min();
        (given.is_none(), id.is_none(), id, id.and(number(ends[0], "dir_mask")))
    });
    let (mut taken, mut flags) = (HashMap::<OpId, u32>::new(), Vec::new());
    for (given, ends) in queues {
        let functions = || ends.iter().map(|&end| function_of(end).id());
        let busy = functions().filter_map(|function| taken.get(&function)).fold(0, |a, b| a | b);
        let width = 2 * number(ends[0], "dir_mask").unwrap_or(0).count_ones();
        let mask = |first: i64| ((1 << width) - 1) << first;
        let choices = given.map_or(0..=FLAG_COUNT - i64::from(width), |first| first..=first);
        let first = choices.step_by(2).find(|&first| busy & mask(first) == 0);
        let first = first.ok_or_else(|| out_of_flags(ends[0], given, width))?;
        functions().for_each(|function| *taken.entry(function).or_default() |= mask(first));
        flags.extend(ends.iter().map(|end| (end.id(), first)));
    }
    Ok(flags)
}

fn out_of_flags(end: Op<'_>, given: Option<i64>, width: u32) -> Diagnostic {
    end.error(match given {
        Some(first) => {
            format!("needs {width} flags from {first} on, but another queue has one of them")
        }
        None => format!(
            "needs {width} flags between cores, but other queues leave too few of the {FLAG_COUNT}"
        ),
    })
}

/// Checks that the ends of a queue fit together, and returns the first flag if they name one.
fn given_flag(ends: &[Op<'_>]) -> Result<Option<i64>> {
    let same = |name: &'static str| {
        let claims = ends.iter().filter_map(|&end| Some((end, number(end, name)?)));
        agreed(claims, |own, other| {
            format!("has {name} = {own}, but its queue's other end has {other}")
        })
    };
    for name in ["dir_mask", "slot_size", "slot_num", "local_slot_num"] {
        same(name)?;
    }
    let (first, flag) = (ends[0], same("flag_base")?);
    if operand(first, "local_addr").is_none() {
        return Ok(flag);
    }
    if links(first).is_empty() {
        ensure!(
            first,
            flag.is_some(),
            "needs a 'flag_base', or a reserved buffer that leads to its other end"
        );
    } else {
        ensure!(
            first,
            ends.len() == 2 && function_of(first) != function_of(ends[1]),
            "needs one other function that opens a queue on the same buffer"
        );
    }
    Ok(flag)
}
