//! Making attributes.

use std::hash::Hash;
use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use super::{AttrKind, DialectAttr, NamedAttr};
use crate::affine::{AffineExpr, AffineMap};
use crate::num::{ApFloat, ApInt};
use crate::{AttrId, Context, Location, TypeId};

/// Attributes that have the same id in every context.
impl AttrId {
    /// `unit`
    pub const UNIT: Self = Self::from_index(0);
    /// `false`
    pub const FALSE: Self = Self::from_index(1);
    /// `true`
    pub const TRUE: Self = Self::from_index(2);
    /// `loc(unknown)`
    pub const UNKNOWN_LOC: Self = Self::from_index(3);
    /// `{}`
    pub const EMPTY_DICTIONARY: Self = Self::from_index(4);

    /// `true` or `false`.
    pub const fn from_bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

impl Context {
    pub(crate) fn intern_common_attrs(&self) {
        let ids = [
            self.intern_attr(AttrKind::Unit),
            self.int_attr(TypeId::I1, 0),
            self.int_attr(TypeId::I1, 1),
            self.location(Location::Unknown),
            self.dictionary_attr(&[]),
        ];
        debug_assert_eq!(
            ids,
            [
                AttrId::UNIT,
                AttrId::FALSE,
                AttrId::TRUE,
                AttrId::UNKNOWN_LOC,
                AttrId::EMPTY_DICTIONARY
            ]
        );
    }

    /// The attribute with a given content, which must be in the form that its variant describes.
    pub fn intern_attr(&self, kind: AttrKind) -> AttrId {
        match &kind {
            AttrKind::String { bytes, ty: None } => return self.string_attr(bytes),
            AttrKind::Array(items) => return self.array_attr(items),
            AttrKind::IntArray { element, values } => return self.int_array_attr(*element, values),
            &AttrKind::Integer { ty, ref value } => return self.apint_attr(ty, value.clone()),
            AttrKind::Dense { ty, data } if data.is_large() => {
                let samples = (*ty, data.samples());
                let index =
                    self.attrs.intern_large(kind, samples, |kind, mut state| kind.hash(&mut state));
                return AttrId::from_index(index);
            }
            AttrKind::AffineMap(_) | AttrKind::IntegerSet(_) | AttrKind::Distinct { .. } => {
                self.expect_aliases()
            }
            AttrKind::Dialect(custom) if custom.alias().is_some() => self.expect_aliases(),
            _ => self.expect_aliases_if_it_holds_a_location(&kind),
        }
        AttrId::from_index(self.attrs.intern(kind))
    }

    /// A location gets an alias when it is printed as an attribute, but most are only ever the
    /// location of an op.
    fn expect_aliases_if_it_holds_a_location(&self, kind: &AttrKind) {
        match kind {
            AttrKind::Dictionary(entries) => {
                entries.iter().for_each(|entry| self.note_use_as_value(self.attr(entry.value)))
            }
            AttrKind::Dialect(custom) => custom.for_each_child(&mut |part| {
                if let crate::Part::Attr(attr) = part {
                    self.note_use_as_value(self.attr(attr));
                }
            }),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn note_use_as_value(&self, attr: crate::Attr<'_>) {
        if attr.as_location().is_some() {
            self.expect_aliases();
        }
    }

    /// An integer or `index` attribute. The value wraps to the type's width.
    ///
    /// # Panics
    /// If the type is not a number.
    pub fn int_attr(&self, ty: TypeId, value: i64) -> AttrId {
        let width = self.ty(ty).width().expect("an integer attribute needs an integer type");
        self.apint_attr(ty, ApInt::from_i64(width, value))
    }

    /// An integer or `index` attribute. The value must have the type's width.
    pub fn apint_attr(&self, ty: TypeId, value: ApInt) -> AttrId {
        AttrId::from_index(self.attrs.intern_by(
            (ty, value),
            |key, known| matches!(known, AttrKind::Integer { ty, value } if *ty == key.0 && *value == key.1),
            |(ty, value)| AttrKind::Integer { ty, value },
        ))
    }

    /// A float attribute, rounded to the nearest value of its type.
    ///
    /// # Panics
    /// If the type is not a float.
    pub fn float_attr(&self, ty: TypeId, value: f64) -> AttrId {
        let format = self.ty(ty).as_float().expect("a float attribute needs a float type");
        self.intern_attr(AttrKind::Float { ty, value: ApFloat::from_f64(format, value) })
    }

    /// A float attribute of the value's own format.
    pub fn apfloat_attr(&self, value: ApFloat) -> AttrId {
        self.intern_attr(AttrKind::Float { ty: self.float_type(value.format()), value })
    }

    /// A string attribute.
    pub fn string_attr(&self, text: impl AsRef<[u8]>) -> AttrId {
        self.intern_string(text.as_ref())
    }

    fn intern_string(&self, text: &[u8]) -> AttrId {
        AttrId::from_index(self.attrs.intern_by(
            text,
            |text, known| matches!(known, AttrKind::String { bytes, ty: None } if **bytes == **text),
            |text| AttrKind::String { bytes: text.into(), ty: None },
        ))
    }

    /// The bytes of a dictionary's key or of a symbol's name.
    #[inline]
    pub fn name_bytes(&self, name: AttrId) -> &[u8] {
        self.attr(name).as_bytes().unwrap_or_default()
    }

    /// The text of a dictionary's key or of a symbol's name, for messages.
    pub fn name_text(&self, name: AttrId) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.name_bytes(name))
    }

