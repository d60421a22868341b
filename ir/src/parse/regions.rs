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
            p.expect("{")?;
            let region = p.ir.create_region();
            let (outer_blocks, scope) = (std::mem::take(&mut p.blocks), p.values.scope_start());
            if p.at("^") && !arguments.is_empty() {
                return Err(p.error("this block has its arguments already, so it takes no label"));
            }
            if !(p.at("^") || p.at("}") && arguments.is_empty()) {
                let entry = p.ir.add_block(region, &[], p.loc());
                arguments.iter().try_for_each(|argument| p.add_argument(entry, argument))?;
                p.block_body(entry)?;
            }
            while !p.eat("}") {
                let block = p.block_label(region)?;
                p.block_body(block)?;
            }
            p.check_all_blocks_defined()?;
            p.values.end_scope(scope);
            p.blocks = outer_blocks;
            Ok(region)
        })
    }

    fn block_body(&mut self, block: BlockId) -> Result {
        while !matches!(self.peek(), b'}' | b'^') {
            self.op(block)?;
        }
        Ok(())
    }

    fn block_label(&mut self, region: RegionId) -> Result<BlockId> {
        let (offset, name) = (self.pos, self.sigil_name(b'^', "a block's label")?);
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
        self.define(argument.name, value, 1)
    }

    pub(super) fn check_all_blocks_defined(&self) -> Result {
        match self
            .blocks
            .by_name
            .iter()
            .filter_map(|(&name, &(_, first_use))| Some((first_use?, name)))
            .min()
        {
            Some((offset, name)) => Err(self.error_at(
                offset,
                format_args!("this region has no block {}", self.describe_name(offset, name)),
            )),
            None => Ok(()),
        }
    }
}
