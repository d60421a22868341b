//! Orders of axes, and how they carry over an op.

use smallvec::SmallVec;
use tilir_ir::Use;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_quant::{Quantized, Scheme};
use tilir_tosa::shapes::Dims;
use tilir_tosa::types::BlockScaled;
use tilir_tosa::{Opcode, Role, ops, shape_values};

/// The `perms` of a transpose: the axis of its input that each axis of its result is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout(SmallVec<[u32; 6]>);

impl Layout {
    pub fn of(transpose: Op<'_>) -> Self {
        ops::Transpose(transpose).perms().iter().map(|&axis| axis as usize).collect()
    }

    /// What a transpose does, or a reshape that only moves axes of extent 1, as transposes of such axes become.
    pub fn changed_by(op: Op<'_>) -> Option<Self> {
        match Opcode::of(op)? {
            Opcode::Transpose => Some(Self::of(op)),
            Opcode::Reshape => {
                let reshape = ops::Reshape(op);
                let (from, to) =
                    (reshape.input1().ty().static_shape()?, reshape.output().ty().static_shape()?);
                let axes = |are_units: bool| {
                    (0..from.len()).filter(move |&axis| (from[axis] == 1) == are_units)
                };
                let (mut units, mut others) = (axes(true), axes(false));
                let source = |&extent| {
                    if extent == 1 { units.next() } else { others.next() }
                        .filter(|&axis| from[axis] == extent)
                };
                to.iter().map(source).collect::<Option<_>>().filter(|_| from.len() == to.len())
            }
            _ => None,
        }
    }

    pub fn perms(&self) -> Dims {
        self.axes().map(|axis| axis as i64).collect()
    }

    pub fn axes(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.0.iter().map(|&axis| axis as usize)
    }

    pub fn is_identity(&self) -> bool {
        self.0.is_sorted()
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = self.0.clone();
        self.axes().enumerate().for_each(|(position, axis)| inverse[axis] = position as u32);
        Self(inverse)
    }

    /// The one transpose that does this one and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(next.axes().map(|axis| self.0[axis]).collect())
    }

    /// Where `axis` goes.
    pub fn position(&self, axis: usize) -> usize {
        self.axes().position(|each| each == axis).expect("a layout has every axis")
    }

    /// Reorders a list that has the same number of values for each axis.
    pub fn apply(&self, list: &[i64]) -> Dims {
        let per_axis = list.len() / self.0.len();
        self.axes().flat_map(|axis| &list[axis * per_axis..][..per_axis]).copied().collect()
    }

    /// The type of the transpose of a value of type `ty`.
    pub fn apply_to(&self, ty: Type<'_>) -> TypeId {
        ty.shape().map_or(ty.id(), |shape| ty.with_shape(&self.apply(shape)))
    }

    /// Whether a reshape can transpose a value of type `ty` so, because only axes of extent 1 move.
    pub fn is_reshape_of(&self, ty: Type<'_>) -> bool {
        ty.static_shape()
            .is_some_and(|shape| self.axes().filter(|&axis| shape[axis] != 1).is_sorted())
    }

    /// The layout of a value of shape `to` with the elements in the order that this layout gives one of shape `from`.
    /// There is none if it separates axes that the reshape between them merges.
    fn reshaped(&self, from: &[i64], to: &[i64]) -> Option<Self> {
        let moving = |shape: &[i64]| {
            (0..shape.len()).filter(|&axis| shape[axis] != 1).collect::<SmallVec<[usize; 6]>>()
        };
        let (sources, targets) = (moving(from), moving(to));
        let order: SmallVec<[usize; 6]> = self.axes().filter(|&axis| from[axis] != 1).collect();
        // The shortest runs of axes on both sides that hold the same elements, by their place in this layout.
        let mut groups = SmallVec::<[(usize, &[usize]); 6]>::new();
        let (mut source, mut target) = (0, 0);
        while source < sources.len() {
            let (first_source, first_target, mut counts) = (source, target, (1i64, 1i64));
            while source == first_source || counts.0 != counts.1 {
                if counts.0 <= counts.1 {
                    counts.0 = counts.0.checked_mul(from[*sources.get(source)?])?;
                    source += 1;
                } else {
                    counts.1 = counts.1.checked_mul(to[*targets.get(target)?])?;
                    target += 1;
                }
            }
            let place = order.iter().position(|&axis| axis == sources[first_source])?;
            require(order[place..].starts_with(&sources[first_source..source]))?;
            groups.push((place, &targets[first_target..target]));
        }
        groups.sort_unstable();
        let mut moved = groups.iter().flat_map(|(_, axes)| axes.iter().copied());
        (0..to.len()).map(|axis| if to[axis] == 1 { Some(axis) } else { moved.next() }).collect()
    }
}

