//! Races, deadlocks and unbalanced flags.

use driver::{Ptoas, Tool};
use insta::assert_snapshot;
use tilir_pto_sim::{Argument, Launch};

use super::*;

/// A kernel whose lines are `load`, `square`, `store`, `add` (an atomic store), `FROM>TO` (a flag's set and wait),
/// `set FROM>TO`, `wait FROM>TO`, `barrier PIPE`, `loop` and `end`, or else MLIR. All work on one tile.
fn kernel(lines: &str) -> String {
    let mut kernel = Kernel::new();
    let tile = kernel.tile("vec, 1x8xf32");
    for line in lines.split("; ") {
        let (verb, rest) = line.split_once(' ').unwrap_or(("", line));
        match (verb, rest, rest.split_once('>')) {
            ("", "load", _) => kernel.load(&tile, [1, 8]),
            ("", "square", _) => kernel.op("tmul", &[&tile, &tile], &tile),
            ("", "store", _) => kernel.store(&tile, [1, 8]),
            ("", "add", _) => {
                kernel.store(&tile, [1, 8]);
                kernel.line("{atomicType = #pto<atomic_type atomic_add>}");
            }
            ("", "loop", _) => kernel.line("scf.for %i = %c0 to %c3 step %c1 {"),
            ("", "end", _) => kernel.line("}"),
            ("barrier", pipe, _) => kernel.line(format!("pto.barrier <PIPE_{pipe}>")),
            ("" | "set" | "wait", _, Some((from, to))) => {
                for end in ["set", "wait"].into_iter().filter(|end| end.starts_with(verb)) {
                    kernel.line(format!("pto.{end}_flag[<PIPE_{from}>, <PIPE_{to}>, <EVENT_ID0>]"));
                }
            }
            _ => kernel.line(line),
        }
    }
    kernel.text()
}

fn reports(lines: &str, flags: &str) -> String {
    let run = Folder::with(&[]).capture(&kernel(lines), &format!("{flags} --random-inputs 1"));
    let messages = messages(&run.stderr);
    assert_eq!(run.succeeded, !messages.contains("error:"), "{}", run.stderr);
    messages
}

fn messages(stderr: &str) -> String {
    let located = stderr.lines().filter(|line| line.starts_with("<stdin>"));
    Vec::from_iter(located.map(|line| line.split_once(": ").unwrap().1)).join("\n")
}

const SYNCHRONIZED: &str = "load; MTE2>V; square; V>MTE3; store";

#[test]
fn ordered_ops_draw_no_report() {
    for lines in [
        SYNCHRONIZED,
        "load; barrier ALL; square; barrier V; square; barrier ALL; store",
        "load; MTE2>V; V>MTE3; store",
        "load; MTE2>S; store",
        "set MTE3>MTE2; loop; wait MTE3>MTE2; load; MTE2>MTE3; store; set MTE3>MTE2; end; wait MTE3>MTE2",
        "load; pto.set_flag_dyn[<PIPE_MTE2>, <PIPE_MTE3>, %c0]; wait MTE2>MTE3; store",
    ] {
        assert_eq!(reports(lines, ""), "", "{lines}");
    }
    assert_eq!(reports("loop; load; square; store; end", "--enable-insert-sync"), "");
    assert_eq!(reports("load; square; wait V>MTE3; store", "--in-order"), "");
}

