//! Memrefs as arguments and results.

use super::{Folder, ints, opt, run};

const PRODUCT: &str = "
func.func @main(%a: memref<2x?xi32, strided<[?, 2], offset: 3>>, %b: memref<?xi32>, %sum: memref<2xi32>) {
  linalg.matvec ins(%a, %b : memref<2x?xi32, strided<[?, 2], offset: 3>>, memref<?xi32>) outs(%sum : memref<2xi32>)
  return
}";

fn operands(other: Vec<u8>) -> Folder {
    let (a, b) = (ints("2, 2", &[1, 2, 3, 4]), ints("2,", &[10, 100]));
    Folder::with(&[("a", a), ("b", b), ("other", other)])
}

#[test]
fn what_the_arguments_hold_at_the_end_follows_the_results() {
    let folder = operands(Vec::new());
    insta::assert_snapshot!(folder.run(PRODUCT, "--input @a @b @b --output arg2=@sum"), @r"
    arg0: memref<2x?xi32, strided<[?, 2], offset: 3>> = [1, 2, 3, 4]
    arg1: memref<?xi32> = [10, 100]
    ");
    assert_eq!(folder.read("sum"), Some(ints("2,", &[220, 530])));
    insta::assert_snapshot!(folder.run(PRODUCT, "--input @a @b @b --output @sum"), @"error: no result is left for '@sum'");
}

#[test]
fn a_comparison_checks_a_lowering_to_loops() {
    let flags = "--input @a @b @b --compare @other --tolerance 0";
    let loops = opt(PRODUCT, "--convert-linalg-to-loops");
    let wrong = String::from_utf8(loops.clone()).unwrap().replace("arith.addi", "arith.subi");
    assert!(operands(loops).capture(PRODUCT, flags).succeeded);
    let report = operands(wrong.into()).run(PRODUCT, flags);
    assert!(report.contains("argument 'arg2' differs by more than"), "{report}");
}

#[test]
fn a_returned_memref_is_compared_with_a_tensor() {
    let same = |ty| {
        format!("func.func @main(%b: {ty}<2xi32>) -> {ty}<2xi32> {{ return %b : {ty}<2xi32> }}")
    };
    let report =
        operands(same("memref").into()).run(&same("tensor"), "--input @b --compare @other");
    assert!(report.starts_with("result0: largest difference 0; equal in 2 elements"), "{report}");
}

#[test]
fn memory_that_is_unset_or_freed_is_an_error() {
    let unset = "func.func @main() -> memref<2xi8> { %0 = memref.alloc() : memref<2xi8> return %0 : memref<2xi8> }";
    assert!(run(unset, "").ends_with("has poison in a 'memref<2xi8>' that must hold values"));
    let freed = "func.func @main(%m: memref<i8>) { memref.dealloc %m : memref<i8> return }";
    assert!(run(freed, "--input 1").ends_with("frees a 'memref<i8>' that it takes or returns"));
}
