//! The types and attributes that an op, a type or an attribute is made of.

use crate::attrs::AttrKind;
use crate::types::TypeKind;
use crate::{AttrId, Context, Location, Op, TypeId, Values};

/// A type or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A type.
    Type(TypeId),
    /// An attribute.
    Attr(AttrId),
}

impl Part {
    /// Visits the types and attributes directly inside this one.
    pub fn for_each_child(self, ctx: &Context, visit: &mut dyn FnMut(Part)) {
        match self {
            Self::Type(id) => type_children(ctx.ty(id).kind(), visit),
            Self::Attr(id) => attr_children(ctx.attr(id).kind(), visit),
        }
    }
}

fn visit_parts<'a>(
    types: impl IntoIterator<Item = &'a TypeId>,
    attrs: impl IntoIterator<Item = &'a AttrId>,
    visit: &mut dyn FnMut(Part),
) {
    types.into_iter().for_each(|&id| visit(Part::Type(id)));
    attrs.into_iter().for_each(|&id| visit(Part::Attr(id)));
}

fn type_children(kind: &TypeKind, visit: &mut dyn FnMut(Part)) {
    match kind {
        TypeKind::Complex(element) | TypeKind::Vector { element, .. } => {
            visit(Part::Type(*element))
        }
        TypeKind::Tuple(types) => visit_parts(types, [], visit),
        TypeKind::Function { inputs, results } => {
            visit_parts(inputs.iter().chain(results), [], visit)
        }
        TypeKind::Tensor { element, encoding, .. } => visit_parts([element], encoding, visit),
        TypeKind::MemRef { element, layout, space, .. } => {
            visit_parts([element], layout.iter().chain(space), visit);
        }
        TypeKind::Opaque { body, .. } => body.for_each_child(visit),
        TypeKind::Dialect(custom) => custom.for_each_child(visit),
        TypeKind::Integer { .. }
        | TypeKind::Index
        | TypeKind::Float(_)
        | TypeKind::None
        | TypeKind::Token
        | TypeKind::MxInt8 => {}
    }
}

fn attr_children(kind: &AttrKind, visit: &mut dyn FnMut(Part)) {
    match kind {
        AttrKind::Integer { ty, .. }
        | AttrKind::Float { ty, .. }
        | AttrKind::Type(ty)
        | AttrKind::IntArray { element: ty, .. }
        | AttrKind::RawArray { element: ty, .. }
        | AttrKind::Dense { ty, .. }
        | AttrKind::DenseStrings { ty, .. }
        | AttrKind::DenseResource { ty, .. }
        | AttrKind::Sparse { ty, .. } => visit(Part::Type(*ty)),
        AttrKind::String { ty, .. } => visit_parts(ty, [], visit),
        AttrKind::Opaque { body, ty, .. } => {
            body.for_each_child(visit);
            visit_parts(ty, [], visit)
        }
        AttrKind::Array(items) => visit_parts([], items, visit),
        AttrKind::Dictionary(entries) => {
            visit_parts([], entries.iter().map(|entry| &entry.value), visit)
        }
        AttrKind::Distinct { referenced, .. } => visit(Part::Attr(*referenced)),
        AttrKind::Location(Location::Name { child, .. }) => visit(Part::Attr(*child)),
        AttrKind::Location(Location::CallSite { callee, caller }) => {
            visit_parts([], [callee, caller], visit)
        }
        AttrKind::Location(Location::Fused { metadata, parts }) => {
            visit_parts([], metadata.iter().chain(parts), visit);
        }
        AttrKind::Dialect(custom) => custom.for_each_child(visit),
        AttrKind::Unit
        | AttrKind::SymbolRef { .. }
        | AttrKind::AffineMap(_)
        | AttrKind::IntegerSet(_)
        | AttrKind::Strided { .. }
        | AttrKind::Enum { .. }
        | AttrKind::Location(Location::Unknown | Location::File { .. }) => {}
    }
}

impl Op<'_> {
    /// Visits the types of the op's operands, results and block arguments, and its attributes.
    #[inline]
    pub fn for_each_part(self, visit: &mut dyn FnMut(Part)) {
        let mut visit_types =
            |values: Values<'_>| values.for_each(|it| visit(Part::Type(it.type_id())));
        visit_types(self.operands());
        visit_types(self.results());
        for region in self.regions() {
            region.blocks().for_each(|block| visit_types(block.arguments()));
        }
        self.slots().iter().flatten().for_each(|&attr| visit(Part::Attr(attr)));
        self.discardable().iter().for_each(|entry| visit(Part::Attr(entry.value)));
    }
}
