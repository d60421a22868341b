//! Dictionaries, and an op's attributes in them.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::Parser;
use crate::attrs::NamedAttr;
use crate::builtin::UNREGISTERED;
use crate::decl::AttrForm;
use crate::diagnostic::quoted;
use crate::{AttrId, OpDef, OpState, Result, Syntax};

/// So many keys are searched for a repeat one by one; the rest go to a set.
const FEW: usize = 8;

/// Where an entry of an op's dictionary goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Slot(usize),
    Name(AttrId),
}

type Entries = SmallVec<[(Key, AttrId); FEW]>;

impl Parser<'_> {
    /// Takes `{key = value, ...}` as an attribute.
    pub fn dictionary(&mut self) -> Result<AttrId> {
        let mut entries = Entries::new();
        self.entries(&UNREGISTERED, "{", "}", &mut entries)?;
        let named = entries.iter().filter_map(|&(key, value)| match key {
            Key::Name(name) => Some(NamedAttr { name, value }),
            Key::Slot(_) => None,
        });
        Ok(self.ctx.dictionary_attr(&named.collect::<SmallVec<[_; FEW]>>()))
    }

    /// The entries between two brackets. An enum that `def` declares may be a bare keyword.
    #[inline(always)]
    fn entries(
        &mut self,
        def: &'static OpDef,
        open: &str,
        close: &str,
        entries: &mut Entries,
    ) -> Result {
        let mut later_keys = None;
        let mut entry = |p: &mut Self| {
            let (start, name) = (p.pos, p.keyword_or_string("an attribute's name")?);
            if name.is_empty() {
                return Err(p.error_at(start, "an attribute's name cannot be empty"));
            }
            let slot = def.slot_of(&name).filter(|_| *def != UNREGISTERED);
            let key = slot.map_or_else(|| Key::Name(p.ctx.string_attr(&name)), Key::Slot);
            if entries.iter().take(FEW).any(|&(known, _)| known == key)
                || entries.len() >= FEW && !later_keys.get_or_insert_with(HashSet::new).insert(key)
            {
                return Err(
                    p.error_at(start, format_args!("the dictionary has {} twice", quoted(&name)))
                );
            }
            let form = slot.and_then(|slot| def.signature.attrs.get(slot)).map(|attr| attr.form);
            entries.push((key, if p.eat("=") { p.entry_value(form)? } else { AttrId::UNIT }));
            Ok(())
        };
        self.nested(|p| p.list(open, close, &mut entry))
    }

    fn entry_value(&mut self, form: Option<AttrForm>) -> Result<AttrId> {
        match form {
            Some(AttrForm::Enum(def))
                if def.separator.is_none() && !self.peek_word().is_empty() && !self.at_attr() =>
            {
                Ok(def.encode(self.ctx, self.enum_value(def)?))
            }
            _ => self.delimited_attr(),
        }
    }

    /// Takes `{...}` if it is there, and gives each entry to the op as an inherent or a discardable
    /// attribute. Returns the slots that it filled, one bit each.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result<u64> {
        if self.at("{") { self.op_dictionary(state) } else { Ok(0) }
    }

    /// Takes `attributes {...}` if it is there; see [`attr_dict`](Self::attr_dict).
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result<u64> {
        if self.eat_keyword("attributes") { self.op_dictionary(state) } else { Ok(0) }
    }

    fn op_dictionary(&mut self, state: &mut OpState) -> Result<u64> {
        let mut entries = Entries::new();
        self.entries(state.def, "{", "}", &mut entries)?;
        Ok(apply(&entries, state))
    }

    /// Takes the `<name = value, ...>` in which LLVM 24 and later write inherent attributes, if it
    /// is there.
    pub fn property_dict(&mut self, state: &mut OpState) -> Result {
        if self.rest().starts_with(b"<{") {
            return self.generic_properties(state);
        }
        if self.at("<") {
            let (start, mut entries) = (self.pos, Entries::new());
            self.entries(state.def, "<", ">", &mut entries)?;
            if let Some(&(Key::Name(name), _)) =
                entries.iter().find(|(key, _)| matches!(key, Key::Name(_)))
            {
                let name = quoted(self.ctx.name_bytes(name));
                return Err(self.error_at(
                    start,
                    format_args!("'{}' has no inherent attribute {name}", state.def.name),
                ));
            }
            self.saw_spelling_since(Syntax::Llvm24);
            apply(&entries, state);
        }
        Ok(())
    }

    /// Takes the `<{...}>` of the generic form. What the op does not declare stays discardable, for
    /// its upgrade hook to see.
    pub(super) fn generic_properties(&mut self, state: &mut OpState) -> Result {
        self.expect("<")?;
        if *state.def == UNREGISTERED {
            state.slots[1] = Some(self.attr()?);
        } else if self.at("#") {
            let (start, alias) = (self.pos, self.ctx.attr(self.attr()?));
            let entries = alias
                .as_dictionary()
                .ok_or_else(|| self.error_at(start, "an op's properties are a dictionary"))?;
            entries.iter().for_each(|&entry| state.set_entry(self.ctx, entry));
        } else {
            self.op_dictionary(state)?;
        }
        self.expect(">")
    }
}

#[inline]
fn apply(entries: &[(Key, AttrId)], state: &mut OpState) -> u64 {
    let mut filled = 0;
    for &(key, value) in entries {
        match key {
            Key::Slot(slot) => (state.slots[slot], filled) = (Some(value), filled | 1 << slot),
            Key::Name(name) => state.discardable.push(NamedAttr { name, value }),
        }
    }
    filled
}
