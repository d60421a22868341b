//! Finding the declarations that an input names, and explaining when there is none.

use super::OpDef;
use crate::builtin::UNREGISTERED;
use crate::diagnostic::quoted;
use crate::{Context, suggest};

impl Context {
    /// The declaration of one of today's ops, or of a former one.
    pub(crate) fn readable_def(&self, name: &str) -> Option<&'static OpDef> {
        let dialect = self.dialect_of(name)?;
        self.ops_of(dialect).chain(dialect.former_ops.iter().copied()).find(|def| def.name == name)
    }

    /// The declaration to read an op in generic form or bytecode with, or why it is refused.
    pub(crate) fn def_for_input(&self, name: &[u8]) -> Result<&'static OpDef, String> {
        let Some(name) =
            str::from_utf8(name).ok().filter(|name| !name.is_empty() && !name.contains('\0'))
        else {
            return Err("an op's name must be UTF-8 text, not empty and without NUL".into());
        };
        match (self.readable_def(name), self.dialect_of(name)) {
            (Some(def), _) => Ok(def),
            (None, Some(_)) if self.is_unknown_op(name) => Err(self.unknown_op(name, "").0),
            (None, Some(_)) => Ok(&UNREGISTERED),
            (None, None) => self
                .admit_unregistered(name.split('.').next().unwrap_or(name))
                .map(|()| &UNREGISTERED),
        }
    }

    /// Whether `name` is in a known dialect that neither declares it nor passes it through.
    pub(crate) fn is_unknown_op(&self, name: &str) -> bool {
        self.readable_def(name).is_none()
            && self.dialect_of(name).is_some_and(|dialect| !(dialect.passes_through)(name))
    }

    /// Says why something of an unknown dialect is refused, if it is.
    pub(crate) fn admit_unregistered(&self, dialect: &str) -> Result<(), String> {
        if self.allows_unregistered_dialects() {
            return Ok(());
        }
        let near = suggest::did_you_mean(dialect, self.dialects().map(|known| known.name));
        let advice = if near.is_empty() {
            "; --allow-unregistered-dialect passes it through"
        } else {
            &near
        };
        Err(format!("dialect {} is not known{advice}", quoted(dialect.as_bytes())))
    }

    /// The message for an op that has no declaration, and the op that was probably meant. The ops of the dialect
    /// `scope` can be written without it.
    pub(crate) fn unknown_op(&self, name: &str, scope: &str) -> (String, Option<&'static str>) {
        let dialect = self.dialect_of(name);
        if let Some(explanation) = dialect.and_then(|dialect| (dialect.explain_unknown)(name)) {
            return (explanation, None);
        }
        let known = || self.dialects().flat_map(|dialect| self.ops_of(dialect)).map(|def| def.name);
        let lacking_dialect =
            known().find(|known| known.split_once('.').is_some_and(|(_, own)| own == name));
        // An op of another dialect, such as `vector.extract`, is no misspelling of one of ours.
        let is_foreign = dialect.is_none()
            && name.split_once('.').is_some_and(|(prefix, _)| {
                suggest::nearest(prefix, self.dialects().map(|known| known.name)).is_none()
            });
        let passes_through = dialect.is_some_and(|dialect| (dialect.passes_through)(name));
        let short_names = known().filter_map(|known| known.strip_prefix(scope)?.strip_prefix('.'));
        let near = lacking_dialect
            .or_else(|| suggest::nearest(name, short_names))
            .or_else(|| suggest::nearest(name, known()).filter(|_| !is_foreign))
            .filter(|_| !passes_through);
        let advice = match near {
            _ if passes_through => GENERIC_ONLY.into(),
            Some(near) => format!("; did you mean '{near}'?"),
            None if name.contains('.') && dialect.is_none() => {
                format!(
                    "{GENERIC_ONLY}: write the file with --mlir-print-op-generic, and read it with --allow-unregistered-dialect"
                )
            }
            None => String::new(),
        };
        (format!("op {} is not known{advice}", quoted(name.as_bytes())), near)
    }
}

const GENERIC_ONLY: &str = "; it can only be passed through in generic form";
