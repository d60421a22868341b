use super::Checks;
use crate::cases::llvm_file_check;

const OUTPUT: &str =
    "func @a(%x) {\n  %0 = add   %x, %x\n  return %0\n}\nfunc @b(%y) {\n  return %y[%y]\n}\n";

/// Checks [`OUTPUT`] against directives that are separated by `; `.
fn check(directives: &str) -> Result<(), String> {
    let file: String = directives.split("; ").map(|it| format!("// {it}\n")).collect();
    let result = Checks::parse(&file, &["CHECK"]).and_then(|checks| checks.check(OUTPUT));
    if let Some(holds) = llvm_file_check(&file, &["CHECK"], OUTPUT) {
        assert_eq!(holds, result.is_ok(), "LLVM's FileCheck disagrees on {directives}");
    }
    result
}

#[track_caller]
fn fails(directives: &str, why: &str) {
    let error = check(directives).unwrap_err();
    assert!(error.contains(why), "{error}");
}

#[test]
fn plain_checks_match_in_order_whatever_the_spacing() {
    check("CHECK: =  add %x; CHECK: @b").unwrap();
    fails("CHECK: mul", "line 1: `mul`: it is not found");
    fails("CHECK: @b; CHECK: add", "line 2: `add`: it is not found");
    fails("CHECK: add; CHECK: add", "line 2");
    fails("CHECK: a.d", "not found");
}

#[test]
fn next_matches_on_the_following_line() {
    check("CHECK: add; CHECK-NEXT: return").unwrap();
    fails("CHECK: @a; CHECK-NEXT: return", "not on the next line");
    fails("CHECK: func; CHECK-NEXT: %x", "not on the next line");
    fails("CHECK-NEXT: add", "no earlier match");
}

#[test]
fn same_matches_later_on_the_same_line() {
    check("CHECK: add; CHECK-SAME: %x,").unwrap();
    fails("CHECK: add; CHECK-SAME: %0", "not on the same line");
    fails("CHECK-NOT: mul; CHECK-SAME: func", "no earlier match");
}

#[test]
fn not_covers_the_text_between_its_neighbours() {
    check("CHECK-NOT: add; CHECK: @a; CHECK: @b; CHECK-NOT: add").unwrap();
    fails("CHECK-NOT: add", "must not occur");
    fails("CHECK: @a; CHECK-NOT: mul; CHECK-NOT: add; CHECK: return", "line 3");
    fails("CHECK: @b; CHECK-NOT: return", "must not occur");
}

#[test]
fn labels_keep_checks_within_their_function() {
    check("CHECK-LABEL: @a; CHECK-NOT: %y; CHECK-LABEL: @b; CHECK-NEXT: return").unwrap();
    fails("CHECK-LABEL: @a; CHECK: return %y; CHECK-LABEL: @b", "line 2");
    fails("CHECK-LABEL: @a; CHECK-NOT: add; CHECK-LABEL: @b", "must not occur");
    fails("CHECK-LABEL: @b; CHECK-LABEL: @a", "line 2");
    fails("CHECK-LABEL: [[NAME:@a]]", "cannot have variables");
}

#[test]
fn regexes_match_within_a_line() {
    check("CHECK: %{{[0-9]+}} = {{mul|add}} %x, %x{{$}}").unwrap();
    fails("CHECK: %{{[a-z]+}} =", "not found");
    fails("CHECK: add{{[^@]*}}return", "not found");
    fails("CHECK: {{add", "not closed");
}

#[test]
fn variables_match_what_they_last_captured() {
    check(
        "CHECK: [[V:%[0-9]]] = add; CHECK: return [[V]]; CHECK: @b([[V:.*]]); CHECK: [[V]][[[V]]]",
    )
    .unwrap();
    fails("CHECK: @a([[X:.*]]); CHECK: return [[X]]", "not found");
    fails("CHECK: @a([[X:.*]]); CHECK-NOT: [[X]]", "must not occur");
    fails("CHECK: return [[X]]", "X is not defined");
    fails("CHECK: return [[X", "not closed");
}

#[test]
fn other_prefixes_are_skipped() {
    check("OTHER: mul; CHECK: add; OTHER-NOT: return").unwrap();
}

#[test]
fn what_is_not_supported_is_an_error() {
    let error = |file| Checks::parse(file, &["CHECK"]).and_then(|it| it.check(OUTPUT)).unwrap_err();
    assert!(error("// CHECK-DAG: add").contains("not supported"));
    assert!(error("// CHECK:").contains("empty"));
    assert!(error("// CHECK: add [[X:%x]], [[X]]").contains("the line that defines it"));
}
