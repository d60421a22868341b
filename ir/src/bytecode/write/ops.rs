//! Ops, blocks and regions.
//!
//! Inherent attributes go into the op's dictionary, where every tool takes them by name. Their own
//! binary form has no names, and differs even between tools of one generation. Only an op with a flag that
//! MLIR does not keep as an attribute is written in that form.

use hashbrown::HashMap;

use super::{Encoder, Tables};
use crate::builtin::Unregistered;
use crate::bytecode::{has, section, version};
use crate::decl::AttrDef;
use crate::limits::with_stack;
use crate::{AttrId, Block, Op, OpDef, Region, Result, SideTable, Trait, ensure};

/// Of a value that the op being written does not hold.
const OUTSIDE: u32 = u32::MAX;

pub(super) fn encode<'a>(root: Op<'a>, tables: &mut Tables<'a>) -> Result<Encoder<'a>> {
    let ir = root.ir();
    let mut writer = OpWriter {
        tables,
        out: Encoder::default(),
        value_numbers: SideTable::new(ir.value_count(), OUTSIDE),
        block_numbers: SideTable::new(ir.block_count(), 0),
        next_value: 0,
        dictionaries: HashMap::new(),
    };
    ensure!(
        root,
        root.num_results() + root.successors().len() == 0,
        "has results or successors, which the top op of bytecode cannot"
    );
    writer.out.flagged(1, false);
    writer.op(root)?;
    Ok(writer.out)
}

/// All that decides an op's dictionary.
type AttrKey<'a> = (&'static OpDef, &'a [Option<AttrId>], AttrId);

struct OpWriter<'w, 'a> {
    tables: &'w mut Tables<'a>,
    out: Encoder<'a>,
    value_numbers: SideTable<u32>,
    block_numbers: SideTable<usize>,
    next_value: u32,
    /// The index of each dictionary that is not empty.
    dictionaries: HashMap<AttrKey<'a>, Option<usize>>,
}

