//! When each tile holds data that is still needed.
//!
//! Ops are numbered in the order of the text, and a life is a range of those numbers. The arms of a
//! branch follow each other, so tiles of different arms can share bytes.

use std::ops::Range;

use hashbrown::HashMap;
use tilir_ir::interfaces::Loop;
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, Region, Result, ValueId};
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS};
use tilir_pto::{AddressSpace, viewed_tile};

use crate::memory::{Aliases, Claim, address, aligned, is_allocation};

/// Something that needs bytes of a buffer for a time.
pub(super) struct Tenant<'a> {
    pub op: Op<'a>,
    pub space: AddressSpace,
    /// Its size, rounded up to the buffer's alignment.
    pub bytes: i64,
    /// The address that the input gives it.
    pub address: Option<i64>,
    /// Empty if nothing uses it.
    pub life: Range<usize>,
}

/// The tiles and reserved buffers of a function.
pub(super) fn tenants(function: Op<'_>) -> Result<Vec<Tenant<'_>>> {
    let mut liveness = Liveness {
        aliases: Aliases::of(function),
        tenants: Vec::new(),
        tiles: HashMap::new(),
        loops: Vec::new(),
        time: 0,
    };
    liveness.region(function.region(0), false)?;
    Ok(liveness.tenants)
}

struct Liveness<'a> {
    aliases: Aliases<'a>,
    tenants: Vec<Tenant<'a>>,
    /// The tenant of each allocation so far, and the time of the allocation.
    tiles: HashMap<ValueId, (usize, usize)>,
    /// The loops around the current op, outermost first.
    loops: Vec<OpenLoop>,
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
        self.tenants.push(Tenant { op, space, bytes: aligned(bytes, space), address: start, life });
        Ok(())
    }

    fn note_uses(&mut self, op: Op<'a>) {
        let origins = op.operands().flat_map(|operand| self.aliases.origins(operand));
        let used: smallvec::SmallVec<[_; 4]> =
            origins.filter_map(|(origin, _)| self.tiles.get(&origin.id()).copied()).collect();
        let ends_round = op.next().is_none()
            && op.parent().is_some_and(|parent| parent.interface::<Loop>().is_some())
            || op.successors().len() > 0;
        for (tenant, made) in used {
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

    fn extend(&mut self, tenant: usize, times: Range<usize>) {
        let life = &mut self.tenants[tenant].life;
        *life = if Range::is_empty(life) {
            times
        } else {
            life.start.min(times.start)..life.end.max(times.end)
        };
    }
}
