//! What the ops compute.

use super::*;

const ROW: &str = "vec, 1x8xf32";

/// The result of an op on the 2x8 tile of 0 to 15, and on the operands that `others` makes.
fn apply(
    op: &str,
    others: impl Fn(&mut Kernel) -> Vec<Tile>,
    result: &str,
    shape: [usize; 2],
) -> Vec<f32> {
    let mut kernel = Kernel::new();
    let (src, dst) = (kernel.tile("vec, 2x8xf32"), kernel.tile(result));
    kernel.load(&src, [2, 8]);
    let others = others(&mut kernel);
    kernel.op(op, &Vec::from_iter([&src].into_iter().chain(&others)), &dst);
    kernel.store(&dst, shape);
    kernel.run(&counting(16), shape[0] * shape[1])
}

fn loaded(kernel: &mut Kernel, ty: &str, shape: [usize; 2]) -> Vec<Tile> {
    let tile = kernel.tile(ty);
    kernel.load(&tile, shape);
    vec![tile]
}

#[test]
fn elementwise_and_broadcast() {
    let each = |function: fn(f32) -> f32| Vec::from_iter(counting(16).into_iter().map(function));
    let full = |op, others: fn(&mut Kernel) -> Vec<Tile>| apply(op, others, "vec, 2x8xf32", [2, 8]);
    assert_eq!(full("tsqrt", |_| vec![]), each(f32::sqrt));
    assert_eq!(full("trecip", |_| vec![]), each(f32::recip));
    assert_eq!(full("tmul", |k| loaded(k, "vec, 2x8xf32", [2, 8])), each(|a| a * a));
    assert_eq!(full("tsubs", |k| vec![k.scalar("0.1", "f32")]), each(|a| a - 0.1));
    assert_eq!(full("tmins", |k| vec![k.scalar("5.0", "f32")]), each(|a| a.min(5.0)));
    assert_eq!(full("tcolexpandsub", |k| loaded(k, ROW, [1, 8])), each(|a| a - a % 8.0));
    let column = |k: &mut Kernel| loaded(k, "vec, 8x1xf32, valid=2x1, blayout=col_major", [2, 1]);
    assert_eq!(full("trowexpandmul", column), each(|a| a * (a / 8.0).floor()));
}

#[test]
fn reductions() {
    let column = "vec, 8x1xf32, valid=2x1, blayout=col_major";
    let scratch = |k: &mut Kernel| vec![k.tile("vec, 2x64xf32")];
    assert_eq!(apply("trowsum", scratch, column, [2, 1]), [28.0, 92.0]);
    assert_eq!(apply("trowmax", scratch, column, [2, 1]), [7.0, 15.0]);
    assert_eq!(
        apply("tcolsum", |_| vec![], ROW, [1, 8]),
        [8.0, 10.0, 12.0, 14.0, 16.0, 18.0, 20.0, 22.0]
    );
}

#[test]
fn conversions_round_as_they_are_told() {
    let through = |ty: &str, mode: &str, input: [f32; 4]| {
        let mut kernel = Kernel::new();
        let (wide, narrow) = (
            kernel.tile("vec, 1x16xf32, valid=1x4"),
            kernel.tile(&format!("vec, 1x16x{ty}, valid=1x4")),
        );
        kernel.load(&wide, [1, 4]);
        kernel.op(&format!("tcvt {{rmode = #pto<round_mode {mode}>}}"), &[&wide], &narrow);
        kernel.op("tcvt", &[&narrow], &wide);
        kernel.store(&wide, [1, 4]);
        kernel.run(&input, 4)
    };
    let halves = [0.5, 1.5, -2.5, 1e6];
    assert_eq!(through("i16", "RINT", halves), [0.0, 2.0, -2.0, 32767.0]);
    assert_eq!(through("i16", "ROUND", halves), [1.0, 2.0, -3.0, 32767.0]);
    assert_eq!(through("i32", "FLOOR", halves), [0.0, 1.0, -3.0, 1e6]);
    // From 2048 on, f16 has only the even numbers.
    let ties = [2049.0, 2051.0, -2049.0, 1e6];
    assert_eq!(through("f16", "RINT", ties), [2048.0, 2052.0, -2048.0, f32::INFINITY]);
    assert_eq!(through("f16", "ROUND", ties), [2050.0, 2052.0, -2050.0, f32::INFINITY]);
    assert_eq!(through("f16", "TRUNC", ties), [2048.0, 2050.0, -2048.0, 65504.0]);
    assert_eq!(through("f16", "ODD", ties), [2050.0, 2050.0, -2050.0, 65504.0]);
    assert_eq!(through("bf16", "CEIL", [257.0, -257.0, 0.0, 1.0]), [258.0, -256.0, 0.0, 1.0]);
}

