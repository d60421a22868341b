//! `--trace`: the timeline in the trace event format, with a process for each core.
//!
//! Each pipe has a thread for its work and another for its waits. Perfetto picks colours by name, so on one track the
//! two would look alike.

use std::collections::BTreeSet;
use std::io::{self, Write};

use hashbrown::HashMap;
use serde_json::json;
use tilir_ir::{Op, OpId};
use tilir_pto::Pipe;
use tilir_pto_sim::timing::{Activity, Profile};

use super::{NOTE, line_of, pipe_name};

pub(super) fn write(kernel: Op<'_>, profile: &Profile, output: &mut dyn Write) -> io::Result<()> {
    let (ctx, ir) = (kernel.ctx(), kernel.ir());
    // The format has no unit for cycles, and whole microseconds keep neighbours from overlapping by rounding.
    let about = json!({"note": NOTE, "unit": "Each microsecond stands for one cycle."});
    write!(output, "{{\"otherData\":{about},\"traceEvents\":[")?;
    let mut separator = "";
    let mut add = |event: serde_json::Value| {
        write!(output, "{}\n{event}", std::mem::replace(&mut separator, ","))
    };

    // Viewers keep the id 0 for the system, and want a thread's id to be unique among all processes.
    let ids = |core: usize, pipe: Pipe, is_wait: bool| {
        (core + 1, (core + 1) * 10_000 + usize::from(is_wait) * 100 + pipe as usize)
    };
    for (index, core) in profile.cores.iter().enumerate() {
        // Perfetto puts the id right after the name, which ends in a number of its own.
        let args = json!({"name": format!("{core}, process")});
        add(json!({"ph": "M", "name": "process_name", "pid": index + 1, "args": args}))?;
    }
    let (mut named, mut lines) = (BTreeSet::new(), HashMap::new());
    let mut line = |op: OpId| *lines.entry(op).or_insert_with(|| line_of(ctx, ir.op(op).loc()));
    for event in &profile.events {
        let is_wait = matches!(event.activity, Activity::Wait { .. });
        let (op, (pid, tid)) = (ir.op(event.op), ids(event.core, event.pipe, is_wait));
        if named.insert(tid) {
            let suffix = if is_wait { " waits" } else { "" };
            let args = json!({"name": format!("{}{suffix}", pipe_name(event.pipe))});
            add(json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": args}))?;
        }
        let (category, name, mut args) = match &event.activity {
            Activity::Work(task) => {
                // A narrow slice shows only the first letters.
                let name = op.name().trim_start_matches("pto.").to_owned();
                ("work", name, json!({"iteration": task.iteration.0[..]}))
            }
            Activity::Wait { from: (core, pipe), after } => {
                let core = profile.cores[*core].to_string();
                let args = json!({"for core": core, "for line": after.and_then(&mut line)});
                ("wait", format!("wait for {}", pipe_name(*pipe)), args)
            }
        };
        args["line"] = line(event.op).into();
        if let Some(name) = op.loc().producer_name(ctx) {
            args["name"] = name.into();
        }
        let (start, duration) = (event.time.start, event.time.end - event.time.start);
        add(json!({
            "ph": "X", "cat": category, "name": name, "pid": pid, "tid": tid, "ts": start, "dur": duration, "args": args,
        }))?;
    }
    writeln!(output, "\n]}}")
}
