//! Making tensors, taking their parts, and changing their shapes.

use std::ops::Range;

use smallvec::SmallVec;
use tilir_ir::prelude::*;
use tilir_ir::types::{count_dynamic, element_count};
use tilir_ir::{Shape, ValueIds};
use tilir_shaped::mixed;
use tilir_tensor as tensor;

use super::Extent::{Dynamic, Static};
use super::{Data, Extent, Extents, Lowering};
use crate::element::Element;

/// The offsets, sizes and strides of a slice.
type Window<'a> = [&'a [Extent]; 3];

/// How many neighbouring axes of the longer shape go with each axis of the shorter.
type Groups = SmallVec<[usize; 6]>;

fn unknown(extents: &[Extent]) -> ValueIds {
    let value = |extent: &Extent| if let Dynamic(value) = *extent { Some(value) } else { None };
    extents.iter().filter_map(value).collect()
}

/// The axes of each group.
fn ranges(groups: &[usize]) -> impl Iterator<Item = Range<usize>> {
    groups.iter().scan(0, |start, &size| Some(std::mem::replace(start, *start + size)..*start))
}

/// The extents that are left when each group of axes is merged.
fn merged(dims: &[i64], groups: &[usize]) -> Shape {
    tilir_shaped::reshape::collapsed_shape(dims, &ranges(groups).collect::<SmallVec<[_; 6]>>())
}

/// Two shapes with a number in place of their one unknown extent, if that must be equal in both.
/// The number is a prime that divides no other extent, so only groups that both hold it can match.
fn with_stand_ins(shapes: [&[i64]; 2]) -> [Shape; 2] {
    const PRIME: i64 = i32::MAX as i64;
    let replaced = |by| {
        shapes.map(|dims| {
            dims.iter().map(|&it| if it == DYNAMIC { by } else { it }).collect::<Shape>()
        })
    };
    let is_small = element_count(&replaced(1)[0]).is_some_and(|count| count < PRIME as u64);
    let has_one = shapes.iter().all(|dims| count_dynamic(dims) == 1);
    replaced(if is_small && has_one { PRIME } else { DYNAMIC })
}

/// Divides two shapes of as many elements into the most groups whose extents have equal products.
/// Unknown extents that may differ leave one group.
fn common_groups(shapes: [&[i64]; 2]) -> [Groups; 2] {
    let mut groups = [Groups::new(), Groups::new()];
    let shapes = with_stand_ins(shapes);
    let shapes = shapes.each_ref();
    let counts = shapes.map(|dims| element_count(dims).and_then(|count| i64::try_from(count).ok()));
    let (mut starts, mut ends, mut products) = ([0; 2], [1; 2], shapes.map(|shape| shape[0]));
    while counts[0].is_some_and(|count| count > 0) && counts[0] == counts[1] {
        let have_more = [0, 1].map(|side| ends[side] < shapes[side].len());
        let side = usize::from(products[1] < products[0]);
        if products[0] != products[1] {
            products[side] = products[side].saturating_mul(shapes[side][ends[side]]);
            ends[side] += 1;
            continue;
        } else if have_more != [true; 2] {
            break;
        }
        // An axis of extent 1 that only one side has next joins the group before it.
        match [0, 1].map(|side| shapes[side][ends[side]] == 1) {
            [true, false] => ends[0] += 1,
            [false, true] => ends[1] += 1,
            _ => (0..2).for_each(|side| {
                groups[side].push(ends[side] - starts[side]);
                (starts[side], products[side]) = (ends[side], shapes[side][ends[side]]);
                ends[side] += 1;
            }),
        }
    }
    (0..2).for_each(|side| groups[side].push(shapes[side].len() - starts[side]));
    groups
}

impl Lowering<'_, '_> {
    /// A negative extent only comes from a graph that is invalid for its inputs, and stays out of types.
    fn sizes(&mut self, extents: &[Extent]) -> Extents {
        let size = |&extent: &Extent| match extent {
            Static(..0) => Dynamic(self.index(extent)),
            _ => extent,
        };
        extents.iter().map(size).collect()
    }

    fn reshaped_type(&self, tensor: ValueId, dims: &[i64]) -> TypeId {
        self.rw.value(tensor).ty().with_shape(dims)
    }

    pub fn empty(&mut self, extents: &[Extent], element: TypeId) -> ValueId {
        let sizes = self.sizes(extents);
        let ty = self.ctx.tensor_type(&mixed::numbers(&sizes), element);
        self.sized(tensor::EMPTY::build(&unknown(&sizes)).results(&[ty]), &sizes)
    }

    pub fn extract(&mut self, tensor: ValueId, at: &[ValueId]) -> ValueId {
        self.value(tensor::EXTRACT::build(tensor, at))
    }

