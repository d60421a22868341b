//! A subset of LLVM's FileCheck: comments in a case file that say what its output must contain.
//!
//! `docs/development.md` lists the directives. What FileCheck has and this lacks is an error, so that no check is
//! silently ignored.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use regex_lite::{Regex, escape};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Next,
    Same,
    Not,
    Label,
}

/// One line such as `// CHECK-NEXT: return`.
struct Directive {
    line: usize,
    kind: Kind,
    pattern: String,
}

/// The text that each `[[NAME:regex]]` last matched.
type Variables = HashMap<String, String>;

/// The directives of a file that have one of some prefixes.
pub struct Checks(Vec<Directive>);

/// Any run of spaces and tabs counts as one space.
fn collapse_spaces(text: &str) -> String {
    let mut chars: Vec<char> = text.chars().map(|it| if it == '\t' { ' ' } else { it }).collect();
    chars.dedup_by(|a, b| *a == ' ' && *b == ' ');
    chars.into_iter().collect()
}

/// The prefix, the suffix and the pattern of a line that looks like a directive: `// PREFIX-SUFFIX: pattern`.
pub fn split_directive(line: &str) -> Option<(&str, &str, &str)> {
    let (head, pattern) = line.split_once("//")?.1.trim_start().split_once(':')?;
    if !head.starts_with(char::is_uppercase)
        || head.contains(|it: char| it.is_lowercase() || it == ' ')
    {
        return None;
    }
    let (prefix, suffix) = head.split_at(head.find(['-', '{', '(']).unwrap_or(head.len()));
    Some((prefix, suffix, pattern.trim()))
}

impl Checks {
    /// Reads the directives in `text` that have one of `prefixes`.
    pub fn parse(text: &str, prefixes: &[&str]) -> Result<Self, String> {
        let mut directives: Vec<Directive> = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            let Some((prefix, suffix, pattern)) = split_directive(text) else { continue };
            if !prefixes.contains(&prefix) {
                continue;
            }
            let kind = match suffix {
                "" => Kind::Plain,
                "-NEXT" => Kind::Next,
                "-SAME" => Kind::Same,
                "-NOT" => Kind::Not,
                "-LABEL" => Kind::Label,
                _ => return Err(format!("line {line}: {prefix}{suffix} is not supported")),
            };
            let directive = Directive { line, kind, pattern: collapse_spaces(pattern) };
            if pattern.is_empty() {
                return Err(directive.error("the pattern is empty"));
            }
            if matches!(kind, Kind::Next | Kind::Same)
                && directives.iter().all(|it| it.kind == Kind::Not)
            {
                return Err(directive.error("there is no earlier match to follow"));
            }
            if kind == Kind::Label && pattern.contains("[[") {
                return Err(directive.error("a label cannot have variables"));
            }
            directives.push(directive);
        }
        Ok(Self(directives))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a directive requires exactly `text`.
    pub fn requires(&self, text: &str) -> bool {
        self.0.iter().any(|it| it.kind != Kind::Not && it.pattern == text)
    }

    /// Fails with the first directive that does not hold in `output`.
    pub fn check(&self, output: &str) -> Result<(), String> {
        let output = collapse_spaces(output);
        let (mut rest, mut variables) = (&output[..], Variables::new());
        // Labels are found first, and the directives before one see the text only up to its end.
        for group in self.0.split_inclusive(|it| it.kind == Kind::Label) {
            let end = match group.last().filter(|it| it.kind == Kind::Label) {
                Some(label) => label.expect(rest, &mut variables)?.end,
                None => rest.len(),
            };
            check_in_order(group, &rest[..end], &mut variables)?;
            rest = &rest[end..];
        }
        Ok(())
    }
}

fn check_in_order(
    directives: &[Directive],
    mut rest: &str,
    variables: &mut Variables,
) -> Result<(), String> {
    for group in directives.split_inclusive(|it| it.kind != Kind::Not) {
        let mut found = rest.len()..rest.len();
        if let Some(last) = group.last().filter(|it| it.kind != Kind::Not) {
            found = last.expect(rest, variables)?;
            match (last.kind, rest[..found.start].matches('\n').count()) {
                (Kind::Next, 0 | 2..) => return Err(last.error("it is not on the next line")),
                (Kind::Same, 1..) => return Err(last.error("it is not on the same line")),
                _ => {}
            }
        }
        for excluded in group.iter().filter(|it| it.kind == Kind::Not) {
            if excluded.find(&rest[..found.start], variables)?.is_some() {
                return Err(excluded.error("it must not occur here"));
            }
        }
        rest = &rest[found.end..];
    }
    Ok(())
}

impl Directive {
    fn error(&self, why: &str) -> String {
        format!("line {}: `{}`: {why}", self.line, self.pattern)
    }

    fn expect(&self, text: &str, variables: &mut Variables) -> Result<Range<usize>, String> {
        self.find(text, variables)?.ok_or_else(|| self.error("it is not found"))
    }

    /// The first match in `text`, which lies within one line. It defines the pattern's variables.
    fn find(&self, text: &str, variables: &mut Variables) -> Result<Option<Range<usize>>, String> {
        if !self.pattern.contains("{{") && !self.pattern.contains("[[") {
            return Ok(text.find(&self.pattern).map(|start| start..start + self.pattern.len()));
        }
        let regex = compile(&self.pattern, variables).map_err(|why| self.error(&why))?;
        let mut start = 0;
        for line in text.split('\n') {
            if let Some(captures) = regex.captures(line) {
                for name in regex.capture_names().flatten() {
                    variables.insert(name.to_owned(), captures[name].to_owned());
                }
                let found = captures.get(0).unwrap();
                return Ok(Some(start + found.start()..start + found.end()));
            }
            start += line.len() + 1;
        }
        Ok(None)
    }
}

/// Turns a pattern into a regex, with the present values of the variables that it uses.
fn compile(mut pattern: &str, variables: &Variables) -> Result<Regex, String> {
    let mut regex = String::new();
    while let Some(first) = pattern.chars().next() {
        if let Some(rest) = pattern.strip_prefix("{{") {
            let (inner, rest) = rest.split_once("}}").ok_or("`{{` is not closed")?;
            regex += &format!("(?:{inner})");
            pattern = rest;
        // Of three opening brackets, the first is text.
        } else if let Some(rest) = pattern.strip_prefix("[[").filter(|it| !it.starts_with('[')) {
            let end = end_of_variable(rest).ok_or("`[[` is not closed")?;
            regex += &match &rest[..end] {
                name if regex.contains(&format!("(?<{name}>")) => {
                    return Err(format!("{name} cannot be used on the line that defines it"));
                }
                text => match text.split_once(':') {
                    Some((name, inner)) => format!("(?<{name}>{inner})"),
                    None => escape(variables.get(text).ok_or(format!("{text} is not defined"))?),
                },
            };
            pattern = &rest[end + 2..];
        } else {
            regex += &escape(&first.to_string());
            pattern = &pattern[first.len_utf8()..];
        }
    }
    Regex::new(&regex).map_err(|error| error.to_string())
}

/// The position of the first `]]` that is outside the brackets of a regex.
fn end_of_variable(text: &str) -> Option<usize> {
    let (mut depth, mut bytes) = (0usize, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b']' if depth == 0 => return text[at..].starts_with("]]").then_some(at),
            b']' => depth -= 1,
            b'[' => depth += 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    None
}
