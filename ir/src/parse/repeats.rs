//! Ops whose line has been seen before.
//!
//! Most lines of a large file repeat an earlier one but for the names of their values and of a
//! callee. Such an op is made as a copy of the earlier one, whatever its dialect, without reading
//! its types and attributes again. A line is only remembered if reading it in full bore out every
//! guess about it.
//!
//! Lines also tend to repeat in the same order, so the one that came next last time is tried first.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::{Operand, Parser};
use crate::storage::ValueIds;
use crate::{Attr, AttrKind, Loc, Op, OpId, Result, TypeId, ValueId};

/// A longer line is read in full each time.
const LONGEST_LINE: usize = 4096;
/// In a file with more different lines than this, the rest are not worth their memory.
const MOST_LINES: usize = 1 << 15;

/// The first op that had a line.
struct Model {
    op: OpId,
    /// Its part of [`Repeats::texts`].
    text: Range<usize>,
    /// Its part of [`Repeats::gaps`].
    gaps: Range<usize>,
    setting: Setting,
    /// The model that last came after it.
    next: Option<usize>,
}

/// Where a line has a name.
#[derive(Clone, Copy)]
struct Gap {
    /// The length of the text since the last name, up to and with the `%` or `@`.
    lead: u16,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    Operand(TypeId),
    /// A reference to a symbol, which the op keeps in this slot.
    Symbol(u8),
}

/// What stands in a gap of the current line.
#[derive(Clone, Copy)]
enum Name {
    Operand(Operand),
    Symbol { start: usize, end: usize },
}

/// What decides how a line reads, beside its text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Setting {
    /// The short word or the kind of token that follows, since an op may go on past its line.
    follower: [u8; 8],
    inside_custom_op: bool,
    default_dialect: *const str,
}

#[derive(Default)]
pub(super) struct Repeats {
    models: Vec<Model>,
    /// Indices of models, with the hash of their text.
    by_text: HashTable<(u64, usize)>,
    hasher: DefaultHashBuilder,
    /// Lines without their names.
    texts: Vec<u8>,
    gaps: Vec<Gap>,
    last_model: Option<usize>,
    /// The current line without its names.
    text: Vec<u8>,
    /// The names that it seems to have, each with its [`Gap::lead`].
    guessed: Vec<(Name, u16)>,
    /// Where the last line that was skimmed ends. Of several ops on a line, only the first is.
    skimmed_until: usize,
    /// The operands that reading the op resolved, in order.
    pub(super) resolved: Vec<(Operand, ValueId)>,
    /// Where the name of the last symbol that was read starts.
    pub(super) last_symbol: usize,
}

impl Repeats {
    #[inline]
    fn note_use(&mut self, model: usize) {
        if let Some(last) = self.last_model.replace(model) {
            self.models[last].next = Some(model);
        }
    }
}

/// What is known of a new line before its op is read in full, to tell whether that can be a model.
pub(super) struct Attempt {
    line_end: usize,
    hash: u64,
    setting: Setting,
    ops: usize,
    warnings: usize,
}

