//! Programs on scalars, in the func, arith, cf, scf and affine dialects.

use std::fmt::Display;

use super::{Draft, list};

/// The integers come first, from narrow to wide.
const TYPES: [&str; 6] = ["i16", "i32", "i64", "index", "f32", "f64"];
const INDEX: usize = 3;
/// How many of the latest values of a type may be operands.
const REACH: usize = 8;

const INTEGER_OPS: [&str; 8] = ["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minui"];
const FLOAT_OPS: [&str; 5] = ["addf", "subf", "mulf", "divf", "maximumf"];

/// What follows each op.
#[derive(Clone, Copy)]
enum Decoration {
    None,
    Location,
    Attributes,
}

/// The latest values of each of the [`TYPES`] at some point of a function. Each op uses the last one, so all are live.
#[derive(Clone)]
struct Scope {
    values: [Vec<String>; TYPES.len()],
    decoration: Decoration,
}

impl Scope {
    /// Starts a function with an argument and a result of each type.
    fn open(d: &mut Draft<'_>, header: &str, decoration: Decoration) -> Self {
        let values = TYPES.map(|_| vec![format!("%{}", d.name())]);
        let arguments = values.iter().zip(TYPES).map(|(it, ty)| format!("{}: {ty}", it[0]));
        writeln!(d, "func.func {header}({}) -> ({}) {{", list(arguments), list(TYPES));
        Self { values, decoration }
    }

    fn close(self, d: &mut Draft<'_>) {
        let results = (0..TYPES.len()).map(|ty| self.last(ty));
        writeln!(d, "  return {} : {}\n}}", list(results), list(TYPES));
    }

    fn last(&self, ty: usize) -> String {
        self.values[ty].last().expect("it starts with an argument").clone()
    }

    fn any(&self, d: &mut Draft<'_>, ty: usize) -> String {
        d.pick(&self.values[ty])
    }

    fn push(&mut self, ty: usize, value: String) {
        if self.values[ty].len() == REACH {
            self.values[ty].remove(0);
        }
        self.values[ty].push(value);
    }

    fn binary(&self, d: &mut Draft<'_>, ty: usize, [left, right]: [&str; 2]) -> String {
        let name = d.pick(if ty > INDEX { &FLOAT_OPS[..] } else { &INTEGER_OPS });
        self.op(d, format_args!("{name} {left}, {right}"), TYPES[ty])
    }

    fn op(&self, d: &mut Draft<'_>, start: impl Display, types: impl Display) -> String {
        match self.decoration {
            Decoration::None => d.op(format_args!("arith.{start} : {types}")),
            Decoration::Location => {
                let (name, [file, line, column]) =
                    (d.name(), [40, 3000, 80].map(|it| d.number(1..=it)));
                d.op(format_args!(
                    "arith.{start} : {types} loc(\"{name}\"(\"layers{file}.py\":{line}:{column}))"
                ))
            }
            Decoration::Attributes => {
                let (name, cost, tag) = (d.name(), d.weight(), d.number(0..=99_999));
                d.op(format_args!(
                    "arith.{start} {{cost = {cost:.4} : f32, name = \"{name}\", tags = [{tag}, \"x\"]}} : {types}"
                ))
            }
        }
    }

    /// A comparison of two integers.
    fn condition(&self, d: &mut Draft<'_>) -> String {
        let (ty, predicate) = (d.number(0..=INDEX), d.pick(&["eq", "ne", "slt", "sge", "ugt"]));
        let (left, right) = (self.last(ty), constant(d, ty));
        self.op(d, format_args!("cmpi {predicate}, {left}, {right}"), TYPES[ty])
    }

    /// Computes the next value of a type, in one to four ops.
    fn step(&mut self, d: &mut Draft<'_>, ty: usize) {
        let (last, name) = (self.last(ty), TYPES[ty]);
        let operand = match d.number(0..=9) {
            0..=2 => constant(d, ty),
            3 => {
                let from = d.number(0..=INDEX - 1);
                let cast = match ty {
                    INDEX => "index_cast",
                    _ if ty > INDEX => "sitofp",
                    _ if ty > from => "extsi",
                    _ if ty < from => "trunci",
                    _ => "bitcast",
                };
                let source = self.any(d, from);
                self.op(
                    d,
                    format_args!("{cast} {source}"),
                    format_args!("{} to {name}", TYPES[from]),
                )
            }
            4 => {
                let (condition, left, right) =
                    (self.condition(d), self.any(d, ty), constant(d, ty));
                self.op(d, format_args!("select {condition}, {left}, {right}"), name)
            }
            _ if self.values[ty].len() == 1 => constant(d, ty),
            // An op on one value twice would fold, and take all that led to it along.
            _ => d.pick(&self.values[ty][..self.values[ty].len() - 1]),
        };
        let value = self.binary(d, ty, [&last, &operand]);
        self.push(ty, value);
    }

