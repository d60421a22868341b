//! Located messages about the user's IR.

use std::fmt::{self, Display, Write};
use std::sync::Arc;

use crate::{Cause, Context, Fix, Loc};

/// A value, or the diagnostic that explains why there is none.
pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// The most bytes of a message; anything that a message quotes could be of any length.
const MESSAGE_LIMIT: usize = 1500;
/// The most bytes shown of a source line.
const EXCERPT_LIMIT: usize = 160;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// More about another diagnostic.
    Note,
    /// Information.
    Remark,
    /// Probably a mistake.
    Warning,
    /// The job cannot be done.
    Error,
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Remark => "remark",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// A located message with notes. Its `Display` is the bare message; [`render`](Self::render)
/// gives the form that tools print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Content {
    severity: Severity,
    loc: Loc,
    message: String,
    notes: Vec<Diagnostic>,
    cause: Option<Arc<Cause>>,
    fix: Option<Arc<Fix>>,
}

impl Diagnostic {
    /// A diagnostic without notes. A very long message is clipped.
    #[cold]
    pub fn new(severity: Severity, loc: Loc, message: impl Display) -> Self {
        let message = clip(message, MESSAGE_LIMIT);
        Self(Box::new(Content {
            severity,
            loc,
            message,
            notes: Vec::new(),
            cause: None,
            fix: None,
        }))
    }

    /// An error.
    #[cold]
    pub fn error(loc: Loc, message: impl Display) -> Self {
        Self::new(Severity::Error, loc, message)
    }

    /// Adds a note. One at [`Loc::UNKNOWN`] is shown without a place.
    #[must_use]
    pub fn with_note(mut self, loc: Loc, message: impl Display) -> Self {
        self.0.notes.push(Self::new(Severity::Note, loc, message));
        self
    }

    /// The same without its notes.
    #[must_use]
    pub fn without_notes(mut self) -> Self {
        self.0.notes.clear();
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Where it points.
    pub fn loc(&self) -> Loc {
        self.0.loc
    }

    /// Gives it a cause, which [`render_report`](crate::render_report) groups it by.
    #[must_use]
    pub fn with_cause(mut self, cause: Arc<Cause>) -> Self {
        self.0.cause = Some(cause);
        self
    }

    /// What it has in common with other diagnostics.
    pub fn cause(&self) -> Option<&Cause> {
        self.0.cause.as_deref()
    }

    /// Gives it a change to the text that resolves it.
    #[must_use]
    pub fn with_fix(mut self, fix: impl Into<Arc<Fix>>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// The change to the text that resolves it, if one is known.
    pub fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_deref()
    }

    /// What it says.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Its notes, in order.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }

    /// `file:line:col: error: message`, a clipped source line with a caret, and then the notes.
    /// Every line ends with a newline.
    pub fn render<'a>(&'a self, ctx: &'a Context) -> impl Display + 'a {
        fmt::from_fn(move |f| self.render_whole(ctx, true, f))
    }

    pub(crate) fn render_whole(
        &self,
        ctx: &Context,
        quote: bool,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        self.render_alone(ctx, quote, f)?;
        let place = self.loc().second_place(ctx);
        let name =
            self.loc().producer_name(ctx).map(|name| clip(name.escape_debug(), EXCERPT_LIMIT));
        if let Some(place) = &place {
            write!(f, "{}: ", clip(place, EXCERPT_LIMIT))?;
        }
        match name {
            Some(name) => writeln!(f, "note: the producer calls it \"{name}\"")?,
            None if place.is_some() => writeln!(f, "note: the producer's source is here")?,
            None => {}
        }
        self.notes()
            .iter()
            .try_for_each(|note| note.render_alone(ctx, quote && note.loc() != self.loc(), f))
    }

    fn render_alone(&self, ctx: &Context, quote: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(place) = self.loc().place(ctx) else {
            return writeln!(f, "{}: {}", self.severity(), self.message());
        };
        write!(f, "{place}: {}: ", self.severity())?;
        place.part.map_or(Ok(()), |part| write!(f, "at {part}: "))?;
        writeln!(f, "{}", self.message())?;
        match place.source.and_then(|source| source.line(place.line)) {
            Some(line) if quote && !line.is_empty() => write_excerpt(line, place.column - 1, f),
            _ => Ok(()),
        }
    }
}

/// Writes the part of `line` around the byte `at`, and a caret under that byte.
fn write_excerpt(line: &[u8], at: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let at = at.min(line.len());
    let start = if at < EXCERPT_LIMIT * 3 / 4 { 0 } else { at - EXCERPT_LIMIT / 2 };
    let end = line.len().min(start + EXCERPT_LIMIT);
    // Control characters could drive the terminal, and a tab would misplace the caret.
    let shown = |bytes| String::from_utf8_lossy(bytes).replace(char::is_control, " ");
    let ellipsis = |clipped| if clipped { "..." } else { "" };
    let before = format!("{}{}", ellipsis(start > 0), shown(&line[start..at]));
    writeln!(f, "{before}{}{}", shown(&line[at..end]), ellipsis(end < line.len()))?;
    writeln!(f, "{}^", " ".repeat(before.chars().count()))
}

/// The text of `value`, cut to about `limit` bytes and marked with `...` if it is longer.
pub fn clip(value: impl Display, limit: usize) -> String {
    struct Clipped(String, usize);

    impl Write for Clipped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let fits = text.floor_char_boundary(self.1 - self.0.len());
            self.0.push_str(&text[..fits]);
            if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut clipped = Clipped(String::new(), limit);
    if write!(clipped, "{value}").is_err() {
        clipped.0.push_str("...");
    }
    clipped.0
}

/// A name from the input, in quotes and of a length fit for a message.
pub(crate) fn quoted(name: &[u8]) -> String {
    format!("'{}'", clip(String::from_utf8_lossy(&name[..name.len().min(200)]).escape_debug(), 80))
}

/// `1 operand`, `2 operands`: a count with its noun, for messages.
pub fn counted(count: usize, noun: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{count} {noun}{}", if count == 1 { "" } else { "s" }))
}

/// The items with a separator between them, for messages.
pub fn joined<I>(items: I, separator: &str) -> impl Display
where
    I: IntoIterator<Item: Display> + Clone,
{
    fmt::from_fn(move |f| {
        let mut items = items.clone().into_iter().enumerate();
        items.try_for_each(|(index, item)| {
            write!(f, "{}{item}", if index == 0 { "" } else { separator })
        })
    })
}

/// Returns an error on an op unless a condition holds. The message follows `'op.name' op `.
///
/// ```
/// # use tilir_ir::{Op, Result, ensure};
/// fn verify(op: Op<'_>) -> Result {
///     let count = op.num_operands();
///     ensure!(op, count <= 2, "has {count} operands, but takes at most 2");
///     Ok(())
/// }
/// ```
#[macro_export]
macro_rules! ensure {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($op.error(format_args!($($message)+)));
        }
    };
}
