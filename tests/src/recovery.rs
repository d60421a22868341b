//! The parser reports every syntax error once. `cases/builtin/recovery.mlir` shows what it says.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use driver::{Opt, Registry, Tool, read_module};
use fastrand::Rng;
use tilir_ir::parse::{Token, TokenKind, Tokens};
use tilir_ir::{Context, Ir, Source};

use crate::cases::for_each_case;

fn context() -> Arc<Context> {
    let ctx = Registry::standard().context();
    ctx.set_allows_unregistered_dialects(true);
    ctx
}

/// The valid sections of a case, printed with one op on each line.
pub fn printed_sections(case: &[u8]) -> Vec<String> {
    let print = |section: &str| {
        let module = read_module(&context(), &Source::new("case", section.to_owned())).ok()?;
        Some(format!("{}\n", module.op()))
    };
    String::from_utf8_lossy(case).split("// -----").filter_map(print).collect()
}

/// The lines, from 0, of all errors: those of syntax, and those that the verifier finds in the rest.
fn error_lines(text: &str) -> (Vec<usize>, String) {
    let (ctx, source) = (context(), Source::new("broken", text.to_owned()));
    let mut ir = Ir::new(&ctx);
    let recovered = ir.parse_tolerantly(&source, 0..text.len(), usize::MAX);
    let errors =
        [recovered.errors.clone(), recovered.verify(&ir).err().unwrap_or_default()].concat();
    let lines = errors.iter().map(|error| error.loc().place(&ctx).unwrap().line - 1).collect();
    (lines, tilir_ir::render_report(&ctx, &errors).to_string())
}

/// The line with one mistake that no op can accept, if the chosen kind of mistake fits it.
fn broken(line: &str, rng: &mut Rng) -> Option<String> {
    let tokens = Vec::from_iter(Tokens::new(line.as_bytes(), 0));
    // Anything goes in the type or the attribute of an unknown dialect.
    let is_opaque = |it: &Token| matches!(it.kind, TokenKind::Attr | TokenKind::Type);
    let plain = &tokens[..tokens.iter().position(is_opaque).unwrap_or(tokens.len())];
    let kind = rng.usize(..6);
    let mut pick = |test: &dyn Fn(Token) -> bool| {
        rng.choice(Vec::from_iter(plain.iter().copied().filter(|&token| test(token))))
    };
    let replaced =
        |start: usize, end: usize, new: &str| format!("{}{new}{}", &line[..start], &line[end..]);
    let is_first = |token: Token| token == tokens[0];
    match kind {
        0 => pick(&|it| !is_first(it)).map(|it| replaced(it.start, it.start, " ; ")),
        1 => pick(&|it| !is_first(it)).map(|it| replaced(it.start, it.start, " ) ] ")),
        2 => pick(&|it| b"()[]".iter().any(|&byte| it.is(byte)))
            .map(|it| replaced(it.start, it.end, " ")),
        3 => pick(&|it| it.kind == TokenKind::String).map(|it| replaced(it.end - 1, it.end, "")),
        4 => {
            let name =
                plain.iter().find(|it| matches!(it.kind, TokenKind::Word | TokenKind::String))?;
            let is_op = name.kind == TokenKind::Word && !line.trim_start().starts_with(['}', '^']);
            is_op.then(|| replaced(name.end, name.end, "qq"))
        }
        _ => pick(&|it| it.is(b'=')).map(|it| replaced(it.start, it.end, "= =")),
    }
}

/// Whether a line holds a whole op, or its start up to its only region.
fn is_own_op(lines: &[String], index: usize) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let line = &lines[index];
    let next = lines.get(index + 1).map_or("", String::as_str);
    let goes_on = indent(next) > indent(line) && !line.ends_with('{');
    let text = line.trim_start();
    let starts_op = text.starts_with('%') && text.contains(" = ")
        || text.starts_with(['"', '^']) && !text.ends_with(',')
        || text.split([' ', '(']).next().is_some_and(|word| word.contains('.') || word == "return");
    let is_continuation = index > 0 && lines[index - 1].ends_with([',', '[']);
    starts_op && !goes_on && !is_continuation
}

