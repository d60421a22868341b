//! Modules of the builtin, func, arith, cf and scf dialects.

use std::io::{Result, Write};

use super::{chain, noise, weight};

fn literal(
    out: &mut dyn Write,
    element: &str,
    size: usize,
    value: fn(usize) -> String,
) -> Result<()> {
    let ty = format!("tensor<{size}x{element}>");
    write!(out, "func.func @main() -> {ty} {{\n  %0 = arith.constant dense<[{}", value(0))?;
    (1..size).try_for_each(|i| write!(out, ", {}", value(i)))?;
    writeln!(out, "]> : {ty}\n  return %0 : {ty}\n}}")
}

pub fn f32_literal(out: &mut dyn Write, size: usize) -> Result<()> {
    literal(out, "f32", size, |i| format!("{:.8}", weight(i)))
}

pub fn f16_literal(out: &mut dyn Write, size: usize) -> Result<()> {
    literal(out, "f16", size, |i| format!("{:.6e}", weight(i)))
}

pub fn integer_literal(out: &mut dyn Write, size: usize) -> Result<()> {
    literal(out, "i8", size, |i| (noise(i) as i8).to_string())
}

fn operator(index: usize) -> &'static str {
    ["arith.addi", "arith.muli", "arith.xori"][index % 3]
}

pub fn chain_of_ops(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(out, "  %v{} = {} %v{i}, %b : i32", i + 1, operator(i))
    })
}

pub fn generic_form(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(out, "  %v{} = \"{}\"(%v{i}, %b) : (i32, i32) -> i32", i + 1, operator(i))
    })
}

pub fn locations(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(
            out,
            "  %v{} = {} %v{i}, %b : i32 loc(\"layer{i}\"(\"model.py\":{}:8))",
            i + 1,
            operator(i),
            i / 4 + 1
        )
    })
}

/// Every step has a constant to fold and a repeated subexpression.
pub fn redundant(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(
            out,
            "  %k{i} = arith.constant {} : i32\n  %f{i} = arith.muli %k{i}, %k{i} : i32",
            i % 100
        )?;
        writeln!(
            out,
            "  %s{i} = arith.muli %b, %f{i} : i32\n  %v{} = arith.xori %v{i}, %s{i} : i32",
            i + 1
        )
    })
}

/// Loops in a row, each with an op to hoist.
pub fn loops(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "index", size, |out, i| {
        writeln!(
            out,
            "  %v{} = scf.for %i = %b to %v{i} step %v0 iter_args(%sum = %b) -> (index) {{",
            i + 1
        )?;
        writeln!(
            out,
            "    %fixed = arith.muli %v{i}, %b : index\n    %next = arith.addi %sum, %fixed : index"
        )?;
        writeln!(out, "    scf.yield %next : index\n  }}")
    })
}

/// `size` affine loops, each bounded by the result of the one before.
pub fn affine_loops(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "index", size, |out, i| {
        writeln!(
            out,
            "  %v{} = affine.for %i = 0 to %v{i} iter_args(%last = %b) -> (index) {{",
            i + 1
        )?;
        writeln!(
            out,
            "    %next = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 4 + s0)>(%i)[%b]"
        )?;
        writeln!(out, "    affine.yield %next : index\n  }}")
    })
}

/// `size` divisions that round up.
pub fn divisions(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(out, "  %v{} = arith.ceildivsi %v{i}, %b : i32", i + 1)
    })
}

/// `size` functions that each call one private helper, under the names that `name` gives.
fn functions(out: &mut dyn Write, size: usize, name: impl Fn(usize) -> String) -> Result<()> {
    let helper = name(size);
    writeln!(
        out,
        "func.func private @{helper}(%a: i32) -> i32 {{\n  %0 = arith.muli %a, %a : i32\n  return %0 : i32\n}}"
    )?;
    (0..size).try_for_each(|i| {
        writeln!(out, "func.func @{}(%a: i32) -> i32 {{\n  %zero = arith.constant 0 : i32", name(i))?;
        writeln!(out, "  %0 = arith.addi %a, %zero : i32\n  %1 = call @{helper}(%0) : (i32) -> i32\n  return %1 : i32\n}}")
    })
}

pub fn small_functions(out: &mut dyn Write, size: usize) -> Result<()> {
    functions(out, size, |i| format!("f{i}"))
}

pub fn long_names(out: &mut dyn Write, size: usize) -> Result<()> {
    let prefix = "_ZN5model6layers11transformer9attention".repeat(25);
    functions(out, size, |i| format!("{prefix}{i}"))
}

/// `size` functions whose regions nest 200 deep.
pub fn deep_regions(out: &mut dyn Write, size: usize) -> Result<()> {
    let (open, close) = ("scf.if %c {\n".repeat(200), "}\n".repeat(200));
    writeln!(out, "func.func private @g()")?;
    (0..size).try_for_each(|i| {
        writeln!(
            out,
            "func.func @f{i}(%c: i1) {{\n{open}func.call @g() : () -> ()\n{close}return\n}}"
        )
    })
}

pub fn distinct_types(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(out, "func.func @main(%a: tensor<?x?xf32>) {{")?;
    for i in 0..size {
        writeln!(
            out,
            "  %v{i} = tensor.cast %a : tensor<?x?xf32> to tensor<{}x{}xf32>",
            i / 1000 + 1,
            i % 1000 + 1
        )?;
    }
    writeln!(out, "  return\n}}")
}

/// A lit test with `size` sections, each with one error.
pub fn faulty_sections(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|i| {
        writeln!(out, "func.func @f{i}(%a: i32) -> f32 {{\n  return %a : i32\n}}\n// -----")
    })
}

/// `size` diamonds of blocks in a row.
pub fn branches(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(out, "func.func @main(%a: i32, %b: i32) -> i32 {{\n  cf.br ^join0(%a : i32)")?;
    for i in 0..size {
        let next = i + 1;
        writeln!(out, "^join{i}(%v{i}: i32):\n  %c{i} = arith.cmpi slt, %v{i}, %b : i32")?;
        writeln!(out, "  cf.cond_br %c{i}, ^more{i}, ^join{next}(%v{i} : i32)")?;
        writeln!(
            out,
            "^more{i}:\n  %m{i} = arith.muli %v{i}, %a : i32\n  cf.br ^join{next}(%m{i} : i32)"
        )?;
    }
    writeln!(out, "^join{size}(%r: i32):\n  return %r : i32\n}}")
}

/// Each op has a dictionary of its own.
pub fn distinct_attributes(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        let attrs =
            format!("{{cost = {:.4} : f32, name = \"node{i}\", tags = [{i}, \"x\"]}}", weight(i));
        writeln!(out, "  %v{} = {} %v{i}, %b {attrs} : i32", i + 1, operator(i))
    })
}

/// Ops of a dialect that no tool knows.
pub fn unregistered(out: &mut dyn Write, size: usize) -> Result<()> {
    let ty = "!other.tile<4x4>";
    chain(out, ty, size, |out, i| {
        let (name, mode) = (noise(i) % 50, i % 7);
        writeln!(
            out,
            "  %v{} = \"other.op{name}\"(%v{i}, %b) {{mode = #other.mode<{mode}>}} : ({ty}, {ty}) -> {ty}",
            i + 1
        )
    })
}
