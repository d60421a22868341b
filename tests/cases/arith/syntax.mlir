// FLAGS:
// FLAGS: --mlir-print-op-generic

func.func @constants() {
  %0 = arith.constant 1 : i1
  %1 = arith.constant 255 : i8
  %2 = arith.constant 3 : index
  %3 = arith.constant {note} 0.1 : f128
  %4 = arith.constant dense<7> : vector<[4]xi16>
  %5 = arith.constant dense<[1, 200]> : tensor<2xui8>
  return
}

func.func @integers(%x: i32, %v: vector<2xindex>, %t: tensor<?xi8>) {
  %0 = arith.addi %x, %x overflow<nuw, nsw> : i32
  %1 = arith.muli %x, %x overflow<none> : i32
  %2 = arith.subi %x, %x {overflowFlags = #arith.overflow<nsw>} : i32
  %3 = arith.shrsi %v, %v exact : vector<2xindex>
  %4 = arith.floordivsi %t, %t : tensor<?xi8>
  %5:2 = arith.addui_extended %t, %t : tensor<?xi8>, tensor<?xi1>
  %6:2 = arith.subui_extended %x, %x : i32, i1
  %7:2 = arith.mulsi_extended %x, %x : i32
  %8 = arith.cmpi "ult", %v, %v : vector<2xindex>
  %9 = arith.select %8, %v, %3 : vector<2xi1>, vector<2xindex>
  %10 = arith.select %6#1, %t, %4 : tensor<?xi8>
  return
}

func.func @floats(%x: f32) {
  %0 = arith.addf %x, %x upward fastmath<nsz,nnan> : f32
  %1 = arith.maximumnumf %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %2 = arith.flush_denormals %x : f32
  %3 = arith.cmpf true, %x, %x fastmath<ninf> : f32
  return
}

func.func @casts(%i: i16, %f: f16, %scale: f8E8M0FNU, %m: memref<2xi32>) {
  %0 = arith.extui %i nneg : i16 to i32
  %1 = arith.trunci %i overflow<nsw> : i16 to i1
  %2 = arith.index_cast %m : memref<2xi32> to memref<?xindex>
  %3 = arith.extf %f fastmath<none> : f16 to f32
  %4 = arith.truncf %f toward_zero : f16 to f8E5M2
  %5 = arith.convertf %f : f16 to bf16
  %6 = arith.scaling_extf %f, %scale : f16, f8E8M0FNU to f32
  %7 = arith.scaling_truncf %f, %scale downward : f16, f8E8M0FNU to f4E2M1FN
  %8 = arith.bitcast %f : f16 to i16
  return
}
