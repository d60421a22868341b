//! Ops, blocks and regions.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::{Cursor, File, OpName, properties};
use crate::builtin::{MODULE, Module, UNREGISTERED};
use crate::bytecode::{has, section, version};
use crate::diagnostic::quoted;
use crate::limits::{MAX_NESTING, with_stack};
use crate::{
    AttrId, BlockId, Ir, Loc, OpId, OpState, Position, RegionId, Result, TypeId, UseId, ValueId,
};

pub(super) fn read_module<'a>(
    file: &mut File<'a>,
    ir: &mut Ir,
    mut cursor: Cursor<'a>,
    loc: Loc,
) -> Result<OpId> {
    let module = ir.create_module(loc);
    let body = Module(ir.op(module)).body().id();
    let scope = Scope::default();
    let mut reader = OpReader {
        file,
        ir,
        properties: Default::default(),
        values: Vec::new(),
        scope,
        blocks: Vec::new(),
        depth: 0,
        use_orders: HashMap::new(),
    };
    reader.block(body, &mut cursor)?;
    cursor.finish()?;
    reader.order_uses(&cursor)?;
    let body = ir.block(body);
    if !body.arguments().is_empty() {
        return Err(cursor.error("the top level cannot have arguments"));
    }
    let Some(only) =
        body.first_op().filter(|op| op.is(&MODULE) && op.next().is_none()).map(OpId::from)
    else {
        return Ok(module);
    };
    ir.detach(only);
    ir.erase(module);
    Ok(only)
}

/// Where the current region's values and blocks are in the reader's lists.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// Operands count from here: the first value of the closest isolated region.
    first_visible: usize,
    next_value: usize,
    first_block: usize,
}

/// For each use in the order of the file, last first, its position in the list of uses.
enum UseOrder {
    /// The order of the file.
    Plain,
    Listed(Vec<u64>),
    /// Pairs of a position and the use that has it, for those that are not in their own.
    Changed(Vec<u64>),
}

struct OpReader<'r, 'a> {
    file: &'r mut File<'a>,
    ir: &'r mut Ir,
    properties: properties::Known,
    /// The values of the open regions; a placeholder for one that is used but not yet defined.
    values: Vec<Option<ValueId>>,
    blocks: Vec<BlockId>,
    scope: Scope,
    depth: usize,
    use_orders: HashMap<ValueId, UseOrder>,
}