impl FromIterator<usize> for Layout {
    fn from_iter<I: IntoIterator<Item = usize>>(axes: I) -> Self {
        Self(axes.into_iter().map(|axis| axis as u32).collect())
    }
}

/// The positions of the operands that take a new layout with the result; `None` if the op needs the one it has.
pub(super) fn data_operands(op: Op<'_>) -> Option<impl Iterator<Item = usize>> {
    use Opcode::*;
    let opcode = Opcode::of(op)?;
    let role = match opcode {
        Abs | BitwiseNot | Ceil | Clz | Cos | Erf | Exp | Floor | Log | LogicalNot | Negate
        | Reciprocal | Rsqrt | Sigmoid | Sin | Tanh | Clamp | Table | Cast | Rescale | Identity
        | Reshape | Reverse => Role::Input,
        Pad | Slice | Tile if shape_operands(op).all(|it| shape_values(it.value()).is_some()) => {
            Role::Input
        }
        Concat => Role::SameElement,
        _ if opcode.is_reduction() => Role::Input,
        _ if opcode.has_role(Role::Broadcast) => Role::Broadcast,
        _ => return None,
    };
    let mut values = opcode.operands(op, role).chain(op.results());
    values.all(|value| has_free_axes(value.ty())).then(|| opcode.positions(op, role))
}

/// The operands that list values by axis.
pub(super) fn shape_operands(op: Op<'_>) -> impl Iterator<Item = Use<'_>> {
    op.operand_uses().filter(|operand| !operand.value().ty().is_tensor())
}

/// Whether the rank is known, and neither the element type nor an encoding is tied to an axis.
pub(super) fn has_free_axes(ty: Type<'_>) -> bool {
    let is_plain = matches!(ty.kind(), TypeKind::Tensor { shape: Some(_), encoding: None, .. });
    let scheme = ty.element().downcast::<Quantized>().map(|quantized| &quantized.scheme);
    let has_axis_parameters =
        matches!(scheme, Some(Scheme::PerAxis { .. } | Scheme::PerBlock { .. }));
    is_plain && !has_axis_parameters && ty.element().downcast::<BlockScaled>().is_none()
}

/// The layout on the other side of an op that has [`data_operands`]: of its result if `forward`, else of its operands.
pub(super) fn across(op: Op<'_>, layout: &Layout, forward: bool) -> Option<Layout> {
    let (input, output) = (op.operands().next()?.ty(), op.only_result().ty());
    match Opcode::of(op)? {
        Opcode::Reshape => {
            let (from, to) = if forward { (input, output) } else { (output, input) };
            // Such a reshape takes either layout as it is.
            require(!layout.is_reshape_of(from))?;
            layout.reshaped(from.static_shape()?, to.static_shape()?)
        }
        Opcode::Rescale
            if ops::Rescale(op).per_channel() && layout.axes().last() != layout.axes().max() =>
        {
            None
        }
        _ => (input.rank() == output.rank()).then(|| layout.clone()),
    }
}
