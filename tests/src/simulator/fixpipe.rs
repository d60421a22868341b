//! The ways out of the accumulator.

use super::*;

/// An accumulator of 16 by 32 with the first inputs: their product with the identity that follows them.
fn sums(element: &str) -> (Kernel, Tile) {
    let mut kernel = Kernel::new();
    let [lhs, rhs] =
        [(0, "left", 16, MAT), (2048, "right", 32, RIGHT)].map(|(start, space, rows, layout)| {
            let ty = format!("{rows}x32x{element}");
            let staged = kernel.loaded(start, "mat", &ty, &format!(", {MAT}"));
            kernel.apply("tmov", &[&staged], &format!("{space}, {ty}, {layout}"))
        });
    let sum = if element == "i8" { "i32" } else { element };
    let acc = kernel.apply("tmatmul", &[&lhs, &rhs], &format!("acc, 16x32x{sum}, {ACC}"));
    (kernel, acc)
}

fn value(at: usize) -> f32 {
    at as f32 - 256.0
}

/// The input of [`sums`] of floats. It ends with a quantizer for each column, whose scale is the column's number / 4.
fn input() -> Vec<u8> {
    let floats = (0..512).map(value).chain((0..1024).map(|at| f32::from(at % 33 == 0)));
    let quantizers = (0..32).map(|col| quantizer(col as f32 / 4.0, 0));
    [to_bytes(floats, f32::to_le_bytes), to_bytes(quantizers, i64::to_le_bytes)].concat()
}

/// For signed bytes.
fn quantizer(scale: f32, offset: i64) -> i64 {
    i64::from(scale.to_bits()) | (offset & 0x1FF) << 37 | 1 << 46
}

fn byte(value: f32) -> u8 {
    value.round_ties_even() as i8 as u8
}

fn column_scales(kernel: &mut Kernel) -> Tile {
    let staged = kernel.loaded(6144, "mat", "1x32xui64", "");
    kernel.apply("tmov", &[&staged], "scaling, 1x32xui64")
}

#[test]
fn a_store_quantizes_by_one_scale_or_one_for_each_column() {
    for arch in ["a3", "a5"] {
        let (mut kernel, Tile(acc, ty)) = sums("f32");
        // The device drops the last bit of this scale.
        let bits = kernel.scalar(&quantizer(0.5 + 2f32.powi(-12), -3).to_string(), "i64").0;
        let Tile(scales, scales_ty) = column_scales(&mut kernel);
        for (start, operand) in
            [(0, format!(", {bits} : i64")), (512, format!(" fp {scales} : {scales_ty}"))]
        {
            let Tile(out, out_ty) = kernel.array("%out", start, "16x32xi8");
            kernel.line(format!("pto.tstore ins({acc} : {ty}{operand}) outs({out} : {out_ty})"));
        }
        let by_one = (0..512).map(|at| byte((value(at) / 2.0).round_ties_even() - 3.0));
        let by_column = (0..512).map(|at| byte(value(at) * (at % 32) as f32 / 4.0));
        assert_eq!(kernel.run_bytes(arch, &input(), 1024), Vec::from_iter(by_one.chain(by_column)));
    }
}

#[test]
fn integers_are_shifted_to_16_bits() {
    let (mut kernel, Tile(acc, ty)) = sums("i8");
    let (by_two_bits, Tile(out, out_ty)) = (
        kernel.scalar(&(1i64 << 32).to_string(), "i64").0,
        kernel.tile(&format!("mat, 16x32xi16, {MAT}")),
    );
    kernel.line(format!("pto.tmov ins({acc} : {ty}, {by_two_bits} : i64) outs({out} : {out_ty})"));
    kernel.store_at(&Tile(out, out_ty), 0, "1x2x1x16x16xi16, #pto.layout<nz>");
    let input = (0..2048).map(|at| at as u8).chain((0..1024).map(|at| u8::from(at % 33 == 0)));
    let result =
        from_bytes(&kernel.run_bytes("a3", &Vec::from_iter(input), 1024), i16::from_le_bytes);
    let expected =
        (0..512).map(|at| i16::from((at / 256 * 16 + at % 256 / 16 * 32 + at % 16) as i8 >> 2));
    assert_eq!(result, Vec::from_iter(expected));
}

/// Continues a vector core's code by storing a tile at the row `rows` times the core's number.
fn store_by_core(kernel: &mut Kernel, tile: &Tile, shape: [usize; 2], rows: usize) {
    kernel.line(format!(
        "%core = pto.get_subblock_idx
        %index = arith.index_cast %core : i64 to index
        %row = arith.muli %index, %c{rows} : index"
    ));
    let view = kernel.view("%out", "%row", shape);
    kernel.op("tstore", &[tile], &view);
}

