//! Writes an op by its assembly format.

use super::{Printer, RegionStyle};
use crate::decl::Arity;
use crate::decl::format::{Element, Plan};
use crate::{Op, Region, Syntax, Value};

fn is_present(anchor: &Element, op: Op<'_>) -> bool {
    match *anchor {
        Element::Operands(group) | Element::Types { group, .. } => !group.values(op).is_empty(),
        Element::FunctionalType(inputs, _) => !inputs.values(op).is_empty(),
        Element::Attr { slot, .. } => op.has_explicit(slot),
        Element::Regions { first, arity: Arity::One } => !op.region(first).is_empty(),
        Element::Regions { first, .. } => op.num_regions() > first,
        Element::Successors { first, .. } => op.successors().len() > first,
        _ => false,
    }
}

/// One item from `first` on, or all of them.
fn part<T>(all: impl Iterator<Item = T>, first: usize, arity: Arity) -> impl Iterator<Item = T> {
    all.skip(first).take(if arity == Arity::Variadic { usize::MAX } else { 1 })
}

impl Printer<'_> {
    pub(super) fn formatted_op(p: &mut Printer<'_>, op: Op<'_>) {
        let plan = op.def().plan();
        p.elements(&plan.elements, plan, op);
    }

    fn elements(&mut self, elements: &[Element], plan: &Plan, op: Op<'_>) {
        let uses_keywords = self.syntax() >= Syntax::Llvm24;
        for element in elements {
            match *element {
                Element::Space => self.text(" "),
                Element::Punctuation(text) | Element::Keyword(text) => match *text.as_bytes() {
                    [byte] => self.out.buffer.push(byte),
                    _ => self.text(text),
                },
                Element::Operands(group) => self.values(group.values(op)),
                Element::Types { group, prefix: None } => {
                    self.types(group.values(op).map(Value::type_id))
                }
                Element::Types { group, prefix: Some(prefix) } => {
                    self.comma_separated(group.values(op), |p, value| {
                        p.type_after_prefix(value.type_id(), prefix)
                    });
                }
                Element::FunctionalType(inputs, results) => {
                    self.function_signature(
                        inputs.values(op).map(Value::type_id),
                        results.values(op).map(Value::type_id),
                    );
                }
                Element::Attr { slot, qualified } => {
                    let def = &op.def().signature.attrs[slot];
                    match op.slots()[slot]
                        .or_else(|| def.default.as_ref().map(|default| (default.make)(self.ctx)))
                    {
                        Some(attr) if qualified => self.attr(attr),
                        Some(attr) => self.attr_in_form(attr, def.form),
                        None => {}
                    }
                }
                Element::Regions { first, arity } => self
                    .comma_separated(part(op.regions(), first, arity), |p, region| {
                        p.op_region(op, region)
                    }),
                Element::Successors { first, arity } => {
                    self.comma_separated(part(op.successors(), first, arity), Self::successor)
                }
                Element::AttrDict { with_keyword } => {
                    let outside =
                        plan.always_outside | if uses_keywords { plan.newest_outside } else { 0 };
                    let open = if with_keyword { " attributes {" } else { " {" };
                    self.attr_dict_by(
                        op,
                        open,
                        |slot| outside >> slot & 1 == 0,
                        |p, _, attr| p.attr(attr),
                    );
                }
                Element::PropDict if uses_keywords => {
                    self.properties_by(op, |slot| plan.always_outside >> slot & 1 == 0)
                }
                Element::Optional { ref anchors, ref then, ref otherwise } => {
                    let taken = if anchors.iter().any(|anchor| is_present(anchor, op)) {
                        then
                    } else {
                        otherwise
                    };
                    if !taken.is_empty() {
                        self.elements(taken, plan, op);
                    }
                }
                Element::AnyOrder(ref clauses) => self.elements(clauses, plan, op),
                Element::Newest(ref elements) if uses_keywords => self.elements(elements, plan, op),
                Element::PropDict | Element::Newest(_) => {}
                Element::Custom(directive) => (directive.print)(self, op),
            }
        }
    }

    fn op_region(&mut self, op: Op<'_>, region: Region<'_>) {
        let is_bare =
            |last: Op<'_>| last.num_operands() + last.num_results() == 0 && last.attrs().is_empty();
        let is_implicit = op.def().implicit_terminator.is_some()
            && region.entry().and_then(|entry| entry.last_op()).is_some_and(is_bare);
        self.region(region, RegionStyle::FULL.with_terminator(!is_implicit));
    }
}
