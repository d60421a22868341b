//! Finds the ops that would overwrite data that is still needed.

use std::cell::OnceCell;
use std::ops::Range;

use smallvec::SmallVec;
use tilir_ir::{Diagnostic, Op, OpId, Result, Value};
use tilir_pto::device::{MemoryAccess, Model, Place, Sharing};
use tilir_pto::location::{AddressBase, AliasAnalysis, Memory, MemoryRange, bytes_of};
use tilir_pto::roles::scratch_group;
use tilir_pto::{Access, AddressSpace, Arch, space_of};

use crate::contents::{Certainty, Contents};
use crate::extent::Extent;

/// What keeps an op from overwriting something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repair {
    /// The operand at a position gets a copy of its tile.
    Copy { operand: usize },
    /// The op gets a scratch tile of its own.
    ReplaceScratch { group: usize },
}

/// The repairs that the ops of a function need, in order; or the first overwrite that has none.
pub(super) fn repairs(function: Op<'_>, arch: Arch) -> Result<Vec<(OpId, Repair)>> {
    let aliases = AliasAnalysis::within_limit(function)?;
    let mut finder = Finder {
        function,
        arch,
        aliases: &aliases,
        contents: OnceCell::new(),
        repairs: Vec::new(),
    };
    for op in function.walk().filter(|op| op.dialect_name() == tilir_pto::DIALECT.name) {
        let model = Model::on(op, arch);
        if !model.accesses().is_empty() {
            finder.op(&model)?;
        }
    }
    Ok(finder.repairs)
}

struct Finder<'a, 'r> {
    function: Op<'a>,
    arch: Arch,
    aliases: &'r AliasAnalysis<'a>,
    contents: OnceCell<Contents<'a, 'r>>,
    repairs: Vec<(OpId, Repair)>,
}

/// An on-chip access whose address is known, at least as a distance from some base.
struct Located<'a, 'm> {
    access: &'m MemoryAccess<'a>,
    base: AddressBase,
    extent: Extent,
}

impl<'a, 'r> Finder<'a, 'r> {
    fn contents(&self) -> &Contents<'a, 'r> {
        self.contents.get_or_init(|| Contents::of(self.function, self.aliases))
    }

    fn op(&mut self, model: &Model<'a>) -> Result {
        let op = model.op();
        self.check_ties(model)?;
        for access in model.accesses().iter().filter(|access| access.is_destroyed) {
            if access.value().is_some_and(|source| self.is_needed_after(op, source)) {
                self.copy(op, access);
            }
        }
        let located: SmallVec<[_; 5]> =
            model.accesses().iter().filter_map(|access| self.locate(model, access)).collect();
        // In the other buffers, the only operands that can meet are those that must be the same.
        let is_in_vec = |it: &Located<'a, '_>| {
            it.access.value().is_none_or(|tile| space_of(tile) == Some(AddressSpace::Vec))
        };
        for (index, first) in located.iter().enumerate().filter(|(_, it)| is_in_vec(it)) {
            for second in located[..index].iter().filter(|other| other.base == first.base) {
                self.check_pair(model, first, second)?;
            }
        }
        located.iter().try_for_each(|written| self.check_bystanders(model, written))
    }

