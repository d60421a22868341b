//! Random affine programs.

use std::fmt::Write;

use fastrand::Rng;

use super::program::commas;

struct Writer {
    rng: Rng,
    text: String,
    names: usize,
    /// The values in scope that may be symbols, and those that may be only dimensions.
    symbols: Vec<String>,
    dims: Vec<String>,
}

impl Writer {
    /// Starts `@main`, whose two small arguments give the first symbols.
    fn new(seed: u64) -> Self {
        let text = "func.func private @observe(index)
            memref.global constant @table : memref<4xindex> = dense<[3, 1, 4, 2]>
            func.func @main(%a: i3, %b: i2) {
              %x = arith.index_cast %a : i3 to index
              %y = arith.index_castui %b : i2 to index
              %zero = arith.constant 0 : index
              %two = arith.constant 2 : index
              %positive = arith.addi %y, %two : index\n";
        let symbols = ["%x", "%y", "%zero", "%two", "%positive"].map(String::from).into();
        Self { rng: Rng::with_seed(seed), text: text.into(), names: 0, symbols, dims: Vec::new() }
    }

    fn finish(self) -> String {
        self.text + "return\n}"
    }

    fn line(&mut self, text: String) {
        writeln!(self.text, "{text}").unwrap();
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    /// A recent value is likelier, so that ops form chains.
    fn value(&mut self, is_symbol: bool) -> String {
        let takes_symbol = is_symbol || self.dims.is_empty() || self.rng.u8(..4) == 0;
        let values = if takes_symbol { &self.symbols } else { &self.dims };
        values[self.rng.usize(..values.len()).max(self.rng.usize(..values.len()))].clone()
    }

    fn observe(&mut self, value: &str) {
        self.line(format!("func.call @observe({value}) : (index) -> ()"));
    }

    fn expr(&mut self, variables: &[String; 3], depth: u32) -> String {
        if depth == 0 {
            return if self.rng.u8(..5) == 0 {
                self.rng.i8(-4..9).to_string()
            } else {
                self.pick(variables)
            };
        }
        let lhs = self.expr(variables, depth - 1);
        let (op, rhs) = match self.rng.u8(..10) {
            0..4 => {
                let depth = self.rng.u32(..depth);
                (self.pick(&["+", "+", "-"]), self.expr(variables, depth))
            }
            4..6 => ("*", self.pick(&[-2, 2, 3, 4, 8]).to_string()),
            6..9 => {
                (self.pick(&["mod", "floordiv", "ceildiv"]), self.pick(&[2, 3, 4, 8]).to_string())
            }
            _ => ("*", variables[2].clone()),
        };
        format!("({lhs} {op} {rhs})")
    }

    /// A map or a set with its operands, whose body `wrap` makes from each of `count` expressions.
    fn applied(
        &mut self,
        kind: &str,
        count: usize,
        mut wrap: impl FnMut(String) -> String,
    ) -> String {
        let variables = ["d0", "d1", self.pick(&["s0", "s0", "s1"])].map(String::from);
        let result = |_| {
            let depth = self.rng.u32(..4);
            let expr = self.expr(&variables, depth);
            let by_symbol = self.pick(&["mod", "floordiv", "ceildiv"]);
            wrap(if self.rng.u8(..8) == 0 { format!("({expr} {by_symbol} s1)") } else { expr })
        };
        let results = commas((0..count).map(result));
        let [d0, d1, s0] = [false, false, true].map(|is_symbol| self.value(is_symbol));
        let arrow = if kind == "map" { "->" } else { ":" };
        format!("affine_{kind}<(d0, d1)[s0, s1] {arrow} ({results})>({d0}, {d1})[{s0}, %positive]")
    }

    fn inline_expr(&mut self) -> String {
        let variables = [self.value(false), self.value(false), "symbol(%two)".into()];
        let variables = variables.map(|it| if it == "%two" { "%y".into() } else { it });
        self.expr(&variables, 2)
    }

    fn bound(&mut self, range: std::ops::Range<i8>) -> String {
        let (number, count) = (self.rng.i8(range), self.rng.usize(1..3));
        match self.rng.bool() {
            true => number.to_string(),
            false => self.applied("map", count, |expr| format!("{expr} mod 4 + {number}")),
        }
    }

    fn block(&mut self, depth: u32, counters: &[&String]) {
        let outer = (self.symbols.len(), self.dims.len());
        self.dims.extend(counters.iter().map(|&counter| counter.clone()));
        for _ in 0..self.rng.u8(..4) {
            self.statement(depth);
        }
        self.symbols.truncate(outer.0);
        self.dims.truncate(outer.1);
    }

    fn statement(&mut self, depth: u32) {
        let name = self.name();
        match self.rng.u8(..if depth == 0 { 6 } else { 11 }) {
            0..3 => {
                let map = self.applied("map", 1, |expr| expr);
                self.line(format!("{name} = affine.apply {map}"));
                if self.dims.is_empty() { &mut self.symbols } else { &mut self.dims }
                    .push(name.clone());
            }
            3 => {
                let (op, count) = (self.pick(&["min", "max"]), self.rng.usize(1..4));
                let (mut map, inner) = (self.applied("map", count, |expr| expr), self.name());
                if self.rng.bool() {
                    self.line(format!("{inner} = affine.{op} {map}"));
                    map = format!(
                        "affine_map<(d0, d1) -> (d0, d1 * 2)>({inner}, {})",
                        self.value(false)
                    );
                }
                self.line(format!("{name} = affine.{op} {map}"));
                if self.dims.is_empty() {
                    self.symbols.push(name.clone());
                }
            }
            4..6 => {
                let (to, from, value) = (self.inline_expr(), self.inline_expr(), self.value(false));
                let (m, ty) =
                    self.pick(&[("%m", "memref<4xindex>"), ("%vague", "memref<?xindex>")]);
                let [to, from] = [to, from].map(|index| format!("[{index} mod 4]"));
                self.line(format!("affine.store {value}, {m}{to} : {ty}"));
                if self.rng.u8(..4) == 0 {
                    self.line(format!(
                        "affine.prefetch {m}{from}, read, locality<1>, data : {ty}
                         affine.dma_start {m}{to}, {m}{from}, {m}[0], %one : {ty}, {ty}, {ty}
                         affine.dma_wait {m}[0], %one : {ty}"
                    ));
                }
                let (m, ty) = self.pick(&[(m, ty), (m, ty), ("%table", "memref<4xindex>")]);
                self.line(format!("{name} = affine.load {m}{from} : {ty}"));
            }
            6..9 => {
                let (counter, carried, step) = (self.name(), self.name(), self.rng.u8(1..5));
                let (lower, upper) = (self.bound(-1..3), self.bound(1..9));
                self.line(format!(
                    "{name} = affine.for {counter} = max {lower} to min {upper} step {step} iter_args({carried} = %x) -> index {{"
                ));
                self.block(depth - 1, &[&counter]);
                let yielded = self.pick(&[&counter, &carried, "%y"]);
                self.line(format!("affine.yield {yielded} : index\n}}"));
            }
            9 => {
                let (relation, count) = (self.pick(&[">=", ">=", "=="]), self.rng.usize(1..3));
                let set = self.applied("set", count, |expr| format!("{expr} {relation} 0"));
                if self.rng.bool() {
                    self.line(format!("affine.if {set} {{"));
                    self.observe("%x");
                    self.line("} else {\n}".into());
                }
                self.line(format!("{name} = affine.if {set} -> index {{"));
                self.block(depth - 1, &[]);
                self.line("affine.yield %x : index\n} else {\naffine.yield %y : index\n}".into());
            }
            _ => {
                let [first, second, term, total] = [(); 4].map(|()| self.name());
                let (upper, kind) =
                    (self.inline_expr(), self.pick(&["addi", "maxs", "minu", "xori"]));
                self.line(format!(
                    "{total} = affine.parallel ({first}, {second}) = (0, max(-1, symbol(%x))) to (min({upper}, 3), 2) step (1, 2) reduce (\"{kind}\") -> i64 {{"
                ));
                self.block(0, &[&first, &second]);
                self.line(format!("{term} = arith.index_cast {second} : index to i64"));
                self.line(format!("affine.yield {term} : i64\n}}"));
                self.line(format!("{name} = arith.index_cast {total} : i64 to index"));
            }
        }
        self.observe(&name);
    }

    /// The sizes for `rank` indices, perhaps without the outermost.
    fn basis(&mut self, rank: usize) -> String {
        let count = rank - usize::from(self.rng.bool());
        commas((0..count).map(|_| self.pick(&["1", "2", "2", "2", "4", "4", "%two", "%positive"])))
    }
}

/// Loops, conditions, maps and memory accesses.
pub fn program(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    writer.line(
        "%m = memref.alloca() : memref<4xindex>
         %vague = memref.cast %m : memref<4xindex> to memref<?xindex>
         %table = memref.get_global @table : memref<4xindex>
         %one = arith.constant 1 : index"
            .into(),
    );
    writer.line("affine.for %i = 0 to 4 { affine.store %i, %m[%i] : memref<4xindex> }".into());
    for _ in 0..4 {
        writer.statement(2);
    }
    writer.finish()
}

/// A number that is split and joined in turn, in bases that often agree in part.
pub fn linear_indices(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    let mut linear = writer.pick(&["%x", "%y", "%positive", "%two"]).to_string();
    for _ in 0..2 {
        let (split, rank) = (writer.name(), writer.rng.usize(1..5));
        let (basis, types) = (writer.basis(rank), commas(vec!["index"; rank]));
        writer.line(format!(
            "{split}:{rank} = affine.delinearize_index {linear} into ({basis}) : {types}"
        ));
        let mut indices: Vec<_> = (0..rank).map(|index| format!("{split}#{index}")).collect();
        indices.iter().for_each(|index| writer.observe(index));
        if rank == 2 {
            let (sum, size) = (writer.name(), writer.pick(&[2, 4]));
            writer.line(format!(
                "{sum} = affine.apply affine_map<(d0, d1) -> (d0 * {size} + d1 + 1)>({})",
                commas(&indices)
            ));
            writer.observe(&sum);
        }
        if writer.rng.bool() {
            indices[writer.rng.usize(..rank)] = writer.pick(&["%zero", "%y"]).into();
        }
        let basis = if writer.rng.bool() { basis } else { writer.basis(rank) };
        let flag = writer.pick(&["", "disjoint", "disjoint"]);
        linear = writer.name();
        writer.line(format!(
            "{linear} = affine.linearize_index {flag} [{}] by ({basis}) : index",
            commas(indices)
        ));
        writer.observe(&linear);
    }
    writer.finish()
}

/// One of three divisions by one of five numbers, of values near both ends of the range.
pub fn extreme_division(index: u64) -> String {
    let op = ["ceildiv", "floordiv", "mod"][index as usize % 3];
    let divisor = [1, 2, 3, i64::MAX - 1, i64::MAX][index as usize / 3];
    let mut writer = Writer::new(0);
    writer.line(format!(
        "%least = arith.constant {} : index
         %end = arith.addi %least, %x : index
         %divisor = arith.constant {divisor} : index
         %r = affine.apply affine_map<(d0)[s0] -> (d0 {op} s0)>(%end)[%divisor]",
        i64::MIN
    ));
    writer.observe("%r");
    writer.finish()
}
