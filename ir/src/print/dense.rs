//! Dense, sparse and array constants.

use super::Printer;
use crate::attrs::{AttrKind, Dense, ELIDED, pack_bits};
use crate::num::{ApFloat, ApInt};
use crate::types::TypeKind;
use crate::{Attr, Syntax, Type};

/// How many elements a dense attribute stores: one for a splat.
fn stored_len(attr: Attr<'_>) -> u64 {
    match attr.kind() {
        AttrKind::DenseStrings { strings, .. } => strings.len() as u64,
        _ => attr.as_dense().map_or(0, |dense| dense.stored_len() as u64),
    }
}

impl<'a> Printer<'a> {
    pub(super) fn int_array(&mut self, element: Type<'_>, values: &[i64]) {
        self.array(element, values.iter().copied(), |p, value| match element.width() {
            Some(width) if width == 1 || element.is_unsigned() => {
                p.int_element(element, &ApInt::from_i64(width, value))
            }
            _ => p.int(value),
        });
    }

    pub(super) fn raw_array(&mut self, element: Type<'_>, bytes: &[u8]) {
        self.array(
            element,
            bytes.chunks_exact(element.element_bytes().unwrap_or(1)),
            |p, bytes| p.element(element, bytes),
        );
    }

    fn array<T>(
        &mut self,
        element: Type<'_>,
        items: impl ExactSizeIterator<Item = T>,
        item: impl FnMut(&mut Self, T),
    ) {
        self.text("array<");
        self.ty(element);
        self.list(if items.len() == 0 { "" } else { ": " }, ">", items, item);
    }

    #[inline]
    fn int_element(&mut self, ty: Type<'_>, value: &ApInt) {
        match value.width() {
            1 => self.text(if value.is_zero() { "false" } else { "true" }),
            _ => value.write_decimal(!ty.is_unsigned(), &mut self.out.buffer),
        }
    }

    #[inline]
    fn element(&mut self, ty: Type<'_>, bytes: &[u8]) {
        match *ty.kind() {
            TypeKind::Float(format) => self.float(ApFloat::from_le_bytes(format, bytes)),
            TypeKind::Complex(part) => self.complex_element(self.ctx.ty(part), bytes),
            _ => self.int_element(ty, &ApInt::from_le_bytes(ty.width().unwrap_or(0), bytes)),
        }
    }

    fn complex_element(&mut self, part: Type<'_>, bytes: &[u8]) {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        self.text("(");
        self.element(part, real);
        self.text(",");
        self.element(part, imaginary);
        self.text(")");
    }

    pub(super) fn resource_reference(&mut self, name: &str) {
        self.list("dense_resource<", ">", [name.as_bytes()], Self::keyword_or_string);
    }

    pub(super) fn is_elided(&self, attr: Attr<'_>) -> bool {
        // The search for aliases has no use for the digits.
        let limit =
            if self.collector.is_some() { Some(0) } else { self.options().elide_elements_above };
        limit.is_some_and(|limit| stored_len(attr) > limit.max(1))
    }

    pub(super) fn dense_attr(&mut self, attr: Attr<'a>) {
        if self.is_elided(attr) {
            return self.resource_reference(ELIDED);
        }
        self.text("dense<");
        self.literal(attr, true);
        self.text(">");
    }

    /// `dense<tensor<2x!demo.byte> : [1 : i8, 2 : i8]>`
    pub(super) fn type_first_dense(&mut self, dense: Dense<'a>) {
        let (ty, element) = (dense.ty(), dense.ty().dense_element());
        self.list("dense<", " : ", [ty], Self::ty);
        self.nested_lists(ty.shape().unwrap_or_default(), dense.stored_len(), |p, index| {
            p.element(element, &dense.bytes_at(index));
            p.list(" : ", "", [element], Self::ty);
        });
        self.text(">");
    }

    pub(super) fn sparse_attr(&mut self, indices: Attr<'a>, values: Attr<'a>) {
        if self.is_elided(indices) || self.is_elided(values) {
            return self.resource_reference(ELIDED);
        }
        self.text("sparse<");
        if indices.ty().and_then(Type::element_count) != Some(0) {
            self.literal(indices, false);
            self.text(", ");
            self.literal(values, true);
        }
        self.text(">");
    }

    fn literal(&mut self, attr: Attr<'a>, may_be_hex: bool) {
        let shape = attr.ty().and_then(Type::shape).unwrap_or_default();
        if let AttrKind::DenseStrings { strings, .. } = attr.kind() {
            return self.nested_lists(shape, strings.len(), |p, index| p.string(&strings[index]));
        }
        let Some(dense) = attr.as_dense() else { return };
        if may_be_hex
            && !dense.is_splat()
            && self.options().hex_above.is_some_and(|limit| dense.len() > limit)
        {
            return self.hex_literal(dense);
        }
        let (element, size, bytes) = (
            dense.ty().dense_element(),
            dense.element_bytes(),
            dense.data().read(0..dense.data().len()),
        );
        self.nested_lists(shape, dense.stored_len(), |p, index| {
            p.element(element, &bytes[index * size..][..size])
        });
    }

    fn hex_literal(&mut self, dense: Dense<'a>) {
        self.text("\"0x");
        if self.syntax() <= Syntax::Llvm22 && dense.ty().element().width() == Some(1) {
            self.out.hex(&pack_bits(dense.data()));
        } else {
            self.out.blob(dense.data());
        }
        self.text("\"");
    }

    /// Writes `count` elements in lists of the given shape; a single element is a splat.
    fn nested_lists(
        &mut self,
        shape: &[i64],
        count: usize,
        mut element: impl FnMut(&mut Self, usize),
    ) {
        if count <= 1 {
            return (0..count).for_each(|index| element(self, index));
        }
        let mut position = vec![0; shape.len()];
        let mut closed = shape.len();
        for index in 0..count {
            self.text(if index > 0 { ", " } else { "" });
            (0..closed).for_each(|_| self.text("["));
            element(self, index);
            closed = 0;
            for (at, &size) in position.iter_mut().zip(shape).rev() {
                *at += 1;
                if *at < size {
                    break;
                }
                (*at, closed) = (0, closed + 1);
                self.text("]");
            }
        }
    }
}
