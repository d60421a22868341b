//! Reports the errors in a kernel's synchronization.

use std::mem::Discriminant;

use hashbrown::{HashMap, HashSet};
use tilir_ir::{Diagnostic, Edit, Fix, Op, OpId, Severity};
use tilir_pto::location::Memory;

use super::conflicts::MemoryAccess;
use super::happens_before::{Analysis, Purpose, SyncError};
use super::insert::Racing;
use super::kernel::{Kernel, KernelInfo};
use super::paths::{self, Finding};
use super::pending_set::InstrId;
use super::pipes::PipeId;
use super::state::SyncState;

/// One missing flag causes many races, and a kernel without any has one at almost every op.
const MAX_ERRORS: usize = 5;

/// What is wrong with a kernel.
pub(super) struct Verdict<'a> {
    /// In the order in which they were found.
    pub findings: Vec<Finding<'a>>,
    /// Whether they may be on paths that the conditions rule out, since there were too many to follow.
    has_too_many_paths: bool,
}

impl<'a> Verdict<'a> {
    /// Takes every path first. Only if that finds errors are the conditions looked at.
    pub fn of(kernel: &Kernel<'a>) -> Self {
        let (mut analysis, mut state) =
            (Analysis::new(&kernel.info, Purpose::Check), SyncState::default());
        analysis.region(&kernel.body, 0, &mut state);
        analysis.finish(&state);
        let errors = analysis.errors;
        let is_in_doubt = kernel.info.has_own_sync && !errors.is_empty();
        let Some(mut findings) = is_in_doubt.then(|| paths::findings(kernel)).flatten() else {
            let findings = errors.into_iter().map(|error| Finding { error, skipped_loop: None });
            return Self { findings: findings.collect(), has_too_many_paths: is_in_doubt };
        };
        // One path does not tell whether all have the error.
        let mut on_all_paths = HashMap::new();
        for error in &errors {
            *on_all_paths.entry(key_of(error, &kernel.info)).or_insert(true) &=
                is_on_all_paths(error);
        }
        for Finding { error, .. } in &mut findings {
            let key = key_of(error, &kernel.info);
            if let SyncError::NotSet { is_certain, .. } | SyncError::LeftSet { is_certain, .. } =
                error
            {
                *is_certain = on_all_paths.get(&key) == Some(&true);
            }
        }
        Self { findings, has_too_many_paths: false }
    }

    /// Takes out the races, for insertion to remove.
    pub fn take_races(&mut self) -> Racing {
        let mut racing = Racing::new();
        self.findings.retain(|finding| {
            let SyncError::Race { earlier, later, .. } = finding.error else { return true };
            racing.insert((later.in_variant(0), earlier.pipe()));
            false
        });
        racing
    }

    /// The first few errors. Of those that need a loop to run no times there is one, and of those
    /// that cannot be decided one warning.
    pub fn diagnostics(mut self, info: &KernelInfo<'a>, severity: Severity) -> Vec<Diagnostic> {
        // A misused flag is the likely cause of the races near it.
        self.findings.sort_by_key(|it| {
            (it.skipped_loop.is_some(), matches!(it.error, SyncError::Race { .. }))
        });
        let (mut errors, mut without_iterations, mut undecided) = (Vec::new(), None, None);
        // The analysis visits an op more than once, so it may find an error twice.
        let mut seen = HashSet::new();
        for &Finding { error, skipped_loop } in &self.findings {
            if let Some(doubt) = self.doubt(error, info) {
                undecided.get_or_insert((error, doubt));
            } else if !seen.insert(key_of(&error, info)) {
                continue;
            } else if let Some(skipped) = skipped_loop {
                without_iterations.get_or_insert((error, skipped));
            } else {
                errors.push(error);
            }
        }
        let mut diagnostics: Vec<_> =
            errors.iter().take(MAX_ERRORS).map(|&it| describe(it, info, severity)).collect();
        if let Some(last) = diagnostics.pop_if(|_| errors.len() > MAX_ERRORS) {
            let (loc, rest) = (last.loc(), errors.len() - MAX_ERRORS);
            diagnostics.push(
                last.with_note(
                    loc,
                    format_args!("the synchronization has {rest} more such faults"),
                ),
            );
        }
        diagnostics.extend(without_iterations.map(|(error, skipped)| {
            describe(error, info, severity)
                .with_note(skipped.loc(), "that happens if this loop runs no times")
        }));
        let undecided = undecided.map(|(error, (op, reason))| {
            describe_undecided(error, info).with_note(op.loc(), reason)
        });
        let unchecked = info.computed_flag_op.map(|op| {
            op.diagnostic(
                Severity::Warning,
                "has an id that cannot be followed, so the flags between its pipes are not checked",
            )
        });
        let warning = undecided.or(unchecked).map(|it| {
            let loc = it.loc();
            it.with_note(loc, "tilir-run checks the synchronization for given inputs")
        });
        diagnostics.extend(warning);
        diagnostics
    }