    pub fn element_at(&mut self, tensor: ValueId, at: &[Extent]) -> ValueId {
        let at = self.indices(at);
        self.extract(tensor, &at)
    }

    /// An element of a tensor of indices, as an index.
    pub fn index_of(&mut self, number: Data) -> Extent {
        match number.element.is_unsigned() {
            true => Dynamic(self.cast(&tilir_arith::INDEX_CASTUI, number.value, TypeId::INDEX)),
            false => self.as_extent(number.value),
        }
    }

    /// The tensor with more or less of its shape in its type.
    pub fn cast_shape(&mut self, tensor: ValueId, ty: TypeId) -> ValueId {
        if self.type_of(tensor) == ty { tensor } else { self.cast(&tensor::CAST, tensor, ty) }
    }

    pub fn cast_dims(&mut self, tensor: ValueId, dims: &[i64]) -> ValueId {
        self.cast_shape(tensor, self.reshaped_type(tensor, dims))
    }

    fn with_window(
        &mut self,
        mut state: OpState,
        [offsets, sizes, strides]: Window<'_>,
    ) -> OpState {
        mixed::add_to(&mut state, self.ctx, "static_offsets", offsets);
        mixed::add_to(&mut state, self.ctx, "static_sizes", sizes);
        mixed::add_to(&mut state, self.ctx, "static_strides", strides);
        state
    }

    pub fn extract_slice(
        &mut self,
        tensor: ValueId,
        [offsets, sizes, strides]: Window<'_>,
    ) -> ValueId {
        let sizes = self.sizes(sizes);
        let ty = self.reshaped_type(tensor, &mixed::numbers(&sizes));
        let state = OpState::grouped(&tensor::EXTRACT_SLICE, &[&[tensor]]).results(&[ty]);
        let state = self.with_window(state, [offsets, &sizes, strides]);
        self.sized(state, &sizes)
    }

    pub fn insert_slice(&mut self, part: ValueId, whole: ValueId, window: Window<'_>) -> ValueId {
        let state = OpState::grouped(&tensor::INSERT_SLICE, &[&[part], &[whole]]);
        let state = self.with_window(state.results(&[self.type_of(whole)]), window);
        let result = self.value(state);
        self.shaped_like(whole, result)
    }

    /// `padding` has the elements to add before and after each axis.
    pub fn pad(&mut self, tensor: ValueId, padding: &[Extent], with: ValueId) -> ValueId {
        if padding.iter().all(|&side| side == Static(0)) {
            return tensor;
        }
        let (padding, mut extents) = (self.sizes(padding), self.extents(tensor));
        for (extent, sides) in extents.iter_mut().zip(padding.chunks(2)) {
            let added = self.plus(sides[0], sides[1]);
            *extent = self.plus(*extent, added);
        }
        let dims = mixed::numbers(&extents);
        let region = self.region(&vec![TypeId::INDEX; dims.len()], |l, _| {
            l.create(OpState::grouped(&tensor::YIELD, &[&[with]]));
        });
        let mut state = OpState::grouped(&tensor::PAD, &[&[tensor]]).region(region);
        for (side, name) in ["static_low", "static_high"].into_iter().enumerate() {
            let list: Extents = padding.iter().copied().skip(side).step_by(2).collect();
            mixed::add_to(&mut state, self.ctx, name, &list);
        }
        self.sized(state.results(&[self.reshaped_type(tensor, &dims)]), &extents)
    }

    fn reassociation(&self, groups: &[usize]) -> AttrId {
        let mut axes = (0..).map(|axis| self.ctx.int_attr(TypeId::I64, axis));
        let group =
            |&size| self.ctx.array_attr(&axes.by_ref().take(size).collect::<SmallVec<[_; 8]>>());
        self.ctx.array_attr(&groups.iter().map(group).collect::<SmallVec<[_; 8]>>())
    }

    /// Merges groups of neighbouring axes, whose sizes are given.
    pub fn collapse(&mut self, tensor: ValueId, groups: &[usize]) -> ValueId {
        let dims = self.dims(tensor);
        if dims.len() == groups.len() {
            return tensor;
        }
        let ty = self.reshaped_type(tensor, &merged(&dims, groups));
        let state = OpState::grouped(&tensor::COLLAPSE_SHAPE, &[&[tensor]]).results(&[ty]);
        let old = self.extents(tensor);
        let extents: Extents = ranges(groups).map(|axes| self.product(&old[axes])).collect();
        self.sized(state.attr("reassociation", self.reassociation(groups)), &extents)
    }

