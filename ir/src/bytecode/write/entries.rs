//! Attributes and types. What LLVM 22 has no binary form for is written as text, which every
//! generation reads.

use super::{BUILTIN, Encoder, Tables};
use crate::attrs::{AttrKind, Dense, OpaqueBody, pack_bits};
use crate::bytecode::{SIGNEDNESSES, attr_code, type_code};
use crate::limits::MAX_EXPANDED_BYTES;
use crate::num::ApInt;
use crate::{AttrId, Location, PrintOptions, Printer, TypeId, TypeKind};

impl<'a> Tables<'a> {
    /// The sizes of all entries, and the entries. Each may add more to the tables.
    pub(super) fn entries(&mut self) -> (Encoder<'a>, Encoder<'a>) {
        // A distinct attribute that turns out to be in a text must be text in its own entry too.
        loop {
            let (spelled, entries) = (self.distinct_numbers.len(), self.entries_so_far());
            if self.distinct_numbers.len() == spelled {
                return entries;
            }
        }
    }

    fn entries_so_far(&mut self) -> (Encoder<'a>, Encoder<'a>) {
        self.expanded_bytes = 0;
        let [mut attrs, mut types] = [(); 2].map(|()| Entries::default());
        loop {
            if let Some(&id) = self.attrs.items.get(attrs.count) {
                attrs.push(self, |entry| entry.attr(id));
            } else if let Some(&id) = self.types.items.get(types.count) {
                types.push(self, |entry| entry.ty(id));
            } else {
                break;
            }
        }
        let (mut sizes, mut data) = (Encoder::default(), Encoder::default());
        sizes.count(attrs.count);
        sizes.count(types.count);
        // Text names its own dialect, so one group serves for all.
        for entries in [attrs, types].into_iter().filter(|entries| entries.count > 0) {
            sizes.count(BUILTIN);
            sizes.count(entries.count);
            sizes.append(entries.sizes);
            data.append(entries.data);
        }
        (sizes, data)
    }
}

#[derive(Default)]
struct Entries<'a> {
    count: usize,
    sizes: Encoder<'a>,
    data: Encoder<'a>,
}

impl<'a> Entries<'a> {
    fn push(&mut self, tables: &mut Tables<'a>, encode: impl FnOnce(&mut Entry<'_, 'a>)) {
        let start = self.data.len();
        let mut entry = Entry { tables, out: &mut self.data, is_binary: true };
        encode(&mut entry);
        let is_binary = entry.is_binary;
        self.sizes.flagged(self.data.len() - start, is_binary);
        self.count += 1;
    }
}

/// Writes the fields of one entry. Its methods chain.
struct Entry<'e, 'a> {
    tables: &'e mut Tables<'a>,
    out: &'e mut Encoder<'a>,
    is_binary: bool,
}

