//! A whole file: aliases, top-level ops and the resource section.

use hashbrown::HashMap;

use super::{Parsed, Parser};
use crate::attrs::{ExternalResource, ExternalValue, ResourceData};
use crate::builtin::{MODULE, Module};
use crate::diagnostic::quoted;
use crate::limits::{MAX_ALIAS_EXPANSION, MAX_NESTING};
use crate::{AttrId, OpId, ResourceId, Result, TypeId, ValueId};

/// What lasts for a whole file.
#[derive(Default)]
pub(super) struct FileState<'a> {
    attr_aliases: HashMap<&'a [u8], (AttrId, Expansion)>,
    type_aliases: HashMap<&'a [u8], (TypeId, Expansion)>,
    /// Of the alias that is being defined.
    pub(super) expansion: Expansion,
    /// What looked like an alias in the body of an unknown dialect's type or attribute but was none, and where.
    pub(super) unresolved: HashMap<&'a [u8], usize>,
    pub(super) shared: SharedNames,
    /// Each `dense_resource` with its type and offset, to check once the data is known.
    pub(super) resource_uses: Vec<(ResourceId, TypeId, usize)>,
    /// The offsets of the aliases in trailing locations, which may be defined later.
    pub(super) op_locations: Vec<(OpId, usize)>,
    pub(super) argument_locations: Vec<(ValueId, usize)>,
}

/// The names that the texts of one bytecode file have in common, as all parts of a text file do.
#[derive(Default)]
pub(crate) struct SharedNames {
    pub(crate) resources: HashMap<Vec<u8>, ResourceId>,
    /// Each distinct attribute and what it refers to, by its number in the text.
    pub(crate) distinct: HashMap<u64, (AttrId, AttrId)>,
}

