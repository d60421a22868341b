//! A tensor while a plan is built: its type is known, but perhaps not its elements.

use std::fmt;

use super::{Builder, Task};
use crate::element::Element;
use crate::error::{Result, eval_error};
use crate::layout::Layout;
use crate::tensor::{Storage, Tensor, allocate};
use crate::view::Reader;

/// The number of a buffer in its plan.
pub(crate) type BufferId = usize;

/// What holds the stored elements of a value.
#[derive(Clone)]
pub(crate) enum Place {
    Constant(Storage),
    Buffer(BufferId),
}

#[derive(Clone)]
pub(crate) struct Value {
    pub place: Place,
    pub element: Element,
    pub layout: Layout,
}

impl Value {
    pub fn shape(&self) -> &[usize] {
        &self.layout.shape
    }

    pub fn count(&self) -> usize {
        self.layout.count()
    }

    pub fn is_splat(&self) -> bool {
        self.layout.is_splat()
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.place, Place::Constant(_))
    }

    pub fn with_layout(&self, layout: Layout) -> Self {
        Self { place: self.place.clone(), element: self.element, layout }
    }

    /// The first element, as a splat of the given shape.
    pub fn splat(&self, shape: &[usize]) -> Self {
        self.with_layout(Layout { start: self.layout.start, ..Layout::splat(shape) })
    }

    /// The same bytes as another type of the same width.
    pub fn reinterpreted(&self, element: Element) -> Self {
        debug_assert_eq!(element.width(), self.element.width());
        Self { element, ..self.clone() }
    }

    /// Whether the value is all of `size` stored bytes, as a [`Tensor`] would hold it.
    pub(super) fn fills(&self, size: usize) -> bool {
        let width = self.element.width();
        match self.is_splat() {
            true => size == width,
            false => {
                size == self.count() * width && (size == 0 || self.layout.view().is_contiguous())
            }
        }
    }

    /// The elements of a constant. They are copied unless they lie in order.
    pub fn tensor(&self) -> Result<Tensor> {
        match &self.place {
            Place::Constant(bytes) if self.fills(bytes.len()) => {
                Ok(Tensor::stored(self.element, self.shape(), bytes.clone()))
            }
            Place::Constant(_) => Builder::compute(|_| Ok(self.clone())),
            Place::Buffer(_) => Err(eval_error!("needs the elements of {self} before it runs")),
        }
    }

    /// The elements during a run.
    pub fn tensor_in(&self, task: &Task<'_>) -> Result<Tensor> {
        if self.is_constant() {
            return self.tensor();
        }
        let stored = if self.is_splat() { self.splat(&[]).layout } else { self.layout.clone() };
        let (mut bytes, width) = (allocate(self.element, stored.count())?, self.element.width());
        Reader { view: &stored.view(), source: task.read(&self.place), width }.copy(0, &mut bytes);
        Ok(Tensor::new(self.element, self.shape(), bytes))
    }
}

impl From<&Tensor> for Value {
    fn from(tensor: &Tensor) -> Self {
        let place = Place::Constant(tensor.storage().clone());
        Self { place, element: tensor.element(), layout: tensor.layout() }
    }
}

/// Writes the value's type.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::tensor::write_type(f, self.shape(), self.element)
    }
}