impl<'a> OpReader<'_, 'a> {
    fn region(&mut self, region: RegionId, cursor: &mut Cursor<'a>, is_isolated: bool) -> Result {
        let block_count = cursor.count()?;
        if block_count == 0 {
            return Ok(());
        }
        let (first_value, first_block, value_count) =
            (self.values.len(), self.blocks.len(), cursor.count()?);
        // Each value and block takes at least a byte, so the file's size bounds the total that all
        // open regions may declare.
        if self.depth == MAX_NESTING
            || first_value + value_count + first_block + block_count
                > self.file.source.bytes().len()
        {
            return Err(cursor.error(format_args!(
                "regions are larger than the file, or nested more than {MAX_NESTING} levels deep"
            )));
        }
        let first_visible = if is_isolated { first_value } else { self.scope.first_visible };
        let outer = std::mem::replace(
            &mut self.scope,
            Scope { first_visible, next_value: first_value, first_block },
        );
        self.values.resize(first_value + value_count, None);
        self.blocks.extend((0..block_count).map(|_| self.ir.add_block(region, &[], Loc::UNKNOWN)));
        self.depth += 1;
        (first_block..first_block + block_count)
            .try_for_each(|index| self.block(self.blocks[index], cursor))?;
        self.depth -= 1;
        if self.values[self.scope.next_value..].iter().any(Option::is_some) {
            return Err(cursor.error("the region uses a value that it never defines"));
        }
        self.values.truncate(first_value);
        self.blocks.truncate(first_block);
        self.scope = outer;
        Ok(())
    }

    fn block(&mut self, block: BlockId, cursor: &mut Cursor<'a>) -> Result {
        let (op_count, has_arguments) = cursor.flagged()?;
        if has_arguments {
            for _ in 0..cursor.count()? {
                let may_lack_location = self.file.version >= version::OPTIONAL_ARGUMENT_LOCATIONS;
                let (index, has_location) =
                    if may_lack_location { cursor.flagged()? } else { (cursor.number()?, true) };
                let ty = self.file.type_at(index, cursor)?;
                let location =
                    if has_location { self.file.location(cursor)? } else { AttrId::UNKNOWN_LOC };
                let argument = self.ir.add_argument(block, ty, Loc::from_attr(location));
                self.define(argument, cursor)?;
            }
            if self.file.version >= version::USE_ORDERS && cursor.byte()? != 0 {
                self.read_use_orders(&self.ir.block(block).arguments().ids(), cursor)?;
            }
        }
        (0..op_count).try_for_each(|_| self.op(block, cursor))
    }

    fn define(&mut self, value: ValueId, cursor: &Cursor<'_>) -> Result {
        if self.depth == 0 {
            // The top level has no room for values, so nothing can use these.
            return Ok(());
        }
        let slot = self
            .values
            .get_mut(self.scope.next_value)
            .ok_or_else(|| cursor.error("the region defines more values than it announced"))?;
        self.scope.next_value += 1;
        if let Some(placeholder) = slot.replace(value) {
            self.ir.replace_all_uses(placeholder, value);
            self.use_orders.insert(value, UseOrder::Plain);
        }
        Ok(())
    }

    fn operand(&mut self, cursor: &mut Cursor<'_>) -> Result<ValueId> {
        let (visible, index) = (&mut self.values[self.scope.first_visible..], cursor.number()?);
        cursor.pick(visible, index, "value")?;
        Ok(*visible[index as usize].get_or_insert_with(|| self.ir.create_placeholder(TypeId::NONE)))
    }

    fn op(&mut self, block: BlockId, cursor: &mut Cursor<'a>) -> Result {
        let &OpName { ref def, name, was_registered } =
            cursor.item(&self.file.op_names, "op name")?;
        let def = *def.as_ref().map_err(|error| cursor.error(error))?;
        let (ctx, parts) = (self.file.ctx, cursor.byte()?);
        let loc = Loc::from_attr(self.file.location(cursor)?);
        let mut state = if *def == UNREGISTERED {
            OpState::unregistered(name, loc)
        } else {
            OpState::new(def, loc)
        };
        let mut attrs = &[][..];
        if parts & has::ATTRS != 0 {
            let dictionary = self
                .file
                .attr_that_is(cursor, "a dictionary", |attr| attr.as_dictionary().is_some())?;
            attrs = ctx.attr(dictionary).as_dictionary().unwrap_or_default();
        }
        if parts & has::PROPERTIES != 0 {
            self.read_properties(&mut state, name, was_registered, cursor)?;
        }
        attrs.iter().for_each(|&entry| state.set_entry(ctx, entry));
        let count_of = |part: u8, cursor: &mut Cursor<'_>| {
            if parts & part != 0 { cursor.count() } else { Ok(0) }
        };
        for _ in 0..count_of(has::RESULTS, cursor)? {
            state.result_types.push(self.file.ty(cursor)?);
        }
        for _ in 0..count_of(has::OPERANDS, cursor)? {
            state.operands.push(self.operand(cursor)?);
        }
        for _ in 0..count_of(has::SUCCESSORS, cursor)? {
            state.successors.push(*cursor.item(&self.blocks[self.scope.first_block..], "block")?);
        }
        if let Some(upgrade) = def.upgrade {
            upgrade(ctx, &mut state)?;
        }
        let op = self.ir.create_op(&state);
        self.ir.insert(op, Position::End(block));
        for index in 0..state.result_types.len() {
            self.define(self.ir.op(op).result(index).id(), cursor)?;
        }
        if parts & has::USE_ORDERS != 0 && self.file.version >= version::USE_ORDERS {
            self.read_use_orders(&self.ir.op(op).results().ids(), cursor)?;
        }
        if parts & has::REGIONS != 0 { with_stack(|| self.regions(op, cursor)) } else { Ok(()) }
    }

    fn read_properties(
        &mut self,
        state: &mut OpState,
        name: AttrId,
        was_registered: bool,
        cursor: &mut Cursor<'a>,
    ) -> Result {
        let ctx = self.file.ctx;
        match (was_registered, *state.def != UNREGISTERED) {
            (true, true) => {
                state.slots.clone_from(self.properties.slots(self.file, state.def, cursor)?)
            }
            (true, false) => {
                let name = quoted(ctx.name_bytes(name));
                return Err(cursor.error(format_args!(
                    "the properties of {name} cannot be read without its declaration; \
                     write the file as text in generic form"
                )));
            }
            (false, is_declared) => {
                let mut bytes = cursor.item(&self.file.properties, "set of properties")?.clone();
                let properties = ctx.attr(self.file.attr(&mut bytes)?);
                match properties.as_dictionary() {
                    _ if !is_declared => state.slots[1] = Some(properties.id()),
                    Some(entries) => entries.iter().for_each(|&entry| state.set_entry(ctx, entry)),
                    None => return Err(bytes.error("an op's properties are a dictionary")),
                }
            }
        }
        Ok(())
    }

    fn regions(&mut self, op: OpId, outer: &mut Cursor<'a>) -> Result {
        let (count, is_isolated) = outer.flagged()?;
        let has_section =
            is_isolated && count > 0 && self.file.version >= version::ISOLATED_SECTIONS;
        let mut own = has_section.then(|| outer.nested_section(section::OPS)).transpose()?;
        let cursor = own.as_mut().unwrap_or(outer);
        for _ in 0..cursor.checked_count(count)? {
            let region = self.ir.create_region();
            self.ir.add_region(op, region);
            self.region(region, cursor, is_isolated)?;
        }
        own.map_or(Ok(()), |section| section.finish())
    }

    fn read_use_orders(&mut self, values: &[ValueId], cursor: &mut Cursor<'_>) -> Result {
        for _ in 0..if values.len() > 1 { cursor.count()? } else { 1 } {
            let index = if values.len() > 1 { cursor.number()? } else { 0 };
            let (value, (len, is_pairs)) =
                (*cursor.pick(values, index, "value")?, cursor.flagged()?);
            let numbers =
                (0..cursor.checked_count(len)?).map(|_| cursor.number()).collect::<Result<_>>()?;
            self.use_orders.insert(
                value,
                if is_pairs { UseOrder::Changed(numbers) } else { UseOrder::Listed(numbers) },
            );
        }
        Ok(())
    }

    fn order_uses(&mut self, cursor: &Cursor<'_>) -> Result {
        for (&value, order) in &self.use_orders {
            // Ops are made in the order of the file, and so are the ids of their operands.
            let mut uses: Vec<UseId> = self.ir.value(value).uses().map(UseId::from).collect();
            uses.sort_by_key(|&id| Reverse(id));
            let ordered = order
                .applied_to(&uses)
                .ok_or_else(|| cursor.error("an order of uses does not fit its value"))?;
            self.ir.reorder_uses(&ordered);
        }
        Ok(())
    }
}

impl UseOrder {
    fn applied_to(&self, uses: &[UseId]) -> Option<Vec<UseId>> {
        let mut positions: Vec<u64> = (0..uses.len() as u64).collect();
        match self {
            Self::Plain => {}
            Self::Listed(listed) => positions.clone_from(listed),
            Self::Changed(pairs) => {
                for &[position, index] in pairs.as_chunks().0 {
                    *positions.get_mut(usize::try_from(index).ok()?)? = position;
                }
            }
        }
        let mut ordered = vec![None; uses.len()];
        for (&position, &id) in positions.iter().zip(uses) {
            *ordered.get_mut(usize::try_from(position).ok()?)? = Some(id);
        }
        ordered.into_iter().collect()
    }
}