impl<'a> Entry<'_, 'a> {
    fn number(&mut self, value: impl Into<u64>) -> &mut Self {
        self.out.number(value.into());
        self
    }

    fn attr_ref(&mut self, id: AttrId) -> &mut Self {
        let index = self.tables.attrs.index(id);
        self.number(index as u64)
    }

    fn type_ref(&mut self, id: TypeId) -> &mut Self {
        let index = self.tables.types.index(id);
        self.number(index as u64)
    }

    fn string(&mut self, text: &'a [u8]) -> &mut Self {
        let index = self.tables.strings.index(text);
        self.number(index as u64)
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        item: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items.into_iter().fold(self, item)
    }

    fn list<T: Copy>(
        &mut self,
        items: &[T],
        item: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.number(items.len() as u64).each(items.iter().copied(), item)
    }

    fn signed(&mut self, value: i64) -> &mut Self {
        self.out.signed(value);
        self
    }

    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.bytes(bytes);
        self
    }

    fn sized(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as u64).raw(bytes)
    }

    fn int(&mut self, value: &ApInt) -> &mut Self {
        match (value.width(), value.to_u64()) {
            (..=8, Some(bits)) => self.raw(&[bits as u8]),
            (..=64, Some(bits)) => self.signed(bits.cast_signed()),
            _ => {
                let mut bytes = Vec::new();
                value.write_le_bytes(&mut bytes);
                bytes.resize(8 * value.unsigned_bits().div_ceil(64).max(1) as usize, 0);
                self.list(bytes.as_chunks().0, |entry, word| entry.signed(i64::from_le_bytes(word)))
            }
        }
    }

    fn text(&mut self, print: impl FnOnce(&mut Printer<'_>)) -> &mut Self {
        self.is_binary = false;
        let options = PrintOptions { syntax: Some(self.tables.syntax), ..Default::default() };
        let Tables { ctx, distinct_numbers, resources, .. } = self.tables;
        let (text, named) = Printer::fragment_sharing(ctx, &options, distinct_numbers, print);
        named.into_iter().for_each(|resource| _ = resources.index(resource));
        self.raw(text.as_bytes()).raw(&[0])
    }

    /// Bytecode has no aliases, so each body that uses one holds a copy of what it stands for.
    fn opaque(&mut self, body: &OpaqueBody, print: impl FnOnce(&mut Printer<'_>)) -> &mut Self {
        if self.tables.expanded_bytes <= MAX_EXPANDED_BYTES {
            let end_of_own_text = self.out.len() + body.text.len();
            self.text(print);
            self.tables.expanded_bytes += self.out.len().saturating_sub(end_of_own_text);
        }
        self
    }

    fn ty(&mut self, id: TypeId) {
        use type_code as code;
        let ctx = self.tables.ctx;
        let either = |attr: &Option<AttrId>, with: u64, without: u64| {
            if attr.is_some() { with } else { without }
        };
        match ctx.ty(id).kind() {
            TypeKind::Integer { width, signedness } => {
                let signedness =
                    SIGNEDNESSES.iter().take_while(|&known| known != signedness).count() as u32;
                self.number(code::INTEGER).number(width << 2 | signedness)
            }
            TypeKind::Index => self.number(code::INDEX),
            TypeKind::None => self.number(code::NONE),
            TypeKind::Float(format)
                if let Some(code @ ..code::FIRST_RECENT) = format.bytecode_code() =>
            {
                self.number(code)
            }
            TypeKind::Function { inputs, results } => self
                .number(code::FUNCTION)
                .list(inputs, Self::type_ref)
                .list(results, Self::type_ref),
            TypeKind::Complex(part) => self.number(code::COMPLEX).type_ref(*part),
            TypeKind::Tuple(members) => self.number(code::TUPLE).list(members, Self::type_ref),
            TypeKind::Tensor { shape: None, element, .. } => {
                self.number(code::UNRANKED_TENSOR).type_ref(*element)
            }
            TypeKind::Tensor { shape: Some(shape), element, encoding } => {
                self.number(either(encoding, code::TENSOR_WITH_ENCODING, code::TENSOR))
                    .each(*encoding, Self::attr_ref);
                self.list(shape, Self::signed).type_ref(*element)
            }
            // Only a reader that knows the dialect can tell a memory space from a layout.
            TypeKind::MemRef { layout: None, space: Some(space), .. }
                if ctx.attr(*space).is_opaque() =>
            {
                self.text(|p| p.ty(id))
            }
            TypeKind::MemRef { shape: None, element, space, .. } => self
                .number(either(space, code::UNRANKED_MEMREF_WITH_SPACE, code::UNRANKED_MEMREF))
                .each(*space, Self::attr_ref)
                .type_ref(*element),
            TypeKind::MemRef { shape: Some(shape), element, layout, space } => {
                let layout = layout.unwrap_or_else(|| ctx.identity_layout(shape.len()));
                self.number(either(space, code::MEMREF_WITH_SPACE, code::MEMREF))
                    .each(*space, Self::attr_ref);
                self.list(shape, Self::signed).type_ref(*element).attr_ref(layout)
            }
            TypeKind::Vector { shape, scalable, element } => {
                if scalable.contains(&true) {
                    self.number(code::SCALABLE_VECTOR)
                        .list(scalable, |entry, flag| entry.raw(&[flag.into()]));
                } else {
                    self.number(code::VECTOR);
                }
                self.list(shape, Self::signed).type_ref(*element)
            }
            TypeKind::Float(_) | TypeKind::Token | TypeKind::MxInt8 | TypeKind::Dialect(_) => {
                self.text(|p| p.ty(id))
            }
            TypeKind::Opaque { body, .. } => self.opaque(body, |p| p.ty(id)),
        };
    }

    fn attr(&mut self, id: AttrId) {
        use attr_code as code;
        let ctx = self.tables.ctx;
        match ctx.attr(id).kind() {
            AttrKind::Unit => self.number(code::UNIT),
            AttrKind::Integer { ty, value } => self.number(code::INTEGER).type_ref(*ty).int(value),
            AttrKind::Float { ty, value } => self
                .number(code::FLOAT)
                .type_ref(*ty)
                .int(&ApInt::from_u128(value.format().width(), value.bits())),
            AttrKind::String { bytes, ty: None } => self.number(code::STRING).string(bytes),
            AttrKind::String { bytes, ty: Some(ty) } => {
                self.number(code::TYPED_STRING).string(bytes).type_ref(*ty)
            }
            AttrKind::Type(ty) => self.number(code::TYPE).type_ref(*ty),
            AttrKind::Array(items) => self.number(code::ARRAY).list(items, Self::attr_ref),
            AttrKind::Dictionary(entries) => self
                .number(code::DICTIONARY)
                .list(entries, |entry, named| entry.attr_ref(named.name).attr_ref(named.value)),
            AttrKind::SymbolRef { root, nested } if nested.is_empty() => {
                self.number(code::FLAT_SYMBOL).attr_ref(*root)
            }
            AttrKind::SymbolRef { root, nested } => self
                .number(code::SYMBOL)
                .attr_ref(*root)
                .list(nested, |entry, name| entry.attr_ref(ctx.symbol_attr(name))),
            AttrKind::IntArray { element, values } => {
                let size = ctx.ty(*element).element_bytes().unwrap_or(8);
                self.number(code::DENSE_ARRAY)
                    .type_ref(*element)
                    .number(values.len() as u64)
                    .number((values.len() * size) as u64);
                self.each(values, |entry, value| entry.raw(&value.to_le_bytes()[..size]))
            }
            AttrKind::RawArray { element, bytes } => {
                let count = bytes.len() / ctx.ty(*element).element_bytes().unwrap_or(1);
                self.number(code::DENSE_ARRAY).type_ref(*element).number(count as u64).sized(bytes)
            }
            AttrKind::Dense { ty, .. } => {
                self.number(code::DENSE).type_ref(*ty).each(ctx.attr(id).as_dense(), Self::dense)
            }
            AttrKind::DenseStrings { ty, strings } => self
                .number(code::DENSE_STRINGS)
                .type_ref(*ty)
                .number(strings.len() == 1)
                .each(strings, |entry, text| entry.string(text)),
            AttrKind::DenseResource { ty, resource } => {
                let index = self.tables.resources.index(*resource);
                self.number(code::DENSE_RESOURCE).type_ref(*ty).number(index as u64)
            }
            AttrKind::Sparse { ty, indices, values } => {
                self.number(code::SPARSE).type_ref(*ty).attr_ref(*indices).attr_ref(*values)
            }
            AttrKind::Distinct { .. } if self.tables.distinct_numbers.contains_key(&id) => {
                self.text(|p| p.attr(id))
            }
            AttrKind::Distinct { referenced, .. } => {
                self.number(code::DISTINCT).attr_ref(*referenced)
            }
            AttrKind::Location(location) => self.location(location),
            AttrKind::AffineMap(_)
            | AttrKind::IntegerSet(_)
            | AttrKind::Strided { .. }
            | AttrKind::Enum { .. }
            | AttrKind::Dialect(_) => self.text(|p| p.attr(id)),
            AttrKind::Opaque { body, .. } => self.opaque(body, |p| p.attr(id)),
        };
    }

    fn dense(&mut self, dense: Dense<'a>) -> &mut Self {
        let data = dense.data();
        match dense.ty().element().width() {
            Some(1) if dense.is_splat() => self.sized(&[data.bytes()[0].wrapping_neg()]),
            Some(1) => self.sized(&pack_bits(data)),
            _ => {
                self.number(data.len() as u64).out.blob(data);
                self
            }
        }
    }

    fn location(&mut self, location: &Location) -> &mut Self {
        use attr_code as code;
        match *location {
            Location::Unknown => self.number(code::UNKNOWN_LOCATION),
            Location::File { file, start, end } if start == end => {
                self.number(code::FILE_POSITION).attr_ref(file).number(start.0).number(start.1)
            }
            Location::File { file, start, end } => self
                .number(code::FILE_RANGE)
                .attr_ref(file)
                .list(&[start.0, start.1, end.0, end.1], Self::number),
            Location::Name { name, child } => {
                self.number(code::NAME).attr_ref(name).attr_ref(child)
            }
            Location::CallSite { callee, caller } => {
                self.number(code::CALL_SITE).attr_ref(callee).attr_ref(caller)
            }
            Location::Fused { metadata, ref parts } => {
                self.number(if metadata.is_some() {
                    code::FUSED_WITH_METADATA
                } else {
                    code::FUSED
                });
                self.list(parts, Self::attr_ref).each(metadata, Self::attr_ref)
            }
        }
    }
}
