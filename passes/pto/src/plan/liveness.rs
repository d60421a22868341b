//! When each tile holds data that is still needed.
//!
//! Ops are numbered in the order of the text, and a life is a range of those numbers. The arms of a
//! branch follow each other, so tiles of different arms can share bytes.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::interfaces::Loop;
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, OpId, Region, Result, Value, ValueId};
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS};
use tilir_pto::{Access, AddressSpace, accesses, ignored_scratch, viewed_tile};

use super::in_place::may_overwrite;
use crate::memory::{Aliases, Claim, address, aligned, is_allocation};

/// Something that needs bytes of a buffer for a time.
#[derive(Clone)]
pub(super) struct Tenant<'a> {
    pub op: Op<'a>,
    pub space: AddressSpace,
    /// Its size, rounded up to the buffer's alignment.
    pub bytes: i64,
    /// The address that the input gives it.
    pub address: Option<i64>,
    /// Empty if nothing uses it.
    pub life: Range<usize>,
    /// The allocation whose life ends where this one's starts, in an op that can work in place.
    pub heir_of: Option<OpId>,
}

/// The tiles and reserved buffers of a function.
pub(super) fn tenants(function: Op<'_>) -> Result<Vec<Tenant<'_>>> {
    let mut liveness = Liveness {
        aliases: Aliases::within_limit(function)?,
        tenants: Vec::new(),
        tiles: HashMap::new(),
        loops: Vec::new(),
        first_uses: Vec::new(),
        time: 0,
    };
    liveness.region(function.region(0), false)?;
    for (tenant, op, time) in std::mem::take(&mut liveness.first_uses) {
        liveness.tenants[tenant].heir_of = liveness.overwritten_source(tenant, op, time);
    }
    Ok(liveness.tenants)
}

struct Liveness<'a> {
    aliases: Aliases<'a>,
    tenants: Vec<Tenant<'a>>,
    /// The tenant of each allocation so far, and the time of the allocation.
    tiles: HashMap<ValueId, (usize, usize)>,
    /// The loops around the current op, outermost first.
    loops: Vec<OpenLoop>,
    /// Each tenant that is used, with the first op that does so and its time.
    first_uses: Vec<(usize, Op<'a>, usize)>,
    time: usize,
}

struct OpenLoop {
    start: usize,
    /// The tenants that may carry data from one round to the next.
    carried: Vec<usize>,
}

impl<'a> Liveness<'a> {
    fn region(&mut self, region: Region<'a>, repeats: bool) -> Result {
        // Branches between blocks may go backwards.
        let has_branches = region.single_block().is_none();
        let visit = |own: &mut Self| region.ops().try_for_each(|op| own.op(op));
        if has_branches && !repeats { self.repeated(visit) } else { visit(self) }
    }

    fn repeated(&mut self, visit: impl FnOnce(&mut Self) -> Result) -> Result {
        self.loops.push(OpenLoop { start: self.time, carried: Vec::new() });
        visit(self)?;
        if let Some(OpenLoop { start, carried }) = self.loops.pop() {
            carried.into_iter().for_each(|tenant| self.extend(tenant, start..self.time + 1));
        }
        Ok(())
    }

    fn op(&mut self, op: Op<'a>) -> Result {
        self.time += 1;
        if is_allocation(op) || op.is(&ops::RESERVE_BUFFER) || op.is(&ops::TASSIGN) {
            self.admit(op)?;
        }
        if !op.results().any(|result| viewed_tile(result).is_some()) {
            self.note_uses(op);
        }
        let repeats = op.interface::<Loop>().is_some();
        let visit = |own: &mut Self| {
            op.regions().try_for_each(|region| with_stack(|| own.region(region, repeats)))
        };
        if repeats { self.repeated(visit) } else { visit(self) }
    }

    fn admit(&mut self, op: Op<'a>) -> Result {
        let Some(Claim { space, start, bytes }) = Claim::of(op) else {
            return Err(op.error("has no fixed size, so it cannot be placed"));
        };
        if op.attr(MULTI_BUFFER_ADDRS).is_some() || start.is_none() && address(op).is_some() {
            // Whoever computes addresses answers for them.
            return Ok(());
        }
        // The other core fills a reserved buffer at any time, and tiles with addresses may be meant
        // to share data.
        let is_permanent = start.is_some() || !is_allocation(op);
        let life = if is_permanent { 0..usize::MAX } else { self.time..self.time };
        if !is_permanent {
            self.tiles.insert(op.result(0).id(), (self.tenants.len(), self.time));
        }
        let bytes = aligned(bytes, space);
        self.tenants.push(Tenant { op, space, bytes, address: start, life, heir_of: None });
        Ok(())
    }

    fn note_uses(&mut self, op: Op<'a>) {
        let mut operands: SmallVec<[_; 6]> = op.operands().collect();
        for scratch in ignored_scratch(op) {
            // One at a time, since the same tile may be a source too.
            if let Some(position) = operands.iter().position(|&operand| operand == scratch) {
                operands.remove(position);
            }
        }
        let origins = operands.into_iter().flat_map(|operand| self.aliases.origins(operand));
        let used: SmallVec<[_; 4]> =
            origins.filter_map(|(origin, _)| self.tiles.get(&origin.id()).copied()).collect();
        let ends_round = op.next().is_none()
            && op.parent().is_some_and(|parent| parent.interface::<Loop>().is_some())
            || op.successors().len() > 0;
        for (tenant, made) in used {
            if self.tenants[tenant].life.is_empty() {
                self.first_uses.push((tenant, op, self.time));
            }
            self.extend(tenant, self.time..self.time + 1);
            // A tile made before a loop keeps its data through all rounds, as does one that a round
            // hands to the next.
            let first_inside = self.loops.partition_point(|open| open.start < made);
            let carrier =
                first_inside.min(self.loops.len().saturating_sub(usize::from(ends_round)));
            if let Some(open) = self.loops.get_mut(carrier) {
                open.carried.push(tenant);
            }
        }
    }

    /// The allocation that `op` reads for the last time, and may write a new tenant over.
    fn overwritten_source(&self, heir: usize, op: Op<'a>, time: usize) -> Option<OpId> {
        let result = self.tenants[heir].op.result(0);
        // Through a view, the op could reach other elements of a tile than those that it writes.
        let is_only_whole = |tile: Value<'a>| {
            let reaches = |view| self.aliases.origins(view).any(|(origin, _)| origin == tile);
            op.operands().all(|operand| operand == tile || !reaches(operand))
        };
        let is_new = self.tenants[heir].life.start == time
            && accesses(op).filter(|&(value, _)| value == result).eq([(result, Access::Write)])
            && is_only_whole(result);
        accesses(op).filter(|_| is_new).find_map(|(source, _)| {
            let Tenant { op: allocation, life, .. } =
                &self.tenants[self.tiles.get(&source.id())?.0];
            let dies = life.start < time && life.end == time + 1;
            (dies && is_only_whole(source) && may_overwrite(op, source, result))
                .then(|| allocation.id())
        })
    }

    fn extend(&mut self, tenant: usize, times: Range<usize>) {
        let life = &mut self.tenants[tenant].life;
        *life = if Range::is_empty(life) {
            times
        } else {
            life.start.min(times.start)..life.end.max(times.end)
        };
    }
}
