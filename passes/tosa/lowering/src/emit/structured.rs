//! Loop nests of linalg, and the broadcasting that TOSA's operands need to enter them.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};
use tilir_arith::{self as arith, CmpIPredicate};
use tilir_ir::affine::{AffineExpr, AffineMap};
use tilir_ir::prelude::*;
use tilir_ir::{TypeIds, ValueIds};
use tilir_linalg::{self as linalg, IteratorType};
use tilir_scf as scf;
use tilir_shaped::mixed;

use super::Extent::{Dynamic, Static};
use super::{Data, Extent, Extents, Lowering};
use crate::element::Element;

/// A tensor, and the affine map from the loops to the element that each iteration touches.
type Access = (ValueId, AttrId);

impl Lowering<'_, '_> {
    pub fn affine_map(&self, loops: usize, results: Vec<AffineExpr>) -> AttrId {
        let map = AffineMap { dims: loops as u32, symbols: 0, results };
        self.ctx.affine_map_attr(map).expect("the map uses only its loops, of which there are few")
    }

    /// The map that indexes each axis by one of the loops.
    pub fn projection(&self, loops: usize, axes: impl IntoIterator<Item = usize>) -> AttrId {
        self.affine_map(loops, axes.into_iter().map(|axis| AffineExpr::dim(axis as u32)).collect())
    }

    pub fn loop_index(&mut self, axis: usize) -> ValueId {
        self.build(|b| linalg::build::index(b, axis))
    }

    /// The body of a structured op, which gets one element of each tensor.
    fn body(
        &mut self,
        tensors: impl Iterator<Item = ValueId>,
        body: impl FnOnce(&mut Self, &[ValueId]) -> ValueIds,
    ) -> RegionId {
        let types: TypeIds = tensors.map(|it| self.rw.value(it).ty().element().id()).collect();
        self.region(&types, |l, elements| {
            let yielded = body(l, elements);
            l.create(linalg::YIELD::build(&yielded));
        })
    }

    /// A `linalg.generic` whose loops are parallel, but for those that are `reduced`.
    pub fn generic(
        &mut self,
        inputs: &[Access],
        outputs: &[Access],
        loops: usize,
        reduced: Range<usize>,
        body: impl FnOnce(&mut Self, &[ValueId]) -> ValueIds,
    ) -> ValueIds {
        let [ins, outs] =
            [inputs, outputs].map(|list| ValueIds::from_iter(list.iter().map(|it| it.0)));
        let region = self.body(ins.iter().chain(&outs).copied(), body);
        let maps: SmallVec<[_; 4]> = inputs.iter().chain(outputs).map(|access| access.1).collect();
        let iterator = |axis| match reduced.contains(&axis) {
            true => IteratorType::Reduction,
            false => IteratorType::Parallel,
        };
        let iterators: SmallVec<[_; 8]> = (0..loops).map(iterator).collect();
        let iterators = linalg::iterator_types(self.ctx, &iterators);
        let types: TypeIds = outs.iter().map(|&out| self.type_of(out)).collect();
        let state = linalg::GENERIC::build(self.ctx, &ins, &outs, &maps, &iterators, region);
        let op = self.create(state.results(&types));
        outs.iter()
            .zip(self.results(op))
            .map(|(&init, result)| self.shaped_like(init, result))
            .collect()
    }

    /// A new tensor, with one loop for each of its axes.
    pub fn parallel(
        &mut self,
        inputs: &[Access],
        extents: &[Extent],
        element: Element,
        body: impl FnOnce(&mut Self, &[ValueId]) -> ValueId,
    ) -> ValueId {
        let rank = extents.len();
        let output =
            (self.empty(extents, element.stored(self.ctx)), self.projection(rank, 0..rank));
        self.generic(inputs, &[output], rank, 0..0, |l, elements| smallvec![body(l, elements)])[0]
    }

