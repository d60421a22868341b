//! What the ops on bits, masks, indices and records compute.

use super::*;

const TILE: &str = "vec, 2x8xf32";
const INTS: &str = "vec, 2x8xi32";

/// A kernel with the input in a 2x8 tile.
fn start() -> (Kernel, Tile) {
    let mut kernel = Kernel::new();
    let src = kernel.tile(TILE);
    kernel.load(&src, [2, 8]);
    (kernel, src)
}

impl Kernel {
    fn result(mut self, tile: &Tile, shape: [usize; 2], input: &[f32]) -> Vec<f32> {
        self.store(tile, shape);
        self.run(input, shape[0] * shape[1])
    }
}

fn signed() -> Vec<f32> {
    counting(16).iter().map(|value| value - 8.0).collect()
}

fn each(function: impl Fn(f32) -> f32) -> Vec<f32> {
    signed().into_iter().map(function).collect()
}

#[test]
fn floats_in_several_steps() {
    let with_scalar = |op| {
        let (mut kernel, src) = start();
        let scalar = kernel.scalar("3.0", "f32");
        let result = kernel.apply(op, &[&src, &scalar], TILE);
        kernel.result(&result, [2, 8], &signed())
    };
    assert_eq!(with_scalar("tfmods"), each(|a| a % 3.0));
    assert_eq!(with_scalar("trems"), each(|a| a.rem_euclid(3.0)));
    assert_eq!(with_scalar("tpows"), each(|a| a * a * a));
    assert_eq!(with_scalar("tlrelu"), each(|a| if a > 0.0 { a } else { 3.0 * a }));

    let (mut kernel, src) = start();
    let sum = kernel.apply("taddc", &[&src, &src, &src], TILE);
    let half = kernel.scalar("0.5", "f32");
    kernel.op("taxpy", &[&src, &half], &sum);
    assert_eq!(kernel.result(&sum, [2, 8], &signed()), each(|a| 3.5 * a));
}

#[test]
fn shifts_keep_the_sign() {
    let shifted = |op| {
        let (mut kernel, src) = start();
        let (ints, count) = (kernel.apply("tcvt", &[&src], INTS), kernel.scalar("2", "i32"));
        let bits = kernel.apply(op, &[&ints, &count], INTS);
        let result = kernel.apply("tcvt", &[&bits], TILE);
        kernel.result(&result, [2, 8], &signed())
    };
    assert_eq!(shifted("tshls"), each(|a| a * 4.0));
    assert_eq!(shifted("tshrs"), each(|a| (a / 4.0).floor()));
}

#[test]
fn a_mask_chooses_what_its_comparison_held_for() {
    let (mut kernel, src) = start();
    let (bound, other) = (kernel.scalar("-3.0", "f32"), kernel.scalar("42.0", "f32"));
    let mask =
        kernel.apply("tcmps {cmpMode = #pto<cmp gt>}", &[&src, &bound], "vec, 2x32xi8, valid=2x1");
    let negated = kernel.apply("tneg", &[&src], TILE);
    let chosen = kernel.apply("tsel", &[&mask, &src, &negated], TILE);
    let scratch = kernel.tile("vec, 1x8xf32");
    let filled = kernel.apply("tsels", &[&mask, &src, &scratch, &other], TILE);
    let sum = kernel.apply("tadd", &[&chosen, &filled], TILE);
    assert_eq!(
        kernel.result(&sum, [2, 8], &signed()),
        each(|a| if a > -3.0 { a + a } else { 42.0 - a })
    );
}

#[test]
fn a_partial_sum_copies_where_one_source_ends() {
    let (mut kernel, src) = start();
    let short = kernel.tile("vec, 2x8xf32, valid=1x8");
    kernel.load(&short, [1, 8]);
    let sum = kernel.apply("tpartadd", &[&src, &short], TILE);
    assert_eq!(kernel.result(&sum, [2, 8], &signed()), each(|a| if a < 0.0 { a + a } else { a }));
}

#[test]
fn a_search_finds_the_first_extreme() {
    let (mut kernel, src) = start();
    let indices = kernel.apply("tcolargmin", &[&src], "vec, 1x8xi32");
    let result = kernel.apply("tcvt", &[&indices], "vec, 1x8xf32");
    let input = [1., 5., 2., 2., 0., 9., 9., 3., 4., 1., 2., 1., 0., 8., 10., 3.];
    assert_eq!(kernel.result(&result, [1, 8], &input), [0., 1., 0., 1., 0., 1., 0., 0.]);
}

