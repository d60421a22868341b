//! The bodies of named ops.
//!
//! A body is first described as a [`Recipe`], which can then be built, or compared with the region that an op has.

use smallvec::SmallVec;
use tilir_arith as arith;
use tilir_ir::num::FloatFormat;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::FoldResult;
use tilir_ir::{AttrClass, TypeIds, ValueIds};
use tilir_math as math;

use crate::ElementwiseKind::{self, *};
use crate::structured::element_type;
use crate::{INDEX, TypeFn, YIELD};

/// The interface of an op whose body follows from its name, its attributes and its element types. Unless a case says
/// otherwise, inputs are first converted to the type of the output.
#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// The input as it is.
    Forward,
    /// The input.
    Convert,
    /// `out + a * b`
    Product,
    /// `out + (a - a_zero) * (b - b_zero)`
    QuantizedProduct,
    /// `out + (a * a_scale) * (b * b_scale)`
    ScaledProduct,
    /// The function of the output and the first of two inputs.
    Pool(ElementwiseKind),
    /// The function of the inputs as they are.
    Apply(ElementwiseKind),
    /// As `Apply`, with the function in the attribute `kind`.
    OfKind,
    /// Two rounds of a linear congruential generator, scaled to a range.
    Random,
}

/// A value of a recipe: an argument, or the result of a step.
type Register = usize;

/// An op of a recipe. Tilir does not declare the complex dialect, so its ops have only names.
#[derive(Clone, Copy)]
enum Scalar {
    Declared(&'static OpDef),
    Complex(&'static str),
}

struct Instruction {
    op: Scalar,
    operands: SmallVec<[Register; 3]>,
    /// The op's first attribute.
    attr: Option<AttrId>,
}

struct Recipe<'a> {
    ctx: &'a Context,
    /// The type of each register.
    types: SmallVec<[TypeId; 12]>,
    instructions: SmallVec<[Instruction; 4]>,
    is_unsigned: bool,
}

impl Body {
    /// The number of inputs. `attr` finds an inherent attribute of the op.
    pub(crate) fn arity<'a>(self, attr: &dyn Fn(&str) -> Option<Attr<'a>>) -> usize {
        match self {
            Self::Forward | Self::Convert => 1,
            Self::Product | Self::Pool(_) => 2,
            Self::Random => 3,
            Self::QuantizedProduct | Self::ScaledProduct => 4,
            Self::Apply(kind) => kind.arity(),
            Self::OfKind => {
                attr("kind").and_then(ElementwiseKind::decode).map_or(1, |it| it.arity())
            }
        }
    }

    /// The recipe for these element types and its result, unless there is none.
    fn recipe<'a>(
        self,
        ctx: &'a Context,
        types: &[TypeId],
        attr: &dyn Fn(&str) -> Option<Attr<'a>>,
    ) -> Option<(Recipe<'a>, Register)> {
        let out = self.arity(attr);
        let ty = *types.get(out).filter(|_| types.len() == out + 1)?;
        let is_unsigned = matches!(self, Self::Pool(MaxUnsigned | MinUnsigned))
            || attr("cast").and_then(TypeFn::decode) == Some(TypeFn::CastUnsigned);
        let mut r = Recipe { ctx, types: types.into(), instructions: SmallVec::new(), is_unsigned };
        let result = match self {
            Self::Forward => 0,
            Self::Convert => r.convert(0, ty)?,
            Self::Product => r.accumulate(out, |r, side| r.convert(side, ty))?,
            Self::QuantizedProduct => r.accumulate(out, |r, side| {
                let operands = [r.convert(side, ty)?, r.convert(side + 2, ty)?];
                r.apply(Sub, &operands)
            })?,
            Self::ScaledProduct => {
                r.accumulate(out, |r, side| r.scale(2 * side, 2 * side + 1, ty))?
            }
            Self::Pool(kind) => {
                let input = r.convert(0, ty)?;
                r.apply(kind, &[out, input])?
            }
            Self::Apply(kind) => r.apply(kind, &[0, 1, 2][..out])?,
            Self::OfKind => r.apply(ElementwiseKind::decode(attr("kind")?)?, &[0, 1, 2][..out])?,
            Self::Random => r.random(ty)?,
        };
        (r.types[result] == ty).then_some((r, result))
    }
}

