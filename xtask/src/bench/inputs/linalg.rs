//! Modules of the linalg dialect.

use std::io::{Result, Write};

use super::chain;

/// Products of matrices, each transposed.
pub fn layers(out: &mut dyn Write, size: usize) -> Result<()> {
    let ty = "tensor<16x16xf32>";
    chain(out, ty, size, |out, i| {
        writeln!(
            out,
            "  %zero{i} = arith.constant 0.0 : f32
  %empty{i} = tensor.empty() : {ty}
  %init{i} = linalg.fill ins(%zero{i} : f32) outs(%empty{i} : {ty}) -> {ty}
  %product{i} = linalg.matmul ins(%v{i}, %b : {ty}, {ty}) outs(%init{i} : {ty}) -> {ty}
  %v{} = linalg.transpose ins(%product{i} : {ty}) outs(%empty{i} : {ty}) permutation = [1, 0]",
            i + 1
        )
    })
}

/// Products of matrices in memory.
pub fn buffer_layers(out: &mut dyn Write, size: usize) -> Result<()> {
    let ty = "memref<16x16xf32>";
    chain(out, ty, size, |out, i| {
        writeln!(
            out,
            "  %zero{i} = arith.constant 0.0 : f32
  %v{next} = memref.alloc() : {ty}
  linalg.fill ins(%zero{i} : f32) outs(%v{next} : {ty})
  linalg.matmul ins(%v{i}, %b : {ty}, {ty}) outs(%v{next} : {ty})",
            next = i + 1
        )
    })
}
