//! The declarations of the dialect's types. Those of [`Quantized`] have MLIR's parameters, which
//! bytecode and bindings use.

use tilir_ir::Part;
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;

use crate::types::{
    Parameters, Quantized, Scheme, Storage, check_range, checked_axis, checked_block_size,
    expressed_format,
};
use crate::{parse, print};

/// Two splats could stand for any number of blocks.
const MAX_BLOCKS: u64 = 1 << 24;

types! {
    pub(crate) static QUANTIZED in "quant";

    impl Quantized {
        /// A stored number that stands for a real one in a way that is not said, as in `!quant.any<i8:f32>`.
        ANY = "any" for (Quantized { storage, expressed, scheme: Scheme::Any }) in ctx {
            /// 1 if the storage is signed.
            flags: u32 => storage.flags(ctx),
            storage_type: TypeId => storage.flagged_type(ctx),
            expressed as "expressed_type": Option<TypeId>,
            min as "storage_type_min": i64 => *storage.range.start(),
            max as "storage_type_max": i64 => *storage.range.end(),
        }
        new ({
            expressed.map(|ty| expressed_format(ctx.ty(ty))).transpose()?;
            let storage = Storage::from_flags(flags, ctx.ty(storage_type), [min, max])?;
            Quantized { storage, expressed, scheme: Scheme::Any }
        })
        .parse(|p| p.enclosed("<", ">", parse::any))
        .print(print::quantized);

        /// A stored `x` that stands for `(x - zero_point) * scale`, as in `!quant.uniform<i8:f32, 0.5:3>`.
        PER_TENSOR = "uniform" for (Quantized { storage, expressed, scheme: Scheme::PerTensor(own) }) in ctx {
            /// 1 if the storage is signed.
            flags: u32 => storage.flags(ctx),
            storage_type: TypeId => storage.flagged_type(ctx),
            expressed_type: TypeId => expressed.expect("a uniform type has one"),
            scale: ApFloat => own.scale,
            zero_point: i64 => own.zero_point,
            min as "storage_type_min": i64 => *storage.range.start(),
            max as "storage_type_max": i64 => *storage.range.end(),
        }
        new ({
            let storage = Storage::from_flags(flags, ctx.ty(storage_type), [min, max])?;
            let format = expressed_format(ctx.ty(expressed_type))?;
            let scheme = Scheme::PerTensor(Parameters::new(scale.to_f64(), zero_point, format)?);
            Quantized { storage, expressed: Some(expressed_type), scheme }
        })
        .parse(|p| p.enclosed("<", ">", parse::uniform))
        .print(print::quantized);

        /// A uniform type with a scale and a zero point for each index along an axis, as in
        /// `!quant.uniform<i8:f32:1, {0.5:3,0.25}>`.
        PER_AXIS = "uniform_per_axis"
        for (Quantized { storage, expressed, scheme: Scheme::PerAxis { axis, parameters } }) in ctx {
            /// 1 if the storage is signed.
            flags: u32 => storage.flags(ctx),
            storage_type: TypeId => storage.flagged_type(ctx),
            expressed_type: TypeId => expressed.expect("a uniform type has one"),
            scales: Vec<ApFloat> => parameters.iter().map(|own| own.scale).collect(),
            zero_points: Vec<i64> => parameters.iter().map(|own| own.zero_point).collect(),
            axis as "quantized_dimension": u32,
            min as "storage_type_min": i64 => *storage.range.start(),
            max as "storage_type_max": i64 => *storage.range.end(),
        }
        new ({
            let storage = Storage::from_flags(flags, ctx.ty(storage_type), [min, max])?;
            let parameters = paired(&scales, &zero_points, expressed_format(ctx.ty(expressed_type))?)?;
            let scheme = Scheme::PerAxis { axis: checked_axis(axis.into())?, parameters };
            Quantized { storage, expressed: Some(expressed_type), scheme }
        })
        .mnemonic("uniform")
        .parse(|p| p.enclosed("<", ">", parse::uniform))
        .print(print::quantized);

        /// A uniform type with a scale and a zero point for each block of a tensor, as in
        /// `!quant.uniform<i8:f32:{1:2}, {{0.5:3, 0.25}}>`.
        PER_BLOCK = "uniform_sub_channel"
        for (Quantized { storage, expressed, scheme: Scheme::PerBlock { blocks, shape, parameters } }) in ctx {
            /// 1 if the storage is signed.
            flags: u32 => storage.flags(ctx),
            storage_type: TypeId => storage.flagged_type(ctx),
            expressed_type: TypeId => expressed.expect("a uniform type has one"),
            /// A dense constant with an element for each block.
            scales: AttrId => dense_scales(ctx, shape, parameters),
            /// A dense constant of the same shape.
            zero_points: AttrId => dense_zero_points(ctx, storage, shape, parameters),
            axes as "quantized_dimensions": Vec<i64> => blocks.iter().map(|&(axis, _)| axis.into()).collect(),
            block_sizes: Vec<i64> => blocks.iter().map(|&(_, size)| size).collect(),
            min as "storage_type_min": i64 => *storage.range.start(),
            max as "storage_type_max": i64 => *storage.range.end(),
        }
        new ({
            let storage = Storage::from_flags(flags, ctx.ty(storage_type), [min, max])?;
            let format = expressed_format(ctx.ty(expressed_type))?;
            let (shape, mut parameters) = from_dense(ctx.attr(scales), ctx.attr(zero_points), format)?;
            parameters.iter_mut().for_each(|own| *own = own.for_block(format, storage.width(ctx)));
            let scheme = Scheme::PerBlock { blocks: blocks(&axes, &block_sizes)?, shape: shape.into(), parameters };
            Quantized { storage, expressed: Some(expressed_type), scheme }
        })
        .mnemonic("uniform")
        .parse(|p| p.enclosed("<", ">", parse::uniform))
        .print(print::quantized);
    }
    overrides {
        fn storage_type(&self) -> Option<TypeId> {
            Some(self.storage.element)
        }

        fn since(&self) -> Syntax {
            self.storage.since
        }

        fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
            self.storage.written.iter().chain(&self.expressed).for_each(|&ty| visit(Part::Type(ty)));
        }
    }
}

