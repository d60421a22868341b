//! Random kernels are compiled, and then run on a model of the core that shares no analysis with
//! the compiler, or on the simulator. `EFFORT` multiplies their number, and `SEED` picks one.

mod device;
mod generate;
mod machine;
mod memory;
mod templates;

use std::collections::BTreeSet;

use driver::{Opt, Tool};
use fastrand::Rng;
use tilir_pass::Pipeline;
use tilir_pto_passes::{Level, LowerKernels};

use self::generate::{Kernel, OwnFlags};
use self::machine::Trace;
use crate::properties::effort;

const PLAN: &str = "--pto-plan-memory";
const SYNC: &str = "--pto-insert-sync";
const CHECK: &str = "--pto-check-sync";
/// How many sets of arguments each kernel is run with.
const RUNS: u64 = 3;

/// The output, or else the errors.
fn compiled(args: &[&str], kernel: &str) -> Result<String, String> {
    let run = Opt::default().capture(args, kernel.as_bytes());
    if run.succeeded { Ok(String::from_utf8(run.stdout).unwrap()) } else { Err(run.stderr) }
}

/// A kernel that the compiler took.
struct Sample {
    seed: u64,
    kernel: Kernel,
    output: String,
}

/// The flag that runs the whole lowering on a kernel.
fn lowering(kernel: &Kernel, sync: &str) -> String {
    format!("--pto-lower-kernels=level=level{} sync={sync}", 2 + u8::from(kernel.is_level3))
}

/// Compiles random kernels with a flag until it has `count`. The compiler refuses some, because
/// their tiles do not fit or an op would overwrite what is needed.
fn samples(count: usize, own_flags: OwnFlags, flag: impl Fn(&Kernel) -> String) -> Vec<Sample> {
    samples_of(count, |rng| generate::kernel(rng, own_flags), flag)
}

fn samples_of(
    count: usize,
    generate: impl Fn(&mut Rng) -> Kernel,
    flag: impl Fn(&Kernel) -> String,
) -> Vec<Sample> {
    let chosen = std::env::var("SEED").ok().map(|seed| seed.parse().expect("SEED is a number"));
    let count = chosen.map_or(count * effort(), |_| 1);
    let (mut samples, mut refusals) = (Vec::new(), Vec::new());
    for seed in chosen.unwrap_or(0).. {
        let kernel = generate(&mut Rng::with_seed(seed));
        tests::offer_seed(&kernel.text);
        match compiled(&[&flag(&kernel)], &kernel.text) {
            Ok(output) => samples.push(Sample { seed, kernel, output }),
            Err(errors) => refusals.push(errors),
        }
        if samples.len() == count {
            break;
        }
        assert!(refusals.len() < count + 10, "most kernels are refused:\n{}", refusals.concat());
    }
    samples
}

/// Requires that each op of `actual` reads what it does in `expected`, wherever that is of use.
/// Returns how many blocks were compared.
#[track_caller]
fn assert_same_reads(expected: &Trace, actual: &Trace, context: &str) -> usize {
    let names =
        |trace: &Trace| trace.reads.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
    assert_eq!(names(expected), names(actual), "{context}");
    let mut compared = 0;
    for (time, ((name, wanted), (_, found))) in expected.reads.iter().zip(&actual.reads).enumerate()
    {
        assert_eq!(wanted.len(), found.len(), "op {time}, {name}, of {context}");
        for (wanted, found) in wanted.iter().zip(found).filter(|(wanted, _)| wanted.is_some()) {
            assert_eq!(wanted, found, "op {time}, {name}, of {context}");
            compared += 1;
        }
    }
    compared
}

/// Returns how many dependences between pipes were checked.
#[track_caller]
fn assert_ordered(seed: u64, kernel: &str) -> usize {
    let check = |trace: Trace| {
        assert_eq!(trace.error, None, "seed {seed}\n{kernel}");
        trace.dependences
    };
    (0..RUNS).map(|run| check(Trace::of(kernel, run))).sum()
}

