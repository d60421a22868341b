//! Checks a list of values against the types that another part of the program requires.

use crate::{Op, Result, TypeId, Values, counted, ensure};

impl Op<'_> {
    /// Checks that `values`, each of which is a `noun` of the op, have the `expected` types, which
    /// `authority` lays down.
    pub fn check_types(
        self,
        noun: &str,
        values: Values<'_>,
        authority: &str,
        expected: &[TypeId],
    ) -> Result {
        ensure!(
            self,
            values.len() == expected.len(),
            "has {}, but {authority} calls for {}",
            counted(values.len(), noun),
            expected.len()
        );
        for (index, (value, &ty)) in values.zip(expected).enumerate() {
            ensure!(
                self,
                value.type_id() == ty,
                "{noun} {index} has type '{}', but {authority} calls for '{}'",
                value.ty(),
                self.ctx().ty(ty)
            );
        }
        Ok(())
    }
}
