//! Lets the pipes of a core overlap more.
//!
//! A pipe runs ahead of the others until it needs a result, or bytes that are still in use. Four rewrites remove such
//! waits, and each keeps the values by itself:
//!
//! - [`unroll`] gives successive iterations ops of their own;
//! - [`split`] cuts the ops on a large tile into ops on parts of it;
//! - [`placement`] gives each [web](webs) of writes and reads the bytes that have been free for longest, so that unrolled
//!   iterations come to use several buffers in turn;
//! - [`order`] starts each op of a block as early as its pipe and its operands allow.
//!
//! [`search`] tries combinations of them on copies of the function, and keeps the one that the cycle model finds fastest.

mod order;
mod placement;
mod scope;
mod search;
mod split;
mod unroll;
mod webs;

use tilir_ir::Op;
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};
use tilir_pto::Pipe;
use tilir_pto::device::{Model, Step};

pass! {
    /// Multi-buffers tiles and reorders ops, so that the pipes of a core overlap more.
    ///
    /// It unrolls loops, splits ops on large tiles, gives tiles new addresses and starts loads early. No value
    /// changes. A kernel changes only if the cycle model finds it faster, once `pto-insert-sync` has added its flags;
    /// that pass must follow. A kernel with flags of its own is left as it is.
    pub struct PipelineKernels: "pto-pipeline-kernels" {}
}

impl Pass for PipelineKernels {
    const ANCHOR: Option<&str> = Some("builtin.module");
    const PREREQUISITES: &[Prerequisite] =
        &[Prerequisite::after("pto-plan-memory", "it starts from the planned addresses")];

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (search, scope) = (search::Search::new(cx.op()), scope::kernels(cx.op()));
        for (function, obstacle) in scope {
            let outcome = match obstacle {
                Some(obstacle) => Err(obstacle),
                None => search.improve(cx.ir, function).ok_or("kernels left: no estimate"),
            };
            match outcome {
                Ok(outcome) => count(cx, &outcome),
                Err(obstacle) => cx.count(obstacle, 1),
            }
        }
        Ok(())
    }
}

fn count(cx: &PassContext<'_>, outcome: &search::Outcome) {
    let search::Outcome { changes, before, after } = outcome;
    cx.count("loops unrolled", changes.unrolled_loops);
    cx.count("ops split", changes.split_ops);
    cx.count("tiles moved", changes.moved_tiles);
    cx.count("ops moved up", changes.hoisted_ops);
    cx.count("estimated cycles before", before.cycles as usize);
    cx.count("estimated cycles after", after.cycles as usize);
    cx.count("estimated cycles of the busiest pipe", after.busiest_cycles as usize);
    let bound = match after.busiest_pipe {
        Pipe::V => "kernels bound by PIPE_V",
        Pipe::M => "kernels bound by PIPE_M",
        Pipe::Mte1 => "kernels bound by PIPE_MTE1",
        Pipe::Mte2 => "kernels bound by PIPE_MTE2",
        Pipe::Mte3 => "kernels bound by PIPE_MTE3",
        Pipe::Fix => "kernels bound by PIPE_FIX",
        _ => "kernels bound by PIPE_S",
    };
    cx.count(bound, 1);
}

/// A bit for each pipe.
type PipeSet = u16;

fn pipe_bit(pipe: Pipe) -> PipeSet {
    1 << pipe as u16
}

/// The pipes on which an op works.
fn pipes_of(model: &Model<'_>) -> PipeSet {
    let pipes = model
        .steps()
        .iter()
        .map(|step| if let &Step::Work(pipe) = step { pipe_bit(pipe) } else { 0 });
    pipes.fold(0, |all, pipe| all | pipe)
}

/// How many ops at or under `root` work on a pipe, and on which.
fn instructions_in(root: Op<'_>) -> (usize, PipeSet) {
    let pipes = root.walk().map(|op| pipes_of(&Model::of(op))).filter(|&pipes| pipes != 0);
    pipes.fold((0, 0), |(count, all), pipes| (count + 1, all | pipes))
}
