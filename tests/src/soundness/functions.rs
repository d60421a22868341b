//! Random ops of math and index, and each op that `arith-expand` rewrites.

use fastrand::Rng;

use super::program::commas;

/// The ops of a dialect with a number of operands and one result.
fn ops_of(dialect: &str, operands: usize) -> Vec<&'static tilir_ir::OpDef> {
    let ops = driver::Registry::standard().context().dialect(dialect).unwrap().ops();
    ops.filter(|def| def.signature.operands.len() == operands && def.signature.results.len() == 1)
        .collect()
}

/// One op of math on constants, whose type is that of its operands.
pub fn math(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let count = rng.choice([1, 1, 1, 2]).unwrap();
    let mut ops = ops_of("math", count);
    ops.retain(|def| !def.name.starts_with("math.is") && def.name != "math.fpowi");
    let def = rng.choice(ops).unwrap();
    let (ty, values) = match def.signature.attrs.is_empty() {
        true => ("i8", ["0", "1", "-1", "3", "-128", "100"]),
        false => (
            rng.choice(["f16", "f32", "f64"]).unwrap(),
            ["0.0", "-0.0", "0.5", "-2.5", "1.0", "1.0e4"],
        ),
    };
    let [a, b] = [(); 2].map(|()| rng.choice(values).unwrap());
    format!(
        "func.func @main() -> {ty} {{
           %a = arith.constant {a} : {ty}
           %b = arith.constant {b} : {ty}
           %r = {} {} : {ty}
           return %r : {ty}
         }}",
        def.name,
        commas(&["%a", "%b"][..count])
    )
}

/// Two ops of index with constants, and a comparison.
pub fn index(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut ops = ops_of("index", 2);
    ops.retain(|def| def.name != "index.cmp");
    let first = rng.choice(&ops).unwrap().name;
    let second = if rng.bool() { first } else { rng.choice(&ops).unwrap().name };
    let [a, b, c] = [(); 3].map(|()| rng.choice([0, 0, 1, -1, 2, 3, -5, 1i64 << 32]).unwrap());
    let start = rng.choice(["%x", "%x", "%c"]).unwrap();
    let predicate =
        rng.choice(["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]).unwrap();
    format!(
        "func.func @main(%n: i4) -> (index, i1) {{
           %x = index.casts %n : i4 to index
           %a = index.constant {a}
           %b = index.constant {b}
           %c = index.constant {c}
           %y = {first} {start}, %a
           %z = {second} %y, %b
           %r = index.cmp {predicate}(%z, %c)
           return %z, %r : index, i1
         }}"
    )
}

/// Ops on the values that [`expanded`] defines, each with the type of its result.
pub const EXPANDED: &[(&str, &str)] = &[
    ("ceildivui %x, %y : i4", "i4"),
    ("ceildivsi %x, %y : i4", "i4"),
    ("floordivsi %x, %y : i4", "i4"),
    ("maximumf %f, %g : f4E2M1FN", "f4E2M1FN"),
    ("minnumf %f, %g : f4E2M1FN", "f4E2M1FN"),
    ("extf %f : f4E2M1FN to f16", "f16"),
    ("extf %scale : f8E8M0FNU to f32", "f32"),
    ("truncf %any : f32 to f8E8M0FNU", "f8E8M0FNU"),
    ("truncf %tiny : f32 to f8E8M0FNU", "f8E8M0FNU"),
    ("truncf %small : f32 to f8E8M0FNU", "f8E8M0FNU"),
    ("truncf %small : f32 to f4E2M1FN", "f4E2M1FN"),
    ("truncf %any : f32 to f4E2M1FN", "f4E2M1FN"),
    ("truncf %any : f32 to bf16", "bf16"),
    ("truncf %near_one : f32 to bf16", "bf16"),
    ("scaling_extf %f, %scale : f4E2M1FN, f8E8M0FNU to f32", "f32"),
    ("scaling_truncf %small, %any : f32, f32 to f4E2M1FN", "f4E2M1FN"),
];

/// One of the [`EXPANDED`] ops, on values that the 8 bits of the arguments spread over its hard cases.
pub fn expanded(index: u64) -> String {
    let (op, ty) = EXPANDED[index as usize];
    format!(
        "func.func @main(%byte: i8) -> {ty} {{
           %four = arith.constant 4 : i8
           %high = arith.shrui %byte, %four : i8
           %x = arith.trunci %byte : i8 to i4
           %y = arith.trunci %high : i8 to i4
           %f = arith.bitcast %x : i4 to f4E2M1FN
           %g = arith.bitcast %y : i4 to f4E2M1FN
           %scale = arith.bitcast %byte : i8 to f8E8M0FNU
           %e5m2 = arith.bitcast %byte : i8 to f8E5M2
           %any = arith.extf %e5m2 : f8E5M2 to f32
           %e3m4 = arith.bitcast %byte : i8 to f8E3M4
           %small = arith.extf %e3m4 : f8E3M4 to f32
           %least = arith.constant 0x00400000 : f32
           %tiny = arith.mulf %small, %least : f32
           %fraction = arith.constant 0x3B000000 : f32
           %one = arith.constant 1.0 : f32
           %offset = arith.mulf %small, %fraction : f32
           %near_one = arith.addf %one, %offset : f32
           %r = arith.{op}
           return %r : {ty}
         }}"
    )
}