/// The flag that lowers a kernel as far as it goes without addresses.
fn steps_before_planning(kernel: &Kernel) -> String {
    let level = if kernel.is_level3 { Level::Three } else { Level::Two };
    let all = LowerKernels { level, ..LowerKernels::default() }.text();
    let later = [",func.func(pto-plan-memory", ",pto-resolve-reserved-buffers"];
    let end = later.iter().find_map(|step| all.find(step)).unwrap();
    format!("--pass-pipeline=builtin.module({})", &all[..end])
}

#[test]
fn planning_and_resolving_views_keep_what_each_op_reads() {
    let (mut compared, mut reused, mut ops) = (0, 0, BTreeSet::new());
    for Sample { seed, kernel, output: lowered } in
        samples(30, OwnFlags::None, |it| lowering(it, "check"))
    {
        let unplanned = compiled(&[&steps_before_planning(&kernel)], &kernel.text).unwrap();
        let context = format!("seed {seed}\n{unplanned}\n{lowered}");
        for run in 0..RUNS {
            let (expected, actual) = (Trace::of(&unplanned, run), Trace::of(&lowered, run));
            compared += assert_same_reads(&expected, &actual, &context);
            reused += actual.reused_blocks.saturating_sub(expected.reused_blocks);
            ops.extend(actual.reads.into_iter().map(|(name, _)| name));
        }
    }
    assert!(compared > 10_000 && reused > 1000, "{compared} blocks compared, {reused} reused");
    assert!(ops.len() > 80 && ops.contains("pto.tpop"), "{ops:?}");
}

