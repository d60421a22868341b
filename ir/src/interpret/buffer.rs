//! What a memref holds: a view of memory that other views may share.

use std::fmt::{self, Display};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Array, Datum, ElementType, Result, Trap};
use crate::num::{ApInt, Number};
use crate::types::Layout;
use crate::{Attr, AttrKind, DYNAMIC, Op, Shape, Type, joined};

/// A view of memory. Clones and other views share the memory.
#[derive(Clone, Debug)]
pub struct Buffer(Arc<View>);

#[derive(Clone, Debug)]
struct View {
    /// `None` once it is freed. Its shape does not matter.
    memory: Arc<Mutex<Option<Array>>>,
    element: ElementType,
    /// If the memory holds bytes that are read as other elements, the byte at which position 0 starts.
    byte_shift: Option<usize>,
    /// Every position lies inside the memory.
    layout: Layout,
}

impl View {
    fn lock(&self) -> MutexGuard<'_, Option<Array>> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn access<R>(&self, op: Op<'_>, access: impl FnOnce(&mut Array) -> Result<R>) -> Result<R> {
        access(self.lock().as_mut().ok_or_else(|| invalid_memory(op))?)
    }

    fn get(&self, memory: &Array, position: usize) -> Option<Number> {
        let Some(shift) = self.byte_shift else { return memory.get(position) };
        let size = self.element.size();
        let byte =
            |index| Some(memory.get(shift + position * size + index)?.as_int()?.to_i64()? as u8);
        Some(self.element.decode(&(0..size).map(byte).collect::<Option<Vec<_>>>()?))
    }

    fn set(
        &self,
        op: Op<'_>,
        memory: &mut Array,
        position: usize,
        value: Option<Number>,
    ) -> Result<()> {
        let Some(shift) = self.byte_shift else { return memory.set(op, position, value) };
        let mut bytes = vec![0; self.element.size()];
        value.iter().for_each(|number| self.element.encode(number, &mut bytes));
        (shift + position * bytes.len()..).zip(&bytes).try_for_each(|(at, &byte)| {
            memory.set(op, at, value.is_some().then(|| ApInt::from_le_bytes(8, &[byte]).into()))
        })
    }

    fn position(&self, op: Op<'_>, indices: &[i64]) -> Result<usize> {
        let Layout { offset, sizes, strides } = &self.layout;
        let is_inside = |(index, &size): (&i64, &i64)| (0..size).contains(index);
        if indices.len() != sizes.len() || !indices.iter().zip(sizes).all(is_inside) {
            return Err(Trap::undefined(
                op,
                format_args!("accesses {indices:?} in the shape {sizes:?}"),
            ));
        }
        Ok(indices.iter().zip(strides).fold(*offset, |sum, (index, stride)| sum + index * stride)
            as usize)
    }

    /// The buffer, unless the view reaches outside its memory.
    fn checked(self, op: Op<'_>) -> Result<Buffer> {
        // A view of freed memory may be made, but not used.
        let stored = self.lock().as_ref().map_or(usize::MAX, Array::len);
        let room = match self.byte_shift {
            Some(shift) => stored.saturating_sub(shift) / self.element.size(),
            None => stored,
        };
        let Layout { offset, sizes, strides } = &self.layout;
        if sizes.iter().any(|&size| size < 0)
            || self.layout.extent().is_none_or(|end| end as usize > room)
        {
            let what = format_args!(
                "views the shape {sizes:?} at offset {offset} with the strides {strides:?} in memory for {room} elements"
            );
            return Err(Trap::undefined(op, what));
        }
        Ok(Buffer(Arc::new(self)))
    }
}

impl Buffer {
    /// New memory with these contents, in row-major order.
    pub fn new(contents: Array) -> Self {
        let (element, layout) = (contents.element(), Layout::row_major(contents.shape()));
        let memory = Arc::new(Mutex::new(Some(contents)));
        Self(Arc::new(View { memory, element, byte_shift: None, layout }))
    }

    /// Has `op` make new memory with these contents, in the layout of the memref type `ty`. The dynamic offset and
    /// strides of that are the `symbols`, or else leave no gaps.
    pub fn laid_out(op: Op<'_>, ty: Type<'_>, contents: Array, symbols: &[i64]) -> Result<Self> {
        let Some(layout) = concrete_layout(ty, contents.shape(), symbols) else {
            return Ok(Self::new(contents));
        };
        let extent = Shape::from_elem(layout.extent().ok_or_else(|| Trap::unsupported(op))?, 1);
        Array::checked_len(op, contents.element(), &extent)?;
        let buffer =
            Self::new(Array::splat(contents.element(), extent, None)).with_layout(op, layout)?;
        let is_unset = contents.is_empty() || contents.is_splat() && contents.get(0).is_none();
        if is_unset { Ok(buffer) } else { buffer.write(op, &contents).map(|()| buffer) }
    }