impl<'a> OpWriter<'_, 'a> {
    fn op(&mut self, op: Op<'a>) -> Result {
        let ctx = op.ctx();
        let unregistered = op.cast::<Unregistered<'_>>();
        // An op that a known dialect passes through is declared elsewhere, and there has named attributes.
        let properties = unregistered.and_then(Unregistered::properties);
        let named_properties = properties
            .and_then(|attr| attr.as_dictionary())
            .filter(|_| ctx.dialect_of(op.name()).is_some());
        let properties = properties.filter(|_| named_properties.is_none());
        let has_flag = self.tables.version >= version::PROPERTIES && has_unit_property(op);
        let dictionary = *self
            .dictionaries
            .entry((op.def(), op.slots(), op.discardable_dictionary()))
            .or_insert_with(|| {
                let is_known = |&slot: &usize| {
                    op.def()
                        .signature
                        .attrs
                        .get(slot)
                        .is_none_or(|attr| attr.since <= self.tables.syntax)
                };
                let inherent = (0..op.def().slot_count())
                    .filter(|_| op.is_registered() && !has_flag)
                    .filter(is_known);
                let mut entries = [op.discardable(), named_properties.unwrap_or_default()].concat();
                entries.extend(inherent.filter_map(|slot| {
                    Some(ctx.named(op.def().slot_name(slot), op.slots()[slot]?))
                }));
                (!entries.is_empty())
                    .then(|| self.tables.attrs.index(ctx.dictionary_attr(&entries)))
            });
        let parts = [
            (has::ATTRS, dictionary.is_some()),
            (has::PROPERTIES, properties.is_some() || has_flag),
            (has::RESULTS, op.num_results() > 0),
            (has::OPERANDS, op.num_operands() > 0),
            (has::SUCCESSORS, op.successors().len() > 0),
            (has::REGIONS, op.num_regions() > 0),
        ];
        self.out.count(self.tables.op_names.index((op.name(), op.is_registered())));
        self.out
            .byte(parts.into_iter().filter(|&(_, is_there)| is_there).map(|(bit, _)| bit).sum());
        self.out.count(self.tables.attrs.index(op.loc().to_attr(ctx)));
        dictionary.into_iter().for_each(|index| self.out.count(index));
        if let Some(properties) = properties {
            ensure!(
                op,
                self.tables.version >= version::PROPERTIES,
                "has properties, which need bytecode version {} or later",
                version::PROPERTIES
            );
            let mut entry = Encoder::default();
            entry.count(self.tables.attrs.index(properties.id()));
            self.add_properties(entry);
        } else if has_flag {
            let entry = self.declared_properties(op);
            self.add_properties(entry);
        }
        let operand_numbers = op.operands().map(|value| self.value_numbers[value.id().index()]);
        ensure!(
            op,
            operand_numbers.clone().all(|number| number != OUTSIDE),
            "uses a value from outside what is being written"
        );
        list(&mut self.out, op.results().map(|result| self.tables.types.index(result.type_id())));
        list(&mut self.out, operand_numbers.map(|number| number as usize));
        list(&mut self.out, op.successors().map(|block| self.block_numbers[block.id().index()]));
        if op.num_regions() > 0 { with_stack(|| self.regions(op)) } else { Ok(()) }
    }

    fn add_properties(&mut self, entry: Encoder<'a>) {
        self.out.count(self.tables.properties.len());
        self.tables.properties.push(entry);
    }

    /// The attributes in the order of their names, then the flags, and then the sizes of the groups of operands.
    fn declared_properties(&mut self, op: Op<'a>) -> Encoder<'a> {
        let (def, syntax, mut out) = (op.def(), self.tables.syntax, Encoder::default());
        let has_inline_segments = self.tables.version >= version::SEGMENTS_INLINE;
        for &slot in def.sorted_slots() {
            let is_required = match def.signature.attrs.get(slot) {
                None if has_inline_segments => continue,
                Some(attr) if attr.since > syntax || attr.is_unit_property() => continue,
                attr => attr.is_none_or(AttrDef::is_required),
            };
            match op.slot(slot).map(|attr| self.tables.attrs.index(attr.id())) {
                Some(index) if is_required => out.count(index),
                index => out.flagged(index.unwrap_or(0), index.is_some()),
            }
        }
        for (attr, &value) in def.signature.attrs.iter().zip(op.slots()) {
            if attr.is_unit_property() && attr.since <= syntax {
                out.byte((value == Some(AttrId::UNIT)).into());
            }
        }
        if def.has_segments() && has_inline_segments {
            let groups = def.signature.operands.len();
            out.flagged(groups, false);
            (0..groups).for_each(|group| out.count(op.operand_group(group).len()));
        }
        out
    }

    fn regions(&mut self, op: Op<'a>) -> Result {
        let (is_isolated, outer_next) = (op.has(Trait::IsolatedFromAbove), self.next_value);
        self.out.flagged(op.num_regions(), is_isolated);
        let section = (is_isolated && self.tables.version >= version::ISOLATED_SECTIONS)
            .then(|| self.out.start_section(section::OPS));
        for region in op.regions() {
            self.next_value = if is_isolated { 0 } else { outer_next };
            self.region(region)?;
        }
        self.next_value = outer_next;
        section.into_iter().for_each(|start| self.out.end_section(start));
        Ok(())
    }

    fn region(&mut self, region: Region<'a>) -> Result {
        let first_value = self.next_value;
        self.out.count(region.blocks().count());
        for (number, block) in region.blocks().enumerate() {
            self.block_numbers[block.id().index()] = number;
            for value in block.arguments().chain(block.ops().flat_map(Op::results)) {
                self.value_numbers[value.id().index()] = self.next_value;
                self.next_value += 1;
            }
        }
        if !region.is_empty() {
            self.out.number((self.next_value - first_value).into());
        }
        region.blocks().try_for_each(|block| self.block(block))
    }

    fn block(&mut self, block: Block<'a>) -> Result {
        let arguments = block.arguments();
        self.out.flagged(block.ops().count(), !arguments.is_empty());
        if !arguments.is_empty() {
            self.out.count(arguments.len());
            for argument in arguments {
                let ty = self.tables.types.index(argument.type_id());
                if self.tables.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
                    self.out.flagged(ty, true)
                } else {
                    self.out.count(ty)
                }
                self.out.count(self.tables.attrs.index(argument.loc().to_attr(self.tables.ctx)));
            }
            if self.tables.version >= version::USE_ORDERS {
                self.out.byte(0);
            }
        }
        block.ops().try_for_each(|op| self.op(op))
    }
}

/// Whether one of the op's [`UnitProperty`](crate::decl::attr_classes::UnitProperty) flags is set.
fn has_unit_property(op: Op<'_>) -> bool {
    let mut slots = op.slots().iter().zip(op.def().signature.attrs);
    slots.any(|(&value, attr)| value == Some(AttrId::UNIT) && attr.is_unit_property())
}

/// A count and so many numbers, or nothing for none.
#[inline]
fn list(out: &mut Encoder<'_>, numbers: impl ExactSizeIterator<Item = usize>) {
    if numbers.len() > 0 {
        out.count(numbers.len());
        numbers.for_each(|number| out.count(number));
    }
}
