//! Attributes: what each kind holds, and the view that reads it.

mod blob;
mod build;
mod dense;
mod enums;
mod opaque;
mod resource;

use std::any::Any;
use std::fmt::{self, Debug};

pub use blob::Blob;
pub use dense::Dense;
pub(crate) use dense::{pack_bits, unpack_bits};
pub use enums::{EnumCase, EnumDef, EnumStyle};
pub use opaque::OpaqueBody;
pub(crate) use opaque::Reference;
pub(crate) use resource::ELIDED;
pub(crate) use resource::NameUses;
pub use resource::{ExternalResource, ExternalValue, Resource, ResourceData};
use smallvec::SmallVec;

use crate::affine::{AffineMap, IntegerSet};
use crate::id::view_of;
use crate::intern::{DynKey, Interned, dyn_key};
use crate::num::{ApFloat, ApInt};
use crate::parametric::Declared;
use crate::{
    AttrId, Context, Location, Part, PrintOptions, Printer, ResourceId, Syntax, Type, TypeId,
};

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key, a string attribute.
    pub name: AttrId,
    /// The value.
    pub value: AttrId,
}

/// The content of an attribute. The methods of [`Context`] make each kind in its one normal form.
#[derive(Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum AttrKind {
    /// `unit`
    Unit,
    /// `1 : i32`, and `true` and `false` for `i1`.
    Integer { ty: TypeId, value: ApInt },
    /// `1.0 : f32`
    Float { ty: TypeId, value: ApFloat },
    /// `"text"`, which need not be UTF-8.
    String { bytes: Box<[u8]>, ty: Option<TypeId> },
    /// A type used as an attribute.
    Type(TypeId),
    /// `[a, b]`
    Array(Box<[AttrId]>),
    /// `{key = value}`, sorted by key.
    Dictionary(Box<[NamedAttr]>),
    /// `@root::@nested`, as string attributes.
    SymbolRef { root: AttrId, nested: Box<[AttrId]> },
    /// `array<i32: 1, 2>` for integers of up to 64 bits, sign-extended; `i1` is 0 or 1.
    IntArray { element: TypeId, values: SmallVec<[i64; 4]> },
    /// `array<f32: 1.0>` for floats and wider integers, as little-endian bytes.
    RawArray { element: TypeId, bytes: Box<[u8]> },
    /// `dense<...>` of numbers; see [`Dense`].
    Dense { ty: TypeId, data: Blob },
    /// `dense<["a", "b"]>`; a splat has one string.
    DenseStrings { ty: TypeId, strings: Box<[Box<[u8]>]> },
    /// `dense_resource<name>`
    DenseResource { ty: TypeId, resource: ResourceId },
    /// `sparse<indices, values>`, both dense attributes.
    Sparse { ty: TypeId, indices: AttrId, values: AttrId },
    /// `affine_map<...>`
    AffineMap(AffineMap),
    /// `affine_set<...>`
    IntegerSet(IntegerSet),
    /// `strided<[strides], offset: offset>`, where `?` is [`DYNAMIC`](crate::DYNAMIC).
    Strided { strides: Box<[i64]>, offset: i64 },
    /// `loc(...)`
    Location(Location),
    /// `distinct[0]<referenced>`, equal only to itself.
    Distinct { serial: u64, referenced: AttrId },
    /// `#dialect<body>`, of a dialect that is not registered.
    Opaque { dialect: Box<str>, body: Box<OpaqueBody>, ty: Option<TypeId> },
    /// A case or a set of flags of a dialect's enum; see [`enum_attr!`](crate::enum_attr).
    Enum { def: &'static EnumDef, value: u64 },
    /// Any other attribute of a registered dialect.
    Dialect(Box<dyn DialectAttr>),
}

/// An attribute that a dialect defines: any `Eq + Hash` struct that can print itself.
/// [`Dialect::parse_attr`](crate::Dialect::parse_attr) reads it back.
pub trait DialectAttr: DynKey + Debug {
    /// The name of the dialect.
    fn dialect(&self) -> &'static str;

    /// Prints what follows `#dialect.`, such as `layout<nd>`.
    fn print(&self, p: &mut Printer<'_>);

    /// The type of the value that the attribute stands for, if it has one.
    fn ty(&self) -> Option<TypeId> {
        None
    }

    /// Whether that type is written after the attribute, as in `#demo.unknown : i32`. Its parser must then read it.
    fn has_type_suffix(&self) -> bool {
        false
    }

    /// The alias that the attribute is printed through, such as `#layout`.
    fn alias(&self) -> Option<&'static str> {
        None
    }

    /// The first generation that has the attribute.
    fn since(&self) -> Syntax {
        self.declared().map_or(Syntax::OLDEST, Declared::since)
    }

    /// Visits the types and attributes that this one holds.
    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        if let Some(declared) = self.declared() {
            declared.for_each_child(visit);
        }
    }

    /// The attribute with its declaration, unless it is hand-written.
    fn declared(&self) -> Option<Declared<'_>> {
        None
    }
}
dyn_key!(dyn DialectAttr);

/// The view of an attribute. `Display` and `Debug` show its text.
#[derive(Clone, Copy)]
pub struct Attr<'a> {
    pub(crate) ctx: &'a Context,
    pub(crate) entry: &'a Interned<AttrKind>,
}
view_of!(Attr, AttrId);

impl<'a> Attr<'a> {
    /// The id.
    #[inline]
    pub fn id(self) -> AttrId {
        AttrId::from_index(self.entry.index as usize)
    }

