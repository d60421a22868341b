//! Many diagnostics as one report, in which those with one cause are folded together.

use std::fmt::{self, Display};

use hashbrown::HashMap;

use crate::{Context, Diagnostic};

/// A group of at most this many is shown whole.
const SHOWN_WHOLE: usize = 5;
/// How many of a larger group are shown.
const SHOWN_OF_MANY: usize = 3;

/// What several diagnostics have in common, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cause {
    /// A stable name for the kind of cause, for tools, such as `tosa-level`.
    pub rule: &'static str,
    /// The cause, without the particulars of any one place.
    pub summary: String,
    /// What the user can do.
    pub remedy: Option<String>,
}

/// The diagnostics in order, as [`Diagnostic::render`] shows them. Those with an equal [`Cause`]
/// stand together where the first one is: a few of them, then their count and the remedy.
pub fn render_report<'a>(ctx: &'a Context, diagnostics: &'a [Diagnostic]) -> impl Display + 'a {
    fmt::from_fn(move |f| {
        let mut groups: HashMap<&Cause, Vec<&Diagnostic>> = HashMap::new();
        for diagnostic in diagnostics {
            if let Some(cause) = diagnostic.cause() {
                groups.entry(cause).or_default().push(diagnostic);
            }
        }
        diagnostics.iter().try_for_each(|diagnostic| match diagnostic.cause() {
            Some(cause) => {
                groups.remove(cause).map_or(Ok(()), |group| write_group(ctx, cause, &group, f))
            }
            None => diagnostic.render(ctx).fmt(f),
        })
    })
}

fn write_group(
    ctx: &Context,
    cause: &Cause,
    group: &[&Diagnostic],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let count = group.len();
    let shown = if count <= SHOWN_WHOLE { count } else { SHOWN_OF_MANY };
    for (index, diagnostic) in group[..shown].iter().enumerate() {
        diagnostic.render_whole(ctx, index == 0, f)?;
    }
    if shown < count {
        writeln!(f, "cause: {} ({count} places, the first {shown} above)", cause.summary)?;
    } else if count > 1 {
        writeln!(f, "cause: {} ({count} places)", cause.summary)?;
    }
    cause.remedy.as_ref().map_or(Ok(()), |remedy| writeln!(f, "remedy: {remedy}"))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Loc;

    #[test]
    fn folds_equal_causes_where_the_first_is() {
        let error = |number: usize| Diagnostic::error(Loc::UNKNOWN, number);
        let cause = || {
            Arc::new(Cause {
                rule: "even",
                summary: "it is even".into(),
                remedy: Some("add one".into()),
            })
        };
        let mut all: Vec<_> = (0..6).map(|half| error(2 * half).with_cause(cause())).collect();
        all.insert(1, error(1));
        assert_eq!(
            render_report(&Context::new(&[]), &all).to_string(),
            "error: 0\nerror: 2\nerror: 4\ncause: it is even (6 places, the first 3 above)\nremedy: add one\nerror: 1\n"
        );
    }
}