#[test]
fn a_race_names_both_ops_the_bytes_and_the_iterations() {
    assert_snapshot!(reports("loop; load; barrier MTE2; MTE2>MTE3; store; end", ""), @"
    error: 'pto.tload' op races with 'pto.tstore' in iteration 1: it writes bytes 0..32 of vec, and no flag from PIPE_MTE3 to PIPE_MTE2 is between them
    note: 'pto.tstore' op reads them in iteration 0
    ");
}

#[test]
fn of_several_earlier_ops_the_last_is_named() {
    let report = reports(&format!("{SYNCHRONIZED}; load"), "");
    assert!(report.starts_with("error: 'pto.tload' op races with 'pto.tstore'"), "{report}");
}

#[test]
fn a_flag_orders_only_what_is_before_its_set() {
    assert_snapshot!(reports("set MTE2>MTE3; load; wait MTE2>MTE3; store", ""), @"
    error: 'pto.tstore' op races with 'pto.tload': it reads bytes 0..32 of vec, and no flag from PIPE_MTE2 to PIPE_MTE3 is between them
    note: 'pto.tload' op writes them
    ");
}

#[test]
fn only_a5_orders_its_vector_pipe() {
    let lines = "load; MTE2>V; square; square; V>MTE3; store";
    assert!(reports(lines, "").contains("and no barrier for PIPE_V is between them"));
    assert_eq!(reports(lines, "--pto-arch=a5"), "");
}

#[test]
fn allowed_races_warn_once_for_each_pair_of_ops() {
    assert_snapshot!(reports("loop; load; store; barrier ALL; end", "--allow-races"), @"
    warning: 'pto.tstore' op races with 'pto.tload' in iteration 0: it reads bytes 0..32 of vec, and no flag from PIPE_MTE2 to PIPE_MTE3 is between them
    note: 'pto.tload' op writes them in iteration 0
    ");
}

#[test]
fn blocks_race_unless_they_read_or_add() {
    assert_snapshot!(reports(SYNCHRONIZED, "--blocks 2"), @"
    error: 'pto.tstore' op races with 'pto.tstore' on block 1: it writes bytes 0..32 of arg1, and nothing orders the two cores
    note: 'pto.tstore' op writes them on block 0
    ");
    assert_eq!(reports("load; MTE2>MTE3; add", "--blocks 40"), "");
}

#[test]
fn a_wait_without_a_set_is_a_deadlock() {
    assert_snapshot!(reports("set V>MTE2; loop; wait V>MTE2; end", "--allow-races"), @"
    error: 'pto.wait_flag' op deadlocks in iteration 1: PIPE_MTE2 waits for EVENT_ID0 from PIPE_V to PIPE_MTE2, which is not set
    note: 'pto.wait_flag' op took its last set in iteration 0
    ");
}

#[test]
fn each_set_needs_one_wait() {
    assert_snapshot!(reports("loop; set V>MTE2; end", ""), @"
    error: 'pto.set_flag' op sets EVENT_ID0 from PIPE_V to PIPE_MTE2 in iteration 1, but it is still set
    note: 'pto.set_flag' op has set it in iteration 0
    ");
    assert_snapshot!(reports("set V>MTE2", ""), @"error: 'pto.set_flag' op sets EVENT_ID0 from PIPE_V to PIPE_MTE2, and nothing waits for it");
}

/// The messages of `--self-check`. The C++ must be written exactly if there is no error.
pub(super) fn self_check(text: &str, flags: &[&str]) -> String {
    let run = Ptoas.capture(&[&["-", "--self-check"], flags].concat(), text.as_bytes());
    assert_eq!(run.succeeded, !run.stdout.is_empty());
    assert_eq!(run.succeeded, !run.stderr.contains("error:"));
    messages(&run.stderr)
}

#[test]
fn the_self_check_finds_races() {
    let text = kernel("loop; load; square; store; end");
    assert_eq!(self_check(&text, &["--enable-insert-sync"]), "");
    assert!(self_check(&text, &[]).contains("error: 'pto.tmul' op races with 'pto.tload'"));
}

#[test]
fn the_self_check_compares_what_the_source_defines() {
    let ctx = driver::Registry::standard().context();
    let check = |source: &str, compiled: &str| {
        let [source, compiled] = [source, compiled].map(|lines| {
            let text = tilir_ir::Source::new("kernel", kernel(lines).into_bytes());
            driver::read_module(&ctx, &text).unwrap()
        });
        let [source, compiled] = [&source, &compiled].map(|it| it.op().children().next().unwrap());
        tilir_pto_sim::self_check(source, compiled, 1).map_err(|error| error.to_string())
    };
    assert_eq!(check("load; square; store", SYNCHRONIZED), Ok(32));
    assert_eq!(check("store", SYNCHRONIZED), Ok(0));
    for wrong in ["load; MTE2>MTE3; store", "store", "load"] {
        assert!(check(SYNCHRONIZED, wrong).unwrap_err().ends_with("byte 0 of arg1 differs"));
    }
}

/// The cube core copies `%in` to `%out`, and the vector cores read `%out`.
fn two_kinds(cube_end: &str, vector_start: &str) -> String {
    format!(
        "%ffts = pto.castptr %in : !pto.ptr<f32> -> !pto.ptr<i64>
        pto.set_ffts %ffts : !pto.ptr<i64>
        pto.section.cube {{
          %x = pto.load %in[%c0] : !pto.ptr<f32>, index -> f32
          pto.store %x, %out[%c0] : !pto.ptr<f32>, index, f32
          {cube_end}
        }}
        pto.section.vector {{
          {vector_start}
          %y = pto.load %out[%c0] : !pto.ptr<f32>, index -> f32
        %z = arith.addf %y, %y : f32
        %core = pto.get_subblock_idx
        %index = arith.index_cast %core : i64 to index
        %at = arith.addi %index, %c1 : index
        pto.store %z, %out[%at] : !pto.ptr<f32>, index, f32
        }}"
    )
}

#[test]
fn a_signal_orders_what_its_pipe_has_waited_for() {
    let (set, wait) = ("pto.sync.set <PIPE_FIX>, 3", "pto.sync.wait <PIPE_MTE2>, 3");
    let after_barrier = format!("pto.barrier <PIPE_ALL>\n{set}");
    let meet =
        "pto.syncall() mode = #pto.sync_all_mode<hard>, core_type = #pto.sync_core_type<mix>";
    assert_eq!(reports(&two_kinds(&after_barrier, wait), ""), "");
    assert_eq!(reports(&two_kinds(meet, meet), ""), "");
    assert_snapshot!(reports(&two_kinds(set, wait), ""), @"
    error: 'pto.load' op races with 'pto.store' on vector core 0 of block 0: it reads bytes 0..4 of arg1, and nothing orders the two cores
    note: 'pto.store' op writes them on the cube core of block 0
    ");
    let twice = format!("{after_barrier}\n{set}");
    assert_snapshot!(reports(&two_kinds(&twice, wait), ""), @"error: 'pto.sync.set' op sets a flag for other cores on the cube core of block 0, and one of them never waits for it");
}

#[test]
fn an_entry_of_a_queue_is_not_to_be_read_once_it_is_freed() {
    let text = super::launches::queue_kernel(5, 5, true);
    assert_eq!(self_check(&text, &["--enable-insert-sync", "--pto-arch=a5"]), "");
    let early = text.replace("pto.tfree_from_aic {split = 1}", "");
    let early = early.replace("pto.tadd", "pto.tfree_from_aic {split = 1}\npto.tadd");
    let flags = "--enable-insert-sync --pto-arch=a5 --random-inputs 1";
    let error = run(&early, flags, &counting(256), 256).unwrap_err();
    assert!(error.contains("op races with 'pto.tadd' in iteration 3 on the cube core"), "{error}");
}

#[test]
fn a_made_up_last_argument_tells_the_vector_cores_apart() {
    let text = super::launches::queue_kernel(2, 2, false);
    let (cube, vector) = text.split_at(text.find("func.func @vector").unwrap());
    let vector = vector.replace("%core = pto.get_subblock_idx", "");
    let text = cube.to_owned() + &vector.replacen(") attributes", ", %core: i64) attributes", 1);
    assert_eq!(self_check(&text, &["--enable-insert-sync"]), "");
}

#[test]
fn blocks_may_scatter_atomically_to_the_same_rows() {
    let scatter = |attributes: &str| {
        let mut kernel = Kernel::new();
        let [rows, indices] = ["vec, 8x8xf32", "vec, 1x8xi32"].map(|ty| kernel.tile(ty));
        let (zero, memory) = (kernel.scalar("0", "i32"), kernel.view("%out", "%c0", [8, 8]));
        kernel.load(&rows, [8, 8]);
        kernel.op("texpands", &[&zero], &indices);
        kernel.op("mscatter", &[&rows, &indices], &memory);
        kernel.line(format!("{{coalesce = #pto<coalesce row>{attributes}}}"));
        let flags = "--enable-insert-sync --blocks 2 --random-inputs 1";
        Folder::with(&[]).capture(&kernel.text(), flags).stderr
    };
    assert_eq!(scatter(", scatterAtomicOp = #pto<scatter_atomic_op add>"), "");
    assert!(scatter("").contains("'pto.mscatter' op races with 'pto.mscatter' on block 1"));
}

#[test]
fn what_the_library_overwrites_beside_its_operands_can_race() {
    let ctx = driver::Registry::standard().context();
    // These are not lowered, since the compiler would keep the tile at `address` clear.
    let race = |address: i64, op: &str, ins: &[&str], out: &str| {
        let mut kernel = Kernel::new();
        let mut place = |address: i64, ty: &str| {
            let address = kernel.scalar(&address.to_string(), "i64").0;
            kernel.tile_with(&format!("addr = {address}"), &format!("vec, {ty}"))
        };
        let (neighbour, out) = (place(address, "1x8xf32"), place(0, out));
        let ins = Vec::from_iter((1..).zip(ins).map(|(at, ty)| place(4096 * at, ty)));
        let zero = kernel.scalar("0", "i32");
        let offsets = ins.iter().filter(|tile| tile.1.contains("xi32"));
        offsets.for_each(|tile| kernel.op("texpands", &[&zero], tile));
        kernel.line("pto.barrier <PIPE_V>");
        kernel.load(&neighbour, [1, 8]);
        kernel.op(op, &Vec::from_iter(&ins), &out);
        let module =
            driver::read_module(&ctx, &tilir_ir::Source::new("kernel", kernel.text())).unwrap();
        let launch = Launch {
            races: Some(tilir_ir::Severity::Error),
            ..Launch::new(module.op().children().next().unwrap())
        };
        launch.run(vec![Argument::Random(0); 2]).err().map(|error| error.message().to_owned())
    };
    let spread = |address| {
        race(address, "trowexpandmul", &["8x8xf32", "8x1xf32, blayout=col_major"], "8x8xf32")
    };
    assert_snapshot!(spread(188_416).unwrap(), @"'pto.trowexpandmul' op races with 'pto.tload': it writes bytes 188416..188448 of vec, and no flag from PIPE_MTE2 to PIPE_V is between them");
    assert_eq!(spread(188_416 + 256), None);
    let gather = |address| race(address, "tgatherb", &["1x8xf32", "1x8xi32"], "1x8xf32");
    assert_snapshot!(gather(224).unwrap(), @"'pto.tgatherb' op races with 'pto.tload': it writes bytes 224..256 of vec, and no flag from PIPE_MTE2 to PIPE_V is between them");
    assert_eq!(gather(256), None);
}
