//! Types.

use super::Printer;
use super::attrs::TypeSuffix;
use crate::limits::with_stack;
use crate::types::{DYNAMIC, Signedness, TypeKind};
use crate::{Op, Part, TypeId};

impl Printer<'_> {
    /// Writes a type, or its alias.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<TypeId>) {
        let id = ty.into();
        match self.type_texts.get(id.index()) {
            Some(text) => self.out.buffer.extend_from_slice(text),
            None => self.uncached_type(id),
        }
    }

    fn uncached_type(&mut self, id: TypeId) {
        let (start, resources) = (self.out.mark(), self.resources.len());
        if !self.alias(Part::Type(id)) {
            self.spell_type(id);
        }
        if self.resources.len() == resources {
            self.type_texts.insert(id.index(), self.out.since(start));
        }
    }

    /// Writes a type without its `!dialect.mnemonic`; `prefix` is that without the `!`.
    pub fn type_after_prefix(&mut self, ty: impl Into<TypeId>, prefix: &str) {
        self.without_prefix(prefix, |p| p.ty(ty));
    }

    /// Writes types with `, ` between them.
    #[inline]
    pub fn types(&mut self, types: impl IntoIterator<Item = impl Into<TypeId>>) {
        self.comma_separated(types, Self::ty);
    }

    /// Writes what follows a function type's arrow, in parentheses unless it is one plain type.
    #[inline]
    pub fn result_types(&mut self, types: impl ExactSizeIterator<Item = impl Into<TypeId>>) {
        let mut types = types.map(Into::into).peekable();
        match (types.len(), types.peek()) {
            (1, Some(&only)) if self.ctx.ty(only).as_function().is_none() => self.ty(only),
            _ => self.list("(", ")", types, Self::ty),
        }
    }

    /// Writes ` -> results`, unless there are none.
    pub fn optional_arrow_types(
        &mut self,
        types: impl ExactSizeIterator<Item = impl Into<TypeId>>,
    ) {
        if types.len() > 0 {
            self.text(" -> ");
            self.result_types(types);
        }
    }

    /// Writes `(inputs) -> results`.
    #[inline]
    pub fn function_signature(
        &mut self,
        inputs: impl Iterator<Item = impl Into<TypeId>>,
        results: impl ExactSizeIterator<Item = impl Into<TypeId>>,
    ) {
        self.list("(", ") -> ", inputs, Self::ty);
        self.result_types(results);
    }

    /// Writes `(operand types) -> result types`.
    pub fn op_signature(&mut self, op: Op<'_>) {
        self.function_signature(
            op.operands().map(|value| value.type_id()),
            op.results().map(|value| value.type_id()),
        );
    }

    /// Writes a size, or `?` for [`DYNAMIC`].
    pub fn dimension(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.int(size) }
    }

    /// Writes the `2x?x` before an element type.
    pub fn dimensions(&mut self, shape: &[i64]) {
        for &size in shape {
            self.dimension(size);
            self.text("x");
        }
    }

    fn shaped_start(&mut self, name: &str, shape: Option<&[i64]>, element: TypeId) {
        self.text(name);
        match shape {
            Some(shape) => self.dimensions(shape),
            None => self.text("*x"),
        }
        self.ty(element);
    }

    pub(super) fn spell_type(&mut self, id: TypeId) {
        with_stack(|| self.type_body(id));
    }

    fn type_body(&mut self, id: TypeId) {
        match self.ctx.ty(id).kind() {
            TypeKind::Integer { width, signedness } => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.int(*width);
            }
            TypeKind::Index => self.text("index"),
            TypeKind::Float(format) => self.text(format.name()),
            TypeKind::None => self.text("none"),
            TypeKind::MxInt8 => self.text("mxi8"),
            TypeKind::Token => self.text("token"),
            TypeKind::Complex(part) => self.list("complex<", ">", [*part], Self::ty),
            TypeKind::Tuple(members) => self.list("tuple<", ">", members.iter().copied(), Self::ty),
            TypeKind::Function { inputs, results } => {
                self.function_signature(inputs.iter().copied(), results.iter().copied())
            }
            TypeKind::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (&size, &is_scalable) in shape.iter().zip(scalable) {
                    if is_scalable {
                        self.list("[", "]x", [size], Self::int)
                    } else {
                        self.dimensions(&[size])
                    }
                }
                self.ty(*element);
                self.text(">");
            }
            TypeKind::Tensor { shape, element, encoding } => {
                self.shaped_start("tensor<", shape.as_deref(), *element);
                if let Some(encoding) = encoding {
                    self.text(", ");
                    self.attr(*encoding);
                }
                self.text(">");
            }
            TypeKind::MemRef { shape, element, layout, space } => {
                self.shaped_start("memref<", shape.as_deref(), *element);
                for &attr in layout.iter().chain(space) {
                    self.text(", ");
                    self.attr_with(attr, TypeSuffix::UnlessImplied);
                }
                self.text(">");
            }
            TypeKind::Opaque { dialect, body } => {
                self.dialect_member("!", dialect, |p| p.opaque_body(body))
            }
            TypeKind::Dialect(custom) => {
                self.dialect_member("!", custom.dialect(), |p| custom.print(p))
            }
        }
    }
}
