//! The inputs with which the fuzzer has found a fault.

use std::panic::catch_unwind;
use std::path::Path;

use tests::Target;

use crate::cases::files_under;

#[test]
fn every_finding_stays_fixed() {
    let mut findings = files_under(Path::new("fuzz/findings"));
    assert!(!findings.is_empty());
    findings.retain(|path| {
        let folder = path.parent().and_then(Path::file_name).unwrap().to_string_lossy();
        let (target, input) = (Target::named(&folder).unwrap(), std::fs::read(path).unwrap());
        catch_unwind(|| target.run(&input)).is_err()
    });
    assert!(findings.is_empty(), "these fail: {findings:#?}");
}
