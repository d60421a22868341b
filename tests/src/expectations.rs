//! The ways in which `--verify-diagnostics` fails. The cases under `cases/` show how it succeeds.

use driver::{Opt, Tool};

use crate::cases::transcript;

const UNMET: &str = "// expected-error @+1 {{something else}}
wrong.message
// -----
// expected-warning @+1 {{wrong.severity}}
wrong.severity
// -----
// expected-error @+7 {{wrong.line}}
wrong.line
// -----
// expected-error @next {{no such designator}}
// expected-error-re {{a {{(}} b}}
// expected-remark @unknown {{nowhere}}
// expected-error @below {{past the end}}";

#[test]
fn every_difference_is_an_error() {
    let run =
        Opt::default().capture(&["--split-input-file", "--verify-diagnostics"], UNMET.as_bytes());
    insta::assert_snapshot!(transcript(&run));
}

#[test]
fn unexpected_diagnostics_can_be_allowed() {
    let passes = |input: &str| {
        Opt::default().capture(&["--verify-diagnostics=only-expected"], input.as_bytes()).succeeded
    };
    assert!(passes("nonsense"));
    assert!(!passes("nonsense // expected-error {{something else}}"));
}
