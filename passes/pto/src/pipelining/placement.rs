//! Gives each web the bytes for which it is least likely to wait.
//!
//! Two webs that share bytes make one pipe wait for another, and the less work lies between them, the longer. That gives
//! each pair of webs a cost for each distance between their addresses. Webs then move one at a time to their cheapest
//! address. The given addresses are a valid start, so placement never fails.

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashMap;
use tilir_ir::{Ir, Mapping, Op, OpId, Position, TypeId, ValueId};
use tilir_pto::location::{AliasAnalysis, Footprint, aligned};
use tilir_pto::ops::AllocTile;
use tilir_pto::{AddressSpace, viewed_tile};

use super::PipeSet;
use super::webs::{AccessKind, Webs, hull, overlap};
use crate::lower::integer;

/// The cost of bytes that are reused at once, in a block that runs once.
const FULL_COST: f64 = 4096.0;
/// The cost of two webs that need the same bytes at the same time. No sum of other costs reaches it.
const CLASH: i128 = 1 << 80;
/// How often each web gets the chance to move.
const ROUNDS: usize = 2;

/// Moves the tiles in these buffers, and returns how many have a new address.
pub(super) fn place_tiles(ir: &mut Ir, function: OpId, buffers: &[AddressSpace]) -> usize {
    let moves = plan(ir.op(function), buffers);
    apply(ir, &moves)
}

/// An operand, and how many bytes up it goes.
struct Move {
    op: OpId,
    tile: ValueId,
    allocation: ValueId,
    shift: i64,
}

fn plan(function: Op<'_>, buffers: &[AddressSpace]) -> Vec<Move> {
    let mut webs = Webs::of(function, &AliasAnalysis::of(function));
    let mut moves = Vec::new();
    for &space in buffers {
        let accesses: Vec<_> =
            (0..webs.accesses.len()).filter(|&it| webs.accesses[it].space == space).collect();
        let Some(capacity) = accesses.first().and_then(|_| crate::plan::capacity(function, space))
        else {
            continue;
        };
        let (buffer, web_of) = Buffer::new(&mut webs, &accesses, space, capacity);
        let shifts = buffer.best_shifts();
        moves.extend(accesses.iter().map(|&index| {
            let (access, shift) = (&webs.accesses[index], shifts[web_of[&webs.sets.find(index)]]);
            Move {
                op: access.op.id(),
                tile: access.tile.id(),
                allocation: access.allocation.id(),
                shift,
            }
        }));
    }
    moves
}

/// The accesses of a web to one range of bytes.
struct Piece {
    /// The first of them.
    access: usize,
    bytes: Range<i64>,
    live: Range<usize>,
    first_pipes: PipeSet,
    /// The pipes that read what was written last, or else the one that wrote it.
    last_pipes: PipeSet,
    is_read: bool,
}

fn pieces_of(webs: &Webs<'_>, accesses: &[usize]) -> Vec<Piece> {
    let (mut pieces, mut known) = (Vec::<Piece>::new(), HashMap::new());
    for &index in accesses {
        let access = &webs.accesses[index];
        let (bytes, live, pipes) = (access.bytes.clone(), access.live.clone(), access.pipes);
        let at = *known.entry((webs.sets.find(index), bytes.clone())).or_insert_with(|| {
            pieces.push(Piece {
                access: index,
                bytes,
                live,
                first_pipes: pipes,
                last_pipes: 0,
                is_read: false,
            });
            pieces.len() - 1
        });
        let (piece, is_read) = (&mut pieces[at], access.kind == AccessKind::Read);
        piece.live = hull(&piece.live, &access.live);
        piece.last_pipes = if is_read && piece.is_read { piece.last_pipes | pipes } else { pipes };
        piece.is_read = is_read;
    }
    pieces
}

/// What it costs if two pieces share a byte.
fn sharing_cost(webs: &Webs<'_>, a: &Piece, b: &Piece) -> i128 {
    if overlap(&a.live, &b.live) {
        return CLASH;
    }
    let (first, second) = if a.live.start < b.live.start { (a, b) } else { (b, a) };
    let must_wait = |from: &Piece, to: &Piece| (from.last_pipes | to.first_pipes).count_ones() > 1;
    if !must_wait(first, second) && !must_wait(second, first) {
        return 0;
    }
    let cycles = |positions: Range<usize>| {
        (webs.cycles_before[positions.end] - webs.cycles_before[positions.start]) as f64
    };
    let ops = webs.cycles_before.len() - 1;
    let typical_op = (cycles(0..ops) / ops as f64).max(1.0);
    let cost = |from, to, between: f64| {
        if must_wait(from, to) { FULL_COST / (1.0 + between / typical_op).powi(2) } else { 0.0 }
    };

    let span = first.live.start..second.live.end;
    let mut loops = webs.loops_around(webs.accesses[first.access].block);
    let forwards = cost(first, second, cycles(first.live.end..second.live.start));
    let total = loops.find(|body| hull(&body.positions, &span) == body.positions).map_or(
        forwards,
        |body| {
            let backwards = cost(second, first, cycles(body.positions.clone()) - cycles(span));
            (forwards + backwards) * body.frequency.min(1e9)
        },
    );
    total as i128
}