#[test]
fn each_broken_op_gives_one_error_on_its_line() {
    let compared = AtomicUsize::new(0);
    for_each_case(|case| {
        let mut rng = Rng::with_seed(case.text.len() as u64);
        for text in printed_sections(&case.text).iter().take(8) {
            let text = &text[..text.find("{-#").unwrap_or(text.len())];
            let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
            let mut wanted = Vec::from_iter((0..lines.len()).filter(|&it| is_own_op(&lines, it)));
            rng.shuffle(&mut wanted);
            wanted.truncate(rng.usize(1..=12));
            wanted.sort_unstable();
            wanted.retain(|&index| {
                broken(&lines[index], &mut rng).map(|line| lines[index] = line).is_some()
            });
            let (found, report) = error_lines(&(lines.join("\n") + "\n"));
            let shown = Vec::from_iter(wanted.iter().map(|&it| (it + 1, &lines[it])));
            assert!(found == wanted, "{}: broke {shown:#?}\n{report}", case.path.display());
            compared.fetch_add(wanted.len(), Ordering::Relaxed);
        }
    });
    let compared = compared.into_inner();
    assert!(compared > 500 || std::env::var("CASE").is_ok(), "only {compared} ops were broken");
}

#[test]
fn a_missing_or_extra_brace_gives_one_error() {
    let text = include_str!("../programs/nested.mlir");
    assert_eq!(error_lines(text).1, "");
    let braces = Tokens::new(text.as_bytes(), 0).filter(|it| it.is(b'{') || it.is(b'}'));
    let mut wrong = String::new();
    for brace in braces {
        let (before, after) = (&text[..brace.start], &text[brace.end..]);
        let line = before.matches('\n').count();
        for replacement in [String::new(), text[brace.range()].repeat(2)] {
            let (found, report) = error_lines(&format!("{before}{replacement}{after}"));
            // An op that ends too early may be blamed at its start.
            if !matches!(found[..], [only] if only <= line + 1 && line <= only + 5) {
                wrong += &format!("with '{replacement}' on line {}:\n{report}", line + 1);
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn irregular_indentation_adds_no_error() {
    let text = include_str!("../programs/nested.mlir").replace("arith.negf", "arith.neg");
    for seed in 0..50 {
        let mut rng = Rng::with_seed(seed);
        let indented =
            |line: &str| format!("{}{}\n", " ".repeat(rng.usize(..8)), line.trim_start());
        let (found, report) = error_lines(&String::from_iter(text.lines().map(indented)));
        assert_eq!(found, [38], "seed {seed}:\n{report}");
    }
}

#[test]
fn a_text_that_is_cut_short_gives_one_error() {
    let text = include_str!("../programs/nested.mlir").trim_end();
    let mut wrong = String::new();
    for end in text.find("module {").unwrap() + 1..text.len() {
        let (found, report) = error_lines(&text[..end]);
        if found.len() != 1 {
            wrong += &format!("cut at {end}:\n{report}");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn thousands_of_errors_give_a_short_report() {
    let errors = |count| {
        let ops =
            String::from_iter((0..count).map(|it| format!("  %{it} = arith.constant dense<[\n")));
        let run =
            Opt::default().capture(&[], format!("func.func @f() {{\n{ops}  return\n}}").as_bytes());
        assert!(!run.succeeded);
        run.stderr
    };
    assert_eq!(errors(100).matches(": error: ").count(), 100);
    let many = errors(20_000);
    assert_eq!(many.matches(": error: ").count(), 10);
    assert!(
        many.ends_with("note: the text has more than 100 syntax errors; these are the first 10\n")
    );
}

#[test]
fn a_test_of_diagnostics_expects_only_the_first_error() {
    let text = b"// expected-error @+1 {{not known}}\narith.one\narith.two";
    assert!(Opt::default().capture(&["--verify-diagnostics"], text).succeeded);
    assert_eq!(Opt::default().capture(&[], text).stderr.matches(": error: ").count(), 2);
}
