//! Small changes to the text of a module, made token by token.

use fastrand::Rng;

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
