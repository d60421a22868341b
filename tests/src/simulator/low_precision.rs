//! Microscaling formats, and the other floats of few bits.

use super::*;

const E2M1: [f32; 8] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0];
const ZZ: &str = ", slayout=row_major, fractal=32";
const NN: &str = ", blayout=col_major, slayout=col_major, fractal=32";

/// The codes of 0.5, 1, 2 and -1.5 in f8E4M3FN and in f4E2M1.
const CODES: [(f32, u8, u8); 4] =
    [(0.5, 0x30, 1), (1.0, 0x38, 2), (2.0, 0x40, 4), (-1.5, 0xBC, 11)];

fn pairs(halves: &[u8]) -> Vec<u8> {
    halves.chunks(2).map(|pair| pair[0] | pair[1] << 4).collect()
}

/// Where the scale of a line and a group lies, in boxes of 16 lines by 2 of `groups`.
fn boxed(line: usize, group: usize, groups: usize) -> usize {
    line / 16 * 16 * groups + group / 2 * 32 + line % 16 * 2 + group % 2
}

#[test]
fn a_product_scales_each_group_of_32() {
    let ([m, k, n], groups) = ([32, 128, 64], 4);
    let mut random = fastrand::Rng::with_seed(1);
    let [a, b] =
        [m * k, k * n].map(|len| Vec::from_iter((0..len).map(|_| CODES[random.usize(..4)])));
    let [a_scales, b_scales] =
        [m, n].map(|len| Vec::from_iter((0..len * groups).map(|_| random.u8(126..130))));
    let scale = |scales: &[u8], line, at: usize| {
        2f32.powi(i32::from(scales[boxed(line, at / 32, groups)]) - 127)
    };
    let term = |row: usize, col: usize, at: usize| {
        a[row * k + at].0
            * scale(&a_scales, row, at)
            * b[at * n + col].0
            * scale(&b_scales, col, at)
    };
    let expected = Vec::from_iter(
        (0..m * n).map(|at| (0..k).map(|i| 2.0 * term(at / n, at % n, i)).sum::<f32>()),
    );

    for element in ["f8E4M3FN", "!pto.f4E2M1x2"] {
        let mut kernel = Kernel::new();
        let [lhs, rhs] = [(0, "left", m, k, MAT), (4096, "right", k, n, RIGHT)].map(
            |(start, space, rows, cols, layout)| {
                let ty = format!("{rows}x{cols}x{element}");
                let staged = kernel.loaded(start, "mat", &ty, &format!(", {MAT}"));
                kernel.apply("tmov", &[&staged], &format!("{space}, {ty}, {layout}"))
            },
        );
        let [of_lhs, of_rhs] = [(12288, "32x4", ZZ, &lhs), (12416, "4x64", NN, &rhs)].map(
            |(start, shape, layout, factor)| {
                let ty = format!("{shape}x!pto.f8E8M0");
                let staged = kernel.loaded(start, "mat", &ty, layout);
                let scales = kernel.apply("tmov", &[&staged], &format!("scaling, {ty}{layout}"));
                kernel.op("tget_scale_addr", &[factor], &scales);
                scales
            },
        );
        let sums = kernel.apply(
            "tmatmul.mx",
            &[&lhs, &of_lhs, &rhs, &of_rhs],
            &format!("acc, 32x64xf32, {ACC}"),
        );
        kernel.op("tmatmul.mx.acc", &[&sums, &lhs, &of_lhs, &rhs, &of_rhs], &sums);
        kernel.store_at(&sums, 0, "32x64xf32");

        // The strides of a view count pairs, so here each row of those is followed by a gap.
        let row = |row: &[(f32, u8, u8)]| match element {
            "f8E4M3FN" => Vec::from_iter(row.iter().map(|code| code.1)),
            _ => pairs(&Vec::from_iter(row.iter().map(|code| code.2))).repeat(2),
        };
        let input = Vec::from_iter(a.chunks(k).chain(b.chunks(n)).flat_map(row));
        let result =
            kernel.run_bytes("a5", &[&input[..], &a_scales, &b_scales].concat(), 4 * m * n);
        assert_eq!(from_bytes(&result, f32::from_le_bytes), expected, "{element}");
    }
}

/// The elements, exponents and largest magnitudes for a row of two groups, which are `first` and 8 times that.
fn quantized(first: [f32; 4], format: &str, algorithm: &str) -> (Vec<u8>, Vec<u8>, Vec<f32>) {
    let mut kernel = Kernel::new();
    let floats = kernel.loaded(0, "vec", "1x64xf32", "");
    let (src, number, dst) = match format {
        "MXFP8" => (floats, "f32", "1x64xi8"),
        _ => (kernel.apply("tcvt", &[&floats], "vec, 1x64xbf16"), "bf16", "1x32x!pto.f4E2M1x2"),
    };
    let per_group = |element| format!("1x128x{element}, valid=1x2");
    let outs = [dst.into(), per_group("ui8"), per_group(number), per_group(number)]
        .map(|ty| kernel.tile(&format!("vec, {ty}")));
    let [names, types] =
        [outs.clone().map(|it| it.0), outs.clone().map(|it| it.1)].map(|list| list.join(", "));
    kernel.line(format!(
        "pto.tquant.mx ins({} : {}) outs({names} : {types}) {{quant_type = #pto<quant_type {format}>, quantScaleAlg = #pto<quant_scale_alg {algorithm}>}}",
        src.0, src.1
    ));
    let largest = if number == "f32" {
        outs[2].clone()
    } else {
        kernel.apply("tcvt", &[&outs[2]], &format!("vec, {}", per_group("f32")))
    };
    kernel.store_at(&outs[0], 0, dst);
    kernel.store_at(&outs[1], 64, "1x2xui8");
    kernel.store_at(&largest, 96, "1x2xf32");
    let input = [first.repeat(8), first.map(|value| 8.0 * value).repeat(8)].concat();
    let result = kernel.run_bytes("a5", &to_bytes(input, f32::to_le_bytes), 104);
    (result[..4].into(), result[64..66].into(), from_bytes(&result[96..], f32::from_le_bytes))
}

