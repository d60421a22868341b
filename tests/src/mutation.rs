//! Small changes to the text of a module, made token by token.

use std::sync::LazyLock;

use driver::Registry;
use fastrand::Rng;
use tilir_ir::OpDef;

/// Words that sit at the edge of some rule.
const ODD_WORDS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2147483648",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551616",
    "0x7FC00000",
    "1.0e400",
    "?",
    "*",
    "i0",
    "i1",
    "i129",
    "ui8",
    "index",
    "f16",
    "f4E2M1FN",
    "none",
    "tensor<*xf32>",
    "tensor<0xi1>",
    "tensor<f32>",
    "[]",
    "{}",
    "()",
    "<>",
    "\"\"",
    "unit",
    "@missing",
    "^bb1",
    "%0",
    "%arg0#1",
    "\"\\FF\"",
    "\u{feff}",
];

/// Names, numbers and single other characters.
fn tokens(text: &str) -> Vec<&str> {
    let is_word =
        |byte: &u8| byte.is_ascii_alphanumeric() || b"_.%@^#!".contains(byte) || !byte.is_ascii();
    let is_digit = u8::is_ascii_digit;
    // The dimensions of a shape are tokens of their own.
    let is_one_token = |a: &u8, b: &u8| {
        is_word(a) && is_word(b) && !(is_digit(a) && *b == b'x' || *a == b'x' && is_digit(b))
    };
    text.as_bytes()
        .chunk_by(is_one_token)
        .map(|token| std::str::from_utf8(token).unwrap())
        .collect()
}

/// `text` with one or two small changes. Most put a like token in the place of another, so that the result often
/// parses and goes on to the verifier and the passes.
pub fn mutated(text: &str, rng: &mut Rng) -> String {
    let mut tokens = tokens(text);
    for _ in 0..rng.usize(1..=2) {
        let words: Vec<usize> = (0..tokens.len())
            .filter(|&at| tokens[at].bytes().any(|byte| byte.is_ascii_alphanumeric()))
            .collect();
        let Some(at) = rng.choice(words) else { break };
        let class = |token: &str| {
            token.bytes().next().map(|first| if first.is_ascii_digit() { b'0' } else { first })
        };
        let alike: Vec<&str> =
            tokens.iter().copied().filter(|token| class(token) == class(tokens[at])).collect();
        let end = tokens.len().min(at + rng.usize(1..6));
        match rng.u8(..10) {
            0..5 => tokens[at] = rng.choice(alike).unwrap(),
            5..7 => tokens[at] = rng.choice(ODD_WORDS).unwrap(),
            7 => drop(tokens.drain(at..end)),
            8 => drop(tokens.splice(at..at, tokens[at..end].to_vec())),
            _ => {
                let line_end =
                    (at..tokens.len()).find(|&at| tokens[at] == "\n").unwrap_or(tokens.len());
                let line_start = (0..at).rfind(|&at| tokens[at] == "\n").unwrap_or(0);
                tokens.drain(line_start..line_end);
            }
        }
    }
    tokens.concat()
}

const ELEMENTS: &[&str] =
    &["i1", "i4", "i8", "ui8", "i16", "i32", "i48", "i64", "index", "f16", "bf16", "f32", "f64"];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "4", "7", "8", "16", "17", "32", "64", "256", "-1", "?", "4294967296",
    "9223372036854775807", "-9223372036854775807",
];

static OPS: LazyLock<Vec<&OpDef>> =
    LazyLock::new(|| Registry::standard().context().dialects().flat_map(|it| it.ops()).collect());

/// `text` with a change that is likely to leave it valid, since a type changes everywhere at once or whole ops move.
pub fn reworked(text: &str, rng: &mut Rng) -> Option<String> {
    let mut tokens = tokens(text);
    let mut lines: Vec<&str> = text.lines().collect();
    let mut token_that = |test: &dyn Fn(&str) -> bool| {
        rng.choice(Vec::from_iter((0..tokens.len()).filter(|&at| test(tokens[at]))))
    };
    let number = token_that(&|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    let name = token_that(&|it| it.starts_with(char::is_lowercase) && it.contains('.'));
    let element = token_that(&|it| ELEMENTS.contains(&it.trim_start_matches('x')));
    let line = rng.choice(0..lines.len())?;
    match rng.u8(..10) {
        0 => {
            return Some(
                text.replace(tokens[element?].trim_start_matches('x'), rng.choice(ELEMENTS)?),
            );
        }
        1 => {
            let (old, new) = (tokens[number?], rng.choice(NUMBERS)?);
            tokens.iter_mut().filter(|token| **token == old).for_each(|token| *token = new);
        }
        2 | 3 => tokens[number?] = rng.choice(NUMBERS)?,
        4 => {
            // The number changes in each copy of the innermost type around it.
            let start = tokens[..number?].iter().rposition(|&it| it == "<")?;
            let end = number? + tokens[number?..].iter().position(|&it| it == ">")?;
            let old = tokens[start..=end].concat();
            tokens[number?] = rng.choice(NUMBERS)?;
            return Some(text.replace(&old, &tokens[start..=end].concat()));
        }
        5 | 6 => {
            let form = |op: &OpDef| (op.name.split('.').next(), op.signature.operands.len());
            let old = OPS.iter().find(|op| Some(op.name) == name.map(|at| tokens[at]))?;
            let alike = Vec::from_iter(OPS.iter().filter(|op| form(op) == form(old)));
            tokens[name?] = rng.choice(alike)?.name;
        }
        7 | 8 => {
            let moved = if rng.bool() { lines[line] } else { lines.remove(line) };
            lines.insert((line + rng.usize(..12)).saturating_sub(4).min(lines.len()), moved);
            return Some(lines.join("\n"));
        }
        _ => {
            let (id, trips) = (rng.u16(..), rng.u8(..5));
            let head = format!(
                "%from{id} = arith.constant 0 : index\n%to{id} = arith.constant {trips} : index\n\
                 %by{id} = arith.constant 1 : index\nscf.for %i{id} = %from{id} to %to{id} step %by{id} {{"
            );
            lines.insert(lines.len().min(line + rng.usize(1..8)), "}");
            lines.insert(line, &head);
            return Some(lines.join("\n"));
        }
    }
    Some(tokens.concat())
}
