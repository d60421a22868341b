//! Modules that are hard on one part of the reader or the printer.

use super::{Draft, joined};

fn literal(d: &mut Draft<'_>, element: &str, size: usize, value: fn(&mut Draft<'_>)) {
    let ty = format!("tensor<{size}x{element}>");
    write!(d, "func.func @main() -> {ty} {{\n  %0 = arith.constant dense<[");
    value(d);
    for _ in 1..size {
        write!(d, ", ");
        value(d);
    }
    writeln!(d, "]> : {ty}\n  return %0 : {ty}\n}}");
}

pub fn f32_literal(d: &mut Draft<'_>, size: usize) {
    literal(d, "f32", size, |d| {
        let weight = d.weight();
        write!(d, "{weight:.8}");
    });
}

pub fn f16_literal(d: &mut Draft<'_>, size: usize) {
    literal(d, "f16", size, |d| {
        let weight = d.weight();
        write!(d, "{weight:.6e}");
    });
}

pub fn integer_literal(d: &mut Draft<'_>, size: usize) {
    literal(d, "i8", size, |d| {
        let weight = d.rng.i8(..);
        write!(d, "{weight}");
    });
}

/// Functions with names as a C++ compiler mangles them, each of which calls the one before.
pub fn long_names(d: &mut Draft<'_>, size: usize) {
    let mut callee = "first".to_owned();
    writeln!(d, "func.func private @{callee}(i32) -> i32");
    for _ in 0..size {
        let name = format!("_ZN{}", joined((0..d.number(20..=120)).map(|_| d.name()), "_"));
        writeln!(d, "func.func @{name}(%a: i32) -> i32 {{");
        let result = d.op(format_args!("call @{callee}(%a) : (i32) -> i32"));
        writeln!(d, "  return {result} : i32\n}}");
        callee = name;
    }
}

/// Functions whose regions nest up to 200 deep.
pub fn deep_regions(d: &mut Draft<'_>, size: usize) {
    writeln!(d, "func.func private @use(index)");
    for _ in 0..size {
        let (name, depth) = (d.name(), d.number(100..=200));
        writeln!(d, "func.func @{name}(%c: i1, %n: index) {{");
        let mut index = "%n".to_owned();
        for _ in 0..depth {
            if d.one_in(2) {
                writeln!(d, "scf.if %c {{");
            } else {
                let inner = d.name();
                writeln!(d, "scf.for %{inner} = {index} to %n step %n {{");
                index = format!("%{inner}");
            }
        }
        writeln!(d, "func.call @use({index}) : (index) -> ()\n{}return\n}}", "}\n".repeat(depth));
    }
}

pub fn distinct_types(d: &mut Draft<'_>, size: usize) {
    writeln!(
        d,
        "func.func @main(%f32: tensor<*xf32>, %i8: tensor<*xi8>, %bf16: tensor<*xbf16>) {{"
    );
    for _ in 0..size {
        let element = d.pick(&["f32", "i8", "bf16"]);
        let dims = joined((0..d.number(2..=5)).map(|_| d.number(1..=999)), "x");
        d.op(format_args!(
            "tensor.cast %{element} : tensor<*x{element}> to tensor<{dims}x{element}>"
        ));
    }
    writeln!(d, "  return\n}}");
}

/// Ops, types and attributes of a dialect that no tool knows.
pub fn unregistered(d: &mut Draft<'_>, size: usize) {
    let (mut value, mut ty) = ("%first".to_owned(), "i32".to_owned());
    writeln!(d, "func.func @main({value}: {ty}) {{");
    for _ in 0..size {
        let [name, mode, rows, columns] = [200, 5000, 64, 512].map(|most| d.number(1..=most));
        let next = format!("!other.tile<{rows}x{columns}>");
        value = d.op(format_args!(
            "\"other.op{name}\"({value}, %first) {{mode = #other.mode<{mode}>}} : ({ty}, i32) -> {next}"
        ));
        ty = next;
    }
    writeln!(d, "  return\n}}");
}

/// A lit test whose sections each have one error.
pub fn faulty_sections(d: &mut Draft<'_>, size: usize) {
    for _ in 0..size {
        let (name, ty) = (d.name(), format!("i{}", d.number(2..=64)));
        let body = match d.number(0..=3) {
            0 => format!("return %a : {ty}"),
            1 => format!("%0 = arith.addf %a, %a : {ty}\n  return %0 : f32"),
            2 => format!("%0 = call @{}() : () -> f32\n  return %0 : f32", d.name()),
            _ => format!("return %{} : f32", d.name()),
        };
        writeln!(d, "func.func @{name}(%a: {ty}) -> f32 {{\n  {body}\n}}\n// -----");
    }
}