    fn steps(&mut self, d: &mut Draft<'_>, count: usize) {
        for _ in 0..count {
            let ty = any_type(d);
            self.step(d, ty);
        }
    }

    /// Makes `value` count in the function's results.
    fn absorb(&mut self, d: &mut Draft<'_>, ty: usize, value: &str) {
        let name = if ty > INDEX { "addf" } else { "addi" };
        let sum = self.op(d, format_args!("{name} {}, {value}", self.last(ty)), TYPES[ty]);
        self.push(ty, sum);
    }

    /// Writes a region that yields a value of a type, and ends with its `}`.
    fn body(mut self, d: &mut Draft<'_>, ty: usize, dialect: &str) {
        let operands = [self.any(d, ty), constant(d, ty)];
        let part = self.binary(d, ty, [&operands[0], &operands[1]]);
        self.absorb(d, ty, &part);
        for _ in 0..d.number(0..=2) {
            self.step(d, ty);
        }
        writeln!(d, "  {dialect}.yield {} : {}\n  }}", self.last(ty), TYPES[ty]);
    }
}

fn any_type(d: &mut Draft<'_>) -> usize {
    d.number(0..=TYPES.len() - 1)
}

fn constant(d: &mut Draft<'_>, ty: usize) -> String {
    let value = match ty > INDEX {
        true => format!("{:.6}", d.weight() * 100.0),
        false => d.number(1..=if ty == 0 { 30_000 } else { 9_999_999 }).to_string(),
    };
    d.op(format_args!("arith.constant {value} : {}", TYPES[ty]))
}

/// One function, in which `part` is written `size` times, each time for some type.
fn program(d: &mut Draft<'_>, size: usize, part: impl Fn(&mut Draft<'_>, &mut Scope, usize)) {
    let mut scope = Scope::open(d, "@main", Decoration::None);
    for _ in 0..size {
        let ty = any_type(d);
        part(d, &mut scope, ty);
    }
    scope.close(d);
}

fn straight_line(d: &mut Draft<'_>, size: usize, decoration: Decoration) {
    let mut scope = Scope::open(d, "@main", decoration);
    scope.steps(d, size);
    scope.close(d);
}

pub fn ops(d: &mut Draft<'_>, size: usize) {
    straight_line(d, size, Decoration::None);
}

pub fn locations(d: &mut Draft<'_>, size: usize) {
    straight_line(d, size, Decoration::Location);
}

pub fn distinct_attributes(d: &mut Draft<'_>, size: usize) {
    straight_line(d, size, Decoration::Attributes);
}

/// Ops among which are constants to fold, repeated subexpressions and dead ops.
pub fn redundant(d: &mut Draft<'_>, size: usize) {
    program(d, size, |d, scope, ty| match d.number(0..=3) {
        0 => {
            let operands = [constant(d, ty), constant(d, ty)];
            let folded = scope.binary(d, ty, [&operands[0], &operands[1]]);
            scope.absorb(d, ty, &folded);
        }
        1 => {
            let name = if ty > INDEX { "mulf" } else { "muli" };
            let product = format!("{name} {}, {}", scope.any(d, ty), scope.last(ty));
            for _ in 0..2 {
                let copy = scope.op(d, &product, TYPES[ty]);
                scope.absorb(d, ty, &copy);
            }
        }
        2 => scope.clone().step(d, ty),
        _ => scope.step(d, ty),
    });
}

/// Loops, most with an op to hoist, and conditionals.
pub fn loops(d: &mut Draft<'_>, size: usize) {
    program(d, size, |d, scope, ty| {
        let (name, mut inner) = (TYPES[ty], scope.clone());
        let result = if d.one_in(3) {
            let condition = scope.condition(d);
            let result = d.op(format_args!("scf.if {condition} -> ({name}) {{"));
            scope.clone().body(d, ty, "scf");
            writeln!(d, "  else {{");
            result
        } else {
            let [start, step] = [(); 2].map(|()| constant(d, INDEX));
            let (end, index, carried) = (scope.any(d, INDEX), d.name(), format!("%{}", d.name()));
            inner.push(ty, carried.clone());
            d.op(format_args!(
                "scf.for %{index} = {start} to {end} step {step} iter_args({carried} = {}) -> ({name}) {{",
                scope.last(ty)
            ))
        };
        inner.body(d, ty, "scf");
        scope.push(ty, result);
    });
}