impl<'a> Recipe<'a> {
    fn ty(&self, register: Register) -> Type<'a> {
        self.ctx.ty(self.types[register])
    }

    fn push(
        &mut self,
        op: Scalar,
        operands: &[Register],
        attr: Option<AttrId>,
        ty: TypeId,
    ) -> Register {
        self.instructions.push(Instruction { op, operands: operands.into(), attr });
        self.types.push(ty);
        self.types.len() - 1
    }

    fn op(&mut self, def: &'static OpDef, operands: &[Register], ty: TypeId) -> Register {
        self.push(Scalar::Declared(def), operands, None, ty)
    }

    fn constant(&mut self, value: AttrId) -> Option<Register> {
        let ty = self.ctx.attr(value).ty()?.id();
        Some(self.push(Scalar::Declared(&arith::CONSTANT), &[], Some(value), ty))
    }

    /// `out + factor(0) * factor(1)`
    fn accumulate(
        &mut self,
        out: Register,
        factor: impl Fn(&mut Self, usize) -> Option<Register>,
    ) -> Option<Register> {
        let factors = [factor(self, 0)?, factor(self, 1)?];
        let product = self.apply(Mul, &factors)?;
        self.apply(Add, &[out, product])
    }

    fn scale(&mut self, value: Register, scale: Register, to: TypeId) -> Option<Register> {
        let is_narrow =
            self.ty(value).is_float() && self.ty(value).width() < self.ctx.ty(to).width();
        if is_narrow && self.ty(scale).as_float() == Some(FloatFormat::F8E8M0FNU) {
            return Some(self.op(&arith::SCALING_EXTF, &[value, scale], to));
        }
        let factors = [self.convert(value, to)?, self.convert(scale, to)?];
        self.apply(Mul, &factors)
    }

    fn convert(&mut self, value: Register, to: TypeId) -> Option<Register> {
        let (from, target) = (self.ty(value), self.ctx.ty(to));
        let by_sign = |signed, unsigned| if self.is_unsigned { unsigned } else { signed };
        let grows = from.width().cmp(&target.width());
        let def: &'static OpDef = match (class(from), class(target)) {
            _ if from == to => return Some(value),
            (Class::Integer, Class::Integer) if from.is_index() || target.is_index() => {
                &arith::INDEX_CAST
            }
            (Class::Integer, Class::Integer) if grows.is_lt() => {
                by_sign(&arith::EXTSI, &arith::EXTUI)
            }
            (Class::Integer, Class::Integer) => &arith::TRUNCI,
            _ if from.is_index() || target.is_index() => return None,
            (Class::Integer, Class::Float) => by_sign(&arith::SITOFP, &arith::UITOFP),
            (Class::Float, Class::Integer) => by_sign(&arith::FPTOSI, &arith::FPTOUI),
            (Class::Float, Class::Float) if grows.is_lt() => &arith::EXTF,
            (Class::Float, Class::Float) if grows.is_gt() => &arith::TRUNCF,
            (Class::Float, Class::Float) => &arith::CONVERTF,
            _ => return None,
        };
        Some(self.op(def, &[value], to))
    }

    fn apply(&mut self, kind: ElementwiseKind, operands: &[Register]) -> Option<Register> {
        let same = &operands[usize::from(kind == Select)..];
        let ty = self.ty(same[0]);
        if same.iter().any(|&operand| self.ty(operand) != ty) {
            return None;
        }
        let def: &'static OpDef = match (kind, class(ty)) {
            (Select, _) if self.types[operands[0]] == TypeId::I1 => &arith::SELECT,
            (Reciprocal, Class::Float) => {
                let one = self.constant(self.ctx.float_attr(ty.id(), 1.0))?;
                return self.apply(Div, &[one, operands[0]]);
            }
            (Square, Class::Float) => return self.apply(Mul, &[operands[0]; 2]),
            (_, Class::Float) => float_op(kind)?,
            (Add, _) if ty == TypeId::I1 => &arith::ORI,
            (Mul, _) if ty == TypeId::I1 => &arith::ANDI,
            (Sub | Div | DivUnsigned, _) if ty == TypeId::I1 => return None,
            (_, Class::Integer) => integer_op(kind)?,
            (_, Class::Complex) => {
                return Some(self.push(
                    Scalar::Complex(complex_op(kind)?),
                    operands,
                    None,
                    ty.id(),
                ));
            }
            (_, Class::Other) => return None,
        };
        Some(self.op(def, operands, ty.id()))
    }

    /// The operands are the minimum, the maximum and the seed.
    fn random(&mut self, ty: TypeId) -> Option<Register> {
        let (ctx, [min, max, mut state]) = (self.ctx, [0, 1, 2]);
        let integer = |r: &mut Self, value, ty| {
            let constant = r.constant(ctx.int_attr(TypeId::I64, value))?;
            r.convert(constant, ty)
        };
        let position = |r: &mut Self, dimension| {
            let dimension = Some(ctx.int_attr(TypeId::I64, dimension));
            let index = r.push(Scalar::Declared(&INDEX), &[], dimension, TypeId::INDEX);
            r.convert(index, TypeId::I32)
        };
        let offset = integer(self, i32::MAX.into(), TypeId::F64)?;
        let (column, row) = (position(self, 1)?, position(self, 0)?);
        for position in [row, column] {
            state = self.apply(Add, &[position, state])?;
            for (kind, number) in [(Mul, 1_103_515_245), (Add, 12345)] {
                let number = integer(self, number, TypeId::I32)?;
                state = self.apply(kind, &[state, number])?;
            }
        }
        let state = self.convert(state, TypeId::F64)?;
        let (state, range) = (self.apply(Add, &[offset, state])?, self.apply(Sub, &[max, min])?);
        let unit = self.constant(ctx.float_attr(TypeId::F64, 2.328_306_4e-10))?;
        let step = self.apply(Mul, &[range, unit])?;
        let scaled = self.apply(Mul, &[state, step])?;
        let number = self.apply(Add, &[scaled, min])?;
        self.convert(number, ty)
    }

    fn build(&self, b: &mut Builder<'_>, arguments: &[ValueId], result: Register) {
        let mut values = ValueIds::from(arguments);
        for (instruction, &ty) in self.instructions.iter().zip(&self.types[arguments.len()..]) {
            let mut state = match instruction.op {
                Scalar::Declared(def) => OpState::new(def, b.loc),
                Scalar::Complex(name) => complex_state(self.ctx, name, b.loc),
            };
            if instruction.attr.is_some() {
                state.slots[0] = instruction.attr;
            }
            state.operands.extend(instruction.operands.iter().map(|&operand| values[operand]));
            values.push(b.create_value(state.results(&[ty])));
        }
        b.create(YIELD::build(&[values[result]]));
    }

    /// Constants may be anywhere, since folding moves them out of the body.
    fn describes(&self, body: Block<'_>, result: Register) -> bool {
        let mut values: SmallVec<[_; 12]> = body.arguments().map(FoldResult::from).collect();
        let mut ops = body.ops().filter(|op| !op.is(&arith::CONSTANT));
        let takes = |op: Op<'_>, values: &[FoldResult], registers: &[Register]| {
            let given =
                |operand: Value<'_>| operand.constant().map_or(operand.into(), FoldResult::from);
            op.operands().map(given).eq(registers.iter().map(|&register| values[register]))
        };
        for instruction in &self.instructions {
            if let Some(constant) = instruction.attr {
                values.push(constant.into());
                continue;
            }
            let Some(op) = ops.next().filter(|op| op.num_results() == 1) else { return false };
            let is_same_op = match instruction.op {
                Scalar::Declared(def) => {
                    op.is(def) && !(0..def.slot_count()).any(|it| op.has_explicit(it))
                }
                Scalar::Complex(name) => op.name() == name,
            };
            if !is_same_op
                || !takes(op, &values, &instruction.operands)
                || op.result(0).type_id() != self.types[values.len()]
            {
                return false;
            }
            values.push(op.result(0).into());
        }
        ops.next().is_some_and(|end| end.is(&YIELD) && takes(end, &values, &[result]))
    }
}