/// A cost that a web has if its shift, less that of another, is in a range.
struct Conflict {
    other: usize,
    shifts: Range<i64>,
    cost: i128,
}

struct Web {
    /// The bytes that must stay inside the buffer.
    bytes: Range<i64>,
    is_fixed: bool,
    conflicts: Vec<Conflict>,
}

/// The webs in one buffer. The first stands for the reserved bytes.
struct Buffer {
    space: AddressSpace,
    capacity: i64,
    webs: Vec<Web>,
}

impl Buffer {
    /// Also returns the index of the web for each set of accesses.
    fn new(
        webs: &mut Webs<'_>,
        accesses: &[usize],
        space: AddressSpace,
        capacity: i64,
    ) -> (Self, HashMap<usize, usize>) {
        let pieces = pieces_of(webs, accesses);
        let pairs = || {
            pieces
                .iter()
                .enumerate()
                .flat_map(|(index, a)| pieces[..index].iter().map(move |b| (a, b)))
        };
        // These work in place, or take turns in a way that live intervals are too coarse to show.
        for (a, b) in
            pairs().filter(|(a, b)| overlap(&a.bytes, &b.bytes) && overlap(&a.live, &b.live))
        {
            webs.sets.union(a.access, b.access);
        }

        let mut buffer = Self {
            space,
            capacity,
            webs: vec![Web { bytes: 0..0, is_fixed: true, conflicts: Vec::new() }],
        };
        let (mut web_of_set, mut web_of_access) = (HashMap::new(), vec![0; webs.accesses.len()]);
        for &index in accesses {
            let access = &webs.accesses[index];
            let allocated = access.allocation.defining_op().and_then(Footprint::of);
            let allocated = allocated.and_then(|it| Some(it.start?..it.start? + it.bytes));
            let bytes = hull(&access.bytes, &allocated.unwrap_or(0..capacity));
            let web = *web_of_set.entry(webs.sets.find(index)).or_insert_with(|| {
                buffer.webs.push(Web {
                    bytes: bytes.clone(),
                    is_fixed: false,
                    conflicts: Vec::new(),
                });
                buffer.webs.len() - 1
            });
            buffer.webs[web].bytes = hull(&buffer.webs[web].bytes, &bytes);
            buffer.webs[web].is_fixed |=
                bytes.end > capacity || bytes.start % space.alignment() != 0;
            web_of_access[index] = web;
        }

        let mut reserved: Vec<_> = webs
            .reserved
            .iter()
            .filter(|(own, _)| *own == space)
            .map(|(_, bytes)| bytes.start..bytes.end.min(2 * capacity))
            .collect();
        reserved.sort_unstable_by_key(|bytes| (bytes.start, bytes.end));
        reserved.dedup();
        for (piece, bytes) in
            pieces.iter().flat_map(|piece| reserved.iter().map(move |bytes| (piece, bytes)))
        {
            let web = web_of_access[piece.access];
            match overlap(&piece.bytes, bytes) {
                true => buffer.webs[web].is_fixed = true,
                false => buffer.add_conflict((web, &piece.bytes), (0, bytes), CLASH),
            }
        }
        for (a, b) in pairs() {
            let [own, other] = [a, b].map(|piece| web_of_access[piece.access]);
            if own != other
                && let cost @ 1.. = sharing_cost(webs, a, b)
            {
                buffer.add_conflict((own, &a.bytes), (other, &b.bytes), cost);
            }
        }
        (buffer, web_of_set)
    }

    fn add_conflict(&mut self, a: (usize, &Range<i64>), b: (usize, &Range<i64>), cost: i128) {
        for ((web, own), (other, bytes)) in [(a, b), (b, a)] {
            self.webs[web].conflicts.push(Conflict {
                other,
                shifts: bytes.start - own.end + 1..bytes.end - own.start,
                cost,
            });
        }
    }

    /// How far each web moves. Moving single webs soon gets stuck, so it also starts from an empty buffer.
    fn best_shifts(&self) -> Vec<i64> {
        let by_time: Vec<_> =
            (0..self.webs.len()).filter(|&web| !self.webs[web].is_fixed).collect();
        let mut by_size = by_time.clone();
        by_size.sort_by_key(|&web| Reverse(self.webs[web].bytes.end - self.webs[web].bytes.start));
        let given = vec![Some(0); self.webs.len()];
        let empty: Vec<_> = self.webs.iter().map(|web| web.is_fixed.then_some(0)).collect();

        let mut best = (self.total_cost(&given), given.clone());
        for (start, order) in [(&given, &by_time), (&empty, &by_time), (&empty, &by_size)] {
            if best.0 == 0 || std::ptr::eq(order, &by_size) && by_size == by_time {
                break;
            }
            let mut shifts = start.clone();
            for &web in (0..ROUNDS).flat_map(|_| order) {
                shifts[web] = Some(self.cheapest_shift(web, &shifts));
            }
            let cost = self.total_cost(&shifts);
            if cost < best.0 {
                best = (cost, shifts);
            }
        }
        best.1.into_iter().flatten().collect()
    }