    /// A new tensor, each of whose elements follows from its position.
    pub fn generate(
        &mut self,
        extents: &[Extent],
        element: Element,
        body: impl FnOnce(&mut Self, Extents) -> ValueId,
    ) -> ValueId {
        self.parallel(&[], extents, element, |l, _| {
            let at = (0..extents.len()).map(|axis| Dynamic(l.loop_index(axis))).collect();
            body(l, at)
        })
    }

    /// Reduces one axis away. `body` gets an element and the result so far, which begins as `start`.
    pub fn reduce(
        &mut self,
        tensor: ValueId,
        axis: usize,
        start: ValueId,
        body: impl FnOnce(&mut Self, ValueId, ValueId) -> ValueId,
    ) -> ValueId {
        let others = (0..self.dims(tensor).len()).filter(|&other| other != axis);
        let extents: Extents = others.map(|other| self.extent(tensor, other)).collect();
        let init = self.filled(&extents, start);
        let region = self.body([tensor, init].into_iter(), |l, x| smallvec![body(l, x[0], x[1])]);
        let state = linalg::REDUCE::build(self.ctx, &[tensor], &[init], &[axis as i64], region);
        self.sized(state.results(&[self.type_of(init)]), &extents)
    }

    /// The result of the named op that `build` makes to write into `init`.
    pub fn written(
        &mut self,
        init: ValueId,
        build: impl FnOnce(&mut Builder<'_>) -> ValueId,
    ) -> ValueId {
        let result = self.build(build);
        self.shaped_like(init, result)
    }

    pub fn filled(&mut self, extents: &[Extent], with: ValueId) -> ValueId {
        let empty = self.empty(extents, self.type_of(with));
        self.written(empty, |b| linalg::build::fill(b, with, empty))
    }

    pub fn transpose(&mut self, tensor: ValueId, axes: &[i64]) -> ValueId {
        let extents: Extents =
            axes.iter().map(|&axis| self.extent(tensor, axis as usize)).collect();
        let empty = self.empty(&extents, self.rw.value(tensor).ty().element().id());
        self.written(empty, |b| linalg::build::transpose(b, tensor, empty, axes))
    }

    /// A named convolution or pool.
    pub fn sliding(
        &mut self,
        def: &'static OpDef,
        inputs: &[ValueId],
        start: ValueId,
        [strides, dilations]: [&[i64]; 2],
    ) -> ValueId {
        self.written(start, |b| linalg::build::windowed(b, def, inputs, start, strides, dilations))
    }
}

/// Elementwise computations. An axis of extent 1 is broadcast, also if its type leaves that open.
impl Lowering<'_, '_> {
    /// The first `rank` extents that tensors of one rank broadcast to.
    pub fn broadcast_extents(&mut self, tensors: &[Data], rank: usize) -> Extents {
        let dims: SmallVec<[_; 3]> = tensors.iter().map(|it| self.dims(it.value)).collect();
        let extent = |axis: usize| {
            if let Some(known) = dims.iter().map(|dims| dims[axis]).find(|&extent| extent > 1) {
                return Static(known);
            }
            let open = tensors.iter().zip(&dims).filter(|(_, dims)| dims[axis] != 1);
            let extents: Extents = open.map(|(it, _)| self.extent(it.value, axis)).collect();
            extents.into_iter().reduce(|a, b| self.larger(a, b)).unwrap_or(Static(1))
        };
        (0..rank).map(extent).collect()
    }

    /// Computes each element from those of tensors of one rank.
    pub fn map(
        &mut self,
        inputs: &[Data],
        element: Element,
        body: impl FnOnce(&mut Self, &[Data]) -> ValueId,
    ) -> Data {
        let extents = self.broadcast_extents(inputs, self.dims(inputs[0].value).len());
        self.map_over(inputs, &extents, element, body)
    }

