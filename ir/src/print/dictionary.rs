//! An op's attributes in dictionaries.

use super::Printer;
use crate::attrs::NamedAttr;
use crate::{Attr, AttrId, Op};

impl Printer<'_> {
    pub(super) fn named_attr(&mut self, entry: NamedAttr) {
        self.keyword_or_string(self.ctx.name_bytes(entry.name));
        if entry.value != AttrId::UNIT {
            self.text(" = ");
            self.attr(entry.value);
        }
    }

    /// Writes ` {a = 1, b}` with the op's attributes, unless there are none to write. It leaves out
    /// the inherent ones that are named in `elided` or have their default value.
    pub fn attr_dict(&mut self, op: Op<'_>, elided: &[&str]) {
        self.attr_dict_by(
            op,
            " {",
            |slot| !elided.contains(&op.def().slot_name(slot)),
            |p, _, attr| p.attr(attr),
        );
    }

    /// Writes ` attributes {...}`; see [`attr_dict`](Self::attr_dict).
    pub fn attr_dict_with_keyword(&mut self, op: Op<'_>, elided: &[&str]) {
        self.attr_dict_by(
            op,
            " attributes {",
            |slot| !elided.contains(&op.def().slot_name(slot)),
            |p, _, attr| p.attr(attr),
        );
    }

    /// Writes an [`attr_dict`](Self::attr_dict) that starts with `open`, such as ` {`. Of the
    /// inherent attributes it has those whose slot passes `keep`, each written by `value`.
    #[inline]
    pub fn attr_dict_by(
        &mut self,
        op: Op<'_>,
        open: &str,
        keep: impl Fn(usize) -> bool,
        mut value: impl FnMut(&mut Self, usize, Attr<'_>),
    ) {
        let is_kept = |(slot, attr): (usize, &Option<AttrId>)| attr.is_some() && keep(slot);
        if op.discardable_dictionary() != AttrId::EMPTY_DICTIONARY
            || op.slots().iter().enumerate().any(is_kept)
        {
            self.entries(
                op,
                (open, "}"),
                &|slot| keep(slot) && op.has_explicit(slot),
                op.discardable(),
                &mut value,
            );
        }
    }

    /// Writes ` <a = 1, b>`, as LLVM 24 and later do, with the inherent attributes that are not
    /// named in `elided`, unless there are none. They keep the order of their declaration.
    pub fn property_dict(&mut self, op: Op<'_>, elided: &[&str]) {
        self.properties_by(op, |slot| !elided.contains(&op.def().slot_name(slot)));
    }

    pub(super) fn properties_by(&mut self, op: Op<'_>, keep: impl Fn(usize) -> bool) {
        let mut slots = (0..op.def().slot_count())
            .filter(|&slot| keep(slot) && op.has_explicit(slot))
            .peekable();
        if slots.peek().is_some() {
            self.list(" <", ">", slots, |p, slot| {
                p.inherent_entry(op, slot, &mut |p, _, attr| p.attr(attr))
            });
        }
    }

    /// Writes the ` <{...}>` of the generic form.
    pub(super) fn generic_properties(&mut self, op: Op<'_>) {
        let is_there = |slot: usize| {
            op.slots()[slot].is_some()
                || op.def().signature.attrs.get(slot).is_some_and(|attr| attr.implied().is_some())
        };
        let syntax = self.syntax();
        let is_known = |slot: usize| {
            op.def().signature.attrs.get(slot).is_none_or(|attr| attr.since <= syntax)
        };
        self.entries(
            op,
            (" <{", "}>"),
            &|slot| is_there(slot) && is_known(slot),
            &[],
            &mut |p, _, attr| p.attr(attr),
        );
    }

    fn inherent_entry(
        &mut self,
        op: Op<'_>,
        slot: usize,
        value: &mut dyn FnMut(&mut Self, usize, Attr<'_>),
    ) {
        self.text(op.def().slot_name(slot));
        if let Some(attr) = op.inherent(slot).filter(|&attr| attr != AttrId::UNIT) {
            self.text(" = ");
            value(self, slot, attr);
        }
    }

    /// Writes some inherent attributes and `others`, merged by name, unless there are none.
    fn entries(
        &mut self,
        op: Op<'_>,
        (open, close): (&str, &str),
        keep: &dyn Fn(usize) -> bool,
        others: &[NamedAttr],
        value: &mut dyn FnMut(&mut Self, usize, Attr<'_>),
    ) {
        let (mut others, mut is_open) = (others.iter().peekable(), false);
        let mut separate =
            |p: &mut Self| p.text(if std::mem::replace(&mut is_open, true) { ", " } else { open });
        let slots = if op.is_registered() { op.def().sorted_slots() } else { &[] };
        for &slot in slots.iter().filter(|&&slot| keep(slot)) {
            while let Some(&earlier) = others.next_if(|entry| {
                self.ctx.name_bytes(entry.name) < op.def().slot_name(slot).as_bytes()
            }) {
                separate(self);
                self.named_attr(earlier);
            }
            separate(self);
            self.inherent_entry(op, slot, value);
        }
        for &entry in others {
            separate(self);
            self.named_attr(entry);
        }
        self.text(if is_open { close } else { "" });
    }
}
