//! The ops that have passed every check. A large graph repeats a few hundred forms of op, and telling
//! that one is a repeat costs less than checking it.

use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

/// Enough for a rescale, which has the most operands and attributes.
const WORDS: usize = 16;
const ENTRIES: usize = 4096;

/// All that the checks read of an op: its opcode, types, attributes and constant parameters.
#[derive(Default)]
pub(super) struct Form {
    words: [u32; WORDS],
    length: usize,
    /// Kept up as words come, which costs a fraction of hashing them afterwards.
    hash: u32,
}

/// Each form has one place, where a later one replaces it.
pub(super) struct Accepted(Vec<[u32; WORDS]>);

/// How many leading operands are data, whose values no check reads.
#[inline]
fn unread_operands(opcode: Opcode) -> usize {
    use Opcode::*;
    match opcode {
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => 3,
        Add | Sub | Mul | Pow | Maximum | Minimum | MatMul | MatMulT => 2,
        _ if opcode.makes_shape() => 0,
        _ => 1,
    }
}

impl Form {
    /// `None` for an op whose checks read more, such as its regions or a computed shape.
    #[inline]
    pub(super) fn of(op: Op<'_>, opcode: Opcode) -> Option<Self> {
        if op.num_results() != 1 || op.num_regions() > 0 || op.num_operands() >= WORDS {
            return None;
        }
        let word = |attr: Option<AttrId>| attr.map_or(0, |attr| attr.index() + 1);
        let mut form = Self::default();
        // The first word fixes the length of the form, and is never that of an empty entry.
        form.push((opcode as usize + 1) * WORDS + op.num_operands())?;
        form.push(op.result(0).type_id().index())?;
        if opcode == Opcode::Const {
            form.push(op.slot(0)?.ty()?.id().index())?;
            return Some(form);
        }
        let data = unread_operands(opcode);
        for (index, operand) in op.operands().enumerate() {
            form.push(operand.type_id().index())?;
            if index >= data {
                let constant = operand.constant();
                if constant.is_none() && !operand.ty().is_tensor() {
                    return None;
                }
                form.push(word(constant.map(Attr::id)))?;
            }
        }
        op.slots().iter().try_for_each(|&slot| form.push(word(slot)))?;
        Some(form)
    }

    #[inline]
    fn push(&mut self, word: usize) -> Option<()> {
        /// 2^32 divided by the golden ratio, which spreads small numbers over the high bits.
        const SPREAD: u32 = 0x9E37_79B9;
        *self.words.get_mut(self.length)? = word as u32;
        self.length += 1;
        self.hash = (self.hash.rotate_left(5) ^ word as u32).wrapping_mul(SPREAD);
        Some(())
    }
}

impl Accepted {
    /// A table for a graph of `ops` operations.
    pub(super) fn new(ops: usize) -> Self {
        Self(vec![[0; WORDS]; ops.clamp(1, ENTRIES)])
    }

    #[inline]
    pub(super) fn contains(&self, form: &Form) -> bool {
        self.0[self.place(form)]
            .iter()
            .zip(&form.words[..form.length])
            .all(|(known, word)| known == word)
    }

    pub(super) fn insert(&mut self, form: &Form) {
        let place = self.place(form);
        self.0[place] = form.words;
    }

    #[inline]
    fn place(&self, form: &Form) -> usize {
        ((u64::from(form.hash) * self.0.len() as u64) >> u32::BITS) as usize
    }
}
