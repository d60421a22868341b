//! The tiles of a convolution: how they are loaded, and unfolded into factors.

use tilir_ir::AttrClass;
use tilir_ir::interpret::Result;
use tilir_pto::device::{Model, Place, Register};
use tilir_pto::ops::*;
use tilir_pto::{
    AddressSpace, BLOCK_BYTES, ConvConfig, ConvLayout, ConvTileType, PadValue, SLayout, TileType,
    ViewType,
};

use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::{Axis, Region};
use crate::tile::Tile;
use crate::undefined::DEFINED;
use crate::view::{Extents, Pointer, View, dense_strides};

super::evaluations! {
    SET_FMATRIX | SET_IMG2COL_RPT | SET_IMG2COL_PADDING => |x| {
        set_registers(x, &x.tile(SetImageRegisters::OPERANDS.src)?);
        Ok(())
    },
    TIMG2COL => unfold,
}

/// For weights, how many output channels there is room for.
fn output_channels(image: &ConvTileType) -> Option<i64> {
    match (image.layout, &image.shape[..]) {
        (ConvLayout::FractalZ | ConvLayout::FractalZ3d, &[_, boxes, rows, _]) => Some(boxes * rows),
        (ConvLayout::FractalZ, &[_, _, _, channels, _]) => Some(channels),
        _ => None,
    }
}

/// The plain tile with the same bytes. Weights lie as a right factor does, and an image is just a row.
pub(super) fn as_tile_type(image: &ConvTileType) -> TileType {
    let Some(cols) = output_channels(image) else {
        return TileType::new(AddressSpace::Mat, 1, image.buffer_size, image.element);
    };
    let mut ty = TileType::new(
        AddressSpace::Mat,
        image.shape.iter().product::<i64>() / cols,
        cols,
        image.element,
    );
    ty.config.slayout = SLayout::ColMajor;
    ty
}

/// Copies a view into an image. If that has another layout, the channels are cut into blocks, and zeros fill the last.
pub(super) fn load_image(
    x: &mut Execution<'_, '_>,
    view: View,
    image: &ConvTileType,
    dst: &Tile,
) -> Result<()> {
    use ConvLayout::*;
    let source = x.type_of(TLoad::OPERANDS.src).downcast::<ViewType>().and_then(|ty| ty.layout);
    let source = source
        .and_then(|layout| ConvLayout::decode(x.op.ctx().attr(layout)))
        .expect("it is verified");
    let (block, dense) = (BLOCK_BYTES / dst.element.size as i64, dense_strides(&image.shape));
    let (mut sizes, mut from) = (view.shape, view.strides);
    if source == Ndc1hwc0 && sizes.len() < dense.len() {
        // The view leaves out the dimension within a block.
        sizes.push(block);
        from.push(1);
    }
    // For each dimension of the view, its stride in the image; for the channels, that of their blocks.
    let (channels, to): (usize, Extents) = match (source, image.layout) {
        (Nhwc, _) => (3, [0, 2, 3, 1].map(|at| dense[at])[..].into()),
        (Nchw, Nc1hwc0) => (1, dense[..4].into()),
        (Ncdhw, Ndc1hwc0) => (1, [0, 2, 1, 3, 4].map(|at| dense[at])[..].into()),
        (Nchw | Ncdhw, _) => {
            let filter = &sizes[sizes.len().saturating_sub(if source == Nchw { 2 } else { 3 })..];
            let step = block * output_channels(image).unwrap_or(1);
            let within = dense_strides(&[&[1], filter].concat())
                .into_iter()
                .map(|it| it.saturating_mul(step));
            (1, [block].into_iter().chain(within).collect())
        }
        _ => (dense.len() - 1, dense[..dense.len() - 1].iter().copied().chain([block]).collect()),
    };
    while sizes.len() < to.len() {
        sizes.insert(0, 1);
        from.insert(0, 0);
    }
    let (sizes, from) =
        (&sizes[sizes.len() - to.len()..], &from[from.len().saturating_sub(to.len())..]);

    let size = dst.element.size as i64;
    let region = |start: Pointer, strides: &[i64], channel_axis: &[(usize, i64)]| {
        let others = sizes.iter().zip(strides).enumerate().filter(|&(at, _)| at != channels).rev();
        let others = others.map(|(_, (&len, &stride))| (len as usize, stride.saturating_mul(size)));
        let rows = others.clone().fold(1, |rows: usize, (len, _)| rows.saturating_mul(len));
        let axes = [
            Axis::new(others, rows),
            Axis::new(channel_axis.iter().copied(), sizes[channels] as usize),
        ];
        Region { buffer: start.buffer, element: dst.element, base: start.address, axes }
    };
    let blocks = [(block as usize, size), (usize::MAX, to[channels].saturating_mul(size))];
    let place = region(Pointer { buffer: dst.buffer, address: dst.address }, &to, &blocks);
    let [rows, cols] = place.shape();
    let padded = cols.next_multiple_of(block as usize);
    if rows.saturating_mul(padded) > dst.storage_len() {
        let what = format_args!("loads {sizes:?} into an image of {:?}", image.shape);
        return Err(x.out_of_bounds(what));
    }
    let values =
        x.read(&region(view.start, from, &[(cols, from[channels].saturating_mul(size))]))?;
    x.write(&place, values)?;
    let rest = [rows, padded - cols];
    x.write(&place.window([0, cols], rest), dst.padding(PadValue::Zero, rest))
}

