//! `linalg.generic` and `linalg.yield`.

use smallvec::SmallVec;
use tilir_ir::AttrClass;
use tilir_ir::prelude::*;

use super::{parse_operands, print_operands};
use crate::{Generic, IteratorType, Structured};

pub fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let ctx = p.ctx();
    if p.at("{") {
        p.attr_dict(state)?;
    } else {
        let entries = if p.at("#") { ctx.attr(p.attr()?).as_dictionary() } else { None };
        let entries =
            entries.ok_or_else(|| state.error("needs a dictionary with its maps and iterators"))?;
        entries.iter().for_each(|&entry| state.set_entry(ctx, entry));
    }
    let iterators = &mut state.slots[Generic::ATTRS.iterator_types.slot];
    if let Some(items) = iterators.and_then(|list| ctx.attr(list).as_array()) {
        let def = IteratorType::def();
        let as_enum = |run: &[AttrId]| {
            let case = ctx.attr(run[0]).as_bytes().and_then(|keyword| def.value_of(keyword));
            std::iter::repeat_n(case.map_or(run[0], |case| def.encode(ctx, case)), run.len())
        };
        let mut cases = SmallVec::<[_; 8]>::new();
        items.chunk_by(AttrId::eq).for_each(|run| cases.extend(as_enum(run)));
        *iterators = Some(ctx.array_attr(&cases));
    }
    parse_operands(p, state)?;
    if p.eat_keyword("attrs") {
        p.expect("=")?;
        p.attr_dict(state)?;
    }
    state.regions.push(p.region(&[])?);
    state.result_types = p.optional_arrow_types()?;
    Ok(())
}

pub fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let keys = Generic::ATTRS;
    let slots =
        [keys.doc.slot, keys.indexing_maps.slot, keys.iterator_types.slot, keys.library_call.slot];
    let entries = slots.into_iter().filter_map(|slot| Some((slot, op.slot(slot)?)));
    p.list(" {", "}", entries, |p, (slot, attr)| {
        p.text(op.def().slot_name(slot));
        p.text(" = ");
        if slot != keys.iterator_types.slot {
            return p.attr(attr);
        }
        let items = attr.as_array().unwrap_or_default().iter().map(|&item| op.ctx().attr(item));
        p.list("[", "]", items.filter_map(IteratorType::decode), |p, it| {
            p.list("\"", "\"", [it.keyword()], Printer::text)
        });
    });
    print_operands(p, Structured(op));
    if !op.discardable().is_empty() {
        p.text(" attrs = ");
        p.optional_dictionary(Some(op.discardable_dictionary()));
    }
    p.text(" ");
    p.region(op.region(0), RegionStyle::FULL);
    p.optional_arrow_types(op.results().map(Value::type_id));
}

pub fn parse_yield(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let operands = p.operands()?;
    p.attr_dict(state)?;
    if operands.is_empty() {
        return Ok(());
    }
    p.expect(":")?;
    let types = p.types()?;
    p.resolve_all(&operands, &types, &mut state.operands)
}

pub fn print_yield(p: &mut Printer<'_>, op: Op<'_>) {
    let has_values = op.num_operands() > 0;
    p.text(if has_values { " " } else { "" });
    p.values(op.operands());
    p.attr_dict(op, &[]);
    p.text(if has_values { " : " } else { "" });
    p.types(op.operands().map(Value::type_id));
}
