//! Reading bytecode: the header and the tables that ops refer to.

mod affine;
mod attrs;
mod cursor;
mod entries;
mod ops;
mod properties;
mod types;

use std::sync::Arc;

use cursor::Cursor;
pub use entries::EntryReader;

use super::{MAGIC, NEWEST_VERSION, resource_kind, section, version};
use crate::attrs::{Blob, ExternalResource, ExternalValue, ResourceData};
use crate::diagnostic::quoted;
use crate::{AttrId, Context, Ir, Loc, OpDef, OpId, ResourceId, Result, Source, Syntax};

impl Ir {
    /// Reads a bytecode file as a module, which is not verified yet, and sets
    /// [`syntax`](Self::syntax) from its producer and from what its ops have.
    pub fn read_bytecode(&mut self, source: &Arc<Source>) -> Result<OpId> {
        let _span = tracing::debug_span!("read bytecode").entered();
        let ctx = Arc::clone(self.ctx());
        let loc = Loc::from_attr(ctx.file_location(source.name(), 0, 0));
        let mut cursor = Cursor::new(source.bytes(), loc);
        let (version, syntax, is_ours) = read_header(&mut cursor)?;
        let mut sections = Sections::read(cursor)?;
        let mut file = File {
            ctx: &ctx,
            source,
            version,
            syntax,
            is_ours,
            names: Default::default(),
            strings: read_strings(sections.required(section::STRINGS, "strings")?)?,
            dialects: Vec::new(),
            op_names: Vec::new(),
            resources: Vec::new(),
            properties: Vec::new(),
            entries: Default::default(),
        };
        file.read_dialects(sections.required(section::DIALECTS, "dialects")?)?;
        if let Some(sizes) = sections.optional(section::RESOURCE_SIZES) {
            let external =
                file.read_resources(sizes, sections.required(section::RESOURCES, "resources")?)?;
            self.external_resources_mut().extend(external);
        }
        if let Some(mut properties) =
            sections.optional(section::PROPERTIES).filter(|content| !content.is_empty())
        {
            file.properties =
                (0..properties.count()?).map(|_| properties.blob()).collect::<Result<_>>()?;
        }
        file.locate_entries(
            sections.required(section::ENTRY_SIZES, "sizes")?,
            sections.required(section::ENTRIES, "types and attributes")?,
        )?;
        let module =
            ops::read_module(&mut file, self, sections.required(section::OPS, "ops")?, loc)?;
        self.set_syntax(file.syntax);
        Ok(module)
    }
}

/// The version of the format, the newest generation that the producer may be of, and whether it is Tilir.
fn read_header(cursor: &mut Cursor<'_>) -> Result<(u64, Syntax, bool)> {
    if !cursor.rest().starts_with(MAGIC) {
        return Err(cursor.error("this is not MLIR bytecode"));
    }
    cursor.take(MAGIC.len() as u64)?;
    let version = cursor.number()?;
    if version > NEWEST_VERSION {
        return Err(cursor.error(format_args!(
            "version {version} is newer than the newest known, {NEWEST_VERSION}"
        )));
    }
    let len = memchr::memchr(0, cursor.rest()).unwrap_or(cursor.rest().len());
    let producer = String::from_utf8_lossy(&cursor.take(len as u64 + 1)?.rest()[..len]);
    let major = producer
        .strip_prefix("MLIR")
        .and_then(|release| release.split('.').next()?.parse::<u32>().ok());
    let syntax = match major {
        Some(..=19) => Syntax::Llvm19,
        Some(20..=22) => Syntax::Llvm22,
        Some(23) => Syntax::Llvm23,
        // We name the generation at the end of our own name.
        _ => [Syntax::OLDEST]
            .into_iter()
            .chain(Syntax::ALL)
            .find(|it| producer.ends_with(it.name()))
            .unwrap_or_default(),
    };
    Ok((version, syntax, producer.starts_with("Tilir ")))
}

struct Sections<'a> {
    by_id: [Option<Cursor<'a>>; section::COUNT],
    end: Cursor<'a>,
}

impl<'a> Sections<'a> {
    fn read(mut cursor: Cursor<'a>) -> Result<Self> {
        let mut by_id = [const { None }; section::COUNT];
        while !cursor.is_empty() {
            let (id, content) = cursor.section()?;
            match by_id.get_mut(usize::from(id)) {
                Some(slot @ None) => *slot = Some(content),
                Some(_) => return Err(content.error(format_args!("section {id} appears twice"))),
                None => return Err(content.error(format_args!("{id} is not the id of a section"))),
            }
        }
        Ok(Self { by_id, end: cursor })
    }

    fn optional(&mut self, id: u8) -> Option<Cursor<'a>> {
        self.by_id[usize::from(id)].take()
    }

    fn required(&mut self, id: u8, what: &str) -> Result<Cursor<'a>> {
        self.optional(id).ok_or_else(|| {
            self.end.error(format_args!("the file ends without its section of {what}"))
        })
    }
}

fn read_strings(mut cursor: Cursor<'_>) -> Result<Vec<&[u8]>> {
    let lengths = (0..cursor.count()?).map(|_| cursor.number()).collect::<Result<Vec<_>>>()?;
    // The lengths are listed backwards, and count a final NUL.
    let string = |&len| Ok(cursor.take(len)?.rest().split_last().map_or(&[][..], |(_, text)| text));
    lengths.iter().rev().map(string).collect()
}