#[test]
fn sorting_and_merging_carry_the_indices() {
    let mut kernel = Kernel::new();
    kernel.line("%c128 = arith.constant 128 : index\n%c256 = arith.constant 256 : index");
    let src = kernel.tile("vec, 1x128xf32");
    kernel.load(&src, [1, 128]);
    let (zero, run) = (kernel.scalar("0", "i32"), kernel.scalar("64", "i32"));
    let signless = kernel.apply("tci", &[&zero], "vec, 1x128xi32");
    let ty = "!pto.tile_buf<vec, 1x128xui32>".to_owned();
    let indices =
        Tile(kernel.define(format!("pto.bitcast {} : {} -> {ty}", signless.0, signless.1)), ty);
    let groups = kernel.apply("tsort32", &[&src, &indices], "vec, 1x256xf32");
    let merged = kernel.apply("tmrgsort", &[&groups, &run], "vec, 1x256xf32");
    let input: Vec<_> = (0..128).map(|index| (index * 37 % 128) as f32).collect();
    for (rank, record) in kernel.result(&merged, [1, 256], &input).chunks(2).enumerate() {
        assert_eq!([record[0], input[record[1].to_bits() as usize]], [(127 - rank) as f32; 2]);
    }
}

/// Whole numbers that are also indices: 15, 14 and so on.
fn reversed() -> Vec<f32> {
    counting(16).into_iter().rev().collect()
}

#[test]
fn elements_go_where_their_indices_say() {
    let (mut kernel, src) = start();
    let indices = kernel.apply("tcvt", &[&src], INTS);
    let scattered = kernel.apply("tscatter", &[&src, &indices], TILE);
    assert_eq!(kernel.result(&scattered, [2, 8], &reversed()), counting(16));

    let gathered = |rows, attributes: &str| {
        let (mut kernel, src) = start();
        let (indices, table) =
            (kernel.apply("tcvt", &[&src], INTS), kernel.view("%in", "%c0", [rows, 8]));
        let attributes = format!("{{coalesce = #pto<coalesce elem>{attributes}}}");
        let result = kernel.apply_with("mgather", &[&table, &indices], TILE, &attributes);
        kernel.store(&result, [2, 8]);
        kernel
    };
    assert_eq!(gathered(2, "").run(&reversed(), 16), counting(16));
    let zeroed = gathered(1, ", gatherOob = #pto<gather_oob zero>").run(&reversed(), 16);
    assert_eq!(zeroed, [&[0.0; 8], &counting(16)[8..]].concat());
    assert!(gathered(1, "").error(&reversed(), 16).contains("needs entry 15 of 8"));
}

#[test]
fn a_triangle_follows_its_diagonal() {
    let mut kernel = Kernel::new();
    let diagonal = kernel.scalar("1", "i32");
    let lower = kernel.apply("ttri", &[&diagonal], TILE);
    let expected = [1., 1., 0., 0., 0., 0., 0., 0., 1., 1., 1., 0., 0., 0., 0., 0.];
    assert_eq!(kernel.result(&lower, [2, 8], &[0.0]), expected);
}

#[test]
fn quantizing_rounds_to_even_and_saturates() {
    let mut kernel = Kernel::new();
    let (src, scale) =
        (kernel.tile("vec, 8x32xf32"), kernel.tile("vec, 8x1xf32, blayout=col_major"));
    kernel.load(&src, [8, 32]);
    kernel.load(&scale, [8, 1]);
    let symmetric = "{quant_type = #pto<quant_type INT8_SYM>}";
    let bytes = kernel.apply_with("tquant", &[&src, &scale], "vec, 8x32xi8", symmetric);
    let restored = kernel.apply("tdequant", &[&bytes, &scale, &scale], "vec, 8x32xf32");
    let input: Vec<_> = counting(256).iter().map(|value| value + 0.5).collect();
    let expected = input.iter().enumerate().map(|(index, value)| {
        let scale = input[index / 32];
        ((value * scale).round_ties_even().min(127.0) - scale) * scale
    });
    assert_eq!(kernel.result(&restored, [8, 32], &input), expected.collect::<Vec<_>>());
}