    /// The ranges of shifts at which a web has a cost, given those that have been placed.
    fn costs(
        &self,
        web: usize,
        shifts: &[Option<i64>],
    ) -> impl Iterator<Item = (Range<i64>, i128)> {
        self.webs[web].conflicts.iter().filter_map(|conflict| {
            let other = shifts[conflict.other]?;
            Some((conflict.shifts.start + other..conflict.shifts.end + other, conflict.cost))
        })
    }

    fn cost(&self, web: usize, shifts: &[Option<i64>]) -> Option<i128> {
        let shift = shifts[web]?;
        Some(
            self.costs(web, shifts)
                .filter(|(range, _)| range.contains(&shift))
                .map(|(_, cost)| cost)
                .sum(),
        )
    }

    fn total_cost(&self, shifts: &[Option<i64>]) -> i128 {
        (0..self.webs.len()).filter_map(|web| self.cost(web, shifts)).sum()
    }

    /// Of equally cheap shifts it takes the current one, or else the lowest, which leaves the largest gaps.
    fn cheapest_shift(&self, web: usize, shifts: &[Option<i64>]) -> i64 {
        let mut best = (self.cost(web, shifts).unwrap_or(i128::MAX), shifts[web].unwrap_or(0));
        if best.0 == 0 {
            return best.1;
        }
        let mut changes: Vec<_> = self
            .costs(web, shifts)
            .flat_map(|(range, cost)| [(range.start, cost), (range.end, -cost)])
            .collect();
        changes.sort_unstable_by_key(|&(shift, _)| shift);
        let Range { start, end } = self.webs[web].bytes;
        let (mut changes, mut address, mut cost) = (changes.into_iter().peekable(), 0, 0);
        while address + (end - start) <= self.capacity {
            let shift = address - start;
            while let Some((_, change)) = changes.next_if(|&(at, _)| at <= shift) {
                cost += change;
            }
            if cost < best.0 {
                best = (cost, shift);
            }
            let Some(&(next, _)) = changes.peek() else { break };
            address = aligned(start + next, self.space);
        }
        best.1
    }
}

/// Gives the operands their new addresses. A tile whose uses go to several gets a copy for each further one.
fn apply(ir: &mut Ir, moves: &[Move]) -> usize {
    let (mut own_shifts, mut copies) = (HashMap::new(), HashMap::<_, Mapping>::new());
    let mut allocations = Vec::new();
    for &Move { op, tile, allocation, shift } in moves {
        let own_shift = *own_shifts.entry(allocation).or_insert_with(|| {
            allocations.push((allocation, shift));
            shift
        });
        if shift == own_shift {
            continue;
        }
        let mapping = copies.entry((allocation, shift)).or_default();
        let is_first = !mapping.values.contains_key(&allocation);
        let copy = copy_with_sources(ir, tile, mapping);
        allocations.extend(is_first.then(|| (mapping.value(allocation), shift)));
        let mut operands = ir.op(op).operands().ids();
        operands.iter_mut().filter(|operand| **operand == tile).for_each(|operand| *operand = copy);
        ir.set_operands(op, &operands);
    }
    allocations.retain(|&(_, shift)| shift != 0);
    for &(allocation, shift) in &allocations {
        let op = ir.value(allocation).defining_op().expect("an op allocates it");
        let address = Footprint::of(op).and_then(|it| it.start).expect("its address is a constant");
        let (op, loc) = (op.id(), op.loc());
        let address =
            integer(&mut ir.builder(Position::Before(op), loc), TypeId::I64, address + shift);
        ir.set_operand_group(op, AllocTile::OPERANDS.addr.group(), &[address]);
    }
    allocations.len()
}

/// Copies the op that makes a tile, and those that make what it is a view of, unless `mapping` has copies.
fn copy_with_sources(ir: &mut Ir, tile: ValueId, mapping: &mut Mapping) -> ValueId {
    if !mapping.values.contains_key(&tile) {
        if let Some(source) = viewed_tile(ir.value(tile)) {
            copy_with_sources(ir, source.id(), mapping);
        }
        let op = ir.value(tile).defining_op().expect("an op makes it").id();
        let copy = ir.clone_op(op, mapping);
        ir.insert(copy, Position::After(op));
    }
    mapping.value(tile)
}
