use fastrand::Rng;

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineConstraint, AffineExpr, AffineMap, IntegerSet};

fn evaluate(expr: &AffineExpr, inputs: [i64; 4]) -> Option<i64> {
    expr.evaluate(&inputs[..2], &inputs[2..])
}

/// A random expression as written, and simplified.
fn random(rng: &mut Rng, depth: u32) -> (AffineExpr, AffineExpr) {
    if depth == 0 {
        let leaves = [AffineExpr::dim(rng.u32(..2)), AffineExpr::symbol(rng.u32(..2))];
        let leaf =
            leaves.get(rng.usize(..4)).cloned().unwrap_or(AffineExpr::constant(rng.i64(-2..=4)));
        return (leaf.clone(), leaf);
    }
    let op = rng.choice([Add, Add, Mul, Mod, FloorDiv, CeilDiv]).unwrap();
    let (lhs, rhs) = (random(rng, depth - 1), random(rng, if op == Add { depth - 1 } else { 0 }));
    (AffineExpr::unsimplified(op, lhs.0, rhs.0), AffineExpr::binary(op, lhs.1, rhs.1))
}

#[test]
fn simplifying_keeps_the_value() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let (written, simplified) = random(&mut rng, 4);
        let inputs = [(); 4].map(|()| rng.i64(-9..=9));
        if let Some(value) = evaluate(&written, inputs) {
            assert_eq!(
                evaluate(&simplified, inputs),
                Some(value),
                "{written} became {simplified}, at {inputs:?}"
            );
        }
    }
}

#[test]
fn maps_and_sets_print_as_in_mlir() {
    let (binary, constant, d0, s0) =
        (AffineExpr::binary, AffineExpr::constant, AffineExpr::dim(0), AffineExpr::symbol(0));
    let rounded_down = binary(Mul, binary(FloorDiv, d0.clone(), constant(4)), constant(-4));
    let results = vec![
        binary(Add, d0.clone(), rounded_down),
        binary(Add, binary(Add, constant(-2), s0.clone()), d0.clone()),
        binary(Add, d0.clone(), binary(Mul, s0, constant(-3))),
        binary(Add, constant(i64::MAX), constant(1)),
        binary(FloorDiv, constant(i64::MIN), constant(-1)),
    ];
    assert_eq!(
        AffineMap { dims: 1, symbols: 1, results }.to_string(),
        "(d0)[s0] -> (d0 mod 4, d0 + s0 - 2, d0 - s0 * 3, 9223372036854775807 + 1, -9223372036854775808 floordiv -1)"
    );
    let constraints = vec![AffineConstraint { expr: d0, is_equality: false }];
    assert_eq!(IntegerSet { dims: 1, symbols: 0, constraints }.to_string(), "(d0) : (d0 >= 0)");
    assert!(AffineMap::identity(3).is_identity());
}

#[test]
fn a_map_with_too_many_inputs_is_refused() {
    let ctx = crate::Context::new(&[]);
    let map = |dims, symbols| ctx.affine_map_attr(AffineMap { dims, symbols, results: Vec::new() });
    assert!(map(65_535, 65_535).is_ok());
    assert!(map(u32::MAX, 0).is_err() && map(0, 65_536).is_err());
    let set = IntegerSet { dims: u32::MAX, symbols: 0, constraints: Vec::new() };
    assert!(ctx.integer_set_attr(set).is_err());
}

#[test]
fn a_composition_applies_one_map_after_the_other() {
    let (d0, d1, s0) = (AffineExpr::dim(0), AffineExpr::dim(1), AffineExpr::symbol(0));
    let outer = AffineMap { dims: 2, symbols: 1, results: vec![d0.clone() * 2 - d1 + s0.clone()] };
    let inner = AffineMap { dims: 1, symbols: 1, results: vec![d0.clone().modulo(4), d0 + s0] };
    let composed = outer.compose(&inner);
    assert_eq!(composed.to_string(), "(d0)[s0, s1] -> ((d0 mod 4) * 2 - (d0 + s1) + s0)");
    assert_eq!(composed.results[0].evaluate(&[-1], &[100, 10]), Some(97));
    assert_eq!(composed.results[0].evaluate(&[-1], &[100]), None);
}
