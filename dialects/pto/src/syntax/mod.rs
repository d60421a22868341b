//! The parts of custom forms that assembly formats cannot express.

pub(crate) mod collective;
pub(crate) mod core_flags;
mod directives;
pub(crate) mod gather;
pub(crate) mod ins_outs;
pub(crate) mod merge_sort;
pub(crate) mod pipe_init;

use smallvec::SmallVec;
use tilir_ir::ValueIds;
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::decl::{AttrDef, AttrForm};
use tilir_ir::prelude::*;

pub(crate) use directives::DIRECTIVES;

/// Reads `%a, %b : A, B`. `middle` is told how many operands there are, and reads what may come
/// before the colon.
fn typed_operands(
    p: &mut Parser<'_>,
    middle: impl FnOnce(&mut Parser<'_>, usize) -> Result,
) -> Result<ValueIds> {
    let operands = p.operands()?;
    middle(p, operands.len())?;
    p.expect(":")?;
    let (types, mut values) = (p.types()?, ValueIds::new());
    p.resolve_all(&operands, &types, &mut values).map(|()| values)
}

/// Writes an op's dictionary. `label` is given the name and slot of each inherent attribute that
/// has a value, even a default one, and says under which name to write it, if at all.
fn print_dictionary(
    p: &mut Printer<'_>,
    op: Op<'_>,
    is_sorted: bool,
    label: impl Fn(&'static str, usize) -> Option<&'static str>,
) {
    let ctx = op.ctx();
    let declared = op.def().signature.attrs.iter().enumerate();
    let inherent = declared.filter_map(|(slot, attr)| {
        Some((op.inherent(slot)?.id(), label(attr.name, slot)?.as_bytes()))
    });
    let others = op.discardable().iter().map(|entry| (entry.value, ctx.name_bytes(entry.name)));
    let others = others.filter(|&(value, name)| {
        name != SEGMENT_SIZES.as_bytes() || ins_outs::implied_sizes(op) != Some(value)
    });
    let mut entries: SmallVec<[_; 6]> = others.chain(inherent).collect();
    if is_sorted {
        entries.sort_unstable_by_key(|&(_, name)| name);
    }
    if !entries.is_empty() {
        p.list(" {", "}", entries, |p, (value, name)| {
            p.keyword_or_string(name);
            if value != AttrId::UNIT {
                p.text(" = ");
                p.attr(value);
            }
        });
    }
}

/// How the value of a setting is written: ptoas wants a dialect attribute with its `#pto.mnemonic`.
fn setting_form(def: &AttrDef) -> AttrForm {
    if let AttrForm::Prefixed(_) = def.form { AttrForm::Full } else { def.form }
}

/// Reads `name = value, ...` for some of an op's attributes, in any order.
fn parse_settings(p: &mut Parser<'_>, state: &mut OpState, names: &[&'static str]) -> Result {
    let mut seen = 0;
    p.comma_separated(|p| {
        let name = crate::attrs::key(p, names, &mut seen)?;
        let slot = state
            .def
            .slot_of(name)
            .ok_or_else(|| state.error(format_args!("takes no '{name}'")))?;
        let form = setting_form(&state.def.signature.attrs[slot]);
        p.attr_in_form(form).map(|value| state.set_inherent(name, value))
    })
}

/// Writes `name = value, ...` for those of `names` that the op has.
fn print_settings(p: &mut Printer<'_>, op: Op<'_>, names: &[&'static str]) {
    let slots = names.iter().filter_map(|name| op.def().slot_of(name));
    p.comma_separated(
        slots.filter_map(|slot| Some((&op.def().signature.attrs[slot], op.inherent(slot)?))),
        |p, (def, value)| {
            p.display(format_args!("{} = ", def.name));
            p.attr_in_form(value, setting_form(def));
        },
    );
}

/// Writes `%value : type` after `before`.
fn print_typed(p: &mut Printer<'_>, before: &str, value: Value<'_>) {
    p.text(before);
    p.value(value);
    p.text(" : ");
    p.ty(value.type_id());
}