/// How much text an alias stands for through other aliases.
#[derive(Clone, Copy, Default)]
pub(super) struct Expansion {
    uses: u64,
    /// With those within locations.
    pub(super) all_uses: u64,
    depth: usize,
}

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Result<Parsed> {
        let file_start = self.loc().with_attr(self.ctx.file_location(self.source.name(), 0, 0));
        let wrapper = self.ir.create_module(file_start);
        let mut module = wrapper;
        let body = Module(self.ir.op(module)).body().id();
        if !self.is_strict() {
            self.tolerant_items(body);
        }
        while !self.at_end() {
            match self.peek() {
                b'#' | b'!' => self.alias_definition()?,
                b'{' if self.at("{-#") => self.metadata()?,
                _ => self.op(body)?,
            }
        }
        self.check_values_defined(0, 0..self.text.len())?;
        self.check_all_blocks_defined()?;
        self.apply_deferred_locations()?;
        for (resource, ty, offset) in std::mem::take(&mut self.file.resource_uses) {
            if let Err(error) = self.ctx.resource(resource).check_length(self.ctx.ty(ty)) {
                self.fault(self.error_at(offset, error))?;
            }
        }
        if let Some(only) = self
            .ir
            .block(body)
            .first_op()
            .filter(|op| op.is(&MODULE) && op.next().is_none())
            .map(OpId::from)
        {
            self.ir.detach(only);
            self.ir.erase(std::mem::replace(&mut module, only));
        }
        self.ir.set_syntax(self.syntax_seen());
        let warnings = std::mem::take(&mut self.warnings);
        Ok(Parsed { module, is_implicit: module == wrapper, warnings })
    }

    pub(super) fn alias_definition(&mut self) -> Result {
        let (start, sigil) = (self.pos, self.peek());
        let name = self.sigil_name(sigil, "an alias")?;
        let refuse = |p: &Self, why: &dyn std::fmt::Display| {
            Err(p.error_at(start, format_args!("alias {} {why}", p.describe_name(start, name))))
        };
        if name.contains(&b'.') {
            return refuse(self, &"cannot have a '.', which marks a dialect's name");
        }
        if self.has_alias(sigil, name) {
            return refuse(self, &"is defined a second time");
        }
        if let Some(early) = self.file.unresolved.remove(&self.text[start..][..=name.len()]) {
            let name = self.describe_name(start, name);
            let message =
                format_args!("alias {name} is defined only later, so this does not name it");
            self.warn(self.loc_at(early), message);
            self.recent_types.clear();
        }
        self.expect("=")?;
        // The cache would hide the aliases that this one uses.
        (self.file.expansion, self.remembers) = (Expansion::default(), false);
        if sigil == b'#' {
            let attr = self.delimited_attr()?;
            // Locations are printed through aliases again, so they do not expand.
            let expansion = if self.ctx.attr(attr).as_location().is_some() {
                Expansion { all_uses: self.file.expansion.all_uses, ..Expansion::default() }
            } else {
                self.file.expansion
            };
            self.file.attr_aliases.insert(name, (attr, expansion));
        } else {
            let ty = self.ty()?;
            self.file.type_aliases.insert(name, (ty, self.file.expansion));
        }
        self.remembers = true;
        let excess = match self.file.expansion {
            Expansion { uses, .. } if uses > MAX_ALIAS_EXPANSION => {
                format!("expands to more than {MAX_ALIAS_EXPANSION} others")
            }
            Expansion { depth, .. } if depth > MAX_NESTING => {
                format!("is nested more than {MAX_NESTING} levels deep")
            }
            _ => return Ok(()),
        };
        // A parser that reads on must not use it.
        match sigil {
            b'#' => drop(self.file.attr_aliases.remove(name)),
            _ => drop(self.file.type_aliases.remove(name)),
        }
        refuse(self, &excess)
    }

    pub(super) fn has_alias(&self, sigil: u8, name: &[u8]) -> bool {
        match sigil {
            b'#' => self.file.attr_aliases.contains_key(name),
            _ => self.file.type_aliases.contains_key(name),
        }
    }

    pub(super) fn type_alias(&mut self, offset: usize, name: &[u8]) -> Result<TypeId> {
        let found = self.file.type_aliases.get(name).copied();
        self.use_alias(offset, name, found)
    }

    pub(super) fn attr_alias(&mut self, offset: usize, name: &[u8]) -> Result<AttrId> {
        let found = self.file.attr_aliases.get(name).copied();
        self.use_alias(offset, name, found)
    }

    fn use_alias<T>(
        &mut self,
        offset: usize,
        name: &[u8],
        found: Option<(T, Expansion)>,
    ) -> Result<T> {
        let Some((value, Expansion { uses, all_uses, depth })) = found else {
            // In the body of an unknown dialect's type or attribute, this is no error.
            let with_sigil = &self.text[offset..][..=name.len()];
            self.file.unresolved.entry(with_sigil).or_insert(offset);
            self.ctx.expect_aliases();
            self.excuse_undefined(offset, with_sigil);
            return Err(self.error_at(
                offset,
                format_args!("alias {} is not defined", self.describe_name(offset, name)),
            ));
        };
        let total = &mut self.file.expansion;
        *total = Expansion {
            uses: total.uses.saturating_add(uses + 1),
            all_uses: total.all_uses.saturating_add(all_uses).saturating_add(1),
            depth: total.depth.max(depth + self.depth),
        };
        Ok(value)
    }

    fn apply_deferred_locations(&mut self) -> Result {
        for (op, offset) in std::mem::take(&mut self.file.op_locations) {
            let Some(attr) = self.deferred_location(offset)? else { continue };
            self.ir.set_loc(op, self.ir.op(op).loc().with_attr(attr));
        }
        for (argument, offset) in std::mem::take(&mut self.file.argument_locations) {
            let Some(attr) = self.deferred_location(offset)? else { continue };
            self.ir.set_argument_loc(argument, self.ir.value(argument).loc().with_attr(attr));
        }
        Ok(())
    }

    fn deferred_location(&mut self, offset: usize) -> Result<Option<AttrId>> {
        self.pos = offset;
        let attr = self.attr_alias(offset, self.peek_suffix());
        match attr.and_then(|attr| self.only_location(offset, attr)) {
            Ok(attr) => Ok(Some(attr)),
            Err(error) => self.fault(error).map(|()| None),
        }
    }

    /// Takes the name of a resource.
    pub(super) fn resource_handle(&mut self) -> Result<ResourceId> {
        let name = self.keyword_or_string("the name of a resource")?;
        Ok(*self
            .file
            .shared
            .resources
            .entry_ref(&name[..])
            .or_insert_with(|| self.ctx.declare_resource(&String::from_utf8_lossy(&name))))
    }

    pub(super) fn metadata(&mut self) -> Result {
        self.list("{-#", "#-}", Self::metadata_entry)
    }

    fn metadata_entry(&mut self) -> Result {
        let entry: fn(&mut Self, usize, &str) -> Result = match self.peek_word() {
            b"dialect_resources" => Self::dialect_resources,
            b"external_resources" => Self::external_resources,
            _ => return Err(self.unexpected("'dialect_resources' or 'external_resources'")),
        };
        self.advance(self.peek_word().len());
        self.expect(":")?;
        self.list("{", "}", |p| {
            let (start, group) = (p.pos, p.keyword("the name of a group of resources")?);
            p.expect(":")?;
            entry(p, start, group)
        })
    }

    fn dialect_resources(&mut self, offset: usize, dialect: &str) -> Result {
        if self.ctx.dialect(dialect).is_none() {
            return Err(self.error_at(
                offset,
                format_args!("dialect {} is not known", quoted(dialect.as_bytes())),
            ));
        }
        self.list("{", "}", |p| {
            if dialect != "builtin" {
                return Err(p.error(format_args!("the {dialect} dialect has no resources")));
            }
            let (start, resource) = (p.pos, p.ctx.resource(p.resource_handle()?));
            p.expect(":")?;
            if resource.set_data(p.aligned_blob()?) {
                return Ok(());
            }
            Err(p.error_at(
                start,
                format_args!(
                    "resource {} is given a second time",
                    quoted(resource.declared_name().as_bytes())
                ),
            ))
        })
    }

    fn aligned_blob(&mut self) -> Result<ResourceData> {
        let (start, (alignment, blob)) = (self.pos, self.hex_string()?);
        let alignment = u32::from_le_bytes(alignment);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(self.error_at(
                start,
                format_args!("a blob starts with its alignment, a power of two, not {alignment}"),
            ));
        }
        Ok(ResourceData { alignment, blob })
    }

    fn external_resources(&mut self, _: usize, group: &str) -> Result {
        self.list("{", "}", |p| {
            let key = String::from_utf8_lossy(&p.keyword_or_string("the name of a resource")?)
                .into_owned();
            p.expect(":")?;
            let value = match p.peek() {
                b'"' if p.at("\"0x") => ExternalValue::Blob(p.aligned_blob()?),
                b'"' => ExternalValue::String(p.string()?.into()),
                _ => ExternalValue::Bool(p.truth_value(p.ctx.ty(TypeId::I1))?),
            };
            p.ir.external_resources_mut().push(ExternalResource {
                group: group.into(),
                key,
                value,
            });
            Ok(())
        })
    }
}