    /// As [`map`](Self::map), with the result's extents given. Inputs of lower rank go with its last axes.
    pub fn map_over(
        &mut self,
        inputs: &[Data],
        extents: &[Extent],
        element: Element,
        body: impl FnOnce(&mut Self, &[Data]) -> ValueId,
    ) -> Data {
        let splats: SmallVec<[_; 3]> = inputs.iter().map(|it| self.splat(it.value)).collect();
        let read = inputs.iter().zip(&splats).filter(|(_, splat)| splat.is_none());
        let accesses: SmallVec<[_; 3]> = read.map(|(&it, _)| self.access(it, extents)).collect();
        let value = self.parallel(&accesses, extents, element, |l, elements| {
            let mut elements = elements.iter().copied();
            let scalar = |(input, splat): (&Data, Option<ValueId>)| {
                input.with(splat.or_else(|| elements.next()).expect("each input has an element"))
            };
            body(l, &inputs.iter().zip(splats).map(scalar).collect::<SmallVec<[_; 3]>>())
        });
        Data { value, element }
    }

    pub fn convert_tensor(&mut self, input: Data, element: Element) -> Data {
        if input.element == element {
            return input;
        }
        self.map(&[input], element, |l, x| l.convert(x[0], element))
    }

    /// The tensor with each axis of extent 1 repeated up to `extents`.
    pub fn broadcast(&mut self, input: Data, extents: &[Extent]) -> ValueId {
        let (tensor, map) = self.access(input, extents);
        if map == self.projection(extents.len(), 0..extents.len()) {
            return self.cast_dims(tensor, &mixed::numbers(extents));
        }
        self.parallel(&[(tensor, map)], extents, input.element, |_, x| x[0])
    }

    /// How loops over `extents` read a tensor.
    fn access(&mut self, input: Data, extents: &[Extent]) -> Access {
        let dims = self.dims(input.value);
        let first = extents.len() - dims.len();
        let is_repeated = |axis: usize| dims[axis] == 1 && extents[first + axis] != Static(1);
        let index = |axis| match is_repeated(axis) {
            true => AffineExpr::constant(0),
            false => AffineExpr::dim((first + axis) as u32),
        };
        let map = self.affine_map(extents.len(), (0..dims.len()).map(index).collect());
        let is_open = |&axis: &usize| {
            let wanted = extents[first + axis];
            dims[axis] == DYNAMIC && wanted != Static(1) && wanted != self.extent(input.value, axis)
        };
        let open: SmallVec<[usize; 4]> = (0..dims.len()).filter(is_open).collect();
        if open.is_empty() {
            return (input.value, map);
        }
        (self.stretched(input, &open, &extents[first..]), map)
    }

    /// Broadcasts the `open` axes while the program runs. Only a tensor that needs it is copied.
    fn stretched(&mut self, input: Data, open: &[usize], extents: &[Extent]) -> ValueId {
        let own = self.extents(input.value);
        let (mut wanted, mut fits) = (own.clone(), None);
        for &axis in open {
            wanted[axis] = extents[axis];
            let is_equal = self.holds(own[axis], CmpIPredicate::Eq, wanted[axis]);
            fits = Some(fits.map_or(is_equal, |fits| self.binary(&arith::ANDI, fits, is_equal)));
        }
        let dims = mixed::numbers(&wanted);
        let as_it_is = self.region(&[], |l, _| {
            let tensor = l.cast_dims(input.value, &dims);
            l.create(scf::YIELD::build(&[tensor]));
        });
        let copied = self.region(&[], |l, _| {
            let tensor = l.generate(&wanted, input.element, |l, mut at| {
                for &axis in open {
                    let last = l.minus(own[axis], Static(1));
                    at[axis] = l.smaller(at[axis], last);
                }
                l.element_at(input.value, &at)
            });
            l.create(scf::YIELD::build(&[tensor]));
        });
        let ty = self.rw.value(input.value).ty().with_shape(&dims);
        let state = scf::IF::build(fits.expect("an axis is open"), as_it_is, copied);
        self.sized(state.results(&[ty]), &wanted)
    }
}
