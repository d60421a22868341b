// FLAGS:
// FLAGS: --mlir-print-op-generic

#same = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
#row_sums = {indexing_maps = [#same, #rows], iterator_types = ["parallel", "reduction"], doc = "sums", note}

func.func @generic(%x: tensor<2x?xf32>, %sums: tensor<2xf32>, %ids: memref<2x3xindex>) -> tensor<2xf32> {
  %0 = linalg.generic #row_sums ins(%x : tensor<2x?xf32>) outs(%sums : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"], library_call = "iota"}
      outs(%ids : memref<2x3xindex>) attrs = {hot} {
  ^bb0(%old: index):
    %column = linalg.index 1 : index
    linalg.yield %column : index
  }
  return %0 : tensor<2xf32>
}

func.func @short_forms(%x: tensor<2x3xf32>, %t: tensor<3x2xf32>, %v: tensor<2xf32>) {
  %0 = linalg.map { arith.mulf {fastmath = #arith.fastmath<nnan>} } ins(%v, %v : tensor<2xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>)
  %1 = linalg.map ins(%v : tensor<2xf32>) outs(%v : tensor<2xf32>) (%a: f32, %b: f32) {
    %square = arith.mulf %a, %a : f32
    linalg.yield %square : f32
  }
  %2 = linalg.reduce { arith.subf } ins(%x : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1] {note}
  %3 = linalg.reduce ins(%x : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1] (%a: f32, %b: f32) {
    %difference = arith.subf %a, %b : f32
    linalg.yield %difference : f32
  }
  %4 = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%t : tensor<3x2xf32>) permutation = [1, 0]
  %5 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%x : tensor<2x3xf32>) dimensions = [1]
  %6 = linalg.softmax dimension(1) ins(%x : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @named(%x: tensor<2x3xi8>, %y: tensor<2x2xi32>, %zero: i32, %image: memref<1x7x1xf16>,
                 %window: memref<2xf32>, %pooled: memref<1x3x1xf32>) {
  %0 = linalg.fill ins(%zero : i32) outs(%y : tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>} ins(%x, %x : tensor<2x3xi8>, tensor<2x3xi8>) outs(%0 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %2 = linalg.matmul ins(%y, %y : tensor<2x2xi32>, tensor<2x2xi32>) outs(%y : tensor<2x2xi32>) -> tensor<2x2xi32>
  linalg.pooling_nwc_max {strides = dense<2> : vector<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%image, %window : memref<1x7x1xf16>, memref<2xf32>) outs(%pooled : memref<1x3x1xf32>)
  return
}

// The custom form would lose this body.
func.func @own_body(%v: tensor<2xi32>, %s: tensor<i32>) {
  %0 = "linalg.dot"(%v, %v, %s) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: i32, %b: i32, %c: i32):
    %1 = arith.andi %a, %b : i32
    %2 = arith.xori %c, %1 : i32
    linalg.yield %2 : i32
  }) : (tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<i32>
  return
}

func.func @tiles(%x: tensor<5x6xf32>, %p: tensor<?x3x2x?xf32>, %pad: f32, %tile: index) {
  %0 = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %tile]
      into %p : tensor<5x6xf32> -> tensor<?x3x2x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %tile]
      into %x {note} : tensor<?x3x2x?xf32> -> tensor<5x6xf32>
  return
}

func.func @winograd(%filter: tensor<5x3x3x7xf32>, %f: tensor<4x4x7x5xf32>, %image: tensor<1x6x6x7xf32>,
                    %tiles: tensor<4x4x2x2x1x7xf32>, %out: tensor<1x4x4x7xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<5x3x3x7xf32>) outs(%f : tensor<4x4x7x5xf32>) -> tensor<4x4x7x5xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x6x7xf32>) outs(%tiles : tensor<4x4x2x2x1x7xf32>) -> tensor<4x4x2x2x1x7xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x4x2x2x1x7xf32>) outs(%out : tensor<1x4x4x7xf32>) -> tensor<1x4x4x7xf32>
  return
}