/// The output of a kernel for a5, in order.
fn on_a5(mut kernel: Kernel, tile: &Tile, shape: [usize; 2], input: &[f32]) -> Vec<f32> {
    kernel.store(tile, shape);
    run(&kernel.text(), "--in-order --pto-arch=a5", input, shape[0] * shape[1]).unwrap()
}

#[test]
fn interleaving_alternates_and_can_be_undone() {
    let result = |undo: bool| {
        let (mut kernel, row) = (Kernel::new(), "vec, 1x64xf32");
        let [src, low, high, even, odd] = [(); 5].map(|()| kernel.tile(row));
        kernel.load(&src, [1, 64]);
        let negated = kernel.apply("tneg", &[&src], row);
        let types = format!("{0}, {0}", src.1);
        for (op, [a, b, c, d]) in [
            ("tinterleave", [&src, &negated, &low, &high]),
            ("tdeinterleave", [&low, &high, &even, &odd]),
        ] {
            kernel.line(format!(
                "pto.{op} ins({}, {} : {types}) outs({}, {} : {types})",
                a.0, b.0, c.0, d.0
            ));
        }
        on_a5(kernel, if undo { &odd } else { &high }, [1, 64], &counting(64))
    };
    assert_eq!(result(false)[..4], [32.0, -32.0, 33.0, -33.0]);
    assert_eq!(result(true), counting(64).iter().map(|value| -value).collect::<Vec<_>>());
}

