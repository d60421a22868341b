//! Writing bytecode: the file and its tables.

mod encoder;
mod entries;
mod ops;

use std::hash::Hash;
use std::io::{self, Write};

use encoder::Encoder;
use hashbrown::HashMap;

use super::{MAGIC, NEWEST_VERSION, resource_kind, section, version};
use crate::attrs::{ExternalResource, ExternalValue, ResourceData};
use crate::limits::MAX_EXPANDED_BYTES;
use crate::{AttrId, Context, Diagnostic, Op, ResourceId, Result, SideTable, Syntax, TypeId};

/// A larger alignment would only fill the file with padding.
const MAX_ALIGNMENT: u32 = 1 << 16;

/// How to write bytecode.
#[derive(Clone, Copy, Debug)]
pub struct BytecodeOptions {
    /// The version of the format, up to [`NEWEST_VERSION`].
    pub version: u64,
    /// The generation of the tools that are to read it; by default the one that was read, or a later
    /// one if the ops need it. Call [`Syntax::check`] before choosing an old one.
    pub syntax: Option<Syntax>,
    /// Declare resources, but leave out their data.
    pub elide_resources: bool,
}

impl Default for BytecodeOptions {
    fn default() -> Self {
        Self { version: NEWEST_VERSION, syntax: None, elide_resources: false }
    }
}

/// A bytecode file that is ready to be written. It borrows the weights from their context.
pub struct Bytecode<'a>(Encoder<'a>);

impl Bytecode<'_> {
    /// Writes the file.
    pub fn write_to(&self, sink: &mut dyn Write) -> io::Result<()> {
        self.0.write_to(sink)
    }

    /// The bytes of the file.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.0.len());
        self.write_to(&mut bytes).expect("a vector takes any bytes");
        bytes
    }
}

impl<'a> Op<'a> {
    /// Encodes a verified op that uses no value from outside it, or says what the format cannot hold.
    pub fn to_bytecode(self, options: &BytecodeOptions) -> Result<Bytecode<'a>> {
        let _span = tracing::debug_span!("encode bytecode").entered();
        let version = options.version;
        if version > NEWEST_VERSION {
            return Err(Diagnostic::error(
                self.loc(),
                format_args!("bytecode has versions 0 to {NEWEST_VERSION}, not {version}"),
            ));
        }
        let syntax =
            options.syntax.unwrap_or_else(|| self.ir().syntax().at_least_required_by(self));
        let (strings, resources, op_names) = Default::default();
        let mut tables = Tables {
            ctx: self.ctx(),
            version,
            syntax,
            strings,
            attrs: IdTable::new(self.ctx().attr_count()),
            types: IdTable::new(self.ctx().type_count()),
            resources,
            op_names,
            properties: Vec::new(),
            distinct_numbers: HashMap::new(),
            expanded_bytes: 0,
        };
        let ops = ops::encode(self, &mut tables)?;

        let mut file = Encoder::default();
        file.bytes(MAGIC);
        file.number(version);
        file.bytes(format!("Tilir {} {syntax}\0", env!("CARGO_PKG_VERSION")).as_bytes());
        file.section(section::DIALECTS, tables.dialects());
        let (sizes, entries) = tables.entries();
        if tables.expanded_bytes > MAX_EXPANDED_BYTES {
            return Err(Diagnostic::error(
                self.loc(),
                format_args!(
                    "bytecode has no aliases, and spelling out those in the types and attributes of unknown dialects \
                     takes more than {} MiB; write text",
                    MAX_EXPANDED_BYTES >> 20
                ),
            ));
        }
        file.section(section::ENTRY_SIZES, sizes);
        file.section(section::ENTRIES, entries);
        file.section(section::OPS, ops);
        let resources = tables.resources(self.ir().external_resources(), options.elide_resources);
        if resources.alignment > MAX_ALIGNMENT {
            return Err(Diagnostic::error(
                self.loc(),
                format_args!(
                    "a resource in bytecode can be aligned to at most {MAX_ALIGNMENT} bytes"
                ),
            ));
        }
        file.section(section::RESOURCE_SIZES, resources.sizes);
        file.aligned_section(section::RESOURCES, resources.data, resources.alignment as usize);
        file.section(section::STRINGS, tables.strings());
        if version >= version::PROPERTIES {
            file.section(section::PROPERTIES, tables.properties());
        }
        Ok(Bytecode(file))
    }
}

/// Things numbered in the order of their first use.
struct Table<T> {
    items: Vec<T>,
    indices: HashMap<T, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indices: HashMap::new() }
    }
}

impl<T: Copy + Eq + Hash> Table<T> {
    #[inline]
    fn index(&mut self, item: T) -> usize {
        *self.indices.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }
}

/// A [`Table`] of attributes or types. Their ids are mostly met in order, so this is kinder to the cache than hashing.
struct IdTable<T> {
    items: Vec<T>,
    /// One more than the index of each id, or zero.
    numbers: SideTable<u32>,
}

impl<T: Copy> IdTable<T> {
    fn new(bound: usize) -> Self {
        Self { items: Vec::new(), numbers: SideTable::new(bound, 0) }
    }

