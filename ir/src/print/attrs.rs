//! Attributes and locations.

use super::Printer;
use crate::attrs::{AttrKind, EnumDef, EnumStyle};
use crate::decl::AttrForm;
use crate::limits::with_stack;
use crate::{AttrId, Loc, Location, Part, TypeId};

/// Whether an attribute's `: type` is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not for the `i64` and `f64` that a bare number has.
    UnlessImplied,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute, or its alias.
    #[inline]
    pub fn attr(&mut self, attr: impl Into<AttrId>) {
        let id = attr.into();
        match self.attr_texts.get(id.index()) {
            Some(text) => self.out.buffer.extend_from_slice(text),
            None => self.uncached_attr(id),
        }
    }

    fn uncached_attr(&mut self, id: AttrId) {
        let (start, resources) = (self.out.mark(), self.resources.len());
        self.attr_with(id, TypeSuffix::Always);
        // A constant is seldom printed twice.
        if self.resources.len() == resources && !self.ctx.attr(id).is_elements() {
            self.attr_texts.insert(id.index(), self.out.since(start));
        }
    }

    /// Writes an attribute without its `: type`.
    pub fn attr_without_type(&mut self, attr: impl Into<AttrId>) {
        self.attr_with(attr.into(), TypeSuffix::Never);
    }

    /// Writes an attribute as a format does one of this form.
    pub fn attr_in_form(&mut self, attr: impl Into<AttrId>, form: AttrForm) {
        let attr = self.ctx.attr(attr.into());
        match form {
            AttrForm::Unit => {}
            AttrForm::Number(_) | AttrForm::String => self.attr_without_type(attr),
            AttrForm::SymbolName => self.symbol_name(attr),
            AttrForm::IntList(_) if let Some(values) = attr.as_ints() => self.int_list(values),
            AttrForm::Enum(def) if let Some(value) = def.decode(attr) => {
                self.enum_after_mnemonic(def, value)
            }
            AttrForm::Prefixed(prefix) => self.without_prefix(prefix, |p| p.attr(attr)),
            _ => self.attr(attr),
        }
    }

    /// Writes `[1, 2]`.
    pub(crate) fn int_list(&mut self, values: &[i64]) {
        self.list("[", "]", values.iter().copied(), Self::int);
    }

    fn enum_after_mnemonic(&mut self, def: &EnumDef, value: u64) {
        match def.style {
            EnumStyle::Angled(_) => {
                self.list("<", ">", [value], |p, value| p.enum_value(def, value))
            }
            _ => self.enum_value(def, value),
        }
    }

    /// Writes the bare keyword of a case, or of each flag that is set.
    pub fn enum_value(&mut self, def: &EnumDef, value: u64) {
        if let Some(case) = def.case(value) {
            return self.keyword_or_string(case.keyword.as_bytes());
        }
        let groups = def.cases.iter().rev().filter(|case| case.value.count_ones() > 1);
        let mut left = value;
        for case in groups.chain(def.cases.iter().filter(|case| case.value.is_power_of_two())) {
            if left & case.value == case.value {
                self.text(def.separator.filter(|_| left != value).unwrap_or_default());
                self.text(case.keyword);
                left &= !case.value;
            }
        }
    }

    pub(super) fn attr_with(&mut self, id: AttrId, suffix: TypeSuffix) {
        if !self.alias(Part::Attr(id)) {
            self.spell_attr(id, suffix);
        }
    }

    pub(super) fn spell_attr(&mut self, id: AttrId, suffix: TypeSuffix) {
        let attr = self.ctx.attr(id);
        if let AttrKind::Dense { ty, .. } = *attr.kind()
            && self.ctx.ty(ty).leads_dense_literal()
            && let Some(dense) = attr.as_dense().filter(|_| !self.is_elided(attr))
        {
            return self.type_first_dense(dense);
        }
        let is_implied = with_stack(|| self.attr_body(id));
        let is_wanted =
            suffix == TypeSuffix::Always || suffix == TypeSuffix::UnlessImplied && !is_implied;
        let has_suffix = match attr.kind() {
            AttrKind::Dialect(custom) => custom.has_type_suffix(),
            _ => attr.as_bool().is_none(),
        };
        if let Some(ty) = attr.ty().filter(|&ty| is_wanted && has_suffix && ty != TypeId::NONE) {
            self.text(" : ");
            self.ty(ty);
        }
    }

    /// Returns whether the text reads back as the same attribute without its type.
    fn attr_body(&mut self, id: AttrId) -> bool {
        let attr = self.ctx.attr(id);
        match attr.kind() {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Integer { .. } if let Some(truth) = attr.as_bool() => {
                self.text(if truth { "true" } else { "false" })
            }
            AttrKind::Integer { ty, value } => {
                value.write_decimal(!self.ctx.ty(*ty).is_unsigned(), &mut self.out.buffer);
                return *ty == TypeId::I64;
            }
            AttrKind::Float { ty, value } => {
                let is_hex = value.write_literal(&mut self.out.buffer);
                return *ty == TypeId::F64 && !is_hex;
            }
            AttrKind::String { bytes, .. } => self.string(bytes),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(items) => {
                self.list("[", "]", items, |p, &item| p.attr_with(item, TypeSuffix::UnlessImplied))
            }
            AttrKind::Dictionary(entries) => {
                self.list("{", "}", entries, |p, entry| p.named_attr(*entry))
            }
            AttrKind::SymbolRef { root, nested } => {
                self.symbol_name(*root);
                nested.iter().for_each(|&name| self.list("::", "", [name], Self::symbol_name));
            }
            AttrKind::IntArray { element, values } => self.int_array(self.ctx.ty(*element), values),
            AttrKind::RawArray { element, bytes } => self.raw_array(self.ctx.ty(*element), bytes),
            AttrKind::Dense { .. } | AttrKind::DenseStrings { .. } => self.dense_attr(attr),
            AttrKind::Sparse { indices, values, .. } => {
                self.sparse_attr(self.ctx.attr(*indices), self.ctx.attr(*values))
            }
            AttrKind::DenseResource { resource, .. } => {
                self.resources.push(*resource);
                self.resource_reference(self.ctx.resource(*resource).name());
            }
            AttrKind::AffineMap(map) => self.display(format_args!("affine_map<{map}>")),
            AttrKind::IntegerSet(set) => self.display(format_args!("affine_set<{set}>")),
            AttrKind::Strided { strides, offset } => {
                self.list("strided<[", "]", strides.iter().copied(), Self::dimension);
                if *offset != 0 {
                    self.list(", offset: ", "", [*offset], Self::dimension);
                }
                self.text(">");
            }
            AttrKind::Location(location) => self.list("loc(", ")", [location], Self::location_body),
            AttrKind::Distinct { referenced, .. } => {
                let next = self.distinct_numbers.len();
                let number = *self.distinct_numbers.entry(id).or_insert(next);
                self.list("distinct[", "]", [number], Self::int);
                self.list(
                    "<",
                    ">",
                    Some(*referenced).filter(|&inner| inner != AttrId::UNIT),
                    Self::attr,
                );
            }
            AttrKind::Opaque { dialect, body, .. } => {
                self.dialect_member("#", dialect, |p| p.opaque_body(body))
            }
            AttrKind::Enum { def, value } => {
                let (dialect, mnemonic) = def.dialect_and_mnemonic().unwrap_or_default();
                self.dialect_member("#", dialect, |p| {
                    p.text(mnemonic);
                    p.text(if matches!(def.style, EnumStyle::Spaced(_)) { " " } else { "" });
                    p.enum_after_mnemonic(def, *value);
                });
            }
            AttrKind::Dialect(custom) => {
                self.dialect_member("#", custom.dialect(), |p| custom.print(p))
            }
        }
        false
    }

    /// Writes the ` loc(...)` of an op, if locations are printed.
    #[inline]
    pub(super) fn op_location(&mut self, loc: Loc) {
        if self.options().locations {
            self.list(" loc(", ")", [loc.to_attr(self.ctx)], Self::inner_location);
        }
    }

    /// Writes the ` loc(...)` of an argument, which is never an alias, if locations are printed.
    pub fn argument_location(&mut self, loc: Loc) {
        if self.options().locations {
            let attr = loc.to_attr(self.ctx);
            self.text(" ");
            if self.collector.is_some() {
                self.attr(attr)
            } else {
                self.spell_attr(attr, TypeSuffix::Never)
            }
        }
    }

    fn inner_location(&mut self, id: AttrId) {
        if !self.alias(Part::Attr(id)) {
            with_stack(|| {
                self.location_body(self.ctx.attr(id).as_location().unwrap_or(&Location::Unknown))
            });
        }
    }

    fn location_body(&mut self, location: &Location) {
        match *location {
            Location::Unknown => self.text("unknown"),
            Location::File { file, start, end } => {
                self.string(self.ctx.name_bytes(file));
                for number in [start.0, start.1] {
                    self.text(":");
                    self.int(number);
                }
                if end != start {
                    self.list(" to ", ":", Some(end.0).filter(|&line| line != start.0), Self::int);
                    self.int(end.1);
                }
            }
            Location::Name { name, child } => {
                self.string(self.ctx.name_bytes(name));
                if child != AttrId::UNKNOWN_LOC {
                    self.list("(", ")", [child], Self::inner_location);
                }
            }
            Location::CallSite { callee, caller } => {
                self.list("callsite(", " at ", [callee], Self::inner_location);
                self.inner_location(caller);
                self.text(")");
            }
            Location::Fused { metadata, ref parts } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.list("<", ">", [metadata], Self::attr);
                }
                self.list("[", "]", parts.iter().copied(), Self::inner_location);
            }
        }
    }
}
