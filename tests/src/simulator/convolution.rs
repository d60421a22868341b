//! Images and weights.

use super::*;

/// The channels, and the side of the image. Its filter is 3 by 3, with a stride of 2 and a border of ones.
const CHANNELS: usize = 12;
const SIDE: usize = 7;

fn pixel(channel: usize, row: usize, col: usize) -> f32 {
    if channel < CHANNELS { ((channel * 5 + row * 3 + col * col) % 7) as f32 } else { 0.0 }
}

fn weight(output: usize, channel: usize, tap: usize) -> f32 {
    if channel < CHANNELS { ((output * 3 + channel + tap * tap) % 5) as f32 - 2.0 } else { 0.0 }
}

/// `setup` has `%image`, of type `!image`. The views are of the first inputs, and of those from 1024 on.
fn convolution(views: [&str; 2], setup: &str, mode: &str) -> Kernel {
    let mut kernel = Kernel::new();
    let image = "!pto.conv_tile_buf<mat, 1x2x7x7x8xf32>";
    let config = "fmap_h = 7, fmap_w = 7, pad_list = 1x1x1x1, filter_h = 3, filter_w = 3, stride_h = 2, stride_w = 2, \
        pad_value = 1.0 : f32, channel_size = 16";
    kernel.line(format!(
        "%image = pto.alloc_tile {{config = #pto.conv_tile_config<{config}>}} : {image}"
    ));
    let weights = "!pto.conv_tile_buf<mat, 18x1x16x8xf32, layout=#pto.conv_layout<fractal_z>>";
    let weights = Tile(kernel.define(format!("pto.alloc_tile : {weights}")), weights.into());
    for (start, view, tile) in
        [(0, views[0], &Tile("%image".into(), image.into())), (4096, views[1], &weights)]
    {
        let array = kernel.array("%in", start, view);
        kernel.op("tload", &[&array], tile);
    }
    setup.split_whitespace().for_each(|op| kernel.line(format!("pto.{op} %image : {image}")));
    let (lhs, zero) =
        (kernel.tile(&format!("left, 16x144xf32, {MAT}")), Tile("%c0".into(), "index".into()));
    kernel.line(format!(
        "pto.timg2col {}, %image {{fmatrixMode = #pto.fmatrix_mode<{mode}>}} : {}, {image}",
        lhs.0, lhs.1
    ));
    let rhs =
        kernel.apply("textract", &[&weights, &zero, &zero], &format!("right, 144x16xf32, {RIGHT}"));
    let sums = kernel.apply("tmatmul", &[&lhs, &rhs], &format!("acc, 16x16xf32, {ACC}"));
    kernel.store(&sums, [16, 16]);
    kernel
}

const BLOCKED: [&str; 2] =
    ["1x2x7x7x8xf32, #pto.conv_layout<nc1hwc0>", "18x1x16x8xf32, #pto.conv_layout<fractal_z>"];

#[test]
fn a_convolution_from_each_layout() {
    let term = |position: usize, output, channel, tap: usize| {
        let [row, col] = [position / 4 * 2 + tap / 3, position % 4 * 2 + tap % 3];
        let is_inside = [row, col].iter().all(|at| (1..=SIDE).contains(at));
        weight(output, channel, tap)
            * if is_inside { pixel(channel, row - 1, col - 1) } else { 1.0 }
    };
    let sum =
        |at: usize| (0..CHANNELS * 9).map(|i| term(at / 16, at % 16, i / 9, i % 9)).sum::<f32>();
    let expected = Vec::from_iter((0..256).map(sum));
    let check = |kernel: Kernel, arch, image: fn(usize) -> f32, weights: fn(usize) -> f32| {
        let input = to_bytes((0..1024).map(image).chain((0..2304).map(weights)), f32::to_le_bytes);
        assert_eq!(from_bytes(&kernel.run_bytes(arch, &input, 1024), f32::from_le_bytes), expected);
    };
    check(
        convolution(BLOCKED, "set_fmatrix set_img2col_rpt set_img2col_padding", "a_manual"),
        "a3",
        |at| pixel(at / 392 * 8 + at % 8, at / 56 % 7, at / 8 % 7),
        |at| weight(at / 8 % 16, at / 1152 * 8 + at % 8, at / 128 % 9),
    );
    let weights = "16x12x3x3xf32, #pto.conv_layout<nchw>";
    let by_output = |at| weight(at / 108, at / 9 % 12, at % 9);
    let kernel = |image| convolution([image, weights], "", "a_auto");
    check(
        kernel("1x12x7x7xf32, #pto.conv_layout<nchw>"),
        "a5",
        |at| pixel(at / 49, at / 7 % 7, at % 7),
        by_output,
    );
    check(
        kernel("1x7x7x12xf32, #pto.conv_layout<nhwc>"),
        "a5",
        |at| pixel(at % 12, at / 84, at / 12 % 7),
        by_output,
    );
}

#[test]
fn a_register_that_is_not_set() {
    let error =
        convolution(BLOCKED, "set_fmatrix set_img2col_rpt", "a_manual").error(&counting(4096), 256);
    insta::assert_snapshot!(error, @"error: 'pto.timg2col' op reads the register of the image's padding, which no op has set");
}
