//! Estimated cycles, and the files that show them.

use serde_json::{Value, json};

use super::{Kernel, Tile, product};
use crate::run::Folder;

// 64 by 64 floats are 16 KiB, which come in at 58.6 bytes a cycle and go out at 109.4.
const LOAD: u64 = 279;
const STORE: u64 = 149;
/// 13 to start, and 2 for each of 64 repeats.
const EXP: u64 = 141;

/// The file that a flag writes.
fn file(kernel: &Kernel, flag: &str, more_flags: &str) -> String {
    let folder = Folder::with(&[]);
    let run =
        folder.capture(&kernel.text(), &format!("--random-inputs 1 --{flag}=@file {more_flags}"));
    assert!(run.succeeded, "{}", run.stderr);
    String::from_utf8(folder.read("file").unwrap()).unwrap()
}

pub(super) fn report(kernel: &Kernel, flags: &str) -> Value {
    serde_json::from_str(&file(kernel, "report", flags)).unwrap()
}

fn busy(report: &Value, pipe: &str) -> u64 {
    let entry = report["pipes"].as_array().unwrap().iter().find(|entry| entry["pipe"] == pipe);
    entry.unwrap()["busy"].as_u64().unwrap()
}

fn tile_at(kernel: &mut Kernel, address: usize) -> Tile {
    let address = kernel.scalar(&address.to_string(), "i64");
    kernel.tile_with(&format!("addr = {}", address.0), "vec, 64x64xf32")
}

fn flag(kernel: &mut Kernel, op: &str, from: &str, to: &str) {
    kernel.line(format!("pto.{op}_flag[<PIPE_{from}>, <PIPE_{to}>, <EVENT_ID0>]"));
}

fn order(kernel: &mut Kernel, from: &str, to: &str) {
    flag(kernel, "set", from, to);
    flag(kernel, "wait", from, to);
}

/// Two rounds of a load, an exponential and a store, on two tiles, with a line between them.
fn two_rounds(between: &str) -> Kernel {
    let mut kernel = Kernel::new();
    for (round, rest) in [between, ""].into_iter().enumerate() {
        let tile = tile_at(&mut kernel, round * 16384);
        kernel.load(&tile, [64, 64]);
        order(&mut kernel, "MTE2", "V");
        kernel.op("texp", &[&tile], &tile);
        order(&mut kernel, "V", "MTE3");
        kernel.line("pto.barrier <PIPE_MTE3>");
        kernel.store(&tile, [64, 64]);
        kernel.line(rest);
    }
    kernel
}

/// The line of the last op with some text.
fn line_of(kernel: &Kernel, text: &str) -> usize {
    let all = kernel.text();
    all[..all.rfind(text).unwrap()].matches('\n').count() + 1
}

#[test]
fn pipes_overlap_unless_a_full_barrier_parts_them() {
    let overlapped = report(&two_rounds(""), "");
    assert_eq!(overlapped["cycles"], 2 * LOAD + EXP + STORE);
    let times = ["MTE2", "V", "MTE3"].map(|pipe| busy(&overlapped, pipe));
    assert_eq!(times, [2 * LOAD, 2 * EXP, 2 * STORE]);
    let parted = report(&two_rounds("pto.barrier <PIPE_ALL>"), "");
    assert_eq!(parted["cycles"], 2 * (LOAD + EXP + STORE));
}

#[test]
fn waits_are_listed_by_line_and_the_longest_first() {
    let kernel = two_rounds("");
    let report = report(&kernel, "");
    let waits = report["waits"].as_array().unwrap();
    let cycles = Vec::from_iter(waits.iter().map(|wait| wait["cycles"].as_u64().unwrap()));
    assert_eq!(cycles, [LOAD + EXP, LOAD, LOAD - EXP, LOAD - STORE]);
    assert_eq!(waits[2]["line"], line_of(&kernel, "wait_flag[<PIPE_MTE2>"));
    let load = line_of(&kernel, "tload");
    assert_eq!(
        waits[2]["for"],
        json!({"line": load, "op": "pto.tload", "core": "block 0", "pipe": "MTE2"})
    );
}

#[test]
fn only_the_valid_region_takes_time() {
    let mut kernel = Kernel::new();
    let tile = kernel.tile_with("valid_row = %c8 valid_col = %c64", "vec, 64x64xf32, valid=?x?");
    kernel.load(&tile, [8, 64]);
    kernel.op("texp", &[&tile], &tile);
    kernel.store(&tile, [8, 64]);
    let report = report(&kernel, "--enable-insert-sync");
    assert_eq!(
        ["MTE2", "V", "MTE3"].map(|pipe| busy(&report, pipe)),
        [LOAD / 8, 13 + 2 * 8, STORE / 8]
    );
}

#[test]
fn a_dense_tile_is_one_line_and_dividing_it_in_place_is_a_product() {
    let mut kernel = Kernel::new();
    let (tile, two) = (kernel.tile("vec, 32x32xf32"), kernel.scalar("2.0", "f32"));
    kernel.load(&tile, [32, 32]);
    kernel.op("tdivs", &[&tile, &two], &tile);
    kernel.store(&tile, [32, 32]);
    assert_eq!(busy(&report(&kernel, "--enable-insert-sync"), "V"), 11 + 16);
}

#[test]
fn a_product_takes_time_for_each_box() {
    let (mut kernel, acc) = product([32, 32, 16], 32);
    kernel.store(&acc, [32, 16]);
    // Two products of 2 by 4 by 1 boxes, at two cycles a box.
    assert_eq!(busy(&report(&kernel, "--enable-insert-sync"), "M"), 2 * (6 + 2 * 8));
}