impl Parser<'_> {
    /// Makes the op that starts at the next token if its line is known. Otherwise the op is to be
    /// read in full, and then given to [`remember`](Self::remember).
    #[inline]
    pub(super) fn repeat_op(&mut self, loc: Loc) -> Result<Result<OpId, Option<Attempt>>> {
        self.repeats.resolved.clear();
        let before = (self.pos, self.token_end);
        let found = self.take_expected_line().ok_or(()).or_else(|()| {
            (self.pos, self.token_end) = before;
            self.take_any_line()
        });
        let index = match found {
            Ok(index) => index,
            Err(attempt) => {
                (self.pos, self.token_end) = before;
                return Ok(Err(attempt));
            }
        };
        self.repeats.note_use(index);
        let (model, first_gap) =
            (self.repeats.models[index].op, self.repeats.models[index].gaps.start);
        let (mut operands, mut symbol) = (ValueIds::new(), None);
        for index in 0..self.repeats.guessed.len() {
            match (self.repeats.guessed[index].0, self.repeats.gaps[first_gap + index].role) {
                (Name::Operand(name), Role::Operand(ty)) => operands.push(self.value_of(name, ty)?),
                (Name::Symbol { start, end }, Role::Symbol(slot)) => {
                    symbol = Some((slot, start..end))
                }
                _ => unreachable!("the sigils are a part of the text"),
            }
        }
        let op = self.ir.create_like(model, &operands, loc);
        if let Some((slot, name)) = symbol {
            let reference = self.ctx.symbol_attr(self.ctx.string_attr(&self.text[name]));
            self.ir.set_slot(op, slot.into(), Some(reference));
        }
        Ok(Ok(op))
    }

    /// Moves past the text of the model that is likely to come next, if it does.
    #[inline]
    fn take_expected_line(&mut self) -> Option<usize> {
        let index = self.repeats.models[self.repeats.last_model?].next?;
        let Model { text, gaps, setting, .. } = &self.repeats.models[index];
        let (mut expected, gaps, setting, mut start) =
            (text.clone(), gaps.clone(), *setting, self.pos);
        let has_at = |p: &Self, start: usize, piece: Range<usize>| {
            p.text[start..].starts_with(&p.repeats.texts[piece])
        };
        self.repeats.guessed.clear();
        for gap in gaps {
            let lead = self.repeats.gaps[gap].lead;
            let piece = expected.start..expected.start + usize::from(lead);
            expected.start = piece.end;
            if !has_at(self, start, piece) {
                return None;
            }
            self.pos = start + usize::from(lead) - 1;
            let (name, end) = self.skim_name()?;
            self.repeats.guessed.push((name, lead));
            start = end;
        }
        let end = start + expected.len();
        if !(has_at(self, start, expected) && self.byte_at(end).is_ascii_whitespace()) {
            return None;
        }
        self.advance_to(end);
        (self.setting()? == setting).then_some(index)
    }

    /// Moves past the line if any model has its text.
    #[inline(never)]
    fn take_any_line(&mut self) -> Result<usize, Option<Attempt>> {
        let setting = self.skim_line().and_then(|()| self.setting()).ok_or(None)?;
        let Repeats { models, by_text, hasher, texts, text, .. } = &self.repeats;
        let hash = hasher.hash_one(text);
        let is_it = |&(other, index): &(u64, usize)| {
            other == hash
                && models[index].setting == setting
                && texts[models[index].text.clone()] == *text
        };
        let (line_end, ops, warnings) = (self.token_end, self.ir.op_count(), self.warnings.len());
        let found = by_text.find(hash, is_it).map(|&(_, index)| index);
        found.ok_or(Some(Attempt { line_end, hash, setting, ops, warnings }))
    }

    /// Moves to the end of the line, or to its location, and notes its text and its names.
    fn skim_line(&mut self) -> Option<()> {
        if self.pos < self.repeats.skimmed_until {
            return None;
        }
        let (mut start, within_reach) =
            (self.pos, &self.rest()[..self.rest().len().min(LONGEST_LINE)]);
        let len = memchr::memchr(b'\n', within_reach);
        self.repeats.skimmed_until = start + len.unwrap_or(within_reach.len());
        let mut line = within_reach[..len?].trim_ascii_end();
        match line.last()? {
            b'{' => return None,
            b')' => line = &line[..memchr::memmem::rfind(line, b" loc(").unwrap_or(line.len())],
            _ => {}
        }
        let (line_start, end) = (start, start + line.len());
        self.repeats.text.clear();
        self.repeats.guessed.clear();
        for sigil in memchr::memchr2_iter(b'%', b'@', line) {
            self.pos = line_start + sigil;
            let lead = &self.text[start..=self.pos];
            let (name, name_end) = self.skim_name()?;
            self.repeats.text.extend_from_slice(lead);
            self.repeats.guessed.push((name, lead.len() as u16));
            start = name_end;
        }
        self.repeats.text.extend_from_slice(&self.text[start..end]);
        self.advance_to(end);
        Some(())
    }

    /// The name after the sigil that is the next token, and where it ends.
    #[inline(always)]
    fn skim_name(&mut self) -> Option<(Name, usize)> {
        if self.peek() == b'%' {
            return self.skim_operand().map(|(operand, end)| (Name::Operand(operand), end));
        }
        self.pos += 1;
        let (start, end) = (self.pos, self.pos + self.peek_word().len());
        (start < end).then_some((Name::Symbol { start, end }, end))
    }

    /// The setting of a line that ends before the next token.
    #[inline]
    fn setting(&self) -> Option<Setting> {
        let padded =
            |text: &[u8]| std::array::from_fn(|index| text.get(index).copied().unwrap_or(0));
        let follower = match (self.peek(), self.peek_word()) {
            (first @ (b'%' | b'"' | b'}' | b'^'), _) => padded(&[first]),
            (_, name_of_op) if name_of_op.contains(&b'.') => padded(b"."),
            (_, word) if (1..=8).contains(&word.len()) => padded(word),
            _ => return None,
        };
        let (inside_custom_op, default_dialect) =
            (self.ops.inside_custom_op, self.ops.default_dialect);
        Some(Setting { follower, inside_custom_op, default_dialect })
    }

    /// Makes an op that has just been read the model for its line, if it is all that the line says.
    pub(super) fn remember(&mut self, op: OpId, attempt: &Attempt) {
        let view = self.ir.op(op);
        let is_whole_line = self.token_end == attempt.line_end
            && self.ir.op_count() == attempt.ops + 1
            && self.warnings.len() == attempt.warnings
            && view.num_regions() + view.successors().len() == 0;
        let has_room = self.repeats.models.len() < MOST_LINES;
        let Some(gaps) = (is_whole_line && has_room).then(|| self.gaps_of(view)).flatten() else {
            return;
        };
        let repeats = &mut self.repeats;
        let (text_start, first_gap, index) =
            (repeats.texts.len(), repeats.gaps.len(), repeats.models.len());
        repeats.texts.extend_from_slice(&repeats.text);
        repeats.gaps.extend_from_slice(&gaps);
        let (text, gaps) = (text_start..repeats.texts.len(), first_gap..repeats.gaps.len());
        repeats.models.push(Model { op, text, gaps, setting: attempt.setting, next: None });
        repeats.by_text.insert_unique(attempt.hash, (attempt.hash, index), |&(hash, _)| hash);
        repeats.note_use(index);
    }

    /// What each guessed name is to `op`, if they are just its operands, in order, and at most one symbol.
    fn gaps_of(&self, op: Op<'_>) -> Option<SmallVec<[Gap; 8]>> {
        let (mut operands, mut resolved) = (op.operands(), self.repeats.resolved.iter());
        let mut gaps = SmallVec::new();
        for &(name, lead) in &self.repeats.guessed {
            let role = match name {
                Name::Operand(name) => {
                    let value = operands
                        .next()
                        .filter(|value| resolved.next() == Some(&(name, value.id())))?;
                    Role::Operand(value.type_id())
                }
                Name::Symbol { start, .. } if start != self.repeats.last_symbol => return None,
                Name::Symbol { start, end } => {
                    Role::Symbol(only_slot_that_names(op, &self.text[start..end])?)
                }
            };
            gaps.push(Gap { lead, role });
        }
        (operands.len() + resolved.len() == 0).then_some(gaps)
    }
}

fn only_slot_that_names(op: Op<'_>, symbol: &[u8]) -> Option<u8> {
    let names_it = |attr: Attr<'_>| match attr.kind() {
        AttrKind::SymbolRef { root, nested } => {
            nested.is_empty() && op.ctx().name_bytes(*root) == symbol
        }
        _ => false,
    };
    let mut slots = (0..op.slots().len()).filter(|&slot| op.slot(slot).is_some_and(names_it));
    slots.next().filter(|_| slots.next().is_none())?.try_into().ok()
}
