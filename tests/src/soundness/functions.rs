//! Random ops of math and index, and each op that `arith-expand` rewrites.

use fastrand::Rng;

use super::program::commas;

/// The op of a dialect that a seed picks among those whose operands pass a test. The seeds take them in turn.
fn op_of(dialect: &str, seed: u64, test: fn(usize) -> bool) -> &'static tilir_ir::OpDef {
    let ops = driver::Registry::standard().context().dialect(dialect).unwrap().ops();
    let ops: Vec<_> = ops.filter(|def| test(def.signature.operands.len())).collect();
    ops[seed as usize % ops.len()]
}

/// One op of math on constants.
pub fn math(seed: u64) -> String {
    let (mut rng, def) = (Rng::with_seed(seed), op_of("math", seed, |_| true));
    let (ty, values) = match def.signature.attrs.is_empty() {
        true => ("i8", ["0", "1", "-1", "3", "-128", "100"]),
        false => (
            rng.choice(["f16", "f32", "f64"]).unwrap(),
            ["0.0", "-0.0", "0.5", "-2.5", "1.0", "1.0e4"],
        ),
    };
    let [a, b, c] = [(); 3].map(|()| rng.choice(values).unwrap());
    let operands = commas(&["%a", "%b", "%c"][..def.signature.operands.len()]);
    let (names, operands, result) = match &def.name["math.".len()..] {
        "clampf" => ("%r", format!("%a to [%b, %c] : {ty}"), ty),
        "fpowi" => ("%r", format!("%a, %n : {ty}, i8"), ty),
        "sincos" => ("%sin, %r", format!("%a : {ty}"), ty),
        name => {
            ("%r", format!("{operands} : {ty}"), if name.starts_with("is") { "i1" } else { ty })
        }
    };
    format!(
        "func.func @main() -> {result} {{
           %a = arith.constant {a} : {ty}
           %b = arith.constant {b} : {ty}
           %c = arith.constant {c} : {ty}
           %n = arith.constant {} : i8
           {names} = {} {operands}
           return %r : {result}
         }}",
        rng.i8(-3..4),
        def.name
    )
}

/// Two ops of index with constants, a comparison and a cast.
pub fn index(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let binary = |seed| op_of("index", seed, |count| count == 2).name.replace(".cmp", ".sub");
    let first = binary(seed);
    let second = if rng.bool() { first.clone() } else { binary(rng.u64(..100)) };
    let [a, b, c] = [(); 3].map(|()| rng.choice([0, 0, 1, -1, 2, 3, -5, 1i64 << 32]).unwrap());
    let start = rng.choice(["%x", "%c"]).unwrap();
    let (cast, width) = (rng.choice(["casts", "castu"]).unwrap(), rng.choice([8, 48]).unwrap());
    let predicate =
        rng.choice(["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]).unwrap();
    format!(
        "func.func @main(%n: i4) -> (index, i1, i1, i{width}) {{
           %x = index.casts %n : i4 to index
           %a = index.constant {a}
           %b = index.constant {b}
           %narrow = arith.constant {c} : i48
           %c = index.{cast} %narrow : i48 to index
           %y = {first} {start}, %a
           %z = {second} %y, %b
           %r = index.cmp {predicate}(%z, %c)
           %difference = index.sub %z, %x
           %s = index.cmp {predicate}(%difference, %a)
           %bits = index.{cast} %z : index to i{width}
           return %z, %r, %s, %bits : index, i1, i1, i{width}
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
    ("scaling_extf %e5m2, %scale : f8E5M2, f8E8M0FNU to f16", "f16"),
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
