//! Random kernels go through planning and synchronization, and are then run on a model of the core
//! that shares no code with either.

mod generate;
mod machine;

use driver::{Opt, Tool};
use fastrand::Rng;

use self::machine::Trace;

const PLAN: &str = "--pto-plan-memory";
const SYNC: &str = "--pto-insert-sync";
const CHECK: &str = "--pto-check-sync";
/// How many paths through each kernel are run.
const PATHS: u64 = 6;
const SEEDS: u64 = 60;

fn compiled(args: &[&str], kernel: &str) -> Option<String> {
    let run = Opt::default().capture(args, kernel.as_bytes());
    run.succeeded.then(|| String::from_utf8(run.stdout).unwrap())
}

/// Kernels whose tiles have addresses. Those whose tiles do not fit are left out.
fn planned(seeds: u64) -> impl Iterator<Item = String> {
    (0..seeds).filter_map(|seed| compiled(&[PLAN], &generate::kernel(&mut Rng::with_seed(seed))))
}

#[test]
fn tiles_that_are_live_together_never_overlap() {
    let (mut kernels, mut shared) = (0, 0);
    for kernel in planned(SEEDS) {
        let traces: Vec<_> = (0..PATHS).map(|path| Trace::of(&kernel, path)).collect();
        assert!(traces.iter().all(Trace::keeps_data), "{kernel}");
        kernels += 1;
        shared += usize::from(traces.iter().any(Trace::shares_bytes));
    }
    assert!(kernels > 30 && shared > 10, "{kernels} kernels fit, and {shared} reuse bytes");
}

#[test]
fn inserted_synchronization_orders_every_run() {
    for kernel in planned(SEEDS) {
        let ordered = compiled(&[SYNC, CHECK], &kernel).unwrap_or_else(|| panic!("{kernel}"));
        assert!((0..PATHS).all(|path| Trace::of(&ordered, path).is_ordered()), "{ordered}");
        let barred = compiled(&["--pto-inject-barrier-all-sync", CHECK], &kernel).unwrap();
        assert!(Trace::of(&barred, 0).is_ordered(), "{barred}");
    }
}

#[test]
fn deleting_a_needed_flag_or_barrier_fails_the_check() {
    let mut deleted = 0;
    for kernel in planned(8) {
        let ordered = compiled(&[SYNC], &kernel).unwrap();
        let lines: Vec<_> = ordered.lines().collect();
        let without = |gone: &dyn Fn(usize) -> bool| {
            let kept = (0..lines.len()).filter(|&index| !gone(index));
            kept.map(|index| lines[index]).collect::<Vec<_>>().join("\n")
        };
        for (index, line) in lines.iter().enumerate() {
            if line.contains("_flag") {
                assert_eq!(
                    compiled(&[CHECK], &without(&|other| other == index)),
                    None,
                    "{index}\n{ordered}"
                );
            }
            // Without all uses of a flag the rest still match, so only a race can tell.
            let flag = line.split_once("set_flag").map(|(_, flag)| flag);
            if flag.is_some() || line.contains("pto.barrier") {
                let rest = without(&|other| {
                    flag.map_or(other == index, |flag| lines[other].ends_with(flag))
                });
                if !(0..PATHS).all(|path| Trace::of(&rest, path).is_ordered()) {
                    assert_eq!(compiled(&[CHECK], &rest), None, "{index}\n{ordered}");
                    deleted += 1;
                }
            }
        }
    }
    assert!(deleted > 20, "{deleted}");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| {
        let (open, close) = ("scf.if %c {\n".repeat(depth), "}\n".repeat(depth));
        format!("func.func @f(%c: i1) {{\n{open}pto.barrier <PIPE_V>\n{close}return\n}}")
    };
    assert!(compiled(&[SYNC, CHECK], &nested(256)).is_some());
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
    assert!(compiled(&[CHECK], &choosing(1024)).is_some());
    for pass in [PLAN, CHECK] {
        let refused = Opt::default().capture(&[pass], choosing(1025).as_bytes());
        assert!(refused.stderr.contains("choose among 1025 tiles"), "{}", refused.stderr);
    }
}