#[test]
fn generic_rewrites_keep_what_each_op_reads() {
    let queues = "--pass-pipeline=builtin.module(pto-assign-default-frontend-pipe-id,pto-lower-frontend-pipe-ops)";
    let mut compared = 0;
    for Sample { seed, output: kernel, .. } in samples(20, OwnFlags::None, |_| queues.into()) {
        let passes = ["--cse", "--loop-invariant-code-motion", "--canonicalize", "--cse"];
        let rewritten = compiled(&passes, &kernel).unwrap();
        let context = format!("seed {seed}\n{kernel}\n{rewritten}");
        for run in 0..RUNS {
            let [mut expected, mut actual] = [&kernel, &rewritten].map(|it| Trace::of(it, run));
            // An op that only reads may be merged or erased.
            for trace in [&mut expected, &mut actual] {
                trace.reads.retain(|(name, _)| name != "pto.tgetval");
            }
            compared += assert_same_reads(&expected, &actual, &context);
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn inserted_synchronization_orders_every_run() {
    let mut dependences = 0;
    for own_flags in [OwnFlags::None, OwnFlags::Balanced] {
        for Sample { seed, output: ordered, .. } in
            samples(16, own_flags, |it| lowering(it, "insert"))
        {
            dependences += assert_ordered(seed, &ordered);
            let report = Opt::default().capture(&[CHECK], ordered.as_bytes()).stderr;
            assert_eq!(report, "", "seed {seed}\n{ordered}");
        }
    }
    for Sample { seed, output: barred, .. } in
        samples(3, OwnFlags::None, |it| lowering(it, "barrier-all"))
    {
        assert_ordered(seed, &barred);
    }
    assert!(dependences > 10_000, "{dependences}");
}

#[test]
fn pipelined_kernels_of_any_ops_compile_and_are_ordered() {
    for Sample { seed, kernel, output: plain } in
        samples(10, OwnFlags::None, |it| lowering(it, "insert"))
    {
        let pipelined =
            compiled(&[&lowering(&kernel, "insert pipelining=true")], &kernel.text).unwrap();
        if pipelined != plain {
            assert_ordered(seed, &pipelined);
        }
    }
}

#[test]
fn compiled_kernels_pass_the_self_check() {
    let ctx = driver::Registry::standard().context();
    let (mut checked, mut compared) = (0, 0);
    for Sample { seed, kernel, output } in
        samples_of(30, generate::runnable_kernel, |it| lowering(it, "insert"))
    {
        let modules = [&kernel.text, &output].map(|text| {
            driver::read_module(&ctx, &tilir_ir::Source::new("kernel", text.clone())).unwrap()
        });
        let [source, compiled] = modules.each_ref().map(|it| it.op().children().last().unwrap());
        match tilir_pto_sim::self_check(source, compiled, seed) {
            Ok(bytes) => (checked, compared) = (checked + 1, compared + bytes),
            // A random kernel may well use indices that are undefined or too large.
            Err(error)
                if error.notes().iter().any(|note| note.message().contains("the source")) =>
            {
                assert!(!error.message().contains("not simulated"), "SEED={seed}: {error}");
            }
            Err(error) => panic!("SEED={seed}: {}", error.render(&ctx)),
        }
    }
    assert!(checked >= 15 && compared > 100_000, "{checked} kernels, {compared} bytes");
}

#[test]
fn insertion_ends_whatever_flags_a_kernel_has() {
    let mut misused = 0;
    for Sample { seed, kernel, .. } in samples(12, OwnFlags::Arbitrary, |it| lowering(it, "check"))
    {
        // It warns of what its own check still finds, and lists races last.
        let run = Opt::default().capture(&[&lowering(&kernel, "insert")], kernel.text.as_bytes());
        assert!(
            run.succeeded && !run.stderr.contains("still be running"),
            "seed {seed}\n{}",
            run.stderr
        );
        misused += usize::from(run.stderr.contains("EVENT_ID5"));
    }
    assert!(misused > 3, "{misused}");
}

#[test]
fn deleting_a_needed_flag_or_barrier_is_reported() {
    let mut needed = 0;
    for Sample { seed, output: ordered, .. } in
        samples(6, OwnFlags::None, |it| lowering(it, "insert"))
    {
        let is_sync = |line: &&str| line.contains("pto.set_flag") || line.contains("pto.barrier");
        // The barrier before a return is for the caller, which the check does not see.
        let lines = || ordered.lines().enumerate();
        let sync_ops = lines().filter(|(_, line)| is_sync(line) && !line.contains("tail_barrier"));
        for (index, line) in Rng::with_seed(seed).choose_multiple(sync_ops, 5) {
            // Without all uses of a flag the rest still match, so only a race can tell.
            let flag = line.split_once("set_flag").map(|(_, flag)| flag);
            let kept =
                lines().filter(|&(at, other)| flag.map_or(at != index, |it| !other.ends_with(it)));
            let rest = kept.map(|(_, line)| line).collect::<Vec<_>>().join("\n");
            if let Some(error) = (0..RUNS).find_map(|run| Trace::of(&rest, run).error) {
                let report = Opt::default().capture(&[CHECK], rest.as_bytes()).stderr;
                assert!(!report.is_empty(), "seed {seed}: {error}\n{rest}");
                needed += 1;
            }
        }
    }
    assert!(needed > 5, "{needed}");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| {
        let (open, close) = ("scf.if %c {\n".repeat(depth), "}\n".repeat(depth));
        format!("func.func @f(%c: i1) {{\n{open}pto.barrier <PIPE_V>\n{close}return\n}}")
    };
    assert!(compiled(&[SYNC, CHECK], &nested(256)).is_ok());
    let refused = Opt::default().capture(&[SYNC], nested(257).as_bytes());
    assert!(refused.stderr.contains("can only be ordered 256 deep"));
}

#[test]
fn choice_among_tiles_has_a_limit() {
    let choosing = |tiles: usize| {
        let mut kernel = "!t = !pto.tile_buf<vec, 1x8xf32>\nfunc.func @f(%c: i1) {\n".to_owned();
        kernel += "%chosen1 = pto.alloc_tile : !t\n";
        for (last, next) in (1..tiles).zip(2..) {
            kernel += &format!("%t{next} = pto.alloc_tile : !t\n");
            kernel += &format!("%chosen{next} = arith.select %c, %t{next}, %chosen{last} : !t\n");
        }
        kernel + "return\n}"
    };
    assert!(compiled(&[CHECK], &choosing(1024)).is_ok());
    for pass in [PLAN, CHECK] {
        let refused = Opt::default().capture(&[pass], choosing(1025).as_bytes());
        assert!(refused.stderr.contains("choose among 1025 tiles"), "{}", refused.stderr);
    }
}
