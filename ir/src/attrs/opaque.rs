//! What follows the dialect's name in a type or an attribute of a dialect that is not registered.

use crate::{AttrId, Context, Part, Printer, ResourceId};

/// Text of unknown syntax. References that are local to a file, such as aliases, are stored
/// resolved.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct OpaqueBody {
    /// The text without the references.
    pub(crate) text: Vec<u8>,
    /// Each with its offset in `text`, in order.
    pub(crate) references: Vec<(usize, Reference)>,
}

/// A piece of an [`OpaqueBody`] that is understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reference {
    /// What was written as an alias, and is again wherever there are aliases.
    Alias(Part),
    /// A distinct attribute, a location or a symbol that was spelled out.
    Spelled(AttrId),
    /// The name in a `dense_resource<...>`.
    Resource(ResourceId),
}

impl OpaqueBody {
    /// The text, with aliases spelled out.
    pub fn text<'a>(&'a self, ctx: &'a Context) -> &'a [u8] {
        if self.references.is_empty() {
            return &self.text;
        }
        let text = Printer::fragment(ctx, &Default::default(), |p| p.opaque_body(self));
        ctx.name_bytes(ctx.string_attr(text))
    }

    pub(crate) fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        for &(_, reference) in &self.references {
            match reference {
                Reference::Alias(part) => visit(part),
                Reference::Spelled(attr) => visit(Part::Attr(attr)),
                Reference::Resource(_) => {}
            }
        }
    }
}

impl Part {
    /// The body, if this is of a dialect that is not registered.
    pub(crate) fn opaque_body(self, ctx: &Context) -> Option<&OpaqueBody> {
        match self {
            Self::Type(id) if let crate::TypeKind::Opaque { body, .. } = ctx.ty(id).kind() => {
                Some(body)
            }
            Self::Attr(id) if let crate::AttrKind::Opaque { body, .. } = ctx.attr(id).kind() => {
                Some(body)
            }
            _ => None,
        }
    }
}
