//! The names of values.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Parser, Token};
use crate::diagnostic::quoted;
use crate::storage::ValueIds;
use crate::{Diagnostic, Loc, Result, TypeId, ValueId, counted};

/// Names that differ only in a final digit share a page of bindings, which keeps the table small
/// and the lookups of neighbouring ops close in memory. The last binding is for no digit.
const PAGE: usize = 11;

/// `%name` or `%name#1` as it was written; [`Parser::resolve`] finds its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    /// The offset of the `%`.
    offset: usize,
    len: u32,
    index: u32,
}

impl Operand {
    pub(super) fn of_token(name: Token) -> Self {
        let len = u32::try_from(name.end - name.start - 1).unwrap_or(u32::MAX);
        Self { offset: name.start, len, index: 0 }
    }

    pub(super) fn offset(self) -> usize {
        self.offset
    }
}

/// The consecutive values that a name stands for; none if it is not defined.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Binding {
    first: u32,
    count: u32,
}

impl Binding {
    /// Of a name whose definition has an error. It fits any use.
    const UNKNOWN: Self = Self { first: u32::MAX, count: 0 };
}

#[derive(Default)]
pub(super) struct ValueNames<'a> {
    /// Where each page starts, by what its names start with: as a number if that fits one.
    short_pages: HashMap<u64, u32>,
    long_pages: HashMap<&'a [u8], u32>,
    /// The short page that was made last. Most operands were defined a moment ago.
    newest_page: Option<(u64, u32)>,
    bindings: Vec<Binding>,
    /// The bindings that are defined, in order, so that a region can forget its own.
    defined: Vec<u32>,
    /// The placeholder and the first use of each value that is used before it is defined.
    awaited: HashMap<(&'a [u8], u32), (ValueId, usize)>,
    /// The keys that were put in `awaited`, in order.
    awaited_keys: Vec<(&'a [u8], u32)>,
}

impl<'a> ValueNames<'a> {
    /// `text` starts with a name of `len` bytes.
    #[inline(always)]
    fn binding_index(&mut self, text: &'a [u8], len: usize) -> usize {
        let (stem_len, within) = match text[len - 1] {
            digit @ b'0'..=b'9' => (len - 1, usize::from(digit - b'0')),
            _ => (len, PAGE - 1),
        };
        let mut new_page = || {
            self.bindings.extend([Binding::default(); PAGE]);
            (self.bindings.len() - PAGE) as u32
        };
        let page = if stem_len < 8 {
            let padded = || std::array::from_fn(|index| text.get(index).copied().unwrap_or(0));
            let stem = u64::from_le_bytes(text.first_chunk().copied().unwrap_or_else(padded))
                & ((1 << (8 * stem_len)) - 1);
            match self.newest_page {
                Some((newest, page)) if newest == stem => page,
                _ => *self
                    .short_pages
                    .entry(stem)
                    .or_insert_with(|| self.newest_page.insert((stem, new_page())).1),
            }
        } else {
            *self.long_pages.entry(&text[..stem_len]).or_insert_with(new_page)
        };
        page as usize + within
    }

    pub(super) fn awaited_count(&self) -> usize {
        self.awaited_keys.len()
    }

    /// Stops awaiting the values that were first used after [`awaited_count`](Self::awaited_count) was `count`.
    pub(super) fn forget_awaited(&mut self, count: usize) {
        for key in self.awaited_keys.drain(count..) {
            self.awaited.remove(&key);
        }
    }

    pub(super) fn scope_start(&self) -> usize {
        self.defined.len()
    }

    pub(super) fn end_scope(&mut self, start: usize) {
        for index in self.defined.drain(start..) {
            self.bindings[index as usize] = Binding::default();
        }
    }
}

impl<'a> Parser<'a> {
    #[inline]
    fn name_of(&self, operand: Operand) -> &'a [u8] {
        &self.text[operand.offset + 1..][..operand.len as usize]
    }

    #[inline(always)]
    fn binding_index(&mut self, name: Operand) -> usize {
        self.values.binding_index(&self.text[name.offset + 1..], name.len as usize)
    }

    /// A name with the sigil at `offset`, for a message.
    pub(super) fn describe_name(&self, offset: usize, name: &[u8]) -> String {
        quoted(&self.text[offset..][..=name.len()])
    }

    fn describe(&self, operand: Operand) -> String {
        self.describe_name(operand.offset, self.name_of(operand))
    }

    /// Takes a `%name` that is being defined.
    #[inline(always)]
    pub(super) fn value_name(&mut self) -> Result<Operand> {
        let offset = self.pos;
        let len = self.sigil_name(b'%', "a value such as '%0'")?.len();
        Ok(Operand { offset, len: u32::try_from(len).unwrap_or(u32::MAX), index: 0 })
    }

    /// Takes `%name` or `%name#1`.
    #[inline(always)]
    pub fn operand(&mut self) -> Result<Operand> {
        let mut operand = self.value_name()?;
        if self.at("#") && self.byte_at(self.pos + 1).is_ascii_digit() {
            self.pos += 1;
            operand.index = self.integer()?;
        }
        Ok(operand)
    }

    /// Takes any number of operands with commas between them.
    #[inline(always)]
    pub fn operands(&mut self) -> Result<smallvec::SmallVec<[Operand; 8]>> {
        let mut operands = smallvec::SmallVec::new();
        if self.at("%") {
            self.comma_separated(|p| p.operand().map(|operand| operands.push(operand)))?;
        }
        Ok(operands)
    }

    /// The value of an operand, which must have the type `ty`.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: TypeId) -> Result<ValueId> {
        let index = self.binding_index(operand);
        let Binding { first, count } = self.values.bindings[index];
        let value = if operand.index < count {
            ValueId::from_index((first + operand.index) as usize)
        } else {
            self.await_value(operand, ty, index)?
        };
        if self.ir.value(value).type_id() == ty {
            Ok(value)
        } else {
            self.misused(operand, ty, value)
        }
    }

    /// The type of an operand whose definition has been read, for a custom form that leaves the type out.
    pub fn defined_type(&mut self, operand: Operand) -> Option<TypeId> {
        let index = self.binding_index(operand);
        let Binding { first, count } = self.values.bindings[index];
        let value = || ValueId::from_index((first + operand.index) as usize);
        (operand.index < count).then(|| self.ir.value(value()).type_id())
    }

    /// Appends the values of `operands` to `values`; there must be a type for each.
    #[inline(always)]
    pub fn resolve_all(
        &mut self,
        operands: &[Operand],
        types: &[TypeId],
        values: &mut ValueIds,
    ) -> Result {
        if operands.len() != types.len() {
            let offset = operands.first().map_or(self.token_end, |first| first.offset);
            let (operands, types) =
                (counted(operands.len(), "operand"), counted(types.len(), "type"));
            return Err(
                self.error_at(offset, format_args!("found {operands}, but {types} for them"))
            );
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            values.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    #[cold]
    fn await_value(&mut self, operand: Operand, ty: TypeId, binding: usize) -> Result<ValueId> {
        let binding = self.values.bindings[binding];
        if binding == Binding::UNKNOWN {
            return Ok(self.unknown_value(ty));
        }
        let defined = binding.count;
        if defined > 0 {
            let (name, count) = (self.describe(operand), counted(defined as usize, "value"));
            return Err(self.error_at(
                operand.offset,
                format_args!("{name} names {count}, so it has no #{}", operand.index),
            ));
        }
        let key = (self.name_of(operand), operand.index);
        let first_use = || {
            self.values.awaited_keys.push(key);
            (self.ir.create_placeholder(ty), operand.offset)
        };
        Ok(self.values.awaited.entry(key).or_insert_with(first_use).0)
    }

    #[cold]
    fn misused(&mut self, operand: Operand, used: TypeId, value: ValueId) -> Result<ValueId> {
        if !self.is_strict() && self.is_known_misuse(value, used) {
            return Ok(self.unknown_value(used));
        }
        Err(self.wrong_type(operand, used, value))
    }

    fn wrong_type(&self, operand: Operand, used: TypeId, value: ValueId) -> Diagnostic {
        let (name, value, used) = (self.describe(operand), self.ir.value(value), self.ctx.ty(used));
        let error = self.error_at(
            operand.offset,
            format_args!("{name} has type '{}', but is used as '{used}'", value.ty()),
        );
        match self.values.awaited.get(&(self.name_of(operand), operand.index)) {
            Some(&(_, first_use)) => {
                error.with_note(self.loc_at(first_use), "its first use is here")
            }
            None => error.with_note(value.loc(), "it is defined here"),
        }
    }

    /// Gives a name to `count` consecutive values.
    #[inline]
    pub(super) fn define(&mut self, name: Operand, first: ValueId, count: u32) -> Result {
        let index = self.binding_index(name);
        let earlier = std::mem::replace(
            &mut self.values.bindings[index],
            Binding { first: first.index() as u32, count },
        );
        if earlier.count > 0 {
            let error = self.error_at(
                name.offset,
                format_args!("{} is defined a second time", self.describe(name)),
            );
            return Err(error.with_note(
                self.ir.value(ValueId::from_index(earlier.first as usize)).loc(),
                "the first definition is here",
            ));
        }
        self.values.defined.push(index as u32);
        if self.values.awaited.is_empty() {
            Ok(())
        } else {
            self.fill_placeholders(name, first, count)
        }
    }

    fn fill_placeholders(&mut self, name: Operand, first: ValueId, count: u32) -> Result {
        for index in 0..count {
            let Some((placeholder, first_use)) =
                self.values.awaited.remove(&(self.name_of(name), index))
            else {
                continue;
            };
            let value = ValueId::from_index(first.index() + index as usize);
            let (ty, used) = (self.ir.value(value).ty(), self.ir.value(placeholder).ty());
            if ty != used {
                let error = self.error_at(
                    name.offset,
                    format_args!(
                        "{} has type '{ty}', but was used as '{used}'",
                        self.describe(name)
                    ),
                );
                return Err(error.with_note(self.loc_at(first_use), "its first use is here"));
            }
            self.ir.replace_all_uses(placeholder, value);
        }
        Ok(())
    }

    pub(super) fn is_bound(&mut self, name: Operand) -> bool {
        let index = self.binding_index(name);
        self.values.bindings[index] != Binding::default()
    }

    /// Lets a name whose definition has an error fit any use, and the earlier uses of up to `count` results.
    pub(super) fn bind_to_unknown(&mut self, name: Operand, count: u32) {
        let index = self.binding_index(name);
        let earlier = std::mem::replace(&mut self.values.bindings[index], Binding::UNKNOWN);
        if earlier == Binding::default() {
            self.values.defined.push(index as u32);
        }
        for result in 0..if self.values.awaited.is_empty() { 0 } else { count } {
            self.values.awaited.remove(&(self.name_of(name), result));
        }
    }

    /// Refuses the values that are still awaited, of those first used within `range` after
    /// [`awaited_count`](ValueNames::awaited_count) was `count`.
    pub(super) fn check_values_defined(&mut self, count: usize, range: Range<usize>) -> Result {
        let (ValueNames { awaited, awaited_keys, .. }, mut undefined) =
            (&mut self.values, Vec::new());
        for key in awaited_keys.split_off(count) {
            match awaited.get(&key) {
                Some(&(_, offset)) if range.contains(&offset) => {
                    awaited.remove(&key);
                    undefined.push((offset, key.0));
                }
                Some(_) => awaited_keys.push(key),
                None => {}
            }
        }
        self.refuse_undefined(undefined, |name| format!("{name} is not defined here"))
    }

    /// Refuses each name, given with the offset of a use, at its first use.
    pub(super) fn refuse_undefined(
        &mut self,
        mut uses: Vec<(usize, &'a [u8])>,
        message: fn(&str) -> String,
    ) -> Result {
        uses.sort_unstable_by_key(|&(offset, name)| (name, offset));
        uses.dedup_by_key(|&mut (_, name)| name);
        uses.sort_unstable();
        uses.into_iter().try_for_each(|(offset, name)| {
            self.excuse_undefined(offset, &self.text[offset..][..=name.len()]);
            self.fault(self.error_at(offset, message(&self.describe_name(offset, name))))
        })
    }

    /// Where an operand was written.
    pub(crate) fn loc_of(&self, operand: Operand) -> Loc {
        self.loc_at(operand.offset)
    }
}
