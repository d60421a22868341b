//! What a run reports, and what it lets pass.

use insta::assert_snapshot;

use super::*;

#[test]
fn an_access_out_of_bounds() {
    let mut kernel = Kernel::new();
    let tile = kernel.tile("vec, 1x8xf32");
    kernel.line("scf.for %j = %c0 to %c2 step %c1 {\nscf.for %i = %c0 to %c4 step %c1 {");
    let row = kernel.view("%in", "%i", [1, 8]);
    kernel.op("tload", &[&row], &tile);
    kernel.line("}\n}");
    assert_snapshot!(kernel.error(&counting(20), 1), @"error: 'pto.tload' op is out of bounds in iteration (0, 2): it reads bytes 64..96 of arg0, which has 80");
}

/// Loads 4 of 8 elements, squares all, and stores `stored` of them.
fn squares(stored: usize) -> Kernel {
    let mut kernel = Kernel::new();
    let tile = kernel.tile_with("valid_row = %c1 valid_col = %c4", "vec, 1x8xf32, valid=?x?");
    kernel.load(&tile, [1, 4]);
    kernel.line(format!("pto.set_validshape {}, %c1, %c8 : {}", tile.0, tile.1));
    kernel.op("tmul", &[&tile, &tile], &tile);
    kernel.line(format!("pto.set_validshape {}, %c1, %c{stored} : {}", tile.0, tile.1));
    kernel.store(&tile, [1, stored]);
    kernel
}

