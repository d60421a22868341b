//! Random kernels keep their values under `--enable-pipelining`, and get no slower. `EFFORT` multiplies their number,
//! and `SEED` picks one.
//!
//! Their tiles lie on each other's bytes, are partly valid, and pass data from one iteration to the next.

use driver::{Ptoas, Tool};
use fastrand::Rng;

use super::timing::report;
use super::{ACC, Kernel, LEFT, MAT, RIGHT, Tile};
use crate::properties::effort;

/// The rows and columns of a large tile in `vec`, which can be split in two.
const SHAPE: [usize; 2] = [32, 64];
const SLOT_BYTES: usize = SHAPE[0] * SHAPE[1] * 4;
const SLOTS: usize = 4;

struct Generator {
    kernel: Kernel,
    rng: Rng,
    /// The induction variables of the open loops.
    indices: Vec<String>,
    /// The tile of each slot, if the compiler plans their addresses.
    planned: Option<Vec<Tile>>,
}

impl Generator {
    fn new(seed: u64) -> Self {
        let mut own = Self {
            kernel: Kernel::new(),
            rng: Rng::with_seed(seed),
            indices: Vec::new(),
            planned: None,
        };
        // Its value is 1, which the compiler cannot know.
        own.kernel
            .line("%unknown = pto.get_block_num\n%n = arith.index_cast %unknown : i64 to index");
        own
    }

    fn at(&mut self, address: usize, valid: &str, ty: &str) -> Tile {
        let address = self.kernel.scalar(&address.to_string(), "i64").0;
        self.kernel.tile_with(&format!("addr = {address} {valid}"), ty)
    }

    /// A row of global memory that may depend on the iteration.
    fn row(&mut self) -> String {
        match self.rng.choice(&self.indices).filter(|_| self.rng.bool()) {
            Some(index) => self.kernel.define(format!("arith.muli {index}, %c4 : index")),
            None => format!("%c{}", self.rng.usize(..3) * 16),
        }
    }

    fn block(&mut self, depth: usize, statement: fn(&mut Self)) {
        for _ in 0..self.rng.usize(2..5) {
            match self.rng.usize(..if depth < 2 { 10 } else { 1 }) {
                7 | 8 => self.for_loop(|own| own.block(depth + 1, statement)),
                9 => {
                    let index = self.indices.last().cloned().unwrap_or("%n".into());
                    let is_odd =
                        self.kernel.define(format!("arith.index_cast {index} : index to i1"));
                    self.kernel.line(format!("scf.if {is_odd} {{"));
                    self.block(depth + 1, statement);
                    if self.rng.bool() {
                        self.kernel.line("} else {");
                        statement(self);
                    }
                    self.kernel.line("}");
                }
                _ => statement(self),
            }
        }
    }

    fn for_loop(&mut self, body: impl FnOnce(&mut Self)) {
        let mut upper = format!("%c{}", self.rng.usize(..8));
        if self.rng.bool() {
            upper = self.kernel.define(format!("arith.muli {upper}, %n : index"));
        }
        let (lower, step) = (self.rng.usize(..2), self.rng.usize(1..3));
        let index = format!("%i{}", self.indices.len());
        self.kernel.line(format!("scf.for {index} = %c{lower} to {upper} step %c{step} {{"));
        self.indices.push(index);
        body(self);
        self.indices.pop();
        self.kernel.line("}");
    }

    /// So many rows of a slot, as a smaller tile, a window or a valid region.
    fn rows_of(&mut self, slot: usize, rows: usize, is_partly_valid: bool) -> Tile {
        let first = if rows == SHAPE[0] { 0 } else { self.rng.usize(..2) * rows };
        let Some(planned) = &self.planned else {
            return match is_partly_valid {
                true => self.at(
                    slot * SLOT_BYTES,
                    &format!("valid_row = %c{rows}"),
                    "vec, 32x64xf32, valid=?x64",
                ),
                false => self.at(
                    slot * SLOT_BYTES + first * SHAPE[1] * 4,
                    "",
                    &format!("vec, {rows}x64xf32"),
                ),
            };
        };
        let Tile(whole, whole_type) = planned[slot].clone();
        if rows == SHAPE[0] {
            return Tile(whole, whole_type);
        }
        let ty = format!("!pto.tile_buf<vec, {rows}x64xf32>");
        let window = format!(
            "pto.subview {whole}[%c{first}, %c0] sizes [{rows}, 64] : {whole_type} -> {ty}"
        );
        Tile(self.kernel.define(window), ty)
    }

    fn vector_statement(&mut self) {
        let rows = if self.rng.usize(..4) == 0 { SHAPE[0] / 2 } else { SHAPE[0] };
        let is_partly_valid = self.rng.bool();
        let mut slots = Vec::from_iter(0..SLOTS);
        self.rng.shuffle(&mut slots);
        let [a, b, c] = [0, 1, 2].map(|index| self.rows_of(slots[index], rows, is_partly_valid));
        let result = if self.rng.bool() { &a } else { &c };
        let (row, kind) = (self.row(), self.rng.usize(..8));
        if kind < 6 {
            let view =
                self.kernel.view(if kind == 0 { "%out" } else { "%in" }, &row, [rows, SHAPE[1]]);
            self.kernel.op("tload", &[&view], &a);
        }
        match self.rng.usize(..4) {
            0 => self.kernel.op("tadd", &[&a, &b], result),
            1 => self.kernel.op("tmax", &[&a, &b], result),
            2 => self.kernel.op("tneg", &[&a], result),
            _ => {}
        }
        if kind > 1 {
            let row = self.row();
            let view = self.kernel.view("%out", &row, [rows, SHAPE[1]]);
            self.kernel.op("tstore", &[result], &view);
        }
    }

