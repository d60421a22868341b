//! `--verify-diagnostics`: compares the diagnostics of a run with the `expected-error {{...}}` comments of its input.

use std::collections::HashMap;

use regex_lite::Regex;
use tilir_ir::{Context, Diagnostic, Loc, Severity};

/// Which differences between expected and actual diagnostics are errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Missing ones and unexpected ones.
    All,
    /// Only missing ones.
    OnlyExpected,
}

/// A line of the checked text, from 0, or `None` for the diagnostics that point nowhere in it.
type Line = Option<usize>;

struct Expectation {
    severity: Severity,
    text: String,
    regex: Option<Regex>,
    /// Where the comment stands.
    loc: Loc,
    is_met: bool,
}

impl Expectation {
    fn describes(&self, message: &str) -> bool {
        self.regex
            .as_ref()
            .map_or_else(|| message.contains(&self.text), |regex| regex.is_match(message))
    }
}

/// Which line a comment speaks of.
enum Designator {
    Relative(isize),
    Above,
    Below,
    Unknown,
}

/// The expectations of one section of the input.
#[derive(Default)]
struct Expectations {
    all: Vec<Expectation>,
    by_line: HashMap<Line, Vec<usize>>,
    errors: Vec<Diagnostic>,
}

/// An error for each difference between `actual` and the comments in `text`, which starts at `start`.
pub(crate) fn check(
    ctx: &Context,
    text: &[u8],
    start: Loc,
    actual: &[Diagnostic],
    strictness: Strictness,
) -> Vec<Diagnostic> {
    let mut expected = Expectations::read(text, start);
    let first = start.place(ctx);
    let line_of = |loc: Loc| {
        let (first, place) = (first.as_ref()?, loc.place(ctx)?);
        place.line.checked_sub(first.line).filter(|_| place.file == first.file)
    };
    for diagnostic in actual {
        let whole = expected.meet(diagnostic, line_of(diagnostic.loc()));
        expected.errors.extend(whole.err().filter(|_| strictness == Strictness::All));
        // Our notes are not those of MLIR, so a test written for it cannot be asked to expect them.
        for note in diagnostic.notes() {
            let loc = if note.loc() == Loc::UNKNOWN { diagnostic.loc() } else { note.loc() };
            _ = expected
                .meet(note, line_of(loc))
                .or_else(|_| expected.meet(note, line_of(note.loc())));
        }
    }
    let unmet = expected.all.iter().filter(|expectation| !expectation.is_met);
    expected.errors.extend(unmet.map(|Expectation { severity, text, loc, .. }| {
        Diagnostic::error(*loc, format_args!("expected {severity} \"{text}\" was not produced"))
    }));
    expected.errors
}

impl Expectations {
    fn read(text: &[u8], start: Loc) -> Self {
        let mut expected = Self::default();
        let (mut offset, mut last_plain_line, mut waiting) = (0, None, Vec::new());
        for (number, line) in text.split(|&byte| byte == b'\n').enumerate() {
            let line_start = start.advanced(offset);
            offset += line.len() + 1;
            let mut mentions = memchr::memmem::find_iter(line, b"expected-");
            let Some(comment) =
                mentions.find_map(|column| comment(&line[column..], line_start.advanced(column)))
            else {
                last_plain_line = Some(number);
                if !waiting.is_empty() {
                    expected.by_line.entry(Some(number)).or_default().append(&mut waiting);
                }
                continue;
            };
            let (expectation, designator) = match comment {
                Ok(comment) => comment,
                Err(error) => {
                    expected.errors.push(error);
                    continue;
                }
            };
            let index = expected.all.len();
            expected.all.push(expectation);
            // An expectation that points outside the text matches no diagnostic.
            let line = match designator {
                Designator::Relative(lines) => number.checked_add_signed(lines).map(Some),
                Designator::Above => last_plain_line.map(Some),
                Designator::Unknown => Some(None),
                Designator::Below => {
                    waiting.push(index);
                    None
                }
            };
            line.into_iter().for_each(|line| expected.by_line.entry(line).or_default().push(index));
        }
        expected
    }

    /// Marks an expectation that `diagnostic` meets, or says that there is none.
    fn meet(&mut self, diagnostic: &Diagnostic, line: Line) -> Result<(), Diagnostic> {
        let (severity, message) = (diagnostic.severity(), diagnostic.message());
        let on_line = self.by_line.get(&line).into_iter().flatten().copied();
        let best = on_line.filter(|&index| self.all[index].describes(message));
        let best = best
            .min_by_key(|&index| (self.all[index].severity != severity, self.all[index].is_met));
        let unexpected = || {
            Diagnostic::error(diagnostic.loc(), format_args!("unexpected {severity}: {message}"))
        };
        match best.map(|index| &mut self.all[index]) {
            Some(expectation) if expectation.severity == severity => {
                expectation.is_met = true;
                Ok(())
            }
            Some(near) => Err(unexpected()
                .with_note(near.loc, format_args!("this expects it as {}", near.severity))),
            None => Err(unexpected()),
        }
    }
}

/// Reads `expected-SEVERITY[-re] [@DESIGNATOR] {{TEXT}}` at the start of `rest`, which ends with its line.
fn comment(rest: &[u8], loc: Loc) -> Option<Result<(Expectation, Designator), Diagnostic>> {
    let rest = std::str::from_utf8(rest).ok()?.strip_prefix("expected-")?;
    let severities = [Severity::Error, Severity::Warning, Severity::Remark, Severity::Note];
    let (severity, rest) =
        severities.into_iter().find_map(|it| Some((it, rest.strip_prefix(&it.to_string())?)))?;
    let (is_regex, rest) = rest.strip_prefix("-re").map_or((false, rest), |rest| (true, rest));
    let (designator, text) = rest.split_once("{{")?;
    let text = text.trim_end().strip_suffix("}}")?;
    let designator = match designator.trim() {
        "" => Designator::Relative(0),
        "@above" => Designator::Above,
        "@below" => Designator::Below,
        "@unknown" => Designator::Unknown,
        other => match other.strip_prefix('@')?.parse() {
            Ok(lines) if other[1..].starts_with(['+', '-']) => Designator::Relative(lines),
            _ => {
                let message = format!(
                    "'{other}' names no line; there are @+N, @-N, @above, @below and @unknown"
                );
                return Some(Err(Diagnostic::error(loc, message)));
            }
        },
    };
    Some(match is_regex.then(|| regex(text)).transpose() {
        Ok(regex) => {
            Ok((Expectation { severity, text: text.into(), regex, loc, is_met: false }, designator))
        }
        Err(why) => {
            Err(Diagnostic::error(loc, format_args!("cannot read this regular expression: {why}")))
        }
    })
}

/// The regular expression for literal text with `{{regular expressions}}` in it.
fn regex(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (inner, rest) = rest.split_once("}}").ok_or("a '{{' has no '}}'")?;
        pattern += &format!("{}(?:{inner})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text))).map_err(|error| error.to_string())
}
