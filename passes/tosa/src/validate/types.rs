//! The checks on the types that an op mentions. What they ask of a type is worked out once for each type.

use tilir_ir::Signedness;
use tilir_ir::prelude::*;
use tilir_tosa::signatures::{ElementType, Signature};
use tilir_tosa::target::{Feature, Level, Target};
use tilir_tosa::types::shape_length;
use tilir_tosa::{Opcode, mentioned_types};

use super::{Check, Limit, ViolationKind};

/// What validation needs to know of every type in a context, by id.
pub(super) struct TypeTable(Vec<TypeInfo>);

#[derive(Clone, Copy)]
struct TypeInfo {
    /// The element type; an unsigned one counts as the signless type of its width.
    element: Option<ElementType>,
    /// Whether an op can mention the type without any violation.
    is_valid: bool,
}

impl TypeTable {
    /// All that a table depends on, so that the modules of one file can share theirs.
    pub(super) fn key(target: Target) -> (Level, bool) {
        (target.level(), target.has(Feature::Draft))
    }

    pub(super) fn new(ctx: &Context, target: Target) -> Self {
        let info = |ty: Type<'_>| {
            let element = element(ty);
            let is_within = rank(ty) <= Limit::Rank.at(target.level())
                && bytes(ty, element) <= Limit::TensorBytes.at(target.level());
            let is_data = element.is_some()
                && !ty.element().is_unsigned()
                && is_within
                && !is_too_dynamic(ty, target);
            TypeInfo { element, is_valid: is_data || shape_length(ty).is_some() }
        };
        Self((0..ctx.type_count()).map(|index| info(ctx.ty(TypeId::from_index(index)))).collect())
    }

    /// A type that was made since, as a variable's may be, takes the slow path.
    #[inline]
    fn is_valid(&self, ty: TypeId) -> bool {
        self.0.get(ty.index()).is_some_and(|info| info.is_valid)
    }
}

/// The element type, with the unsigned types that producers put around a rescale as signless ones.
fn element(ty: Type<'_>) -> Option<ElementType> {
    match ty.element().as_integer() {
        Some((width @ (8 | 16 | 32), Signedness::Unsigned)) => ElementType::integer(width),
        _ => ElementType::of(ty),
    }
}

fn rank(ty: Type<'_>) -> u64 {
    ty.rank().unwrap_or(0) as u64
}

/// The size of a tensor of a static shape, and 0 for other types.
fn bytes(ty: Type<'_>, element: Option<ElementType>) -> u64 {
    let Some((shape, element)) = ty.static_shape().zip(element) else { return 0 };
    shape.iter().fold(element.bytes(), |bytes, &size| bytes.saturating_mul(size.unsigned_abs()))
}

/// Whether the type says less of its shape than the target's version asks.
fn is_too_dynamic(ty: Type<'_>, target: Target) -> bool {
    ty.is_shaped()
        && if target.has(Feature::Draft) { ty.shape() } else { ty.static_shape() }.is_none()
}

impl Check<'_> {
    /// Checks the types of a TOSA op, and says whether their elements are legal.
    #[inline]
    pub(super) fn operator_types(&mut self, opcode: Opcode) -> bool {
        if mentioned_types(self.op).all(|ty| self.types.is_valid(ty.id())) {
            return true;
        }
        let types: Vec<_> =
            mentioned_types(self.op).filter(|&ty| shape_length(ty).is_none()).collect();
        let is_legal = self.elements(&types, opcode == Opcode::Rescale);
        if opcode != Opcode::Yield {
            // The specification limits no rank in a list of tensors.
            let limits_rank =
                !matches!(opcode, Opcode::Custom | Opcode::CondIf | Opcode::WhileLoop);
            self.shapes(&types, limits_rank, false);
        }
        is_legal
    }

    pub(super) fn function_signature(&mut self) {
        let (inputs, results) =
            tilir_func::Func(self.op).function_type().as_function().unwrap_or_default();
        let types = inputs.iter().chain(results).map(|&ty| self.op.ctx().ty(ty));
        let has_data =
            |ty: &Type<'_>| ty.is_tensor() && ty.shape().is_none_or(|shape| !shape.contains(&0));
        if types.clone().all(|ty| has_data(&ty) && self.types.is_valid(ty.id())) {
            return;
        }
        let (tensors, others): (Vec<_>, Vec<_>) = types.partition(has_data);
        if let Some(other) = others.first() {
            self.report(ViolationKind::Boundary(other.id()));
        }
        self.elements(&tensors, true);
        self.shapes(&tensors, true, true);
    }

    /// Reports each illegal element type once, and says whether there was none.
    fn elements(&mut self, types: &[Type<'_>], may_be_unsigned: bool) -> bool {
        let is_lenient = may_be_unsigned && !self.options.strict_op_spec_alignment;
        let is_illegal = |ty: &&Type<'_>| {
            if is_lenient { element(**ty) } else { ElementType::of(**ty) }.is_none()
        };
        let mut illegal: Vec<_> =
            types.iter().filter(is_illegal).map(|ty| ty.element().id()).collect();
        // By text, since the order of ids depends on what else was read.
        illegal.sort_by_cached_key(|&ty| self.op.ctx().ty(ty).to_string());
        illegal.dedup();
        illegal.iter().for_each(|&ty| self.report(ViolationKind::Element(ty)));
        illegal.is_empty()
    }

    fn shapes(&mut self, types: &[Type<'_>], limits_rank: bool, is_boundary: bool) {
        if limits_rank {
            self.limit(Limit::Rank, types.iter().map(|&ty| rank(ty)));
        }
        self.limit(Limit::TensorBytes, types.iter().map(|&ty| bytes(ty, element(ty))));
        if is_boundary || self.target.level() == Level::EightK {
            let is_refused = |ty: &&Type<'_>| is_too_dynamic(**ty, self.target);
            if let Some(ty) = types.iter().filter(is_refused).min_by_key(|ty| ty.rank().is_some()) {
                self.report(ViolationKind::UnknownShape {
                    ty: ty.id(),
                    is_ranked: ty.rank().is_some(),
                    is_boundary,
                });
            }
        }
    }

    #[inline]
    pub(super) fn signature(&mut self, opcode: Opcode) {
        let tolerates_invalid = self.options.allow_invalid_op_datatype_combinations;
        match Signature::of(self.op, opcode, |ty| self.types.0[ty.index()].element) {
            Ok(signature) if signature.is_supported_by(self.target) => {}
            Ok(signature) => {
                let exists = signature.is_supported_by(Target::EVERYTHING);
                if if exists { self.options.strict_op_spec_alignment } else { !tolerates_invalid } {
                    self.report(ViolationKind::Signature(signature));
                }
            }
            Err(_) if tolerates_invalid => {}
            Err(mixed) => self.report(ViolationKind::Mixed(mixed)),
        }
    }
}
