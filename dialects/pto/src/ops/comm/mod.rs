//! Ops that move data between devices and wait for it. They touch more than their operands, so
//! they declare no precise effects, and nothing moves across them.

mod device;

use tilir_ir::interfaces::Effects;
use tilir_ir::prelude::*;

use super::kernel::{is_in_simt, kernel_kind};
use crate::HandleType;
use crate::attrs::UI32Attr;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::enums::*;
use crate::roles::*;
use crate::syntax::collective;

/// The bytes of scratch with which a session can fill its queues from many threads.
const URMA_SCRATCH_BYTES: i64 = 1184;

const ASYNC_COPY: &str = "`(` $dst `,` $src `,` $session `:` type($dst) `,` type($src) `,` type($session) `)` attr-dict `->` type($event)";
const STAGED_COPY: &str = "`(` $dst `,` $src `,` `buf` `(` $ping (`,` $pong^)? `)`
    `:` type($dst) `,` type($src) `,` type($ping) (`,` type($pong)^)? `)` attr-dict";

ops! {
    pub(crate) static COMM in "pto";

    /// `pto.comm.tput`
    TPut {
        operands { dst: VIEW => OUTPUT, src: VIEW => INPUT, ping: TILE => SCRATCH, pong[?]: TILE => SCRATCH }
        attrs { atomic_type as "atomicType": AtomicType = AtomicType::AtomicNone }

        /// Copies local memory to another device, through one or two tiles.
        COMM_TPUT = "comm.tput".with(&device::STAGED).format(STAGED_COPY).verify(|op| staged_copy(op, TPut(op).dst(), TPut(op).src()));
    }

    /// `pto.comm.tget`
    TGet {
        operands { dst: VIEW => OUTPUT, src: VIEW => INPUT, ping: TILE => SCRATCH, pong[?]: TILE => SCRATCH }

        /// Copies another device's memory to local memory, through one or two tiles.
        COMM_TGET = "comm.tget".with(&device::STAGED).format(STAGED_COPY).verify(|op| staged_copy(op, TGet(op).dst(), TGet(op).src()));
    }

    /// A copy from the root to a group of devices.
    Distribute {
        operands { src: VIEW => INPUT, ping: TILE => SCRATCH, pong[?]: TILE => SCRATCH, group[*]: VIEW => OUTPUT }
        attrs { root: I32Attr }
        all { .syntax(collective::parse, collective::print) }

        /// Copies `src` to each member of the group.
        COMM_TBROADCAST = "comm.tbroadcast".with(&device::STAGED).verify(broadcast);
        /// Gives each member of the group its part of `src`.
        COMM_TSCATTER = "comm.tscatter".with(&device::STAGED).verify(|op| among_group(op, "src", Distribute(op).src(), Distribute(op).group(), Distribute(op).root()));
    }

    /// `pto.comm.tgather`
    Collect {
        operands { dst: VIEW => OUTPUT, ping: TILE => SCRATCH, pong[?]: TILE => SCRATCH, group[*]: VIEW => INPUT }
        attrs { root: I32Attr }
        all { .syntax(collective::parse, collective::print) }

        /// Puts the data of all members of a group one after another.
        COMM_TGATHER = "comm.tgather".with(&device::STAGED).verify(|op| among_group(op, "dst", Collect(op).dst(), Collect(op).group(), Collect(op).root()));
    }

    /// `pto.comm.treduce`
    TReduce {
        operands {
            dst: VIEW => OUTPUT, acc: TILE => SCRATCH, ping as "recvPing": TILE => SCRATCH,
            pong[?] as "recvPong": TILE => SCRATCH, group[*]: VIEW => INPUT,
        }
        attrs { reduce_op as "reduceOp": ReduceOp, root: I32Attr }
        all { .syntax(collective::parse, collective::print) }

        /// Combines the data of all members of a group, element by element.
        COMM_TREDUCE = "comm.treduce".with(&device::REDUCING).verify(|op| among_group(op, "dst", TReduce(op).dst(), TReduce(op).group(), TReduce(op).root()));
    }

    /// `pto.comm.tnotify`
    TNotify {
        operands { signal: VIEW => OUTPUT, value: SIGNLESS_32 }
        attrs { notify_op as "notifyOp": NotifyOp }

        /// Sets or adds to a signal on another device.
        COMM_TNOTIFY = "comm.tnotify".format("`(` operands `:` type(operands) `)` attr-dict")
            .verify(|op| signal(op, TNotify(op).signal()));
    }

    /// `pto.comm.twait`
    TWait {
        operands { signal: VIEW => INPUT, cmp_value as "cmpValue": SIGNLESS_32 }
        attrs { cmp: WaitCmp }

        /// Waits until a signal compares true with a value.
        COMM_TWAIT = "comm.twait".format("`(` operands `:` type(operands) `)` attr-dict")
            .verify(|op| signal(op, TWait(op).signal()));
    }

    /// `pto.comm.ttest`
    TTest {
        operands { signal: VIEW => INPUT, cmp_value as "cmpValue": SIGNLESS_32 }
        results { result: I1 }
        attrs { cmp: WaitCmp }

        /// Whether a signal compares true with a value now.
        COMM_TTEST = "comm.ttest".format("`(` operands `:` type(operands) `)` attr-dict `->` type($result)")
            .verify(|op| signal(op, TTest(op).signal()));
    }

    /// `pto.comm.build_async_session`
    BuildAsyncSession {
        operands { scratch: TILE => SCRATCH, workspace: POINTER }
        results { session: SESSION }
        attrs { sync_id[?]: I32Attr, block_bytes[?]: I64Attr, comm_block_offset[?]: I64Attr, queue_num[?]: I32Attr, channel_group_idx[?]: I64Attr }

        /// Opens a session of transfers that run beside the kernel.
        COMM_BUILD_ASYNC_SESSION = "comm.build_async_session".with(&device::IN_SESSION).verify(build_session)
            .format("`(` operands `:` type(operands) `)` attr-dict `->` type($session)");
    }

    /// A copy that runs beside the kernel.
    AsyncCopy {
        operands { dst: VIEW => OUTPUT, src: VIEW => INPUT, session: SESSION }
        results { event: EVENT }
        all { .format(ASYNC_COPY).with(&device::IN_SESSION).verify(async_copy) }

        /// Starts to copy contiguous local memory to another device.
        COMM_TPUT_ASYNC = "comm.tput_async";
        /// Starts to copy another device's contiguous memory to local memory.
        COMM_TGET_ASYNC = "comm.tget_async";
    }

    /// A question about a transfer.
    AsyncQuery {
        operands { event: ANY_EVENT, session: ANY_SESSION }
        results { completed: I1 }
        all { .format("`(` operands `:` type(operands) `)` attr-dict `->` type($completed)").with(&device::IN_SESSION).verify(completion) }

        /// Waits until a transfer has ended.
        COMM_WAIT_ASYNC_EVENT = "comm.wait_async_event";
        /// Whether a transfer has ended.
        COMM_TEST_ASYNC_EVENT = "comm.test_async_event";
    }

    /// `pto.comm.build_urma_session`
    BuildUrmaSession {
        operands { workspace: POINTER, scratch[?]: TILE => SCRATCH }
        results { session: URMA_SESSION, init_ok as "initOk": I1 }

        /// Opens a session of transfers between scattered and contiguous memory.
        COMM_BUILD_URMA_SESSION = "comm.build_urma_session".verify(build_urma_session).name_results(super::name_as_declared).format(
            "`workspace` `(` $workspace `:` type($workspace) `)` (`scratch` `(` $scratch^ `:` type($scratch) `)`)?
            attr-dict `->` type($session) `,` type($initOk)"
        );
    }

    /// `pto.comm.tput_async_gather`
    TPutAsyncGather {
        operands {
            destinations[?]: POINTER, destination_count[?] as "destinationCount": UI32, segments[?]: POINTER,
            segment_count[?] as "segmentCount": UI32, session: URMA_SESSION, scratch[?]: TILE => SCRATCH,
        }
        results { event: URMA_EVENT, post_ok as "postOk": I1 }
        attrs {
            cqe_policy: UrmaCqePolicy = UrmaCqePolicy::OneCqe, submit_mode: AsyncSubmitMode = AsyncSubmitMode::Immediate,
            batch_size[?]: UI32Attr,
        }

        /// Starts to copy a list of local segments to contiguous memory on other devices.
        COMM_TPUT_ASYNC_GATHER = "comm.tput_async_gather".verify(segmented_copy).name_results(super::name_as_declared).format(
            "(`destinations` `(` $destinations^ `,` $destinationCount `:` type($destinations) `,` type($destinationCount) `)`
            `segments` `(` $segments `,` $segmentCount `:` type($segments) `,` type($segmentCount) `)`)?
            `session` `(` $session `:` type($session) `)` (`scratch` `(` $scratch^ `:` type($scratch) `)`)?
            attr-dict `->` type($event) `,` type($postOk)"
        );
    }

    /// `pto.comm.tget_async_scatter`
    TGetAsyncScatter {
        operands {
            sources[?]: POINTER, source_count[?] as "sourceCount": UI32, segments[?]: POINTER,
            segment_count[?] as "segmentCount": UI32, session: URMA_SESSION, scratch[?]: TILE => SCRATCH,
        }
        results { event: URMA_EVENT, post_ok as "postOk": I1 }
        attrs {
            cqe_policy: UrmaCqePolicy = UrmaCqePolicy::OneCqe, submit_mode: AsyncSubmitMode = AsyncSubmitMode::Immediate,
            batch_size[?]: UI32Attr,
        }

        /// Starts to copy contiguous memory on other devices to a list of local segments.
        COMM_TGET_ASYNC_SCATTER = "comm.tget_async_scatter".verify(segmented_copy).name_results(super::name_as_declared).format(
            "(`sources` `(` $sources^ `,` $sourceCount `:` type($sources) `,` type($sourceCount) `)`
            `segments` `(` $segments `,` $segmentCount `:` type($segments) `,` type($segmentCount) `)`)?
            `session` `(` $session `:` type($session) `)` (`scratch` `(` $scratch^ `:` type($scratch) `)`)?
            attr-dict `->` type($event) `,` type($postOk)"
        );
    }

    /// `pto.make_prefetch_async_context`
    MakePrefetchContext {
        operands { workspace: POINTER }
        results { ctx: PREFETCH_CONTEXT }

        /// What `pto.tprefetch_async` works with.
        MAKE_PREFETCH_ASYNC_CONTEXT = "make_prefetch_async_context".format("`(` $workspace `:` type($workspace) `)` attr-dict `->` type($ctx)")
            .verify(|op| Check::new(op).pointee("workspace", MakePrefetchContext(op).workspace())?.among(E::INT8).map(drop));
    }

    /// `pto.get_prefetch_async_session`
    GetPrefetchSession {
        operands { ctx: PREFETCH_CONTEXT }
        results { session: SESSION }

        /// The session with which to wait for a prefetch.
        GET_PREFETCH_ASYNC_SESSION = "get_prefetch_async_session".format("$ctx attr-dict `:` type($ctx) `->` type($session)").traits(PURE);
    }

    /// `pto.tprefetch_async`
    TPrefetchAsync {
        operands { src: PARTITION => INPUT, ctx: PREFETCH_CONTEXT }
        results { event: EVENT }

        /// Starts to bring contiguous memory into the cache.
        TPREFETCH_ASYNC = "tprefetch_async".with(&device::IN_SESSION).format("`(` operands `:` type(operands) `)` attr-dict `->` type($event)")
            .verify(|op| flat(Check::new(op).view("src", TPrefetchAsync(op).src())?).map(drop));
    }

    /// `pto.session_init`
    SessionInit {
        operands { template_gm: POINTER }
        results { session: DMA_SESSION => ALLOCATED }

        /// Opens a session with an engine, from a template that the host has prepared.
        SESSION_INIT = "session_init".format("$template_gm attr-dict `:` type($template_gm) `->` type($session)").with(&Effects::OfRoles).verify(init_session);
    }

    /// `pto.sdma_gm_gm`
    SdmaCopy {
        operands { destination: POINTER, source: POINTER, nbytes: I64, session: SDMA_SESSION }
        results { cq_record: POINTER }
        attrs { block_bytes[?]: I64Attr, channel_idx[?]: I64Attr, soft_put[?]: UnitAttr }

        /// Starts to copy bytes within global memory, and gives the record of their completion.
        SDMA_GM_GM = "sdma_gm_gm".verify(sdma_copy).format(
            "$destination `,` $source `,` $nbytes `session` `(` $session `)` attr-dict
            `:` type($destination) `,` type($source) `,` type($nbytes) `,` type($session) `->` type($cq_record)"
        );
    }
}