#[derive(Clone, Copy)]
enum Class {
    /// A signless integer or `index`.
    Integer,
    Float,
    Complex,
    Other,
}

fn class(ty: Type<'_>) -> Class {
    match ty.kind() {
        _ if ty.is_signless() || ty.is_index() => Class::Integer,
        _ if ty.is_float() => Class::Float,
        TypeKind::Complex { .. } => Class::Complex,
        _ => Class::Other,
    }
}

fn float_op(kind: ElementwiseKind) -> Option<&'static OpDef> {
    Some(match kind {
        Exp => &math::EXP,
        Log => &math::LOG,
        Abs => &math::ABSF,
        Ceil => &math::CEIL,
        Floor => &math::FLOOR,
        Negf => &arith::NEGF,
        Round => &math::ROUND,
        Sqrt => &math::SQRT,
        Rsqrt => &math::RSQRT,
        Tanh => &math::TANH,
        Erf => &math::ERF,
        Sin => &math::SIN,
        Cos => &math::COS,
        Tan => &math::TAN,
        Acos => &math::ACOS,
        Acosh => &math::ACOSH,
        Asin => &math::ASIN,
        Asinh => &math::ASINH,
        Atan => &math::ATAN,
        Atanh => &math::ATANH,
        Log10 => &math::LOG10,
        Log1p => &math::LOG1P,
        Log2 => &math::LOG2,
        Add => &arith::ADDF,
        Sub => &arith::SUBF,
        Mul => &arith::MULF,
        Div => &arith::DIVF,
        MaxSigned => &arith::MAXIMUMF,
        MinSigned => &arith::MINIMUMF,
        Powf => &math::POWF,
        Reciprocal | Square | DivUnsigned | MaxUnsigned | MinUnsigned | Select => return None,
    })
}

