//! `--report`: the totals, as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::json;
use tilir_ir::Op;
use tilir_pto_sim::timing::Profile;

use super::{NOTE, line_of, pipe_name};

/// How many of the longest waits are listed.
const MAX_WAITS: usize = 20;

pub(super) fn write(kernel: Op<'_>, profile: &Profile, output: &mut dyn Write) -> io::Result<()> {
    let pipes = profile.pipes.iter().map(|busy| {
        let core = profile.cores[busy.core].to_string();
        json!({"core": core, "pipe": pipe_name(busy.pipe), "busy": busy.cycles})
    });
    let report = json!({
        "note": NOTE,
        "cycles": profile.cycles,
        "pipes": Vec::from_iter(pipes),
        "waits": longest_waits(kernel, profile),
    });
    serde_json::to_writer_pretty(&mut *output, &report)?;
    writeln!(output)
}

/// The waits, summed by their lines.
fn longest_waits(kernel: Op<'_>, profile: &Profile) -> Vec<serde_json::Value> {
    let (ctx, ir) = (kernel.ctx(), kernel.ir());
    let mut totals = BTreeMap::<_, (u64, u64)>::new();
    for wait in &profile.waits {
        let after = wait.after.map(|op| ir.op(op));
        let waiter = (line_of(ctx, ir.op(wait.op).loc()), wait.core, pipe_name(wait.pipe));
        let cause = (
            after.and_then(|op| line_of(ctx, op.loc())),
            after.map(|op| op.name().to_string()),
            wait.from.0,
            pipe_name(wait.from.1),
        );
        let total = totals.entry((waiter, cause)).or_default();
        *total = (total.0 + wait.cycles, total.1 + wait.count);
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|&(_, (cycles, _))| Reverse(cycles));
    let core = |index: usize| profile.cores[index].to_string();
    let entries = totals.into_iter().take(MAX_WAITS).map(|((waiter, cause), (cycles, count))| {
        let (line, op, from, pipe) = cause;
        let cause = json!({"line": line, "op": op, "core": core(from), "pipe": pipe});
        let (line, own, pipe) = waiter;
        json!({"line": line, "core": core(own), "pipe": pipe, "cycles": cycles, "count": count, "for": cause})
    });
    entries.collect()
}
