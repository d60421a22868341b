//! The ways in which two tensors may hold the same elements in another order.

use std::cmp::Reverse;

use tilir_tosa_eval::Tensor;

/// Higher ranks have too many permutations to try.
const MOST_AXES: usize = 5;

/// A map from each row-major position in one tensor to a position in another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Layout(Vec<Axis>);

/// An axis of the one tensor, with the distance between its neighbours in the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Axis {
    extent: usize,
    stride: usize,
}

/// The axes of a row-major tensor, without those of extent 1.
fn axes(shape: &[usize]) -> Vec<Axis> {
    let axis = |(at, &extent)| Axis { extent, stride: shape[at + 1..].iter().product() };
    shape.iter().enumerate().map(axis).filter(|axis| axis.extent != 1).collect()
}

fn permutations(axes: &[Axis]) -> Vec<Vec<Axis>> {
    let Some((&last, rest)) = axes.split_last() else { return vec![Vec::new()] };
    let insertions = |order: Vec<Axis>| {
        (0..=order.len()).rev().map(move |at| [&order[..at], &[last], &order[at..]].concat())
    };
    permutations(rest).into_iter().flat_map(insertions).collect()
}

impl Layout {
    /// Joins the axes that are neighbours in both tensors, so that equal maps are equal.
    fn new(mut axes: Vec<Axis>) -> Self {
        axes.dedup_by(|inner, outer| {
            let is_run = outer.stride == inner.stride * inner.extent;
            if is_run {
                *outer = Axis { extent: outer.extent * inner.extent, stride: inner.stride };
            }
            is_run
        });
        Self(axes)
    }

    /// Each position to itself.
    pub fn identity(shape: &[usize]) -> Self {
        Self::new(axes(shape))
    }

    /// The identity, and then the maps by which a transpose and a reshape, in either order, turn one shape into another
    /// of as many elements.
    pub fn between(from: &[usize], to: &[usize]) -> Vec<Self> {
        let mut layouts = vec![Self::identity(from)];
        let (from, to) = (axes(from), axes(to));
        let orders =
            |axes: &[Axis]| if axes.len() <= MOST_AXES { permutations(axes) } else { Vec::new() };
        let has_extents = |order: &&Vec<Axis>| {
            order.iter().map(|axis| axis.extent).eq(from.iter().map(|axis| axis.extent))
        };
        let all = orders(&to);
        let mut found: Vec<Self> = all.iter().filter(has_extents).cloned().map(Self::new).collect();
        if found.is_empty() {
            found.extend(all.into_iter().map(Self::new));
            found.extend(orders(&from).into_iter().map(|order| Self::new(order).inverse()));
        }
        for layout in found {
            if !layouts.contains(&layout) {
                layouts.push(layout);
            }
        }
        layouts
    }

    pub fn is_identity(&self) -> bool {
        self.0.len() <= 1
    }

    pub fn inverse(&self) -> Self {
        let extents: Vec<usize> = self.0.iter().map(|axis| axis.extent).collect();
        let mut pairs: Vec<_> = self.0.iter().zip(axes(&extents)).collect();
        pairs.sort_by_key(|(there, _)| Reverse(there.stride));
        Self::new(pairs.into_iter().map(|(_, here)| here).collect())
    }

    pub fn position(&self, mut at: usize) -> usize {
        let mut position = 0;
        for axis in self.0.iter().rev() {
            position += at % axis.extent * axis.stride;
            at /= axis.extent;
        }
        position
    }

    /// The [`position`](Self::position) of 0, 1, 2 and so on, without end.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        let row = self.0.last().copied().unwrap_or(Axis { extent: 1, stride: 1 });
        let starts = (0..).step_by(row.extent.max(1)).map(|at| self.position(at));
        starts.flat_map(move |start| (0..row.extent).map(move |at| start + at * row.stride))
    }
}

/// The tensor with its channels moved from the second axis to the last, or back, if that gives a shape which `fits`.
pub(super) fn with_channels_moved(
    tensor: &Tensor,
    fits: impl Fn(&[usize]) -> bool,
) -> Option<Tensor> {
    let (shape, rank) = (tensor.shape(), tensor.shape().len());
    if rank < 3 || tensor.count() == 0 {
        return None;
    }
    let to_last: Vec<usize> = [0].into_iter().chain(2..rank).chain([1]).collect();
    let to_second: Vec<usize> = [0, rank - 1].into_iter().chain(1..rank - 1).collect();
    let moved = |order: &[usize]| order.iter().map(|&axis| shape[axis]).collect::<Vec<_>>();
    let order = [to_last, to_second].into_iter().find(|order| fits(&moved(order)))?;
    let axis = |&at: &usize| Axis { extent: shape[at], stride: shape[at + 1..].iter().product() };
    let layout = Layout::new(order.iter().map(axis).filter(|axis| axis.extent != 1).collect());
    let (dense, width) = (tensor.dense().ok()?, tensor.element().width());
    let elements = layout.positions().take(tensor.count());
    let bytes = elements.flat_map(|at| &dense.bytes()[at * width..][..width]).copied().collect();
    Tensor::from_bytes(tensor.element(), &moved(&order), bytes).ok()
}
