//! Names of operands and attributes that the compiler checks, for editing ops and for side tables.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use smallvec::{Array, SmallVec};

use super::{Arity, AttrClass};
use crate::Op;

/// One declared group of operands of a family, such as `Conv2d::OPERANDS.weight`.
///
/// It also indexes any list that has an entry for each operand, such as a fold's constants, if the
/// operand's [`position`](Self::position) is the same in every op of the family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperandKey {
    group: usize,
    has_fixed_position: bool,
}

impl OperandKey {
    /// The key of the group at an index, among groups of these arities.
    pub const fn new(group: usize, arities: &[Arity]) -> Self {
        let mut fixed = 0;
        while fixed < group && matches!(arities[fixed], Arity::One) {
            fixed += 1;
        }
        Self { group, has_fixed_position: fixed == group }
    }

    /// The index of the group in the declaration.
    #[inline]
    pub const fn group(self) -> usize {
        self.group
    }

    /// The position of the group's first operand in every op of the family.
    ///
    /// # Panics
    /// If an optional or variadic group comes before it; see [`OperandIndex`].
    #[inline]
    #[track_caller]
    pub const fn position(self) -> usize {
        assert!(self.has_fixed_position, "the operand's position differs from op to op");
        self.group
    }
}

/// What selects one operand of an op: its position, or the [`OperandKey`] of its group.
pub trait OperandIndex: Copy {
    /// The position among the operands of `op`.
    ///
    /// # Panics
    /// If it is a key, and `op` has no operand in that group.
    fn position_in(self, op: Op<'_>) -> usize;
}

impl OperandIndex for usize {
    #[inline]
    fn position_in(self, _: Op<'_>) -> usize {
        self
    }
}

impl OperandIndex for OperandKey {
    #[inline]
    fn position_in(self, op: Op<'_>) -> usize {
        op.operand_range(self.group).next().expect("the op has an operand in this group")
    }
}

macro_rules! index_by_key {
    ($([$($generics:tt)*] $list:ty => $item:ty;)*) => {$(
        impl<$($generics)*> Index<OperandKey> for $list {
            type Output = $item;

            #[inline]
            #[track_caller]
            fn index(&self, key: OperandKey) -> &$item {
                &self[key.position()]
            }
        }

        impl<$($generics)*> IndexMut<OperandKey> for $list {
            #[inline]
            #[track_caller]
            fn index_mut(&mut self, key: OperandKey) -> &mut $item {
                &mut self[key.position()]
            }
        }
    )*};
}
index_by_key! {
    [T] [T] => T;
    [T] Vec<T> => T;
    [A: Array] SmallVec<A> => A::Item;
}

/// One inherent attribute of a family, such as `Conv2d::ATTRS.stride`, whose class is `C`.
#[derive(Debug)]
pub struct AttrKey<C> {
    /// Its name in text.
    pub name: &'static str,
    /// Its index in the declaration.
    pub slot: usize,
    class: PhantomData<fn() -> C>,
}

impl<C: AttrClass> AttrKey<C> {
    /// The key of the attribute with a name, in a slot.
    pub const fn new(name: &'static str, slot: usize) -> Self {
        Self { name, slot, class: PhantomData }
    }
}

impl<C> Clone for AttrKey<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for AttrKey<C> {}

/// Matches an op by its family, and binds the family's view.
///
/// An arm may list several families. Its body is compiled for each, so it can use any accessor that
/// they all have, wherever each declares that part.
///
/// ```
/// use tilir_ir::builtin::{Module, UnrealizedConversionCast};
/// use tilir_ir::{Op, match_op};
///
/// fn size(op: Op<'_>) -> usize {
///     match_op!(op, {
///         module @ Module => module.body().ops().count(),
///         cast @ UnrealizedConversionCast => cast.inputs().len(),
///         _ => 0,
///     })
/// }
/// ```
#[macro_export]
macro_rules! match_op {
    ($op:expr, { $($view:ident @ $($($family:ident)::+)|+ => $body:expr,)+ _ => $otherwise:expr $(,)? }) => {{
        let op: $crate::Op<'_> = $op;
        $($(if let Some($view) = op.cast::<$($family)::+<'_>>() { $body } else)+)+ { $otherwise }
    }};
}
