//! Turns each op into forms that the device computes rightly, as its model asks.

mod barriers;
mod overwrites;
mod registers;

use tilir_ir::{Ir, Op, OpId, Result, TypeId};
use tilir_pass::{Pass, PassContext, PassResult, Pipeline, pass};
use tilir_pto::device::{Edit, Model, Place, ScratchNeed};
use tilir_pto::location::{Footprint, aligned, is_allocation, is_memory};
use tilir_pto::ops::{self, AllocTile, CastPtr};
use tilir_pto::roles::scratch_group;
use tilir_pto::{AddressSpace, Arch, TileType, space_of};

use self::overwrites::Repair;
use crate::lower::{Level, function_of, ops_where};

pass! {
    /// Rewrites each op that the device would compute wrongly, or says why it cannot.
    ///
    /// It applies the rewrites that ops declare, adds the scratch tiles that they need, copies a
    /// source that an op would destroy or overwrite too early, and sets a register again that another
    /// op has overwritten. At level3 its new tiles take bytes that no other tile has, and an op that
    /// is sure to overwrite data that is still needed is an error.
    pub struct LegalizeForDevice: "pto-legalize-for-device" {
        /// Whether the kernel gives its addresses (level3) or has them planned.
        level: Level = Level::Two,
        /// Orders the ops that replace one with barriers, for a kernel that synchronizes itself.
        barriers: bool = false,
    }
}

pass! {
    /// Adds missing scratch tiles. This is ptoas's name for `pto-legalize-for-device`.
    pub struct MaterializeTemporaries: "pto-materialize-implicit-tmp" {
        /// Whether the kernel gives its addresses (level3) or has them planned.
        level: Level = Level::Two,
    }
}

impl Pipeline for MaterializeTemporaries {
    fn text(&self) -> String {
        let level = if self.level == Level::Three { "level3" } else { "level2" };
        format!("pto-legalize-for-device{{level={level}}}")
    }
}

/// How often the result of a rewrite may be rewritten again. It only guards against a cycle.
const MAX_REWRITE_DEPTH: usize = 16;

