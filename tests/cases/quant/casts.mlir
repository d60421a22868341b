// FLAGS: --canonicalize

!narrow = !quant.uniform<i8:f32, 0.25:3>
!wide = !quant.uniform<i32:f32, 0.25>

// An f32 holds every i8 but not every i32, and quantizing rounds.
// CHECK-LABEL: func.func @round_trips
// CHECK-SAME: ([[N:%arg0]]: !quant.uniform<i8:f32, 2.500000e-01:3>, [[W:%arg1]]: !quant.uniform<i32:f32, 2.500000e-01>, [[X:%arg2]]: f32) -> (!quant.uniform<i8:f32, 2.500000e-01:3>, !quant.uniform<i8:f32, 2.500000e-01:3>, !quant.uniform<i32:f32, 2.500000e-01>, f32)
func.func @round_trips(%n: !narrow, %w: !wide, %x: f32) -> (!narrow, !narrow, !wide, f32) {
  %bits = quant.scast %n : !narrow to i8
  %0 = quant.scast %bits : i8 to !narrow
  %real = quant.dcast %n : !narrow to f32
  %1 = quant.qcast %real : f32 to !narrow
  %rounded = quant.dcast %w : !wide to f32
  // CHECK-NEXT: %0 = quant.dcast [[W]] : !quant.uniform<i32:f32, 2.500000e-01> to f32
  // CHECK-NEXT: %1 = quant.qcast %0 : f32 to !quant.uniform<i32:f32, 2.500000e-01>
  %2 = quant.qcast %rounded : f32 to !wide
  %quantized = quant.qcast %x : f32 to !narrow
  // CHECK-NEXT: %2 = quant.qcast [[X]] : f32 to !quant.uniform<i8:f32, 2.500000e-01:3>
  // CHECK-NEXT: %3 = quant.dcast %2 : !quant.uniform<i8:f32, 2.500000e-01:3> to f32
  %3 = quant.dcast %quantized : !narrow to f32
  // CHECK-NEXT: return [[N]], [[N]], %1, %3
  return %0, %1, %2, %3 : !narrow, !narrow, !wide, f32
}

// The grid runs from -32.75 to 31 in steps of 0.25. Only values on it survive the round trip.
// CHECK-LABEL: func.func @constants
// CHECK-NEXT: %cst = arith.constant 3.125000e+01 : f32
// CHECK-NEXT: %cst_0 = arith.constant dense<[-3.275000e+01, 3.100000e+01]> : tensor<2xf32>
// CHECK-NEXT: %0 = quant.qcast %cst : f32 to !quant.uniform<i8:f32, 2.500000e-01:3>
// CHECK-NEXT: %1 = quant.dcast %0 : !quant.uniform<i8:f32, 2.500000e-01:3> to f32
// CHECK-NEXT: return %cst_0, %1
func.func @constants() -> (tensor<2xf32>, f32) {
  %on_grid = arith.constant dense<[-32.75, 31.0]> : tensor<2xf32>
  %a = quant.qcast %on_grid : tensor<2xf32> to tensor<2x!narrow>
  %0 = quant.dcast %a : tensor<2x!narrow> to tensor<2xf32>
  %clamped = arith.constant 31.25 : f32
  %b = quant.qcast %clamped : f32 to !narrow
  %1 = quant.dcast %b : !narrow to f32
  return %0, %1 : tensor<2xf32>, f32
}