    fn locate<'m>(
        &self,
        model: &Model<'a>,
        access: &'m MemoryAccess<'a>,
    ) -> Option<Located<'a, 'm>> {
        let (base, extent) = match access.place {
            Place::Fixed { space, start, bytes } => {
                (AddressBase::Buffer(space), Extent::dense(start, bytes))
            }
            Place::Value(value) if space_of(value)? != AddressSpace::Gm => {
                let address = self.aliases.address(model.op(), value)?;
                let scratch = model.scratch_rule().filter(|_| access.access == Access::Scratch);
                let flat_bytes = scratch.filter(|it| it.row_bytes == 0).map_or(0, |it| it.bytes);
                let extent = match access.reach {
                    reach if reach > bytes_of(value)? => Extent::dense(address.offset, reach),
                    _ if flat_bytes > 0 => Extent::dense(address.offset, flat_bytes),
                    _ => Extent::of(value, address.offset)?,
                };
                (address.base, extent)
            }
            _ => return None,
        };
        Some(Located { access, base, extent })
    }

    fn is_needed_after(&self, op: Op<'a>, tile: Value<'a>) -> bool {
        // The caller may read what it passed in.
        let is_argument = |(origin, _): (Value<'_>, _)| origin.defining_op().is_none();
        let is_read = |range| self.contents().later_read(op, range, Certainty::Possible).is_some();
        self.aliases.origins(op, tile).any(is_argument)
            || self.contents().ranges(op, tile).iter().any(is_read)
    }

    fn add(&mut self, op: Op<'a>, repair: Repair) {
        let mut own = self.repairs.iter().rev().take_while(|(other, _)| *other == op.id());
        if !own.any(|&(_, known)| known == repair) {
            self.repairs.push((op.id(), repair));
        }
    }

    fn copy(&mut self, op: Op<'a>, source: &MemoryAccess<'a>) {
        let positions = source.group.into_iter().flat_map(|group| op.operand_range(group));
        for operand in positions.filter(|&position| Some(op.operand(position)) == source.value()) {
            self.add(op, Repair::Copy { operand });
        }
    }

    /// Requires that operands which must be the same are, unless that is left to the planner.
    fn check_ties(&self, model: &Model<'a>) -> Result {
        for tie in model.ties() {
            let [a, b] =
                [tie.source, tie.result].map(|tile| self.aliases.address(model.op(), tile));
            if a.zip(b).is_some_and(|(a, b)| a.base == b.base && a.offset != b.offset) {
                return Err(tie.error(model.op(), "they are at different addresses"));
            }
        }
        Ok(())
    }

    /// Applies the op's rule for two of its accesses that are in one memory.
    fn check_pair(
        &mut self,
        model: &Model<'a>,
        a: &Located<'a, '_>,
        b: &Located<'a, '_>,
    ) -> Result {
        let is_result = |it: &Located<'a, '_>| it.access.access == Access::Write;
        let (written, other) =
            if is_result(b) || !a.access.access.writes() { (b, a) } else { (a, b) };
        let is_allowed = match model.sharing(a.access, b.access) {
            Sharing::Allowed | Sharing::Same => true,
            Sharing::InPlace => written.extent.is_in_place_of(other.extent),
            Sharing::Disjoint => false,
        };
        if is_allowed || !a.extent.overlaps(b.extent) {
            return Ok(());
        }
        let op = model.op();
        // Where the kernel's own addresses make two tiles overlap, it is for the author to part them.
        let origin =
            |it: &Located<'a, '_>| Some(self.aliases.origins(op, it.access.value()?).next()?.0);
        if origin(a).is_some() && origin(a) == origin(b) {
            let group = scratch_group(op.def())
                .filter(|&it| [a, b].iter().any(|own| own.access.group == Some(it)));
            let can_replace = model.scratch_rule().is_some_and(|scratch| scratch.tile.is_some());
            let is_copyable = |it: &&MemoryAccess<'a>| {
                (it.access == Access::Read || it.is_destroyed)
                    && it.group.is_some()
                    && it.value().and_then(space_of) == Some(AddressSpace::Vec)
            };
            if let Some(group) = group.filter(|_| can_replace) {
                self.add(op, Repair::ReplaceScratch { group });
                return Ok(());
            }
            if let Some(source) = [b.access, a.access].into_iter().find(is_copyable) {
                self.copy(op, source);
                return Ok(());
            }
        }
        let shared = a.extent.start.max(b.extent.start)..a.extent.end().min(b.extent.end());
        Err(op.error(format_args!(
            "would write {} over {}, which it still needs, on {}; both have {}",
            describe(model, written.access),
            describe(model, other.access),
            self.arch,
            describe_bytes(a.base, &shared),
        )))
    }

    /// Requires that no later op reads the bytes that an op leaves nothing of use in: its scratch
    /// tile, a fixed region, or those past the end of a tile.
    fn check_bystanders(&self, model: &Model<'a>, written: &Located<'a, '_>) -> Result {
        let (op, Located { access, base, extent }) = (model.op(), written);
        let own_end =
            access.value().and_then(bytes_of).map(|bytes| extent.start.saturating_add(bytes));
        let is_overrun = own_end.is_some_and(|end| extent.start.saturating_add(access.reach) > end);
        let bytes = match own_end {
            _ if !access.access.writes() => return Ok(()),
            Some(end) if is_overrun => end..extent.end(),
            Some(_) if access.access != Access::Scratch => return Ok(()),
            _ => extent.start..extent.end(),
        };
        let (memory, certainty) = match *base {
            AddressBase::Buffer(space) => (Memory::Buffer(space), Certainty::Definite),
            // The planner makes room after a tile, but not after a window of one.
            AddressBase::Value(tile) if is_overrun => (Memory::Object(tile), Certainty::Definite),
            _ => return Ok(()),
        };
        let overwrites = |what: &str| -> Diagnostic {
            let (name, bytes) = (describe(model, access), describe_bytes(*base, &bytes));
            let place = if is_overrun { "past the end of" } else { "as" };
            op.error(format_args!("would write {bytes}, {place} {name}, {what} on {}", self.arch))
        };
        if let Memory::Buffer(space) = memory
            && is_overrun
            && self.arch.capacity(space).is_some_and(|capacity| bytes.end > capacity)
        {
            return Err(overwrites("and so past the end of the buffer"));
        }
        let read = self.contents().later_read(
            op,
            &MemoryRange { memory, bytes: bytes.clone() },
            certainty,
        );
        // Whoever reads a scratch tile itself gets what they ask for.
        let is_of_another_tile = |value: Value<'a>| {
            let origin = |value| self.aliases.origins(op, value).next().map(|(origin, _)| origin);
            is_overrun || access.value().is_none_or(|own| origin(own) != origin(value))
        };
        let needs_those_bytes = |op: Op<'a>, value: Value<'a>| {
            let own = self.aliases.address(op, value).and_then(|it| Extent::of(value, it.offset));
            let lost = if is_overrun {
                Extent::dense(bytes.start, bytes.end - bytes.start)
            } else {
                *extent
            };
            own.is_some_and(|own| own.overlaps(lost))
        };
        let is_lost = |op, value| is_of_another_tile(value) && needs_those_bytes(op, value);
        match read.filter(|read| read.value.is_some_and(|value| is_lost(read.op, value))) {
            Some(read) => Err(overwrites("over data that is still needed")
                .with_note(read.op.loc(), "this reads it")),
            None => Ok(()),
        }
    }
}

fn describe(model: &Model<'_>, access: &MemoryAccess<'_>) -> String {
    match access.place {
        Place::Fixed { .. } => "the library's own scratch".into(),
        _ if access.group.is_none() => "a tile of an earlier op".into(),
        _ => format!("'{}'", model.name_of(access)),
    }
}

fn describe_bytes(base: AddressBase, bytes: &Range<i64>) -> String {
    match base {
        AddressBase::Buffer(space) => format!("bytes {} to {} of {space}", bytes.start, bytes.end),
        _ => format!("bytes {} to {} of a tile", bytes.start, bytes.end),
    }
}
