//! The tokens and the spacing that the assembly formats of ops, types and attributes share.

/// The part of a format that is not compiled yet, and what decides whether MLIR puts a space
/// before the next element.
pub(crate) struct FormatText {
    text: &'static str,
    wants_space: bool,
    after_punctuation: bool,
}

/// Whether a literal is a word, rather than punctuation.
pub(crate) fn is_keyword(literal: &str) -> bool {
    literal.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

impl FormatText {
    pub fn new(text: &'static str) -> Self {
        Self { text, wants_space: true, after_punctuation: false }
    }

    /// The text from the next token on.
    pub fn rest(&self) -> &'static str {
        self.text.trim_start()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.rest().strip_prefix(token).map(|rest| self.text = rest).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<(), String> {
        crate::ensure_valid!(self.eat(token), "expected '{token}' before \"{}\"", self.text)
    }

    pub fn word(&mut self) -> &'static str {
        let text = self.rest();
        let end =
            text.find(|c: char| !(c.is_alphanumeric() || "_-$".contains(c))).unwrap_or(text.len());
        self.text = &text[end..];
        &text[..end]
    }

    /// Takes a literal after its opening quote. Returns whether a space is printed, and then what
    /// token unless the literal is blank.
    pub fn literal(&mut self) -> Result<(bool, Option<&'static str>), String> {
        let (literal, rest) = self.text.split_once('`').ok_or("a literal is not closed")?;
        self.text = rest;
        if literal.trim().is_empty() {
            (self.wants_space, self.after_punctuation) = (false, literal.is_empty());
            return Ok((!literal.is_empty(), None));
        }
        let unspaced = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let has_space = self.wants_space && !(literal.len() == 1 && unspaced.contains(literal));
        self.wants_space = !matches!(literal, "<" | "(" | "{" | "[");
        self.after_punctuation = !is_keyword(literal);
        Ok((has_space, Some(literal)))
    }

    /// Notes that a variable or a directive comes, and returns whether a space goes before it.
    pub fn space_before_value(&mut self) -> bool {
        let has_space = self.wants_space || !self.after_punctuation;
        (self.wants_space, self.after_punctuation) = (true, false);
        has_space
    }

    /// Notes an element that prints its own space, such as a dictionary.
    pub fn self_spaced_value(&mut self) {
        self.after_punctuation = false;
    }

    /// As after an empty literal.
    pub fn omit_next_space(&mut self) {
        (self.wants_space, self.after_punctuation) = (false, true);
    }
}