types! {
    pub(crate) static STRUCTS in "quant";

    /// A real number whose range has been measured, as in `!quant.calibrated<f32<-1.0:1.0>>`.
    Calibrated = "calibrated" {
        /// The float type.
        expressed as "expressed_type": TypeId,
        /// The least value, as an `f64`.
        min: ApFloat,
        /// The greatest value, as an `f64`.
        max: ApFloat,
    }
    .format("`<` $expressed_type `<` $min `` `:` `` $max `>` `>`")
    .verify(|ty, ctx| {
        expressed_format(ctx.ty(ty.expressed))?;
        check_range(ty.min.to_f64(), ty.max.to_f64())
    });

    /// A storage type whose numbers index a table, as in `!quant.quantile<ui1:f16, {-1.0,1.0}>`.
    Quantile = "quantile" {
        /// The type of the indices.
        storage as "storage_type": TypeId,
        /// The type of the table's values.
        expressed as "quantile_type": TypeId,
        /// The table, as `f64`s.
        values as "quantiles": Box<[ApFloat]>,
        /// The first and the last index that is used, if it is not all.
        range: Option<[i64; 2]>,
    }
    .parse(|p| p.enclosed("<", ">", parse::quantile))
    .print(print::quantile)
    .verify(Quantile::check)
    .since(Syntax::Llvm23);
}

impl Quantile {
    fn check(&self, ctx: &Context) -> Result<(), String> {
        let storage = ctx.ty(self.storage);
        for ty in [storage, ctx.ty(self.expressed)] {
            let is_number = ty.is_integer() || ty.is_float();
            ensure_valid!(is_number, "a quantile is made of integers and floats, not of '{ty}'")?;
        }
        let indices = match self.range {
            Some([min, max]) => {
                check_range(min, max).map(|()| u128::from(max.abs_diff(min)) + 1)?
            }
            None => 1 << storage.width().unwrap_or_default().min(64),
        };
        ensure_valid!(
            self.values.len() as u128 == indices,
            "the table has {}, but needs one for each of {indices} stored numbers",
            counted(self.values.len(), "value")
        )?;
        let is_finite = self.values.iter().all(ApFloat::is_finite);
        ensure_valid!(is_finite, "the table has a value that is not finite")
    }
}

fn paired(
    scales: &[ApFloat],
    zero_points: &[i64],
    expressed: FloatFormat,
) -> Result<Box<[Parameters]>, String> {
    ensure_valid!(
        !scales.is_empty() && scales.len() == zero_points.len(),
        "a quantized type has {} and {}, but needs as many of each, and at least one",
        counted(scales.len(), "scale"),
        counted(zero_points.len(), "zero point")
    )?;
    let pairs = scales.iter().zip(zero_points);
    pairs.map(|(scale, &point)| Parameters::new(scale.to_f64(), point, expressed)).collect()
}

fn blocks(axes: &[i64], sizes: &[i64]) -> Result<Box<[(u32, i64)]>, String> {
    ensure_valid!(axes.len() == sizes.len(), "each quantized dimension needs one block size")?;
    let pairs = axes.iter().zip(sizes);
    pairs.map(|(&axis, &size)| Ok((checked_axis(axis)?, checked_block_size(size)?))).collect()
}

/// The shape of the blocks, and the parameters of each.
fn from_dense<'a>(
    scales: Attr<'a>,
    zero_points: Attr<'a>,
    expressed: FloatFormat,
) -> Result<(&'a [i64], Box<[Parameters]>), String> {
    const WRONG: &str = "scales and zero points must be dense constants of one shape";
    let (scales, zero_points) = scales.as_dense().zip(zero_points.as_dense()).ok_or(WRONG)?;
    let shape = scales.ty().shape().filter(|shape| !shape.is_empty()).ok_or(WRONG)?;
    ensure_valid!(Some(shape) == zero_points.ty().shape(), "{WRONG}")?;
    ensure_valid!(
        scales.len() <= MAX_BLOCKS,
        "a quantized type has more than {MAX_BLOCKS} blocks"
    )?;
    let scales: Vec<_> = (0..scales.len() as usize).filter_map(|at| scales.float_at(at)).collect();
    let zero_points: Vec<_> = zero_points.i64s().into_iter().flatten().collect();
    Ok((shape, paired(&scales, &zero_points, expressed)?))
}

fn dense_scales(ctx: &Context, shape: &[i64], parameters: &[Parameters]) -> AttrId {
    let format = parameters.first().expect("there is a block").scale.format();
    let mut bytes = Vec::new();
    parameters.iter().for_each(|own| own.scale.write_le_bytes(&mut bytes));
    ctx.dense_attr(ctx.tensor_type(shape, ctx.float_type(format)), bytes).expect("the shape fits")
}

fn dense_zero_points(
    ctx: &Context,
    storage: &Storage,
    shape: &[i64],
    parameters: &[Parameters],
) -> AttrId {
    let ty = ctx.tensor_type(shape, ctx.int_type(storage.width(ctx)));
    let zero_points: Vec<_> = parameters.iter().map(|own| own.zero_point).collect();
    ctx.dense_from_i64s(ty, &zero_points).expect("the shape fits")
}