/// Requires staging tiles in vec, all of one type, that hold `element`.
fn staged<'a>(check: Check<'a>, element: Element<'a>) -> Result {
    let groups = 0..check.op.def().signature.operands.len();
    let mut tiles = groups.filter_map(|group| check.tile_in(group));
    let Some(first) = tiles.next() else { return Ok(()) };
    first.placed(VEC)?.element().same_as(element)?;
    match tiles.find(|tile| tile.ty != first.ty) {
        Some(tile) => Err(check.wrong_type(
            tile.name,
            tile.value,
            format_args!("'{}' like '{}'", first.value.ty(), first.name),
        )),
        None => Ok(()),
    }
}

fn shared(view: View<'_>) -> Result<View<'_>> {
    view.rank().at_least(1)?;
    view.not_empty()
}

fn staged_copy<'a>(op: Op<'a>, dst: Value<'a>, src: Value<'a>) -> Result {
    let check = Check::new(op);
    let (dst, src) = (check.view("dst", dst)?, check.view("src", src)?);
    for view in [dst, src] {
        if shared(view)?.ty.kind != crate::ViewKind::Partition {
            view.is_static()?;
        }
    }
    dst.shaped_like(src)?.element().same_as(src.element())?;
    require!(
        check,
        dst.ty.shape == src.ty.shape,
        "has a size that is dynamic in only one of 'dst' and 'src', but they must be alike"
    );
    staged(check, src.element())
}