fn integer_op(kind: ElementwiseKind) -> Option<&'static OpDef> {
    Some(match kind {
        Add => &arith::ADDI,
        Sub => &arith::SUBI,
        Mul => &arith::MULI,
        Div => &arith::DIVSI,
        DivUnsigned => &arith::DIVUI,
        MaxSigned => &arith::MAXSI,
        MinSigned => &arith::MINSI,
        MaxUnsigned => &arith::MAXUI,
        MinUnsigned => &arith::MINUI,
        _ => return None,
    })
}

fn complex_op(kind: ElementwiseKind) -> Option<&'static str> {
    Some(match kind {
        Add => "complex.add",
        Sub => "complex.sub",
        Mul => "complex.mul",
        Div => "complex.div",
        _ => return None,
    })
}

fn complex_state(ctx: &Context, name: &str, loc: Loc) -> OpState {
    let fastmath =
        ctx.named("fastmath", arith::FastMathFlags::encode(ctx, arith::FastMathFlags::NONE));
    let mut state = OpState::unregistered(ctx.string_attr(name), loc);
    state.slots[1] = Some(ctx.dictionary_attr(&[fastmath]));
    state
}

/// The types that a body gets for these operands.
pub(crate) fn element_types(ir: &Ir, operands: impl Iterator<Item = ValueId>) -> TypeIds {
    operands.map(|operand| element_type(ir.value(operand)).id()).collect()
}

/// Gives a named op, which has its operands and attributes, the region that its text leaves out. If the op cannot
/// compute on these operands, that is an error, and the region gets an empty block.
pub(crate) fn add_implied_body(ir: &mut Ir, state: &mut OpState) -> Result {
    let (ctx, types) = (ir.ctx().clone(), element_types(ir, state.operands.iter().copied()));
    let region = ir.create_region();
    let block = ir.add_block(region, &types, state.loc);
    state.regions.push(region);

    let body = state.def.interface::<Body>().ok_or_else(|| state.error("implies no body"))?;
    let attr = |name: &str| state.slots[state.def.slot_of(name)?].map(|attr| ctx.attr(attr));
    let Some((recipe, result)) = body.recipe(&ctx, &types, &attr) else {
        return Err(state.error(why_no_body(&ctx, body.arity(&attr), &types)));
    };
    let arguments = ir.block(block).arguments().ids();
    recipe.build(&mut ir.builder(Position::End(block), state.loc), &arguments, result);
    Ok(())
}

fn why_no_body(ctx: &Context, inputs: usize, types: &[TypeId]) -> String {
    match types.split_last() {
        Some((&output, given)) if given.len() == inputs => format!(
            "cannot compute elements of type '{}' from {}",
            ctx.ty(output),
            tilir_ir::joined(given.iter().map(|&ty| format!("'{}'", ctx.ty(ty))), ", ")
        ),
        _ => format!(
            "has {}, but needs {} and an output",
            counted(types.len(), "operand"),
            counted(inputs, "input")
        ),
    }
}

/// Whether a named op was given, in generic form, another body than its name implies. The body is what counts.
///
/// That of `linalg.fill_rng_2d` is trusted, since folding changes it.
pub(crate) fn has_own_body(op: Op<'_>) -> bool {
    let Some(body) = op.def().interface::<Body>() else { return false };
    let Some(block) = op.region(0).entry() else { return true };
    let attr = |name: &str| op.slot(op.def().slot_of(name)?);
    body.recipe(op.ctx(), &block.arguments().type_ids(), &attr).is_none_or(|(recipe, result)| {
        !matches!(body, Body::Random) && !recipe.describes(block, result)
    })
}
