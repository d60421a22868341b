//! The ops that have passed every check. A large graph repeats a few hundred forms of op, and telling
//! that one is a repeat costs less than checking it.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

/// Enough for a rescale, which has the most operands and attributes.
const WORDS: usize = 16;
const ENTRIES: usize = 4096;

/// All that the checks read of an op: its opcode, types, attributes and constant parameters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Form([u32; WORDS]);

/// Each form has one place, where a later one replaces it.
pub(super) struct Accepted {
    forms: Vec<Form>,
    hasher: DefaultHashBuilder,
}

/// How many leading operands are data, whose values no check reads.
const fn data_operands(opcode: Opcode) -> usize {
    use Opcode::*;
    match opcode {
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => 3,
        Add | Sub | Mul | Pow | Maximum | Minimum | MatMul | MatMulT => 2,
        _ => 1,
    }
}

impl Form {
    /// `None` for an op whose checks read more, such as its regions or a computed shape.
    #[inline]
    pub(super) fn of(op: Op<'_>, opcode: Opcode) -> Option<Self> {
        let (operands, slots) = (op.operands(), op.slots());
        let is_computed = opcode != Opcode::ConstShape && opcode.makes_shape();
        if is_computed
            || op.num_results() != 1
            || op.num_regions() > 0
            || 2 * operands.len() + slots.len() >= WORDS
        {
            return None;
        }
        let word = |attr: Option<AttrId>| attr.map_or(0, |attr| attr.index() as u32 + 1);
        let mut form = Self::default();
        // No form is all zero, like an empty entry.
        form.0[0] = (opcode as u32 + 1) << 8 | operands.len() as u32;
        form.0[1] = op.result(0).type_id().index() as u32;
        if opcode == Opcode::Const {
            form.0[2] = op.slot(0)?.ty()?.id().index() as u32;
            return Some(form);
        }
        let mut free = form.0[2..].iter_mut();
        for (index, operand) in operands.enumerate() {
            *free.next()? = operand.type_id().index() as u32;
            if index >= data_operands(opcode) {
                let constant = operand.constant();
                if constant.is_none() && !operand.ty().is_tensor() {
                    return None;
                }
                *free.next()? = word(constant.map(Attr::id));
            }
        }
        for &slot in slots {
            *free.next()? = word(slot);
        }
        Some(form)
    }
}

impl Accepted {
    /// A table for a graph of `ops` operations.
    pub(super) fn new(ops: usize) -> Self {
        Self {
            forms: vec![Form::default(); ops.next_power_of_two().min(ENTRIES)],
            hasher: Default::default(),
        }
    }

    /// The entry that holds `form`, if an op of that form has passed.
    #[inline]
    pub(super) fn entry(&mut self, form: &Form) -> &mut Form {
        let index = self.hasher.hash_one(form.0) as usize & (self.forms.len() - 1);
        &mut self.forms[index]
    }
}