    /// Splits each axis into a group of axes, whose sizes are given, to reach `extents`.
    pub fn expand(&mut self, tensor: ValueId, groups: &[usize], extents: &[Extent]) -> ValueId {
        let sizes = self.sizes(extents);
        let dims = mixed::numbers(&sizes);
        let tensor = self.cast_dims(tensor, &merged(&dims, groups));
        if dims.len() == groups.len() {
            return tensor;
        }
        if ranges(groups).any(|axes| count_dynamic(&dims[axes]) > 1) {
            // MLIR 22 cannot take an expansion into several unknown extents to LLVM.
            return self.expanded_copy(tensor, groups, &sizes);
        }
        let state = OpState::grouped(&tensor::EXPAND_SHAPE, &[&[tensor], &unknown(&sizes)])
            .attr("reassociation", self.reassociation(groups))
            .attr("static_output_shape", self.ctx.int_array_attr(TypeId::I64, &dims));
        self.sized(state.results(&[self.reshaped_type(tensor, &dims)]), &sizes)
    }

    fn expanded_copy(&mut self, tensor: ValueId, groups: &[usize], extents: &[Extent]) -> ValueId {
        let element = Element::of(self.rw.value(tensor).ty()).expect("the elements are lowered");
        self.generate(extents, element, |l, at| {
            let position = |axes: Range<usize>| {
                axes.fold(Static(0), |outer, axis| {
                    let start = l.times(outer, extents[axis]);
                    l.plus(start, at[axis])
                })
            };
            let at: Extents = ranges(groups).map(position).collect();
            l.element_at(tensor, &at)
        })
    }

    pub fn insert_unit_axis(&mut self, tensor: ValueId, axis: usize) -> ValueId {
        let mut extents = self.extents(tensor);
        let mut groups = Groups::from_elem(1, extents.len());
        if let Some(group) = groups.get_mut(axis.saturating_sub(1)) {
            *group = 2;
        }
        extents.insert(axis, Static(1));
        self.expand(tensor, &groups, &extents)
    }

    /// The same elements in another shape, with only those axes merged that have to be.
    pub fn reshape(&mut self, tensor: ValueId, extents: &[Extent]) -> ValueId {
        let dims = self.dims(tensor);
        if dims.is_empty() || extents.is_empty() {
            let ones = self.cast_dims(tensor, &Shape::from_elem(1, dims.len()));
            let scalar = self.collapse(ones, &[]);
            return self.expand(scalar, &[], &Extents::from_elem(Static(1), extents.len()));
        }
        // Leading axes that keep their extents stay apart, known or not.
        let (own, most) = (self.extents(tensor), dims.len().min(extents.len()) - 1);
        let kept = (0..most).take_while(|&axis| own[axis] == extents[axis]).count();
        let [old, new] = common_groups([&dims[kept..], &mixed::numbers(&extents[kept..])])
            .map(|rest| std::iter::repeat_n(1, kept).chain(rest).collect::<Groups>());
        let collapsed = self.collapse(tensor, &old);
        self.expand(collapsed, &new, extents)
    }

    /// The values of a shape, as a tensor of `index`.
    pub fn list(&mut self, values: &[Extent]) -> ValueId {
        let ty = self.ctx.tensor_type(&[values.len() as i64], TypeId::INDEX);
        let values = self.indices(values);
        self.value(tensor::FROM_ELEMENTS::build(&values).results(&[ty]))
    }

    /// A tensor of one element and an unknown rank, with rank 1.
    pub fn flatten_unranked(&mut self, tensor: ValueId) -> ValueId {
        let state = tensor::RESHAPE::build(tensor, self.list(&[Static(1)]));
        self.value(state.results(&[self.reshaped_type(tensor, &[1])]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reshape_merges_only_the_axes_that_it_must() {
        let groups = |old: &[i64], new: &[i64]| common_groups([old, new]).map(Groups::into_vec);
        assert_eq!(groups(&[2, 3, 4], &[6, 2, 2]), [vec![2, 1], vec![1, 2]]);
        assert_eq!(groups(&[2, 3], &[3, 2]), [vec![2], vec![2]]);
        assert_eq!(groups(&[1, 4, 1], &[4]), [vec![3], vec![1]]);
        assert_eq!(groups(&[4, 5], &[4, 1, 5, 1]), [vec![1, 1], vec![2, 2]]);
        assert_eq!(groups(&[DYNAMIC, 4], &[DYNAMIC, 2, 2]), [vec![1, 1], vec![1, 2]]);
        assert_eq!(groups(&[DYNAMIC, 4], &[4, DYNAMIC]), [vec![2], vec![2]]);
        assert_eq!(groups(&[DYNAMIC, 4], &[DYNAMIC, 2]), [vec![2], vec![2]]);
    }
}
