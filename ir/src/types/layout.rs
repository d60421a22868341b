//! Where the elements of a memref lie in its memory.

use super::{DYNAMIC, Shape, Type, TypeKind};
use crate::affine::{AffineExpr, AffineKind, AffineOp};
use crate::{Attr, AttrId, AttrKind, TypeId};

/// The sum of two numbers that may be [`DYNAMIC`], as it is if it overflows.
pub fn dynamic_sum(a: i64, b: i64) -> i64 {
    a.checked_add(b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}

/// The product of two numbers that may be [`DYNAMIC`], as it is if it overflows.
pub fn dynamic_product(a: i64, b: i64) -> i64 {
    let is_known = a == 0 || b == 0 || a != DYNAMIC && b != DYNAMIC;
    a.checked_mul(b).filter(|_| is_known).unwrap_or(DYNAMIC)
}

/// The element at indices `i` lies at `offset + i[0] * strides[0] + ...`. In a type, any number may be [`DYNAMIC`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The position of the first element.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: Shape,
    /// How far apart neighbours are in each dimension.
    pub strides: Shape,
}

impl Layout {
    /// The layout that has no offset and no gaps.
    pub fn row_major(sizes: &[i64]) -> Self {
        let (mut strides, mut stride) = (Shape::from(sizes), 1);
        for size in strides.iter_mut().rev() {
            (*size, stride) = (stride, dynamic_product(stride, *size));
        }
        Self { offset: 0, sizes: sizes.into(), strides }
    }

    /// The layout of the part that starts at the indices `offsets`, and takes `steps` between its elements.
    pub fn window(&self, offsets: &[i64], sizes: &[i64], steps: &[i64]) -> Self {
        let scaled = |(&count, &stride)| dynamic_product(count, stride);
        Self {
            offset: offsets.iter().zip(&self.strides).map(scaled).fold(self.offset, dynamic_sum),
            sizes: sizes.into(),
            strides: steps.iter().zip(&self.strides).map(scaled).collect(),
        }
    }

    /// The layout that has only these dimensions, in this order.
    pub fn select(&self, dimensions: &[usize]) -> Self {
        let pick = |list: &Shape| dimensions.iter().map(|&dimension| list[dimension]).collect();
        Self { offset: self.offset, sizes: pick(&self.sizes), strides: pick(&self.strides) }
    }

    /// The position of each element, in row-major order. One that is negative or overflows is meaningless.
    pub fn positions(&self) -> impl Iterator<Item = usize> + Clone {
        let mut indices = Shape::from_elem(0, self.sizes.len());
        let mut next = self.sizes.iter().all(|&size| size > 0).then_some(self.offset);
        std::iter::from_fn(move || {
            let current = next.take()?;
            let mut position = current;
            for (dimension, index) in indices.iter_mut().enumerate().rev() {
                let stride = self.strides[dimension];
                if *index + 1 < self.sizes[dimension] {
                    (*index, next) = (*index + 1, Some(position.wrapping_add(stride)));
                    break;
                }
                position = position.wrapping_sub(std::mem::take(index).wrapping_mul(stride));
            }
            Some(current as usize)
        })
    }

    /// One past the highest position, unless a position is negative or overflows.
    pub fn extent(&self) -> Option<i64> {
        if self.sizes.contains(&0) {
            return Some(0);
        }
        let (mut lowest, mut highest) = (self.offset, self.offset);
        for (&size, &stride) in self.sizes.iter().zip(&self.strides) {
            let end = if stride < 0 { &mut lowest } else { &mut highest };
            *end = end.checked_add(size.checked_sub(1)?.checked_mul(stride)?)?;
        }
        highest.checked_add(1).filter(|_| lowest >= 0)
    }

    /// Adds `factor * expr` to the strides and the offset. Symbols make them dynamic.
    fn add_terms(&mut self, expr: &AffineExpr, factor: i64) -> Option<()> {
        let scaled = |by: &AffineExpr| dynamic_product(factor, by.as_constant().unwrap_or(DYNAMIC));
        match expr.kind() {
            AffineKind::Binary(AffineOp::Add, lhs, rhs) => {
                self.add_terms(lhs, factor)?;
                self.add_terms(rhs, factor)?;
            }
            _ if expr.is_symbolic_or_constant() => {
                self.offset = dynamic_sum(self.offset, scaled(expr));
            }
            AffineKind::Dim(dim) => {
                let stride = self.strides.get_mut(dim as usize)?;
                *stride = dynamic_sum(*stride, factor);
            }
            AffineKind::Binary(AffineOp::Mul, lhs, rhs) if rhs.is_symbolic_or_constant() => {
                self.add_terms(lhs, scaled(rhs))?;
            }
            _ => return None,
        }
        Some(())
    }
}

impl<'a> Type<'a> {
    /// The layout that a memref type is written with, unless that is the identity.
    pub fn layout_attr(self) -> Option<Attr<'a>> {
        let TypeKind::MemRef { layout, .. } = *self.kind() else { return None };
        Some(self.ctx().attr(layout?))
    }

    /// The memory space of a memref, unless it is the default.
    pub fn memory_space(self) -> Option<AttrId> {
        if let TypeKind::MemRef { space, .. } = *self.kind() { space } else { None }
    }

    /// The layout of a ranked memref, if it is linear.
    pub fn layout(self) -> Option<Layout> {
        let sizes = Shape::from(self.shape().filter(|_| self.is_memref())?);
        match self.layout_attr().map(Attr::kind) {
            None => {
                // MLIR takes the strides before an empty dimension as unknown.
                let known = sizes.iter().map(|&size| if size == 0 { DYNAMIC } else { size });
                let strides = Layout::row_major(&known.collect::<Shape>()).strides;
                Some(Layout { offset: 0, sizes, strides })
            }
            Some(AttrKind::Strided { strides, offset }) => {
                Some(Layout { offset: *offset, sizes, strides: strides[..].into() })
            }
            Some(AttrKind::AffineMap(map)) if map.results.len() == 1 => {
                let strides = Shape::from_elem(0, sizes.len());
                let mut layout = Layout { offset: 0, sizes, strides };
                layout.add_terms(&map.results[0], 1).map(|()| layout)
            }
            Some(_) => None,
        }
    }

    /// The memref of the same elements in the same memory, with these sizes and a `strided` layout.
    pub fn with_layout(self, layout: &Layout) -> TypeId {
        let strided =
            AttrKind::Strided { strides: layout.strides[..].into(), offset: layout.offset };
        self.relaid(&layout.sizes, Some(self.ctx().intern_attr(strided)))
    }

    /// The memref of the same elements in the same memory, with these sizes and the identity layout.
    pub fn with_identity_layout(self, sizes: &[i64]) -> TypeId {
        self.relaid(sizes, None)
    }

    fn relaid(self, sizes: &[i64], layout: Option<AttrId>) -> TypeId {
        let (element, space) = (self.element().id(), self.memory_space());
        self.ctx().intern_type(TypeKind::MemRef {
            shape: Some(sizes.into()),
            element,
            layout,
            space,
        })
    }
}
