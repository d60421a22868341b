//! An open document, and a request about one.

use std::ops::Range;

use serde_json::{Value, json};
use tilir_tools::sections::{DEFAULT_MARKER, split};

use crate::Language;
use crate::protocol::{Abilities, Answer, Refusal, guarded};
use crate::section::Section;
use crate::text::{Change, Position, Text};

pub struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i64>,
    pub text: Text,
    /// None from a change until the next analysis.
    pub analysis: Option<Analysis>,
}

/// What is known of one version of a document.
#[derive(Default)]
pub struct Analysis {
    pub sections: Vec<Section>,
    /// The start of each section whose analysis panicked, and the report of that.
    pub panics: Vec<(usize, Refusal)>,
}

impl Document {
    pub fn new(uri: String, version: Option<i64>, text: String) -> Self {
        Self { uri, version, text: Text::new(text), analysis: None }
    }

    pub fn change(&mut self, version: Option<i64>, changes: Vec<Change>) {
        // The analysis shares the text, which would be copied if it were still there.
        self.analysis = None;
        self.version = version.or(self.version);
        self.text.apply(changes);
    }

    pub fn analyze(&mut self, language: &Language<'_>) {
        let (source, mut analysis) = (self.text.source(&self.uri), Analysis::default());
        for range in split(source.bytes(), DEFAULT_MARKER) {
            let start = range.start;
            let checked = guarded(|| Section::read(language, &source, range)).and_then(|section| {
                // Names can be followed in a section whose checks have panicked.
                let section = analysis.sections.push_mut(section);
                guarded(|| section.check(language))
            });
            analysis.panics.extend(checked.err().map(|panic| (start, panic)));
        }
        self.analysis = Some(analysis);
    }

    pub fn sections(&self) -> &[Section] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.sections)
    }

    pub fn location(&self, range: Range<usize>) -> Value {
        json!({ "uri": self.uri, "range": self.text.range(range) })
    }

    pub fn workspace_edit(&self, edits: Vec<Value>) -> Value {
        json!({ "changes": { &self.uri: edits } })
    }
}

/// A request about an analyzed document.
pub struct Query<'a> {
    pub language: &'a Language<'a>,
    pub abilities: Abilities,
    pub document: &'a Document,
    pub params: &'a Value,
}

impl<'a> Query<'a> {
    /// The section and the offset of the request's position; none between sections.
    pub fn cursor(&self) -> Answer<Option<(&'a Section, usize)>> {
        let offset = self.document.text.offset(Position::of(&self.params["position"])?);
        let holds =
            |section: &&Section| (section.range.start..=section.range.end).contains(&offset);
        Ok(self.document.sections().iter().find(holds).map(|section| (section, offset)))
    }
}
