//! The compiler's view of slots, windows and conditions, against runs that see the exact bytes and branches.
//! `EFFORT` multiplies the number of random kernels, and `SEED` picks one.

use driver::{Opt, Ptoas, Tool};
use fastrand::Rng;

use super::{ACC, Kernel, LEFT, RIGHT, Tile, run};
use crate::properties::effort;

const TILE: &str = "vec, 4x8xf32";
const PART: &str = "!pto.partition_tensor_view<4x8xf32>";
/// More than there are event ids.
const PLAIN_TILES: usize = 12;

struct Generator {
    kernel: Kernel,
    rng: Rng,
    /// The induction variables and carried counters of the open loops, and `%n`.
    numbers: Vec<String>,
    /// Conditions on the iterations of the open loops.
    conditions: Vec<String>,
    plain: Vec<Tile>,
    /// Buffers of 2, 3 and 4 slots.
    buffers: Vec<Tile>,
    large: Tile,
}

impl Generator {
    fn kernel(seed: u64) -> Kernel {
        let (mut kernel, mut rng) = (Kernel::new(), Rng::with_seed(seed));
        // Its value is 1, which the compiler cannot know.
        kernel.line("%blocks = pto.get_block_num\n%n = arith.index_cast %blocks : i64 to index");
        let width =
            if rng.bool() { "%c32".into() } else { kernel.define("arith.muli %n, %c32 : index") };
        kernel.line(format!(
            "%tensor = pto.make_tensor_view %out, shape = [%c64, {width}], strides = [{width}, %c1] : !pto.tensor_view<?x?xf32>"
        ));
        let plain = (0..PLAIN_TILES).map(|_| kernel.tile(TILE)).collect();
        let buffers = (2..=4).map(|count| {
            let ty = format!("!pto.multi_tile_buf<!pto.tile_buf<{TILE}>, count={count}>");
            Tile(kernel.define(format!("pto.alloc_multi_tile : {ty}")), ty)
        });
        let (buffers, large) = (buffers.collect(), kernel.tile("vec, 8x32xf32"));
        let (numbers, conditions) = (vec!["%n".into()], Vec::new());
        let mut own = Self { kernel, rng, numbers, conditions, plain, buffers, large };
        own.block(1);
        own.for_loop(0);
        own.block(1);
        own.kernel
    }

    /// A number that is mostly near the innermost induction variable.
    fn number(&mut self) -> String {
        let recent = if self.rng.u8(..4) == 0 { 0 } else { self.numbers.len().saturating_sub(2) };
        let (number, offset) =
            (self.rng.choice(&self.numbers[recent..]).unwrap(), self.rng.usize(..5) / 3);
        self.kernel.define(format!("arith.addi {number}, %c{offset} : index"))
    }

    /// A multiple of `unit` that is below `count` of them.
    fn offset(&mut self, count: usize, unit: usize) -> String {
        let number = if self.rng.u8(..4) == 0 {
            format!("%c{}", self.rng.usize(..4))
        } else {
            self.number()
        };
        let remainder = self.kernel.define(format!("arith.remui {number}, %c{count} : index"));
        self.kernel.define(format!("arith.muli {remainder}, %c{unit} : index"))
    }

    fn condition(&mut self) -> String {
        if let Some(condition) = self.rng.choice(&self.conditions).filter(|_| self.rng.bool()) {
            return condition.clone();
        }
        let bit = self.offset(2, 1);
        self.kernel.define(format!("arith.cmpi eq, {bit}, %c0 : index"))
    }

    /// Tiles of two kinds have no byte in common.
    fn tile(&mut self, kind: usize) -> Tile {
        let ty = format!("!pto.tile_buf<{TILE}>");
        let op = match kind {
            0..3 => {
                let (Tile(buffer, slots), slot) =
                    (self.buffers[kind].clone(), self.offset(kind + 2, 1));
                format!("pto.multi_tile_get {buffer}[{slot}] : {slots} -> {ty}")
            }
            3 => {
                let (Tile(large, whole), row, col) =
                    (self.large.clone(), self.offset(2, 4), self.offset(4, 8));
                format!("pto.subview {large}[{row}, {col}] sizes [4, 8] : {whole} -> {ty}")
            }
            4 => format!(
                "arith.select {}, {}, {} : {ty}",
                self.condition(),
                self.plain[0].0,
                self.plain[1].0
            ),
            _ => return self.plain[self.rng.usize(2..PLAIN_TILES)].clone(),
        };
        Tile(self.kernel.define(op), ty)
    }