impl Pass for LegalizeForDevice {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for function in ops_where(cx.op(), |op| op.is(&tilir_func::FUNC)) {
            let arch = Arch::of(cx.ir.op(function));
            let mut legalizer = Legalizer {
                options: self,
                ir: cx.ir,
                arch,
                changes: 0,
                added_scratch: false,
                reads_registers: false,
                given: None,
            };
            legalizer.function(function)?;
            let changes = legalizer.changes;
            cx.count("ops changed", changes);
            if changes > 0 && self.level == Level::Three && has_tiles_to_place(cx.ir.op(function))?
            {
                // No later step would find room for them.
                let planner = cx.pipeline("func.func(pto-plan-memory)")?;
                if !cx.run_pipeline(&planner, function) {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Whether a function has tiles without an address. It is an error if no bytes are sure to be free.
fn has_tiles_to_place(function: Op<'_>) -> Result<bool> {
    let footprints = function.walk().filter_map(|op| Some((op, Footprint::of(op)?)));
    let (mut new, mut computed) = (Vec::new(), Vec::<(Op<'_>, AddressSpace)>::new());
    for (op, Footprint { space, .. }) in footprints.filter(|(_, it)| it.start.is_none()) {
        let list = if ops::address_of(op).is_some() { &mut computed } else { &mut new };
        if !op.is(&ops::RESERVE_BUFFER) && list.iter().all(|&(_, known)| known != space) {
            list.push((op, space));
        }
    }
    for cast in function.walk().filter_map(Op::cast::<CastPtr<'_>>) {
        // Nothing tells how far a pointer that is made from a number reaches.
        let space = space_of(cast.0.only_result()).filter(|_| !is_memory(cast.input()));
        computed.extend(space.map(|space| (cast.0, space)));
    }
    for &(tile, space) in new.iter().filter(|&&(op, _)| is_allocation(op)) {
        if let Some((other, _)) = computed.iter().find(|&&(_, known)| known == space) {
            let user = tile.only_result().users().next().unwrap_or(tile);
            let error = user.error(format_args!(
                "needs one more tile in {space}, but no bytes there are sure to be free; give it the tile, or let addresses be planned"
            ));
            return Err(error.with_note(other.loc(), "this may reach any of them"));
        }
    }
    Ok(!new.is_empty())
}

struct Legalizer<'p> {
    options: &'p LegalizeForDevice,
    ir: &'p mut Ir,
    arch: Arch,
    changes: usize,
    /// Whether the op that was changed last got a scratch tile that it works in.
    added_scratch: bool,
    reads_registers: bool,
    /// The footprints that have constant addresses, sorted by those, once they are needed.
    given: Option<Vec<Footprint>>,
}

/// One change that an op's model asks for.
enum Change {
    Rewrite(fn(&mut Edit<'_>) -> Result),
    DropScratch {
        group: usize,
    },
    AddScratch {
        group: usize,
        tile: TileType,
        is_untouched: bool,
    },
    /// Gives an operand, by its position, a copy of its tile.
    Copy {
        operand: usize,
    },
}

impl Legalizer<'_> {
    fn function(&mut self, function: OpId) -> Result {
        let is_tile_op = |op: Op<'_>| op.dialect_name() == tilir_pto::DIALECT.name;
        for op in ops_where(self.ir.op(function), is_tile_op) {
            if let Some(change) = self.next_change(op)? {
                self.apply_and_order(op, [change])?;
            }
        }
        let repairs = overwrites::repairs(self.ir.op(function), self.arch)?;
        for of_one_op in repairs.chunk_by(|a, b| a.0 == b.0) {
            // Dropping an operand moves the later ones, so copies come first.
            let mut changes: Vec<_> = (of_one_op.iter())
                .map(|&(_, repair)| match repair {
                    Repair::Copy { operand } => Change::Copy { operand },
                    Repair::ReplaceScratch { group } => Change::DropScratch { group },
                })
                .collect();
            changes.sort_by_key(|change| !matches!(change, Change::Copy { .. }));
            self.apply_and_order(of_one_op[0].0, changes)?;
        }
        if self.reads_registers { registers::restore(self.ir, function, self.arch) } else { Ok(()) }
    }

    fn next_change(&mut self, id: OpId) -> Result<Option<Change>> {
        let op = self.ir.op(id);
        let model = Model::on(op, self.arch);
        self.reads_registers |= model
            .accesses()
            .iter()
            .any(|it| it.access.reads() && matches!(it.place, Place::Register(_)));
        if let Some(defect) = model.defect() {
            return Ok(Some(Change::Rewrite(defect.rewrite.ok_or_else(|| defect.error(op))?)));
        }
        let Some(scratch) = model.scratch_rule() else { return Ok(None) };
        let Some(group) = scratch_group(op.def()) else { return Ok(None) };
        if !op.operand_group(group).is_empty() {
            if scratch.need == ScratchNeed::Harmful {
                return Ok(Some(Change::DropScratch { group }));
            }
            return model.check_scratch().map(|()| None);
        }
        let Some(tile) = scratch.tile else { return Ok(None) };
        if scratch.need == ScratchNeed::Preferred && self.options.level == Level::Three {
            let given = self.given.get_or_insert_with(|| given_footprints(function_of(op)));
            if !is_fixed_region_taken(&model, given) || !has_room(given, tile, op, self.arch) {
                return Ok(None);
            }
        }
        let is_untouched = scratch.need == ScratchNeed::Placeholder;
        Ok(Some(Change::AddScratch { group, tile, is_untouched }))
    }

    /// Changes an op, legalizes what that makes, and orders the result if asked to.
    fn apply_and_order(&mut self, op: OpId, changes: impl IntoIterator<Item = Change>) -> Result {
        let pipes = self.options.barriers.then(|| barriers::pipes_of(self.ir.op(op), self.arch));
        let span = Span::around(self.ir.op(op));
        self.added_scratch = false;
        self.apply(op, changes, 0)?;
        if let Some(pipes) = pipes {
            let made = span.ops(self.ir).map(Op::id).collect::<Vec<_>>();
            barriers::order(self.ir, &made, pipes, self.added_scratch, self.arch);
        }
        Ok(())
    }

    fn apply(
        &mut self,
        id: OpId,
        changes: impl IntoIterator<Item = Change>,
        depth: usize,
    ) -> Result {
        let op = self.ir.op(id);
        tilir_ir::ensure!(
            op,
            depth < MAX_REWRITE_DEPTH,
            "has no form that {} computes rightly",
            self.arch
        );
        let span = Span::around(op);
        self.changes += 1;
        for change in changes {
            let mut edit = Edit { ir: self.ir, id };
            match change {
                Change::Rewrite(rewrite) => rewrite(&mut edit)?,
                Change::DropScratch { group } => edit.set_operand_group(group, &[]),
                Change::AddScratch { group, tile, is_untouched } => {
                    self.added_scratch |= !is_untouched;
                    // Any address will do for a tile that nothing touches.
                    let is_placed = is_untouched && self.options.level == Level::Three;
                    let address = is_placed.then(|| edit.integer(TypeId::I64, 0));
                    let tile = edit.new_tile(tile)?;
                    edit.set_operand_group(group, &[tile]);
                    let allocation = self.ir.value(tile).defining_op().map(Op::id);
                    if let Some((allocation, address)) = allocation.zip(address) {
                        self.ir.set_operand_group(
                            allocation,
                            AllocTile::OPERANDS.addr.group(),
                            &[address],
                        );
                    }
                }
                Change::Copy { operand } => {
                    let source = edit.op().operand(operand).id();
                    let copy = edit.copy_of(source)?;
                    self.ir.set_operand(id, operand, copy);
                }
            }
        }
        let made: Vec<_> = span.ops(self.ir).flat_map(Op::walk).map(Op::id).collect();
        for op in made {
            // Models are written for valid ops, and an odd tile can have no valid rewrite.
            let new = self.ir.op(op);
            if let Some(error) = tilir_ir::verify(new).err().into_iter().flatten().next() {
                let cause = "this follows from the changes that the device needs";
                return Err(error.with_note(new.loc(), cause));
            }
            if let Some(change) = self.next_change(op)? {
                self.apply(op, [change], depth + 1)?;
            }
        }
        Ok(())
    }
}

/// The place of an op in its block, which stays valid while other ops replace it.
struct Span {
    block: Option<tilir_ir::BlockId>,
    before: Option<OpId>,
    after: Option<OpId>,
}

impl Span {
    fn around(op: Op<'_>) -> Self {
        let block = op.block().map(|block| block.id());
        Self { block, before: op.prev().map(Op::id), after: op.next().map(Op::id) }
    }

    fn ops<'a>(&self, ir: &'a Ir) -> impl Iterator<Item = Op<'a>> {
        let first = match self.before {
            Some(before) => ir.op(before).next(),
            None => self.block.and_then(|block| ir.block(block).ops().next()),
        };
        std::iter::successors(first, |op| op.next()).take_while(|op| Some(op.id()) != self.after)
    }
}

fn given_footprints(function: Op<'_>) -> Vec<Footprint> {
    let mut given: Vec<_> =
        function.walk().filter_map(Footprint::of).filter(|it| it.start.is_some()).collect();
    given.sort_by_key(|it| (it.start, it.bytes, it.space as u32));
    given.dedup();
    given
}

/// Whether the kernel has a tile in a fixed region that an op works in.
fn is_fixed_region_taken(model: &Model<'_>, given: &[Footprint]) -> bool {
    model.accesses().iter().any(|access| match access.place {
        Place::Fixed { space, start, bytes } => given
            .iter()
            .any(|tile| tile.may_overlap(Footprint { space, start: Some(start), bytes })),
        _ => false,
    })
}

/// Whether the given footprints leave a gap that holds `tile`.
fn has_room(given: &[Footprint], tile: TileType, op: Op<'_>, arch: Arch) -> bool {
    let Some((bytes, capacity)) = tile.bytes(op.ctx()).zip(arch.capacity(tile.space)) else {
        return false;
    };
    let mut free = 0_i64;
    for taken in given.iter().filter(|taken| taken.space == tile.space) {
        let start = taken.start.unwrap_or(0);
        if free.saturating_add(bytes) <= start {
            break;
        }
        free = free.max(aligned(start.saturating_add(taken.bytes), tile.space));
    }
    free.saturating_add(bytes) <= capacity
}
