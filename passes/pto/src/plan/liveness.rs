//! The live interval of each tile.
//!
//! Ops are numbered in the order of the text, and a live interval is a range of those numbers. The
//! arms of a branch follow each other, so tiles of different arms can share bytes.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::interfaces::Loop;
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, OpId, Region, Result, Value, ValueId};
use tilir_pto::device::{Model, Place, Tie};
use tilir_pto::location::{AliasAnalysis, Footprint, aligned, bytes_of, is_allocation};
use tilir_pto::ops::{self, CUBE_TO_VECTOR, QueueInit, VECTOR_TO_CUBE};
use tilir_pto::roles::{scratch_group, view_source};
use tilir_pto::{Access, AddressSpace, Arch, accesses, folded_int};

use super::in_place::may_overwrite;
use super::ties::tied_allocations;

/// A tile, a reserved buffer or a fixed region, and the range of ops during which it needs its bytes.
#[derive(Clone)]
pub(super) struct LiveInterval<'a> {
    pub op: Op<'a>,
    pub space: AddressSpace,
    /// Its size, rounded up to the buffer's alignment.
    pub bytes: i64,
    /// The address that the input gives it.
    pub address: Option<i64>,
    /// Empty if nothing uses it.
    pub live: Range<usize>,
    /// The allocation whose bytes this one may reuse: it dies in the op that first writes this one,
    /// and that op can work in place.
    pub reuses: Option<OpId>,
}

/// The intervals of a function, and the pairs of allocations that must get one address.
pub(super) fn intervals(function: Op<'_>) -> Result<(Vec<LiveInterval<'_>>, Vec<[OpId; 2]>)> {
    let mut liveness = Liveness {
        aliases: AliasAnalysis::within_limit(function)?,
        intervals: Vec::new(),
        tiles: HashMap::new(),
        loops: Vec::new(),
        first_uses: Vec::new(),
        ties: Vec::new(),
        arch: Arch::of(function),
        time: 0,
    };
    liveness.region(tilir_func::Func(function).body(), false)?;
    for (interval, op, time) in std::mem::take(&mut liveness.first_uses) {
        liveness.intervals[interval].reuses = liveness.reusable_source(interval, op, time);
    }
    let ties = tied_allocations(function, &liveness.aliases, &liveness.ties)?;
    Ok((liveness.intervals, ties))
}

/// The bytes that the slots of a queue take in the buffer of each receiver.
pub(crate) fn local_slots(queue: &QueueInit<'_>) -> impl Iterator<Item = Footprint> {
    let receivers = [(CUBE_TO_VECTOR, AddressSpace::Vec), (VECTOR_TO_CUBE, AddressSpace::Mat)];
    let spaces = receivers.into_iter().filter(|(direction, _)| queue.dir_mask & direction != 0);
    let bytes = queue.slot_size.saturating_mul(queue.local_slot_num.unwrap_or(queue.slot_num));
    let addresses = spaces.zip([queue.local_addr, queue.peer_local_addr]);
    addresses.filter_map(move |((_, space), address)| {
        Some(Footprint { space, start: folded_int(address?), bytes })
    })
}

struct Liveness<'a> {
    aliases: AliasAnalysis<'a>,
    intervals: Vec<LiveInterval<'a>>,
    /// The interval of each allocation so far, and the time of the allocation.
    tiles: HashMap<ValueId, (usize, usize)>,
    /// The loops around the current op, outermost first.
    loops: Vec<OpenLoop>,
    /// Each interval that is used, with the first op that does so and its time.
    first_uses: Vec<(usize, Op<'a>, usize)>,
    ties: Vec<(Op<'a>, Tie<'a>)>,
    arch: Arch,
    time: usize,
}

struct OpenLoop {
    start: usize,
    /// The intervals that may carry data from one iteration to the next.
    carried: Vec<usize>,
}

impl<'a> Liveness<'a> {
    fn region(&mut self, region: Region<'a>, is_loop: bool) -> Result {
        // Branches between blocks may go backwards.
        let has_branches = region.single_block().is_none();
        let visit = |own: &mut Self| region.ops().try_for_each(|op| own.op(op));
        if has_branches && !is_loop { self.visit_loop(visit) } else { visit(self) }
    }

    fn visit_loop(&mut self, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        self.loops.push(OpenLoop { start: self.time, carried: Vec::new() });
        visit(self)?;
        if let Some(OpenLoop { start, carried }) = self.loops.pop() {
            carried.into_iter().for_each(|interval| self.extend(interval, start..self.time + 1));
        }
        Ok(())
    }

    fn op(&mut self, op: Op<'a>) -> Result {
        self.time += 1;
        if is_allocation(op) || op.is(&ops::RESERVE_BUFFER) || op.is(&ops::TASSIGN) {
            self.add_interval(op)?;
        }
        if let Some(queue) = QueueInit::of(op) {
            self.add_local_slots(&queue);
        }
        if view_source(op).is_none() {
            self.record_uses(op);
        }
        let is_loop = op.interface::<Loop>().is_some();
        let visit = |own: &mut Self| {
            op.regions().try_for_each(|region| with_stack(|| own.region(region, is_loop)))
        };
        if is_loop { self.visit_loop(visit) } else { visit(self) }
    }