    fn part(&mut self) -> Tile {
        let (number, rows) = (self.number(), [0, 2, 4][self.rng.usize(..3)]);
        let row = self.kernel.define(format!("arith.muli {number}, %c{rows} : index"));
        let col = if self.rng.bool() {
            format!("%c{}", 8 * self.rng.usize(..4))
        } else {
            self.offset(4, 8)
        };
        let op = format!(
            "pto.partition_view %tensor, offsets = [{row}, {col}], sizes = [%c4, %c8] : !pto.tensor_view<?x?xf32> -> {PART}"
        );
        Tile(self.kernel.define(op), PART.into())
    }

    /// Some of a load, a vector op and a store.
    fn statement(&mut self) {
        let kind = self.rng.usize(..6);
        let other_kind = (kind + self.rng.usize(1..6)) % 6;
        let (source, result) = (self.tile(kind), self.tile(other_kind));
        if self.rng.bool() {
            let part = self.part();
            self.kernel.op("tload", &[&part], &source);
        }
        if other_kind != 3 && self.rng.u8(..4) == 0 {
            let [row, col] =
                [self.offset(2, 4), self.offset(4, 8)].map(|it| Tile(it, "index".into()));
            self.kernel.op("textract", &[&self.large, &row, &col], &result);
        } else if self.rng.u8(..4) > 0 {
            self.kernel.op("tabs", &[&source], &result);
        }
        if self.rng.bool() {
            let part = self.part();
            self.kernel.op("tstore", &[&result], &part);
        }
    }

    /// All loads first, so that many flags are set at once.
    fn burst(&mut self) {
        for tile in self.plain.clone() {
            self.kernel.load(&tile, [4, 8]);
        }
        self.plain.iter().for_each(|tile| self.kernel.op("tabs", &[tile], tile));
    }

    fn block(&mut self, depth: usize) {
        for _ in 0..self.rng.usize(1..4) {
            match self.rng.usize(..if depth < 3 { 16 } else { 11 }) {
                0 => self.burst(),
                1..11 => self.statement(),
                11..13 => self.for_loop(depth),
                _ => {
                    let condition = self.condition();
                    self.kernel.line(format!("scf.if {condition} {{"));
                    self.block(depth + 1);
                    if self.rng.bool() {
                        self.kernel.line("} else {");
                        self.block(depth + 1);
                    }
                    self.kernel.line("}");
                }
            }
        }
    }

    fn for_loop(&mut self, depth: usize) {
        let [lower, step] = [["%c0", "%c0", "%c1", "%n"], ["%c1", "%c1", "%c2", "%n"]]
            .map(|it| it[self.rng.usize(..4)]);
        let mut upper = format!("%c{}", self.rng.usize(..9));
        if self.rng.bool() {
            upper = self.kernel.define(format!("arith.muli {upper}, %n : index"));
        }
        let (index, toggle) = (format!("%i{depth}"), format!("%toggle{depth}"));
        self.kernel.define(format!(
            "scf.for {index} = {lower} to {upper} step {step} iter_args({toggle} = %c0) -> index {{"
        ));
        let next = self.kernel.define(format!("arith.addi {index}, {step} : index"));
        let outer = (self.numbers.clone(), self.conditions.clone());
        for test in [format!("eq, {index}, {lower}"), format!("slt, {next}, {upper}")] {
            self.conditions.push(self.kernel.define(format!("arith.cmpi {test} : index")));
        }
        let counted = if self.rng.u8(..4) == 0 { &toggle } else { &index };
        self.numbers.extend([index.clone(), counted.clone()]);
        self.block(depth + 1);
        (self.numbers, self.conditions) = outer;
        let flipped = self.kernel.define(format!("arith.subi %c1, {toggle} : index"));
        self.kernel.line(format!("scf.yield {flipped} : index\n}}"));
    }
}

#[test]
fn inserted_flags_order_slots_and_windows_and_pass_the_check() {
    let chosen =
        std::env::var("SEED").ok().map(|seed| seed.parse::<u64>().expect("SEED is a number"));
    let (mut in_turn, mut last_ids) = (0, 0);
    for seed in chosen.map_or(0..40 * effort() as u64, |seed| seed..seed + 1) {
        let text = Generator::kernel(seed).text();
        let flags = ["-", "--enable-insert-sync", "--self-check", "--emit-pto-ir"];
        let compiled = Ptoas.capture(&flags, text.as_bytes());
        assert!(
            compiled.succeeded && compiled.stderr.is_empty(),
            "seed {seed}\n{}\n{text}",
            compiled.stderr
        );
        let checked = Opt::default().capture(&["--pto-check-sync"], &compiled.stdout);
        let output = String::from_utf8(compiled.stdout).unwrap();
        assert!(checked.stderr.is_empty(), "seed {seed}\n{}\n{output}", checked.stderr);
        in_turn += usize::from(output.contains("set_flag_dyn"));
        last_ids += usize::from(output.contains("EVENT_ID7"));
    }
    assert!(chosen.is_some() || in_turn > 3 && last_ids > 3, "{in_turn}, {last_ids}");
}

