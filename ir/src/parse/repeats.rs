//! Ops whose line has been seen before.
//!
//! Most lines of a large file repeat an earlier one but for the names of their values. Such an op
//! is made as a copy of the earlier one, whatever its dialect, without reading its types and
//! attributes again. A line is only remembered if reading it in full bore out every guess about it.

use hashbrown::HashMap;

use super::{Operand, Parser};
use crate::storage::ValueIds;
use crate::{Loc, OpId, Result};

/// A longer line is read in full each time.
const LONGEST_LINE: usize = 4096;
/// In a file with more different lines than this, the rest are not worth their memory.
const MOST_LINES: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Repeats {
    /// The first op with each key.
    models: HashMap<Box<[u8]>, OpId>,
    /// The current line without the names of its operands, and what else decides how it reads.
    key: Vec<u8>,
    /// The operands that the line seems to have.
    guessed: Vec<Operand>,
    /// Where the last line that was skimmed ends. Of several ops on a line, only the first is.
    skimmed_until: usize,
    /// The operands that reading the op resolved, in order.
    pub(super) resolved: Vec<(Operand, crate::ValueId)>,
}

/// The state of the parser before an op was read in full, to tell whether it can be a model.
pub(super) struct Attempt {
    line_end: usize,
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
        let line_end = if self.pos < self.repeats.skimmed_until { None } else { self.skim_line() };
        let Some(&model) = line_end.and_then(|_| self.repeats.models.get(&self.repeats.key[..]))
        else {
            (self.pos, self.token_end) = before;
            return Ok(Err(line_end.map(|line_end| Attempt {
                line_end,
                ops: self.ir.op_count(),
                warnings: self.warnings.len(),
            })));
        };
        let mut operands = ValueIds::new();
        for index in 0..self.repeats.guessed.len() {
            let ty = self.ir.op(model).operand(index).type_id();
            operands.push(self.value_of(self.repeats.guessed[index], ty)?);
        }
        Ok(Ok(self.ir.create_like(model, &operands, loc)))
    }

    /// Moves to the end of the line, or to its location, and fills in the key and the operands.
    #[inline]
    fn skim_line(&mut self) -> Option<usize> {
        let limit = self.text.len().min(self.pos + LONGEST_LINE);
        let Repeats { key, guessed, skimmed_until, .. } = &mut self.repeats;
        *skimmed_until = limit;
        key.clear();
        guessed.clear();
        let mut start = self.pos;
        let mut tail = loop {
            let stop = start + find_operand_or_line_end(self.text.get(start..limit)?)?;
            if self.text[stop] == b'\n' {
                self.repeats.skimmed_until = stop;
                break self.text[start..stop].trim_ascii_end();
            }
            self.repeats.key.extend_from_slice(&self.text[start..=stop]);
            self.pos = stop;
            let Some((operand, end)) = self.skim_operand() else {
                self.repeats.skimmed_until = stop;
                return None;
            };
            self.repeats.guessed.push(operand);
            start = end;
        };
        if tail.ends_with(b")") {
            tail = &tail[..memchr::memmem::rfind(tail, b" loc(").unwrap_or(tail.len())];
        }
        self.advance_to(start + tail.len());
        // Whether an op goes on past its line can depend on what comes next.
        let follower = match self.peek() {
            first @ (b'%' | b'"' | b'}' | b'^') => first,
            _ if self.at_keyword("loc") => b'l',
            _ if self.peek_word().contains(&b'.') => b'.',
            _ => return None,
        };
        let key = &mut self.repeats.key;
        key.extend_from_slice(tail);
        key.extend_from_slice(&[b'\n', follower, self.ops.inside_custom_op.into()]);
        key.extend_from_slice(self.ops.default_dialect.as_bytes());
        Some(self.token_end)
    }

    /// Makes an op that has just been read the model for its line, if it is all that the line says.
    pub(super) fn remember(&mut self, op: OpId, attempt: &Attempt) {
        let (view, Repeats { models, key, guessed, resolved, .. }) =
            (self.ir.op(op), &mut self.repeats);
        let is_whole_line = self.token_end == attempt.line_end
            && self.ir.op_count() == attempt.ops + 1
            && self.warnings.len() == attempt.warnings;
        if is_whole_line
            && models.len() < MOST_LINES
            && view.num_regions() + view.successors().len() == 0
            && view.num_operands() == guessed.len()
            && guessed
                .iter()
                .copied()
                .zip(view.operands().map(|value| value.id()))
                .eq(resolved.iter().copied())
        {
            models.insert(key[..].into(), op);
        }
    }
}

/// Between operands there are only a few bytes, for which a vector search takes longer to start.
#[inline]
fn find_operand_or_line_end(text: &[u8]) -> Option<usize> {
    const NEAR: usize = 8;
    let near = text.iter().take(NEAR).position(|&byte| byte == b'%' || byte == b'\n');
    near.or_else(|| memchr::memchr2(b'%', b'\n', text))
}