#[test]
fn a_move_gives_half_to_each_vector_core() {
    for (axis, shape @ [rows, cols]) in [("m", [8, 32]), ("n", [16, 16])] {
        let (mut kernel, acc) = sums("f32");
        let half = Tile("%half".into(), format!("!pto.tile_buf<vec, {rows}x{cols}xf32>"));
        let first = kernel.body.find("%v1 =").unwrap();
        kernel.body.insert_str(
            first,
            &format!("%half = pto.alloc_tile : {}\npto.section.cube {{\n", half.1),
        );
        kernel.op("tmov", &[&acc], &half);
        kernel.line(format!(
            "{{accToVecMode = #pto.acc_to_vec_mode<dual_mode_split_{axis}>}}
            pto.set_intra_block <PIPE_FIX>, 0
            pto.set_intra_block <PIPE_FIX>, 16
            }}
            pto.section.vector {{
            pto.wait_intra_block <PIPE_MTE3>, 0"
        ));
        store_by_core(&mut kernel, &half, shape, rows);
        kernel.line("}");
        let source =
            |at: usize| if axis == "m" { at } else { at % 256 / 16 * 32 + at / 256 * 16 + at % 16 };
        let expected = to_bytes((0..512).map(source).map(value), f32::to_le_bytes);
        assert_eq!(kernel.run_bytes("a5", &input(), 2048), expected);
    }
}

/// A kernel in which the cube core has `sums`, and `ends` continue the code of the two kinds of core.
fn with_queue(options: &str, ends: impl FnOnce(&mut Kernel, &Tile, &mut Kernel)) -> String {
    let ((mut cube, acc), mut vector) = (sums("f32"), Kernel::new());
    cube.line(
        "%buffer = pto.import_reserved_buffer {name = \"slots\", peer_func = @vector} -> i32",
    );
    vector.line("%buffer = pto.reserve_buffer {name = \"slots\", size = 4096, location = #pto.address_space<vec>, auto = true} -> i32");
    for (kernel, core) in [(&mut cube, "aic"), (&mut vector, "aiv")] {
        kernel.line(format!("pto.{core}_initialize_pipe {{dir_mask = 1, slot_size = 2048, slot_num = 2{options}}} (c2v_consumer_buf = %buffer : i32)"));
    }
    ends(&mut cube, &acc, &mut vector);
    let function = |kind, kernel: Kernel| {
        let head = format!(
            "@{kind}(%in: !pto.ptr<f32>, %out: !pto.ptr<f32>) attributes {{pto.kernel_kind = #pto.kernel_kind<{kind}>}}"
        );
        format!("func.func {head} {{\n{}return\n}}\n", kernel.body)
    };
    function("cube", cube) + &function("vector", vector)
}

fn run_queue(text: &str, flags: &str, len: usize) -> Vec<u8> {
    to_bytes(
        run(text, flags, &from_bytes(&input(), f32::from_le_bytes), len / 4).unwrap(),
        f32::to_le_bytes,
    )
}

fn pop(kernel: &mut Kernel, operands: &str, ty: &str) -> Tile {
    let ty = format!("!pto.tile_buf<vec, {ty}>");
    Tile(kernel.define(format!("pto.tpop_from_aic {operands} -> {ty}")), ty)
}

#[test]
fn a_push_quantizes_to_what_is_popped() {
    let pushed = |quant: &str, relu: &str, element: &str| {
        let epilogue = format!(
            ", nosplit = true, acc_push_epilogue = #pto.acc_push_epilogue<layout = nz2nd, quant = {quant}, relu = {relu}>"
        );
        let text = with_queue(&epilogue, |cube, Tile(acc, ty), vector| {
            let (verb, Tile(scale, scale_ty)) = match quant.ends_with("vec") {
                true => ("vector", column_scales(cube)),
                false => ("scalar", cube.scalar("1.5", "f32")),
            };
            cube.line(format!("pto.set_quant_{verb}({scale} : {scale_ty}) {{id = 0}}"));
            cube.line(format!("pto.tpush_to_aiv({acc} : {ty}) {{split = 0}}"));
            let ty = format!("16x32x{element}");
            let tile = pop(vector, "{split = 0}", &ty);
            vector.store_at(&tile, 0, &ty);
            vector.line("pto.tfree_from_aic {split = 0}");
        });
        let [in_order, lowered] = ["--in-order", "--enable-insert-sync"]
            .map(|way| run_queue(&text, &format!("{way} --pto-arch=a5 --function cube"), 512));
        assert_eq!(in_order, lowered);
        lowered
    };
    let each = |element: fn(usize) -> u8| Vec::from_iter((0..512).map(element));
    assert_eq!(pushed("qf322b8_pre_scalar", "no_relu", "si8"), each(|at| byte(1.5 * value(at))));
    assert_eq!(
        pushed("qf322b8_pre_scalar", "no_relu", "ui8"),
        each(|at| (1.5 * value(at)).round_ties_even() as u8)
    );
    assert_eq!(
        pushed("qf322b8_pre_vec", "normal_relu", "si8"),
        each(|at| byte(value(at).max(0.0) * (at % 32) as f32 / 4.0))
    );
}