#[test]
fn products_go_through_boxed_tiles() {
    for [m, k, n] in [[16, 16, 16], [32, 48, 48], [19, 16, 32]] {
        let input = Vec::from_iter((0..48 * 48).map(|index| (index * 7 % 11) as f32 - 5.0));
        let (mut kernel, acc) = product([m, k, n], m);
        kernel.store(&acc, [m, n]);
        let element = |at: usize| {
            (0..k).map(|i| 2.0 * input[at / n * k + i] * input[i * n + at % n]).sum::<f32>()
        };
        assert_eq!(kernel.run(&input, m * n), Vec::from_iter((0..m * n).map(element)));
    }
}

#[test]
fn tiles_at_one_address_share_their_bytes() {
    let mut kernel = Kernel::new();
    kernel.line("%zero = arith.constant 0 : i64");
    let rows = kernel.tile_with("addr = %zero", "vec, 16x16xf32");
    let boxes = kernel.tile_with("addr = %zero", &format!("vec, 16x16xf32, {MAT}"));
    kernel.load(&rows, [16, 16]);
    kernel.store(&boxes, [16, 16]);
    let stored = run(&kernel.text(), "--in-order", &counting(256), 256).unwrap();
    // A box has 16 rows of 8 elements.
    assert_eq!([stored[1], stored[8], stored[16], stored[255]], [1.0, 128.0, 8.0, 255.0]);
}

#[test]
fn padding_is_filled() {
    let mut kernel = Kernel::new();
    let (src, dst) = (kernel.tile("vec, 2x8xf32, valid=1x3"), kernel.tile("vec, 2x8xf32, pad=3"));
    kernel.load(&src, [1, 3]);
    kernel.op("tfillpad", &[&src], &dst);
    kernel.store(&dst, [2, 8]);
    assert_eq!(kernel.run(&counting(3), 16), [counting(3), vec![f32::NEG_INFINITY; 13]].concat());
}

#[test]
fn scalars_and_blocks() {
    let mut kernel = Kernel::new();
    kernel.line(
        "%block = pto.get_block_idx
        %at = arith.index_cast %block : i64 to index
        %x = pto.load %in[%at] : !pto.ptr<f32>, index -> f32
        %y = pto.mulf %x, %x : f32
        pto.store %y, %out[%at] : !pto.ptr<f32>, index, f32",
    );
    assert_eq!(
        run(&kernel.text(), "--blocks 3", &[2.0, 3.0, 4.0, 5.0], 4).unwrap(),
        [4.0, 9.0, 16.0, 0.0]
    );
}

#[test]
fn random_inputs_are_as_large_as_the_kernel_needs() {
    let mut kernel = Kernel::new();
    let tile = kernel.tile("vec, 3x8xf32");
    kernel.load(&tile, [3, 8]);
    kernel.store(&tile, [3, 8]);
    let folder = Folder::with(&[]);
    let run =
        folder.capture(&kernel.text(), "--in-order --random-inputs 1 --output arg0=@in arg1=@out");
    assert_eq!(run.stderr, "");
    assert_eq!(folder.read("in"), folder.read("out"));
    assert_eq!(folder.read("in").unwrap().len(), floats(&[0.0; 24]).len());
}

#[test]
fn casts_between_integers_and_between_pointers() {
    let mut kernel = Kernel::new();
    kernel.line(
        "%bytes = builtin.unrealized_conversion_cast %in : !pto.ptr<f32> to !pto.ptr<i8>
        %last = pto.load %bytes[%c3] : !pto.ptr<i8>, index -> i8
        %unsigned = builtin.unrealized_conversion_cast %last : i8 to ui8
        %wide = builtin.unrealized_conversion_cast %unsigned : ui8 to i32
        %number = arith.sitofp %wide : i32 to f32
        pto.store %number, %out[%c0] : !pto.ptr<f32>, index, f32",
    );
    assert_eq!(kernel.run(&[-1.0], 1), [f32::from(0xBF_u8)]);
}

#[test]
fn a_function_for_a_kind_of_core_is_a_kernel_without_any_op() {
    let text =
        "func.func @idle() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} { return }";
    assert!(Folder::with(&[]).capture(text, "--enable-insert-sync").succeeded);
}