    /// The context that holds it.
    #[inline]
    pub fn ctx(self) -> &'a Context {
        self.ctx
    }

    /// The content.
    #[inline]
    pub fn kind(self) -> &'a AttrKind {
        &self.entry.value
    }

    /// The dialect's own struct, if the attribute is a `T`.
    pub fn downcast<T: DialectAttr>(self) -> Option<&'a T> {
        let AttrKind::Dialect(custom) = self.kind() else { return None };
        (&**custom as &dyn Any).downcast_ref()
    }

    /// The type of the value that the attribute stands for, if it has one.
    #[inline]
    pub fn ty(self) -> Option<Type<'a>> {
        let id = match self.kind() {
            AttrKind::Integer { ty, .. }
            | AttrKind::Float { ty, .. }
            | AttrKind::Dense { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Sparse { ty, .. } => *ty,
            AttrKind::String { ty, .. } | AttrKind::Opaque { ty, .. } => ty.unwrap_or(TypeId::NONE),
            AttrKind::Dialect(custom) => custom.ty()?,
            _ => return None,
        };
        Some(self.ctx.ty(id))
    }

    /// The bits of an integer attribute.
    #[inline]
    pub fn as_int(self) -> Option<&'a ApInt> {
        let AttrKind::Integer { value, .. } = self.kind() else { return None };
        Some(value)
    }

    /// The value of an integer attribute, if it fits. Unsigned types and `i1` are never negative.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        let AttrKind::Integer { ty, value } = self.kind() else { return None };
        if value.is_negative() && (*ty == TypeId::I1 || self.ctx.ty(*ty).is_unsigned()) {
            return value.to_u64()?.try_into().ok();
        }
        value.to_i64()
    }

    /// The value of `true` or `false`.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        match self.id() {
            AttrId::TRUE => Some(true),
            AttrId::FALSE => Some(false),
            _ => None,
        }
    }

    /// The value of a float attribute.
    #[inline]
    pub fn as_float(self) -> Option<ApFloat> {
        let AttrKind::Float { value, .. } = self.kind() else { return None };
        Some(*value)
    }

    /// The bytes of a string attribute.
    #[inline]
    pub fn as_bytes(self) -> Option<&'a [u8]> {
        let AttrKind::String { bytes, .. } = self.kind() else { return None };
        Some(bytes)
    }

    /// The text of a string attribute, if it is UTF-8.
    pub fn as_str(self) -> Option<&'a str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// The type that a type attribute holds.
    #[inline]
    pub fn as_type(self) -> Option<Type<'a>> {
        let AttrKind::Type(ty) = self.kind() else { return None };
        Some(self.ctx.ty(*ty))
    }

    /// The map of `affine_map<...>`.
    #[inline]
    pub fn as_affine_map(self) -> Option<&'a AffineMap> {
        if let AttrKind::AffineMap(map) = self.kind() { Some(map) } else { None }
    }

    /// The set of `affine_set<...>`.
    pub fn as_integer_set(self) -> Option<&'a IntegerSet> {
        if let AttrKind::IntegerSet(set) = self.kind() { Some(set) } else { None }
    }

    /// The items of `[a, b]`.
    pub fn as_array(self) -> Option<&'a [AttrId]> {
        let AttrKind::Array(items) = self.kind() else { return None };
        Some(items)
    }

    /// The entries of a dictionary, sorted by key.
    pub fn as_dictionary(self) -> Option<&'a [NamedAttr]> {
        let AttrKind::Dictionary(entries) = self.kind() else { return None };
        Some(entries)
    }

    /// The value of a dictionary for a key.
    pub fn get(self, key: &str) -> Option<Attr<'a>> {
        let entries = self.as_dictionary()?;
        let found =
            entries.binary_search_by_key(&key.as_bytes(), |entry| self.ctx.name_bytes(entry.name));
        Some(self.ctx.attr(entries[found.ok()?].value))
    }

    /// The values of `array<i32: ...>`, for any integer type of up to 64 bits.
    #[inline]
    pub fn as_ints(self) -> Option<&'a [i64]> {
        let AttrKind::IntArray { values, .. } = self.kind() else { return None };
        Some(values)
    }

    /// The name, a string attribute, in a symbol reference without nesting.
    #[inline]
    pub fn as_flat_symbol(self) -> Option<Attr<'a>> {
        let AttrKind::SymbolRef { root, nested } = self.kind() else { return None };
        nested.is_empty().then(|| self.ctx.attr(*root))
    }

    /// The content of a location attribute.
    pub fn as_location(self) -> Option<&'a Location> {
        let AttrKind::Location(location) = self.kind() else { return None };
        Some(location)
    }

    /// Whether this is a dense, sparse or resource attribute: the value of a shaped type.
    #[inline]
    pub fn is_elements(self) -> bool {
        use AttrKind::{Dense, DenseResource, DenseStrings, Sparse};
        matches!(
            self.kind(),
            Dense { .. } | DenseStrings { .. } | DenseResource { .. } | Sparse { .. }
        )
    }

    /// Whether it is of a dialect that is not registered, and so may be of any class.
    pub fn is_opaque(self) -> bool {
        matches!(self.kind(), AttrKind::Opaque { .. })
    }

    /// The rank of the memrefs that this attribute can lay out, if it is a layout.
    pub(crate) fn layout_rank(self) -> Option<usize> {
        match self.kind() {
            AttrKind::AffineMap(map) => Some(map.dims as usize),
            AttrKind::Strided { strides, .. } => Some(strides.len()),
            _ => None,
        }
    }

    /// A short text for messages: constants are elided and the rest is clipped.
    pub fn brief(self) -> String {
        let options = PrintOptions { elide_elements_above: Some(4), ..Default::default() };
        crate::clip(Printer::fragment(self.ctx, &options, |p| p.attr(self)), 100)
    }
}

impl fmt::Display for Attr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::fragment(self.ctx, &Default::default(), |p| p.attr(*self)))
    }
}

impl Debug for Attr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
