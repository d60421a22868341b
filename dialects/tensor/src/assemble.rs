//! The ops that fill a new tensor from scalars and other tensors.

use smallvec::smallvec;
use tilir_ir::Shape;
use tilir_ir::interfaces::{InferType, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, patterns};
use tilir_ir::types::dynamic_sum;
use tilir_shaped::rewrite::constant_sizes;
use tilir_shaped::{self as shaped, DynamicSize, Mixed, MixedList, mixed, name_after_op};

use crate::simplify::*;
use crate::{PARTIAL, padding};

ops! {
    pub(crate) static ASSEMBLING in "tensor";

    /// A `tensor.splat`.
    Splat {
        operands { input: ANY = element_of(aggregate), dynamic_sizes[*] as "dynamicSizes": INDEX => DynamicSize }
        results { aggregate: RANKED_TENSOR }

        /// A tensor whose elements all have one value.
        SPLAT = "splat"
            .format("$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| Splat(op).dynamic_sizes().is_empty()))
            .name_results(name_after_op)
            .with(&Fold(fold_splat))
            .verify(shaped::check_dynamic_sizes);
    }

    /// A `tensor.generate`.
    Generate {
        operands { dynamic_extents[*] as "dynamicExtents": INDEX => DynamicSize }
        results { result: RANKED_TENSOR }
        regions { body }

        /// A tensor whose elements a region computes from their indices.
        GENERATE = "generate"
            .format("$dynamicExtents $body attr-dict `:` type($result)")
            .traits(&[Trait::RecursiveEffects, Trait::SingleBlock])
            .with(&SpeculatableIf(|op| op.num_operands() == 0 && !Generate(op).result().ty().shape().unwrap_or_default().contains(&0)))
            .name_results(|op, names| names.set(op.only_result(), "generated"))
            .with(&patterns![constant_sizes])
            .verify(|op| shaped::check_dynamic_sizes(op).and_then(|()| check_body(op)));
    }

    /// A `tensor.pad`.
    Pad {
        operands { source: RANKED_TENSOR, low[*]: INDEX, high[*]: INDEX }
        results { result: RANKED_TENSOR }
        attrs { static_low: I64ArrayAttr, static_high: I64ArrayAttr, nofold[?]: UnitAttr }
        regions { region }

        /// A tensor with elements added before and after each dimension, which a region computes from their indices.
        ///
        /// With `nofold`, it is kept even if it adds nothing. A negative amount is undefined behaviour.
        PAD = "pad"
            .format(
                "$source (`nofold` $nofold^)? custom<Padding>($low, $high, $static_low, $static_high)
                 $region attr-dict `:` type($source) `to` type($result)"
            )
            .directives(&[PADDING])
            .traits(&[Trait::RecursiveEffects, Trait::SingleBlock])
            .with(&SpeculatableIf(|op| Pad(op).padding().is_safe() && Pad(op).source().ty().static_shape().is_some()))
            .with(&InferType(|op| check_padding(op).map(|()| smallvec![Pad(op).padding().result_type(Pad(op).source().ty())])))
            .name_results(|op, names| names.set(op.only_result(), "padded"))
            .with(&Fold(padding::fold))
            .with(&patterns![padding::of_nothing, padding::of_cast, padding::before_cast, padding::constant_amounts, padding::of_padding, padding::of_slice_of_padding])
            .verify(verify_pad);
    }

    /// A `tensor.yield`.
    Yield {
        operands { value: ANY }

        /// Gives one element to a `tensor.generate` or a `tensor.pad`.
        YIELD = "yield"
            .format("$value attr-dict `:` type($value)")
            .traits(PURE)
            .traits(&[Trait::Terminator, Trait::ReturnLike])
            .parents(&["tensor.generate", "tensor.pad"]);
    }

    /// A `tensor.concat`.
    Concat {
        operands { inputs[*]: RANKED_TENSOR }
        results { result: RANKED_TENSOR }
        attrs { dim: I64Attr }

        /// Tensors one after another along a dimension. Their other sizes must be equal.
        CONCAT = "concat"
            .format("`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| op.operands().types().all(|ty| ty.static_shape().is_some())))
            .with(&InferType(|op| Concat(op).inferred_type().map(|ty| smallvec![ty])))
            .name_results(name_after_op)
            .with(&patterns![concat_of_one, concat_precise_inputs, concat_precise_result])
            .verify(verify_concat);
    }
}

/// `low[1, %n] high[0, 2]`
const PADDING: Directive = Directive {
    name: "Padding",
    parse: |p, draft| {
        p.expect_keyword("low")?;
        mixed::parse_into(p, draft, "low", "static_low")?;
        p.expect_keyword("high")?;
        mixed::parse_into(p, draft, "high", "static_high")
    },
    print: |p, op| {
        let Padding { low, high } = Pad(op).padding();
        mixed::print(p, "low[", "]", op.ir(), &low);
        mixed::print(p, " high[", "]", op.ir(), &high);
    },
};

/// How many elements a `tensor.pad` adds to each dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Padding {
    /// Before the source.
    pub low: MixedList,
    /// After it.
    pub high: MixedList,
}

impl Padding {
    /// Describes a `tensor.pad`. The region takes the indices, and ends with a `tensor.yield`.
    pub fn build(&self, ctx: &Context, source: ValueId, region: RegionId) -> OpState {
        self.state(ctx, source).region(region)
    }

    pub(crate) fn state(&self, ctx: &Context, source: ValueId) -> OpState {
        let mut state = OpState::new(&PAD, Loc::UNKNOWN);
        state.push_operand_group(&[source]);
        mixed::add_to(&mut state, ctx, "static_low", &self.low);
        mixed::add_to(&mut state, ctx, "static_high", &self.high);
        state
    }

    /// The type of a padded tensor, as far as the numbers tell it.
    pub fn result_type(&self, source: Type<'_>) -> TypeId {
        let amounts = self
            .low
            .iter()
            .zip(&self.high)
            .map(|(low, high)| dynamic_sum(low.stored(), high.stored()));
        let sizes = source.shape().unwrap_or_default().iter().zip(amounts);
        let known = |size| if size < 0 { DYNAMIC } else { size };
        source.with_shape(
            &sizes.map(|(&size, added)| known(dynamic_sum(size, added))).collect::<Shape>(),
        )
    }

    fn is_safe(&self) -> bool {
        self.low.iter().chain(&self.high).all(|amount| matches!(amount, Mixed::Static(0..)))
    }
}

impl Pad<'_> {
    /// The amounts that the op adds.
    pub fn padding(self) -> Padding {
        Padding {
            low: mixed::join(self.static_low(), self.low()),
            high: mixed::join(self.static_high(), self.high()),
        }
    }
}

