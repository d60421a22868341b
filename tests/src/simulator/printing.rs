//! What kernels print.

use insta::assert_snapshot;

use super::*;

/// The standard output, and the first line of any error.
fn printed(kernel: &Kernel) -> String {
    let folder = Folder::with(&[("in", floats(&counting(4)))]);
    let run = folder.capture(&kernel.text(), "--in-order --input @in @in");
    let error = run.stderr.lines().next().and_then(|line| line.split_once(": "));
    String::from_utf8(run.stdout).unwrap() + error.unwrap_or_default().1
}

#[test]
fn scalars_and_tiles_are_printed_even_if_the_run_fails() {
    let mut kernel = Kernel::new();
    let (float, byte) = (kernel.scalar("2.5", "f16").0, kernel.scalar("-3", "i8").0);
    kernel.line(format!(
        r#"pto.print ins("%+08.3f, ", {float} : f16)
        pto.print ins("%4d%%, ", {byte} : i8)
        pto.print ins("none\n", {byte} : i8)"#
    ));
    let tile = kernel.tile_with("valid_row = %c1 valid_col = %c4", "vec, 2x8xf32, valid=?x?");
    kernel.load(&tile, [1, 4]);
    kernel.line(format!(
        "pto.set_validshape {0}, %c2, %c3 : {1}\npto.tprint ins({0} : {1})\npto.trap",
        tile.0, tile.1
    ));
    assert_snapshot!(printed(&kernel), @"
    +002.500,   -3%, none
    2x3 of !pto.tile_buf<vec, 2x8xf32, valid=?x?>:
      0.0000   1.0000   2.0000
           ?        ?        ?
    error: 'pto.trap' op stops the kernel
    ");
}

#[test]
fn a_format_must_fit() {
    let with_format = |format: &str| {
        let mut kernel = Kernel::new();
        let number = kernel.scalar("1.0", "f32").0;
        kernel.line(format!("pto.print ins({format:?}, {number} : f32)"));
        printed(&kernel)
    };
    for format in ["%s", "%n", "%*f", "%"] {
        assert_eq!(
            with_format(format),
            "error: 'pto.print' op has a format that does not fit its scalar"
        );
    }
}
