//! Regions, blocks and their arguments.

use hashbrown::HashMap;

use super::locations::Trailing;
use super::{Operand, Parser};
use crate::{BlockId, RegionId, Result, TypeId};

/// An argument of a region that is written before the region, as a function's are.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Its type.
    pub ty: TypeId,
    name: Operand,
    location: Trailing,
}

/// The blocks of the region that is being read.
#[derive(Default)]
pub(super) struct BlockNames<'a> {
    /// Each block, with the offset of its first use while it is not defined.
    by_name: HashMap<&'a [u8], (BlockId, Option<usize>)>,
}

impl Parser<'_> {
    /// Takes the `%name` of an argument. Its type can be changed later.
    pub fn argument_name(&mut self, ty: TypeId) -> Result<Argument> {
        Ok(Argument { ty, name: self.value_name()?, location: Trailing::Absent })
    }

    /// Takes the `loc(...)` of an argument, if it is there.
    pub fn argument_location(&mut self, argument: &mut Argument) -> Result {
        argument.location = self.trailing_location()?;
        Ok(())
    }

    /// Takes a `loc(...)` that has nothing to belong to, if it is there.
    pub fn skip_location(&mut self) -> Result {
        self.trailing_location().map(drop)
    }

    /// Takes `%name: type`, and its location if it has one.
    pub fn argument(&mut self) -> Result<Argument> {
        Ok(Argument {
            name: self.value_name()?,
            ty: self.colon_type()?,
            location: self.trailing_location()?,
        })
    }

    /// Takes `^name`.
    pub fn successor(&mut self) -> Result<BlockId> {
        let (offset, name) = (self.pos, self.sigil_name(b'^', "a block such as '^bb1'")?);
        Ok(self
            .blocks
            .by_name
            .entry(name)
            .or_insert_with(|| (self.ir.create_block(), Some(offset)))
            .0)
    }

    /// Takes `{ ... }`. With `arguments`, its first block has them and no label.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<RegionId> {
        self.nested(|p| {
            let open = p.pos;
            p.expect("{")?;
            p.region_body(open, arguments, &[])
        })
    }

    /// Takes a region after its `{`, which is at `open`. `guessed` are names in front of it whose op has an error.
    pub(super) fn region_body(
        &mut self,
        open: usize,
        arguments: &[Argument],
        guessed: &[Operand],
    ) -> Result<RegionId> {
        let region = self.ir.create_region();
        let (outer_blocks, scope) = (std::mem::take(&mut self.blocks), self.values.scope_start());
        let outer = (!self.is_strict()).then(|| self.open_region(open));
        self.guess_arguments(guessed);
        if self.at("^") && !arguments.is_empty() {
            self.fault(self.error("this block has its arguments already, so it takes no label"))?;
        }
        if !(arguments.is_empty() && matches!(self.peek(), b'^' | b'}')) {
            let entry = self.ir.add_block(region, &[], self.loc());
            arguments.iter().try_for_each(|argument| self.add_argument(entry, argument))?;
            self.block_body(entry)?;
        }
        while !self.recovery.region.is_unclosed && !self.eat("}") {
            let start = self.pos;
            let block = match self.block_label(region) {
                Ok(block) => block,
                Err(error) if self.is_strict() => return Err(error),
                Err(error) => {
                    self.skip_line(start, error);
                    self.ir.add_block(region, &[], self.loc())
                }
            };
            self.block_body(block)?;
        }
        self.check_all_blocks_defined()?;
        self.values.end_scope(scope);
        self.blocks = outer_blocks;
        if let Some(outer) = outer {
            self.close_region(outer);
        }
        Ok(region)
    }

    fn block_body(&mut self, block: BlockId) -> Result {
        if !self.is_strict() {
            self.tolerant_block_body(block);
            return Ok(());
        }
        while !matches!(self.peek(), b'}' | b'^') {
            self.op(block)?;
        }
        Ok(())
    }

    fn block_label(&mut self, region: RegionId) -> Result<BlockId> {
        let (offset, name) = (self.pos, self.sigil_name(b'^', "a block's label")?);
        if !self.is_strict() {
            self.recovery.map.labels.push(offset);
        }
        let (block, first_use) = self
            .blocks
            .by_name
            .entry(name)
            .or_insert_with(|| (self.ir.create_block(), Some(offset)));
        let block = *block;
        if first_use.take().is_none() {
            return Err(self.error_at(
                offset,
                format_args!("block {} is defined a second time", self.describe_name(offset, name)),
            ));
        }
        self.ir.insert_block(block, region, None);
        if self.at("(") {
            self.list("(", ")", |p| {
                p.argument().and_then(|argument| p.add_argument(block, &argument))
            })?;
        }
        self.expect(":")?;
        Ok(block)
    }

    fn add_argument(&mut self, block: BlockId, argument: &Argument) -> Result {
        let value = self.ir.add_argument(
            block,
            argument.ty,
            argument.location.applied_to(self.loc_of(argument.name)),
        );
        if let Trailing::Deferred(alias) = argument.location {
            self.file.argument_locations.push((value, alias));
        }
        self.map_argument(argument.name, Some(value));
        self.define(argument.name, value, 1).or_else(|error| {
            self.bind_to_unknown(argument.name, 1);
            self.fault(error)
        })
    }

    pub(super) fn check_all_blocks_defined(&mut self) -> Result {
        let names = self.blocks.by_name.iter();
        let undefined = names.filter_map(|(&name, &(_, first_use))| Some((first_use?, name)));
        self.refuse_undefined(undefined.collect(), |name| {
            format!("this region has no block {name}")
        })
    }
}
