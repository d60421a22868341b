//! The values that affine, math and index give in the interpreter.

use driver::Registry;
use tilir_ir::interpret::Machine;
use tilir_ir::{Ir, Source, joined};

/// What a function with this body returns, or its error.
fn run(types: &str, body: &str) -> String {
    let ctx = Registry::standard().context();
    let mut ir = Ir::new(&ctx);
    let text = format!("func.func @main() -> ({types}) {{ {body} : {types} }}");
    let root = ir.parse(&Source::new("test.mlir", text)).unwrap().module;
    let root = ir.op(root);
    assert_eq!(tilir_ir::verify(root), Ok(()));
    match Machine::new(root).call(root.children().next().unwrap(), Vec::new()) {
        Ok(results) => joined(results, "; ").to_string(),
        Err(trap) => trap.diagnostic.to_string(),
    }
}

const NUMBERS: &str = "%m = memref.alloca() : memref<3x4xindex>
    affine.parallel (%i, %j) = (0, 0) to (3, 4) {
      %n = affine.linearize_index [%i, %j] by (4) : index
      affine.store %n, %m[%i, %j] : memref<3x4xindex>
    }";

#[test]
fn divisions_round_as_named() {
    let body = "%x = index.constant -7
        %floor = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%x)
        %ceiling = affine.apply affine_map<(d0) -> (d0 ceildiv 2)>(%x)
        %split:2 = affine.delinearize_index %x into (3) : index, index
        %outside:2 = affine.delinearize_index %x into (9, 3) : index, index
        return %floor, %ceiling, %split#0, %split#1, %outside#1";
    insta::assert_snapshot!(run(&joined(["index"; 5], ", ").to_string(), body), @"-4; -3; -3; 2; poison");
    let by_zero = "%x = index.constant 0
        %r = affine.apply affine_map<()[s0] -> (1 mod s0)>()[%x]
        return %r";
    insta::assert_snapshot!(run("index", by_zero), @"'affine.apply' op divides by 0, which is undefined behaviour");
}

#[test]
fn vectors_lie_along_the_last_dimensions() {
    let body = format!(
        "{NUMBERS}
         %block = affine.vector_load %m[1, 1] : memref<3x4xindex>, vector<2x2xindex>
         affine.vector_store %block, %m[0, 2] : memref<3x4xindex>, vector<2x2xindex>
         %row = affine.vector_load %m[1, 0] : memref<3x4xindex>, vector<4xindex>
         return %block, %row"
    );
    insta::assert_snapshot!(run("vector<2x2xindex>, vector<4xindex>", &body), @"[5, 6, 9, 10]; [4, 5, 9, 10]");
    let past_the_end = format!(
        "{NUMBERS}
         %row = affine.vector_load %m[1, 1] : memref<3x4xindex>, vector<4xindex>
         return %row"
    );
    insta::assert_snapshot!(run("vector<4xindex>", &past_the_end), @"'affine.vector_load' op accesses [1, 4] in the shape [3, 4], which is undefined behaviour");
}

#[test]
fn a_dma_copies_in_row_major_order() {
    let body = format!(
        "{NUMBERS}
         %to = memref.alloca() : memref<4xindex>
         %tag = memref.alloca() : memref<1xi32>
         %count = index.constant 3
         affine.dma_start %m[0, 3], %to[1], %tag[0], %count : memref<3x4xindex>, memref<4xindex>, memref<1xi32>
         affine.dma_wait %tag[0], %count : memref<1xi32>
         %all = affine.vector_load %to[0] : memref<4xindex>, vector<4xindex>
         return %all"
    );
    insta::assert_snapshot!(run("vector<4xindex>", &body), @"[poison, 3, 4, 5]");
}

#[test]
fn math_works_on_each_element() {
    let body = "%x = arith.constant dense<[0.0, 4.0, -1.0]> : tensor<3xf16>
        %one = arith.constant dense<1.0> : tensor<3xf16>
        %two = arith.constant dense<2.0> : tensor<3xf16>
        %sin, %cos = math.sincos %x : tensor<3xf16>
        %root = math.rsqrt %x fastmath<nnan> : tensor<3xf16>
        %clamped = math.clampf %x to [%one, %two] : tensor<3xf16>
        return %cos, %root, %clamped";
    insta::assert_snapshot!(run("tensor<3xf16>, tensor<3xf16>, tensor<3xf16>", body), @"[1.000000e+00, -6.538090e-01, 5.405270e-01]; [0x7C00, 5.000000e-01, poison]; [1.000000e+00, 2.000000e+00, 1.000000e+00]");
}

#[test]
fn a_nan_is_not_clamped_away() {
    let body = "%nan = arith.constant 0x7FC00000 : f32
        %one = arith.constant 1.0 : f32
        %r = math.clampf %nan to [%one, %one] : f32
        return %r";
    insta::assert_snapshot!(run("f32", body), @"0x7FC00000");
}

#[test]
fn the_stride_of_a_dma_is_for_the_lower_memory_space() {
    let copy = |space: u8, run_length: u8| {
        let body = format!(
            "{NUMBERS}
             %fast = memref.alloca() : memref<4xindex, {space}>
             %count = index.constant 4
             %stride = index.constant 5
             %run = index.constant {run_length}
             affine.dma_start %m[0, 1], %fast[0], %m[0, 0], %count, %stride, %run
               : memref<3x4xindex>, memref<4xindex, {space}>, memref<3x4xindex>
             %zero = index.constant 0
             memref.dma_start %fast[%zero], %m[%zero, %zero], %count, %fast[%zero], %stride, %run
               : memref<4xindex, {space}>, memref<3x4xindex>, memref<4xindex, {space}>
             %rows = affine.vector_load %m[0, 0] : memref<3x4xindex>, vector<2x4xindex>
             return %rows"
        );
        run("vector<2x4xindex>", &body)
    };
    insta::assert_snapshot!(copy(1, 2), @"[1, 2, 2, 3, 4, 6, 7, 7]");
    insta::assert_snapshot!(copy(1, 3), @"'affine.dma_start' op copies 4 elements in runs of 3, which is undefined behaviour");
    insta::assert_snapshot!(copy(0, 2), @"'affine.dma_start' op cannot be run: a stride is for the memory space of the lower number, and neither has that");
}