    /// Why an error may not be one, and where.
    fn doubt(&self, error: SyncError<'a>, info: &KernelInfo<'a>) -> Option<(Op<'a>, &'static str)> {
        let pipes = match error {
            SyncError::Race { earlier, is_certain: false, .. } => {
                return Some((
                    info.op(earlier),
                    "whether they share a byte depends on integers that cannot be followed",
                ));
            }
            _ if self.has_too_many_paths => {
                return Some((
                    op_of(&error, info),
                    "the kernel has too many paths to follow its conditions",
                ));
            }
            SyncError::Race { earlier, later, .. } => [earlier.pipe(), later.pipe()],
            SyncError::NotSet { flag, .. }
            | SyncError::SetTwice { flag, .. }
            | SyncError::HeldAcross { flag, .. }
            | SyncError::LeftSet { flag, .. } => [flag.from, flag.to],
        };
        Some((
            *info.unclear_branches.get(&pipes)?,
            "that depends on this condition, which cannot be followed",
        ))
    }
}

fn is_on_all_paths(error: &SyncError<'_>) -> bool {
    matches!(
        error,
        SyncError::NotSet { is_certain: true, .. } | SyncError::LeftSet { is_certain: true, .. }
    )
}

/// The op at which an error is reported.
fn op_of<'a>(error: &SyncError<'a>, info: &KernelInfo<'a>) -> Op<'a> {
    match *error {
        SyncError::Race { later, .. } => info.op(later),
        SyncError::NotSet { wait: op, .. }
        | SyncError::SetTwice { second: op, .. }
        | SyncError::HeldAcross { op, .. }
        | SyncError::LeftSet { set: op, .. } => op,
    }
}

/// What two errors have in common if they count as one.
fn key_of<'a>(
    error: &SyncError<'a>,
    info: &KernelInfo<'a>,
) -> (Discriminant<SyncError<'a>>, OpId, Option<PipeId>) {
    let pipe =
        if let SyncError::Race { earlier, .. } = error { Some(earlier.pipe()) } else { None };
    (std::mem::discriminant(error), op_of(error, info).id(), pipe)
}

fn describe_undecided<'a>(error: SyncError<'a>, info: &KernelInfo<'a>) -> Diagnostic {
    let question = match error {
        SyncError::Race { earlier, .. } => {
            format!("races with '{}' on {}", info.op(earlier).name(), earlier.pipe())
        }
        SyncError::NotSet { flag, .. } => format!("waits for {flag} while nothing has set it"),
        SyncError::SetTwice { flag, .. } => format!("sets {flag} while it is set"),
        SyncError::HeldAcross { flag, .. } => {
            format!("uses {flag} itself while the kernel has it set")
        }
        SyncError::LeftSet { flag, .. } => format!("leaves {flag} set"),
    };
    op_of(&error, info).diagnostic(
        Severity::Warning,
        format_args!("may be wrong: it cannot be decided whether it {question}"),
    )
}

fn describe(error: SyncError<'_>, info: &KernelInfo<'_>, severity: Severity) -> Diagnostic {
    match error {
        SyncError::Race { earlier, later, carrier, .. } => {
            describe_race(earlier, later, carrier, info, severity)
        }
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
    carrier: Option<u32>,
    info: &KernelInfo<'_>,
    severity: Severity,
) -> Diagnostic {
    let (first, second) = (info.op(earlier), info.op(later));
    let (from, to) = (earlier.pipe(), later.pipe());
    let (verb, bytes, other_verb) = match info.conflict(earlier, later, carrier) {
        Some((_, [other, own])) => (verb_of(own), shared_bytes(own, other), verb_of(other)),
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
        .with_fix(ordering_before(second, from, to, info))
}

/// Makes `op`, on the pipe `to`, wait for all that `from` has begun.
fn ordering_before(op: Op<'_>, from: PipeId, to: PipeId, info: &KernelInfo<'_>) -> Fix {
    let takes_flag = from != to && from != PipeId::SEVERAL && to != PipeId::SEVERAL;
    let (title, ops) = match takes_flag.then(|| info.free_ids(from, to).next()).flatten() {
        Some(id) => {
            let flag = |end| format!("pto.{end}_flag[<{from}>, <{to}>, <EVENT_ID{id}>]");
            (format!("Insert a flag from {from} to {to}"), vec![flag("set"), flag("wait")])
        }
        None => {
            let pipe = if from == to { from } else { PipeId::SEVERAL }.as_pipe();
            (format!("Insert a barrier for {pipe}"), vec![format!("pto.barrier <{pipe}>")])
        }
    };
    Fix { title, edits: vec![Edit::InsertBefore { op: op.loc(), ops }] }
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
