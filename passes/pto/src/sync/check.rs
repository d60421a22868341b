//! Reports the errors in a kernel's synchronization.

use hashbrown::HashSet;
use tilir_ir::{Diagnostic, Severity};
use tilir_pto::location::Memory;

use super::conflicts::MemoryAccess;
use super::happens_before::{Analysis, Checks, OrderingModel, SyncError, SyncState};
use super::kernel::{Kernel, KernelInfo};
use super::pending_set::InstrId;
use super::pipes::PipeId;

/// One missing flag causes many races, and a kernel without any has one at almost every op.
const MAX_ERRORS: usize = 5;

/// All errors, in the order in which the analysis finds them.
pub(super) fn analyse<'a>(kernel: &Kernel<'a>) -> Vec<SyncError<'a>> {
    let mut analysis = Analysis::new(&kernel.info, Checks::AllIterations, OrderingModel::Library);
    let mut state = SyncState::default();
    analysis.sequence(&kernel.body, &mut state);
    analysis.finish(state);
    analysis.errors
}

pub(super) fn errors(kernel: &Kernel<'_>, severity: Severity) -> Vec<Diagnostic> {
    // The analysis visits a loop's ops more than once, so it may find an error twice.
    let (mut errors, mut seen) = (analyse(kernel), HashSet::new());
    errors.retain(|error| {
        let (op, pipe) = match *error {
            SyncError::Race { earlier, later } => (kernel.info.op(later), Some(earlier.pipe())),
            SyncError::NotSet { wait: op, .. }
            | SyncError::SetTwice { second: op, .. }
            | SyncError::HeldAcross { op, .. }
            | SyncError::LeftSet { set: op, .. } => (op, None),
        };
        seen.insert((std::mem::discriminant(error), op.id(), pipe))
    });
    // A misused flag is the likely cause of the races near it.
    errors.sort_by_key(|error| matches!(error, SyncError::Race { .. }));
    let mut diagnostics: Vec<_> = errors
        .iter()
        .take(MAX_ERRORS)
        .map(|&error| describe(error, &kernel.info, severity))
        .collect();
    if let Some(last) = diagnostics.pop_if(|_| errors.len() > MAX_ERRORS) {
        let (loc, rest) = (last.loc(), errors.len() - MAX_ERRORS);
        diagnostics.push(
            last.with_note(loc, format_args!("the synchronization has {rest} more such faults")),
        );
    }
    diagnostics
}

fn describe(error: SyncError<'_>, info: &KernelInfo<'_>, severity: Severity) -> Diagnostic {
    match error {
        SyncError::Race { earlier, later } => describe_race(earlier, later, info, severity),
        SyncError::NotSet { wait, flag, is_certain } => {
            let paths = if is_certain { "nothing has set" } else { "some paths do not set" };
            wait.diagnostic(severity, format_args!("waits for {flag}, which {paths}"))
        }
        SyncError::SetTwice { first, second, flag } => second
            .diagnostic(severity, format_args!("sets {flag}, which may still be set"))
            .with_note(first.loc(), "it is set here, and some path has no wait after that"),
        SyncError::HeldAcross { set, op, flag } => op
            .diagnostic(
                severity,
                format_args!("uses {flag} itself, while the kernel may have it set"),
            )
            .with_note(set.loc(), "it is set here; choose another id"),
        SyncError::LeftSet { set, flag, is_certain } => {
            let paths = if is_certain { "nothing waits for" } else { "some paths do not wait for" };
            set.diagnostic(severity, format_args!("sets {flag}, which {paths}"))
        }
    }
}

fn describe_race(
    earlier: InstrId,
    later: InstrId,
    info: &KernelInfo<'_>,
    severity: Severity,
) -> Diagnostic {
    let (first, second) = (info.op(earlier), info.op(later));
    let (from, to) = (earlier.pipe(), later.pipe());
    let (verb, bytes, other_verb) = match info.conflicts.between(later, earlier) {
        Some((own, other)) => (verb_of(own), shared_bytes(own, other), verb_of(other)),
        None => ("uses", "memory".into(), "uses"),
    };
    let remedy = match (from, to) {
        (PipeId::SEVERAL, _) | (_, PipeId::SEVERAL) => "a barrier for PIPE_ALL".into(),
        _ if from == to => format!("a barrier for {from}"),
        _ => format!("a flag from {from} to {to}"),
    };
    let other = first.name();
    second
        .diagnostic(
            severity,
            format_args!("on {to} {verb} {bytes} while '{other}' on {from} may still be running"),
        )
        .with_note(
            first.loc(),
            format_args!("this {other_verb} them; put {remedy} between the two"),
        )
}

fn verb_of(access: &MemoryAccess) -> &'static str {
    if access.writes { "writes" } else { "reads" }
}

fn shared_bytes(own: &MemoryAccess, other: &MemoryAccess) -> String {
    let (own, other) = (&own.range, &other.range);
    let (start, end) = (own.bytes.start.max(other.bytes.start), own.bytes.end.min(other.bytes.end));
    let bytes = if end == i64::MAX { "bytes".into() } else { format!("bytes {start} to {end}") };
    match own.memory {
        Memory::Buffer(space) => format!("{bytes} of {space}"),
        Memory::Object(_) => format!("{bytes} of an operand"),
    }
}
