//! The loop of every elementwise operator: broadcasting, conversion to and from lanes, splats and threads.

use smallvec::SmallVec;

use crate::element::Element;
use crate::error::{Result, require};
use crate::lane::Lane;
use crate::parallel::{for_each_part, items_per_part};
use crate::tensor::{Shape, Tensor, allocate, count_of};
use crate::view::View;

/// How many elements a kernel sees at a time: its operands and results stay in the first cache.
const BATCH: usize = 512;

/// Computes a batch of results from a batch of each of `N` operands.
pub(super) type Kernel<'k, T, U, const N: usize> =
    &'k (dyn Fn([&[T]; N], &mut [U]) -> Result<()> + Sync);

/// Applies `kernel` to the operands, broadcast against each other from their last axes.
pub(super) fn map<T: Lane, U: Lane, const N: usize>(
    operands: [&Tensor; N],
    element: Element,
    kernel: Kernel<'_, T, U, N>,
) -> Result<Tensor> {
    map_any(&operands, element, &|inputs, out| {
        kernel(std::array::from_fn(|index| inputs[index]), out)
    })
}

/// [`map`], compiled once for all numbers of operands.
#[expect(clippy::type_complexity, reason = "a `Kernel` on a slice")]
fn map_any<T: Lane, U: Lane>(
    operands: &[&Tensor],
    element: Element,
    kernel: &(dyn Fn(&[&[T]], &mut [U]) -> Result<()> + Sync),
) -> Result<Tensor> {
    let shape = broadcast_shape(operands)?;
    let stored =
        if operands.iter().all(|operand| operand.is_splat()) { 1 } else { count_of(&shape) };
    let mut bytes = allocate(element, stored)?;
    let views: SmallVec<[View; 3]> =
        operands.iter().map(|operand| View::broadcast(operand, &shape)).collect();
    let (width, part, batch) = (element.width(), items_per_part(1), BATCH.min(stored).max(1));
    for_each_part(&mut bytes, part * width, stored, &|index, out| {
        let mut gathered = vec![0; 8 * batch];
        let mut lanes = vec![T::default(); operands.len() * batch];
        let mut results = vec![U::default(); batch];
        for (step, out) in out.chunks_mut(batch * width).enumerate() {
            let (first, length) = (index * part + step * batch, out.len() / width);
            for ((operand, view), lanes) in operands.iter().zip(&views).zip(lanes.chunks_mut(batch))
            {
                let (element, width) = (operand.element(), operand.element().width());
                if view.is_contiguous() && !operand.is_splat() {
                    T::decode(element, &operand.bytes()[first * width..], &mut lanes[..length]);
                } else if !operand.is_splat() || step == 0 {
                    view.copy(operand, first, &mut gathered[..length * width]);
                    T::decode(element, &gathered, &mut lanes[..length]);
                }
            }
            let inputs: SmallVec<[&[T]; 8]> =
                lanes.chunks(batch).map(|lanes| &lanes[..length]).collect();
            kernel(&inputs, &mut results[..length])?;
            U::encode(element, &results[..length], out);
        }
        Ok(())
    })?;
    Ok(Tensor::new(element, &shape, bytes))
}

fn broadcast_shape(operands: &[&Tensor]) -> Result<Shape> {
    let rank = operands.iter().map(|operand| operand.shape().len()).max().unwrap_or(0);
    let mut shape = Shape::from_elem(1, rank);
    for operand in operands {
        for (extent, &own) in shape.iter_mut().rev().zip(operand.shape().iter().rev()) {
            require!(
                own == 1 || *extent == 1 || own == *extent,
                "cannot broadcast {operand} to an extent of {extent}"
            );
            *extent = if own == 1 { *extent } else { own };
        }
    }
    Ok(shape)
}

/// Applies a function that may fail to each element.
#[inline]
pub(super) fn try_unary<T: Lane, U: Lane>(
    input: &Tensor,
    element: Element,
    function: impl Fn(T) -> Result<U> + Sync,
) -> Result<Tensor> {
    map([input], element, &|[values], out| {
        for (slot, &value) in out.iter_mut().zip(values) {
            *slot = function(value)?;
        }
        Ok(())
    })
}

/// Applies a function that may fail to each pair of elements.
#[inline]
pub(super) fn try_binary<T: Lane, U: Lane>(
    operands: [&Tensor; 2],
    element: Element,
    function: impl Fn(T, T) -> Result<U> + Sync,
) -> Result<Tensor> {
    map(operands, element, &|[lefts, rights], out| {
        for ((slot, &left), &right) in out.iter_mut().zip(lefts).zip(rights) {
            *slot = function(left, right)?;
        }
        Ok(())
    })
}

/// Applies a function to each element.
#[inline]
pub(super) fn unary<T: Lane, U: Lane>(
    input: &Tensor,
    element: Element,
    function: impl Fn(T) -> U + Sync,
) -> Result<Tensor> {
    try_unary(input, element, |value| Ok(function(value)))
}

/// Applies a function to each pair of elements.
#[inline]
pub(super) fn binary<T: Lane, U: Lane>(
    operands: [&Tensor; 2],
    element: Element,
    function: impl Fn(T, T) -> U + Sync,
) -> Result<Tensor> {
    try_binary(operands, element, |left, right| Ok(function(left, right)))
}
