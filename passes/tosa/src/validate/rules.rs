//! The conditions of the specification that the verifier leaves to validation: operands that must be
//! constant, and the ERROR_IF rules. Those about shapes are in [`tilir_tosa::shapes`].

use tilir_ir::prelude::*;
use tilir_tosa::shapes::Strictness;
use tilir_tosa::target::{Extension, Feature, Profile};
use tilir_tosa::{
    Opcode, Role, RoundingMode, constant_elements, ops, scalar_integer, shape_values, shapes,
};

use super::known_shapes::{KnownOperands, KnownShapes};
use super::{Check, ViolationKind};

/// The name of an operand, counted from the end since only leading operands are ever lists.
fn operand_name(op: Op<'_>, index: usize) -> &'static str {
    let declared = op.def().signature.operands;
    declared[declared.len() - (op.num_operands() - index)].name
}

/// The first shape operand that has a -1 where MLIR lets it stand for a value that follows from the others.
pub(crate) fn implied_operand(op: Op<'_>, opcode: Opcode) -> Option<usize> {
    opcode
        .positions(op, Role::ImpliedExtent)
        .find(|&index| shape_values(op.operand(index)).is_some_and(|values| values.contains(&-1)))
}

impl Check<'_> {
    #[inline]
    pub(super) fn constant_operands(&mut self, opcode: Opcode) {
        if !self.target.has(Feature::Extension(Extension::Dynamic)) {
            for index in opcode.positions(self.op, Role::Constant) {
                if self.op.operand(index).constant().is_none() {
                    self.report(ViolationKind::NotConstant(operand_name(self.op, index)));
                }
            }
        }
    }

    #[inline]
    pub(super) fn conditions(&mut self, opcode: Opcode) {
        let op = self.op;
        self.features(opcode);
        if let Some(index) = implied_operand(op, opcode) {
            return self.report(ViolationKind::Implied(operand_name(op, index)));
        }
        let own = match opcode {
            Opcode::Mul => mul_shift(op),
            Opcode::Table => table_length(op),
            Opcode::Rescale => rescale_flags(op),
            Opcode::Resize => resize_ranges(op, self.shapes),
            Opcode::Scatter => distinct_indices(op),
            Opcode::CondIf | Opcode::WhileLoop => isolated_graphs(op),
            _ => Ok(()),
        };
        if let Err(error) = own.and_then(|()| self.exact_shapes(opcode)) {
            self.report(ViolationKind::Condition(error));
        }
    }

    #[inline]
    fn exact_shapes(&self, opcode: Opcode) -> Result {
        if !has_stricter_shapes(opcode) {
            return Ok(());
        }
        shapes::check(
            self.op,
            opcode,
            &KnownOperands(self.op, self.shapes),
            Strictness::Specification,
        )
    }

    /// The attributes and forms that only some targets have.
    #[inline]
    fn features(&mut self, opcode: Opcode) {
        let op = self.op;
        match opcode {
            Opcode::Rescale => match ops::Rescale(op).rounding_mode() {
                RoundingMode::Double => {
                    self.require(Feature::Extension(Extension::DoubleRound), "DOUBLE_ROUND")
                }
                RoundingMode::Inexact => {
                    self.require(Feature::Extension(Extension::InexactRound), "INEXACT_ROUND")
                }
                RoundingMode::Single => {}
            },
            Opcode::Cast if ops::Cast(op).input_unsigned() => {
                self.require(Feature::Draft, "'input_unsigned'")
            }
            Opcode::MatMul if self.options.strict_op_spec_alignment && !is_plain_product(op) => {
                self.require(Feature::Draft, "a rank other than 3, or a broadcast batch")
            }
            // On narrower types, the signature asks for the profile already.
            Opcode::ArithmeticRightShift
                if ops::ArithmeticRightShift(op).round()
                    && op.only_result().ty().element() == TypeId::I64 =>
            {
                self.require(Feature::Profile(Profile::Int), "'round'");
            }
            _ => {}
        }
    }
}

/// Whether an op's shape rule asks more than the verifier did. It does not for the most common ops.
const fn has_stricter_shapes(opcode: Opcode) -> bool {
    use Opcode::*;
    !matches!(opcode, Add | Sub | Mul | Maximum | Minimum | Clamp | Rescale | Transpose)
}

/// Whether a matrix product has the form of TOSA 1.0: rank 3, and one batch size.
pub(crate) fn is_plain_product(op: Op<'_>) -> bool {
    let matmul = ops::MatMul(op);
    let shapes = [matmul.a(), matmul.b(), matmul.output()].map(|value| value.ty().shape());
    let mut batches = shapes.iter().flatten().map(|dims| dims[0]).filter(|&batch| batch != DYNAMIC);
    let first = batches.next();
    shapes.iter().flatten().all(|dims| dims.len() == 3) && batches.all(|batch| Some(batch) == first)
}

