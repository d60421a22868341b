//! Ids: the small, copyable names of everything that a [`Context`](crate::Context) or an
//! [`Ir`](crate::Ir) holds.

use std::fmt;
use std::num::NonZeroU32;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl $name {
            /// The id with a given [`index`](Self::index).
            #[inline]
            pub const fn from_index(index: usize) -> Self {
                assert!(index < u32::MAX as usize, "more than four billion ids");
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// A dense number from zero, for side tables.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

ids! {
    /// Names a type in a context. Equal types have equal ids.
    TypeId;
    /// Names an attribute in a context. Equal attributes have equal ids.
    AttrId;
    /// Names a resource in a context.
    ResourceId;
    /// Names an operation in an [`Ir`](crate::Ir).
    OpId;
    /// Names an op's result or a block's argument in an [`Ir`](crate::Ir).
    ValueId;
    /// Names a block in an [`Ir`](crate::Ir).
    BlockId;
    /// Names a region in an [`Ir`](crate::Ir).
    RegionId;
    /// Names one operand of one op in an [`Ir`](crate::Ir).
    UseId;
    /// Names one successor of one op in an [`Ir`](crate::Ir).
    EdgeId;
}

/// Makes a view, which has an `id()` method, compare, hash and convert as its id does.
macro_rules! view_of {
    ($view:ident, $id:ident) => {
        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.id() == other.id()
            }
        }

        impl Eq for $view<'_> {}

        impl PartialEq<$id> for $view<'_> {
            #[inline]
            fn eq(&self, other: &$id) -> bool {
                self.id() == *other
            }
        }

        impl std::hash::Hash for $view<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id().hash(state);
            }
        }

        impl From<$view<'_>> for $id {
            #[inline]
            fn from(view: $view<'_>) -> Self {
                view.id()
            }
        }
    };
}
pub(crate) use view_of;