impl Concat<'_> {
    /// The most precise type that the inputs give, or an error if they do not fit together.
    pub fn inferred_type(self) -> Result<TypeId> {
        let (op, mut types) = (self.0, self.inputs().types());
        let first = types.next().ok_or_else(|| op.error("needs at least one input"))?;
        let mut shape = Shape::from(first.shape().unwrap_or_default());
        let axis = usize::try_from(self.dim()).ok().filter(|&axis| axis < shape.len());
        let axis = axis.ok_or_else(|| {
            op.error(format_args!("joins dimension {}, which '{first}' lacks", self.dim()))
        })?;
        for ty in types {
            ensure!(
                op,
                ty.element() == first.element() && ty.rank() == first.rank(),
                "joins '{first}' and '{ty}', but needs one rank and one element type"
            );
            for (index, (size, &own)) in
                shape.iter_mut().zip(ty.shape().unwrap_or_default()).enumerate()
            {
                match *size {
                    _ if index == axis => *size = dynamic_sum(*size, own),
                    DYNAMIC => *size = own,
                    _ => ensure!(
                        op,
                        own == DYNAMIC || own == *size,
                        "has inputs of sizes {size} and {own} in dimension {index}"
                    ),
                }
            }
        }
        Ok(first.with_shape(&shape))
    }
}

/// The value that the body of a `tensor.generate` or a `tensor.pad` yields.
pub(crate) fn yielded(op: Op<'_>) -> Option<Value<'_>> {
    Some(op.region(0).entry()?.last_op()?.cast::<Yield<'_>>()?.value())
}

fn check_body(op: Op<'_>) -> Result {
    let (ty, arguments) = (op.only_result().ty(), op.region(0).arguments());
    ensure!(
        op,
        Some(arguments.len()) == ty.rank() && arguments.types().all(Type::is_index),
        "needs a region with one argument of type 'index' for each dimension of '{ty}'"
    );
    ensure!(
        op,
        yielded(op).is_some_and(|value| value.ty() == ty.element()),
        "needs a region that ends with a 'tensor.yield' of '{}'",
        ty.element()
    );
    Ok(())
}

fn check_padding(op: Op<'_>) -> Result {
    let (pad, rank) = (Pad(op), Pad(op).source().ty().rank().unwrap_or(0));
    mixed::check(op, "low amount", pad.static_low(), pad.low(), rank)?;
    mixed::check(op, "high amount", pad.static_high(), pad.high(), rank)
}

fn verify_pad(op: Op<'_>) -> Result {
    check_padding(op)?;
    let (from, to) = (Pad(op).source().ty(), Pad(op).result().ty());
    let wanted = op.ctx().ty(Pad(op).padding().result_type(from));
    ensure!(
        op,
        wanted.element() == to.element() && wanted.admits_shape(to.shape().unwrap_or_default()),
        "has type '{to}', but its padding of '{from}' gives '{wanted}'"
    );
    check_body(op)
}

fn verify_concat(op: Op<'_>) -> Result {
    let (wanted, ty) = (op.ctx().ty(Concat(op).inferred_type()?), Concat(op).result().ty());
    ensure!(
        op,
        wanted.element() == ty.element() && wanted.has_compatible_shape(ty),
        "has type '{ty}', but its inputs give '{wanted}'"
    );
    Ok(())
}