/// Affine loops, each with a map of its own.
pub fn affine_loops(d: &mut Draft<'_>, size: usize) {
    program(d, size, |d, scope, _| {
        let (mut inner, index, carried) = (scope.clone(), d.name(), format!("%{}", d.name()));
        let [start, step, factor, divisor] = [99, 8, 999, 99].map(|most| d.number(2..=most));
        let (last, division) = (scope.last(INDEX), d.pick(&["floordiv", "ceildiv", "mod"]));
        let result = d.op(format_args!(
            "affine.for %{index} = {start} to {last} step {step} iter_args({carried} = {last}) -> (index) {{"
        ));
        let applied = d.op(format_args!(
            "affine.apply affine_map<(d0)[s0] -> (d0 {division} {divisor} + s0 * {factor})>(%{index})[{last}]"
        ));
        inner.push(INDEX, carried);
        inner.absorb(d, INDEX, &applied);
        inner.body(d, INDEX, "affine");
        scope.push(INDEX, result);
    });
}

/// Ops that `arith-expand` replaces, among others.
pub fn divisions(d: &mut Draft<'_>, size: usize) {
    program(d, size, |d, scope, ty| {
        let names = match ty > INDEX {
            true => ["maximumf", "minimumf", "maxnumf", "minnumf"],
            false => ["ceildivsi", "ceildivui", "floordivsi", "minsi"],
        };
        let (name, left) = (d.pick(&names), scope.last(ty));
        scope.step(d, ty);
        let result = scope.op(d, format_args!("{name} {left}, {}", scope.last(ty)), TYPES[ty]);
        scope.push(ty, result);
    });
}

/// Casts to other types and back, as conversions leave them.
pub fn unrealized_casts(d: &mut Draft<'_>, size: usize) {
    program(d, size, |d, scope, ty| {
        let (mut value, mut from) = (scope.last(ty), TYPES[ty].to_owned());
        for left in (0..d.number(2..=3)).rev() {
            let to = match left {
                0 => TYPES[ty].to_owned(),
                _ => format!("vector<{}xi{}>", d.number(1..=256), d.number(1..=64)),
            };
            value =
                d.op(format_args!("builtin.unrealized_conversion_cast {value} : {from} to {to}"));
            from = to;
        }
        scope.push(ty, value);
        scope.step(d, ty);
    });
}

/// Diamonds and triangles of blocks in a row.
pub fn branches(d: &mut Draft<'_>, size: usize) {
    program(d, size, |d, scope, ty| {
        let ([left, right, join, argument], name) = ([(); 4].map(|()| d.name()), TYPES[ty]);
        let condition = scope.condition(d);
        let arms = if d.one_in(2) {
            writeln!(d, "  cf.cond_br {condition}, ^{left}, ^{right}");
            vec![left, right]
        } else {
            writeln!(d, "  cf.cond_br {condition}, ^{left}, ^{join}({} : {name})", scope.last(ty));
            vec![left]
        };
        for arm in arms {
            writeln!(d, "^{arm}:");
            let mut inner = scope.clone();
            inner.step(d, ty);
            writeln!(d, "  cf.br ^{join}({} : {name})", inner.last(ty));
        }
        writeln!(d, "^{join}(%{argument}: {name}):");
        scope.push(ty, format!("%{argument}"));
    });
}

/// Short functions, of which the first is `@main`. The public ones call the private ones, and leave some unused.
pub fn functions(d: &mut Draft<'_>, size: usize) {
    let mut helpers = Vec::<(String, usize)>::new();
    for number in 0..size {
        let name = if number == 0 { "main".to_owned() } else { d.name() };
        let is_helper = number > 0 && d.one_in(3);
        let callee = (!is_helper && !helpers.is_empty()).then(|| d.pick(&helpers));
        let ty = callee.as_ref().map_or_else(|| any_type(d), |callee| callee.1);
        let (visibility, type_name) = (if is_helper { "private " } else { "" }, TYPES[ty]);
        let argument = format!("%{}", d.name());
        writeln!(d, "func.func {visibility}@{name}({argument}: {type_name}) -> {type_name} {{");
        let mut scope = Scope { values: Default::default(), decoration: Decoration::None };
        scope.push(ty, argument);
        for _ in 0..d.number(1..=3) {
            let operand = constant(d, ty);
            let value = scope.binary(d, ty, [&scope.last(ty), &operand]);
            scope.push(ty, value);
        }
        let mut result = scope.last(ty);
        if let Some((callee, _)) = callee {
            result = d.op(format_args!("call @{callee}({result}) : ({type_name}) -> {type_name}"));
        }
        writeln!(d, "  return {result} : {type_name}\n}}");
        helpers.extend(is_helper.then_some((name, ty)));
    }
}