/// An entry of the table of op names.
struct OpName {
    /// Why ops of this name are refused, if they are.
    def: Result<&'static OpDef, String>,
    name: AttrId,
    /// Whether the producer knew the op, and so wrote its properties in the op's own way.
    was_registered: bool,
}

/// A file whose tables have been found.
struct File<'a> {
    ctx: &'a Arc<Context>,
    source: &'a Arc<Source>,
    version: u64,
    /// The newest generation that can have written what was read so far.
    syntax: Syntax,
    /// Tilir numbers distinct attributes across all entries that are text; MLIR starts anew in each.
    is_ours: bool,
    names: crate::parse::SharedNames,
    strings: Vec<&'a [u8]>,
    dialects: Vec<&'a [u8]>,
    op_names: Vec<OpName>,
    resources: Vec<ResourceId>,
    properties: Vec<Cursor<'a>>,
    entries: entries::Entries<'a>,
}

impl<'a> File<'a> {
    fn string(&self, cursor: &mut Cursor<'_>) -> Result<&'a [u8]> {
        cursor.item(&self.strings, "string").copied()
    }

    /// A string, and a flag that the format has had since a version.
    fn flagged_string(&self, cursor: &mut Cursor<'_>, since: u64) -> Result<(&'a [u8], bool)> {
        let (index, flag) =
            if self.version >= since { cursor.flagged()? } else { (cursor.number()?, false) };
        Ok((cursor.pick(&self.strings, index, "string")?, flag))
    }

    fn blob(&self, bytes: &Cursor<'_>) -> Blob {
        const SHORTEST_BORROWED: usize = 512;
        if bytes.rest().len() < SHORTEST_BORROWED {
            bytes.rest().into()
        } else {
            Blob::within(Arc::clone(self.source), bytes.range())
        }
    }

    fn read_dialects(&mut self, mut cursor: Cursor<'a>) -> Result {
        for _ in 0..cursor.count()? {
            let (name, has_version) =
                self.flagged_string(&mut cursor, version::DIALECT_VERSIONS)?;
            if has_version {
                // So far, versions have only added properties, whose absence is seen op by op.
                cursor.nested_section(section::DIALECT_VERSION)?;
            }
            self.dialects.push(name);
        }
        if self.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
            cursor.number()?;
        }
        while !cursor.is_empty() {
            let dialect = *cursor.item(&self.dialects, "dialect")?;
            for _ in 0..cursor.count()? {
                let (own, was_registered) =
                    self.flagged_string(&mut cursor, version::PROPERTIES)?;
                let name =
                    if own.is_empty() { dialect.to_vec() } else { [dialect, b".", own].concat() };
                self.op_names.push(OpName {
                    def: self.ctx.def_for_input(&name),
                    name: self.ctx.string_attr(name),
                    was_registered,
                });
            }
        }
        Ok(())
    }

    fn read_resources(
        &mut self,
        mut sizes: Cursor<'a>,
        mut data: Cursor<'a>,
    ) -> Result<Vec<ExternalResource>> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut external = Vec::new();
        for _ in 0..sizes.count()? {
            let group = self.string(&mut sizes)?;
            for _ in 0..sizes.count()? {
                let (key, value) = self.resource(&mut sizes, &mut data)?;
                external.extend(value.map(|value| ExternalResource {
                    group: text(group),
                    key: text(key),
                    value,
                }));
            }
        }
        while !sizes.is_empty() {
            let dialect = *sizes.item(&self.dialects, "dialect")?;
            for _ in 0..sizes.count()? {
                let (key, value) = self.resource(&mut sizes, &mut data)?;
                let id = self.ctx.declare_resource(&text(key));
                match value {
                    Some(ExternalValue::Blob(data)) if dialect == b"builtin" => {
                        _ = self.ctx.resource(id).set_data(data)
                    }
                    Some(_) => {
                        return Err(sizes.error(format_args!(
                            "resource {} of {} is no builtin blob",
                            quoted(key),
                            quoted(dialect)
                        )));
                    }
                    None => {}
                }
                self.resources.push(id);
                self.names.resources.insert(key.into(), id);
            }
        }
        Ok(external)
    }

    /// The key of a resource, and its value unless it is only declared.
    fn resource(
        &self,
        sizes: &mut Cursor<'a>,
        data: &mut Cursor<'a>,
    ) -> Result<(&'a [u8], Option<ExternalValue>)> {
        let (key, mut data, kind) =
            (self.string(sizes)?, data.take(sizes.number()?)?, sizes.byte()?);
        let value = match kind {
            _ if data.is_empty() => return Ok((key, None)),
            resource_kind::BOOL => ExternalValue::Bool(data.byte()? != 0),
            resource_kind::STRING => ExternalValue::String(self.string(&mut data)?.into()),
            resource_kind::BLOB => {
                let (alignment, len) = (data.small::<u32>()?, data.number()?);
                data.align(alignment.into())?;
                ExternalValue::Blob(ResourceData { alignment, blob: self.blob(&data.take(len)?) })
            }
            _ => return Err(sizes.error(format_args!("{kind} is not a kind of resource"))),
        };
        data.finish().map(|()| (key, Some(value)))
    }
}