#[test]
fn an_odd_split_gives_the_first_vector_core_one_more_row() {
    let text = with_queue("", |cube, Tile(acc, ty), vector| {
        let shorter = ty.replace("xf32", "xf32, valid=15x32");
        let acc = cube.define(format!("pto.treshape {acc} : {ty} -> {shorter}"));
        cube.line(format!("pto.tpush_to_aiv({acc} : {shorter}) {{split = 3}}"));
        let half = pop(vector, "(%c7, %c32) {split = 3}", "8x32xf32, valid=?x?");
        store_by_core(vector, &half, [7, 32], 7);
        vector.line("pto.tfree_from_aic {split = 3}");
    });
    // Only a queue through global memory can do so. Its slots here are the inputs, which the cube core has loaded by then.
    let text = text
        .replace("(c2v_consumer_buf", "(gm_slot_buffer = %in : !pto.ptr<f32>, c2v_consumer_buf");
    let expected = (0..7 * 32).chain(8 * 32..15 * 32).map(value);
    assert_eq!(
        run_queue(&text, "--in-order --function cube", 14 * 128),
        to_bytes(expected, f32::to_le_bytes)
    );
}

#[test]
fn a_pop_on_a5_holds_only_its_own_pipe() {
    // The cube core pushes only once the vector core, behind its pops, has sent a signal from a pipe that is free.
    let kernel = |pipe: &str| {
        with_queue(", nosplit = true", |cube, Tile(acc, ty), vector| {
            cube.line(format!("pto.wait_intra_block <PIPE_FIX>, 8\nscf.for %i = %c0 to %c3 step %c1 {{\npto.tpush_to_aiv({acc} : {ty}) {{split = 0}}\n}}"));
            let zero = vector.scalar("0.0", "f32");
            let total = vector.apply("texpands", &[&zero], "vec, 16x32xf32");
            vector.line("scf.for %i = %c0 to %c3 step %c1 {");
            let tile = pop(vector, "{split = 0}", "16x32xf32");
            vector.op("tadd", &[&total, &tile], &total);
            vector.line("pto.tfree_from_aic {split = 0}\n}");
            vector.store(&total, [16, 32]);
            vector.line(format!("pto.set_intra_block <PIPE_{pipe}>, 8"));
        })
    };
    let expected = to_bytes((0..512).map(|at| 3.0 * value(at)), f32::to_le_bytes);
    let flags = "--enable-insert-sync --pto-arch=a5 --function cube";
    assert_eq!(run_queue(&kernel("MTE2"), flags, 2048), expected);
    let in_order = "--in-order --pto-arch=a5 --function cube";
    assert_eq!(run_queue(&kernel("MTE2"), in_order, 2048), expected);
    assert_eq!(races::self_check(&kernel("MTE2"), &["--enable-insert-sync", "--pto-arch=a5"]), "");
    insta::assert_snapshot!(run(&kernel("MTE3"), flags, &from_bytes(&input(), f32::from_le_bytes), 512).unwrap_err(), @"
    error: 'pto.wait_intra_block' op deadlocks on the cube core of block 0: it waits for flag 8 from another core, and no core can go on
    note: 'pto.tpop' op waits for an entry of its queue in iteration 0 on vector core 0 of block 0
    ");
}

#[test]
fn a_slot_is_not_freed_before_a_store_that_waits_has_read_it() {
    // The stores wait for a flag that follows the last push, which needs a third entry to fit into two slots.
    let run = |entries, way| {
        let text = with_queue(", nosplit = true", |cube, Tile(acc, ty), vector| {
            let each = format!("scf.for %i = %c0 to %c{entries} step %c1 {{");
            cube.line(format!("pto.wait_intra_block <PIPE_FIX>, 8\n{each}\npto.tpush_to_aiv({acc} : {ty}) {{split = 0}}\n}}"));
            cube.line("pto.set_intra_block <PIPE_FIX>, 9");
            vector.line(format!("pto.wait_intra_block <PIPE_MTE3>, 9\n{each}"));
            let tile = pop(vector, "{split = 0}", "16x32xf32");
            vector.store(&tile, [16, 32]);
            vector.line("pto.tfree_from_aic {split = 0}\n}\npto.set_intra_block <PIPE_MTE2>, 8");
        });
        let flags = format!("{way} --pto-arch=a5 --function cube");
        run(&text, &flags, &from_bytes(&input(), f32::from_le_bytes), 512)
    };
    for way in ["--in-order", "--enable-insert-sync"] {
        assert_eq!(run(2, way), Ok(Vec::from_iter((0..512).map(value))), "{way}");
        assert!(run(3, way).unwrap_err().contains("op deadlocks"), "{way}");
    }
}
