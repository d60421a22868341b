//! Words the faults in a kernel's synchronization.

use hashbrown::HashSet;
use tilir_ir::{Diagnostic, Severity};

use super::conflicts::Touch;
use super::kernel::{Facts, Kernel};
use super::lanes::Lane;
use super::order::{Depth, Fault, Order, Run, Trust};
use super::work_set::WorkId;
use crate::memory::Memory;

/// One missing flag causes many races, and a kernel without any has one at almost every op.
const MOST_FAULTS: usize = 5;

pub(super) fn faults(kernel: &Kernel<'_>, severity: Severity) -> Vec<Diagnostic> {
    let (mut run, mut order) =
        (Run::new(&kernel.facts, Depth::AllRounds, Trust::All), Order::default());
    run.sequence(&kernel.body, &mut order);
    run.finish(order);

    // A loop's ops are looked at in several rounds.
    let (mut faults, mut seen) = (run.faults, HashSet::new());
    faults.retain(|fault| {
        let (op, lane) = match *fault {
            Fault::Race { earlier, later } => (kernel.facts.op(later), Some(earlier.lane())),
            Fault::NotSet { wait: op, .. }
            | Fault::SetTwice { second: op, .. }
            | Fault::LeftSet { set: op, .. } => (op, None),
        };
        seen.insert((std::mem::discriminant(fault), op.id(), lane))
    });
    // A fault in a flag is the likely cause of the races near it.
    faults.sort_by_key(|fault| matches!(fault, Fault::Race { .. }));
    let mut diagnostics: Vec<_> = faults
        .iter()
        .take(MOST_FAULTS)
        .map(|&fault| describe(fault, &kernel.facts, severity))
        .collect();
    if let Some(last) = diagnostics.pop_if(|_| faults.len() > MOST_FAULTS) {
        let (loc, rest) = (last.loc(), faults.len() - MOST_FAULTS);
        diagnostics.push(
            last.with_note(loc, format_args!("the synchronization has {rest} more such faults")),
        );
    }
    diagnostics
}

fn describe(fault: Fault<'_>, facts: &Facts<'_>, severity: Severity) -> Diagnostic {
    match fault {
        Fault::Race { earlier, later } => describe_race(earlier, later, facts, severity),
        Fault::NotSet { wait, flag, is_certain } => {
            let paths = if is_certain { "nothing has set" } else { "some paths do not set" };
            wait.diagnostic(severity, format_args!("waits for {flag}, which {paths}"))
        }
        Fault::SetTwice { first, second, flag } => second
            .diagnostic(severity, format_args!("sets {flag}, which may still be set"))
            .with_note(first.loc(), "it is set here, and some path has no wait after that"),
        Fault::LeftSet { set, flag, is_certain } => {
            let paths = if is_certain { "nothing waits for" } else { "some paths do not wait for" };
            set.diagnostic(severity, format_args!("sets {flag}, which {paths}"))
        }
    }
}

fn describe_race(
    earlier: WorkId,
    later: WorkId,
    facts: &Facts<'_>,
    severity: Severity,
) -> Diagnostic {
    let (first, second) = (facts.op(earlier), facts.op(later));
    let (from, to) = (earlier.lane(), later.lane());
    let (verb, bytes, rival_verb) = match facts.conflicts.between(later, earlier) {
        Some((own, rival)) => (verb_of(own), shared_bytes(own, rival), verb_of(rival)),
        None => ("uses", "memory".into(), "uses"),
    };
    let remedy = match (from, to) {
        (Lane::SEVERAL, _) | (_, Lane::SEVERAL) => "a barrier for PIPE_ALL".into(),
        _ if from == to => format!("a barrier for {from}"),
        _ => format!("a flag from {from} to {to}"),
    };
    let rival = first.name();
    second
        .diagnostic(
            severity,
            format_args!("on {to} {verb} {bytes} while '{rival}' on {from} may still be running"),
        )
        .with_note(
            first.loc(),
            format_args!("this {rival_verb} them; put {remedy} between the two"),
        )
}

fn verb_of(touch: &Touch) -> &'static str {
    if touch.writes { "writes" } else { "reads" }
}

fn shared_bytes(own: &Touch, rival: &Touch) -> String {
    let (own, rival) = (&own.span, &rival.span);
    let (start, end) = (own.bytes.start.max(rival.bytes.start), own.bytes.end.min(rival.bytes.end));
    let bytes = if end == i64::MAX { "bytes".into() } else { format!("bytes {start} to {end}") };
    match own.memory {
        Memory::Buffer(space) => format!("{bytes} of {space}"),
        Memory::Behind(_) => format!("{bytes} of an operand"),
    }
}