/// The registers that the op reads or writes, and whether it writes each.
fn registers(x: &Execution<'_, '_>) -> Vec<(Register, bool)> {
    let model = Model::on(x.op, x.arch());
    let registers = model.accesses().iter().filter_map(|it| match it.place {
        Place::Register(register) => Some((register, it.access.writes())),
        _ => None,
    });
    registers.collect()
}

fn set_registers(x: &mut Execution<'_, '_>, image: &Tile) {
    for (register, _) in registers(x).into_iter().filter(|&(_, writes)| writes) {
        x.state().image_registers.insert(register, image.image_config);
    }
}

/// The image's own configuration, with those parts replaced that the device takes from registers.
fn configuration(x: &mut Execution<'_, '_>, image: &Tile) -> Result<ConvConfig> {
    let ctx = x.op.ctx();
    let decode = |config: Option<_>| config.and_then(|it| ConvConfig::decode(ctx.attr(it)));
    let decode = |config| decode(config).unwrap_or_else(|| ConvConfig::new(ctx));
    set_registers(x, image);
    let mut config = decode(image.image_config);
    for (register, _) in registers(x) {
        let Some(set) = x.state().image_registers.get(&register).copied().map(decode) else {
            return Err(x.error(format_args!("reads {register}, which no op has set")));
        };
        match register {
            Register::ImagePadding => config.pad_value = set.pad_value,
            Register::ImageRepeat => {
                (config.repeat_time, config.dst_mposition) = (set.repeat_time, set.dst_mposition)
            }
            _ => {
                (config.fmap_h, config.fmap_w, config.pad_list) =
                    (set.fmap_h, set.fmap_w, set.pad_list)
            }
        }
    }
    Ok(config)
}

/// Each row of `dst` is a position of the filter. Its columns go through the channels of a block, then the filter's
/// columns and rows, and then the blocks.
fn unfold(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TImg2col::OPERANDS;
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    let start =
        |key| x.optional(key).map_or(Ok(0), |key| x.int(key).map(|it| i64::from(it as u16)));
    let (first_row, first_col) = (start(keys.pos_m)?, start(keys.pos_k)?);
    let (config, block) = (configuration(x, &src)?, BLOCK_BYTES / src.element.size as i64);
    if config.transpose
        || config.repeat_time != 1
        || config.dst_mposition != 0
        || config.channel_size % block != 0
    {
        return Err(x.unsupported(
            "with 'transpose', 'repeat_time', 'dst_mposition' or part of a block of channels",
        ));
    }
    let ConvConfig { fmap_h, fmap_w, filter_h, filter_w, pad_list: [left, right, top, _], .. } =
        config;
    let room = fmap_w + left + right - config.dilation_w * (filter_w - 1) - 1;
    if room < 0 || [fmap_h, filter_h, filter_w, config.stride_w].contains(&0) {
        return Err(x.error(format_args!(
            "has no place for a filter of {filter_h}x{filter_w} in an image of {fmap_h}x{fmap_w}"
        )));
    }
    let (width, len) = (room / config.stride_w + 1, src.storage_len());
    let blocks = if config.channel_size > 0 {
        config.channel_size / block
    } else {
        len as i64 / (fmap_h * fmap_w * block)
    };

    let shape @ [rows, cols] =
        [dst.valid[0], dst.valid[1].next_multiple_of(block as usize).min(dst.shape()[1])];
    let position = |at: usize| {
        let (m, k) = (first_row + (at / cols) as i64, first_col + (at % cols) as i64);
        let (plane, tap) = (k / block / (filter_h * filter_w), k / block % (filter_h * filter_w));
        let row = m / width * config.stride_h + tap / filter_w * config.dilation_h - top;
        let col = m % width * config.stride_w + tap % filter_w * config.dilation_w - left;
        let is_inside = plane < blocks && (0..fmap_h).contains(&row) && (0..fmap_w).contains(&col);
        is_inside.then(|| (((plane * fmap_h + row) * fmap_w + col) * block + k % block) as usize)
    };
    let positions = Vec::from_iter((0..rows * cols).map(position));
    let reach = positions.iter().flatten().max().map_or(0, |last| last + 1);
    if reach > len {
        return Err(
            x.out_of_bounds(format_args!("needs element {} of an image of {len}", reach - 1))
        );
    }

    // The value of the border goes after the elements of the image.
    let mut image = x.read(&src.storage(reach))?;
    let border = x.op.ctx().attr(config.pad_value);
    let border =
        border.as_float().map(|it| it.to_f64()).or_else(|| Some(border.as_int()?.to_i64()? as f64));
    image.bytes.extend(
        Matrix::new([1, 1], vec![border.unwrap_or_default()]).saturated(x.op, src.element)?.bytes,
    );
    if !image.origins.are_defined() {
        image.origins.0.push(DEFINED);
    }
    let positions = Vec::from_iter(positions.into_iter().map(|it| it.unwrap_or(reach)));
    x.write_tile(&dst, Block { shape: [1, reach + 1], ..image }.gathered(shape, &positions))
}
