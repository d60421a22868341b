//! Diagnostics as text for people, or as JSON or SARIF for tools.

use std::fmt::Write;

use clap::{Arg, ArgMatches};
use serde_json::{Value, json};
use tilir_ir::{Context, Diagnostic, NamedPart, Place, Severity, render_report};

use crate::cli::{switch, valued};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Format {
    #[default]
    Text,
    Json,
    Sarif,
}

/// Formats the diagnostics of one run.
#[derive(Default)]
pub(crate) struct Reporter {
    tool: String,
    format: Format,
    /// The least severity that is shown; `None` for all.
    least: Option<Severity>,
    hides_notes: bool,
    /// JSON and SARIF are one document each, written at the end of the run.
    records: Vec<String>,
    has_seen_error: bool,
}

impl Reporter {
    pub fn flags() -> [Arg; 3] {
        let flags = [
            valued("diagnostics-format", "FORMAT", "How diagnostics are written to standard error")
                .value_parser(["text", "json", "sarif"])
                .default_value("text"),
            valued(
                "mlir-diagnostic-verbosity-level",
                "LEVEL",
                "The least severe diagnostics to show",
            )
            .value_parser(["errors", "warnings", "remarks"])
            .default_value("remarks"),
            switch("mlir-disable-diagnostic-notes", "Leave out the notes of diagnostics"),
        ];
        flags.map(|flag| flag.help_heading("Diagnostics"))
    }

    pub fn new(tool: &str, args: &ArgMatches) -> Self {
        let choice = |name| args.get_one::<String>(name).map(String::as_str);
        Reporter {
            tool: tool.into(),
            format: match choice("diagnostics-format") {
                Some("json") => Format::Json,
                Some("sarif") => Format::Sarif,
                _ => Format::Text,
            },
            least: match choice("mlir-diagnostic-verbosity-level") {
                Some("errors") => Some(Severity::Error),
                Some("warnings") => Some(Severity::Warning),
                _ => None,
            },
            hides_notes: args.contains_id("mlir-disable-diagnostic-notes"),
            ..Self::default()
        }
    }

    pub fn has_seen_error(&self) -> bool {
        self.has_seen_error
    }

    /// Takes diagnostics, and returns the text to show for them now.
    pub fn report(&mut self, ctx: &Context, diagnostics: &[Diagnostic]) -> String {
        self.has_seen_error |= diagnostics.iter().any(Diagnostic::is_error);
        let shown = diagnostics
            .iter()
            .filter(|diagnostic| Some(diagnostic.severity()) >= self.least)
            .cloned();
        let shown: Vec<_> = shown
            .map(|whole| if self.hides_notes { whole.without_notes() } else { whole })
            .collect();
        let mut text = String::new();
        match self.format {
            Format::Text => text = render_report(ctx, &shown).to_string(),
            Format::Json => {
                self.records.extend(shown.iter().map(|it| json_record(ctx, it).to_string()))
            }
            Format::Sarif => {
                self.records.extend(shown.iter().map(|it| sarif_result(ctx, it).to_string()))
            }
        }
        text
    }

    /// The text to show at the end of the run. Each record has a line of its own.
    pub fn finish(&mut self) -> String {
        let records = match std::mem::take(&mut self.records).join(",\n") {
            none if none.is_empty() => "[]".into(),
            records => format!("[\n{records}\n]"),
        };
        match self.format {
            Format::Text => String::new(),
            Format::Json => records + "\n",
            Format::Sarif => {
                let tool = json!({ "driver": { "name": self.tool, "version": env!("CARGO_PKG_VERSION") } });
                let run = format!(
                    r#"{{"tool":{tool},"columnKind":"unicodeCodePoints","results":{records}}}"#
                );
                format!(
                    "{{\"$schema\":\"{SARIF_SCHEMA}\",\"version\":\"2.1.0\",\"runs\":[{run}]}}\n"
                )
            }
        }
    }
}

const SARIF_SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

fn names(part: &NamedPart) -> impl Iterator<Item = Value> {
    part.names.iter().map(|name| String::from_utf8_lossy(name).into())
}

fn json_record(ctx: &Context, diagnostic: &Diagnostic) -> Value {
    let place = |place: Place<'_>| {
        let mut record = json!({ "file": place.file, "line": place.line, "column": place.column });
        if let Some(part) = place.part {
            record["names"] = names(part).collect();
        }
        record
    };
    let mut record = json!({
        "severity": diagnostic.severity().to_string(),
        "message": diagnostic.message(),
        "location": diagnostic.loc().place(ctx).map(place),
        "producer": diagnostic.loc().second_place(ctx).map(place),
        "notes": diagnostic.notes().iter().map(|note| json_record(ctx, note)).collect::<Value>(),
    });
    if let Some(cause) = diagnostic.cause() {
        record["cause"] =
            json!({ "rule": cause.rule, "summary": cause.summary, "remedy": cause.remedy });
    }
    record
}

fn sarif_result(ctx: &Context, diagnostic: &Diagnostic) -> Value {
    let level = match diagnostic.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Remark | Severity::Note => "note",
    };
    let producer = diagnostic
        .loc()
        .second_place(ctx)
        .map(|place| (Some(place), "the producer's source is here"));
    let notes = diagnostic.notes().iter().map(|note| (note.loc().place(ctx), note.message()));
    let related = producer.into_iter().chain(notes).enumerate().map(|(id, (place, message))| {
        let mut location = place.map_or(json!({}), sarif_location);
        location["id"] = id.into();
        location["message"] = sarif_message(message);
        location
    });
    // Few viewers show a logical location.
    let at = diagnostic.loc().part(ctx).map(|part| format!("at {part}: ")).unwrap_or_default();
    let mut result = json!({
        "level": level,
        "message": sarif_message(&(at + diagnostic.message())),
        "locations": diagnostic.loc().place(ctx).map(sarif_location).into_iter().collect::<Value>(),
        "relatedLocations": related.collect::<Value>(),
    });
    if let Some(cause) = diagnostic.cause() {
        result["ruleId"] = cause.rule.into();
        result["properties"] = json!({ "cause": cause.summary, "remedy": cause.remedy });
    }
    result
}

/// SARIF reads `{0}` as a placeholder, so braces are doubled.
fn sarif_message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn sarif_location(place: Place<'_>) -> Value {
    let mut uri = String::new();
    for byte in place.file.bytes() {
        match byte {
            b'/' | b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
                uri.push(byte.into())
            }
            _ => _ = write!(uri, "%{byte:02X}"),
        }
    }
    let mut location = json!({ "artifactLocation": { "uri": uri } });
    if place.line > 0 {
        // Our columns count bytes, and SARIF's count characters.
        let before =
            place.source.and_then(|source| source.line(place.line)?.get(..place.column - 1));
        let column = before.map_or(place.column.max(1), |before| {
            String::from_utf8_lossy(before).chars().count() + 1
        });
        location["region"] = json!({ "startLine": place.line, "startColumn": column });
    }
    let mut whole = json!({ "physicalLocation": location });
    if let Some(part) = place.part {
        whole["logicalLocations"] = names(part).map(|name| json!({ "name": name })).collect();
    }
    whole
}