    /// A type attribute.
    pub fn type_attr(&self, ty: TypeId) -> AttrId {
        self.intern_attr(AttrKind::Type(ty))
    }

    /// `[a, b]`
    pub fn array_attr(&self, items: &[AttrId]) -> AttrId {
        let make = |items: &[AttrId]| {
            items.iter().for_each(|&item| self.note_use_as_value(self.attr(item)));
            AttrKind::Array(items.into())
        };
        let is_equal = |items: &&[AttrId], known: &_| matches!(known, AttrKind::Array(known) if known.iter().eq(*items));
        AttrId::from_index(self.attrs.intern_by(items, is_equal, make))
    }

    /// An entry for a dictionary.
    pub fn named(&self, name: &str, value: AttrId) -> NamedAttr {
        NamedAttr { name: self.string_attr(name), value }
    }

    /// A dictionary. Of entries with the same key, the last one counts.
    pub fn dictionary_attr(&self, entries: &[NamedAttr]) -> AttrId {
        let mut sorted: Vec<_> = entries.iter().rev().copied().collect();
        sorted.sort_by_key(|entry| self.name_bytes(entry.name));
        sorted.dedup_by_key(|entry| entry.name);
        self.intern_attr(AttrKind::Dictionary(sorted.into()))
    }

    /// `@name`, from a string attribute.
    pub fn symbol_attr(&self, name: AttrId) -> AttrId {
        self.intern_attr(AttrKind::SymbolRef { root: name, nested: Box::default() })
    }

    /// `array<i32: 1, 2>` for an integer type of up to 64 bits, which the values must fit.
    pub fn int_array_attr(&self, element: TypeId, values: &[i64]) -> AttrId {
        AttrId::from_index(self.attrs.intern_by(
            (element, values),
            |_, known| matches!(known, AttrKind::IntArray { element: ty, values: known } if *ty == element && known.iter().eq(values)),
            |_| AttrKind::IntArray { element, values: SmallVec::from_slice(values) },
        ))
    }

    /// The affine map that a memref of this rank has when it has no layout.
    pub fn identity_layout(&self, rank: usize) -> AttrId {
        let results = (0..rank as u32).map(AffineExpr::dim).collect();
        self.intern_attr(AttrKind::AffineMap(AffineMap { dims: rank as u32, symbols: 0, results }))
    }

    /// A new distinct attribute.
    pub fn distinct_attr(&self, referenced: AttrId) -> AttrId {
        let serial = self.distinct_count.fetch_add(1, Ordering::Relaxed);
        self.intern_attr(AttrKind::Distinct { serial, referenced })
    }

    /// A dialect's attribute.
    pub fn dialect_attr(&self, attr: impl DialectAttr) -> AttrId {
        self.intern_attr(AttrKind::Dialect(Box::new(attr)))
    }
}