    /// The type of the elements.
    pub fn element(&self) -> ElementType {
        self.0.element
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[i64] {
        &self.0.layout.sizes
    }

    /// Where the elements lie in the memory.
    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// A number that tells this memory from all other that is alive.
    pub fn memory_id(&self) -> usize {
        Arc::as_ptr(&self.0.memory).addr()
    }

    /// The byte of the memory that the layout counts from.
    pub fn byte_shift(&self) -> usize {
        self.0.byte_shift.unwrap_or(0)
    }

    /// Whether the memory has been freed.
    pub fn is_freed(&self) -> bool {
        self.0.lock().is_none()
    }

    /// Has `op` make another view of the memory.
    pub fn with_layout(&self, op: Op<'_>, layout: Layout) -> Result<Self> {
        View { layout, ..View::clone(&self.0) }.checked(op)
    }

    /// Has `op` view a buffer of bytes, from the one at `shift` on, as other elements in row-major order.
    pub fn with_element(
        &self,
        op: Op<'_>,
        shift: i64,
        element: ElementType,
        shape: &[i64],
    ) -> Result<Self> {
        let start =
            usize::try_from(shift).ok().and_then(|shift| shift.checked_add(self.byte_shift()));
        let start =
            start.ok_or_else(|| Trap::undefined(op, format_args!("starts at byte {shift}")))?;
        let (memory, layout) = (self.0.memory.clone(), Layout::row_major(shape));
        View { memory, element, byte_shift: Some(start), layout }.checked(op)
    }

    /// Has `op` read one element; `None` is poison.
    pub fn load(&self, op: Op<'_>, indices: &[i64]) -> Result<Option<Number>> {
        self.0.access(op, |memory| Ok(self.0.get(memory, self.0.position(op, indices)?)))
    }

    /// Has `op` write one element; `None` is poison.
    pub fn store(&self, op: Op<'_>, indices: &[i64], value: Option<Number>) -> Result<()> {
        self.0.access(op, |memory| self.0.set(op, memory, self.0.position(op, indices)?, value))
    }

    /// Has `op` read all elements.
    pub fn read(&self, op: Op<'_>) -> Result<Array> {
        let (view, shape) = (&*self.0, Shape::from(self.shape()));
        let mut positions = view.layout.positions();
        view.access(op, |memory| {
            Array::from_fn(op, view.element, shape, |_| {
                Ok(positions.next().and_then(|at| view.get(memory, at)))
            })
        })
    }

    /// Has `op` write all elements.
    pub fn write(&self, op: Op<'_>, contents: &Array) -> Result<()> {
        let (view, given, shape) = (&*self.0, contents.shape(), self.shape());
        if given != shape {
            return Err(Trap::undefined(
                op,
                format_args!("writes the shape {given:?} into {shape:?}"),
            ));
        }
        Array::checked_len(op, view.element, shape)?;
        view.access(op, |memory| {
            let mut positions = view.layout.positions().enumerate();
            positions.try_for_each(|(index, at)| view.set(op, memory, at, contents.get(index)))
        })
    }

    /// Has `op` free the memory.
    pub fn free(&self, op: Op<'_>) -> Result<()> {
        self.0.lock().take().map(drop).ok_or_else(|| invalid_memory(op))
    }
}

/// The layout for [`Buffer::laid_out`], unless it is the row-major one.
fn concrete_layout(ty: Type<'_>, shape: &[i64], symbols: &[i64]) -> Option<Layout> {
    let mut layout = ty.layout().filter(|_| ty.layout_attr().is_some())?;
    // The symbols of an affine map do not stand for whole strides.
    let is_strided = matches!(ty.layout_attr().map(Attr::kind), Some(AttrKind::Strided { .. }));
    let mut symbols = symbols.iter().copied().filter(|_| is_strided);
    for number in std::iter::once(&mut layout.offset)
        .chain(&mut layout.strides)
        .filter(|number| **number == DYNAMIC)
    {
        *number = symbols.next().unwrap_or(DYNAMIC);
    }
    // Each stride that is still unknown steps over all dimensions that have one.
    let mut placed = Layout {
        offset: 0,
        sizes: Shape::from_elem(1, shape.len()),
        strides: layout.strides.clone(),
    };
    (0..shape.len())
        .filter(|&at| layout.strides[at] != DYNAMIC)
        .for_each(|at| placed.sizes[at] = shape[at]);
    for at in (0..shape.len()).rev().filter(|&at| layout.strides[at] == DYNAMIC) {
        (placed.strides[at], placed.sizes[at]) = (placed.extent().unwrap_or(1), shape[at]);
    }
    Some(Layout { offset: if layout.offset == DYNAMIC { 0 } else { layout.offset }, ..placed })
}

pub(super) fn invalid_memory(op: Op<'_>) -> Trap {
    Trap::undefined(op, "uses a memref that is freed or poison")
}

/// The same view of the same memory.
impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.memory_id(), it.byte_shift(), it.element());
        key(self) == key(other) && self.layout() == other.layout()
    }
}

/// Writes the flat list of the elements.
impl Display for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(memory) = &*self.0.lock() else { return f.write_str("freed memory") };
        let elements =
            self.0.layout.positions().map(|at| Datum::from_element(self.0.get(memory, at)));
        write!(f, "[{}]", joined(elements, ", "))
    }
}