#[test]
fn uninitialized_bytes_count_only_in_a_result() {
    assert_eq!(squares(4).run(&counting(4), 4), [0.0, 1.0, 4.0, 9.0]);
    assert_snapshot!(squares(5).error(&counting(4), 8), @"
    error: 'pto.tstore' op writes undefined values within bytes 0..20 of arg1, and they reach the result
    note: 'pto.tmul' op reads uninitialized bytes within 16..32 of a tile in vec
    ");
}

#[test]
fn scratch_is_clobbered() {
    let mut kernel = Kernel::new();
    // A row of one repeat would need no scratch.
    kernel.line("%c128 = arith.constant 128 : index");
    let [src, scratch] = [(); 2].map(|()| kernel.tile("vec, 4x128xf32"));
    let sums = kernel.tile("vec, 8x1xf32, valid=4x1, blayout=col_major");
    kernel.load(&src, [4, 128]);
    kernel.load(&scratch, [4, 128]);
    kernel.op("trowsum", &[&src, &scratch], &sums);
    kernel.store(&scratch, [4, 128]);
    assert_snapshot!(kernel.error(&counting(512), 512), @"
    error: 'pto.tstore' op writes undefined values within bytes 0..2048 of arg1, and they reach the result
    note: 'pto.trowsum' op clobbers bytes 0..2048 of a tile in vec
    ");
    assert_eq!(
        run(&kernel.text(), "--in-order --pto-arch a5", &counting(512), 512),
        Ok(counting(512))
    );
}

#[test]
fn a_branch_on_uninitialized_bytes() {
    let mut kernel = Kernel::new();
    let Tile(tile, ty) = kernel.tile("vec, 1x8xf32");
    kernel.line(format!(
        "%x = pto.tgetval ins({tile}, %c2 : {ty}, index) outs : f32
        %is_number = arith.cmpf ord, %x, %x : f32
        scf.if %is_number {{
          pto.store %x, %out[%c0] : !pto.ptr<f32>, index, f32
        }}"
    ));
    assert_snapshot!(kernel.error(&[], 1), @"
    error: 'scf.if' op depends on poison, which is undefined behaviour
    note: 'pto.tgetval' op reads uninitialized bytes within 8..12 of a tile in vec
    ");
}

#[test]
fn the_padding_of_a_product_draws_a_warning() {
    let (mut kernel, acc) = product([8, 16, 16], 16);
    kernel.store(&acc, [16, 16]);
    assert_snapshot!(kernel.error(&counting(256), 256), @"
    warning: 'pto.tstore' op writes undefined values within bytes 0..1024 of arg1, and they reach the result
    note: 'pto.tmatmul.acc' op leaves padding within bytes 512..1024 of a tile in acc
    ");
}

#[test]
fn mistakes_on_the_command_line() {
    let message = |text: &str, flags| {
        Folder::with(&[("in", npy("<i4", "False", "1,", &[0; 4]))]).capture(text, flags).stderr
    };
    let kernel = squares(4).text();
    assert!(
        message(&kernel, "--in-order --input @in @in")
            .contains("argument 'arg0' is '!pto.ptr<f32, gm>', but")
    );
    assert!(
        message(&kernel, "--in-order --random-inputs 1 --output @out")
            .contains("names its pointer")
    );
    assert!(
        message("func.func @f() { return }", "--blocks 2").contains("--blocks is for PTO kernels")
    );
}

#[test]
fn a_branch_has_its_own_iteration() {
    let mut kernel = Kernel::new();
    let Tile(tile, ty) = kernel.tile("vec, 1x8xf32");
    kernel.line(format!(
        "%zero = arith.constant 0.0 : f32
        scf.for %i = %c0 to %c4 step %c1 iter_args(%earlier = %zero) -> f32 {{
          %is_number = arith.cmpf ord, %earlier, %earlier : f32
          scf.if %is_number {{
            pto.store %earlier, %out[%c0] : !pto.ptr<f32>, index, f32
          }}
          %x = pto.tgetval ins({tile}, %c2 : {ty}, index) outs : f32
          %is_late = arith.cmpi uge, %i, %c2 : index
          %next = arith.select %is_late, %x, %zero : f32
          scf.yield %next : f32
        }}"
    ));
    assert_snapshot!(kernel.error(&[], 1), @"
    error: 'scf.if' op depends on poison, which is undefined behaviour in iteration 3
    note: 'pto.tgetval' op reads uninitialized bytes within 8..12 of a tile in vec in iteration 2
    ");
}

#[test]
fn a_rectangle_outside_its_tile_has_its_iteration() {
    let mut kernel = Kernel::new();
    let [whole, part] = ["vec, 4x8xf32", "vec, 2x8xf32"].map(|ty| kernel.tile(ty));
    kernel.line("scf.for %i = %c0 to %c4 step %c1 {");
    let [row, col] = ["%i", "%c0"].map(|name| Tile(name.into(), "index".into()));
    kernel.op("textract", &[&whole, &row, &col], &part);
    kernel.line("}");
    assert_snapshot!(kernel.error(&[], 1), @"error: 'pto.textract' op is out of bounds in iteration 3: it needs rows 3..5 and columns 0..8 of a 4x8 tile");
}

#[test]
fn a_declared_tile_has_no_bytes() {
    let mut kernel = Kernel::new();
    let ty = "!pto.tile_buf<vec, 1x8xf32>";
    let tile = Tile(kernel.define(format!("pto.declare_tile -> {ty}")), ty.into());
    kernel.store(&tile, [1, 8]);
    assert_snapshot!(kernel.error(&[], 8), @"error: 'pto.tstore' op reads a tile in vec that no op has given an address");
}

#[test]
fn a_huge_view_is_refused_before_its_rows_are_listed() {
    for op in [
        "pto.tprefetch ins(%part : !pto.partition_tensor_view<?x?xf32>) outs(%v1 : !pto.tile_buf<vec, 1x8xf32>)",
        "pto.tprint ins(%part : !pto.partition_tensor_view<?x?xf32>)",
    ] {
        let mut kernel = Kernel::new();
        kernel.tile("vec, 1x8xf32");
        kernel.line(format!(
            "%many = arith.constant 1099511627776 : index
            %whole = pto.make_tensor_view %in, shape = [%many, %c8], strides = [%c0, %c1] : !pto.tensor_view<?x?xf32>
            %part = pto.partition_view %whole, offsets = [%c0, %c0], sizes = [%many, %c8]
              : !pto.tensor_view<?x?xf32> -> !pto.partition_tensor_view<?x?xf32>
            {op}"
        ));
        let error = kernel.error(&counting(8), 1);
        assert!(error.contains("accesses 1099511627776x8 elements, but at most"), "{error}");
    }
}