fn mul_shift(op: Op<'_>) -> Result {
    let mul = ops::Mul(op);
    let Some(shift @ (..=-1 | 1..)) = scalar_integer(mul.shift()) else { return Ok(()) };
    let element = mul.input1().ty().element();
    ensure!(
        op,
        element == TypeId::I32,
        "has a shift of {shift}, but '{element}' takes only 0; other shifts are for 'i32'"
    );
    ensure!(op, (0..64).contains(&shift), "has a shift of {shift}, but needs one from 0 to 63");
    Ok(())
}

fn table_length(op: Op<'_>) -> Result {
    let (element, table) = (ops::Table(op).input1().ty().element(), ops::Table(op).table());
    let expected = if element == TypeId::I8 { 256 } else { 513 };
    let length = table.ty().element_count().unwrap_or(expected);
    ensure!(
        op,
        length == expected,
        "has a table of length {length}, but an input of '{element}' needs length {expected}"
    );
    Ok(())
}

fn rescale_flags(op: Op<'_>) -> Result {
    let rescale = ops::Rescale(op);
    let (input, output) =
        (rescale.input().ty().storage_element(), rescale.output().ty().storage_element());
    ensure!(
        op,
        !(rescale.scale32() && input.width() == Some(48)),
        "has 'scale32', but an input of '{input}' needs a 16-bit multiplier"
    );
    let doubles = rescale.rounding_mode() == RoundingMode::Double;
    ensure!(
        op,
        rescale.scale32() || !doubles,
        "has DOUBLE_ROUND with a 16-bit multiplier, but that mode needs 'scale32'"
    );
    let flag = match (rescale.input_unsigned(), rescale.output_unsigned()) {
        (false, false) => return Ok(()),
        (true, false) => "input_unsigned",
        (false, true) => "output_unsigned",
        (true, true) => return Err(op.error(
            "has both 'input_unsigned' and 'output_unsigned', but only one side may be unsigned",
        )),
    };
    let is_narrow = input.width().max(output.width()) <= Some(16);
    ensure!(
        op,
        is_narrow,
        "has '{flag}' from '{input}' to '{output}', but then neither side may have more than 16 bits"
    );
    Ok(())
}

fn resize_ranges(op: Op<'_>, shapes: &KnownShapes) -> Result {
    const LARGEST_EXTENT: i64 = 16383;
    const LARGEST_NUMERATOR: i64 = 1 << 11;
    let resize = ops::Resize(op);
    for ty in [resize.input().ty(), resize.output().ty()] {
        let fits = ty.shape().is_none_or(|dims| dims[1].max(dims[2]) <= LARGEST_EXTENT);
        ensure!(
            op,
            fits,
            "has an image of type '{ty}', but its height and width may be at most {LARGEST_EXTENT}"
        );
    }
    let Some(scale) = shapes.values(resize.scale()) else { return Ok(()) };
    for (axis, name) in ["height", "width"].into_iter().enumerate() {
        let (numerator, denominator) = (scale[2 * axis], scale[2 * axis + 1]);
        let is_allowed = (1..=LARGEST_NUMERATOR).contains(&numerator)
            && (1..16 * numerator).contains(&denominator);
        ensure!(
            op,
            is_allowed,
            "scales the {name} by {numerator}/{denominator}, but needs a numerator from 1 to {LARGEST_NUMERATOR} and a ratio above 1/16"
        );
        let ranges = [
            ("offset", resize.offset(), -numerator..16 * numerator),
            ("border", resize.border(), -16 * numerator..numerator),
        ];
        for (what, operand, range) in ranges {
            let Some(value) = shapes.values(operand).map(|values| values[axis]) else { continue };
            ensure!(
                op,
                range.contains(&value),
                "has the {what} {value} for the {name}, but that scale allows {} to {}",
                range.start,
                range.end - 1
            );
        }
    }
    Ok(())
}

fn distinct_indices(op: Op<'_>) -> Result {
    let Some(indices) = constant_elements(ops::Scatter(op).indices()) else { return Ok(()) };
    let (Some(&[_, per_batch @ (2..)]), Some(stored)) =
        (indices.ty().shape(), indices.stored_i64s())
    else {
        return Ok(());
    };
    let mut stored: Vec<_> = stored.collect();
    let repeated = stored.chunks_mut(per_batch as usize).position(|batch| {
        batch.sort_unstable();
        indices.is_splat() || batch.windows(2).any(|pair| pair[0] == pair[1])
    });
    repeated.map_or(Ok(()), |batch| {
        Err(op.error(format_args!(
            "repeats an index in batch {batch}, but each row may be written only once"
        )))
    })
}

fn isolated_graphs(op: Op<'_>) -> Result {
    for (graph, declared) in op.regions().zip(op.def().signature.regions) {
        let is_inside = |value: Value<'_>| {
            value.block().and_then(Block::region).is_some_and(|home| graph.contains(home))
        };
        for top in graph.ops() {
            let mut walk = top.walk();
            while let Some(inner) = walk.next() {
                ensure!(
                    op,
                    inner.operands().all(is_inside),
                    "uses a value from outside in its '{}', but a graph gets all its inputs through 'input_list'",
                    declared.name
                );
                if Opcode::of(inner).is_some() {
                    // Nested control flow gets its own check.
                    walk.skip_regions();
                }
            }
        }
    }
    Ok(())
}