/// The rules of a collective, where `own` is the root's memory and `name` that of its operand.
fn among_group<'a>(
    op: Op<'a>,
    name: &'static str,
    own: Value<'a>,
    mut group: Values<'a>,
    root: i64,
) -> Result {
    let check = Check::new(op);
    let own = shared(check.view(name, own)?)?.is_static()?;
    check.number("root", root).between(0, group.len() as i64 - 1)?;
    let first = shared(check.view("group", group.at(0))?)?.is_static()?;
    if let Some(other) = group.find(|member| member.ty() != first.value.ty()) {
        return Err(check.wrong_type(
            "group",
            other,
            format_args!("'{}' like its first member", first.value.ty()),
        ));
    }
    staged(check, own.element().same_as(first.element())?)
}

fn broadcast(op: Op<'_>) -> Result {
    let broadcast = Distribute(op);
    among_group(op, "src", broadcast.src(), broadcast.group(), broadcast.root())?;
    let (src, member) = (broadcast.src(), broadcast.group().at(0).ty());
    if src.ty() == member {
        Ok(())
    } else {
        Err(Check::new(op).wrong_type("src", src, format_args!("'{member}' like the group")))
    }
}

fn signal<'a>(op: Op<'a>, signal: Value<'a>) -> Result {
    shared(Check::new(op).view("signal", signal)?)?.is_static()?.element().among(E::I32).map(drop)
}