    #[inline]
    fn index_by(&mut self, id: usize, item: T) -> usize {
        // Writing makes more attributes: the dictionaries and the locations of ops.
        if id >= self.numbers.bound() {
            self.numbers.grow(id + id / 4 + 1);
        }
        let number = &mut self.numbers[id];
        if *number == 0 {
            self.items.push(item);
            *number = self.items.len() as u32;
        }
        *number as usize - 1
    }
}

impl IdTable<AttrId> {
    #[inline]
    fn index(&mut self, id: AttrId) -> usize {
        self.index_by(id.index(), id)
    }
}

impl IdTable<TypeId> {
    #[inline]
    fn index(&mut self, id: TypeId) -> usize {
        self.index_by(id.index(), id)
    }
}

/// Everything that ops refer to by number.
struct Tables<'a> {
    ctx: &'a Context,
    version: u64,
    syntax: Syntax,
    strings: Table<&'a [u8]>,
    attrs: IdTable<AttrId>,
    types: IdTable<TypeId>,
    resources: Table<ResourceId>,
    /// Each name, and whether it is declared.
    op_names: Table<(&'a str, bool)>,
    /// The properties of the ops that cannot do with a dictionary.
    properties: Vec<Encoder<'a>>,
    /// The distinct attributes that entries spell as text, where only a number tells them apart.
    distinct_numbers: HashMap<AttrId, usize>,
    /// The text that aliases have added to the entries. Past its limit, entries are left empty.
    expanded_bytes: usize,
}

/// The two sections of resources.
#[derive(Default)]
struct Resources<'a> {
    sizes: Encoder<'a>,
    data: Encoder<'a>,
    alignment: u32,
}

/// The index of builtin among the dialects.
const BUILTIN: usize = 0;

impl<'a> Tables<'a> {
    fn dialects(&mut self) -> Encoder<'a> {
        let (mut dialects, mut names) = (Table::default(), Encoder::default());
        dialects.index("builtin");
        // Each name is written as its own group, so that it keeps its index.
        for &(name, is_registered) in &self.op_names.items {
            let (dialect, own) = name.split_once('.').unwrap_or((name, ""));
            names.count(dialects.index(dialect));
            names.count(1);
            let own = self.strings.index(own.as_bytes());
            if self.version >= version::PROPERTIES {
                names.flagged(own, is_registered)
            } else {
                names.count(own)
            }
        }
        let mut out = Encoder::default();
        out.count(dialects.items.len());
        for dialect in dialects.items {
            let name = self.strings.index(dialect.as_bytes());
            if self.version >= version::DIALECT_VERSIONS {
                out.flagged(name, false)
            } else {
                out.count(name)
            }
        }
        if self.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
            out.count(self.op_names.items.len());
        }
        out.append(names);
        out
    }

    fn resources(&mut self, external: &'a [ExternalResource], elide: bool) -> Resources<'a> {
        let mut out = Resources::default();
        let groups = || external.chunk_by(|a, b| a.group == b.group);
        out.sizes.count(groups().count());
        for group in groups() {
            out.sizes.count(self.strings.index(group[0].group.as_bytes()));
            out.sizes.count(group.len());
            for ExternalResource { key, value, .. } in group {
                out.entry(self.strings.index(key.as_bytes()), |out| match value {
                    ExternalValue::Blob(data) => out.blob(Some(data)),
                    ExternalValue::Bool(truth) => {
                        out.data.byte(u8::from(*truth));
                        resource_kind::BOOL
                    }
                    ExternalValue::String(text) => {
                        out.data.count(self.strings.index(text));
                        resource_kind::STRING
                    }
                });
            }
        }
        if !self.resources.items.is_empty() {
            out.sizes.count(BUILTIN);
            out.sizes.count(self.resources.items.len());
        }
        for resource in self.resources.items.iter().map(|&id| self.ctx.resource(id)) {
            out.entry(self.strings.index(resource.name().as_bytes()), |out| {
                out.blob(resource.data().filter(|_| !elide))
            });
        }
        out
    }

    fn strings(&self) -> Encoder<'a> {
        let mut out = Encoder::default();
        out.count(self.strings.items.len());
        self.strings.items.iter().rev().for_each(|text| out.count(text.len() + 1));
        for text in &self.strings.items {
            out.bytes(text);
            out.byte(0);
        }
        out
    }

    fn properties(&mut self) -> Encoder<'a> {
        let mut out = Encoder::default();
        out.count(self.properties.len());
        for entry in self.properties.drain(..) {
            out.count(entry.len());
            out.append(entry);
        }
        out
    }
}

impl<'a> Resources<'a> {
    /// Adds a resource, whose value `encode` writes; it returns the value's kind.
    fn entry(&mut self, key: usize, encode: impl FnOnce(&mut Self) -> u8) {
        let (start, kind) = (self.data.len(), encode(self));
        self.sizes.count(key);
        self.sizes.count(self.data.len() - start);
        self.sizes.byte(kind);
    }

    fn blob(&mut self, data: Option<&'a ResourceData>) -> u8 {
        if let Some(&ResourceData { alignment, ref blob }) = data {
            self.alignment = self.alignment.max(alignment);
            let alignment = alignment.clamp(1, MAX_ALIGNMENT) as usize;
            self.data.count(alignment);
            self.data.count(blob.len());
            self.data.align(alignment);
            self.data.blob(blob);
        }
        resource_kind::BLOB
    }
}
