//! What all structured ops have in common.

use std::borrow::Cow;

use smallvec::SmallVec;
use tilir_ir::affine::AffineMap;
use tilir_ir::decl::TypeConstraint;
use tilir_ir::interfaces::{Access, Effect, Effects, InferType, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::{NamedAttr, OpView, Shape, TypeIds};

use crate::IteratorType;
use crate::indexing::Indexing;

/// The map of each operand, from the loops to its subscripts.
pub type Maps<'a> = SmallVec<[Cow<'a, AffineMap>; 3]>;

/// Any op that is a loop nest with indexing maps and a body. Its methods trust the op to be verified.
#[derive(Clone, Copy, Debug)]
pub struct Structured<'a>(pub Op<'a>);

impl<'a> OpView<'a> for Structured<'a> {
    fn new(op: Op<'a>) -> Option<Self> {
        op.def().interface::<Indexing>().map(|_| Self(op))
    }
}

impl<'a> Structured<'a> {
    /// The operands that are only read.
    pub fn inputs(self) -> Values<'a> {
        self.0.operand_group(0)
    }

    /// The memrefs that are written, or the tensors that the results start from. They follow the inputs.
    pub fn outputs(self) -> Values<'a> {
        self.0.operand_group(1)
    }

    /// The block that gets one element of each operand.
    pub fn body(self) -> Block<'a> {
        self.0.region(0).entry().expect("the op is verified")
    }

    /// The new element of each output.
    pub fn yielded(self) -> Values<'a> {
        self.body().last_op().expect("the op is verified").operands()
    }

    /// The map of each operand.
    pub fn maps(self) -> Maps<'a> {
        self.indexing().maps(self)
    }

    /// The kind of each loop, the outermost first.
    pub fn iterators(self) -> SmallVec<[IteratorType; 8]> {
        self.indexing().iterators(self)
    }

    /// Whether it writes memrefs. Otherwise it computes tensors.
    pub fn is_on_memrefs(self) -> bool {
        self.0.operands().types().any(Type::is_memref)
    }

    /// Whether the body uses the elements of the operand at a position.
    pub fn reads(self, operand: usize) -> bool {
        !self.body().argument(operand).is_unused()
    }

    /// The size of each loop as far as the type of its [source](loop_sources) tells, and else [`DYNAMIC`].
    pub fn static_loop_sizes(self) -> Shape {
        let size =
            |(operand, dimension): (usize, usize)| shape_of(self.0.operand(operand))[dimension];
        loop_sources(&self.maps()).into_iter().map(|source| source.map_or(DYNAMIC, size)).collect()
    }

    /// The discardable attributes that an op of another kind can take over: not those whose names mean something to it.
    pub fn discardable_for(self, def: &OpDef) -> Vec<NamedAttr> {
        let is_free = |it: &&NamedAttr| def.slot_of(self.0.ctx().name_bytes(it.name)).is_none();
        self.0.discardable().iter().filter(is_free).copied().collect()
    }

    pub(crate) fn indexing(self) -> &'static Indexing {
        self.0.def().interface().expect("the op is structured")
    }
}

/// For each loop, the operand and its dimension that give the loop's size: the first that the loop alone subscripts.
pub fn loop_sources(maps: &Maps<'_>) -> SmallVec<[Option<(usize, usize)>; 8]> {
    let mut sources = smallvec::smallvec![None; maps.first().map_or(0, |map| map.dims as usize)];
    for (operand, map) in maps.iter().enumerate() {
        for (dimension, subscript) in map.results.iter().enumerate() {
            if let Some(position) = subscript.as_dim() {
                let source: &mut Option<_> = &mut sources[position as usize];
                source.get_or_insert((operand, dimension));
            }
        }
    }
    sources
}

pub(crate) fn is_subscripted(ty: Type<'_>) -> bool {
    ty.is_tensor() || ty.is_memref()
}

/// The shape that maps subscript. Anything but a tensor or a memref counts as one element.
#[inline]
pub(crate) fn shape_of(operand: Value<'_>) -> &[i64] {
    let ty = operand.ty();
    ty.shape().filter(|_| is_subscripted(ty)).unwrap_or_default()
}

/// The type that the body gets for an operand.
#[inline]
pub(crate) fn element_type(operand: Value<'_>) -> Type<'_> {
    let ty = operand.ty();
    if ty.is_vector() { ty } else { ty.element() }
}

/// The result types of an op with these outputs.
pub(crate) fn tensor_types<'a>(outputs: impl Iterator<Item = Value<'a>>) -> TypeIds {
    outputs.filter(|output| output.ty().is_tensor()).map(Value::type_id).collect()
}

pub(crate) const OUTPUT: TypeConstraint =
    TypeConstraint::new("a ranked tensor or memref", |ty| ty.shape().is_some() && !ty.is_vector());

pub(crate) const TRAITS: &[Trait] = &[Trait::RecursiveEffects, Trait::SingleBlock];

/// For any op whose second group of operands are its outputs.
pub(crate) const INFER_TYPE: InferType = InferType(|op| Ok(tensor_types(op.operand_group(1))));

/// Dynamic sizes that disagree are undefined behaviour.
pub(crate) const SPECULATABLE: SpeculatableIf = SpeculatableIf(|op| {
    op.operands().all(|operand| !operand.ty().is_memref() && !shape_of(operand).contains(&DYNAMIC))
});

pub(crate) const EFFECTS: Effects = Effects::Computed(|op, visit| {
    let op = Structured(op);
    for (index, operand) in op.0.operands().enumerate().filter(|(_, it)| it.ty().is_memref()) {
        if op.reads(index) {
            visit(Effect { access: Access::Read, value: Some(operand) });
        }
        if index >= op.inputs().len() {
            visit(Effect { access: Access::Write, value: Some(operand) });
        }
    }
});

/// The effects of an op without a body, which reads its first operand and updates its second.
pub(crate) fn whole_operand_effects<'a>(op: Op<'a>, visit: &mut dyn FnMut(Effect<'a>)) {
    for (index, access) in [(0, Access::Read), (1, Access::Read), (1, Access::Write)] {
        if op.operand(index).ty().is_memref() {
            visit(Effect { access, value: Some(op.operand(index)) });
        }
    }
}

pub(crate) fn argument_name(op: Op<'_>, index: usize, of_output: &'static str) -> &'static str {
    if index < Structured(op).inputs().len() { "in" } else { of_output }
}

pub(crate) fn name_result(op: Op<'_>, names: &mut ResultNames<'_>, name: &str) {
    op.results().take(1).for_each(|result| names.set(result, name));
}