#[test]
fn integers_become_halves_row_by_row() {
    let mut kernel = Kernel::new();
    let [floats, ints, halves] =
        ["f32", "i32", "f16"].map(|ty| kernel.tile(&format!("vec, 8x64x{ty}")));
    kernel.load(&floats, [8, 64]);
    kernel.op("tcvt", &[&floats], &ints);
    kernel.op("tcvt", &[&ints], &halves);
    kernel.op("tcvt", &[&halves], &floats);
    kernel.store(&floats, [8, 64]);
    let (at_once, row_by_row) = (2 + 14 + 2 * 8, 2 + 8 * (14 + 2) + 7 * 19);
    assert_eq!(busy(&report(&kernel, "--enable-insert-sync"), "V"), 2 * at_once + row_by_row);
}

#[test]
fn an_entry_is_used_after_its_push_on_another_core() {
    for arch in ["a3", "a5"] {
        let folder = Folder::with(&[]);
        let flags =
            format!("--pto-arch={arch} --enable-insert-sync --random-inputs 1 --trace=@file");
        let run = folder.capture(&super::launches::queue_kernel(5, 5, true), &flags);
        assert!(run.succeeded, "{}", run.stderr);
        let trace: Value = serde_json::from_slice(&folder.read("file").unwrap()).unwrap();
        let times = |name: &str, core: u64| {
            let events = trace["traceEvents"].as_array().unwrap().iter();
            let events = events.filter(|it| it["name"] == name && it["pid"] == core);
            Vec::from_iter(events.map(|it| ["ts", "dur"].map(|key| it[key].as_u64().unwrap())))
        };
        let (pushes, sums) = (times("tpush", 1), times("tadd", 2));
        assert_eq!((pushes.len(), sums.len()), (5, 5));
        for ([pushed, duration], [summed, _]) in pushes.into_iter().zip(sums) {
            assert!(pushed + duration <= summed, "{arch}");
        }
    }
}

#[test]
fn the_trace_has_each_op_on_its_pipe() {
    let trace: Value = serde_json::from_str(&file(&two_rounds(""), "trace", "")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let track = |name: &str| {
        let thread = events.iter().find(|event| event["args"]["name"] == name).unwrap();
        let slices = events.iter().filter(|it| it["ph"] == "X" && it["tid"] == thread["tid"]);
        json!(Vec::from_iter(slices.map(|it| json!([it["name"], it["ts"], it["dur"]]))))
    };
    assert_eq!(track("V"), json!([["texp", LOAD, EXP], ["texp", 2 * LOAD, EXP]]));
    let waits = json!([["wait for MTE2", 0, LOAD], ["wait for MTE2", LOAD + EXP, LOAD - EXP]]);
    assert_eq!(track("V waits"), waits);
}

#[test]
fn a_file_on_standard_output_is_alone_there() {
    let run = Folder::with(&[]).capture(&two_rounds("").text(), "--random-inputs 1 --trace=-");
    assert_eq!(String::from_utf8_lossy(&run.stdout), file(&two_rounds(""), "trace", ""));
    assert!(run.stderr.contains("arg1"), "{}", run.stderr);
}

#[test]
fn the_memory_map_has_each_lifetime_and_names_stay_text() {
    let mut kernel = two_rounds("");
    let name = r#" loc("</title>&\22\01")"#;
    for end in
        ["= %v1 : !pto.tile_buf<vec, 64x64xf32>", "outs(%v2 : !pto.tile_buf<vec, 64x64xf32>)"]
    {
        kernel.body = kernel.body.replacen(end, &format!("{end}{name}"), 1);
    }
    let map = file(&kernel, "memory-map", "");
    let titles = map.split("<title>").skip(1).map(|rest| rest.split_once("</title>").unwrap().0);
    let (first, second) = ("&lt;/title&gt;&amp;\"\u{fffd}", line_of(&kernel, "alloc_tile"));
    assert_eq!(
        Vec::from_iter(titles),
        [
            format!("{first}: 64x64xf32, bytes 0..16384, cycles 0..569"),
            format!("line {second}: 64x64xf32, bytes 16384..32768, cycles 279..848"),
        ]
    );
    let trace: Value = serde_json::from_str(&file(&kernel, "trace", "")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    assert!(events.iter().any(|event| event["args"]["name"] == "</title>&\"\u{1}"));
}

#[test]
fn a_read_through_another_tile_prolongs_a_lifetime() {
    let mut kernel = Kernel::new();
    let [written, read] = [0, 0].map(|address| tile_at(&mut kernel, address));
    kernel.load(&written, [64, 64]);
    kernel.store(&read, [64, 64]);
    let map = file(&kernel, "memory-map", "--enable-insert-sync");
    assert_eq!(map.matches("<title>").count(), 1);
    assert!(map.contains(&format!("cycles 0..{}<", LOAD + STORE)), "{map}");
}

#[test]
fn files_are_refused_in_order_or_on_top_of_each_other() {
    for (flags, error) in [
        ("--report=@file --in-order", "cannot be used with"),
        ("--report=@file --trace=@file", "another result is there"),
        ("--report=@file --output arg1=@file", "another result is there"),
    ] {
        let folder = Folder::with(&[]);
        let run = folder.capture(&two_rounds("").text(), &format!("--random-inputs 1 {flags}"));
        assert!(!run.succeeded && run.stderr.contains(error), "{}", run.stderr);
        assert_eq!(folder.read("file"), None);
    }
}
