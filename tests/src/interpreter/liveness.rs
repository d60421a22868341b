//! No value is freed while it is still needed, in random control flow.

use std::fmt::Write;

use fastrand::Rng;
use tilir_ir::interpret::Machine;

use super::dialect::Tokens;
use super::{function, parse};

struct Generator {
    rng: Rng,
    text: String,
    names: usize,
}

impl Generator {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn line(&mut self, line: impl std::fmt::Display) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn pick(&mut self, tokens: &[String]) -> String {
        self.rng.choice(tokens).unwrap().clone()
    }

    fn coin(&mut self) -> String {
        let coin = self.name();
        self.line(format!("{coin} = test.coin : i1"));
        coin
    }

    /// Ops that use `tokens` and add to them.
    fn ops(&mut self, tokens: &mut Vec<String>, depth: usize) {
        for _ in 0..self.rng.usize(0..4) {
            let (result, token) = (self.name(), self.pick(tokens));
            match self.rng.usize(..if depth == 0 { 3 } else { 6 }) {
                0 | 1 => {
                    self.line(format!("test.use {token} : !t"));
                    continue;
                }
                2 => self.line(format!("{result} = test.token : !t")),
                3 => {
                    let coin = self.coin();
                    self.line(format!("{result} = scf.if {coin} -> !t {{"));
                    self.body(tokens.clone(), depth - 1);
                    self.line("else {");
                    self.body(tokens.clone(), depth - 1);
                }
                4 => {
                    let (index, carried) = (self.name(), self.name());
                    self.line(format!(
                        "{result} = scf.for {index} = %zero to %two step %one iter_args({carried} = {token}) -> !t {{"
                    ));
                    self.body([&tokens[..], &[carried]].concat(), depth - 1);
                }
                _ => {
                    self.line(format!("{result} = scf.execute_region -> !t {{"));
                    self.blocks(tokens.clone(), depth - 1);
                }
            }
            tokens.push(result);
        }
    }

    /// The rest of a region, up to its closing brace.
    fn body(&mut self, mut tokens: Vec<String>, depth: usize) {
        self.ops(&mut tokens, depth);
        let token = self.pick(&tokens);
        self.line(format!("scf.yield {token} : !t }}"));
    }

    /// A region whose blocks branch to the next, or to any but the first. The first two dominate the rest.
    fn blocks(&mut self, mut dominating: Vec<String>, depth: usize) {
        let count = self.rng.usize(2..5);
        let mut tokens = dominating.clone();
        for block in 0..count {
            self.ops(&mut tokens, depth);
            let other = if block == 0 { 1 } else { self.rng.usize(1..=count) };
            let (coin, a, b, argument) =
                (self.coin(), self.pick(&tokens), self.pick(&tokens), self.name());
            let next = block + 1;
            self.line(format!("cf.cond_br {coin}, ^b{next}({a} : !t), ^b{other}({b} : !t)"));
            self.line(format!("^b{next}({argument}: !t):"));
            if block < 2 {
                dominating = tokens;
            }
            tokens = [&dominating[..], &[argument]].concat();
        }
        self.body(tokens, depth);
    }
}

#[test]
fn every_use_finds_its_value() {
    let mut uses = Vec::new();
    for seed in 0..200 {
        let mut generator = Generator { rng: Rng::with_seed(seed), text: String::new(), names: 0 };
        generator.blocks(vec!["%a".into(), "%b".into()], 2);
        let text = format!(
            "!t = tensor<i8>
             func.func @f() {{
               %zero = arith.constant 0 : index
               %one = arith.constant 1 : index
               %two = arith.constant 2 : index
               %a = test.token : !t
               %b = test.token : !t
               %last = scf.execute_region -> !t {{ {}
               test.use %last : !t
               return
             }}",
            generator.text
        );
        let module = parse(&text);
        let mut machine = Machine::new(module.op());
        for _ in 0..4 {
            let outcome = machine.call(function(&module, "f"), Vec::new());
            assert!(outcome.is_ok(), "{outcome:?}\n{text}");
            let seen = &mut machine.state::<Tokens>().uses;
            assert_eq!(seen.last().unwrap(), "moved of 1", "a value outlived its uses in\n{text}");
            uses.append(seen);
        }
    }
    assert!(
        ["moved", "shared"]
            .iter()
            .all(|how| uses.iter().filter(|it| it.starts_with(how)).count() > 1000)
    );
}

#[test]
fn many_values_can_live_across_many_blocks() {
    // Far more pairs of a value and a block than the analysis follows.
    const COUNT: usize = 3_000;
    let tokens: String = (0..COUNT).map(|i| format!("%v{i} = test.token : !t\n")).collect();
    let block = |i| format!("cf.br ^b{i}\n^b{i}:\ntest.use %v{i} : !t\n");
    let blocks: String = (0..COUNT).map(block).collect();
    let module = parse(&format!("!t = tensor<i8>\nfunc.func @f() {{\n{tokens}{blocks}return }}"));
    assert_eq!(Machine::new(module.op()).call(function(&module, "f"), Vec::new()).unwrap(), []);
}