    /// Every byte starts with a value and ends in the result, or else only some do.
    fn vector_kernel(mut self, is_planned: bool) -> Kernel {
        if is_planned {
            self.planned = Some((0..SLOTS).map(|_| self.kernel.tile("vec, 32x64xf32")).collect());
        }
        for slot in 0..SLOTS {
            let (tile, value) = (
                self.rows_of(slot, SHAPE[0], false),
                self.kernel.scalar(&format!("{slot}.5"), "f32"),
            );
            self.kernel.op("texpands", &[&value], &tile);
        }
        self.for_loop(|own| own.block(1, Self::vector_statement));
        self.block(1, Self::vector_statement);
        for slot in 0..self.rng.usize(..=SLOTS) {
            let (tile, row) = (
                self.rows_of(slot, SHAPE[0], false),
                self.kernel.scalar(&(64 + 32 * slot).to_string(), "index"),
            );
            let view = self.kernel.view("%out", &row.0, SHAPE);
            self.kernel.op("tstore", &[&tile], &view);
        }
        self.kernel
    }

    /// Loads factors or keeps the last, and adds the products of their halves to one of two sums, or starts it anew.
    fn cube_statement(&mut self) {
        let [slot, sum] = [(); 2].map(|()| self.rng.usize(..2));
        let (reloads, restarts, stores) =
            (self.rng.usize(..4) > 0, self.rng.bool(), self.rng.bool());
        self.product(slot, sum, [reloads, restarts, stores]);
    }

    fn product(&mut self, slot: usize, sum: usize, [reloads, restarts, stores]: [bool; 3]) {
        let lhs = self.at(slot * 16384, "", &format!("mat, 16x64xf32, {MAT}"));
        let rhs = self.at(slot * 16384 + 4096, "", &format!("mat, 64x32xf32, {MAT}"));
        for (tile, shape) in [(&lhs, [16, 64]), (&rhs, [64, 32])].into_iter().filter(|_| reloads) {
            let row = self.row();
            let view = self.kernel.view("%in", &row, shape);
            self.kernel.op("tload", &[&view], tile);
        }
        let acc = self.at(sum * 2048, "", &format!("acc, 16x32xf32, {ACC}"));
        let index = |number: usize| Tile(format!("%c{number}"), "index".into());
        for half in [0, 32] {
            let left = self.at(0, "", &format!("left, 16x32xf32, {LEFT}"));
            let right = self.at(0, "", &format!("right, 32x32xf32, {RIGHT}"));
            self.kernel.op("textract", &[&lhs, &index(0), &index(half)], &left);
            self.kernel.op("textract", &[&rhs, &index(half), &index(0)], &right);
            match restarts && half == 0 {
                true => self.kernel.op("tmatmul", &[&left, &right], &acc),
                false => self.kernel.op("tmatmul.acc", &[&acc, &left, &right], &acc),
            }
        }
        if stores {
            let row = self.row();
            let view = self.kernel.view("%out", &row, [16, 32]);
            self.kernel.op("tstore", &[&acc], &view);
        }
    }

    fn cube_kernel(mut self) -> Kernel {
        (0..2).for_each(|both| self.product(both, both, [true; 3]));
        self.for_loop(|own| own.block(2, Self::cube_statement));
        self.block(1, Self::cube_statement);
        self.kernel
    }
}

#[test]
fn pipelined_kernels_keep_their_values_and_are_no_slower() {
    let chosen =
        std::env::var("SEED").ok().map(|seed| seed.parse::<u64>().expect("SEED is a number"));
    let seeds = chosen.map_or(0..12 * effort() as u64, |seed| seed..seed + 1);
    let (mut faster, mut statistics) = (0, String::new());
    for seed in seeds.clone() {
        let (generator, level) = (
            Generator::new(seed),
            if seed % 3 == 0 { "--pto-level=level2" } else { "--pto-level=level3" },
        );
        let kernel = if seed % 3 == 2 {
            generator.cube_kernel()
        } else {
            generator.vector_kernel(seed % 3 == 0)
        };
        let (text, flags) = (
            kernel.text(),
            ["-", level, "--enable-pipelining", "--self-check", "--mlir-pass-statistics"],
        );
        let run = Ptoas.capture(&flags, text.as_bytes());
        assert!(
            run.succeeded && !run.stderr.contains("warning"),
            "seed {seed}\n{}\n{text}",
            run.stderr
        );
        statistics.extend(run.stderr.split_inclusive('\n').filter(|line| !line.contains(" 0 ")));

        let [plain, pipelined] = ["--enable-insert-sync", "--enable-pipelining"]
            .map(|flag| report(&kernel, flag)["cycles"].as_u64().unwrap());
        assert!(pipelined <= plain, "seed {seed}: {pipelined} cycles, and {plain} before\n{text}");
        faster += usize::from(pipelined < plain);
    }
    if chosen.is_none() {
        assert!(2 * faster > seeds.count(), "{faster}");
        for change in ["loops unrolled", "ops split", "tiles moved", "ops moved up"] {
            assert!(statistics.contains(change), "{statistics}");
        }
    }
}