    fn add_interval(&mut self, op: Op<'a>) -> Result {
        let Some(Footprint { space, start, bytes }) = Footprint::of(op) else {
            return Err(op.error("has no fixed size, so it cannot be placed"));
        };
        if start.is_none() && ops::address_of(op).is_some() {
            // An address that is computed as the kernel runs is left alone.
            return Ok(());
        }
        // The other core fills a reserved buffer at any time, and tiles with addresses may be meant
        // to share data.
        let is_permanent = start.is_some() || !is_allocation(op);
        let live = if is_permanent { 0..usize::MAX } else { self.time..self.time };
        // Scales that are bound to their factor never use the address that they are given.
        let is_bound = space == AddressSpace::Scaling
            && op.only_result().users().any(|user| user.is(&ops::TGET_SCALE_ADDR));
        if !is_permanent && !is_bound {
            self.tiles.insert(op.only_result().id(), (self.intervals.len(), self.time));
        }
        let bytes = aligned(bytes, space);
        self.intervals.push(LiveInterval { op, space, bytes, address: start, live, reuses: None });
        Ok(())
    }

    /// Keeps the slots of a queue clear, if the kernel gives their address as a constant.
    fn add_local_slots(&mut self, queue: &QueueInit<'a>) {
        for Footprint { space, start: address, bytes } in local_slots(queue) {
            if address.is_some() {
                let (op, live) = (queue.op, 0..usize::MAX);
                self.intervals.push(LiveInterval { op, space, bytes, address, live, reuses: None });
            }
        }
    }

    fn record_uses(&mut self, op: Op<'a>) {
        let model = Model::on(op, self.arch);
        // The model says whether a scratch tile is touched. Any other operand may be.
        let mut operands: SmallVec<[_; 8]> = op.operands().collect();
        if let Some(group) = scratch_group(op.def()) {
            operands.drain(op.operand_range(group));
        }
        operands.extend(model.accesses().iter().filter_map(|access| access.value()));
        let origins = operands.into_iter().flat_map(|operand| self.aliases.origins(op, operand));
        let used: SmallVec<[_; 4]> =
            origins.filter_map(|(origin, _)| self.tiles.get(&origin.id()).copied()).collect();
        let ends_iteration = op.next().is_none()
            && op.parent().is_some_and(|parent| parent.interface::<Loop>().is_some())
            || op.successors().len() > 0;
        for (interval, allocated_at) in used {
            if self.intervals[interval].live.is_empty() {
                self.first_uses.push((interval, op, self.time));
            }
            self.extend(interval, self.time..self.time + 1);
            // A tile that is allocated before a loop is live throughout it, as is one that an
            // iteration yields to the next.
            let first_inside = self.loops.partition_point(|open| open.start < allocated_at);
            let carrying_loop =
                first_inside.min(self.loops.len().saturating_sub(usize::from(ends_iteration)));
            if let Some(open) = self.loops.get_mut(carrying_loop) {
                open.carried.push(interval);
            }
        }
        self.record_hidden_uses(&model);
    }

    /// Makes room for what the library touches beyond the operands, or after the op.
    fn record_hidden_uses(&mut self, model: &Model<'a>) {
        let (op, now) = (model.op(), self.time..self.time + 1);
        self.ties.extend(model.ties().map(|tie| (op, tie)));
        for access in model.accesses() {
            match access.place {
                Place::Fixed { space, start, bytes } => {
                    let (address, live) = (Some(start), now.clone());
                    self.intervals.push(LiveInterval {
                        op,
                        space,
                        bytes,
                        address,
                        live,
                        reuses: None,
                    });
                }
                Place::Value(tile) if access.reach > 0 => {
                    let own = bytes_of(tile).unwrap_or(0);
                    for (interval, part) in self.intervals_of(op, tile) {
                        let LiveInterval { bytes, space, op: allocation, .. } =
                            &mut self.intervals[interval];
                        // A part that is chosen as the kernel runs may be the last.
                        let whole = bytes_of(allocation.only_result()).unwrap_or(0);
                        let last_start = (part.end.min(whole) - own).max(part.start);
                        *bytes =
                            aligned(last_start.saturating_add(access.reach), *space).max(*bytes);
                    }
                }
                _ => {}
            }
        }
        for tile in model.retained() {
            for (interval, _) in self.intervals_of(op, tile) {
                let start = self.loops.first().map_or(self.time, |outermost| outermost.start);
                self.extend(interval, start..usize::MAX);
            }
        }
    }

    /// The intervals of the tiles that a value may be part of, each with the bytes of that part.
    fn intervals_of(&self, op: Op<'a>, value: Value<'a>) -> SmallVec<[(usize, Range<i64>); 2]> {
        let origins = self.aliases.origins(op, value);
        origins.filter_map(|(origin, part)| Some((self.tiles.get(&origin.id())?.0, part))).collect()
    }

    /// The allocation that dies in `op`, and whose bytes the interval `new` may reuse in place.
    fn reusable_source(&self, new: usize, op: Op<'a>, time: usize) -> Option<OpId> {
        let result = self.intervals[new].op.only_result();
        // Through a view, the op could reach other elements of a tile than those that it writes.
        let is_used_only_directly = |tile: Value<'a>| {
            let reaches = |view| self.aliases.origins(op, view).any(|(origin, _)| origin == tile);
            op.operands().all(|operand| operand == tile || !reaches(operand))
        };
        let is_new = self.intervals[new].live.start == time
            && accesses(op).filter(|&(value, _)| value == result).eq([(result, Access::Write)])
            && is_used_only_directly(result);
        accesses(op).filter(|_| is_new).find_map(|(source, _)| {
            let LiveInterval { op: allocation, live, .. } =
                &self.intervals[self.tiles.get(&source.id())?.0];
            let dies = live.start < time && live.end == time + 1;
            (dies && is_used_only_directly(source) && may_overwrite(op, source, result))
                .then(|| allocation.id())
        })
    }

    fn extend(&mut self, interval: usize, times: Range<usize>) {
        let live = &mut self.intervals[interval].live;
        *live = if Range::is_empty(live) {
            times
        } else {
            live.start.min(times.start)..live.end.max(times.end)
        };
    }
}