#[test]
fn quantizing_gives_each_group_a_power_of_two() {
    let values = [1.0, -0.5, 1.875, 0.0];
    // Times 256, the largest saturates at 448. Times 128, it is 240.
    assert_eq!(
        quantized(values, "MXFP8", "ocp"),
        (vec![0x78, 0xF0, 0x7E, 0], vec![119, 122], vec![1.875, 15.0])
    );
    assert_eq!(
        quantized(values, "MXFP8", "nv"),
        (vec![0x70, 0xE8, 0x77, 0], vec![120, 123], vec![1.875, 15.0])
    );
    // Times 4, they are 4, -2, 6 and 0.
    let (elements, exponents, _) = quantized(values, "MXFP4_E2M1", "ocp");
    assert_eq!((elements, exponents), (pairs(&[6, 12, 7, 0]).repeat(2), vec![125, 128]));
    assert_eq!(quantized([1.0, f32::NAN, 0.0, 0.0], "MXFP8", "ocp").1, [255, 255]);
}

#[test]
fn exponents_down_columns_are_rearranged_into_boxes() {
    let mut kernel = Kernel::new();
    let src = kernel.loaded(0, "vec", "64x32xf32", "");
    let outs = ["64x32xi8", "2x32xui8", "2x32xf32", "2x32xf32"]
        .map(|ty| kernel.tile(&format!("vec, {ty}")));
    let [names, types] =
        [outs.clone().map(|it| it.0), outs.clone().map(|it| it.1)].map(|list| list.join(", "));
    let axis = "grpAxis = #pto<mx_group_axis axis0>";
    kernel.line(format!("pto.tquant.mx ins({} : {}) outs({names} : {types}) {{quant_type = #pto<quant_type MXFP8>, {axis}}}", src.0, src.1));
    let scratch = kernel.tile("vec, 1x128xui8");
    let boxes = kernel.tile(&format!("vec, 32x2xui8{ZZ}"));
    kernel.line(format!(
        "pto.tmov ins({} : {}, {} : {}) outs({} : {}) {{{axis}}}",
        outs[1].0, outs[1].1, scratch.0, scratch.1, boxes.0, boxes.1
    ));
    let pointer =
        kernel.define(format!("pto.tile_buf_addr {} : {} -> !pto.ptr<ui8, ub>", boxes.0, boxes.1));
    let address = kernel.define(format!("pto.castptr {pointer} : !pto.ptr<ui8, ub> -> i64"));
    let bytes = kernel.tile_with(&format!("addr = {address}"), "vec, 1x64xui8");
    kernel.store_at(&bytes, 0, "1x64xui8");

    let exponent = |col: usize, group: usize| col + 40 * group;
    let input = (0..64 * 32).map(|at| 2f32.powi(exponent(at % 32, at / 1024) as i32));
    let result = kernel.run_bytes("a5", &to_bytes(input, f32::to_le_bytes), 64);
    for (col, group) in (0..64).map(|at| (at / 2, at % 2)) {
        assert_eq!(usize::from(result[boxed(col, group, 2)]), 119 + exponent(col, group));
    }
}

#[test]
fn conversions_to_narrow_floats_and_back() {
    let through = |types: &[&str], input: [f32; 8]| {
        let mut kernel = Kernel::new();
        let mut tile = kernel.loaded(0, "vec", "1x64xf32", "");
        for ty in types.iter().chain(&["1x64xf32"]) {
            tile = kernel.apply("tcvt", &[&tile], &format!("vec, {ty}"));
        }
        kernel.store_at(&tile, 0, "1x64xf32");
        from_bytes(
            &kernel.run_bytes("a5", &to_bytes(input.repeat(8), f32::to_le_bytes), 256)[..32],
            f32::from_le_bytes,
        )
    };
    let e2m1 = ["1x64xbf16", "1x32x!pto.f4E2M1x2", "1x64xbf16"];
    assert_eq!(through(&e2m1, E2M1), E2M1);
    let input = [0.25, 0.75, -1.25, 2.5, 3.5, 5.0, 100.0, 1.0625];
    assert_eq!(through(&e2m1, input), [0.0, 1.0, -1.0, 2.0, 4.0, 4.0, 6.0, 1.0]);
    assert_eq!(
        through(&["1x64x!pto.hif8"], input),
        [0.25, 0.75, -1.25, 2.5, 3.5, 5.0, 96.0, 1.125]
    );
}

#[test]
fn tf32_keeps_ten_bits_of_fraction() {
    let tie = 1.0 + 2f32.powi(-11);
    for (mode, rounded) in [("round_even", 1.0), ("round_away", 1.0 + 2f32.powi(-10))] {
        let (mut kernel, acc) = product([16, 16, 16], 16);
        let attribute = format!("fractal=1024>) {{tf32_mode = #pto<tf32_mode {mode}>}}\n");
        kernel.body = kernel.body.replace("fractal=1024>)\n", &attribute);
        kernel.store(&acc, [16, 16]);
        let input = (0..256).map(|at| if at == 0 { tie } else { 0.0 });
        let result = kernel.run_bytes("a5", &to_bytes(input, f32::to_le_bytes), 1024);
        assert_eq!(from_bytes(&result, f32::from_le_bytes)[0], 2.0 * rounded * rounded);
    }
}
