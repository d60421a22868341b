//! What an operand is to its op, for code that serves many families of ops.

use tilir_ir::decl::OperandIndex;
use tilir_ir::{Op, Value};

use crate::Opcode;

/// A role that [`ops`](crate::ops) declares for an operand. An operand may have several.
///
/// As an [`OperandIndex`], it selects the first operand that has the role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The tensor that the op works on, or the left factor of a product. Concatenations and
    /// elementwise ops on several tensors have none.
    Input,
    /// The weights of a convolution, or the right factor of a product.
    Weight,
    /// The bias of a convolution.
    Bias,
    /// The rows that are gathered or scattered.
    Indices,
    /// The scale of each block of another operand.
    Scales,
    /// The zero point of the [`Input`](Self::Input).
    InputZeroPoint,
    /// The zero point of the [`Weight`](Self::Weight).
    WeightZeroPoint,
    /// The zero point of the result.
    OutputZeroPoint,
    /// It broadcasts against the others that have this role.
    Broadcast,
    /// It has the element type of the result.
    SameElement,
    /// It must be a constant, unless the target has the extension `dynamic`.
    Constant,
    /// A shape in which MLIR lets -1 stand for a value that follows from the others.
    ImpliedExtent,
}

/// For each role, a bit for each group of operands that has it.
pub(crate) type GroupsByRole = [u8; Role::ImpliedExtent as usize + 1];

/// Indexes the roles of each group at compile time, since the verifier asks for them on every op.
pub(crate) const fn groups_by_role(groups: &[&[Role]]) -> GroupsByRole {
    let (mut index, mut group): (GroupsByRole, _) = ([0; _], 0);
    while group < groups.len() {
        let mut roles = groups[group];
        while let [role, rest @ ..] = roles {
            index[*role as usize] |= 1 << group;
            roles = rest;
        }
        group += 1;
    }
    index
}

impl Role {
    /// The first operand of `op` that has the role.
    ///
    /// # Panics
    /// If it has none.
    #[inline]
    pub fn of(self, op: Op<'_>) -> Value<'_> {
        op.operand(self.position_in(op))
    }
}

impl OperandIndex for Role {
    #[inline]
    fn position_in(self, op: Op<'_>) -> usize {
        Opcode::of(op).expect("only TOSA ops have these roles").position(op, self)
    }
}

/// Each method that takes an op expects one of this opcode.
impl Opcode {
    /// Whether an operand is declared with the role.
    #[inline]
    pub fn has_role(self, role: Role) -> bool {
        self.groups_by_role()[role as usize] != 0
    }

    /// The position of the first operand that has the role.
    ///
    /// # Panics
    /// If none is declared with it.
    #[inline]
    pub fn position(self, op: Op<'_>, role: Role) -> usize {
        let groups = self.groups_by_role()[role as usize];
        assert!(groups != 0, "the op has no operand with this role");
        op.operand_range(groups.trailing_zeros() as usize).start
    }

    /// The positions of the operands that have the role.
    #[inline]
    pub fn positions(self, op: Op<'_>, role: Role) -> impl Iterator<Item = usize> + Clone {
        let (mut groups, mut current) = (self.groups_by_role()[role as usize], 0..0);
        std::iter::from_fn(move || {
            while current.start >= current.end && groups != 0 {
                current = op.operand_range(groups.trailing_zeros() as usize);
                groups &= groups - 1;
            }
            current.next()
        })
    }

    /// The operands that have the role.
    #[inline]
    pub fn operands(self, op: Op<'_>, role: Role) -> impl Iterator<Item = Value<'_>> + Clone {
        self.positions(op, role).map(move |position| op.operand(position))
    }
}