/// The known answer of Philox 4x32 with ten rounds for a key and a counter of zeros.
#[test]
fn random_bits_are_those_of_philox() {
    let mut kernel = Kernel::new();
    let zero = kernel.scalar("0", "i32");
    let bits = kernel.apply("trandom", &[&zero; 6], "vec, 1x8xi32");
    let floats = Tile(
        kernel
            .define(format!("pto.bitcast {} : {} -> !pto.tile_buf<vec, 1x8xf32>", bits.0, bits.1)),
        "!pto.tile_buf<vec, 1x8xf32>".into(),
    );
    let words: Vec<_> =
        on_a5(kernel, &floats, [1, 8], &[0.0]).iter().map(|word| word.to_bits()).collect();
    assert_eq!(words[..4], [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
}

#[test]
fn a_partial_selection_takes_the_only_valid_source() {
    let (mut kernel, src) = start();
    let (zero, negated) = (kernel.scalar("0.0", "f32"), kernel.apply("tneg", &[&src], TILE));
    let mask = kernel.apply(
        "tcmps {cmpMode = #pto<cmp gt>}",
        &[&negated, &zero],
        "vec, 2x32xui8, valid=2x1",
    );
    let first_row = kernel.loaded(0, "vec", "1x8xf32", "");
    let result = kernel.apply("tpartsel", &[&mask, &first_row, &negated], TILE);
    kernel.store(&result, [2, 8]);
    let input = Vec::from_iter(signed().iter().map(|value| value + 4.0));
    let expected =
        input.iter().enumerate().map(|(at, &it)| if at < 8 && it < 0.0 { it } else { -it });
    assert_eq!(run(&kernel.text(), "--in-order", &input, 16), Ok(expected.collect()));
}

#[test]
fn a_histogram_accumulates_one_byte_of_the_elements_that_match() {
    let mut kernel = Kernel::new();
    let (src, wanted) =
        (kernel.loaded(0, "vec", "1x32xui32", ""), kernel.loaded(128, "vec", "2x32xui8", ""));
    let bins =
        kernel.apply_with("thistogram", &[&src, &wanted], "vec, 1x256xui32", "{byte = 1 : i32}");
    kernel.store_at(&bins, 0, "1x256xui32");
    // Each odd element matches in only one of its two higher bytes.
    let elements = (0..32).map(|at| 0x0709_00FF + (at << 8) + ((at % 2) << 16));
    let input = [to_bytes(elements, u32::to_le_bytes), vec![7; 32], vec![9; 32]].concat();
    let expected = Vec::from_iter((0..256).map(|bin| (bin / 2 + 1).min(16)));
    assert_eq!(from_bytes(&kernel.run_bytes("a5", &input, 1024), u32::from_le_bytes), expected);
}

#[test]
fn a_comparing_gather_lists_and_counts_positions() {
    for (arch, unit) in [("a3", 1), ("a5", 4)] {
        let mut kernel = Kernel::new();
        let floats = kernel.loaded(0, "vec", "2x64xf32", "");
        let (src, keys) = (
            kernel.apply("tcvt", &[&floats], "vec, 2x64xf16"),
            kernel.loaded(512, "vec", "1x16xui16", ""),
        );
        let [found, counts, scratch] = ["2x8xui32, valid=2x2", "1x8xui32, valid=1x2", "2x32xui8"]
            .map(|ty| kernel.tile(&format!("vec, {ty}")));
        kernel.line(format!(
            "pto.tgather ins({}, {}, {} : {}, {}, {}) outs({}, {} : {}, {}) {{cmpMode = #pto<cmp gt>, offset = 1000 : i32}}",
            src.0, keys.0, scratch.0, src.1, keys.1, scratch.1, found.0, counts.0, found.1, counts.1
        ));
        kernel.store_at(&found, 0, "2x2xui32");
        kernel.store_at(&counts, 16, "1x2xui32");
        let input = [
            to_bytes(counting(128), f32::to_le_bytes),
            to_bytes([61, 124].repeat(8), u16::to_le_bytes),
        ]
        .concat();
        let result = from_bytes(&kernel.run_bytes(arch, &input, 24), u32::from_le_bytes);
        assert_eq!(result, [1062, 1063, 1125, 1126, 2 * unit, 3 * unit], "{arch}");
    }
}

#[test]
fn a_merge_may_stop_when_one_list_is_exhausted() {
    let merged = |stored: usize| {
        let mut kernel = Kernel::new();
        let [a, b] = [0, 32].map(|start| kernel.loaded(start, "vec", "1x8xf32", ""));
        let scratch = kernel.tile("vec, 1x16xf32");
        let dst = kernel.tile_with("valid_row = %c1 valid_col = %c16", "vec, 1x16xf32, valid=?x?");
        let counts = kernel.scalar("dense<0>", "vector<4xi16>");
        kernel.line(format!(
            "pto.tmrgsort ins({}, {}, {} {{exhausted = true}} : {}, {}, {}) outs({6}, {7} : {8}, {9})
            pto.set_validshape {6}, %c1, %c{stored} : {8}",
            a.0, b.0, scratch.0, a.1, b.1, scratch.1, dst.0, counts.0, dst.1, counts.1
        ));
        kernel.store(&dst, [1, stored]);
        let input = [9.0, 7.0, 6.0, 5.0, 8.0, 4.0, 3.0, 2.0].map(|value| [value, 0.0]);
        run(&kernel.text(), "--enable-insert-sync", input.as_flattened(), stored)
    };
    assert_eq!(
        merged(10).unwrap(),
        [9.0, 8.0, 7.0, 6.0, 5.0].map(|value| [value, 0.0]).as_flattened()
    );
    assert!(merged(12).unwrap_err().contains("'pto.tmrgsort' op clobbers"));
}

#[test]
fn a_prefetch_is_a_load_only_if_it_fits_its_tile() {
    let prefetch = |rows| {
        let mut kernel = Kernel::new();
        let view = kernel.view("%in", "%c0", [rows, 8]);
        let tile = kernel.apply("tprefetch", &[&view], "vec, 2x8xf32");
        kernel.store(&tile, [2, 8]);
        kernel
    };
    assert_eq!(prefetch(2).run(&counting(16), 16), counting(16));
    assert!(
        prefetch(3).error(&counting(24), 16).contains("'pto.tprefetch' op clobbers bytes 0..64")
    );
}

#[test]
fn a_prefetch_ends_at_once() {
    let mut kernel = Kernel::new();
    let Tile(part, ty) = kernel.array("%in", 0, "8xf32");
    kernel.line(format!(
        "%bytes = pto.castptr %in : !pto.ptr<f32> -> !pto.ptr<i8>
        %context = pto.make_prefetch_async_context(%bytes : !pto.ptr<i8>) -> !pto.prefetch_async_context
        %event = pto.tprefetch_async({part}, %context : {ty}, !pto.prefetch_async_context) -> !pto.async_event
        %session = pto.get_prefetch_async_session %context : !pto.prefetch_async_context -> !pto.async_session
        %ended = pto.comm.wait_async_event(%event, %session : !pto.async_event, !pto.async_session) -> i1
        %number = arith.uitofp %ended : i1 to f32
        pto.store %number, %out[%c0] : !pto.ptr<f32>, index, f32"
    ));
    assert_eq!(kernel.run(&counting(8), 1), [1.0]);
}