/// A loop to `%end` over so many slots, whose first few iterations do not wait for theirs, and whose last few do not
/// free it.
fn by_hand(
    slots: usize,
    [lower, step]: [usize; 2],
    [without_wait, without_set]: [usize; 2],
) -> String {
    let (mut kernel, tile) = (Kernel::new(), format!("!pto.tile_buf<{TILE}>"));
    let ty = format!("!pto.multi_tile_buf<{tile}, count={}>", slots.max(2));
    let (first_wait, ahead) = (lower + without_wait * step, without_set * step);
    kernel.line(format!(
        "%buffer = pto.alloc_multi_tile : {ty}
        scf.for %i = %c{lower} to %end step %c{step} {{
          %done = arith.subi %i, %c{lower} : index
          %round = arith.divui %done, %c{step} : index
          %slot = arith.remui %round, %c{slots} : index
          %tile = pto.multi_tile_get %buffer[%slot] : {ty} -> {tile}
          %waits = arith.cmpi sge, %i, %c{first_wait} : index
          scf.if %waits {{
            pto.wait_flag_dyn[<PIPE_MTE3>, <PIPE_MTE2>, %slot]
          }}"
    ));
    let tile = Tile("%tile".into(), tile);
    kernel.load(&tile, [4, 8]);
    for end in ["set", "wait"] {
        kernel.line(format!("pto.{end}_flag[<PIPE_MTE2>, <PIPE_MTE3>, <EVENT_ID0>]"));
    }
    let row = kernel.define("arith.muli %round, %c4 : index");
    let view = kernel.view("%out", &row, [4, 8]);
    kernel.op("tstore", &[&tile], &view);
    kernel.line(format!(
        "  %later = arith.addi %i, %c{ahead} : index
          %sets = arith.cmpi slt, %later, %end : index
          scf.if %sets {{
            pto.set_flag_dyn[<PIPE_MTE3>, <PIPE_MTE2>, %slot]
          }}
        }}"
    ));
    kernel.text()
}

#[test]
fn flags_by_hand_are_reported_exactly_if_some_run_fails() {
    for (slots, bounds) in (1..=3).flat_map(|slots| [(slots, [0, 1]), (slots, [3, 2])]) {
        for skipped in (0..9).map(|it| [slots + it / 3 - 1, slots + it % 3 - 1]) {
            let text = by_hand(slots, bounds, skipped);
            let with_end =
                |trips| text.replace("%end", &format!("%c{}", bounds[0] + trips * bounds[1]));
            let fails = |trips| run(&with_end(trips), "", &[0.0; 32], 512).is_err();
            let is_wrong = (0..7).rev().any(fails);
            assert_eq!(is_wrong, skipped != [slots; 2], "{text}");
            for kernel in [text.replace("%in: ", "%end: index, %in: "), with_end(20)] {
                let checked = Opt::default().capture(&["--pto-check-sync"], kernel.as_bytes());
                let verdict = (checked.succeeded, checked.stderr.is_empty());
                assert_eq!(verdict, (!is_wrong, !is_wrong), "{}\n{kernel}", checked.stderr);
            }
        }
    }
}

#[test]
fn only_small_sums_need_barriers_between_their_products() {
    for (cols, races) in [(32, true), (48, false)] {
        let mut kernel = Kernel::new();
        let lhs = kernel.tile(&format!("left, 64x16xf32, {LEFT}"));
        let rhs = kernel.tile(&format!("right, 16x{cols}xf32, {RIGHT}"));
        let sum = kernel.apply("tmatmul", &[&lhs, &rhs], &format!("acc, 64x{cols}xf32, {ACC}"));
        kernel.op("tmatmul.acc", &[&sum, &lhs, &rhs], &sum);
        let messages = run(&kernel.text(), "", &[0.0], 1).err().unwrap_or_default();
        assert_eq!(
            (messages.contains("races with"), messages.is_empty()),
            (races, !races),
            "{messages}"
        );
    }
}
