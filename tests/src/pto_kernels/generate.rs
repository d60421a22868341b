//! Random kernels of loads, stores and vector ops in loops and branches.

use std::fmt::Write;

use fastrand::Rng;

/// Six of these tiles fill vec on a3.
const PRELUDE: &str = "!t = !pto.tile_buf<vec, 64x128xf32>
!p = !pto.partition_tensor_view<64x128xf32>
func.func @kernel(%g0: !p, %g1: !p, %g2: !p, %n: index, %c: i1) {
%zero = arith.constant 0 : index
%one = arith.constant 1 : index
";

pub fn kernel(rng: &mut Rng) -> String {
    let mut writer = Writer { rng, text: PRELUDE.into(), tiles: Vec::new(), names: 0 };
    writer.block(0);
    writer.text + "return\n}\n"
}

struct Writer<'a> {
    rng: &'a mut Rng,
    text: String,
    /// The tiles in scope.
    tiles: Vec<usize>,
    names: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: impl std::fmt::Display) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn name(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    /// One of the last few tiles, so that older ones die.
    fn old_tile(&mut self) -> usize {
        match self.tiles.len() {
            0 => self.new_tile(),
            len => self.tiles[self.rng.usize(len.saturating_sub(3)..len)],
        }
    }

    fn new_tile(&mut self) -> usize {
        let tile = self.name();
        self.line(format!("%t{tile} = pto.alloc_tile : !t"));
        self.tiles.push(tile);
        tile
    }

    fn block(&mut self, depth: usize) {
        let outer = self.tiles.len();
        for _ in 0..self.rng.usize(1..12 - 3 * depth) {
            self.statement(depth);
        }
        self.tiles.truncate(outer);
    }

    fn statement(&mut self, depth: usize) {
        let (source, global, name) = (self.old_tile(), self.rng.u8(..3), self.name());
        let kind = self.rng.u8(..if depth < 3 { 20 } else { 14 });
        let target = if kind < 10 && self.rng.bool() { self.new_tile() } else { self.old_tile() };
        match kind {
            0..5 => self.line(format!("pto.tload ins(%g{global} : !p) outs(%t{target} : !t)")),
            5..10 => self.line(format!("pto.tabs ins(%t{source} : !t) outs(%t{target} : !t)")),
            10..13 => self.line(format!("pto.tstore ins(%t{source} : !t) outs(%g{global} : !p)")),
            13 => self.line(format!(
                "%s{name} = pto.tgetval ins(%t{source}, %one : !t, index) outs : f32"
            )),
            14..17 => {
                self.nested(&format!("scf.for %i{name} = %zero to %n step %one {{"), "}", depth)
            }
            17 => self.nested("scf.if %c {", "}", depth),
            18 => {
                self.nested("scf.if %c {", "} else", depth);
                self.nested("{", "}", depth);
            }
            _ => {
                self.nested("scf.while : () -> () {", "scf.condition(%c)\n} do", depth);
                self.nested("{", "scf.yield\n}", depth);
            }
        }
    }

    fn nested(&mut self, open: &str, close: &str, depth: usize) {
        self.line(open);
        self.block(depth + 1);
        self.line(close);
    }
}