fn build_session(op: Op<'_>) -> Result {
    let (check, build) = (Check::new(op), BuildAsyncSession(op));
    let [scratch] = tiles!(check, BuildAsyncSession { scratch });
    scratch.placed(VEC)?.bytes().at_least(8)?;
    check.pointee("workspace", build.workspace())?.among(E::INT8)?;
    check.number("sync_id", build.sync_id()).between(0, 7)?;
    check.number("block_bytes", build.block_bytes()).at_least(1)?;
    check.number("comm_block_offset", build.comm_block_offset()).at_least(0)?;
    check.number("queue_num", build.queue_num()).at_least(1)?;
    check
        .number("channel_group_idx", build.channel_group_idx())
        .between(0, u32::MAX.into())
        .map(drop)
}

/// Requires a view of one static row.
fn flat(view: View<'_>) -> Result<View<'_>> {
    view.is_static()?.rank().at_least(1)?;
    view.dims().rev().skip(1).try_for_each(|outer| outer.equals(1).map(drop)).map(|()| view)
}

fn async_copy(op: Op<'_>) -> Result {
    let (check, copy) = (Check::new(op), AsyncCopy(op));
    let src = flat(check.view("src", copy.src())?)?;
    flat(check.view("dst", copy.dst())?)?
        .shaped_like(src)?
        .element()
        .same_as(src.element())
        .map(drop)
}

/// The parts of a `pto.comm.tput_async_gather` or a `pto.comm.tget_async_scatter`.
#[derive(Clone, Copy, Debug)]
pub struct SegmentedCopy<'a> {
    /// The list of contiguous ranges on other devices, and its length.
    pub remotes: [Option<Value<'a>>; 2],
    /// The list of local segments, and its length.
    pub segments: [Option<Value<'a>>; 2],
    /// The session that the copy is posted through.
    pub session: Value<'a>,
    /// The session's scratch tile.
    pub scratch: Option<Value<'a>>,
    /// The event to wait for.
    pub event: Value<'a>,
    /// Whether the copy was posted.
    pub post_ok: Value<'a>,
    cqe_policy: UrmaCqePolicy,
    submit_mode: AsyncSubmitMode,
    batch_size: Option<i64>,
}

impl<'a> SegmentedCopy<'a> {
    /// The parts of `op`, if it is one of the two.
    pub fn of(op: Op<'a>) -> Option<Self> {
        let remotes = match_op!(op, {
            put @ TPutAsyncGather => [put.destinations(), put.destination_count()],
            get @ TGetAsyncScatter => [get.sources(), get.source_count()],
            _ => return None,
        });
        match_op!(op, {
            copy @ TPutAsyncGather | TGetAsyncScatter => Some(Self {
                remotes,
                segments: [copy.segments(), copy.segment_count()],
                session: copy.session(),
                scratch: copy.scratch(),
                event: copy.event(),
                post_ok: copy.post_ok(),
                cqe_policy: copy.cqe_policy(),
                submit_mode: copy.submit_mode(),
                batch_size: copy.batch_size(),
            }),
            _ => None,
        })
    }
}

fn completion(op: Op<'_>) -> Result {
    let (check, query) = (Check::new(op), AsyncQuery(op));
    let is_urma = query.event().ty().downcast() == Some(&HandleType::UrmaEvent);
    let is_paired = is_urma == (query.session().ty().downcast() == Some(&HandleType::UrmaSession));
    require!(
        check,
        is_paired,
        "has an event and a session of different engines, but needs the same"
    );
    if is_urma {
        let copy = query
            .event()
            .defining_op()
            .and_then(SegmentedCopy::of)
            .filter(|copy| copy.session == query.session());
        let copy = copy.ok_or_else(|| {
            check.error("needs an event straight from a segmented copy, with that copy's session")
        })?;
        require!(
            check,
            copy.cqe_policy != UrmaCqePolicy::NoCqe,
            "asks about a copy with no_cqe, which never reports"
        );
    }
    Ok(())
}

fn on_a5_vector_core(op: Op<'_>) -> Result<Check<'_>> {
    let check = Check::new(op).needs_a5("this op")?;
    let is_placed = kernel_kind(op) == Some(KernelKind::Vector) && !is_in_simt(op);
    require!(check, is_placed, "must be in a vector kernel or section, outside SIMT code");
    Ok(check)
}

fn build_urma_session(op: Op<'_>) -> Result {
    let (check, build) = (on_a5_vector_core(op)?, BuildUrmaSession(op));
    check.global_pointee("workspace", build.workspace())?.among(E::I8)?;
    check
        .tile("scratch", build.scratch())
        .map_or(Ok(()), |tile| tile.placed(VEC)?.bytes().at_least(URMA_SCRATCH_BYTES).map(drop))
}

fn segmented_copy(op: Op<'_>) -> Result {
    let check = on_a5_vector_core(op)?;
    let Some(copy) = SegmentedCopy::of(op) else { return Ok(()) };
    let build = copy.session.defining_op().and_then(Op::cast::<BuildUrmaSession<'_>>);
    let build = build.ok_or_else(|| {
        check.error("needs a session straight from 'pto.comm.build_urma_session'")
    })?;
    require!(
        check,
        copy.scratch == build.scratch(),
        "must have the scratch tile that its session was built with"
    );
    if copy.submit_mode != AsyncSubmitMode::Immediate {
        check.number("batch_size", copy.batch_size).at_least(1)?;
    }
    let lists = [copy.remotes, copy.segments];
    if lists == [[None; 2]; 2] {
        let flushes = (copy.cqe_policy, copy.submit_mode)
            == (UrmaCqePolicy::Final, AsyncSubmitMode::DeferAndSubmit);
        require!(check, flushes, "copies nothing, which needs 'final' and 'defer_and_submit'");
        return Ok(());
    }
    let remote_names = if op.is(&COMM_TPUT_ASYNC_GATHER) {
        ["destinations", "destinationCount"]
    } else {
        ["sources", "sourceCount"]
    };
    for (list, [list_name, count_name]) in
        lists.into_iter().zip([remote_names, ["segments", "segmentCount"]])
    {
        let [Some(descriptors), Some(count)] = list else {
            return Err(check.error("needs both lists and both counts, or none"));
        };
        check.global_pointee(list_name, descriptors)?.among(E::INT8)?;
        check.constant(count_name, count).at_least(1)?;
    }
    Ok(())
}

fn init_session(op: Op<'_>) -> Result {
    let check = Check::new(op);
    check.global_pointee("template_gm", SessionInit(op).template_gm())?;
    require!(
        check,
        op.ancestors().any(crate::is_entry) && !is_in_simt(op),
        "must be in an entry function, outside SIMT code"
    );
    Ok(())
}

fn sdma_copy(op: Op<'_>) -> Result {
    let (check, copy) = (Check::new(op), SdmaCopy(op));
    check.global_pointee("destination", copy.destination())?;
    check.global_pointee("source", copy.source())?;
    check.global_pointee("cq_record", copy.cq_record())?.among(E::INT64)?;
    check.number("block_bytes", copy.block_bytes()).at_least(1)?.multiple_of(64)?;
    check.number("channel_idx", copy.channel_idx()).between(0, 39).map(drop)
}
